//! The scenes of Erin Catto's Solver2D. Where he has a segment or a capsule, these have a box.

use bench_harness::{Body, JointKind, Pose, Scene, Shape};
use glam::Vec2;

use crate::assembly::joint_at;
use crate::scenes::{cuboid, dynamic, fixed, ground};

fn level(friction: f32) -> Scene {
    Scene { is_2d: true, gravity: -10.0, friction, ..ground() }
}

fn weightless(friction: f32) -> Scene {
    Scene { is_2d: true, gravity: 0.0, friction, ..Scene::default() }
}

fn square(side: f32, place: Vec2) -> Body {
    dynamic(cuboid([side / 2.0; 3]), place.extend(0.0), 1.0)
}

fn circle(radius: f32, place: Vec2, density: f32) -> Body {
    dynamic(Shape::Ball { radius }, place.extend(0.0), density)
}

/// Adds a body that should end `fall` metres below its start.
fn drop(scene: &mut Scene, body: Body, fall: f32) {
    scene.falls.resize(scene.bodies.len(), 0.0);
    scene.falls.push(fall);
    scene.bodies.push(body);
}

/// The cells of a pyramid, from the bottom up.
fn pyramid(base: u8) -> impl Iterator<Item = Vec2> {
    let cell = |column: u8, row: u8| Vec2::new(f32::from(2 * column + row) / 2.0, row.into());
    (0..base).flat_map(move |row| (0..base - row).map(move |column| cell(column, row)))
}

/// Three pyramids, on each of which its top square drops, 100 to 300 times as heavy as the rest.
pub fn heavy_tops() -> Scene {
    let mut scene = level(0.5);
    for (left, density) in [(-33.0, 100.0), (-11.0, 200.0), (11.0, 300.0)] {
        let place = |cell: Vec2| 2.0 * cell + Vec2::new(left, 1.0);
        scene.bodies.extend(pyramid(10).take(54).map(|cell| square(2.0, place(cell))));
        let top = square(2.0, place(Vec2::new(4.5, 10.0)));
        drop(&mut scene, Body { density: Some(density), ..top }, 2.0);
    }
    scene
}

/// A 20 m square falls 15 m on two of 1 m.
pub fn great_square() -> Scene {
    let mut scene = level(0.6);
    scene.bodies.extend([-9.0, 9.0].map(|x| square(1.0, Vec2::new(x, 0.5))));
    drop(&mut scene, square(20.0, Vec2::new(0.0, 26.0)), 15.0);
    scene
}

/// Three circles in a column. The top one, 100 times as heavy, is removed after 2 s.
pub fn load_removed() -> Scene {
    let mut scene = Scene { last_removed_after: Some(120), ..level(0.6) };
    let column = [(0.5, 1.0), (1.5, 1.0), (2.5, 100.0)];
    scene.bodies.extend(column.map(|(y, density)| circle(0.5, Vec2::Y * y, density)));
    scene
}

/// A pyramid whose squares start a quarter into each other.
pub fn overlapped() -> Scene {
    let mut scene = level(0.6);
    for cell in pyramid(4) {
        drop(&mut scene, square(1.0, 0.75 * cell + 0.5 * Vec2::Y), -0.25 * cell.y);
    }
    scene
}

/// 625 circles in a box that is too small for them.
pub fn confined() -> Scene {
    let mut scene = weightless(0.6);
    for side in [-1.0, 1.0] {
        scene.bodies.push(fixed(cuboid([0.5, 10.75, 0.5]), [10.5 * side, 0.0, 0.0]));
        scene.bodies.push(fixed(cuboid([11.0, 0.5, 0.5]), [0.0, 10.25 * side, 0.0]));
    }
    let place = |index: u16| 0.72 * (Vec2::new((index % 25).into(), (index / 25).into()) - 12.0);
    scene.bodies.extend((0..625).map(|index| circle(0.5, place(index), 1.0)));
    scene
}

