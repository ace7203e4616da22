//! How far a body has moved, and how far it will if nothing is in its way.

use ishigaki_core::math::{Rotation, Vector, min};
use ishigaki_core::{Dim, RigidBody};

/// A turn carries a point at most the diameter of its circle: this many radii.
pub const LONGEST_CHORD: f32 = 2.0;

/// A body's move in one solve.
#[derive(Clone, Copy)]
pub struct Displacement<D: Dim> {
    /// Of its centre of mass.
    pub travel: D::Vector,
    /// At most how far its turn carries a point at radius 1; for a small turn, the angle.
    pub turn: f32,
}

pub fn is_moving<D: Dim>(body: &RigidBody<D>) -> bool {
    body.velocity != D::Vector::ZERO || body.angular_velocity != D::Angular::ZERO
}

/// How far a free body's centre moves in `dt`. It takes `a dt²`, not half of that, which covers
/// any number of substeps.
#[inline]
pub fn free_travel<D: Dim>(body: &RigidBody<D>, gravity: D::Vector, dt: f32) -> D::Vector {
    (body.velocity + body.free_acceleration(gravity) * dt) * dt
}

/// At most how far a body's spin carries a point at radius 1 in `dt`.
#[inline]
pub fn free_turn<D: Dim>(body: &RigidBody<D>, dt: f32) -> f32 {
    min(body.angular_velocity.length() * dt, LONGEST_CHORD)
}

/// How a body has turned since it had the rotation `then`.
#[inline(always)]
pub fn turned_since<D: Dim>(body: &RigidBody<D>, then: D::Rotation) -> D::Rotation {
    body.rotation.compose(then.inverted())
}

/// At most how far a point at radius 1 is carried between two rotations; squared.
#[inline(always)]
pub fn chord_squared<D: Dim>(from: D::Rotation, to: D::Rotation) -> f32 {
    let (a, b) = (from.components(), to.components());
    let square = |i: usize| (a[i] - b[i]) * (a[i] - b[i]);
    if D::AXES == 2 {
        square(0) + square(1)
    } else {
        // A quaternion holds half the angle.
        4.0 * ((square(0) + square(1)) + (square(2) + square(3)))
    }
}
