//! The narrowphase of a step. Threads look at the pairs, each writing only to its own; then one
//! thread merges, in the order of the table, what they found: new contacts, wakings, partings.

use super::look_ahead::{Encounter, Outlook, Scene, Verdict};
use super::pairs::{Pair, Watch};
use super::recycling::{Lease, forgive_overlap, is_stale, lease, longest_range};
use super::{World, mortar};
use crate::tolerances::IMPACT_SPEED;
use crate::{Pipeline, StepReport};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use ishigaki_core::lanes::prefetch;
use ishigaki_core::math::{Vector, max, min, sqrt};
use ishigaki_core::parallel::{Executor, for_each_chunk};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Contact, Dim, NarrowPhase, Shape};

/// The fewest pairs, and contacts, that are worth handing to a thread.
const PAIR_GRAIN: usize = 1024;
const CONTACT_GRAIN: usize = 256;

/// The cosine of the steepest landing that a one-way platform stops.
const ONE_WAY_COSINE: f32 = 0.5;

/// Borrows the parts of a world that colliding reads, and leaves its pairs free.
macro_rules! scene {
    ($world:ident) => {
        $crate::world::look_ahead::Scene {
            gravity: $world.gravity(),
            dt: $world.clock.dt,
            length_unit: $world.length_unit(),
            narrowphase: &$world.narrowphase,
            shapes: &$world.shapes.records,
            rigid: &$world.bodies.rigid,
            bodies: &$world.bodies.records,
        }
    };
}
pub(super) use scene;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Gives each awake pair that touches, or is about to, an up-to-date contact.
    pub(super) fn collide(&mut self, executor: &dyn Executor, report: &mut StepReport) {
        if !self.pairs.probing.is_empty() {
            self.probe_pairs(executor);
            self.merge_pairs(report);
        }
        if !self.pairs.active_contacts.is_empty() && self.refresh_contacts(executor) {
            self.merge_contacts();
        }
    }

    /// Looks at the pairs without a contact whose shapes may have used up the gap between them.
    fn probe_pairs(&mut self, executor: &dyn Executor) {
        let (scene, odometers, probing) =
            (scene!(self), &*self.shapes.odometers, self.pairs.probing.bits());
        for_each_chunk(
            executor,
            (&mut self.pairs.records, &mut [(); 0]),
            PAIR_GRAIN,
            |range, pairs, _| {
                for index in probing.range(range.clone()) {
                    let pair = &mut pairs[(index - range.start) as usize];
                    let (a, b) =
                        (&odometers[pair.shapes[0] as usize], &odometers[pair.shapes[1] as usize]);
                    pair.slack -= a.moved.approach(&b.moved);
                    if pair.slack <= a.ahead.approach(&b.ahead) {
                        probe(&scene, pair, a.ahead.reach() + b.ahead.reach() == 0.0);
                    }
                }
            },
        );
    }

    fn merge_pairs(&mut self, report: &mut StepReport) {
        let mut cursor = 0;
        while let Some(index) = self.next_notable(&mut cursor) {
            let pair = self.pairs.records[index as usize];
            let bodies = pair.shapes.map(|shape| self.shapes.body(shape));
            if pair.flags.has(Pair::REPORTS | Pair::STICKY) {
                self.pairs.pending.insert(index);
            }
            if pair.flags.has(Pair::MEETS) && !pair.flags.has(Pair::SENSOR | Pair::PASSING) {
                if !self.start_contact(index) {
                    report.pairs_needed = report.pairs_needed.max(Some(self.pairs.count));
                }
            } else if !bodies.iter().any(|&body| self.bodies.awake.contains(body)) {
                self.pairs.set_awake(index, false);
            }
        }
    }

    fn next_notable(&mut self, cursor: &mut u32) -> Option<u32> {
        let pairs = &mut *self.pairs.records;
        let index = self
            .pairs
            .probing
            .bits()
            .range(*cursor..u32::MAX)
            .find(|&index| pairs[index as usize].notable)?;
        pairs[index as usize].notable = false;
        *cursor = index + 1;
        Some(index)
    }

    /// Gives a pair a contact with its mixed materials, and wakes its bodies. Returns whether
    /// there was room.
    pub(super) fn start_contact(&mut self, index: u32) -> bool {
        let [a, b] = self.pairs.records[index as usize]
            .shapes
            .map(|shape| &self.shapes.records[shape as usize]);
        let mut contact = Contact::new([a.body, b.body]);
        let (a, b) = (&a.collider, &b.collider);
        let roundness = |shape: Shape<D>| match shape {
            Shape::Ball { radius, .. } | Shape::Capsule { radius, .. } => radius,
            _ => f32::MAX,
        };
        let radius = min(roundness(a.shape), roundness(b.shape));
        contact.friction = sqrt(a.friction * b.friction);
        contact.restitution = max(a.restitution, b.restitution);
        contact.rolling_resistance = if radius < f32::MAX {
            radius * max(a.rolling_resistance, b.rolling_resistance)
        } else {
            0.0
        };
        let room = self.pairs.add_contact(index, contact);
        self.wake_contact(index);
        room
    }

    /// Finds a new manifold for each active contact whose bodies have moved too far for the old.
    /// Returns whether any is left for the merge to see to.
    fn refresh_contacts(&mut self, executor: &dyn Executor) -> bool {
        let any_notable = AtomicBool::new(false);
        let (scene, pairs, active) =
            (scene!(self), &*self.pairs.records, self.pairs.active_contacts.bits());
        let tables = (&mut *self.pairs.contacts, &mut *self.pairs.watches);
        for_each_chunk(executor, tables, CONTACT_GRAIN, |range, contacts, watches| {
            let mut notable = false;
            for index in active.range(range.clone()).map(|index| (index - range.start) as usize) {
                let (contact, watch) = (&mut contacts[index], &mut watches[index]);
                prefetch(contact, 16 * size_of::<Contact<D>>());
                let bodies = [
                    &scene.rigid[contact.bodies[0] as usize],
                    &scene.rigid[contact.bodies[1] as usize],
                ];
                if watch.flags.has(Watch::<D>::BONDED) {
                    mortar::strain(contact, watch, bodies);
                } else if is_stale(contact, watch, bodies, scene.dt) {
                    refresh(
                        &scene.encounter(pairs[watch.pair as usize].shapes),
                        &scene,
                        contact,
                        watch,
                    );
                } else if watch.flags.has(Watch::<D>::OBSERVED) {
                    let gap = contact.least_separation();
                    observe(
                        &scene.encounter(pairs[watch.pair as usize].shapes),
                        &scene,
                        gap,
                        contact,
                        watch,
                    );
                }
                notable |= watch.flags.has(Watch::<D>::NOTABLE);
            }
            if notable {
                any_notable.store(true, Relaxed);
            }
        });
        any_notable.into_inner()
    }

    fn merge_contacts(&mut self) {
        let (mut cursor, notable) = (0, Watch::<D>::NOTABLE);
        loop {
            let mut rest = self.pairs.active_contacts.bits().range(cursor..u32::MAX);
            let Some(slot) =
                rest.find(|&slot| self.pairs.watches[slot as usize].flags.has(notable))
            else {
                return;
            };
            cursor = slot + 1;
            let Watch { flags, pair, .. } = self.pairs.watches[slot as usize];
            if flags.has(Watch::<D>::OBSERVED) {
                self.pairs.pending.insert(pair);
            }
            if flags.has(Watch::<D>::PARTED) {
                self.pairs.drop_contact(pair);
            }
        }
    }
}

