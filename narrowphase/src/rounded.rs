//! A ball or a capsule against a ball, capsule or cuboid.
//!
//! All three are a box, perhaps flat or empty, grown by a radius. So one test serves: a box
//! against a segment.

use crate::ordered::{Ordered, greatest_axis, sign};
use ishigaki_core::math::{Rotation, Vector, clamp, max, min};
use ishigaki_core::{Dim, Manifold, Shape};

/// Directions with at least this cosine (6°) count as one, so that a capsule lies flat.
const SAME_DIRECTION_COS: f32 = 0.995;
/// The sine of the same angle.
const SAME_DIRECTION_SIN: f32 = 0.1;
/// The two ends of a patch stand for its deepest point if within this share of the radius of it.
const DEPTH_TOLERANCE: f32 = 0.01;
/// The line between the nearest points is the normal if its gap is this share of the widest.
const NEAREST_AXIS_BIAS: f32 = 0.99;

/// All points within `radius` of the *core*, a box about the origin.
#[derive(Clone, Copy)]
pub struct RoundedBox<D: Dim> {
    pub half: D::Vector,
    pub radius: f32,
}

/// All points within `radius` of `center + t arm`, for t from −1 to 1.
#[derive(Clone, Copy)]
pub struct Segment<D: Dim> {
    pub arm: D::Vector,
    pub radius: f32,
}

impl<D: Dim> Segment<D> {
    #[inline(always)]
    pub fn of(shape: &Shape<D>, rotation: D::Rotation) -> Option<Self> {
        match *shape {
            Shape::Ball { radius, .. } => Some(Self { arm: D::Vector::ZERO, radius }),
            Shape::Capsule { half_length, radius, .. } => {
                Some(Self { arm: rotation.axes()[1] * half_length, radius })
            }
            _ => None,
        }
    }
}

impl<D: Dim> RoundedBox<D> {
    /// Any shape but a half-space.
    #[inline(always)]
    pub fn of(shape: &Shape<D>) -> Option<Self> {
        let (half, radius) = match *shape {
            Shape::Ball { radius, .. } => (D::Vector::ZERO, radius),
            Shape::Capsule { half_length, radius, .. } => {
                (D::Vector::axis(1) * half_length, radius)
            }
            Shape::Cuboid { half_extents, .. } => (half_extents, 0.0),
            _ => return None,
        };
        Some(Self { half, radius })
    }

    /// A corner of the core: on the positive side of axis i if bit i of `index` is set.
    #[inline(always)]
    pub fn corner(&self, index: u16) -> D::Vector {
        self.half * D::Vector::from_fn(|axis| if index >> axis & 1 == 1 { 1.0 } else { -1.0 })
    }

    /// From the nearest point of the core to `point`; zero inside.
    #[inline(always)]
    pub fn excess(&self, point: D::Vector) -> D::Vector {
        point - point.upper(-self.half).lower(self.half)
    }

    /// The outward normal of the core at `point`, and the signed distance: negative within.
    pub fn locate(&self, point: D::Vector) -> (D::Vector, f32) {
        let excess = self.excess(point);
        if let Some(normal) = excess.direction() {
            return (normal, excess.length());
        }
        let gaps = point.abs() - self.half;
        let axis = greatest_axis(gaps);
        (D::Vector::axis(axis) * sign(point.get(axis)), gaps.get(axis))
    }

    /// The t from −1 to 1 at which `center + t arm` is nearest to the core.
    pub fn nearest_along(&self, center: D::Vector, arm: D::Vector) -> f32 {
        // The slope of the squared distance rises with t, and is straight between the places where
        // the segment crosses the plane of a face. Narrow down to one straight piece.
        let slope = |t: f32| self.excess(center + arm * t).dot(arm);
        let (mut low, mut high) = ((-1.0, slope(-1.0)), (1.0, slope(1.0)));
        if low.1 >= 0.0 || high.1 <= 0.0 {
            return if low.1 >= 0.0 { -1.0 } else { 1.0 };
        }
        for plane in 0..2 * D::AXES {
            let (axis, side) = (plane / 2, if plane % 2 == 0 { -1.0 } else { 1.0 });
            let t = (side * self.half.get(axis) - center.get(axis)) / arm.get(axis);
            if low.0 < t && t < high.0 {
                let here = (t, slope(t));
                if here.1 < 0.0 { low = here } else { high = here }
            }
        }
        low.0 + (high.0 - low.0) * (low.1 / (low.1 - high.1))
    }

