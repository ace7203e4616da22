//! A platform game on fixed storage.

use crate::{DT, Outcome, assert_near};
use ishigaki::d2::{Body, BodyId, Capacity, Error, Event, FixedSnapshot, FixedWorld, Shape, Vec2};

type World = FixedWorld<8, 32>;

/// Plays a frame, and returns what the hero stood on. Coins that he meets are removed.
fn frame(world: &mut World, hero: BodyId, jump: bool) -> Result<Option<BodyId>, Error> {
    let ground = world.body(hero)?.contacts().find(|contact| contact.normal.y > 0.7);
    if let Some(ground) = ground {
        let carried = world.body(ground.other)?.velocity();
        let leap = if jump { Vec2::Y * 7.0 } else { Vec2::ZERO };
        world.body_mut(hero)?.set_velocity(carried + leap)?;
    }
    assert!(world.step(DT)?.had_room());
    for index in 0..world.events().len() {
        if let Event::SensorEntered(touch) = world.events()[index] {
            world.remove_body(touch.bodies[0])?;
        }
    }
    Ok(ground.map(|ground| ground.other))
}

#[test]
fn the_hero_jumps_through_a_platform_and_rides_it() -> Outcome {
    let mut world = World::new();
    let floor = world.add_body(Body::fixed(Shape::half_space(Vec2::Y)))?;
    let platform = Body::kinematic(Shape::cuboid(Vec2::new(4.0, 0.1))).one_way(Vec2::Y);
    let platform = world.add_body(platform.at(Vec2::Y * 1.9).velocity(Vec2::X))?;
    let coin = Body::fixed(Shape::ball(0.1)).at(Vec2::Y * 1.5).sensor(true);
    let first_coin = world.add_body(coin)?;
    let hero = Body::dynamic(Shape::capsule(0.25, 0.25)).lock_rotation(true).friction(0.0);
    let hero = world.add_body(hero.at(Vec2::Y * 0.5))?;
    frame(&mut world, hero, false)?;
    let mut checkpoint = FixedSnapshot::default();
    world.save(&mut checkpoint);

    assert_eq!(frame(&mut world, hero, true)?, Some(floor));
    (0..120).try_for_each(|_| frame(&mut world, hero, false).map(drop))?;
    assert_eq!(frame(&mut world, hero, false)?, Some(platform));
    let body = world.body(hero)?;
    assert_near(body.position().y, 2.5);
    assert_near(body.velocity().x, 1.0);
    assert_near(body.rotation(), 0.0);
    assert!(world.body(first_coin).is_err());

    world.restore(&checkpoint);
    assert!(world.body(first_coin).is_ok());
    (0..4).try_for_each(|_| world.add_body(coin).map(drop))?;
    assert!(matches!(world.add_body(coin), Err(Error::Full(Capacity::Bodies | Capacity::Shapes))));
    Ok(())
}
