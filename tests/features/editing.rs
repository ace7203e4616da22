//! A change to a body disturbs only what it must.

use crate::support::*;

in_2d_and_3d!(
    setting_a_collider_that_is_unchanged_does_nothing,
    a_new_material_keeps_the_grip,
    mortar_outlasts_changes_of_mass_and_of_other_shapes,
);

/// A cube that grips a 30° slope.
fn on_a_slope<D: Dim>() -> Result<(Heap<D>, BodyId, ShapeId), Error> {
    let mut world = Heap::<D>::new();
    world.set_gravity(xy(0.5 * G, -0.75f32.sqrt() * G))?;
    world.add(ground().friction(1.0));
    let body = world.add(Body::dynamic(cube(0.5)).friction(1.0).at(xy(0.0, 0.5)));
    let shape = world.body(body)?.first_shape();
    Ok((world, body, shape))
}

fn setting_a_collider_that_is_unchanged_does_nothing<D: Space>() -> Outcome {
    let (mut world, _, shape) = on_a_slope::<D>()?;
    let mut untouched = world.clone();
    for _ in 0..600 {
        world.set_collider(shape, world.collider(shape)?)?;
        world.run(DT);
    }
    untouched.run(10.0);
    assert!(world.is_asleep());
    assert_eq!(world.state_hash(), untouched.state_hash());
    Ok(())
}

fn a_new_material_keeps_the_grip<D: Space>() -> Outcome {
    let (mut world, body, shape) = on_a_slope::<D>()?;
    for step in 0..600 {
        world.set_collider(shape, world.collider(shape)?.friction(1.0 + (step % 2) as f32))?;
        world.run(DT);
    }
    assert_near(world.position(body), xy(0.0, 0.5), 0.002);
    // Mixed with the ground's, this is 0.25.
    world.set_collider(shape, world.collider(shape)?.friction(0.0625))?;
    world.run(1.0);
    assert_share(world.velocity(body), xy(G * (0.5 - 0.25 * 0.75f32.sqrt()), 0.0), 0.02);
    Ok(())
}

/// Two bricks hang from the side of a post by their mortar alone.
fn mortar_outlasts_changes_of_mass_and_of_other_shapes<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    world.set_gravity(xy(0.0, -1.0))?;
    world.add(Body::fixed(cube(0.5)).at(xy(-0.75, 0.0)));
    let laid: Laid<D> = [0.0, 0.5]
        .map(|x| (world.add(Body::dynamic(cube(0.25)).at(xy(x, 0.0))), xy(x, 0.0)))
        .into();
    assert_eq!(world.bond_touching(Mortar::new(1e7, 1e7).also_fixed(true))?, 2);
    let holds = |world: &mut Heap<D>| {
        world.run(0.5);
        assert_eq!(world.bond_count(), 2);
        assert_near(world.worst_shift(&laid), 0.0, 0.003);
    };
    for &(brick, _) in &laid {
        let knob = world.add_shape(brick, Collider::new(cube(0.15)).at(xy(0.0, 0.4)))?;
        holds(&mut world);
        world.set_collider(knob, world.collider(knob)?.at(xy(0.05, -0.4)))?;
        holds(&mut world);
        world.remove_shape(knob)?;
        holds(&mut world);
        world.body_mut(brick)?.set_mass(Some(100.0))?;
        holds(&mut world);
        world.body_mut(brick)?.set_rotation_locked(true)?;
        holds(&mut world);
        world.body_mut(brick)?.set_sticky(Some(Sticky::within(0.0)))?;
        holds(&mut world);
    }
    Ok(())
}
