//! Loads that are off centre, tilted, pushed or dropped, at default settings. Friction is 0.5.

use crate::support::*;

in_2d_and_3d!(
    a_heavy_cube_stays_off_centre_on_a_light_one,
    a_heavy_cube_stays_on_a_light_one_on_a_slope,
    a_heavy_cube_stays_on_a_light_one_in_a_lift,
    a_heavy_cube_dropped_on_a_light_one_does_not_rebound,
    a_heavy_box_does_not_sink_into_a_light_one_against_a_wall,
    a_pyramid_keeps_its_shape_on_a_slope,
    a_column_topples_where_statics_says,
    a_column_can_be_built_cube_by_cube,
    a_column_that_falls_with_gaps_lands_whole,
    a_wall_with_bed_gaps_lands_whole_and_sleeps,
    a_column_does_not_dip_when_the_step_changes,
    a_heavy_cube_rests_on_a_plank_that_is_welded_to_the_world,
    a_dropped_heavy_cube_comes_to_rest_and_stays_there,
    a_box_keeps_its_place_on_a_turning_support,
    a_box_keeps_its_place_on_a_platform_that_sways,
    a_platform_that_starts_at_once_throws_nothing,
    a_ladder_slips_at_the_angle_that_statics_gives,
);

fn with_floor<D: Dim>() -> Heap<D> {
    let mut world = Heap::new();
    world.add(ground().friction(0.5));
    world
}

fn tilt<D: Dim>(world: &mut Heap<D>, degrees: f32) -> Outcome {
    let (sin, cos) = degrees.to_radians().sin_cos();
    world.set_gravity(xy(G * sin, -G * cos))
}

/// Adds a body `lift` above the place that it should end at.
fn put<D: Dim>(
    world: &mut Heap<D>,
    body: Body<D>,
    place: D::Vector,
    lift: f32,
) -> (BodyId, D::Vector) {
    (world.add(body.at(place + xy(0.0, lift))), place)
}

/// A cube of `size`, `aside` and `lift` off its seat on an equal one of a `ratio`th its mass.
fn heavy_on_light<D: Dim>(
    world: &mut Heap<D>,
    size: f32,
    ratio: f32,
    aside: f32,
    lift: f32,
) -> Laid<D> {
    let body = Body::dynamic(cube(size / 2.0));
    vec![
        put(world, body.density(10.0), xy(0.0, 0.5 * size), 0.0),
        put(world, body.density(10.0 * ratio), xy(aside, 1.5 * size), lift),
    ]
}

/// Cubes of `size`, each with a `gap` under it.
fn column<D: Dim>(world: &mut Heap<D>, count: u8, size: f32, gap: f32) -> Laid<D> {
    let body = Body::dynamic(cube(size / 2.0));
    let levels = (0..count).map(f32::from);
    levels
        .map(|level| put(world, body, xy(0.0, (level + 0.5) * size), (level + 1.0) * gap))
        .collect()
}

/// Runs for a time, and returns the farthest that a body was below its place.
fn deepest_dip<D: Dim>(world: &mut Heap<D>, laid: &Laid<D>, seconds: f32) -> f32 {
    let mut deepest = 0.0;
    for _ in 0..(seconds / DT) as usize {
        world.run(DT);
        let dips = laid.iter().map(|&(body, place)| (place - world.position(body)).get(1));
        deepest = dips.fold(deepest, f32::max);
    }
    deepest
}

#[track_caller]
fn assert_within<D: Dim>(world: &Heap<D>, laid: &Laid<D>, distance: f32) {
    assert_near(world.worst_shift(laid), 0.0, distance);
}

fn a_heavy_cube_stays_off_centre_on_a_light_one<D: Space>() -> Outcome {
    for (size, ratio, aside) in
        [(1.0, 1000.0, 0.02), (0.2, 100.0, 0.02), (0.02, 1000.0, 0.004), (8.0, 300.0, 2.0)]
    {
        let mut world = with_floor::<D>();
        let laid = heavy_on_light(&mut world, size, ratio, aside, 0.0);
        world.run(10.0);
        assert_within(&world, &laid, 0.005 * size.max(0.2));
    }
    Ok(())
}

