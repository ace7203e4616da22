//! The solver's buffers, and a solve from start to end.

use crate::Preset;
use crate::contacts::LargestRows;
use crate::joints::{JointScratch, JointStage};
use crate::motion::Packed;
use crate::plan::{CONTACT_GRAIN, Plan, Run};
use crate::schedule::{Graph, Schedule};
use ishigaki_core::joint::Constraint;
use ishigaki_core::lanes::{self, MAX_LANES};
use ishigaki_core::parallel::Shared;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Capacity, D2, D3, Dim, Error, SolveContext, Solver};

/// Words enough for the rows of one contact.
type RowSlot<D> = <D as Dim>::Either<
    [u32; size_of::<LargestRows<D2, 1>>() / 4],
    [u32; size_of::<LargestRows<D3, 2>>() / 4],
>;

/// Warm-started sequential impulses with Coulomb friction and restitution.
///
/// Besides its settings it holds only scratch space: what lasts from step to step is in the
/// contacts and joints.
pub struct ImpulseSolver<D: Dim, S: Storage> {
    preset: Preset,
    /// How far below the widest the lanes are held, so that the default is zero bytes.
    lanes_given_up: u8,
    velocities: S::Bodies<Packed<D>>,
    previous_velocities: S::Bodies<Packed<D>>,
    shifts: S::Bodies<Packed<D>>,
    pub(crate) schedule: Schedule<S>,
    rows: S::Pairs<RowSlot<D>>,
    joints: JointScratch<D, S>,
}

impl<D: Dim, S: Storage> ImpulseSolver<D, S> {
    /// The default preset, on the widest lanes.
    pub const fn new() -> Self {
        Self {
            preset: Preset::Substep,
            lanes_given_up: 0,
            velocities: Buffer::EMPTY,
            previous_velocities: Buffer::EMPTY,
            shifts: Buffer::EMPTY,
            schedule: Schedule::EMPTY,
            rows: Buffer::EMPTY,
            joints: JointScratch::EMPTY,
        }
    }

    /// The preset in use.
    pub fn preset(&self) -> Preset {
        self.preset
    }

    /// Changes the preset.
    pub fn set_preset(&mut self, preset: Preset) {
        self.preset = preset;
    }

    /// How many contacts it solves at a time on this processor, such as 1, 4 or 8.
    pub fn lanes(&self) -> usize {
        lanes::widest(MAX_LANES - usize::from(self.lanes_given_up))
    }

    /// Uses no more than `limit` lanes, and at least one. It changes the speed, never the result.
    pub fn limit_lanes(&mut self, limit: usize) {
        self.lanes_given_up = MAX_LANES.saturating_sub(limit) as u8;
    }

    /// Cuts the schedule into batches, makes room for their rows, and returns the lanes to use.
    /// Spare lanes take room, so nearly full fixed storage may have to make do with one.
    #[allow(unsafe_code)]
    fn make_room(&mut self) -> Result<usize, Error> {
        for lanes in [self.lanes(), 1] {
            let words = self.schedule.cut(lanes, |class| {
                if D::AXES == 2 { class.words::<D2>() } else { class.words::<D3>() }
            })?;
            let floats = words.saturating_mul(lanes).saturating_add(lanes - 1);
            // SAFETY: a slot is all words.
            let blank = unsafe { core::mem::zeroed() };
            if self.rows.grow(floats.div_ceil(size_of::<RowSlot<D>>() / 4), blank) {
                return Ok(lanes);
            }
        }
        Err(Error::Full(Capacity::Pairs))
    }
}

/// The slots as words, from the first that is aligned for `lanes`.
#[allow(unsafe_code)]
fn aligned_words<D: Dim>(slots: &mut [RowSlot<D>], lanes: usize) -> &mut [u32] {
    // SAFETY: a slot is all words.
    let words = unsafe {
        core::slice::from_raw_parts_mut(slots.as_mut_ptr().cast::<u32>(), size_of_val(slots) / 4)
    };
    let skip = (words.as_ptr().addr() / 4).wrapping_neg() % lanes;
    words.get_mut(skip..).unwrap_or_default()
}

impl<D: Dim, S: Storage> Solver<D> for ImpulseSolver<D, S> {
    fn solve<J: Constraint<D>>(&mut self, context: SolveContext<'_, D, J>) -> Result<(), Error> {
        let SolveContext { dt, gravity, bodies, contacts, joints: links, executor, .. } = context;
        Error::check_range("dt", dt, 0.0, 1.0)?;
        if dt < f32::MIN_POSITIVE {
            return Ok(());
        }
        let scheme = self.preset.scheme(dt, context.length_unit, context.bounce_threshold);
        let body_count = bodies.len();
        let active_bodies = context.active_bodies.below(body_count);
        let active_contacts = context.active_contacts.below(contacts.len());
        let active_joints = context.active_joints.below(links.len());

        let per_body = [&mut self.velocities, &mut self.previous_velocities, &mut self.shifts];
        if !per_body.into_iter().all(|buffer| buffer.grow(body_count, Packed::ZERO)) {
            return Err(Error::Full(Capacity::Bodies));
        }
        self.schedule.sort(
            Graph { contacts, active_contacts, bodies, active_bodies },
            self.preset,
            gravity,
            aligned_words::<D>(&mut self.rows, 1),
        )?;
        let lanes = self.make_room()?;
        let mut joints = match (active_joints.is_empty(), S::HAS_JOINTS) {
            (true, _) => None,
            (false, true) => Some(self.joints.begin(
                links,
                active_joints,
                bodies,
                active_bodies,
                &scheme,
                lanes,
            )?),
            (false, false) => return Err(Error::Full(Capacity::Joints)),
        };
        let mut joints = joints
            .as_mut()
            .filter(|_| S::HAS_JOINTS)
            .map(|joints| joints as &mut dyn JointStage<D>);

        let plan = Plan {
            scheme,
            gravity,
            lanes,
            batch_grain: CONTACT_GRAIN / lanes,
            bodies: Shared::new(bodies),
            body_count,
            active_bodies,
            velocities: Shared::new(&mut self.velocities),
            previous_velocities: Shared::new(&mut self.previous_velocities),
            shifts: Shared::new(&mut self.shifts),
            contacts: Shared::new(contacts),
            entries: &self.schedule.entries,
            batches: &self.schedule.batches,
            level_ends: &self.schedule.level_ends,
            bounces: self.schedule.batches.iter().any(|batch| batch.class.bounces()),
            rows: Shared::new(aligned_words::<D>(&mut self.rows, lanes)),
            has_joints: joints.is_some(),
            joints: Shared::new(joints.as_mut_slice()),
        };
        D::specialize::<Run<'_, '_>>((executor, &plan));
        Ok(())
    }

    fn collision_passes(&self, dt: f32) -> u32 {
        self.preset.collision_passes(dt)
    }
}

impl<D: Dim, S: Storage> Default for ImpulseSolver<D, S> {
    fn default() -> Self {
        Self::new()
    }
}

/// Copies the settings; scratch space is neither copied nor given up.
impl<D: Dim, S: Storage> Clone for ImpulseSolver<D, S> {
    fn clone(&self) -> Self {
        Self { preset: self.preset, lanes_given_up: self.lanes_given_up, ..Self::new() }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.preset, self.lanes_given_up) = (source.preset, source.lanes_given_up);
    }
}

impl<D: Dim, S: Storage> core::fmt::Debug for ImpulseSolver<D, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("ImpulseSolver").field("preset", &self.preset).finish_non_exhaustive()
    }
}
