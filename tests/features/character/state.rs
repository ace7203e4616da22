//! Rolling back, bad input, changes to the world, and play at random.

use super::rig::*;
use crate::support::*;

fn random_input<D: Dim>(dice: &mut Dice) -> CharacterInput<D> {
    CharacterInput::walk(dice.vector(8.0))
        .jump(dice.between(-10.0, 7.0).max(0.0))
        .crouch(dice.between(0.0, 1.0) < 0.2)
}

/// A closed room, 12 m across, that is strewn with fixed shapes and with some that are `loose`.
fn cluttered_room<D: Space, S: Storage>(world: &mut World<D, S>, dice: &mut Dice, loose: usize) {
    for (axis, side) in (0..D::AXES).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let inwards = D::Vector::axis(axis) * side;
        world.add(Body::fixed(Shape::half_space(inwards)).at(inwards * -6.0));
    }
    let hills: Vec<_> =
        (-9..=9i8).map(|x| [0.7 * f32::from(x), dice.between(-6.2, -5.2)]).collect();
    let hills = D::terrain(world, &hills, |mesh| mesh);
    world.add(Body::fixed(hills));
    let points: Vec<_> = (0..12).map(|_| dice.vector(0.6)).collect();
    let rock = world.add_hull(&points).unwrap();
    for index in 0..loose + 6 * D::AXES * (D::AXES - 1) {
        let mut pose = dice.pose::<D>(5.0);
        pose.position = pose.position * xyz::<D::Vector>(1.0, 0.25, 1.0) - xy(0.0, 4.5);
        let kind = if index < loose { BodyKind::Dynamic } else { BodyKind::Fixed };
        let shape = if index % 4 == 0 { rock } else { dice.shape() };
        world.add(Body::new(kind, shape).posed(pose).density(100.0));
    }
}

fn at_random_it_never_enters_anything_nor_outruns_its_legs<D: Level>() -> Outcome {
    let mut dice = Dice::new();
    for _ in 0..12 {
        let mut rig = Rig::<D>::plain()?;
        cluttered_room(&mut rig.world, &mut dice, 0);
        let mut grounded = 0;
        for _ in 0..50 {
            let mut was_grounded = false;
            rig.watch(0.3, random_input(&mut dice), &mut |rig, moved| {
                let body = rig.world.body(rig.hero.body()).unwrap();
                let collider = rig.world.collider(body.first_shape()).unwrap();
                let pose = body.pose().compose(&collider.local_pose());
                let others = Filter::SOLID.except(body.id());
                let near = rig.world.near_shape(collider.shape(), pose, 0.005, others);
                assert_eq!(near.unwrap().next(), None, "at {pose:?}");
                assert!(!rig.hero.is_crushed());
                let stride = (moved * xyz::<D::Vector>(1.0, 0.0, 1.0)).length();
                assert!(!was_grounded || stride < 8.0 * 1.42 * DT + 0.02, "{moved:?}");
                was_grounded = rig.is_grounded();
                grounded += u32::from(was_grounded);
            });
        }
        assert!(grounded > 150, "on the ground for {grounded} steps of 900");
    }
    Ok(())
}

fn play<D: Space, S: Storage>() -> Result<u64, Error> {
    let (mut world, mut dice) = (World::<D, S>::new(), Dice::new());
    cluttered_room(&mut world, &mut dice, 12);
    let mut hero =
        Character::new(&mut world, CharacterSettings::new(HEIGHT, RADIUS), xy(0.0, -2.0))?;
    let inputs: Vec<_> = (0..16).map(|_| random_input(&mut dice)).collect();
    let run = |world: &mut World<D, S>, hero: &mut Character<D>| {
        inputs.iter().flat_map(|&input| [input; 15]).try_for_each(|input| {
            hero.update(world, input, DT)?;
            world.step(DT).map(drop)
        })
    };
    run(&mut world, &mut hero)?;
    let (mut snapshot, mut twin) = (Snapshot::default(), hero);
    world.save(&mut snapshot);
    run(&mut world, &mut hero)?;
    let hash = world.state_hash();
    world.restore(&snapshot);
    run(&mut world, &mut twin)?;
    assert_eq!((world.state_hash(), twin), (hash, hero));
    Ok(hash)
}

