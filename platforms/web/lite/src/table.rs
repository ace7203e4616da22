//! Slots that keep their places, and the ids that name them.

use crate::list::List;
use core::ops::{Index, IndexMut};

/// What an id names. An id is laid out as in `ishigaki/2d`: a generation, this in two bits, an index.
#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    Body = 1,
    Shape = 2,
    Joint = 3,
}

const INDEX_BITS: u32 = 24;

/// The first slot has no id and never lives. That of the bodies stands for the world itself.
pub const RESERVED: usize = 0;

#[derive(Clone, Copy)]
struct Slot<T> {
    item: T,
    generation: u32,
    is_living: bool,
}

pub struct Table<T> {
    slots: List<Slot<T>>,
    /// No slot up to this one is vacant.
    full_until: usize,
    pub count: usize,
}

impl<T: Copy> Table<T> {
    pub const fn new() -> Self {
        Self { slots: List::EMPTY, full_until: RESERVED, count: 0 }
    }

    /// Appends a slot that does not live. The first is the reserved one.
    pub fn add_vacancy(&mut self, item: &T) {
        self.slots.push(Slot { item: *item, generation: 0, is_living: false });
    }

    /// Takes the first vacant slot.
    pub fn insert(&mut self, item: &T) -> usize {
        loop {
            self.full_until += 1;
            while self.slots.len() <= self.full_until {
                self.add_vacancy(item);
            }
            let slot = &mut self.slots[self.full_until];
            if !slot.is_living {
                *slot = Slot { item: *item, generation: slot.generation + 1, is_living: true };
                self.count += 1;
                return self.full_until;
            }
        }
    }

    pub fn remove(&mut self, slot: usize) {
        self.slots[slot].is_living = false;
        self.full_until = self.full_until.min(slot - 1);
        self.count -= 1;
    }

    /// The first living slot after `slot`, which it is moved on to.
    #[inline(never)]
    pub fn next(&self, slot: &mut usize) -> Option<usize> {
        loop {
            *slot += 1;
            if self.slots.get(*slot)?.is_living {
                return Some(*slot);
            }
        }
    }

    pub fn id(&self, slot: usize, named: Named) -> f64 {
        let above = u64::from(self.slots[slot].generation) << 2 | named as u64;
        (above << INDEX_BITS | (slot - 1) as u64) as f64
    }

    pub fn find(&self, id: f64, named: Named) -> Option<usize> {
        let slot = (id as u64 % (1 << INDEX_BITS)) as usize + 1;
        (self.slots.get(slot)?.is_living && self.id(slot, named) == id).then_some(slot)
    }
}

impl<T> Index<usize> for Table<T> {
    type Output = T;

    fn index(&self, slot: usize) -> &T {
        &self.slots[slot].item
    }
}

impl<T> IndexMut<usize> for Table<T> {
    fn index_mut(&mut self, slot: usize) -> &mut T {
        &mut self.slots[slot].item
    }
}
