//! The narrowphase of a step. Threads test the pairs, each writing only to its own. Then one thread
//! merges what they found, in the order of the table: new contacts, wakings, partings.

use super::encounter::{Encounter, SceneView};
use super::knock_on::lost_travel;
use super::materials::mix_materials;
use super::recycling::{RecycleWindow, is_stale, longest_range};
use super::seams::Neighbors;
use super::speculative::Verdict;
use super::{Listener, Pairing};
use crate::tolerances::IMPACT_SPEED;
use crate::world::scene::{
    ContactCache, ContactFlags, ContactIndex, Pair, PairFlags, PairIndex, PairSlot, Pairs,
    bodies_at,
};
use crate::{Pipeline, StepReport};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use ishigaki_core::lanes::{HAS_PREFETCH, prefetch};
use ishigaki_core::math::{Vector, max, min};
use ishigaki_core::parallel::{Executor, for_each_chunk};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Contact, Dim, NarrowPhase};

/// The fewest pairs that are worth handing to a thread.
const PAIR_GRAIN: usize = 1024;
/// The fewest contacts that are.
pub const CONTACT_GRAIN: usize = 256;
/// How many contacts ahead of the present one are fetched into the cache.
pub const PREFETCH_CONTACTS: usize = 16;

/// The cosine of the steepest landing that a one-way platform stops.
pub const ONE_WAY_COSINE: f32 = 0.5;
/// The slack, in slops, of shapes that touch and have no points, such as the bricks of a wall that
/// meet at an edge. With less, they would be tested whenever they jitter.
const BRUSH_SLACK: f32 = 0.25;
/// A touch begins at a gap of one slop and ends at this many, so that it does not flicker.
const TOUCH_END_GAP: f32 = 4.0;

