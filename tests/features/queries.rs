//! Queries against a scan of every shape with the narrowphase's routines, which its own tests hold
//! to parry, and against cases worked by hand.

use crate::support::*;
use ishigaki_narrowphase as exact;

/// A question about one placed shape.
type Ask<'a, D, T> = dyn Fn(&Shape<D>, &Pose<D>) -> T + 'a;

/// Every shape, by ascending index.
fn scan<D: Dim, S: Storage>(world: &World<D, S>) -> Vec<(ShapeId, Shape<D>, Pose<D>)> {
    let mut all = Vec::new();
    for body in world.bodies() {
        for id in body.shapes() {
            let collider = world.collider(id).unwrap();
            all.push((id, collider.shape(), body.pose().compose(&collider.local_pose())));
        }
    }
    all.sort_by_key(|(id, ..)| id.index());
    all
}

/// Puts one query of each kind to the world and to the scan. Returns how many found something.
fn agree<D: Dim, S: Storage>(
    world: &World<D, S>,
    dice: &mut Dice,
    near: D::Vector,
) -> Result<usize, Error> {
    let (all, filter) = (scan(world), Filter::SOLID);
    let (probe, travel, reach) = (dice.shape::<D>(), dice.vector(8.0), dice.between(0.0, 1.5));
    let mut pose = dice.pose::<D>(0.8);
    pose.position += near;
    let point = pose.position;

    let first = |hit: Option<Hit<D>>, cast: &Ask<'_, D, Option<exact::Hit<D>>>| {
        let fractions =
            all.iter().filter_map(|(_, shape, at)| cast(shape, at)).map(|hit| hit.fraction);
        assert_near(hit.map_or(2.0, |hit| hit.fraction), fractions.fold(2.0, f32::min), 1e-4);
        usize::from(hit.is_some())
    };
    let within = |found: Vec<Overlap>, limit: f32, measure: &Ask<'_, D, f32>| {
        assert!(found.is_sorted_by(|a, b| a.shape.index() < b.shape.index()));
        for (id, shape, at) in &all {
            let distance = measure(shape, at);
            match found.iter().find(|overlap| overlap.shape == *id) {
                Some(overlap) => assert_near(overlap.distance, distance.min(limit), 1e-4),
                None => assert!(distance > limit - 1e-4, "missed {shape:?} at {distance}"),
            }
        }
        assert!(found.iter().all(|overlap| world.body_of(overlap.shape) == Ok(overlap.body)));
        usize::from(!found.is_empty())
    };
    let to_point = |shape: &Shape<D>, at: &Pose<D>| exact::project_point(shape, at, point).distance;
    let to_probe =
        |shape: &Shape<D>, at: &Pose<D>| exact::distance([&probe, shape], [pose, *at]).distance;
    let ray = |shape: &Shape<D>, at: &Pose<D>| exact::cast_ray(shape, at, point, travel);
    let graze = 0.01 * probe.inner_radius().min(0.25);
    let sweep = |shape: &Shape<D>, at: &Pose<D>| {
        exact::Solid::from(probe).cast_past_grazes(&pose, travel, &(*shape).into(), at, graze)
    };
    Ok(first(world.cast_ray(point, travel, filter)?, &ray)
        + first(world.cast_shape(probe, pose, travel, filter)?, &sweep)
        + within(world.pick(point, filter)?.collect(), 0.0, &to_point)
        + within(world.near_point(point, reach, filter)?.collect(), reach, &to_point)
        + within(world.overlapping(probe, pose, filter)?.collect(), 0.0, &to_probe)
        + within(world.near_shape(probe, pose, reach, filter)?.collect(), reach, &to_probe))
}

