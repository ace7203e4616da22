//! Tells of a blow, at the time and the place where it happens.

use super::Stage;
use super::blow::Blow;
use crate::tolerances::IMPACT_SPEED;
use crate::world::collide::Pairing;
use crate::world::scene::{ContactFlags, PairFlags, bodies_at};
use crate::{Event, Pipeline};
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Stage<'_, '_, D, S, P> {
    /// Notes the impulse of each contact of a blow, and tells those who listen.
    pub(super) fn report_impacts(&mut self, blow: &Blow<D>, time: f32) {
        let Pairing { scene, listener, .. } = &mut self.pairing;
        for rows in blow.rows().chunk_by(|a, b| a.contact == b.contact) {
            let (index, impulse) =
                (rows[0].contact, rows.iter().fold(0.0, |sum, row| sum + row.total));
            let Some(cache) = scene.contacts.caches.get_mut(index).filter(|_| impulse > 0.0) else {
                continue;
            };
            cache.blow += impulse;
            cache.flags.set(ContactFlags::STRIKES, false);
            let pair = cache.pair;
            if !(P::HAS_TOUCH_EVENTS && scene.pairs[pair].flags.has(PairFlags::REPORTS)) {
                continue;
            }
            let events = &mut listener.features.events;
            events.report_removed_pairs(scene);
            events.report_touch(scene, pair);
            let contact = &scene.contacts.list[index];
            let least = IMPACT_SPEED * scene.settings.length_unit();
            if self.flight.gaps(scene, contact).any(|gap| gap.rate_at(time) < -least) {
                let bodies = bodies_at(contact.bodies);
                let arm =
                    rows.iter().fold(D::Vector::ZERO, |sum, row| sum + row.arms[0] * row.total);
                events.push(Event::Impact {
                    bodies: scene.bodies.ids(bodies),
                    shapes: scene.pairs[pair].shapes.map(|shape| scene.shapes.id(shape)),
                    point: self.flight.body_at(scene, bodies[0], time).center + arm / impulse,
                    normal: contact.normal,
                    impulse,
                });
            }
        }
    }
}
