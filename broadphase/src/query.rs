//! Finding the boxes in a region.

use crate::cells::{Cells, Entry, Layout};
use crate::count_work;
use crate::level::{Cell, Level, widest_row};
use core::ops::ControlFlow::{self, Continue};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, Dim};

/// A box of cells, both corners included.
pub(crate) struct Block {
    pub low: Cell,
    pub high: Cell,
}

impl Block {
    /// The number of cells, or `u32::MAX` if there may be two with one key.
    #[inline(always)]
    pub fn cost<D: Dim>(&self) -> u32 {
        let span = |axis: usize| self.high[axis].wrapping_sub(self.low[axis]);
        let (x, y, z) = (span(0), span(1), span(2));
        if x.max(y).max(z) < widest_row::<D>() { (x + 1) * (y + 1) * (z + 1) } else { u32::MAX }
    }
}

impl<D: Dim, S: Storage, L: Layout<D>> Cells<D, S, L> {
    #[inline]
    pub fn query(
        &self,
        region: &Aabb<D>,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let region = *region;
        let mut test = |proxy, entry: &Entry<D>| {
            if overlap(&entry.bounds, &region) { visit(proxy) } else { Continue(()) }
        };
        for index in 0..self.used {
            let level = self.level(index);
            // Among a handful, even working out the block costs more than it saves.
            if level.count > 4
                && let block = self.block(level, &region)
                && block.cost::<D>() < level.count
            {
                self.each_in_block(index, &block, &mut test)?;
            } else {
                self.each_in_level(level, &mut test)?;
            }
        }
        Continue(())
    }

    /// The cells that can list a member of `level` that overlaps `region`.
    #[inline(always)]
    pub fn block(&self, level: &Level<D>, region: &Aabb<D>) -> Block {
        Block {
            low: self.cell(level, region.min - level.reach),
            high: self.cell(level, region.max),
        }
    }

    /// Visits the entries with the keys of `block`, whose cost must be below `u32::MAX`.
    #[inline(always)]
    pub fn each_in_block(
        &self,
        index: u32,
        block: &Block,
        mut visit: impl FnMut(u32, &Entry<D>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (entries, buckets) = (&*self.entries, &*self.buckets);
        let (corner, strides) = self.key(index, block.low);
        let count = |axis: usize| block.high[axis] - block.low[axis] + 1;
        for z in 0..count(2) {
            for y in 0..count(1) {
                let mut key = corner.wrapping_add(z * strides[2] + y * strides[1]);
                let end = key.wrapping_add(count(0) * strides[0]);
                while key != end {
                    count_work();
                    let Some(&(mut proxy)) = buckets.get(Self::bucket(key, buckets)) else { break };
                    while let Some(entry) = entries.get(proxy as usize) {
                        count_work();
                        // Cells share buckets; without this an entry could be met twice.
                        if entry.key == key {
                            visit(proxy, entry)?;
                        }
                        proxy = entry.next_in_bucket;
                    }
                    key = key.wrapping_add(strides[0]);
                }
            }
        }
        Continue(())
    }

    #[inline(always)]
    pub fn each_in_level(
        &self,
        level: &Level<D>,
        mut visit: impl FnMut(u32, &Entry<D>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut proxy = level.first;
        while let Some(entry) = self.entries.get(proxy as usize) {
            count_work();
            visit(proxy, entry)?;
            proxy = entry.next;
        }
        Continue(())
    }
}

/// Like `Aabb::overlaps`, but false for a NaN.
#[inline(always)]
fn overlap<D: Dim>(a: &Aabb<D>, b: &Aabb<D>) -> bool {
    let along = |axis| (a.min.get(axis) <= b.max.get(axis)) & (b.min.get(axis) <= a.max.get(axis));
    along(0) & along(1) & along(2)
}
