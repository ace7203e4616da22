//! Sets of small numbers, one bit each. They list their members in ascending order, which walks
//! memory forwards and does not depend on the order of insertion.

use super::Words;
use core::ops::Range;

/// A set of indices that owns its words.
pub struct BitSet<B> {
    words: B,
    /// All words before this one are full.
    first_open: u32,
    len: u32,
}

crate::clone_in_place!(impl[B: Clone] BitSet<B> { words, first_open, len });

impl<B: Words> BitSet<B> {
    /// The empty set.
    pub const EMPTY: Self = Self { words: B::ZEROS, first_open: 0, len: 0 };

    /// Makes room for all indices up to `index`. Returns whether there was any.
    #[must_use]
    #[inline]
    pub fn reserve(&mut self, index: u32) -> bool {
        self.words.extend_to(index as usize / 32 + 1)
    }

    /// Adds an index, if room has been reserved for it. Returns whether the set changed.
    #[inline]
    pub fn insert(&mut self, index: u32) -> bool {
        let Some(word) = self.words.get_mut(index as usize / 32) else { return false };
        let changed = core::mem::replace(word, *word | 1 << (index % 32)) != *word;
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
        self.bits().contains(index)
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
        if self.len > 0 {
            self.words.fill(0);
        }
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
        // An empty set ends at once, so that walking it costs nothing.
        Bits {
            words: &self.words,
            end: if self.len == 0 { 0 } else { (self.words.len() as u32).saturating_mul(32) },
        }
    }
}

/// A borrowed set of indices.
#[derive(Clone, Copy, Debug)]
pub struct Bits<'a> {
    /// Missing words count as full.
    words: &'a [u32],
    /// No member is as large as this.
    end: u32,
}

impl<'a> Bits<'a> {
    /// All of `0..count`.
    pub const fn first(count: usize) -> Self {
        Self { words: &[], end: count as u32 }
    }

    /// Only the members below `end`.
    #[inline]
    pub fn below(self, end: usize) -> Self {
        Self { words: self.words, end: end.min(self.end as usize) as u32 }
    }

    /// Whether `index` is in the set.
    #[inline(always)]
    pub fn contains(self, index: u32) -> bool {
        index < self.end && self.word(index) & 1 != 0
    }

    /// The number of members.
    pub fn count(self) -> usize {
        (0..self.end)
            .step_by(32)
            .map(|base| self.clipped(base, self.end).count_ones() as usize)
            .sum()
    }

    /// Whether there are no members.
    pub fn is_empty(self) -> bool {
        self.into_iter().next().is_none()
    }

    /// The members that lie in `range`.
    #[inline(always)]
    pub fn range(self, range: Range<u32>) -> BitsIter<'a> {
        let bits = self.below(range.end as usize);
        let start = range.start.min(bits.end);
        BitsIter { bits, base: start, word: bits.clipped(start, bits.end) }
    }

    /// Stretches of `range` that together hold all its members, and skip most of what is not one.
    #[inline]
    pub fn stretches(self, range: Range<u32>) -> impl Iterator<Item = Range<usize>> {
        let (mut next, end) = (range.start, range.end.min(self.end));
        core::iter::from_fn(move || {
            let start = self.range(next..end).next()?;
            next = start;
            while next < end && self.word(next) != 0 {
                next = end.min((next | 31) + 1);
            }
            Some(start as usize..next as usize)
        })
    }

    /// The bits from `index` to the end of its word.
    #[inline(always)]
    fn word(self, index: u32) -> u32 {
        self.words.get(index as usize / 32).map_or(u32::MAX, |&word| word) >> (index % 32)
    }

    #[inline(always)]
    fn clipped(self, index: u32, end: u32) -> u32 {
        self.word(index) & 1u32.checked_shl(end - index).unwrap_or(0).wrapping_sub(1)
    }
}

impl<'a> IntoIterator for Bits<'a> {
    type Item = u32;
    type IntoIter = BitsIter<'a>;

    #[inline(always)]
    fn into_iter(self) -> BitsIter<'a> {
        self.range(0..self.end)
    }
}

/// The members of a set, ascending.
#[derive(Clone, Debug)]
pub struct BitsIter<'a> {
    bits: Bits<'a>,
    /// The index that bit 0 of `word` stands for.
    base: u32,
    word: u32,
}

impl Iterator for BitsIter<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        while self.word == 0 {
            if self.base | 31 >= self.bits.end {
                return None;
            }
            self.base = (self.base | 31) + 1;
            self.word = self.bits.clipped(self.base, self.bits.end);
        }
        let index = self.base + self.word.trailing_zeros();
        self.word &= self.word - 1;
        Some(index)
    }
}