/// Finds whether a pair's shapes meet. `idle` is true if neither is expected to move.
#[inline]
fn probe<D: Dim, N: NarrowPhase<D>>(scene: &Scene<'_, D, N>, pair: &mut Pair, idle: bool) {
    let encounter = scene.encounter(pair.shapes);
    let outlook = encounter.outlook(false, 0.0, &mut pair.cache);
    let mut meets = outlook.verdict != Verdict::Apart;
    pair.slack = outlook.gap - encounter.tolerances.margin();
    if pair.flags.has(Pair::SENSOR) {
        meets = outlook.gap < 0.0 || outlook.verdict == Verdict::Hit;
    } else {
        // Boxes that only brush edges, as in any wall, need no look while they merely jitter.
        pair.slack = max(pair.slack, if meets { 0.0 } else { 0.25 * encounter.tolerances.slop() });
        // Once on its way through a platform, a body goes on until it is clear of it.
        let inside = pair.flags.has(Pair::PASSING) && outlook.gap < -encounter.tolerances.slop();
        pair.flags.set(Pair::PASSING, inside || meets && passes(&encounter, &outlook));
    }
    if pair.flags.has(Pair::STICKY) {
        pair.slack -= encounter.shapes.iter().fold(0.0, |reach, shape| {
            max(reach, scene.bodies[shape.body as usize].sticky.distance())
        });
    }
    pair.notable = meets || idle || pair.flags.has(Pair::ANNOUNCED | Pair::STICKY);
    pair.flags.set(Pair::MEETS, meets);
}

