//! The graph of shapes that are near each other, and the contacts of those that touch.
//!
//! Most pairs are only near, so a pair is small, and gets a contact only while it needs one.

use super::NONE;
use super::shapes::Node;
use crate::Touch;
use ishigaki_core::math::Rotation;
use ishigaki_core::storage::{BitSet, Buffer, Storage};
use ishigaki_core::{BodyId, Contact, Dim, PairCache, ShapeId};

/// A few flags in one byte.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Flags(pub u8);

impl Flags {
    #[inline(always)]
    pub fn has(self, any_of: u8) -> bool {
        self.0 & any_of != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flag: u8, on: bool) {
        self.0 = if on { self.0 | flag } else { self.0 & !flag };
    }
}

/// Two shapes whose fattened bounds overlap.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    /// Manifolds are measured from the first, so that is the dynamic one, or else the smaller.
    pub shapes: [u32; 2],
    /// How much nearer the shapes can come before they need another look.
    pub slack: f32,
    pub contact: u32,
    /// The neighbours in each shape's list of pairs.
    next: [u32; 2],
    previous: [u32; 2],
    pub cache: PairCache,
    pub flags: Flags,
    /// The last look found something that the merge must act on.
    pub notable: bool,
}

impl Pair {
    /// One of the shapes is a sensor.
    pub const SENSOR: u8 = 1;
    /// Its touches are reported.
    pub const REPORTS: u8 = 2;
    /// One of the bodies may yet stick to the other.
    pub const STICKY: u8 = 4;
    /// The shapes met at the last look.
    pub const MEETS: u8 = 8;
    /// One shape is on its way through the other, which is one-way.
    pub const PASSING: u8 = 16;
    /// Its beginning has been reported, and its end has not.
    pub const ANNOUNCED: u8 = 32;
    /// It is gone, and lingers only until its end has been reported.
    pub const GHOST: u8 = 64;

    /// A ghost is in no list, and keeps in that room the ids that it will report.
    fn haunt(&mut self, Touch { bodies, shapes }: Touch) {
        let halves = |bits: u64| [bits as u32, (bits >> 32) as u32];
        (self.next, self.previous) = (halves(bodies[0].to_bits()), halves(bodies[1].to_bits()));
        self.shapes = halves(shapes[0].to_bits());
        let [index, generation] = halves(shapes[1].to_bits());
        (self.contact, self.slack) = (generation, f32::from_bits(index));
        self.flags.set(Self::GHOST, true);
    }

    /// The ids that a ghost keeps.
    pub fn remembered(&self) -> Touch {
        Touch {
            bodies: [self.next, self.previous]
                .map(|[index, generation]| BodyId::new(index, generation)),
            shapes: [
                ShapeId::new(self.shapes[0], self.shapes[1]),
                ShapeId::new(self.slack.to_bits(), self.contact),
            ],
        }
    }
}

/// What the world knows about a contact beyond what the solver needs.
#[derive(Clone, Copy)]
pub(super) struct Watch<D: Dim> {
    /// The bodies' rotations when the manifold was found.
    pub rotations: [D::Rotation; 2],
    /// How far the outline of each shape moves per radian, squared.
    pub radii_squared: [f32; 2],
    /// How far the bodies can move before the manifold is stale, squared; negative if it is.
    pub range_squared: f32,
    pub pair: u32,
    pub cache: PairCache,
    pub flags: Flags,
}

impl<D: Dim> Watch<D> {
    pub const STALE: f32 = -1.0;
    /// The surfaces touch, whether or not they press.
    pub const TOUCHES: u8 = 1;
    /// They are about to meet fast enough for an impact.
    pub const STRIKES: u8 = 2;
    /// The pair has events or sticking to see to.
    pub const OBSERVED: u8 = 4;
    /// The manifold has no points left.
    pub const PARTED: u8 = 8;
    /// Mortar holds it.
    pub const BONDED: u8 = 16;
    /// The manifold is that of a coming impact.
    pub const HIT: u8 = 32;
    /// The flags that the merge must act on.
    pub const NOTABLE: u8 = Self::OBSERVED | Self::PARTED;
}

pub(super) struct Pairs<D: Dim, S: Storage> {
    pub records: S::Pairs<Pair>,
    taken: BitSet<S::PairBits>,
    /// The number of slots taken.
    pub count: usize,
    /// Pairs with an awake body and no contact.
    pub probing: BitSet<S::PairBits>,
    /// Pairs that may have an event to report, or a joint to make.
    pub pending: BitSet<S::PairBits>,
    pub contacts: S::Pairs<Contact<D>>,
    pub watches: S::Pairs<Watch<D>>,
    pub living_contacts: BitSet<S::PairBits>,
    /// Contacts with an awake body.
    pub active_contacts: BitSet<S::PairBits>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Pairs<D, S> {
    taken, count, probing, pending, living_contacts, active_contacts
} { records, contacts, watches });

impl<D: Dim, S: Storage> Pairs<D, S> {
    pub const EMPTY: Self = Self {
        records: Buffer::EMPTY,
        taken: BitSet::EMPTY,
        count: 0,
        probing: BitSet::EMPTY,
        pending: BitSet::EMPTY,
        contacts: Buffer::EMPTY,
        watches: Buffer::EMPTY,
        living_contacts: BitSet::EMPTY,
        active_contacts: BitSet::EMPTY,
    };

