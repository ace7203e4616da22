//! Odd steps, uneven frames, and other units than metres.

use crate::scene::*;
use ishigaki::FixedStep;

in_2d_and_3d!(
    empty_and_invalid_steps_leave_no_trace,
    a_very_short_step_kicks_nothing,
    the_frame_rate_does_not_change_the_result,
    pixels_behave_as_metres,
);

/// Returns the top of the stack and the bob too.
fn stack_and_pendulum<D: Dim>() -> Result<(Heap<D>, [BodyId; 2]), Error> {
    let mut world = grounded::<D>()?;
    world.set_sleeping(false);
    let top = add_stack(&mut world, 5, 1.0)?;
    let bob = world.add_body(Body::dynamic(Shape::ball(0.1)).at(xy(6.0, 3.0)))?;
    world.pin(bob, Joint::point(xy(5.0, 3.0)))?;
    Ok((world, [top, bob]))
}

fn empty_and_invalid_steps_leave_no_trace<D: Dim>() -> Outcome {
    let (mut plain, _) = stack_and_pendulum::<D>()?;
    let mut pestered = plain.clone();
    for _ in 0..120 {
        pestered.step(0.0)?;
        assert!(matches!(pestered.step(-DT), Err(Error::OutOfRange { what: "dt", .. })));
        for dt in [f32::NAN, f32::INFINITY] {
            assert!(matches!(pestered.step(dt), Err(Error::NotFinite { what: "dt", .. })));
        }
        plain.step(DT)?;
        pestered.step(DT)?;
        assert_eq!(pestered.state_hash(), plain.state_hash());
    }
    Ok(())
}

fn a_very_short_step_kicks_nothing<D: Dim>() -> Outcome {
    for short in [1e-9, 1e-6, 1e-4, 1e-3] {
        let (mut plain, bodies) = stack_and_pendulum::<D>()?;
        plain.add_body(Body::dynamic(cube(1.0)).at(xy(0.1, 5.8)))?;
        let mut stuttering = plain.clone();
        for step in 0..60 {
            plain.step(DT)?;
            stuttering.step(short)?;
            stuttering.step(DT - short)?;
            for body in bodies {
                assert_near!(
                    (stuttering.place(body) - plain.place(body)).length(),
                    0.0,
                    0.02,
                    (short, step, body)
                );
            }
        }
    }
    Ok(())
}

#[test]
fn a_long_pause_is_dropped_and_reported() -> Outcome {
    let mut clock = FixedStep::new(DT, 8)?;
    let tick = clock.advance(1000.0)?;
    assert_eq!(tick.steps, 8);
    assert_near!(tick.dropped, 1000.0 - 8.0 * DT, 1e-3);
    assert_eq!(clock.advance(0.0)?.steps, 0);
    Ok(())
}

fn the_frame_rate_does_not_change_the_result<D: Dim>() -> Outcome {
    let mut states = Vec::new();
    for hertz in [30, 60, 144, 240] {
        let (mut world, mut clock) = (stack_and_pendulum::<D>()?.0, FixedStep::new(DT, 8)?);
        let mut hashes = Vec::new();
        for _ in 0..10 * hertz {
            for _ in 0..clock.advance(1.0 / hertz as f32)?.steps {
                world.step(clock.dt())?;
                hashes.push(world.state_hash());
            }
        }
        assert!((599..=601).contains(&hashes.len()));
        states.push(hashes[598]);
    }
    assert_eq!(states, [states[0]; 4]);
    Ok(())
}

fn pixels_behave_as_metres<D: Dim>() -> Outcome {
    // `y` is a metre upwards.
    let run = |y: f32| {
        let (mut world, unit) = (Heap::<D>::new(), y.abs());
        world.set_length_unit(unit)?;
        world.set_gravity(xy(0.0, -9.8 * y))?;
        world.add_body(Body::fixed(cube(10.0 * unit)).at(xy(0.0, -5.0 * y)))?;
        let faller = world.add_body(Body::dynamic(cube(unit)).at(xy(20.0 * unit, 0.0)))?;
        let cubes = [0.5, 1.55, 2.6, 3.65, 4.7].map(|height| {
            world.add_body(Body::dynamic(cube(unit)).at(xy(0.02 * height * unit, height * y)))
        });
        world.run(2.0);
        assert_near!(world.motion(faller).get(1) / y, -19.6, 0.02);
        world.remove_body(faller)?;
        world.run_until_asleep();
        Ok::<_, Error>(world.place(cubes[4]?) * xy::<D::Vector>(1.0 / unit, 1.0 / y))
    };
    assert_near!((run(-100.0)? - run(1.0)?).length(), 0.0, 0.001);
    Ok(())
}
