//! A pipeline that leaves out all that it can.

use ishigaki::stages::{Convex, ImpulseSolver, NoJoint, Pipeline, SpatialHash};
use ishigaki::{Dim, Storage, World};

pub struct Lean;

impl<D: Dim, S: Storage> Pipeline<D, S> for Lean {
    type BroadPhase = SpatialHash<D, S>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D, S, false>;
    type Joint = NoJoint;

    const HAS_MORTAR: bool = false;
    const HAS_STICKING: bool = false;
    const HAS_RESTING_LOADS: bool = false;
    const HAS_REFINEMENT: bool = false;
    const HAS_IMPACTS: bool = false;
    const HAS_TOUCH_EVENTS: bool = false;
    const HAS_SLEEP: bool = false;
    const HAS_SEAMS: bool = false;
    const HAS_CONTINUOUS_COLLISION: bool = false;
}

/// An empty world with that pipeline.
pub const fn world<D: Dim, S: Storage>() -> World<D, S, Lean> {
    World::with_stages(SpatialHash::new(), Convex, ImpulseSolver::new())
}
