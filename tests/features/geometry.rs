//! Keeping geometry in a world: handles, room, queries and snapshots.

use crate::support::*;
use ishigaki::geometry::{Build, Geometry, Hull};

on_each_storage!(
    geometry_in_use_stays,
    removing_geometry_leaves_the_rest_as_it_was,
    a_snapshot_holds_its_geometry
);
in_2d_and_3d!(
    a_refusal_changes_nothing,
    static_words_take_no_room,
    queries_see_hulls_and_meshes,
    both_storages_give_the_same_bits,
    shapes_come_and_go_on_a_fixed_body,
    a_turned_beam_pairs_only_with_what_is_near,
    bodies_that_fly_together_make_no_pairs_until_they_are_stopped,
);

fn geometry_in_use_stays<D: Space, S: Storage>() -> Outcome {
    let mut world = World::<D, S>::new();
    let rock = world.add_hull(&corners(D::Vector::splat(0.5)))?;
    let (first, second) = (world.add(Body::dynamic(rock)), world.add(ball(0.1, 3.0, 0.0)));
    let added = world.add_shape(second, rock)?;
    world.remove_body(first)?;
    assert_eq!(world.remove_geometry(rock), Err(Error::GeometryInUse));
    world.set_collider(added, Collider::new(cube(0.2)))?;
    world.remove_geometry(rock)?;

    let same_again = world.add_hull(&corners(D::Vector::splat(0.5)))?;
    assert_ne!(rock, same_again);
    assert_eq!(world.remove_geometry(rock), Err(Error::GeometryNotFound));
    assert_eq!(world.add_body(Body::dynamic(rock)), Err(Error::GeometryNotFound));
    assert_eq!(world.add_shape(second, rock), Err(Error::GeometryNotFound));
    assert!(world.overlapping(rock, Pose::IDENTITY, Filter::SOLID).is_err());
    assert_eq!(world.remove_geometry(cube(1.0)), Err(Error::GeometryNotFound));
    assert_eq!(Heap::new().add_body(Body::fixed(same_again)), Err(Error::GeometryNotFound));
    Ok(())
}

fn removing_geometry_leaves_the_rest_as_it_was<D: Space, S: Storage>() -> Outcome {
    let (mut world, mut dice, mut kept) = (World::<D, S>::new(), Dice::new(), Vec::new());
    for _ in 0..300 {
        if kept.len() == 8 || !kept.is_empty() && dice.between(0.0, 1.0) < 0.4 {
            let (shape, _) = kept.swap_remove(dice.between(0.0, kept.len() as f32 - 0.01) as usize);
            world.remove_geometry(shape)?;
        } else {
            let points: Vec<_> = (0..30).map(|_| dice.vector(1.0)).collect();
            let words = Hull::<D>::new(&points).build(&mut [0; 1300])?.words().to_vec();
            kept.push((world.add_hull(&points)?, words));
        }
        for (shape, words) in &kept {
            assert_eq!(world.solid(*shape)?.geometry().unwrap().words(), words);
        }
    }
    Ok(())
}

fn a_refusal_changes_nothing<D: Space>() -> Outcome {
    let points = corners(D::Vector::splat(0.5));
    let mut small = World::<D, Fixed<2, 2, 0, 2, 2, 2, 400>>::new();
    let many: Vec<_> = (0..200u8)
        .map(|at| {
            D::Rotation::from_turn(D::Angular::from_fn(|axis| {
                f32::from(at) * [1.0, 0.3, 0.1][axis]
            }))
            .apply(points[0])
        })
        .collect();
    assert_eq!(small.add_hull(&many), Err(Error::Full(Capacity::Words)));
    for _ in 0..10 {
        assert!(matches!(
            small.add_hull(&corners(D::Vector::splat(1e-6))),
            Err(Error::OutOfRange { .. })
        ));
    }
    assert_eq!(small.add_hull(&points), Heap::<D>::new().add_hull(&points));
    small.add_hull(&points)?;
    assert_eq!(small.add_hull(&points), Err(Error::Full(Capacity::Geometries)));

    let mut world = Heap::<D>::new();
    let mesh = D::terrain(&mut world, &level(), |mesh| mesh);
    let (floor, ball) = (world.add(Body::fixed(mesh)), world.add(ball(0.5, 0.0, 3.0)));
    let hash = world.state_hash();
    assert!(matches!(world.add_body(Body::dynamic(mesh)), Err(Error::Unsupported { .. })));
    assert!(world.add_shape(ball, mesh).is_err());
    assert!(world.body_mut(floor)?.set_kind(BodyKind::Dynamic).is_err());
    assert!(world.cast_shape(mesh, Pose::IDENTITY, xy(1.0, 0.0), Filter::SOLID).is_err());
    assert_eq!(world.state_hash(), hash);
    Ok(())
}

