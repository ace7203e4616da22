//! The benchmark scenes of Erin Catto's Box2D.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bench_harness::{Body, Drive, Geometry, Joint, JointKind, Motor, Pose, Scene, Shape};
use glam::{Vec2, Vec3};

use super::common::{self, DRUM_SPIN, add_drum, boxes, empty, slab};
use super::dolls;
use crate::assembly::{add_copy, add_wave, joint_at};
use crate::layout::{add_compound, add_geometry, add_hull, grid, triangle};
use crate::scenes::{cuboid, dynamic, fixed};

pub const RAIN_FRAMES: usize = 1000;

/// Squares of the default density.
fn squares(side: f32, centres: impl Iterator<Item = Vec2>) -> impl Iterator<Item = Body> {
    boxes(side, 1.0, centres.map(|at| at.extend(0.0)))
}

fn add_level_segment(scene: &mut Scene, length: f32) -> Shape {
    add_geometry(scene, Geometry::Segment([-0.5, 0.5].map(|end| [end * length, 0.0, 0.0])))
}

/// A floor and two walls, of tiles that lap.
fn bin(half_width: u16, height: u16) -> impl Iterator<Item = Body> {
    let reach = f32::from(half_width);
    let floor = move |at: Vec2| fixed(cuboid([0.55, 0.5, 0.0]), [at.x - reach, 0.0, 0.0]);
    let wall = move |at: Vec2| {
        fixed(cuboid([0.5, 0.55, 0.0]), [reach * (2.0 * at.x - 1.0), at.y + 1.0, 0.0])
    };
    grid(2 * half_width + 1, 1).map(floor).chain(grid(2, height).map(wall))
}

/// 5,050 squares, on a base of 100.
pub fn large_pyramid() -> Scene {
    let bodies = [slab(200.0)].into_iter().chain(boxes(1.0, 1.0, triangle(100))).collect();
    Scene { bodies, ..empty(true) }
}

/// 20 shelves, each with 20 pyramids of base 10.
pub fn many_pyramids() -> Scene {
    let mut scene = empty(true);
    let shelf = add_level_segment(&mut scene, 220.0);
    scene.bodies.extend(grid(1, 20).map(|at| fixed(shelf, 11.0 * at.extend(0.0))));
    for foot in grid(20, 20).map(|at| 11.0 * (at - 9.5 * Vec2::X).extend(0.0)) {
        scene.bodies.extend(boxes(1.0, 1.0, triangle(10).map(|at| foot + at)));
    }
    scene
}

/// It hangs from the middle seven of its top row.
pub fn joint_grid() -> Scene {
    common::joint_grid(true, 1.0, 47.0..=53.0)
}

/// A heavy square flies into a block of 9,600 that sleep, without gravity.
pub fn smash() -> Scene {
    let ram = dynamic(cuboid([4.0; 3]), [-20.0, 0.0, 0.0], 8.0);
    let mut bodies = vec![Body { velocity: [40.0, 0.0, 0.0], ..ram }];
    let block = grid(80, 120).map(|at| Vec2::new(30.0 + 0.4 * at.y, 0.4 * (at.x - 40.0)));
    bodies.extend(squares(0.4, block).map(|square| Body { starts_asleep: true, ..square }));
    Scene { bodies, gravity: 0.0, ..empty(true) }
}

/// A motor turns a square drum that holds 2,025 squares.
pub fn tumbler() -> Scene {
    let (mut scene, hub) = (empty(true), Pose::planar([0.0, 10.0], 0.0));
    // The hinge needs a fixed body, and here every body has a shape. This one is out of reach.
    scene.bodies.push(fixed(Shape::Ball { radius: 0.1 }, [100.0, -10.0, 0.0]));
    let wall = |out: Vec2| Shape::OffsetCuboid {
        half_extents: (0.5 * out.abs() + 10.0 * out.perp().abs()).into(),
        centre: (10.0 * out).into(),
    };
    let walls = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(wall);
    let drum = add_compound(&mut scene, walls.into());
    scene.bodies.push(dynamic(drum, hub.position, 50.0));
    let motor = Some(Motor { speed: DRUM_SPIN, max_torque: 1e8 });
    scene.joints.push(Joint { motor, ..joint_at(&scene, JointKind::Hinge, [0, 1], hub) });
    scene.bodies.extend(squares(0.25, grid(45, 45).map(|at| 0.4 * at + Vec2::new(-9.0, 1.0))));
    scene
}

