//! Drops fruit on a rimmed plate, tilts it, and draws the chains that form. Green fruit is sticky.
//!
//!     cargo run --release --example sticky_fruit

mod support;

use std::f32::consts::{PI, TAU};
use std::path::Path;

use ishigaki::d3::{Body, BodyId, Collider, Error, Quat, Shape, Sticky, Vec3, World};
use support::{Camera, Colour, Failure, Image, Solid, render};

const DT: f32 = 1.0 / 60.0;
const FRUIT_RADIUS: f32 = 0.04;
const FRUIT_COUNT: usize = 30;
const PLATE_RADIUS: f32 = 0.45;
const PLATE_HEIGHT: f32 = 0.1;
const RIM_PIECES: usize = 20;

/// One kinematic body: a board, and a ring of boxes on it.
fn add_plate(world: &mut World) -> Result<BodyId, Error> {
    let board = Shape::cuboid(Vec3::new(PLATE_RADIUS + 0.02, 0.01, PLATE_RADIUS + 0.02));
    let plate = world.add_body(Body::kinematic(board).at(Vec3::Y * PLATE_HEIGHT))?;
    let half_width = PLATE_RADIUS * (PI / RIM_PIECES as f32).tan();
    for piece in 0..RIM_PIECES {
        let angle = TAU * piece as f32 / RIM_PIECES as f32;
        let rim = Collider::new(Shape::cuboid(Vec3::new(half_width, 0.03, 0.01)))
            .at(Vec3::new(PLATE_RADIUS * angle.sin(), 0.04, PLATE_RADIUS * angle.cos()))
            .rotated(Quat::from_rotation_y(angle));
        world.add_shape(plate, rim)?;
    }
    Ok(plate)
}

/// Each falls a golden angle round from the last, and every third is sticky.
fn drop_fruit(world: &mut World, index: usize) -> Result<BodyId, Error> {
    let (angle, distance) = (2.4 * index as f32, 0.06 * (index as f32).sqrt());
    let place = Vec3::new(distance * angle.cos(), PLATE_HEIGHT + 0.25, distance * angle.sin());
    let fruit = Body::dynamic(Shape::ball(FRUIT_RADIUS)).at(place).density(900.0);
    let fruit = fruit.restitution(0.2).rolling_resistance(0.05);
    world.add_body(if index.is_multiple_of(3) { fruit.sticky(Sticky::within(0.01)) } else { fruit })
}

fn run(world: &mut World, seconds: f32) -> Result<(), Error> {
    (0..(seconds / DT).round() as usize).try_for_each(|_| world.step(DT).map(drop))
}

/// The number of fruit in each chain, longest first.
fn chains(world: &mut World, fruit: &[BodyId]) -> Result<Vec<usize>, Error> {
    let (mut seen, mut lengths) = (Vec::new(), Vec::new());
    for &first in fruit {
        if !seen.contains(&first) {
            let before = seen.len();
            seen.extend(world.joined_group(first)?);
            lengths.push(seen.len() - before);
        }
    }
    lengths.retain(|&length| length > 1);
    lengths.sort_by(|a, b| b.cmp(a));
    Ok(lengths)
}

fn picture(world: &World) -> Result<Image, Error> {
    let mut solids = Vec::new();
    for body in world.bodies() {
        let colour = match (body.sticky(), body.joints().next()) {
            (Some(_), _) => Colour::rgb(120, 200, 60),
            (None, Some(_)) => Colour::rgb(220, 50, 40),
            (None, None) => Colour::rgb(245, 175, 50),
        };
        for shape in body.shapes() {
            let collider = world.collider(shape)?;
            let pose = body.pose().compose(&collider.local_pose());
            match collider.shape() {
                Shape::Ball { radius, .. } => {
                    solids.push(Solid::ball(radius, pose.position, colour))
                }
                Shape::Cuboid { half_extents, .. } => {
                    let china = Colour::rgb(225, 228, 235);
                    solids.push(Solid::cuboid(half_extents, pose.position, pose.rotation, china));
                }
                _ => {}
            }
        }
    }
    // A joint lies hidden between its fruit, so it is drawn as a bar across their tops.
    for joint in world.joints() {
        let (Some(a), b) = joint.bodies() else { continue };
        let (a, b) = (world.body(a)?.position(), world.body(b)?.position());
        let half_extents = Vec3::new(a.distance(b) / 2.0, 0.004, 0.004);
        let along = Quat::from_rotation_arc(Vec3::X, (b - a).normalize());
        let middle = a.midpoint(b) + Vec3::Y * FRUIT_RADIUS;
        solids.push(Solid::cuboid(half_extents, middle, along, Colour::IRON));
    }
    let camera = Camera { eye: Vec3::new(0.0, 2.0, 1.0), target: Vec3::Y * PLATE_HEIGHT };
    Ok(render(&solids, &camera, 450, 420))
}

fn main() -> Result<(), Failure> {
    let mut world = World::new();
    let plate = add_plate(&mut world)?;
    let mut fruit = Vec::new();
    for index in 0..FRUIT_COUNT {
        fruit.push(drop_fruit(&mut world, index)?);
        run(&mut world, 0.25)?;
    }
    run(&mut world, 2.0)?;
    println!("dropped: chains of {:?}", chains(&mut world, &fruit)?);
    let dropped = picture(&world)?;

    // Tilt, wait, and level again.
    for (spin, seconds) in [(0.15, 1.0), (0.0, 2.0), (-0.15, 1.0), (0.0, 3.0)] {
        world.body_mut(plate)?.set_angular_velocity(Vec3::Z * spin)?;
        run(&mut world, seconds)?;
    }
    println!("tilted:  chains of {:?}", chains(&mut world, &fruit)?);

    let path = Path::new("target/sticky_fruit/plate.png");
    Image::grid(&[dropped, picture(&world)?], 2).save_png(path)?;
    println!("{}", path.display());
    Ok(())
}
