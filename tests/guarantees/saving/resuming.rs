//! A world that is loaded goes on as the one that was saved.

use super::fair::{Fair, Room, Space};
use crate::scene::*;
use ishigaki::glam::Vec3;
use ishigaki::masonry::{Battlements, Castle, Dome, Tower};
use ishigaki::stages::{Constraint, Row, WithJoint};
use ishigaki::{D2, D3, Filter, JointOr, Mortar, Saving, Unreadable};
use std::collections::HashSet;
use std::mem::discriminant;

/// Before each step, the twin goes through bytes to the other storage and back.
fn it_goes_on_with_the_same_bits_on_either_storage<D: Space>() -> Outcome {
    let (mut world, mut twin) = (Heap::<D>::new(), Heap::<D>::new());
    let (mut fixed, mut buffer) = (Box::new(World::<D, Room>::new()), vec![0; 1 << 16]);
    let (mut fair, mut its_fair) = (Fair::build(&mut world)?, Fair::build(&mut twin)?);
    let (mut kinds_of_event, mut slept) = (HashSet::new(), false);
    for step in 0..150 {
        fair.prepare(&mut world, step)?;
        its_fair.prepare(&mut twin, step)?;
        let bytes = its_fair.save(&twin, Saving::whole());
        let heroes: Vec<_> = fixed.load_bytes(&bytes)?.characters().collect();
        let len = fixed.write_bytes(&mut buffer, Saving::whole().characters(&heroes))?;
        assert!(
            buffer[..len] == bytes && bytes == fair.save(&world, Saving::whole()),
            "step {step}"
        );
        let loaded = twin.load_bytes(&buffer[..len])?;
        its_fair.hero = loaded.characters().next().unwrap();
        assert!(loaded.is_exact() && its_fair.hero == fair.hero && twin.events() == world.events());

        world.step(DT)?;
        twin.step(DT)?;
        assert!(fixed.step(DT)?.had_room());
        assert_eq!([twin.state_hash(), fixed.state_hash()], [world.state_hash(); 2], "step {step}");
        assert_eq!([twin.events(), fixed.events()], [world.events(); 2]);
        let ray = |world: &Heap<D>| world.cast_ray(xy(-99.0, 1.0), xy(199.0, 0.0), Filter::SOLID);
        assert_eq!(ray(&twin), ray(&world));
        kinds_of_event.extend(world.events().iter().map(discriminant));
        slept |= world.bodies().any(|body| body.tag() == 7 && body.is_asleep());
    }
    assert_eq!((kinds_of_event.len(), slept), (9, true));
    assert_eq!(
        twin.add_hull(&[xy(0.0, 0.0), xy(1.0, 0.0), xy(0.0, 1.0), xyz(1.0, 1.0, 1.0)]).ok(),
        Some(world.add_hull(&[xy(0.0, 0.0), xy(1.0, 0.0), xy(0.0, 1.0), xyz(1.0, 1.0, 1.0)])?)
    );
    Ok(())
}

/// Equal elastic balls exchange their velocities.
fn a_sleeper_that_is_about_to_be_struck_wakes_in_time<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    world.set_gravity(Vector::ZERO)?;
    let ball = Body::dynamic(Shape::ball(0.5)).restitution(1.0);
    let sleeper = world.add_body(ball)?;
    world.settle_asleep()?;
    assert!(world.body(sleeper)?.is_asleep());
    let striker = world.add_body(ball.at(xy(-1.05, 0.0)).velocity(xy(6.0, 0.0)))?;
    let mut twin = Heap::<D>::from_bytes(&world.to_bytes_with(Saving::scene())?)?;
    (0..3).try_for_each(|_| twin.step(DT).map(drop))?;
    for (body, speed) in [(striker, 0.0), (sleeper, 6.0)] {
        assert!((twin.body(body)?.velocity().get(0) - speed).abs() < 0.06);
    }
    Ok(())
}

fn a_body_that_has_arrived_stops_in_a_world_with_no_targets<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let lift = world.add_body(Body::kinematic(Shape::ball(0.5)))?;
    world.body_mut(lift)?.move_to(ishigaki::Pose::at(xy(1.0, 0.0)))?;
    world.step(DT)?;
    let mut small = World::<D, ishigaki::Fixed<4, 4, 0, 16, 4, 0, 0, 0, 0>>::new();
    small.load_bytes(&world.to_bytes())?;
    (0..3).try_for_each(|_| small.step(DT).map(drop))?;
    assert_eq!(small.body(lift)?.position(), xy(1.0, 0.0));
    Ok(())
}

