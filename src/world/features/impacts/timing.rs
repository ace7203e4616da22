//! Which contacts strike, and when.

use crate::Pipeline;
use crate::tolerances::REST_SPEED;
use crate::world::collide::{Flight, acceleration, may_pierce};
use crate::world::scene::{ContactIndex, EARTH_GRAVITY, Scene, bodies_at};
use ishigaki_core::Dim;
use ishigaki_core::math::{Vector, clamp, max, min};
use ishigaki_core::storage::Storage;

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
    let follows = bodies_at(contact.bodies).iter().any(|&body| scene.bodies.struck.contains(body));
    let pressed = if follows {
        0.0
    } else if scene.settings.has_own_bounce_threshold() || contact.load() > 0.0 {
        1.0
    } else {
        let [a, b] = bodies_at(contact.bodies).map(|body| acceleration(scene, body));
        (a - b).dot(contact.normal) / (EARTH_GRAVITY * scene.settings.length_unit())
    };
    let share = clamp(pressed, 1.0 - contact.restitution, 1.0);
    max(scene.settings.bounce_threshold() * share, REST_SPEED * scene.settings.length_unit())
}

impl Flight {
    /// When a contact next strikes within the solver's sight, if it is one that the solver cannot be left to stop.
    pub fn next_strike<D: Dim, S: Storage, P: Pipeline<D, S>>(
        self,
        scene: &Scene<D, S, P>,
        index: ContactIndex,
    ) -> Option<f32> {
        let contact = &scene.contacts.list[index];
        if contact.restitution == 0.0 && !may_pierce(scene, index) {
            return None;
        }
        let from = Self::start(scene, index);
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
