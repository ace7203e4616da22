//! The character controller, and the queries that it is made of.

use crate::{DT, Outcome, assert_near};
use ishigaki::{d2, d3};

const _: () = {
    const fn is_plain<T: Copy + PartialEq + std::fmt::Debug + Send + Sync>() {}
    is_plain::<(d3::Character, d3::CharacterInput, d3::CharacterSettings)>();
    is_plain::<(d2::Ground, d2::ShapeContact)>();
};

#[test]
fn a_character_walks_crouches_drops_and_jumps_on_fixed_storage() -> Outcome {
    use d2::{Body, Character, CharacterInput, CharacterSettings, FixedWorld, Ground, Shape, Vec2};
    let mut world = FixedWorld::<8, 32>::new();
    let floor = world.add_body(Body::fixed(Shape::half_space(Vec2::Y)))?;
    let ledge = Body::fixed(Shape::cuboid(Vec2::new(9.0, 0.5))).one_way(Vec2::Y);
    let ledge = world.add_body(ledge.at(Vec2::Y * 2.5).surface_velocity(Vec2::X))?;
    let mut hero = Character::new(&mut world, CharacterSettings::new(1.8, 0.3), Vec2::Y * 3.0)?;
    let mut play = |hero: &mut Character, input: CharacterInput, steps: usize| {
        (0..steps).try_for_each(|_| {
            hero.update(&mut world, input, DT)?;
            world.step(DT).map(drop)
        })?;
        world.body(hero.body()).map(|body| body.position())
    };

    let feet = play(&mut hero, CharacterInput::walk(Vec2::X * 2.0).crouch(true), 30)?;
    let Ground { body, shape, point, normal, velocity, angular_velocity, .. } =
        hero.ground().unwrap();
    assert_eq!((body, shape.index(), angular_velocity), (ledge, 1, 0.0));
    assert_near(point.distance(feet) + normal.distance(Vec2::Y) + velocity.distance(Vec2::X), 0.0);
    assert_near(hero.velocity().x, 3.0);
    assert!(hero.is_crouching() && !hero.is_crushed());

    assert_near(play(&mut hero, CharacterInput::default().drop_through(true), 60)?.y, 0.0);
    assert_eq!(hero.ground().map(|ground| ground.body), Some(floor));
    assert_near(play(&mut hero, CharacterInput::default().jump(5.0), 30)?.y, 2.5 - 9.81 / 8.0);

    hero.set_gravity(Some(Vec2::ZERO))?;
    assert_eq!(hero.gravity(), Some(Vec2::ZERO));
    hero.launch(Vec2::Y)?;
    assert_near(play(&mut hero, CharacterInput::default(), 60)?.y, 3.5 - 9.81 / 8.0);
    Ok(())
}

#[test]
fn a_characters_settings_are_read_and_changed() -> Outcome {
    let mut world = d3::World::new();
    let settings = ishigaki::CharacterSettings::new(2.0, 0.4)
        .crouch_height(1.2)
        .step_height(0.5)
        .max_slope(0.7)
        .mass(90.0)
        .acceleration(30.0)
        .air_acceleration(3.0);
    let mut hero = ishigaki::Character::new(&mut world, settings, d3::Vec3::ZERO)?;
    assert!(hero.set_settings(&mut world, settings.mass(-1.0)).is_err());
    hero.set_settings(&mut world, settings.mass(70.0))?;
    let now = hero.settings();
    let sizes =
        [now.get_height(), now.get_radius(), now.get_crouch_height(), now.get_step_height()];
    assert_eq!(sizes, [2.0, 0.4, 1.2, 0.5]);
    let rest =
        [now.get_max_slope(), now.get_mass(), now.get_acceleration(), now.get_air_acceleration()];
    assert_eq!(rest, [0.7, 70.0, 30.0, 3.0]);
    Ok(())
}

#[test]
fn queries_give_all_hits_and_contacts_and_respect_one_way_shapes() -> Outcome {
    use d3::{Body, Filter, Pose, Shape, ShapeContact, Vec3, World};
    let mut world = World::new();
    let floor = world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
    let ledge = Body::fixed(Shape::cuboid(Vec3::new(2.0, 0.1, 2.0))).one_way(Vec3::Y);
    let ledge = world.add_body(ledge.at(Vec3::Y * 2.0))?;
    let (ball, one_way) = (Shape::ball(0.5), Filter::SOLID.one_way(true));

    let down = world.cast_ray_all(Vec3::Y * 4.0, Vec3::NEG_Y * 5.0, one_way)?;
    assert!(down.map(|hit| hit.body).eq([ledge, floor]));
    let up = |filter| world.cast_shape_all(ball, Pose::at(Vec3::Y * 0.5), Vec3::Y * 4.0, filter);
    assert!(up(Filter::SOLID)?.map(|hit| hit.body).eq([ledge]));
    assert_eq!(up(one_way)?.count(), 0);

    let mut contacts = Vec::new();
    world.collide_shape(ball, Pose::at(Vec3::Y * 0.2), 0.0, one_way, |it| contacts.push(it))?;
    let [ShapeContact { body, shape, distance, point, normal, .. }] = contacts[..] else {
        panic!()
    };
    assert_eq!((body, world.body_of(shape)?, normal), (floor, floor, Vec3::Y));
    assert_near(distance, -0.3);
    assert_near(point.length(), 0.0);
    Ok(())
}

#[test]
fn a_character_comes_out_of_the_ground_from_too_deep_for_one_step() -> Outcome {
    use d2::{Body, Character, CharacterInput, CharacterSettings, Shape, Vec2, World};
    let mut world = World::new();
    world.add_body(Body::fixed(Shape::half_space(Vec2::Y)))?;
    let mut hero = Character::new(&mut world, CharacterSettings::new(1.8, 0.3), Vec2::Y * -5e3)?;
    for _ in 0..60 {
        hero.update(&mut world, CharacterInput::default(), DT)?;
        world.step(DT)?;
    }
    assert_near(world.body(hero.body())?.position().y, 0.0);
    assert!(hero.ground().is_some());
    Ok(())
}
