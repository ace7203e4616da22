//! Hulls, cylinders, rounded boxes and outlines, against mechanics.

use crate::support::*;
use ishigaki::geometry::{Hull, Outline};
use ishigaki::glam::{Quat, Vec2, Vec3};

in_2d_and_3d!(
    a_stack_of_hulls_stands_and_sleeps,
    a_wedge_slides_as_friction_says,
    a_hull_tips_when_its_centre_passes_its_edge,
    rounded_shapes_rest_on_their_rounding,
    a_bevelled_slab_keeps_a_block_beneath_it,
    mortar_holds_hulls,
    a_hull_sticks_at_its_surface,
    a_fast_hull_stops_at_a_thin_wall,
);

fn a_stack_of_hulls_stands_and_sleeps<D: Space>() -> Outcome {
    let mut world = with_ground::<D, Growable>();
    let block = world.add_hull(&corners(D::Vector::splat(0.25)))?;
    let place = |level: u8| xy(0.02 * f32::from(level % 3), 0.25 + 0.5 * f32::from(level));
    let laid = (0..15)
        .map(|level| (world.add(Body::dynamic(block).at(place(level))), place(level)))
        .collect();
    assert_eq!(world.preflight().count(), 0);
    world.run(5.0);
    assert_near(world.worst_shift(&laid), 0.0, 0.005);
    assert!(world.is_asleep());
    Ok(())
}

fn a_wedge_slides_as_friction_says<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let wedge = |size: f32| {
        [(0.0, 0.0), (4.0, 0.0), (0.0, 3.0)]
            .map(|(x, y)| [-1.0, 1.0].map(|z| xyz::<D::Vector>(x, y, z) * size))
    };
    let (ramp, rider) =
        (world.add_hull(wedge(5.0).as_flattened())?, world.add_hull(wedge(-0.1).as_flattened())?);
    world.add(Body::fixed(ramp).friction(0.5));
    let body = world.add(Body::dynamic(rider).at(xy(4.4, 12.0)).friction(0.5));
    world.run(1.0);
    assert_share(world.velocity(body), xy::<D::Vector>(0.8, -0.6) * G * (0.6 - 0.5 * 0.8), 0.01);
    Ok(())
}

fn a_hull_tips_when_its_centre_passes_its_edge<D: Space>() -> Outcome {
    for (lean, stands) in [(0.96, true), (1.04, false)] {
        let mut world = with_ground::<D, Growable>();
        let sheared = corners(xyz::<D::Vector>(0.5, 1.0, 0.5))
            .into_iter()
            .map(|at| at + xy(0.5 * lean * at.get(1), 1.0));
        let shape = world.add_hull(&sheared.collect::<Vec<_>>())?;
        let body = world.add(Body::dynamic(shape));
        world.run(4.0);
        assert_eq!(angle(world.body(body)?.pose()).abs() < 0.01, stands);
    }
    Ok(())
}

fn rounded_shapes_rest_on_their_rounding<D: Space>() -> Outcome {
    let (mut world, half) = (with_ground::<D, Growable>(), xyz(0.4, 0.2, 0.3));
    let hull = world.add_geometry(&Hull::new(&corners(half)).rounded(0.1))?;
    let low = world.add(Body::dynamic(Shape::rounded_cuboid(half, 0.1)).at(xy(0.0, 0.31)));
    let high = world.add(Body::dynamic(hull).at(xy(0.1, 0.92)));
    world.run(3.0);
    assert_near(world.position(low), xy(0.0, 0.3), 0.002);
    assert_near(world.position(high), xy(0.1, 0.9), 0.003);
    assert!(world.is_asleep());
    Ok(())
}

fn a_bevelled_slab_keeps_a_block_beneath_it<D: Space>() -> Outcome {
    for offset in (-14..=14i8).map(|step| 0.2 * f32::from(step)) {
        let mut world = with_ground::<D, Growable>();
        let points = [corners(xyz(3.0, 0.2, 0.9)), corners(xyz(4.0, 0.18, 1.0))].concat();
        let shape = world.add_hull(&points)?;
        let block = world.add(Body::dynamic(cube(0.15)).at(xy(offset, 0.15)).density(8000.0));
        let slab = world.add(Body::dynamic(shape).at(xy(0.0, 1.0)).density(300.0));
        world.run(3.0);
        let local = world.body(slab)?.pose().to_local(world.position(block));
        assert!(local.get(1) < -0.33, "{offset}: {local:?}");
        assert_near(world.position(block), xy(offset, 0.15), 0.05);
    }
    Ok(())
}

