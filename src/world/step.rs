//! A step, from top to bottom. No other file orders the stages.

use super::World;
use super::features::{Grade, can_stick, keep_trial_forces, resolve_impacts, run_conveyors};
use super::scene::{PairFlags, is_moving};
use crate::report::Stopwatch;
use crate::{Pipeline, StepReport};
use ishigaki_core::lanes::HAS_PREFETCH;
use ishigaki_core::parallel::{Executor, Serial};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Error, SolveContext, Solver};

/// The longest step, in seconds.
const LONGEST_STEP: f32 = 10.0;
/// Shorter steps than this, in seconds, move nothing that an `f32` can show.
const SHORTEST_STEP: f32 = 1e-9;
/// The number of trial solves with which `settle` refines the loads.
const TRIALS: usize = 30;
/// Their length, in seconds.
const TRIAL_DT: f32 = 1.0 / 60.0;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Advances the world by `dt` seconds, on this thread. A step of 0 only empties the events.
    ///
    /// Use one `dt` throughout, usually 1/60; [`FixedStep`](crate::FixedStep) counts the steps out.
    pub fn step(&mut self, dt: f32) -> Result<StepReport, Error> {
        self.step_with(&Serial, dt)
    }

    /// [`step`](Self::step) on the threads of `executor`, with the very same result.
    pub fn step_on(&mut self, executor: &dyn Executor, dt: f32) -> Result<StepReport, Error> {
        if executor.workers() <= 1 || self.is_still() {
            return self.step(dt);
        }
        let mut result = None;
        executor.enter(&mut || {
            result.get_or_insert_with(|| self.step_with(executor, dt));
        });
        result.unwrap_or_else(|| self.step_with(executor, dt))
    }

    /// Solves the loads on all bodies that are at rest, without moving any, so that a structure
    /// neither dips at the start nor lurches when it is first hit. It takes as long as 30 steps.
    ///
    /// A first step makes a good guess at these loads by itself. This also gets overhangs, arches,
    /// mortar and joints right. It uses the pairs that there is room for; the next step reports any lack.
    pub fn settle(&mut self) -> Result<(), Error> {
        let mut report = StepReport::default();
        // Moving bodies sit the trials out. `moved` holds them meanwhile.
        let bodies = &mut self.scene.bodies;
        bodies.moved.clear();
        for body in bodies.awake.iter() {
            bodies.moved.set(body, is_moving(&bodies.rigid[body]));
        }
        self.prepare_to_settle(&mut report);
        self.set_moved_awake(false);
        let result = (0..TRIALS).try_for_each(|_| {
            self.solve(&Serial, &mut report)?;
            keep_trial_forces(&mut self.scene, &mut self.islands);
            self.update_contacts(&Serial, &mut report);
            Ok(())
        });
        self.set_moved_awake(true);
        result
    }

    /// [`settle`](Self::settle), and then put to sleep all that would stay where it is.
    pub fn settle_asleep(&mut self) -> Result<(), Error> {
        self.settle()?;
        self.islands.sleep_resting(&mut self.scene, &mut self.collision);
        Ok(())
    }

    /// Finds the contacts of all that is awake, and guesses their loads.
    pub(super) fn prepare_to_settle(&mut self, report: &mut StepReport) {
        self.find_pairs(TRIAL_DT, report);
        self.update_contacts(&Serial, report);
        self.update_resting_loads();
    }

    fn set_moved_awake(&mut self, awake: bool) {
        let bodies = &mut self.scene.bodies;
        bodies.moved.iter().for_each(|body| bodies.awake.set(body, awake));
    }

    /// Cuts a step into collision passes.
    fn step_with(&mut self, executor: &dyn Executor, dt: f32) -> Result<StepReport, Error> {
        Error::check_range("dt", dt, 0.0, LONGEST_STEP)?;
        let mut report = StepReport::default();
        self.features.events.clear();
        if dt >= SHORTEST_STEP {
            self.scene.bodies.moved.clear();
            self.head_for_targets(dt);
            self.scene.clock.passes = self.count_passes(dt);
            let passes = if self.is_idle() { 0 } else { self.scene.clock.passes };
            self.features.ramps.limit(&mut self.scene.bodies);
            for pass in 0..passes {
                self.scene.clock.pass = pass;
                self.advance(executor, dt / passes as f32, pass + 1 == passes, &mut report)?;
            }
            self.scene.arrive_at_targets();
        }
        report.awake_bodies = self.scene.bodies.awake.len();
        report.near_pairs = self.scene.pairs.count();
        report.events_needed = self.features.events.needed();
        Ok(report)
    }

    /// The passes that the solver asks for, each cut further if bodies move too fast for it.
    fn count_passes(&mut self, dt: f32) -> u32 {
        let passes = self.solver.collision_passes(dt).max(1);
        if !P::HAS_REFINEMENT {
            return passes;
        }
        passes.saturating_mul(self.features.refinement.cut_passes(&self.scene, dt / passes as f32))
    }

    /// Whether nothing moves, and no change is waiting to be looked at or reported.
    fn is_idle(&self) -> bool {
        self.is_still()
            && self.collision.is_idle(&self.scene)
            && self.scene.pairs.pending.is_empty()
    }

    /// One collision pass and one solve. Forces act until the `last` of a step.
    fn advance(
        &mut self,
        executor: &dyn Executor,
        dt: f32,
        last: bool,
        report: &mut StepReport,
    ) -> Result<(), Error> {
        let mut stopwatch = Stopwatch::start();
        self.find_pairs(dt, report);
        stopwatch.lap(&mut report.timings.broadphase);

        self.update_contacts(executor, report);
        self.resolve_impacts(report);
        report.touching_pairs = self.scene.contacts.active.len();
        stopwatch.lap(&mut report.timings.narrowphase);

        self.update_resting_loads();
        self.solve(executor, report)?;
        if self.scene.clock.passes > 1 {
            self.scene.average_loads();
        }
        stopwatch.lap(&mut report.timings.solver);

        self.check_paths(report);
        self.follow_bodies(last);
        stopwatch.lap(&mut report.timings.broadphase);

        if P::HAS_MORTAR {
            self.features.bonds.crack(
                &mut self.scene,
                &mut self.islands,
                &mut self.features.events,
                self.solver.compliance(),
            );
        }
        if S::HAS_JOINTS {
            self.remove_broken_joints();
        }
        self.report_pairs(report);
        if P::HAS_SLEEP {
            self.islands.wake_unbalanced(&mut self.scene);
        }
        if self.islands.is_check_due(dt) {
            self.islands.sleep_resting(&mut self.scene, &mut self.collision);
        }
        stopwatch.lap(&mut report.timings.sleep);
        Ok(())
    }

    /// The broadphase, for a solve of `dt` seconds.
    fn find_pairs(&mut self, dt: f32, report: &mut StepReport) {
        if P::HAS_REFINEMENT {
            self.features.refinement.islands_changed(&self.scene.bodies.disturbed);
        }
        self.scene.clock.foresight = dt + self.solver.substep(dt).unwrap_or(0.25 * dt);
        self.collision.refit_disturbed(&mut self.scene, dt);
        self.pairing().find_pairs(report);
    }

    /// The narrowphase.
    fn update_contacts(&mut self, executor: &dyn Executor, report: &mut StepReport) {
        self.pairing().update_contacts(executor, report);
        run_conveyors(&mut self.scene, &mut self.islands);
        if P::HAS_MORTAR {
            self.features.bonds.strain(&mut self.scene, executor);
        }
    }

    fn resolve_impacts(&mut self, report: &mut StepReport) {
        if P::HAS_IMPACTS
            && self.collision.expects_impacts()
            && let Some(substep) = self.solver.substep(self.scene.clock.dt)
        {
            resolve_impacts(self.pairing(), substep, report);
        }
    }

    fn update_resting_loads(&mut self) {
        if P::HAS_RESTING_LOADS {
            self.features.resting_loads.update(&mut self.scene, self.islands.worklist());
        }
    }

    /// Advances all that is awake: the islands of each grade of refinement, and then the rest.
    fn solve(&mut self, executor: &dyn Executor, report: &mut StepReport) -> Result<(), Error> {
        if self.is_still() {
            return Ok(());
        }
        self.scene.bodies.remember_poses();
        let compliance = self.solver.compliance();
        if !(P::HAS_REFINEMENT && compliance > 0.0) {
            return self.solve_grade(executor, None, None);
        }
        let has_mortar = P::HAS_MORTAR && self.features.bonds.have_been_used();
        let mut plan = self.features.refinement.plan(
            &mut self.scene,
            compliance,
            has_mortar,
            self.islands.worklist(),
        );
        report.held_back |= plan.held_back;
        report.refinement_work += plan.work;
        let rest = (!plan.grades.is_empty()).then_some(Grade::USUAL);
        while let Some(grade) = plan.grades.pop() {
            let mut left = plan.spare_sweeps;
            self.solve_grade(executor, Some(grade), grade.is_struck().then_some(&mut left))?;
            report.held_back |= grade.is_struck() && left == 0;
            report.refinement_work += self
                .features
                .refinement
                .work_of_sweeps(plan.spare_sweeps - left, self.scene.clock.dt);
            // A kinematic body may carry islands of several grades, and must move only once.
            for body in self.features.refinement.group.bodies.iter() {
                if !self.scene.bodies.is_dynamic(body) {
                    self.scene.bodies.move_back(body);
                }
            }
        }
        self.solve_grade(executor, rest, None)
    }

    /// Hands the solver the islands of one grade, or with `None` all that is awake.
    fn solve_grade(
        &mut self,
        executor: &dyn Executor,
        grade: Option<Grade>,
        spare_sweeps: Option<&mut u32>,
    ) -> Result<(), Error> {
        let (scene, refinement) = (&mut self.scene, &mut self.features.refinement);
        let (mut bodies, mut contacts, mut joints) =
            (&scene.bodies.awake, &scene.contacts.active, &scene.joints.active);
        if let Some(grade) = grade {
            refinement.select(scene, grade);
            (bodies, contacts, joints) =
                (&refinement.group.bodies, &refinement.group.contacts, &refinement.group.joints);
        }
        let mut context = SolveContext::new(
            scene.clock.dt,
            scene.settings.gravity(),
            scene.bodies.rigid.as_mut_slice(),
            scene.contacts.list.as_mut_slice(),
            &mut scene.joints.links,
        );
        context.refinement = grade.map_or(1, Grade::refinement);
        context.spare_sweeps = spare_sweeps;
        context.held_bodies_keep_mass = self.islands.has_frontier();
        context.length_unit = scene.settings.length_unit();
        context.bounce_threshold = scene.settings.bounce_threshold();
        context.executor = executor;
        context.ramp = scene.clock.ramp();
        context.active_bodies = bodies.bits();
        context.active_contacts = contacts.bits();
        context.active_joints = joints.bits();
        self.solver.solve(context)
    }

    /// Catches the bodies that the solver has taken out of the world or through something, and shows
    /// sensors the paths that remain. The bounds of obstacles must still be those of the solve.
    fn check_paths(&mut self, report: &mut StepReport) {
        let (limits, mut cursor, mut fetched) = (self.scene.settings.limits(), 0, 0);
        while let Some(body) = self.scene.bodies.awake.next(&mut cursor) {
            if HAS_PREFETCH && body.0 >= fetched {
                fetched = self.collision.prefetch_obstacles(&self.scene, body);
            }
            self.scene.bodies.note_moved(body);
            if !limits.holds(&self.scene.bodies.rigid[body]) {
                self.set_aside(body);
                report.set_aside += 1;
            } else if P::HAS_CONTINUOUS_COLLISION && self.scene.bodies.is_dynamic(body) {
                self.pairing().undo_tunneling(body);
            }
        }
        if P::HAS_TOUCH_EVENTS {
            self.pairing().sense_paths();
        }
        self.scene.bodies.forget_impacts();
    }

    /// For each body that the solver has moved: times its rest, and predicts its next move.
    fn follow_bodies(&mut self, last: bool) {
        let (Self { scene, collision, islands, .. }, mut cursor) = (self, 0);
        while let Some(body) = scene.bodies.awake.next(&mut cursor) {
            let expected = collision.expected_travel(scene, body);
            if last {
                scene.bodies.clear_forces(body);
            }
            let moved = scene.bodies.displacement(body);
            if P::HAS_SLEEP && scene.settings.is_sleeping_enabled() {
                islands.time_rest(scene, body, moved, expected);
            }
            collision.expect_motion(scene, body, Some(moved));
        }
    }

    /// Reports the touches of the pending pairs, and joins the sticky ones. A pair whose event or
    /// joint finds no room stays pending, so none is lost.
    fn report_pairs(&mut self, report: &mut StepReport) {
        // Removed pairs come first: their shapes may have begun to touch again, as a new pair.
        if P::HAS_TOUCH_EVENTS {
            self.features.events.report_removed_pairs(&mut self.scene);
        }
        let mut cursor = 0;
        while let Some(pair) = self.scene.pairs.pending.next(&mut cursor) {
            let Some(flags) = self.scene.pairs.living(pair).map(|pair| pair.flags) else {
                continue;
            };
            let reported = !(P::HAS_TOUCH_EVENTS && flags.has(PairFlags::REPORTS))
                || self.features.events.report_touch(&mut self.scene, pair);
            if reported {
                self.scene.pairs.pending.remove(pair);
            }
            if can_stick::<D, S, P>() && flags.has(PairFlags::STICKY) && !self.stick(pair, report) {
                self.scene.pairs.pending.insert(pair);
            }
        }
    }
}
