//! One step, from top to bottom.
//!
//! It is Erin Catto's soft step, with short substeps in place of the engine's refinement. Each substep
//! also looks for contacts, but only where bodies have outrun what is known. That takes the place of
//! the engine's sweeps and its impacts at their own times.

use crate::body::{Body, Motion, motion};
use crate::contact::{Foresight, Phase};
use crate::normal_row::{NormalRow, Softness};
use crate::rows::Sweep;
use crate::scene::Scene;
use crate::table::RESERVED;
use crate::tolerances::{BUZZ_SPEED, IMPACT_SPEED};
use ishigaki_core::glam::{Vec2, Vec4};
use ishigaki_core::math::{ceil, max, min};

/// Substeps a second.
const SUBSTEP_RATE: f32 = 960.0;
/// How far a count of substeps may pass a whole number without adding one, for rounding.
const SUBSTEP_SLACK: f32 = 0.05;
/// The spring of a contact. Above an eighth of the substep rate, stacks rattle.
const CONTACT_HERTZ: f32 = SUBSTEP_RATE / 8.0;
/// Far above 1, so that an overlap decays without a bounce.
const CONTACT_DAMPING: f32 = 10.0;
/// A rigid joint cannot rattle open, so it may be stiffer.
const JOINT_HERTZ: f32 = SUBSTEP_RATE / 4.0;
const JOINT_DAMPING: f32 = 2.0;
/// The greatest speed at which an overlap is pushed apart, in m/s.
const MAX_PUSH_SPEED: f32 = 3.0;
/// The same for an open rigid joint, as after a teleport. With more, it would fling what is in its way.
const MAX_CLOSING_SPEED: f32 = 10.0;
/// Contacts are found for this many substeps: the move that is due, and the next solve.
const LOOKAHEAD: f32 = 2.0;
/// A manifold that is not seated serves for at most this many substeps.
const MANIFOLD_LIFE: u32 = 16;
/// How far through that time that of a rolling body is taken. At a half, rocking would neither grow
/// nor die away.
const LEAD: f32 = 1.0;
/// The cap on the work of impacts in a substep. A blow runs through half as many balls in a row, and
/// the solver stops what is left.
const IMPACT_PASSES: u32 = 48;
/// Stored impulses grow by no more than this when substeps lengthen. Those of a tiny substep are
/// mostly correction, and no load.
const GREATEST_RESCALING: f32 = 2.0;

/// The numbers that all substeps of a step share.
pub struct Substep {
    pub seconds: f32,
    /// Bodies that meet faster than the first make an impact, and faster than the second they bounce.
    pub impact_speed: f32,
    pub bounce_threshold: f32,
    pub contact: Softness<f32>,
    pub joint: Softness<f32>,
    pub max_closing_speed: f32,
    pub normal_row: NormalRow<f32>,
    fall: Motion,
}

impl Substep {
    fn new(scene: &Scene, seconds: f32) -> Self {
        // With less, the weight of a resting body would count as an impact in every substep.
        let bounce_threshold = max(scene.bounce_threshold, BUZZ_SPEED * scene.unit);
        Self {
            seconds,
            impact_speed: min(IMPACT_SPEED * scene.unit, bounce_threshold),
            bounce_threshold,
            contact: Softness::spring(CONTACT_HERTZ, CONTACT_DAMPING, seconds),
            joint: Softness::spring(JOINT_HERTZ, JOINT_DAMPING, seconds),
            max_closing_speed: MAX_CLOSING_SPEED * scene.unit,
            normal_row: NormalRow {
                softness: Softness::RIGID,
                inverse_h: 1.0 / seconds,
                max_push_speed: MAX_PUSH_SPEED * scene.unit,
                parting: None,
                speculative_above: 0.0,
                min_impulse: 0.0,
            },
            fall: motion(scene.gravity * seconds, 0.0),
        }
    }

    /// The velocity that gravity adds to a body.
    #[inline(always)]
    pub fn kick(&self, body: &Body) -> Motion {
        if body.is_dynamic() { self.fall * body.gravity_scale } else { motion(Vec2::ZERO, 0.0) }
    }
}

impl Scene {
    /// Takes a step, and tells `on_set_aside` of each body that has left the range of the world.
    pub fn step(&mut self, seconds: f32, on_set_aside: impl FnMut(&Self, usize)) {
        let substeps = ceil(seconds * SUBSTEP_RATE - SUBSTEP_SLACK).max(1);
        let substep = Substep::new(self, seconds / substeps as f32);
        self.begin_step(substep.seconds);
        if self.awake.is_empty() {
            return;
        }

        let life = substeps.min(MANIFOLD_LIFE) as f32 * substep.seconds;
        let foresight = Foresight { lookahead: LOOKAHEAD * substep.seconds, lead: LEAD * life };
        for index in 0..substeps {
            if index % MANIFOLD_LIFE == 0 {
                for &contact in self.near.iter() {
                    self.pairs.contacts[contact].expire_unless_seated();
                }
                self.collide(foresight);
            }
            self.accelerate(&substep);
            self.strike(&substep);
            self.sweep(Sweep::WarmStart, &substep);
            self.sweep(Sweep::Biased, &substep);
            self.collide(foresight);
            self.move_bodies(substep.seconds);
            self.sweep(Sweep::Relax, &substep);
        }
        self.end_step(on_set_aside);
        if self.may_sleep {
            self.sleep_resting(seconds);
        }
        self.pairs.prune();
    }