fn static_words_take_no_room<D: Space>() -> Outcome {
    let words =
        Hull::<D>::new(&corners(D::Vector::splat(0.5))).build(&mut [0; 400])?.words().to_vec();
    let mut world = World::<D, Fixed<2, 2, 0, 2, 2, 1>>::new();
    let shape = world.add_static_geometry(Geometry::from_words(words.leak())?)?;
    world.add(ground());
    let body = world.add(Body::dynamic(shape).at(xy(0.0, 2.0)));
    world.run(2.0);
    assert_near(world.position(body), xy(0.0, 0.5), 1e-3);
    Ok(())
}

fn queries_see_hulls_and_meshes<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let slope = D::terrain(&mut world, &[[0.0, 0.0], [4.0, 0.0], [8.0, 3.0]], |mesh| mesh);
    let points: Vec<_> =
        corners(D::Vector::splat(0.5)).into_iter().map(|at| at + xy(20.0, 0.0)).collect();
    let block = world.add_hull(&points)?;
    let floor = world.add(Body::fixed(slope).at(xy(0.0, 1.0)));
    let body = world.add(Body::dynamic(block).at(xy(-18.0, 3.0)));
    assert_near(world.body(body)?.center_of_mass(), xy(2.0, 3.0), 1e-5);
    assert_near(world.body(body)?.bounds().min.get(0), 1.5, 1e-5);

    let hit = world.cast_ray(xy(6.0, 5.0), xy(0.0, -5.0), Filter::SOLID)?.unwrap();
    assert!(hit.body == floor && hit.facet.is_some());
    assert_near(hit.point, xy(6.0, 2.5), 1e-5);
    assert_near(hit.normal, xy(-0.6, 0.8), 1e-5);
    let hit = world.cast_ray(xy(2.0, 5.0), xy(0.0, -5.0), Filter::SOLID)?.unwrap();
    assert!(hit.body == body && hit.facet.is_none());
    assert_near(hit.fraction, 0.3, 1e-5);
    let hit =
        world.cast_shape(block, Pose::at(xy(-14.5, 6.5)), xy(0.0, -5.0), Filter::SOLID)?.unwrap();
    assert_near(hit.fraction, 0.7, 1e-4);

    assert!(world.pick(xy(2.4, 3.4), Filter::SOLID)?.map(|it| it.body).eq([body]));
    let near: Vec<_> = world.near_point(xy(2.0, 1.5), 1.1, Filter::SOLID)?.collect();
    assert_near(xy::<glam::Vec2>(near[0].distance, near[1].distance), xy(0.5, 1.0), 1e-5);
    assert!(
        world
            .overlapping(block, Pose::at(xy(-18.0, 1.4)), Filter::SOLID)?
            .map(|it| it.body)
            .eq([floor])
    );
    let mut lines = 0;
    world.outlines(|line| lines += usize::from(line.body == body));
    assert_eq!(lines, [4, 12][D::AXES - 2]);
    assert_eq!(world.blast(xy(0.0, 3.0), 2.0, 1000.0, Filter::SOLID)?, 1);
    assert_near(world.velocity(body), xy(0.25, 0.0), 1e-4);
    Ok(())
}