impl<D: Dim, S: Storage, P: Pipeline<D, S>, L: Listener<D, S, P>> Pairing<'_, D, S, P, L> {
    /// Gives each awake pair that touches, or is about to, an up-to-date contact.
    pub fn update_contacts(&mut self, executor: &dyn Executor, report: &mut StepReport) {
        self.collision.any_piercing = false;
        if !self.scene.pairs.probing.is_empty() {
            self.probe_pairs(executor);
            self.merge_pairs(report);
        }
        if !self.scene.contacts.active.is_empty() && self.refresh_contacts(executor) {
            self.merge_contacts();
        }
    }

    /// Tests the pairs without a contact whose shapes may have used up the gap between them.
    fn probe_pairs(&mut self, executor: &dyn Executor) {
        let (scene, collision) = (&mut *self.scene, &*self.collision);
        let view = SceneView::new(
            &scene.settings,
            scene.clock,
            &scene.bodies,
            &scene.shapes,
            &collision.narrowphase,
        );
        let (odometers, probing) = (collision.odometers.view(), scene.pairs.probing.bits());
        let tables = (scene.pairs.slots.as_mut_slice(), &mut [(); 0][..]);
        for_each_chunk(executor, tables, PAIR_GRAIN, |range, slots, _| {
            for index in probing.range(range.clone()) {
                let Some(PairSlot::Living(pair)) = slots.get_mut((index - range.start) as usize)
                else {
                    continue;
                };
                let (a, b) = (&odometers[pair.shapes[0]], &odometers[pair.shapes[1]]);
                pair.slack -= a.moved.approach(&b.moved);
                if pair.slack <= a.ahead.approach(&b.ahead) {
                    probe(
                        &view.encounter(pair.key()),
                        pair,
                        a.ahead.reach() + b.ahead.reach() == 0.0,
                    );
                }
            }
        });
    }

    fn merge_pairs(&mut self, report: &mut StepReport) {
        let mut cursor = 0;
        while let Some(pair) =
            self.scene.pairs.probing.find(&mut cursor, |pair| self.scene.pairs[pair].needs_merge)
        {
            let record = &mut self.scene.pairs[pair];
            record.needs_merge = false;
            let Pair { shapes, flags, .. } = *record;
            if flags.has(PairFlags::REPORTS | PairFlags::STICKY) {
                self.scene.pairs.pending.insert(pair);
            }
            let is_awake = |&shape| self.scene.bodies.awake.contains(self.scene.shapes[shape].body);
            if flags.has(PairFlags::MEETS) && !flags.has(PairFlags::SENSOR | PairFlags::PASSING) {
                if !self.start_contact(pair) {
                    report.pairs_needed = report.pairs_needed.max(Some(self.scene.pairs.count()));
                }
            } else if !shapes.iter().any(is_awake) {
                self.scene.set_pair_awake(pair, false);
            }
        }
    }

    /// Gives a pair a contact. Returns whether there was room.
    pub fn start_contact(&mut self, pair: PairIndex) -> bool {
        let [a, b] = self.scene.bodies_of(self.scene.pairs[pair].shapes);
        let mut contact = Contact::new([a.0, b.0]);
        mix_materials(&mut contact, &self.scene.shapes, self.scene.pairs[pair].key());
        self.collision.has_bounces |= contact.restitution > 0.0;
        let room = self.scene.add_contact(pair, contact);
        self.listener.contact_changed(self.scene, pair);
        room
    }

    /// Brings a pair's contact up to date with its flags and its shapes' materials.
    pub(super) fn renew_contact(&mut self, pair: PairIndex) {
        let scene = &mut *self.scene;
        let Pair { flags, contact, .. } = scene.pairs[pair];
        mix_materials(&mut scene.contacts.list[contact], &scene.shapes, scene.pairs[pair].key());
        self.collision.has_bounces |= scene.contacts.list[contact].restitution > 0.0;
        let cache = &mut scene.contacts.caches[contact];
        cache.flags.set(ContactFlags::OBSERVED, flags.has(PairFlags::REPORTS | PairFlags::STICKY));
        cache.invalidate();
    }

    /// Finds a new manifold for each active contact whose bodies have moved too far for the old.
    /// Returns whether any is left for the merge to see to.
    fn refresh_contacts(&mut self, executor: &dyn Executor) -> bool {
        let (scene, narrowphase) = (&mut *self.scene, &self.collision.narrowphase);
        let view =
            SceneView::new(&scene.settings, scene.clock, &scene.bodies, &scene.shapes, narrowphase);
        let (pairs, active) = (&scene.pairs, scene.contacts.active.bits());
        let tables = (scene.contacts.list.as_mut_slice(), scene.contacts.caches.as_mut_slice());
        let any_to_merge = AtomicBool::new(false);
        for_each_chunk(executor, tables, CONTACT_GRAIN, |range, contacts, caches| {
            let (mut to_merge, mut was_stale) = (false, false);
            for index in active.range(range.clone()).map(|index| (index - range.start) as usize) {
                // In a crowd that is all astir, what comes next lies anywhere in memory.
                if HAS_PREFETCH && was_stale {
                    prefetch_encounters(&view, pairs, &contacts[index..], &caches[index..]);
                }
                let (contact, cache) = (&mut contacts[index], &mut caches[index]);
                if !(P::HAS_MORTAR && cache.is_bonded()) {
                    prefetch(contact, PREFETCH_CONTACTS * size_of::<Contact<D>>());
                    let [a, b] = bodies_at(contact.bodies);
                    let observed = P::HAS_TOUCH_EVENTS && cache.flags.has(ContactFlags::OBSERVED);
                    was_stale = is_stale(contact, cache, [&view.rigid[a], &view.rigid[b]], view.dt);
                    if was_stale {
                        let key = pairs[cache.pair].key();
                        let (encounter, neighbors) =
                            (view.encounter(key), P::HAS_SEAMS.then(|| Neighbors::new(pairs, key)));
                        cache.blow = 0.0;
                        if let Some(gap) = refresh(&encounter, neighbors, contact, cache)
                            && observed
                        {
                            observe(&encounter, gap, contact, cache);
                        }
                    } else if observed {
                        let encounter = view.encounter(pairs[cache.pair].key());
                        observe(&encounter, contact.least_separation(), contact, cache);
                    }
                }
                to_merge |= needs_merge(cache);
            }
            if to_merge {
                any_to_merge.store(true, Relaxed);
            }
        });
        any_to_merge.into_inner()
    }

    fn merge_contacts(&mut self) {
        let (scene, mut cursor, mut any_stops) = (&mut *self.scene, 0, false);
        while let Some(contact) = scene
            .contacts
            .active
            .find(&mut cursor, |contact: ContactIndex| needs_merge(&scene.contacts.caches[contact]))
        {
            let ContactCache { flags, pair, .. } = scene.contacts.caches[contact];
            if flags.has(ContactFlags::OBSERVED) {
                scene.pairs.pending.insert(pair);
            }
            if flags.has(ContactFlags::PARTED) {
                scene.drop_contact(pair);
                scene.pairs[pair].flags.set(PairFlags::PASSING, flags.has(ContactFlags::PASSED));
            }
            any_stops |= flags.has(ContactFlags::STOPS);
        }
        if any_stops {
            self.knock_on();
        }
    }
}