/// Its bonds, its sleepers and its open touches last, and each touch still ends exactly once.
fn the_scene_alone_loses_nothing<D: Space>() -> Outcome {
    let (mut world, mut open) = (Heap::<D>::new(), HashSet::new());
    let mut fair = Fair::build(&mut world)?;
    for step in 0..=150 {
        fair.prepare(&mut world, step)?;
        if step == 150 {
            world.clear();
        }
        if step % 3 == 0 {
            let bytes = fair.save(&world, Saving::scene());
            let before = (super::files::describe(&world), world.bond_count());
            assert!(!world.load_bytes(&bytes)?.is_exact());
            assert_eq!((super::files::describe(&world), world.bond_count()), before, "step {step}");
        }
        world.step(DT)?;
        for event in world.events() {
            let sorted = |[a, b]: [ishigaki::ShapeId; 2]| [a.min(b), a.max(b)];
            match event {
                Event::TouchBegan(it) | Event::SensorEntered(it) => {
                    assert!(open.insert(sorted(it.shapes)))
                }
                Event::TouchEnded(it) | Event::SensorLeft(it) => {
                    assert!(open.remove(&sorted(it.shapes)))
                }
                Event::BondBroke { .. } => {
                    assert!(step > 55, "the ball has not come at step {step}")
                }
                _ => {}
            }
        }
    }
    assert_eq!(open, HashSet::new());
    Ok(())
}

fn geometry_that_is_left_out_comes_from_the_world_that_loads<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let valley = [Fair::before(&mut world, 20)?.valley];
    let bytes = world.to_bytes_with(Saving::whole().without_geometry(&valley))?;
    let words = world.solid(valley[0])?.geometry().unwrap().words().len();
    assert!(bytes.len() + 4 * words < world.to_bytes().len() + 8);

    let (mut twin, mut fixed) = (Heap::<D>::new(), Box::new(World::<D, Room>::new()));
    let missing = |outcome| {
        matches!(outcome, Err(Error::Unreadable(Unreadable::MissingGeometry { index: 0, .. })))
    };
    assert!(missing(twin.load_bytes(&bytes)));
    let other = twin.add_hull(&[xy(0.0, 0.0), xy(1.0, 0.0), xy(0.0, 1.0), xyz(1.0, 1.0, 1.0)])?;
    assert!(missing(twin.load_bytes(&bytes)));
    twin.remove_geometry(other)?;
    D::shapes(&mut twin)?;
    D::shapes(&mut *fixed)?;
    for _ in 0..2 {
        twin.load_bytes(&bytes)?;
        fixed.load_bytes(&bytes)?;
        assert!(twin.to_bytes() == world.to_bytes() && fixed.to_bytes() == world.to_bytes());
    }
    assert_eq!(
        world.to_bytes_with(Saving::whole().without_geometry(&[other])),
        Err(Error::GeometryNotFound)
    );
    Ok(())
}

#[test]
fn a_buffer_that_is_too_short_says_what_is_needed() -> Outcome {
    let mut world = Heap::<D2>::new();
    Fair::before(&mut world, 20)?;
    let mut buffer = world.to_bytes();
    let len = buffer.len();
    for short in [0, 10, len / 2, len - 1] {
        let outcome = world.write_bytes(&mut buffer[..short], Saving::whole());
        assert!(matches!(outcome, Err(Error::BufferTooShort { needed, .. }) if needed == len));
    }
    assert_eq!(world.write_bytes(&mut buffer, Saving::whole()), Ok(len));
    Ok(())
}

#[test]
fn a_castle_is_small_and_stands_when_loaded_from_its_scene() -> Outcome {
    let castle = Castle::new(19, 12).battlements(Battlements::new(1, 3));
    let bricks = castle.towers(Tower::new(16, 14).rings(2)).bricks()?;
    for (sleeping, mortar) in [(false, None), (true, None), (true, Some(Mortar::LIME))] {
        let mut world = Heap::<D3>::new();
        world.set_sleeping(sleeping);
        world.add_body(Body::fixed(Shape::half_space(xy(0.0, 1.0))))?;
        for brick in bricks.clone() {
            world.add_body(Body::from(brick).density(1900.0).friction(0.6))?;
        }
        mortar.map(|mortar| world.bond_touching(mortar)).transpose()?;
        (0..60).try_for_each(|_| world.step(DT).map(drop))?;
        let scene = world.to_bytes_with(Saving::scene())?;
        let sizes = [scene.len(), world.to_bytes().len()].map(|len| len / bricks.len());
        assert!(mortar.is_some() || sizes[0] <= 128 && sizes[1] <= 900, "{sizes:?}");

        let mut twin = Heap::<D3>::from_bytes(&scene)?;
        assert_eq!(twin.is_asleep(), world.is_asleep());
        twin.wake_all();
        assert_stands_as(&mut twin, &world, 90)?;
    }
    Ok(())
}

