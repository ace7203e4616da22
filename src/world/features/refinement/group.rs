//! Picks out the bodies, contacts and joints that are solved together.

use super::{Grade, JOINT_WORK, Refinement, SWEEP_RATE};
use crate::Pipeline;
use crate::world::scene::{BodyIndex, BodySet, ContactSet, JointSet, Scene};
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

/// Scratch: the islands of one grade, with the kinematic bodies that move them.
pub struct Group<S: Storage> {
    pub bodies: BodySet<S>,
    pub contacts: ContactSet<S>,
    pub joints: JointSet<S>,
}

/// Scratch space is neither copied nor given up.
impl<S: Storage> Clone for Group<S> {
    fn clone(&self) -> Self {
        Self::EMPTY
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl<S: Storage> Group<S> {
    pub const EMPTY: Self = Self {
        bodies: BodySet::<S>::EMPTY,
        contacts: ContactSet::<S>::EMPTY,
        joints: JointSet::<S>::EMPTY,
    };

    /// Grows with the scene, so that the first island to be refined allocates nothing.
    pub(super) fn reserve<D: Dim, P: Pipeline<D, S>>(&mut self, scene: &Scene<D, S, P>) {
        self.bodies.reserve_like(&scene.bodies.awake);
        self.contacts.reserve_like(&scene.contacts.active);
        self.joints.reserve_like(&scene.joints.active);
    }

    /// Adds a dynamic body with its contacts and joints, or takes them out.
    fn set<D: Dim, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
        body: BodyIndex,
        member: bool,
    ) {
        self.bodies.set(body, member);
        let mut add_if_kinematic = |other| {
            if !scene.bodies.is_dynamic(other) && scene.bodies.awake.contains(other) {
                self.bodies.insert(other);
            }
        };
        for end in scene.contacts_of(body) {
            self.contacts.set(end.contact, member);
            add_if_kinematic(scene.shapes[end.other].body);
        }
        for end in scene.joints_of(body) {
            self.joints.set(end.joint, member && scene.joints.active.contains(end.joint));
            add_if_kinematic(end.other);
        }
    }
}

impl<S: Storage> Refinement<S> {
    /// The work of so many `sweeps` over the group, in a solve of `dt` seconds.
    pub fn work_of_sweeps(&self, sweeps: u32, dt: f32) -> usize {
        let Group { contacts, joints, .. } = &self.group;
        let work = contacts.len() + JOINT_WORK as usize * joints.len();
        (work as f32 * (sweeps as f32 / (SWEEP_RATE * dt))) as usize / self.cut.parts() as usize
    }

    /// Fills [`group`](Self::group) with the islands of one grade.
    pub fn select<D: Dim, P: Pipeline<D, S>>(&mut self, scene: &Scene<D, S, P>, grade: Grade) {
        let (group, is_usual) = (&mut self.group, grade == Grade::USUAL);
        if is_usual {
            group.bodies.clone_from(&scene.bodies.awake);
            group.contacts.clone_from(&scene.contacts.active);
            group.joints.clone_from(&scene.joints.active);
        } else {
            group.bodies.clear();
            group.contacts.clear();
            group.joints.clear();
        }
        for body in self.refined.iter() {
            if is_usual || self.members[body].granted == grade {
                group.set(scene, body, !is_usual);
            }
        }
    }
}
