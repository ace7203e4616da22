//! Maths that gives the same bits on every platform, for 2D and 3D alike.
//!
//! glam's quaternion operators and `f32::min` and `max` differ between platforms; use these.

mod aabb;
mod dim;
mod inertia;
mod pose;
mod rotation;
mod scalar;
mod vector;

pub use aabb::Aabb;
pub use dim::{D2, D3, Dim};
#[doc(hidden)]
pub use dim::{PerDim, Points};
pub use inertia::{Inertia, Symmetric3};
pub use pose::Pose;
pub use rotation::{Rot2, Rotation};
pub use scalar::{atan2, ceil, clamp, flush_tiny, max, min, recip_or_zero, sin_cos, sqrt};
pub use vector::{Vector, flushed};
