//! When a bond cracks.
//!
//! The solver lets no force pass a bond's strength: it yields. If it cracked at that force, a refined
//! bond, being stiffer, would take less of a blow, and a struck wall would shatter. So an overloaded
//! bond cracks once it has opened as far as an unrefined one would, or once the load has lasted.

use crate::world::scene::ContactCache;
use ishigaki_core::math::{Vector, ceil, max, min};
use ishigaki_core::{Contact, Dim, RigidBody};

/// A bond is overloaded at this share of its strength. The solver clamps each force to the strength, and
/// rounding may leave it just below.
const CRACKING_SHARE: f32 = 0.999;
/// Corner forces that carry a moment stand for a stress that is linear across the joint, and that
/// peaks at this many times their share.
const BENDING_PEAK: f32 = 3.0;
/// The lever arm of a patch's resistance to twisting, as a share of its radius.
const TWIST_ARM: f32 = 0.5;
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
) -> bool {
    if !is_overloaded(contact) {
        cache.overload = 0;
        return false;
    }
    // Then the force is its own spring's, as when it has just been made stiffer.
    if is_closing(contact, bodies) {
        return false;
    }
    cache.overload = cache.overload.saturating_add(ceil(1000.0 * dt) as u8);
    // In bending, it is overloaded when its corners carry only a part of their strength.
    let give = compliance * (bodies[0].inverse_mass + bodies[1].inverse_mass) / BENDING_PEAK;
    cache.overload >= LASTING
        || contact.separations().iter().any(|&gap| gap > give * contact.bond.tension)
        || contact.bond.slip.length() > give * contact.bond.shear
}

/// Whether the sum of the squares of a bond's open gaps, and of its slip, is falling.
fn is_closing<D: Dim>(contact: &Contact<D>, [a, b]: [&RigidBody<D>; 2]) -> bool {
    let relative = |offset| b.velocity_at(offset - contact.span) - a.velocity_at(offset);
    let slip = contact.bond.slip - contact.normal * contact.bond.slip.dot(contact.normal);
    let opening =
        |(&offset, &gap): (&D::Vector, &f32)| max(gap, 0.0) * relative(offset).dot(contact.normal);
    let openings = contact.offsets().iter().zip(contact.separations()).map(opening);
    openings.sum::<f32>() + slip.dot(relative(contact.middle())) < 0.0
}

/// Whether the forces of the last solve were too much for a bond: in tension, shear or torsion.
#[inline]
fn is_overloaded<D: Dim>(contact: &Contact<D>) -> bool {
    let (load, count) = (contact.load(), contact.len() as f32);
    let least = contact.forces().iter().fold(f32::MAX, |least, &force| min(least, force));
    // The greatest tensile stress, times the area.
    let pull = -(load + BENDING_PEAK * (least * count - load));
    // Mohr-Coulomb: cohesion plus friction.
    let shear = CRACKING_SHARE * (contact.bond.shear + contact.friction * max(load, 0.0));
    let arm = contact.offsets()[0] - contact.middle();
    // Both sides of the test of torsion are multiplied by the radius, and squared.
    let (twist, radius_squared) =
        (D::spin_cross(contact.torque, arm).length_squared(), arm.length_squared());
    pull > CRACKING_SHARE * contact.bond.tension
        || contact.friction_force.length_squared() > shear * shear
        || twist > TWIST_ARM * TWIST_ARM * shear * shear * radius_squared * radius_squared
}
