//! The table of pairs: shapes whose fattened bounds overlap. Each pair is in the lists of both its
//! shapes.
//!
//! Most pairs are only near, so a pair is small, and has a [contact](super::contacts) only while it
//! needs one.
//!
//! Where a shape has many convex parts, each two parts that are near make a pair. Such pairs of the
//! same two shapes are *siblings*. They follow each other in the first shape's list, by ascending parts.

use super::index::{ContactIndex, End, PairIndex, ShapeIndex, Slot};
use super::table::{IndexSet, PerShape, Table, present};
use super::{Scene, flags};
use crate::{Pipeline, Touch};
use core::ops::{Index, IndexMut};
use ishigaki_core::lanes::HAS_PREFETCH;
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
        /// Its parts touch, and a sibling has announced that the shapes do.
        SECONDED = 6,
        /// Scratch: its parts are no longer near.
        STALE = 7,
    }
}

/// One convex part of each of two shapes: a piece of an outline, and a piece or a facet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartIndices(u32);

impl PartIndices {
    /// For shapes that are convex.
    pub const WHOLE: Self = Self(0);

    #[inline]
    pub fn new([first, second]: [u32; 2]) -> Self {
        Self(first << 24 | second)
    }

    #[inline]
    pub fn get(self, side: usize) -> u32 {
        if side == 0 { self.0 >> 24 } else { self.0 & 0xff_ffff }
    }
}

/// What a pair is of.
pub type PairKey = ([ShapeIndex; 2], PartIndices);

#[derive(Clone, Copy)]
pub struct Pair {
    /// Manifolds are measured from the first, so that is the dynamic one, or else the smaller.
    pub shapes: [ShapeIndex; 2],
    pub parts: PartIndices,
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

ishigaki_core::flat!(impl[] PartIndices { 0 });
ishigaki_core::flat!(impl[] Pair { parts, slack, next, cache, flags, needs_merge });

impl Pair {
    /// A slack that is used up, so that the pair is tested in the next step.
    pub const NO_SLACK: f32 = -1.0;

    /// One that is to be filled from saved bytes, and then [linked](Scene::link_pairs).
    pub fn unlinked() -> Self {
        Self::new(([ShapeIndex::NONE; 2], PartIndices::WHOLE), PairFlags::default())
    }

    #[inline]
    fn new((shapes, parts): PairKey, flags: PairFlags) -> Self {
        Self {
            shapes,
            parts,
            slack: Self::NO_SLACK,
            contact: ContactIndex::NONE,
            next: [End::NONE; 2],
            previous: [End::NONE; 2],
            cache: PairCache::default(),
            flags,
            needs_merge: false,
        }
    }

    #[inline]
    pub fn key(&self) -> PairKey {
        (self.shapes, self.parts)
    }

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

/// Where a new pair goes among its siblings.
#[derive(Clone, Copy)]
pub enum Place {
    /// It has none.
    First,
    Before(PairIndex),
    After(PairIndex),
}

/// How many lists are [prefetched](Pairs::prefetch_lists) side by side.
const LISTS_AT_ONCE: usize = 16;
/// So many pairs, with their contacts, stay in a megabyte of cache.
const CACHED_PAIRS: usize = 8192;

pub type PairSet<S> = IndexSet<PairIndex, <S as Storage>::PairBits>;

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

ishigaki_core::flat!(impl[S: Storage] Pairs<S>, at ShapeIndex { first });
ishigaki_core::flat!(impl[S: Storage] Pairs<S>, at PairIndex { probing, pending });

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

    /// The pairs of a shape.
    pub fn of_shape(&self, shape: ShapeIndex) -> impl Iterator<Item = &Pair> {
        let mut end = self.first[shape];
        core::iter::from_fn(move || {
            self.get(end.index()).inspect(|pair| end = pair.next[end.side()])
        })
    }

    /// Has the pairs of some shapes brought into the cache. Along one list each miss waits for the last,
    /// but those of several lists overlap.
    pub fn prefetch_lists(&self, shapes: impl Iterator<Item = ShapeIndex>) {
        if !HAS_PREFETCH || self.count() < CACHED_PAIRS {
            return;
        }
        let (mut ends, mut len) = ([End::NONE; LISTS_AT_ONCE], 0);
        for (end, shape) in ends.iter_mut().zip(shapes) {
            (*end, len) = (self.first[shape], len + 1);
        }
        while len > 0 {
            for rank in 0..core::mem::take(&mut len) {
                let end = ends[rank % LISTS_AT_ONCE];
                let next = self.get(end.index()).map_or(End::NONE, |pair| pair.next[end.side()]);
                self.slots.prefetch(next.index());
                ends[len % LISTS_AT_ONCE] = next;
                len += usize::from(next != End::NONE);
            }
        }
    }

    /// The first of the pairs that have these shapes, in this order.
    pub fn eldest(&self, shapes: [ShapeIndex; 2]) -> Option<PairIndex> {
        let mut end = self.first[shapes[0]];
        loop {
            let pair = self.get(end.index())?;
            if pair.shapes == shapes {
                return Some(end.index());
            }
            end = pair.next[end.side()];
        }
    }

    /// The sibling after a pair.
    #[inline]
    pub fn next_sibling(&self, pair: PairIndex) -> Option<PairIndex> {
        self.sibling_at(pair, self[pair].next[0])
    }

    /// Whether a slot has a pair, with no sibling before it.
    pub fn is_eldest(&self, pair: PairIndex) -> bool {
        self.living(pair).is_some() && self.previous_sibling(pair).is_none()
    }

