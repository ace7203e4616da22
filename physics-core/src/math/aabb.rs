//! Axis-aligned boxes.

use super::{Dim, Pose, Rotation, Vector, max, min};

/// An axis-aligned box, faces included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb<D: Dim> {
    /// The least corner.
    pub min: D::Vector,
    /// The greatest corner.
    pub max: D::Vector,
}

impl<D: Dim> Aabb<D> {
    /// The box that reaches `half_extents` each way from `center`.
    #[inline(always)]
    pub fn around(center: D::Vector, half_extents: D::Vector) -> Self {
        Self { min: center - half_extents, max: center + half_extents }
    }

    /// Whether the two share a point.
    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min - other.max).upper(other.min - self.max).fold(max) <= 0.0
    }

    /// Whether all of `other` is inside.
    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min - other.min).upper(other.max - self.max).fold(max) <= 0.0
    }

    /// Larger by `margin` on every side.
    #[inline(always)]
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - D::Vector::splat(margin), max: self.max + D::Vector::splat(margin) }
    }

    /// All that the box covers while it moves by `travel`.
    #[inline(always)]
    pub fn swept(&self, travel: D::Vector) -> Self {
        Self {
            min: self.min + travel.lower(D::Vector::ZERO),
            max: self.max + travel.upper(D::Vector::ZERO),
        }
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.lower(other.min), max: self.max.upper(other.max) }
    }

    /// A box in the frame of `pose` that holds this one, whatever the rounding.
    #[doc(hidden)]
    pub fn seen_from(&self, pose: &Pose<D>) -> Self {
        let (center, half) = ((self.min + self.max) * 0.5, (self.max - self.min) * 0.5);
        let rounding =
            4.0 * f32::EPSILON * (center.abs() + half).upper(pose.position.abs()).fold(max);
        let axes = pose.rotation.axes();
        let reach = D::Vector::from_fn(|axis| axes[axis].abs().dot(half) + rounding);
        Self::around(pose.to_local(center), reach)
    }

    /// The fraction of `travel` after which a point from `origin` is first inside, if it ever is.
    pub fn entry(&self, origin: D::Vector, travel: D::Vector) -> Option<f32> {
        // The slab test: intersect the intervals in which the point is between each pair of faces.
        let (mut enter, mut leave) = (0.0, 1.0);
        for axis in 0..D::AXES {
            let (low, high) = ((self.min - origin).get(axis), (self.max - origin).get(axis));
            let speed = travel.get(axis);
            if speed != 0.0 {
                enter = max(enter, min(low / speed, high / speed));
                leave = min(leave, max(low / speed, high / speed));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some(enter)
    }
}
