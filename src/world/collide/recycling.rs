//! Contact recycling: keeps a manifold, its lever arms frozen, for as long as its bodies barely move.

use crate::world::scene::{ContactCache, chord_squared, turned_since};
use ishigaki_core::math::{Rotation, Vector, clamp, max, min, sqrt};
use ishigaki_core::{Contact, Dim, RigidBody};

/// How far bodies may move on one manifold, in margins. With more, a point that the manifold left
/// out could touch.
const PATCH_RANGE: f32 = 0.6;
/// The same for a manifold of one point, whose normal turns as the bodies move.
const POINT_RANGE: f32 = 0.2;
/// How many times further than other bodies seated ones may turn on one manifold. A tall stack leans
/// a little on the springs of its contacts, and would buckle if its lever arms followed the lean.
const SEATED_TURN: f32 = 4.0;

/// A rolling contact's range, in steps of its present motion.
const ROLLING_STEPS: f32 = 2.0;
/// Its least range, in margins, so that jitter does not renew it in every step.
const LEAST_ROLLING_RANGE: f32 = 0.01;
/// The most steps that its manifold is expected to last.
const LONGEST_ROLL: f32 = 3.0;
/// How far through those steps its manifold is taken. A point that lags pushes the roll on, and one
/// that leads brakes it, so this errs towards leading.
const ROLLING_LEAD: f32 = 0.75;

/// Bodies that turn together by less than this many radians a step are not carried round. At 60 Hz
/// they creep outwards by 0.003% of their radius a second.
const CARRIED_TURN: f32 = 1e-3;

/// When to take a contact's manifold, and how long to keep it.
pub struct RecycleWindow {
    /// How many steps ahead of the present; mostly 0.
    pub lead: f32,
    /// How far the bodies may move on it.
    pub range: f32,
}

impl RecycleWindow {
    /// The usual one: taken now, and kept for as long as any manifold is.
    const PRESENT: Self = Self { lead: 0.0, range: f32::INFINITY };
    /// For a body that is carried round on a turning one. With the lever arms of the start of each
    /// step it would follow the tangent, and creep outwards; those of the middle give the chord.
    const MIDPOINT: Self = Self { lead: 0.5, range: 0.0 };

    /// The window of a contact's next manifold, between shapes with this `margin`.
    ///
    /// Where one curved or tilted shape rolls on another, the point of contact moves. A frozen point
    /// lags behind it, and so pushes the roll on: a body that rocks would rock ever harder. So its
    /// manifold is kept for two or three steps only, and is taken from within them.
    #[inline]
    pub fn next<D: Dim>(
        contact: &Contact<D>,
        cache: &ContactCache<D>,
        [a, b]: [&RigidBody<D>; 2],
        margin: f32,
        dt: f32,
    ) -> Self {
        let swing = cache.swing_squared([a, b]);
        if contact.load() <= 0.0 || swing == 0.0 {
            return Self::PRESENT;
        }
        let turn_together =
            a.angular_velocity.dot(b.angular_velocity) * (dt * dt) > CARRIED_TURN * CARRIED_TURN;
        if turn_together && (contact.is_seated() || !b.is_dynamic()) {
            return Self::MIDPOINT;
        }
        if contact.is_seated() {
            return Self::PRESENT;
        }
        let stride = sqrt((b.velocity - a.velocity).length_squared() + swing) * dt;
        let range = clamp(
            ROLLING_STEPS * stride,
            LEAST_ROLLING_RANGE * margin,
            longest_range(contact, margin),
        );
        let steps = clamp(range / stride, 1.0, LONGEST_ROLL);
        Self { lead: min(ROLLING_LEAD * steps, margin / stride), range }
    }
}

/// The farthest that bodies move on one manifold.
#[inline]
pub fn longest_range<D: Dim>(contact: &Contact<D>, margin: f32) -> f32 {
    margin * if contact.len() == 1 { POINT_RANGE } else { PATCH_RANGE }
}

/// Whether the bodies have moved too far for their manifold, or are about to.
#[inline(always)]
pub fn is_stale<D: Dim>(
    contact: &Contact<D>,
    cache: &ContactCache<D>,
    [a, b]: [&RigidBody<D>; 2],
    dt: f32,
) -> bool {
    // All of these lengths are squared.
    let turned = |side: usize, body: &RigidBody<D>| {
        chord_squared::<D>(cache.rotations[side], body.rotation) * cache.radii_squared[side]
    };
    let ahead =
        ((b.velocity - a.velocity).length_squared() + cache.swing_squared([a, b])) * (dt * dt);
    let (shifted, turned) =
        ((b.center - a.center - contact.span).length_squared(), turned(0, a) + turned(1, b));
    let room = cache.range_squared - ahead;
    let seated_room = room - turned / (SEATED_TURN * SEATED_TURN);
    let only_leans = || {
        seated_room > 0.0
            && contact.is_seated()
            && slip_squared(contact, cache, [a, b]) < seated_room
    };
    shifted + turned > room && !only_leans()
}

/// How far the faces of a contact have slid and twisted on each other, squared.
fn slip_squared<D: Dim>(
    contact: &Contact<D>,
    cache: &ContactCache<D>,
    [a, b]: [&RigidBody<D>; 2],
) -> f32 {
    let turn =
        |side: usize, body: &RigidBody<D>| turned_since(body, cache.rotations[side]).small_turn();
    let (turn_a, turn_b) = (turn(0, a), turn(1, b));
    let base = b.center - a.center - contact.span - D::spin_cross(turn_b, contact.span);
    contact.offsets().iter().fold(0.0, |most, &offset| {
        let moved = base + D::spin_cross(turn_b - turn_a, offset);
        max(most, D::cross(moved, contact.normal).length_squared())
    })
}
