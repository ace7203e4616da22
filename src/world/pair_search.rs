//! Finds the pairs of the shapes whose bounds have changed, and drops those that have parted.

use super::pair_rules::Rules;
use super::pairs::Pair;
use super::shapes::Shapes;
use super::{NONE, World};
use crate::{Pipeline, StepReport, Touch};
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Aabb, BroadPhase, Dim};

/// The state of one search with respect to the limit on pairs.
struct Budget {
    limit: usize,
    /// Pairs that found no room, or had to give theirs up.
    dropped: usize,
    /// How far the hunt for pairs to evict has come: through the table once for pairs with no
    /// contact, and then once for any.
    hunted: usize,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    pub(super) fn find_pairs(&mut self, report: &mut StepReport) {
        let mut budget = Budget { limit: self.pair_limit(), dropped: 0, hunted: 0 };
        // If the heap is exhausted, the list is short and the rest are counted as dropped.
        let _ = self.found.grow(self.shapes.records.len(), 0);
        let mut cursor = 0;
        while let Some(shape) = self.shapes.unpaired.next(&mut cursor) {
            if let Some(bounds) = self.broadphase.bounds(shape) {
                self.mark_partners(shape, &bounds);
                self.add_partners(shape, &bounds, &mut budget);
            }
        }
        if budget.dropped > 0 {
            report.pairs_needed = report.pairs_needed.max(Some(self.pairs.count + budget.dropped));
        }
    }

    /// Marks the shapes that `shape` is paired with, and drops the pairs that are out of reach.
    fn mark_partners(&mut self, shape: u32, bounds: &Aabb<D>) {
        let mut cursor = self.shapes.nodes[shape as usize].first_pair;
        while let Some((pair, other)) = self.pairs.next(&mut cursor) {
            if self.broadphase.bounds(other).is_some_and(|other| other.overlaps(bounds))
                || self.pairs.is_bonded(pair)
            {
                self.shapes.nodes[other as usize].partner_of = shape;
            } else {
                self.remove_pair(pair);
            }
        }
    }

    fn add_partners(&mut self, shape: u32, bounds: &Aabb<D>, budget: &mut Budget) {
        let (dropped_before, full) = (budget.dropped, self.pairs.count >= budget.limit);
        let (mut dropped, mut incomplete) = (0, false);
        // A pair that is dropped is met from both its shapes, and counted from the first.
        let counts = |shapes: &Shapes<D, S>, other| {
            usize::from(other > shape || !shapes.unpaired.contains(other))
        };
        let rules = Rules { bodies: &self.bodies, shapes: &self.shapes, joints: &self.joints };
        let is_new = |other: u32| {
            if other == shape
                || self.shapes.nodes[other as usize].partner_of == shape
                || !rules.may_pair([shape, other])
            {
                return false;
            }
            let hopeless = full && !rules.is_anchored([shape, other]);
            if hopeless {
                (dropped, incomplete) = (dropped + counts(&self.shapes, other), true);
            }
            !hopeless
        };
        let count = self.broadphase.sorted_query(bounds, is_new, &mut self.found);
        budget.dropped += dropped + count.saturating_sub(self.found.len());

        let mut starved = false;
        for rank in 0..count.min(self.found.len()) {
            let other = self.found[rank];
            let anchored = self.rules().is_anchored([shape, other]);
            let room = self.pairs.count < budget.limit || anchored && self.evict(budget);
            let (shapes, flags) = self.describe_pair([shape, other]);
            if !(room && self.pairs.insert(shapes, flags, &mut self.shapes.nodes)) {
                budget.dropped += counts(&self.shapes, other);
                incomplete = true;
                starved |= anchored;
                // The moving shape of the two must try again, and keep itself out of the other.
                if anchored && shapes[0] != shape {
                    self.shapes.records[other as usize].starved = true;
                    self.shapes.unpaired.insert(other);
                }
            }
        }
        self.shapes.records[shape as usize].starved = starved;
        if !incomplete && budget.dropped == dropped_before {
            self.shapes.unpaired.remove(shape);
        }
    }

    /// Makes room by dropping a pair of two dynamic bodies. Returns whether there was one.
    fn evict(&mut self, budget: &mut Budget) -> bool {
        let slots = self.pairs.records.len();
        while budget.hunted < 2 * slots {
            let (index, any) = ((budget.hunted % slots) as u32, budget.hunted >= slots);
            budget.hunted += 1;
            let pair = self.pairs.records[index as usize];
            if self.pairs.is_living(index)
                && (any || pair.contact == NONE)
                && !self.rules().is_anchored(pair.shapes)
                && !self.pairs.is_bonded(index)
            {
                self.remove_pair(index);
                self.shapes.unpaired.insert(pair.shapes[0]);
                budget.dropped += 1;
                if self.pairs.count < budget.limit {
                    return true;
                }
            }
        }
        false
    }

    /// Removes a pair, and wakes bodies that leant on each other through it.
    pub(super) fn remove_pair(&mut self, index: u32) {
        self.wake_contact(index);
        let pair = &self.pairs.records[index as usize];
        let (shapes, end) =
            (pair.shapes, pair.flags.has(Pair::ANNOUNCED).then(|| self.touch(pair)));
        self.pairs.remove(index, end, &mut self.shapes.nodes);
        for shape in shapes {
            self.shapes.nodes[shape as usize].partner_of = NONE;
        }
    }

    /// Removes all the pairs of a shape.
    pub(super) fn unpair(&mut self, shape: u32) {
        let mut cursor = self.shapes.nodes[shape as usize].first_pair;
        while let Some((pair, _)) = self.pairs.next(&mut cursor) {
            self.remove_pair(pair);
        }
    }

    /// Removes the pairs of a shape that the rules no longer allow, and has it look for ones that they now do.
    pub(super) fn drop_forbidden_pairs(&mut self, shape: u32) {
        let mut cursor = self.shapes.nodes[shape as usize].first_pair;
        while let Some((pair, other)) = self.pairs.next(&mut cursor) {
            if !self.rules().may_pair([shape, other]) {
                self.remove_pair(pair);
            }
        }
        self.shapes.unpaired.insert(shape);
    }

    /// Has the pairs of a shape that has jumped or changed looked at afresh.
    pub(super) fn review_pairs(&mut self, shape: u32) {
        self.drop_forbidden_pairs(shape);
        let mut cursor = self.shapes.nodes[shape as usize].first_pair;
        while let Some((index, _)) = self.pairs.next(&mut cursor) {
            let pair = self.pairs.records[index as usize];
            let (shapes, flags) = self.describe_pair(pair.shapes);
            let reordered =
                shapes != pair.shapes && !self.bodies.is_dynamic(self.shapes.body(pair.shapes[0]));
            if reordered || flags.has(Pair::REPORTS) != pair.flags.has(Pair::REPORTS) {
                self.remove_pair(index);
                continue;
            }
            self.wake_contact(index);
            self.pairs.drop_contact(index);
            self.pairs.records[index as usize].flags.set(Pair::STICKY, flags.has(Pair::STICKY));
        }
    }

    /// The ids of a living pair; a sensor comes first.
    pub(super) fn touch(&self, pair: &Pair) -> Touch {
        let mut shapes = pair.shapes;
        if self.shapes.records[shapes[1] as usize].collider.sensor {
            shapes.swap(0, 1);
        }
        Touch {
            bodies: shapes.map(|shape| self.bodies.id(self.shapes.body(shape))),
            shapes: shapes.map(|shape| self.shapes.id(shape)),
        }
    }
}
