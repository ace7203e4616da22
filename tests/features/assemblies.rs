//! Sets of joints that branch, close loops, whip about or bear a load through a contact.

use crate::support::*;
use std::f32::consts::TAU;

in_2d_and_3d!(
    a_plank_with_welded_cubes_lands_as_one_body,
    a_windmill_turns_at_the_speed_of_its_motor,
    a_wheel_of_rods_lands_whole,
    a_long_chain_stays_closed_as_it_whips,
    a_light_bridge_holds_a_dropped_crate,
    a_joint_does_not_press_a_light_foot_into_the_ground,
);

/// How far the anchors of the worst joint are from their distance.
fn widest_gap<D: Dim>(world: &Heap<D>) -> f32 {
    let gap = |joint: JointRef<'_, D>| {
        let [a, b] = joint.anchors();
        ((b - a).length() - joint.get().get_length().unwrap_or(0.0)).abs()
    };
    world.joints().map(gap).fold(0.0, f32::max)
}

/// Steps for `seconds`, and returns the widest gap and the greatest speed of any body.
fn watch<D: Dim>(world: &mut Heap<D>, seconds: f32) -> (f32, f32) {
    (0..(seconds / DT) as usize).fold((0.0, 0.0), |(gap, speed), _| {
        world.run(DT);
        let speeds = world.bodies().map(|body| body.velocity().length());
        (widest_gap(world).max(gap), speeds.fold(speed, f32::max))
    })
}

fn spoke<D: Dim>(index: usize, count: usize) -> D::Vector {
    let (sin, cos) = (TAU * index as f32 / count as f32).sin_cos();
    xy(cos, sin)
}

fn a_plank_with_welded_cubes_lands_as_one_body<D: Space>() -> Outcome {
    for (count, mass) in [(12, 10.0), (24, 200.0)] {
        let (mut world, half): (Heap<D>, _) = (with_ground(), 0.15 * count as f32);
        let plank = world.add(Body::dynamic(slab(half, 0.05)).mass(10.0).at(xy(0.0, 0.55)));
        for x in (0..count).map(|index| 0.3 * (index as f32 + 0.5) - half) {
            let block = world.add(Body::dynamic(cube(0.1)).mass(mass).at(xy(x, 0.7)));
            world.add_joint(plank, block, Joint::weld(xy(x, 0.6)).collide(false))?;
        }
        let (gap, speed) = watch(&mut world, 3.0);
        assert!(gap < 0.001 && speed < 1.01 * (2.0 * G * 0.5).sqrt(), "{gap} m, {speed} m/s");
        assert_near(world.position(plank), xy(0.0, 0.05), 0.002);
    }
    Ok(())
}

fn a_windmill_turns_at_the_speed_of_its_motor<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let hub = world.add(ball(0.25, 0.0, 0.0).mass(100.0));
    world.pin(hub, D::hinge(xy(0.0, 0.0)).motor(1.0, 1e6))?;
    for index in 0..16 {
        let (out, angle) = (spoke::<D>(index, 16), TAU * index as f32 / 16.0);
        let blade = Body::dynamic(Shape::cuboid(xyz(0.5, 0.02, 0.1))).mass(8.0);
        let blade = world.add(blade.at(out * 0.75).rotated(turned::<D>(angle)));
        world.add_joint(hub, blade, Joint::weld(out * 0.25).collide(false))?;
    }
    let (gap, speed) = watch(&mut world, 10.0);
    assert!(gap < 0.001, "{gap} m");
    assert_share(speed, 0.75, 0.01);
    Ok(())
}

fn a_wheel_of_rods_lands_whole<D: Space>() -> Outcome {
    let (mut world, center): (Heap<D>, D::Vector) = (with_ground(), xy(0.0, 1.55));
    let bead = |world: &mut Heap<D>, place| world.add(ball(0.05, 0.0, 0.0).mass(1.0).at(place));
    let hub = bead(&mut world, center);
    let places: Vec<_> = (0..24).map(|index| center + spoke::<D>(index, 24)).collect();
    let beads: Vec<_> = places.iter().map(|&place| bead(&mut world, place)).collect();
    for (index, next) in (0..24).map(|index| (index, (index + 1) % 24)) {
        world.add_joint(hub, beads[index], Joint::rod(center, places[index]))?;
        world.add_joint(beads[index], beads[next], Joint::rod(places[index], places[next]))?;
    }
    for _ in 0..120 {
        assert!(watch(&mut world, 1.5 * DT).0 < 0.005);
        let energy = |body: BodyRef<'_, D, Growable>| {
            0.5 * body.velocity().length_squared() + G * body.position().get(1)
        };
        assert!(world.bodies().map(energy).sum::<f32>() < 25.0 * G * 1.551);
    }
    Ok(())
}

fn a_long_chain_stays_closed_as_it_whips<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let mut last = world.add(Body::fixed(Shape::ball(0.08)));
    for x in (1..=100).map(|index| 0.2 * index as f32) {
        let bead = world.add(ball(0.08, x, 0.0));
        world.add_joint(last, bead, Joint::point(xy(x - 0.1, 0.0)))?;
        last = bead;
    }
    let (gap, _) = watch(&mut world, 6.0);
    assert!(gap < 0.01, "{gap} m");
    Ok(())
}

fn a_light_bridge_holds_a_dropped_crate<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let mut last = world.add(Body::fixed(cube(0.1)).at(xy(-3.2, 0.0)));
    for x in (0..12).map(|index| 0.5 * index as f32 - 3.0) {
        let plank = Body::dynamic(Shape::cuboid(xyz(0.25, 0.04, 0.6))).mass(2.0);
        let plank = world.add(plank.at(xy(x + 0.25, 0.0)));
        world.add_joint(last, plank, D::hinge(xy(x, 0.0)).collide(false))?;
        last = plank;
    }
    world.pin(last, D::hinge(xy(3.0, 0.0)))?;
    let load = world.add(Body::dynamic(cube(0.4)).mass(500.0).at(xy(0.1, 1.44)));
    let (gap, _) = watch(&mut world, 3.0);
    assert!(gap < 0.005, "{gap} m");
    // With no gap wider than that, the 13 joints let the middle down by at most this.
    let sag = (3.0 * 13.0 * gap).sqrt();
    let height = world.position(load).get(1);
    assert!((0.43 - sag..0.45).contains(&height), "{height} m");
    Ok(())
}

fn a_joint_does_not_press_a_light_foot_into_the_ground<D: Space>() -> Outcome {
    // A ram under a ceiling, with a thousand times the foot's weight.
    let mut world: Heap<D> = with_ground();
    let foot = world.add(Body::dynamic(cube(0.1)).mass(1.0).at(xy(0.0, 0.15)));
    world.pin(foot, Joint::slider(xy(0.0, 0.15), xy(0.0, -1.0)).motor(0.2, 1000.0 * G))?;
    world.run(3.0);
    assert_near(world.position(foot), xy(0.0, 0.1), 0.002);
    Ok(())
}
