//! Loose bodies land, overlap little, and come to rest.

use crate::support::*;

in_2d_and_3d!(
    mixed_bodies_in_a_bin_go_to_sleep,
    rubble_goes_to_sleep,
    a_column_that_starts_overlapped_is_not_thrown,
    a_body_that_was_pressed_into_the_floor_does_not_hop,
    a_step_that_is_cut_into_passes_is_read_as_one,
);

/// Ground with walls `half_width` from the middle.
fn bin<D: Dim>(half_width: f32) -> Heap<D> {
    let mut world: Heap<D> = with_ground();
    for axis in [0, 2].into_iter().filter(|&axis| axis < D::AXES) {
        for side in [-1.0, 1.0] {
            let place = D::Vector::axis(axis) * (side * (half_width + 50.0));
            world.add(Body::fixed(cube(50.0)).at(place + xy(0.0, 40.0)));
        }
    }
    world
}

#[test]
fn circles_of_many_sizes_in_a_jar_overlap_little() {
    let (mut world, mut dice) = (bin::<D2>(0.8), Dice::new());
    let mut circles = Vec::new();
    for _ in 0..300 {
        let radius = 0.02 * 11.8f32.powf(dice.between(0.0, 1.0).powi(2));
        let top = circles.iter().map(|&(body, radius)| world.position(body).y + radius);
        let height = top.fold(0.0, f32::max) + radius;
        circles.push((world.add(ball(radius, dice.between(-0.5, 0.5), height)), radius));
        world.run(0.1);
    }
    world.run(10.0);
    let mut deepest = 0.0f32;
    for (rank, &(a, radius)) in circles.iter().enumerate() {
        for &(b, other) in &circles[..rank] {
            deepest = deepest.max(radius + other - world.position(a).distance(world.position(b)));
        }
    }
    assert_near(deepest, 0.0, 0.01);
}

fn mixed_bodies_in_a_bin_go_to_sleep<D: Space>() -> Outcome {
    let mut dice = Dice::new();
    for heap in 0..3 {
        let (side, deep) = if D::AXES == 2 { (20u16, 1) } else { (5, 5) };
        let mut world = bin::<D>(0.9 * f32::from(side));
        for index in 0..300 {
            let cell = [index % side, index / (side * deep), index / side % deep].map(f32::from);
            let across = |cell| 1.8 * (cell - f32::from(side - 1) / 2.0);
            let place: D::Vector = xyz(across(cell[0]), 1.0 + 1.8 * cell[1], across(cell[2]));
            world.add(
                Body::dynamic(dice.shape())
                    .posed(dice.pose(0.0))
                    .at(place)
                    .rolling_resistance(0.05),
            );
        }
        // The last lands within 2.5 s.
        world.run(12.5);
        let awake = world.bodies().filter(|body| !body.is_asleep()).count();
        assert_eq!(awake, 0, "heap {heap}");
    }
    Ok(())
}

/// The iron ball ends in the rubble, or rolls on.
fn rubble_goes_to_sleep<D: Space>() -> Outcome {
    let mut world: Heap<D> = World::new();
    world.add(Body::fixed(Shape::half_space(xy(0.0, 1.0))).friction(0.6));
    let laid = world.lay(Wall::<D>::new(10, 14).bricks()?);
    let start = if D::AXES == 2 { xy(-4.0, 1.0) } else { xyz(0.0, 1.0, 2.0) };
    let shot = Body::dynamic(Shape::ball(0.5)).at(start).density(8.0 * DENSITY);
    world.add(shot.velocity((xy::<D::Vector>(0.0, 1.0) - start) * 6.0));
    world.run(12.0);
    assert!(world.shifts(&laid).filter(|&shift| shift > 0.1).count() > 50);
    for (brick, _) in laid {
        assert!(world.body(brick)?.is_asleep(), "{:?}", world.velocity(brick));
    }
    Ok(())
}

fn a_column_that_starts_overlapped_is_not_thrown<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let add = |level: u8| {
        world.add(Body::dynamic(cube(0.25)).at(xy(0.0, 0.249 + 0.499 * f32::from(level))))
    };
    let top = (0..70).map(add).collect::<Vec<_>>()[69];
    for _ in 0..180 {
        world.run(DT);
        assert!(world.position(top).get(1) < 34.76, "{:?}", world.position(top));
    }
    assert_near(world.position(top).get(1), 34.75, 0.001);
    Ok(())
}

fn a_body_that_was_pressed_into_the_floor_does_not_hop<D: Space>() -> Outcome {
    for weights in [10.0, 100.0] {
        let mut world: Heap<D> = with_ground();
        let body = world.add(Body::dynamic(cube(0.5)).mass(1.0).at(xy(0.0, 0.5)));
        for step in 0..240 {
            let force = if step < 120 { weights * G } else { 0.0 };
            world.body_mut(body)?.apply_force(xy(0.0, -force))?;
            world.run(DT);
            assert!(world.position(body).get(1) < 0.501, "{weights}: {:?}", world.position(body));
        }
        assert_near(world.position(body), xy(0.0, 0.5), 0.001);
    }
    Ok(())
}

/// A die that tumbles is collided several times in a step.
fn a_step_that_is_cut_into_passes_is_read_as_one<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    world.set_sleeping(false);
    let crate_ = world.add(Body::dynamic(cube(0.5)).mass(10.0).at(xy(-5.0, 0.5)));
    let flier = world.add(ball(0.1, 5.0, 50.0).velocity(xy(6.0, 0.0)));
    world.run(1.0);
    world.add(Body::dynamic(cube(0.01)).at(xy(0.0, 0.015)).angular_velocity(about_z(100.0)));
    world.run(DT);
    let before = world.position(flier);
    assert!(world.step(DT)?.refinement_work > 0);
    let after = world.position(flier);
    for share in [0.0, 0.3, 1.0] {
        let between = world.body(flier)?.interpolated_pose(share).position;
        assert_near(between, before + (after - before) * share, 1e-4);
    }
    let carried: f32 = world.body(crate_)?.contacts().map(|contact| contact.force.get(1)).sum();
    assert_share(carried, 10.0 * G, 0.01);
    Ok(())
}
