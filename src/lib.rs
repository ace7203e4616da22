//! Rigid-body physics in 2D and 3D: fast, stiff, small, and the same bits on every platform.
//!
//! Start in [`d2`] or [`d3`], which mirror each other, and read [`World`] for all that it can do.
//! The [guide](manual::guide) leads from a bouncing ball to a small game. An unoptimised build is
//! over 100 times slower than a release build; [setup](manual::setup) has the profile to use.
//!
//! ```
//! use ishigaki::d3::{Body, Shape, Vec3, World};
//!
//! let mut world = World::new();
//! world.add_body(Body::fixed(Shape::cuboid(Vec3::new(10.0, 1.0, 10.0))).at(Vec3::NEG_Y))?;
//! let ball = world.add_body(Body::dynamic(Shape::ball(0.5)).at(Vec3::Y * 4.0))?;
//! for _ in 0..120 {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert!((world.body(ball)?.position().y - 0.5).abs() < 1e-3);
//! # Ok::<(), ishigaki::Error>(())
//! ```
//!
//! The types at the root are generic over the dimension, for code that serves both.
//!
//! | to | see |
//! |---|---|
//! | describe things | [`Body`], [`Shape`], [`Collider`], [`Layers`], [`Joint`], [`Sticky`] |
//! | make polygons, hulls, meshes and terrain | [`geometry`], [`World::add_hull`], [`World::add_geometry`] |
//! | read and push them | [`BodyRef`], [`BodyMut`], [`JointRef`], [`World::blast`] |
//! | run a game loop | [`World::step`], [`FixedStep`], [`BodyRef::interpolated_pose`] |
//! | learn what touches what | [`Event`], [`BodyRef::contacts`] |
//! | ask what is where | [`World::cast_ray`], [`World::cast_shape`], [`World::overlapping`], [`World::collide_shape`], [`Filter`] |
//! | walk, jump and climb | [`Character`], [`manual::character`] |
//! | trade stiffness for time | [`RefinementCap`], [`Preset`] |
//! | roll back | [`Snapshot`], [`World::state_hash`] |
//! | save, send and load | [`World::to_bytes`], [`World::load_bytes`], [`Saving`], [`manual::saving`] |
//! | build with bricks | [`masonry`], [`Mortar`], [`World::preflight`], [`World::settle`] |
//! | do without a heap | [`d2::FixedWorld`], [`d2::FixedSnapshot`], [`StepReport::had_room`] |
//! | swap a stage, or write a joint | [`stages`], [`manual::joints`] |
//! | link the stages with no `World` | [`manual::stages`] |
//!
//! # Features
//!
//! All are on by default. With none, the crate needs no allocator; use `FixedWorld`.
//!
//! | feature | adds |
//! |---|---|
//! | `alloc` | `World` on the heap |
//! | `std` | stage timings; AVX2 chosen at run time |
//! | `simd` | four or eight contacts at a time on x86-64, NEON and wasm |
//! | `parallel` | `Threads`, on rayon |
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod body;
mod character;
mod collider;
mod event;
mod format;
mod front_doors;
mod limits;
mod mortar;
mod pipeline;
mod refinement_cap;
mod report;
mod sticky;
mod tolerances;
mod world;

pub use body::{Body, BodyKind};
pub use character::{Character, CharacterInput, CharacterSettings, Ground};
pub use collider::{Collider, Combine, Layers};
pub use event::{Event, Touch};
pub use front_doors::{d2, d3};
pub use ishigaki_constraints::{Axes, Joint, JointKind, JointOr, Spring};
#[cfg(feature = "parallel")]
pub use ishigaki_core::parallel::Threads;
#[cfg(feature = "alloc")]
pub use ishigaki_core::storage::Growable;
pub use ishigaki_core::storage::{Fixed, Storage};
pub use ishigaki_core::{
    Aabb, BodyId, Capacity, D2, D3, Dim, Error, FixedStep, Flaw, JointId, MassProperties, Pose,
    Shape, ShapeId, Tick, Unreadable, glam, math,
};
pub use ishigaki_geometry_gen as masonry;
pub use ishigaki_solver::Preset;
pub use mortar::Mortar;
use pipeline::{Pipeline, Standard};
pub use refinement_cap::RefinementCap;
pub use report::{StepReport, Timings};
pub use sticky::Sticky;
pub use world::{
    BodyMut, BodyRef, ContactInfo, Filter, Finding, Hit, JointRef, Load, Loaded, Overlap, Saving,
    Segment, ShapeContact, Snapshot, World,
};

/// Pages of the manual, from the repository's `docs/` folder. Start with the [guide](manual::guide).
// Each link between pages is defined here before the page defines it as a file, and the first wins.
#[cfg(doc)]
pub mod manual {
    /// [Setup]: setup
    /// [Shapes]: crate::geometry
    /// [Joints]: joints
    /// [Characters]: character
    /// [Saving]: saving
    /// [Masonry]: crate::masonry
    // rustdoc cannot carry a picture, so it gets an empty one.
    /// [picture]: data:image/svg+xml,%3Csvg%20xmlns=%22http://www.w3.org/2000/svg%22%20width=%220%22%20height=%220%22/%3E
    ///
    #[doc = include_str!("../docs/guide.md")]
    pub mod guide {}

    #[doc = include_str!("../docs/setup.md")]
    pub mod setup {}

    /// [refined]: crate::RefinementCap
    ///
    #[doc = include_str!("../docs/joints.md")]
    pub mod joints {}

    /// [guide]: guide#a-character
    ///
    #[doc = include_str!("../docs/character.md")]
    pub mod character {}

    #[doc = include_str!("../docs/saving.md")]
    pub mod saving {}

    #[doc = include_str!("../docs/stages.md")]
    pub mod stages {}

    // These rely on pictures or on other files, so only their code is used, as tests.
    #[cfg(doctest)]
    #[doc = include_str!("../README.md")]
    mod readme {}

    #[cfg(doctest)]
    #[doc = include_str!("../docs/masonry.md")]
    mod masonry {}

    #[cfg(doctest)]
    #[doc = include_str!("../docs/stonework.md")]
    mod stonework {}

    #[cfg(doctest)]
    #[doc = include_str!("../docs/loads.md")]
    mod loads {}
}

#[doc = include_str!("../docs/shapes.md")]
pub mod geometry {
    pub use ishigaki_core::{GeometryId, GeometryKind};
    pub use ishigaki_narrowphase::{
        Build, Distance, Geometry, HeightField, Hit, Hull, Material, Mesh, Outline, Projection,
        Solid,
    };
}

/// The stages of a step, and the traits for writing your own; see [`Pipeline`].
pub mod stages {
    pub use crate::format::SavableJoint;
    pub use crate::pipeline::{Pipeline, Standard, WithJoint};
    pub use ishigaki_broadphase::{Grid, SpatialHash};
    pub use ishigaki_core::joint::{Constraint, JointLink, Row};
    pub use ishigaki_core::parallel::{Executor, Serial};
    pub use ishigaki_core::storage::{Bits, BitsIter};
    pub use ishigaki_core::{
        Bond, BroadPhase, Contact, Manifold, ManifoldPoint, NarrowPhase, PairCache, RigidBody,
        ShapePair, SolveContext, Solver,
    };
    pub use ishigaki_narrowphase::Convex;
    pub use ishigaki_solver::{ImpulseSolver, NoJoint};
}