fn a_heavy_cube_stays_on_a_light_one_on_a_slope<D: Space>() -> Outcome {
    let mut world = with_floor::<D>();
    tilt(&mut world, 10.0)?;
    let laid = heavy_on_light(&mut world, 1.0, 1000.0, 0.0, 0.0);
    world.run(10.0);
    assert_within(&world, &laid, 0.01);
    Ok(())
}

fn a_heavy_cube_stays_on_a_light_one_in_a_lift<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let lift = world.add(Body::kinematic(cube(2.0)).at(xy(0.0, -2.0)));
    let laid = heavy_on_light(&mut world, 1.0, 1000.0, 0.0, 0.0);
    // A cube that needs no refinement rides along, so that the lift carries islands of two grades.
    let rider = put(&mut world, Body::dynamic(cube(0.25)), xy(1.5, 0.25), 0.0);
    world.run(2.0);
    assert!(world.is_asleep());
    let mut risen = 0.0;
    for step in 0..300 {
        let speed = 2.0 * DT * step as f32;
        world.body_mut(lift)?.set_velocity(xy(0.0, speed))?;
        world.run(DT);
        risen += speed * DT;
    }
    assert_near(world.position(lift), xy(0.0, risen - 2.0), 1e-3);
    for (body, place) in laid.into_iter().chain([rider]) {
        assert_near(world.position(body), place + xy(0.0, risen), 0.01);
    }
    Ok(())
}

fn a_heavy_cube_dropped_on_a_light_one_does_not_rebound<D: Space>() -> Outcome {
    for (ratio, height) in [(8.0, 2.0), (30.0, 2.0), (200.0, 2.0), (1000.0, 0.01)] {
        for aside in [0.0, 0.03, 0.07, 0.1] {
            let mut world = with_floor::<D>();
            let laid = heavy_on_light(&mut world, 1.0, ratio, aside, height);
            world.run((2.0 * height / G).sqrt() + DT);
            for _ in 0..120 {
                world.run(DT);
                assert!(world.position(laid[1].0).get(1) < 1.51, "{ratio}, {aside}");
            }
            assert_within(&world, &laid, 0.01 + 0.005 * height);
        }
    }
    Ok(())
}

fn a_heavy_box_does_not_sink_into_a_light_one_against_a_wall<D: Space>() -> Outcome {
    let mut world = with_floor::<D>();
    world.add(Body::fixed(cube(2.0)).at(xy(3.5, 0.0)));
    world.add(Body::dynamic(cube(0.5)).mass(1.0).at(xy(1.0, 0.5)));
    let heavy = world.add(Body::dynamic(cube(0.5)).mass(1000.0).at(xy(0.0, 0.5)));
    for _ in 0..300 {
        world.body_mut(heavy)?.apply_force(xy(1000.0 * G, 0.0))?;
        world.run(DT);
        assert_near(world.position(heavy), xy(0.0, 0.5), 0.005);
    }
    Ok(())
}

/// Some of these ratios lie on the border between two levels of refinement.
fn a_dropped_heavy_cube_comes_to_rest_and_stays_there<D: Space>() -> Outcome {
    for ratio in [15.0, 60.0, 250.0, 280.0, 700.0, 1000.0] {
        let mut world = with_floor::<D>();
        world.set_sleeping(false);
        let laid = heavy_on_light(&mut world, 1.0, ratio, 0.0, 0.1);
        world.run(8.0);
        for _ in 0..240 {
            world.run(DT);
            assert!(world.velocity(laid[1].0).length() < 0.002, "{ratio}");
        }
    }
    Ok(())
}

fn a_heavy_cube_rests_on_a_plank_that_is_welded_to_the_world<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let plank = world.add(Body::dynamic(Shape::cuboid(xyz(0.2, 0.01, 0.1))).mass(1.0));
    world.pin(plank, Joint::weld(D::Vector::ZERO))?;
    let laid = vec![put(&mut world, Body::dynamic(cube(0.05)).mass(100.0), xy(0.0, 0.06), 0.0)];
    world.run(5.0);
    assert_within(&world, &laid, 0.001);
    Ok(())
}

