//! A quick test, with the balls that hold two bodies, of whether they can meet in the coming solve.

use super::speculative::HORIZON;
use crate::world::scene::BodyRecord;
use ishigaki_core::math::{Vector, clamp, max, recip_or_zero};
use ishigaki_core::{Dim, RigidBody};

/// If two bodies stay over `margin` and their reach apart while the second moves by `travel` relative to
/// the first, at most their present distance. How they spin makes no difference.
#[inline]
pub fn gap_if_passing<D: Dim>(
    [a, b]: [&RigidBody<D>; 2],
    records: [&BodyRecord<D>; 2],
    travel: D::Vector,
    margin: f32,
) -> Option<f32> {
    let (span, radii) = (b.center - a.center, records[0].radius + records[1].radius);
    let nearest = clamp(-span.dot(travel) * recip_or_zero(travel.length_squared()), 0.0, HORIZON);
    let least = radii + margin + max(records[0].reach, records[1].reach);
    ((span + travel * nearest).length_squared() > least * least).then(|| span.length() - radii)
}
