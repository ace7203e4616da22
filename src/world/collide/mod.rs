//! Collision detection: from the shapes of a scene to its pairs and contacts.
//!
//! | file | job |
//! |---|---|
//! | `bounds` | keeps a fattened box around all that each shape is about to cover |
//! | `pair_search`, `pair_rules` | the broadphase: pairs the shapes whose boxes overlap |
//! | `part_search` | the midphase: pairs the near parts of outlines and meshes |
//! | `encounter` | hands two shapes of the scene to the narrowphase |
//! | `contacts` | the narrowphase: gives the pairs that touch, or are about to, a contact |
//! | `materials` | gives a contact its friction, restitution and surface velocity |
//! | `passing` | spares both of those the bodies that only pass each other, or fly together |
//! | `speculative` | finds where two moving shapes will meet, so that nothing tunnels |
//! | `knock_on` | gives contacts to the bodies behind one that is about to be stopped |
//! | `recycling` | keeps a manifold while its bodies barely move |
//! | `seams` | makes flush shapes one surface |
//! | `flight`, `redirection` | finds the contacts of a body that is struck in the middle of a solve |
//! | `sweep`, `obstacles` | follows shapes along their paths, and finds what they sink into |
//! | `tunneling`, `sensing` | catches a body that went through something, and tells sensors |

mod bounds;
mod contacts;
mod encounter;
mod flight;
mod knock_on;
mod materials;
mod obstacles;
mod pair_rules;
mod pair_search;
mod part_search;
mod passing;
mod recycling;
mod redirection;
mod seams;
mod sensing;
mod sorted_query;
mod speculative;
mod sweep;
mod tunneling;

pub use contacts::{CONTACT_GRAIN, ONE_WAY_COSINE, PREFETCH_CONTACTS};
pub use encounter::SceneView;
pub use flight::{Flight, acceleration, keep_acceleration};
pub use knock_on::may_pierce;
pub use materials::{belt_velocity, surface_velocity};
pub use pair_rules::{describe_pair, may_pair};
pub use sorted_query::SortedQuery;

use super::scene::{BodyIndex, BodySet, PairIndex, PerShape, Scene, ShapeIndex, ShapeSet, Slot};
use crate::Pipeline;
use bounds::Odometer;
use core::ops::ControlFlow;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Aabb, BroadPhase, Capacity, Dim, Error};

/// The state of collision detection. Each shape is one proxy of the broadphase, under its own index.
pub struct Collision<D: Dim, S: Storage, P: Pipeline<D, S>> {
    pub broadphase: P::BroadPhase,
    pub narrowphase: P::NarrowPhase,
    odometers: PerShape<S, Odometer<D>>,
    /// The shapes whose pairs must be looked for again.
    unpaired: ShapeSet<S>,
    /// The shapes for which the last search had no room for a pair with an immovable body.
    starved: ShapeSet<S>,
    /// Whether the last search had a shape that is swift.
    any_swift: bool,
    /// Whether there has ever been a sensor.
    has_sensors: bool,
    /// Whether there has ever been a contact with restitution.
    has_bounces: bool,
    /// Whether the last narrowphase found bodies that [may pierce](may_pierce) each other.
    any_piercing: bool,
    /// Scratch: the last shape of a search that was found to be paired with this one already.
    partner_of: PerShape<S, ShapeIndex>,
    /// Scratch: the bodies that are about to be stopped, or that a query has come to.
    stopped: BodySet<S>,
    /// Scratch: the answer to one query of the broadphase, or a stack of bodies.
    found: S::Shapes<u32>,
}

ishigaki_core::clone_in_place!(
    impl[D: Dim, S: Storage, P: Pipeline<D, S, BroadPhase: Clone, NarrowPhase: Clone>] Collision<D, S, P> {
        broadphase, narrowphase, odometers, unpaired, starved, any_swift, has_sensors, has_bounces, any_piercing, partner_of, stopped, found
    }
);

