//! Reading joints.

use super::{NONE, World};
use crate::Pipeline;
use ishigaki_constraints::Joint;
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Dim, Error, JointId, Pose};

/// A joint of a world, to read.
#[derive(Debug)]
pub struct JointRef<'a, D: Dim, J = Joint<D>> {
    id: JointId,
    link: &'a JointLink<D, J>,
    bodies: (Option<BodyId>, BodyId),
    poses: [Pose<D>; 2],
}

impl<'a, D: Dim, J: Constraint<D>> JointRef<'a, D, J> {
    /// Its id.
    pub fn id(&self) -> JointId {
        self.id
    }

    /// Its bodies. The first is `None` if it was made by [`pin`](World::pin).
    pub fn bodies(&self) -> (Option<BodyId>, BodyId) {
        self.bodies
    }

    /// Its settings, to read or to change and pass to [`set_joint`](World::set_joint).
    pub fn get(&self) -> &'a J {
        &self.link.joint
    }

    /// Where its anchor on each body is now.
    pub fn anchors(&self) -> [D::Vector; 2] {
        self.link.joint.anchors(self.poses)
    }

    /// The force that it put on the second body in the last step. The first felt the opposite.
    pub fn force(&self) -> D::Vector {
        self.link.force
    }

    /// The torque that it put on the second body, about the anchor.
    pub fn torque(&self) -> D::Angular {
        self.link.torque
    }
}

impl<D: Dim, J> Clone for JointRef<'_, D, J> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D: Dim, J> Copy for JointRef<'_, D, J> {}

impl<D: Dim> JointRef<'_, D> {
    /// How far a hinge has turned since it was made, in radians.
    pub fn angle(&self) -> Option<f32> {
        self.link.joint.angle(self.poses)
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// A joint, to read.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_, D, P::Joint>, Error> {
        Ok(self.joint_at(self.joints.index(id)?))
    }

    /// All joints.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_, D, P::Joint>> {
        self.joints.living.bits().into_iter().map(|index| self.joint_at(index))
    }

    /// The number of joints.
    pub fn joint_count(&self) -> usize {
        self.joints.living.len()
    }

    /// Whether a joint runs straight from one body to the other.
    pub fn are_joined(&self, a: BodyId, b: BodyId) -> Result<bool, Error> {
        Ok(self
            .joints
            .between(&self.bodies, self.bodies.index(a)?, self.bodies.index(b)?)
            .next()
            .is_some())
    }

    /// Walks the bodies that are joined to `body` by any number of joints, itself first. The walk
    /// reaches fixed and kinematic bodies, but does not go on through them. It takes `&mut self`
    /// only for scratch space, and so needs no allocator.
    pub fn joined_group(&mut self, body: BodyId) -> Result<impl Iterator<Item = BodyId>, Error> {
        let first = self.bodies.index(body)?;
        // The group is threaded through `link`; a body is in it if `visited` says so.
        let (mut current, mut last) = (first, first);
        let records = &mut *self.bodies.records;
        (records[first as usize].link, records[first as usize].visited) = (NONE, true);
        while let Some(record) = records.get(current as usize) {
            let open = current == first || self.bodies.rigid[current as usize].is_dynamic();
            for (_, other) in self.joints.list(if open { record.first_joint } else { NONE }) {
                if let Some(found) = records.get_mut(other as usize).filter(|found| !found.visited)
                {
                    (found.link, found.visited) = (NONE, true);
                    records[core::mem::replace(&mut last, other) as usize].link = other;
                }
            }
            current = records[current as usize].link;
        }
        current = first;
        while let Some(record) = records.get_mut(current as usize) {
            (record.visited, current) = (false, record.link);
        }
        let bodies = &self.bodies;
        let next =
            |&body: &u32| Some(bodies.records[body as usize].link).filter(|&next| next != NONE);
        Ok(core::iter::successors(Some(first), next).map(|body| bodies.id(body)))
    }

    pub(super) fn joint_at(&self, index: u32) -> JointRef<'_, D, P::Joint> {
        let link = &self.joints.links[index as usize];
        let [a, b] = link.bodies;
        let bodies = ((a != NONE).then(|| self.bodies.id(a)), self.bodies.id(b));
        JointRef {
            id: self.joints.id(index),
            link,
            bodies,
            poses: [self.bodies.pose(a), self.bodies.pose(b)],
        }
    }
}
