//! The still parts of an island sleep while others move, and wake in time to answer as if they had not.

use crate::support::*;

in_2d_and_3d!(
    the_far_end_of_a_wall_sleeps_while_a_ball_spins_on_it,
    a_blow_runs_through_a_row_that_is_partly_asleep,
    a_heavy_load_that_is_set_on_sleepers_does_not_sink,
    a_slow_push_moves_a_whole_row,
    a_load_that_grows_slowly_tips_a_beam,
    what_sleeps_on_awake_bodies_falls_when_they_go,
    partial_sleep_is_the_same_on_any_storage_and_threads,
);

/// Lays a smooth ball on `seat`. It spins there, and never rests.
fn add_spinner<D: Dim>(world: &mut impl Scene<D>, seat: D::Vector) -> BodyId {
    let ball = Body::dynamic(Shape::ball(0.05)).at(seat + xy(0.0, 0.05)).friction(0.0);
    world.add(ball.angular_velocity(about_z(2.0)))
}

fn count_awake<D: Dim, S: Storage>(world: &World<D, S>) -> usize {
    world.bodies().filter(|body| !body.is_asleep()).count()
}

/// A wall of 20 m, with a spinner on its left end.
fn restless_wall<D: Dim, S: Storage>() -> Result<(World<D, S>, Laid<D>), Error> {
    let mut world = with_ground();
    let laid = world.lay(Wall::<D>::new(40, 6).bricks()?);
    add_spinner(&mut world, xy(-9.6, 1.5));
    world.run(3.0);
    Ok((world, laid))
}

/// Two hundred cubes of 0.2 m that touch, from x = 0, with a spinner on the first.
fn restless_row<D: Dim>(friction: f32) -> (Heap<D>, Laid<D>) {
    let mut world: Heap<D> = with_ground();
    let places = (0..200u8).map(|index| xy(0.2 * f32::from(index), 0.1));
    let body = Body::dynamic(cube(0.1)).friction(friction).mass(10.0);
    let laid: Laid<D> = places.map(|place| (world.add(body.at(place)), place)).collect();
    add_spinner(&mut world, xy(0.0, 0.2));
    world.run(2.0);
    assert!((2..50).contains(&count_awake(&world)), "{}", count_awake(&world));
    (world, laid)
}

fn the_far_end_of_a_wall_sleeps_while_a_ball_spins_on_it<D: Space>() -> Outcome {
    let (mut world, laid) = restless_wall::<D, Growable>()?;
    for _ in 0..600 {
        let report = world.step(DT)?;
        assert!((2..40).contains(&report.awake_bodies), "{report:?}");
    }
    assert_near(world.worst_shift(&laid), 0.0, 0.001);
    Ok(())
}

/// On ice, the row keeps the momentum that it is given.
fn a_blow_runs_through_a_row_that_is_partly_asleep<D: Space>() -> Outcome {
    let (mut world, laid) = restless_row::<D>(0.0);
    let hammer = Body::dynamic(cube(0.1)).friction(0.0).mass(100.0).at(xy(-0.5, 0.1));
    let hammer = world.add(hammer.velocity(xy(2.0, 0.0)));
    world.run(1.0);
    let row: f32 = laid.iter().map(|&(body, _)| 10.0 * world.velocity(body).get(0)).sum();
    assert_share(row + 100.0 * world.velocity(hammer).get(0), 200.0, 0.01);
    Ok(())
}

fn a_heavy_load_that_is_set_on_sleepers_does_not_sink<D: Space>() -> Outcome {
    let (mut world, laid) = restless_row::<D>(0.5);
    let place = laid[100].1 + xy(0.0, 0.2);
    let load = world.add(Body::dynamic(cube(0.1)).mass(10_000.0).at(place));
    for _ in 0..120 {
        world.run(DT);
        assert_near(world.position(load), place, 0.002);
    }
    Ok(())
}

