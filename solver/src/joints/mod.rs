//! The joints' part of a step. It runs on one thread, before the contacts in each sweep.

use crate::motion::Motion;
use crate::scheme::Scheme;
use core::marker::PhantomData;
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::storage::{Bits, Storage};
use ishigaki_core::{Dim, Error, Pose, RigidBody};

/// The joint type of a solve that has no joints.
#[derive(Clone, Copy, Debug)]
pub enum NoJoint {}

impl<D: Dim> Constraint<D> for NoJoint {
    fn attach(&mut self, _: [Pose<D>; 2], _: f32) -> Result<(), Error> {
        match *self {}
    }
}

/// What the plan calls. `bodies` have the poses and velocities from before the step.
pub(crate) trait JointStage<D: Dim>: Send + Sync {
    /// Starts a substep. In substep 0, apply the stored forces. In later ones the velocities
    /// already hold a repeat of every impulse of the substep before, so apply only the difference.
    fn warm_start(&mut self, bodies: &[RigidBody<D>], motion: &mut Motion<'_, D>, substep: usize);

    /// One sweep: with position error while `pushing`, and without after the bodies have moved.
    fn sweep(&mut self, bodies: &[RigidBody<D>], motion: &mut Motion<'_, D>, pushing: bool);

    /// Stores the forces in the links.
    fn finish(&mut self);
}

/// Buffers that last between steps but carry no state.
pub(crate) struct JointScratch<D: Dim, S: Storage>(PhantomData<(D, S)>);

impl<D: Dim, S: Storage> JointScratch<D, S> {
    pub const EMPTY: Self = Self(PhantomData);

    /// Plans the step. It may raise the inertia of active bodies, which is recomputed afterwards.
    pub fn begin<'a, J: Constraint<D>>(
        &'a mut self,
        _links: &'a mut [JointLink<D, J>],
        _active: Bits<'a>,
        _bodies: &mut [RigidBody<D>],
        _active_bodies: Bits<'a>,
        _scheme: &Scheme,
    ) -> Result<impl JointStage<D> + use<'a, D, S, J>, Error> {
        Ok(Idle)
    }
}

struct Idle;

impl<D: Dim> JointStage<D> for Idle {
    fn warm_start(&mut self, _: &[RigidBody<D>], _: &mut Motion<'_, D>, _: usize) {}
    fn sweep(&mut self, _: &[RigidBody<D>], _: &mut Motion<'_, D>, _: bool) {}
    fn finish(&mut self) {}
}
