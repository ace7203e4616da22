//! Bodies that join what comes near.

use crate::support::*;

const RADIUS: f32 = 0.04;
const STICKY: Sticky = Sticky::within(0.03);

fn fruit<D: Dim>(x: f32, y: f32) -> Body<D> {
    ball(RADIUS, x, y)
}

fn joins_within_its_distance_at_its_own_surface<D: Space, S: Storage>() -> Outcome {
    let mut world = weightless::<D, S>();
    let near = world.add(fruit(0.6 * 0.109, 0.8 * 0.109));
    let green = world.add(fruit(0.0, 0.0).sticky(STICKY));
    let far = world.add(fruit(-0.111, 0.0));
    let events = world.run(1.0);
    let [Event::Stuck { bodies, joint, .. }] = events[..] else { panic!("{events:?}") };
    assert_eq!(bodies, [green, near]);
    assert_eq!((world.joint_count(), world.are_joined(green, far)?), (1, false));
    let joint = world.joint(joint)?;
    assert_eq!(joint.get().kind(), JointKind::Point);
    joint
        .anchors()
        .into_iter()
        .for_each(|at| assert_near(at, xy(0.6 * RADIUS, 0.8 * RADIUS), 1e-5));
    Ok(())
}

fn spares_sticky_and_fixed_bodies_unless_told<D: Space>() -> Outcome {
    for (to_sticky, to_fixed) in [(false, false), (true, false), (false, true)] {
        let mut world = Heap::<D>::new();
        let floor = world.add(ground());
        let sticky = STICKY.also_sticky(to_sticky).also_fixed(to_fixed);
        let green = world.add(fruit(3.0, RADIUS).sticky(sticky));
        let other = world.add(fruit(3.09, RADIUS).sticky(STICKY));
        world.add(Body::dynamic(cube(0.1)).at(xy(3.0, 0.1)).sensor(true).gravity_scale(0.0));
        world.run(1.0);
        assert_eq!(world.are_joined(green, other)?, to_sticky);
        assert_eq!(world.are_joined(green, floor)?, to_fixed);
        assert_eq!(world.joint_count(), usize::from(to_sticky || to_fixed));
    }
    Ok(())
}

fn a_change_lets_new_pairs_stick_but_not_torn_ones<D: Space>() -> Outcome {
    let mut world = weightless::<D, Growable>();
    let [green, torn] = [0.0, 0.09].map(|x| world.add(fruit(x, 0.0)));
    let frozen = world.add(Body::fixed(Shape::ball(RADIUS)).at(xy(-0.08, 0.0)));
    world.run(0.1);
    world.body_mut(green)?.set_sticky(Some(STICKY))?;
    let [Event::Stuck { joint, .. }] = world.run(0.1)[..] else { panic!("they did not stick") };
    world.remove_joint(joint)?;
    world.body_mut(torn)?.set_mass(Some(2.0))?;
    world.body_mut(green)?.set_sticky(Some(STICKY.breaking_force(1e3)))?;
    world.body_mut(frozen)?.set_kind(BodyKind::Dynamic)?;
    let shape = world.body(torn)?.first_shape();
    world.set_collider(shape, world.collider(shape)?.report_touches(true))?;
    world.body_mut(green)?.set_kind(BodyKind::Kinematic)?;
    world.run(0.1);
    assert_eq!((world.are_joined(green, torn)?, world.are_joined(green, frozen)?), (false, true));
    Ok(())
}

fn sticky_ceiling_holds_a_body_where_it_touched<D: Space>() -> Outcome {
    for (ceiling, y) in [(Shape::half_space(xy(0.0, -1.0)), 0.0), (slab(5.0, 0.02), 0.02)] {
        let mut world = Heap::<D>::new();
        world.add(Body::fixed(ceiling).at(xy(0.0, y)).sticky(Sticky::within(0.0)));
        let thrown = world.add(fruit(3.0, -0.5).velocity(xy(0.0, 5.0)));
        world.run(2.0);
        assert_near(world.position(thrown), xy(3.0, -RADIUS), 0.002);
        assert_near(world.joints().next().unwrap().anchors()[0], xy(3.0, 0.0), 0.002);
    }
    Ok(())
}

fn joins_a_body_once_until_they_have_parted<D: Space, S: Storage>() -> Outcome {
    let mut world = weightless::<D, S>();
    let green = world.add(fruit(0.0, 0.0).sticky(STICKY));
    let pair = world.add(fruit(0.09, 0.0));
    world.add_shape(pair, Collider::new(Shape::ball(RADIUS)).at(xy(0.0, 0.02)))?;
    assert_eq!(world.run(1.0).len(), 1);
    let joint = world.joints().next().unwrap().id();
    world.remove_joint(joint)?;
    assert_eq!(world.run(1.0), []);
    world.body_mut(pair)?.set_velocity(xy(1.0, 0.0))?;
    assert_eq!(world.run(1.0), []);
    world.body_mut(pair)?.set_velocity(xy(-1.0, 0.0))?;
    assert_eq!(world.run(2.0).len(), 1);
    assert!(world.are_joined(green, pair)?);
    Ok(())
}

