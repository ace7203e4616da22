//! A vector that may refuse to grow.

use crate::sealed::Sealed;
use core::ops::{Deref, DerefMut};

/// What a [`Buffer`] can hold.
pub trait Item: Clone + Send + Sync {}
impl<T: Clone + Send + Sync> Item for T {}

/// A vector on the heap or inline. Calls that need room return `false` if there is none.
pub trait Buffer<T: Item>: Sealed + DerefMut<Target = [T]> + Clone + Send + Sync {
    /// An empty buffer.
    const EMPTY: Self;
    /// The most items that it can ever hold.
    const LIMIT: usize;

    /// Makes room for `len` items in all.
    #[must_use]
    fn reserve(&mut self, len: usize) -> bool;

    /// Appends an item.
    #[must_use]
    fn push(&mut self, item: T) -> bool;

    /// Drops all but the first `len` items.
    fn truncate(&mut self, len: usize);

    /// Appends copies of `item` until there are at least `len` items.
    #[must_use]
    #[inline]
    fn grow(&mut self, len: usize, item: T) -> bool {
        let room = self.reserve(len);
        while room && self.len() < len && self.push(item.clone()) {}
        room
    }

    /// `clone_from` as one block of bytes, where that would go field by field.
    fn copy_from(&mut self, source: &Self)
    where
        T: Copy,
    {
        self.truncate(source.len());
        match source.first() {
            Some(&first) if self.grow(source.len(), first) => self.copy_from_slice(source),
            _ => self.clone_from(source),
        }
    }

    /// Overwrites the item at `index`, or appends it if `index` is the length.
    #[must_use]
    #[inline]
    fn put(&mut self, index: usize, item: T) -> bool {
        match self.get_mut(index) {
            Some(slot) => *slot = item,
            None => return index == self.len() && self.push(item),
        }
        true
    }
}

macro_rules! wraps_vector {
    (impl[$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> Sealed for $type {}

        impl<$($generics)*> Deref for $type {
            type Target = [T];

            #[inline(always)]
            fn deref(&self) -> &[T] {
                &self.items
            }
        }

        impl<$($generics)*> DerefMut for $type {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut [T] {
                &mut self.items
            }
        }
    };
}

/// Up to `N` items, inside the owner.
#[derive(Debug)]
pub struct Inline<T, const N: usize> {
    items: heapless::Vec<T, N>,
}

wraps_vector!(impl[T, const N: usize] Inline<T, N>);

impl<T: Item, const N: usize> Clone for Inline<T, N> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.items.clear();
        // Cannot fail: both have the same capacity.
        let _ = self.items.extend_from_slice(source);
    }
}

impl<T: Item, const N: usize> Buffer<T> for Inline<T, N> {
    const EMPTY: Self = Self { items: heapless::Vec::new() };
    const LIMIT: usize = N;

    #[inline(always)]
    fn reserve(&mut self, len: usize) -> bool {
        len <= N
    }

    #[inline]
    fn push(&mut self, item: T) -> bool {
        self.items.push(item).is_ok()
    }

    #[inline]
    fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }
}

/// Any number of items, on the heap.
#[cfg(feature = "alloc")]
#[derive(Debug)]
pub struct Heap<T> {
    items: alloc::vec::Vec<T>,
}

#[cfg(feature = "alloc")]
wraps_vector!(impl[T] Heap<T>);
#[cfg(feature = "alloc")]
crate::clone_in_place!(impl[T: Item] Heap<T> { items });

#[cfg(feature = "alloc")]
impl<T: Item> Heap<T> {
    /// Grows to a quarter more than `len`. Doubling would raise the peak that users must budget
    /// for.
    #[cold]
    #[inline(never)]
    fn enlarge(&mut self, len: usize) -> bool {
        len <= Self::LIMIT
            && self.items.try_reserve_exact(len + len / 4 + 8 - self.items.len()).is_ok()
    }
}

#[cfg(feature = "alloc")]
impl<T: Item> Buffer<T> for Heap<T> {
    const EMPTY: Self = Self { items: alloc::vec::Vec::new() };
    /// Indices are `u32`, with the top bits free for flags.
    const LIMIT: usize = 1 << 30;

    #[inline]
    fn reserve(&mut self, len: usize) -> bool {
        len <= self.items.capacity() || self.enlarge(len)
    }

    #[inline]
    fn push(&mut self, item: T) -> bool {
        let room = self.reserve(self.items.len() + 1);
        if room {
            self.items.push(item);
        }
        room
    }

    #[inline]
    fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }
}
