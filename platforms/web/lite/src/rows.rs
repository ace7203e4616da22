//! What contacts and joints share: two bodies in relative coordinates.
//!
//! A constraint sees four numbers: the second body's linear motion less the first's, the first's
//! angular motion, and the second's. So a Jacobian is one SIMD vector. A body keeps its angular part in
//! both of those last lanes, to serve as either end.

use crate::body::{Body, Motion};
use crate::table::Table;
use ishigaki_core::glam::{Vec2, Vec4, Vec4Swizzles};
use ishigaki_core::math::{clamp, recip_or_zero};

const FIRST: Vec4 = Vec4::new(-1.0, -1.0, 1.0, 0.0);
const SECOND: Vec4 = Vec4::new(1.0, 1.0, 0.0, 1.0);

#[inline(always)]
pub fn relative(first: Motion, second: Motion) -> Vec4 {
    first * FIRST + second * SECOND
}

#[inline(always)]
pub fn dot(a: Vec4, b: Vec4) -> f32 {
    let product = a * b;
    let halves = product + product.zwxy();
    halves.x + halves.y
}

/// Takes relative motion to the speed along `direction` between the points at the ends of `arms`.
pub fn jacobian(direction: Vec2, arms: [Vec2; 2]) -> Vec4 {
    Vec4::new(direction.x, direction.y, direction.perp_dot(arms[0]), arms[1].perp_dot(direction))
}

/// Two bodies while impulses pass between them.
pub struct Ends {
    slots: [usize; 2],
    pub velocity: Vec4,
    pub travel: Vec4,
    /// The change of `velocity` for a unit of `impulse`.
    pub inverse_mass: Vec4,
    impulse: Vec4,
}

impl Ends {
    #[inline(always)]
    pub fn of(bodies: &Table<Body>, slots: [usize; 2]) -> Self {
        let (a, b) = (&bodies[slots[0]], &bodies[slots[1]]);
        Self {
            slots,
            velocity: relative(a.velocity, b.velocity),
            travel: relative(a.travel, b.travel),
            inverse_mass: a.inverse_mass * FIRST.abs() + b.inverse_mass * SECOND,
            impulse: Vec4::ZERO,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, impulse: Vec4) {
        self.velocity += impulse * self.inverse_mass;
        self.impulse += impulse;
    }

    /// Gives the bodies all that was pushed.
    #[inline(always)]
    pub fn apply(self, bodies: &mut Table<Body>) {
        let a = &mut bodies[self.slots[0]];
        a.velocity += (self.impulse * FIRST).xyzz() * a.inverse_mass;
        let b = &mut bodies[self.slots[1]];
        b.velocity += self.impulse.xyww() * b.inverse_mass;
    }
}

/// One constraint on the speed along a direction.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pub jacobian: Vec4,
    /// The effective mass.
    pub mass: f32,
    /// In one substep.
    pub impulse: f32,
}

impl Row {
    #[inline(never)]
    pub fn aim(&mut self, direction: Vec2, arms: [Vec2; 2], ends: &Ends) {
        self.jacobian = jacobian(direction, arms);
        self.mass = recip_or_zero(dot(self.jacobian * self.jacobian, ends.inverse_mass));
    }

    #[inline(always)]
    pub fn speed(&self, ends: &Ends) -> f32 {
        dot(self.jacobian, ends.velocity)
    }

    #[inline(always)]
    pub fn set_impulse(&mut self, impulse: f32, ends: &mut Ends) {
        ends.push(self.jacobian * (impulse - self.impulse));
        self.impulse = impulse;
    }

    /// Brings its speed as near to `speed` as an impulse from `least` to `most` can.
    #[inline(always)]
    pub fn seek(&mut self, speed: f32, least: f32, most: f32, ends: &mut Ends) {
        let wanted = self.impulse + self.mass * (speed - self.speed(ends));
        self.set_impulse(clamp(wanted, least, most), ends);
    }
}

/// The passes that a substep makes over its contacts and joints.
#[derive(Clone, Copy, PartialEq)]
pub enum Sweep {
    /// Repeats the impulses of the last substep.
    WarmStart,
    /// Solves with the bias that mends overlaps and open joints.
    Biased,
    /// Once the bodies have moved, takes back the speed that the bias added.
    Relax,
}