fn drop_rocks<D: Space, S: Storage>(world: &mut World<D, S>) -> Result<Shape<D>, Error> {
    let bowl: Vec<_> = level().into_iter().map(|[x, _]| [x, 0.2 * x * x]).collect();
    let (bowl, mut dice) = (D::terrain(world, &bowl, |mesh| mesh), Dice::new());
    let rock = world.add_hull(&[(); 20].map(|()| dice.vector(0.3)))?;
    world.add(Body::fixed(bowl));
    for height in 2..20u8 {
        world.add(Body::dynamic(rock).at(xy::<D::Vector>(0.0, height.into()) + dice.vector(0.2)));
    }
    Ok(rock)
}

fn a_snapshot_holds_its_geometry<D: Space, S: Storage>() -> Outcome {
    let mut world = World::<D, S>::new();
    let rock = drop_rocks(&mut world)?;
    world.run(1.0);
    let snapshot = world.snapshot();
    world.run(1.0);
    let hash = world.state_hash();
    world.clear();
    world.remove_geometry(rock)?;
    world.add_hull(&corners(D::Vector::splat(3.0)))?;
    world.restore(&snapshot);
    world.run(1.0);
    assert_eq!(world.state_hash(), hash);
    Ok(())
}

fn both_storages_give_the_same_bits<D: Space>() -> Outcome {
    fn hash<D: Space, S: Storage>() -> Result<u64, Error> {
        let mut world = World::<D, S>::new();
        drop_rocks(&mut world)?;
        world.run(3.0);
        Ok(world.state_hash())
    }
    assert_eq!(hash::<D, Growable>()?, on_large_stack(hash::<D, Heapless>)?);
    Ok(())
}

fn shapes_come_and_go_on_a_fixed_body<D: Space>() -> Outcome {
    let (mut world, mut dice) = (Heap::<D>::new(), Dice::new());
    let floor = world.add(Body::fixed(cube(0.5)).at(xy(0.0, -0.5)));
    let mut shapes: Vec<_> = world.body(floor)?.shapes().collect();
    for _ in 0..200 {
        if shapes.len() > 1 && dice.between(0.0, 1.0) < 0.5 {
            world.remove_shape(
                shapes.remove(dice.between(0.0, shapes.len() as f32 - 0.01) as usize),
            )?;
        } else {
            shapes.push(world.add_shape(floor, Collider::new(cube(0.5)).at(xy(5.0, 0.0)))?);
        }
        assert!(world.body(floor)?.shapes().eq(shapes.iter().copied()));
    }
    let tile = world.add_shape(floor, Collider::new(cube(0.5)).at(xy(9.0, 0.0)))?;
    let body = world.add(Body::dynamic(cube(0.2)).at(xy(9.0, 0.2)));
    world.run(1.0);
    assert!(world.is_asleep());
    world.remove_shape(tile)?;
    world.run(0.5);
    assert!(world.position(body).get(1) < -0.9);
    Ok(())
}

fn a_turned_beam_pairs_only_with_what_is_near<D: Space>() -> Outcome {
    let mut world = weightless::<D, Growable>();
    world.add(Body::fixed(slab(70.0, 0.1)).rotated(turned::<D>(PI / 4.0)));
    let body = world.add(ball(0.5, 20.0, -20.0).velocity(xy(-10.0, 10.0)));
    assert_eq!(world.step(DT)?.near_pairs, 0);
    world.run(3.0);
    assert_near(world.position(body), xy::<D::Vector>(0.6, -0.6) / 2.0f32.sqrt(), 0.01);
    Ok(())
}

fn bodies_that_fly_together_make_no_pairs_until_they_are_stopped<D: Space>() -> Outcome {
    let mut world = with_ground::<D, Growable>();
    let place = |level: u8| (0.0, 5.0 + 0.3 * f32::from(level));
    let falling = |(x, y)| ball(0.1, x, y).velocity(xy(0.0, -30.0));
    let balls: Vec<_> = (0..10).map(|level| world.add(falling(place(level)))).collect();
    assert_eq!(world.step(DT)?.near_pairs, 0);
    for _ in 0..30 {
        world.run(DT);
        let heights: Vec<_> = balls.iter().map(|&ball| world.position(ball).get(1)).collect();
        assert!(heights.windows(2).all(|two| two[1] - two[0] > 0.18), "{heights:?}");
    }
    Ok(())
}
