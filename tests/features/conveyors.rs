//! What carries things along: conveyor belts, and kinematic bodies that are moved to a pose.

use crate::support::*;

const FRICTION: f32 = 0.5;
const SPEED: f32 = 2.0;

/// A belt whose top is at y = 0.
fn belt<D: Dim>(speed: f32) -> Body<D> {
    let shape = Collider::new(Shape::cuboid(xyz(20.0, 0.1, 20.0))).at(xy(0.0, -0.1));
    Body::fixed(shape).surface_velocity(xy(speed, 0.0))
}

/// A crate that stands at the origin, and is too low to tip.
fn parcel<D: Dim>() -> Body<D> {
    Body::dynamic(Collider::new(slab(0.4, 0.1)).at(xy(0.0, 0.1)))
}

fn set_speed<D: Dim, S: Storage>(world: &mut World<D, S>, belt: BodyId, speed: f32) -> Outcome {
    let shape = world.body(belt)?.first_shape();
    world.set_collider(shape, world.collider(shape)?.surface_velocity(xy(speed, 0.0)))
}

fn belt_brings_a_crate_to_its_speed_at_mu_g<D: Space, S: Storage>() -> Outcome {
    for (tilt, preset) in [(0.0, Preset::Substep), (0.2, Preset::Substep), (-0.2, Preset::TopDown)]
    {
        let mut world = World::<D, S>::new();
        world.set_preset(preset);
        let belt = world.add(belt(SPEED).rotated(turned::<D>(tilt)));
        let parcel = world.add(parcel().rotated(turned::<D>(tilt)));
        let along: D::Vector = xy(tilt.cos(), tilt.sin());
        world.run(0.2);
        let acceleration = G * (FRICTION * tilt.cos() - tilt.sin());
        assert_share(world.velocity(parcel), along * (acceleration * 0.2), 0.02);
        world.run(1.0);
        assert_share(world.velocity(parcel), along * SPEED, 1e-3);
        assert_eq!(world.position(belt), D::Vector::ZERO);
    }
    Ok(())
}

#[test]
fn belt_runs_the_way_that_its_shape_and_its_body_are_turned() -> Outcome {
    use glam::{Quat, Vec3};
    let mut world = Heap::<D3>::new();
    let shape = Collider::new(Shape::half_space(Vec3::Y));
    let shape = shape.rotated(Quat::from_rotation_y(0.3)).surface_velocity(Vec3::X * SPEED);
    let belt = world.add(Body::kinematic(shape).rotated(Quat::from_rotation_y(0.5)));
    let parcel = world.add(parcel());
    let heading = |angle: f32| Vec3::new(angle.cos(), 0.0, -angle.sin()) * SPEED;
    world.run(1.0);
    assert_share(world.velocity(parcel), heading(0.8), 1e-3);

    // The velocity of the belt's own body adds to it.
    world.body_mut(belt)?.set_rotation(Quat::from_rotation_y(2.0))?;
    world.body_mut(belt)?.set_velocity(Vec3::Z)?;
    world.run(1.5);
    assert_share(world.velocity(parcel), heading(2.3) + Vec3::Z, 1e-3);
    Ok(())
}

fn mesh_belt_keeps_its_speed_up_a_slope<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let profile: Vec<_> = level().iter().map(|&[x, _]| [x, 0.25 * (x - 2.0).max(0.0)]).collect();
    let mesh = D::terrain(&mut world, &profile, |mesh| mesh);
    world.add(Body::fixed(mesh).surface_velocity(xy(SPEED, 0.0)));
    let parcel = world.add(parcel().at(xy(-1.0, 0.0)));
    world.run(1.0);
    assert_share(world.velocity(parcel), xy(SPEED, 0.0), 0.01);
    world.run(2.5);
    assert_share(world.velocity(parcel), xy::<D::Vector>(4.0, 1.0) * (SPEED / 17f32.sqrt()), 0.01);
    Ok(())
}

fn ball_rolls_on_a_belt<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    world.add(belt(SPEED));
    let free = world.add(ball(0.2, 0.0, 0.2));
    let resisted = world.add(ball(0.2, 2.0, 0.2).rolling_resistance(0.1));
    world.run(4.0);
    // Friction has no moment about the line of contact, so v = k r ω; and it rolls, so v + r ω = V.
    let k = D::ball(0.2).1;
    assert_share(world.velocity(free), xy(SPEED * k / (1.0 + k), 0.0), 0.01);
    assert_share(world.body(free)?.angular_velocity(), about_z(SPEED / (1.0 + k) / 0.2), 0.01);
    assert_share(world.velocity(resisted), xy(SPEED, 0.0), 0.01);
    Ok(())
}

