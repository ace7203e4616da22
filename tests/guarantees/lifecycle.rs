//! Ids, events and snapshots, as bodies come and go.

use crate::heap::peak_during;
use crate::scene::*;
use ishigaki::Filter;

in_2d_and_3d!(
    old_ids_never_reach_what_took_their_slot,
    a_touch_begins_once_and_ends_once,
    queries_see_edits_and_restores_at_once,
    a_twin_that_rewinds_every_step_stays_equal,
    a_reused_snapshot_allocates_nothing,
    memory_stays_flat_through_an_hour_of_churn,
);

fn old_ids_never_reach_what_took_their_slot<D: Dim>() -> Outcome {
    let mut world = Heap::<D>::new();
    let mut chain = vec![world.add_body(Body::fixed(Shape::ball(0.1)))?];
    let mut joints = Vec::new();
    for (link, depth) in [1.0, 2.0, 3.0].into_iter().enumerate() {
        chain.push(world.add_body(Body::dynamic(Shape::ball(0.1)).at(xy(0.0, -depth)))?);
        joints.push(world.add_joint(
            chain[link],
            chain[link + 1],
            Joint::point(xy(0.0, 0.5 - depth)),
        )?);
    }
    world.run_until_asleep();
    let (a, b, c, shape) = (chain[1], chain[2], chain[3], world.body(chain[2])?.first_shape());
    world.remove_body(b)?;
    let d = world.add_body(Body::dynamic(Shape::ball(0.1)).at(xy(50.0, 0.0)))?;
    assert_eq!(d.index(), b.index());

    let point = Joint::point(D::Vector::ZERO);
    let by_body = [
        world.body(b).err(),
        world.body_mut(b).err(),
        world.remove_body(b).err(),
        world.add_joint(a, b, point).err(),
        world.pin(b, point).err(),
        world.add_shape(b, cube(1.0)).err(),
    ];
    assert_eq!(by_body, [Some(Error::BodyNotFound); 6]);
    assert_eq!(
        [world.collider(shape).err(), world.remove_shape(shape).err()],
        [Some(Error::ShapeNotFound); 2]
    );
    for &joint in &joints[1..] {
        let by_joint = [
            world.joint(joint).err(),
            world.set_joint(joint, point).err(),
            world.remove_joint(joint).err(),
        ];
        assert_eq!(by_joint, [Some(Error::JointNotFound); 3]);
    }
    world.assert_fall(&[c, d]);
    assert_near!(world.y(a), -1.0, 0.005);
    Ok(())
}

fn a_touch_begins_once_and_ends_once<D: Dim>() -> Outcome {
    for sleeps in [false, true] {
        let mut world = grounded::<D>()?;
        let ball = world
            .add_body(Body::dynamic(Shape::ball(0.1)).at(xy(0.0, 0.3)).report_touches(true))?;
        let mut events = (0..60).map(|_| world.run(DT)).find(|events| !events.is_empty()).unwrap();
        if sleeps {
            events.extend(world.run_until_asleep());
            world.body_mut(ball)?.wake();
            events.extend(world.run(0.2));
        }
        world.remove_body(ball)?;
        events.extend(world.run(0.2));
        events.retain(|event| !matches!(event, Event::Impact { .. }));
        assert!(
            matches!(events[..], [Event::TouchBegan(a), Event::TouchEnded(b)] if a == b),
            "{events:?}"
        );
    }
    Ok(())
}

fn queries_see_edits_and_restores_at_once<D: Dim>() -> Outcome {
    let cast = |world: &Heap<D>| {
        world.cast_ray(xy(-5.0, 0.0), xy(10.0, 0.0), Filter::SOLID).unwrap().map(|hit| hit.body)
    };
    let mut world = Heap::<D>::new();
    let target = world.add_body(Body::fixed(cube(1.0)))?;
    assert_eq!(cast(&world), Some(target));
    let snapshot = world.snapshot();
    world.body_mut(target)?.set_position(xy(0.0, 5.0))?;
    assert_eq!(cast(&world), None);
    world.restore(&snapshot);
    assert_eq!(cast(&world), Some(target));
    Ok(())
}