    /// The axis along which a segment is farthest from the core, the gap along it, and the t of
    /// the segment's nearest or deepest point.
    pub fn separate(&self, center: D::Vector, arm: D::Vector) -> (D::Vector, f32, f32) {
        if arm == D::Vector::ZERO {
            let (normal, gap) = self.locate(center);
            return (normal, gap, 0.0);
        }
        let t = self.nearest_along(center, arm);
        let mut widest = WidestGap::new();
        let projected_radius = |axis: D::Vector| axis.dot(arm).abs();
        for candidate in 0..D::AXES + D::Angular::AXES {
            let axis = match candidate.checked_sub(D::AXES) {
                None => D::Vector::axis(candidate),
                Some(edge) => D::spin_cross(D::Angular::axis(edge), arm),
            };
            widest.try_axis(self, center, axis, projected_radius);
        }
        widest.prefer_axis(self, center, self.excess(center + arm * t), projected_radius);
        let WidestGap { normal, gap } = widest;
        // A segment that pierces the core is deepest where it would last touch on its way out.
        let t = if gap < 0.0 { self.nearest_along(center - normal * gap, arm) } else { t };
        (normal, gap, t)
    }

    /// The range of t over which a segment is beside the face or edge that `normal` leaves by.
    fn beside(&self, center: D::Vector, arm: D::Vector, normal: D::Vector) -> [f32; 2] {
        let (mut low, mut high) = (-1.0, 1.0);
        for axis in 0..D::AXES {
            let (half, step) = (self.half.get(axis), arm.get(axis));
            if half > 0.0 && step != 0.0 && normal.get(axis).abs() < SAME_DIRECTION_SIN {
                let (middle, width) = (-center.get(axis) / step, half / step.abs());
                (low, high) = (max(low, middle - width), min(high, middle + width));
            }
        }
        [clamp(low, -1.0, 1.0), clamp(high, -1.0, 1.0)]
    }
}

/// The best separating axis so far.
pub struct WidestGap<D: Dim> {
    pub normal: D::Vector,
    pub gap: f32,
}

impl<D: Dim> WidestGap<D> {
    pub fn new() -> Self {
        Self { normal: D::Vector::axis(0), gap: f32::MIN }
    }

    /// Tries an `axis` of any length between the core of `first` and a shape about `center`, which
    /// reaches `projected_radius` each way along a unit axis.
    pub fn try_axis(
        &mut self,
        first: &RoundedBox<D>,
        center: D::Vector,
        axis: D::Vector,
        projected_radius: impl Fn(D::Vector) -> f32,
    ) {
        let Some(axis) = axis.direction() else { return };
        let along = axis.dot(center);
        let gap = along.abs() - first.half.dot(axis.abs()) - projected_radius(axis);
        if gap > self.gap {
            *self = Self { normal: axis * sign(along), gap };
        }
    }

    /// Tries the line between the nearest points. That is the true normal of shapes that are apart,
    /// so it loses only if they are so close that its direction is mostly rounding.
    pub fn prefer_axis(
        &mut self,
        first: &RoundedBox<D>,
        center: D::Vector,
        axis: D::Vector,
        projected_radius: impl Fn(D::Vector) -> f32,
    ) {
        let mut rival = Self::new();
        rival.try_axis(first, center, axis, projected_radius);
        if rival.gap > NEAREST_AXIS_BIAS * max(self.gap, 0.0) {
            *self = rival;
        }
    }
}

pub fn collide<D: Dim>(
    pair: &Ordered<'_, D>,
    first: &RoundedBox<D>,
    second: &Segment<D>,
) -> Manifold<D> {
    let rotation = pair.pose(0).rotation;
    let (center, arm) = (rotation.apply_inverse(pair.span()), rotation.apply_inverse(second.arm));
    let (local_normal, core_gap, nearest) = first.separate(center, arm);
    let radii = first.radius + second.radius;
    let (normal, gap) = (rotation.apply(local_normal), core_gap - radii);
    let mut manifold = pair.manifold(normal, gap);
    if pair.is_apart(normal, gap) {
        return manifold;
    }
    let mut push = |t: f32, outward: D::Vector, separation: f32, id: u16| {
        let midway = second.arm * t - outward * (second.radius + 0.5 * separation);
        manifold.push(midway + pair.shift(), separation, id);
    };

    // A capsule that lies along a face or an edge needs two points, or it would rock on one.
    let [low, high] = first.beside(center, arm, local_normal);
    let sideways = (arm - local_normal * arm.dot(local_normal)).length();
    if sideways * (high - low) > SAME_DIRECTION_SIN * second.radius {
        let (a, b) = (first.locate(center + arm * low), first.locate(center + arm * high));
        let lies_along = min(a.0.dot(local_normal), b.0.dot(local_normal)) > SAME_DIRECTION_COS;
        if lies_along && (min(a.1, b.1) - core_gap).abs() <= DEPTH_TOLERANCE * second.radius {
            push(low, rotation.apply(a.0), a.1 - radii, 0);
            push(high, rotation.apply(b.0), b.1 - radii, 1);
            return manifold;
        }
    }
    push(nearest, normal, gap, u16::from(nearest > 0.5 * (low + high)));
    manifold
}
