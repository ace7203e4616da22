//! Rays and shape casts from shapes that touch, through one-way shapes, and with all their hits.

use crate::support::*;

/// One of each kind of shape, each of which reaches 0.5 m down and 0.5 m along x.
fn shapes<D: Space>(world: &mut Heap<D>) -> Result<Vec<Shape<D>>, Error> {
    Ok(vec![
        Shape::ball(0.5),
        cube(0.5),
        Shape::capsule(1e-3, 0.499),
        Shape::rounded_cuboid(D::Vector::splat(0.4), 0.1),
        world.add_hull(&corners(D::Vector::splat(0.5)))?,
    ])
}

/// Adds one of several floors at y = 0, and a wall at x = 6, which it returns.
fn room<D: Space>(world: &mut Heap<D>, floor: usize) -> Result<BodyId, Error> {
    match floor {
        0 => _ = world.add(ground()),
        1 => _ = world.add(Body::fixed(Shape::half_space(xy(0.0, 1.0)))),
        2 => {
            let mesh = D::terrain(world, &level(), |mesh| mesh);
            world.add(Body::fixed(mesh));
        }
        _ => {
            let hull = world.add_hull(&corners(xyz(0.5, 0.5, 2.0)))?;
            let tile = if floor == 3 { Shape::cuboid(xyz(0.5, 0.5, 2.0)) } else { hull };
            (-2..9i8).for_each(|x| _ = world.add(Body::fixed(tile).at(xy(x.into(), -0.5))));
        }
    }
    world.add_body(Body::fixed(Shape::cuboid(xyz(0.5, 2.0, 2.0))).at(xy(6.5, 2.0)))
}

fn assert_touches_are_passed<D: Space>(
    world: &Heap<D>,
    shape: Shape<D>,
    pose: Pose<D>,
    wall: BodyId,
) -> Outcome {
    let cast = |x, y| world.cast_shape(shape, pose, xy(x, y), Filter::SOLID.no_dynamic());
    assert_eq!(cast(0.0, 1.0)?, None, "{shape:?} at {pose:?}");
    assert_eq!(cast(3.0, 0.0)?, None, "{shape:?} at {pose:?}");
    let hit = cast(10.0, 0.0)?.unwrap();
    assert_eq!(hit.body, wall);
    assert_near(hit.fraction, 0.55, 2e-4);
    // However short, a cast into the floor hits it.
    for depth in [1e-3, 5.0] {
        let hit = cast(0.0, -depth)?.unwrap();
        assert_near(hit.fraction * depth, 0.0, 5e-4);
        assert_near(hit.normal, xy(0.0, 1.0), 0.07);
    }
    Ok(())
}

fn a_touch_that_is_left_or_slid_along_is_no_hit<D: Space>() -> Outcome {
    for floor in 0..5 {
        let mut world = Heap::<D>::new();
        let wall = room(&mut world, floor)?;
        for shape in shapes(&mut world)? {
            for depth in [0.0, 1e-3] {
                assert_touches_are_passed(&world, shape, Pose::at(xy(0.0, 0.5 - depth)), wall)?;
            }
            let body = world.add(Body::dynamic(shape).at(xy(0.0, 0.5)));
            world.run(0.3);
            assert_touches_are_passed(&world, shape, world.body(body)?.pose(), wall)?;
            world.remove_body(body)?;
            // A true overlap is a hit at 0, whichever way the cast goes.
            let sunk =
                world.cast_shape(shape, Pose::at(xy(0.0, 0.49)), xy(0.0, 1.0), Filter::SOLID)?;
            assert_eq!(sunk.map(|hit| hit.fraction), Some(0.0));
        }
    }
    Ok(())
}

#[test]
fn a_cylinder_is_cast_along_a_floor_too() -> Outcome {
    (0..5).try_for_each(|floor| {
        let mut world = Heap::<D3>::new();
        let wall = room(&mut world, floor)?;
        assert_touches_are_passed(&world, Shape::cylinder(0.5, 0.5), Pose::at(xy(0.0, 0.499)), wall)
    })
}

fn a_box_that_is_cast_along_a_floor_meets_the_face_of_a_ramp<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let mesh = D::terrain(&mut world, &[[-2.0, 0.0], [3.0, 0.0], [7.0, 3.0]], |mesh| mesh);
    world.add(Body::fixed(mesh));
    let hit = world.cast_shape(cube(0.5), Pose::at(xy(0.0, 0.499)), xy(5.0, 0.0), Filter::SOLID)?;
    assert_near(hit.unwrap().fraction, 0.5, 1e-3);
    assert_near(hit.unwrap().normal, xy(-0.6, 0.8), 1e-3);
    Ok(())
}

