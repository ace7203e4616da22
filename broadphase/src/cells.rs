//! The table behind both broadphases, and how boxes enter and leave it.
//!
//! Each entry is in two intrusive linked lists: its bucket's and its level's.

use crate::level::{Cell, LEVELS, Level};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Aabb, Capacity, Dim, Error, clone_in_place};

pub(crate) const BUCKET: usize = 0;
pub(crate) const LEVEL: usize = 1;

/// Ends a list. No buffer is this long, so one bounds check also finds the end.
pub(crate) const END: u32 = u32::MAX;

/// As an entry's `previous`: the proxy is not in use.
const ABSENT: u32 = u32::MAX - 1;

/// The longest side that a box may have. With more, the size of its cell could overflow.
const LONGEST: f32 = 1e37;

/// All that differs between the grid and the hash: how cells are numbered and mapped to buckets.
pub(crate) trait Layout<D: Dim>: Copy {
    /// The greatest ratio of a cell's side to that of a box in it. The least is half of this.
    const CELL_RATIO: f32;

    /// The nearest point that has a cell.
    fn clamp(&self, point: D::Vector) -> D::Vector;

    /// How many cells are numbered along `axis` before the next row begins: at most
    /// [`widest_row`](crate::level::widest_row).
    fn row(&self, axis: usize, scale: f32) -> u32;

    /// Which of `buckets`, a power of two, lists the cell with this `key`.
    fn bucket(key: u32, buckets: usize) -> usize;
}

#[derive(Clone, Copy)]
pub(crate) struct Entry<D: Dim> {
    pub bounds: Aabb<D>,
    /// The number of its cell, times [`LEVELS`], plus the index of its level.
    pub key: u32,
    /// What follows it in the [`BUCKET`] list and in the [`LEVEL`] list.
    pub next: [u32; 2],
    /// What comes before it in the latter.
    previous: u32,
}

pub(crate) struct Cells<D: Dim, S: Storage, L> {
    pub layout: L,
    /// By proxy.
    pub entries: S::Shapes<Entry<D>>,
    /// The heads of the buckets' lists. Their number is that of the entries, rounded down to a
    /// power of two.
    pub buckets: S::Shapes<u32>,
    pub levels: [Level<D>; LEVELS as usize],
    /// No level from this one on has ever had a member.
    pub used: u32,
}

clone_in_place!(impl[D: Dim, S: Storage, L: Clone] Cells<D, S, L> { layout, levels, used } { entries, buckets });

impl<D: Dim, S: Storage, L: Layout<D>> Cells<D, S, L> {
    pub const fn new(layout: L) -> Self {
        let levels = [Level::FREE; LEVELS as usize];
        Self { layout, entries: Buffer::EMPTY, buckets: Buffer::EMPTY, levels, used: 0 }
    }

    #[inline]
    pub fn set(&mut self, proxy: u32, bounds: &Aabb<D>) -> Result<(), Error> {
        let size = checked_size(bounds)?;
        if proxy as usize >= self.entries.len() && !self.make_room(proxy) {
            return Err(Error::Full(Capacity::Shapes));
        }
        self.remove(proxy);

        let scale = Level::<D>::scale_for(size, L::CELL_RATIO);
        let index = self.level_for(scale);
        self.used = self.used.max(index + 1);
        let level = &mut self.levels[(index % LEVELS) as usize];
        if level.count == 0 {
            *level = Level { scale, extent: *bounds, first: END, ..Level::FREE };
        }
        level.count += 1;
        level.extent = level.extent.union(*bounds);
        // `size` may have been rounded down.
        level.max_size = level.max_size.upper(size * (1.0 + 2.0 * f32::EPSILON));
        let next = core::mem::replace(&mut level.first, proxy);
        if let Some(entry) = self.entries.get_mut(next as usize) {
            entry.previous = proxy;
        }
        if let Some(entry) = self.entries.get_mut(proxy as usize) {
            *entry = Entry { bounds: *bounds, key: index, next: [END, next], previous: END };
        }
        self.add_to_bucket(proxy);
        Ok(())
    }

    pub fn remove(&mut self, proxy: u32) {
        let entries = &mut *self.entries;
        let Some(entry) = entries.get_mut(proxy as usize) else { return };
        let Entry { key, next: [next_in_bucket, next], previous, .. } = *entry;
        if core::mem::replace(&mut entry.previous, ABSENT) == ABSENT {
            return;
        }

        let level = &mut self.levels[(key % LEVELS) as usize];
        level.count -= 1;
        *entries
            .get_mut(previous as usize)
            .map_or(&mut level.first, |entry| &mut entry.next[LEVEL]) = next;
        if let Some(entry) = entries.get_mut(next as usize) {
            entry.previous = previous;
        }

        let bucket = L::bucket(key, self.buckets.len());
        let mut link = self.buckets.get_mut(bucket);
        while let Some(target) = link {
            if *target == proxy {
                *target = next_in_bucket;
                break;
            }
            let follower = *target as usize;
            link = entries.get_mut(follower).map(|entry| &mut entry.next[BUCKET]);
        }
    }

    #[inline]
    pub fn bounds(&self, proxy: u32) -> Option<Aabb<D>> {
        let entry = self.entries.get(proxy as usize)?;
        (entry.previous != ABSENT).then_some(entry.bounds)
    }

    /// Puts every entry into its bucket again, after the layout or the number of buckets has
    /// changed.
    pub fn rebuild_buckets(&mut self) {
        self.buckets.fill(END);
        for proxy in 0..self.entries.len() as u32 {
            self.add_to_bucket(proxy);
        }
    }

