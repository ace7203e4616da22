//! Touches and impacts.

use crate::support::*;
use std::collections::HashSet;

fn impact_tells_the_point_and_the_impulse<D: Space>() -> Outcome {
    for (preset, restitution) in
        [(Preset::Substep, 0.0), (Preset::Substep, 0.5), (Preset::TopDown, 0.5)]
    {
        let mut world: Heap<D> = weightless();
        world.set_preset(preset);
        world.add(ground());
        let thrown =
            ball(0.25, 3.0, 1.03).mass(2.0).velocity(xy(0.0, -4.0)).restitution(restitution);
        let thrown = world.add(thrown.report_touches(true));
        let events = world.run(1.0);
        let mut total = 0.0;
        for event in &events {
            if let Event::Impact { bodies, point, normal, impulse, .. } = *event {
                assert_near(normal, xy(0.0, if bodies[0] == thrown { -1.0 } else { 1.0 }), 1e-4);
                assert_near(point, xy(3.0, 0.0), 0.01);
                total += impulse;
            }
        }
        assert_share(total, 2.0 * 4.0 * (1.0 + restitution), 0.02);
        let impacts = events.iter().filter(|event| matches!(event, Event::Impact { .. }));
        assert_eq!(impacts.count(), 1, "{events:?}");
    }
    Ok(())
}

fn touch_lasts_through_sleep_and_ends_with_the_body<D: Space, S: Storage>() -> Outcome {
    let mut world = World::<D, S>::new();
    let floor = world.add(ground());
    let block = world.add(Body::dynamic(cube(0.5)).at(xy(0.0, 0.5)).report_touches(true));
    world.add(ball(0.5, 3.0, 2.0));
    let events = world.run(3.0);
    let [Event::TouchBegan(touch)] = events[..] else { panic!("{events:?}") };
    assert_eq!((touch.other(block), touch.other(floor)), (Some(floor), Some(block)));
    assert!(world.is_asleep());
    world.body_mut(block)?.wake();
    assert_eq!(world.run(2.0), []);
    world.remove_body(block)?;
    assert_eq!(world.run(1.0), [Event::TouchEnded(touch)]);
    Ok(())
}

/// Pours bodies through a sensor while meddling with them, then removes all.
fn commotion<D: Space, S: Storage>() -> Result<Vec<Event<D>>, Error> {
    let (mut world, mut dice): (World<D, S>, _) = (with_ground(), Dice::new());
    world.add(Body::fixed(cube(1.0)).at(xy(0.0, 1.0)).sensor(true));
    let (mut bodies, mut events) = (Vec::new(), Vec::new());
    for round in 0..240 {
        let above = dice.vector::<D::Vector>(1.0) + xy(0.0, 2.5);
        if bodies.len() < 25 {
            let body = Body::dynamic(dice.shape()).at(above).restitution(0.3);
            bodies.push(world.add(body.report_touches(round % 4 != 0)));
        }
        let body = bodies[dice.between(0.0, bodies.len() as f32 - 0.01) as usize];
        let shape = world.body(body)?.first_shape();
        let collider = world.collider(shape)?;
        match round % 11 {
            0 => world.body_mut(body)?.set_position(above)?,
            2 => world.set_collider(shape, collider.report_touches(round % 2 == 0))?,
            4 => world.set_collider(shape, collider.sensor(!collider.is_sensor()))?,
            6 => world.body_mut(body)?.set_kind([BodyKind::Fixed, BodyKind::Dynamic][round % 2])?,
            8 | 9 => {
                world.remove_body(body)?;
                bodies.retain(|&other| other != body);
            }
            _ => {}
        }
        events.extend(world.run(3.0 * DT));
    }
    world.clear();
    events.extend(world.run(DT));
    Ok(events)
}

fn every_beginning_has_one_end_in_the_same_order_on_any_storage<D: Space>() -> Outcome {
    let events = commotion::<D, Growable>()?;
    let (mut open, mut counts) = (HashSet::new(), [0; 2]);
    for event in &events {
        let (touch, sensor, begins) = match *event {
            Event::TouchBegan(touch) => (touch, false, true),
            Event::TouchEnded(touch) => (touch, false, false),
            Event::SensorEntered(touch) => (touch, true, true),
            Event::SensorLeft(touch) => (touch, true, false),
            _ => continue,
        };
        let fits =
            if begins { open.insert((touch, sensor)) } else { open.remove(&(touch, sensor)) };
        assert!(fits, "{event:?} is out of turn");
        counts[usize::from(sensor)] += 1;
    }
    assert!(open.is_empty() && counts[0] > 200 && counts[1] > 50, "{counts:?}; open: {open:?}");
    assert!(events == on_large_stack(commotion::<D, Heapless>)?);
    Ok(())
}

in_2d_and_3d!(
    impact_tells_the_point_and_the_impulse,
    every_beginning_has_one_end_in_the_same_order_on_any_storage,
);
on_each_storage!(touch_lasts_through_sleep_and_ends_with_the_body);