/// Every 8 frames, five ragdolls appear above each of five floors, at the next of 40 places. They
/// last until that place's turn comes again.
pub fn rain() -> Scene {
    const PERIOD: usize = 8;
    const PLACES: usize = 40;
    let doll = dolls::flat();
    let mut scene = Scene { compounds: doll.compounds.clone(), ..empty(true) };
    let tile = |at: Vec2| fixed(cuboid([0.25; 3]), [0.5 * at.x - 125.0, 45.0 * at.y, 0.0]);
    scene.bodies.extend(grid(501, 5).map(tile));
    for (turn, frame) in (1..=RAIN_FRAMES).step_by(PERIOD).enumerate() {
        let x = 250.0 * (((turn % PLACES) as f32 + 0.5) / PLACES as f32 - 0.5);
        add_wave(&mut scene, frame..frame + PERIOD * PLACES, |scene| {
            for at in grid(5, 5) {
                let first = scene.bodies.len();
                add_copy(scene, &doll, Pose::planar([x + 0.5 * at.x, 40.0 + 45.0 * at.y], 0.0));
                // Dolls of one rank share a group, as in Box2D. They are too far apart to meet.
                scene.bodies[first..].iter_mut().for_each(|bone| bone.group = 1 + at.x as u8);
            }
        });
    }
    scene
}

/// A bar whips through 6,076 capsules, circles and squares, which start overlapped in a ring.
pub fn spinner() -> Scene {
    let mut scene = Scene { friction: 0.1, restitution: 0.1, ..empty(true) };
    let on_ring = |at: Vec2| (40.0 * (Vec2::from_angle(-at.x * TAU / 360.0) + Vec2::Y)).extend(0.0);
    let ring = add_geometry(
        &mut scene,
        Geometry::Ring(grid(360, 1).map(|at| on_ring(at).into()).collect()),
    );
    scene.bodies.push(fixed(ring, [0.0, -8.0, 0.0]));
    let bar = Shape::RoundedCuboid { half_extents: [0.4, 20.0], radius: 0.2 };
    let drive = Some(Drive { spin: 5.0, ..Drive::default() });
    scene.bodies.push(Body { drive, own_friction: Some(0.0), ..fixed(bar, [0.0, 12.0, 0.0]) });
    let shapes = [
        (Shape::Capsule { half_length: 0.25, radius: 0.25 }, FRAC_PI_2),
        (Shape::Ball { radius: 0.35 }, 0.0),
        (cuboid([0.35, 0.35, 0.0]), 0.0),
    ];
    for (at, (shape, angle)) in grid(93, 66).zip(shapes.into_iter().cycle()).take(6076) {
        let pose = Pose::planar((0.5 * at + Vec2::new(-23.0, 2.0)).into(), angle);
        scene.bodies.push(Body { pose, ..dynamic(shape, Vec3::ZERO, 0.25) });
    }
    scene
}

/// A ring with paddles turns 8,100 squares, which report their hits.
pub fn washer() -> Scene {
    let mut scene = empty(true);
    add_drum(&mut scene, 10.0 * Vec3::Y, &[0.0]);
    let load = squares(0.2, grid(90, 90).map(|at| 0.21 * at + Vec2::new(-9.9, 0.1)));
    scene.bodies.extend(load.map(|square| Body { reports_hits: true, ..square }));
    scene
}

/// A pusher ploughs through 8,000 pentagons in a bin of tiles.
pub fn junkyard() -> Scene {
    let mut scene = Scene { bodies: bin(80, 50).collect(), ..empty(true) };
    let corner = |at: Vec2| (0.25 * Vec2::from_angle(at.x * PI * (5f32.sqrt() - 1.0))).extend(0.0);
    let pentagon = add_hull(&mut scene, grid(5, 1).map(corner));
    for (rank, at) in grid(40, 200).enumerate() {
        let x = 0.75 * (at.y - 100.0) + [-0.1, 0.1][rank % 2];
        scene.bodies.push(dynamic(pentagon, [x, 15.0 + at.x, 0.0], 1.0));
    }
    let drive = Some(Drive { sine: [60.0, 0.0, 0.0], rate: 0.2, ..Drive::default() });
    scene.bodies.push(Body { drive, ..fixed(cuboid([2.0, 4.0, 0.0]), [0.0, 4.0, 0.0]) });
    scene
}

/// 3,000 bodies of two triangles fall into a bin. A segment far beneath catches any that spill.
pub fn compounds() -> Scene {
    let mut scene = empty(true);
    let catcher = add_level_segment(&mut scene, 1600.0);
    scene.bodies.push(fixed(catcher, -80.0 * Vec3::Y));
    scene.bodies.extend(bin(40, 100));
    let halves = [1.0, -1.0].map(|side| {
        let corners = [[-side, 0.0, 0.0], [0.5 * side, 1.0, 0.0], [0.0, 2.0, 0.0]];
        add_hull(&mut scene, corners.map(Vec3::from))
    });
    let dart = add_compound(&mut scene, halves.into());
    for (rank, at) in grid(150, 20).enumerate() {
        let place = [2.0 * at.y - 19.0 + [0.25, -0.25][rank % 2], 5.575 + 2.25 * at.x, 0.0];
        scene.bodies.push(Body { own_friction: Some(0.5), ..dynamic(dart, place, 1.0) });
    }
    scene
}
