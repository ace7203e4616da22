//! The benchmark scenes of Erin Catto's Box3D. Its convex pile comes from PEEL.

use std::f32::consts::{PI, TAU};

use bench_harness::{Body, Drive, Pose, Scene, Shape};
use glam::{Quat, Vec2, Vec3};

use super::common::{self, add_drum, boxes, empty, slab};
use super::dolls;
use crate::assembly::{add_copy, add_wave};
use crate::layout::{
    add_compound, add_geometry, add_hull, grid, layers, prism, terrain, torus, triangle,
};
use crate::scenes::{cuboid, dynamic, fixed};

pub const RAIN_FRAMES: usize = 400;
const DENSITY: f32 = 1000.0;
const PYRAMID_DENSITY: f32 = 100.0;

fn on_slab(side: f32) -> Scene {
    Scene { bodies: vec![slab(side)], ..empty(false) }
}

/// A place on a level grid, at a `height`.
fn raised(at: Vec2, height: f32) -> Vec3 {
    Vec3::new(at.x, height, at.y)
}

/// A triangle of 5,050 cubes, one cube thick.
pub fn large_pyramid() -> Scene {
    let mut scene = on_slab(800.0);
    scene.bodies.extend(boxes(1.0, PYRAMID_DENSITY, triangle(100)));
    scene
}

/// 14 × 14 triangles of base 10.
pub fn many_pyramids() -> Scene {
    let mut scene = on_slab(154.0);
    for foot in grid(14, 14).map(|at| raised((at - 6.5) * Vec2::new(11.0, 11.7), 0.0)) {
        scene.bodies.extend(boxes(1.0, PYRAMID_DENSITY, triangle(10).map(|at| foot + at)));
    }
    scene
}

/// It hangs from all of its top row.
pub fn joint_grid() -> Scene {
    common::joint_grid(false, DENSITY, 0.0..=99.0)
}

/// A ball drops every 5 frames, 100 in all, on a floor of a million fixed tiles.
pub fn large_world() -> Scene {
    let tile = |at: Vec2| fixed(cuboid([5.0, 0.25, 5.0]), raised(10.0 * (at - 499.5), 0.0));
    let mut scene = Scene { bodies: grid(1000, 1000).map(tile).collect(), ..empty(false) };
    for (rank, at) in grid(10, 10).enumerate() {
        let ball = dynamic(Shape::Ball { radius: 0.5 }, raised(800.0 * (at - 4.5), 1.5), DENSITY);
        // The last comes in frame 496, and so within the scene's 500.
        add_wave(&mut scene, 1 + 5 * rank..usize::MAX, |scene| scene.bodies.push(ball));
    }
    scene
}

/// 5,120 copies of the hull of 32 points on a sphere, in columns of 80.
pub fn convex_pile() -> Scene {
    let mut scene = on_slab(500.0);
    let mut state = 42u32;
    let mut random = || {
        state = state.wrapping_mul(2_147_001_325).wrapping_add(715_136_305);
        f32::from(state as u16) / 65_535.0 - 0.5
    };
    let cloud = std::iter::repeat_with(|| Vec3::new(random(), random(), random()));
    let points = cloud.filter(|point| point.length() <= 0.5).map(|it| 2.0 * it.normalize());
    let rock = add_hull(&mut scene, points.take(32));
    let centres = layers(8, 80).map(|at| 4.0 * (at + Vec3::new(-3.5, 0.5, -3.5)));
    scene.bodies.extend(centres.map(|centre| dynamic(rock, centre, DENSITY)));
    scene
}

/// 10,584 rocks fall into a pen, where a post goes round.
pub fn junkyard() -> Scene {
    let mut scene = on_slab(240.0);
    for out in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        let half_extents = raised(out.abs() + 50.0 * out.perp().abs(), 8.0);
        scene.bodies.push(fixed(cuboid(half_extents), raised(50.0 * out, 7.0)));
    }
    // A Fibonacci lattice: even steps along z, and a turn of the golden angle with each.
    let corner = |at: Vec2| {
        let z = 0.9 - 0.2 * at.x;
        1.5 * (Vec2::from_angle(at.x * PI * (5f32.sqrt() - 1.0)) * (1.0 - z * z).sqrt()).extend(z)
    };
    let rock = add_hull(&mut scene, grid(10, 1).map(corner));
    let centres = layers(21, 24).map(|at| 4.0 * at + Vec3::new(-40.0, 25.0, -40.0));
    scene.bodies.extend(centres.map(|centre| dynamic(rock, centre, DENSITY)));
    let post = add_hull(&mut scene, prism(16, 4.0, [0.0, 24.0]));
    let (sine, cosine) = ([0.0, 0.0, -35.0], [35.0, 0.0, 0.0]);
    let drive = Some(Drive { sine, cosine, rate: 6f32.to_radians(), spin: 0.0 });
    scene.bodies.push(Body { drive, ..fixed(post, cosine) });
    scene
}

