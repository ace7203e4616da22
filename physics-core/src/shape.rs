//! The shapes that bodies are made of.

use crate::math::{Rotation, Vector, min};
use crate::{Aabb, Dim, Error, Pose};

/// A convex shape, centred on its own origin.
///
/// ```
/// use ishigaki_core::{D2, Shape};
///
/// let wheel = Shape::<D2>::ball(0.3);
/// assert!(matches!(wheel, Shape::Ball { radius: 0.3, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape<D: Dim> {
    /// A circle or a sphere.
    #[non_exhaustive]
    Ball {
        /// Its radius.
        radius: f32,
    },
    /// A rectangle or a box.
    #[non_exhaustive]
    Cuboid {
        /// Half its size along each axis.
        half_extents: D::Vector,
    },
    /// All points within `radius` of a segment along y.
    #[non_exhaustive]
    Capsule {
        /// Half the length of the segment.
        half_length: f32,
        /// Its radius.
        radius: f32,
    },
    /// Everything behind a line or plane through the origin.
    #[non_exhaustive]
    HalfSpace {
        /// The unit vector that points out of it.
        normal: D::Vector,
    },
}

/// Stands for the infinite size of a half-space: beyond any world, yet finite when squared.
const UNBOUNDED: f32 = 1e15;

impl<D: Dim> Shape<D> {
    /// A circle or a sphere.
    pub const fn ball(radius: f32) -> Self {
        Self::Ball { radius }
    }

    /// A rectangle or a box that reaches `half_extents` each way.
    pub const fn cuboid(half_extents: D::Vector) -> Self {
        Self::Cuboid { half_extents }
    }

    /// A capsule along y, `2 (half_length + radius)` tall.
    pub const fn capsule(half_length: f32, radius: f32) -> Self {
        Self::Capsule { half_length, radius }
    }

    /// Everything on the far side from the unit vector `normal`. Not for dynamic bodies.
    pub const fn half_space(normal: D::Vector) -> Self {
        Self::HalfSpace { normal }
    }

    /// Passes a shape whose radii and half extents lie in `least..=most`.
    pub fn check(&self, least: f32, most: f32) -> Result<(), Error> {
        match *self {
            Self::Ball { radius } => Error::check_range("radius", radius, least, most),
            Self::Cuboid { half_extents } => (0..D::AXES).try_for_each(|axis| {
                Error::check_range("half_extents", half_extents.get(axis), least, most)
            }),
            Self::Capsule { half_length, radius } => {
                Error::check_range("half_length", half_length, least, most)?;
                Error::check_range("radius", radius, least, most)
            }
            Self::HalfSpace { normal } => Error::check_unit("normal", normal),
        }
    }

    /// The radius of the largest ball about the origin that fits inside; huge for a half-space.
    #[inline]
    pub fn inner_radius(&self) -> f32 {
        match *self {
            Self::Ball { radius } | Self::Capsule { radius, .. } => radius,
            Self::Cuboid { half_extents } => half_extents.fold(min),
            Self::HalfSpace { .. } => UNBOUNDED,
        }
    }

    /// The radius of the smallest ball about the origin that holds it; huge for a half-space.
    #[inline]
    pub fn outer_radius(&self) -> f32 {
        match *self {
            Self::Ball { radius } => radius,
            Self::Cuboid { half_extents } => half_extents.length(),
            Self::Capsule { half_length, radius } => half_length + radius,
            Self::HalfSpace { .. } => UNBOUNDED,
        }
    }

    /// A tight axis-aligned box around the shape at `pose`.
    #[inline]
    pub fn bounds(&self, pose: &Pose<D>) -> Aabb<D> {
        let reach = match *self {
            Self::Ball { radius } => D::Vector::splat(radius),
            Self::Cuboid { half_extents: half } => {
                let [x, y, z] = pose.rotation.axes();
                let flat = x.abs() * half.get(0) + y.abs() * half.get(1);
                if D::AXES == 2 { flat } else { flat + z.abs() * half.get(2) }
            }
            Self::Capsule { half_length, radius } => {
                pose.rotation.axes()[1].abs() * half_length + D::Vector::splat(radius)
            }
            Self::HalfSpace { normal } => {
                return half_space_bounds(pose.position, pose.rotation.apply(normal));
            }
        };
        Aabb::around(pose.position, reach)
    }
}

/// Only a half-space that faces exactly along an axis has a bounded side.
fn half_space_bounds<D: Dim>(origin: D::Vector, normal: D::Vector) -> Aabb<D> {
    let side = |sign: f32| {
        D::Vector::from_fn(|axis| {
            if normal == D::Vector::axis(axis) * sign { origin.get(axis) } else { UNBOUNDED * sign }
        })
    };
    Aabb { min: side(-1.0), max: side(1.0) }
}
