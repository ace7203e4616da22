//! The words of a [`BitSet`](super::BitSet).

use super::Buffer;
use crate::sealed::Sealed;
use core::ops::{Deref, DerefMut};

/// Words that start as zeros: any buffer of `u32`, or `InlineWords`.
pub trait Words: Sealed + DerefMut<Target = [u32]> + Clone + Send + Sync {
    /// No bit is set.
    const ZEROS: Self;

    /// Makes sure that there are at least `len` words. Returns whether there was room.
    #[must_use]
    fn extend_to(&mut self, len: usize) -> bool;
}

impl<B: Buffer<u32>> Words for B {
    const ZEROS: Self = B::EMPTY;

    #[inline]
    fn extend_to(&mut self, len: usize) -> bool {
        self.grow(len, 0)
    }
}

/// Words for `N` bits, inside the owner.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct InlineWords<const N: usize> {
    first: u32,
    /// Stable Rust cannot name an array of `N / 32` words. A byte for each bit is the nearest.
    rest: [u8; N],
}

impl<const N: usize> Sealed for InlineWords<N> {}

impl<const N: usize> Words for InlineWords<N> {
    const ZEROS: Self = Self { first: 0, rest: [0; N] };

    #[inline]
    fn extend_to(&mut self, len: usize) -> bool {
        len <= self.len()
    }
}

#[allow(unsafe_code)]
impl<const N: usize> Deref for InlineWords<N> {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        // SAFETY: `first` aligns the whole, and is followed at once by at least `N / 32` more
        // words.
        unsafe { core::slice::from_raw_parts((&raw const *self).cast(), N.div_ceil(32)) }
    }
}

#[allow(unsafe_code)]
impl<const N: usize> DerefMut for InlineWords<N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        // SAFETY: as for `deref`; any bits are valid in both fields.
        unsafe { core::slice::from_raw_parts_mut((&raw mut *self).cast(), N.div_ceil(32)) }
    }
}