/// Whether one shape is one-way, and the other comes at it from a side that is not solid.
#[inline]
fn passes<D: Dim, N: NarrowPhase<D>>(
    encounter: &Encounter<'_, D, N>,
    outlook: &Outlook<D>,
) -> bool {
    (0..2).any(|side| {
        let (shape, outwards) =
            (encounter.shapes[side], outlook.manifold.normal() * [1.0, -1.0][side]);
        shape.collider.one_way != [0; 3]
            && shape
                .collider
                .solid_side(shape.pose(encounter.bodies[side]).rotation)
                .is_some_and(|solid| solid.dot(outwards) < ONE_WAY_COSINE)
    })
}

#[inline]
fn refresh<D: Dim, N: NarrowPhase<D>>(
    encounter: &Encounter<'_, D, N>,
    scene: &Scene<'_, D, N>,
    contact: &mut Contact<D>,
    watch: &mut Watch<D>,
) {
    let (loaded, margin) = (contact.load() > 0.0, encounter.tolerances.margin());
    let Lease { lead, range } = lease(contact, watch, encounter.bodies, margin, scene.dt);
    let outlook = encounter.outlook(loaded, lead, &mut watch.cache);
    if outlook.verdict == Verdict::Apart || passes(encounter, &outlook) {
        return watch.flags.set(Watch::<D>::PARTED, true);
    }
    let known = min(contact.least_separation(), 0.0);
    contact.set_manifold(&outlook.manifold, outlook.span);
    if loaded {
        forgive_overlap(contact, known, encounter.tolerances.slop());
    }
    contact.sudden = outlook.verdict == Verdict::Hit || watch.flags.has(Watch::<D>::HIT);
    watch.flags.set(Watch::<D>::HIT, outlook.verdict == Verdict::Hit);
    let radii = [encounter.turn_radius(0), encounter.turn_radius(1)];
    watch.rotations = [encounter.bodies[0].rotation, encounter.bodies[1].rotation];
    watch.radii_squared = [radii[0] * radii[0], radii[1] * radii[1]];
    let range = min(range, longest_range(contact, margin));
    watch.range_squared = if outlook.verdict == Verdict::Near && !contact.sudden {
        range * range
    } else {
        Watch::<D>::STALE
    };
    if watch.flags.has(Watch::<D>::OBSERVED) {
        observe(encounter, scene, outlook.gap, contact, watch);
    }
}

/// Notes what the events of a contact whose shapes are `gap` apart will need to know.
fn observe<D: Dim, N>(
    encounter: &Encounter<'_, D, N>,
    scene: &Scene<'_, D, N>,
    gap: f32,
    contact: &Contact<D>,
    watch: &mut Watch<D>,
) {
    let fast = |&offset: &D::Vector| {
        contact.parting_speed(encounter.bodies, offset) < -IMPACT_SPEED * scene.length_unit
    };
    // A touch ends at a wider gap than it begins at, so that it does not flicker.
    let near =
        encounter.tolerances.slop() * if watch.flags.has(Watch::<D>::TOUCHES) { 4.0 } else { 1.0 };
    watch.flags.set(Watch::<D>::TOUCHES, gap < near);
    watch.flags.set(Watch::<D>::STRIKES, contact.offsets().iter().any(fast));
}
