//! Whatever would have moved a body had it been awake, wakes it.

use crate::scene::*;
use ishigaki::{Collider, Filter, Layers};

in_2d_and_3d!(
    cubes_fall_however_their_slab_is_taken_away,
    a_world_is_not_asleep_while_a_wall_waits_to_push_a_sleeper,
    a_cube_rides_a_platform_that_starts_to_move,
    a_hanging_ball_follows_its_anchor,
    gravity_wakes_only_when_it_changes,
    a_sleeper_answers_as_if_it_had_been_awake,
    a_slow_topple_is_not_put_to_sleep,
    a_slow_slide_is_not_put_to_sleep,
    a_slow_drift_or_a_faint_pull_is_not_put_to_sleep,
    a_small_pendulum_keeps_swinging,
);

fn a_world_is_not_asleep_while_a_wall_waits_to_push_a_sleeper<D: Dim>() -> Outcome {
    let mut world = grounded::<D>()?;
    let sleeper = world.add_body(Body::dynamic(cube(1.0)).at(xy(0.0, 0.5)))?;
    world.run_until_asleep();
    let wall = world.add_body(Body::fixed(cube(2.0)).at(xy(9.0, 0.5)))?;
    assert!(world.is_asleep());
    world.body_mut(wall)?.set_position(xy(1.3, 0.5))?;
    assert!(!world.is_asleep());
    world.run_until_asleep();
    assert!(world.place(sleeper).get(0) < -0.19);
    Ok(())
}

type Change<D> = fn(&mut Heap<D>, BodyId) -> Outcome;

fn cubes_fall_however_their_slab_is_taken_away<D: Dim>() -> Outcome {
    fn edit<D: Dim>(
        world: &mut Heap<D>,
        slab: BodyId,
        edit: fn(Collider<D>) -> Collider<D>,
    ) -> Outcome {
        let shape = world.body(slab)?.first_shape();
        world.set_collider(shape, edit(world.collider(shape)?))
    }
    let changes: [Change<D>; 6] = [
        |world, slab| world.remove_body(slab),
        |world, slab| world.body_mut(slab)?.set_position(xy(100.0, 0.0)),
        |world, slab| world.body_mut(slab)?.set_kind(BodyKind::Dynamic),
        |world, slab| edit(world, slab, |collider| collider.sensor(true)),
        |world, slab| edit(world, slab, |collider| collider.layers(Layers::new(2, 2))),
        |world, slab| edit(world, slab, |collider| collider.at(xy(0.0, -5.0))),
    ];
    for change in changes {
        let mut world = Heap::<D>::new();
        let slab = world.add_body(slab(5.0))?;
        let places = [xy(0.0, 0.25), xy(0.0, 0.75), xy(2.0, 0.25)];
        let cubes = places.map(|place| world.add_body(Body::dynamic(cube(0.5)).at(place)).unwrap());
        world.run_until_asleep();
        change(&mut world, slab)?;
        world.assert_fall(&cubes);
    }
    Ok(())
}

fn a_cube_rides_a_platform_that_starts_to_move<D: Dim>() -> Outcome {
    let rides = [
        (xy::<D::Vector>(0.0, 0.2), 2.0, 0.01),
        (xy(0.01, 0.0), 10.0, 0.005),
        (xy(0.001, 0.0), 10.0, 0.001),
    ];
    for (velocity, seconds, tolerance) in rides {
        let mut world = Heap::<D>::new();
        let platform = world.add_body(Body::kinematic(block(2.0, 0.1, 2.0)).at(xy(0.0, -0.1)))?;
        let rider = add_stack(&mut world, 1, 0.5)?;
        world.run_until_asleep();
        world.body_mut(platform)?.set_velocity(velocity)?;
        world.run(seconds);
        assert_near!(
            (world.place(rider) - xy(0.0, 0.25) - velocity * seconds).length(),
            0.0,
            tolerance
        );
    }
    Ok(())
}

fn a_hanging_ball_follows_its_anchor<D: Dim>() -> Outcome {
    let mut world = Heap::<D>::new();
    let anchor = world.add_body(Body::kinematic(Shape::ball(0.1)))?;
    let ball = world.add_body(Body::dynamic(Shape::ball(0.1)).at(xy(0.0, -1.0)))?;
    let joint = world.add_joint(anchor, ball, Joint::point(D::Vector::ZERO))?;
    world.run_until_asleep();
    world.body_mut(anchor)?.set_velocity(xy(0.0, 0.5))?;
    world.run(2.0);
    assert_near!(world.y(ball), 0.0, 0.02);
    let [a, b] = world.joint(joint)?.anchors();
    assert_near!((a - b).length(), 0.0, 0.005);
    Ok(())
}

fn gravity_wakes_only_when_it_changes<D: Dim>() -> Outcome {
    let mut world = weightless::<D>()?;
    let ball = world.add_body(Body::dynamic(Shape::ball(0.1)))?;
    world.run_until_asleep();
    world.set_gravity(xy(0.0, -G))?;
    world.assert_fall(&[ball]);

    let mut world = grounded::<D>()?;
    add_stack(&mut world, 1, 0.5)?;
    for _ in 0..180 {
        world.set_gravity(xy(0.0, -G))?;
        world.step(DT)?;
    }
    assert!(world.is_asleep());
    Ok(())
}

