//! The readings of joints, against statics.

use crate::support::*;
use ishigaki::masonry::Arch;

/// Steps until all sleeps, which the readings must outlast.
fn sleep<D: Dim, S: Storage>(world: &mut World<D, S>) {
    world.run(10.0);
    assert!(world.is_asleep());
}

/// A block 0.5 m wide and 1 m high, far from the origin, under a sideways load of `push` times its weight.
fn pushed_block<D: Space, S: Storage>(
    push: f32,
    mortar: Option<Mortar>,
) -> Result<(Load<D>, f32), Error> {
    let mut world = with_ground::<D, S>();
    let block = Body::dynamic(slab(0.25, 0.5)).density(DENSITY).friction(0.6);
    let block = world.add(block.at(xy(40.0, 0.5)));
    mortar.map(|mortar| world.bond_touching(mortar.also_fixed(true))).transpose()?;
    world.set_gravity(xy(push * G, -G))?;
    world.settle()?;
    sleep(&mut world);
    let loads: Vec<_> = world.loads().collect();
    assert_eq!(loads, world.body(block)?.loads().collect::<Vec<_>>());
    let [load] = loads[..] else { panic!("{loads:?}") };
    let reaction = world.body(load.bodies[1])?.loads().next().unwrap();
    assert_eq!(
        (reaction.force, reaction.torque, reaction.bodies[1]),
        (-load.force, -load.torque, block)
    );
    Ok((load, world.body(block)?.mass() * G))
}

fn a_dry_bed_reads_as_statics_says<D: Space, S: Storage>() -> Outcome {
    for push in [0.0, 0.1, 0.3, 0.45] {
        let (bed, weight) = pushed_block::<D, S>(push, None)?;
        assert_share(bed.force, xy::<D::Vector>(-push, 1.0) * weight, 0.005);
        assert_near(z_part(bed.torque), 0.5 * push * weight, 0.003 * weight);
        assert_near(bed.center_of_pressure.unwrap(), xy(40.0 + 0.5 * push, 0.0), 0.003);
        assert_near(bed.normal, xy(0.0, 1.0), 0.003);
        assert_share(bed.area, 0.5, 0.001);
        assert_near(bed.sliding, push / 0.6, 0.01);
        assert_near(bed.hinging, push / 0.5, 0.01);
        assert_eq!(
            (bed.bonded, bed.cracking, bed.crushing, bed.utilization()),
            (false, 0.0, 0.0, bed.hinging.max(bed.sliding))
        );
    }
    Ok(())
}

fn a_mortared_bed_reads_the_stresses_of_a_beam<D: Space>() -> Outcome {
    for push in [0.1, 0.4, 0.8] {
        let (bed, weight) =
            pushed_block::<D, Growable>(push, Some(Mortar::new(1e5, 2e5).crushing(3e5)))?;
        // σ = N / A ± 6 M / (A t)
        let (mean, bending) = (weight / 0.5, 6.0 * 0.5 * push * weight / (0.5 * 0.5));
        assert_near(bed.cracking, (bending - mean).max(0.0) / 1e5, 0.01);
        assert_near(bed.crushing, (bending + mean) / 3e5, 0.01);
        assert_near(bed.sliding, push * mean / (2e5 + 0.6 * mean), 0.01);
        assert_near(bed.center_of_pressure.unwrap().get(0), 40.0 + 0.5 * push, 0.003);
        assert!(bed.bonded && bed.utilization() < 1.0);
    }
    Ok(())
}

#[test]
fn a_joint_hinges_towards_a_corner_and_slides_in_torsion() -> Outcome {
    let mut world: Heap<D3> = with_ground();
    let block = Body::dynamic(Shape::cuboid(xyz(0.25, 0.5, 0.5))).friction(0.6);
    let block = world.add(block.at(xy(0.0, 0.5)));
    world.set_gravity(xyz(0.1 * G, -G, 0.4 * G))?;
    sleep(&mut world);
    // The centre of pressure is a fifth of the way to one edge, and two fifths to the other.
    assert_near(world.loads().next().unwrap().hinging, 0.4, 0.01);

    world.set_gravity(xy(0.0, -G))?;
    let (mut torque, mut last_reading) = (0.0, 0.0);
    while world.body(block)?.angular_velocity().y < 0.01 {
        last_reading = world.loads().next().unwrap().sliding;
        torque += 0.01 * world.body(block)?.mass();
        world.body_mut(block)?.apply_torque(xy(0.0, torque))?;
        world.step(DT)?;
    }
    assert!(torque > 0.0 && last_reading > 0.95, "{last_reading}");
    Ok(())
}