    /// Adds a pair that is due for a look. Returns whether there was room.
    pub fn insert(&mut self, shapes: [u32; 2], flags: Flags, nodes: &mut [Node]) -> bool {
        let index = self.taken.first_absent();
        let next = shapes.map(|shape| nodes[shape as usize].first_pair);
        let cache = PairCache::default();
        let pair = Pair {
            shapes,
            slack: -1.0,
            contact: NONE,
            next,
            previous: [NONE; 2],
            cache,
            flags,
            notable: false,
        };
        let room = [&mut self.taken, &mut self.probing, &mut self.pending]
            .into_iter()
            .all(|set| set.reserve(index));
        if !(room && self.records.put(index as usize, pair)) {
            return false;
        }
        for side in 0..2 {
            let edge = 2 * index + side as u32;
            nodes[shapes[side] as usize].first_pair = edge;
            if let Some(after) = self.records.get_mut(next[side] as usize / 2) {
                after.previous[next[side] as usize % 2] = edge;
            }
        }
        self.taken.insert(index);
        self.probing.insert(index);
        self.count += 1;
        true
    }

    /// Removes a pair. With `unreported_end`, its slot stays taken until that has been reported.
    pub fn remove(&mut self, index: u32, unreported_end: Option<Touch>, nodes: &mut [Node]) {
        self.drop_contact(index);
        self.probing.remove(index);
        let Pair { shapes, next, previous, .. } = self.records[index as usize];
        for side in 0..2 {
            match self.records.get_mut(previous[side] as usize / 2) {
                Some(before) => before.next[previous[side] as usize % 2] = next[side],
                None => nodes[shapes[side] as usize].first_pair = next[side],
            }
            if let Some(after) = self.records.get_mut(next[side] as usize / 2) {
                after.previous[next[side] as usize % 2] = previous[side];
            }
        }
        if let Some(touch) = unreported_end {
            self.records[index as usize].haunt(touch);
            self.pending.insert(index);
        } else {
            self.release(index);
        }
    }

    /// Frees the slot of a pair that is in no list.
    pub fn release(&mut self, index: u32) {
        self.taken.remove(index);
        self.pending.remove(index);
        self.count -= 1;
    }

    /// Whether no pair needs a look or has anything to report.
    pub fn is_idle(&self) -> bool {
        self.probing.is_empty() && self.pending.is_empty() && self.active_contacts.is_empty()
    }

    pub fn is_living(&self, index: u32) -> bool {
        self.taken.contains(index) && !self.records[index as usize].flags.has(Pair::GHOST)
    }

    /// Takes a pair, and the other shape in it, from a shape's list and moves `cursor` on. That
    /// pair may then be removed.
    #[inline]
    pub fn next(&self, cursor: &mut u32) -> Option<(u32, u32)> {
        let (index, side) = (*cursor / 2, *cursor as usize % 2);
        let pair = self.records.get(index as usize)?;
        *cursor = pair.next[side];
        Some((index, pair.shapes[1 - side]))
    }

    /// A shape's pairs, each with the other shape in it.
    pub fn list(&self, node: Node) -> impl Iterator<Item = (u32, u32)> {
        let mut cursor = node.first_pair;
        core::iter::from_fn(move || self.next(&mut cursor))
    }

    /// Gives a pair an active contact that is due for a manifold. Returns whether there was room.
    pub fn add_contact(&mut self, index: u32, contact: Contact<D>) -> bool {
        let slot = self.living_contacts.first_absent();
        let pair = &mut self.records[index as usize];
        let observed =
            if pair.flags.has(Pair::REPORTS | Pair::STICKY) { Watch::<D>::OBSERVED } else { 0 };
        let watch = Watch {
            rotations: [D::Rotation::IDENTITY; 2],
            radii_squared: [0.0; 2],
            range_squared: Watch::<D>::STALE,
            pair: index,
            cache: pair.cache,
            flags: Flags(observed),
        };
        let room = self.living_contacts.reserve(slot)
            && self.active_contacts.reserve(slot)
            && self.watches.reserve(slot as usize + 1)
            && self.contacts.put(slot as usize, contact)
            && self.watches.put(slot as usize, watch);
        if room {
            pair.contact = slot;
            self.living_contacts.insert(slot);
            self.set_awake(index, true);
        }
        room
    }

    /// Takes a pair's contact away, if it has one, and makes the pair due for a look.
    pub fn drop_contact(&mut self, index: u32) {
        let pair = &mut self.records[index as usize];
        let slot = core::mem::replace(&mut pair.contact, NONE);
        if let Some(watch) = self.watches.get(slot as usize) {
            pair.cache = watch.cache;
            self.living_contacts.remove(slot);
            self.active_contacts.remove(slot);
        }
        self.set_awake(index, true);
    }

    /// Puts a pair into the coming steps, or takes it out.
    #[inline]
    pub fn set_awake(&mut self, index: u32, awake: bool) {
        let pair = &mut self.records[index as usize];
        pair.slack = -1.0;
        let (set, member) = if pair.contact == NONE {
            (&mut self.probing, index)
        } else {
            self.probing.remove(index);
            (&mut self.active_contacts, pair.contact)
        };
        if awake {
            set.insert(member)
        } else {
            set.remove(member)
        };
    }

    pub fn is_bonded(&self, index: u32) -> bool {
        let watch = self.watches.get(self.records[index as usize].contact as usize);
        watch.is_some_and(|watch| watch.flags.has(Watch::<D>::BONDED))
    }
}