fn belt_wakes_its_load_and_keeps_it_awake_until_it_stops<D: Space, S: Storage>() -> Outcome {
    let mut world = World::<D, S>::new();
    let belt = world.add(belt(0.0));
    let gate = world.add(Body::fixed(slab(0.1, 1.0)).at(xy(1.5, 0.0)).friction(0.0));
    let parcel = world.add(parcel());
    world.run(1.0);
    assert!(world.is_asleep());

    set_speed(&mut world, belt, 1.0)?;
    for _ in 0..240 {
        world.run(DT);
        assert!(!world.body(parcel)?.is_asleep());
    }
    assert_near(world.position(parcel), xy(1.0, 0.0), 0.005);
    world.settle_asleep()?;
    assert!(!world.is_asleep());

    // Slower than anything that counts as moving.
    world.remove_body(gate)?;
    set_speed(&mut world, belt, 0.002)?;
    world.run(3.0);
    assert_share(world.velocity(parcel), xy(0.002, 0.0), 0.01);

    set_speed(&mut world, belt, 0.0)?;
    world.run(1.5);
    assert!(world.is_asleep());
    Ok(())
}

fn tracks_drive_their_body_and_keep_momentum<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    world.add(ground().friction(0.0));
    let raft = world.add(Body::dynamic(slab(5.0, 0.1)).at(xy(0.0, 0.1)).mass(30.0));
    let tank = world.add(parcel().at(xy(0.0, 0.2)).mass(10.0).surface_velocity(xy(-SPEED, 0.0)));
    world.run(1.0);
    assert_share(world.velocity(tank), xy(0.75 * SPEED, 0.0), 0.01);
    assert_share(world.velocity(raft), xy(-0.25 * SPEED, 0.0), 0.01);
    Ok(())
}

fn mortar_holds_against_a_belt_until_it_cracks<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let (belt, parcel) = (world.add(belt(SPEED)), world.add(parcel().mass(1.0)));
    world.bond(belt, parcel, Mortar::new(100.0, 100.0))?;
    world.run(1.5);
    assert!(world.is_asleep() && world.position(parcel).length() < 1e-3);
    world.body_mut(parcel)?.apply_impulse(xy(-8.0, 0.0))?;
    world.run(3.0);
    assert_eq!(world.bond_count(), 0);
    assert_share(world.velocity(parcel), xy(SPEED, 0.0), 1e-3);
    Ok(())
}

fn belts_give_the_same_bits_on_any_lanes<D: Space>() -> Outcome {
    let [scalar, wide] = [1, 8].map(|lanes| {
        let mut world = Heap::<D>::new();
        world.solver_mut().limit_lanes(lanes);
        for row in 0..11 {
            let (place, speed) = (xy(0.0, row as f32), 0.3 * (row % 4) as f32);
            world.add(belt(speed).at(place));
            world.add(parcel().at(place));
        }
        world.run(0.5);
        world.state_hash()
    });
    assert_eq!(scalar, wide);
    Ok(())
}

fn platform<D: Dim>() -> Body<D> {
    Body::kinematic(Collider::new(slab(3.0, 0.1)).at(xy(0.0, -0.1)))
}

fn moved_body_arrives_exactly_and_stays<D: Space, S: Storage>() -> Outcome {
    let (mut world, mut dice) = (World::<D, S>::new(), Dice::new());
    let body = world.add(platform().velocity(xy(3.0, 0.0)));
    // The first is too short for any velocity, and the last two take several passes.
    for dt in [1e-8, 1e-3, DT, 0.1, 2.0] {
        let target = dice.pose::<D>(5.0);
        world.body_mut(body)?.move_to(dice.pose(5.0))?;
        world.body_mut(body)?.move_to(target)?;
        world.step(0.0)?;
        assert!(!world.is_asleep());
        assert_eq!(world.step(dt)?.set_aside, 0);
        let arrived = world.body(body)?.pose();
        assert_eq!(arrived.position, target.position);
        assert_eq!(arrived.rotation, target.rotation.renormalized());
        world.run(0.2);
        assert_near(
            world.body(body)?.pose().to_world(xy(1.0, 1.0)),
            target.to_world(xy(1.0, 1.0)),
            1e-5,
        );
        assert!(world.position(body) == target.position && world.is_asleep());
    }
    // Told to go where it is, it sleeps on.
    let here = world.body(body)?.pose();
    world.body_mut(body)?.move_to(here)?;
    assert!(world.is_asleep());
    world.run(DT);
    assert!(world.is_asleep() && world.body(body)?.pose() == here);
    Ok(())
}

fn moved_body_goes_straight_and_turns_the_short_way<D: Space>() -> Outcome {
    for (from, to, turn) in [(0.0, 3.0, 3.0), (3.0, -3.0, TAU - 6.0), (1.0, -1.0, -2.0)] {
        let mut world = Heap::<D>::new();
        let body = world.add(platform().rotated(turned::<D>(from)));
        world.body_mut(body)?.move_to(Pose::new(xy(1.0, 2.0), turned::<D>(to)))?;
        world.step(0.5)?;
        assert_share(world.velocity(body), xy(2.0, 4.0), 1e-6);
        assert_share(world.body(body)?.angular_velocity(), about_z(2.0 * turn), 1e-5);
    }
    Ok(())
}

