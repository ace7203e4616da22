//! How the cost of some awkward scenes grows with their size, or with their speed.

use std::f32::consts::FRAC_PI_4;
use std::hint::black_box;
use std::time::Instant;

use bench_harness::{FRAME_SECONDS, Result};
use ishigaki::d3::{Body, BodyId, Collider, Filter, Mortar, Quat, Saving, Shape, Vec3, World};

/// Takes a size, and returns seconds.
type Measure = fn(usize) -> Result<f64>;

const ROWS: &[(&str, [usize; 2], Measure)] = &[
    ("adding so many shapes to one fixed body", [5_000, 50_000], add_shapes),
    ("a blast over them", [5_000, 50_000], blast),
    ("bonding so many bricks to the ground, one by one", [10_000, 100_000], bond),
    ("a long ray at the sky, above so many fixed cubes", [10_000, 1_000_000], ray_at_the_sky),
    ("a step of 10,000 cubes, beneath so many long beams at 45°", [0, 1_000], beneath_beams),
    ("a step of 100,000 balls that fly together at so many m/s", [0, 30], flying_together),
    ("a step of a pyramid of 2,100 cubes on a platform at so many m/s", [0, 100], on_a_platform),
    ("a snapshot of a level of so many triangles", [100_000, 1_000_000], snapshot_of_level),
    ("saving and loading it, with its geometry left out", [100_000, 1_000_000], resend_level),
];

pub fn print() -> Result<()> {
    println!("\n## Growth\n\n| | sizes | ms | ms | ratio |\n|---|---|--:|--:|--:|");
    for &(label, [small, large], measure) in ROWS {
        let (before, after) = (1e3 * measure(small)?, 1e3 * measure(large)?);
        println!(
            "| {label} | {small}; {large} | {before:.4} | {after:.4} | {:.1} |",
            after / before
        );
    }
    Ok(())
}

