//! Joints for rigid bodies in 2D and 3D: point, rod, rope, spring, hinge, slider, wheel, ball, weld,
//! gears, pulley, lock and drag.
//!
//! A [`Joint`] only describes itself, through [`Constraint`](ishigaki_core::joint::Constraint).
//! Any solver can then hold it.
//!
//! ```
//! use ishigaki_constraints::Joint;
//! use ishigaki_core::{D3, Pose, glam::Vec3, joint::Constraint};
//!
//! let mut joint = Joint::<D3>::point(Vec3::Y).breaking_force(500.0);
//! joint.attach([Pose::IDENTITY, Pose::at(Vec3::X)], 1.0)?;
//!
//! // Once the second body has fallen 2 m, the joint is open by as much.
//! let [a, b] = joint.anchors([Pose::IDENTITY, Pose::at(Vec3::new(1.0, -2.0, 0.0))]);
//! assert_eq!(a.distance(b), 2.0);
//! # Ok::<(), ishigaki_core::Error>(())
//! ```
#![no_std]

mod angles;
mod check;
mod constraint;
mod freedom;
mod getters;
mod joint;
mod kinds;
mod own;
mod settings;
mod spring;
#[cfg(feature = "stored")]
mod stored;

pub use joint::{Joint, JointKind};
pub use kinds::Axes;
pub use own::JointOr;
pub use spring::Spring;
#[cfg(feature = "stored")]
#[doc(hidden)]
pub use stored::StoredJoint;
