//! What the shared programs need to know of space.

use ishigaki::d3::{self as dim, Joint, Quat, Vec3 as Vector};

#[path = "bodies.rs"]
mod bodies;
#[path = "joints.rs"]
mod joints;
#[path = "world.rs"]
mod world;

/// A spin, or a torque, about z.
fn spin(amount: f32) -> Vector {
    Vector::Z * amount
}

fn about_z(spin: Vector) -> f32 {
    spin.z
}

fn turn(angle: f32) -> Quat {
    Quat::from_rotation_z(angle)
}

fn hinge(anchor: Vector) -> Joint {
    Joint::hinge(anchor, Vector::Z)
}
