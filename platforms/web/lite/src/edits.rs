//! Changes between steps. Each wakes what it disturbs.

use crate::body::Body;
use crate::joint::Joint;
use crate::scene::Scene;
use crate::table::RESERVED;
use ishigaki_core::glam::Vec4;
use ishigaki_core::{BroadPhase, Error};

impl Scene {
    pub fn add_body(&mut self, mut body: Body) -> Result<usize, Error> {
        body.complete(self.limits)?;
        let slot = self.bodies.insert(body);
        self.place(slot);
        Ok(slot)
    }

    /// Replaces a body with a changed copy of itself. One that is no different sleeps on.
    #[inline(never)]
    pub fn change_body(&mut self, slot: usize, body: &mut Body) -> Result<(), Error> {
        body.complete(self.limits)?;
        let old = &self.bodies[slot];
        let is_same_solid = body.pose == old.pose
            && body.is_set_aside == old.is_set_aside
            && (body.shape, body.local_rotation) == (old.shape, old.local_rotation)
            && (body.density, body.friction, body.restitution)
                == (old.density, old.friction, old.restitution);
        if !is_same_solid {
            self.withdraw(slot);
            body.is_awake = self.bodies[slot].is_awake;
            self.bodies[slot] = *body;
            self.place(slot);
        } else if body.velocity != old.velocity {
            self.bodies[slot].velocity = body.velocity;
            self.wake(slot);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn remove_body(&mut self, slot: usize) {
        let mut cursor = RESERVED;
        while let Some(joint) = self.joints.next(&mut cursor) {
            if self.joints[joint].bodies.contains(&slot) {
                self.remove_joint(joint);
            }
        }
        self.withdraw(slot);
        self.bodies.remove(slot);
    }

    /// Stops a body where it last was in range, and takes it out of play.
    pub fn set_aside(&mut self, slot: usize) {
        self.withdraw(slot);
        let body = &mut self.bodies[slot];
        (body.pose, body.velocity) = (body.previous, Vec4::ZERO);
        (body.is_awake, body.is_set_aside) = (false, true);
    }

    #[inline(never)]
    pub fn remove_joint(&mut self, slot: usize) {
        self.joints.remove(slot);
        let joint = self.joints[slot];
        self.joint_changed(&joint, !joint.collide);
    }

    #[inline(never)]
    pub fn joint_changed(&mut self, joint: &Joint, affects_collision: bool) {
        self.wake(joint.bodies[0]);
        self.wake(joint.bodies[1]);
        if affects_collision {
            self.withdraw(joint.bodies[1]);
            self.place(joint.bodies[1]);
        }
    }

    /// Takes a body out of collision, and wakes all that it touched or is joined to.
    #[inline(never)]
    fn withdraw(&mut self, slot: usize) {
        self.wake_touching(slot, true);
        self.pairs.hash.remove(slot as u32);
        let mut cursor = RESERVED;
        while let Some(joint) = self.joints.next(&mut cursor) {
            if self.joints[joint].bodies.contains(&slot) {
                self.wake_dynamic(self.joints[joint].bodies);
            }
        }
    }

    /// Brings a body into collision, and wakes all that it now touches.
    #[inline(never)]
    fn place(&mut self, slot: usize) {
        let body = &mut self.bodies[slot];
        body.previous = body.pose;
        if !body.is_set_aside {
            self.find_pairs(slot);
            self.wake_touching(slot, false);
        }
    }

    #[inline(never)]
    fn wake_touching(&mut self, slot: usize, drops_contacts: bool) {
        self.wake(slot);
        self.pairs.search(slot);
        for neighbor in 0..self.pairs.neighbors.len() {
            let pair = self.ordered(slot, self.pairs.neighbors[neighbor]);
            let Some(index) = self.pairs.find(pair) else { continue };
            let contact = &mut self.pairs.contacts[index];
            contact.update(&self.bodies, 0.0, self.limits.unit);
            let has_points = contact.has_points();
            if drops_contacts {
                contact.drop_out();
            }
            if has_points {
                self.wake_dynamic(pair);
            }
        }
    }
}
