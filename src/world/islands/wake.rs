//! Waking. A disturbance wakes the bodies round it, nearest first, until they have the mass to take
//! it without leaving rest. What lies beyond may then be taken for immovable.

use super::Islands;
use super::rest::{PROBATION, Rest};
use super::worklist::Worklist;
use crate::Pipeline;
use crate::tolerances::{REST_IMBALANCE, REST_SPEED, REST_TIME};
use crate::world::scene::{BodyIndex, PairIndex, Scene, Slot, Walk, bodies_at, is_moving};
use ishigaki_core::Dim;
use ishigaki_core::math::{Vector, max};
use ishigaki_core::storage::Storage;

/// A sleeper that is touched wakes with at least this many bodies, so a small island wakes whole.
const LEAST_WOKEN: usize = 64;
/// The fewest bodies that are kept awake round one that is restless, or out of balance.
pub(super) const LEAST_CUSHION: usize = 16;

impl<D: Dim, S: Storage> Islands<D, S> {
    /// Wakes a body that the user has changed, and starts its wait for sleep anew. If it slept, all
    /// of its island wakes. It may be the world, as one end of a joint.
    pub fn wake<P: Pipeline<D, S>>(&mut self, scene: &mut Scene<D, S, P>, body: BodyIndex) {
        if body != BodyIndex::NONE {
            scene.bodies.disturbed.insert(body);
            if scene.bodies.awake.contains(body) {
                let force = scene.bodies.rigid[body].force.length();
                self.disturb(scene, body, mass_to_take(scene, scene.bodies.momentum(body), force));
            } else {
                // One that was set aside has kept its cushion.
                self.cushions[body] = 0.0;
                self.disturb(scene, body, f32::INFINITY);
            }
            self.rest[body].time = 0.0;
        }
    }

    /// Wakes all that is joined straight to `body`, which may be fixed.
    pub fn wake_joined<P: Pipeline<D, S>>(&mut self, scene: &mut Scene<D, S, P>, body: BodyIndex) {
        let mut joints = scene.joints_of(body).detach();
        while let Some(end) = joints.next(scene) {
            self.wake(scene, end.other);
            scene.update_joint_activity(end.joint);
        }
    }

    /// Wakes what may feel it as a pair's contact comes, goes or changes.
    pub fn wake_at<P: Pipeline<D, S>>(&mut self, scene: &mut Scene<D, S, P>, pair: PairIndex) {
        let Some(contact) = scene.contact(pair) else { return };
        let bodies = bodies_at(contact.bodies);
        // The weight of one that is not at rest may be about to land on the other.
        let loose = |body| {
            if self.rest[body].is_lively(scene, body) { scene.bodies.mass(body) } else { 0.0 }
        };
        let weight = (loose(bodies[0]) + loose(bodies[1])) * scene.settings.gravity().length();
        let force = contact.load().abs() + weight;
        let [a, b] = bodies.map(|body| scene.bodies.top_speed(body));
        // A kinematic body gives the other its speed.
        let momentum = |body, other, speed: f32| {
            let is_dynamic = scene.bodies.is_dynamic(body);
            speed * scene.bodies.mass(if is_dynamic { body } else { other })
        };
        let momentum = momentum(bodies[0], bodies[1], a) + momentum(bodies[1], bodies[0], b);
        let mass = mass_to_take(scene, momentum, force);
        for body in bodies {
            self.disturb(scene, body, mass);
        }
    }

    /// Has at least so much `mass` awake round a body.
    fn disturb<P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        body: BodyIndex,
        mass: f32,
    ) {
        if !scene.bodies.awake.contains(body) {
            self.cushion_with(scene, body, mass, LEAST_WOKEN);
        } else if self.has_frontier() && scene.bodies.is_dynamic(body) {
            self.cushion_with(scene, body, mass, 0);
        }
    }

    /// Walks outwards from `first`, and wakes what it reaches, until it has passed both `mass` and
    /// `count` bodies. It does not enter what has as large a cushion already, so that a heap is not
    /// walked for each of its bricks.
    pub(super) fn cushion_with<P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        first: BodyIndex,
        mass: f32,
        count: usize,
    ) {
        let (mut reached, mut left, mut rank) =
            (Worklist::new(self.scratch.as_mut_slice()), mass, 0);
        let mut reach = |scene: &Scene<D, S, P>, reached: &mut Worklist<'_>, body, is_joined| {
            let (bodies, Some(cushion)) = (&scene.bodies, self.cushions.get_mut(body)) else {
                return;
            };
            let record = &bodies.records[body];
            let may_move =
                bodies.is_dynamic(body) || body == first && is_moving(&bodies.rigid[body]);
            if !may_move || record.set_aside || *cushion >= mass {
                return;
            }
            // The frontier weighs only contacts, so a body on a joint cannot be part of it.
            if is_joined || record.has_joints() || left > 0.0 || reached.len() < count {
                (*cushion, left) = (mass, left - bodies.mass(body));
                reached.push(body);
            } else if !bodies.awake.contains(body) {
                self.frontier.insert(body);
            }
        };
        reach(scene, &mut reached, first, true);
        while let Some(body) = reached.get(rank) {
            let slept = scene.bodies.awake.insert(body);
            // With no forces to weigh, the frontier would give way a layer at a time.
            let wakes_whole = self.rest[body].time == Rest::<D>::UNWEIGHED;
            if slept {
                self.rest[body].time = REST_TIME - PROBATION;
                scene.bodies.disturbed.insert(body);
            }
            let mut pairs = scene.pairs_of(body).detach();
            while let Some(end) = pairs.next(scene) {
                if slept {
                    scene.set_pair_awake(end.pair, true);
                }
                if end.has_contact() {
                    reach(scene, &mut reached, scene.shapes[end.other].body, wakes_whole);
                }
            }
            let mut joints = scene.joints_of(body).detach();
            while let Some(end) = joints.next(scene) {
                reach(scene, &mut reached, end.other, true);
                scene.update_joint_activity(end.joint);
            }
            rank += 1;
        }
    }
}

/// The mass that takes a `momentum`, and a lasting `force`, without leaving rest. It is above 0.
pub(super) fn mass_to_take<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    momentum: f32,
    force: f32,
) -> f32 {
    let acceleration = max(REST_IMBALANCE * scene.settings.gravity().length(), f32::MIN_POSITIVE);
    let mass = momentum / (REST_SPEED * scene.settings.length_unit()) + force / acceleration;
    max(mass, f32::MIN_POSITIVE)
}