fn moved_body_carries_its_rider<D: Space>() -> Outcome {
    for steps in [&[DT][..], &[0.1], &[DT, 0.5 * DT, 2.0 * DT]] {
        let mut world = Heap::<D>::new();
        let (lift, rider) = (world.add(platform()), world.add(parcel()));
        world.run(1.0);
        assert!(world.is_asleep());
        // It accelerates by at most 2.2 m/s², which friction can give.
        let mut time = 0.0;
        for &dt in steps.iter().cycle().take(120) {
            time += dt;
            let place = xy::<D::Vector>(0.5, 0.2) * (1.0 - (2.0 * time).cos());
            world.body_mut(lift)?.move_to(Pose::at(place))?;
            world.step(dt)?;
            assert_near(world.position(rider), place, 0.01);
        }
    }
    Ok(())
}

fn moved_body_pushes_what_is_in_its_way<D: Space>() -> Outcome {
    let mut world: Heap<D> = weightless();
    let (bat, ball) = (world.add(Body::kinematic(cube(0.5))), world.add(ball(0.1, 1.0, 0.0)));
    world.run(1.0);
    world.body_mut(bat)?.move_to(Pose::at(xy(2.0, 0.0)))?;
    world.step(0.25)?;
    assert_share(world.velocity(ball), xy(8.0, 0.0), 0.01);
    assert_near(world.position(ball), xy(2.6, 0.0), 0.02);
    Ok(())
}

fn later_calls_take_the_place_of_a_move<D: Space>() -> Outcome {
    type Call<D> = fn(&mut BodyMut<'_, D, Growable>) -> Outcome;
    // Each with the x at which the body is a second later, and its angle. It comes at 1 m/s.
    let cases: [(Call<D>, f32, f32); 6] = [
        (|body| body.set_velocity(xy(2.0, 0.0)), 3.0, 0.0),
        (|body| body.set_angular_velocity(about_z(0.5)), 1.0, 0.5),
        (|body| body.set_position(xy(-4.0, 0.0)), -4.0, 0.0),
        (|body| body.set_kind(BodyKind::Dynamic), 2.0, 0.0),
        (|body| body.set_kind(BodyKind::Fixed), 1.0, 0.0),
        (|body| body.set_rotation_locked(true), 9.0, 0.0),
    ];
    for (call, x, turn) in cases {
        let mut world: Heap<D> = weightless();
        let body = world.add(platform());
        world.body_mut(body)?.move_to(Pose::at(xy(1.0, 0.0)))?;
        world.step(1.0)?;
        world.body_mut(body)?.move_to(Pose::new(xy(9.0, 0.0), turned::<D>(1.0)))?;
        call(&mut world.body_mut(body)?)?;
        world.run(1.0);
        assert_near(world.position(body), xy(x, 0.0), 1e-3);
        assert_near(angle(world.body(body)?.pose()), turn, 1e-3);
    }
    Ok(())
}

fn moves_are_refused_saved_and_removed<D: Space>() -> Outcome {
    on_large_stack(|| {
        let mut world = World::<D, Heapless>::new();
        let there = Pose::at(xy(0.0, 1.0));
        let locked = platform().lock_rotation(true);
        for body in [parcel(), belt(0.0), locked] {
            let body = world.add(body);
            let refusal =
                world.body_mut(body)?.move_to(Pose::new(there.position, turned::<D>(1.0)));
            assert!(matches!(refusal, Err(Error::Unsupported { .. })));
        }
        world.clear();

        let lifts = [(); 9].map(|()| world.add(locked));
        lifts[..8].iter().try_for_each(|&lift| world.body_mut(lift)?.move_to(there))?;
        assert_eq!(world.body_mut(lifts[8])?.move_to(there), Err(Error::Full(Capacity::Targets)));
        world.remove_body(lifts[0])?;
        let newcomer = world.add(locked);
        world.body_mut(lifts[8])?.move_to(there)?;
        let mut twin = world.clone();
        twin.run(DT);
        assert!(lifts[1..].iter().all(|&lift| twin.position(lift) == there.position));
        assert_eq!(twin.position(newcomer), D::Vector::ZERO);
        Ok(())
    })
}

in_2d_and_3d!(
    mesh_belt_keeps_its_speed_up_a_slope,
    ball_rolls_on_a_belt,
    tracks_drive_their_body_and_keep_momentum,
    mortar_holds_against_a_belt_until_it_cracks,
    belts_give_the_same_bits_on_any_lanes,
    moved_body_goes_straight_and_turns_the_short_way,
    moved_body_carries_its_rider,
    moved_body_pushes_what_is_in_its_way,
    later_calls_take_the_place_of_a_move,
    moves_are_refused_saved_and_removed,
);
on_each_storage!(
    belt_brings_a_crate_to_its_speed_at_mu_g,
    belt_wakes_its_load_and_keeps_it_awake_until_it_stops,
    moved_body_arrives_exactly_and_stays,
);