fn mixed_body<D: Dim>(index: usize) -> Body<D> {
    let shape = [Shape::ball(0.2), cube(0.3), Shape::capsule(0.1, 0.1)][index % 3];
    Body::dynamic(shape).at(pile_place::<D>(index, 0.5)).report_touches(true)
}

/// 50 bodies and 5 joints in a bin.
fn mixed_pile<D: Dim>() -> Result<(Heap<D>, Vec<BodyId>), Error> {
    let mut world = Heap::<D>::new();
    add_bin(&mut world, 1.2)?;
    let bodies: Vec<_> = (0..50).map(|index| world.add_body(mixed_body(index)).unwrap()).collect();
    for pair in bodies[20..30].chunks(2) {
        world.add_joint(
            pair[0],
            pair[1],
            Joint::point((world.place(pair[0]) + world.place(pair[1])) * 0.5),
        )?;
    }
    Ok((world, bodies))
}

fn a_twin_that_rewinds_every_step_stays_equal<D: Dim>() -> Outcome {
    let (mut world, bodies) = mixed_pile::<D>()?;
    let play = |world: &mut Heap<D>, step: usize| {
        let added = (step == 103).then(|| world.add_body(mixed_body(70)).unwrap());
        if step == 105 {
            world.remove_body(bodies[22]).unwrap();
        }
        (added, world.run(DT), world.state_hash())
    };
    let mut other_scene = grounded::<D>()?;
    add_stack(&mut other_scene, 70, 0.5)?;
    other_scene.set_preset(Preset::TopDown);
    other_scene.run(DT);

    let (mut twin, mut history, mut truth) =
        (Heap::<D>::new(), vec![world.snapshot(); 8], Vec::new());
    for step in 0..600usize {
        truth.push(play(&mut world, step));
        twin.clone_from(&other_scene);
        let first = step.saturating_sub(7);
        twin.restore(&history[first % 8]);
        for (again, truth) in truth.iter().enumerate().skip(first) {
            assert_eq!(&play(&mut twin, again), truth, "step {again}");
        }
        twin.save(&mut history[(step + 1) % 8]);
    }
    Ok(())
}

fn a_reused_snapshot_allocates_nothing<D: Dim>() -> Outcome {
    let (mut world, bodies) = mixed_pile::<D>()?;
    world.run(1.0);
    let (mut snapshot, hash) = (world.snapshot(), world.state_hash());
    assert_eq!(peak_during(|| world.save(&mut snapshot)).1, 0);
    world.remove_body(bodies[3])?;
    world.add_body(mixed_body(60))?;
    world.add_body(mixed_body(61))?;
    world.run(0.5);
    assert_ne!(world.state_hash(), hash);
    assert_eq!(peak_during(|| world.restore(&snapshot)).1, 0);
    assert_eq!(world.state_hash(), hash);
    Ok(())
}

fn memory_stays_flat_through_an_hour_of_churn<D: Dim>() -> Outcome {
    let mut world = grounded::<D>()?;
    // No pile-up in the churn can pass this one, and so enlarge a buffer.
    let pile: Vec<_> =
        (0..12).map(|at| world.add_body(mixed_body(at))).collect::<Result<_, _>>()?;
    world.step(DT)?;
    pile.into_iter().try_for_each(|body| world.remove_body(body))?;
    let mut living = std::collections::VecDeque::with_capacity(16);
    // Twice a second a body is dropped, a little further along, and the oldest of eight is removed.
    let mut churn = |drops: core::ops::Range<usize>| {
        for drop in drops {
            let place = xy(drop as f32 * 0.1, 1.0);
            let body = world.add_body(mixed_body(drop).at(place))?;
            if let Some(&last) = living.back().filter(|_| drop % 4 == 0) {
                world.add_joint(last, body, Joint::rope(world.place(last), place))?;
            }
            living.push_back(body);
            if living.len() > 8 {
                world.remove_body(living.pop_front().unwrap())?;
            }
            for _ in 0..30 {
                let report = world.step(DT)?;
                assert!(report.had_room() && report.set_aside == 0);
            }
        }
        Ok::<_, Error>(())
    };
    churn(0..1200)?;
    let (outcome, growth) = peak_during(|| churn(1200..7200));
    // A leak of one byte a body would show.
    assert!(growth < 6000, "{growth} bytes gained after the first ten minutes");
    outcome
}
