//! Keeps a manifold, its lever arms frozen, for as long as its bodies barely move.

use super::bounds::{chord_squared, turned_since};
use super::pairs::Watch;
use ishigaki_core::math::{Rotation, Vector, clamp, max, min, sqrt};
use ishigaki_core::{Contact, Dim, RigidBody};

/// How many times further than other bodies seated ones may turn on one manifold. A tall stack leans
/// a little on the springs of its contacts, and would buckle if its lever arms followed the lean.
const LEAN: f32 = 4.0;

/// When to take a contact's manifold, and how long to keep it.
pub(super) struct Lease {
    /// How many steps ahead of the present; mostly 0.
    pub lead: f32,
    /// How far the bodies may move on it.
    pub range: f32,
}

/// The lease for a contact's next manifold, between shapes with this `margin`.
///
/// Where one curved or tilted shape rolls on another, the point of contact moves. A frozen point
/// lags behind it, and so pushes the roll on: a body that rocks would rock ever harder. Its manifold
/// is kept for two or three steps only, and is taken from the middle of them.
#[inline]
pub(super) fn lease<D: Dim>(
    contact: &Contact<D>,
    watch: &Watch<D>,
    [a, b]: [&RigidBody<D>; 2],
    margin: f32,
    dt: f32,
) -> Lease {
    let swing = swing_squared(watch, [a, b]);
    if contact.load() <= 0.0 || swing == 0.0 || is_seated(contact) {
        return Lease { lead: 0.0, range: f32::MAX };
    }
    let stride = sqrt((b.velocity - a.velocity).length_squared() + swing) * dt;
    let range = clamp(2.0 * stride, 0.01 * margin, longest_range(contact, margin));
    Lease { lead: min(0.75 * clamp(range / stride, 1.0, 3.0), margin / stride), range }
}

/// The farthest that bodies move on one manifold. The normal of a single point turns as they do.
#[inline]
pub(super) fn longest_range<D: Dim>(contact: &Contact<D>, margin: f32) -> f32 {
    margin * if contact.len() == 1 { 0.2 } else { 0.6 }
}

/// How fast the bodies' turning moves the outlines of their shapes, squared. It is 0 for balls.
#[inline(always)]
fn swing_squared<D: Dim>(watch: &Watch<D>, [a, b]: [&RigidBody<D>; 2]) -> f32 {
    a.angular_velocity.length_squared() * watch.radii_squared[0]
        + b.angular_velocity.length_squared() * watch.radii_squared[1]
}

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
    let ahead =
        ((b.velocity - a.velocity).length_squared() + swing_squared(watch, [a, b])) * (dt * dt);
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
    let turn =
        |side: usize, body: &RigidBody<D>| turned_since(body, watch.rotations[side]).small_turn();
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
