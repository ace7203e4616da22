//! Falling asleep.

use super::Islands;
use super::forest::{Forest, IslandFlags};
use super::rest::Rest;
use super::wake::LEAST_CUSHION;
use crate::tolerances::{ADRIFT_SPEED, REST_TIME, STILL_SPEED};
use crate::world::collide::Collision;
use crate::world::scene::{BodyIndex, PerBody, Scene, Walk, bodies_at, is_moving};
use crate::{BodyKind, Pipeline};
use ishigaki_core::Dim;
use ishigaki_core::joint::Constraint;
use ishigaki_core::storage::Storage;

/// The seconds between searches for islands.
pub(super) const CHECK_INTERVAL: f32 = 0.1;

impl<D: Dim, S: Storage> Islands<D, S> {
    /// Counts `dt` seconds. Returns whether it is time for [`sleep_resting`](Self::sleep_resting).
    pub fn is_check_due(&mut self, dt: f32) -> bool {
        self.since_sleep_check += dt;
        let due = self.since_sleep_check >= CHECK_INTERVAL;
        if due {
            self.since_sleep_check = 0.0;
        }
        due
    }

    /// Puts to sleep the kinematic bodies that have stopped, the islands that are at rest, and the
    /// still parts of those that are not.
    pub fn sleep_resting<P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        collision: &mut Collision<D, S, P>,
    ) {
        let (mut cursor, mut any_rested) = (0, false);
        while let Some(body) = scene.bodies.awake.next(&mut cursor) {
            any_rested |= self.rest[body].time >= REST_TIME;
            self.cushions[body] = 0.0;
            if scene.bodies.records[body].kind != BodyKind::Dynamic
                && !is_moving(&scene.bodies.rigid[body])
            {
                put_to_sleep(scene, collision, body);
            }
        }
        if !(P::HAS_SLEEP && any_rested && scene.settings.is_sleeping_enabled()) {
            return;
        }
        self.cushion_restless(scene);
        let (mut islands, mut cursor) = (Forest::new(self.scratch.as_mut_slice()), 0);
        find_islands(scene, &self.rest, &mut islands);
        while let Some(body) = scene.bodies.awake.next(&mut cursor) {
            let island = islands.flags(body);
            let is_grounded = island.has(IslandFlags::GROUNDED);
            let sleeps = if island.has(IslandFlags::RESTLESS) {
                // What moves at all may be part of a slow slide or topple.
                let still = STILL_SPEED * scene.settings.length_unit();
                let record = &scene.bodies.records[body];
                is_grounded
                    && island.has(IslandFlags::LIVELY)
                    && self.rest[body].time >= REST_TIME
                    && self.cushions[body] == 0.0
                    && !record.has_joints()
                    && self.rest[body].drift(record.radius) < still
            } else {
                // Nothing slows an island that is not grounded, so it sleeps only if it is quite still.
                is_grounded || !island.has(IslandFlags::DRIFTS)
            };
            if sleeps {
                self.cushions[body] = 0.0;
                put_to_sleep(scene, collision, body);
            }
        }
        self.find_frontier(scene);
    }

    /// Puts a body to sleep that was woken only to find its contacts, and not their forces.
    pub fn put_back_to_sleep<P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        collision: &mut Collision<D, S, P>,
        body: BodyIndex,
    ) {
        (self.rest[body].time, self.cushions[body]) = (Rest::<D>::UNWEIGHED, 0.0);
        put_to_sleep(scene, collision, body);
    }

    /// Keeps some bodies awake round each lively one.
    fn cushion_restless<P: Pipeline<D, S>>(&mut self, scene: &mut Scene<D, S, P>) {
        let mut cursor = 0;
        while let Some(body) = scene.bodies.awake.next(&mut cursor) {
            if !scene.bodies.is_dynamic(body) {
                // All that a kinematic body touches must stay awake, or it would pass through.
                let touched = scene.contacts_of(body).count() + scene.joints_of(body).count();
                self.cushion_with(scene, body, f32::MIN_POSITIVE, touched + LEAST_CUSHION);
            } else if self.rest[body].is_lively(scene, body) {
                self.cushion_with(scene, body, f32::MIN_POSITIVE, LEAST_CUSHION);
            }
        }
    }
}

/// Gathers the awake bodies into islands.
fn find_islands<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    rest: &PerBody<S, Rest<D>>,
    islands: &mut Forest<'_>,
) {
    let (bodies, unit) = (&scene.bodies, scene.settings.length_unit());
    for body in bodies.awake.iter() {
        let mut flags = IslandFlags::default();
        let is_lively = rest[body].is_lively(scene, body);
        flags.set(IslandFlags::LIVELY, is_lively);
        flags.set(IslandFlags::RESTLESS, is_lively || rest[body].time < REST_TIME);
        flags.set(IslandFlags::DRIFTS, bodies.top_speed(body) > ADRIFT_SPEED * unit);
        islands.plant(body, flags);
    }
    // `holds` is whether the link would ground an island; `drives`, whether it keeps one awake.
    let mut link = |[a, b]: [BodyIndex; 2], holds: bool, drives: bool| {
        let is_member = |body| bodies.is_free(body);
        let (member, other) = if is_member(a) { (a, b) } else { (b, a) };
        let mut flags = IslandFlags::default();
        flags.set(IslandFlags::RESTLESS | IslandFlags::LIVELY, drives);
        if is_member(other) {
            islands.unite(member, other, flags);
        } else if is_member(member) {
            // An awake body that is not a member is a moving kinematic one.
            let is_carried = bodies.awake.contains(other);
            flags.set(IslandFlags::RESTLESS | IslandFlags::LIVELY, drives || is_carried);
            flags.set(IslandFlags::GROUNDED, holds && !is_carried);
            islands.unite(member, member, flags);
        }
    };
    for contact in scene.contacts.active.iter().map(|index| &scene.contacts.list[index]) {
        link(bodies_at(contact.bodies), contact.impulse > 0.0 || contact.is_bonded(), false);
    }
    for joint in scene.joints.active.iter().filter(|_| S::HAS_JOINTS) {
        link(scene.joints.bodies(joint), true, scene.joints[joint].joint.is_driving());
    }
}

/// Stops a body, and takes it out of the steps with the pairs and joints that no awake body needs.
pub fn put_to_sleep<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &mut Scene<D, S, P>,
    collision: &mut Collision<D, S, P>,
    body: BodyIndex,
) {
    scene.bodies.awake.remove(body);
    scene.bodies.stop(body);
    scene.bodies.clear_forces(body);
    collision.expect_rest(scene, body);
    let mut pairs = scene.pairs_of(body).detach();
    while let Some(end) = pairs.next(scene) {
        scene.set_pair_awake(end.pair, scene.bodies.awake.contains(scene.shapes[end.other].body));
    }
    let mut joints = scene.joints_of(body).detach();
    while let Some(end) = joints.next(scene) {
        // The forces that flung a body out of range would come back with it.
        if scene.bodies.records[body].set_aside {
            scene.joints.forget_forces(end.joint);
        }
        scene.update_joint_activity(end.joint);
    }
}
