//! A structure with one parameter left free, and the limit of that in the engine and in theory.

use std::f32::consts::PI;

use glam::Vec2;
use ishigaki::masonry::{Arch, Dome, Stone, Wall};
use ishigaki::math::Vector;
use ishigaki::{D2, D3, Dim, Error, Mortar, RefinementCap};

use super::search::{Danger, Limit, find_limit};
use super::table::{Motion, PATIENCE, Specimen, Table};
use super::theory::{Block, RockingBlock, greatest_slope, lune_arch};

/// Of an arch or a dome, in metres.
pub const RADIUS: f32 = 5.0;

/// What can be built in the plane as well as in space. Angles are in degrees.
#[derive(Clone, Copy)]
pub enum Profile {
    Round {
        stones: u32,
        embrace: f32,
    },
    /// Its rise is a share of its span.
    Pointed {
        stones: u32,
        rise: f32,
    },
    /// In running bond, with half bricks in the bottom course.
    Wall {
        length: u32,
        courses: u32,
        brick: Vec2,
    },
    /// 1 m high.
    Block,
}

impl Profile {
    /// `thickness` is a share of an arch's radius, or of a block's height.
    pub fn build<D: Dim>(self, thickness: f32, friction: f32) -> Result<Specimen<D>, Error> {
        let dry = |arch: Arch<D>| Ok::<_, Error>(Specimen::dry(arch.stones()?, friction));
        let size = |brick: Vec2| D::Vector::from_fn(|axis| [brick.x, brick.y, brick.x][axis]);
        match self {
            Self::Round { stones, embrace: 180.0 } => {
                dry(Arch::semicircular(RADIUS, thickness * RADIUS, stones))
            }
            Self::Round { stones, embrace } => {
                let arch =
                    Arch::segmental(RADIUS, embrace / 180.0 * PI, thickness * RADIUS, stones);
                Ok(Specimen { has_fixed_piers: true, ..dry(arch)? })
            }
            Self::Pointed { stones, rise } => {
                let span = 2.0 * RADIUS;
                dry(Arch::pointed(span, rise * span, thickness * RADIUS, stones))
            }
            Self::Wall { length, courses, brick } => {
                let wall =
                    Wall::<D>::new(length, courses.saturating_add(1)).brick_size(size(brick));
                let bricks = wall.at(D::Vector::axis(1) * -brick.y).bricks()?;
                Ok(Specimen::dry(bricks.filter(|brick| brick.course() > 0), friction))
            }
            Self::Block => {
                let block = Wall::<D>::new(1, 1).brick_size(size(Vec2::new(thickness, 1.0)));
                Ok(Specimen::dry(block.bricks()?, friction))
            }
        }
    }
}

/// A hemisphere with its head joints in line, so that it has no hoop tension.
pub fn lune_dome(thickness: f32, courses: u32, stones: u32) -> Dome {
    Dome::new(RADIUS, thickness * RADIUS, courses, stones).lunes()
}

/// The parameter that is left free.
#[derive(Clone, Copy, PartialEq)]
pub enum Unknown {
    /// The tangent of the tilt.
    Slope,
    Thickness,
    Friction,
    /// The acceleration, in g, of a pulse of so many seconds.
    Pulse(f32),
    /// The peak acceleration, in g, of a sine of this period.
    Sine(f32),
}

/// What mechanics has to go by.
#[derive(Clone, Copy)]
pub enum Model {
    None,
    Plane(Profile),
    Lunes { courses: u32 },
}

/// Makes a structure of a thickness and a friction.
pub type Builder<D> = Box<dyn Fn(f32, f32) -> Result<Specimen<D>, Error> + Sync>;

pub struct Experiment<D: Dim> {
    pub build: Builder<D>,
    pub model: Model,
    pub thickness: f32,
    pub friction: f32,
    pub mortar: Option<Mortar>,
    pub unknown: Unknown,
}

impl Experiment<D3> {
    pub fn of_lunes(
        courses: u32,
        stones: u32,
        thickness: f32,
        friction: f32,
        unknown: Unknown,
    ) -> Self {
        let build: Builder<D3> = Box::new(move |thickness, friction| {
            Ok(Specimen::dry(lune_dome(thickness, courses, stones).stones()?, friction))
        });
        Self { build, model: Model::Lunes { courses }, thickness, friction, mortar: None, unknown }
    }
}

