//! Mortar: contacts that also pull, until they crack.
//!
//! A bonded contact keeps the manifold that it was made with, and turns it along with its bodies.
//! Its gaps are measured from how the bodies lay then, so mortar fills whatever joint they had.

use super::Events;
use super::cracking::cracks;
use super::stresses::area;
use crate::world::collide::{CONTACT_GRAIN, PREFETCH_CONTACTS, SceneView};
use crate::world::islands::Islands;
use crate::world::scene::{
    ContactCache, ContactFlags, Pair, PairFlags, PairIndex, Scene, bodies_at, turned_since,
};
use crate::{Event, Mortar, Pipeline};
use ishigaki_core::lanes::prefetch;
use ishigaki_core::math::{Rotation, Vector, max};
use ishigaki_core::parallel::{Executor, for_each_chunk};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Bond, Contact, Dim, Manifold, RigidBody};

/// The turn, in radians, after which a bond's frame is brought up to date. The error is its square.
const REFRAME_ANGLE: f32 = 0.01;

/// Where two shapes lie face to face.
pub struct Patch<D: Dim> {
    manifold: Manifold<D>,
    /// Its length, in 2D.
    area: f32,
}

impl<D: Dim> Patch<D> {
    /// The patch of a pair, if mortar can fill it.
    pub fn of<S: Storage, P: Pipeline<D, S>>(
        scene: &Scene<D, S, P>,
        narrowphase: &P::NarrowPhase,
        pair: PairIndex,
    ) -> Option<Self> {
        let Pair { shapes, parts, flags, mut cache, .. } = scene.pairs[pair];
        let view =
            SceneView::new(&scene.settings, scene.clock, &scene.bodies, &scene.shapes, narrowphase);
        let encounter = view.encounter((shapes, parts));
        let widest = encounter.tolerances.mortar_gap();
        let mut placed = encounter.at_rest();
        placed.margin = widest;
        let manifold = encounter.collide(&placed, encounter.bodies[0].center, &mut cache);
        let corners = manifold.points().iter().map(|point| point.offset);
        let (area, first) = (area::<D>(corners.clone()), corners.clone().next()?);
        // A strip that is narrower than a margin is where an edge meets a face, however long it is.
        let length = corners.fold(widest, |most, corner| max(most, (corner - first).length()));
        let least_area = encounter.tolerances.margin() * if D::AXES == 2 { 1.0 } else { length };
        let fills = manifold.points().iter().all(|point| point.separation < widest);
        (fills && area > least_area && !flags.has(PairFlags::SENSOR))
            .then_some(Self { manifold, area })
    }
}

/// The bonds of a scene. Each lies in its contact, where the solver needs it.
#[derive(Clone, Copy)]
pub struct Bonds {
    /// Whether any has ever been made. If not, a step does not look for them.
    any: bool,
}

ishigaki_core::flat!(impl[] Bonds { any });

impl Bonds {
    pub const NONE: Self = Self { any: false };

    pub fn have_been_used(self) -> bool {
        self.any
    }

