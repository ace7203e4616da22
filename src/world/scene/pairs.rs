//! The table of pairs: shapes whose fattened bounds overlap. Each pair is in the lists of both its
//! shapes.
//!
//! Most pairs are only near, so a pair is small, and has a [contact](super::contacts) only while it
//! needs one.

use super::index::{ContactIndex, End, PairIndex, ShapeIndex, Slot};
use super::table::{IndexSet, PerShape, Table, present};
use super::{Scene, flags};
use crate::{Pipeline, Touch};
use core::ops::{Index, IndexMut};
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Dim, PairCache};

flags! {
    PairFlags {
        /// One of the shapes is a sensor.
        SENSOR = 0,
        /// Its touches are reported.
        REPORTS = 1,
        /// One of the bodies may yet stick to the other.
        STICKY = 2,
        /// At the last narrowphase test, the shapes touched or were about to.
        MEETS = 3,
        /// One shape is on its way through the other, which is one-way.
        PASSING = 4,
        /// The beginning of a touch has been reported, and its end has not.
        ANNOUNCED = 5,
    }
}

#[derive(Clone, Copy)]
pub struct Pair {
    /// Manifolds are measured from the first, so that is the dynamic one, or else the smaller.
    pub shapes: [ShapeIndex; 2],
    /// How much nearer the shapes can come before they need another narrowphase test.
    pub slack: f32,
    pub contact: ContactIndex,
    /// The neighbours in each shape's list.
    pub(super) next: [End<PairIndex>; 2],
    previous: [End<PairIndex>; 2],
    pub cache: PairCache,
    pub flags: PairFlags,
    /// The last test, on some thread, found something that the serial merge must act on.
    pub needs_merge: bool,
}

impl Pair {
    /// A slack that is used up, so that the pair is tested in the next step.
    pub(super) const NO_SLACK: f32 = -1.0;

    #[inline]
    pub fn has_contact(&self) -> bool {
        self.contact != ContactIndex::NONE
    }
}

/// A pair that is removed while its shapes touch keeps its slot until that end has been reported.
/// It then holds ids, since its shapes may be gone.
#[derive(Clone, Copy)]
pub enum PairSlot {
    Living(Pair),
    TouchEnded(Touch),
    SensorLeft(Touch),
}

const _: () = assert!(size_of::<PairSlot>() == size_of::<Pair>());

type PairSet<S> = IndexSet<PairIndex, <S as Storage>::PairBits>;

pub struct Pairs<S: Storage> {
    pub slots: Table<PairIndex, S::Pairs<PairSlot>>,
    /// The head of each shape's list.
    pub(super) first: PerShape<S, End<PairIndex>>,
    taken: PairSet<S>,
    /// Pairs with an awake body and no contact.
    pub probing: PairSet<S>,
    /// Pairs that may have an event to report, or a joint to make.
    pub pending: PairSet<S>,
}

ishigaki_core::clone_in_place!(impl[S: Storage] Pairs<S> { slots, first, taken, probing, pending });

impl<S: Storage> Pairs<S> {
    pub const EMPTY: Self = Self {
        slots: Table::EMPTY,
        first: Table::EMPTY,
        taken: IndexSet::EMPTY,
        probing: IndexSet::EMPTY,
        pending: IndexSet::EMPTY,
    };

    pub const CAPACITY: usize = <S::Pairs<PairSlot>>::LIMIT;

    /// The number of slots taken.
    #[inline]
    pub fn count(&self) -> usize {
        self.taken.len()
    }

    /// Gives a new shape an empty list. Returns whether there was room.
    pub(super) fn admit(&mut self, shape: ShapeIndex) -> bool {
        self.first.put(shape, End::NONE)
    }

    #[inline(always)]
    pub(super) fn get(&self, pair: PairIndex) -> Option<&Pair> {
        if let PairSlot::Living(pair) = self.slots.get(pair)? { Some(pair) } else { None }
    }

    #[inline(always)]
    fn get_mut(&mut self, pair: PairIndex) -> Option<&mut Pair> {
        if let PairSlot::Living(pair) = self.slots.get_mut(pair)? { Some(pair) } else { None }
    }

    /// The pair in any slot, if it has one.
    pub fn living(&self, pair: PairIndex) -> Option<&Pair> {
        self.get(pair).filter(|_| self.taken.contains(pair))
    }

    /// Adds a pair that is due for a test. Returns whether there was room.
    pub fn insert(&mut self, shapes: [ShapeIndex; 2], flags: PairFlags) -> bool {
        let index = self.taken.first_absent();
        let next = [self.first[shapes[0]], self.first[shapes[1]]];
        let pair = Pair {
            shapes,
            slack: Pair::NO_SLACK,
            contact: ContactIndex::NONE,
            next,
            previous: [End::NONE; 2],
            cache: PairCache::default(),
            flags,
            needs_merge: false,
        };
        let room = [&mut self.taken, &mut self.probing, &mut self.pending]
            .into_iter()
            .all(|set| set.reserve(index));
        if !(room && self.slots.put(index, PairSlot::Living(pair))) {
            return false;
        }
        for side in 0..2 {
            let end = End::new(index, side);
            self.first[shapes[side]] = end;
            if let Some(after) = self.get_mut(next[side].index()) {
                after.previous[next[side].side()] = end;
            }
        }
        self.taken.insert(index);
        self.probing.insert(index);
        true
    }

    /// Takes a pair out of its shapes' lists.
    fn unlink(&mut self, pair: PairIndex) {
        let Pair { shapes, next, previous, .. } = self[pair];
        for side in 0..2 {
            match self.get_mut(previous[side].index()) {
                Some(before) => before.next[previous[side].side()] = next[side],
                None => self.first[shapes[side]] = next[side],
            }
            if let Some(after) = self.get_mut(next[side].index()) {
                after.previous[next[side].side()] = previous[side];
            }
        }
        self.probing.remove(pair);
    }

    /// Frees the slot of a pair that is in no list.
    pub fn release(&mut self, pair: PairIndex) {
        self.taken.remove(pair);
        self.pending.remove(pair);
    }
}

impl<S: Storage> Index<PairIndex> for Pairs<S> {
    type Output = Pair;

    #[inline(always)]
    fn index(&self, pair: PairIndex) -> &Pair {
        present(self.get(pair))
    }
}

impl<S: Storage> IndexMut<PairIndex> for Pairs<S> {
    #[inline(always)]
    fn index_mut(&mut self, pair: PairIndex) -> &mut Pair {
        present(self.get_mut(pair))
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Scene<D, S, P> {
    /// Removes a pair, with its contact.
    pub fn remove_pair(&mut self, pair: PairIndex) {
        self.drop_contact(pair);
        self.pairs.unlink(pair);
        let Pair { shapes, flags, .. } = self.pairs[pair];
        if P::HAS_TOUCH_EVENTS && flags.has(PairFlags::ANNOUNCED) {
            let touch = self.touch(shapes);
            self.pairs.slots[pair] = if flags.has(PairFlags::SENSOR) {
                PairSlot::SensorLeft(touch)
            } else {
                PairSlot::TouchEnded(touch)
            };
            self.pairs.pending.insert(pair);
        } else {
            self.pairs.release(pair);
        }
    }

    /// The ids of two shapes and their bodies; a sensor comes first.
    pub fn touch(&self, [a, b]: [ShapeIndex; 2]) -> Touch {
        let [a, b] = if self.shapes[b].collider.sensor { [b, a] } else { [a, b] };
        Touch {
            bodies: self.bodies.ids(self.bodies_of([a, b])),
            shapes: [self.shapes.id(a), self.shapes.id(b)],
        }
    }
}