    /// The key of a `cell` in the level at `index`, and what a step along each axis adds to it.
    #[inline(always)]
    pub fn key(&self, index: u32, cell: Cell) -> (u32, [u32; 3]) {
        let scale = self.level(index).scale;
        let y_stride = LEVELS * self.layout.row(0, scale);
        let z_stride = if D::AXES == 3 { y_stride * self.layout.row(1, scale) } else { 0 };
        let key = (cell[0].wrapping_mul(LEVELS) | (index % LEVELS))
            .wrapping_add(cell[1].wrapping_mul(y_stride))
            .wrapping_add(cell[2].wrapping_mul(z_stride));
        (key, [LEVELS, y_stride, z_stride])
    }

    #[inline(always)]
    pub fn level(&self, index: u32) -> &Level<D> {
        &self.levels[(index % LEVELS) as usize]
    }

    #[inline(always)]
    pub fn cell(&self, level: &Level<D>, point: D::Vector) -> Cell {
        level.cell(self.layout.clamp(point))
    }

    /// Puts an entry that is in use, and in no bucket, into that of its cell.
    fn add_to_bucket(&mut self, proxy: u32) {
        let Some(entry) = self.entries.get(proxy as usize) else { return };
        if entry.previous == ABSENT {
            return;
        }
        let (key, _) = self.key(entry.key, self.cell(self.level(entry.key), entry.bounds.min));
        let bucket = L::bucket(key, self.buckets.len());
        if let Some(head) = self.buckets.get_mut(bucket)
            && let Some(entry) = self.entries.get_mut(proxy as usize)
        {
            entry.key = key;
            entry.next[BUCKET] = core::mem::replace(head, proxy);
        }
    }

    /// The level that has this `scale`; failing that, a free one; failing that, the nearest.
    #[inline]
    fn level_for(&self, scale: f32) -> u32 {
        let (mut best, mut least) = (0, u32::MAX);
        for index in 0..LEVELS {
            let level = self.level(index);
            // The bits of positive floats are in order, so this is a distance in powers of two.
            let mismatch =
                if level.count == 0 { 1 } else { level.scale.to_bits().abs_diff(scale.to_bits()) };
            if mismatch < least {
                (best, least) = (index, mismatch);
            }
            if mismatch == 0 || index >= self.used {
                break;
            }
        }
        best
    }

    /// Adds unused entries up to `proxy`. Returns whether there was room.
    fn make_room(&mut self, proxy: u32) -> bool {
        let bounds = Aabb { min: D::Vector::ZERO, max: D::Vector::ZERO };
        let unused = Entry { bounds, key: 0, next: [0; 2], previous: ABSENT };
        let len = (proxy as usize).saturating_add(1);
        let buckets = 1 << (len | 1).ilog2();
        if !self.entries.reserve(len) {
            return false;
        }
        if buckets > self.buckets.len() {
            if !self.buckets.grow(buckets, END) {
                return false;
            }
            self.rebuild_buckets();
        }
        self.entries.grow(len, unused)
    }
}

/// The sides of a box whose corners are finite and in order.
#[inline]
pub(crate) fn checked_size<D: Dim>(bounds: &Aabb<D>) -> Result<D::Vector, Error> {
    let size = bounds.max - bounds.min;
    let fits = |axis| (0.0..=LONGEST).contains(&size.get(axis));
    if fits(0) && fits(1) && fits(2) {
        return Ok(size);
    }
    const WHAT: &str = "bounds.max - bounds.min";
    Error::check_range(WHAT, size.fold(|a, b| a.abs() + b.abs()), 0.0, f32::INFINITY)?;
    Err(Error::out_of_range(WHAT, 0.0, LONGEST))
}

/// Implements `BroadPhase`, `Clone` and `Debug` for a type whose one field is `cells`.
macro_rules! broadphase_on_cells {
    ($name:ident) => {
        ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] $name<D, S> { cells });

        impl<D: Dim, S: Storage> ishigaki_core::BroadPhase<D> for $name<D, S> {
            #[inline]
            fn set(&mut self, proxy: u32, bounds: &Aabb<D>) -> Result<(), Error> {
                self.cells.set(proxy, bounds)
            }

            #[inline]
            fn remove(&mut self, proxy: u32) {
                self.cells.remove(proxy);
            }

            #[inline]
            fn bounds(&self, proxy: u32) -> Option<Aabb<D>> {
                self.cells.bounds(proxy)
            }

            #[inline]
            fn query(
                &self,
                region: &Aabb<D>,
                visit: impl FnMut(u32) -> core::ops::ControlFlow<()>,
            ) {
                let _ = self.cells.query(region, visit);
            }

            #[cfg(not(target_os = "none"))]
            #[inline]
            fn sorted_query(
                &self,
                region: &Aabb<D>,
                keep: impl FnMut(u32) -> bool,
                found: &mut [u32],
            ) -> usize {
                self.cells.sorted_query(region, keep, found)
            }

            /// Visits no proxy twice, and goes roughly from near to far within each size.
            #[inline]
            fn cast(&self, bounds: &Aabb<D>, travel: D::Vector, visit: impl FnMut(u32) -> f32) {
                self.cells.cast(bounds, travel, visit);
            }
        }

        impl<D: Dim, S: Storage> core::fmt::Debug for $name<D, S> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let proxies: u32 = self.cells.levels.iter().map(|level| level.count).sum();
                f.debug_struct(stringify!($name)).field("proxies", &proxies).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use broadphase_on_cells;
