//! Drops rocks and logs on terrain, or on a model of yours, and films them.
//!
//!     cargo run --release --example rocks
//!     cargo run --release --example rocks -- level.glb

mod model;
#[path = "../support/mod.rs"]
mod support;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use ishigaki::d3::{Aabb, Body, Error, Quat, Shape, Vec3, World};
use ishigaki::geometry::HeightField;
use ishigaki::math::{max, sin_cos};
use model::Model;
use support::{Camera, Colour, Failure, film, solids_of};

/// The ground is scaled to be so many metres across.
const WIDTH: f32 = 24.0;
const EARTH: Colour = Colour::rgb(178, 160, 112);
const STONE: Colour = Colour::rgb(150, 150, 156);
const WOOD: Colour = Colour::rgb(150, 92, 52);

/// Drops rocks and logs on terrain, and writes target/rocks/rocks.gif.
#[derive(Parser)]
struct Options {
    /// An OBJ or glTF file with y up, to take the place of the terrain
    model: Option<PathBuf>,
}

/// A valley that falls towards the camera.
fn terrain(world: &mut World) -> Result<Shape, Error> {
    const SAMPLES: usize = 49;
    let height = |sample: usize| {
        let [x, z] = [sample % SAMPLES, sample / SAMPLES].map(|at| at as f32 / 24.0 - 1.0);
        let (ripple, rim) = (sin_cos(9.0 * x).0 * sin_cos(7.0 * z).1, sin_cos(1.5 * x).1);
        (4.0 * x * x + 3.0 * (z - 0.4) * (z - 0.4)) * (0.4 + 0.6 * rim) + 0.3 * ripple
    };
    let heights: Vec<_> = (0..SAMPLES * SAMPLES).map(height).collect();
    world.add_geometry(&HeightField::new(&heights, SAMPLES, [WIDTH / 48.0; 2]))
}

fn mesh(world: &mut World, mut model: Model) -> Result<Shape, Error> {
    let bounds = model.vertices.iter().map(|&at| Aabb { min: at, max: at }).reduce(Aabb::union);
    if let Some(Aabb { min, max }) = bounds {
        let scale = WIDTH / (max - min).max_element();
        model.vertices.iter_mut().for_each(|at| *at = (*at - min) * scale);
    }
    world.add_mesh(&model.vertices, &model.triangles)
}

/// From −1 to 1 along each axis, and evenly spread as `index` counts up.
fn scatter(index: usize) -> Vec3 {
    (Vec3::new(0.819_173, 0.671_044, 0.549_7) * index as f32).fract() * 2.0 - 1.0
}

fn run(options: Options) -> Result<(), Failure> {
    let mut world = World::new();
    let shape = match options.model {
        None => terrain(&mut world)?,
        Some(path) => Model::read(&path)
            .and_then(|model| Ok(mesh(&mut world, model)?))
            .map_err(|error| format!("cannot use {}: {error}", path.display()))?,
    };
    let Aabb { min: low, max: high } = world.solid(shape)?.bounds(&ishigaki::Pose::IDENTITY);
    let ground = world.add_body(Body::fixed(shape).at(Vec3::Y * (0.01 - low.y)).friction(0.7))?;
    world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
    let scenery = solids_of(&world, world.body(ground)?, EARTH);
    let camera = Camera::framing(&scenery, Vec3::new(0.35, 0.6, 1.0), 16.0 / 9.0);

    // Each hull serves many bodies.
    let mut kinds = vec![(Shape::cylinder(0.9, 0.25), WOOD)];
    for kind in 0..7 {
        let size = Vec3::new(1.0, 0.7, 0.85) * (0.4 + 0.06 * kind as f32);
        let points: Vec<_> =
            (0..16).map(|at| scatter(16 * kind + at + 1).normalize() * size).collect();
        kinds.push((world.add_hull(&points)?, STONE));
    }

    let (mut dropped, mut shots) = (Vec::new(), Vec::new());
    for step in 0..540 {
        if step % 2 == 0 && dropped.len() < 150 {
            let ((shape, colour), aside) = (kinds[dropped.len() % kinds.len()], scatter(step));
            let place = (low.midpoint(high) + 0.35 * (high - low) * aside)
                .with_y(max(high.y - low.y, 3.0) + 4.0);
            let body = Body::dynamic(shape).at(place).rotated(Quat::from_scaled_axis(3.0 * aside));
            dropped.push((world.add_body(body.rolling_resistance(0.05))?, colour.varied(step)));
        }
        world.step(1.0 / 60.0)?;
        if step % 3 == 0 {
            let mut solids = scenery.clone();
            for &(body, colour) in &dropped {
                solids.extend(solids_of(&world, world.body(body)?, colour));
            }
            shots.push((solids, camera));
        }
    }
    println!("{} bodies on {} triangles", dropped.len(), scenery.len());
    film(&shots, "target/rocks/rocks.gif")
}

fn main() -> ExitCode {
    run(Options::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