fn a_snapshot_and_a_copy_roll_it_back_on_any_storage<D: Level>() -> Outcome {
    assert_eq!(play::<D, Growable>()?, on_large_stack(play::<D, Heapless>)?);
    Ok(())
}

fn bad_input_is_named_and_changes_nothing<D: Level>() -> Outcome {
    let mut rig = Rig::<D>::plain()?;
    rig.floor();
    rig.run(0.2, 1.0);
    let Rig { mut world, mut hero, .. } = rig;
    let (before, good, nan) = ((world.state_hash(), hero), hero.settings(), xy(f32::NAN, 0.0));
    let name = |result: Outcome| match result {
        Err(Error::NotFinite { what, .. } | Error::OutOfRange { what, .. }) => what,
        other => panic!("{other:?}"),
    };
    for (what, bad) in [
        ("radius", CharacterSettings::new(1.8, 0.0)),
        ("height", CharacterSettings::new(0.5, 0.3)),
        ("crouch_height", good.crouch_height(2.0)),
        ("step_height", good.step_height(-0.1)),
        ("max_slope", good.max_slope(45.0)),
        ("mass", good.mass(0.0)),
        ("acceleration", good.acceleration(f32::INFINITY)),
        ("air_acceleration", good.air_acceleration(f32::NAN)),
    ] {
        assert_eq!(name(hero.set_settings(&mut world, bad)), what);
        assert_eq!(name(Character::new(&mut world, bad, xy(0.0, 0.0)).map(drop)), what);
    }
    let still = CharacterInput::default();
    assert_eq!(name(Character::new(&mut world, good, nan).map(drop)), "position");
    assert_eq!(name(hero.update(&mut world, CharacterInput::walk(nan), DT)), "walking velocity");
    assert_eq!(name(hero.update(&mut world, still.crouch(true).jump(-1.0), DT)), "jump speed");
    assert_eq!(name(hero.update(&mut world, still, -DT)), "dt");
    assert_eq!(name(hero.launch(nan)), "velocity");
    assert_eq!(name(hero.set_gravity(Some(nan))), "gravity");
    hero.update(&mut world, still, 0.0)?;
    assert_eq!((world.state_hash(), hero), before);
    assert_eq!(world.body_count(), 2);

    world.body_mut(hero.body())?.set_kind(BodyKind::Dynamic)?;
    assert!(matches!(hero.update(&mut world, still, DT), Err(Error::Unsupported { .. })));
    world.remove_body(hero.body())?;
    assert_eq!(hero.update(&mut world, still, DT), Err(Error::BodyNotFound));
    assert_eq!(hero, before.1);
    Ok(())
}

fn it_follows_changes_to_the_world<D: Level>() -> Outcome {
    on_every_level::<D>(&|rig| {
        rig.terrain(&[[-5.0, 0.0], [5.0, 0.0]])?;
        // Put in the floor, it comes out on top, and with no speed.
        rig.put(0.1, -0.2)?;
        rig.run(2.0 * DT, 0.0);
        assert_near(rig.feet(), xy(0.1, 0.0), 0.01);
        rig.assert_held(0.0);
        assert!(rig.world.is_asleep());

        let shelf = rig.fixed([1.0, 0.1], [0.0, 2.9]);
        let above = rig.pose(0.0, 3.0, 0.0).position;
        rig.world.body_mut(rig.hero.body())?.set_position(above)?;
        rig.assert_held(0.0);
        assert_eq!(rig.hero.ground().map(|ground| ground.body), Some(shelf));
        rig.world.remove_body(shelf)?;
        rig.run(0.5, 0.0);
        assert_near(rig.feet().get(1), 3.0 - 0.5 * G * 0.25, EXACT);
        Ok(())
    })
}

in_2d_and_3d!(
    at_random_it_never_enters_anything_nor_outruns_its_legs,
    a_snapshot_and_a_copy_roll_it_back_on_any_storage,
    bad_input_is_named_and_changes_nothing,
    it_follows_changes_to_the_world,
);