impl<D: Dim> Experiment<D> {
    pub fn of_profile(profile: Profile, thickness: f32, friction: f32, unknown: Unknown) -> Self {
        let build: Builder<D> =
            Box::new(move |thickness, friction| profile.build(thickness, friction));
        Self { build, model: Model::Plane(profile), thickness, friction, mortar: None, unknown }
    }

    pub fn danger(&self) -> Danger {
        match self.unknown {
            Unknown::Thickness | Unknown::Friction => Danger::Less,
            _ => Danger::More,
        }
    }

    /// The thickness, the friction and the motion, for a `value` of the unknown.
    fn parameters(&self, value: f32) -> (f32, f32, Motion) {
        let (thickness, friction) = (self.thickness, self.friction);
        match self.unknown {
            Unknown::Slope => (thickness, friction, Motion::Tilt(value)),
            Unknown::Thickness => (value, friction, Motion::Tilt(0.0)),
            Unknown::Friction => (thickness, value, Motion::Tilt(0.0)),
            Unknown::Pulse(seconds) => (thickness, friction, Motion::Pulse { g: value, seconds }),
            Unknown::Sine(period) => (thickness, friction, Motion::Sine { g: value, period }),
        }
    }

    /// The table for a `value` of the unknown, and what it is to do.
    pub fn set_up(&self, value: f32, cap: RefinementCap) -> Result<(Table<D>, Motion), Error> {
        let (thickness, friction, motion) = self.parameters(value);
        let specimen = Specimen { mortar: self.mortar, ..(self.build)(thickness, friction)? };
        Ok((Table::new(&specimen, cap)?, motion))
    }

    pub fn falls(&self, value: f32, cap: RefinementCap) -> Result<bool, Error> {
        let (mut table, motion) = self.set_up(value, cap)?;
        table.falls(motion)
    }

    /// The limit in the engine.
    pub fn measure(&self, cap: RefinementCap) -> Result<Option<Limit>, Error> {
        find_limit(self.guess(), self.danger(), |value| self.falls(value, cap))
    }

    /// The limit in theory, where there is one.
    pub fn predict(&self) -> Result<Option<f32>, Error> {
        let is_static = !matches!(self.unknown, Unknown::Pulse(_) | Unknown::Sine(_));
        let has_theory = match self.model {
            Model::None => false,
            Model::Plane(profile) => is_static || matches!(profile, Profile::Block),
            Model::Lunes { .. } => self.unknown == Unknown::Thickness,
        };
        if !has_theory || self.mortar.is_some() {
            return Ok(None);
        }
        let limit = find_limit(self.guess(), self.danger(), |value| self.falls_in_theory(value))?;
        Ok(limit.map(Limit::value))
    }

    pub fn guess(&self) -> f32 {
        match self.unknown {
            Unknown::Thickness => self.thickness,
            Unknown::Friction => self.friction,
            _ => 0.2,
        }
    }

    fn falls_in_theory(&self, value: f32) -> Result<bool, Error> {
        let (thickness, friction, motion) = self.parameters(value);
        let blocks = match (self.model, motion) {
            (Model::Lunes { courses }, _) => lune_arch(thickness.into(), courses),
            (Model::Plane(profile), Motion::Tilt(_)) => {
                blocks(&profile.build(thickness, friction)?)
            }
            _ => {
                let push = |time: f64| motion.push(time as f32).into();
                let seconds = motion.seconds() + PATIENCE;
                return Ok(RockingBlock::new(thickness.into(), 1.0).topples(seconds.into(), push));
            }
        };
        let greatest = greatest_slope(&blocks, friction.into());
        Ok(greatest.is_none_or(|greatest| greatest < motion.push(0.0).into()))
    }
}

fn blocks(specimen: &Specimen<D2>) -> Vec<Block> {
    let block = |stone: &Stone<D2>| {
        let corners = stone.corners().iter().map(|&at| stone.pose().to_world(at).as_dvec2());
        Block::new(corners.collect(), specimen.is_fixed(stone))
    };
    specimen.stones.iter().map(block).collect()
}
