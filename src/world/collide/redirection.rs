//! Pairs and contacts for the new path of a body that is struck in the middle of a solve.

use super::contacts::{observe, probe, refresh};
use super::encounter::SceneView;
use super::flight::Flight;
use super::obstacles::swept_bounds;
use super::seams::Neighbors;
use super::speculative::HORIZON;
use super::{Listener, Pairing};
use crate::Pipeline;
use crate::StepReport;
use crate::world::scene::{BodyIndex, ContactFlags, Leg, Pair, PairFlags, PairIndex, Path, Walk};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;
use ishigaki_core::{BroadPhase, Dim};

impl<D: Dim, S: Storage, P: Pipeline<D, S>, L: Listener<D, S, P>> Pairing<'_, D, S, P, L> {
    /// Has the bounds and the pairs of a body that has been struck looked at after the solve. Its odometers
    /// will know only of its last leg.
    pub fn forget_predictions(&mut self, body: BodyIndex) {
        let mut pairs = self.scene.pairs_of(body).detach();
        while let Some(end) = pairs.next(self.scene) {
            let pair = &mut self.scene.pairs[end.pair];
            pair.slack = Pair::NO_SLACK;
            if pair.flags.has(PairFlags::REPORTS | PairFlags::STICKY) {
                self.scene.pairs.pending.insert(end.pair);
            }
        }
        self.scene.shapes_of(body).for_each(|shape| self.collision.odometers[shape].use_up_room());
    }

    /// Gives a body that has been struck the contacts for the rest of the solve.
    pub fn redirect(&mut self, body: BodyIndex, flight: Flight, report: &mut StepReport) {
        self.collision.expect_new_motion(self.scene, body);
        let path = self.scene.path(body, Leg::Until(1.0));
        self.pair_along(body, &path, &mut report.pairs_needed);
        let mut pairs = self.scene.pairs_of(body).detach();
        while let Some(end) = pairs.next(self.scene) {
            let flags = self.scene.pairs[end.pair].flags;
            if !(flags.has(PairFlags::SENSOR) || self.scene.is_bonded(end.pair)) {
                self.collide_again(end.pair, flight, report);
            }
        }
        self.forget_predictions(body);
    }

    /// Widens the bounds of a body's shapes to hold a `path`, and pairs them with all that is there.
    pub(super) fn pair_along(
        &mut self,
        body: BodyIndex,
        path: &Path<D>,
        needed: &mut Option<usize>,
    ) {
        let mut shapes = self.scene.shapes_of(body).detach();
        while let Some(shape) = shapes.next(self.scene) {
            let Some(old) = self.collision.broadphase.bounds(shape.0) else { continue };
            let (scene, dt) = (&*self.scene, self.scene.clock.dt);
            let fall =
                scene.bodies.rigid[body].free_acceleration(scene.settings.gravity()) * (dt * dt);
            let margin = scene.shapes[shape].tolerances(scene.settings.length_unit()).margin();
            let region = swept_bounds(scene, shape, path).swept(fall).grown(margin);
            if !old.contains(&region) || self.collision.any_swift || scene.shapes.has_parts(shape) {
                self.widen(shape, &old.union(region), needed);
            }
        }
    }

    /// Finds what a pair does from the last time that either body was struck.
    fn collide_again(&mut self, pair: PairIndex, flight: Flight, report: &mut StepReport) {
        let scene = &mut *self.scene;
        let (key, bodies) = (scene.pairs[pair].key(), scene.bodies_of(scene.pairs[pair].shapes));
        let time = scene.bodies.last_struck(bodies) * scene.clock.dt;
        let ahead = bodies.map(|body| flight.body_at(scene, body, time));
        let mut clock = scene.clock;
        (clock.dt, clock.foresight) = (clock.dt - time / HORIZON, clock.foresight - time);
        if !scene.pairs[pair].has_contact() {
            let narrowphase = &self.collision.narrowphase;
            let view =
                SceneView::new(&scene.settings, clock, &scene.bodies, &scene.shapes, narrowphase);
            let record = &mut scene.pairs[pair];
            probe(&view.encounter(key).with_bodies(&ahead), record, false);
            record.needs_merge = false;
            if !record.flags.has(PairFlags::MEETS) || record.flags.has(PairFlags::PASSING) {
                return;
            }
            if !self.start_contact(pair) {
                report.pairs_needed = report.pairs_needed.max(Some(self.scene.pairs.count()));
                return;
            }
        }

        let (scene, narrowphase) = (&mut *self.scene, &self.collision.narrowphase);
        let view =
            SceneView::new(&scene.settings, clock, &scene.bodies, &scene.shapes, narrowphase);
        let (encounter, index) =
            (view.encounter(key).with_bodies(&ahead), scene.pairs[pair].contact);
        let (contact, cache) = (&mut scene.contacts.list[index], &mut scene.contacts.caches[index]);
        let gap = refresh(
            &encounter,
            P::HAS_SEAMS.then(|| Neighbors::new(&scene.pairs, key)),
            contact,
            cache,
        );
        if let Some(gap) =
            gap.filter(|_| P::HAS_TOUCH_EVENTS && cache.flags.has(ContactFlags::OBSERVED))
        {
            observe(&encounter, gap, contact, cache);
        }
        if cache.flags.has(ContactFlags::PASSED) && cache.blow == 0.0 {
            scene.drop_contact(pair);
            scene.pairs[pair].flags.set(PairFlags::PASSING, true);
            return;
        }
        cache.flags.set(ContactFlags::PARTED | ContactFlags::PASSED | ContactFlags::STOPS, false);
        cache.invalidate();
        if gap.is_none() {
            // It is dropped in the next step, once its touch has been reported.
            contact.offsets.as_mut().fill(D::Vector::ZERO);
            contact
                .separations_mut()
                .fill(encounter.open_gap() * (scene.clock.foresight / clock.foresight));
            return;
        }
        // The solver starts at the time 0, so the gaps are taken back to there.
        flight.set_gaps(scene, index, &|gap| gap.width - (gap.at(time) - gap.width));
    }
}
