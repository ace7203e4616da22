//! A step as a list of stages that threads can share. All of the solver's sharing is in this module.
//!
//! Invariant: a stage is either over bodies, each touched by one item; or over the batches of one
//! level, which share no contact and no body that they write; or it is the joints, as one item.
#![allow(unsafe_code)]

mod batches;

use crate::contacts::Sweep;
use crate::integrate;
use crate::joints::JointStage;
use crate::motion::{Motion, Packed};
use crate::schedule::{Batch, Entry};
use crate::scheme::Scheme;
use crate::wide::Space;
use batches::BatchWork;
use core::ops::Range;
use ishigaki_core::lanes::{self};
use ishigaki_core::parallel::{Executor, Shared, Stage, Stages, run_stages};
use ishigaki_core::storage::Bits;
use ishigaki_core::{Contact, D2, D3, Dim, RigidBody};

/// The fewest bodies, and contacts, that are worth handing to a thread.
const BODY_GRAIN: usize = 128;
pub(crate) const CONTACT_GRAIN: usize = 96;

/// All that a step works on.
pub(crate) struct Plan<'a, D: Dim> {
    pub scheme: Scheme,
    pub gravity: D::Vector,
    /// The width for which the batches were cut.
    pub lanes: usize,
    /// The fewest batches that are worth handing to a thread.
    pub batch_grain: usize,
    pub bodies: Shared<'a, RigidBody<D>>,
    pub body_count: usize,
    pub active_bodies: Bits<'a>,
    /// At least `body_count` of each; all are zero before and after.
    pub velocities: Shared<'a, Packed<D>>,
    pub shifts: Shared<'a, Packed<D>>,
    pub previous_velocities: Shared<'a, Packed<D>>,
    pub contacts: Shared<'a, Contact<D>>,
    /// The schedule of exactly these contacts and bodies.
    pub entries: &'a [Entry],
    pub batches: &'a [Batch],
    pub level_ends: &'a [u32],
    pub bounces: bool,
    /// Room for the rows of all batches, aligned for `lanes`.
    pub rows: Shared<'a, u32>,
    /// One, or none.
    pub joints: Shared<'a, &'a mut dyn JointStage<D>>,
    pub has_joints: bool,
}

/// What is done to each body.
#[derive(Clone, Copy)]
enum BodyWork {
    Start,
    Accelerate,
    Advance,
    Finish,
}

/// What is done to the joints, and then to each level of contacts.
#[derive(Clone, Copy)]
enum Pass {
    WarmStart { substep: usize },
    Sweep { sweep: Sweep, ends_step: bool },
    Bounce,
}

#[derive(Clone, Copy)]
enum Phase {
    Bodies(BodyWork),
    Constraints(Pass),
}