fn a_pyramid_keeps_its_shape_on_a_slope<D: Space>() -> Outcome {
    let mut world = with_floor::<D>();
    tilt(&mut world, 15.0)?;
    let places = (0..20u8).flat_map(|row| {
        (0..20 - row).map(move |column| xy(f32::from(2 * column + row) / 2.0, f32::from(row) + 0.5))
    });
    let laid = places.map(|place| put(&mut world, Body::dynamic(cube(0.5)), place, 0.0)).collect();
    world.run(10.0);
    assert_within(&world, &laid, 0.01);
    Ok(())
}

/// Twenty cubes tip at atan(1 / 20) = 2.9°.
fn a_column_topples_where_statics_says<D: Space>() -> Outcome {
    for (degrees, falls) in [(2.6, false), (3.2, true)] {
        let mut world = with_floor::<D>();
        let laid = column(&mut world, 20, 0.5, 0.0);
        for step in 1..=1200 {
            tilt(&mut world, degrees * step as f32 / 1200.0)?;
            world.run(DT);
        }
        world.run(10.0);
        assert_eq!(world.worst_shift(&laid) > 0.02, falls, "{}", world.worst_shift(&laid));
    }
    Ok(())
}

fn a_column_can_be_built_cube_by_cube<D: Space>() -> Outcome {
    let mut dice = Dice::new();
    for _ in 0..12 {
        let (mut world, mut laid) = (with_floor::<D>(), Vec::new());
        for level in 0..20u8 {
            let [x, z] = [(); 2].map(|()| dice.between(-0.002, 0.002));
            let place = xyz(x, 0.1 * f32::from(level) + 0.05, z);
            laid.push(put(&mut world, Body::dynamic(cube(0.05)), place, 0.0));
            world.run(1.0);
        }
        world.run(5.0);
        assert_within(&world, &laid, 0.002);
    }
    Ok(())
}

fn a_column_that_falls_with_gaps_lands_whole<D: Space>() -> Outcome {
    for (count, size, gap) in [(70, 0.5, 0.005), (10, 0.1, 0.005), (10, 0.1, 0.008)] {
        let mut world = with_floor::<D>();
        let laid = column(&mut world, count, size, gap);
        assert_near(deepest_dip(&mut world, &laid, 8.0), 0.0, 0.005);
        assert_within(&world, &laid, 0.005);
    }
    Ok(())
}

fn a_wall_with_bed_gaps_lands_whole_and_sleeps<D: Space>() -> Outcome {
    let wall = || Wall::<D>::new(12, 20);
    for gap in [0.001, 0.005] {
        let mut world = with_ground::<D, Growable>();
        let mut laid = world.lay(wall().bed_gap(gap).bricks()?);
        laid.iter_mut().zip(wall().bricks()?).for_each(|(laid, flush)| laid.1 = flush.position());
        world.run(3.0);
        assert!(world.is_asleep(), "{gap}");
        assert_within(&world, &laid, 0.005);
    }
    Ok(())
}

fn a_column_does_not_dip_when_the_step_changes<D: Space>() -> Outcome {
    let mut world = with_floor::<D>();
    world.set_sleeping(false);
    let laid = column(&mut world, 20, 0.5, 0.0);
    world.run(2.0);
    for _ in 0..1200 {
        world.step(DT / 10.0)?;
        assert_within(&world, &laid, 0.002);
    }
    assert_near(deepest_dip(&mut world, &laid, 2.0), 0.0, 0.002);
    Ok(())
}

/// In 3D a turntable, on which the box needs half its grip; in 2D a board that rocks by 11°.
fn a_box_keeps_its_place_on_a_turning_support<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let support = world.add(Body::kinematic(Shape::cuboid(xyz(3.0, 0.5, 3.0))).at(xy(0.0, -0.5)));
    let rider = world.add(Body::dynamic(cube(0.2)).at(xy(1.0, 0.2)));
    let mut seats = Vec::new();
    for step in 0..1500 {
        let time = step as f32 * DT;
        let spin = match D::AXES {
            2 => about_z(0.4 * (2.0 * time).cos() * time.min(1.0)),
            _ => D::Angular::axis(1) * (0.5 * time).min(1.5),
        };
        world.body_mut(support)?.set_angular_velocity(spin)?;
        world.run(DT);
        seats.push(world.body(support)?.pose().to_local(world.position(rider)));
    }
    assert_near(seats[1499], seats[300], 0.01);
    Ok(())
}

