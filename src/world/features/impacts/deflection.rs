//! Makes a solve that runs from the time 0 take each body along the last leg of its path.

use super::Stage;
use crate::Pipeline;
use crate::world::collide::{Flight, Pairing};
use crate::world::scene::{BodyIndex, Walk};
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Pose};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Stage<'_, '_, D, S, P> {
    /// Changes the velocities of a body at a `time`, and moves its start and its gaps to match.
    pub(super) fn deflect(
        &mut self,
        body: BodyIndex,
        (linear, angular): (D::Vector, D::Angular),
        time: f32,
    ) {
        let share = time / self.pairing.scene.clock.dt;
        if P::HAS_TOUCH_EVENTS {
            self.pairing.sense_until(body, share);
        }
        self.pairing.forget_predictions(body);
        let Pairing { scene, listener, .. } = &mut self.pairing;
        let (impacts, record) = (&mut listener.features.impacts, &scene.bodies.records[body]);
        impacts.deflected.insert(body);
        // Its contacts hold for any path within a margin of the one that they were found for.
        let change =
            (linear.length() + angular.length() * record.radius) * (scene.clock.foresight - time);
        let unit = scene.settings.length_unit();
        if scene.shapes_of(body).any(|shape| change > scene.shapes[shape].tolerances(unit).margin())
        {
            impacts.redirected.insert(body);
        }
        let then = self.flight.body_at(scene, body, time);
        scene.bodies.note_struck(
            body,
            share,
            Pose { position: then.center, rotation: then.rotation },
        );
        let rigid = &mut scene.bodies.rigid[body];
        rigid.velocity += linear;
        rigid.center -= linear * time;
        if angular != D::Angular::ZERO {
            rigid.angular_velocity += angular;
            rigid.set_rotation(then.rotation.turned(rigid.angular_velocity * -time));
        }
        let mut contacts = scene.contacts_of(body).detach();
        while let Some(end) = contacts.next(scene) {
            let contact = &mut scene.contacts.list[end.contact];
            let (is_first, offsets) = (contact.bodies[0] == body.0, contact.offsets);
            let (origin, outwards) = if is_first {
                (D::Vector::ZERO, -contact.normal)
            } else {
                (contact.span, contact.normal)
            };
            for (gap, &offset) in contact.separations_mut().iter_mut().zip(offsets.as_ref()) {
                *gap -= (linear + D::spin_cross(angular, offset - origin)).dot(outwards) * time;
            }
        }
    }

    /// Leaves the gaps as the solver needs them.
    pub(super) fn hand_over(&mut self) {
        let Pairing { scene, listener, .. } = &mut self.pairing;
        let (impacts, clock) = (&mut listener.features.impacts, scene.clock);
        // What still strikes is left to it. But it looks a little past its end, and would slow what strikes early in the next solve.
        for index in impacts.waiting.iter() {
            if scene.contacts.living.contains(index) {
                let (from, strike) =
                    (Flight::start(scene, index), self.flight.next_strike(scene, index));
                scene.contacts.list[index].has_bounced = strike.is_none_or(|time| time >= clock.dt);
                self.flight.set_gaps(scene, index, &|gap| match gap.closure(from) {
                    Some((time, speed)) if time >= clock.dt => max(
                        gap.width,
                        clock.clearing_gap(max(speed, -gap.rate_at(clock.foresight))),
                    ),
                    _ => gap.width,
                });
            }
        }
        // A start that has been moved may be inside what the body bounced off. That is no overlap.
        let mut cursor = 0;
        while let Some(body) = scene.bodies.struck.next(&mut cursor) {
            let mut contacts = scene.contacts_of(body).detach();
            while let Some(end) = contacts.next(scene) {
                let from = Flight::start(scene, end.contact);
                self.flight
                    .set_gaps(scene, end.contact, &|gap| max(gap.width, min(gap.at(from), 0.0)));
            }
        }
        impacts.waiting.clear();
        impacts.abandoned.clear();
    }
}
