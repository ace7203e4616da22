//! A list of bodies in borrowed memory.

use crate::world::scene::BodyIndex;
use ishigaki_core::storage::sort_by_key;

/// A stack or a queue of bodies. It has room for each body once.
pub struct Worklist<'a> {
    slots: &'a mut [u32],
    len: usize,
}

impl<'a> Worklist<'a> {
    #[inline]
    pub(super) fn new(slots: &'a mut [u32]) -> Self {
        Self { slots, len: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn push(&mut self, body: BodyIndex) {
        self.slots[self.len] = body.0;
        self.len += 1;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<BodyIndex> {
        self.len = self.len.checked_sub(1)?;
        self.slots.get(self.len).copied().map(BodyIndex)
    }

    #[inline]
    pub fn get(&self, rank: usize) -> Option<BodyIndex> {
        self.slots.get(rank).filter(|_| rank < self.len).copied().map(BodyIndex)
    }

    /// The bodies, first in first out.
    pub fn iter(&self) -> impl Iterator<Item = BodyIndex> {
        self.slots.iter().take(self.len).copied().map(BodyIndex)
    }

    /// [`iter`](Self::iter) for as long as the memory is borrowed.
    pub fn into_bodies(self) -> impl Iterator<Item = BodyIndex> + use<'a> {
        self.slots.iter().take(self.len).copied().map(BodyIndex)
    }

    pub fn sort_by(&mut self, key: impl Fn(BodyIndex) -> f32) {
        sort_by_key(&mut self.slots[..self.len], |&body| key(BodyIndex(body)));
    }
}
