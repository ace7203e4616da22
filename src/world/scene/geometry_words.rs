//! Where the words of geometry lie: in flash, in a world's own pool, or on the heap.

use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Dim, Error};
use ishigaki_narrowphase::{Build, Geometry, Room};

/// A block never changes, so snapshots share it where there are atomics to count them with.
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
type Block = alloc::sync::Arc<alloc::vec::Vec<u32>>;
#[cfg(all(feature = "alloc", not(target_has_atomic = "ptr")))]
type Block = alloc::vec::Vec<u32>;

#[derive(Clone)]
pub enum Home {
    /// The geometry itself borrows them.
    Static,
    Pooled {
        start: usize,
        len: usize,
    },
    #[cfg(feature = "alloc")]
    Heap(Block),
}

impl Home {
    /// The words, unless they are static.
    #[inline]
    pub fn words<'a>(&'a self, pool: &'a [u32]) -> Option<&'a [u32]> {
        match self {
            Self::Static => None,
            &Self::Pooled { start, len } => pool.get(start..start + len),
            #[cfg(feature = "alloc")]
            Self::Heap(block) => Some(block),
        }
    }
}

/// The words of all geometry on fixed storage, with no gaps.
pub struct Pool<S: Storage> {
    words: S::GeometryWords,
}

ishigaki_core::clone_in_place!(impl[S: Storage] Pool<S> { words });

/// The words of a pool from `start` on.
struct Tail<'a, B> {
    pool: &'a mut B,
    start: usize,
}

impl<B: Buffer<u32>> Room for Tail<'_, B> {
    fn grown(&mut self, len: usize) -> &mut [u32] {
        // The builder sees that it is short.
        let _ = self.pool.grow(self.start.saturating_add(len), 0);
        self.pool.get_mut(self.start..).unwrap_or(&mut [])
    }
}

#[cfg(feature = "alloc")]
struct Growing(alloc::vec::Vec<u32>);

#[cfg(feature = "alloc")]
impl Room for Growing {
    fn grown(&mut self, len: usize) -> &mut [u32] {
        if len > self.0.len() && self.0.try_reserve_exact(len - self.0.len()).is_ok() {
            self.0.resize(len, 0);
        }
        &mut self.0
    }
}

impl<S: Storage> Pool<S> {
    pub const EMPTY: Self = Self { words: Buffer::EMPTY };

    #[inline]
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// Returns geometry that is still to be [moved](Geometry::moved) to the words of its home.
    pub fn build<D: Dim>(
        &mut self,
        description: &dyn Build<D>,
    ) -> Result<(Geometry<'static, D>, Home), Error> {
        #[cfg(feature = "alloc")]
        if S::IS_GROWABLE {
            let mut room = Growing(alloc::vec::Vec::new());
            let (geometry, len) = description.build_in(&mut room)?;
            room.0.truncate(len);
            room.0.shrink_to_fit();
            return Ok((geometry, Home::Heap(Block::from(room.0))));
        }
        let start = self.words.len();
        let built = description.build_in(&mut Tail { pool: &mut self.words, start });
        self.words.truncate(start + built.as_ref().map_or(0, |&(_, len)| len));
        built.map(|(geometry, len)| (geometry, Home::Pooled { start, len }))
    }

    /// Gives up a home, and moves the `others` that lie after it to close the gap.
    pub fn free<'a>(&mut self, home: Home, others: impl Iterator<Item = &'a mut Home>) {
        let Home::Pooled { start: gap, len } = home else { return };
        self.words.copy_within(gap + len.., gap);
        self.words.truncate(self.words.len() - len);
        for other in others {
            match other {
                Home::Pooled { start, .. } if *start > gap => *start -= len,
                _ => {}
            }
        }
    }
}