/// The platform's velocity is set in every step, and the box needs four fifths of its grip.
fn a_box_keeps_its_place_on_a_platform_that_sways<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let platform = world.add(Body::kinematic(slab(3.0, 0.5)).at(xy(0.0, -0.5)));
    let rider = world.add(Body::dynamic(slab(0.3, 0.1)).at(xy(0.0, 0.1)));
    for step in 0..600 {
        let speed = 0.4 * G * (1.0 - (step as f32 * DT).cos());
        world.body_mut(platform)?.set_velocity(xy(speed, 0.0))?;
        world.run(DT);
        assert_near(world.position(rider) - world.position(platform), xy(0.0, 0.6), 0.002);
    }
    Ok(())
}

fn a_platform_that_starts_at_once_throws_nothing<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let platform = world.add(Body::kinematic(slab(3.0, 0.5)).at(xy(0.0, -0.5)));
    let rider = world.add(Body::dynamic(cube(0.5)).at(xy(0.0, 0.5)));
    world.run(1.0);
    world.body_mut(platform)?.set_velocity(xy(0.0, 2.0))?;
    for _ in 0..60 {
        world.run(DT);
        assert_near(world.position(rider) - world.position(platform), xy(0.0, 1.0), 0.005);
    }
    Ok(())
}

/// Against a smooth wall, a thin ladder slips when the tangent of its lean passes twice the friction.
fn a_ladder_slips_at_the_angle_that_statics_gives<D: Space>() -> Outcome {
    for (tangent, slips) in [(0.95f32, false), (1.05, true)] {
        let mut world = with_floor::<D>();
        world.add(Body::fixed(cube(5.0)).at(xy(-5.0, 5.0)).friction(0.0));
        let (sin, cos) = tangent.atan().sin_cos();
        let place = xy(sin + 0.01 * cos, cos + 0.01 * sin);
        let ladder = Body::dynamic(slab(0.01, 1.0)).rotated(turned::<D>(tangent.atan()));
        let laid = vec![put(&mut world, ladder, place, 0.0)];
        world.run(5.0);
        assert_eq!(world.worst_shift(&laid) > 0.005, slips, "{}", world.worst_shift(&laid));
    }
    Ok(())
}

/// Eighteen layers of three blocks, each layer across the last.
fn wooden_tower() -> (Heap<D3>, Laid<D3>) {
    let mut world = Heap::new();
    world.add(ground().friction(0.4));
    let mut laid = Vec::new();
    for layer in 0..18u8 {
        for offset in [-0.025, 0.0, 0.025] {
            let height = 0.015 * (f32::from(layer) + 0.5);
            let (half, place) = match layer % 2 {
                0 => (xyz(0.0375, 0.0075, 0.0125), xyz(0.0, height, offset)),
                _ => (xyz(0.0125, 0.0075, 0.0375), xyz(offset, height, 0.0)),
            };
            let block = Body::dynamic(Shape::cuboid(half)).density(600.0).friction(0.4);
            laid.push(put(&mut world, block, place, 0.0));
        }
    }
    (world, laid)
}

/// It tips at atan(75 / 270) = 15.5°.
#[test]
fn a_wooden_tower_topples_where_statics_says() -> Outcome {
    let ((mut world, laid), mut degrees) = (wooden_tower(), 0.0);
    while world.worst_shift(&laid) < 0.02 && degrees < 30.0 {
        degrees += 0.5 * DT;
        tilt(&mut world, degrees)?;
        world.run(DT);
    }
    assert_share(degrees, 15.5, 0.15);
    Ok(())
}

#[test]
fn a_wooden_tower_stands_while_a_block_is_drawn_out() -> Outcome {
    let (mut world, mut laid) = wooden_tower();
    let (block, start) = laid.remove(6 * 3 + 1);
    let drag = world.pin(block, Joint::drag(start, 5.0).softness(30.0, 1.0))?;
    for step in 0..300 {
        let target = start + xy::<glam::Vec3>(0.02 * DT * step as f32, 0.0);
        world.set_joint(drag, world.joint(drag)?.get().target(target))?;
        world.run(DT);
    }
    world.run(2.0);
    assert!(world.position(block).x > 0.07, "{}", world.position(block));
    assert_within(&world, &laid, 0.002);
    Ok(())
}
