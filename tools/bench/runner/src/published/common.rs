//! What Box2D's and Box3D's scenes have in common.

use bench_harness::{Body, Drive, Joint, JointKind, Pose, Scene, Shape};
use glam::{Quat, Vec2, Vec3};

use crate::layout::{add_compound, add_hull, grid};
use crate::scenes::{cuboid, dynamic, fixed};

/// Of the tumbler and the washers: 25° a second.
pub const DRUM_SPIN: f32 = 25f32.to_radians();

/// An empty world with the gravity of both engines.
pub fn empty(is_2d: bool) -> Scene {
    Scene { is_2d, gravity: -10.0, ..Scene::default() }
}

/// A square floor 2 m thick, whose top is at y = 0.
pub fn slab(side: f32) -> Body {
    fixed(cuboid([side / 2.0, 1.0, side / 2.0]), Vec3::NEG_Y)
}

/// An upright sheet of 100 × 100 balls that pass through each other, each joined to its
/// neighbours. It hangs from the columns of its top row that are `held`.
pub fn joint_grid(is_2d: bool, density: f32, held: std::ops::RangeInclusive<f32>) -> Scene {
    const SIDE: u16 = 100;
    let (mut scene, ball) = (empty(is_2d), Shape::Ball { radius: 0.4 });
    for (index, at) in grid(SIDE, SIDE).enumerate() {
        // Each column is finished before the next, as in the originals: order matters to a solver.
        let (row, column) = (at.x, at.y);
        let density = (row > 0.0 || !held.contains(&column)).then_some(density);
        scene.bodies.push(Body { density, group: 1, ..fixed(ball, [column, -row, 0.0]) });
        for (rank, back, towards) in [(row, 1, Vec3::NEG_Y), (column, SIDE.into(), Vec3::X)] {
            // A joint between two fixed bodies is no work for any engine.
            if rank > 0.0 && density.or(scene.bodies[index - back].density).is_some() {
                let frames = [0.5, -0.5].map(|half| Pose::new(half * towards, Quat::IDENTITY));
                scene.joints.push(Joint::new(JointKind::Point, [index - back, index], frames));
            }
        }
    }
    scene
}

/// Adds the washer's drum: a turning ring of 36 staves that lap, with four paddles inside it. Each
/// piece has its outline at each of `depths`.
pub fn add_drum(scene: &mut Scene, hub: Vec3, depths: &[f32]) {
    let mut sector = |radii: [f32; 2], degrees: [f32; 2]| {
        let rays = degrees.map(|angle| Vec2::from_angle(angle.to_radians()));
        let outline = rays.into_iter().flat_map(|ray| radii.map(|radius| ray * radius));
        add_hull(scene, outline.flat_map(|at| depths.iter().map(move |&z| at.extend(z))))
    };
    let mut pieces = Vec::new();
    for stave in 0..36u8 {
        let start = 10.0 * f32::from(stave);
        pieces.push(sector([16.0, 18.0], [start - 1.0, start + 11.0]));
        if stave % 9 == 0 {
            pieces.push(sector([14.0, 16.0], [start, start + 10.0]));
        }
    }
    let drive = Some(Drive { spin: DRUM_SPIN, ..Drive::default() });
    let drum = fixed(add_compound(scene, pieces), hub);
    scene.bodies.push(Body { drive, ..drum });
}

/// Squares or cubes of one `side` and `density`.
pub fn boxes(
    side: f32,
    density: f32,
    centres: impl Iterator<Item = Vec3>,
) -> impl Iterator<Item = Body> {
    centres.map(move |centre| dynamic(cuboid([side / 2.0; 3]), centre, density))
}
