//! Impacts, each at its own time within a solve, before the solver runs.
//!
//! A solver stops bodies, all contacts at once. A bounce needs more: its time, the order in which blows
//! follow each other, and new contacts for the path that comes after. So the contacts that strike are
//! taken first, earliest first. Each [blow](blow) changes velocities, and moves the *start* of each body
//! to where it would have had to be to reach the point of impact at its new velocity. The solver then
//! takes the body along the last leg of its path, and knows nothing of the others.
//!
//! What cannot be resolved here is left to the solver, which has a simpler restitution of its own.

mod blow;
mod gathering;
mod timing;

use super::Reactions;
use crate::tolerances::IMPACT_SPEED;
use crate::world::collide::{Flight, Pairing};
use crate::world::scene::{
    BodyIndex, BodySet, ContactFlags, ContactIndex, ContactSet, PairEnd, PairFlags, Slot, Walk,
    bodies_at,
};
use crate::{Event, Pipeline, StepReport};
use blow::{Blow, MOST_BODIES, Member};
use gathering::Gathering;
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Pose};

/// The most blows in a solve are these, and so many more for each contact that may strike.
const LEAST_BLOWS: usize = 512;
const BLOWS_PER_CONTACT: usize = 16;
/// With this many contacts waiting, they are taken in the order of the table, each after those of its
/// own bodies that come before it. With fewer, the solve is cut into ever more windows of time.
const UNSORTED_CONTACTS: f32 = 2048.0;

pub struct Impacts<S: Storage> {
    /// Scratch: the contacts that may yet strike.
    waiting: ContactSet<S>,
    /// Scratch: the bodies whose contacts are for a path that they have left.
    redirected: BodySet<S>,
    /// Scratch: the bodies of blows that have been left to the solver.
    abandoned: BodySet<S>,
}

ishigaki_core::clone_in_place!(impl[S: Storage] Impacts<S> { waiting, redirected, abandoned });

impl<S: Storage> Impacts<S> {
    pub const EMPTY: Self = Self {
        waiting: ContactSet::<S>::EMPTY,
        redirected: BodySet::<S>::EMPTY,
        abandoned: BodySet::<S>::EMPTY,
    };

    /// Prepares for the body that is about to fill a vacant slot. Returns whether there was room.
    pub fn admit(&mut self, body: BodyIndex) -> bool {
        self.redirected.reserve(body) && self.abandoned.reserve(body)
    }
}

/// The impacts of one solve.
struct Stage<'a, 'p, D: Dim, S: Storage, P: Pipeline<D, S>> {
    pairing: Pairing<'p, D, S, P, Reactions<'p, D, S>>,
    report: &'a mut StepReport,
    flight: Flight,
    blows_left: usize,
}

