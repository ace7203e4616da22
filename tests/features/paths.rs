//! Sensors and touches follow the path that a body takes.

use crate::support::*;

in_2d_and_3d!(
    a_sensor_behind_a_wall_is_silent,
    a_sensor_sees_each_leg_of_a_ricochet_and_no_chord,
    a_sensor_sees_a_ball_that_is_knocked_through_it,
);

fn sensor<D: Dim>(x: f32, y: f32) -> Body<D> {
    Body::fixed(cube(0.02)).at(xy(x, y)).sensor(true)
}

/// The sensors that were entered, each of which must have been left.
fn tripped<D: Dim>(events: &[Event<D>]) -> Vec<BodyId> {
    let (mut entered, mut left) = (Vec::new(), Vec::new());
    for event in events {
        match event {
            Event::SensorEntered(touch) => entered.push(touch.bodies[0]),
            Event::SensorLeft(touch) => left.push(touch.bodies[0]),
            _ => {}
        }
    }
    entered.sort();
    left.sort();
    assert_eq!(entered, left);
    entered
}

fn a_sensor_behind_a_wall_is_silent<D: Space>() -> Outcome {
    for phase in 0..32u8 {
        let mut world = weightless::<D, Growable>();
        world.add(Body::fixed(slab(0.01, 1.0)));
        world.add(sensor(0.08, 0.0));
        let before = world.add(sensor(-0.5, 0.0));
        let ball = ball(0.1, -2.0 - 30.0 * DT * f32::from(phase / 2) / 16.0, 0.0);
        world.add(ball.velocity(xy(30.0, 0.0)).restitution(0.5 * f32::from(phase % 2)));
        let seen = tripped(&world.run(0.5));
        assert!(!seen.is_empty() && seen.iter().all(|&sensor| sensor == before), "{phase}");
    }
    Ok(())
}

fn a_sensor_sees_each_leg_of_a_ricochet_and_no_chord<D: Space>() -> Outcome {
    let mut world = weightless::<D, Growable>();
    world.add(Body::fixed(slab(5.0, 0.01)).at(xy(0.0, -0.06)).friction(0.0));
    let legs = [world.add(sensor(-0.5, 0.5)), world.add(sensor(0.5, 0.5))];
    world.add(sensor(0.0, 1.0));
    world.add(sensor(0.5, -0.5));
    world.add(ball(0.05, -1.0, 1.0).velocity(xy(2.0 / DT, -2.0 / DT)).restitution(1.0));
    assert_eq!(tripped(&world.run(0.1)), legs);
    Ok(())
}

fn a_sensor_sees_a_ball_that_is_knocked_through_it<D: Space>() -> Outcome {
    let mut world = weightless::<D, Growable>();
    let gate = world.add(sensor(0.4, 0.0).layers(Layers::new(1, 2)));
    world.add(ball(0.1, 0.0, 0.0).layers(Layers::new(2, 3)));
    world.add(Body::kinematic(cube(0.5)).at(xy(-0.7, 0.0)).velocity(xy(60.0, 0.0)));
    assert_eq!(tripped(&world.run(0.1)), [gate]);
    Ok(())
}

/// Its ends are 20 m from its centre, and 0.71 m from its axis.
#[test]
fn a_long_log_that_rolls_is_paired_only_with_what_its_girth_can_reach() -> Outcome {
    use ishigaki::glam::Vec3;
    let mut world = weightless::<D3, Growable>();
    let log = world.add(Body::dynamic(cube(0.5)).angular_velocity(Vec3::X * 6.0));
    for x in (1..20).flat_map(|x| [x as f32, -x as f32]) {
        world.add_shape(log, Collider::new(cube(0.5)).at(Vec3::X * x))?;
    }
    let post = world.add(Body::fixed(cube(0.5)).at(Vec3::new(15.0, 2.0, 0.0)));
    for _ in 0..60 {
        assert_eq!(world.step(DT)?.near_pairs, 0);
    }
    world.body_mut(post)?.set_position(Vec3::new(15.0, 1.15, 0.0))?;
    let touches = (0..30).map(|_| world.step(DT).map_or(0, |report| report.touching_pairs));
    assert!(touches.sum::<usize>() > 0);
    Ok(())
}