/// It is slower than what counts as rest. Of its 0.3 m, the row takes up half in its contacts.
fn a_slow_push_moves_a_whole_row<D: Space>() -> Outcome {
    let (mut world, laid) = restless_row::<D>(0.001);
    world.add(Body::kinematic(cube(0.1)).at(xy(-0.2, 0.1)).velocity(xy(0.005, 0.0)));
    let mut awake = world.clone();
    awake.set_sleeping(false);
    awake.run(60.0);
    world.run(60.0);
    assert!(awake.shifts(&laid).all(|shift| shift > 0.1));
    for (body, _) in laid {
        assert_near(world.position(body), awake.position(body), 0.03);
    }
    Ok(())
}

/// A mortared beam of 80 bricks lies across a post that is 0.4 m wide. A force on its end grows
/// until its moment about the post's edge passes the beam's.
fn a_load_that_grows_slowly_tips_a_beam<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    world.add(Body::fixed(cube(0.2)).at(xy(0.0, -0.2)));
    let brick = Body::dynamic(Shape::cuboid(xyz(0.025, 0.2, 0.2))).mass(1.0);
    let places = (0..80u8).map(|index| xy(0.05 * (f32::from(index) - 39.5), 0.2));
    let laid: Laid<D> = places.map(|place| (world.add(brick.at(place)), place)).collect();
    world.bond_touching(Mortar::new(1e7, 1e7))?;
    world.settle()?;
    let (last, end) = laid[79];
    // The force at the end that tips it.
    let statics = 80.0 * G * 0.2 / (end.get(0) - 0.2);
    let (mut force, mut fewest_awake) = (0.0, usize::MAX);
    while world.worst_shift(&laid) < 0.1 && force < 2.0 * statics {
        force += statics * DT / 30.0;
        world.body_mut(last)?.apply_force(xy(0.0, -force))?;
        fewest_awake = fewest_awake.min(world.step(DT)?.awake_bodies);
    }
    assert!(fewest_awake < 80);
    assert_share(force, statics, 0.15);
    Ok(())
}

fn what_sleeps_on_awake_bodies_falls_when_they_go<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let plinth = world.add(Body::dynamic(slab(1.0, 0.25)).at(xy(0.0, 0.25)));
    let places = (0..40u8).map(|level| xy(0.0, 0.6 + 0.2 * f32::from(level)));
    let laid: Laid<D> =
        places.map(|at| (world.add(Body::dynamic(slab(0.5, 0.1)).at(at)), at)).collect();
    add_spinner(&mut world, xy(0.8, 0.5));
    world.run(3.0);
    assert!(world.body(laid[39].0)?.is_asleep() && !world.body(plinth)?.is_asleep());
    world.remove_body(plinth)?;
    world.run(0.25);
    laid.iter().for_each(|&(body, _)| assert_near(world.velocity(body), xy(0.0, -0.25 * G), 0.02));
    Ok(())
}

fn partial_sleep_is_the_same_on_any_storage_and_threads<D: Space>() -> Outcome {
    fn play<D: Dim, S: Storage>(threads: usize) -> Result<Vec<u64>, Error> {
        let (mut world, threads) = (restless_wall::<D, S>()?.0, Threads::new(threads).unwrap());
        world.add(Body::dynamic(cube(0.1)).at(xy(-7.0, 1.8)));
        let (snapshot, mut hashes) = (world.snapshot(), Vec::new());
        for _ in 0..2 {
            world.restore(&snapshot);
            for _ in 0..90 {
                assert!(world.step_on(&threads, DT)?.awake_bodies < 200);
                hashes.push(world.state_hash());
            }
        }
        assert_eq!(hashes[..90], hashes[90..]);
        Ok(hashes)
    }
    let expected = play::<D, Growable>(1)?;
    assert_eq!(play::<D, Growable>(4)?, expected);
    assert_eq!(on_large_stack(|| play::<D, Heapless>(1))?, expected);
    Ok(())
}
