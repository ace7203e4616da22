//! Finding the boxes in a region.

use crate::cells::{BUCKET, Cells, Entry, LEVEL, Layout};
use crate::count_work;
use crate::level::{Cell, Level, widest_row};
use core::ops::ControlFlow::{self, Continue};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, Dim};

/// Testing this many members is quicker than even working out which cells to look in.
const SHORT_LIST: u32 = 4;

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
        for index in 0..self.used {
            self.each(index, self.block_if_cheaper(index, &region), |proxy, entry| {
                if overlap(&entry.bounds, &region) { visit(proxy) } else { Continue(()) }
            })?;
        }
        Continue(())
    }

    /// The [`block`](Self::block) of the level at `index`, unless its list is quicker to read.
    #[inline(always)]
    pub fn block_if_cheaper(&self, index: u32, region: &Aabb<D>) -> Option<Block> {
        let level = self.level(index);
        let block = (level.count > SHORT_LIST).then(|| self.block(level, region));
        block.filter(|block| block.cost::<D>() < level.count)
    }

    /// The cells that can list a member of `level` that overlaps `region`.
    #[inline(always)]
    pub fn block(&self, level: &Level<D>, region: &Aabb<D>) -> Block {
        Block {
            low: self.cell(level, region.min - level.max_size),
            high: self.cell(level, region.max),
        }
    }

    /// Visits the entries of a level that have the keys of `block`, whose cost must be below
    /// `u32::MAX`; or with no block, all of them. One loop does both, so `visit` is inlined once.
    #[inline(always)]
    pub fn each(
        &self,
        index: u32,
        block: Option<Block>,
        mut visit: impl FnMut(u32, &Entry<D>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (entries, buckets, first) = (&*self.entries, &*self.buckets, &self.level(index).first);
        // A level's list is like a block of one cell, in which every key matches.
        let (list, mask) = if block.is_some() { (BUCKET, u32::MAX) } else { (LEVEL, 0) };
        let Block { low, high } = block.unwrap_or(Block { low: [0; 3], high: [0; 3] });
        let (corner, strides) = self.key(index, low);
        let count = |axis: usize| high[axis] - low[axis] + 1;
        for z in 0..count(2) {
            for y in 0..count(1) {
                let mut key = corner.wrapping_add(z * strides[2] + y * strides[1]);
                let last = key.wrapping_add((count(0) - 1) * strides[0]);
                loop {
                    count_work();
                    let head = buckets.get(L::bucket(key, buckets.len()));
                    let mut proxy = *head.filter(|_| list == BUCKET).unwrap_or(first);
                    while let Some(entry) = entries.get(proxy as usize) {
                        count_work();
                        // Cells share buckets; without this an entry could be met twice.
                        if (entry.key ^ key) & mask == 0 {
                            visit(proxy, entry)?;
                        }
                        proxy = entry.next[list];
                    }
                    if key == last {
                        break;
                    }
                    key = key.wrapping_add(strides[0]);
                }
            }
        }
        Continue(())
    }
}

/// Like `Aabb::overlaps`, but false for a NaN.
#[inline(always)]
pub(crate) fn overlap<D: Dim>(a: &Aabb<D>, b: &Aabb<D>) -> bool {
    let along = |axis| (a.min.get(axis) <= b.max.get(axis)) & (b.min.get(axis) <= a.max.get(axis));
    along(0) & along(1) & along(2)
}
