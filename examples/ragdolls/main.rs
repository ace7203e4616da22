//! Throws ragdolls down a flight of stairs, and films them.
//!
//!     cargo run --release --example ragdolls

mod ragdoll;
#[path = "../support/mod.rs"]
mod support;

use std::collections::HashMap;

use ishigaki::d3::{Body, BodyId, Error, Pose, Quat, Shape, Vec3, World};
use support::{Camera, Colour, Failure, Solid, film, solids_of};

const STAIRS: usize = 14;
const RISE: f32 = 0.2;
const TREAD: f32 = 0.26;
const CAMERA: Camera = Camera { eye: Vec3::new(8.6, 5.0, 10.2), target: Vec3::new(2.2, 1.7, 0.0) };

/// For each doll: where it stands across the stairs, which way it faces, and its shirt.
const DOLLS: [(f32, f32, Colour); 5] = [
    (0.9, 0.2, Colour::rgb(214, 58, 44)),
    (-0.9, 3.0, Colour::rgb(245, 185, 50)),
    (0.0, 1.3, Colour::rgb(60, 160, 110)),
    (1.0, -2.4, Colour::rgb(70, 130, 220)),
    (-0.7, -0.5, Colour::rgb(160, 90, 190)),
];
const SKIN: Colour = Colour::rgb(236, 190, 156);
const TROUSERS: Colour = Colour::rgb(58, 72, 110);

/// They go down along x, from a landing that ends at x = 0.
fn build_stairs(world: &mut World) -> Result<(), Error> {
    world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
    for stair in 0..STAIRS {
        let (front, top) = (stair as f32 * TREAD, (STAIRS - stair) as f32 * RISE);
        let half = Vec3::new((front + 1.2) / 2.0, RISE / 2.0, 2.0);
        let center = Vec3::new(front - half.x, top - half.y, 0.0);
        world.add_body(Body::fixed(Shape::cuboid(half)).at(center).friction(0.4))?;
    }
    Ok(())
}

/// Stands a doll on the landing, and shoves it, harder at the head than at the feet.
fn throw(world: &mut World, across: f32, facing: f32) -> Result<Vec<BodyId>, Error> {
    let feet = Vec3::new(-0.15, STAIRS as f32 * RISE, across);
    let bones = ragdoll::add(world, Pose::new(feet, Quat::from_rotation_y(facing)))?;
    for &bone in &bones {
        let height = world.body(bone)?.position().y - feet.y;
        world.body_mut(bone)?.set_velocity(Vec3::new(0.8 + 0.8 * height, 0.0, 0.0))?;
        world.body_mut(bone)?.set_angular_velocity(Vec3::NEG_Z * 0.8)?;
    }
    Ok(bones)
}

fn picture(world: &World, colours: &HashMap<BodyId, Colour>) -> Vec<Solid> {
    let colour = |body| colours.get(&body).copied().unwrap_or(Colour::SANDSTONE);
    world.bodies().flat_map(|body| solids_of(world, body, colour(body.id()))).collect()
}

fn main() -> Result<(), Failure> {
    let mut world = World::new();
    build_stairs(&mut world)?;

    let (mut dolls, mut colours, mut shots) = (DOLLS.into_iter(), HashMap::new(), Vec::new());
    let mut widest_gap = 0.0;
    for step in 0..480 {
        if step % 60 == 0
            && let Some((across, facing, shirt)) = dolls.next()
        {
            // In the order of the bones: the trunk and head, and then each side's arm and leg.
            let side = [shirt, SKIN, TROUSERS, TROUSERS];
            let clothes = [TROUSERS, shirt, shirt, SKIN].into_iter().chain(side).chain(side);
            colours.extend(throw(&mut world, across, facing)?.into_iter().zip(clothes));
        }
        world.step(1.0 / 60.0)?;
        for [a, b] in world.joints().map(|joint| joint.anchors()) {
            widest_gap = ishigaki::math::max(widest_gap, a.distance(b));
        }
        if step % 3 == 0 {
            shots.push((picture(&world, &colours), CAMERA));
        }
    }
    println!("{} joints, never more than {:.1} mm open", world.joint_count(), widest_gap * 1e3);
    film(&shots, "target/ragdolls/ragdolls.gif")
}
