//! The integration of one body: gravity, forces, damping and the gyroscopic term.

use crate::motion::Packed;
use crate::scheme::Scheme;
use ishigaki_core::math::{Inertia, Rotation, Vector, ceil, flush_tiny, sqrt};
use ishigaki_core::{Dim, RigidBody};

/// The largest turn for one step of the gyroscopic integration, in radians. Its error grows with
/// the turn, so a faster body takes several steps.
const MAX_TUMBLE_ANGLE: f32 = 0.15;
/// Bounds the work for a body that spins very fast.
const MAX_TUMBLE_STEPS: u32 = 64;
/// The square of the smallest turn in a step, a milliradian, whose gyroscopic term is not lost in
/// rounding.
const MIN_TUMBLE_SQUARED: f32 = 1e-6;
/// A midpoint step that divides the energy by this much has diverged, and is dropped.
const MAX_ENERGY_RATIO: f32 = 4.0;

/// The body's damped velocity, and what one substep of gravity and force adds to it.
#[inline]
pub(crate) fn begin_step<D: Dim>(
    body: &RigidBody<D>,
    gravity: D::Vector,
    scheme: &Scheme,
) -> (Packed<D>, Packed<D>) {
    let (mut linear, mut angular) = (body.velocity, body.angular_velocity);
    if !body.is_dynamic() {
        let (change, [start, end]) = (Packed::new(body.force, body.torque), scheme.ramp);
        // Each substep has the velocity of its middle.
        let share = (end - start) / scheme.substeps as f32;
        return (Packed::new(linear, angular) + change * (start - 0.5 * share), change * share);
    }
    let (mut acceleration, mut angular_acceleration) =
        (body.free_acceleration(gravity), body.inverse_inertia.times(body.torque));
    if body.linear_damping + body.angular_damping > 0.0 {
        (linear, acceleration) = damp(linear, acceleration, body.linear_damping * scheme.dt);
        (angular, angular_acceleration) =
            damp(angular, angular_acceleration, body.angular_damping * scheme.dt);
    }
    (Packed::new(linear, angular), Packed::new(acceleration, angular_acceleration) * scheme.h)
}

/// Applies a whole step's damping at its start; `x` is the damping rate times `dt`.
///
/// The velocity decays by `exp(−x)`, taken as `1 / (1 + x + x²/2)`. The acceleration is scaled by
/// `(1 − exp(−x)) / x`, which makes the terminal speed exact.
#[inline]
fn damp<V: Vector>(velocity: V, acceleration: V, x: f32) -> (V, V) {
    let decay = 1.0 / (1.0 + x * (1.0 + 0.5 * x));
    (velocity * decay, acceleration * (decay * (1.0 + 0.5 * x)))
}

/// Integrates the velocity and warm-starts it, in any substep but the first: `v ← 2v − v_before`.
///
/// The last substep changed the velocity by gravity plus the accumulated impulse of every contact.
/// Contacts keep their Jacobians through a step, so repeating that change is a whole warm start,
/// without a pass over the contacts.
#[inline(always)]
pub(crate) fn extrapolate_velocity<D: Dim>(velocity: &mut Packed<D>, previous: &mut Packed<D>) {
    let now = *velocity;
    (*velocity, *previous) = (now + (now - *previous), now);
}

/// Gives the body its new pose and velocity.
#[inline]
pub(crate) fn end_step<D: Dim>(
    body: &mut RigidBody<D>,
    velocity: &Packed<D>,
    displacement: &Packed<D>,
    dt: f32,
) {
    let (velocity, displacement) = (velocity.flushed(), displacement.flushed());
    let (spin, turn) = (velocity.angular(), displacement.angular());
    // Below a milliradian a step the gyroscopic term is lost in rounding.
    let tumbles = D::AXES == 3
        && spin.length_squared() * dt * dt > MIN_TUMBLE_SQUARED
        && !body.local_inverse_inertia.is_uniform();
    let (rotation, spin) = if tumbles {
        tumble::<D>(&body.inverse_inertia, spin, turn, dt)
    } else {
        (D::Rotation::from_turn(turn), spin)
    };
    body.center += displacement.linear();
    body.set_rotation(flushed::<D>(rotation.compose(body.rotation)).renormalized());
    if body.is_dynamic() {
        (body.velocity, body.angular_velocity) = (velocity.linear(), spin);
    }
}

#[inline(always)]
fn flushed<D: Dim>(rotation: D::Rotation) -> D::Rotation {
    let [x, y, z, w] = rotation.components();
    D::Rotation::from_raw([flush_tiny(x), flush_tiny(y), flush_tiny(z), flush_tiny(w)])
}

/// The rotation of a body in `dt`, and its spin afterwards, with the gyroscopic term. `turn` is
/// what the solver found without that term.
fn tumble<D: Dim>(
    inverse_inertia: &D::Inertia,
    mut spin: D::Angular,
    turn: D::Angular,
    dt: f32,
) -> (D::Rotation, D::Angular) {
    let steps = tumble_steps(spin, dt);
    let (h, forced) = (dt / steps as f32, (turn - spin * dt) / steps as f32);
    let (inertia, mut rotation) = (inverse_inertia.inverted(), D::Rotation::IDENTITY);
    for _ in 0..steps {
        let middle;
        (middle, spin) = precess::<D>(&inertia, inverse_inertia, spin, h);
        rotation =
            D::Rotation::from_turn(rotation.apply_angular(middle) * h + forced).compose(rotation);
    }
    (rotation, rotation.apply_angular(spin))
}

fn tumble_steps(spin: impl Vector, dt: f32) -> u32 {
    ceil(spin.length() * dt / MAX_TUMBLE_ANGLE).clamp(1, MAX_TUMBLE_STEPS)
}

/// The spin after `dt`, in axes that turn with the body. Its energy is the same.
pub(crate) fn precess_for<D: Dim>(
    inverse_inertia: &D::Inertia,
    spin: D::Angular,
    dt: f32,
) -> D::Angular {
    let (inertia, steps) = (inverse_inertia.inverted(), tumble_steps(spin, dt));
    (0..steps)
        .fold(spin, |spin, _| precess::<D>(&inertia, inverse_inertia, spin, dt / steps as f32).1)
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
        if ratio > 0.0 && ratio < MAX_ENERGY_RATIO {
            (next * sqrt(ratio), next_momentum * sqrt(ratio))
        } else {
            (spin, momentum)
        }
    };
    let (middle, middle_momentum) = advance(spin, momentum, 0.5 * dt);
    (middle, advance(middle, middle_momentum, dt).0)
}
