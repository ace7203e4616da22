//! Adding, changing and removing joints.

use super::joints::JointRecord;
use super::{NONE, World};
use crate::{Event, Pipeline};
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{BodyId, Capacity, Dim, Error, JointId};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Joins two bodies, as they are placed now.
    pub fn add_joint(&mut self, a: BodyId, b: BodyId, joint: P::Joint) -> Result<JointId, Error> {
        let bodies = [self.bodies.index(a)?, self.bodies.index(b)?];
        if a == b { Err(Error::SameBody) } else { self.join(bodies, joint) }
    }

    /// Joins a body to the world itself, which stands in for the first body.
    pub fn pin(&mut self, body: BodyId, joint: P::Joint) -> Result<JointId, Error> {
        self.join([NONE, self.bodies.index(body)?], joint)
    }

    /// Removes a joint, and wakes its bodies.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        self.unjoin(self.joints.index(id)?);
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
        let index = self.joints.index(id)?;
        let bodies = self.joints.links[index as usize].bodies;
        joint.attach(bodies.map(|body| self.bodies.pose(body)), self.length_unit())?;
        let old = core::mem::replace(&mut self.joints.links[index as usize].joint, joint);
        self.joint_changed(
            index,
            old.bodies_collide() != self.joints.links[index as usize].joint.bodies_collide(),
        );
        Ok(())
    }

    pub(super) fn join(&mut self, bodies: [u32; 2], mut joint: P::Joint) -> Result<JointId, Error> {
        joint.attach(bodies.map(|body| self.bodies.pose(body)), self.length_unit())?;
        let (index, collide) = (self.joints.living.first_absent(), joint.bodies_collide());
        let (joints, slot) = (&mut self.joints, index as usize);
        let generation = joints.records.get(slot).map_or(1, |old| old.generation.wrapping_add(1));
        let next = bodies.map(|body| {
            self.bodies.records.get(body as usize).map_or(NONE, |record| record.first_joint)
        });
        let stored = joints.records.reserve(slot + 1)
            && joints.living.reserve(index)
            && joints.active.reserve(index)
            && joints.links.put(slot, JointLink::new(bodies, joint))
            && joints.records.put(slot, JointRecord { next, generation });
        if !stored {
            return Err(Error::Full(Capacity::Joints));
        }
        joints.living.insert(index);
        for (side, body) in bodies.into_iter().enumerate() {
            if let Some(record) = self.bodies.records.get_mut(body as usize) {
                record.first_joint = 2 * index + side as u32;
            }
        }
        self.joint_changed(index, !collide);
        Ok(self.joints.id(index))
    }

    fn unjoin(&mut self, index: u32) {
        let (bodies, next) =
            (self.joints.links[index as usize].bodies, self.joints.records[index as usize].next);
        for side in 0..2 {
            let Some(record) = self.bodies.records.get_mut(bodies[side] as usize) else { continue };
            let mut edge = &mut record.first_joint;
            while *edge / 2 != index {
                let before = *edge as usize;
                edge = &mut self.joints.records[before / 2].next[before % 2];
            }
            *edge = next[side];
        }
        self.joint_changed(index, !self.joints.links[index as usize].joint.bodies_collide());
        self.joints.living.remove(index);
        self.joints.active.remove(index);
    }

    /// Wakes a joint's bodies, and has their pairs reviewed if it `affects_collision`.
    fn joint_changed(&mut self, index: u32, affects_collision: bool) {
        let [a, b] = self.joints.links[index as usize].bodies;
        self.wake(a);
        self.wake(b);
        self.update_joint_activity(index);
        let mut shapes = if affects_collision && a != NONE {
            self.bodies.records[b as usize].first_shape
        } else {
            NONE
        };
        while let Some(shape) = self.shapes.next(&mut shapes) {
            self.drop_forbidden_pairs(shape);
        }
    }

    pub(super) fn update_joint_activity(&mut self, index: u32) {
        let bodies = self.joints.links[index as usize].bodies;
        let in_play = bodies.iter().all(|&body| {
            !self.bodies.records.get(body as usize).is_some_and(|record| record.set_aside)
        });
        if in_play && bodies.iter().any(|&body| self.bodies.awake.contains(body)) {
            self.joints.active.insert(index);
        } else {
            self.joints.active.remove(index);
        }
    }

    /// Wakes all that is joined straight to `body`.
    pub(super) fn wake_joined(&mut self, body: u32) {
        let mut cursor = self.bodies.records[body as usize].first_joint;
        while let Some((joint, other)) = self.joints.next(&mut cursor) {
            self.wake(other);
            self.update_joint_activity(joint);
        }
    }

    pub(super) fn remove_joints_of(&mut self, body: u32) {
        while let Some((joint, _)) =
            self.joints.next(&mut { self.bodies.records[body as usize].first_joint })
        {
            self.unjoin(joint);
        }
    }

    pub(super) fn remove_broken_joints(&mut self) {
        let mut cursor = 0;
        while let Some(index) = self.joints.active.next(&mut cursor).filter(|_| S::HAS_JOINTS) {
            if self.joints.links[index as usize].broken {
                let joint = self.joint_at(index);
                self.events.push(Event::JointBroke { joint: joint.id(), bodies: joint.bodies() });
                self.unjoin(index);
            } else if !self.joints.is_sound(index) {
                self.joints.forget_forces(index);
            }
        }
    }
}
