//! The bounded broadphase.

use crate::cells::{Cells, Layout, broadphase_on_cells, checked_size};
use crate::level::{LEVELS, widest_row};
use ishigaki_core::math::{Vector, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, Dim, Error};

/// A broadphase for a known region, whose cells lie row by row in memory.
///
/// What is outside the region counts as in the nearest cell: it is still found, only more slowly.
/// Memory depends on the number of proxies alone, since rows wrap round the table.
///
/// ```
/// use ishigaki_broadphase::{Aabb, BroadPhase, D3, Fixed, Grid, glam::Vec3};
///
/// let mut grid = Grid::<D3, Fixed<8>>::new(Aabb::around(Vec3::ZERO, Vec3::splat(10.0)))?;
/// grid.set(0, &Aabb::around(Vec3::new(4.0, 0.0, 0.0), Vec3::ONE))?;
/// grid.set(1, &Aabb::around(Vec3::new(4.0, 5.0, 0.0), Vec3::ONE))?;
///
/// let mut met = Vec::new();
/// grid.cast(&Aabb::around(Vec3::ZERO, Vec3::ZERO), Vec3::X * 100.0, |proxy| {
///     met.push(proxy);
///     1.0 // go all the way
/// });
/// assert_eq!(met, [0]);
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
pub struct Grid<D: Dim, S: Storage> {
    cells: Cells<D, S, Rows<D>>,
}

broadphase_on_cells!(Grid);

impl<D: Dim, S: Storage> Grid<D, S> {
    /// An empty grid over a single point, to put in a `static` and then [`resize`](Self::resize).
    /// On fixed storage it is all zero bytes.
    pub const EMPTY: Self =
        Self { cells: Cells::new(Rows(Aabb { min: D::Vector::ZERO, max: D::Vector::ZERO })) };

    /// An empty grid over `region`, whose corners must be finite and in order.
    pub fn new(region: Aabb<D>) -> Result<Self, Error> {
        checked_size(&region)?;
        Ok(Self { cells: Cells::new(Rows(region)) })
    }

    /// Covers another region, and keeps the proxies.
    #[inline]
    pub fn resize(&mut self, region: Aabb<D>) -> Result<(), Error> {
        checked_size(&region)?;
        self.cells.layout = Rows(region);
        self.cells.rebuild_buckets();
        Ok(())
    }

    /// The region that it covers.
    #[inline]
    pub fn region(&self) -> Aabb<D> {
        self.cells.layout.0
    }
}

#[derive(Clone, Copy)]
struct Rows<D: Dim>(Aabb<D>);

impl<D: Dim> Layout<D> for Rows<D> {
    const CELL_RATIO: f32 = 4.0 / 3.0;

    #[inline(always)]
    fn clamp(&self, point: D::Vector) -> D::Vector {
        point.upper(self.0.min).lower(self.0.max)
    }

    /// Odd, so that a column of cells uses every bucket before it repeats one.
    #[inline(always)]
    fn row(&self, axis: usize, scale: f32) -> u32 {
        // Each end may take up a part of one more cell, and the length may have been rounded down.
        let cells = (self.0.max - self.0.min).get(axis) * scale + 3.0;
        min(cells, widest_row::<D>() as f32) as u32 | 1
    }

    /// Each lap round the table starts somewhere else. If all started at 0, rows of about a power
    /// of two would pile near cells into the same buckets.
    #[inline(always)]
    fn bucket(key: u32, buckets: usize) -> usize {
        // 2³² over the golden ratio, as in Fibonacci hashing. The product's low bits are its
        // poorest.
        const MULTIPLIER: u32 = 0x9e37_79b1;
        const POOR_BITS: u32 = 11;
        let cell = key / LEVELS;
        let lap = cell.wrapping_shr(buckets.trailing_zeros());
        (cell + (lap.wrapping_mul(MULTIPLIER) >> POOR_BITS)) as usize & buckets.wrapping_sub(1)
    }
}
