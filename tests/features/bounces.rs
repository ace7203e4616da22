//! Impacts, against the laws of impact.

use crate::support::*;

in_2d_and_3d!(
    an_upright_box_bounces_with_no_spin,
    a_blow_runs_through_a_row_of_balls,
    a_blow_runs_through_a_cradle,
    a_break_keeps_its_energy_and_its_symmetry,
    friction_acts_through_the_whole_bounce,
    a_ricochet_keeps_to_its_path,
    a_ball_crosses_a_room_many_times_in_one_step,
    a_ball_bounces_off_a_crate_as_off_the_floor_under_it,
    a_plate_bounces_flat_off_tiles_and_facets,
    a_wide_slab_bounces_off_fine_tiles_by_its_restitution,
    slow_balls_bounce_where_nothing_presses_them_together,
    a_bat_gives_a_ball_twice_its_speed,
    a_tumbling_box_keeps_its_energy,
    an_impact_is_reported_where_and_as_hard_as_it_was,
);

fn elastic<D: Dim>(body: Body<D>) -> Body<D> {
    body.restitution(1.0).friction(0.0)
}

fn energy<D: Dim>(world: &Heap<D>, bodies: &[BodyId]) -> f32 {
    let of = |&id| {
        let body = world.body(id).unwrap();
        body.kinetic_energy() - body.mass() * world.gravity().dot(body.center_of_mass())
    };
    bodies.iter().map(of).sum()
}

fn an_upright_box_bounces_with_no_spin<D: Space>() -> Outcome {
    let mut world = with_ground::<D, Growable>();
    let post = Body::dynamic(Shape::cuboid(xyz(0.1, 0.9, 0.1))).restitution(0.9);
    let post = world.add(post.at(xy(7.0, 3.9)));
    world.run(1.0);
    assert!(world.velocity(post).get(1) > 4.0);
    assert_near(world.body(post)?.angular_velocity(), D::Angular::ZERO, 1e-3);
    Ok(())
}

fn a_blow_runs_through_a_row_of_balls<D: Space>() -> Outcome {
    for gap in [0.0, 0.001, 0.01] {
        let mut world = weightless::<D, Growable>();
        let mut row = vec![world.add(elastic(ball(0.1, -0.5, 0.0)).velocity(xy(2.0, 0.0)))];
        row.extend(
            (0..4u8).map(|at| world.add(elastic(ball(0.1, f32::from(at) * (0.2 + gap), 0.0)))),
        );
        world.run(0.5);
        for (ball, speed) in row.into_iter().zip([0.0, 0.0, 0.0, 0.0, 2.0]) {
            assert_near(world.velocity(ball), xy(speed, 0.0), 0.01);
        }
    }
    Ok(())
}

fn a_blow_runs_through_a_cradle<D: Space>() -> Outcome {
    for gap in [0.0, 0.001] {
        let mut world = Heap::<D>::new();
        // From this angle a pendulum of 1 m passes the bottom at 2 m/s.
        let angle = (1.0 - 2.0 / G).acos();
        let mut row = Vec::new();
        for at in 0..5u8 {
            let top: D::Vector = xy(f32::from(at) * (0.2 + gap), 1.0);
            let swing = if at == 0 { angle } else { 0.0 };
            let bob =
                world.add(elastic(ball(0.1, 0.0, 0.0)).at(top - xy(swing.sin(), swing.cos())));
            world.pin(bob, Joint::rod(top, world.position(bob)))?;
            row.push(bob);
        }
        while world.velocity(row[4]).get(0) < 0.5 {
            world.step(DT)?;
        }
        for (ball, speed) in row.into_iter().zip([0.0, 0.0, 0.0, 0.0, 2.0]) {
            assert_near(world.velocity(ball).get(0), speed, 0.1);
        }
    }
    Ok(())
}

