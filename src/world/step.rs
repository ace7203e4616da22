//! A step, from top to bottom.

use super::World;
use crate::report::Stopwatch;
use crate::{Pipeline, StepReport};
use ishigaki_core::parallel::{Executor, Serial};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Error, SolveContext, Solver};

/// The longest step, in seconds.
const LONGEST_STEP: f32 = 10.0;
/// Shorter steps than this, in seconds, move nothing that an `f32` can show.
const SHORTEST_STEP: f32 = 1e-9;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Advances the world by `dt` seconds, on this thread. A step of 0 only empties the events.
    ///
    /// Use one `dt` throughout, usually 1/60; [`FixedStep`](crate::FixedStep) counts the steps out.
    pub fn step(&mut self, dt: f32) -> Result<StepReport, Error> {
        self.step_with(&Serial, dt)
    }

    /// [`step`](Self::step) on the threads of `executor`, with the very same result.
    pub fn step_on(&mut self, executor: &dyn Executor, dt: f32) -> Result<StepReport, Error> {
        if executor.workers() <= 1 || self.is_asleep() {
            return self.step(dt);
        }
        let mut result = None;
        executor.enter(&mut || {
            result.get_or_insert_with(|| self.step_with(executor, dt));
        });
        result.unwrap_or_else(|| self.step_with(executor, dt))
    }

    fn step_with(&mut self, executor: &dyn Executor, dt: f32) -> Result<StepReport, Error> {
        Error::check_range("dt", dt, 0.0, LONGEST_STEP)?;
        let mut report = StepReport::default();
        self.events.start_step();
        if dt >= SHORTEST_STEP {
            self.bodies.moved.clear();
            self.clock.passes = self.solver.collision_passes(dt).max(1);
            let passes = if self.is_idle() { 0 } else { self.clock.passes };
            for pass in 1..=passes {
                self.advance(executor, dt / passes as f32, pass == passes, &mut report)?;
            }
        }
        report.awake_bodies = self.bodies.awake.len();
        report.near_pairs = self.pairs.count;
        report.events_needed = self.events.needed();
        Ok(report)
    }

    /// Whether nothing moves, and no change is waiting to be looked at.
    fn is_idle(&self) -> bool {
        self.is_asleep() && self.shapes.unpaired.is_empty() && self.pairs.is_idle()
    }

    /// Moved bounds, pairs, manifolds, solver, poses, sleep and events.
    fn advance(
        &mut self,
        executor: &dyn Executor,
        dt: f32,
        last: bool,
        report: &mut StepReport,
    ) -> Result<(), Error> {
        let mut stopwatch = Stopwatch::start();
        self.refit_disturbed(dt);
        self.find_pairs(report);
        stopwatch.lap(&mut report.timings.broadphase);

        self.collide(executor, report);
        report.touching_pairs = self.pairs.active_contacts.len();
        stopwatch.lap(&mut report.timings.narrowphase);

        self.pass_weights_down();
        self.solve(executor)?;
        stopwatch.lap(&mut report.timings.solver);

        self.follow_bodies(last, report);
        stopwatch.lap(&mut report.timings.broadphase);

        self.crack_mortar();
        self.remove_broken_joints();
        self.report_pairs(report);
        self.put_islands_to_sleep();
        stopwatch.lap(&mut report.timings.sleep);
        Ok(())
    }

    pub(super) fn solve(&mut self, executor: &dyn Executor) -> Result<(), Error> {
        if self.is_asleep() {
            return Ok(());
        }
        for body in self.bodies.awake.bits() {
            self.bodies.records[body as usize].previous = self.bodies.center_pose(body);
        }
        let (gravity, length_unit, bounce_threshold) =
            (self.gravity(), self.length_unit(), self.bounce_threshold());
        let (bodies, contacts) = (&mut *self.bodies.rigid, &mut *self.pairs.contacts);
        let mut context =
            SolveContext::new(self.clock.dt, gravity, bodies, contacts, &mut self.joints.links);
        (context.length_unit, context.bounce_threshold, context.executor) =
            (length_unit, bounce_threshold, executor);
        context.active_bodies = self.bodies.awake.bits();
        context.active_contacts = self.pairs.active_contacts.bits();
        context.active_joints = self.joints.active.bits();
        self.solver.solve(context)
    }
}
