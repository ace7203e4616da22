//! Nothing tunnels, nothing is hit that is missed, and overlaps part gently.

use crate::scene::*;

in_2d_and_3d!(
    a_fast_ball_stops_at_a_thin_wall,
    a_fast_ball_shares_its_momentum_with_a_sleeping_slab,
    a_cannonball_hits_a_loose_wall_from_every_offset,
    a_struck_body_does_not_tunnel,
    no_shape_escapes_a_thin_box,
    a_near_miss_is_not_deflected,
    balls_at_one_point_part_about_their_centre_of_mass,
    a_ball_centred_on_a_box_comes_out,
    overlapping_cubes_part_without_speed,
    a_drag_cannot_pull_a_cube_through_a_wall,
    huge_ground_costs_no_more_or_is_refused,
    flush_boxes_are_one_surface,
);

/// Fires a 10 kg ball at 60 m/s at a `wall` at the origin, from 16 distances. It never passes.
fn fire_at<D: Dim>(wall: Body<D>, final_speed: f32) -> Outcome {
    for phase in 0..16 {
        let mut world = weightless::<D>()?;
        let wall = world.add_body(wall)?;
        world.run_until_asleep();
        let ball = Body::dynamic(Shape::ball(0.11)).mass(10.0).velocity(xy(60.0, 0.0));
        let ball = world.add_body(ball.at(xy(-2.0 - phase as f32 / 16.0, 0.0)))?;
        for _ in 0..30 {
            world.step(DT)?;
            assert!(world.x(ball) < world.x(wall) - 0.05, "phase {phase}");
        }
        for body in [ball, wall] {
            assert_near!(world.motion(body).get(0), final_speed, 0.5, phase);
        }
    }
    Ok(())
}

fn a_fast_ball_stops_at_a_thin_wall<D: Dim>() -> Outcome {
    fire_at::<D>(Body::fixed(block(0.05, 1.0, 1.0)), 0.0)
}

fn a_fast_ball_shares_its_momentum_with_a_sleeping_slab<D: Dim>() -> Outcome {
    fire_at::<D>(Body::dynamic(block(0.05, 1.0, 1.0)).mass(10.0), 30.0)
}

fn a_cannonball_hits_a_loose_wall_from_every_offset<D: Dim>() -> Outcome {
    let mut world = grounded::<D>()?;
    for course in 0..8 {
        for along in if D::AXES == 2 { 0..1 } else { -2..3 } {
            let place = xyz(
                0.0,
                0.125 + 0.25 * course as f32,
                0.5 * along as f32 + 0.2 * (course % 2) as f32,
            );
            world.add_body(Body::dynamic(block(0.125, 0.125, 0.25)).at(place).density(1900.0))?;
        }
    }
    world.run_until_asleep();
    let standing = world.snapshot();
    for offset in (0..20).map(|offset| offset as f32 / 20.0) {
        world.restore(&standing);
        let ball = Body::dynamic(Shape::ball(0.1)).density(7800.0).velocity(xy(200.0, 0.0));
        let ball = world.add_body(ball.at(xyz(
            -5.0 - offset * 200.0 * DT,
            0.9 + 0.25 * offset,
            0.3 * offset,
        )))?;
        world.run(0.1);
        // Sharing its momentum with even one brick takes a third of its speed.
        assert!(world.motion(ball).get(0) < 150.0, "offset {offset}: {:?}", world.motion(ball));
    }
    Ok(())
}

fn a_struck_body_does_not_tunnel<D: Dim>() -> Outcome {
    for phase in 0..16 {
        let mut world = weightless::<D>()?;
        world.add_body(Body::fixed(block(0.02, 5.0, 5.0)).at(xy(0.6, 0.0)))?;
        let ball = Body::dynamic(Shape::ball(0.05)).restitution(0.5 * (phase % 2) as f32);
        let target = world.add_body(ball)?;
        let cue =
            world.add_body(ball.at(xy(-2.0 - phase as f32 / 8.0, 0.0)).velocity(xy(120.0, 0.0)))?;
        world.run(0.5);
        assert!(world.x(target) < 0.6 && world.x(cue) < world.x(target), "phase {phase}");
    }
    Ok(())
}

fn no_shape_escapes_a_thin_box<D: Dim>() -> Outcome {
    let shapes = [Shape::ball(0.03), cube(0.1), block(0.3, 0.02, 0.1), Shape::capsule(0.2, 0.03)];
    for (shot, shape) in (0..200).zip(shapes.into_iter().cycle()) {
        let mut world = Heap::<D>::new();
        for (axis, side) in (0..D::AXES).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            let half = D::Vector::from_fn(|i| if i == axis { 0.02 } else { 2.0 });
            world.add_body(Body::fixed(Shape::cuboid(half)).at(D::Vector::axis(axis) * side))?;
        }
        let wave = |axis: usize| ((shot * (axis + 2)) as f32 * 1.7 + axis as f32).sin();
        let body = Body::dynamic(shape).restitution((shot % 3) as f32 * 0.45);
        let body = body.velocity(D::Vector::from_fn(wave) * 150.0);
        let body = world
            .add_body(body.angular_velocity(D::Angular::from_fn(|axis| 30.0 * wave(axis + 3))))?;
        world.run(0.5);
        assert!(world.place(body).abs().fold(max) < 1.0, "shot {shot}: {shape:?}");
    }
    Ok(())
}

