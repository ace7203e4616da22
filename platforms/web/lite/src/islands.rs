//! Rest, sleep and waking. Bodies that touch or are joined make an island, which sleeps and wakes whole.

use crate::body::{Body, Kind};
use crate::scene::Scene;
use crate::table::RESERVED;
use crate::tolerances::{ADRIFT_SPEED, REST_ACCELERATION, REST_SPEED, REST_TIME};
use ishigaki_core::glam::{Vec4, Vec4Swizzles};
use ishigaki_core::math::Vector;

#[derive(Clone, Copy)]
pub struct Rest {
    /// How long it has been at rest, and its speed as that began.
    time: f32,
    first_speed: f32,
    /// Its parent in a union-find forest.
    parent: usize,
    /// The next in the ring of its island.
    next: usize,
    /// Of a root: whether any of the island is restless.
    is_restless: bool,
    /// Whether it touches or is joined to anything.
    is_held: bool,
}

impl Rest {
    pub const NONE: Self = Self {
        time: 0.0,
        first_speed: 0.0,
        parent: RESERVED,
        next: RESERVED,
        is_restless: false,
        is_held: false,
    };
}

impl Body {
    pub fn stop(&mut self) {
        (self.is_awake, self.velocity, self.stride) = (false, Vec4::ZERO, Vec4::ZERO);
    }

    /// Returns whether it has been at rest for long enough to sleep, after a step of `seconds`.
    fn time_rest(&mut self, seconds: f32, unit: f32) -> bool {
        // From poses, since pushing out an overlap moves bodies without giving them speed.
        let distance = Vector::length(self.stride.xy()) + self.stride.z.abs() * self.outer_radius;
        let (speed, is_dynamic) = (distance / (seconds * unit), self.is_dynamic());
        let rest = &mut self.rest;
        let is_slow = speed < if rest.is_held { REST_SPEED } else { ADRIFT_SPEED };
        let is_setting_off = speed > rest.first_speed + REST_ACCELERATION * REST_TIME;
        rest.time += seconds;
        if !is_slow || is_setting_off || !is_dynamic && self.velocity != Vec4::ZERO {
            (rest.time, rest.first_speed) = (0.0, speed);
        }
        rest.time >= REST_TIME || !is_dynamic && self.velocity == Vec4::ZERO
    }
}

impl Scene {
    /// Wakes a body's island, and keeps the body awake for another half second.
    #[inline(never)]
    pub fn wake(&mut self, slot: usize) {
        self.bodies[slot].rest.time = 0.0;
        let mut body = &mut self.bodies[slot];
        while !body.is_awake && !body.is_set_aside && body.kind != Kind::Fixed {
            (body.is_awake, body.rest.time, self.has_woken) = (true, 0.0, true);
            let next = body.rest.next;
            body = &mut self.bodies[next];
        }
    }

    /// Wakes those of two bodies that the other could move.
    #[inline(never)]
    pub fn wake_dynamic(&mut self, pair: [usize; 2]) {
        for slot in pair {
            if self.bodies[slot].is_dynamic() && !self.bodies[slot].is_awake {
                self.wake(slot);
            }
        }
    }

    /// Puts to sleep each island that is all at rest.
    pub fn sleep_resting(&mut self, seconds: f32) {
        for &slot in self.awake.iter() {
            let rest = &mut self.bodies[slot].rest;
            *rest = Rest { parent: slot, next: slot, is_restless: false, is_held: false, ..*rest };
        }
        for index in 0..self.touching.len() {
            self.unite(self.pairs.contacts[self.touching[index]].bodies);
        }
        for index in 0..self.awake_joints.len() {
            self.unite(self.joints[self.awake_joints[index]].bodies);
        }
        for index in 0..self.awake.len() {
            let slot = self.awake[index];
            if !self.bodies[slot].time_rest(seconds, self.unit) {
                let root = self.root(slot);
                self.bodies[root].rest.is_restless = true;
            }
        }
        for index in 0..self.awake.len() {
            let slot = self.awake[index];
            let root = self.root(slot);
            if !self.bodies[root].rest.is_restless {
                self.bodies[slot].stop();
            }
        }
    }

    #[inline(never)]
    fn root(&mut self, mut slot: usize) -> usize {
        while self.bodies[slot].rest.parent != slot {
            let parent = self.bodies[slot].rest.parent;
            self.bodies[slot].rest.parent = self.bodies[parent].rest.parent;
            slot = self.bodies[slot].rest.parent;
        }
        slot
    }

    #[inline(never)]
    fn unite(&mut self, [a, b]: [usize; 2]) {
        (self.bodies[a].rest.is_held, self.bodies[b].rest.is_held) = (true, true);
        if !(self.bodies[a].is_awake && self.bodies[b].is_awake) {
            return;
        }
        let (a, b) = (self.root(a), self.root(b));
        // Exchanging what follows a member of each of two rings makes one ring of them.
        let (after_a, after_b) = (self.bodies[a].rest.next, self.bodies[b].rest.next);
        (self.bodies[a].rest.next, self.bodies[b].rest.next) = (after_b, after_a);
        self.bodies[a].rest.parent = b;
    }
}
