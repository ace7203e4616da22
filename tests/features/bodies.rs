//! Kinds of body, and the ways to move them.

use crate::support::*;

/// 2 m by 1 m and 6 kg, so its inertia about z is m (w² + h²) / 12 = 2.5 kg m².
fn plank<D: Dim>() -> Body<D> {
    Body::dynamic(slab(1.0, 0.5)).mass(6.0)
}

fn forces_and_torques_last_one_step<D: Space>() -> Outcome {
    for preset in [Preset::Substep, Preset::TopDown] {
        let mut world: Heap<D> = weightless();
        world.set_preset(preset);
        let body = world.add(plank());
        let mut pushed = world.body_mut(body)?;
        pushed.apply_force(xy(360.0, 0.0))?;
        pushed.apply_force_at(xy(0.0, 720.0), xy(0.5, 0.0))?;
        pushed.apply_torque(about_z(-60.0))?;
        world.run(0.5);
        assert_share(world.velocity(body), xy(1.0, 2.0), 1e-4);
        assert_share(world.body(body)?.angular_velocity(), about_z(300.0 * DT / 2.5), 1e-3);
    }
    Ok(())
}

fn impulse_at_the_centre_of_percussion_leaves_the_end_still<D: Space>() -> Outcome {
    let mut world: Heap<D> = weightless();
    let id = world.add(plank());
    world.body_mut(id)?.apply_impulse_at(xy(0.0, 12.0), xy(2.5 / 6.0, 0.0))?;
    let body = world.body(id)?;
    assert_near(body.velocity(), xy(0.0, 2.0), 1e-5);
    assert_near(body.velocity_at(xy(-1.0, 0.0)), D::Vector::ZERO, 1e-5);
    assert_share(body.kinetic_energy(), 0.5 * 6.0 * 4.0 + 0.5 * 2.5 * 4.0, 1e-5);
    world.body_mut(id)?.apply_angular_impulse(about_z(-5.0))?;
    world.body_mut(id)?.apply_impulse(xy(0.0, -12.0))?;
    assert_near(world.body(id)?.kinetic_energy(), 0.0, 1e-8);
    Ok(())
}

fn blast_falls_off_with_distance_and_wakes<D: Space, S: Storage>() -> Outcome {
    let mut world = weightless::<D, S>();
    let places = [(1.5, 0.0), (0.0, -3.5), (3.3, 3.3)];
    let [near, far, outside] = places.map(|(x, y)| world.add(ball(0.5, x, y).mass(2.0)));
    world.add_shape(near, Shape::ball(0.2))?;
    world.add(Body::fixed(cube(0.2)));
    world.run(1.0);
    assert!(world.is_asleep());
    assert_eq!(world.blast(D::Vector::ZERO, 4.0, 8.0, Filter::SOLID)?, 2);
    world.run(DT);
    assert_near(world.velocity(near), xy(3.0, 0.0), 1e-4);
    assert_near(world.velocity(far), xy(0.0, -1.0), 1e-4);
    assert!(!world.body(near)?.is_asleep() && world.body(outside)?.is_asleep());
    Ok(())
}

fn damping_and_gravity_scale<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let thrown = ball(0.1, 0.0, 0.0).velocity(xy(4.0, 0.0)).angular_velocity(about_z(5.0));
    let damped = world.add(thrown.damping(0.5, 1.5).gravity_scale(0.0));
    let balloon = world.add(ball(0.1, -5.0, 0.0).gravity_scale(-0.25));
    let feather = world.add(ball(0.1, -9.0, 0.0).damping(5.0, 0.0));
    world.run(2.0);
    assert_share(world.velocity(damped), xy(4.0 * (-1.0_f32).exp(), 0.0), 0.005);
    assert_share(world.body(damped)?.angular_velocity(), about_z(5.0 * (-3.0_f32).exp()), 0.02);
    assert_near(world.position(balloon), xy(-5.0, 0.5 * 0.25 * G * 4.0), 0.02);
    assert_share(world.velocity(feather), xy(0.0, -G / 5.0), 0.025);
    Ok(())
}

fn locked_body_balances_on_a_corner_until_unlocked<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let block = Body::dynamic(cube(0.5)).at(xy(0.0, 1.0)).rotated(turned::<D>(0.3));
    let block = world.add(block.lock_rotation(true));
    world.run(2.0);
    assert_near(angle(world.body(block)?.pose()), 0.3, 1e-5);
    assert_near(world.position(block).get(1), 0.5 * (0.3_f32.sin() + 0.3_f32.cos()), 0.002);
    world.body_mut(block)?.set_rotation_locked(false)?;
    world.run(2.0);
    assert_near(angle(world.body(block)?.pose()), 0.0, 0.002);
    Ok(())
}

fn kinematic_body_carries_and_is_not_pushed_back<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let lift = world.add(Body::kinematic(slab(2.0, 0.1)));
    let load = world.add(Body::dynamic(cube(0.25)).at(xy(0.0, 0.35)).mass(1e4));
    world.run(1.0);
    assert!(world.is_asleep());
    world.body_mut(lift)?.set_velocity(xy(0.5, 0.25))?;
    world.run(4.0);
    assert_near(world.position(lift), xy(2.0, 1.0), 1e-3);
    assert_near(world.velocity(load), xy(0.5, 0.25), 1e-3);
    assert_near(world.position(load).get(1), 1.35, 0.002);
    Ok(())
}

