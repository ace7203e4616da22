//! Finds the manifold of two bodies where they are about to meet.

use crate::body::Body;
use ishigaki_core::glam::Vec2;
use ishigaki_core::{D2, Manifold, NarrowPhase, PairCache, ShapePair};
use ishigaki_narrowphase::Convex;

/// The most steps of Newton's method. Each at least halves the way to a grazing touch.
const NEWTON_STEPS: u32 = 6;
/// The method ends at a gap of this share of the slop.
const NEAR_ENOUGH: f32 = 0.01;

/// How many seconds ahead the bodies are placed, and then the fields of a `ShapePair`.
#[derive(Clone, Copy, Default)]
pub struct Approach {
    pub lead: f32,
    pub travel: Vec2,
    pub margin: f32,
    pub graze: f32,
}

/// The manifold, and the part of the travel by which the second body was moved to find it.
///
/// A contact with an open gap is an infinite plane, and would also stop a body that is about to miss a
/// corner or to roll over a seam. So while the gap would close, the body is moved up to that plane.
#[inline(never)]
pub fn meet([a, b]: [&Body; 2], approach: Approach, cache: &mut PairCache) -> (Manifold<D2>, Vec2) {
    let Approach { lead, travel, margin, graze } = approach;
    let (a, b) = (a.solid(lead), b.solid(lead));
    let mut pair = ShapePair::new([&a.0, &b.0], [a.1, b.1]);
    (pair.travel, pair.margin, pair.graze) = (travel, margin, graze);
    let mut steps = 0;
    loop {
        let manifold = Convex.collide(&pair, cache);
        let (gap, closing) = (manifold.separation(), -pair.travel.dot(manifold.normal()));
        if steps == NEWTON_STEPS || !(gap > NEAR_ENOUGH * graze && gap < closing) {
            return (manifold, travel - pair.travel);
        }
        let shift = pair.travel * (gap / closing);
        pair.poses[1].position += shift;
        pair.travel -= shift;
        steps += 1;
    }
}
