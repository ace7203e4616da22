//! Changes between steps. Each wakes what it disturbs.

use crate::body::Body;
use crate::contact::Foresight;
use crate::scene::Scene;
use crate::table::RESERVED;
use ishigaki_core::BroadPhase;
use ishigaki_core::glam::Vec4;

impl Scene {
    pub fn add_body(&mut self, body: &Body) -> usize {
        let slot = self.bodies.insert(body);
        self.place(slot);
        slot
    }

    /// Replaces a body with a changed copy of itself. One that is no different sleeps on.
    pub fn change_body(&mut self, slot: usize, body: &mut Body) {
        let old = &self.bodies[slot];
        let material = |body: &Body| {
            Vec4::new(body.local_rotation, body.density, body.friction, body.restitution)
        };
        let is_same_solid = (body.place, body.outline, body.is_set_aside)
            == (old.place, old.outline, old.is_set_aside)
            && material(body) == material(old);
        if !is_same_solid {
            self.withdraw(slot);
            body.is_awake = self.bodies[slot].is_awake;
            self.bodies[slot] = *body;
            self.place(slot);
        } else if body.velocity != old.velocity {
            self.bodies[slot].velocity = body.velocity;
            self.wake(slot);
        }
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

    /// Takes a body that has left the range of the world out of play.
    pub fn set_aside(&mut self, slot: usize) {
        self.bodies[slot].stop();
        self.withdraw(slot);
    }

    #[inline(never)]
    pub fn remove_joint(&mut self, slot: usize) {
        self.joints.remove(slot);
        self.joint_changed(slot, !self.joints[slot].collide);
    }

    #[inline(never)]
    pub fn joint_changed(&mut self, slot: usize, affects_collision: bool) {
        let [a, b] = self.joints[slot].bodies;
        self.wake(a);
        self.wake(b);
        if affects_collision {
            self.withdraw(b);
            self.place(b);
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
        if !self.bodies[slot].is_set_aside {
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
            contact.find_manifold(&self.bodies, Foresight::default(), self.unit);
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