fn a_break_keeps_its_energy_and_its_symmetry<D: Space>() -> Outcome {
    const RADIUS: f32 = 0.028;
    for speed in [2.0, 5.0, 12.0] {
        let mut world = weightless::<D, Growable>();
        let cue = world.add(elastic(ball(RADIUS, -0.3, 0.0)).velocity(xy(speed, 0.0)));
        let mut rows = Vec::new();
        for row in 0..5u8 {
            let x = f32::from(row) * RADIUS * 3f32.sqrt();
            let at =
                |place: u8| ball(RADIUS, x, (2.0 * f32::from(place) - f32::from(row)) * RADIUS);
            rows.push((0..=row).map(|place| world.add(elastic(at(place)))).collect::<Vec<_>>());
        }
        let all: Vec<_> = rows.concat().into_iter().chain([cue]).collect();
        let before = energy(&world, &all);
        world.run(1.0);
        assert_share(energy(&world, &all), before, 0.02);
        for row in rows {
            for (&left, &right) in row.iter().zip(row.iter().rev()) {
                let mirrored = world.velocity(right) * xy::<D::Vector>(1.0, -1.0);
                assert_near(world.velocity(left), mirrored, 0.01 * speed);
            }
        }
    }
    Ok(())
}

fn friction_acts_through_the_whole_bounce<D: Space>() -> Outcome {
    let mut world = weightless::<D, Growable>();
    world.add(ground().friction(0.1));
    let ball =
        world.add(ball(0.1, 0.0, 0.5).velocity(xy(10.0, -5.0)).friction(0.1).restitution(0.9));
    world.run(0.5);
    assert_near(world.velocity(ball), xy(10.0 - 0.1 * 1.9 * 5.0, 4.5), 0.01);
    Ok(())
}

fn a_ricochet_keeps_to_its_path<D: Space>() -> Outcome {
    for phase in 0..16u8 {
        let mut world = weightless::<D, Growable>();
        world.add(elastic(Body::fixed(slab(3.0, 0.01)).rotated(turned::<D>(PI / 4.0))));
        let start = -5.0 - 100.0 * DT * f32::from(phase) / 16.0;
        let ball = world.add(elastic(ball(0.05, start, 0.0)).velocity(xy(100.0, 0.0)));
        world.run(0.1);
        let corner = -0.06 * 2f32.sqrt();
        assert_near(world.position(ball), xy(corner, 10.0 - (corner - start)), 0.002);
    }
    Ok(())
}

fn a_ball_crosses_a_room_many_times_in_one_step<D: Space>() -> Outcome {
    let mut world = weightless::<D, Growable>();
    for side in [-1.0, 1.0] {
        world.add(elastic(Body::fixed(slab(0.01, 1.0)).at(xy(side * 0.31, 0.0))));
    }
    // Its centre has 0.5 m of room, so it is back after each metre, and is going the same way.
    let ball = world.add(elastic(ball(0.05, 0.0, 0.0)).velocity(xy(5.1 / DT, 0.0)));
    world.step(DT)?;
    assert_near(world.position(ball), xy(0.1, 0.0), 0.001);
    assert_share(world.velocity(ball), xy(5.1 / DT, 0.0), 1e-4);
    Ok(())
}

fn a_ball_bounces_off_a_crate_as_off_the_floor_under_it<D: Space>() -> Outcome {
    let mut world = with_ground::<D, Growable>();
    let mat = world.add(Body::dynamic(cube(0.25)).at(xy(0.0, 0.25)).mass(1.0));
    let ball = world.add(ball(0.1, 0.0, 2.6).restitution(0.8).mass(2.0));
    world.run(0.8);
    let top = (0..40).map(|_| (world.run(DT), world.position(ball).get(1)).1).fold(0.0, f32::max);
    assert_near(top - 0.6, 0.64 * 2.0, 0.02);
    assert_near(world.position(mat), xy(0.0, 0.25), 0.002);
    Ok(())
}

