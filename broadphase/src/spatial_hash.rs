//! The unbounded broadphase.

use crate::cells::{Cells, Layout, broadphase_on_cells};
use crate::level::widest_row;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, Dim, Error};

/// A broadphase for all of space, which hashes cells into buckets.
///
/// Proxies index a buffer of the storage's `SHAPES` capacity, so number them from 0 up. The
/// [crate's example](crate) shows one in use.
pub struct SpatialHash<D: Dim, S: Storage> {
    cells: Cells<D, S, Hashed>,
}

broadphase_on_cells!(SpatialHash);

impl<D: Dim, S: Storage> SpatialHash<D, S> {
    /// An empty one. On fixed storage it is all zero bytes.
    pub const fn new() -> Self {
        Self { cells: Cells::new(Hashed) }
    }
}

impl<D: Dim, S: Storage> Default for SpatialHash<D, S> {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Copy)]
struct Hashed;

impl<D: Dim> Layout<D> for Hashed {
    /// More than the grid's, so that a query visits fewer cells. Even an empty one costs time here,
    /// since it shares its bucket with full ones.
    const CELL_RATIO: f32 = 2.0;

    #[inline(always)]
    fn clamp(&self, point: D::Vector) -> D::Vector {
        point
    }

    #[inline(always)]
    fn row(&self, _axis: usize, _scale: f32) -> u32 {
        widest_row::<D>()
    }

    /// Multiplicative hashing: the high bits of the product depend on all of the key.
    #[inline(always)]
    fn bucket(key: u32, buckets: usize) -> usize {
        // With these, solid blocks, walls and rows of cells, in 32 to 65,536 buckets, all collide
        // less than random keys would. The usual golden ratio collides up to 12 times as much.
        let multiplier = if D::AXES == 2 { 0x8e8f_0fed } else { 0x8adc_d3d7 };
        ((u64::from(key.wrapping_mul(multiplier)) * buckets as u64) >> 32) as usize
    }
}
