//! The command line, and the experiment that it describes.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use glam::Vec2;
use ishigaki::masonry::Vault;
use ishigaki::{D3, Mortar, RefinementCap};

use crate::experiment::{Builder, Experiment, Model, Profile, RADIUS, Unknown};
use crate::support::Failure;
use crate::table::Specimen;

/// Finds where a structure falls, prints that beside the limit in theory, and draws the collapse.
#[derive(Parser)]
pub struct Options {
    /// What to build
    #[arg(value_enum, default_value_t = Structure::Arch)]
    structure: Structure,
    /// What to vary until it falls
    #[arg(long, value_enum, default_value_t = Find::Tilt)]
    find: Find,
    /// As a share of the radius of an arch, a vault or a dome, or of the height of a block
    /// [default: 0.15, and 0.25 for a block]
    #[arg(long)]
    thickness: Option<f32>,
    /// Between stones, and on the table
    #[arg(long, default_value_t = 0.6)]
    friction: f32,
    /// The stones of an arch, or of one ring of a vault or a dome
    #[arg(long, default_value_t = 20)]
    stones: u32,
    /// The angle of an arch, in degrees. Under 180, its abutments are fixed
    #[arg(long, default_value_t = 180.0)]
    embrace: f32,
    /// Of a pointed arch, as a share of its span
    #[arg(long, default_value_t = 0.75)]
    rise: f32,
    /// Of a wall or a building, in bricks
    #[arg(long, default_value_t = 6)]
    length: u32,
    /// Of a wall, a building or a dome
    #[arg(long, default_value_t = 12)]
    courses: u32,
    /// Bond the stones, and bond them to the table
    #[arg(long, value_enum)]
    mortar: Option<Binder>,
    /// The length of a pulse, or the period of a sine, which lasts for five
    #[arg(long, default_value_t = 0.5, value_parser = parse_seconds)]
    seconds: f32,
    /// Lift the cap on the solver's work: slower, and nearer to rigid
    #[arg(long)]
    no_cap: bool,
    /// Run all the cases of the manual, and print their table
    #[arg(long, exclusive = true)]
    pub validate: bool,
    /// The folder for the pictures
    #[arg(long, default_value = "target/tilt_table")]
    pub out: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Structure {
    /// Semicircular or segmental, with a radius of 5 m
    Arch,
    /// An arch with a span of 10 m
    Pointed,
    /// A semicircular barrel
    Vault,
    /// A hemisphere, with its head joints in line
    Dome,
    /// In running bond, tilted along its length
    Wall,
    /// One stone, 1 m high
    Block,
}

#[derive(Clone, Copy, ValueEnum)]
enum Find {
    Tilt,
    Thickness,
    Friction,
    /// The strength of one even push of the ground
    Pulse,
    /// The strength of a shaking of the ground
    Sine,
}

#[derive(Clone, Copy, ValueEnum)]
enum Binder {
    Lime,
    Cement,
}

fn parse_seconds(text: &str) -> Result<f32, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=10.0).contains(seconds));
    seconds.ok_or("give a number from 0.1 to 10")
}

impl Options {
    pub fn cap(&self) -> RefinementCap {
        if self.no_cap { RefinementCap::Unlimited } else { RefinementCap::Automatic }
    }

    /// Whether the structure is one stone deep, and flat in front.
    pub fn is_flat(&self) -> bool {
        matches!(
            self.structure,
            Structure::Arch | Structure::Pointed | Structure::Wall | Structure::Block
        )
    }

    pub fn experiment(&self) -> Result<Experiment<D3>, Failure> {
        let Self { structure, friction, stones, embrace, rise, length, courses, .. } = *self;
        let unknown = match self.find {
            Find::Tilt => Unknown::Slope,
            Find::Thickness if structure == Structure::Wall => {
                return Err("this structure has no thickness to vary; find its tilt".into());
            }
            Find::Thickness => Unknown::Thickness,
            Find::Friction => Unknown::Friction,
            Find::Pulse => Unknown::Pulse(self.seconds),
            Find::Sine => Unknown::Sine(self.seconds),
        };
        let thickness =
            self.thickness.unwrap_or(if structure == Structure::Block { 0.25 } else { 0.15 });
        let planar = |profile| Experiment::of_profile(profile, thickness, friction, unknown);
        let spatial = |build: Builder<D3>, model| Experiment {
            build,
            model,
            thickness,
            friction,
            mortar: None,
            unknown,
        };
        let experiment = match structure {
            Structure::Arch => planar(Profile::Round { stones, embrace }),
            Structure::Pointed => planar(Profile::Pointed { stones, rise }),
            Structure::Wall => {
                planar(Profile::Wall { length, courses, brick: Vec2::new(0.5, 0.25) })
            }
            Structure::Block => planar(Profile::Block),
            Structure::Dome => Experiment::of_lunes(courses, stones, thickness, friction, unknown),
            Structure::Vault => spatial(
                Box::new(move |thickness, friction| {
                    let vault = Vault::semicircular(RADIUS, thickness * RADIUS, stones);
                    Ok(Specimen::dry(vault.stones()?, friction))
                }),
                Model::Plane(Profile::Round { stones, embrace: 180.0 }),
            ),
        };
        let mortar = self.mortar.map(|binder| match binder {
            Binder::Lime => Mortar::LIME,
            Binder::Cement => Mortar::CEMENT,
        });
        Ok(Experiment { mortar, ..experiment })
    }
}
