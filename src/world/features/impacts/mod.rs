//! Impacts, each at its own time within a solve, before the solver runs.
//!
//! A solver stops bodies, all contacts at once. A bounce needs more: its time, the order in which blows
//! follow each other, and new contacts for the path that comes after. So the contacts that strike are
//! taken first, earliest first. Each *blow* changes velocities, and moves the *start* of each body
//! to where it would have had to be to reach the point of impact at its new velocity. The solver then
//! takes the body along the last leg of its path, and knows nothing of the others.
//!
//! What cannot be resolved here is left to the solver, which has a simpler restitution of its own.

mod blow;
mod deflection;
mod gathering;
mod reporting;
mod timing;

use super::Reactions;
use crate::world::collide::{Flight, Pairing, keep_acceleration};
use crate::world::scene::{
    BodyIndex, BodySet, ContactIndex, ContactSet, Scene, Slot, Walk, bodies_at,
};
use crate::{Pipeline, StepReport};
use blow::{Blow, MOST_BODIES, Member};
use gathering::Gathering;
use ishigaki_core::Dim;
use ishigaki_core::math::{Vector, min};
use ishigaki_core::storage::Storage;
use timing::may_strike;

/// The most work in a solve is this, and so much more for each awake body. The unit
/// is the update of one row of a blow.
const LEAST_WORK: usize = 1 << 16;
const WORK_PER_BODY: usize = 32;
/// The work of colliding a pair again.
const PAIR_WORK: usize = 16;
/// The work of timing a contact, before a blow and after it.
const CONTACT_WORK: usize = 16;
/// How far a blow may open a joint, in metres.
const WIDEST_JOINT_GAP: f32 = 1e-3;
/// With this many contacts waiting, they are taken in the order of the table, each after those of its
/// own bodies that come before it. With fewer, the solve is cut into ever more windows of time.
const UNSORTED_CONTACTS: f32 = 2048.0;

pub struct Impacts<S: Storage> {
    /// Scratch: the contacts that may yet strike.
    waiting: ContactSet<S>,
    /// Scratch: the bodies whose velocities the present blows have changed.
    deflected: BodySet<S>,
    /// Scratch: those of them whose contacts are for a path that they have left.
    redirected: BodySet<S>,
    /// Scratch: the bodies of blows that have been left to the solver.
    abandoned: BodySet<S>,
}

ishigaki_core::clone_in_place!(impl[S: Storage] Impacts<S> { waiting, deflected, redirected, abandoned });

impl<S: Storage> Impacts<S> {
    pub const EMPTY: Self = Self {
        waiting: ContactSet::<S>::EMPTY,
        deflected: BodySet::<S>::EMPTY,
        redirected: BodySet::<S>::EMPTY,
        abandoned: BodySet::<S>::EMPTY,
    };

    /// Prepares for the body that is about to fill a vacant slot. Returns whether there was room.
    pub fn admit(&mut self, body: BodyIndex) -> bool {
        self.deflected.reserve(body)
            && self.redirected.reserve(body)
            && self.abandoned.reserve(body)
    }
}

/// The impacts of one solve.
struct Stage<'a, 'p, D: Dim, S: Storage, P: Pipeline<D, S>> {
    pairing: Pairing<'p, D, S, P, Reactions<'p, D, S>>,
    report: &'a mut StepReport,
    flight: Flight,
    work: usize,
    most_work: usize,
}

