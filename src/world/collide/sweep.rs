//! Conservative advancement (Mirtich 1996): follows two convex shapes along their paths, by moves
//! that are each too short for the gap to close by more than is allowed.

use super::encounter::Encounter;
use crate::world::scene::Path;
use ishigaki_core::math::{Vector, max, min};
use ishigaki_core::{Dim, Manifold, NarrowPhase, PairCache};

/// The shortest move that a body's spin alone can ask for, as a share of the solve. A thin wheel
/// that only rolls would otherwise be tested hundreds of times.
const SHORTEST_MOVE: f32 = 1.0 / 64.0;
/// Bounds the work for shapes that keep closing on each other, and never overlap by enough.
const MOST_MOVES: usize = 128;

/// Two shapes at one time on their paths.
#[derive(Clone, Copy)]
pub struct Sample<D: Dim> {
    pub time: f32,
    /// Measured from the first centre of mass, with points only where the shapes overlap.
    pub manifold: Manifold<D>,
    /// Whether their deepest point is going deeper.
    pub deepens: bool,
}

impl<D: Dim, N: NarrowPhase<D>> Encounter<'_, D, N> {
    /// Shows `visit` the shapes for as long as both `paths` last. It answers with
    /// how far they may go unseen, or with `None` to stop. Returns whether they came to the end.
    pub fn sweep(
        &self,
        paths: &[Path<D>; 2],
        visit: &mut dyn FnMut(&Sample<D>) -> Option<Leeway>,
    ) -> bool {
        let ([a, b], mut cache) = (paths, PairCache::default());
        let (mut time, mut pair) = (max(a.since, b.since), self.at_rest());
        let end = min(a.until, b.until);
        let swing =
            a.turn.length() * self.lever(0, a.turn) + b.turn.length() * self.lever(1, b.turn);
        for _ in 0..MOST_MOVES {
            let centers = [a.at(time), b.at(time)];
            pair.poses =
                [0, 1].map(|side| self.shapes[side].pose_at(self.bodies[side], centers[side]));
            let manifold = self.collide(&pair, centers[0].position, &mut cache);
            let (normal, span) = (manifold.normal(), centers[1].position - centers[0].position);
            let closing = (a.travel - b.travel).dot(normal);
            let deepest = manifold.points().iter().reduce(|deepest, point| {
                if point.separation < deepest.separation { point } else { deepest }
            });
            let deepens = deepest.is_some_and(|point| {
                let turning = D::spin_cross(a.turn, point.offset)
                    - D::spin_cross(b.turn, point.offset - span);
                closing + turning.dot(normal) > 0.0
            });
            let Some(Leeway { clear, stride }) = visit(&Sample { time, manifold, deepens }) else {
                return false;
            };
            if time >= end || (closing + swing) * (end - time) <= max(clear, 0.0) {
                return true;
            }
            let stride = max(stride, clear);
            let wait = max(stride / (closing + swing), SHORTEST_MOVE);
            time = min(time + if closing * wait > stride { stride / closing } else { wait }, end);
        }
        false
    }
}

/// How far a sweep may go from one sample.
pub struct Leeway {
    /// By how much the gap can close with nothing to see.
    pub clear: f32,
    /// By how much it may close between two samples where it is not clear.
    pub stride: f32,
}
