//! The shapes that bodies are made of.

use crate::convex::Linked;
use crate::math::{Rotation, Vector, min, sqrt};
use crate::{Aabb, D3, Dim, Error, GeometryId, Pose};

/// A convex shape that is centred on its own origin, or a handle to stored geometry.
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
    /// All points within `radius` of a rectangle or a box.
    #[non_exhaustive]
    RoundedCuboid {
        /// Half the size of the box along each axis.
        half_extents: D::Vector,
        /// The radius of the edges.
        radius: f32,
        #[doc(hidden)]
        code: Linked<D>,
    },
    /// A cylinder along y, with flat ends.
    #[non_exhaustive]
    Cylinder {
        /// Half its length.
        half_length: f32,
        /// Its radius.
        radius: f32,
        #[doc(hidden)]
        code: Linked<D>,
    },
    /// A hull, an outline or a mesh that a world keeps.
    ///
    /// The handle alone knows only its [inner](Self::inner_radius) and [outer](Self::outer_radius) radius.
    /// So its [`bounds`](Self::bounds) are those of a ball,
    /// it has no [mass](Self::mass_properties), and a function that is given nothing else finds that
    /// it touches nothing. The world's `solid` gives the whole shape.
    #[non_exhaustive]
    Geometry {
        /// Which geometry.
        id: GeometryId,
        /// What it is.
        kind: GeometryKind,
        #[doc(hidden)]
        inner_radius: f32,
        #[doc(hidden)]
        outer_radius: f32,
    },
}

/// What stored geometry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GeometryKind {
    /// A convex polygon or polyhedron.
    Hull,
    /// A polygon that may be concave, as convex pieces.
    Outline,
    /// Triangles, or in 2D segments, with no inside.
    Mesh,
    /// A mesh over a regular grid.
    HeightField,
}

impl GeometryKind {
    /// Whether it is a surface, with no inside and no mass.
    pub const fn is_surface(self) -> bool {
        matches!(self, Self::Mesh | Self::HeightField)
    }
}

/// Stands for the infinite size of a half-space: beyond any world, yet finite when squared.
const UNBOUNDED: f32 = 1e15;

impl Shape<D3> {
    /// A cylinder along y, `2 half_length` tall.
    pub const fn cylinder(half_length: f32, radius: f32) -> Self {
        Self::Cylinder { half_length, radius, code: Linked::NEW }
    }
}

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

    /// A rectangle or a box with rounded edges, which reaches `half_extents + radius` each way.
    pub const fn rounded_cuboid(half_extents: D::Vector, radius: f32) -> Self {
        Self::RoundedCuboid { half_extents, radius, code: Linked::NEW }
    }

    /// A handle to geometry. A surface has no `inner_radius`.
    #[doc(hidden)]
    pub fn geometry(
        id: GeometryId,
        kind: GeometryKind,
        inner_radius: f32,
        outer_radius: f32,
    ) -> Self {
        let inner_radius = if kind.is_surface() { UNBOUNDED } else { inner_radius };
        Self::Geometry { id, kind, inner_radius, outer_radius }
    }

    /// The code that collides it, if it carries its own.
    #[doc(hidden)]
    #[inline]
    pub fn linked(&self) -> Option<Linked<D>> {
        match *self {
            Self::RoundedCuboid { code, .. } | Self::Cylinder { code, .. } => Some(code),
            _ => None,
        }
    }

    /// Passes a shape whose radii and half extents lie in `least..=most`.
    pub fn check(&self, least: f32, most: f32) -> Result<(), Error> {
        let check = |what, length| Error::check_range(what, length, least, most);
        let check_box = |half: D::Vector| {
            (0..D::AXES).try_for_each(|axis| check("half_extents", half.get(axis)))
        };
        match *self {
            Self::Ball { radius } => check("radius", radius),
            Self::Cuboid { half_extents } => check_box(half_extents),
            Self::RoundedCuboid { half_extents, radius, .. } => {
                check_box(half_extents)?;
                Error::check_range("radius", radius, 0.0, most)
            }
            Self::Capsule { half_length, radius } | Self::Cylinder { half_length, radius, .. } => {
                check("half_length", half_length)?;
                check("radius", radius)
            }
            Self::HalfSpace { normal } => Error::check_unit("normal", normal),
            Self::Geometry { inner_radius, outer_radius, .. } => {
                check("the geometry's reach from its origin", outer_radius)?;
                check("half the geometry's thickness", min(inner_radius, outer_radius))
            }
        }
    }

    /// The radius of the largest ball about the origin that fits inside; for a hull, about its
    /// centroid. It is huge for a half-space or a mesh, which have no thickness to go by.
    #[inline]
    pub fn inner_radius(&self) -> f32 {
        match *self {
            Self::Ball { radius } | Self::Capsule { radius, .. } => radius,
            Self::Cuboid { half_extents } => half_extents.fold(min),
            Self::HalfSpace { .. } => UNBOUNDED,
            Self::RoundedCuboid { half_extents, radius, .. } => half_extents.fold(min) + radius,
            Self::Cylinder { half_length, radius, .. } => min(half_length, radius),
            Self::Geometry { inner_radius, .. } => inner_radius,
        }
    }

    /// The radius of the smallest ball about the origin that holds it; huge for a half-space.
    #[inline]
    pub fn outer_radius(&self) -> f32 {
        match *self {
            Self::Ball { radius } | Self::Geometry { outer_radius: radius, .. } => radius,
            Self::Cuboid { half_extents } => half_extents.length(),
            Self::Capsule { half_length, radius } => half_length + radius,
            Self::HalfSpace { .. } => UNBOUNDED,
            Self::RoundedCuboid { half_extents, radius, .. } => half_extents.length() + radius,
            Self::Cylinder { half_length, radius, .. } => {
                sqrt(half_length * half_length + radius * radius)
            }
        }
    }

    /// A tight axis-aligned box around the shape at `pose`.
    #[inline]
    pub fn bounds(&self, pose: &Pose<D>) -> Aabb<D> {
        let reach = match *self {
            Self::Ball { radius } | Self::Geometry { outer_radius: radius, .. } => {
                D::Vector::splat(radius)
            }
            Self::Cuboid { half_extents: half }
            | Self::RoundedCuboid { half_extents: half, .. } => {
                let [x, y, z] = pose.rotation.axes();
                let flat = x.abs() * half.get(0) + y.abs() * half.get(1);
                let sharp = if D::AXES == 2 { flat } else { flat + z.abs() * half.get(2) };
                match *self {
                    Self::RoundedCuboid { radius, .. } => sharp + D::Vector::splat(radius),
                    _ => sharp,
                }
            }
            Self::Cylinder { half_length, radius, .. } => {
                let [x, y, z] = pose.rotation.axes();
                y.abs() * half_length + x.zip(z, |x, z| sqrt(x * x + z * z)) * radius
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
