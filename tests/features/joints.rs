//! Joints as a world keeps them, and a sample of their mechanics through it.

use crate::support::*;

fn weld_reports_force_and_moment_even_asleep<D: Space, S: Storage>() -> Outcome {
    let mut world = World::<D, S>::new();
    let beam = world.add(Body::dynamic(slab(1.0, 0.1)).at(xy(1.0, 0.0)).mass(10.0));
    let weld = world.pin(beam, Joint::weld(D::Vector::ZERO))?;
    world.run(2.0);
    assert!(world.is_asleep());
    assert_near(world.position(beam), xy(1.0, 0.0), 0.001);
    assert_share(world.joint(weld)?.force(), xy(0.0, 10.0 * G), 0.01);
    assert_share(world.joint(weld)?.torque(), about_z(10.0 * G), 0.01);
    Ok(())
}

fn joint_breaks_at_its_load_with_one_event<D: Space, S: Storage>() -> Outcome {
    let mut world = World::<D, S>::new();
    let hook = world.add(Body::fixed(cube(0.1)).at(xy(0.0, 1.0)));
    let load = world.add(ball(0.1, 0.0, 0.0).mass(9.5));
    let joint = world.add_joint(hook, load, Joint::point(xy(0.0, 0.5)).breaking_force(10.0 * G))?;
    assert_eq!(world.run(2.0), []);
    world.body_mut(load)?.set_mass(Some(10.5))?;
    let events = world.run(1.0);
    let [Event::JointBroke { joint: broken, bodies, .. }] = events[..] else {
        panic!("{events:?}")
    };
    assert_eq!((broken, bodies), (joint, (Some(hook), load)));
    assert_eq!(world.joint(joint).err(), Some(Error::JointNotFound));
    assert_share(world.velocity(load), xy(0.0, -G), 0.05);
    Ok(())
}

fn motor_is_held_to_its_torque_and_stops_at_the_limit<D: Space>() -> Outcome {
    let mut world: Heap<D> = weightless();
    let wheel = world.add(ball(1.0, 0.0, 0.0).mass(10.0));
    let hinge = world.pin(wheel, D::hinge(D::Vector::ZERO).motor(3.0, 2.0).limits(-1.0, 1.0))?;
    world.run(1.0);
    assert_share(
        world.body(wheel)?.angular_velocity(),
        about_z(2.0 / (10.0 * D::ball(1.0).1)),
        0.01,
    );
    world.run(3.0);
    assert_near(world.joint(hinge)?.angle().unwrap(), 1.0, 0.005);
    world.set_joint(hinge, world.joint(hinge)?.get().motor(-0.5, 1e3))?;
    world.run(1.0);
    assert_near(angle(world.body(wheel)?.pose()), 0.5, 0.01);
    Ok(())
}

fn drag_lifts_only_what_its_force_can<D: Space>() -> Outcome {
    for (mass, height) in [(5.0, 2.0), (11.0, 0.5)] {
        let mut world: Heap<D> = with_ground();
        let block = world.add(Body::dynamic(cube(0.5)).at(xy(0.0, 0.5)).mass(mass));
        world.run(1.0);
        let drag = world.pin(block, Joint::drag(xy(0.0, 0.5), 10.0 * G))?;
        world.set_joint(drag, world.joint(drag)?.get().target(xy(0.0, 2.0)))?;
        world.run(8.0);
        assert_near(world.position(block), xy(0.0, height), 0.02);
    }
    Ok(())
}

fn jointed_bodies_collide_unless_told_not_to<D: Space>() -> Outcome {
    let mut world: Heap<D> = weightless();
    let [a, b] = [0.0, 0.5].map(|x| world.add(ball(0.5, x, 0.0)));
    let apart = |world: &mut Heap<D>| {
        world.run(1.0);
        (world.position(b) - world.position(a)).length()
    };
    let rope = Joint::rope(xy(0.0, 0.0), xy(0.5, 0.0)).length(1.1);
    let joint = world.add_joint(a, b, rope.collide(false))?;
    assert_eq!(apart(&mut world), 0.5);
    world.set_joint(joint, world.joint(joint)?.get().collide(true))?;
    assert_near(apart(&mut world), 1.05, 0.055);
    Ok(())
}

fn joints_are_listed_walked_and_removed_with_their_body<D: Space, S: Storage>() -> Outcome {
    let mut world = World::<D, S>::new();
    let post = world.add(Body::fixed(cube(0.1)));
    let [a, b, c, beyond, loose] = [1.0, 2.0, 3.0, -1.0, 5.0].map(|x| world.add(ball(0.1, x, 0.0)));
    let [pa, ab, bc, ca, _] = [(post, a), (a, b), (b, c), (c, a), (post, beyond)]
        .map(|(a, b)| world.add_joint(a, b, Joint::point(world.position(b))).unwrap());
    let group = |world: &mut World<D, S>, body| {
        let mut group: Vec<_> = world.joined_group(body).unwrap().collect();
        assert_eq!(group[0], body);
        group.sort_by_key(|body| body.index());
        group
    };
    assert_eq!(world.body(a)?.joints().collect::<Vec<_>>(), [ca, ab, pa]);
    assert!(world.are_joined(a, c)? && world.are_joined(c, a)? && !world.are_joined(post, b)?);
    assert_eq!(group(&mut world, b), [post, a, b, c]);
    assert_eq!(group(&mut world, post), [post, a, b, c, beyond]);
    assert_eq!(group(&mut world, loose), [loose]);

    world.remove_body(a)?;
    assert_eq!(world.joint_count(), 2);
    assert_eq!(world.body(b)?.joints().collect::<Vec<_>>(), [bc]);
    assert_eq!(group(&mut world, c), [b, c]);
    // A new joint takes an old one's slot, and not its id.
    world.pin(loose, Joint::point(D::Vector::ZERO))?;
    assert!([pa, ab, ca].iter().all(|&old| world.remove_joint(old) == Err(Error::JointNotFound)));
    assert_eq!(world.add_joint(b, b, Joint::point(D::Vector::ZERO)), Err(Error::SameBody));
    Ok(())
}

fn chain_stays_tight_at_default_settings<D: Space>() -> Outcome {
    for (weight, bound) in [(1.0, 0.010), (100.0, 0.030)] {
        let mut world = Heap::<D>::new();
        let mut last = world.add(Body::fixed(Shape::ball(0.1)));
        for link in 1..=30 {
            let x = 0.25 * link as f32;
            let next = world.add(ball(0.1, x, 0.0).mass(if link == 30 { weight } else { 1.0 }));
            world.add_joint(last, next, Joint::point(xy(x - 0.125, 0.0)))?;
            last = next;
        }
        for _ in 0..600 {
            world.run(DT);
            world
                .joints()
                .for_each(|joint| assert_near(joint.anchors()[0], joint.anchors()[1], bound));
        }
    }
    Ok(())
}

in_2d_and_3d!(
    motor_is_held_to_its_torque_and_stops_at_the_limit,
    drag_lifts_only_what_its_force_can,
    jointed_bodies_collide_unless_told_not_to,
    chain_stays_tight_at_default_settings,
);
on_each_storage!(
    weld_reports_force_and_moment_even_asleep,
    joint_breaks_at_its_load_with_one_event,
    joints_are_listed_walked_and_removed_with_their_body,
);
