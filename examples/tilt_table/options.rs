//! The command line, and the experiment that it describes.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use glam::Vec2;
use ishigaki::masonry::{Building, Gables, Ishigaki, Vault};
use ishigaki::{D3, RefinementCap};

use crate::experiment::{Builder, Experiment, Model, Profile, RADIUS, Unknown};
use crate::support::{Binder, Failure, between};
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
    #[arg(long, default_value_t = 0.5, value_parser = between(0.1, 10.0))]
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
    /// Four walls with gables
    Building,
    /// A Japanese castle wall
    Ishigaki,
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
            Find::Thickness
                if matches!(
                    structure,
                    Structure::Wall | Structure::Building | Structure::Ishigaki
                ) =>
            {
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
            Structure::Building => spatial(
                Box::new(move |_, friction| {
                    let building =
                        Building::new(length, length, courses).gables(Gables::raked(length / 2));
                    Ok(Specimen::dry(building.stones()?, friction))
                }),
                Model::None,
            ),
            Structure::Ishigaki => spatial(
                Box::new(|_, friction| {
                    Ok(Specimen::dry(Ishigaki::new(6.0, 5.0, 3.0).stones()?, friction))
                }),
                Model::None,
            ),
            Structure::Vault => spatial(
                Box::new(move |thickness, friction| {
                    let vault = Vault::semicircular(RADIUS, thickness * RADIUS, stones);
                    Ok(Specimen::dry(vault.stones()?, friction))
                }),
                Model::Plane(Profile::Round { stones, embrace: 180.0 }),
            ),
        };
        Ok(Experiment { mortar: self.mortar.map(Binder::mortar), ..experiment })
    }
}