fn timed(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// The mean of the second half of 120 steps, in none of which may pairs run out.
fn step_time(world: &mut World) -> Result<f64> {
    world.set_sleeping(false);
    let mut second = || {
        timed(|| {
            let has_room = (0..60).try_fold(true, |room, _| {
                world.step(FRAME_SECONDS).map(|report| room && report.had_room())
            });
            if has_room? { Ok(()) } else { Err("pairs ran out".into()) }
        })
    };
    second()?;
    Ok(second()? / 60.0)
}

fn cube(half: f32) -> Shape {
    Shape::cuboid(Vec3::splat(half))
}

/// So many places, 1 m apart, in a level square about the origin.
fn square(count: usize) -> impl Iterator<Item = Vec3> {
    let side = count.isqrt();
    let along = move |steps: usize| steps as f32 - 0.5 * side as f32;
    (0..count).map(move |at| Vec3::new(along(at % side), 0.0, along(at / side)))
}

fn ground(world: &mut World) -> Result<BodyId> {
    let slab = Shape::cuboid(Vec3::new(200.0, 1.0, 200.0));
    Ok(world.add_body(Body::fixed(slab).at(Vec3::NEG_Y))?)
}

fn lay_tiles(world: &mut World, count: usize) -> Result<()> {
    let floor = world.add_body(Body::fixed(cube(0.5)))?;
    for place in square(count) {
        world.add_shape(floor, Collider::new(cube(0.5)).at(place))?;
    }
    Ok(())
}

fn add_shapes(count: usize) -> Result<f64> {
    timed(|| lay_tiles(&mut World::new(), count))
}

fn blast(count: usize) -> Result<f64> {
    let mut world = World::new();
    lay_tiles(&mut world, count)?;
    timed(|| Ok(world.blast(Vec3::Y, 1000.0, 1.0, Filter::SOLID).map(drop)?))
}

fn bond(count: usize) -> Result<f64> {
    let mut world = World::new();
    let (ground, mut bricks) = (ground(&mut world)?, Vec::new());
    for place in square(count) {
        bricks.push(world.add_body(Body::dynamic(cube(0.25)).at(place.with_y(0.25)))?);
    }
    timed(|| Ok(bricks.iter().try_for_each(|&it| world.bond(ground, it, Mortar::new(1e6, 1e6)))?))
}

fn ray_at_the_sky(count: usize) -> Result<f64> {
    let mut world = World::new();
    for (at, place) in square(count).enumerate() {
        world.add_body(Body::fixed(cube(0.02 * 1.5f32.powi(at as i32 % 11))).at(place * 3.0))?;
    }
    let ray = || world.cast_ray(Vec3::Y * 2.0, black_box(Vec3::new(9e4, 3e4, 5e4)), Filter::SOLID);
    Ok(timed(|| Ok((0..100).try_for_each(|_| black_box(ray()).map(drop))?))? / 100.0)
}

fn beneath_beams(beams: usize) -> Result<f64> {
    let mut world = World::new();
    ground(&mut world)?;
    for (place, level) in square(2_000).flat_map(|place| (0..5u8).map(move |level| (place, level)))
    {
        let place = (place * 0.5).with_y(0.1 + 0.2 * f32::from(level)) + Vec3::X * 30.0;
        world.add_body(Body::dynamic(cube(0.1)).at(place))?;
    }
    for beam in 0..beams {
        let shape = Shape::cuboid(Vec3::new(70.0, 0.1, 0.1));
        let place = Vec3::new(0.3 * (beam / 100) as f32, 49.0, 0.22 * (beam % 100) as f32 - 11.0);
        world.add_body(Body::fixed(shape).at(place).rotated(Quat::from_rotation_z(FRAC_PI_4)))?;
    }
    step_time(&mut world)
}

fn flying_together(speed: usize) -> Result<f64> {
    let mut world = World::new();
    world.set_gravity(Vec3::ZERO)?;
    let velocity = Vec3::new(0.6, 0.48, 0.64) * speed as f32;
    for (place, level) in square(2_500).flat_map(|place| (0..40u8).map(move |level| (place, level)))
    {
        let place = place.with_y(level.into()) * 0.3;
        world.add_body(Body::dynamic(Shape::ball(0.1)).at(place).velocity(velocity))?;
    }
    step_time(&mut world)
}

fn on_a_platform(speed: usize) -> Result<f64> {
    let (mut world, velocity) = (World::new(), Vec3::X * speed as f32);
    let slab = Shape::cuboid(Vec3::new(20.0, 1.0, 20.0));
    let platform = world.add_body(Body::kinematic(slab).at(Vec3::NEG_Y).velocity(velocity))?;
    let mut cubes = Vec::new();
    for level in 0..18 {
        for place in square((18 - level) * (18 - level)) {
            let place = place.with_y(0.5 + level as f32) * 0.5;
            cubes.push((
                world.add_body(Body::dynamic(cube(0.25)).at(place).velocity(velocity))?,
                place,
            ));
        }
    }
    let time = step_time(&mut world)?;
    let origin = world.body(platform)?.position() + Vec3::Y;
    for (cube, place) in cubes {
        if world.body(cube)?.position().distance(origin + place) > 0.01 {
            return Err("the pyramid did not keep its shape".into());
        }
    }
    Ok(time)
}

fn level(triangles: usize) -> Result<(World, Shape)> {
    let corners = square(triangles).flat_map(|place| [place, place + Vec3::Z, place + Vec3::X]);
    let facets: Vec<_> =
        (0..triangles as u32).map(|at| [0, 1, 2].map(|corner| 3 * at + corner)).collect();
    let mut world = World::new();
    let mesh = world.add_mesh(&corners.collect::<Vec<_>>(), &facets)?;
    world.add_body(Body::fixed(mesh))?;
    Ok((world, mesh))
}

fn snapshot_of_level(triangles: usize) -> Result<f64> {
    let (world, _) = level(triangles)?;
    timed(|| {
        black_box(world.snapshot());
        Ok(())
    })
}

fn resend_level(triangles: usize) -> Result<f64> {
    let (mut world, mesh) = level(triangles)?;
    timed(|| {
        let bytes = world.to_bytes_with(Saving::whole().without_geometry(&[mesh]))?;
        if bytes.len() > 1000 {
            return Err("the level was sent".into());
        }
        Ok(world.load_bytes(&bytes).map(drop)?)
    })
}
