//! Running out of room is a defined state.

use crate::heap::peak_during;
use crate::scene::*;
use ishigaki::{Capacity, Fixed};

in_2d_and_3d!(
    adding_names_the_capacity_that_ran_out,
    balls_stay_in_a_bin_that_has_too_few_pairs,
    the_reported_number_of_pairs_is_enough,
    touches_wait_for_room_among_the_events,
    ten_thousand_bodies_at_one_point_are_bounded,
);

type Small<D> = World<D, Fixed<70, 80, 1, 4, 72>>;

fn adding_names_the_capacity_that_ran_out<D: Dim>() -> Outcome {
    let (mut world, ball) = (Small::<D>::new(), Body::dynamic(Shape::ball(0.1)));
    let bodies: Vec<_> = (0..70).map(|_| world.add_body(ball).unwrap()).collect();
    world.pin(bodies[0], Joint::point(D::Vector::ZERO))?;
    world.add_shape(bodies[0], cube(1.0))?;
    world.add_shape(bodies[0], cube(1.0))?;
    let hash = world.state_hash();
    assert_eq!(world.add_body(ball), Err(Error::Full(Capacity::Bodies)));
    assert_eq!(world.add_shape(bodies[1], cube(1.0)), Err(Error::Full(Capacity::Shapes)));
    assert_eq!(
        world.pin(bodies[1], Joint::point(D::Vector::ZERO)),
        Err(Error::Full(Capacity::Joints))
    );
    assert_eq!(world.state_hash(), hash);
    world.remove_body(bodies[5])?;
    world.add_body(ball).map(drop)
}

fn fill_bin<D: Dim, S: Storage>(world: &mut World<D, S>) -> Result<Vec<BodyId>, Error> {
    add_bin(world, 0.45)?;
    (0..64)
        .map(|index| {
            world.add_body(Body::dynamic(Shape::ball(0.1)).at(pile_place::<D>(index, 0.21)))
        })
        .collect()
}

fn balls_stay_in_a_bin_that_has_too_few_pairs<D: Dim>() -> Outcome {
    let (mut world, mut limited) = (Small::<D>::new(), Heap::<D>::new());
    let balls = fill_bin(&mut world)?;
    fill_bin(&mut limited)?;
    limited.set_pair_limit(80);
    for step in 0..600 {
        let report = world.step(DT)?;
        assert!(
            report.near_pairs <= 80 && report.pairs_needed > Some(80),
            "step {step}: {report:?}"
        );
        assert_eq!(limited.step(DT)?.pairs_needed, report.pairs_needed);
        assert_eq!(limited.state_hash(), world.state_hash());
        for place in balls.iter().map(|&ball| world.place(ball)) {
            assert!(
                place.get(1) > 0.0 && max(place.get(0).abs(), place.get(2).abs()) < 0.45,
                "step {step}: {place:?}"
            );
        }
    }
    Ok(())
}

fn the_reported_number_of_pairs_is_enough<D: Dim>() -> Outcome {
    let mut world = Heap::<D>::new();
    fill_bin(&mut world)?;
    world.set_pair_limit(80);
    for step in 0..60 {
        let mut roomy = world.clone();
        let needed = world.step(DT)?.pairs_needed.unwrap();
        roomy.set_pair_limit(needed);
        let report = roomy.step(DT)?;
        assert!(
            report.had_room() && needed <= 2 * report.near_pairs,
            "step {step}: {needed}, {report:?}"
        );
    }
    Ok(())
}

fn touches_wait_for_room_among_the_events<D: Dim>() -> Outcome {
    let mut world = Small::<D>::new();
    let ground = world.add_body(slab(20.0).report_touches(true))?;
    for x in 0..10 {
        world.add_body(Body::dynamic(cube(0.5)).at(xy(x as f32, 0.25)))?;
    }
    for ending in [false, true] {
        if ending {
            world.remove_body(ground)?;
        }
        for (needed, told) in [(Some(10), 4), (Some(6), 4), (None, 2), (None, 0)] {
            assert_eq!((world.step(DT)?.events_needed, world.events().len()), (needed, told));
            assert!(
                world.events().iter().all(|event| matches!(event, Event::TouchEnded(_)) == ending)
            );
        }
    }
    Ok(())
}

fn ten_thousand_bodies_at_one_point_are_bounded<D: Dim>() -> Outcome {
    let (outcome, bytes) = peak_during(|| {
        let mut world = grounded::<D>()?;
        for _ in 0..10_000 {
            world.add_body(Body::dynamic(Shape::ball(0.5)).at(xy(0.0, 0.5)))?;
        }
        let report = world.step(DT)?;
        assert_eq!(report.near_pairs, world.pair_limit());
        assert!(report.pairs_needed >= Some(10_000 * 9_999 / 2), "{report:?}");
        assert!(world.bodies().skip(1).all(|body| body.position().get(1) > 0.0));
        Ok(())
    });
    assert!(bytes < 600 << 20, "{bytes} bytes");
    outcome
}