fn all_hits_come_once_each_and_nearest_first<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    // Two at each place, in no order.
    for index in 0..100 {
        world.add(Body::fixed(cube(0.25)).at(xy((index * 37 % 50) as f32 + 1.0, 0.0)));
    }
    let (from, travel) = (D::Vector::ZERO, xy(40.0, 0.0));
    let ray: Vec<_> = world.cast_ray_all(from, travel, Filter::SOLID)?.collect();
    let sweep = world.cast_shape_all(Shape::ball(0.5), Pose::at(from), travel, Filter::SOLID)?;
    for (hits, reach) in [(&ray, 0.25), (&sweep.collect(), 0.75)] {
        assert_eq!(hits.len(), 80);
        assert!(
            hits.is_sorted_by(|a, b| (a.fraction, a.shape.index()) < (b.fraction, b.shape.index()))
        );
        for (index, hit) in hits.iter().enumerate() {
            assert_near(hit.fraction * 40.0, (index / 2 + 1) as f32 - reach, 1e-4);
        }
    }
    assert_eq!(world.cast_ray(from, travel, Filter::SOLID)?, Some(ray[0]));
    assert_eq!(world.cast_ray_all(from, -travel, Filter::SOLID)?.count(), 0);
    assert!(world.cast_ray_all(from, xy(f32::NAN, 0.0), Filter::SOLID).is_err());
    Ok(())
}

fn a_shape_in_a_corner_gets_the_normal_and_depth_of_each_side<D: Space>() -> Outcome {
    for is_mesh in [false, true] {
        let mut world = Heap::<D>::new();
        if is_mesh {
            let profile = [[-9.0, 0.0], [5.5, 0.0], [6.0, 0.0], [6.0, 4.0]];
            let mesh = D::terrain(&mut world, &profile, |mesh| mesh);
            world.add(Body::fixed(mesh));
        } else {
            room(&mut world, 0)?;
        }
        for shape in shapes(&mut world)? {
            // It is 2 cm into the floor, and 3 cm from the wall.
            for (distance, expected) in [(0.0, [true, false]), (0.05, [true, true])] {
                let mut seen = [false; 2];
                world.collide_shape(
                    shape,
                    Pose::at(xy(5.47, 0.48)),
                    distance,
                    Filter::SOLID,
                    |contact| {
                        let side = usize::from(contact.normal.get(1) < 0.5);
                        assert_near(contact.normal, [xy(0.0, 1.0), xy(-1.0, 0.0)][side], 1e-3);
                        assert_near(contact.distance, [-0.02, 0.03][side], 1.5e-3);
                        assert_near(contact.point.get(1 - side), [0.0, 6.0][side], 1e-4);
                        assert_eq!(world.body_of(contact.shape), Ok(contact.body));
                        seen[side] = true;
                    },
                )?;
                assert_eq!(seen, expected);
            }
        }
    }
    Ok(())
}

fn a_filter_can_respect_one_way_shapes<D: Space>() -> Outcome {
    for is_mesh in [false, true] {
        let mut world = Heap::<D>::new();
        let mesh = D::terrain(&mut world, &level(), |mesh| mesh);
        let ledge =
            if is_mesh { mesh.into() } else { Collider::new(slab(5.0, 0.1)).at(xy(0.0, -0.1)) };
        world.add(Body::fixed(ledge).one_way(xy(0.0, 1.0)));
        let (ball, one_way) = (Shape::ball(0.5), Filter::SOLID.one_way(true));
        // From above, resting on it, from below, and from halfway through, with whether it is stopped.
        for (y, way, stops) in
            [(2.0, -4.0, true), (0.4995, -4.0, true), (-2.0, 4.0, false), (0.2, -4.0, false)]
        {
            let (pose, travel) = (Pose::at(xy(0.1, y)), xy(0.0, way));
            let plain = world.cast_shape(ball, pose, travel, Filter::SOLID)?;
            assert!(plain.is_some());
            let hit = world.cast_shape(ball, pose, travel, one_way)?;
            assert_eq!(
                hit.map(|hit| hit.fraction),
                plain.map(|hit| hit.fraction).filter(|_| stops)
            );
        }
        for (y, stops) in [(2.0, true), (-2.0, false)] {
            let ray = |filter| world.cast_ray(xy(0.1, y), xy(0.0, -2.0 * y), filter);
            assert!(ray(Filter::SOLID)?.is_some());
            assert_eq!(ray(one_way)?.is_some(), stops);
            let mut touches = false;
            world.collide_shape(ball, Pose::at(xy(0.1, 0.2 * y)), 0.0, one_way, |_| {
                touches = true
            })?;
            assert_eq!(touches, stops);
        }
    }
    Ok(())
}

fn a_facet_that_lets_a_ray_through_hides_none_that_stops_it<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let mesh = D::terrain(&mut world, &[[0.0, 2.0], [0.0, 0.0], [4.0, 0.0]], |mesh| mesh);
    world.add(Body::fixed(mesh).one_way(xy(0.0, 1.0)));
    let hit = world.cast_ray(xy(-1.0, 2.0), xy(4.0, -4.0), Filter::SOLID.one_way(true))?;
    assert_near(hit.unwrap().point, xy(1.0, 0.0), 1e-5);
    Ok(())
}

in_2d_and_3d!(
    a_touch_that_is_left_or_slid_along_is_no_hit,
    a_box_that_is_cast_along_a_floor_meets_the_face_of_a_ramp,
    all_hits_come_once_each_and_nearest_first,
    a_shape_in_a_corner_gets_the_normal_and_depth_of_each_side,
    a_filter_can_respect_one_way_shapes,
    a_facet_that_lets_a_ray_through_hides_none_that_stops_it,
);
