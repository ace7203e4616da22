//! Stone does not sag, and its stiffness has no price in bounce or in sleep. Sleeping is off unless said.

use crate::support::*;

in_2d_and_3d!(
    five_cubes_stay_put,
    a_light_cube_bears_a_heavy_one,
    a_column_of_seventy_stands,
    a_dropped_stack_regains_its_height,
    stacks_stand_however_they_start,
    a_crate_set_on_a_standing_column_does_not_press_it_down,
    an_unbalanced_stack_still_topples,
    a_cube_does_not_hop_when_its_load_goes,
    a_column_does_not_spring_apart_when_its_floor_or_its_weight_goes,
    a_tall_dry_wall_does_not_shake,
    a_settled_wall_does_not_dip,
    settling_asleep_leaves_what_would_move_awake,
);

fn awake<D: Dim>() -> Heap<D> {
    let mut world = with_ground();
    world.set_sleeping(false);
    world
}

/// A column of cubes of `size` that starts `lift` above the ground, each up to `jitter` off the axis.
fn column<D: Dim>(
    world: &mut Heap<D>,
    densities: &[f32],
    size: f32,
    jitter: f32,
    lift: f32,
) -> Laid<D> {
    let mut dice = Dice::new();
    let mut lay = |(level, &density): (usize, &f32)| {
        let place: D::Vector = xyz(
            dice.between(-jitter, jitter),
            (level as f32 + 0.5) * size,
            dice.between(-jitter, jitter),
        );
        (
            world.add(
                Body::dynamic(cube(size / 2.0))
                    .at(place + xy(0.0, lift))
                    .density(density)
                    .friction(0.6),
            ),
            place,
        )
    };
    densities.iter().enumerate().map(&mut lay).collect()
}

fn top_speed<D: Dim>(world: &Heap<D>) -> f32 {
    world.bodies().map(|body| body.velocity().length()).fold(0.0, f32::max)
}

fn five_cubes_stay_put<D: Space>() -> Outcome {
    let mut world = awake::<D>();
    let laid = column(&mut world, &[DENSITY; 5], 1.0, 0.0, 0.0);
    world.run(12.0);
    assert!(world.worst_shift(&laid) < 0.5e-3);
    Ok(())
}

fn a_light_cube_bears_a_heavy_one<D: Space>() -> Outcome {
    for (ratio, sink) in [(100.0, 0.5e-3), (1000.0, 1e-3)] {
        let mut world = awake::<D>();
        let laid = column(&mut world, &[100.0, 100.0 * ratio], 1.0, 1e-3, 0.0);
        world.run(12.0);
        assert!(world.worst_shift(&laid) < sink, "{ratio}: {}", world.worst_shift(&laid));
        assert!(top_speed(&world) < 1e-3, "{ratio}: {}", top_speed(&world));
    }
    Ok(())
}

fn a_column_of_seventy_stands<D: Space>() -> Outcome {
    let mut world = awake::<D>();
    let (top, place) = column(&mut world, &[DENSITY; 70], 0.5, 1e-3, 0.0)[69];
    world.run(12.0);
    assert_near(world.position(top).get(1), place.get(1), 1e-3);
    Ok(())
}

/// They land too late to be given resting loads, and the preloads must find them.
fn a_dropped_stack_regains_its_height<D: Space>() -> Outcome {
    for densities in [&[DENSITY; 10][..], &[100.0, 10_000.0]] {
        let mut world = awake::<D>();
        let laid = column(&mut world, densities, 1.0, 0.0, 1.5);
        world.run(12.0);
        for (body, place) in laid {
            assert_near(world.position(body).get(1), place.get(1), 0.5e-3);
        }
    }
    Ok(())
}

fn stacks_stand_however_they_start<D: Space>() -> Outcome {
    let stacks = [(&[DENSITY; 70][..], 0.5), (&[DENSITY; 20], 0.1), (&[10.0, 10_000.0], 1.0)];
    for (densities, size) in stacks {
        for (lift, gap) in [(0.002, 0.0), (0.001, 0.001), (-0.001, -0.001)] {
            let mut world = awake::<D>();
            let laid = column(&mut world, densities, size, 1e-3, lift);
            for (level, &(body, _)) in laid.iter().enumerate() {
                let place = world.position(body) + xy(0.0, gap * level as f32);
                world.body_mut(body)?.set_position(place)?;
            }
            world.run(12.0);
            let (top, place) = laid[laid.len() - 1];
            assert_share(world.position(top).get(1), place.get(1), 1e-3);
        }
    }
    Ok(())
}

