//! The axis along which two convex shapes are farthest apart.
//!
//! All the differences of a point of the second core and one of the first form a convex set, the
//! *Minkowski difference*. Its distance from the origin is that of the cores, and GJK (Gilbert,
//! Johnson and Keerthi, 1988) finds it.
//!
//! Shapes at rest overlap a little, and GJK cannot measure that. So it is asked instead about a point
//! just outside the set, along the best axis so far, as if the shapes had been drawn apart. Its answer
//! is a better axis, and a round or two reach the best one nearby.

use super::simplex::nearest;
use super::{Convex, Guess};
use crate::math::{Vector, max, min};
use crate::{Dim, PairCache, ShapePair};

/// How far apart shapes are drawn, as a share of the lesser inner radius.
const CLEARANCE: f32 = 0.002;
/// But at least this many roundings, so that the way between them has a direction.
const CLEAR_ROUNDINGS: f32 = 64.0;
/// The rounding of a gap, as a share of the greatest coordinate.
const ROUNDING: f32 = 2.0 * f32::EPSILON;
/// An overlap of up to this share of the lesser inner radius keeps to the axis by which the shapes
/// came together, even if another is shorter.
const SHALLOW: f32 = 0.1;
/// The cosine, 8°, within which an axis is still that one.
const NEARBY_COS: f32 = 0.99;
/// Polytopes take three or four iterations. Curved cores gain a bit with each.
const MOST_ITERATIONS: usize = 32;
/// The most times that shapes are drawn apart.
const MOST_ROUNDS: usize = 8;

/// How far apart two shapes are along an axis.
#[derive(Clone, Copy)]
pub struct Separation<D: Dim> {
    /// The unit vector from the first towards the second.
    pub normal: D::Vector,
    /// The gap between their cores along it; negative if they overlap.
    pub gap: f32,
    /// The nearest or deepest point of each core.
    pub points: [D::Vector; 2],
}