fn a_near_miss_is_not_deflected<D: Dim>() -> Outcome {
    for (speed, phase) in
        [3.0, 100.0].into_iter().flat_map(|speed| (0..16).map(move |phase| (speed, phase)))
    {
        let mut world = weightless::<D>()?;
        world.add_body(Body::fixed(cube(0.1)))?;
        let start = xy(-speed * DT * (10.0 + phase as f32 / 16.0), 0.068);
        let ball = Body::dynamic(Shape::ball(0.015)).report_touches(true);
        let ball = world.add_body(ball.at(start).velocity(xy(speed, 0.0)))?;
        assert_eq!(world.run(0.5), []);
        assert_near!((world.motion(ball) - xy(speed, 0.0)).length(), 0.0, 0.003, (speed, phase));
    }
    Ok(())
}

/// Takes a step, after which `body` has a contact with a unit normal, and then runs for 3 s.
fn push_out<D: Dim>(world: &mut Heap<D>, body: BodyId) -> Outcome {
    world.step(DT)?;
    assert_near!(
        world.body(body)?.contacts().next().expect("a contact").normal.length(),
        1.0,
        1e-5
    );
    world.run(3.0);
    Ok(())
}

fn balls_at_one_point_part_about_their_centre_of_mass<D: Dim>() -> Outcome {
    let mut world = weightless::<D>()?;
    let ball = Body::dynamic(Shape::ball(0.5));
    let (a, b) = (world.add_body(ball)?, world.add_body(ball)?);
    push_out(&mut world, a)?;
    assert!((world.place(a) - world.place(b)).length() > 0.999);
    assert_near!((world.place(a) + world.place(b)).length() / 2.0, 0.0, 0.001);
    Ok(())
}

fn a_ball_centred_on_a_box_comes_out<D: Dim>() -> Outcome {
    for start in [D::Vector::splat(0.5), xy(0.5, 0.0), D::Vector::ZERO] {
        let mut world = weightless::<D>()?;
        world.add_body(Body::fixed(cube(1.0)))?;
        let ball = world.add_body(Body::dynamic(Shape::ball(0.25)).at(start))?;
        push_out(&mut world, ball)?;
        let outside = (world.place(ball).abs() - D::Vector::splat(0.5)).upper(D::Vector::ZERO);
        assert!(outside.length() > 0.249, "from {start:?} to {outside:?}");
    }
    Ok(())
}

fn overlapping_cubes_part_without_speed<D: Dim>() -> Outcome {
    let mut world = weightless::<D>()?;
    let a = world.add_body(Body::dynamic(cube(1.0)))?;
    let b = world.add_body(Body::dynamic(cube(1.0)).at(xy(0.985, 0.0)))?;
    world.run(1.0);
    assert!(world.x(b) - world.x(a) > 0.9999, "{}", world.x(b) - world.x(a));
    assert_near!(max(world.motion(a).length(), world.motion(b).length()), 0.0, 0.01);
    Ok(())
}

fn a_drag_cannot_pull_a_cube_through_a_wall<D: Dim>() -> Outcome {
    let mut world = grounded::<D>()?;
    world.add_body(Body::fixed(block(0.1, 5.0, 5.0)).at(xy(1.1, 0.0)))?;
    let held = world.add_body(Body::dynamic(cube(0.5)).at(xy(0.0, 0.25)).mass(1.0))?;
    world.pin(held, Joint::drag(xy(0.0, 0.25), 100.0).target(xy(6.2, 0.25)))?;
    world.run(2.0);
    assert_near!(world.x(held), 0.75, 0.01);
    assert_near!(world.motion(held).length(), 0.0, 0.01);
    Ok(())
}

fn huge_ground_costs_no_more_or_is_refused<D: Dim>() -> Outcome {
    let drop_on = |half_width| {
        crate::heap::peak_during(|| {
            let mut world = Heap::<D>::new();
            world.add_body(slab(half_width))?;
            let dropped = world.add_body(Body::dynamic(cube(0.5)).at(xy(0.3, 1.0)))?;
            let work: usize = (0..180).map(|_| world.step(DT).unwrap().touching_pairs).sum();
            assert!(world.is_asleep());
            assert_near!(world.y(dropped), 0.25, 0.002, half_width);
            Ok::<_, Error>(work)
        })
    };
    let (least_work, least_bytes) = drop_on(10.0);
    for (work, bytes) in [1e3, 1e6].map(drop_on) {
        assert!(work? <= 2 * least_work? && bytes == least_bytes, "{work:?} pairs, {bytes} bytes");
    }
    assert!(matches!(
        drop_on(1e8).0,
        Err(Error::OutOfRange { what: "half_extents", max: 1e7, .. })
    ));
    Ok(())
}

fn flush_boxes_are_one_surface<D: Dim>() -> Outcome {
    for shape in [cube(0.5), Shape::ball(0.25), Shape::capsule(0.1, 0.15)] {
        for speed in [0.5, 3.0, 20.0] {
            let mut world = Heap::<D>::new();
            for (tile, side) in (-1..25).flat_map(|tile| [(tile, -0.5), (tile, 0.5)]) {
                world.add_body(Body::fixed(cube(1.0)).at(xyz(tile as f32, -0.5, side)))?;
            }
            let upright = matches!(shape, Shape::Capsule { .. });
            let slider = Body::dynamic(shape).friction(0.0).lock_rotation(upright);
            let slider = world.add_body(slider.at(xy(0.0, 0.25)).velocity(xy(speed, 0.0)))?;
            for _ in 0..min(20.0 / speed / DT, 400.0) as usize {
                world.step(DT)?;
                assert_near!(world.y(slider), 0.25, 0.002, (shape, speed));
            }
            assert_near!(
                (world.motion(slider) - xy(speed, 0.0)).length(),
                0.0,
                0.01 * speed,
                (shape, speed)
            );
        }
    }
    Ok(())
}
