//! What a solve does, and in what order.
//!
//! A solve is [`SUBSTEP`] several times, then [`AFTER_SUBSTEPS`]. They are tables, and not a loop,
//! because any worker thread must be able to look up the stage that comes next.

use super::Plan;
use crate::contacts::Sweep;
use ishigaki_core::Dim;
use ishigaki_core::parallel::Stage;

const SUBSTEP: [Phase; 5] = [
    Phase::IntegrateVelocities,
    Phase::WarmStart,
    Phase::Solve,
    Phase::IntegratePositions,
    Phase::Relax,
];

const AFTER_SUBSTEPS: [Phase; 2] = [Phase::Restitution, Phase::Finish];

#[derive(Clone, Copy)]
enum Phase {
    /// Adds gravity and forces to the velocities.
    IntegrateVelocities,
    /// Applies the last impulses again, as the first guess at the new ones.
    WarmStart,
    /// Sweeps the constraints, with a bias velocity that corrects their errors of position.
    Solve,
    /// Moves the bodies by their velocities.
    IntegratePositions,
    /// Sweeps without the bias, which removes the velocity, and so the energy, that it added.
    Relax,
    /// Makes the bodies that met bounce, and stores the forces that are not yet stored.
    Restitution,
    /// Writes the new poses and velocities to the bodies.
    Finish,
}

/// What one stage does. A phase is one stage over the bodies, or some passes over the constraints.
#[derive(Clone, Copy)]
pub(super) enum Task {
    Bodies(BodyWork),
    Joints(Pass),
    Contacts {
        pass: Pass,
        level: usize,
    },
    /// Decides whether to sweep again.
    Review,
}

/// What is done to each body, by the functions of [`integrate`](crate::integrate).
#[derive(Clone, Copy)]
pub(super) enum BodyWork {
    BeginStep,
    ExtrapolateVelocities,
    IntegratePositions,
    EndStep,
}

/// What is done to the joints, and to each level of contacts.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    WarmStart { substep: usize },
    Sweep { sweep: Sweep, ends_step: bool },
    Restitution,
}

impl<D: Dim> Plan<'_, D> {
    pub(super) fn phase_count(&self) -> usize {
        self.scheme.substeps * SUBSTEP.len() + AFTER_SUBSTEPS.len()
    }

    /// The phase at `index`, and the number of its substep.
    #[inline(always)]
    fn phase(&self, index: usize) -> (Phase, usize) {
        let (substep, place) = (index / SUBSTEP.len(), index % SUBSTEP.len());
        if substep < self.scheme.substeps {
            (SUBSTEP[place], substep)
        } else {
            (AFTER_SUBSTEPS[place % AFTER_SUBSTEPS.len()], substep)
        }
    }

    /// One for each level of contacts, and one for the joints.
    #[inline(always)]
    fn stages_per_pass(&self) -> usize {
        self.level_ends.len() + usize::from(self.has_joints)
    }

    /// Those of a pass, and a review if sweeps may be added.
    #[inline(always)]
    fn stages_per_sweep(&self) -> usize {
        self.stages_per_pass() + usize::from(self.scheme.converges)
    }

    pub(super) fn stage_count(&self, phase: usize) -> usize {
        let (pass, joints_only) = (self.stages_per_pass(), usize::from(self.has_joints));
        let sweeps = |usual| self.stages_per_sweep() * (usual + self.convergence.added(phase));
        match self.phase(phase) {
            (Phase::IntegrateVelocities | Phase::IntegratePositions | Phase::Finish, _) => 1,
            // After the first substep, extrapolating the velocities has warm-started the contacts.
            (Phase::WarmStart, 1..) => joints_only,
            (Phase::Restitution, _) if !self.bounces && !self.scheme.converges => joints_only,
            (Phase::WarmStart | Phase::Restitution, _) => pass,
            (Phase::Solve, _) => sweeps(self.scheme.biased_sweeps),
            (Phase::Relax, _) => sweeps(self.scheme.relax_sweeps),
        }
    }

    #[inline]
    pub(super) fn task(&self, stage: Stage) -> Task {
        let (phase, substep) = self.phase(stage.phase);
        let stages = self.stages_per_sweep().max(1);
        let (iteration, place) = (stage.index / stages, stage.index % stages);
        let pass = match phase {
            Phase::IntegrateVelocities if substep == 0 => return Task::Bodies(BodyWork::BeginStep),
            Phase::IntegrateVelocities => return Task::Bodies(BodyWork::ExtrapolateVelocities),
            Phase::WarmStart => Pass::WarmStart { substep },
            Phase::Solve | Phase::Relax if place == self.stages_per_pass() => return Task::Review,
            Phase::Solve => {
                Pass::Sweep { sweep: Sweep { use_bias: true, iteration }, ends_step: false }
            }
            Phase::IntegratePositions => return Task::Bodies(BodyWork::IntegratePositions),
            Phase::Relax => Pass::Sweep {
                sweep: Sweep { use_bias: false, iteration },
                ends_step: iteration + 1 == self.scheme.relax_sweeps
                    && substep + 1 == self.scheme.substeps
                    && !self.scheme.converges,
            },
            Phase::Restitution => Pass::Restitution,
            Phase::Finish => return Task::Bodies(BodyWork::EndStep),
        };

        // What is solved last is violated least. So the joints come last before the bodies move,
        // which keeps them from opening, and the contacts come last in every other pass.
        let joints_first = self.has_joints && !matches!(phase, Phase::Solve);
        match place.checked_sub(usize::from(joints_first)) {
            Some(level) if level < self.level_ends.len() => Task::Contacts { pass, level },
            _ => Task::Joints(pass),
        }
    }
}
