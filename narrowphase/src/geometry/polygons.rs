//! The separation of two small polygons, by the separating axis test.
//!
//! In the plane, two polygons overlap least along the normal of a side, however deep they are. With
//! few corners it is quicker to try every side than to search.

use super::hull::Hull;
use ishigaki_core::convex::{Convex, Separation};
use ishigaki_core::{Dim, PairCache, ShapePair};

/// With more sides than this in both together, a search is quicker.
const MOST_SIDES: usize = 24;

/// As [`Separation::track`]. It gives none where two corners are nearest, or where the shapes came
/// together by another axis than the best.
pub fn track<D: Dim>(
    [a, b]: [&Hull<'_, D>; 2],
    shapes: &[Convex<'_, D>; 2],
    pair: &ShapePair<'_, D>,
    cache: &mut PairCache,
) -> Option<Separation<D>> {
    if D::AXES != 2 || a.face_count() + b.face_count() > MOST_SIDES {
        return None;
    }
    let sides = [a.widest_face(b), b.widest_face(a)];
    let first = usize::from(sides[1].1 > sides[0].1);
    // Of two sides that lie on each other, only one may have the other's corner over it.
    let found = [first, 1 - first].into_iter().find_map(|side| {
        let (own, other) = ([a, b][side], [b, a][side]);
        let (found, is_over) = own.separation_along(sides[side].0, other);
        let found = if side == 0 { found } else { found.flipped() };
        let is_best = is_over && found.gap >= sides[first].1 - own.grain();
        (is_best || !found.is_in_reach(shapes, pair)).then_some(found)
    })?;
    found.may_follow(shapes, cache).then(|| {
        cache.set_axis::<D>(found.normal);
        found
    })
}