/// A drum with open ends turns 8,000 cubes, above a floor.
pub fn washer() -> Scene {
    let (mut scene, hub) = (on_slab(120.0), 21.0 * Vec3::Y);
    add_drum(&mut scene, hub, &[-10.0, 10.0]);
    scene.bodies.extend(boxes(0.4, DENSITY, layers(20, 20).map(|at| hub + 0.8 * at - 8.0)));
    scene
}

/// Every 48 frames, three ragdolls appear above each tile of the next row. A tile is a level mesh,
/// with an upright torus half sunk in it.
pub fn rain() -> Scene {
    const PERIOD: usize = 48;
    const ROWS: usize = 10;
    let (mut scene, doll) = (empty(false), dolls::solid());
    let meshes = [terrain([8; 2], 15.0 / 8.0, |_| 0.0), torus(16, 3.75, 1.0)];
    let meshes = meshes.map(|mesh| add_geometry(&mut scene, mesh));
    let tile = add_compound(&mut scene, meshes.into());
    let centre = |at: Vec2| raised(15.0 * (at - 4.5), 0.0);
    scene.bodies.extend(grid(10, 10).map(|at| fixed(tile, centre(at))));
    for (turn, frame) in (1..=RAIN_FRAMES).step_by(PERIOD).enumerate() {
        add_wave(&mut scene, frame..frame + PERIOD * ROWS, |scene| {
            for at in grid(3, 10) {
                let beneath = centre(Vec2::new((turn % ROWS) as f32, at.y));
                let feet = beneath + Vec3::new(0.75 * at.x, 20.0, 0.0);
                add_copy(scene, &doll, Pose::new(feet, Quat::IDENTITY));
            }
        });
    }
    scene
}

/// Adds a trunk of 22 prisms that taper, with its origin at its centre of mass. Also returns how
/// high that is above the point about which it starts to tip.
fn add_trunk(scene: &mut Scene) -> (Shape, f32) {
    let (mut logs, mut foot, mut radius) = (Vec::new(), 1.0, 0.75);
    let (mut bulk, mut moment) = (0.0, 0.0);
    for _ in 0..22 {
        let (bottom, length) = (foot - radius, 1.5 + 2.0 * radius);
        logs.push((radius, [bottom, bottom + length]));
        bulk += radius * radius * length;
        moment += radius * radius * length * (bottom + length / 2.0);
        foot += length;
        radius *= 0.95;
    }
    let centre = moment / bulk;
    let hull = |(radius, ends): (f32, [f32; 2])| {
        add_hull(scene, prism(6, radius, ends.map(|end| end - centre)))
    };
    let hulls = logs.into_iter().map(hull).collect();
    (add_compound(scene, hulls), centre)
}

/// 50 trunks topple on a wavy mesh of 150 × 200 m.
pub fn trees(cells_a_metre: u16) -> Scene {
    let (mut scene, cell) = (empty(false), 1.0 / f32::from(cells_a_metre));
    let height =
        |at: Vec2| 0.4 * (TAU * 0.1 * cell * at.x).sin() * (TAU * 0.05 * cell * at.y).sin();
    let waves = terrain([150, 200].map(|metres| metres * cells_a_metre), cell, height);
    let ground = add_geometry(&mut scene, waves);
    scene.bodies.push(fixed(ground, Vec3::ZERO));
    let (trunk, centre) = add_trunk(&mut scene);
    for (rank, at) in grid(50, 1).enumerate() {
        let spin = [-1.0, 1.0][rank % 2] * 0.25 * (1.0 + at.x / 50.0);
        scene.bodies.push(Body {
            spin,
            velocity: [-spin * centre, 0.0, 0.0],
            own_friction: Some(0.9),
            rolling_resistance: 0.05,
            ..dynamic(trunk, [0.0, 1.0 + centre, 3.0 * at.x - 70.0], 1.0)
        });
    }
    scene
}
