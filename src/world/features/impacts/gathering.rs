//! Finds the bodies, points and joints that take part in a blow.
//!
//! A bouncy point takes part only if it is itself striking. One that merely touches strikes in a later
//! blow at the same time, which is how a blow runs through a row of balls and keeps its energy: the
//! Generalized Reflections of Smith and others (2012). Dull points and joints pass a blow on at once.

use super::blow::{Blow, Row};
use super::timing::least_speed;
use crate::Pipeline;
use crate::world::collide::{Flight, acceleration, surface_velocity};
use crate::world::scene::{BodyIndex, ContactIndex, JointIndex, PairFlags, Scene, Slot, bodies_at};
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::{Vector, max};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, RigidBody};

/// A blow that is being put together. Its methods give `None` where the blow must be left to the
/// solver: if it is too large, or reaches something that can break or stick.
pub struct Gathering<'a, D: Dim, S: Storage, P: Pipeline<D, S>> {
    pub scene: &'a Scene<D, S, P>,
    pub blow: &'a mut Blow<D>,
    pub flight: Flight,
    pub time: f32,
    /// The contact that is known to strike, however slowly.
    pub cause: ContactIndex,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Gathering<'_, D, S, P> {
    /// Gathers all that the `seeds` strike, and all that backs that.
    pub fn gather(&mut self, seeds: &[BodyIndex]) -> Option<()> {
        self.blow.clear();
        let scene = self.scene;
        for &seed in seeds.iter().filter(|&&seed| scene.bodies.is_free(seed)) {
            let strikes = |index| {
                index == self.cause
                    || self
                        .flight
                        .next_strike(scene, index)
                        .is_some_and(|time| self.is_due(index, time))
            };
            if scene.contacts_of(seed).any(|end| strikes(end.contact)) {
                self.rank(seed)?;
            }
        }
        let mut done = 0;
        while let Some(body) = self.blow.members().get(done).map(|member| member.body) {
            done += 1;
            let is_new = |blow: &Blow<D>, other| {
                blow.rank(other).is_none_or(|rank| usize::from(rank) > done)
            };
            for end in scene.contacts_of(body) {
                if is_new(self.blow, scene.shapes[end.other].body) {
                    self.add_contact(end.contact)?;
                }
            }
            for end in scene.joints_of(body) {
                if is_new(self.blow, end.other) {
                    self.add_joint(end.joint)?;
                }
            }
        }
        Some(())
    }

    /// Whether a contact that strikes at a `time` touches already.
    fn is_due(&self, index: ContactIndex, time: f32) -> bool {
        let (contact, slop) =
            (&self.scene.contacts.list[index], self.scene.contact_tolerances(index).slop());
        Flight::start(self.scene, index) <= self.time
            && self
                .flight
                .gaps(self.scene, contact)
                .any(|gap| gap.at(self.time) <= slop && gap.rate_at(time) < 0.0)
    }

    /// The rank of a body, which joins the blow if it must.
    fn rank(&mut self, body: BodyIndex) -> Option<u8> {
        if body == BodyIndex::NONE || !self.scene.bodies.is_free(body) {
            return Some(0);
        }
        let at_blow = || self.flight.body_at(self.scene, body, self.time);
        self.blow.rank(body).or_else(|| self.blow.add_member(body, &at_blow()))
    }

    fn add_contact(&mut self, index: ContactIndex) -> Option<()> {
        let (scene, time) = (self.scene, self.time);
        // The other body has been followed past this time, and is somewhere else.
        if Flight::start(scene, index) > time {
            return Some(());
        }
        let (contact, pair) = (&scene.contacts.list[index], scene.contacts.caches[index].pair);
        let (slop, least) = (scene.contact_tolerances(index).slop(), least_speed(scene, index));
        let [a, b] = bodies_at(contact.bodies);
        let gained = (acceleration(scene, b) - acceleration(scene, a)) * (time + self.flight.lag);
        let shapes = scene.pairs[pair].shapes.map(|shape| &scene.shapes[shape]);
        let belt =
            surface_velocity(shapes, [a, b].map(|body| &scene.bodies.rigid[body]), contact.normal);
        for (gap, &offset) in self.flight.gaps(scene, contact).zip(contact.offsets()) {
            let rate = gap.rate_at(time);
            let bounces = rate < -least;
            let takes_part =
                bounces || contact.restitution == 0.0 || index == self.cause && rate < 0.0;
            if contact.is_bonded()
                || gap.at(time) <= slop && scene.pairs[pair].flags.has(PairFlags::STICKY)
            {
                return None;
            }
            if gap.at(time) > slop || !takes_part {
                continue;
            }
            let (arms, normal) = ([offset, offset - contact.span], contact.normal);
            let velocity = scene.bodies.rigid[b].velocity_at(arms[1])
                - scene.bodies.rigid[a].velocity_at(arms[0])
                + gained;
            let mut row = Row::EMPTY;
            (row.contact, row.members) = (index, [self.rank(a)?, self.rank(b)?]);
            (row.arms, row.direction, row.axes) =
                (arms, normal, arms.map(|arm| D::cross(arm, normal)));
            (row.rate, row.slip) = (rate, velocity - normal * velocity.dot(normal) + belt);
            row.restitution = if bounces { contact.restitution } else { 0.0 };
            row.friction = contact.friction;
            self.blow.add_row(row)?;
        }
        Some(())
    }

    fn add_joint(&mut self, index: JointIndex) -> Option<()> {
        let (scene, link) = (self.scene, &self.scene.joints[index]);
        let joint = &link.joint;
        if [joint.breaks_at(), joint.breaks_at_torque(), joint.slips_at()] != [f32::INFINITY; 3] {
            return None;
        }
        let bodies = bodies_at(link.bodies);
        let (members, poses) =
            ([self.rank(bodies[0])?, self.rank(bodies[1])?], scene.bodies.poses(bodies));
        let (anchors, mut outcome) = (joint.anchors(poses), Some(()));
        let rigid =
            bodies.map(|body| scene.bodies.rigid.get(body).copied().unwrap_or(RigidBody::FIXED));
        joint.rows(poses, |given| {
            // Springs and motors have finite forces, and so pass on no impulse.
            let holds = [given.bounds[1] == f32::INFINITY, given.bounds[0] == f32::NEG_INFINITY];
            if given.hertz + given.stiffness + given.viscosity > 0.0 || holds == [false; 2] {
                return;
            }
            let sign = if holds[0] { 1.0 } else { -1.0 };
            let arms = [0, 1].map(|side| anchors[side] - rigid[side].center);
            let mut row = Row::EMPTY;
            (row.members, row.direction) = (members, given.linear * sign);
            row.axes = [0, 1]
                .map(|side| (D::cross(arms[side], given.linear) + given.angular[side]) * sign);
            if holds == [true; 2] {
                row.least = f32::NEG_INFINITY;
            } else {
                // A limit gives the blow what room it has left in this solve.
                let [a, b] = &rigid;
                let rate = (b.velocity - a.velocity).dot(row.direction)
                    + b.angular_velocity.dot(row.axes[1])
                    - a.angular_velocity.dot(row.axes[0]);
                row.rate = max(rate + given.error * sign / scene.clock.dt, 0.0);
            }
            let fits = given.external == D::Vector::ZERO && self.blow.add_row(row).is_some();
            outcome = outcome.filter(|()| fits);
        });
        outcome
    }
}
