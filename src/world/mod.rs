//! The world: the only place where the stages meet. `step.rs` shows how.

mod backstop;
mod blast;
mod bodies;
mod body_mut;
mod body_ref;
mod bounds;
mod clock;
mod collide;
mod contact_info;
mod editing;
mod events;
mod filter;
mod follow;
mod hash;
mod joining;
mod joint_ref;
mod joints;
mod look_ahead;
mod mass;
mod mortar;
mod outline;
mod pair_rules;
mod pair_search;
mod pairs;
mod preflight;
mod queries;
mod recycling;
mod rest;
mod settings;
mod settle;
mod shapes;
mod sleep;
mod snapshot;
mod statics;
mod step;
mod sticking;
mod unloading;
mod wake;
mod window;

pub use body_mut::BodyMut;
pub use body_ref::BodyRef;
pub use contact_info::ContactInfo;
pub use filter::Filter;
pub use joint_ref::JointRef;
pub use mortar::Mortar;
pub use outline::Segment;
pub use preflight::Finding;
pub use queries::{Hit, Overlap};
pub use snapshot::Snapshot;

use crate::pipeline::{Pipeline, Standard};
use ishigaki_broadphase::SpatialHash;
use ishigaki_core::Dim;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_narrowphase::Convex;
use ishigaki_solver::ImpulseSolver;

/// The index of nothing: the end of a list, or the world itself as one end of a joint.
const NONE: u32 = u32::MAX;

/// Bodies and joints, and the time that passes for them.
///
/// Most programs use an alias: `d2::World` or `d3::World` on the heap, or
/// [`d2::FixedWorld`](crate::d2::FixedWorld) or [`d3::FixedWorld`](crate::d3::FixedWorld) without one.
///
/// ```
/// use ishigaki::d3::{Body, Shape, Vec3, World};
///
/// let mut world = World::new();
/// world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
/// let ball = world.add_body(Body::dynamic(Shape::ball(0.5)).at(Vec3::Y * 3.0))?;
/// while !world.is_asleep() {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(ball)?.position().y - 0.5).abs() < 1e-3);
/// # Ok::<(), ishigaki::Error>(())
/// ```
pub struct World<D: Dim, S: Storage, P: Pipeline<D, S> = Standard> {
    settings: settings::LazySettings<D>,
    clock: clock::Clock,
    bodies: bodies::Bodies<D, S>,
    shapes: shapes::Shapes<D, S>,
    pairs: pairs::Pairs<D, S>,
    joints: joints::Joints<D, S, P::Joint>,
    events: events::Events<D, S>,
    broadphase: P::BroadPhase,
    narrowphase: P::NarrowPhase,
    solver: P::Solver,
    /// Scratch space for one list of shapes.
    found: S::Shapes<u32>,
}

impl<D: Dim, S: Storage> World<D, S> {
    /// An empty world in metres, with y up, gravity 9.81 and sleeping on. On fixed storage it is
    /// all zero bytes, so as a `static` it takes no flash.
    pub const fn new() -> Self {
        Self::with_stages(SpatialHash::new(), Convex, ImpulseSolver::new())
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// An empty world with stages of your choice; see [`Pipeline`]. `broadphase` must be empty.
    pub const fn with_stages(
        broadphase: P::BroadPhase,
        narrowphase: P::NarrowPhase,
        solver: P::Solver,
    ) -> Self {
        Self {
            settings: settings::LazySettings::Default,
            clock: clock::Clock::START,
            bodies: bodies::Bodies::EMPTY,
            shapes: shapes::Shapes::EMPTY,
            pairs: pairs::Pairs::EMPTY,
            joints: joints::Joints::EMPTY,
            events: events::Events::EMPTY,
            broadphase,
            narrowphase,
            solver,
            found: Buffer::EMPTY,
        }
    }

    /// The solver.
    pub fn solver(&self) -> &P::Solver {
        &self.solver
    }

    /// The solver, to change its settings.
    pub fn solver_mut(&mut self) -> &mut P::Solver {
        &mut self.solver
    }
}

impl<D: Dim, S: Storage> Default for World<D, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> core::fmt::Debug for World<D, S, P> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut world = f.debug_struct("World");
        world
            .field("bodies", &self.body_count())
            .field("joints", &self.joint_count())
            .finish_non_exhaustive()
    }
}
