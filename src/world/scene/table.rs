//! Buffers and bit sets that take a typed index.

use super::index::{BodyIndex, ContactIndex, JointIndex, ShapeIndex, Slot};
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut, Index, IndexMut};
use ishigaki_core::flat::{Flat, Record};
use ishigaki_core::lanes::prefetch;
use ishigaki_core::storage::{BitSet, Bits, Buffer, Item, Storage, Words};

pub type PerBody<S, T> = Table<BodyIndex, <S as Storage>::Bodies<T>>;
pub type PerShape<S, T> = Table<ShapeIndex, <S as Storage>::Shapes<T>>;
pub type BodySet<S> = IndexSet<BodyIndex, <S as Storage>::BodyBits>;
pub type ShapeSet<S> = IndexSet<ShapeIndex, <S as Storage>::ShapeBits>;
pub type ContactSet<S> = IndexSet<ContactIndex, <S as Storage>::PairBits>;
pub type JointSet<S> = IndexSet<JointIndex, <S as Storage>::JointBits>;
/// A table borrowed as a slice, which hides the kind of storage.
pub type View<'a, I, T> = Table<I, &'a [T]>;

/// The item at an index that the engine itself has stored, and so is there. All such lookups share
/// one failure path, which keeps them small.
#[inline(always)]
pub fn present<T>(item: Option<T>) -> T {
    #[cold]
    #[inline(never)]
    fn absent() -> ! {
        unreachable!("a stale index")
    }
    item.unwrap_or_else(|| absent())
}

/// One item for each slot.
pub struct Table<I, B> {
    items: B,
    index: PhantomData<I>,
}

impl<I: Slot, T, B: Deref<Target = [T]>> Table<I, B> {
    /// The number of slots that have ever been used.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    pub fn get(&self, index: I) -> Option<&T> {
        self.items.get(index.number() as usize)
    }

    /// Has an item brought into the cache, for a use that is soon to come.
    #[inline(always)]
    pub fn prefetch(&self, index: I) {
        prefetch(self.items.as_ptr().wrapping_add(index.number() as usize), 0);
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_, I, T> {
        Table { items: &self.items, index: PhantomData }
    }
}

impl<I: Slot, T: Item, B: Buffer<T> + Deref<Target = [T]>> Table<I, B> {
    pub const EMPTY: Self = Self { items: B::EMPTY, index: PhantomData };

    #[inline(always)]
    pub fn get_mut(&mut self, index: I) -> Option<&mut T> {
        self.items.get_mut(index.number() as usize)
    }

    /// All the slots, for a stage that takes bare numbers.
    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// Makes room for a slot. Returns whether there was any.
    #[must_use]
    #[inline]
    pub fn reserve(&mut self, index: I) -> bool {
        self.items.reserve(index.number() as usize + 1)
    }

    /// Fills a used slot, or the first unused one. Returns whether there was room.
    #[must_use]
    #[inline]
    pub fn put(&mut self, index: I, item: T) -> bool {
        self.items.put(index.number() as usize, item)
    }
}

impl<I: Slot, T, B: Deref<Target = [T]>> Index<I> for Table<I, B> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: I) -> &T {
        present(self.get(index))
    }
}

impl<I: Slot, T, B: DerefMut<Target = [T]>> IndexMut<I> for Table<I, B> {
    #[inline(always)]
    fn index_mut(&mut self, index: I) -> &mut T {
        present(self.items.get_mut(index.number() as usize))
    }
}

impl<I, T: Item + Copy, B: Buffer<T> + Deref<Target = [T]>> Clone for Table<I, B> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), index: PhantomData }
    }

    fn clone_from(&mut self, source: &Self) {
        self.items.copy_from(&source.items);
    }
}

/// The table of a feature that is left out is empty, and has no warm state.
impl<I: Slot, T: Flat, B: DerefMut<Target = [T]>> Flat<I> for Table<I, B> {
    #[inline]
    fn pack_into(&self, index: I, record: &mut Record) {
        if let Some(item) = self.get(index) {
            item.pack_into((), record);
        }
    }

    #[inline]
    fn unpack_from(&mut self, index: I, record: &mut Record) {
        if let Some(item) = self.items.get_mut(index.number() as usize) {
            item.unpack_from((), record);
        }
    }
}

/// A set of slots, one bit each.
pub struct IndexSet<I, W> {
    set: BitSet<W>,
    index: PhantomData<I>,
}

ishigaki_core::clone_in_place!(impl[I, W: Clone] IndexSet<I, W> { set, index });

impl<I: Slot, W: Words> IndexSet<I, W> {
    pub const EMPTY: Self = Self { set: BitSet::EMPTY, index: PhantomData };

    /// Makes room for a slot. Returns whether there was any.
    #[must_use]
    #[inline(always)]
    pub fn reserve(&mut self, index: I) -> bool {
        self.set.reserve(index.number())
    }

    /// Makes room for all that another set has room for, if there is any.
    #[inline]
    pub fn reserve_like(&mut self, other: &Self) {
        self.set.reserve_like(&other.set);
    }

    /// Adds a slot for which room has been reserved. Returns whether it is new to the set.
    #[inline(always)]
    pub fn insert(&mut self, index: I) -> bool {
        self.set.insert(index.number())
    }

    pub fn insert_all(&mut self, other: &Self) {
        other.iter().for_each(|index| _ = self.insert(index));
    }

    #[inline(always)]
    pub fn remove(&mut self, index: I) {
        self.set.remove(index.number());
    }

    #[inline]
    pub fn set(&mut self, index: I, member: bool) {
        if member { _ = self.insert(index) } else { self.remove(index) }
    }

    #[inline(always)]
    pub fn contains(&self, index: I) -> bool {
        self.set.contains(index.number())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.set.len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.set.is_empty()
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.set.clear();
    }

    /// The lowest slot that is not in the set.
    #[inline(always)]
    pub fn first_absent(&mut self) -> I {
        I::new(self.set.first_absent())
    }

    /// The lowest member from `*cursor` on, moving the cursor past it. Unlike an iterator, this
    /// lets the set change along the way.
    #[inline(always)]
    pub fn next(&self, cursor: &mut u32) -> Option<I> {
        self.set.next(cursor).map(I::new)
    }

    /// [`next`](Self::next) for the members that are `wanted`.
    #[inline]
    pub fn find(&self, cursor: &mut u32, mut wanted: impl FnMut(I) -> bool) -> Option<I> {
        let found = self.bits().range(*cursor..u32::MAX).find(|&number| wanted(I::new(number)))?;
        *cursor = found + 1;
        Some(I::new(found))
    }

    /// The members, ascending.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = I> {
        self.bits().into_iter().map(I::new)
    }

    /// The members, for a stage that takes bare numbers.
    #[inline(always)]
    pub fn bits(&self) -> Bits<'_> {
        self.set.bits()
    }
}

impl<I: Slot, W: Words> Flat<I> for IndexSet<I, W> {
    #[inline]
    fn pack_into(&self, index: I, record: &mut Record) {
        self.contains(index).pack_into((), record);
    }

    #[inline]
    fn unpack_from(&mut self, index: I, record: &mut Record) {
        let mut member = false;
        member.unpack_from((), record);
        self.set(index, member);
    }
}
