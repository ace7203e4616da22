//! Builds a castle, throws iron balls at it, and films what happens. Nothing is scripted: a ball is
//! an ordinary body, eight times as dense as a brick.
//!
//! ```text
//! cargo run --release --example demolition -- --help
//! ```

mod film;
mod siege;
#[path = "../support/mod.rs"]
mod support;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ishigaki::d3::{Body, BodyId, Mortar, Preset, Shape, Threads, World};
use ishigaki::masonry;

use film::Film;
use siege::{Direction, Structure};
use support::{Colour, Failure, Solid};

const FRAMES_A_SECOND: f32 = 60.0;

/// Throws iron balls at masonry, and writes a GIF and a PNG of the fall.
#[derive(Parser)]
struct Options {
    /// What to build
    #[arg(long, value_enum, default_value_t = Structure::Castle)]
    structure: Structure,
    /// Bond the bricks, so that they break in slabs
    #[arg(long)]
    mortar: bool,
    /// How many balls to throw
    #[arg(long, default_value_t = 3)]
    balls: usize,
    /// Where the balls come from, in turn
    #[arg(long, value_enum, value_delimiter = ',', default_value = "front,side,corner")]
    from: Vec<Direction>,
    /// How long to simulate
    #[arg(long, default_value_t = 10.0, value_parser = parse_seconds)]
    seconds: f32,
    /// How many threads step the world [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// The solver's preset
    #[arg(long, value_enum, default_value_t = Solver::Substep)]
    preset: Solver,
    /// The folder for the pictures
    #[arg(long, default_value = "target/demolition")]
    out: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Solver {
    Substep,
    TopDown,
}

fn parse_seconds(text: &str) -> Result<f32, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.02..=300.0).contains(seconds));
    seconds.ok_or("give a number from 0.02 to 300")
}

/// The world, and how each of its moving bodies looked at the start: bricks first, then balls.
struct Scene {
    world: World,
    ids: Vec<BodyId>,
    start: Vec<Solid>,
    bricks: usize,
}

impl Scene {
    fn build(options: &Options) -> Result<Self, Failure> {
        let mut world = World::new();
        world.set_preset(match options.preset {
            Solver::Substep => Preset::Substep,
            Solver::TopDown => Preset::TopDown,
        });
        let ground = Body::fixed(Shape::cuboid(siege::GROUND_HALF_EXTENTS));
        world.add_body(ground.at(siege::GROUND_CENTRE).friction(siege::FRICTION))?;

        let bricks = options.structure.bricks()?;
        let (mut ids, mut start) = (Vec::new(), Vec::new());
        for brick in &bricks {
            let body = Body::dynamic(Shape::cuboid(brick.half_extents))
                .at(brick.position)
                .rotated(brick.rotation)
                .density(siege::BRICK_DENSITY)
                .friction(siege::FRICTION);
            ids.push(world.add_body(body)?);
            let colour = Colour::SANDSTONE.varied(ids.len());
            start.push(Solid::cuboid(brick.half_extents, brick.position, brick.rotation, colour));
        }
        if options.mortar {
            world.bond_touching(Mortar::new(siege::MORTAR_TENSILE, siege::MORTAR_SHEAR))?;
        }

        for throw in siege::throws(&bricks, &options.from, options.balls) {
            let body = Body::dynamic(Shape::ball(siege::BALL_RADIUS))
                .at(throw.position)
                .velocity(throw.velocity)
                .density(siege::BALL_DENSITY)
                .friction(siege::FRICTION);
            ids.push(world.add_body(body)?);
            start.push(Solid::ball(siege::BALL_RADIUS, throw.position, Colour::IRON));
        }
        Ok(Self { world, ids, start, bricks: bricks.len() })
    }

    /// Every moving body, where it is now.
    fn solids(&self) -> Result<Vec<Solid>, Failure> {
        let mut solids = self.start.clone();
        for (solid, &id) in solids.iter_mut().zip(&self.ids) {
            let body = self.world.body(id)?;
            (solid.position, solid.rotation) = (body.position(), body.rotation());
        }
        Ok(solids)
    }

    fn bricks_displaced(&self) -> Result<usize, Failure> {
        let now = self.solids()?;
        let bricks = now.iter().zip(&self.start).take(self.bricks);
        let shifts = bricks.map(|(now, start)| now.position.distance(start.position));
        Ok(shifts.filter(|&shift| shift > siege::DISPLACED).count())
    }
}

fn progress_bar(task: &'static str, length: usize) -> Result<ProgressBar, Failure> {
    let style = ProgressStyle::with_template("{msg:10} {bar:40} {pos}/{len}")?;
    let bar = ProgressBar::new(length as u64).with_style(style).with_message(task);
    Ok(bar.with_finish(ProgressFinish::AndClear))
}

fn run(options: &Options) -> Result<(), Failure> {
    let thread_count = match options.threads {
        Some(count) => count,
        None => std::thread::available_parallelism()?.get(),
    };
    let threads = Threads::new(thread_count)?;
    let mut scene = Scene::build(options)?;
    let mut film = Film::new(&scene.start[..scene.bricks]);
    film.shoot(scene.solids()?);

    let frames = (options.seconds * FRAMES_A_SECOND).round() as usize;
    let mut totals = [Duration::ZERO; 5];
    for frame in progress_bar("simulating", frames)?.wrap_iter(1..=frames) {
        let start = Instant::now();
        let stages = scene.world.step_on(&threads, 1.0 / FRAMES_A_SECOND)?.timings;
        let times =
            [start.elapsed(), stages.broadphase, stages.narrowphase, stages.solver, stages.sleep];
        for (total, time) in totals.iter_mut().zip(times) {
            *total += time;
        }
        if frame % film::FRAMES_A_SHOT == 0 {
            film.shoot(scene.solids()?);
        }
    }

    let mut out = std::io::stdout();
    writeln!(out, "bricks            {}", scene.bricks)?;
    writeln!(out, "bricks displaced  {}", scene.bricks_displaced()?)?;
    let names = ["ms a frame", "  broadphase", "  narrowphase", "  solver", "  sleep"];
    for (name, total) in names.iter().zip(totals) {
        writeln!(out, "{name:<18}{:.2}", total.as_secs_f32() * 1000.0 / frames as f32)?;
    }
    writeln!(out, "lanes             {}", scene.world.lanes())?;
    writeln!(out, "threads           {thread_count}")?;
    writeln!(out, "state hash        {:016x}", scene.world.state_hash())?;

    let (gif, png) = (options.out.join("demolition.gif"), options.out.join("moments.png"));
    film.save(&gif, &png, &progress_bar("drawing", 0)?)?;
    writeln!(out, "wrote {} and {}", gif.display(), png.display())?;
    Ok(())
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