fn answers_hold_straight_after_any_change<D: Space, S: Storage>() -> Outcome {
    let (mut world, mut dice) = (World::<D, S>::new(), Dice::new());
    world.add(Body::fixed(Shape::half_space(xy(0.0, 1.0))).at(xy(0.0, -7.0)));
    let kinds = [BodyKind::Dynamic, BodyKind::Fixed, BodyKind::Kinematic];
    let (mut bodies, mut answered) = (Vec::new(), 0);
    for round in 0..700 {
        let new = Body::new(kinds[round % 3], dice.shape()).posed(dice.pose(6.0));
        if bodies.len() < 40 {
            bodies.push(world.add(new));
        }
        let body = bodies[dice.between(0.0, bodies.len() as f32 - 0.01) as usize];
        let (shape, before) = (world.body(body)?.first_shape(), world.position(body));
        match round % 7 {
            0 => world.body_mut(body)?.set_pose(dice.pose(6.0))?,
            1 => world.set_collider(shape, Collider::new(dice.shape()))?,
            2 => _ = world.add_shape(body, Collider::new(dice.shape()).at(dice.vector(0.7)))?,
            3 => world.body_mut(body)?.set_kind(kinds[round % 3])?,
            4 => _ = world.blast(before, 3.0, 500.0, Filter::SOLID)?,
            5 => _ = world.run(0.1),
            _ => {
                world.remove_body(body)?;
                bodies.retain(|&other| other != body);
            }
        }
        let after = world.body(body).map_or(before, |body| body.position());
        answered += agree(&world, &mut dice, before)? + agree(&world, &mut dice, after)?;
    }
    assert!((2000..8000).contains(&answered), "{answered} of 8,400 queries found something");
    Ok(())
}

fn hits_tell_the_point_and_the_normal<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let target = world.add(Body::fixed(Shape::ball(0.5)).at(xy(5.0, 0.0)));
    let ray = world.cast_ray(xy(0.0, 0.3), xy(10.0, 0.0), Filter::SOLID)?.unwrap();
    let from = Pose::at(xy(0.0, 0.6));
    let sweep = world.cast_shape(Shape::ball(0.5), from, xy(10.0, 0.0), Filter::SOLID)?.unwrap();
    for (hit, fraction) in [(ray, 0.46), (sweep, 0.42)] {
        assert_eq!(hit.body, target);
        assert_near(hit.fraction, fraction, 1e-4);
        assert_near(hit.point, xy(4.6, 0.3), 1e-3);
        assert_near(hit.normal, xy(-0.8, 0.6), 1e-3);
    }
    assert_eq!(world.cast_ray(xy(0.0, 0.3), xy(4.5, 0.0), Filter::SOLID)?, None);
    assert!(world.cast_ray(xy(0.0, 0.0), xy(f32::NAN, 0.0), Filter::SOLID).is_err());
    assert!(world.near_point(xy(0.0, 0.0), -1.0, Filter::SOLID).is_err());
    Ok(())
}

fn filters_choose_what_is_seen<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let sensor = world.add(ball(0.2, 1.0, 0.0).sensor(true));
    let player = world.add(ball(0.2, 2.0, 0.0));
    let wall = world.add(Body::fixed(cube(0.2)).at(xy(3.0, 0.0)));
    let enemy = world.add(ball(0.2, 4.0, 0.0).layers(Layers::new(0b100, u32::MAX)));
    for (filter, expected) in [
        (Filter::SOLID, &[player, wall, enemy][..]),
        (Filter::SOLID.sensors(true), &[sensor, player, wall, enemy]),
        (Filter::SOLID.except(player), &[wall, enemy]),
        (Filter::SOLID.only_dynamic(), &[player, enemy]),
        (Filter::SOLID.no_dynamic(), &[wall]),
        (Filter::SOLID.layers(0b110), &[enemy]),
    ] {
        let near = world.near_point(D::Vector::ZERO, 9.0, filter)?;
        assert_eq!(near.map(|found| found.body).collect::<Vec<_>>(), expected);
        assert_eq!(
            world.cast_ray(D::Vector::ZERO, xy(9.0, 0.0), filter)?.unwrap().body,
            expected[0]
        );
    }
    Ok(())
}

fn thousands_of_answers_come_once_each_and_in_order<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let row =
        (0..10_000).map(|index| Body::fixed(cube(0.2)).at(xy((index * 37 % 10_000) as f32, 0.0)));
    let row: Vec<_> = row.map(|body| world.add(body)).collect();
    let near = row.into_iter().filter(|&body| world.position(body).get(0) <= 6000.0);
    let found = world.near_point(D::Vector::ZERO, 6000.0, Filter::SOLID)?;
    assert!(found.map(|found| found.body).eq(near));
    Ok(())
}

in_2d_and_3d!(
    hits_tell_the_point_and_the_normal,
    filters_choose_what_is_seen,
    thousands_of_answers_come_once_each_and_in_order,
);
on_each_storage!(answers_hold_straight_after_any_change);