fn a_sleeper_answers_as_if_it_had_been_awake<D: Dim>() -> Outcome {
    let changes: [Change<D>; 9] = [
        |world, cube| world.body_mut(cube)?.apply_impulse(xy(2.0, 0.0)),
        |world, cube| world.body_mut(cube)?.apply_force(xy(120.0, 0.0)),
        |world, cube| world.body_mut(cube)?.set_gravity_scale(-0.1),
        |world, cube| {
            world.pin(cube, Joint::drag(xy(0.0, 0.25), 100.0).target(xy(0.0, 1.0))).map(drop)
        },
        |world, _| world.blast(xy(-1.0, 0.25), 5.0, 2.0, Filter::SOLID).map(drop),
        |world, _| world.add_body(Body::fixed(cube(0.5)).at(xy(0.4, 0.25))).map(drop),
        |world, _| {
            let far = world.add_body(Body::fixed(cube(0.5)).at(xy(9.0, 0.25)))?;
            world.run(1.0);
            world.body_mut(far)?.set_position(xy(0.4, 0.25))
        },
        |world, _| {
            let ghost = world.add_body(Body::fixed(cube(0.5)).at(xy(0.4, 0.25)).sensor(true))?;
            world.run(1.0);
            world.set_collider(world.body(ghost)?.first_shape(), cube(0.5).into())
        },
        |world, _| {
            let pusher = world.add_body(Body::fixed(cube(0.5)).at(xy(0.55, 0.25)))?;
            world.run(1.0);
            world.body_mut(pusher)?.set_kind(BodyKind::Kinematic)?;
            world.body_mut(pusher)?.set_velocity(xy(-0.1, 0.0))
        },
    ];
    for (case, change) in changes.into_iter().enumerate() {
        let [slept, awake] = [true, false].map(|sleeping| {
            let mut world = grounded::<D>().unwrap();
            world.set_sleeping(sleeping);
            let cube =
                world.add_body(Body::dynamic(cube(0.5)).at(xy(0.0, 0.25)).mass(1.0)).unwrap();
            world.run(1.0);
            assert_eq!(world.is_asleep(), sleeping);
            change(&mut world, cube).unwrap();
            world.run(2.0);
            world.place(cube) - xy(0.0, 0.25)
        });
        assert!(awake.length() > 0.05, "case {case} moves nothing");
        assert_near!((slept - awake).length(), 0.0, 0.005, case);
    }
    Ok(())
}

fn a_slow_topple_is_not_put_to_sleep<D: Dim>() -> Outcome {
    for height in [0.02, 1.0, 30.0] {
        // On its edge, with its centre of mass 2 milliradians beyond it.
        let corner: D::Vector = xy(0.1 * height, 0.5 * height);
        let rotation = D::Rotation::from_turn(about_z::<D>(0.2f32.atan() + 0.002));
        let mut world = grounded::<D>()?;
        let post = Body::dynamic(block(0.1 * height, 0.5 * height, 0.5 * height));
        let post =
            world.add_body(post.posed(Pose { position: rotation.apply(corner), rotation }))?;
        world.run(5.0 * height.sqrt() + 1.0);
        assert_near!(world.y(post) / height, 0.1, 0.03, height);
    }
    Ok(())
}

fn a_slow_slide_is_not_put_to_sleep<D: Dim>() -> Outcome {
    // The slope beats friction by 5 mm/s².
    let mut world = grounded::<D>()?;
    world.set_gravity(xy(0.5 * G + 0.005, -G))?;
    let slider = world.add_body(Body::dynamic(block(0.5, 0.1, 0.5)).at(xy(0.0, 0.1)))?;
    world.run(10.0);
    assert_near!(world.x(slider), 0.25, 0.05);
    Ok(())
}

fn a_slow_drift_or_a_faint_pull_is_not_put_to_sleep<D: Dim>() -> Outcome {
    let ball = Body::dynamic(Shape::ball(0.1)).at(xy(0.0, 0.1));
    let mut world = weightless::<D>()?;
    let drifter = world.add_body(ball.velocity(xy(0.001, 0.0)))?;
    world.run(10.0);
    assert_near!(world.x(drifter), 0.01, 1e-4);

    // A ball on a slope of a milliradian.
    let mut world = grounded::<D>()?;
    world.set_gravity(xy(0.01, -G))?;
    let roller = world.add_body(ball)?;
    world.run(10.0);
    assert_near!(world.x(roller), 0.5 * crate::mechanics::rolling_share::<D>(), 0.02);
    Ok(())
}

fn a_small_pendulum_keeps_swinging<D: Dim>() -> Outcome {
    // Ten metres long, it lingers at each end of its 2 cm swing.
    let mut world = Heap::<D>::new();
    let bob = world.add_body(Body::dynamic(Shape::ball(0.1)).at(xy(0.02, -10.0)))?;
    world.pin(bob, Joint::point(D::Vector::ZERO))?;
    world.run(3.0 * core::f32::consts::PI * (10.0 / G).sqrt());
    assert_near!(world.x(bob), -0.02, 0.002);
    Ok(())
}
