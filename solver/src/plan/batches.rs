//! Runs the contact kernels over batches, under the invariant of the [plan](super).
#![allow(unsafe_code)]

use super::Plan;
use super::sequence::Pass;
use crate::contacts::{Bodies, Rows, Sweep};
use crate::schedule::Batch;
use crate::wide::Space;
use core::ops::{Index, IndexMut};
use ishigaki_core::Contact;
use ishigaki_core::lanes::{self, Kernel, Lanes};
use ishigaki_core::math::Points;
use ishigaki_core::parallel::Shared;

/// The last sweep stores its results after this many batches, while their rows are still in the
/// first-level cache.
const BATCHES_PER_STORE: usize = 8;

/// Batches of one level that this thread alone has been given.
pub(super) struct BatchWork<'a, 'b, D: Space> {
    pub plan: &'a Plan<'b, D>,
    pub pass: Pass,
    pub batches: &'a [Batch],
}

impl<D: Space> Kernel for BatchWork<'_, '_, D> {
    type Output = ();

    /// Each kernel is compiled once, as a function of its own, and loops over the batches.
    #[inline(always)]
    fn run<L: Lanes>(self) {
        match self.pass {
            Pass::WarmStart { .. } => self.prepare::<L>(),
            Pass::Sweep { sweep, ends_step: false } => self.sweep::<L>(sweep),
            // Batches that bounce are stored later, after restitution.
            Pass::Sweep { sweep, ends_step: true } => {
                self.batches.chunks(BATCHES_PER_STORE).for_each(|batches| {
                    let few = Self { batches, ..self };
                    few.sweep::<L>(sweep);
                    few.store::<L>(false);
                })
            }
            Pass::Restitution => {
                self.bounce::<L>();
                self.store::<L>(true);
                // No sweep knew that it was the last.
                if self.plan.scheme.converges {
                    self.store::<L>(false);
                }
            }
        }
    }
}

macro_rules! for_each_batch {
    ($work:ident, |$batch:ident, $rows:pat_param, $bodies:pat_param| $body:expr) => {
        L::enable(
            #[inline(always)]
            || {
                // This aligned local makes the compiler align the stack. Otherwise the 32-byte
                // registers are spilled to unaligned slots, which is slow.
                if L::COUNT > 4 {
                    core::hint::black_box(&mut core::mem::MaybeUninit::<L>::uninit());
                }
                let plan = $work.plan;
                // SAFETY: the plan's invariant; `prepare` is the first pass over the batches.
                let $bodies = unsafe { Bodies::new(plan.velocities, plan.displacements) };
                for $batch in $work.batches {
                    // SAFETY: the schedule gave each batch words of its own.
                    let $rows = unsafe {
                        Rows::<D, L>::at(
                            plan.rows.pointer($batch.first_word as usize * L::COUNT).cast(),
                            $batch.class,
                        )
                    };
                    $body
                }
            },
        )
    };
}

impl<D: Space> BatchWork<'_, '_, D> {
    #[inline(never)]
    fn prepare<L: Lanes>(&self) {
        // SAFETY: bodies do not change in a stage over batches.
        let (before, plan) = (unsafe { self.plan.bodies.all() }, self.plan);
        for_each_batch!(self, |batch, mut rows, bodies| {
            // Contacts are scattered in memory, so prefetch those of the next batch.
            for next in plan
                .entries
                .iter()
                .skip(batch.first_entry as usize + L::COUNT)
                .take(L::COUNT)
                .filter(|_| L::COUNT > 1)
            {
                // SAFETY: the schedule lists only contacts that exist.
                lanes::prefetch(unsafe { plan.contacts.pointer(next.contact as usize) }, 0);
            }
            rows.prepare(self.contacts::<L>(batch).all().as_ref(), before, &plan.scheme);
            rows.warm_start(bodies);
        });
    }

    #[inline(never)]
    fn sweep<L: Lanes>(&self, sweep: Sweep) {
        let scheme = self.plan.scheme;
        for_each_batch!(self, |batch, mut rows, bodies| {
            if !batch.conveys && rows.sweep_if_plain(bodies, sweep, &scheme) {
                continue;
            }
            let surface_velocity =
                batch.conveys.then_some(|lane| self.surface_velocity(batch, lane));
            if rows.sweep(bodies, surface_velocity, sweep, &scheme) {
                self.plan.convergence.note_unsolved();
            }
        });
    }

    /// That of the contact in a `lane`. Spare lanes repeat the last.
    #[inline(always)]
    fn surface_velocity(&self, batch: &Batch, lane: usize) -> D::Vector {
        let entry = batch.first_entry as usize + lane.min(usize::from(batch.len) - 1);
        let index = self.plan.entries[entry].contact as usize;
        // SAFETY: the schedule lists each contact once, and only ones that exist.
        unsafe { &*self.plan.contacts.pointer(index) }.surface_velocity()
    }

    #[inline(never)]
    fn bounce<L: Lanes>(&self) {
        // SAFETY: bodies do not change in a stage over batches.
        let (before, plan) = (unsafe { self.plan.bodies.all() }, self.plan);
        for_each_batch!(self, |batch, mut rows, bodies| if batch.class.bounces() {
            rows.bounce(
                bodies,
                self.contacts::<L>(batch).all().as_ref(),
                before,
                plan.gravity,
                &plan.scheme,
            );
        });
    }

    #[inline(never)]
    fn store<L: Lanes>(&self, bouncy: bool) {
        let scheme = self.plan.scheme;
        for_each_batch!(self, |batch, rows, _| if batch.class.bounces() == bouncy {
            rows.store(&mut self.contacts::<L>(batch), self.plan.gravity, &scheme);
        });
    }

    /// Spare lanes repeat the last contact. They compute, and write, the very same bits.
    #[inline(always)]
    fn contacts<L: Lanes>(&self, batch: &Batch) -> LaneContacts<'_, D, L> {
        let entries = &self.plan.entries[batch.first_entry as usize..][..usize::from(batch.len)];
        let mut indices = L::Each::<u32>::filled(0);
        for (lane, index) in indices.as_mut().iter_mut().enumerate() {
            *index = entries[lane.min(entries.len() - 1)].contact;
        }
        LaneContacts { contacts: self.plan.contacts, indices }
    }
}

/// The contacts of a batch that this thread alone has been given, by lane.
struct LaneContacts<'a, D: Space, L: Lanes> {
    contacts: Shared<'a, Contact<D>>,
    indices: L::Each<u32>,
}

impl<D: Space, L: Lanes> LaneContacts<'_, D, L> {
    #[inline(always)]
    fn all(&self) -> L::Each<&Contact<D>> {
        let mut all = L::Each::filled(&self[0]);
        for (lane, contact) in all.as_mut().iter_mut().enumerate() {
            *contact = &self[lane];
        }
        all
    }
}

impl<D: Space, L: Lanes> Index<usize> for LaneContacts<'_, D, L> {
    type Output = Contact<D>;

    #[inline(always)]
    fn index(&self, lane: usize) -> &Contact<D> {
        // SAFETY: the schedule lists each contact once, and only ones that exist.
        unsafe { &*self.contacts.pointer(self.indices.as_ref()[lane] as usize) }
    }
}

impl<D: Space, L: Lanes> IndexMut<usize> for LaneContacts<'_, D, L> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut Contact<D> {
        // SAFETY: as for `index`.
        unsafe { &mut *self.contacts.pointer(self.indices.as_ref()[lane] as usize) }
    }
}
