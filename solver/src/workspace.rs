//! The solver's buffers, and a solve from start to end.

use crate::contacts::LargestRows;
use crate::joints::{JointScratch, JointStage};
use crate::motion::Packed;
use crate::parts::Part;
use crate::plan::{CONTACT_GRAIN, Convergence, Plan, Run};
use crate::schedule::{Graph, Schedule};
use crate::solver::Settings;
use ishigaki_core::joint::Constraint;
use ishigaki_core::parallel::Shared;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Capacity, D2, D3, Dim, Error, SolveContext};

/// Words enough for the rows of one contact.
pub(crate) type RowSlot<D> = <D as Dim>::Either<
    [u32; size_of::<LargestRows<D2, 1>>() / 4],
    [u32; size_of::<LargestRows<D3, 2>>() / 4],
>;

/// Scratch space. Nothing in it carries over from one solve to the next.
pub(crate) struct Workspace<D: Dim, S: Storage> {
    // These three are all zero between solves.
    velocities: S::Bodies<Packed<D>>,
    previous_velocities: S::Bodies<Packed<D>>,
    displacements: S::Bodies<Packed<D>>,
    pub schedule: Schedule<S>,
    rows: S::Pairs<RowSlot<D>>,
    joints: JointScratch<D, S>,
}

impl<D: Dim, S: Storage> Workspace<D, S> {
    pub const EMPTY: Self = Self {
        velocities: Buffer::EMPTY,
        previous_velocities: Buffer::EMPTY,
        displacements: Buffer::EMPTY,
        schedule: Schedule::EMPTY,
        rows: Buffer::EMPTY,
        joints: JointScratch::EMPTY,
    };

    /// Makes room for any solve of so many contacts. Returns `false` if it cannot.
    pub fn reserve(&mut self, contacts: usize) -> bool {
        self.rows.reserve(contacts) && self.schedule.reserve(contacts)
    }

    /// Advances the bodies of `part` under its contacts, and the active joints of `context`.
    pub fn solve<J: Constraint<D>, const TOP_DOWN: bool>(
        &mut self,
        context: &mut SolveContext<'_, D, J>,
        part: Part<'_>,
        settings: Settings<TOP_DOWN>,
    ) -> Result<(), Error> {
        let Part { bodies: active_bodies, contacts: active_contacts } = part;
        let scheme = settings.preset().scheme(context);
        let SolveContext { gravity, active_joints, executor, .. } = *context;
        let (bodies, contacts, links) =
            (&mut *context.bodies, &mut *context.contacts, &mut *context.joints);
        let body_count = bodies.len();

        let per_body =
            [&mut self.velocities, &mut self.previous_velocities, &mut self.displacements];
        if !per_body.into_iter().all(|buffer| buffer.grow(body_count, Packed::ZERO)) {
            return Err(Error::Full(Capacity::Bodies));
        }
        self.schedule.sort::<D, TOP_DOWN>(
            Graph { contacts, active_contacts, bodies, active_bodies },
            settings.preset().sweep_direction(gravity),
            aligned_words::<D>(&mut self.rows, 1),
        )?;
        let lanes = self.make_room(settings.lanes())?;
        self.schedule.mark_conveying(contacts);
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

        let mut guard = ZeroOnUnwind([
            &mut self.velocities,
            &mut self.previous_velocities,
            &mut self.displacements,
        ]);
        let [velocities, previous_velocities, displacements] = &mut guard.0;
        let plan = Plan {
            scheme,
            gravity,
            lanes,
            batch_grain: CONTACT_GRAIN / lanes,
            bodies: Shared::new(bodies),
            body_count,
            active_bodies,
            velocities: Shared::new(velocities),
            previous_velocities: Shared::new(previous_velocities),
            displacements: Shared::new(displacements),
            contacts: Shared::new(contacts),
            entries: &self.schedule.entries,
            batches: &self.schedule.batches,
            level_ends: &self.schedule.level_ends,
            bounces: self.schedule.batches.iter().any(|batch| batch.class.bounces()),
            rows: Shared::new(aligned_words::<D>(&mut self.rows, lanes)),
            convergence: Convergence::new(
                context.spare_sweeps.as_deref().copied().unwrap_or(0),
                joints.is_some(),
            ),
            has_joints: joints.is_some(),
            joints: Shared::new(joints.as_mut_slice()),
        };
        D::specialize::<Run<'_, '_>>((executor, &plan));
        if let Some(spare) = &mut context.spare_sweeps {
            **spare = plan.convergence.spare_sweeps();
        }
        core::mem::forget(guard);
        Ok(())
    }

    /// Cuts the schedule into batches, makes room for their rows, and returns the lanes to use.
    /// A partly filled batch takes a full one's room, so nearly full storage falls back to one
    /// lane.
    #[allow(unsafe_code)]
    fn make_room(&mut self, widest: usize) -> Result<usize, Error> {
        for lanes in [widest, 1] {
            let words = self.schedule.make_batches(lanes, |class| {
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

/// Zeroes the per-body buffers if a user's joint or executor panics in the middle of a solve.
///
/// Each solve expects them to be zero. One that ends normally has zeroed just its active bodies,
/// and forgets this guard.
struct ZeroOnUnwind<'a, D: Dim>([&'a mut [Packed<D>]; 3]);

impl<D: Dim> Drop for ZeroOnUnwind<'_, D> {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|buffer| buffer.fill(Packed::ZERO));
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
