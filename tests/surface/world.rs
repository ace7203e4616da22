//! Settings, steps, events, queries and snapshots.

use super::Vector;
use super::dim::{
    Body, BodyId, Capacity, ContactInfo, Error, Event, Filter, Finding, FixedSnapshot, FixedStep,
    FixedWorld, Hit, Joint, Overlap, Pose, Preset, Segment, Shape, Snapshot, StepReport, Threads,
    Tick, Timings, Touch, World,
};
use crate::{DT, Outcome, assert_near};
use std::time::Instant;

/// A floor, and a ball of 1 kg and radius 0.5 with its centre at `height`.
fn scene(height: f32) -> Result<(World, [BodyId; 2]), Error> {
    let mut world = World::default();
    let floor = world.add_body(Body::fixed(Shape::half_space(Vector::Y)))?;
    let ball = Body::dynamic(Shape::ball(0.5)).mass(1.0).report_touches(true);
    let ball = world.add_body(ball.at(Vector::Y * height))?;
    Ok((world, [floor, ball]))
}

#[test]
fn settings_read_back() -> Outcome {
    let mut world = World::new();
    world.set_length_unit(100.0)?;
    world.set_gravity(Vector::X)?;
    world.set_bounce_threshold(3.0)?;
    world.set_sleeping(false);
    world.set_pair_limit(10);
    assert_eq!((world.length_unit(), world.gravity()), (100.0, Vector::X));
    assert_eq!(
        (world.bounce_threshold(), world.is_sleeping_enabled(), world.pair_limit()),
        (3.0, false, 10)
    );
    for preset in [Preset::default(), Preset::Substep, Preset::TopDown] {
        world.set_preset(preset);
        assert_eq!(world.preset(), preset);
    }
    world.solver_mut().limit_lanes(1);
    assert_eq!((world.lanes(), world.solver().lanes()), (1, 1));
    Ok(())
}

#[test]
fn a_step_reports_on_itself() -> Outcome {
    let (mut world, [floor, ball]) = scene(0.5)?;
    let mut clock = FixedStep::new(0.015625, 1)?;
    let Tick { steps, dropped, .. } = clock.advance(1.0)?;
    assert!(steps == 1 && dropped > 0.9 && clock.fraction() < 1.0);

    let start = Instant::now();
    let report: StepReport = world.step(clock.dt())?;
    let Timings { broadphase, narrowphase, solver, sleep, .. } = report.timings;
    assert!(broadphase + narrowphase + solver + sleep <= start.elapsed());
    assert_eq!((report.awake_bodies, report.touching_pairs, report.near_pairs), (1, 1, 1));
    assert_eq!([report.pairs_needed, report.events_needed, report.joints_needed], [None; 3]);
    assert!(report.had_room() && report.set_aside == 0);

    world.settle_asleep()?;
    assert!(world.is_asleep());
    let contact: ContactInfo = world.body(ball)?.contacts().next().unwrap();
    assert_eq!((contact.other, contact.shapes[0]), (floor, world.body(ball)?.first_shape()));
    assert_near(contact.normal.y, 1.0);
    assert_near(contact.force.y, 9.81);
    assert_near(contact.points()[0].y, 0.0);
    world.wake_all();
    assert!(!world.is_asleep());
    Ok(())
}

#[test]
fn events_tell_of_a_fall() -> Outcome {
    let (mut world, [floor, ball]) = scene(3.0)?;
    let hoop = world.add_body(Body::fixed(Shape::ball(0.1)).at(Vector::Y * 2.0).sensor(true))?;
    let mut told = Vec::new();
    for step in 0..90 {
        if step == 80 {
            world.remove_body(floor)?;
        }
        world.step(DT)?;
        for event in world.events() {
            match *event {
                Event::SensorEntered(Touch { bodies, shapes, .. }) => {
                    assert_eq!((bodies, world.body_of(shapes[0])?), ([hoop, ball], hoop));
                    told.push("entered");
                }
                Event::SensorLeft(touch) if touch.other(ball) == Some(hoop) => told.push("left"),
                Event::TouchBegan(touch) if touch.other(ball) == Some(floor) => told.push("began"),
                Event::TouchEnded(_) => told.push("ended"),
                Event::Impact { bodies, point, normal, impulse, .. } => {
                    assert!(bodies.contains(&ball) && point.y.abs() < 0.2 && impulse > 0.0);
                    assert_near(normal.y.abs(), 1.0);
                    told.push("impact");
                }
                Event::SetAside { body, .. } => panic!("{body:?} fell out of the world"),
                _ => {}
            }
        }
    }
    assert!(told.contains(&"impact"));
    told.retain(|&word| word != "impact");
    assert_eq!(told, ["entered", "left", "began", "ended"]);
    Ok(())
}