    fn previous_sibling(&self, pair: PairIndex) -> Option<PairIndex> {
        self.sibling_at(pair, self[pair].previous[0])
    }

    #[inline]
    fn sibling_at(&self, pair: PairIndex, end: End<PairIndex>) -> Option<PairIndex> {
        self.get(end.index()).filter(|other| other.shapes == self[pair].shapes).map(|_| end.index())
    }

    /// All the siblings of a pair, the nearest first each way.
    pub fn siblings(&self, pair: PairIndex) -> impl Iterator<Item = PairIndex> {
        use core::iter::successors;
        let earlier = successors(self.previous_sibling(pair), |&at| self.previous_sibling(at));
        earlier.chain(successors(self.next_sibling(pair), |&at| self.next_sibling(at)))
    }

    /// Has a `sibling` stand for the touch of two shapes that has been announced.
    pub fn hand_over_touch(&mut self, sibling: PairIndex) {
        self[sibling].flags.set(PairFlags::ANNOUNCED, true);
        self[sibling].flags.set(PairFlags::SECONDED, false);
    }

    /// Adds a pair that is due for a test, at `place` in its first shape's list. Returns it if there
    /// was room.
    pub fn insert(
        &mut self,
        (shapes, parts): PairKey,
        flags: PairFlags,
        place: Place,
    ) -> Option<PairIndex> {
        let index = self.taken.first_absent();
        let (previous, next) = match place {
            Place::First => (End::NONE, self.first[shapes[0]]),
            Place::Before(sibling) => (self[sibling].previous[0], End::new(sibling, 0)),
            Place::After(sibling) => (End::new(sibling, 0), self[sibling].next[0]),
        };
        let (previous, next) = ([previous, End::NONE], [next, self.first[shapes[1]]]);
        let pair = Pair { next, previous, ..Pair::new((shapes, parts), flags) };
        if !self.put(index, PairSlot::Living(pair)) {
            return None;
        }
        for side in 0..2 {
            let end = End::new(index, side);
            *self.link_after(previous[side], shapes[side]) = end;
            if let Some(after) = self.get_mut(next[side].index()) {
                after.previous[next[side].side()] = end;
            }
        }
        self.taken.insert(index);
        self.probing.insert(index);
        Some(index)
    }

    #[inline]
    fn put(&mut self, index: PairIndex, slot: PairSlot) -> bool {
        let sets = [&mut self.taken, &mut self.probing, &mut self.pending];
        sets.into_iter().all(|set| set.reserve(index)) && self.slots.put(index, slot)
    }

    /// The slots that are taken, ascending.
    pub fn taken(&self) -> &PairSet<S> {
        &self.taken
    }

    /// Appends a saved slot, which is in no list, or with `None` a vacant one. Returns it if there was room.
    pub fn push_slot(&mut self, slot: Option<PairSlot>) -> Option<PairIndex> {
        let index = PairIndex(self.slots.len() as u32);
        self.put(index, slot.unwrap_or(PairSlot::Living(Pair::unlinked()))).then(|| {
            self.taken.set(index, slot.is_some());
            self.pending.set(index, slot.is_some_and(|slot| !matches!(slot, PairSlot::Living(_))));
            index
        })
    }

    /// The link that follows `end` in a shape's list, or with none its head.
    #[inline]
    fn link_after(&mut self, end: End<PairIndex>, shape: ShapeIndex) -> &mut End<PairIndex> {
        match self.slots.get_mut(end.index()) {
            Some(PairSlot::Living(pair)) => &mut pair.next[end.side()],
            _ => &mut self.first[shape],
        }
    }

    /// Takes a pair out of its shapes' lists.
    fn unlink(&mut self, pair: PairIndex) {
        let Pair { shapes, next, previous, .. } = self[pair];
        for side in 0..2 {
            *self.link_after(previous[side], shapes[side]) = next[side];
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
    /// Follows the saved list of each shape, and gives the [unlinked](Pair::unlinked) pairs in it their
    /// shapes and their links back. Returns false if a list is broken, or comes to an end twice.
    pub fn link_pairs(&mut self) -> bool {
        let pairs = &mut self.pairs;
        for shape in self.shapes.living.iter() {
            let (mut before, mut end) = (End::NONE, pairs.first[shape]);
            while end != End::NONE {
                let (index, side) = (end.index(), end.side());
                if pairs.living(index).is_none_or(|pair| pair.shapes[side] != ShapeIndex::NONE) {
                    return false;
                }
                let pair = &mut pairs[index];
                (pair.shapes[side], pair.previous[side]) = (shape, before);
                (before, end) = (end, pair.next[side]);
            }
        }
        true
    }

    /// Removes a pair, with its contact.
    pub fn remove_pair(&mut self, pair: PairIndex) {
        self.drop_contact(pair);
        let Pair { shapes, flags, .. } = self.pairs[pair];
        let is_announced = P::HAS_TOUCH_EVENTS && flags.has(PairFlags::ANNOUNCED);
        let heir = self.pairs.siblings(pair).next().filter(|_| S::HAS_GEOMETRY && is_announced);
        self.pairs.unlink(pair);
        if let Some(heir) = heir {
            // It reports the end, unless it or another still touches.
            self.pairs.hand_over_touch(heir);
            self.pairs.pending.insert(heir);
            self.pairs.release(pair);
        } else if is_announced {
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