    /// Bonds a pair that has a contact over its `patch`.
    pub fn add<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        pair: PairIndex,
        patch: &Patch<D>,
        mortar: Mortar,
    ) {
        let index = scene.pairs[pair].contact;
        let (contact, cache) = (&mut scene.contacts.list[index], &mut scene.contacts.caches[index]);
        let [a, b] = bodies_at(contact.bodies).map(|body| &scene.bodies.rigid[body]);
        contact.set_manifold(&patch.manifold, b.center - a.center);
        cache.rotations = [a.rotation, b.rotation];
        let strengths = [mortar.tensile, mortar.shear, mortar.crushing];
        self.set(contact, cache, strengths.map(|strength| strength * patch.area));
    }

    /// Gives a pair that has a contact the bond of another, whose shapes may be `reversed`.
    pub fn copy<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        pair: PairIndex,
        (old, old_cache): (&Contact<D>, &ContactCache<D>),
        reversed: bool,
    ) {
        let index = scene.pairs[pair].contact;
        let (contact, cache) = (&mut scene.contacts.list[index], &mut scene.contacts.caches[index]);
        let (way, origin) = if reversed { (-1.0, old.span) } else { (1.0, D::Vector::ZERO) };
        let mut manifold = Manifold::new(old.normal * way, 0.0);
        (0..)
            .zip(old.offsets())
            .for_each(|(id, &corner)| _ = manifold.push(corner - origin, 0.0, id));
        contact.set_manifold(&manifold, old.span * way);
        cache.rotations = [reversed, !reversed].map(|side| old_cache.rotations[usize::from(side)]);
        self.set(contact, cache, [old.bond.tension, old.bond.shear, old_cache.crushing_force]);
    }

    /// Bonds a contact as its manifold lies. It fails at these `forces`: in tension, in shear and in compression.
    pub fn set<D: Dim>(
        &mut self,
        contact: &mut Contact<D>,
        cache: &mut ContactCache<D>,
        forces: [f32; 3],
    ) {
        [contact.bond.tension, contact.bond.shear, cache.crushing_force] = forces;
        cache.invalidate();
        cache.flags.set(ContactFlags::BONDED, true);
        self.any = true;
    }

    /// Measures how far each awake bond is strained. It is their narrowphase.
    pub fn strain<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &self,
        scene: &mut Scene<D, S, P>,
        executor: &dyn Executor,
    ) {
        if !self.any {
            return;
        }
        let (rigid, active) = (scene.bodies.rigid.view(), scene.contacts.active.bits());
        let tables = (scene.contacts.list.as_mut_slice(), scene.contacts.caches.as_mut_slice());
        for_each_chunk(executor, tables, CONTACT_GRAIN, |range, contacts, caches| {
            for index in active.range(range.clone()).map(|index| (index - range.start) as usize) {
                let (contact, cache) = (&mut contacts[index], &mut caches[index]);
                if cache.is_bonded() {
                    prefetch(contact, PREFETCH_CONTACTS * size_of::<Contact<D>>());
                    let [a, b] = bodies_at(contact.bodies);
                    strain(contact, cache, [&rigid[a], &rigid[b]]);
                }
            }
        });
    }

    /// Breaks the bonds that have given way, in a solver of this `compliance`. Those that are about
    /// to must not fall asleep first.
    pub fn crack<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &self,
        scene: &mut Scene<D, S, P>,
        islands: &mut Islands<D, S>,
        events: &mut Events<D, S>,
        compliance: f32,
    ) {
        if !self.any {
            return;
        }
        for index in scene.contacts.active.iter() {
            let (contact, cache) =
                (&mut scene.contacts.list[index], &mut scene.contacts.caches[index]);
            let rigid = |body| &scene.bodies.rigid[body];
            if cache.is_bonded()
                && cracks(
                    contact,
                    cache,
                    bodies_at(contact.bodies).map(rigid),
                    scene.clock.dt,
                    compliance,
                    scene.settings.length_unit(),
                )
            {
                (contact.bond, cache.overload) = (Bond::default(), 0);
                contact.forces_mut().iter_mut().for_each(|force| *force = max(*force, 0.0));
                (contact.friction_force, contact.torque) = (D::Vector::ZERO, D::Angular::ZERO);
                cache.flags.set(ContactFlags::BONDED, false);
                let bodies = bodies_at(contact.bodies);
                let point = scene.bodies.rigid[bodies[0]].center + contact.middle();
                events.push(Event::BondBroke { bodies: scene.bodies.ids(bodies), point });
            } else if cache.overload > 0 {
                bodies_at(contact.bodies).into_iter().for_each(|body| islands.keep_awake(body));
            }
        }
    }
}

/// Sets a bond's gaps, slip and turn from how its bodies lie now.
#[inline]
fn strain<D: Dim>(
    contact: &mut Contact<D>,
    cache: &mut ContactCache<D>,
    [a, b]: [&RigidBody<D>; 2],
) {
    let frame = turned_since(a, cache.rotations[0]);
    let mut turn_a = frame.small_turn();
    if turn_a.length_squared() > REFRAME_ANGLE * REFRAME_ANGLE {
        let frame = frame.renormalized();
        contact.rotate(frame);
        cache.rotations = [a.rotation, frame.compose(cache.rotations[1]).renormalized()];
        turn_a = D::Angular::ZERO;
    }
    let turn_b = turned_since(b, cache.rotations[1]).small_turn();
    let turn = turn_b - turn_a;
    // The second body's displacement from where it belongs, at the first's centre.
    let base = b.center - a.center - contact.span - D::spin_cross(turn_b, contact.span);
    let (opening, slope) = (base.dot(contact.normal), -D::spin_cross(turn, contact.normal));
    // Unused points are done too, since that is quicker than counting.
    for (gap, offset) in contact.separations.as_mut().iter_mut().zip(contact.offsets.as_ref()) {
        *gap = opening + slope.dot(*offset);
    }
    (contact.bond.slip, contact.bond.turn) = (base + D::spin_cross(turn, contact.middle()), turn);
}
