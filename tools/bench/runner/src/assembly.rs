//! Builds jointed things, and sets copies of them in a scene.

use std::f32::consts::PI;
use std::ops::Range;

use bench_harness::{Batch, Body, Joint, JointKind, Pose, Scene, Shape, Wave};
use glam::Vec3;

use crate::scenes::dynamic;

/// Adds a body of `mass` kilograms, and returns its index.
pub fn add_part(scene: &mut Scene, shape: Shape, position: Vec3, mass: f32) -> usize {
    let size = match (shape, scene.is_2d) {
        (Shape::Ball { radius }, true) => PI * radius.powi(2),
        (Shape::Ball { radius }, false) => 4.0 / 3.0 * PI * radius.powi(3),
        (Shape::Cuboid { half_extents: [x, y, _] }, true) => 4.0 * x * y,
        (Shape::Cuboid { half_extents: [x, y, z] }, false) => 8.0 * x * y * z,
        _ => unreachable!("parts are balls and boxes"),
    };
    scene.bodies.push(dynamic(shape, position, mass / size));
    scene.bodies.len() - 1
}

/// A free joint between two of the scene's bodies, at a frame of the world.
pub fn joint_at(scene: &Scene, kind: JointKind, bodies: [usize; 2], frame: Pose) -> Joint {
    Joint::new(kind, bodies, bodies.map(|body| scene.bodies[body].pose.inverse().compose(&frame)))
}

/// Adds the bodies and joints of `model`, with its origin at `place`.
pub fn add_copy(scene: &mut Scene, model: &Scene, place: Pose) {
    let first = scene.bodies.len();
    let moved = |body: &Body| Body { pose: place.compose(&body.pose), ..*body };
    let renumbered = |joint: &Joint| Joint { bodies: joint.bodies.map(|i| first + i), ..*joint };
    scene.bodies.extend(model.bodies.iter().map(moved));
    scene.joints.extend(model.joints.iter().map(renumbered));
}

/// Has all that `fill` adds be in the world for these `frames` only. Nothing but later waves may
/// be added after it.
pub fn add_wave(scene: &mut Scene, frames: Range<usize>, fill: impl FnOnce(&mut Scene)) {
    let (bodies, joints) = (scene.bodies.len(), scene.joints.len());
    fill(scene);
    let batch = Batch { bodies: bodies..scene.bodies.len(), joints: joints..scene.joints.len() };
    scene.waves.push(Wave { batch, frames });
}
