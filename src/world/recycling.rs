//! Keeps a manifold, its lever arms frozen, for as long as its bodies barely move.

use super::bounds::chord_squared;
use super::pairs::Watch;
use ishigaki_core::math::{Rotation, Vector, clamp, max};
use ishigaki_core::{Contact, Dim, RigidBody};

/// How many times further than other bodies seated ones may turn on one manifold. A tall stack leans
/// a little on the springs of its contacts, and would buckle if its lever arms followed the lean.
const LEAN: f32 = 4.0;

/// Whether the bodies have moved too far for their manifold, or are about to.
#[inline(always)]
pub(super) fn is_stale<D: Dim>(
    contact: &Contact<D>,
    watch: &Watch<D>,
    [a, b]: [&RigidBody<D>; 2],
    dt: f32,
) -> bool {
    let turned = |side: usize, body: &RigidBody<D>| {
        chord_squared::<D>(watch.rotations[side], body.rotation) * watch.radii_squared[side]
    };
    let spins = a.angular_velocity.length_squared() * watch.radii_squared[0]
        + b.angular_velocity.length_squared() * watch.radii_squared[1];
    let ahead = ((b.velocity - a.velocity).length_squared() + spins) * (dt * dt);
    let (shift, turned) = (b.center - a.center - contact.span, turned(0, a) + turned(1, b));
    let room = watch.range_squared - ahead;
    let leaning = room - turned / (LEAN * LEAN);
    shift.length_squared() + turned > room
        && !(leaning > 0.0 && is_seated(contact) && slip_squared(contact, watch, [a, b]) < leaning)
}

/// Whether two faces are pressed together at every corner.
#[inline]
fn is_seated<D: Dim>(contact: &Contact<D>) -> bool {
    contact.len() >= D::AXES && contact.separations().iter().all(|&gap| gap < contact.preload)
}

/// How far the faces of a contact have slid and twisted on each other, squared.
fn slip_squared<D: Dim>(contact: &Contact<D>, watch: &Watch<D>, [a, b]: [&RigidBody<D>; 2]) -> f32 {
    let turn = |side: usize, body: &RigidBody<D>| {
        body.rotation.compose(watch.rotations[side].inverted()).small_turn()
    };
    let (turn_a, turn_b) = (turn(0, a), turn(1, b));
    let base = b.center - a.center - contact.span - D::spin_cross(turn_b, contact.span);
    contact.offsets().iter().fold(0.0, |most, &offset| {
        let moved = base + D::spin_cross(turn_b - turn_a, offset);
        max(most, D::cross(moved, contact.normal).length_squared())
    })
}

/// Overlooks most of a small overlap that is deeper than the `known` one. A rocking body sinks in
/// where its old manifold had no point. Lifted out at once, it would gain energy and never rest.
#[inline]
pub(super) fn forgive_overlap<D: Dim>(contact: &mut Contact<D>, known: f32, slop: f32) {
    for gap in contact.separations_mut() {
        *gap += 0.9 * clamp(known - *gap, 0.0, 2.0 * slop);
    }
}
