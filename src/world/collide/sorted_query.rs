//! Walking the broadphase in an order that does not depend on it.

use crate::world::scene::ShapeIndex;
use core::ops::ControlFlow;
use ishigaki_core::{Aabb, BroadPhase, Dim};

/// The size of the window, in words of 32 shapes. It lies on the stack.
const WINDOW_WORDS: usize = if cfg!(target_os = "none") { 8 } else { 128 };

/// Lists the shapes in a region in ascending order, whatever order the broadphase has, with no
/// allocation: it queries once for each window of indices that has any.
pub struct SortedQuery<D: Dim> {
    region: Aabb<D>,
    /// The index of the first bit.
    base: u32,
    bits: [u32; WINDOW_WORDS],
    /// The first word that may have bits left.
    word: usize,
    /// The least proxy beyond the window.
    beyond: Option<u32>,
}

impl<D: Dim> SortedQuery<D> {
    pub fn new(region: Aabb<D>) -> Self {
        Self { region, base: 0, bits: [0; _], word: WINDOW_WORDS, beyond: Some(0) }
    }

    pub fn next(&mut self, broadphase: &impl BroadPhase<D>) -> Option<ShapeIndex> {
        loop {
            while let Some(word) = self.bits.get_mut(self.word) {
                if *word != 0 {
                    let bit = word.trailing_zeros();
                    *word &= *word - 1;
                    return Some(ShapeIndex(self.base + 32 * self.word as u32 + bit));
                }
                self.word += 1;
            }
            (self.base, self.word) = (self.beyond.take()?, 0);
            broadphase.query(&self.region, |proxy| {
                if let Some(bit) = proxy.checked_sub(self.base) {
                    match self.bits.get_mut(bit as usize / 32) {
                        Some(word) => *word |= 1 << (bit % 32),
                        None => {
                            self.beyond = Some(self.beyond.map_or(proxy, |least| least.min(proxy)))
                        }
                    }
                }
                ControlFlow::Continue(())
            });
        }
    }
}