fn a_plate_bounces_flat_off_tiles_and_facets<D: Space>() -> Outcome {
    for is_mesh in [false, true] {
        let mut world = Heap::<D>::new();
        if is_mesh {
            let floor = D::terrain(&mut world, &level(), |mesh| mesh);
            world.add(elastic(Body::fixed(floor)));
        } else {
            for at in -4..4i8 {
                world.add(elastic(Body::fixed(slab(0.25, 0.1)).at(xy(0.5 * f32::from(at), -0.1))));
            }
        }
        let plate = Body::dynamic(Shape::cuboid(xyz(0.6, 0.05, 0.3))).at(xyz(0.13, 2.0, 0.1));
        let plate = world.add(elastic(plate));
        let before = energy(&world, &[plate]);
        world.run(1.0);
        assert_near(world.body(plate)?.angular_velocity(), D::Angular::ZERO, 0.01);
        assert_share(energy(&world, &[plate]), before, 0.02);
    }
    Ok(())
}

fn a_bat_gives_a_ball_twice_its_speed<D: Space>() -> Outcome {
    let mut world = weightless::<D, Growable>();
    world.add(elastic(Body::kinematic(slab(0.01, 1.0)).at(xy(-2.0, 0.0)).velocity(xy(30.0, 0.0))));
    let ball = world.add(elastic(ball(0.04, 0.0, 0.0)));
    world.run(0.2);
    assert_near(world.velocity(ball), xy(60.0, 0.0), 0.01);
    assert_near(world.position(ball), xy(60.0 * (0.2 - 1.95 / 30.0), 0.0), 0.01);
    Ok(())
}

fn a_tumbling_box_keeps_its_energy<D: Space>() -> Outcome {
    let mut dice = Dice::new();
    for _ in 0..10 {
        let mut world = with_ground::<D, Growable>();
        world.set_bounce_threshold(0.0)?;
        let brick = Body::dynamic(Shape::cuboid(xyz(0.3, 0.1, 0.2))).at(xy(0.0, 3.0));
        let brick = world.add(elastic(brick).angular_velocity(dice.vector(8.0)));
        let before = energy(&world, &[brick]);
        for _ in 0..20 {
            world.run(0.25);
            assert_share(energy(&world, &[brick]), before, 0.02);
        }
    }
    Ok(())
}

fn an_impact_is_reported_where_and_as_hard_as_it_was<D: Space>() -> Outcome {
    let mut world = weightless::<D, Growable>();
    let floor = world.add(ground().friction(0.0));
    let thrown = ball(0.1, -3.0, 3.1).velocity(xy(50.0, -50.0)).restitution(0.5);
    let ball = world.add(thrown.mass(2.0).report_touches(true));
    let events = world.run(0.2);
    let [
        Event::TouchBegan(touch),
        Event::Impact { bodies, shapes, point, impulse, .. },
        Event::TouchEnded(_),
    ] = events[..]
    else {
        panic!("{events:?}")
    };
    assert_eq!((bodies, shapes), ([ball, floor], touch.shapes));
    assert_near(point, D::Vector::ZERO, 0.002);
    assert_share(impulse, 2.0 * 1.5 * 50.0, 1e-3);
    Ok(())
}

fn a_wide_slab_bounces_off_fine_tiles_by_its_restitution<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    for at in -24..24i8 {
        world.add(Body::fixed(slab(0.125, 0.125)).at(xy(0.25 * f32::from(at), -0.125)));
    }
    let slab =
        world.add(Body::dynamic(slab(5.0, 0.2)).at(xy(0.05, 2.2)).mass(1.0).restitution(0.8));
    world.run(0.7);
    assert_near(energy(&world, &[slab]) / G - 0.2, 0.64 * 2.0, 0.02);
    Ok(())
}

fn slow_balls_bounce_where_nothing_presses_them_together<D: Space>() -> Outcome {
    for (threshold, speeds) in [(None, [0.025, 0.475]), (Some(1.0), [0.25, 0.25])] {
        let mut world = with_ground::<D, Growable>();
        threshold.map(|speed| world.set_bounce_threshold(speed)).transpose()?;
        let pool_ball = |x| ball(0.028, x, 0.028).friction(0.0).restitution(0.9);
        let balls = [world.add(pool_ball(0.0).velocity(xy(0.5, 0.0))), world.add(pool_ball(0.2))];
        world.run(0.5);
        for (ball, speed) in balls.into_iter().zip(speeds) {
            assert_near(world.velocity(ball), xy(speed, 0.0), 0.002);
        }
    }
    Ok(())
}
