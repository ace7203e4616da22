//! Keeps a contact for each two bodies whose fattened bounds overlap.

use crate::Aabb;
use crate::contact::Contact;
use crate::list::List;
use crate::scene::Scene;
use crate::table::RESERVED;
use core::ops::ControlFlow;
use ishigaki_broadphase::{BroadPhase, D2, Growable, SpatialHash};

/// Fattened bounds hold a body's path for this many seconds.
const HORIZON: f32 = 1.0 / 60.0;
/// Bounds with this many times their padding to spare, as after a fast flight, are made anew.
const LOOSEST: f32 = 4.0;
/// The engine's usual limit on pairs. It bounds the cost of many bodies in one place.
const PAIRS_PER_BODY: usize = 48;
const SPARE_PAIRS: usize = 8192;

pub struct Pairs {
    pub hash: SpatialHash<D2, Growable>,
    pub contacts: List<Contact>,
    /// By body, the head of the list of contacts that have it first.
    heads: List<Option<u32>>,
    /// The result of the last search.
    pub neighbors: List<usize>,
    /// How many pairs have found no room since all bodies last searched.
    pub missed: usize,
}

impl Pairs {
    pub const fn new() -> Self {
        Self {
            hash: SpatialHash::new(),
            contacts: List::EMPTY,
            heads: List::EMPTY,
            neighbors: List::EMPTY,
            missed: 0,
        }
    }

    #[inline(never)]
    fn bounds(&self, body: usize) -> Option<Aabb> {
        self.hash.bounds(body as u32)
    }

    /// Lists the `neighbors` whose fattened bounds overlap those of `body`.
    #[inline(never)]
    pub fn search(&mut self, body: usize) {
        self.neighbors.clear();
        let Some(bounds) = self.bounds(body) else { return };
        self.hash.query(&bounds, |other| {
            if other as usize != body {
                self.neighbors.push(other as usize);
            }
            ControlFlow::Continue(())
        });
    }

    #[inline(never)]
    pub fn find(&self, bodies: [usize; 2]) -> Option<usize> {
        let mut next = *self.heads.get(bodies[0])?;
        loop {
            let index = next? as usize;
            if self.contacts[index].bodies[1] == bodies[1] {
                return Some(index);
            }
            next = self.contacts[index].next;
        }
    }

    /// Puts a contact at the head of its list, and returns the old head.
    #[inline(never)]
    fn link(&mut self, body: usize, contact: usize) -> Option<u32> {
        while self.heads.len() <= body {
            self.heads.push(None);
        }
        self.heads[body].replace(contact as u32)
    }

    /// Removes the contacts that are dropped or apart. The others keep their order.
    pub fn prune(&mut self) {
        self.heads.clear();
        let mut kept = 0;
        for index in 0..self.contacts.len() {
            let [a, b] = self.contacts[index].bodies;
            if self.bounds(a).zip(self.bounds(b)).is_some_and(|(a, b)| a.overlaps(&b)) {
                self.contacts[kept] = self.contacts[index];
                self.contacts[kept].next = self.link(a, kept);
                kept += 1;
            }
        }
        self.contacts.truncate(kept);
    }
}

impl Scene {
    /// Two bodies in the order of their contact: a dynamic one first, and of two the later.
    pub fn ordered(&self, a: usize, b: usize) -> [usize; 2] {
        let keeps_order = self.bodies[a].is_dynamic() && (a > b || !self.bodies[b].is_dynamic());
        if keeps_order { [a, b] } else { [b, a] }
    }

    /// Sees that a body has a contact with all that it may reach in `lookahead` seconds.
    pub fn follow(&mut self, slot: usize, lookahead: f32) {
        let body = &self.bodies[slot];
        let needed = body.reach(lookahead, body.tolerances(self.unit).margin());
        if !self.pairs.bounds(slot).is_some_and(|fattened| fattened.contains(&needed)) {
            self.find_pairs(slot);
        }
    }

    /// Shrinks bounds that have become too loose, and looks again for pairs that found no room.
    pub fn review_pairs(&mut self, slot: usize, some_are_missing: bool) {
        let body = &self.bodies[slot];
        let loosest = body.reach(2.0 * HORIZON, LOOSEST * body.tolerances(self.unit).padding());
        let width = |bounds: Aabb| (bounds.max - bounds.min).element_sum();
        if some_are_missing
            || self.pairs.bounds(slot).is_some_and(|old| width(old) > width(loosest))
        {
            self.find_pairs(slot);
        }
    }

    /// Gives a body new fattened bounds, and a contact with each neighbour that lacks one.
    #[inline(never)]
    pub fn find_pairs(&mut self, slot: usize) {
        let body = &self.bodies[slot];
        let bounds = body.reach(HORIZON, body.tolerances(self.unit).padding());
        if self.pairs.hash.set(slot as u32, &bounds).is_err() {
            // Either memory is full, or the body has left the range and is about to be set aside.
            if body.is_in_range(self.unit) {
                crate::trap()
            }
            return;
        }
        self.pairs.search(slot);
        for neighbor in 0..self.pairs.neighbors.len() {
            let pair = self.ordered(slot, self.pairs.neighbors[neighbor]);
            if !self.bodies[pair[0]].is_dynamic() {
                continue;
            }
            let index = self.pairs.contacts.len();
            let is_full = index >= self.bodies.count * PAIRS_PER_BODY + SPARE_PAIRS;
            if self.pairs.find(pair).is_some() {
                continue;
            }
            // Walls always hold.
            if is_full && self.bodies[pair[1]].is_dynamic() {
                self.pairs.missed += 1;
                continue;
            }
            let next = self.pairs.link(pair[0], index);
            let contact = Contact::new(pair, next, self.may_collide(pair));
            self.pairs.contacts.push(contact);
            self.near.push(index);
        }
    }

    fn may_collide(&self, [a, b]: [usize; 2]) -> bool {
        let mut cursor = RESERVED;
        while let Some(slot) = self.joints.next(&mut cursor) {
            let joint = &self.joints[slot];
            if !joint.collide && (joint.bodies == [a, b] || joint.bodies == [b, a]) {
                return false;
            }
        }
        true
    }
}