#[test]
fn queries_find_the_ball() -> Outcome {
    let (world, [floor, ball]) = scene(2.0)?;
    let (eye, down, probe) = (Vector::Y * 5.0, Vector::NEG_Y * 10.0, Shape::ball(0.5));
    let hit: Hit = world.cast_ray(eye, down, Filter::default())?.unwrap();
    assert_eq!((hit.body, world.body_of(hit.shape)?), (ball, ball));
    assert_near(hit.fraction, 0.25);
    assert_near(hit.point.y, 2.5);
    assert_near(hit.normal.y, 1.0);
    for (filter, seen) in [
        (Filter::SOLID.only_dynamic().sensors(true), Some(ball)),
        (Filter::SOLID.no_dynamic(), Some(floor)),
        (Filter::SOLID.except(ball), Some(floor)),
        (Filter::SOLID.layers(2), None),
    ] {
        assert_eq!(world.cast_shape(probe, Pose::at(eye), down, filter)?.map(|hit| hit.body), seen);
    }

    let center = Vector::Y * 2.0;
    for (found, gap) in [
        (world.pick(center, Filter::SOLID)?.next(), -0.5),
        (world.near_point(eye, 3.0, Filter::SOLID)?.next(), 2.5),
        (world.overlapping(probe, Pose::at(Vector::Y * 2.5), Filter::SOLID)?.next(), -0.5),
        (world.near_shape(probe, Pose::at(eye), 3.0, Filter::SOLID)?.next(), 2.0),
    ] {
        let Overlap { body, shape, distance, .. } = found.unwrap();
        assert_eq!((body, shape), (ball, hit.shape));
        assert_near(distance, gap);
    }
    Ok(())
}

#[test]
fn a_scene_is_checked_and_drawn() -> Outcome {
    let (mut world, [floor, ball]) = scene(0.25)?;
    let finding = world.preflight().next().unwrap();
    let Finding::Overlap { bodies, depth, .. } = finding else { panic!("{finding}") };
    assert!(bodies.contains(&floor) && bodies.contains(&ball));
    assert_near(depth, 0.25);
    world.body_mut(ball)?.set_position(Vector::Y)?;
    let finding = world.preflight().next();
    assert!(matches!(finding, Some(Finding::Unsupported { body, .. }) if body == ball));

    let pin = world.pin(ball, Joint::point(Vector::Y * 2.0))?;
    let mut lines: Vec<Segment> = Vec::new();
    world.outlines(|line| lines.push(line));
    assert!(lines.iter().any(|line| line.joint == Some(pin)));
    lines.retain(|line| line.body == ball && line.joint.is_none());
    assert!(lines.len() > 3 && lines.iter().all(|line| line.ends[0].distance(Vector::Y) < 0.51));
    Ok(())
}

#[test]
fn a_rollback_replays_on_any_threads() -> Outcome {
    let (mut world, _) = scene(0.5)?;
    let play = |world: &mut World, threads: &Threads| {
        assert_eq!(world.blast(Vector::X, 3.0, 5.0, Filter::SOLID)?, 1);
        (0..10).try_for_each(|_| world.step_on(threads, DT).map(drop))?;
        Ok::<u64, Error>(world.state_hash())
    };
    let (first, mut second, before) = (world.snapshot(), Snapshot::new(), world.state_hash());
    world.save(&mut second);
    let after = play(&mut world.clone(), &Threads::all())?;
    assert_ne!(before, after);
    for (snapshot, threads) in [(first, Threads::new(1)?), (second, Threads::new(2)?)] {
        world.restore(&snapshot);
        assert_eq!(threads.install(|| play(&mut world, &threads))?, after);
    }
    Ok(())
}

#[test]
fn a_fixed_world_is_a_constant() {
    static WORLD: FixedWorld<8, 32, 0, 16, 8> = FixedWorld::new();
    static SNAPSHOT: FixedSnapshot<8, 32, 0, 16, 8> = FixedSnapshot::new();
    let (world, _): (&FixedWorld<8, 32>, &FixedSnapshot<8, 32>) = (&WORLD, &SNAPSHOT);
    assert_eq!((world.body_count(), world.pair_limit()), (0, 32));
    let all = [Capacity::Bodies, Capacity::Shapes, Capacity::Pairs, Capacity::Joints];
    assert!(all.iter().all(|capacity| capacity.to_string() != Capacity::Events.to_string()));
}
