//! One buffer for all that the joints need in a step. A joint is solved in one of two ways, few use
//! all of their rows, and the plan is done with before any row is needed. So on fixed storage this
//! takes far less room than a buffer for each thing.
#![allow(unsafe_code)]

use super::blocks::Block;
use super::graph::Graph;
use super::nodes::Node;
use super::ordering::TWISTS_PER_ROW;
use super::pins::Pin;
use super::row::SolverRow;
use super::system::{Extent, cell_len};
use super::twist;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use ishigaki_core::joint::most_rows;
use ishigaki_core::{D2, D3, Dim};

/// Words enough for any joint. Nodes are handed out first, since they need the most alignment.
pub(super) type Share<D> = MaybeUninit<(
    [Node<D>; 0],
    <D as Dim>::Either<[u32; share_words::<D2>()], [u32; share_words::<D3>()]>,
)>;

pub(super) const fn words<T>() -> usize {
    size_of::<T>() / 4
}

/// The most words that are skipped before a list of things that hold vectors. It is 0 unless glam's
/// `cuda` feature aligns those.
pub(super) const fn padding<D: Dim>() -> usize {
    align_of::<D::Vector>() / 4 - 1
}

const fn share_words<D: Dim>() -> usize {
    let rows = most_rows::<D>() * words::<SolverRow<D>>();
    assert!(TWISTS_PER_ROW * twist::len::<D>() <= words::<SolverRow<D>>());
    assert!(words::<Pin<D>>() + Graph::<D>::WORDS_PER_JOINT <= rows);
    // Each end of a joint brings a body of its own, or shares one and its cell with another end. A
    // cell is its floats and its body.
    let (node, cell) = (words::<Node<D>>(), cell_len::<D>() + 1);
    let bodies = node + if node > cell { node } else { cell };
    words::<Extent>() + words::<Block<D>>() + bodies + rows + 2 * padding::<D>()
}

/// The words that have not been handed out.
pub(super) struct Pool<'a> {
    start: *mut u32,
    len: usize,
    borrow: PhantomData<&'a mut [u32]>,
}

impl<'a> Pool<'a> {
    pub fn new<D: Dim>(shares: &'a mut [Share<D>]) -> Self {
        let len = size_of_val(shares) / 4;
        Self { start: shares.as_mut_ptr().cast(), len, borrow: PhantomData }
    }

    /// Hands out room for `capacity` items, or for as many as fit.
    pub fn list<T: Copy>(&mut self, capacity: usize) -> List<'a, T> {
        const { assert!(align_of::<T>() >= 4 && size_of::<T>() > 0) };
        let skipped = self.start.addr().wrapping_neg() % align_of::<T>() / 4;
        let capacity = capacity.min(self.len.saturating_sub(skipped) / words::<T>());
        if capacity == 0 {
            return List { room: &mut [], len: 0 };
        }
        let start = self.start.wrapping_add(skipped);
        self.start = start.wrapping_add(capacity * words::<T>());
        self.len -= skipped + capacity * words::<T>();
        // SAFETY: these words are aligned for `T`, hold so many, and are no longer the pool's.
        List { room: unsafe { core::slice::from_raw_parts_mut(start.cast(), capacity) }, len: 0 }
    }

    /// Hands out the first `len` of `items`, or as many as there are and as fit.
    pub fn take<T: Copy>(&mut self, len: usize, items: impl Iterator<Item = T>) -> &'a mut [T] {
        let mut list = self.list(len);
        items.take(len).for_each(|item| list.push(item));
        // SAFETY: so many have been pushed.
        unsafe { core::slice::from_raw_parts_mut(list.room.as_mut_ptr().cast(), list.len) }
    }

    /// Calls `work` with the rest of the pool and with its last `len` words, and then takes those
    /// back.
    pub fn lend<R>(&mut self, len: usize, work: impl FnOnce(&mut Self, Pool<'_>) -> R) -> R {
        let len = len.min(self.len);
        self.len -= len;
        let loan = Pool { start: self.start.wrapping_add(self.len), len, borrow: PhantomData };
        let result = work(self, loan);
        // Handing out never moves the end, and `R` cannot hold a borrow of the loan.
        self.len += len;
        result
    }
}

/// A list with a fixed capacity, in a pool.
pub(super) struct List<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    len: usize,
}

impl<T: Copy> List<'_, T> {
    /// The list must have been given room for the item.
    pub fn push(&mut self, item: T) {
        debug_assert!(self.len < self.room.len());
        if let Some(place) = self.room.get_mut(self.len) {
            place.write(item);
            self.len += 1;
        }
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl<T> Deref for List<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: so many have been pushed.
        unsafe { core::slice::from_raw_parts(self.room.as_ptr().cast(), self.len) }
    }
}

impl<T> DerefMut for List<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: so many have been pushed.
        unsafe { core::slice::from_raw_parts_mut(self.room.as_mut_ptr().cast(), self.len) }
    }
}
