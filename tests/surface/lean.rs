//! A pipeline that leaves features out.

use crate::{DT, Outcome, assert_near};
use ishigaki::d2::{Body, Error, Mortar, Preset, Shape, Sticky, Vec2};
use ishigaki::stages::{Convex, ImpulseSolver, NoJoint, Pipeline, SpatialHash};
use ishigaki::{D2, Fixed, World};

type Room = Fixed<4, 4>;
struct Lean;

impl Pipeline<D2, Room> for Lean {
    type BroadPhase = SpatialHash<D2, Room>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D2, Room, false>;
    type Joint = NoJoint;

    const HAS_MORTAR: bool = false;
    const HAS_STICKING: bool = false;
    const HAS_RESTING_LOADS: bool = false;
    const HAS_REFINEMENT: bool = false;
    const HAS_TOUCH_EVENTS: bool = false;
}

#[test]
fn a_lean_world_steps_and_refuses_the_rest() -> Outcome {
    let mut world: World<D2, Room, Lean> =
        World::with_stages(SpatialHash::new(), Convex, ImpulseSolver::new());
    world.add_body(Body::fixed(Shape::half_space(Vec2::Y)))?;
    let ball = Body::dynamic(Shape::ball(0.5)).at(Vec2::Y);
    let id = world.add_body(ball)?;
    for _ in 0..120 {
        world.step(DT)?;
    }
    assert_near(world.body(id)?.position().y, 0.5);
    assert_eq!(world.preset(), Preset::Substep);
    assert!(world.lanes() >= 1);
    for refusal in [
        world.add_body(ball.sensor(true)).err(),
        world.add_body(ball.sticky(Sticky::within(0.1))).err(),
        world.bond_touching(Mortar::new(1e5, 1e5)).err(),
    ] {
        assert!(matches!(refusal, Some(Error::Unsupported { .. })));
    }
    Ok(())
}