fn kind_can_be_changed<D: Space, S: Storage>() -> Outcome {
    let mut world: World<D, S> = with_ground();
    let shelf = world.add(Body::fixed(slab(1.0, 0.1)).at(xy(0.0, 2.0)));
    let book = world.add(Body::dynamic(cube(0.2)).at(xy(0.0, 2.3)));
    let mut change = |kind, seconds, height: f32| {
        world.body_mut(shelf)?.set_kind(kind)?;
        world.run(seconds);
        assert_eq!(world.body(shelf)?.mass() > 0.0, kind == BodyKind::Dynamic);
        assert_near(world.position(shelf).get(1), height, 0.015);
        assert_near(world.position(book).get(1), height + 0.3, 0.015);
        Ok(())
    };
    change(BodyKind::Fixed, 1.0, 2.0)?;
    let fallen = 0.5 * G * 0.25 * 0.25;
    change(BodyKind::Dynamic, 0.25, 2.0 - fallen)?;
    // It keeps the speed that it has.
    change(BodyKind::Kinematic, 0.25, 2.0 - 3.0 * fallen)?;
    change(BodyKind::Fixed, 1.0, 2.0 - 3.0 * fallen)?;
    change(BodyKind::Dynamic, 2.0, 0.1)
}

fn teleport_meets_nothing_and_drops_what_it_carried<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let [lower, upper, between] = [(0.0, 0.5), (0.0, 1.5), (3.0, 0.5)]
        .map(|(x, y)| world.add(Body::dynamic(cube(0.5)).at(xy(x, y))));
    world.run(2.0);
    world.body_mut(lower)?.set_pose(Pose::new(xy(6.0, 0.5), turned::<D>(FRAC_PI_2)))?;
    world.run(2.0);
    assert_near(angle(world.body(lower)?.pose()), FRAC_PI_2, 1e-3);
    assert_near(world.position(upper).get(1), 0.5, 0.002);
    for (body, x) in [(lower, 6.0), (between, 3.0)] {
        assert_near(world.position(body), xy(x, 0.5), 0.005);
    }
    Ok(())
}

fn rolling_resistance_stops_a_ball_where_mechanics_says<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let rolling = |x| ball(0.1, x, 0.1).velocity(xy(2.0, 0.0)).angular_velocity(about_z(-20.0));
    let (braked, free) =
        (world.add(rolling(0.0).rolling_resistance(0.1)), world.add(rolling(10.0)));
    world.run(5.0);
    // The torque μ m g r slows both the ball and its spin.
    let deceleration = 0.1 * G / (1.0 + D::ball(0.1).1);
    assert_share(world.position(braked).get(0), 4.0 / (2.0 * deceleration), 0.03);
    assert!(world.body(braked)?.is_asleep());
    assert_share(world.velocity(free), xy(2.0, 0.0), 0.01);
    Ok(())
}

fn friction_and_restitution_mix_as_documented<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let puck = Body::dynamic(slab(0.5, 0.1)).at(xy(5.0, 0.1)).velocity(xy(4.0, 0.0));
    let (puck, bouncy) =
        (world.add(puck.friction(0.15)), world.add(ball(0.1, 0.0, 2.1).restitution(0.8)));
    world.run(0.8);
    let mut top = 0.0_f32;
    for _ in 0..60 {
        world.run(DT);
        top = top.max(world.position(bouncy).get(1) - 0.1);
    }
    assert_share(top, 2.0 * 0.8 * 0.8, 0.04);
    assert_share(world.position(puck).get(0) - 5.0, 16.0 / (2.0 * 0.3 * G), 0.02);
    Ok(())
}

fn tag_is_kept<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let body = world.add(plank().tag(u64::MAX - 7));
    assert_eq!(world.body(body)?.tag(), u64::MAX - 7);
    world.body_mut(body)?.set_tag(1 << 40);
    assert_eq!(world.body(body)?.tag(), 1 << 40);
    Ok(())
}

fn pixels_with_y_down_behave_as_metres_with_y_up<D: Space>() -> Outcome {
    let play = |unit: f32, up: f32| {
        let at = |x: f32, y: f32| xy::<D::Vector>(x * unit, y * unit * up);
        let mut world = Heap::<D>::new();
        world.set_length_unit(unit)?;
        world.set_gravity(at(0.0, -G))?;
        world.add(Body::fixed(Shape::half_space(xy(0.0, up))));
        for level in 0..4 {
            world.add(Body::dynamic(cube(0.25 * unit)).at(at(0.0, 0.3 + 0.55 * level as f32)));
        }
        let thrown = Body::dynamic(Shape::ball(0.2 * unit)).at(at(2.0, 1.0)).velocity(at(1.0, 0.0));
        world.add(thrown.restitution(0.5).rolling_resistance(0.05));
        let steps =
            (1..600).find(|_| world.step(DT).is_ok() && world.is_asleep()).expect("restless");
        let metres = |body: BodyRef<'_, D, Growable>| {
            body.position() * xyz::<D::Vector>(1.0, up, 1.0) / unit
        };
        Ok((steps, world.bodies().map(metres).collect::<Vec<_>>()))
    };
    let (metres, pixels) = (play(1.0, 1.0)?, play(100.0, -1.0)?);
    assert_near(pixels.0 as f32, metres.0 as f32, 15.0);
    pixels.1.into_iter().zip(metres.1).for_each(|(a, b)| assert_near(a, b, 0.005));
    Ok(())
}

in_2d_and_3d!(
    forces_and_torques_last_one_step,
    impulse_at_the_centre_of_percussion_leaves_the_end_still,
    damping_and_gravity_scale,
    locked_body_balances_on_a_corner_until_unlocked,
    kinematic_body_carries_and_is_not_pushed_back,
    teleport_meets_nothing_and_drops_what_it_carried,
    rolling_resistance_stops_a_ball_where_mechanics_says,
    friction_and_restitution_mix_as_documented,
    tag_is_kept,
    pixels_with_y_down_behave_as_metres_with_y_up,
);
on_each_storage!(blast_falls_off_with_distance_and_wakes, kind_can_be_changed);
