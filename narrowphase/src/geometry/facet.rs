//! One triangle of a mesh, or in 2D one segment.

use crate::ordered::{greatest_axis, sign};
use ishigaki_core::convex::{
    Convex, Core, Face, Guess, Separation, as_vector, nearest_to_origin, outward,
};
use ishigaki_core::math::{Vector, max, min};
use ishigaki_core::{Aabb, Dim};

/// The error of a coordinate, as a share of the greatest.
pub const GRAIN: f32 = 4.0 * f32::EPSILON;

/// Stands for a facet's inner radius, so that the other shape sets the tolerances.
pub const NO_THICKNESS: f32 = 1e15;

/// In 2D the third corner repeats the second.
#[derive(Clone, Copy)]
pub struct Facet<D: Dim>(pub [D::Vector; 3]);

impl<D: Dim> Facet<D> {
    #[inline(always)]
    pub fn map(&self, change: impl Fn(D::Vector) -> D::Vector) -> Self {
        let (a, b) = (change(self.0[0]), change(self.0[1]));
        Self([a, b, if D::AXES == 2 { b } else { change(self.0[2]) }])
    }

    #[inline]
    pub fn bounds(&self) -> Aabb<D> {
        let [a, b, c] = self.0;
        Aabb { min: a.lower(b).lower(c), max: a.upper(b).upper(c) }
    }

    /// How far its corners may have been moved by rounding.
    #[inline]
    pub fn grain(&self) -> f32 {
        let [a, b, c] = self.0;
        GRAIN * a.abs().upper(b.abs()).upper(c.abs()).fold(max)
    }

    /// The unit vector out of its front.
    #[inline]
    pub fn normal(&self) -> D::Vector {
        outward::<D>(self.0).direction().unwrap_or(D::Vector::axis(1))
    }

    /// Whether it is no wider than rounding could make a line or a point.
    #[inline]
    pub fn is_degenerate(&self) -> bool {
        let bounds = self.bounds();
        let length = if D::AXES == 2 { 1.0 } else { (bounds.max - bounds.min).fold(max) };
        outward::<D>(self.0).abs().fold(max) <= self.grain() * length
    }

    /// Whether its plane passes through a box.
    #[inline]
    pub fn cuts(&self, region: &Aabb<D>) -> bool {
        let (normal, half) = (outward::<D>(self.0), (region.max - region.min) * 0.5);
        let half = half + D::Vector::splat(self.grain());
        normal.dot((region.min + region.max) * 0.5 - self.0[0]).abs() <= normal.abs().dot(half)
    }

    /// The fraction of `step` at which a moving box first meets it, if that is no more than `limit`. On
    /// each axis that could separate them, their shadows overlap for a while.
    #[inline]
    pub fn sweep(
        &self,
        center: D::Vector,
        half: D::Vector,
        step: D::Vector,
        limit: f32,
    ) -> Option<f32> {
        let (half, corners) = (half + D::Vector::splat(self.grain()), self.map(|at| at - center).0);
        let mut span = (0.0, limit);
        span = overlap_during(span, &corners, half, step, outward::<D>(self.0))?;
        for side in 0..D::AXES {
            span = overlap_during(span, &corners, half, step, D::Vector::axis(side))?;
        }
        for from in (0..3).filter(|_| D::AXES == 3) {
            let edge = self.0[(from + 1) % 3] - self.0[from];
            for side in 0..D::AXES {
                span = overlap_during(
                    span,
                    &corners,
                    half,
                    step,
                    as_vector::<D>(D::cross(edge, D::Vector::axis(side))),
                )?;
            }
        }
        Some(span.0)
    }

