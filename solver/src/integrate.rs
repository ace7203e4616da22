//! What happens to one body in a step, contacts and joints aside.

use crate::motion::Packed;
use crate::scheme::Scheme;
use ishigaki_core::math::{Inertia, Rotation, Vector, ceil, sqrt};
use ishigaki_core::{Dim, RigidBody};

/// The most that a tumbling body turns in one stride, in radians, unless it runs out of strides.
pub(crate) const STRIDE: f32 = 0.15;
const MOST_STRIDES: u32 = 64;

/// The body's damped velocity, and what one substep of gravity and force adds to it.
#[inline]
pub(crate) fn start<D: Dim>(
    body: &RigidBody<D>,
    gravity: D::Vector,
    scheme: &Scheme,
) -> (Packed<D>, Packed<D>) {
    let (mut linear, mut angular) = (body.velocity, body.angular_velocity);
    let (mut push, mut twist) =
        (body.free_acceleration(gravity), body.inverse_inertia.times(body.torque));
    if body.is_dynamic() && body.linear_damping + body.angular_damping > 0.0 {
        (linear, push) = damp(linear, push, body.linear_damping * scheme.dt);
        (angular, twist) = damp(angular, twist, body.angular_damping * scheme.dt);
    }
    (Packed::new(linear, angular), Packed::new(push, twist) * scheme.h)
}

/// A step's damping `x`, all at its start. The velocity decays by `exp(−x)`, and what the
/// acceleration adds by `(1 − exp(−x)) / x`, which makes the terminal speed exact.
#[inline]
fn damp<V: Vector>(velocity: V, acceleration: V, x: f32) -> (V, V) {
    let decay = 1.0 / (1.0 + x * (1.0 + 0.5 * x));
    (velocity * decay, acceleration * (decay * (1.0 + 0.5 * x)))
}

/// Starts a substep after the first by repeating the change of velocity of the one before.
///
/// That change is gravity plus every contact's total impulse, and contacts keep their geometry
/// through a step. So this is gravity and a whole warm start, without a pass over the contacts.
#[inline(always)]
pub(crate) fn repeat_change<D: Dim>(velocity: &mut Packed<D>, previous: &mut Packed<D>) {
    let now = *velocity;
    (*velocity, *previous) = (now + (now - *previous), now);
}

/// Gives the body its new pose and velocity.
#[inline]
pub(crate) fn finish<D: Dim>(
    body: &mut RigidBody<D>,
    velocity: &Packed<D>,
    shift: &Packed<D>,
    dt: f32,
) {
    let (spin, turn) = (velocity.angular(), shift.angular());
    // Below a milliradian a step the gyroscopic term is lost in rounding.
    let tumbles = D::AXES == 3
        && spin.length_squared() * dt * dt > 1e-6
        && !body.local_inverse_inertia.is_uniform();
    let (rotation, spin) = if tumbles {
        tumble::<D>(&body.inverse_inertia, spin, turn, dt)
    } else {
        (D::Rotation::from_turn(turn), spin)
    };
    body.center += shift.linear();
    body.set_rotation(rotation.compose(body.rotation).renormalized());
    (body.velocity, body.angular_velocity) = (velocity.linear(), spin);
}

/// The rotation of a body in `dt` and its spin after it, given the `turn` that the solver found
/// while it took the inertia to stand still. A fast body takes several strides.
pub(crate) fn tumble<D: Dim>(
    inverse_inertia: &D::Inertia,
    mut spin: D::Angular,
    turn: D::Angular,
    dt: f32,
) -> (D::Rotation, D::Angular) {
    let strides = ceil(spin.length() * dt / STRIDE).clamp(1, MOST_STRIDES);
    let (h, forced) = (dt / strides as f32, (turn - spin * dt) / strides as f32);
    let (inertia, mut rotation) = (inverse_inertia.inverted(), D::Rotation::IDENTITY);
    for _ in 0..strides {
        let middle;
        (middle, spin) = precess::<D>(&inertia, inverse_inertia, spin, h);
        rotation =
            D::Rotation::from_turn(rotation.apply_angular(middle) * h + forced).compose(rotation);
    }
    (rotation, rotation.apply_angular(spin))
}

/// Euler's equations, `I ω' = Iω × ω`, by the midpoint rule: the spin after half of `dt` and
/// after all of it, in axes that turn with the body. Both are scaled to keep the energy.
#[inline]
fn precess<D: Dim>(
    inertia: &D::Inertia,
    inverse_inertia: &D::Inertia,
    spin: D::Angular,
    dt: f32,
) -> (D::Angular, D::Angular) {
    let momentum = inertia.times(spin);
    let advance = |at: D::Angular, momentum_at: D::Angular, time: f32| {
        let torque = D::spin_cross(momentum_at, D::Vector::from_fn(|axis| at.get(axis)));
        let next =
            spin + inverse_inertia.times(D::Angular::from_fn(|axis| torque.get(axis))) * time;
        let next_momentum = inertia.times(next);
        let ratio = spin.dot(momentum) / next.dot(next_momentum);
        if ratio > 0.0 && ratio < 4.0 {
            (next * sqrt(ratio), next_momentum * sqrt(ratio))
        } else {
            (spin, momentum)
        }
    };
    let (middle, middle_momentum) = advance(spin, momentum, 0.5 * dt);
    (middle, advance(middle, middle_momentum, dt).0)
}
