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
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ishigaki::d3::{Body, BodyId, Preset, Shape, Threads, Vec3, World};
use ishigaki::masonry;

use film::Film;
use siege::{Ball, Direction, Structure};
use support::{Binder, Colour, Failure, Solid, between, greatest_force, heat, solids_of};

const FRAMES_A_SECOND: f32 = 60.0;
/// Tells the balls from the stones, in a saved world too.
const BALL_TAG: u64 = 1;

/// Throws iron balls at masonry, and writes a GIF and a PNG of the fall.
#[derive(Parser)]
struct Options {
    /// What to build
    #[arg(long, value_enum, default_value_t = Structure::Castle)]
    structure: Structure,
    /// Bond the bricks, so that they break in slabs
    #[arg(long, value_enum, num_args = 0..=1, default_missing_value = "cement")]
    mortar: Option<Binder>,
    /// Colour each stone by the greatest force on it
    #[arg(long)]
    loads: bool,
    /// The radius of a ball, in metres
    #[arg(long, default_value_t = siege::BALL.radius, value_parser = between(0.05, 3.0))]
    ball_radius: f32,
    /// The speed of a ball, in metres a second
    #[arg(long, default_value_t = siege::BALL.speed, value_parser = between(3.0, 300.0))]
    ball_speed: f32,
    /// How many balls to throw
    #[arg(long, default_value_t = 3)]
    balls: usize,
    /// Where the balls come from, in turn
    #[arg(long, value_enum, value_delimiter = ',', default_value = "front,side,corner")]
    from: Vec<Direction>,
    /// How long to simulate
    #[arg(long, default_value_t = 10.0, value_parser = between(0.02, 300.0))]
    seconds: f32,
    /// How many threads step the world [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// The solver's preset
    #[arg(long, value_enum, default_value_t = Solver::Substep)]
    preset: Solver,
    /// Save the world to this file at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a file that was saved, and build nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["structure", "mortar", "ball_radius", "ball_speed", "balls", "from", "preset"])]
    resume: Option<PathBuf>,
    /// The folder for the pictures
    #[arg(long, default_value = "target/demolition")]
    out: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Solver {
    Substep,
    TopDown,
}

/// The world, and each of its moving bodies with the place where it started.
struct Scene {
    world: World,
    stones: Vec<(BodyId, Vec3)>,
    balls: Vec<BodyId>,
    /// The greatest force at the start, if the stones are coloured by their loads.
    full_load: Option<f32>,
}

impl Scene {
    fn build(options: &Options) -> Result<World, Failure> {
        let mut world = World::new();
        world.set_preset(match options.preset {
            Solver::Substep => Preset::Substep,
            Solver::TopDown => Preset::TopDown,
        });
        let ground = Body::fixed(Shape::cuboid(siege::GROUND_HALF_EXTENTS));
        world.add_body(ground.at(siege::GROUND_CENTRE).friction(siege::FRICTION))?;

        let laid = options.structure.stones()?;
        for &stone in &laid {
            let body = world.stone_body(stone)?.density(siege::BRICK_DENSITY);
            world.add_body(body.friction(siege::FRICTION))?;
        }
        if let Some(binder) = options.mortar {
            world.bond_touching(binder.mortar())?;
        }
        if options.loads || laid.iter().any(|stone| stone.as_brick().is_none()) {
            world.settle()?;
        }

        let ball = Ball { radius: options.ball_radius, speed: options.ball_speed };
        for throw in siege::throws(&laid, &options.from, options.balls, ball) {
            let body = Body::dynamic(Shape::ball(ball.radius))
                .at(throw.position)
                .velocity(throw.velocity)
                .density(siege::BALL_DENSITY)
                .friction(siege::FRICTION);
            world.add_body(body.tag(BALL_TAG))?;
        }
        Ok(world)
    }

    fn new(options: &Options) -> Result<Self, Failure> {
        let world = match &options.resume {
            Some(file) => World::from_bytes(&std::fs::read(file).map_err(|why| about(file, why))?)?,
            None => Self::build(options)?,
        };
        let moving = || world.bodies().filter(|body| body.mass() > 0.0);
        let stones = moving().filter(|body| body.tag() != BALL_TAG);
        let stones = stones.map(|stone| (stone.id(), stone.position())).collect();
        let balls = moving().filter(|body| body.tag() == BALL_TAG).map(|ball| ball.id()).collect();
        let forces = world.loads().map(|load| load.force.length());
        let full_load = options.loads.then(|| forces.fold(0.0, ishigaki::math::max));
        Ok(Self { world, stones, balls, full_load })
    }

    fn draw_stones(&self) -> Result<Vec<Solid>, Failure> {
        let mut solids = Vec::new();
        for (index, &(stone, _)) in self.stones.iter().enumerate() {
            let stone = self.world.body(stone)?;
            let colour =
                self.full_load.map_or(Colour::SANDSTONE, |full| heat(greatest_force(stone) / full));
            solids.extend(solids_of(&self.world, stone, colour.varied(index + 1)));
        }
        Ok(solids)
    }

    /// Every moving body, where it is now.
    fn solids(&self) -> Result<Vec<Solid>, Failure> {
        let mut solids = self.draw_stones()?;
        for &ball in &self.balls {
            solids.extend(solids_of(&self.world, self.world.body(ball)?, Colour::IRON));
        }
        Ok(solids)
    }

    fn bricks_displaced(&self) -> Result<usize, Failure> {
        self.stones.iter().try_fold(0, |count, &(stone, start)| {
            Ok(count
                + usize::from(
                    self.world.body(stone)?.position().distance(start) > siege::DISPLACED,
                ))
        })
    }
}

fn about(file: &Path, error: std::io::Error) -> String {
    format!("{}: {error}", file.display())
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
    let mut scene = Scene::new(options)?;
    let mut film = Film::new(&scene.draw_stones()?);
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
    writeln!(out, "bricks            {}", scene.stones.len())?;
    writeln!(out, "bricks displaced  {}", scene.bricks_displaced()?)?;
    let names = ["ms a frame", "  broadphase", "  narrowphase", "  solver", "  sleep"];
    for (name, total) in names.iter().zip(totals) {
        writeln!(out, "{name:<18}{:.2}", total.as_secs_f32() * 1000.0 / frames as f32)?;
    }
    writeln!(out, "lanes             {}", scene.world.lanes())?;
    writeln!(out, "threads           {thread_count}")?;
    writeln!(out, "state hash        {:016x}", scene.world.state_hash())?;
    if let Some(file) = &options.save {
        std::fs::write(file, scene.world.to_bytes()).map_err(|why| about(file, why))?;
        writeln!(out, "wrote {}", file.display())?;
    }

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
