//! Bounces keep the height that restitution gives.

use crate::scene::*;

in_2d_and_3d!(
    an_elastic_ball_keeps_its_height,
    the_apex_does_not_depend_on_the_phase_of_the_step,
    a_slow_glancing_bounce_keeps_both_speeds,
);

/// The heights of a ball's underside at the tops of its first `count` bounces.
fn apexes<D: Dim>(restitution: f32, drop: f32, count: usize) -> Result<Vec<f32>, Error> {
    let mut world = grounded::<D>()?;
    let ball = Body::dynamic(Shape::ball(0.1)).restitution(restitution).friction(0.0);
    let ball = world.add_body(ball.at(xy(0.0, drop + 0.1)))?;
    let mut path = Vec::new();
    for _ in 0..90 * (count + 1) {
        world.step(DT)?;
        path.push(world.y(ball) - 0.1);
    }
    let tops = path.windows(3).filter(|y| y[0] < y[1] && y[1] >= y[2]).map(|y| y[1]);
    let tops: Vec<_> = tops.take(count).collect();
    assert_eq!(tops.len(), count);
    Ok(tops)
}

fn an_elastic_ball_keeps_its_height<D: Dim>() -> Outcome {
    let tops = apexes::<D>(1.0, 2.0, 20)?;
    assert!(tops.iter().all(|&top| top <= 2.02) && tops[19] >= 1.9, "{tops:?}");
    Ok(())
}

fn the_apex_does_not_depend_on_the_phase_of_the_step<D: Dim>() -> Outcome {
    for restitution in [0.5, 0.8] {
        for drop in (190..=210).map(|centimetres| centimetres as f32 / 100.0) {
            assert_near!(
                apexes::<D>(restitution, drop, 1)?[0] / drop,
                restitution * restitution,
                0.03,
                drop
            );
        }
    }
    Ok(())
}

fn a_slow_glancing_bounce_keeps_both_speeds<D: Dim>() -> Outcome {
    for phase in 0..16 {
        let mut world = weightless::<D>()?;
        world.set_bounce_threshold(0.0)?;
        world.add_body(slab(10.0))?;
        let ball = Body::dynamic(Shape::ball(0.015)).restitution(1.0).friction(0.0);
        let height = 0.1 + 0.3 * DT * phase as f32 / 16.0;
        let ball = world.add_body(ball.at(xy(0.0, height)).velocity(xy(2.0, -0.3)))?;
        world.run(1.0);
        assert_near!(world.motion(ball).get(0), 2.0, 0.02, phase);
        assert_near!(world.motion(ball).get(1), 0.3, 0.003, phase);
    }
    Ok(())
}
