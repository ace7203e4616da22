//! The world: the only place where the stages meet.
//!
//! Each module uses only those below it, and none below `api` names [`World`].
//!
//! | module | job |
//! |---|---|
//! | `step` | orders the stages |
//! | `api` | every other method of a world |
//! | `features` | mortar, sticking, resting loads, refinement and events, which a pipeline can leave out |
//! | `islands` | rest, sleep and waking |
//! | `collide` | bounds, pairs, contacts and continuous collision |
//! | `scene` | the tables of bodies, shapes, joints, pairs and contacts |

mod api;
mod collide;
mod features;
mod islands;
mod scene;
mod step;

pub use api::{
    BodyMut, BodyRef, ContactInfo, Filter, Finding, Hit, JointRef, Load, Loaded, Overlap, Saving,
    Segment, ShapeContact, Snapshot,
};
pub(crate) use api::{Neighbor, Neighbors, rounding};

use crate::pipeline::WithJoint;
use crate::pipeline::{Pipeline, Standard};
use ishigaki_broadphase::SpatialHash;
use ishigaki_core::Dim;
use ishigaki_core::joint::Constraint;
use ishigaki_core::storage::Storage;
use ishigaki_narrowphase::Convex;
use ishigaki_solver::ImpulseSolver;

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
    scene: scene::Scene<D, S, P>,
    collision: collide::Collision<D, S, P>,
    islands: islands::Islands<D, S>,
    features: features::Features<D, S>,
    solver: P::Solver,
}

impl<D: Dim, S: Storage> World<D, S> {
    /// An empty world in metres, with y up, gravity 9.81 and sleeping on. On fixed storage it is
    /// all zero bytes, so as a `static` it takes no flash.
    pub const fn new() -> Self {
        Self::with_stages(SpatialHash::new(), Convex, ImpulseSolver::new())
    }
}

impl<D: Dim, S: Storage, Own: Constraint<D>> World<D, S, WithJoint<Own>> {
    /// As [`new`](World::new), for a world that also takes joints of your own; see [`WithJoint`].
    pub const fn with_own_joint() -> Self {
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
            scene: scene::Scene::EMPTY,
            collision: collide::Collision::new(broadphase, narrowphase),
            islands: islands::Islands::EMPTY,
            features: features::Features::EMPTY,
            solver,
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
