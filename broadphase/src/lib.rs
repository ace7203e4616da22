//! A bounded grid and an unbounded spatial hash that find overlapping boxes in 2D and 3D.
//!
//! Both are a [`BroadPhase`], report the same pairs in the same order, and have no cell size to
//! pick. They are hierarchical grids: boxes of like size share a *level*, whose cells are about
//! that size, and each box is listed in the one cell that holds its least corner. A box that does
//! not move costs no time, and any box takes at most 36 bytes in 2D and 44 in 3D.
//!
//! ```
//! use ishigaki_broadphase::{Aabb, Bits, BroadPhase, D2, Fixed, SpatialHash, glam::Vec2};
//!
//! let mut boxes = SpatialHash::<D2, Fixed<8>>::new(); // room for 8, and no heap
//! boxes.set(0, &Aabb::around(Vec2::new(0.0, -1.0), Vec2::new(1e6, 1.0)))?; // the ground
//! boxes.set(1, &Aabb::around(Vec2::new(0.0, 0.5), Vec2::splat(0.5)))?; // on it
//! boxes.set(2, &Aabb::around(Vec2::new(0.0, 9.0), Vec2::splat(0.1)))?; // in the air
//!
//! let mut pairs = Vec::new();
//! boxes.pairs(Bits::first(3), &mut [0; 8], |a, b| pairs.push((a, b)))?;
//! assert_eq!(pairs, [(0, 1)]);
//! # Ok::<(), ishigaki_broadphase::Error>(())
//! ```
//!
//! The `alloc` feature adds `Growable`, which takes the place of [`Fixed`] and has no capacity to
//! pick.
#![no_std]

mod cast;
mod cells;
mod grid;
mod level;
mod query;
// Branchless code gains nothing on a microcontroller, which has no branch predictor and little
// flash.
#[cfg(not(target_os = "none"))]
mod sorted;
mod spatial_hash;
#[cfg(test)]
mod work;

pub use grid::Grid;
#[cfg(feature = "alloc")]
pub use ishigaki_core::storage::Growable;
pub use ishigaki_core::storage::{Bits, Fixed, Storage};
pub use ishigaki_core::{Aabb, BroadPhase, D2, D3, Dim, Error, glam};
pub use spatial_hash::SpatialHash;

/// Marks the reading of the head of a list or of an entry, for the tests to count.
#[inline(always)]
fn count_work() {
    #[cfg(test)]
    work::count();
}
