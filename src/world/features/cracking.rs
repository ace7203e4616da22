//! When a bond cracks.
//!
//! The solver lets no force pass a bond's strength: it yields. If it cracked at that force, a refined
//! bond, being stiffer, would take less of a blow, and a struck wall would shatter. So an overloaded
//! bond cracks once it has opened as far as an unrefined contact would give, or once the load has lasted.
//! Pressure is never limited, so a bond is crushed once that has lasted, or by as great an impulse.

use super::stresses::{BENDING_PEAK, cracking_and_crushing, sliding};
use crate::tolerances::STILL_SPEED;
use crate::world::scene::ContactCache;
use ishigaki_core::math::{Vector, ceil, max, sqrt};
use ishigaki_core::{Contact, Dim, RigidBody};

/// A bond is overloaded at this share of its strength. The solver clamps each force to the strength, and
/// rounding may leave it just below.
const CRACKING_SHARE: f32 = 0.999;
/// A bond that closes more slowly than this, in metres a second, is at rest.
const LEAST_CLOSING: f32 = 0.1 * STILL_SPEED;
/// A load that has lasted this many milliseconds is no blow.
const LASTING: u8 = 50;

/// Counts a solve of `dt` seconds towards a bond's overload, and returns whether it cracks.
#[inline]
pub fn cracks<D: Dim>(
    contact: &Contact<D>,
    cache: &mut ContactCache<D>,
    bodies: [&RigidBody<D>; 2],
    dt: f32,
    compliance: f32,
    length_unit: f32,
) -> bool {
    if contact.impulse > cache.crushing_force * max(f32::from(LASTING) / 1000.0, dt) {
        return true;
    }
    if !is_overloaded(contact, cache) {
        cache.overload = 0;
        return false;
    }
    // Then the force is its own spring's, as when it has just been made stiffer.
    if is_closing(contact, bodies, length_unit) {
        cache.overload = cache.overload.max(1);
        return false;
    }
    cache.overload = cache.overload.saturating_add(ceil(1000.0 * dt) as u8);
    // In bending, it is overloaded when its corners carry only a part of their strength.
    let give = compliance * (bodies[0].inverse_mass + bodies[1].inverse_mass) / BENDING_PEAK;
    cache.overload >= LASTING
        || contact.separations().iter().any(|&gap| gap > give * contact.bond.tension)
        || contact.bond.slip.length() > give * contact.bond.shear
}

/// Whether a bond's open gaps and its slip, taken together, are shrinking.
fn is_closing<D: Dim>(contact: &Contact<D>, [a, b]: [&RigidBody<D>; 2], length_unit: f32) -> bool {
    let relative = |offset| b.velocity_at(offset - contact.span) - a.velocity_at(offset);
    let slip = contact.bond.slip - contact.normal * contact.bond.slip.dot(contact.normal);
    // The sum of their squares, and half the rate at which that grows.
    let (mut squares, mut rate) = (slip.length_squared(), slip.dot(relative(contact.middle())));
    for (&offset, &gap) in contact.offsets().iter().zip(contact.separations()) {
        let gap = max(gap, 0.0);
        (squares, rate) = (squares + gap * gap, rate + gap * relative(offset).dot(contact.normal));
    }
    rate < -LEAST_CLOSING * length_unit * sqrt(squares)
}

/// Whether the forces of the last solve were too much for a bond.
#[inline]
pub fn is_overloaded<D: Dim>(contact: &Contact<D>, cache: &ContactCache<D>) -> bool {
    let [cracking, crushing] = cracking_and_crushing(contact, cache);
    max(max(cracking, crushing), sliding(contact)) > CRACKING_SHARE
}
