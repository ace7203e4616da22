//! Waking. A body wakes with all that it touches or is joined to, so nothing is left hanging.

use super::Islands;
use super::worklist::Worklist;
use crate::Pipeline;
use crate::world::scene::{Bodies, BodyIndex, Scene, Walk, is_moving};
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

impl<D: Dim, S: Storage> Islands<D, S> {
    /// Wakes a body that has been disturbed, with its island, and starts its wait for sleep anew.
    /// It may be the world, as one end of a joint.
    pub fn wake<P: Pipeline<D, S>>(&mut self, scene: &mut Scene<D, S, P>, body: BodyIndex) {
        if let Some(rest) = self.rest.get_mut(body) {
            rest.time = 0.0;
            scene.bodies.disturbed.insert(body);
            self.wake_island(scene, body);
        }
    }

    /// Wakes the island of a body, if it sleeps: a flood fill through contacts and joints.
    pub fn wake_island<P: Pipeline<D, S>>(&mut self, scene: &mut Scene<D, S, P>, first: BodyIndex) {
        let mut woken = Worklist::new(self.scratch.as_mut_slice());
        wake_one(&mut scene.bodies, first, &mut woken);
        while let Some(body) = woken.pop() {
            self.rest[body].time = 0.0;
            let mut pairs = scene.pairs_of(body).detach();
            while let Some(end) = pairs.next(scene) {
                scene.set_pair_awake(end.pair, true);
                if end.has_contact() {
                    wake_one(&mut scene.bodies, scene.shapes[end.other].body, &mut woken);
                }
            }
            let mut joints = scene.joints_of(body).detach();
            while let Some(end) = joints.next(scene) {
                wake_one(&mut scene.bodies, end.other, &mut woken);
                scene.update_joint_activity(end.joint);
            }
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
}

/// Marks a body awake and lists it, if it sleeps and has cause to move.
#[inline]
fn wake_one<D: Dim, S: Storage>(
    bodies: &mut Bodies<D, S>,
    body: BodyIndex,
    woken: &mut Worklist<'_>,
) {
    if !bodies.awake.contains(body)
        && let Some(rigid) = bodies.rigid.get(body)
        && (rigid.is_dynamic() || is_moving(rigid))
        && !bodies.records[body].set_aside
    {
        bodies.awake.insert(body);
        bodies.disturbed.insert(body);
        woken.push(body);
    }
}