/// Resolves the impacts of the coming solve, whose substeps are so many seconds long.
#[inline(never)]
pub fn resolve_impacts<'p, D: Dim, S: Storage, P: Pipeline<D, S>>(
    pairing: Pairing<'p, D, S, P, Reactions<'p, D, S>>,
    substep: f32,
    report: &mut StepReport,
) {
    let mut stage =
        Stage { pairing, report, flight: Flight { lag: 0.5 * substep }, work: 0, most_work: 0 };
    let mut cursor = 0;
    while let Some(contact) = stage.pairing.scene.contacts.active.next(&mut cursor) {
        stage.watch(contact);
    }
    if !stage.impacts().waiting.is_empty() {
        stage.most_work = LEAST_WORK + WORK_PER_BODY * stage.pairing.scene.bodies.awake.len();
        stage.run();
    }
    stage.pairing.scene.bodies.has_acceleration.clear();
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Stage<'_, '_, D, S, P> {
    fn impacts(&mut self) -> &mut Impacts<S> {
        &mut self.pairing.listener.features.impacts
    }

    /// Has a contact wait for its time, if the solver would see it strike.
    fn watch(&mut self, contact: ContactIndex) {
        let scene = &mut *self.pairing.scene;
        scene.contacts.list[contact].has_bounced = true;
        if !may_strike(scene, contact) {
            return;
        }
        bodies_at(scene.contacts.list[contact].bodies)
            .into_iter()
            .for_each(|body| keep_acceleration(scene, body));
        let strikes = self.flight.next_strike(scene, contact).is_some();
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
        while self.work < self.most_work {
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
                self.next_due(&mut cursor).filter(|_| self.work < self.most_work)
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
        while self.work < self.most_work {
            let (scene, flight) = (&*self.pairing.scene, self.flight);
            let gathered = Gathering { scene, blow, flight, time, cause }.gather(&seeds[..count]);
            self.work += PAIR_WORK * (1 + blow.rows().len());
            // Contacts can miss what a body turns into. It is then taken only so far, and looks again.
            let stop = gathered.and_then(|()| self.obstacle_before(blow, time));
            if let Some((body, share)) =
                stop.filter(|&(body, share)| share > scene.bodies.records[body].struck_at)
            {
                self.deflect(body, (D::Vector::ZERO, D::Angular::ZERO), share * scene.clock.dt);
                self.impacts().redirected.insert(body);
                break;
            }
            let struck = gathered.is_some()
                && stop.is_none()
                && blow.solve(&mut self.work).is_some()
                && !blow.members().iter().any(|member| opens_joints(scene, member, time))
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
        while let Some(body) = self.impacts().deflected.next(&mut cursor) {
            self.impacts().deflected.remove(body);
            if self.impacts().redirected.contains(body) {
                self.impacts().redirected.remove(body);
                self.pairing.redirect(body, self.flight, self.report);
                self.work += PAIR_WORK * self.pairing.scene.pairs_of(body).count();
            }
            let mut contacts = self.pairing.scene.contacts_of(body).detach();
            while let Some(end) = contacts.next(self.pairing.scene) {
                self.watch(end.contact);
                self.work += CONTACT_WORK;
            }
        }
    }

    /// A body of a blow that runs into something before its `time`, and the share of the solve by then.
    fn obstacle_before(&self, blow: &Blow<D>, time: f32) -> Option<(BodyIndex, f32)> {
        let Pairing { scene, collision, .. } = &self.pairing;
        blow.members().iter().find_map(|member| {
            Some((member.body, collision.next_obstacle(scene, member.body, time / scene.clock.dt)?))
        })
    }

    /// Leaves the bodies of a contact to the solver, from here on.
    fn abandon(&mut self, contact: ContactIndex) {
        for body in bodies_at(self.pairing.scene.contacts.list[contact].bodies) {
            if self.pairing.scene.bodies.is_dynamic(body) {
                self.impacts().abandoned.insert(body);
            }
        }
    }
}

/// Whether moving the start of a body, for a blow at a `time`, would open its joints. The move is along
/// straight lines, and a point that turns by θ at a radius R leaves its line by R θ² / 2.
fn opens_joints<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    member: &Member<D>,
    time: f32,
) -> bool {
    let (record, turn) = (&scene.bodies.records[member.body], member.total.1 * time);
    record.has_joints()
        && 0.5 * record.radius * turn.length_squared()
            > WIDEST_JOINT_GAP * scene.settings.length_unit()
}