pub fn card_house() -> Scene {
    let mut scene = level(0.7);
    let mut lay = |place: Vec2, degrees: f32| {
        let card = dynamic(cuboid([0.001, 0.2, 0.5]), [0.0; 3], 1.0);
        scene.bodies.push(Body { pose: Pose::planar(place.into(), degrees.to_radians()), ..card });
    };
    for cell in pyramid(5) {
        let left = cell * Vec2::new(0.35, 0.37) + 0.18 * Vec2::Y;
        if cell.x + cell.y / 2.0 < 4.0 {
            lay(left + Vec2::new(0.25, 0.185), 90.0);
        }
        lay(left, -25.0);
        lay(left + 0.175 * Vec2::X, 25.0);
    }
    scene
}

/// Fifteen dominoes. The first gets 0.2 N s at its top, as a force over the first frame.
pub fn dominoes() -> Scene {
    let mut scene = Scene { nudge: Some(([0.2, 0.0, 0.0], [0.0, 1.0, 0.0])), ..level(0.6) };
    let domino = |x: u8| dynamic(cuboid([0.125, 0.5, 0.5]), [x.into(), 0.5, 0.0], 1.0);
    scene.bodies.extend((0..15).map(domino));
    scene
}

/// Fifteen squares with gaps between them, shifted to each side by turns.
pub fn square_stack() -> Scene {
    let mut scene = level(0.3);
    for level in (0..15u8).map(f32::from) {
        let (x, fall) = (if level % 2.0 == 0.0 { -0.01 } else { 0.01 }, 0.05 + 0.1 * level);
        drop(&mut scene, square(1.0, Vec2::new(x, level + 0.5 + fall)), fall);
    }
    scene
}

pub fn circle_stack() -> Scene {
    let mut scene = level(0.6);
    for level in (0..10u8).map(f32::from) {
        drop(&mut scene, circle(1.0, Vec2::Y * (4.0 + 3.0 * level), 1.0), 3.0 + level);
    }
    scene
}

/// The square of the friction ramp that only just grips.
pub fn ramp() -> Scene {
    let mut scene = level((0.35f32 * 0.2).sqrt());
    scene.bodies.push(Body { density: Some(25.0), ..square(1.0, 0.5 * Vec2::Y) });
    for Body { pose, .. } in &mut scene.bodies {
        let place = Vec2::from_angle(0.25).rotate(Vec2::from_slice(&pose.position));
        *pose = Pose::planar(place.into(), 0.25);
    }
    scene
}

/// 400 circles on a spiral, each pulled by 1,000 N at a fixed one.
pub fn rush() -> Scene {
    let mut scene = Scene { pull: 1000.0, ..weightless(0.2) };
    scene.bodies.push(fixed(Shape::Ball { radius: 0.5 }, [0.0; 3]));
    let place = |index: f32| Vec2::from_angle(0.2 * index) * (5.0 + 0.05 * index);
    scene.bodies.extend((0..400u16).map(|index| circle(0.5, place(index.into()), 100.0)));
    scene
}

/// Adds a body that is hinged to the last one at `x` on the x axis.
fn hinge_on(scene: &mut Scene, body: Body, x: f32) {
    let last = scene.bodies.len() - 1;
    scene.bodies.push(body);
    let hinge = joint_at(scene, JointKind::Hinge, [last, last + 1], Pose::planar([x, 0.0], 0.0));
    scene.joints.push(hinge);
}

fn post(x: f32) -> Body {
    fixed(Shape::Ball { radius: 0.125 }, [x, 0.0, 0.0])
}

fn link(shape: Shape, x: f32) -> Body {
    Body { damping: [0.1; 2], ..dynamic(shape, [x, 0.0, 0.0], 20.0) }
}

/// A level row of planks, 1 m long, from a post at the origin. There is no ground.
fn planks(count: u8) -> Scene {
    let mut scene = Scene { bodies: vec![post(0.0)], ..level(0.6) };
    for x in (0..count).map(f32::from) {
        hinge_on(&mut scene, link(cuboid([0.5, 0.125, 0.5]), x + 0.5), x);
    }
    scene
}

/// 40 links let go from the horizontal, with a circle of 800 times a link's mass on the end.
pub fn ball_and_chain() -> Scene {
    let mut scene = planks(40);
    hinge_on(&mut scene, link(Shape::Ball { radius: 8.0 }, 48.0), 40.0);
    scene
}

/// 160 planks in a straight line between two posts.
pub fn plank_bridge() -> Scene {
    let mut scene = planks(160);
    hinge_on(&mut scene, post(160.0), 160.0);
    scene
}
