//! What the ishigaki crates share: maths, shapes, bodies, contacts, storage, and one trait for
//! each stage of a step. No stage knows another; each knows only this crate.
//!
//! ```text
//! moved bounds -> BroadPhase -> pairs -> NarrowPhase -> contacts -> Solver -> poses
//! ```
//!
//! Everything is generic over [`Dim`], which is [`D2`] or [`D3`].
//!
//! ```
//! use ishigaki_core::{D3, Shape, glam::Vec3};
//!
//! let brick = Shape::<D3>::cuboid(Vec3::new(0.25, 0.125, 0.125));
//! assert_eq!(brick.mass_properties(1900.0).mass, 59.375);
//! ```
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod body;
mod contact;
#[doc(hidden)]
pub mod convex;
mod error;
mod fixed_step;
#[doc(hidden)]
pub mod flat;
mod friction;
mod id;
pub mod joint;
#[doc(hidden)]
pub mod lanes;
mod manifold;
mod mass;
pub mod math;
pub mod parallel;
mod shape;
mod stages;
pub mod storage;
#[cfg(feature = "stored")]
#[doc(hidden)]
pub mod stored;

pub use body::RigidBody;
pub use contact::{Bond, Contact};
pub use error::{Capacity, Error, Flaw, Unreadable};
pub use fixed_step::{FixedStep, Tick};
#[doc(hidden)]
pub use friction::friction_shares;
pub use glam;
pub use id::{BodyId, GeometryId, JointId, ShapeId};
pub use manifold::{Manifold, ManifoldPoint};
pub use mass::MassProperties;
pub use math::{Aabb, D2, D3, Dim, Pose};
pub use shape::{GeometryKind, Shape};
#[doc(hidden)]
pub use stages::PairGeometry;
pub use stages::{BroadPhase, NarrowPhase, PairCache, ShapePair, SolveContext, Solver};

mod sealed {
    pub trait Sealed {}
}
