//! Adding, changing and removing joints.

use crate::world::scene::{BodyIndex, JointIndex, Slot, Walk};
use crate::{Event, Pipeline, World};
use ishigaki_core::joint::Constraint;
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Dim, Error, JointId};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Joins two bodies, as they are placed now.
    pub fn add_joint(&mut self, a: BodyId, b: BodyId, joint: P::Joint) -> Result<JointId, Error> {
        let bodies = [self.scene.bodies.find(a)?, self.scene.bodies.find(b)?];
        if a == b { Err(Error::SameBody) } else { self.join(bodies, joint) }
    }

    /// Joins a body to the world itself, which stands in for the first body.
    pub fn pin(&mut self, body: BodyId, joint: P::Joint) -> Result<JointId, Error> {
        self.join([BodyIndex::NONE, self.scene.bodies.find(body)?], joint)
    }

    /// Removes a joint, and wakes its bodies.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        self.unjoin(self.scene.joints.find(id)?);
        Ok(())
    }

    /// Changes a joint's settings, such as a motor's speed or a drag's target.
    ///
    /// ```
    /// use ishigaki::d2::{Body, Joint, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.add_body(Body::dynamic(Shape::ball(0.1)).mass(1.0))?;
    /// let drag = world.pin(ball, Joint::drag(Vec2::ZERO, 100.0))?;
    /// world.set_joint(drag, world.joint(drag)?.get().target(Vec2::X))?;
    /// world.step(2.0)?;
    /// assert!(world.body(ball)?.position().distance(Vec2::X) < 0.05);
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn set_joint(&mut self, id: JointId, mut joint: P::Joint) -> Result<(), Error> {
        let index = self.scene.joints.find(id)?;
        let bodies = self.scene.joints.bodies(index);
        joint.attach(self.scene.bodies.poses(bodies), self.length_unit())?;
        let collide = joint.bodies_collide();
        let old = core::mem::replace(&mut self.scene.joints[index].joint, joint);
        self.joint_changed(bodies, old.bodies_collide() != collide);
        self.scene.update_joint_activity(index);
        Ok(())
    }

    pub(super) fn join(
        &mut self,
        bodies: [BodyIndex; 2],
        mut joint: P::Joint,
    ) -> Result<JointId, Error> {
        joint.attach(self.scene.bodies.poses(bodies), self.length_unit())?;
        let collide = joint.bodies_collide();
        let index = self.scene.insert_joint(bodies, joint)?;
        self.joint_changed(bodies, !collide);
        self.scene.update_joint_activity(index);
        Ok(self.scene.joints.id(index))
    }

    pub(super) fn unjoin(&mut self, joint: JointIndex) {
        let bodies = self.scene.joints.bodies(joint);
        let collide = self.scene.joints[joint].joint.bodies_collide();
        self.scene.remove_joint(joint);
        self.joint_changed(bodies, !collide);
    }

    /// Wakes the bodies of a joint, and has their pairs reviewed if the change `affects_collision`.
    fn joint_changed(&mut self, [a, b]: [BodyIndex; 2], affects_collision: bool) {
        self.wake(a);
        self.wake(b);
        if affects_collision && a != BodyIndex::NONE {
            let mut shapes = self.scene.shapes_of(b).detach();
            while let Some(shape) = shapes.next(&self.scene) {
                self.pairing().drop_forbidden_pairs(shape);
            }
        }
    }

    /// Removes and reports the joints that the last solve broke.
    pub(in crate::world) fn remove_broken_joints(&mut self) {
        let mut cursor = 0;
        while let Some(joint) = self.scene.joints.active.next(&mut cursor) {
            if self.scene.joints[joint].broken {
                self.features.events.push(Event::JointBroke {
                    joint: self.scene.joints.id(joint),
                    bodies: self.scene.joint_body_ids(joint),
                });
                self.unjoin(joint);
            } else {
                self.scene.joints.forget_overflow(joint);
            }
        }
    }
}