fn mortar_holds_hulls<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let block = world.add_hull(&corners(D::Vector::splat(0.1)))?;
    let wall = D::terrain(&mut world, &[[0.0, -1.0], [0.0, 0.05], [0.0, 1.0]], |mesh| mesh);
    let wall = world.add(Body::fixed(wall));
    let laid: Laid<D> = [0.1, 0.3, 0.5]
        .map(|x| (world.add(Body::dynamic(block).at(xy(x, 0.0))), xy(x, 0.0)))
        .into();
    world.bond(wall, laid[0].0, Mortar::new(1e6, 1e6))?;
    assert_eq!(world.bond_touching(Mortar::new(1e6, 1e6))?, 2);
    world.run(2.0);
    assert_near(world.worst_shift(&laid), 0.0, 0.005);
    Ok(())
}

fn a_hull_sticks_at_its_surface<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let points: Vec<_> =
        corners(D::Vector::splat(0.2)).into_iter().map(|at| at + xy(3.0, 0.0)).collect();
    let (block, ceiling) =
        (world.add_hull(&points)?, D::terrain(&mut world, &level(), |mesh| mesh));
    world.add(Body::fixed(ceiling));
    let body = world.add(
        Body::dynamic(block)
            .at(xy(0.0, -0.5))
            .velocity(xy(0.0, 4.0))
            .sticky(Sticky::within(0.01).also_fixed(true)),
    );
    world.run(2.0);
    assert_eq!(world.joint_count(), 1);
    assert_near(world.body(body)?.center_of_mass(), xy(3.0, -0.2), 0.02);
    Ok(())
}

fn a_fast_hull_stops_at_a_thin_wall<D: Space>() -> Outcome {
    let mut dice = Dice::new();
    for _ in 0..1000 {
        let mut world = weightless::<D, Growable>();
        let (rock, wall) = (
            world.add_hull(&[(); 12].map(|()| dice.vector(0.1)))?,
            D::terrain(&mut world, &level(), |mesh| mesh),
        );
        world.add(Body::fixed(wall));
        let velocity = xy::<D::Vector>(0.0, -dice.between(10.0, 300.0)) + dice.vector(3.0);
        let pose = Pose { position: xy(0.0, dice.between(1.0, 2.0)), ..dice.pose::<D>(1.0) };
        let body = world.add(
            Body::dynamic(rock).posed(pose).velocity(velocity).angular_velocity(dice.vector(20.0)),
        );
        for _ in 0..20 {
            world.run(DT);
            let center = world.body(body)?.center_of_mass();
            assert!(center.get(1) > 0.0 || center.abs().fold(f32::max) > 4.9, "{center:?}");
        }
    }
    Ok(())
}

#[test]
fn a_cylinder_stands_still_on_its_end_and_on_its_side() -> Outcome {
    for (rotation, height) in [(Quat::IDENTITY, 0.5), (Quat::from_rotation_x(FRAC_PI_2), 0.3)] {
        for is_mesh in [false, true] {
            let mut world = Heap::<D3>::new();
            let mesh = D3::terrain(&mut world, &level(), |mesh| mesh);
            world.add(if is_mesh { Body::fixed(mesh) } else { ground() });
            world.set_sleeping(false);
            let start = Vec3::new(0.13, height, 0.21);
            let body = Body::dynamic(Shape::cylinder(0.5, 0.3))
                .rotated(Quat::from_rotation_y(0.4) * rotation);
            let body = world.add(body.at(start));
            world.run(60.0);
            assert_near(world.position(body), start, 0.001);
        }
    }
    Ok(())
}

#[test]
fn a_cylinder_rolls_smoothly_down_a_slope() -> Outcome {
    for is_mesh in [false, true] {
        let (mut world, slope) = (Heap::<D3>::new(), 10f32.to_radians());
        let mesh = D3::terrain(&mut world, &level(), |mesh| mesh);
        world.add(if is_mesh { Body::fixed(mesh) } else { ground() });
        world.set_gravity(xy::<Vec3>(slope.sin(), -slope.cos()) * G)?;
        let drum =
            Body::dynamic(Shape::cylinder(0.5, 0.3)).rotated(Quat::from_rotation_x(FRAC_PI_2));
        let body = world.add(drum.at(xyz(-9.0, 0.3, 0.2)));
        for _ in 0..300 {
            world.run(DT);
            assert_near(world.position(body).y, 0.3, 0.0005);
        }
        assert_share(world.velocity(body), xy(2.0 / 3.0 * G * slope.sin() * 5.0, 0.0), 0.01);
    }
    Ok(())
}

