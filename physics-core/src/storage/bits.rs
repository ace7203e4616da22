//! Sets of small numbers, one bit each. They list their members in ascending order, which walks
//! memory forwards and does not depend on the order of insertion.

use core::ops::Range;

/// A borrowed set of indices.
#[derive(Clone, Copy, Debug)]
pub struct Bits<'a> {
    /// Missing words count as full.
    words: &'a [u32],
    /// No member is less than this; the words before it are not looked at.
    start: u32,
    /// No member is as large as this.
    end: u32,
}

impl<'a> Bits<'a> {
    /// All of `0..count`.
    pub const fn first(count: usize) -> Self {
        Self { words: &[], start: 0, end: count as u32 }
    }

    /// The set that has `i` if bit `i % 32` of word `i / 32` is 1.
    #[inline(always)]
    pub const fn from_words(words: &'a [u32]) -> Self {
        Self { words, start: 0, end: (words.len() as u32).saturating_mul(32) }
    }

    /// The same, for words that have no member outside a `span`.
    #[inline(always)]
    pub(super) const fn within(words: &'a [u32], span: Range<u32>) -> Self {
        Self { words, start: span.start, end: span.end }
    }

    /// Only the members below `end`.
    #[inline]
    pub fn below(self, end: usize) -> Self {
        Self { end: end.min(self.end as usize) as u32, ..self }
    }

    /// Whether `index` is in the set.
    #[inline(always)]
    pub fn contains(self, index: u32) -> bool {
        index < self.end && self.word(index) & 1 != 0
    }

    /// The number of members.
    pub fn count(self) -> usize {
        (self.start & !31..self.end)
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
        let start = range.start.max(bits.start).min(bits.end);
        BitsIter { bits, base: start, word: bits.clipped(start, bits.end) }
    }

    /// Ranges within `range` that together hold all its members. Where those lie close, a range may
    /// hold other indices too.
    #[inline]
    #[doc(hidden)]
    pub fn stretches(self, range: Range<u32>) -> impl Iterator<Item = Range<usize>> {
        /// A range runs on to the end of a word if any of its next four indices is a member.
        const NEXT_FOUR: u32 = 0b1111;
        let (mut next, end) = (range.start, range.end.min(self.end));
        core::iter::from_fn(move || {
            let start = self.range(next..end).next()?;
            next = start + 1;
            while next < end && self.word(next) & NEXT_FOUR != 0 {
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