/// Fetches what the narrowphase will read for a contact that is soon to come: first its bodies and its
/// pair, and later the shapes which that names.
#[inline(always)]
fn prefetch_encounters<D: Dim, N, S: Storage>(
    view: &SceneView<'_, D, N>,
    pairs: &Pairs<S>,
    contacts: &[Contact<D>],
    caches: &[ContactCache<D>],
) {
    const AHEAD: usize = PREFETCH_CONTACTS / 2;
    let Some((contact, cache)) = contacts.get(AHEAD).zip(caches.get(AHEAD)) else { return };
    pairs.slots.prefetch(cache.pair);
    for body in bodies_at(contact.bodies) {
        view.rigid.prefetch(body);
        view.bodies.prefetch(body);
    }
    if let Some(PairSlot::Living(pair)) = pairs.slots.get(caches[AHEAD / 2].pair) {
        pair.shapes.into_iter().for_each(|shape| view.shapes.prefetch(shape));
    }
}

#[inline(always)]
fn needs_merge<D: Dim>(cache: &ContactCache<D>) -> bool {
    cache.flags.has(ContactFlags::OBSERVED | ContactFlags::PARTED | ContactFlags::STOPS)
}

/// Finds whether a pair's shapes meet. `idle` is true if neither is expected to move.
#[inline]
pub(super) fn probe<D: Dim, N: NarrowPhase<D>>(
    encounter: &Encounter<'_, D, N>,
    pair: &mut Pair,
    idle: bool,
) {
    let outlook =
        encounter.passing().unwrap_or_else(|| encounter.outlook(false, 0.0, &mut pair.cache));
    let (is_near, slop) = (outlook.verdict != Verdict::Apart, encounter.tolerances.slop());
    let mut meets = is_near;
    pair.slack = outlook.gap - encounter.tolerances.margin();
    if pair.flags.has(PairFlags::SENSOR) {
        // What is only about to enter is followed along its path, once that is known.
        meets = outlook.gap < 0.0;
    } else {
        pair.slack = max(pair.slack, if meets { 0.0 } else { BRUSH_SLACK * slop });
        // Once on its way through a platform, a body goes on until it is clear of it.
        let was_passing = pair.flags.has(PairFlags::PASSING);
        // Whether it sets out through a tile is left to its contact, which knows of seams.
        let may_pass = was_passing && outlook.gap < encounter.tolerances.margin()
            || encounter.bodies[1].is_dynamic();
        let passing = was_passing && outlook.gap < -slop
            || may_pass && meets && passes(encounter, outlook.manifold.normal());
        pair.flags.set(PairFlags::PASSING, passing);
    }
    if pair.flags.has(PairFlags::STICKY) {
        pair.slack -= encounter.reach();
    }
    pair.needs_merge = meets
        || is_near
        || idle
        || pair.flags.has(PairFlags::ANNOUNCED | PairFlags::SECONDED | PairFlags::STICKY);
    pair.flags.set(PairFlags::MEETS, meets);
}

