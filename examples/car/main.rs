//! Drives a sprung, steered car over bumps, through a slalom and off a ramp, and films it.
//!
//!     cargo run --release --example car

mod car;
mod picture;
#[path = "../support/mod.rs"]
mod support;

use std::f32::consts::{FRAC_PI_2, PI};

use car::Car;
use ishigaki::d3::{Body, Error, Quat, Shape, Vec3, World};
use support::{Failure, film};

/// The road runs along x. These are places on it, in metres.
const SLALOM: std::ops::Range<f32> = 20.0..42.0;
const RAMP: f32 = 52.0;
const FINISH: f32 = 62.0;
/// From one post of the slalom to the next.
const POST_GAP: f32 = 11.0;

fn build_course(world: &mut World) -> Result<(), Error> {
    world.add_body(Body::fixed(Shape::half_space(Vec3::Y)).friction(1.0))?;
    // Logs, half sunk: under the left wheels, under the right ones, and under both.
    for (x, z, half_length) in
        [(6.0, -1.2, 0.9), (9.5, 1.2, 0.9), (13.0, 0.0, 2.1), (16.5, 0.0, 2.1)]
    {
        let log = Body::fixed(Shape::capsule(half_length, 0.3)).friction(1.0);
        world.add_body(log.at(Vec3::new(x, -0.16, z)).rotated(Quat::from_rotation_x(FRAC_PI_2)))?;
    }
    for x in [0.5, 1.5].map(|gaps| SLALOM.start + gaps * POST_GAP) {
        let post = Body::dynamic(Shape::cuboid(Vec3::new(0.1, 0.5, 0.1))).mass(3.0);
        world.add_body(post.at(Vec3::new(x, 0.5, -0.4 * racing_line(x))))?;
    }
    let ramp = Body::fixed(Shape::cuboid(Vec3::new(2.0, 0.4, 1.8))).friction(1.0);
    world.add_body(ramp.at(Vec3::new(RAMP, -0.08, 0.0)).rotated(Quat::from_rotation_z(0.17)))?;
    Ok(())
}

/// Where across the road the driver wants to be.
fn racing_line(x: f32) -> f32 {
    if SLALOM.contains(&x) { 1.5 * (PI * (x - SLALOM.start) / POST_GAP).sin() } else { 0.0 }
}

fn main() -> Result<(), Failure> {
    let mut world = World::new();
    build_course(&mut world)?;
    let car = Car::new(&mut world, Vec3::Y * 0.8)?;

    let mut shots = Vec::new();
    for step in 0..690 {
        // Aim at the line 4 m ahead.
        let pose = world.body(car.chassis)?.pose();
        let x = pose.position.x;
        let aim = pose.to_local(Vec3::new(x + 4.0, 0.0, racing_line(x + 4.0)));
        let steering = (-aim.z).atan2(aim.x).clamp(-0.6, 0.6);
        let speed = if x < SLALOM.end { 7.0 } else { 11.0 };
        car.drive(&mut world, if x < FINISH { speed } else { 0.0 }, steering)?;

        world.step(1.0 / 60.0)?;
        if step % 3 == 0 {
            shots.push(picture::shoot(&world, &car)?);
        }
    }
    println!("stopped after {:.1} m", world.body(car.chassis)?.position().x);
    film(&shots, "target/car/car.gif")
}