/// Resolves the impacts of the coming solve, whose substeps are so many seconds long.
#[inline(never)]
pub fn resolve_impacts<'p, D: Dim, S: Storage, P: Pipeline<D, S>>(
    pairing: Pairing<'p, D, S, P, Reactions<'p, D, S>>,
    substep: f32,
    report: &mut StepReport,
) {
    let mut stage = Stage { pairing, report, flight: Flight { lag: 0.5 * substep }, blows_left: 0 };
    let mut cursor = 0;
    while let Some(contact) = stage.pairing.scene.contacts.active.next(&mut cursor) {
        stage.watch(contact);
    }
    if !stage.impacts().waiting.is_empty() {
        stage.blows_left = LEAST_BLOWS + BLOWS_PER_CONTACT * stage.impacts().waiting.len();
        stage.run();
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Stage<'_, '_, D, S, P> {
    fn impacts(&mut self) -> &mut Impacts<S> {
        &mut self.pairing.listener.features.impacts
    }

    /// Has a contact wait for its time, if the solver would see it strike.
    fn watch(&mut self, contact: ContactIndex) {
        let scene = &*self.pairing.scene;
        let strikes = self
            .flight
            .next_strike(scene, contact)
            .is_some_and(|time| time <= scene.clock.foresight);
        // If the heap is exhausted, it is left to the solver.
        if strikes && self.impacts().waiting.reserve(contact) {
            self.impacts().waiting.insert(contact);
        }
    }

    /// The next waiting contact that strikes within the solve, and when.
    fn next_due(&mut self, cursor: &mut u32) -> Option<(ContactIndex, f32)> {
        let (scene, impacts) = (&*self.pairing.scene, &self.pairing.listener.features.impacts);
        loop {
            let contact = impacts.waiting.next(cursor)?;
            let is_abandoned = |&body: &BodyIndex| impacts.abandoned.contains(body);
            if scene.contacts.living.contains(contact)
                && !bodies_at(scene.contacts.list[contact].bodies).iter().any(is_abandoned)
                && let Some(time) = self.flight.next_strike(scene, contact)
                && time < scene.clock.dt
            {
                return Some((contact, time));
            }
        }
    }

    #[inline(never)]
    fn run(&mut self) {
        let mut blow = Blow::EMPTY;
        while self.blows_left > 0 {
            let (mut cursor, mut first, mut count) = (0, f32::MAX, 0.0);
            while let Some((_, time)) = self.next_due(&mut cursor) {
                (first, count) = (min(first, time), count + 1.0);
            }
            if count == 0.0 {
                break;
            }
            let (window, mut cursor) =
                (first + self.pairing.scene.clock.dt * count / UNSORTED_CONTACTS, 0);
            while let Some((contact, time)) =
                self.next_due(&mut cursor).filter(|_| self.blows_left > 0)
            {
                if time <= window {
                    let (contact, time) = self.flight.earliest(self.pairing.scene, contact, time);
                    self.strike(&mut blow, contact, time);
                }
            }
        }
        self.hand_over();
    }

    /// Resolves a contact that strikes at a `time`, and all the blows that it sets off at once.
    fn strike(&mut self, blow: &mut Blow<D>, mut cause: ContactIndex, time: f32) {
        let (mut seeds, mut count) = ([BodyIndex::NONE; MOST_BODIES], 2);
        seeds[..2].copy_from_slice(&bodies_at(self.pairing.scene.contacts.list[cause].bodies));
        while self.blows_left > 0 {
            self.blows_left -= 1;
            let (scene, flight) = (&*self.pairing.scene, self.flight);
            let gathered = Gathering { scene, blow, flight, time, cause }.gather(&seeds[..count]);
            // Contacts can miss what a body turns into. It is then taken only so far, and looks again.
            let obstacle = |member: &Member<D>| {
                Some((
                    member.body,
                    self.pairing.collision.next_obstacle(
                        scene,
                        member.body,
                        time / scene.clock.dt,
                    )?,
                ))
            };
            let stop = blow.members().iter().find_map(obstacle);
            if let Some((body, share)) =
                stop.filter(|&(body, share)| share > scene.bodies.records[body].struck_at)
            {
                self.deflect(body, (D::Vector::ZERO, D::Angular::ZERO), share * scene.clock.dt);
                break;
            }
            let struck = gathered.is_some()
                && stop.is_none()
                && blow.solve().is_some()
                && blow.rows().iter().any(|row| row.total > 0.0);
            if !struck {
                if cause != ContactIndex::NONE {
                    self.abandon(cause);
                }
                break;
            }
            self.report_impacts(blow, time);
            for (seed, member) in seeds.iter_mut().zip(blow.members()) {
                *seed = member.body;
                self.deflect(member.body, member.total, time);
            }
            (cause, count) = (ContactIndex::NONE, blow.members().len());
        }
        let mut cursor = 0;
        while let Some(body) = self.impacts().redirected.next(&mut cursor) {
            self.impacts().redirected.remove(body);
            self.pairing.redirect(body, self.flight, self.report);
            let mut contacts = self.pairing.scene.contacts_of(body).detach();
            while let Some(end) = contacts.next(self.pairing.scene) {
                self.watch(end.contact);
            }
        }
    }

    /// Leaves the bodies of a contact to the solver, from here on.
    fn abandon(&mut self, contact: ContactIndex) {
        for body in bodies_at(self.pairing.scene.contacts.list[contact].bodies) {
            if self.pairing.scene.bodies.is_free(body) {
                self.impacts().abandoned.insert(body);
            }
        }
        self.impacts().waiting.remove(contact);
    }

    /// Changes the velocities of a body at a `time`, and moves its start and its gaps to match.
    fn deflect(&mut self, body: BodyIndex, (linear, angular): (D::Vector, D::Angular), time: f32) {
        let share = time / self.pairing.scene.clock.dt;
        if P::HAS_TOUCH_EVENTS {
            self.pairing.sense_until(body, share);
        }
        self.impacts().redirected.insert(body);
        let scene = &mut *self.pairing.scene;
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

    /// Notes the impulse of each contact of a blow, and tells those who listen.
    fn report_impacts(&mut self, blow: &Blow<D>, time: f32) {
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

    /// Leaves the gaps as the solver needs them.
    fn hand_over(&mut self) {
        let Pairing { scene, listener, .. } = &mut self.pairing;
        let (impacts, dt) = (&mut listener.features.impacts, scene.clock.dt);
        // It looks a little past its end, and would slow what strikes early in the next solve.
        for index in impacts.waiting.iter().filter(|&index| scene.contacts.living.contains(index)) {
            let (mut contact, from) = (scene.contacts.list[index], Flight::start(scene, index));
            let gaps = self.flight.gaps(scene, &scene.contacts.list[index]);
            for (width, gap) in contact.separations_mut().iter_mut().zip(gaps) {
                if let Some((_, speed)) = gap.closure(from).filter(|&(time, _)| time >= dt) {
                    *width = max(
                        *width,
                        scene.clock.clearing_gap(max(speed, -gap.rate_at(scene.clock.foresight))),
                    );
                }
            }
            scene.contacts.list[index] = contact;
            scene.contacts.caches[index].invalidate();
        }
        // A start that has been moved may be inside what the body bounced off. That is no overlap.
        let mut cursor = 0;
        while let Some(body) = scene.bodies.struck.next(&mut cursor) {
            let mut contacts = scene.contacts_of(body).detach();
            while let Some(PairEnd { contact: index, .. }) = contacts.next(scene) {
                let (mut contact, from) = (scene.contacts.list[index], Flight::start(scene, index));
                let gaps = self.flight.gaps(scene, &scene.contacts.list[index]);
                for (width, gap) in contact.separations_mut().iter_mut().zip(gaps) {
                    *width = max(*width, min(gap.at(from), 0.0));
                }
                scene.contacts.list[index] = contact;
            }
        }
        impacts.waiting.clear();
        impacts.abandoned.clear();
    }
}
