//! The broadphase of a step: finds the pairs of the shapes whose bounds have changed, and drops
//! those that have parted.
//!
//! When there is no room for all pairs, those with an immovable body come first, so that nothing
//! falls through the floor.

use super::pair_rules::{describe_pair, is_clear_of, may_pair};
use super::{Listener, Pairing};
use crate::world::scene::{
    Pair, PairFlags, PairIndex, PartIndices, Place, Scene, ShapeIndex, Slot, Walk,
};
use crate::{BodyKind, Pipeline, StepReport};
use core::ops::ControlFlow;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Aabb, BroadPhase, Dim};

/// The state of one search with respect to the limit on pairs.
pub(super) struct Budget {
    pub limit: usize,
    /// How many slots have been examined for a pair to evict. The table is gone through once for
    /// pairs with no contact, and then once for any.
    examined: usize,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>, L: Listener<D, S, P>> Pairing<'_, D, S, P, L> {
    pub fn find_pairs(&mut self, report: &mut StepReport) {
        let mut budget = Budget { limit: self.scene.pair_limit(), examined: 0 };
        // If the heap is exhausted, the list is short and the rest are counted as missing.
        let _ = self.collision.found.grow(self.scene.shapes.slots(), 0);
        self.collision.stopped.reserve_like(&self.scene.bodies.living);
        // A second round hands out the room that pairs which parted late in the first have left.
        for _ in 0..2 {
            let mut cursor = 0;
            while let Some(shape) = self.collision.unpaired.next(&mut cursor) {
                self.collision.unpaired.remove(shape);
                if let Some(bounds) = self.collision.broadphase.bounds(shape.0) {
                    self.mark_partners(shape, &bounds);
                    self.add_partners(shape, &bounds, &mut budget);
                }
            }
            if self.collision.unpaired.is_empty() {
                return;
            }
            if self.scene.pairs.count() >= budget.limit {
                break;
            }
        }
        let missing = self.count_missing_pairs();
        if missing > 0 {
            let needed = self.scene.pairs.count().saturating_add(missing);
            report.pairs_needed = report.pairs_needed.max(Some(needed));
        }
    }

    /// The pairs that found no room, or gave theirs up. Each has left a shape unpaired.
    #[cold]
    fn count_missing_pairs(&mut self) -> usize {
        let (mut cursor, mut missing) = (0, 0usize);
        while let Some(shape) = self.collision.unpaired.next(&mut cursor) {
            let Some(bounds) = self.collision.broadphase.bounds(shape.0) else { continue };
            self.mark_partners(shape, &bounds);
            self.collision.broadphase.query(&bounds, |proxy| {
                let other = ShapeIndex(proxy);
                // A pair of two unpaired shapes is counted from the first.
                let counts = (other > shape || !self.collision.unpaired.contains(other))
                    && self.collision.partner_of[other] != shape
                    && belong_together(
                        self.scene,
                        &self.collision.broadphase,
                        [shape, other],
                        &bounds,
                    );
                if counts {
                    let has_parts = self.has_parts([shape, other]);
                    missing = missing.saturating_add(if has_parts {
                        self.count_missing_parts([shape, other])
                    } else {
                        1
                    });
                }
                ControlFlow::Continue(())
            });
        }
        missing
    }

    /// Marks the shapes that `shape` is paired with, and drops the pairs that are out of reach. Where
    /// either has parts, other pairs may be due, so there is no mark.
    fn mark_partners(&mut self, shape: ShapeIndex, bounds: &Aabb<D>) {
        let mut pairs = self.scene.pairs_of_shape(shape).detach();
        while let Some(end) = pairs.next(self.scene) {
            let theirs = self.collision.broadphase.bounds(end.other.0);
            let is_near = |theirs: Aabb<D>| {
                theirs.overlaps(bounds) && !is_clear_of(self.scene, end.other, bounds)
            };
            if theirs.is_some_and(is_near) || self.scene.is_bonded(end.pair) {
                if !self.has_parts([shape, end.other]) {
                    self.collision.partner_of[end.other] = shape;
                }
            } else {
                self.remove_pair(end.pair);
            }
        }
    }

