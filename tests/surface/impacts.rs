//! Impacts: their shapes, a solver's part in them, and leaving them out.

use crate::{DT, Outcome, assert_near};
use ishigaki::d2::{Body, Event, Shape, Vec2};
use ishigaki::stages::{Convex, ImpulseSolver, NoJoint, Pipeline, Solver, SpatialHash};
use ishigaki::{D2, Fixed, World};

type Room = Fixed<4, 4>;
struct LateBounces;

impl Pipeline<D2, Room> for LateBounces {
    type BroadPhase = SpatialHash<D2, Room>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D2, Room>;
    type Joint = NoJoint;

    const HAS_IMPACTS: bool = false;
}

#[test]
fn a_ball_bounces_with_impacts_left_out_and_its_shapes_are_named() -> Outcome {
    let mut world: World<D2, Room, LateBounces> =
        World::with_stages(SpatialHash::new(), Convex, ImpulseSolver::new());
    assert!(world.solver().substep(DT).is_some_and(|substep| substep <= DT));
    world.set_gravity(Vec2::ZERO)?;
    world.add_body(Body::fixed(Shape::half_space(Vec2::Y)))?;
    let ball = Body::dynamic(Shape::ball(0.5)).at(Vec2::Y).velocity(Vec2::NEG_Y * 4.0);
    let ball = world.add_body(ball.restitution(0.5).report_touches(true))?;
    let mut struck = Vec::new();
    for _ in 0..30 {
        world.step(DT)?;
        for event in world.events() {
            if let Event::Impact { shapes, .. } = *event {
                struck.extend(shapes);
            }
        }
    }
    assert!(struck.contains(&world.body(ball)?.first_shape()));
    assert_near(world.body(ball)?.velocity().y, 2.0);
    Ok(())
}