/// For so many `steps`, a `twin` stays within 1 mm of where a `world` is now, and keeps its bonds.
fn assert_stands_as(twin: &mut Heap<D3>, world: &Heap<D3>, steps: usize) -> Outcome {
    for _ in 0..steps {
        twin.step(DT)?;
        for (a, b) in twin.bodies().zip(world.bodies()) {
            assert_near!(a.position().distance(b.position()), 0.0, 0.001);
        }
    }
    assert_eq!(twin.bond_count(), world.bond_count());
    Ok(())
}

/// Its sleepers have no forces to hold those that wake first.
#[test]
fn a_dome_that_is_loaded_asleep_takes_a_knock() -> Outcome {
    for mortar in [None, Some(Mortar::LIME.also_fixed(true))] {
        let (mut world, place) = (Heap::<D3>::new(), xyz(37.0, 5.0, -21.0));
        world.add_body(Body::fixed(Shape::half_space(xy(0.0, 1.0))).at(place))?;
        for stone in Dome::new(4.0, 0.4, 8, 16).at(place).stones()? {
            let body = world.stone_body(stone)?;
            world.add_body(body.density(2300.0).friction(0.6))?;
        }
        mortar.map(|mortar| world.bond_touching(mortar)).transpose()?;
        world.settle()?;
        (0..300).try_for_each(|_| world.step(DT).map(drop))?;

        let mut twin = Heap::<D3>::from_bytes(&world.to_bytes_with(Saving::scene())?)?;
        assert!(twin.is_asleep());
        twin.add_body(Body::dynamic(cube(0.2)).mass(2.0).at(place + Vec3::Y * 4.8))?;
        assert_stands_as(&mut twin, &world, 60)?;
    }
    Ok(())
}

#[test]
fn a_joint_of_ones_own_is_saved_by_serde() -> Outcome {
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Height(f32);

    impl Constraint<D2> for Height {
        fn attach(&mut self, _: [Pose<D2>; 2], _: f32) -> Outcome {
            Error::check_range("height", self.0, 0.0, 9.0)
        }

        fn rows(&self, [a, b]: [Pose<D2>; 2], mut add: impl FnMut(Row<D2>)) {
            add(Row::along(xy(0.0, 1.0), b.position.y - a.position.y - self.0));
        }
    }

    let [mut world, mut twin] =
        [(); 2].map(|()| World::<D2, Growable, WithJoint<Height>>::with_own_joint());
    let floor = world.add_body(Body::fixed(cube(1.0)))?;
    let ball = world.add_body(Body::dynamic(Shape::ball(0.1)).at(xy(0.0, 7.5)))?;
    let joint = world.add_joint(floor, ball, JointOr::Own(Height(7.5)))?;
    let mut bytes = world.to_bytes_with(Saving::scene())?;
    twin.load_bytes(&bytes)?;
    assert!(matches!(twin.joint(joint)?.get(), JointOr::Own(Height(7.5))));
    assert!(matches!(Heap::<D2>::from_bytes(&bytes), Err(Error::Unsupported { .. })));

    let at = bytes.windows(4).rposition(|float| float == 7.5f32.to_le_bytes()).unwrap();
    bytes[at..at + 4].copy_from_slice(&10f32.to_le_bytes());
    super::forgery::seal(&mut bytes);
    assert!(matches!(
        twin.load_bytes(&bytes),
        Err(Error::Unreadable(Unreadable::Invalid { what: "joints", .. }))
    ));
    Ok(())
}

in_2d_and_3d!(
    a_sleeper_that_is_about_to_be_struck_wakes_in_time,
    a_body_that_has_arrived_stops_in_a_world_with_no_targets,
    it_goes_on_with_the_same_bits_on_either_storage,
    the_scene_alone_loses_nothing,
    geometry_that_is_left_out_comes_from_the_world_that_loads,
);