impl<D: Dim> Separation<D> {
    /// The distance of two cores, or their least overlap.
    pub fn find(shapes: &[Convex<'_, D>; 2]) -> Self {
        Search::start(shapes, None).map_or_else(|exact| exact, |search| search.finish(0.0))
    }

    /// As [`find`](Self::find), starting from the axis in `cache`. Shapes that are out of the `pair`'s
    /// reach along that get it back, with any points.
    pub fn track(
        shapes: &[Convex<'_, D>; 2],
        pair: &ShapePair<'_, D>,
        cache: &mut PairCache,
    ) -> Self {
        let cached = cache.axis::<D>();
        let found = match Search::start(shapes, cached) {
            Err(exact) => exact,
            Ok(search) => search
                .out_of_reach(pair)
                .unwrap_or_else(|| search.finish(cached.map_or(0.0, |_| SHALLOW * size(shapes)))),
        };
        cache.set_axis::<D>(found.normal);
        found
    }

    /// Whether [`track`](Self::track) would come to this best axis of all from the one in `cache`.
    #[inline]
    pub fn may_follow(&self, shapes: &[Convex<'_, D>; 2], cache: &PairCache) -> bool {
        !(-SHALLOW * size(shapes)..0.0).contains(&self.gap)
            || cache.axis::<D>().is_none_or(|axis| axis.dot(self.normal) > NEARBY_COS)
    }

    /// Along a unit `normal` of the caller's choice.
    #[inline]
    pub fn along([a, b]: &[Convex<'_, D>; 2], normal: D::Vector) -> Self {
        let points = [a.core.support(normal), b.core.support(-normal)];
        Self { normal, gap: (points[1] - points[0]).dot(normal), points }
    }

    /// Of a core from a `point` that is `gap` above its surface, along the outward `normal`.
    #[inline]
    pub fn of_point(point: D::Vector, normal: D::Vector, gap: f32) -> Self {
        Self { normal, gap, points: [point - normal * gap, point] }
    }

    /// Whether the surfaces are near enough to be of interest to the `pair`.
    #[inline]
    pub fn is_in_reach(&self, shapes: &[Convex<'_, D>; 2], pair: &ShapePair<'_, D>) -> bool {
        self.surface_gap(shapes) <= pair.reach(self.normal)
    }

    /// The gap between the surfaces.
    #[inline]
    pub fn surface_gap(&self, [a, b]: &[Convex<'_, D>; 2]) -> f32 {
        self.gap - (a.radius + b.radius)
    }

    /// The same for the surfaces, in the world, given the `origin` that the cores measure from.
    pub fn of_surfaces(&self, shapes: &[Convex<'_, D>; 2], origin: D::Vector) -> Self {
        let on_surface = |side: usize, sign: f32| {
            origin + (self.points[side] + self.normal * (sign * shapes[side].radius))
        };
        let points = [on_surface(0, 1.0), on_surface(1, -1.0)];
        Self { normal: self.normal, gap: self.surface_gap(shapes), points }
    }

    /// With the shapes swapped.
    #[inline]
    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, gap: self.gap, points: [self.points[1], self.points[0]] }
    }
}

/// The length that the tolerances of two shapes are shares of.
#[inline]
pub(super) fn size<D: Dim>([a, b]: &[Convex<'_, D>; 2]) -> f32 {
    min(a.inner_radius, b.inner_radius)
}

/// A search for the widest gap. Each axis that it tries gives a true gap, so rounding can only
/// stop it short.
pub(super) struct Search<'a, D: Dim> {
    shapes: &'a [Convex<'a, D>; 2],
    /// The widest gap so far, with the support points that measure it.
    pub best: Separation<D>,
    /// The error of a gap.
    pub rounding: f32,
    /// Each corner of the simplex is the difference of two support points.
    simplex: [[D::Vector; 2]; 4],
    len: usize,
}

impl<'a, D: Dim> Search<'a, D> {
    /// Tries the likely axes. The `Err` is the answer, where a core knows it.
    #[inline]
    fn start(
        shapes: &'a [Convex<'a, D>; 2],
        cached: Option<D::Vector>,
    ) -> Result<Self, Separation<D>> {
        // A point knows nothing, and a flat or larger shape knows more than a small one.
        let [a, b] = shapes;
        let asks_second = a.is_point || !b.is_point && b.inner_radius > a.inner_radius;
        let guess = if asks_second { b.core.guess(a) } else { a.core.guess(b) };
        let axis = match guess {
            Guess::Exact(exact) => return Err(if asks_second { exact.flipped() } else { exact }),
            Guess::Axis(axis) => axis * if asks_second { -1.0 } else { 1.0 },
        };
        let best = Separation::along(shapes, cached.unwrap_or(axis));
        let mut search = Self { shapes, best, rounding: 0.0, simplex: [best.points; 4], len: 1 };
        search.note_rounding(best.points);
        Ok(search)
    }

    /// An axis along which the whole shapes are out of the `pair`'s reach, if one is at hand.
    #[inline]
    fn out_of_reach(&self, pair: &ShapePair<'_, D>) -> Option<Separation<D>> {
        let (shapes, is_far) =
            (self.shapes, |it: &Separation<D>| !it.is_in_reach(self.shapes, pair));
        let best = Some(self.best).filter(is_far)?;
        let Some(side) = shapes.iter().position(|shape| shape.core.is_cropped()) else {
            return Some(best);
        };
        // An axis that parts a piece of a wall may cut through the rest. The wall's own does not.
        let Guess::Axis(axis) = shapes[side].core.guess(&shapes[1 - side]) else { return None };
        Some(Separation::along(shapes, axis * [1.0, -1.0][side])).filter(is_far)
    }

    /// Overlaps up to `shallow` are taken from the best axis nearby, and deeper ones from the best
    /// of all.
    fn finish(mut self, shallow: f32) -> Separation<D> {
        if !self.descend() || self.best.gap < -max(shallow, CLEAR_ROUNDINGS * self.rounding) {
            self.expand();
            (self.simplex[0], self.len) = (self.best.points, 1);
            self.descend();
        }
        // The simplex now lies on the nearest features.
        let corners = self.simplex.map(|[a, b]| b - a);
        let weights = nearest::<D>(&corners, self.len).weights;
        let blend = |side: usize| {
            let terms = self.simplex.iter().zip(weights).take(self.len);
            terms.fold(D::Vector::ZERO, |sum, (points, weight)| sum + points[side] * weight)
        };
        Separation { points: [blend(0), blend(1)], ..self.best }
    }

    #[inline]
    fn note_rounding(&mut self, [a, b]: [D::Vector; 2]) {
        self.rounding = max(self.rounding, ROUNDING * a.abs().upper(b.abs()).fold(max));
    }

    /// The gap along a unit `axis`, which is kept if it is the best.
    #[inline]
    pub fn try_axis(&mut self, axis: D::Vector) -> Separation<D> {
        let tried = Separation::along(self.shapes, axis);
        self.note_rounding(tried.points);
        if tried.gap >= self.best.gap {
            self.best = tried;
        }
        tried
    }

    /// Climbs to the best axis nearby. Returns whether it got there.
    fn descend(&mut self) -> bool {
        for _ in 0..MOST_ROUNDS {
            let Separation { normal, gap, .. } = self.best;
            let clearance = max(CLEARANCE * size(self.shapes), CLEAR_ROUNDINGS * self.rounding);
            let is_apart = gap > CLEAR_ROUNDINGS * self.rounding;
            let reached =
                self.approach(if is_apart { D::Vector::ZERO } else { normal * (gap - clearance) });
            // An axis that was tried on the way may be better than where the simplex ended up.
            let is_best = reached >= self.best.gap - self.rounding && self.is_over_facet();
            if is_apart || is_best || self.best.gap <= gap + self.rounding {
                return true;
            }
        }
        false
    }

    /// Whether the simplex is a facet with the origin straight above or below it.
    #[inline]
    fn is_over_facet(&self) -> bool {
        let corner = |index: usize| self.simplex[index][1] - self.simplex[index][0];
        self.len == D::AXES && super::nearest_to_origin::<D>([corner(0), corner(1), corner(2)]).1
    }

    /// GJK: moves the simplex to the part of the Minkowski difference that is nearest to `target`,
    /// which lies outside it. Returns the gap along the last axis that it tried.
    fn approach(&mut self, target: D::Vector) -> f32 {
        let (mut before, mut reached) = ((self.simplex, self.len), f32::MIN);
        for _ in 0..MOST_ITERATIONS {
            let found = nearest::<D>(&self.simplex.map(|[a, b]| (b - a) - target), self.len);
            let distance = found.point.length();
            if distance <= self.rounding {
                // Only rounding can put the target inside.
                break;
            }
            let (all, len) = (self.simplex, core::mem::take(&mut self.len));
            for corner in (0..len.min(4)).filter(|&corner| found.weights[corner] > 0.0) {
                (self.simplex[self.len % 4], self.len) = (all[corner], self.len + 1);
            }
            before = (self.simplex, self.len);

            let tried = self.try_axis(found.point / distance);
            reached = tried.gap;
            let gain = distance - (tried.gap - target.dot(tried.normal));
            if gain <= self.rounding || all.iter().take(len).any(|&known| known == tried.points) {
                break;
            }
            (self.simplex[self.len % 4], self.len) = (tried.points, self.len + 1);
        }
        (self.simplex, self.len) = before;
        reached
    }
}