    /// Takes the step's travel into contacts, poses and bounds.
    fn end_step(&mut self, mut on_set_aside: impl FnMut(&Self, usize)) {
        for &contact in self.near.iter() {
            self.pairs.contacts[contact].end_step(&self.bodies);
        }
        for &slot in self.awake.iter() {
            let body = &mut self.bodies[slot];
            body.is_set_aside = !body.is_in_range(self.unit);
            body.stride = if body.is_set_aside { Vec4::ZERO } else { body.travel };
            body.move_to(body.place + body.stride);
        }
        let some_are_missing = core::mem::take(&mut self.pairs.missed) > 0;
        for index in 0..self.awake.len() {
            let slot = self.awake[index];
            if self.bodies[slot].is_set_aside {
                self.set_aside(slot);
                on_set_aside(self, slot);
            } else {
                self.review_pairs(slot, some_are_missing);
            }
        }
    }

    /// Scales the stored impulses to the length of the substep, and lists what is awake.
    fn begin_step(&mut self, substep: f32) {
        if substep != self.last_substep {
            let factor = min(substep / self.last_substep, GREATEST_RESCALING);
            self.pairs.contacts.iter_mut().for_each(|contact| contact.scale_impulses(factor));
            let mut cursor = RESERVED;
            while let Some(slot) = self.joints.next(&mut cursor) {
                self.joints[slot].impulse *= factor;
            }
            self.last_substep = substep;
        }
        self.list_awake();
    }

    #[inline(never)]
    fn list_awake(&mut self) {
        self.has_woken = false;
        self.awake.clear();
        self.awake_joints.clear();
        self.near.clear();
        self.touching.clear();
        let mut cursor = RESERVED;
        while let Some(slot) = self.bodies.next(&mut cursor) {
            if self.bodies[slot].is_awake {
                self.awake.push(slot);
            }
        }
        for (index, contact) in self.pairs.contacts.iter().enumerate() {
            if self.bodies[contact.bodies[0]].is_awake || self.bodies[contact.bodies[1]].is_awake {
                self.near.push(index);
            }
        }
        cursor = RESERVED;
        while let Some(slot) = self.joints.next(&mut cursor) {
            let pair = self.joints[slot].bodies;
            let (a, b) = (&self.bodies[pair[0]], &self.bodies[pair[1]]);
            if (a.is_awake || b.is_awake) && !(a.is_set_aside || b.is_set_aside) {
                self.awake_joints.push(slot);
                self.wake_dynamic(pair);
            }
        }
    }

    /// Lists the contacts that are touching or about to, and wakes the sleepers among their bodies.
    #[inline(never)]
    fn collide(&mut self, foresight: Foresight) {
        loop {
            for index in 0..self.awake.len() {
                self.follow(self.awake[index], foresight.lookahead);
            }
            self.touching.clear();
            for index in 0..self.near.len() {
                let contact = &mut self.pairs.contacts[self.near[index]];
                contact.update(&self.bodies, foresight, self.unit);
                if contact.has_points() {
                    let pair = contact.bodies;
                    self.touching.push(self.near[index]);
                    self.wake_dynamic(pair);
                }
            }
            if !self.has_woken {
                return;
            }
            self.list_awake();
        }
    }

    fn accelerate(&mut self, substep: &Substep) {
        for &slot in self.awake.iter() {
            let body = &mut self.bodies[slot];
            if body.is_dynamic() {
                // Implicit, which is stable at any rate and gives the exact terminal speed.
                body.velocity =
                    (body.velocity + substep.kick(body)) / (1.0 + body.damping * substep.seconds);
            }
        }
    }

    /// Resolves the impacts of a substep, one blow after another.
    fn strike(&mut self, substep: &Substep) {
        let mut passes = 0;
        while passes < IMPACT_PASSES && self.pass_blow(Phase::Begin, substep) {
            passes += 1;
            while self.pass_blow(Phase::Compress, substep) && passes < IMPACT_PASSES {
                passes += 1;
            }
            self.pass_blow(Phase::Expand, substep);
        }
    }

    /// Returns whether any bodies strike.
    #[inline(never)]
    fn pass_blow(&mut self, phase: Phase, substep: &Substep) -> bool {
        let mut any_strike = false;
        for &contact in self.touching.iter() {
            any_strike |= self.pairs.contacts[contact].strike(&mut self.bodies, phase, substep);
        }
        any_strike
    }

    /// Contacts come last, so that they have the last word against a joint.
    #[inline(never)]
    fn sweep(&mut self, sweep: Sweep, substep: &Substep) {
        for &joint in self.awake_joints.iter() {
            self.joints[joint].solve(&mut self.bodies, sweep, substep);
        }
        for &contact in self.touching.iter() {
            self.pairs.contacts[contact].solve(&mut self.bodies, sweep, substep);
        }
    }

    fn move_bodies(&mut self, seconds: f32) {
        for &slot in self.awake.iter() {
            let body = &mut self.bodies[slot];
            body.travel += body.velocity * seconds;
        }
        for &contact in self.touching.iter() {
            self.pairs.contacts[contact].keep_out(&mut self.bodies, seconds);
        }
    }
}
