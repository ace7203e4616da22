//! The solver, as a user sees it.

use crate::Preset;
use crate::parts::{CACHED_BYTES, MIN_PARTS, Part, Parts};
use crate::scheme::COMPLIANCE;
use crate::workspace::{RowSlot, Workspace};
use ishigaki_core::joint::Constraint;
use ishigaki_core::lanes::{self, MAX_LANES};
use ishigaki_core::storage::{Bits, Buffer, Storage};
use ishigaki_core::{Dim, Error, SolveContext, Solver};

/// Bounds the work of one solve.
const MOST_REFINEMENT: f32 = 256.0;

#[derive(Clone, Copy)]
pub(crate) struct Settings<const TOP_DOWN: bool> {
    preset: Preset,
    /// [`MAX_LANES`] less the limit on lanes, so that a new solver is all zero bytes.
    lanes_given_up: u8,
}

impl<const TOP_DOWN: bool> Settings<TOP_DOWN> {
    const DEFAULT: Self = Self { preset: Preset::Substep, lanes_given_up: 0 };

    /// A constant without `TOP_DOWN`, so that the compiler drops the other presets.
    #[inline(always)]
    pub fn preset(self) -> Preset {
        if TOP_DOWN { self.preset } else { Preset::Substep }
    }

    pub fn lanes(self) -> usize {
        lanes::widest(MAX_LANES - usize::from(self.lanes_given_up))
    }
}

/// Warm-started sequential impulses with Coulomb friction and restitution.
///
/// Besides its settings it holds only scratch space: what lasts from step to step is in the
/// contacts and joints.
///
/// With `TOP_DOWN` set to `false` the preset is always [`Preset::Substep`], and the code for
/// [`Preset::TopDown`] is not linked. Such a solver has no `set_preset`:
///
/// ```compile_fail,E0599
/// use ishigaki_core::{D2, storage::Fixed};
/// use ishigaki_solver::{ImpulseSolver, Preset};
///
/// ImpulseSolver::<D2, Fixed<2, 1>, false>::new().set_preset(Preset::TopDown);
/// ```
pub struct ImpulseSolver<D: Dim, S: Storage, const TOP_DOWN: bool = true> {
    settings: Settings<TOP_DOWN>,
    parts: Parts<S>,
    pub(crate) workspace: Workspace<D, S>,
}

impl<D: Dim, S: Storage, const TOP_DOWN: bool> ImpulseSolver<D, S, TOP_DOWN> {
    /// The default preset, on the widest lanes.
    pub const fn new() -> Self {
        Self { settings: Settings::DEFAULT, parts: Parts::EMPTY, workspace: Workspace::EMPTY }
    }

    /// The preset in use.
    pub fn preset(&self) -> Preset {
        self.settings.preset()
    }

    /// How many contacts it solves at a time on this processor, such as 1, 4 or 8.
    pub fn lanes(&self) -> usize {
        self.settings.lanes()
    }

    /// Uses no more than `limit` lanes, and at least one. It changes the speed, never the result.
    pub fn limit_lanes(&mut self, limit: usize) {
        self.settings.lanes_given_up = MAX_LANES.saturating_sub(limit) as u8;
    }

    /// Changes the preset, which has no effect without `TOP_DOWN`.
    #[doc(hidden)]
    pub fn load_preset(&mut self, preset: Preset) {
        self.settings.preset = preset;
    }

    /// Cuts the solve into parts, if that pays and there is room for the largest.
    fn count_parts<J>(&mut self, context: &SolveContext<'_, D, J>) -> Option<u32> {
        // The height bands of a top-down sweep depend on the whole scene, so parts would change its
        // result, as they would that of sweeps that go on until all has converged. Processors of
        // under 64 bits seldom have caches large enough to gain.
        let may_split = cfg!(target_pointer_width = "64")
            && context.spare_sweeps.is_none()
            && <S::Spare<u32>>::LIMIT > 0
            && self.settings.preset() == Preset::Substep;
        let size = context.executor.workers().max(1).saturating_mul(CACHED_BYTES)
            / size_of::<RowSlot<D>>();
        if !may_split || context.active_contacts.count() < MIN_PARTS * size {
            return None;
        }
        let (parts, largest) = self.parts.find(context, size)?;
        self.workspace.reserve(largest).then_some(parts)
    }
}

impl<D: Dim, S: Storage> ImpulseSolver<D, S, true> {
    /// Changes the preset.
    pub fn set_preset(&mut self, preset: Preset) {
        self.settings.preset = preset;
    }
}

impl<D: Dim, S: Storage, const TOP_DOWN: bool> Solver<D> for ImpulseSolver<D, S, TOP_DOWN> {
    fn solve<J: Constraint<D>>(
        &mut self,
        mut context: SolveContext<'_, D, J>,
    ) -> Result<(), Error> {
        Error::check_range("dt", context.dt, 0.0, 1.0)?;
        Error::check_range("refinement", context.refinement as f32, 1.0, MOST_REFINEMENT)?;
        if context.dt < f32::MIN_POSITIVE {
            return Ok(());
        }
        context.active_bodies = context.active_bodies.below(context.bodies.len());
        context.active_contacts = context.active_contacts.below(context.contacts.len());
        context.active_joints = context.active_joints.below(context.joints.len());
        let whole = Part { bodies: context.active_bodies, contacts: context.active_contacts };
        let parts = self.count_parts(&context);
        for index in 0..parts.unwrap_or(1) {
            let part = if parts.is_some() { self.parts.select(index) } else { whole };
            self.workspace.solve(&mut context, part, self.settings)?;
            // All the joints are in the first part.
            context.active_joints = Bits::first(0);
        }
        Ok(())
    }

    fn collision_passes(&self, dt: f32) -> u32 {
        self.settings.preset().collision_passes(dt)
    }

    fn compliance(&self) -> f32 {
        COMPLIANCE
    }

    fn substep(&self, dt: f32) -> Option<f32> {
        Some(self.settings.preset().substep(dt))
    }
}

impl<D: Dim, S: Storage, const TOP_DOWN: bool> Default for ImpulseSolver<D, S, TOP_DOWN> {
    fn default() -> Self {
        Self::new()
    }
}

/// Copies the settings; scratch space is neither copied nor given up.
impl<D: Dim, S: Storage, const TOP_DOWN: bool> Clone for ImpulseSolver<D, S, TOP_DOWN> {
    fn clone(&self) -> Self {
        Self { settings: self.settings, ..Self::new() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.settings = source.settings;
    }
}

impl<D: Dim, S: Storage, const TOP_DOWN: bool> core::fmt::Debug for ImpulseSolver<D, S, TOP_DOWN> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("ImpulseSolver")
            .field("preset", &self.settings.preset())
            .finish_non_exhaustive()
    }
}
