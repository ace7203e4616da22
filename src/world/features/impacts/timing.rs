//! Which contacts strike, and when.

use crate::Pipeline;
use crate::tolerances::REST_SPEED;
use crate::world::collide::{Flight, acceleration, may_pierce};
use crate::world::scene::{ContactIndex, EARTH_GRAVITY, Scene, bodies_at};
use ishigaki_core::math::{Vector, clamp, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Contact, Dim};

/// The least speed at which a contact strikes.
///
/// The bounce threshold is there to end the endless run of ever smaller bounces of bodies that are
/// pressed together. Elsewhere it would only eat energy, so it falls as the restitution rises: for a body
/// that has just been struck, and, unless the user has set it, as far as nothing presses.
pub fn least_speed<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    index: ContactIndex,
) -> f32 {
    let contact = &scene.contacts.list[index];
    least_speed_under(scene, contact, || {
        let [a, b] = bodies_at(contact.bodies).map(|body| acceleration(scene, body));
        (a - b).dot(contact.normal)
    })
}

/// The same, given the acceleration that is `pressing` its bodies together.
#[inline]
fn least_speed_under<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    contact: &Contact<D>,
    pressing: impl FnOnce() -> f32,
) -> f32 {
    let (settings, bodies) = (&scene.settings, bodies_at(contact.bodies));
    let pressed = if bodies.iter().any(|&body| scene.bodies.struck.contains(body)) {
        0.0
    } else if settings.has_own_bounce_threshold() || contact.load() > 0.0 {
        1.0
    } else {
        pressing() / (EARTH_GRAVITY * settings.length_unit())
    };
    let share = clamp(pressed, 1.0 - contact.restitution, 1.0);
    max(settings.bounce_threshold() * share, REST_SPEED * settings.length_unit())
}

/// A quick test that spares most contacts of a heap the exact one. It takes the bodies to have no support.
#[inline]
pub fn may_strike<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    index: ContactIndex,
) -> bool {
    let (contact, time) = (&scene.contacts.list[index], scene.clock.foresight);
    if contact.restitution == 0.0 && !may_pierce(scene, index) {
        return false;
    }
    let bodies = bodies_at(contact.bodies).map(|body| &scene.bodies.rigid[body]);
    let [a, b] = bodies.map(|body| body.free_acceleration(scene.settings.gravity()).length());
    let least = least_speed_under(scene, contact, || 0.0);
    contact.offsets().iter().zip(contact.separations()).any(|(&offset, &gap)| {
        let approach = (a + b) * time - contact.parting_speed(bodies, offset);
        approach > least && approach * time >= gap
    })
}

impl Flight {
    /// When a contact next strikes within the solver's sight, if it is one that the solver cannot be left to stop.
    pub fn next_strike<D: Dim, S: Storage, P: Pipeline<D, S>>(
        self,
        scene: &Scene<D, S, P>,
        index: ContactIndex,
    ) -> Option<f32> {
        if !may_strike(scene, index) {
            return None;
        }
        let (contact, from) = (&scene.contacts.list[index], Self::start(scene, index));
        let closures = self.gaps(scene, contact).filter_map(|gap| gap.closure(from));
        closures
            .filter(|&(time, speed)| {
                time <= scene.clock.foresight && speed > least_speed(scene, index)
            })
            .map(|(time, _)| time)
            .reduce(min)
    }

    /// When a contact stops its bodies, if they would be well into each other by the time `until`.
    fn next_stop<D: Dim, S: Storage, P: Pipeline<D, S>>(
        self,
        scene: &Scene<D, S, P>,
        index: ContactIndex,
        until: f32,
    ) -> Option<f32> {
        let (from, margin) = (Self::start(scene, index), scene.contact_tolerances(index).margin());
        let gaps = self.gaps(scene, &scene.contacts.list[index]);
        let stopping = gaps.filter(|gap| gap.at(until) < min(gap.at(from), 0.0) - margin);
        stopping.filter_map(|gap| Some(gap.closure(from)?.0)).reduce(min)
    }

    /// Goes back from a contact that strikes at a `time` to one that nothing comes before.
    pub fn earliest<D: Dim, S: Storage, P: Pipeline<D, S>>(
        self,
        scene: &Scene<D, S, P>,
        mut contact: ContactIndex,
        mut time: f32,
    ) -> (ContactIndex, f32) {
        loop {
            let (latest, until) = (contact, time);
            let bodies = bodies_at(scene.contacts.list[latest].bodies);
            for body in bodies.into_iter().filter(|&body| scene.bodies.is_free(body)) {
                for end in scene.contacts_of(body).filter(|end| end.contact != latest) {
                    let times = [
                        self.next_strike(scene, end.contact),
                        self.next_stop(scene, end.contact, until),
                    ];
                    if let Some(earlier) =
                        times.into_iter().flatten().reduce(min).filter(|&other| other < time)
                    {
                        (contact, time) = (end.contact, earlier);
                    }
                }
            }
            if contact == latest {
                return (contact, time);
            }
        }
    }
}
