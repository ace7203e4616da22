//! Layers, pairs that do not collide, sensors and one-way platforms.

use crate::support::*;

fn shapes_collide_only_if_each_accepts_the_other<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    world.add(ground().layers(Layers::new(0b001, 0b010)));
    let [both, unwanted, unwilling] =
        [(0.0, 0b010, 0b001), (2.0, 0b100, 0b001), (4.0, 0b010, 0b100)].map(
            |(x, member, accepts)| {
                world.add(ball(0.5, x, 0.5).layers(Layers::new(member, accepts)))
            },
        );
    world.run(1.0);
    assert_near(world.position(both).get(1), 0.5, 0.002);
    [unwanted, unwilling]
        .into_iter()
        .for_each(|body| assert_share(world.velocity(body), xy(0.0, -G), 1e-4));

    let shape = world.body(both)?.first_shape();
    world.set_collider(shape, world.collider(shape)?.layers(Layers::new(0b010, 0)))?;
    world.run(1.0);
    assert_share(world.velocity(both), xy(0.0, -G), 1e-3);
    Ok(())
}

fn switching_a_pair_off_drops_a_sleeper_and_no_other<D: Space, S: Storage>() -> Outcome {
    let mut world: World<D, S> = with_ground();
    let shelf = world.add(Body::fixed(slab(3.0, 0.1)).at(xy(0.0, 2.0)).report_touches(true));
    let [dropped, kept] = [-1.0, 1.0].map(|x| world.add(ball(0.2, x, 2.3)));
    world.run(1.0);
    assert!(world.is_asleep());
    world.set_pair_collides(shelf, dropped, false)?;
    assert!(!world.pair_collides(dropped, shelf)? && world.pair_collides(kept, shelf)?);
    let events = world.run(2.0);
    assert!(matches!(events[..], [Event::TouchEnded(touch)] if touch.bodies.contains(&dropped)));
    assert_near(world.position(dropped), xy(-1.0, 0.2), 0.002);
    assert_near(world.position(kept), xy(1.0, 2.3), 0.002);
    Ok(())
}

fn switching_a_pair_on_parts_sleepers_that_overlap<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let [a, b] = [-0.1, 0.1].map(|x| world.add(ball(0.2, x, 0.2)));
    world.set_pair_collides(a, b, false)?;
    world.run(1.0);
    assert!(world.is_asleep());
    assert_near(world.position(b) - world.position(a), xy(0.2, 0.0), 1e-4);
    world.set_pair_collides(b, a, true)?;
    world.run(1.0);
    assert!((world.position(b) - world.position(a)).length() > 0.398);
    Ok(())
}

fn fast_body_passes_only_the_wall_that_is_switched_off<D: Space>() -> Outcome {
    let mut world: Heap<D> = weightless();
    let [near, _] = [1.0, 2.0].map(|x| world.add(Body::fixed(slab(0.05, 1.0)).at(xy(x, 0.0))));
    let shot = world.add(ball(0.05, 0.0, 0.0).velocity(xy(300.0, 0.0)));
    world.set_pair_collides(shot, near, false)?;
    world.run(0.2);
    assert_near(world.position(shot), xy(1.9, 0.0), 0.01);
    Ok(())
}

fn pairs_that_are_off_fill_up_are_saved_and_go_with_their_body<D: Space>() -> Outcome {
    on_large_stack(|| {
        let mut world = World::<D, Heapless>::new();
        let [a, b, c, d] = [(); 4].map(|()| world.add(ball(0.2, 0.0, 0.0)));
        // A pair that is switched off twice takes one place.
        for (first, second) in [(c, d), (a, b), (d, c), (a, d), (b, c)] {
            world.set_pair_collides(first, second, false)?;
        }
        assert_eq!(world.set_pair_collides(a, c, false), Err(Error::Full(Capacity::Exclusions)));
        assert!(matches!(world.set_pair_collides(a, a, false), Err(Error::Unsupported { .. })));
        let snapshot = world.snapshot();

        world.remove_body(d)?;
        let heir = world.add(ball(0.2, 0.0, 0.0));
        assert_eq!(world.pair_collides(a, d), Err(Error::BodyNotFound));
        world.set_pair_collides(heir, b, false)?;
        world.set_pair_collides(a, c, false)?;
        assert!(world.pair_collides(heir, a)? && world.pair_collides(heir, c)?);

        world.restore(&snapshot);
        assert!(world.pair_collides(a, c)? && !world.pair_collides(a, d)?);
        Ok(())
    })
}

