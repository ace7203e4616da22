//! Levels: boxes of like size, on a lattice of cells of about that size.

use ishigaki_core::math::{Vector, clamp, max};
use ishigaki_core::{Aabb, Dim};

/// How many sizes, each a power of two, get a level of their own at one time.
pub(crate) const LEVELS: u32 = 16;

/// A cell's coordinates, each offset by [`ORIGIN`]. In 2D the third is 0.
pub(crate) type Cell = [u32; 3];

/// Floats near 1.5 × 2²³ are whole numbers with consecutive bits, so adding it rounds to a cell.
const ORIGIN: f32 = 12_582_912.0;

/// Cells further out than this merge; there an `f32` can hardly tell one from the next.
const FURTHEST: f32 = 4_194_303.0;

/// A floor on the side of a cell, so that a box of no size still has a finite scale.
const SMALLEST_CELL: f32 = 1e-6;

#[derive(Clone, Copy)]
pub(crate) struct Level<D: Dim> {
    /// Cells per unit of length: a power of two, so that scaling is exact.
    pub scale: f32,
    /// No member is longer than this, by axis.
    pub max_size: D::Vector,
    /// All members lie within this. It shrinks only when there are none.
    pub extent: Aabb<D>,
    /// The number of members. A level with none is free for another size.
    pub count: u32,
    /// The head of the list of members.
    pub first: u32,
}

impl<D: Dim> Level<D> {
    pub const FREE: Self = Self {
        scale: 0.0,
        max_size: D::Vector::ZERO,
        extent: Aabb { min: D::Vector::ZERO, max: D::Vector::ZERO },
        count: 0,
        first: 0,
    };

    /// The scale at which a box of this `size` is from 1 to 2 times `1 / cell_ratio` cells long.
    #[inline]
    pub fn scale_for(size: D::Vector, cell_ratio: f32) -> f32 {
        const EXPONENT: u32 = 0xff << 23;
        let cell = max(size.fold(max) * cell_ratio, SMALLEST_CELL);
        // Clearing the mantissa rounds down to a power of two.
        1.0 / f32::from_bits(cell.to_bits() & EXPONENT)
    }

    /// The cell that holds `point`. A greater point never gets a lesser cell.
    #[inline(always)]
    pub fn cell(&self, point: D::Vector) -> Cell {
        let round = |x: f32| (clamp(x * self.scale, -FURTHEST, FURTHEST) + ORIGIN).to_bits();
        let z = if D::AXES == 3 { round(point.get(2)) } else { 0 };
        [round(point.get(0)), round(point.get(1)), z]
    }

    /// Where the cells with this coordinate begin and end.
    #[inline]
    pub fn faces(&self, coordinate: u32) -> [f32; 2] {
        let center = f32::from_bits(coordinate) - ORIGIN;
        [(center - 0.5) / self.scale, (center + 0.5) / self.scale]
    }
}

/// The most cells in a row that are sure of different keys: its square (2D) or cube (3D), times
/// [`LEVELS`], fits in 32 bits.
pub(crate) const fn widest_row<D: Dim>() -> u32 {
    if D::AXES == 2 { 16_381 } else { 643 }
}
