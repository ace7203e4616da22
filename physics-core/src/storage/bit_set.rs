//! A set of indices that can change.

use super::{Bits, Words};
use core::ops::Range;

/// The sets of a microcontroller are a few words long, and quicker to walk whole.
const KEEPS_SPAN: bool = !cfg!(target_os = "none");

/// A set of indices that owns its words.
pub struct BitSet<B> {
    words: B,
    /// All words before this one are full.
    first_open: u32,
    len: u32,
    /// All members lie in this range, which shrinks only as the set empties. So a walk over the few moving
    /// bodies of a vast level does not pass the rest.
    span: (u32, u32),
}

crate::clone_in_place!(impl[B: Clone] BitSet<B> { words, first_open, len, span });

impl<B: Words> BitSet<B> {
    /// The empty set.
    pub const EMPTY: Self = Self { words: B::ZEROS, first_open: 0, len: 0, span: (0, 0) };

    /// Makes room for all indices up to `index`. Returns `false` if it cannot.
    #[must_use]
    #[inline]
    pub fn reserve(&mut self, index: u32) -> bool {
        self.words.extend_to(index as usize / 32 + 1)
    }

    /// Makes room for all that another set has room for, if there is any.
    #[inline]
    pub fn reserve_like(&mut self, other: &Self) {
        let _ = self.words.extend_to(other.words.len());
    }

    /// Adds an index, if room has been reserved for it. Returns whether the set changed.
    #[inline]
    pub fn insert(&mut self, index: u32) -> bool {
        let Some(word) = self.words.get_mut(index as usize / 32) else { return false };
        let changed = core::mem::replace(word, *word | 1 << (index % 32)) != *word;
        if KEEPS_SPAN {
            let (start, end) = if self.len == 0 { (index, 0) } else { self.span };
            self.span = (start.min(index), end.max(index + 1));
        }
        self.len += u32::from(changed);
        changed
    }

    /// Removes an index. Returns whether the set changed.
    #[inline]
    pub fn remove(&mut self, index: u32) -> bool {
        let Some(word) = self.words.get_mut(index as usize / 32) else { return false };
        self.first_open = self.first_open.min(index / 32);
        let changed = core::mem::replace(word, *word & !(1 << (index % 32))) != *word;
        self.len -= u32::from(changed);
        changed
    }

    /// Whether `index` is in the set.
    #[inline]
    pub fn contains(&self, index: u32) -> bool {
        Bits::from_words(&self.words).contains(index)
    }

    /// The number of members.
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether there are no members.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Removes everything.
    pub fn clear(&mut self) {
        let Range { start, end } = self.span();
        self.words
            .get_mut(start as usize / 32..end.div_ceil(32) as usize)
            .unwrap_or(&mut [])
            .fill(0);
        (self.first_open, self.len) = (0, 0);
    }

    /// The least index that is not in the set.
    pub fn first_absent(&mut self) -> u32 {
        while self.words.get(self.first_open as usize) == Some(&u32::MAX) {
            self.first_open += 1;
        }
        self.first_open * 32
            + self.words.get(self.first_open as usize).map_or(0, |word| word.trailing_ones())
    }

    /// The least member from `*cursor` on, moving the cursor past it. Unlike an iterator, this
    /// lets the set change along the way.
    #[inline]
    pub fn next(&self, cursor: &mut u32) -> Option<u32> {
        let found = self.bits().range(*cursor..u32::MAX).next()?;
        *cursor = found + 1;
        Some(found)
    }

    /// A view of the set.
    #[inline(always)]
    pub fn bits(&self) -> Bits<'_> {
        Bits::within(&self.words, self.span())
    }

    /// Where members may be. An empty set ends at once, so that walking it costs nothing.
    #[inline(always)]
    fn span(&self) -> Range<u32> {
        let (start, end) = if KEEPS_SPAN { self.span } else { (0, 32 * self.words.len() as u32) };
        start..if self.len == 0 { start } else { end }
    }
}
