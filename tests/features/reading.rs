//! Contacts, moved bodies, interpolation and outlines.

use crate::support::*;

fn contacts_carry_the_weight_above<D: Space, S: Storage>() -> Outcome {
    let mut world = World::<D, S>::new();
    world.set_gravity(xy(1.0, -G))?;
    let floor = world.add(ground());
    let lower = world.add(Body::dynamic(cube(0.5)).at(xy(0.0, 0.5)).mass(3.0));
    let upper = world.add(Body::dynamic(cube(0.25)).at(xy(0.0, 1.25)).mass(2.0));
    world.add(Body::fixed(cube(0.4)).at(xy(-0.91, 0.5)));
    world.run(3.0);
    assert!(world.is_asleep());
    assert_eq!(world.body(lower)?.contacts().count(), 2);
    for (other, mass, height) in [(floor, 5.0, 0.0), (upper, -2.0_f32, 1.0)] {
        let contact = world.body(lower)?.contacts().find(|contact| contact.other == other).unwrap();
        assert_share(contact.force, world.gravity() * -mass, 0.01);
        assert_near(contact.normal, xy(0.0, mass.signum()), 1e-3);
        assert_eq!(contact.points().len(), 2 * (D::AXES - 1));
        contact.points().iter().for_each(|point| assert_near(point.get(1), height, 0.002));
    }
    // In the air, it touches nothing: a game may use this to allow a jump.
    world.body_mut(upper)?.set_velocity(xy(0.0, 3.0))?;
    world.run(DT);
    assert_eq!(world.body(upper)?.contacts().count(), 0);
    Ok(())
}

fn moved_bodies_are_all_that_need_redrawing<D: Space, S: Storage>() -> Outcome {
    let mut world: World<D, S> = with_ground();
    let mut drawn = vec![world.bodies().next().unwrap().pose()];
    let mut bodies = Vec::new();
    for (x, y) in [(0.0, 0.5), (0.0, 9.0), (5.0, 0.5)] {
        bodies.push(world.add(Body::dynamic(cube(0.5)).at(xy(x, y))));
        drawn.push(Pose::at(xy(x, y)));
    }
    let mut counts = Vec::new();
    for step in 0..400 {
        world.run(DT);
        if step == 60 {
            world.body_mut(bodies[2])?.set_position(xy(8.0, 0.5))?;
        }
        world.moved_bodies().for_each(|body| drawn[body.id().index()] = body.pose());
        assert!(world.bodies().all(|body| body.pose() == drawn[body.id().index()]));
        assert_eq!(world.is_asleep(), world.bodies().all(|body| body.is_asleep()));
        counts.push(world.moved_bodies().count());
    }
    assert_eq!([counts[0], counts[59], counts[399]], [3, 1, 0]);
    Ok(())
}

fn interpolation_follows_the_motion_at_any_frame_rate<D: Space>() -> Outcome {
    for preset in [Preset::Substep, Preset::TopDown] {
        let mut world: Heap<D> = weightless();
        world.set_preset(preset);
        let body = ball(0.5, 0.0, 0.0).velocity(xy(3.0, 0.0)).angular_velocity(about_z(2.0));
        let (body, mut clock) = (world.add(body), FixedStep::new(DT, 4)?);
        for frame in 1..=144 {
            let steps = clock.advance(1.0 / 144.0)?.steps;
            world.run(steps as f32 * DT);
            // The picture is one step behind the clock.
            let time = (frame as f32 / 144.0 - DT).max(0.0);
            let pose = world.body(body)?.interpolated_pose(clock.fraction());
            assert_near(pose.position, xy(3.0 * time, 0.0), 1e-3);
            assert_near(angle(pose), 2.0 * time, 1e-3);
        }
        world.body_mut(body)?.set_position(xy(-9.0, 0.0))?;
        assert_eq!(world.body(body)?.interpolated_pose(0.3).position, xy(-9.0, 0.0));
    }
    Ok(())
}

fn outlines_lie_on_the_surfaces_and_span_them<D: Space>() -> Outcome {
    let half_space = Shape::half_space(xy(0.6, 0.8));
    for shape in [Shape::ball(0.5), slab(0.3, 0.7), Shape::capsule(0.6, 0.2), half_space] {
        let (mut world, pose) = (Heap::<D>::new(), Dice::new().pose::<D>(3.0));
        let body = world.add(Body::fixed(shape).posed(pose));
        let mut ends = Vec::new();
        world.outlines(|line| {
            assert_eq!((line.body, line.joint), (body, None));
            ends.extend(line.ends);
        });
        // A ball has a spoke, to show how it turns.
        ends.retain(|&end| end != pose.position);
        assert!(ends.len() >= 2);
        for &end in &ends {
            assert_near(
                ishigaki_narrowphase::project_point(&shape, &pose, end).distance,
                0.0,
                1e-4,
            );
        }
        if shape != half_space {
            let local = ends.iter().map(|&end| pose.to_local(end));
            let bounds = shape.bounds(&Pose::IDENTITY);
            assert_near(local.clone().reduce(Vector::upper).unwrap(), bounds.max, 1e-4);
            assert_near(local.reduce(Vector::lower).unwrap(), bounds.min, 1e-4);
        }
    }
    Ok(())
}

fn outlines_show_joints<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let body = world.add(ball(0.5, 0.0, 0.0));
    let (hook, eye) = (xy(0.0, 3.0), xy(0.0, 0.5));
    let rope = world.pin(body, Joint::rope(hook, eye))?;
    let mut lines = Vec::new();
    world.outlines(|line| lines.extend((line.joint == Some(rope)).then_some(line.ends)));
    assert_eq!(lines, [[D::Vector::ZERO, eye], [hook, eye]]);
    Ok(())
}

fn a_lift_that_speeds_up_presses_harder<D: Space>() -> Outcome {
    for acceleration in [5.0, -5.0, 30.0] {
        let mut world = Heap::<D>::new();
        let lift = world.add(Body::kinematic(slab(1.0, 0.5)).at(xy(0.0, -0.5)));
        let rider = world.add(Body::dynamic(cube(0.25)).at(xy(0.0, 0.25)).mass(1.0));
        for step in 1..=30 {
            world.body_mut(lift)?.set_velocity(xy(0.0, acceleration * DT * step as f32))?;
            world.step(DT)?;
        }
        let force = world.body(rider)?.contacts().next().unwrap().force;
        assert_share(force.get(1), G + acceleration, 0.01);
    }
    Ok(())
}

in_2d_and_3d!(
    a_lift_that_speeds_up_presses_harder,
    interpolation_follows_the_motion_at_any_frame_rate,
    outlines_lie_on_the_surfaces_and_span_them,
    outlines_show_joints,
);
on_each_storage!(contacts_carry_the_weight_above, moved_bodies_are_all_that_need_redrawing);
