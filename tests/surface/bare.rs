//! A pipeline with no sleep, seams or continuous collision.

use crate::{DT, Outcome, assert_near};
use ishigaki::d2::{Body, Shape, Vec2};
use ishigaki::stages::{Convex, ImpulseSolver, Pipeline, SpatialHash};
use ishigaki::{D2, Fixed, Joint, World, d2};

type Room = Fixed<4, 4>;
struct Bare;

impl Pipeline<D2, Room> for Bare {
    type BroadPhase = SpatialHash<D2, Room>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D2, Room>;
    type Joint = Joint<D2>;

    const HAS_SLEEP: bool = false;
    const HAS_SEAMS: bool = false;
    const HAS_CONTINUOUS_COLLISION: bool = false;
}

#[test]
fn a_world_with_no_sleep_wakes_what_it_loads_and_still_stops_a_fast_ball() -> Outcome {
    let mut saved = d2::World::new();
    saved.add_body(Body::fixed(Shape::cuboid(Vec2::new(5.0, 0.05))).at(Vec2::NEG_Y * 0.05))?;
    let ball = saved.add_body(Body::dynamic(Shape::ball(0.1)).at(Vec2::Y * 0.1))?;
    saved.settle_asleep()?;
    assert!(saved.is_asleep());

    let mut world: World<D2, Room, Bare> =
        World::with_stages(SpatialHash::new(), Convex, ImpulseSolver::new());
    world.load_bytes(&saved.to_bytes())?;
    world.set_sleeping(true);
    assert!(!world.is_sleeping_enabled() && !world.is_asleep());

    world.body_mut(ball)?.set_position(Vec2::Y * 3.0)?;
    world.body_mut(ball)?.set_velocity(Vec2::NEG_Y * 60.0)?;
    for _ in 0..180 {
        world.step(DT)?;
    }
    assert_near(world.body(ball)?.position().y, 0.1);
    assert!(!world.is_asleep());
    Ok(())
}
