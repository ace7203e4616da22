//! Shapes against each other, and several on one body.

use crate::support::*;

fn inertia_about_z<D: Dim, S: Storage>(body: BodyRef<'_, D, S>) -> f32 {
    z_part(body.inertia().times(about_z(1.0)))
}

fn every_shape_lands_on_every_other<D: Space>() -> Outcome {
    // Each reaches 0.25 m up and down; the capsule lies on its side.
    let capsule = Collider::new(Shape::capsule(0.5, 0.25)).rotated(turned::<D>(FRAC_PI_2));
    let solids = [Shape::ball(0.25).into(), cube(0.25).into(), capsule];
    let plane = Collider::new(Shape::half_space(xy(0.0, 1.0))).at(xy(0.0, 0.25));
    for lower in solids.into_iter().chain([plane]) {
        for upper in solids {
            let mut world = Heap::<D>::new();
            world.add(Body::fixed(lower));
            let body = world.add(Body::dynamic(upper).at(xy(0.0, 1.5)));
            world.run(1.0);
            let error = (world.position(body).get(1) - 0.5).abs();
            assert!(error < 0.003, "{:?} on {:?} is {error} off", upper.shape(), lower.shape());
        }
    }
    Ok(())
}

fn flat_landing_does_not_skid<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let block = world.add(Body::dynamic(cube(0.25)).at(xy(0.0, 1.25)));
    world.run(1.0);
    assert_near(world.position(block), xy(0.0, 0.25), 0.003);
    Ok(())
}

fn ball_rolls_down_a_half_space<D: Space>() -> Outcome {
    let (mut world, slope) = (Heap::<D>::new(), 0.3_f32);
    let normal: D::Vector = xy(slope.sin(), slope.cos());
    world.add(Body::fixed(Shape::half_space(normal)));
    let body = world.add(Body::dynamic(Shape::ball(0.2)).at(normal * 0.2));
    world.run(2.0);
    let speed = 2.0 * G * slope.sin() / (1.0 + D::ball(0.2).1);
    assert_share(world.velocity(body), xy(speed * slope.cos(), -speed * slope.sin()), 0.01);
    Ok(())
}

fn mass_centre_and_inertia_follow_the_shapes<D: Space, S: Storage>() -> Outcome {
    let mut world = weightless::<D, S>();
    let id = world.add(Body::dynamic(slab(1.0, 0.25)).at(xy(5.0, 0.0)).density(30.0));
    let head =
        world.add_shape(id, Collider::new(Shape::ball(0.5)).at(xy(1.5, 0.0)).density(80.0))?;
    world.add_shape(id, Collider::new(cube(3.0)).sensor(true))?;

    let (volume, roundness) = D::ball(0.5);
    let (bar, bar_inertia, ball) = (30.0, 30.0 * (4.0 + 0.25) / 12.0, 80.0 * volume);
    let center = 1.5 * ball / (bar + ball);
    let inertia =
        bar_inertia + bar * center.powi(2) + ball * (roundness * 0.25 + (1.5 - center).powi(2));
    assert_share(world.body(id)?.mass(), bar + ball, 1e-5);
    assert_near(world.body(id)?.center_of_mass(), xy(5.0 + center, 0.0), 1e-5);
    assert_share(inertia_about_z(world.body(id)?), inertia, 1e-4);

    // It spins about that centre, and not about its origin.
    world.body_mut(id)?.apply_angular_impulse(about_z(inertia * PI))?;
    world.run(1.0);
    assert_near(world.position(id), xy(5.0 + 2.0 * center, 0.0), 0.005);

    world.body_mut(id)?.set_mass(Some(7.0))?;
    assert_share(inertia_about_z(world.body(id)?), inertia * 7.0 / (bar + ball), 1e-4);
    world.body_mut(id)?.set_mass(None)?;
    world.remove_shape(head)?;
    assert_share(world.body(id)?.mass(), bar, 1e-5);
    assert_share(inertia_about_z(world.body(id)?), bar_inertia, 1e-4);
    assert_eq!(world.body(id)?.shapes().count(), 2);
    Ok(())
}

fn dumbbell_shares_its_weight_by_the_lever_rule<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let foot = Collider::new(slab(0.01, 0.1));
    let id = world.add(Body::dynamic(foot).at(xy(0.0, 0.1)));
    let heavy = world.add_shape(id, foot.at(xy(2.0, 0.0)).density(3000.0))?;
    world.run(2.0);
    let body = world.body(id)?;
    assert_eq!(body.contacts().count(), 2);
    for contact in body.contacts() {
        let share = if contact.shapes[0] == heavy { 0.75 } else { 0.25 };
        assert_share(contact.force.get(1), share * body.mass() * G, 0.02);
    }
    Ok(())
}

fn rimmed_plate_tilts_as_one_body_and_keeps_its_ball<D: Space, S: Storage>() -> Outcome {
    let mut world = World::<D, S>::new();
    let plate = world.add(Body::kinematic(slab(0.3, 0.01)).at(xy(0.0, -0.01)));
    for side in [-1.0, 1.0] {
        world.add_shape(plate, Collider::new(slab(0.01, 0.04)).at(xy(side * 0.31, 0.05)))?;
    }
    let fruit = world.add(ball(0.04, 0.0, 0.04));
    for (spin, seconds, side) in [(0.2, 1.0, -1.0), (-0.2, 2.0, 1.0)] {
        world.run(1.0);
        world.body_mut(plate)?.set_angular_velocity(about_z(spin))?;
        world.run(seconds);
        world.body_mut(plate)?.set_angular_velocity(about_z(0.0))?;
        world.run(3.0);
        let pose = world.body(plate)?.pose();
        assert_near(angle(pose), -0.2 * side, 1e-3);
        assert_near(pose.to_local(world.position(fruit)), xy(side * 0.26, 0.05), 0.002);
        assert!(world.is_asleep());
    }
    Ok(())
}

fn resizing_changes_mass_and_moves_the_neighbours<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let [lower, upper] = [0.5, 1.5].map(|y| world.add(Body::dynamic(cube(0.5)).at(xy(0.0, y))));
    let shape = world.body(lower)?.first_shape();
    for half in [0.3, 0.55_f32] {
        world.run(2.0);
        world.set_collider(shape, world.collider(shape)?.with_shape(cube(half)))?;
        assert_share(world.body(lower)?.mass(), 1000.0 * (2.0 * half).powi(D::AXES as i32), 1e-5);
        world.run(3.0);
        assert_near(world.position(upper).get(1), 2.0 * half + 0.5, 0.003);
    }
    Ok(())
}

in_2d_and_3d!(
    every_shape_lands_on_every_other,
    flat_landing_does_not_skid,
    ball_rolls_down_a_half_space,
    dumbbell_shares_its_weight_by_the_lever_rule,
    resizing_changes_mass_and_moves_the_neighbours,
);
on_each_storage!(
    mass_centre_and_inertia_follow_the_shapes,
    rimmed_plate_tilts_as_one_body_and_keeps_its_ball,
);