fn mortar_that_is_pulled_has_no_center_of_pressure<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let ceiling = world.add(Body::fixed(slab(1.0, 0.5)).at(xy(0.0, 0.5)));
    let block = world.add(Body::dynamic(slab(0.25, 0.5)).density(DENSITY).at(xy(0.0, -0.5)));
    world.bond(ceiling, block, Mortar::LIME)?;
    sleep(&mut world);
    let joint = world.loads().next().unwrap();
    assert_eq!(joint.center_of_pressure, None);
    assert_share(joint.cracking, DENSITY * G / 1e5, 0.01);
    Ok(())
}

fn arch<D: Space>(thickness: f32) -> Result<(Heap<D>, Vec<BodyId>), Error> {
    let (mut world, mut stones) = (with_ground::<D, Growable>(), Vec::new());
    for stone in Arch::<D>::semicircular(5.0, 5.0 * thickness, 20).stones()? {
        let body = world.stone_body(stone)?.density(DENSITY).friction(0.6);
        stones.push(world.add(body));
    }
    world.settle()?;
    Ok((world, stones))
}

fn assert_balanced<D: Dim>(world: &Heap<D>, stones: impl Iterator<Item = BodyId>) {
    for stone in stones.map(|stone| world.body(stone).unwrap()) {
        let (weight, center) = (world.gravity() * stone.mass(), stone.center_of_mass());
        let (force, torque) =
            stone.loads().fold((weight, D::Angular::ZERO), |(force, torque), load| {
                (
                    force + load.force,
                    torque + load.torque + D::cross(load.point - center, load.force),
                )
            });
        assert_near(force.length() / weight.length(), 0.0, 0.02);
        assert_near(
            torque.length() / weight.length(),
            0.0,
            0.02 * (stone.bounds().max - center).length(),
        );
    }
}

fn the_loads_on_each_sleeping_stone_balance<D: Space>() -> Outcome {
    let (mut world, stones) = arch::<D>(0.15)?;
    world.set_gravity(xy(0.1 * G, -G))?;
    sleep(&mut world);
    assert_eq!(world.loads().count(), 21);
    assert_balanced(&world, stones.into_iter());

    let mut world: Heap<D> = with_ground();
    let laid = world.lay(Wall::<D>::new(7, 9).opening(Opening::door(2, 3, 5)).bricks()?);
    world.settle_asleep()?;
    sleep(&mut world);
    assert_balanced(&world, laid.into_iter().map(|(brick, _)| brick));
    Ok(())
}

/// The hinges of the thinnest arch are outside at the crown and the feet, and inside at 54.5° from the crown.
fn the_line_of_thrust_touches_the_faces_at_the_hinges<D: Space>() -> Outcome {
    let (mut world, _) = arch::<D>(0.108)?;
    sleep(&mut world);
    assert_eq!(world.loads().count(), 21);
    for load in world.loads() {
        let degrees = load.point.get(0).abs().atan2(load.point.get(1)).to_degrees().round();
        let outwards = (load.center_of_pressure.unwrap().length() - 5.0) / (2.5 * 0.108);
        match degrees {
            0.0 | 90.0 => assert_near(outwards, 1.0, 0.03),
            54.0 => assert_near(outwards, -1.0, 0.03),
            _ => assert!(outwards.abs() < 0.93, "{outwards} at {degrees}°"),
        }
        assert_near(load.hinging, outwards.abs(), 0.02);
    }
    Ok(())
}

on_each_storage!(a_dry_bed_reads_as_statics_says);
in_2d_and_3d!(
    a_mortared_bed_reads_the_stresses_of_a_beam,
    mortar_that_is_pulled_has_no_center_of_pressure,
    the_loads_on_each_sleeping_stone_balance,
    the_line_of_thrust_touches_the_faces_at_the_hinges,
);
