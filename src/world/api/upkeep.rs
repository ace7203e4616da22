//! Keeps the parts in agreement when a body changes.

use crate::world::collide::{Pairing, describe_pair};
use crate::world::features::Reactions;
use crate::world::islands::put_to_sleep;
use crate::world::scene::{BodyIndex, Pair, PairFlags, PartIndices, Place, ShapeIndex, Walk};
use crate::{BodyKind, Event, Pipeline, World};
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

/// What a change has moved or reshaped, and so has no use for its contacts.
#[derive(Clone, Copy, PartialEq)]
pub enum Moved {
    Nothing,
    Shape(ShapeIndex),
    Body,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Borrows the parts that adding and removing pairs and contacts touches.
    #[inline]
    pub(in crate::world) fn pairing(&mut self) -> Pairing<'_, D, S, P, Reactions<'_, D, S>> {
        let Self { scene, collision, islands, features, .. } = self;
        Pairing { scene, collision, listener: Reactions { islands, features } }
    }

    /// Brings every part up to date with a body that is new, has jumped or has changed.
    pub(super) fn body_changed(&mut self, body: BodyIndex, moved: Moved) {
        let bodies = &mut self.scene.bodies;
        let pose = bodies.center_pose(body);
        (bodies.records[body].previous, bodies.starts[body]) = (pose, pose);
        self.scene.measure_body(body);
        let mut shapes = self.scene.shapes_of(body).detach();
        while let Some(shape) = shapes.next(&self.scene) {
            self.review(shape, moved == Moved::Body || moved == Moved::Shape(shape));
        }
        self.islands.wake_joined(&mut self.scene, body);
        self.wake(body);
    }

    /// The same for one shape, which may have `moved`, of a body that has no mass.
    pub(super) fn shape_changed(&mut self, shape: ShapeIndex, moved: bool) {
        self.scene.measure_shape(shape);
        self.review(shape, moved);
        self.scene.bodies.disturbed.insert(self.scene.shapes[shape].body);
    }

    /// Replaces those pairs of a changed body that its review would remove, and that have something to keep: a
    /// bond, or that they have stuck. A pair cannot start or stop reporting, and must begin with a dynamic
    /// body. Pairs of parts have a fixed order, and are left.
    pub(super) fn remake_pairs(&mut self, body: BodyIndex) {
        let mut pairs = self.scene.pairs_of(body).detach();
        while let Some(end) = pairs.next(&self.scene) {
            let mut pairing = self.pairing();
            let scene = &*pairing.scene;
            let Pair { shapes: [a, b], flags: old_flags, .. } = scene.pairs[end.pair];
            let (_, mut flags) = describe_pair(scene, &pairing.listener, [a, b]);
            let has_stuck = flags.has(PairFlags::STICKY) && !old_flags.has(PairFlags::STICKY);
            let bond = scene
                .is_bonded(end.pair)
                .then(|| (scene.contacts.list[end.contact], scene.contacts.caches[end.contact]));
            let reverses = scene.bodies.records[scene.shapes[a].body].kind != BodyKind::Dynamic;
            let is_doomed =
                reverses || flags.has(PairFlags::REPORTS) != old_flags.has(PairFlags::REPORTS);
            if !(is_doomed && (has_stuck || bond.is_some()))
                || scene.shapes.either_has_parts([a, b])
            {
                continue;
            }
            flags.set(PairFlags::STICKY, old_flags.has(PairFlags::STICKY));
            pairing.remove_pair(end.pair);
            // The old slot is still taken if it has the end of a touch to report.
            if pairing.scene.pairs.count() >= pairing.scene.pair_limit() {
                continue;
            }
            let key = (if reverses { [b, a] } else { [a, b] }, PartIndices::WHOLE);
            if let Some((pair, (contact, cache))) =
                pairing.scene.pairs.insert(key, flags, Place::First).zip(bond)
                && pairing.start_contact(pair)
            {
                self.features.bonds.copy(&mut self.scene, pair, (&contact, &cache), reverses);
            }
        }
    }

    fn review(&mut self, shape: ShapeIndex, moved: bool) {
        if self.scene.bodies.records[self.scene.shapes[shape].body].set_aside {
            self.pairing().withdraw(shape);
        } else {
            self.pairing().review(shape, moved);
        }
    }

    /// Puts a body that has left the world's range back where it was, and out of play.
    pub(in crate::world) fn set_aside(&mut self, body: BodyIndex) {
        let bodies = &mut self.scene.bodies;
        bodies.records[body].set_aside = true;
        bodies.move_back(body);
        bodies.clear_forces(body);
        put_to_sleep(&mut self.scene, &mut self.collision, body);
        self.body_changed(body, Moved::Body);
        self.features.events.push(Event::SetAside { body: self.scene.bodies.id(body) });
    }
}