/// On springs alone, it would sink by 20 cm.
fn a_crate_set_on_a_standing_column_does_not_press_it_down<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let laid = column(&mut world, &[100.0; 10], 1.0, 0.0, 0.0);
    world.run(1.0);
    world.add(Body::dynamic(cube(0.5)).at(xy(0.0, 10.5)).density(5_000.0));
    for _ in 0..120 {
        world.step(DT)?;
        assert!(world.worst_shift(&laid) < 1e-3, "{}", world.worst_shift(&laid));
    }
    Ok(())
}

/// Each cube juts out by the same length. The top nine have their centre of mass five of those
/// from the middle of the lowest, so they fall if that is over half a cube.
fn an_unbalanced_stack_still_topples<D: Space>() -> Outcome {
    for (jut, falls) in [(0.07, false), (0.103, true)] {
        let mut world = awake::<D>();
        let place = |level: u8| xy(jut * f32::from(level), 0.5 + f32::from(level));
        let mut lay = |level| (world.add(Body::dynamic(cube(0.5)).at(place(level))), place(level));
        let laid: Laid<D> = (0..10).map(&mut lay).collect();
        world.run(10.0);
        assert_eq!(world.worst_shift(&laid) > 1.0, falls, "{}", world.worst_shift(&laid));
    }
    Ok(())
}

/// A spring that had given under this load would lift the cube by 17 mm as it let go.
fn a_cube_does_not_hop_when_its_load_goes<D: Space>() -> Outcome {
    let mut world = awake::<D>();
    let laid = column(&mut world, &[100.0, 10_000.0], 1.0, 0.0, 0.0);
    world.run(1.0);
    world.remove_body(laid[1].0)?;
    for _ in 0..60 {
        world.step(DT)?;
        assert_near(world.position(laid[0].0), laid[0].1, 1e-3);
    }
    world.run(5.0);
    assert_near(world.position(laid[0].0).get(1), 0.5, 0.1e-3);
    Ok(())
}

fn a_column_does_not_spring_apart_when_its_floor_or_its_weight_goes<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let laid = column(&mut world, &[DENSITY; 30], 0.5, 0.0, 0.0);
    world.run(1.0);
    let mut weightless = world.clone();
    weightless.set_gravity(D::Vector::ZERO)?;
    weightless.run(1.0);
    assert!(top_speed(&weightless) < 1e-3, "{}", top_speed(&weightless));

    let floor = world.bodies().next().unwrap().id();
    world.remove_body(floor)?;
    world.run(0.5);
    laid.iter().for_each(|&(cube, _)| assert_near(world.velocity(cube), xy(0.0, -0.5 * G), 0.01));
    Ok(())
}

fn a_settled_wall_does_not_dip<D: Space>() -> Outcome {
    let mut world = awake::<D>();
    let laid = world.lay(Wall::<D>::new(12, 20).bricks()?);
    let ball = world.add(ball(0.2, 20.0, 1.0).velocity(xy(-1.0, 0.0)));
    world.settle()?;
    assert_eq!((world.worst_shift(&laid), world.velocity(ball)), (0.0, xy(-1.0, 0.0)));

    // The ground now carries the whole weight, before any step.
    let weight: f32 = laid.iter().map(|&(body, _)| world.body(body).unwrap().mass() * G).sum();
    let ground = world.bodies().next().unwrap();
    assert_share(-ground.contacts().map(|contact| contact.force.get(1)).sum::<f32>(), weight, 0.01);
    for _ in 0..120 {
        world.step(DT)?;
        assert!(world.worst_shift(&laid) < 0.2e-3, "{}", world.worst_shift(&laid));
    }
    Ok(())
}

fn settling_asleep_leaves_what_would_move_awake<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let laid = world.lay(Wall::<D>::new(12, 12).bricks()?);
    let hovering = world.add(ball(0.2, 20.0, 5.0));
    let thrown = world.add(ball(0.2, 30.0, 1.0).velocity(xy(1.0, 0.0)));
    world.settle_asleep()?;
    assert!(laid.iter().all(|&(body, _)| world.body(body).unwrap().is_asleep()));
    assert!(!world.body(hovering)?.is_asleep() && !world.body(thrown)?.is_asleep());

    world.wake_all();
    world.run(1.0);
    assert!(world.worst_shift(&laid) < 0.2e-3);
    Ok(())
}

fn a_tall_dry_wall_does_not_shake<D: Space>() -> Outcome {
    let mut world = awake::<D>();
    world.lay(Wall::<D>::new(12, 20).bricks()?);
    world.run(20.0);
    for _ in 0..600 {
        world.run(DT);
        assert_near(top_speed(&world), 0.0, 0.002);
    }
    Ok(())
}
