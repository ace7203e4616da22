//! Reading joints.

use crate::world::scene::JointIndex;
use crate::{Pipeline, World};
use ishigaki_constraints::Joint;
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, D3, Dim, Error, JointId, Pose};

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

    /// Where its two bodies are now. The world itself is at [`Pose::IDENTITY`].
    pub fn poses(&self) -> [Pose<D>; 2] {
        self.poses
    }

    /// Where its anchor on each body is now.
    pub fn anchors(&self) -> [D::Vector; 2] {
        self.link.joint.anchors(self.poses)
    }

    /// The force that it put on the second body in the last collision pass, which is usually the
    /// whole step. The first felt the opposite.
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
    /// How far a hinge has turned from its [`reference`](Joint::reference), within ±π.
    pub fn angle(&self) -> Option<f32> {
        self.link.joint.angle(self.poses)
    }

    /// The angle of a hinge, whole turns included, or the twist of a ball joint, in radians; or how far a
    /// slider or a wheel has moved along its axis. Other kinds have none. See [`Joint::position`].
    pub fn position(&self) -> Option<f32> {
        self.link.joint.position(self.poses)
    }
}

impl JointRef<'_, D3> {
    /// How far a ball joint's axis has swung, in radians.
    pub fn swing(&self) -> Option<f32> {
        self.link.joint.swing(self.poses)
    }

    /// How far a wheel is steered, in radians.
    pub fn steering_angle(&self) -> Option<f32> {
        self.link.joint.steering_angle(self.poses)
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// A joint, to read.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_, D, P::Joint>, Error> {
        Ok(self.joint_at(self.scene.joints.find(id)?))
    }

    /// All joints.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_, D, P::Joint>> {
        self.scene.joints.living.iter().map(|index| self.joint_at(index))
    }

    /// The number of joints.
    pub fn joint_count(&self) -> usize {
        self.scene.joints.living.len()
    }

    /// Whether a joint runs straight from one body to the other.
    pub fn are_joined(&self, a: BodyId, b: BodyId) -> Result<bool, Error> {
        let bodies = [self.scene.bodies.find(a)?, self.scene.bodies.find(b)?];
        Ok(self.scene.joints_between(bodies).next().is_some())
    }

    /// Walks the bodies that are joined to `body` by any number of joints, itself first. The walk
    /// reaches fixed and kinematic bodies, but does not go on through them. It takes `&mut self`
    /// only for scratch space, and so needs no allocator.
    pub fn joined_group(&mut self, body: BodyId) -> Result<impl Iterator<Item = BodyId>, Error> {
        let scene = &self.scene;
        let group = self.islands.joined_group(scene, scene.bodies.find(body)?);
        Ok(group.into_bodies().map(|body| scene.bodies.id(body)))
    }

    fn joint_at(&self, joint: JointIndex) -> JointRef<'_, D, P::Joint> {
        let scene = &self.scene;
        JointRef {
            id: scene.joints.id(joint),
            link: &scene.joints[joint],
            bodies: scene.joint_body_ids(joint),
            poses: scene.bodies.poses(scene.joints.bodies(joint)),
        }
    }
}