/// Whether one shape is one-way, and the other meets it along a `normal` on a side that is not solid.
#[inline]
pub(super) fn passes<D: Dim, N: NarrowPhase<D>>(
    encounter: &Encounter<'_, D, N>,
    normal: D::Vector,
) -> bool {
    (0..2).any(|side| {
        let (shape, outwards) = (encounter.shapes[side], normal * [1.0, -1.0][side]);
        shape.collider.is_one_way()
            && shape
                .collider
                .solid_side(shape.pose(encounter.bodies[side]).rotation)
                .is_some_and(|solid| solid.dot(outwards) < ONE_WAY_COSINE)
    })
}

/// Gives a contact a new manifold. Returns the gap between its shapes, unless they have parted.
#[inline]
pub(super) fn refresh<D: Dim, N: NarrowPhase<D>, S: Storage>(
    encounter: &Encounter<'_, D, N>,
    neighbors: Option<Neighbors<'_, S>>,
    contact: &mut Contact<D>,
    cache: &mut ContactCache<D>,
) -> Option<f32> {
    let (loaded, margin) = (contact.load() > 0.0, encounter.tolerances.margin());
    let window = RecycleWindow::next(contact, cache, encounter.bodies, margin, encounter.view.dt);
    let mut outlook = encounter.outlook(loaded, window.lead, &mut cache.narrowphase);
    // A normal that has borne a load, and has not turned since, is no ghost.
    let is_proven = loaded && contact.normal == outlook.manifold.normal();
    let is_apart = outlook.verdict == Verdict::Apart;
    let follows = !(encounter.bodies[1].is_dynamic() || is_proven || is_apart)
        && neighbors.is_some_and(|neighbors| neighbors.smooth(encounter, &mut outlook));
    let is_passed = !is_apart
        && (follows && encounter.shapes[1].collider.is_one_way()
            || passes(encounter, outlook.manifold.normal()));
    if is_apart || is_passed {
        cache.flags.set(ContactFlags::PARTED, true);
        cache.flags.set(ContactFlags::PASSED, is_passed);
        return None;
    }
    contact.set_manifold(&outlook.manifold, outlook.span);
    // The push that parts an overlap is taken back in each substep, and what is left of it is speed.
    let is_pushed_apart = !loaded && contact.least_separation() < -encounter.tolerances.slop();
    contact.sudden =
        outlook.verdict == Verdict::Hit || cache.flags.has(ContactFlags::HIT) || is_pushed_apart;
    cache.flags.set(ContactFlags::HIT, outlook.verdict == Verdict::Hit);
    cache.flags.set(
        ContactFlags::STOPS,
        lost_travel(contact, encounter.bodies, encounter.view.dt) > margin,
    );
    let radii = [encounter.turn_radius(0), encounter.turn_radius(1)];
    cache.rotations = [encounter.bodies[0].rotation, encounter.bodies[1].rotation];
    cache.radii_squared = [radii[0] * radii[0], radii[1] * radii[1]];
    if outlook.verdict == Verdict::Near && !contact.sudden {
        let range = min(window.range, longest_range(contact, margin));
        cache.range_squared = range * range;
    } else {
        cache.invalidate();
    }
    Some(outlook.gap)
}

/// Notes what the events of a contact whose shapes are `gap` apart will need to know.
pub(super) fn observe<D: Dim, N>(
    encounter: &Encounter<'_, D, N>,
    gap: f32,
    contact: &Contact<D>,
    cache: &mut ContactCache<D>,
) {
    let is_fast = |&offset: &D::Vector| {
        contact.parting_speed(encounter.bodies, offset) < -IMPACT_SPEED * encounter.view.length_unit
    };
    let slops = if cache.flags.has(ContactFlags::TOUCHES) { TOUCH_END_GAP } else { 1.0 };
    cache.flags.set(ContactFlags::TOUCHES, gap < encounter.tolerances.slop() * slops);
    cache.flags.set(ContactFlags::STRIKES, contact.offsets().iter().any(is_fast));
}
