//! Nothing passes through anything.

use crate::support::*;

in_2d_and_3d!(
    a_tumbling_pencil_stays_in_its_room,
    a_crushed_cube_stays_on_a_thin_floor,
    balls_stay_in_a_shaken_box,
    a_spinning_bar_hits_a_ball,
    a_fast_ball_does_not_pass_through_a_light_plate,
    a_motor_does_not_swing_a_flipper_through_a_ball,
    a_press_does_not_push_a_cube_through_the_floor,
    a_cube_that_is_deep_in_a_corner_comes_back_out,
);

/// The walls, 2 cm thick, of a room that reaches `half` each way from the origin.
fn walls<D: Dim>(half: f32) -> impl Iterator<Item = Collider<D>> {
    (0..2 * D::AXES).map(move |side| {
        let outwards = D::Vector::axis(side / 2) * [1.0, -1.0][side % 2];
        let size = D::Vector::splat(half + 0.02) - outwards.abs() * (half + 0.01);
        Collider::new(Shape::cuboid(size)).at(outwards * (half + 0.01))
    })
}

fn add_room<D: Dim>(
    world: &mut Heap<D>,
    make: fn(Collider<D>) -> Body<D>,
    half: f32,
) -> Result<BodyId, Error> {
    let mut walls = walls(half);
    let room = world.add_body(make(walls.next().unwrap()))?;
    walls.try_for_each(|wall| world.add_shape(room, wall).map(drop))?;
    Ok(room)
}

#[track_caller]
fn assert_inside<D: Dim>(world: &Heap<D>, room: BodyId, half: f32, body: BodyId) {
    let place = world.body(room).unwrap().pose().to_local(world.position(body));
    assert!(place.abs().fold(f32::max) < half, "{body:?} is at {place:?}");
}

fn a_tumbling_pencil_stays_in_its_room<D: Space>() -> Outcome {
    let mut dice = Dice::new();
    for shot in 0..600 {
        let (half, pencil) =
            [(2.0, Shape::capsule(0.5, 0.01)), (0.36, Shape::capsule(0.09, 0.004))][shot % 2];
        let mut world = Heap::<D>::new();
        let room = add_room(&mut world, Body::fixed, half)?;
        let velocity = dice.vector::<D::Vector>(1.0).direction().unwrap() * dice.between(2.0, 10.0);
        let pencil = Body::dynamic(pencil).posed(dice.pose(0.5 * half)).velocity(velocity);
        let pencil = world
            .add(pencil.angular_velocity(dice.vector(30.0)).restitution([0.0, 0.0, 0.5][shot % 3]));
        for _ in 0..120 {
            world.step(DT)?;
            assert_inside(&world, room, half, pencil);
        }
    }
    Ok(())
}

fn a_crushed_cube_stays_on_a_thin_floor<D: Space>() -> Outcome {
    let mut dice = Dice::new();
    for _ in 0..40 {
        let mut world = Heap::<D>::new();
        world.add(Body::fixed(Shape::cuboid(xyz(5.0, 0.01, 5.0))).at(xy(0.0, -0.01)));
        let small = world.add(Body::dynamic(cube(0.05)).at(xy(0.0, 0.05)).mass(1.0));
        let place = xy(dice.between(-0.2, 0.2), 0.85 + dice.between(0.0, 0.05));
        world.add(Body::dynamic(cube(0.25)).at(place).mass(100.0));
        for _ in 0..90 {
            world.step(DT)?;
            assert!(world.position(small).get(1) > 0.02);
        }
    }
    Ok(())
}

fn balls_stay_in_a_shaken_box<D: Space>() -> Outcome {
    let (mut world, mut dice) = (Heap::<D>::new(), Dice::new());
    let room = add_room(&mut world, Body::kinematic, 0.3)?;
    let marble = |at: u8| {
        xyz::<D::Vector>(f32::from(at % 10), f32::from(at / 10), 4.5) * 0.05
            - D::Vector::splat(0.225)
    };
    let marbles: Vec<_> =
        (0..80).map(|at| world.add(Body::dynamic(Shape::ball(0.02)).at(marble(at)))).collect();
    for _ in 0..60 {
        world.body_mut(room)?.set_velocity(dice.vector(8.0))?;
        world.body_mut(room)?.set_angular_velocity(dice.vector(15.0))?;
        for _ in 0..5 {
            world.step(DT)?;
            marbles.iter().for_each(|&marble| assert_inside(&world, room, 0.3, marble));
        }
    }
    Ok(())
}

