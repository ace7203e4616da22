//! The broadphase of a step: finds the pairs of the shapes whose bounds have changed, and drops
//! those that have parted.
//!
//! When there is no room for all pairs, those with an immovable body come first, so that nothing
//! falls through the floor.

use super::bounds::Odometer;
use super::pair_rules::{belong_together, describe_pair, is_clear_of, may_pair, only_passes};
use super::{Collision, Listener, Pairing};
use crate::world::scene::{
    BodyIndex, Pair, PairFlags, PairIndex, PartIndices, PerShape, Place, Scene, ShapeIndex, Slot,
    Walk,
};
use crate::{Pipeline, StepReport};
use ishigaki_core::lanes::HAS_PREFETCH;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Aabb, BroadPhase, Dim};

/// The state of one search with respect to the limit on pairs.
pub(super) struct Budget {
    pub limit: usize,
    /// How many slots have been examined for a pair to evict. The table is gone through once for
    /// pairs with no contact, and then once for any.
    examined: usize,
}

/// What a query for a shape's partners reads.
struct Search<'a, D: Dim, S: Storage, P: Pipeline<D, S>> {
    scene: &'a Scene<D, S, P>,
    broadphase: &'a P::BroadPhase,
    odometers: &'a PerShape<S, Odometer<D>>,
    partner_of: &'a PerShape<S, ShapeIndex>,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Search<'_, D, S, P> {
    /// Lists in `found`, ascending, the wanted shapes within `bounds` that a `shape` may meet, given the
    /// travel that it has `lost`, and that are not marked as its partners. Returns how many there are.
    fn list_strangers(
        &self,
        shape: ShapeIndex,
        bounds: &Aabb<D>,
        lost: D::Vector,
        is_wanted: &mut dyn FnMut(ShapeIndex) -> bool,
        found: &mut [u32],
    ) -> usize {
        let is_stranger = |proxy| {
            let other = ShapeIndex(proxy);
            other != shape
                && self.partner_of[other] != shape
                && !only_passes(self.scene, self.odometers, [shape, other], lost)
                && is_wanted(other)
        };
        self.broadphase.sorted_query(bounds, is_stranger, found)
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>, L: Listener<D, S, P>> Pairing<'_, D, S, P, L> {
    pub fn find_pairs(&mut self, report: &mut StepReport) {
        let mut budget = Budget { limit: self.scene.pair_limit(), examined: 0 };
        // If the heap is exhausted, the list is short and the rest are counted as missing.
        let _ = self.collision.found.grow(self.scene.shapes.slots(), 0);
        self.collision.stopped.reserve_like(&self.scene.bodies.living);
        self.collision.any_swift = false;
        // A second round hands out the room that pairs which parted late in the first have left.
        for _ in 0..2 {
            let (mut cursor, mut fetched) = (0, 0);
            while let Some(shape) = self.collision.unpaired.next(&mut cursor) {
                if HAS_PREFETCH && shape.0 >= fetched {
                    fetched = shape.0;
                    let unpaired = &self.collision.unpaired;
                    self.scene
                        .pairs
                        .prefetch_lists(core::iter::from_fn(|| unpaired.next(&mut fetched)));
                }
                self.collision.unpaired.remove(shape);
                self.collision.any_swift |= self.collision.odometers[shape].is_swift;
                if let Some(bounds) = self.collision.broadphase.bounds(shape.0) {
                    self.mark_partners(shape, &bounds);
                    self.add_partners(shape, &bounds, &mut budget, D::Vector::ZERO, 0);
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

    /// Pairs a body that is about to be stopped with the swift ones that would run into it, given the
    /// travel that it has `lost`. The first `kept` of the scratch list are left as they are.
    pub(super) fn find_followers(&mut self, body: BodyIndex, lost: D::Vector, kept: usize) {
        let mut budget = Budget { limit: self.scene.pair_limit(), examined: usize::MAX };
        let mut shapes = self.scene.shapes_of(body).detach();
        while let Some(shape) = shapes.next(self.scene).filter(|_| self.collision.any_swift) {
            let padding =
                self.scene.shapes[shape].tolerances(self.scene.settings.length_unit()).padding();
            // It is paired already with all that come within its padding.
            if let Some(bounds) = self.collision.broadphase.bounds(shape.0)
                && lost.length() > padding
            {
                self.mark_partners(shape, &bounds);
                self.add_partners(shape, &bounds, &mut budget, lost, kept);
            }
        }
    }

    /// Gives a shape wider `bounds` for the present solve, and the pairs that they lack. If those find no
    /// room, more are `needed`.
    pub(super) fn widen(
        &mut self,
        shape: ShapeIndex,
        bounds: &Aabb<D>,
        needed: &mut Option<usize>,
    ) {
        // No pair is evicted, as its contact may be in use.
        let mut budget = Budget { limit: self.scene.pair_limit(), examined: usize::MAX };
        let _ = self.collision.broadphase.set(shape.0, bounds);
        self.collision.odometers[shape].use_up_room();
        self.mark_partners(shape, bounds);
        self.add_partners(shape, bounds, &mut budget, D::Vector::ZERO, 0);
        if self.collision.starved.contains(shape) {
            *needed = (*needed).max(Some(self.scene.pairs.count() + 1));
        }
    }

    /// The pairs that found no room, or gave theirs up. Each has left a shape unpaired.
    #[cold]
    fn count_missing_pairs(&mut self) -> usize {
        let (mut cursor, mut missing) = (0, 0usize);
        while let Some(shape) = self.collision.unpaired.next(&mut cursor) {
            let Some(bounds) = self.collision.broadphase.bounds(shape.0) else { continue };
            self.mark_partners(shape, &bounds);
            let Collision { broadphase, odometers, partner_of, unpaired, .. } = &*self.collision;
            let count = &mut |other| {
                let shapes = [shape, other];
                // A pair of two unpaired shapes is counted from the first.
                if (other > shape || !unpaired.contains(other))
                    && belong_together(self.scene, broadphase, shapes, &bounds)
                {
                    let has_parts = self.scene.shapes.either_has_parts(shapes);
                    missing = missing.saturating_add(if has_parts {
                        self.count_missing_parts(shapes)
                    } else {
                        1
                    });
                }
                false
            };
            let search = Search { scene: self.scene, broadphase, odometers, partner_of };
            search.list_strangers(shape, &bounds, D::Vector::ZERO, count, &mut []);
        }
        missing
    }

    /// Marks the shapes that `shape` is paired with, and drops the pairs that are out of reach. Where
    /// either has parts, other pairs may be due, so there is no mark.
    fn mark_partners(&mut self, shape: ShapeIndex, bounds: &Aabb<D>) {
        self.collision.odometers[shape].is_near_immovable = false;
        let mut pairs = self.scene.pairs_of_shape(shape).detach();
        while let Some(end) = pairs.next(self.scene) {
            let (shapes, theirs) =
                ([shape, end.other], self.collision.broadphase.bounds(end.other.0));
            let anchored = self.scene.is_anchored(shapes);
            let is_near = theirs.is_some_and(|theirs| theirs.overlaps(bounds))
                && !(anchored && is_clear_of(self.scene, end.other, bounds));
            if !(is_near || self.scene.is_bonded(end.pair)) {
                self.remove_pair(end.pair);
                continue;
            }
            if anchored {
                self.collision.note_anchored(shapes);
            }
            if !self.scene.shapes.either_has_parts(shapes) {
                self.collision.partner_of[end.other] = shape;
            }
        }
    }

    /// Adds the pairs that `shape` lacks. If any finds no room, the shape is left unpaired. `lost` and
    /// `kept` are as for [`find_followers`](Self::find_followers).
    fn add_partners(
        &mut self,
        shape: ShapeIndex,
        bounds: &Aabb<D>,
        budget: &mut Budget,
        lost: D::Vector,
        kept: usize,
    ) {
        let scene = &*self.scene;
        let Collision { broadphase, odometers, partner_of, found, .. } = &mut *self.collision;
        let (full, mut incomplete) = (scene.pairs.count() >= budget.limit, false);
        let is_wanted = &mut |other| {
            let shapes = [shape, other];
            if full && !scene.shapes.either_has_parts(shapes) && !scene.is_anchored(shapes) {
                incomplete = true;
                return false;
            }
            belong_together(scene, broadphase, shapes, bounds)
        };
        let found = found.get_mut(kept..).unwrap_or(&mut []);
        let count = Search { scene, broadphase, odometers, partner_of }
            .list_strangers(shape, bounds, lost, is_wanted, found);
        incomplete |= count > found.len();

        let mut starved = false;
        for rank in kept..kept + count {
            let Some(other) = self.collision.found.get(rank).copied().map(ShapeIndex) else {
                break;
            };
            let anchored = self.scene.is_anchored([shape, other]);
            let (shapes, flags) = describe_pair(self.scene, &self.listener, [shape, other]);
            let has_parts = self.scene.shapes.either_has_parts(shapes);
            let is_complete = if has_parts {
                self.pair_parts(shapes, flags, budget)
            } else {
                (self.scene.pairs.count() < budget.limit || anchored && self.evict(budget))
                    && self
                        .scene
                        .pairs
                        .insert((shapes, PartIndices::WHOLE), flags, Place::First)
                        .is_some()
            };
            // Within the bounds of a mesh there may be no facet near.
            if anchored && (!has_parts || !is_complete || self.scene.pairs.eldest(shapes).is_some())
            {
                self.collision.note_anchored(shapes);
            }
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

    pub fn remove_pair(&mut self, pair: PairIndex) {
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
            if P::HAS_STICKING && S::HAS_JOINTS {
                // Two that have stuck do not stick again until they have parted.
                let is_unspent = moved || old_flags.has(PairFlags::STICKY);
                let may_stick = is_unspent && flags.has(PairFlags::STICKY);
                self.scene.pairs[end.pair].flags.set(PairFlags::STICKY, may_stick);
            }
            if moved || !end.has_contact() {
                self.scene.drop_contact(end.pair);
            } else {
                self.renew_contact(end.pair);
            }
        }
        self.collision.refit(self.scene, shape, false);
    }
}
