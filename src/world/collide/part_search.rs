//! The midphase: of two shapes whose bounds overlap, pairs the convex parts that are near.

use super::pair_rules::describe_pair;
use super::pair_search::Budget;
use super::{Collision, Listener, Pairing};
use crate::Pipeline;
use crate::world::scene::{Bodies, PairFlags, PartIndices, Place, ShapeIndex, Shapes};
use core::iter::successors;
use ishigaki_core::storage::Storage;
use ishigaki_core::{BroadPhase, Dim};
use ishigaki_narrowphase::Solid;

impl<D: Dim, S: Storage, P: Pipeline<D, S>, L: Listener<D, S, P>> Pairing<'_, D, S, P, L> {
    /// Makes the pairs of two shapes those of their parts that are near. Returns whether there was room.
    #[inline(never)]
    pub(super) fn pair_parts(
        &mut self,
        shapes: [ShapeIndex; 2],
        flags: PairFlags,
        budget: &mut Budget,
    ) -> bool {
        let shapes = self.as_paired(shapes);
        loop {
            // New pairs come before old ones go, so that a touch can pass from one to the other.
            let missing = self.add_near_parts(shapes, flags, budget.limit);
            let mut freed = self.remove_stale_parts(shapes);
            let may_evict = self.scene.is_anchored(shapes);
            while freed < missing && may_evict && self.evict(budget) {
                freed += 1;
            }
            if missing == 0 || freed == 0 {
                return missing == 0;
            }
        }
    }

    /// How many pairs of parts two shapes lack.
    #[cold]
    pub(super) fn count_missing_parts(&self, shapes: [ShapeIndex; 2]) -> usize {
        let (scene, mut near) = (&*self.scene, 0usize);
        let shapes = self.as_paired(describe_pair(scene, &self.listener, shapes).0);
        self.collision.near_parts(
            &scene.shapes,
            &scene.bodies,
            scene.settings.length_unit(),
            shapes,
            &mut |_| near += 1,
        );
        let paired = successors(scene.pairs.eldest(shapes), |&pair| scene.pairs.next_sibling(pair));
        near.saturating_sub(paired.count())
    }

    /// Two shapes in the order of the pairs that they have, if any.
    fn as_paired(&self, shapes: [ShapeIndex; 2]) -> [ShapeIndex; 2] {
        let known = self.scene.pairs_of_shape(shapes[0]).find(|end| end.other == shapes[1]);
        known.map_or(shapes, |end| self.scene.pairs[end.pair].shapes)
    }

    /// Merges the parts that are near into the siblings: both ascend. Those that are passed over are
    /// marked as stale. Returns how many found no room within the `limit` on pairs.
    fn add_near_parts(&mut self, shapes: [ShapeIndex; 2], flags: PairFlags, limit: usize) -> usize {
        let (scene, mut missing) = (&mut *self.scene, 0);
        let pairs = &mut scene.pairs;
        let (mut last, mut next) = (None, pairs.eldest(shapes));
        let unit = scene.settings.length_unit();
        self.collision.near_parts(&scene.shapes, &scene.bodies, unit, shapes, &mut |parts| {
            let parts = PartIndices::new(parts);
            while let Some(pair) = next.filter(|&pair| pairs[pair].parts <= parts) {
                (last, next) = (next, pairs.next_sibling(pair));
                if pairs[pair].parts == parts {
                    return;
                }
                pairs[pair].flags.set(PairFlags::STALE, true);
            }
            let place = last.map(Place::After).or(next.map(Place::Before)).unwrap_or(Place::First);
            let added =
                (pairs.count() < limit).then(|| pairs.insert((shapes, parts), flags, place));
            last = added.flatten().or(last);
            missing += usize::from(added.flatten().is_none());
        });
        while let Some(pair) = next {
            pairs[pair].flags.set(PairFlags::STALE, true);
            next = pairs.next_sibling(pair);
        }
        missing
    }

    /// Returns how many there were.
    fn remove_stale_parts(&mut self, shapes: [ShapeIndex; 2]) -> usize {
        let (mut next, mut removed) = (self.scene.pairs.eldest(shapes), 0);
        while let Some(pair) = next {
            next = self.scene.pairs.next_sibling(pair);
            let is_stale = self.scene.pairs[pair].flags.has(PairFlags::STALE);
            self.scene.pairs[pair].flags.set(PairFlags::STALE, false);
            if is_stale && !self.scene.is_bonded(pair) {
                self.remove_pair(pair);
                removed += 1;
            }
        }
        removed
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Collision<D, S, P> {
    /// Visits, ascending, each two parts that may meet before either shape is next refitted. It takes
    /// the scene in parts, which leaves the pairs free to change.
    fn near_parts(
        &self,
        shapes: &Shapes<D, S>,
        bodies: &Bodies<D, S>,
        length_unit: f32,
        pair: [ShapeIndex; 2],
        visit: &mut dyn FnMut([u32; 2]),
    ) {
        let [Some(a), Some(b)] = pair.map(|shape| self.broadphase.bounds(shape.0)) else { return };
        let records = pair.map(|shape| &shapes[shape]);
        let margin = records[0].tolerances_with(records[1], length_unit).margin();
        // The bounds of a convex shape have its margin and its motion in them.
        let leeway = [0, 1].map(|side| {
            let (shape, body) = (pair[side], &bodies.records[records[side].body]);
            let margin = if shapes.has_parts(pair[1 - side]) { margin } else { 0.0 };
            if shapes.has_parts(shape) {
                self.odometers[shape].leeway() + margin + body.reach
            } else {
                0.0
            }
        });
        let poses = records.map(|record| record.pose(&bodies.rigid[record.body]));
        Solid::pairs_of_parts(
            &pair.map(|shape| shapes.solid(shape)),
            &poses,
            &[a, b],
            leeway,
            visit,
        );
    }
}