impl<D: Dim> Plan<'_, D> {
    fn phases_per_substep(&self) -> usize {
        3 + self.scheme.push_sweeps + self.scheme.relax_sweeps
    }

    /// The step, in order.
    #[inline]
    fn phase(&self, index: usize) -> Phase {
        let Scheme { substeps, push_sweeps, .. } = self.scheme;
        let substep = (index as u32 / self.phases_per_substep() as u32) as usize;
        let place = index - substep * self.phases_per_substep();
        let last = place + 1 == self.phases_per_substep();
        let sweep =
            Sweep { pushes: place < 2 + push_sweeps, after_move: place == 3 + push_sweeps, last };
        match place {
            0 if substep == substeps => Phase::Constraints(Pass::Bounce),
            _ if substep == substeps => Phase::Bodies(BodyWork::Finish),
            0 if substep == 0 => Phase::Bodies(BodyWork::Start),
            0 => Phase::Bodies(BodyWork::Accelerate),
            1 => Phase::Constraints(Pass::WarmStart { substep }),
            _ if place == 2 + push_sweeps => Phase::Bodies(BodyWork::Advance),
            _ => Phase::Constraints(Pass::Sweep {
                sweep,
                ends_step: last && substep + 1 == substeps,
            }),
        }
    }

    /// A pass has a stage for each level, and one for the joints. What is solved last is violated
    /// least: that is the joints before the bodies move, and the contacts after.
    #[inline]
    fn level(&self, pass: Pass, index: usize) -> Option<Range<usize>> {
        let joints_last = matches!(pass, Pass::Sweep { sweep: Sweep { pushes: true, .. }, .. });
        let level = index.checked_sub(usize::from(self.has_joints && !joints_last))?;
        let end = *self.level_ends.get(level)? as usize;
        Some(level.checked_sub(1).map_or(0, |before| self.level_ends[before] as usize)..end)
    }

    /// # Safety
    /// Nothing else touches the bodies in `range`.
    unsafe fn work_on_bodies(&self, work: BodyWork, range: Range<usize>) {
        // SAFETY: the caller's promise.
        let (bodies, velocities, previous, shifts) = unsafe {
            let velocities =
                (self.velocities.part(range.clone()), self.previous_velocities.part(range.clone()));
            (
                self.bodies.part(range.clone()),
                velocities.0,
                velocities.1,
                self.shifts.part(range.clone()),
            )
        };
        let (first, all) = (range.start, range.start as u32..range.end as u32);
        let active = self.active_bodies.range(all.clone()).map(|i| i as usize - first);
        // Bodies that are not active are zeros and stay so, and it is quicker not to skip them.
        let stretches = self
            .active_bodies
            .stretches(all)
            .map(|stretch| stretch.start - first..stretch.end - first);
        match work {
            BodyWork::Start => active.for_each(|i| {
                let (velocity, change) = integrate::start(&bodies[i], self.gravity, &self.scheme);
                (previous[i], velocities[i]) = (velocity, velocity + change);
            }),
            BodyWork::Accelerate => stretches.for_each(|stretch| {
                for (velocity, previous) in
                    velocities[stretch.clone()].iter_mut().zip(&mut previous[stretch])
                {
                    integrate::repeat_change(velocity, previous);
                }
            }),
            BodyWork::Advance => stretches.for_each(|stretch| {
                let h = self.scheme.h;
                for (shift, &velocity) in
                    shifts[stretch.clone()].iter_mut().zip(&velocities[stretch])
                {
                    *shift = *shift + velocity * h;
                }
            }),
            BodyWork::Finish => active.for_each(|i| {
                integrate::finish(&mut bodies[i], &velocities[i], &shifts[i], self.scheme.dt);
                (velocities[i], previous[i], shifts[i]) =
                    (Packed::ZERO, Packed::ZERO, Packed::ZERO);
            }),
        }
    }

    /// # Safety
    /// Nothing else runs.
    unsafe fn work_on_joints(&self, pass: Pass) {
        // SAFETY: the caller's promise.
        let (joints, bodies, mut motion) = unsafe {
            let motion = Motion {
                velocities: self.velocities.part(0..self.body_count),
                shifts: self.shifts.part(0..self.body_count),
            };
            (self.joints.part(0..1), self.bodies.part(0..self.body_count), motion)
        };
        match (joints, pass) {
            ([joints], Pass::WarmStart { substep }) => {
                joints.warm_start(bodies, &mut motion, substep)
            }
            ([joints], Pass::Sweep { sweep, .. }) => joints.sweep(&mut motion, sweep.pushes),
            ([joints], Pass::Bounce) => joints.finish(bodies, &mut motion),
            _ => {}
        }
    }
}

impl<D: Space> Stages for Plan<'_, D> {
    fn phases(&self) -> usize {
        self.scheme.substeps * self.phases_per_substep() + 2
    }

    fn stages(&self, phase: usize) -> usize {
        match self.phase(phase) {
            Phase::Bodies(_) => 1,
            // Contacts are warm-started by `Accelerate` in later substeps.
            Phase::Constraints(Pass::WarmStart { substep: 1.. }) => usize::from(self.has_joints),
            Phase::Constraints(Pass::Bounce) if !self.bounces => usize::from(self.has_joints),
            Phase::Constraints(_) => usize::from(self.has_joints) + self.level_ends.len(),
        }
    }

    #[inline]
    fn size(&self, stage: Stage) -> (usize, usize) {
        match self.phase(stage.phase) {
            Phase::Bodies(BodyWork::Start | BodyWork::Finish) => (self.body_count, BODY_GRAIN),
            Phase::Bodies(_) => (self.body_count, 4 * BODY_GRAIN),
            Phase::Constraints(pass) => self
                .level(pass, stage.index)
                .map_or((1, 1), |level| (level.len(), self.batch_grain)),
        }
    }

    #[inline]
    unsafe fn work(&self, stage: Stage, items: Range<usize>) {
        match self.phase(stage.phase) {
            // SAFETY: each body is given out once.
            Phase::Bodies(work) => unsafe { self.work_on_bodies(work, items) },
            Phase::Constraints(pass) => match self.level(pass, stage.index) {
                Some(level) => lanes::dispatch(
                    self.lanes,
                    BatchWork { plan: self, pass, batches: &self.batches[level][items] },
                ),
                // SAFETY: the joints are their stage's only item.
                None => unsafe { self.work_on_joints(pass) },
            },
        }
    }
}

/// Runs a plan. Going through [`Dim::specialize`] has the kernels compiled in this crate, once.
pub(crate) struct Run<'a, 'b>(core::marker::PhantomData<&'a &'b ()>);

impl<'a, 'b> ishigaki_core::math::PerDim for Run<'a, 'b> {
    type Input<D: Dim> = (&'a dyn Executor, &'a Plan<'b, D>);
    type Output<D: Dim> = ();

    #[inline(never)]
    fn d2((executor, plan): Self::Input<D2>) {
        run_stages(executor, plan);
    }

    #[inline(never)]
    fn d3((executor, plan): Self::Input<D3>) {
        run_stages(executor, plan);
    }
}
