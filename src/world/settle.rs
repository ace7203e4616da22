//! Solving the resting loads of a structure, by trial steps whose motion is taken back.

use super::World;
use super::pairs::Watch;
use super::sleep::is_moving;
use crate::tolerances::{REST_SPEED, REST_TIME};
use crate::{Pipeline, StepReport};
use ishigaki_core::math::Vector;
use ishigaki_core::parallel::Serial;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Error};

/// The trial steps with which `settle` refines the loads, and their length in seconds.
const TRIALS: usize = 30;
const TRIAL_DT: f32 = 1.0 / 60.0;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Solves the loads on all bodies that are at rest, without moving any, so that a structure
    /// neither dips at the start nor lurches when it is first hit. It takes as long as 30 steps.
    ///
    /// A first step makes a good guess at these loads by itself. This also gets overhangs, arches,
    /// mortar and joints right.
    pub fn settle(&mut self) -> Result<(), Error> {
        let mut report = StepReport::default();
        // Moving bodies sit the trials out, in `moved`.
        self.bodies.moved.clear();
        let mut cursor = 0;
        while let Some(body) = self.bodies.awake.next(&mut cursor) {
            if is_moving(&self.bodies.rigid[body as usize]) {
                self.bodies.moved.insert(body);
            }
        }
        self.refit_disturbed(TRIAL_DT);
        self.find_pairs(&mut report);
        self.collide(&Serial, &mut report);
        self.pass_weights_down();
        self.bodies.moved.bits().into_iter().for_each(|body| _ = self.bodies.awake.remove(body));
        let result = (0..TRIALS).try_for_each(|_| self.try_a_step(&mut report));
        self.bodies.moved.bits().into_iter().for_each(|body| _ = self.bodies.awake.insert(body));
        result
    }

    /// [`settle`](Self::settle), and then put to sleep all that would stay where it is.
    pub fn settle_asleep(&mut self) -> Result<(), Error> {
        self.settle()?;
        self.sleep_resting_islands();
        Ok(())
    }

    /// Solves, keeps the forces, and takes the motion back.
    fn try_a_step(&mut self, report: &mut StepReport) -> Result<(), Error> {
        self.solve(&Serial)?;
        let limit = REST_SPEED * self.length_unit();
        for body in self.bodies.awake.bits() {
            let (rigid, record) =
                (&mut self.bodies.rigid[body as usize], &mut self.bodies.records[body as usize]);
            record.rest.time = if record.top_speed(rigid) < limit { REST_TIME } else { 0.0 };
            (rigid.center, rigid.velocity, rigid.angular_velocity) =
                (record.previous.position, D::Vector::ZERO, D::Angular::ZERO);
            rigid.set_rotation(record.previous.rotation);
        }
        for slot in self.pairs.active_contacts.bits() {
            let contact = &mut self.pairs.contacts[slot as usize];
            if !(contact.impulse + contact.friction_force.length_squared()).is_finite() {
                contact.forces_mut().fill(0.0);
                (contact.friction_force, contact.torque, contact.impulse) = Default::default();
            }
            contact.preload = f32::MAX;
            self.pairs.watches[slot as usize].range_squared = Watch::<D>::STALE;
        }
        // A trial breaks nothing; the next real step will, if the load is real.
        let mut cursor = 0;
        while let Some(joint) = self.joints.active.next(&mut cursor) {
            self.joints.links[joint as usize].broken = false;
            if !self.joints.is_sound(joint) {
                self.joints.forget_forces(joint);
            }
        }
        self.collide(&Serial, report);
        Ok(())
    }
}