fn a_spinning_bar_hits_a_ball<D: Space>() -> Outcome {
    let mut dice = Dice::new();
    for shot in 0..100 {
        let mut world = weightless::<D, Growable>();
        let (spin, reach, bearing) =
            (dice.between(60.0, 100.0), dice.between(0.3, 0.9), dice.between(0.3, 2.8));
        world.add(Body::kinematic(slab(1.0, 0.01)).angular_velocity(about_z(spin)));
        let restitution = [0.0, 0.8][shot % 2];
        let ball =
            ball(0.03, reach * bearing.cos(), reach * bearing.sin()).restitution(restitution);
        let ball = world.add(ball);
        // The bar comes to it within half a turn, and gives it at least its own speed there.
        world.run(PI / spin + DT);
        assert!(
            world.velocity(ball).length() > 0.9 * spin * reach,
            "{shot}: {:?}",
            world.velocity(ball)
        );
    }
    Ok(())
}

fn a_fast_ball_does_not_pass_through_a_light_plate<D: Space>() -> Outcome {
    let mut dice = Dice::new();
    for shot in 0..200 {
        let (start, height) = (dice.between(-8.0, -4.0), dice.between(-0.4, 0.4));
        // The same shot in steps a hundred times as short shows what the plate takes from the ball.
        let [found, expected] = [1, 100].map(|cuts| {
            let mut world = weightless::<D, Growable>();
            let plate = world.add(Body::dynamic(slab(0.005, 0.5)).mass(0.1));
            let ball = world.add(ball(0.05, start, height).mass(1.0).velocity(xy(200.0, 0.0)));
            (0..4 * cuts).for_each(|_| _ = world.step(DT / cuts as f32).unwrap());
            (
                world.velocity(plate).length(),
                world.position(plate).get(0) - world.position(ball).get(0),
            )
        });
        assert!(found.0 > 0.8 * expected.0, "{shot}: {found:?}, {expected:?}");
        assert!(expected.1 < 0.0 || found.1 > -0.6, "{shot}: {found:?}, {expected:?}");
    }
    Ok(())
}

fn a_press_does_not_push_a_cube_through_the_floor<D: Space>() -> Outcome {
    for speed in [0.05, 0.5, 20.0] {
        let mut world = Heap::<D>::new();
        let floor = D::terrain(&mut world, &level(), |mesh| mesh);
        world.add(Body::fixed(floor));
        let small = world.add(Body::dynamic(cube(0.05)).at(xy(0.2, 0.05)));
        world.add(Body::kinematic(slab(1.0, 0.5)).at(xy(0.0, 0.61)).velocity(xy(0.0, -speed)));
        for _ in 0..240 {
            world.step(DT)?;
            assert!(world.position(small).get(1) > 0.0, "{speed}");
        }
    }
    Ok(())
}

fn a_motor_does_not_swing_a_flipper_through_a_ball<D: Space>() -> Outcome {
    let mut dice = Dice::new();
    for shot in 0..200 {
        let mut world = weightless::<D, Growable>();
        let blade = Collider::new(Shape::capsule(0.035, 0.008))
            .at(xy(0.035, 0.0))
            .rotated(turned::<D>(FRAC_PI_2));
        let flipper = world.add(Body::dynamic(blade).mass(0.1));
        world.pin(
            flipper,
            D::hinge(D::Vector::ZERO).limits(0.0, 1.0).motor(dice.between(30.0, 45.0), 2.0),
        )?;
        let ball = ball(0.0135, dice.between(0.03, 0.055), dice.between(0.025, 0.08)).mass(0.08);
        let ball = world.add(ball.velocity(xy(0.0, -dice.between(0.5, 4.0))));
        for _ in 0..6 {
            world.step(DT)?;
            let place = world.body(flipper)?.pose().to_local(world.position(ball));
            assert!(place.get(1) > 0.0 || place.get(0) > 0.06, "{shot}: {place:?}");
            if place.get(0) > 0.06 {
                break;
            }
        }
    }
    Ok(())
}

/// A blow may leave it so, and the two walls then look like a seam.
fn a_cube_that_is_deep_in_a_corner_comes_back_out<D: Space>() -> Outcome {
    for (across, down) in [(0.03, 0.045), (0.045, 0.045), (0.06, 0.05), (0.05, 0.07), (0.08, 0.08)]
    {
        let mut world = Heap::<D>::new();
        add_room(&mut world, Body::fixed, 1.0)?;
        let cube = Body::dynamic(Shape::cuboid(D::Vector::splat(0.1))).friction(0.0);
        let cube = world.add(cube.at(xy(-0.9 - across, -0.9 - down)).velocity(xy(-1.0, -1.0)));
        world.run(1.0);
        let place = world.position(cube);
        assert!(place.abs().fold(math::max) < 0.905, "from {across}, {down} to {place:?}");
    }
    Ok(())
}