fn sensor_reports_on_time_and_stops_nothing<D: Space, S: Storage>() -> Outcome {
    for speed in [1.0, 200.0] {
        let mut world = weightless::<D, S>();
        let body = world.add(ball(0.1, -1.0, 0.0).velocity(xy(speed, 0.0)));
        let gate = world.add(Body::fixed(slab(0.1, 1.0)).sensor(true));
        let mut log = Vec::new();
        for step in 1..=120 {
            log.extend(world.run(DT).into_iter().map(|event| (step as f32 * DT, event)));
        }
        let [(entered, Event::SensorEntered(first)), (left, Event::SensorLeft(second))] = log[..]
        else {
            panic!("at {speed} m/s: {log:?}")
        };
        assert_eq!((first.bodies, first), ([gate, body], second));
        assert_near(entered, 0.8 / speed, 2.1 * DT);
        assert_near(left, 1.2 / speed, 2.1 * DT);
        assert_eq!(world.velocity(body), xy(speed, 0.0));
    }
    Ok(())
}

fn moving_sensor_notices_a_sleeper_and_lets_it_sleep<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let sleeper = world.add(ball(0.5, 0.0, 0.5));
    let sensor = world.add(Body::kinematic(cube(0.2)).at(xy(-2.0, 0.6)).sensor(true));
    world.run(2.0);
    world.body_mut(sensor)?.set_velocity(xy(2.0, 0.0))?;
    assert!(
        matches!(world.run(1.0)[..], [Event::SensorEntered(touch)] if touch.bodies == [sensor, sleeper])
    );
    assert!(world.body(sleeper)?.is_asleep());
    assert!(matches!(world.run(1.0)[..], [Event::SensorLeft(_)]));
    Ok(())
}

fn one_way_platform_stops_only_what_lands_on_it<D: Space, S: Storage>() -> Outcome {
    for shape in [Shape::ball(0.2), cube(0.2), Shape::capsule(0.1, 0.1)] {
        // A jump that clears the platform, one that ends half way through it, and a fall.
        for (start, rise, end) in [(0.2, 2.8, 2.3), (0.2, 1.8, 0.2), (6.0, 0.0, 2.3_f32)] {
            let mut world: World<D, S> = with_ground();
            world.add(Body::fixed(slab(2.0, 0.1)).at(xy(0.0, 2.0)).one_way(xy(0.0, 1.0)));
            let jumper = Body::dynamic(shape).at(xy(0.0, start)).lock_rotation(true);
            let jumper = world.add(jumper.velocity(xy(0.0, (2.0 * G * rise).sqrt())));
            world.run(3.0);
            let height = world.position(jumper).get(1);
            assert!((height - end).abs() < 0.003, "{shape:?} rose {rise} and ended at {height}");
        }
    }
    Ok(())
}

fn one_way_side_turns_with_its_body<D: Space>() -> Outcome {
    for (side, stopped) in [(-1.0, true), (1.0, false)] {
        let mut world: Heap<D> = weightless();
        world
            .add(Body::fixed(slab(2.0, 0.1)).one_way(xy(0.0, 1.0)).rotated(turned::<D>(FRAC_PI_2)));
        let body = world.add(ball(0.2, side, 0.0).velocity(xy(-2.0 * side, 0.0)));
        world.run(1.0);
        assert_near(world.position(body).get(0), if stopped { -0.3 } else { -1.0 }, 0.01);
    }
    Ok(())
}

in_2d_and_3d!(
    shapes_collide_only_if_each_accepts_the_other,
    switching_a_pair_on_parts_sleepers_that_overlap,
    fast_body_passes_only_the_wall_that_is_switched_off,
    pairs_that_are_off_fill_up_are_saved_and_go_with_their_body,
    moving_sensor_notices_a_sleeper_and_lets_it_sleep,
    one_way_side_turns_with_its_body,
);
on_each_storage!(
    switching_a_pair_off_drops_a_sleeper_and_no_other,
    sensor_reports_on_time_and_stops_nothing,
    one_way_platform_stops_only_what_lands_on_it
);