    /// Adds the pairs that `shape` lacks. If any finds no room, the shape is left unpaired.
    fn add_partners(&mut self, shape: ShapeIndex, bounds: &Aabb<D>, budget: &mut Budget) {
        let (scene, collision) = (&*self.scene, &mut *self.collision);
        let (full, mut incomplete) = (scene.pairs.count() >= budget.limit, false);
        let is_new = |proxy| {
            let other = ShapeIndex(proxy);
            if other == shape || collision.partner_of[other] == shape {
                return false;
            }
            let has_parts = scene.shapes.has_parts(shape) || scene.shapes.has_parts(other);
            if full && !has_parts && !scene.is_anchored([shape, other]) {
                incomplete = true;
                return false;
            }
            belong_together(scene, &collision.broadphase, [shape, other], bounds)
        };
        let count = collision.broadphase.sorted_query(bounds, is_new, &mut collision.found);
        incomplete |= count > collision.found.len();

        let mut starved = false;
        for rank in 0..count {
            let Some(other) = self.collision.found.get(rank).copied().map(ShapeIndex) else {
                break;
            };
            let anchored = self.scene.is_anchored([shape, other]);
            let (shapes, flags) = describe_pair(self.scene, &self.listener, [shape, other]);
            let is_complete = if self.has_parts(shapes) {
                self.pair_parts(shapes, flags, budget)
            } else {
                (self.scene.pairs.count() < budget.limit || anchored && self.evict(budget))
                    && self
                        .scene
                        .pairs
                        .insert((shapes, PartIndices::WHOLE), flags, Place::First)
                        .is_some()
            };
            if !is_complete {
                incomplete = true;
                starved |= anchored;
                // The moving shape of the two must try again, and keep itself out of the other.
                if anchored && shapes[0] != shape {
                    self.collision.starved.insert(other);
                    self.collision.unpaired.insert(other);
                }
            }
        }
        self.collision.starved.set(shape, starved);
        if incomplete {
            self.collision.unpaired.insert(shape);
        }
    }

    /// Makes room by dropping a pair of two dynamic bodies. Returns whether there was one.
    pub(super) fn evict(&mut self, budget: &mut Budget) -> bool {
        let slots = self.scene.pairs.slots.len();
        while budget.examined < 2 * slots {
            let (index, any) =
                (PairIndex((budget.examined % slots) as u32), budget.examined >= slots);
            budget.examined += 1;
            if let Some(&pair) = self.scene.pairs.living(index)
                && (any || !pair.has_contact())
                && !self.scene.is_anchored(pair.shapes)
                && !self.scene.is_bonded(index)
            {
                self.remove_pair(index);
                self.collision.unpaired.insert(pair.shapes[0]);
                if self.scene.pairs.count() < budget.limit {
                    return true;
                }
            }
        }
        false
    }

    pub(super) fn remove_pair(&mut self, pair: PairIndex) {
        self.listener.contact_changed(self.scene, pair);
        for shape in self.scene.pairs[pair].shapes {
            self.collision.partner_of[shape] = ShapeIndex::NONE;
        }
        self.scene.remove_pair(pair);
    }

    /// Removes all the pairs of a shape.
    pub fn unpair(&mut self, shape: ShapeIndex) {
        let mut pairs = self.scene.pairs_of_shape(shape).detach();
        while let Some(end) = pairs.next(self.scene) {
            self.remove_pair(end.pair);
        }
    }

    /// Takes a shape out of collision.
    pub fn withdraw(&mut self, shape: ShapeIndex) {
        self.unpair(shape);
        self.collision.broadphase.remove(shape.0);
        self.collision.unpaired.remove(shape);
    }

    /// Removes the pairs of a shape that the rules forbid, and has it look for all that they allow.
    pub fn drop_forbidden_pairs(&mut self, shape: ShapeIndex) {
        let mut pairs = self.scene.pairs_of_shape(shape).detach();
        while let Some(end) = pairs.next(self.scene) {
            if !may_pair(self.scene, [shape, end.other]) {
                self.remove_pair(end.pair);
            }
        }
        self.collision.unpaired.insert(shape);
    }

    /// Gives a shape whose body has changed fresh bounds, and has its pairs tested afresh. Unless it
    /// has `moved`, its contacts are kept, with their forces and their mortar.
    pub fn review(&mut self, shape: ShapeIndex, moved: bool) {
        self.drop_forbidden_pairs(shape);
        let mut pairs = self.scene.pairs_of_shape(shape).detach();
        while let Some(end) = pairs.next(self.scene) {
            let Pair { shapes: old_shapes, flags: old_flags, .. } = self.scene.pairs[end.pair];
            let (shapes, flags) = describe_pair(self.scene, &self.listener, old_shapes);
            let first_body = self.scene.shapes[old_shapes[0]].body;
            let misordered = shapes != old_shapes && !self.scene.bodies.is_dynamic(first_body);
            if misordered || flags.has(PairFlags::REPORTS) != old_flags.has(PairFlags::REPORTS) {
                self.remove_pair(end.pair);
                continue;
            }
            self.listener.contact_changed(self.scene, end.pair);
            self.scene.pairs[end.pair].flags.set(PairFlags::STICKY, flags.has(PairFlags::STICKY));
            if moved || !end.has_contact() {
                self.scene.drop_contact(end.pair);
            } else {
                self.renew_contact(end.pair);
            }
        }
        self.collision.refit(self.scene, shape, false);
    }
}

/// Whether a shape with these `bounds` and another, whose own overlap those, are to be paired.
#[inline]
fn belong_together<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    broadphase: &P::BroadPhase,
    shapes @ [shape, other]: [ShapeIndex; 2],
    bounds: &Aabb<D>,
) -> bool {
    may_pair(scene, shapes) && {
        // Only one of them can be fixed.
        if scene.bodies.records[scene.shapes[shape].body].kind == BodyKind::Fixed {
            broadphase.bounds(other.0).is_some_and(|theirs| !is_clear_of(scene, shape, &theirs))
        } else {
            !is_clear_of(scene, other, bounds)
        }
    }
}
