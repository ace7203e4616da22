//! Flush shapes are one surface.

use crate::support::*;

in_2d_and_3d!(
    a_hero_who_presses_on_a_tiled_wall_falls_freely,
    a_loaded_ball_rolls_over_tiles,
    a_loaded_box_slides_from_tiles_onto_a_mesh_and_up_a_ramp,
    a_ball_keeps_its_speed_within_a_row_of_one_way_tiles,
    a_wall_on_a_floor_stops_a_thin_sheet,
);

/// Lays fixed cubes of 1 m from `first`, each a `step` from the last.
fn tile<D: Dim>(
    world: &mut Heap<D>,
    first: D::Vector,
    step: D::Vector,
    count: u16,
    finish: fn(Body<D>) -> Body<D>,
) {
    for at in 0..count {
        world.add(finish(Body::fixed(cube(0.5)).at(first + step * f32::from(at))));
    }
}

fn a_hero_who_presses_on_a_tiled_wall_falls_freely<D: Space>() -> Outcome {
    for shape in [Shape::cuboid(xyz(0.3, 0.9, 0.3)), Shape::capsule(0.6, 0.3), Shape::ball(0.3)] {
        let mut world = Heap::<D>::new();
        tile(&mut world, xy(0.8, 2.0), xy(0.0, -1.0), 60, |tile| tile);
        let hero = world.add(Body::dynamic(shape).friction(0.0).lock_rotation(true));
        for _ in 0..180 {
            let falling = world.velocity(hero).get(1);
            world.body_mut(hero)?.set_velocity(xy(2.0, falling))?;
            world.step(DT)?;
        }
        assert_near(world.position(hero), xy(0.0, -0.5 * G * 9.0), 0.1);
    }
    Ok(())
}

fn a_loaded_ball_rolls_over_tiles<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    tile(&mut world, xy(0.0, -0.5), xy(1.0, 0.0), 310, |tile| tile);
    let ball = ball(0.4, 0.0, 0.4).mass(20.0).velocity(xy(30.0, 0.0));
    let ball = world.add(ball.angular_velocity(about_z(-30.0 / 0.4)));
    for _ in 0..600 {
        world.body_mut(ball)?.apply_force(xy(0.0, -1000.0))?;
        world.step(DT)?;
        assert!(world.position(ball).get(1) < 0.401, "{:?}", world.position(ball));
    }
    assert_near(world.velocity(ball).get(0), 30.0, 0.3);
    Ok(())
}

fn a_loaded_box_slides_from_tiles_onto_a_mesh_and_up_a_ramp<D: Space>() -> Outcome {
    const SLOPE: f32 = 0.1;
    let mut world = Heap::<D>::new();
    tile(&mut world, xy(-14.5, -0.5), xy(1.0, 0.0), 5, |tile| tile);
    let floor = D::terrain(&mut world, &level(), |mesh| mesh);
    world.add(Body::fixed(floor));
    let ramp = Pose::<D>::new(xy(10.0, 0.0), turned::<D>(SLOPE));
    world.add(Body::fixed(slab(10.0, 0.5)).posed(ramp.compose(&Pose::at(xy(10.0, -0.5)))));
    let sled = Body::dynamic(cube(0.3)).at(xy(-14.5, 0.3)).mass(1.0).friction(0.0);
    let sled = world.add(sled.velocity(xy(15.0, 0.0)));
    while world.position(sled).get(0) < 12.0 {
        world.body_mut(sled)?.apply_force(xy(0.0, -100.0))?;
        world.step(DT)?;
        let (place, speed) = (world.position(sled), world.velocity(sled).length());
        let climb = (place.get(1) - 0.3).max(0.0);
        assert_share(speed, (225.0 - 2.0 * (100.0 + G) * climb).sqrt(), 0.02);
    }
    Ok(())
}

fn a_ball_keeps_its_speed_within_a_row_of_one_way_tiles<D: Space>() -> Outcome {
    for rise in [5.0, 5.4, 5.6, 5.8] {
        for start in [0.0, 0.2, 0.4, 0.6, 0.8] {
            let mut world = Heap::<D>::new();
            tile(&mut world, xy(-2.0, 1.0), xy(1.0, 0.0), 10, |tile| tile.one_way(xy(0.0, 1.0)));
            // Its underside stays below their top, at 1.5 m.
            let ball = world.add(ball(0.25, start, 0.0).velocity(xy(3.0, rise)));
            world.run(1.2);
            assert_near(world.velocity(ball), xy(3.0, rise - 1.2 * G), 0.01);
        }
    }
    Ok(())
}

fn a_wall_on_a_floor_stops_a_thin_sheet<D: Space>() -> Outcome {
    let mut world = with_ground::<D, Growable>();
    world.add(Body::fixed(cube(0.5)).at(xy(2.5, 0.0)));
    let sheet = Body::dynamic(Shape::cuboid(xyz(0.2, 0.002, 0.2))).at(xy(0.0, 0.002));
    let sheet = world.add(sheet.friction(0.0).velocity(xy(3.0, 0.0)));
    world.run(1.0);
    assert_near(world.position(sheet).get(0), 1.8, 0.005);
    Ok(())
}
