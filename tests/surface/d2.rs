//! What the shared programs need to know of the plane.

use ishigaki::d2::{self as dim, Joint, Vec2 as Vector};

#[path = "bodies.rs"]
mod bodies;
#[path = "joints.rs"]
mod joints;
#[path = "world.rs"]
mod world;

/// A spin, or a torque, about z.
fn spin(amount: f32) -> f32 {
    amount
}

fn about_z(spin: f32) -> f32 {
    spin
}

fn turn(angle: f32) -> f32 {
    angle
}

fn hinge(anchor: Vector) -> Joint {
    Joint::hinge(anchor)
}
