//! Bodies that roll to and fro, so that their point of contact moves.

use crate::scene::*;
use core::f32::consts::TAU;
use ishigaki::Collider;

in_2d_and_3d!(
    a_roly_poly_never_rocks_harder,
    a_plank_on_a_ball_never_rocks_harder,
    a_plank_on_a_ball_rocks_in_time_and_stays_awake,
);

/// The body's greatest spin in the next `seconds`.
fn peak_spin<D: Dim>(world: &mut Heap<D>, body: BodyId, seconds: f32) -> Result<f32, Error> {
    (0..(seconds / DT) as usize).try_fold(0.0, |peak, _| {
        world.step(DT)?;
        Ok(max(peak, world.body(body)?.angular_velocity().length()))
    })
}

/// Nothing drives the body, so it cannot pass through its lowest place faster than it first did.
fn assert_no_gain<D: Dim>(mut world: Heap<D>, body: BodyId) -> Outcome {
    world.set_sleeping(false);
    let first = peak_spin(&mut world, body, 3.0)?;
    let later = peak_spin(&mut world, body, 30.0)?;
    assert!(first > 0.02 && later <= first, "from {first} to {later} rad/s");
    Ok(())
}

fn a_roly_poly_never_rocks_harder<D: Dim>() -> Outcome {
    for spin in [0.2, 1.0, 4.0] {
        let mut world = grounded::<D>()?;
        let shell = Body::dynamic(Shape::ball(0.2)).density(100.0).at(xy(0.0, 0.2));
        let toy = world.add_body(shell)?;
        let weight = Collider::from(Shape::ball(0.05)).density(8000.0).at(xy(0.0, -0.12));
        world.add_shape(toy, weight)?;
        world.body_mut(toy)?.set_angular_velocity(about_z::<D>(spin))?;
        assert_no_gain(world, toy)?;
    }
    Ok(())
}

const RADIUS: f32 = 0.5;
const HALF_THICKNESS: f32 = 0.1;

/// A plank that lies level on a fixed ball, and rolls over it with this `spin`.
fn plank_on_a_ball<D: Dim>(half_length: f32, spin: f32) -> Result<(Heap<D>, BodyId), Error> {
    let mut world = Heap::<D>::new();
    world.add_body(Body::fixed(Shape::ball(RADIUS)).at(xy(0.0, -RADIUS)))?;
    let plank = Body::dynamic(block(half_length, HALF_THICKNESS, 0.25))
        .at(xy(0.0, HALF_THICKNESS))
        .velocity(xy(-spin * HALF_THICKNESS, 0.0))
        .angular_velocity(about_z::<D>(spin));
    let plank = world.add_body(plank)?;
    Ok((world, plank))
}

fn a_plank_on_a_ball_never_rocks_harder<D: Dim>() -> Outcome {
    for half_length in [0.25, 0.5, 2.0] {
        for spin in [0.05, 0.3] {
            let (world, plank) = plank_on_a_ball::<D>(half_length, spin)?;
            assert_no_gain(world, plank)?;
        }
    }
    Ok(())
}

fn a_plank_on_a_ball_rocks_in_time_and_stays_awake<D: Dim>() -> Outcome {
    // ω² = g (R − h) / k², with k the radius of gyration about the point of contact.
    let (half_length, spin) = (1.0, 0.3);
    let gyration_squared =
        (half_length * half_length + 4.0 * HALF_THICKNESS * HALF_THICKNESS) / 3.0;
    let period = TAU * (gyration_squared / (G * (RADIUS - HALF_THICKNESS))).sqrt();
    let (mut world, plank) = plank_on_a_ball::<D>(half_length, spin)?;
    let turning = |world: &Heap<D>| {
        world.body(plank).map(|plank| plank.angular_velocity().dot(about_z::<D>(1.0)))
    };
    // It has turned back six times after two and three quarter periods.
    let (mut turns, mut time) = (0, 0.0);
    while turns < 6 && !world.is_asleep() {
        let before = turning(&world)?;
        world.step(DT)?;
        turns += usize::from(before * turning(&world)? < 0.0);
        time += DT;
    }
    assert_near!(time / 2.75, period, 0.02 * period);
    assert!(peak_spin(&mut world, plank, period)? > 0.5 * spin);
    Ok(())
}
