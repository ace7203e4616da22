//! Union-find over bodies, in borrowed memory.

use crate::world::scene::{BodyIndex, flags};

flags! {
    /// What is true of some part of an island.
    IslandFlags {
        /// It has not been at rest for long enough.
        RESTLESS = 0,
        /// It presses on, or is joined to, something immovable.
        GROUNDED = 1,
        /// It moves, however slowly.
        DRIFTS = 2,
        /// It is restless, and not about to sleep.
        LIVELY = 3,
    }
}

/// Set in the word of a root, whose other bits are its island's flags. Any other body's word is its
/// parent, and no index is this large.
const ROOT: u32 = 1 << 31;

/// Disjoint sets of bodies, each with the flags of all its members.
pub struct Forest<'a> {
    words: &'a mut [u32],
}

impl<'a> Forest<'a> {
    /// Only the bodies that are then [planted](Self::plant) are in it.
    pub fn new(words: &'a mut [u32]) -> Self {
        Self { words }
    }

    /// Makes a body a set of its own.
    #[inline]
    pub fn plant(&mut self, body: BodyIndex, flags: IslandFlags) {
        self.words[body.0 as usize] = ROOT | u32::from(flags.0);
    }

    /// Merges the sets of two bodies, which may be the same, and adds `flags`.
    #[inline]
    pub fn unite(&mut self, a: BodyIndex, b: BodyIndex, flags: IslandFlags) {
        let (a, b) = (self.root(a), self.root(b));
        let (parent, child) = (a.min(b), a.max(b));
        let united = self.words[parent] | self.words[child] | u32::from(flags.0);
        self.words[child] = parent as u32;
        self.words[parent] = united;
    }

    /// The flags of a body's set.
    #[inline]
    pub fn flags(&mut self, body: BodyIndex) -> IslandFlags {
        IslandFlags(self.words[self.root(body)] as u8)
    }

    /// The root of a body's set. Path compression shortens the next search.
    #[inline]
    fn root(&mut self, body: BodyIndex) -> usize {
        let mut root = body.0 as usize;
        while self.words[root] & ROOT == 0 {
            root = self.words[root] as usize;
        }
        let mut below = body.0 as usize;
        while below != root {
            below = core::mem::replace(&mut self.words[below], root as u32) as usize;
        }
        root
    }
}
