//! One buffer for all that the joints need in a step. A joint is solved in one of two ways, and few
//! use all of their rows, so on fixed storage this takes far less room than a buffer for each thing.
#![allow(unsafe_code)]

use super::blocks::Block;
use super::ordering::TWISTS_PER_ROW;
use super::row::SolverRow;
use super::system::{Extent, cell_len};
use super::twist;
use core::mem::MaybeUninit;
use ishigaki_core::joint::most_rows;
use ishigaki_core::{D2, D3, Dim};

type Word = MaybeUninit<u32>;

/// Words enough for any joint.
pub(super) type Share<D> =
    MaybeUninit<<D as Dim>::Either<[u32; share_words::<D2>()], [u32; share_words::<D3>()]>>;

pub(super) const fn words<T>() -> usize {
    size_of::<T>() / 4
}

/// A system has no more cells than joints, and a cell is its floats and its body.
const fn share_words<D: Dim>() -> usize {
    assert!(TWISTS_PER_ROW * twist::len::<D>() <= words::<SolverRow<D>>());
    words::<Extent>()
        + words::<Block<D>>()
        + most_rows::<D>() * words::<SolverRow<D>>()
        + cell_len::<D>()
        + 1
}

/// What has not been handed out.
pub(super) struct Pool<'a>(&'a mut [Word]);

impl<'a> Pool<'a> {
    pub fn new<D: Dim>(shares: &'a mut [Share<D>]) -> Self {
        // SAFETY: a share is all words, which need not be initialised.
        Self(unsafe {
            core::slice::from_raw_parts_mut(shares.as_mut_ptr().cast(), size_of_val(shares) / 4)
        })
    }

    /// Hands out the first `len` of `items`, or as many as there are and as fit.
    pub fn take<T: Copy>(&mut self, len: usize, items: impl Iterator<Item = T>) -> &'a mut [T] {
        const { assert!(align_of::<T>() == 4 && size_of::<T>() > 0) };
        let len = len.min(self.0.len() / words::<T>());
        let start = self.0.split_off_mut(..len * words::<T>()).unwrap_or_default().as_mut_ptr();
        let mut written = 0;
        for item in items.take(len) {
            // SAFETY: the words that were split off are aligned for `T`, and hold `len` of them.
            unsafe { start.cast::<T>().add(written).write(item) };
            written += 1;
        }
        // SAFETY: so many were just written, and nothing else has these words.
        unsafe { core::slice::from_raw_parts_mut(start.cast(), written) }
    }
}
