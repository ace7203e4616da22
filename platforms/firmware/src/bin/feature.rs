//! The measured scene on a pipeline with one feature, to weigh it. The build picks it, and the dimension:
//! `RUSTFLAGS='--cfg with="sleep" --cfg with="3d"'`.

#![no_std]
#![no_main]

use ishigaki::stages::{Convex, ImpulseSolver, Pipeline, SpatialHash};
use ishigaki::{Joint, World};
use ishigaki_firmware::{board::entry, stacks};
use static_cell::ConstStaticCell;

#[cfg(not(with = "3d"))]
type D = ishigaki::D2;
#[cfg(with = "3d")]
type D = ishigaki::D3;

type Capacities = stacks::Capacities<{ cfg!(any(with = "joints", with = "sticking")) as usize }>;

struct OneFeature;

impl Pipeline<D, Capacities> for OneFeature {
    type BroadPhase = SpatialHash<D, Capacities>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D, Capacities, { cfg!(with = "top-down") }>;
    type Joint = Joint<D>;

    const HAS_MORTAR: bool = cfg!(with = "mortar");
    const HAS_STICKING: bool = cfg!(with = "sticking");
    const HAS_RESTING_LOADS: bool = cfg!(with = "resting-loads");
    const HAS_REFINEMENT: bool = cfg!(with = "refinement");
    const HAS_IMPACTS: bool = cfg!(with = "impacts");
    const HAS_TOUCH_EVENTS: bool = cfg!(with = "touch-events");
    const HAS_SLEEP: bool = cfg!(with = "sleep");
    const HAS_SEAMS: bool = cfg!(with = "seams");
    const HAS_CONTINUOUS_COLLISION: bool = cfg!(with = "continuous-collision");

    fn sticky_joint(joint: Joint<D>) -> Option<Joint<D>> {
        Some(joint)
    }
}

static WORLD: ConstStaticCell<World<D, Capacities, OneFeature>> =
    ConstStaticCell::new(World::with_stages(SpatialHash::new(), Convex, ImpulseSolver::new()));

#[entry]
fn main() -> ! {
    stacks::measure(WORLD.take())
}