/// A cup that is 2 m wide and 1 m tall, with walls of 20 cm.
fn cup(world: &mut Heap<D2>) -> Result<Shape<D2>, Error> {
    let points = [
        (-1.0, 0.0),
        (1.0, 0.0),
        (1.0, 1.0),
        (0.8, 1.0),
        (0.8, 0.2),
        (-0.8, 0.2),
        (-0.8, 1.0),
        (-1.0, 1.0),
    ];
    world.add_geometry(&Outline::new(&points.map(Vec2::from)))
}

#[test]
fn a_dynamic_outline_holds_things_in_its_hollow() -> Outcome {
    let mut world = Heap::<D2>::new();
    let (cup, floor) = (cup(&mut world)?, D2::terrain(&mut world, &level(), |mesh| mesh));
    world.add(Body::fixed(floor));
    let lower = world.add(Body::dynamic(cup).at(xy(0.0, 0.01)));
    let inside = world.add(Body::dynamic(cube(0.2)).at(xy(0.3, 0.8)));
    let lid = world.add(Body::dynamic(cup).at(xy(0.0, 2.02)).rotated(PI));
    assert_share(world.body(lower)?.mass(), 720.0, 1e-5);
    world.run(3.0);
    assert_near(world.position(lower), Vec2::ZERO, 0.003);
    assert_near(world.position(inside), xy(0.3, 0.4), 0.003);
    assert_near(world.position(lid), xy(0.0, 2.0), 0.003);
    assert!(world.is_asleep());
    Ok(())
}

#[test]
fn nothing_snags_where_the_pieces_of_an_outline_meet() -> Outcome {
    let mut world = Heap::<D2>::new();
    let teeth =
        (0..=40u8).map(|step| xy(0.5 * f32::from(step) - 10.0, -1.0 - 0.8 * f32::from(step % 2)));
    let points: Vec<_> = teeth.chain(level().into_iter().rev().map(Vec2::from)).collect();
    let rack = world.add_geometry(&Outline::new(&points))?;
    world.add(Body::fixed(rack).friction(0.0));
    let body = world.add(Body::dynamic(cube(0.2)).at(xy(-9.0, 0.2)).velocity(xy(6.0, 0.0)));
    world.run(3.0);
    assert_near(world.velocity(body), xy(6.0, 0.0), 0.01);
    Ok(())
}

fn star(world: &mut Heap<D2>) -> Result<Shape<D2>, Error> {
    let corner =
        |at: u8| Vec2::from_angle(f32::from(at) * PI / 5.0) * [0.4, 0.18][usize::from(at % 2)];
    world.add_geometry(&Outline::new(&(0..10).map(corner).collect::<Vec<_>>()))
}

#[test]
fn a_tip_rests_in_a_notch_where_pieces_meet() -> Outcome {
    for aside in [-0.002, 0.0, 0.0005, 0.01] {
        let mut world = Heap::<D2>::new();
        let (star, wedge) =
            (star(&mut world)?, world.add_hull(&[Vec2::ZERO, xy(0.06, 0.1), xy(-0.06, 0.1)])?);
        world.add(Body::fixed(star).rotated(-FRAC_PI_2));
        let body =
            world.add(Body::dynamic(wedge).at(xy(aside, 0.28)).lock_rotation(true).friction(0.0));
        world.run(3.0);
        assert_near(world.position(body), xy(0.0, 0.18), 0.001);
        assert!(world.is_asleep());
    }
    Ok(())
}

#[test]
fn a_heap_of_stars_comes_to_rest() -> Outcome {
    let mut world = Heap::<D2>::new();
    let bin =
        D2::terrain(&mut world, &[[-1.5, 20.0], [-1.5, 0.0], [1.5, 0.0], [1.5, 20.0]], |mesh| mesh);
    let (star, mut dice) = (star(&mut world)?, Dice::new());
    world.add(Body::fixed(bin));
    for height in 1..13u8 {
        world.add(
            Body::dynamic(star)
                .at(xy(dice.between(-1.0, 1.0), height.into()))
                .rotated(dice.between(0.0, TAU)),
        );
    }
    world.run(10.0);
    assert!(world.is_asleep());
    Ok(())
}

#[test]
fn a_rod_that_pierces_a_mesh_is_pushed_back_out() -> Outcome {
    for lean in [0.05, 0.2, 0.6] {
        let mut world = Heap::<D3>::new();
        let floor = D3::terrain(&mut world, &level(), |mesh| mesh);
        world.add(Body::fixed(floor));
        let rod = Body::dynamic(Shape::cylinder(0.3, 0.015))
            .rotated(Quat::from_rotation_z(FRAC_PI_2 - lean));
        let body = world.add(rod.at(xyz(0.1, 0.006, 0.7)));
        world.run(3.0);
        assert_near(world.position(body).y, 0.015, 0.001);
    }
    Ok(())
}