    /// Where a ray meets it: the fraction, and the normal on that side. Its edges are widened by its
    /// grain, so no ray slips between two facets, even at a T-junction.
    #[inline]
    pub fn enter(&self, from: D::Vector, step: D::Vector) -> Option<(f32, D::Vector)> {
        // Shear the corners along the ray, which makes that a point (Woop, Benthin and Wald, 2013).
        let axis = greatest_axis(step.abs());
        let lean = step / step.get(axis);
        let [a, b, c] = self.map(|corner| (corner - from) - lean * (corner - from).get(axis)).0;
        let grain = self.grain();
        let is_met = if D::AXES == 2 {
            Facet::<D>([a, b, b])
                .bounds()
                .grown(grain)
                .contains(&Aabb::around(Vector::ZERO, Vector::ZERO))
        } else {
            let areas = [(a, b), (b, c), (c, a)].map(|(from, to)| {
                (D::cross(from, to - from).get(axis), grain * (to - from).abs().fold(|x, y| x + y))
            });
            // Past a sharp corner, widened edges would reach far beyond the facet.
            let is_near = || {
                Facet::<D>([a, b, c])
                    .bounds()
                    .grown(grain)
                    .overlaps(&Aabb::around(Vector::ZERO, Vector::ZERO))
            };
            let all_to = |side: f32| areas.iter().all(|&(area, slack)| area * side >= -slack);
            (all_to(1.0) || all_to(-1.0)) && is_near()
        };
        if !is_met {
            return None;
        }
        let normal = self.normal();
        let (height, closing) = (normal.dot(from - self.0[0]), -normal.dot(step));
        let fraction = height / closing;
        (0.0..=1.0).contains(&fraction).then(|| (fraction.abs(), normal * sign(closing)))
    }

    #[inline]
    pub fn convex(&self) -> Convex<'_, D> {
        let center = (self.0[0] + self.0[1] + self.0[2]) / 3.0;
        Convex { core: self, radius: 0.0, center, is_point: false, inner_radius: NO_THICKNESS }
    }

    /// Whether a point lies over it, and is at least `margin` within each of its edges.
    #[inline]
    fn covers(&self, point: D::Vector, normal: D::Vector, margin: f32) -> bool {
        (0..D::AXES).all(|corner| {
            let (from, to) = (self.0[corner], self.0[(corner + 1) % D::AXES]);
            let inwards =
                if D::AXES == 2 { to - from } else { as_vector::<D>(D::cross(normal, to - from)) };
            let within = (point - from).dot(inwards);
            within >= 0.0 && within * within >= margin * margin * inwards.length_squared()
        })
    }
}

/// The part of a `span` of fractions in which the shadows on an `axis` overlap: that of some `corners`, and
/// that of a box which moves by `step` from the origin.
#[inline(always)]
fn overlap_during<V: Vector>(
    span: (f32, f32),
    corners: &[V; 3],
    half: V,
    step: V,
    axis: V,
) -> Option<(f32, f32)> {
    let (a, b, c) = (corners[0].dot(axis), corners[1].dot(axis), corners[2].dot(axis));
    let (reach, speed) = (axis.abs().dot(half), step.dot(axis));
    let (low, high) = (min(min(a, b), c) - reach, max(max(a, b), c) + reach);
    if speed == 0.0 {
        return (low <= 0.0 && high >= 0.0).then_some(span);
    }
    let (from, to) = (low / speed, high / speed);
    let (enter, leave) = (max(span.0, min(from, to)), min(span.1, max(from, to)));
    (enter <= leave).then_some((enter, leave))
}

impl<D: Dim> Core<D> for Facet<D> {
    fn support(&self, direction: D::Vector) -> D::Vector {
        let [a, b, c] = self.0;
        let farther = |a: D::Vector, b: D::Vector| if (b - a).dot(direction) > 0.0 { b } else { a };
        farther(farther(a, b), c)
    }

    fn face(&self, direction: D::Vector, _: D::Vector, face: &mut Face<D>) {
        let normal = self.normal();
        face.set(0, normal * sign(normal.dot(direction)), self.0.into_iter().take(D::AXES));
    }

    fn guess(&self, other: &Convex<'_, D>) -> Guess<D> {
        let front = self.normal();
        let height = front.dot(other.center - self.0[0]);
        let (normal, height) = (front * sign(height), height.abs());
        if other.is_point {
            let (to_facet, is_over) =
                nearest_to_origin::<D>(self.map(|corner| corner - other.center).0);
            let (normal, gap) = match to_facet.direction() {
                Some(way) if !is_over => (-way, to_facet.length()),
                _ => (normal, height),
            };
            return Guess::Exact(Separation::of_point(other.center, normal, gap));
        }
        // Mostly the other's lowest point is over the facet. If it is beneath, the other must pass
        // through so little, and so far from the edges, that no way out is shorter than straight up.
        let lowest = other.core.support(-normal);
        let gap = height + (lowest - other.center).dot(normal);
        let through = || lowest + (other.center - lowest) * (gap / (gap - height));
        let is_shortest = || -gap <= height && self.covers(through(), front, -gap);
        if self.covers(lowest, front, 0.0) && (gap >= 0.0 || is_shortest()) {
            Guess::Exact(Separation::of_point(lowest, normal, gap))
        } else {
            Guess::Axis(normal)
        }
    }
}