fn catches_a_fast_bouncy_body_and_keeps_momentum<D: Space>() -> Outcome {
    for speed in [0.5, 3.0, 20.0] {
        let mut world: Heap<D> = weightless();
        let green = world.add(fruit(0.0, 0.0).sticky(Sticky::within(0.002)));
        let shot = world.add(fruit(-0.5, 0.0).velocity(xy(speed, 0.0)).restitution(0.8));
        world.run(1.5);
        assert!(world.are_joined(green, shot)?, "at {speed} m/s");
        assert_near((world.position(green) - world.position(shot)).length(), 2.0 * RADIUS, 0.003);
        assert_share(world.velocity(green) + world.velocity(shot), xy(speed, 0.0), 0.001);
    }
    Ok(())
}

fn sleeping_bodies_stick_once_one_is_made_sticky<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let [a, b] = [0.0, 0.105].map(|x| world.add(fruit(x, RADIUS)));
    world.run(2.0);
    assert!(world.is_asleep());
    world.body_mut(a)?.set_sticky(Some(STICKY))?;
    world.run(DT);
    assert!(world.are_joined(a, b)?);
    world.body_mut(a)?.set_sticky(None)?;
    world.add(fruit(-0.09, RADIUS));
    world.run(2.0);
    assert_eq!((world.joint_count(), world.is_asleep()), (1, true));
    Ok(())
}

fn heap_of_fruit_forms_chains_and_comes_to_rest<D: Space, S: Storage>() -> Outcome {
    // In the plane about one heap in three is strained by its loops, and creeps on. So it has four tries.
    let (mut dice, tries) = (Dice::new(), if D::AXES == 2 { 4 } else { 1 });
    assert!((0..tries).any(|_| heap_of_fruit::<D, S>(&mut dice).unwrap().is_asleep()));
    Ok(())
}

/// Drops a heap of fruit, and checks its chains.
fn heap_of_fruit<D: Space, S: Storage>(dice: &mut Dice) -> Result<World<D, S>, Error> {
    let mut world: World<D, S> = with_ground();
    for index in 0..24 {
        let body = fruit(0.0, 0.0).at(dice.vector::<D::Vector>(0.1) + xy(0.0, 0.6));
        let body = body.rolling_resistance(0.1);
        world.add(if index % 3 == 0 { body.sticky(Sticky::within(0.005)) } else { body });
        world.run(0.3);
    }
    world.run(8.0);
    assert!(world.joint_count() >= 8, "{} joints", world.joint_count());
    for joint in world.joints() {
        let ([a, b], (own, other)) = (joint.anchors(), joint.bodies());
        // In the plane the joints close rigid loops, and fruit that fold about them lever them open.
        assert_near(a, b, if D::AXES == 2 { 0.004 } else { 0.002 });
        assert!(
            world.body(own.unwrap())?.sticky().is_some() && world.body(other)?.sticky().is_none()
        );
        assert_eq!(world.joints().filter(|twin| twin.bodies() == (own, other)).count(), 1);
    }
    Ok(world)
}

fn full_joint_table_is_reported_and_the_joint_made_later<D: Space>() -> Outcome {
    on_large_stack(|| {
        let mut world = weightless::<D, Heapless>();
        let post = world.add(ball(0.1, 5.0, 0.0));
        let rope = Joint::rope(xy(5.0, 1.0), xy(5.0, 0.0)).length(2.0);
        let last = std::iter::from_fn(|| world.pin(post, rope).ok()).last().unwrap();
        let green = world.add(fruit(0.0, 0.0).sticky(STICKY));
        let ripe = world.add(fruit(0.09, 0.0));
        assert_eq!(world.step(DT)?.joints_needed, Some(world.joint_count() + 1));
        world.remove_joint(last)?;
        world.run(DT);
        assert!(world.are_joined(green, ripe)?);
        Ok(())
    })
}

in_2d_and_3d!(
    spares_sticky_and_fixed_bodies_unless_told,
    a_change_lets_new_pairs_stick_but_not_torn_ones,
    sticky_ceiling_holds_a_body_where_it_touched,
    catches_a_fast_bouncy_body_and_keeps_momentum,
    sleeping_bodies_stick_once_one_is_made_sticky,
    full_joint_table_is_reported_and_the_joint_made_later,
);
on_each_storage!(
    joins_within_its_distance_at_its_own_surface,
    joins_a_body_once_until_they_have_parted,
    heap_of_fruit_forms_chains_and_comes_to_rest,
);
