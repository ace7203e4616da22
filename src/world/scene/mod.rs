//! What a world contains: tables of bodies, shapes, geometry, joints, pairs and contacts.
//!
//! An object keeps its slot for life, and a bit set says which slots are in use or awake. Walking
//! such a set goes forwards through memory, in an order that depends on neither storage nor threads.

mod balance;
mod bodies;
mod contacts;
mod exclusions;
mod flags;
mod geometries;
mod geometry_words;
mod index;
mod joints;
mod motion;
mod pairs;
mod path;
mod settings;
mod shapes;
mod table;
mod targets;
mod walk;

pub use balance::Imbalance;
pub use bodies::{Bodies, BodyRecord};
pub use contacts::{ContactCache, ContactFlags, Contacts};
pub use exclusions::Exclusions;
pub use geometries::{GeometrySlot, GeometryView, is_surface};
pub use index::{BodyIndex, ContactIndex, JointIndex, PairIndex, ShapeIndex, Slot, bodies_at};
pub use joints::Joints;
pub use motion::{
    Displacement, LONGEST_CHORD, chord_squared, free_travel, free_turn, is_moving, turned_since,
};
pub use pairs::{Pair, PairFlags, PairKey, PairSlot, Pairs, PartIndices, Place};
pub use path::{Leg, Path};
pub use settings::{Choices, EARTH_GRAVITY, Settings, usual_pair_limit};
pub use shapes::{ShapeRecord, Shapes};
pub use table::{BodySet, ContactSet, JointSet, PerBody, PerShape, ShapeSet, View};
pub use targets::{Target, Targets};
pub use walk::{PairEnd, Walk};

pub(super) use flags::flags;

use crate::Pipeline;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Pose};
use ishigaki_narrowphase::Solid;

/// How the last step was cut up.
#[derive(Clone, Copy)]
pub struct Clock {
    /// The length of the last solve in seconds, which is also the guess for the next.
    pub dt: f32,
    /// How far ahead the solver sees, in seconds: its last sweep looks a substep past the solve's end.
    pub foresight: f32,
    /// How many solves the last step had.
    pub passes: u32,
    /// Which of them is under way, from 0.
    pub pass: u32,
}

ishigaki_core::flat!(impl[] Clock { dt, foresight, passes, pass });

impl Clock {
    const START: Self = Self { dt: 0.0, foresight: 0.0, passes: 0, pass: 0 };

    /// A gap that the solver leaves alone, if it closes at this `speed`. A hundredth outweighs rounding.
    #[inline]
    pub fn clearing_gap(self, speed: f32) -> f32 {
        1.01 * speed * self.foresight
    }

    /// The [`ramp`](ishigaki_core::SolveContext::ramp) of the pass that is under way.
    pub fn ramp(self) -> [f32; 2] {
        let share = |pass: u32| pass as f32 / self.passes.max(1) as f32 - 0.5;
        [share(self.pass), share(self.pass + 1)]
    }
}

pub struct Scene<D: Dim, S: Storage, P: Pipeline<D, S>> {
    pub settings: Settings<D>,
    pub clock: Clock,
    pub bodies: Bodies<D, S>,
    pub shapes: Shapes<D, S>,
    pub pairs: Pairs<S>,
    pub contacts: Contacts<D, S>,
    pub joints: Joints<D, S, P::Joint>,
    pub exclusions: Exclusions<S>,
    pub targets: Targets<D, S>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage, P: Pipeline<D, S>] Scene<D, S, P> {
    settings, clock, bodies, shapes, pairs, contacts, joints, exclusions, targets
});

ishigaki_core::flat!(impl[D: Dim, S: Storage, P: Pipeline<D, S>] Scene<D, S, P> { clock });

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Scene<D, S, P> {
    pub const EMPTY: Self = Self {
        settings: Settings::Default,
        clock: Clock::START,
        bodies: Bodies::EMPTY,
        shapes: Shapes::EMPTY,
        pairs: Pairs::EMPTY,
        contacts: Contacts::EMPTY,
        joints: Joints::EMPTY,
        exclusions: Exclusions::EMPTY,
        targets: Targets::EMPTY,
    };

    /// Forgets all but the geometry, ids too.
    pub fn reset(&mut self) {
        (self.settings, self.clock) = (Settings::Default, Clock::START);
        self.bodies = Bodies::EMPTY;
        self.shapes.reset();
        self.pairs = Pairs::EMPTY;
        self.contacts = Contacts::EMPTY;
        self.joints = Joints::EMPTY;
        self.exclusions = Exclusions::EMPTY;
        self.targets = Targets::EMPTY;
    }

    /// A shape's geometry, and its pose in the world.
    #[inline]
    pub fn placed(&self, shape: ShapeIndex) -> (Solid<'_, D>, Pose<D>) {
        let record = &self.shapes[shape];
        (self.shapes.solid(shape), record.pose(&self.bodies.rigid[record.body]))
    }

    /// The bodies of two shapes.
    #[inline]
    pub fn bodies_of(&self, [a, b]: [ShapeIndex; 2]) -> [BodyIndex; 2] {
        [self.shapes[a].body, self.shapes[b].body]
    }

    /// Whether one of two shapes is on a fixed or kinematic body.
    pub fn is_anchored(&self, shapes: [ShapeIndex; 2]) -> bool {
        shapes.iter().any(|&shape| !self.bodies.is_dynamic(self.shapes[shape].body))
    }

    /// The most pairs that the scene keeps.
    pub fn pair_limit(&self) -> usize {
        self.settings
            .pair_limit(self.shapes.slots(), self.shapes.geometries.parts_in_use())
            .min(Pairs::<S>::CAPACITY)
    }
}