ishigaki_core::flat!(impl[D: Dim, S: Storage, P: Pipeline<D, S>] Collision<D, S, P> {
    any_swift, has_sensors, has_bounces, any_piercing
});
ishigaki_core::flat!(impl[D: Dim, S: Storage, P: Pipeline<D, S>] Collision<D, S, P>, at ShapeIndex {
    odometers, unpaired, starved
});

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Collision<D, S, P> {
    pub const fn new(broadphase: P::BroadPhase, narrowphase: P::NarrowPhase) -> Self {
        Self {
            broadphase,
            narrowphase,
            odometers: PerShape::<S, _>::EMPTY,
            unpaired: ShapeSet::<S>::EMPTY,
            starved: ShapeSet::<S>::EMPTY,
            any_swift: false,
            has_sensors: false,
            has_bounces: false,
            any_piercing: false,
            partner_of: PerShape::<S, _>::EMPTY,
            stopped: BodySet::<S>::EMPTY,
            found: Buffer::EMPTY,
        }
    }

    /// Gives the shape that is about to fill a vacant slot its proxy. On an error it has none.
    pub fn admit(&mut self, shape: ShapeIndex, bounds: &Aabb<D>) -> Result<(), Error> {
        self.make_room(shape)?;
        self.broadphase.set(shape.0, bounds)
    }

    /// The same, but for the proxy.
    #[inline]
    pub fn make_room(&mut self, shape: ShapeIndex) -> Result<(), Error> {
        let room = self.odometers.put(shape, Odometer::default())
            && self.partner_of.put(shape, ShapeIndex::NONE)
            && self.unpaired.reserve(shape)
            && self.starved.reserve(shape)
            && self.found.reserve(shape.0 as usize + 1);
        if !room {
            return Err(Error::Full(Capacity::Shapes));
        }
        self.starved.remove(shape);
        Ok(())
    }

    /// Empties a broadphase that has had so many `slots`.
    pub fn remove_proxies(&mut self, slots: usize) {
        (0..slots as u32).rev().for_each(|proxy| self.broadphase.remove(proxy));
    }

    /// Forgets all shapes.
    pub fn reset(&mut self) {
        self.remove_proxies(self.odometers.len());
        self.odometers = PerShape::<S, _>::EMPTY;
        self.partner_of = PerShape::<S, _>::EMPTY;
        self.unpaired.clear();
        self.starved.clear();
        (self.any_swift, self.has_sensors, self.has_bounces, self.any_piercing) =
            Default::default();
    }

    /// Notes that two shapes, of which one is immovable, have a pair or are about to.
    fn note_anchored(&mut self, shapes: [ShapeIndex; 2]) {
        for shape in shapes {
            let odometer = &mut self.odometers[shape];
            (odometer.is_near_immovable, odometer.room_to_sink) = (true, 0.0);
        }
    }

    /// A set for a query to use between steps. Clear it first.
    pub fn visited_bodies(&mut self, scene: &Scene<D, S, P>) -> &mut BodySet<S> {
        self.stopped.reserve_like(&scene.bodies.living);
        &mut self.stopped
    }

    /// Whether any contact may have an impact that the solver cannot be left with.
    pub fn expects_impacts(&self) -> bool {
        self.has_bounces || self.any_piercing
    }

    /// Whether a body that has changed since the last step has a solid shape whose bounds overlap a sleeper's.
    pub fn may_meet_sleeper(&self, scene: &Scene<D, S, P>) -> bool {
        let mut meets = false;
        for shape in self.unpaired.iter() {
            let record = &scene.shapes[shape];
            if !meets
                && scene.bodies.disturbed.contains(record.body)
                && !record.collider.sensor
                && let Some(bounds) = self.broadphase.bounds(shape.0)
            {
                self.broadphase.query(&bounds, |proxy| {
                    let other = ShapeIndex(proxy);
                    meets |= scene.bodies.is_sleeper(scene.shapes[other].body)
                        && may_pair(scene, [shape, other]);
                    if meets { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
            }
        }
        meets
    }

    /// Whether no shape, pair or contact needs a look.
    pub fn is_idle(&self, scene: &Scene<D, S, P>) -> bool {
        self.unpaired.is_empty()
            && scene.pairs.probing.is_empty()
            && scene.contacts.active.is_empty()
    }
}

/// What the parts above need to be told, and asked, as pairs and contacts come and go.
pub trait Listener<D: Dim, S: Storage, P: Pipeline<D, S>> {
    /// A pair has just got its contact, or is about to lose it through a change to the scene.
    fn contact_changed(&mut self, scene: &mut Scene<D, S, P>, pair: PairIndex);

    /// Whether one of two bodies would stick to the other.
    fn may_stick(&self, scene: &Scene<D, S, P>, bodies: [BodyIndex; 2]) -> bool;
}

/// All that is borrowed to add and remove pairs and contacts.
pub struct Pairing<'a, D: Dim, S: Storage, P: Pipeline<D, S>, L> {
    pub scene: &'a mut Scene<D, S, P>,
    pub collision: &'a mut Collision<D, S, P>,
    pub listener: L,
}
