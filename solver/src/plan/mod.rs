//! Runs the [`sequence`] of a solve as stages that threads can share. All of the solver's sharing
//! is in this module.
//!
//! Invariant: a stage is either over bodies, each touched by one item; or over the batches of one
//! level, which share no contact and no body that they write; or it is the joints, as one item.
#![allow(unsafe_code)]

mod batches;
mod convergence;
mod sequence;

pub(crate) use convergence::Convergence;

use crate::integrate;
use crate::joints::JointStage;
use crate::motion::{Motion, Packed};
use crate::schedule::{Batch, Entry};
use crate::scheme::Scheme;
use crate::wide::Space;
use batches::BatchWork;
use core::ops::Range;
use ishigaki_core::lanes;
use ishigaki_core::parallel::{Executor, Shared, Stage, Stages, run_stages};
use ishigaki_core::storage::Bits;
use ishigaki_core::{Contact, D2, D3, Dim, RigidBody};
use sequence::{BodyWork, Pass, Task};

/// The fewest bodies that are worth handing to a thread, at the start and the end of a step.
const BODY_GRAIN: usize = 128;
/// The same within a substep, where a body takes only a few additions.
const SUBSTEP_BODY_GRAIN: usize = 4 * BODY_GRAIN;
/// The fewest contacts that are worth handing to a thread.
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
    pub displacements: Shared<'a, Packed<D>>,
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
    pub convergence: Convergence,
}

impl<D: Dim> Plan<'_, D> {
    /// The batches of a level.
    #[inline]
    fn level(&self, level: usize) -> &[Batch] {
        let start = level.checked_sub(1).map_or(0, |before| self.level_ends[before]);
        &self.batches[start as usize..self.level_ends[level] as usize]
    }

    /// # Safety
    /// Nothing else touches the bodies in `range`.
    unsafe fn work_on_bodies(&self, work: BodyWork, range: Range<usize>) {
        // SAFETY: the caller's promise.
        let (bodies, velocities, previous, displacements) = unsafe {
            let velocities =
                (self.velocities.part(range.clone()), self.previous_velocities.part(range.clone()));
            (
                self.bodies.part(range.clone()),
                velocities.0,
                velocities.1,
                self.displacements.part(range.clone()),
            )
        };
        let (first, all) = (range.start, range.start as u32..range.end as u32);
        let active = self.active_bodies.range(all.clone()).map(|i| i as usize - first);
        // Inactive bodies hold zeros, which these sums leave as they are. So it is faster to run
        // through short gaps than to skip them.
        let stretches = self
            .active_bodies
            .stretches(all)
            .map(|stretch| stretch.start - first..stretch.end - first);
        match work {
            BodyWork::BeginStep => active.for_each(|i| {
                let (velocity, change) =
                    integrate::begin_step(&bodies[i], self.gravity, &self.scheme);
                (previous[i], velocities[i]) = (velocity, velocity + change);
            }),
            BodyWork::ExtrapolateVelocities => stretches.for_each(|stretch| {
                for (velocity, previous) in
                    velocities[stretch.clone()].iter_mut().zip(&mut previous[stretch])
                {
                    integrate::extrapolate_velocity(velocity, previous);
                }
            }),
            BodyWork::IntegratePositions => stretches.for_each(|stretch| {
                let h = self.scheme.h;
                for (displacement, &velocity) in
                    displacements[stretch.clone()].iter_mut().zip(&velocities[stretch])
                {
                    *displacement = *displacement + velocity * h;
                }
            }),
            BodyWork::EndStep => active.for_each(|i| {
                integrate::end_step(
                    &mut bodies[i],
                    &velocities[i],
                    &displacements[i],
                    self.scheme.dt,
                );
                (velocities[i], previous[i], displacements[i]) =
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
                entering: self.previous_velocities.part(0..self.body_count),
                displacements: self.displacements.part(0..self.body_count),
            };
            (self.joints.part(0..1), self.bodies.part(0..self.body_count), motion)
        };
        match (joints, pass) {
            ([joints], Pass::WarmStart { substep }) => {
                joints.warm_start(bodies, &mut motion, substep)
            }
            ([joints], Pass::Sweep { sweep, .. }) => {
                joints.sweep(bodies, &mut motion, sweep.use_bias)
            }
            ([joints], Pass::Restitution) => joints.finish(bodies, &mut motion),
            _ => {}
        }
    }
}

impl<D: Space> Stages for Plan<'_, D> {
    fn phases(&self) -> usize {
        self.phase_count()
    }

    fn stages(&self, phase: usize) -> usize {
        self.stage_count(phase)
    }

    #[inline]
    fn size(&self, stage: Stage) -> (usize, usize) {
        // The items are all the bodies, but only the active ones are work.
        let bodies = |grain: usize| {
            (self.body_count, grain * (self.body_count / self.active_bodies.count().max(1)))
        };
        match self.task(stage) {
            Task::Bodies(BodyWork::BeginStep | BodyWork::EndStep) => bodies(BODY_GRAIN),
            Task::Bodies(_) => bodies(SUBSTEP_BODY_GRAIN),
            Task::Contacts { level, .. } => (self.level(level).len(), self.batch_grain),
            Task::Joints(_) | Task::Review => (1, 1),
        }
    }

    #[inline]
    unsafe fn work(&self, stage: Stage, items: Range<usize>) {
        match self.task(stage) {
            // SAFETY: each body is given out once.
            Task::Bodies(work) => unsafe { self.work_on_bodies(work, items) },
            Task::Contacts { pass, level } => lanes::dispatch(
                self.lanes,
                BatchWork { plan: self, pass, batches: &self.level(level)[items] },
            ),
            // SAFETY: the joints are their stage's only item.
            Task::Joints(pass) => unsafe { self.work_on_joints(pass) },
            Task::Review => self.convergence.review(stage.phase),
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
