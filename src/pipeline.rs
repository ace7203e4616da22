//! The choice of stages.

use ishigaki_broadphase::SpatialHash;
use ishigaki_constraints::Joint;
use ishigaki_core::joint::Constraint;
use ishigaki_core::storage::Storage;
use ishigaki_core::{BroadPhase, Dim, NarrowPhase, Solver};
use ishigaki_narrowphase::Convex;
use ishigaki_solver::ImpulseSolver;

/// The stages of a [`World`](crate::World). Implement it on a type of your own to swap any of them.
///
/// ```
/// use ishigaki::stages::{Convex, Grid, ImpulseSolver, Pipeline};
/// use ishigaki::{Aabb, D2, Growable, Joint, World, glam::Vec2};
///
/// struct Arena;
///
/// impl Pipeline<D2, Growable> for Arena {
///     type BroadPhase = Grid<D2, Growable>;
///     type NarrowPhase = Convex;
///     type Solver = ImpulseSolver<D2, Growable>;
///     type Joint = Joint<D2>;
/// }
///
/// let grid = Grid::new(Aabb::around(Vec2::ZERO, Vec2::splat(50.0)))?;
/// let mut world = World::<D2, Growable, Arena>::with_stages(grid, Convex, ImpulseSolver::new());
/// world.step(1.0 / 60.0)?;
/// # Ok::<(), ishigaki::Error>(())
/// ```
pub trait Pipeline<D: Dim, S: Storage> {
    /// Finds the shapes that are near each other.
    type BroadPhase: BroadPhase<D>;
    /// Finds where they touch.
    type NarrowPhase: NarrowPhase<D>;
    /// Moves the bodies.
    type Solver: Solver<D>;
    /// What [`add_joint`](crate::World::add_joint) takes.
    type Joint: Constraint<D>;

    /// Wraps the point joint that a sticky body makes. Without it, sticky bodies are refused.
    fn sticky_joint(joint: Joint<D>) -> Option<Self::Joint> {
        let _ = joint;
        None
    }
}

/// The stages that a world has unless you pick others.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Standard;

impl<D: Dim, S: Storage> Pipeline<D, S> for Standard {
    type BroadPhase = SpatialHash<D, S>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D, S>;
    type Joint = Joint<D>;

    fn sticky_joint(joint: Joint<D>) -> Option<Joint<D>> {
        Some(joint)
    }
}
