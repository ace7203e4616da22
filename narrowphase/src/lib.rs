//! Contact manifolds, distances and casts between shapes in 2D and 3D.
//!
//! [`Convex`] finds where two shapes touch. [`distance()`], [`project_point`], [`cast_ray`] and
//! [`cast_shape`] answer questions about shapes. None of them allocates or keeps state, and all
//! expect finite poses and shapes that pass [`Shape::check`].
//!
//! A [`Hull`], an [`Outline`], a [`Mesh`] or a [`HeightField`] is first [built](Build) into
//! [`Geometry`], in a buffer of yours. A [`Solid`] then answers the same questions for it.
//!
//! ```
//! use ishigaki_narrowphase::{Convex, D3, NarrowPhase, PairCache, Pose, Shape, ShapePair};
//! use ishigaki_narrowphase::{cast_ray, glam::Vec3};
//!
//! // One brick sunk 1 mm into another, half a brick along.
//! let brick = Shape::<D3>::cuboid(Vec3::new(0.25, 0.125, 0.125));
//! let poses = [Pose::IDENTITY, Pose::at(Vec3::new(0.25, 0.249, 0.0))];
//! let patch = Convex.collide(&ShapePair::new([&brick; 2], poses), &mut PairCache::default());
//! assert_eq!(patch.normal(), Vec3::Y);
//! assert_eq!(patch.points().len(), 4);
//! assert!((patch.separation() + 0.001).abs() < 1e-6);
//!
//! let hit = cast_ray(&brick, &poses[0], Vec3::X, Vec3::NEG_X).unwrap();
//! assert_eq!((hit.fraction, hit.normal), (0.75, Vec3::X));
//! ```
#![no_std]

mod ball;
mod boxes;
mod build;
mod cast;
mod convex;
mod distance;
mod four;
mod geometry;
mod half_space;
mod ordered;
mod point;
mod rounded;
mod solid;

pub use ball::{ball_ball, ball_half_space};
#[doc(hidden)]
pub use build::Room;
pub use build::{Build, HeightField, Hull, Mesh, Outline};
#[doc(hidden)]
pub use cast::reach_depth;
pub use cast::{Hit, cast_ray, cast_shape};
pub use convex::Convex;
pub use distance::{Distance, distance};
pub use geometry::Geometry;
pub use geometry::surface::Material;
pub use ishigaki_core::{
    D2, D3, Dim, Error, GeometryKind, Manifold, ManifoldPoint, NarrowPhase, PairCache, Pose, Shape,
    ShapePair, glam,
};
pub use point::{Projection, contains_point, project_point};
#[doc(hidden)]
pub use solid::Parts;
pub use solid::Solid;
