//! Finds the pairs of the shapes whose bounds have changed, and drops those that have parted.

use super::pair_rules::Rules;
use super::pairs::Pair;
use super::{NONE, World};
use crate::{Pipeline, StepReport, Touch};
use core::ops::ControlFlow;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Aabb, BroadPhase, Dim};

/// The state of one search with respect to the limit on pairs.
struct Budget {
    limit: usize,
    /// How far the hunt for pairs to evict has come: through the table once for pairs with no
    /// contact, and then once for any.
    hunted: usize,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    pub(super) fn find_pairs(&mut self, report: &mut StepReport) {
        let mut budget = Budget { limit: self.pair_limit(), hunted: 0 };
        // If the heap is exhausted, the list is short and the rest are counted as missing.
        let _ = self.found.grow(self.shapes.records.len(), 0);
        // A second round hands out the room that pairs which parted late in the first have left.
        for _ in 0..2 {
            let mut cursor = 0;
            while let Some(shape) = self.shapes.unpaired.next(&mut cursor) {
                self.shapes.unpaired.remove(shape);
                if let Some(bounds) = self.broadphase.bounds(shape) {
                    self.mark_partners(shape, &bounds);
                    self.add_partners(shape, &bounds, &mut budget);
                }
            }
            if self.shapes.unpaired.is_empty() {
                return;
            }
            if self.pairs.count >= budget.limit {
                break;
            }
        }
        let missing = self.count_missing_pairs();
        if missing > 0 {
            report.pairs_needed =
                report.pairs_needed.max(Some(self.pairs.count.saturating_add(missing)));
        }
    }

    /// The pairs that found no room, or gave theirs up. Each has left a shape unpaired.
    #[cold]
    fn count_missing_pairs(&mut self) -> usize {
        let (mut cursor, mut missing) = (0, 0usize);
        while let Some(shape) = self.shapes.unpaired.next(&mut cursor) {
            let Some(bounds) = self.broadphase.bounds(shape) else { continue };
            self.mark_partners(shape, &bounds);
            self.broadphase.query(&bounds, |other| {
                // A pair of two unpaired shapes is counted from the first.
                let counts = (other > shape || !self.shapes.unpaired.contains(other))
                    && self.shapes.nodes[other as usize].partner_of != shape
                    && self.rules().may_pair([shape, other]);
                missing = missing.saturating_add(counts.into());
                ControlFlow::Continue(())
            });
        }
        missing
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

    /// Adds the pairs that `shape` lacks. If any finds no room, the shape is left unpaired.
    fn add_partners(&mut self, shape: u32, bounds: &Aabb<D>, budget: &mut Budget) {
        let (full, mut incomplete) = (self.pairs.count >= budget.limit, false);
        let rules = Rules { bodies: &self.bodies, shapes: &self.shapes, joints: &self.joints };
        let is_new = |other: u32| {
            if other == shape || self.shapes.nodes[other as usize].partner_of == shape {
                return false;
            }
            if full && !rules.is_anchored([shape, other]) {
                incomplete = true;
                return false;
            }
            rules.may_pair([shape, other])
        };
        let count = self.broadphase.sorted_query(bounds, is_new, &mut self.found);
        incomplete |= count > self.found.len();

        let mut starved = false;
        for rank in 0..count.min(self.found.len()) {
            let other = self.found[rank];
            let anchored = self.rules().is_anchored([shape, other]);
            let room = self.pairs.count < budget.limit || anchored && self.evict(budget);
            let (shapes, flags) = self.describe_pair([shape, other]);
            if !(room && self.pairs.insert(shapes, flags, &mut self.shapes.nodes)) {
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
        if incomplete {
            self.shapes.unpaired.insert(shape);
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
