//! What is built and what is thrown at it, as plain data. The tests and the benchmark include
//! this file too; it needs the generators in scope above it, as `masonry`.

use std::error::Error;

use clap::ValueEnum;
use glam::Vec3;

use super::masonry::{
    Arch, ArchHead, Battlements, BrickBond, Building, Castle, D3, Dome, Gables, Ishigaki, Opening,
    Pyramid, Side, Stone, Tower, Vault, Wall,
};

/// In kg/m³.
pub const BRICK_DENSITY: f32 = 1900.0;
pub const BALL_DENSITY: f32 = 8.0 * BRICK_DENSITY;
pub const BALL: Ball = Ball { radius: 0.6, speed: 25.0 };
pub const FRICTION: f32 = 0.6;
/// The top of the ground is at y = 0.
pub const GROUND_CENTRE: Vec3 = Vec3::NEG_Y;
pub const GROUND_HALF_EXTENTS: Vec3 = Vec3::new(300.0, 1.0, 300.0);
/// A brick that has moved farther than this many metres counts as displaced.
pub const DISPLACED: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Structure {
    /// A wall with battlements
    Wall,
    /// A round tower, two bricks thick
    Tower,
    /// A solid step pyramid
    Pyramid,
    /// Four walls and four towers, of 2,476 bricks
    Castle,
    /// The same, of 24,996 bricks
    LargeCastle,
    /// A semicircular arch on piers
    Arch,
    /// A barrel vault on walls
    Vault,
    /// A true dome with an eye, on a drum
    Dome,
    /// A house with gables and an arched door
    Building,
    /// A Japanese castle wall
    Ishigaki,
}

impl Structure {
    pub fn stones(self) -> Result<Vec<Stone<D3>>, Box<dyn Error>> {
        let merlons = Battlements::new(1, 3);
        let tower = |bricks, courses| Tower::new(bricks, courses).rings(2);
        let castle = Castle::new(19, 12).battlements(merlons).towers(tower(16, 14));
        let house = Building::new(12, 8, 12)
            .bond(BrickBond::English)
            .opening(Side::Front, Opening::window(1, 3, 2, 4))
            .opening(Side::Front, Opening::door(5, 2, 6).arched(ArchHead::Semicircular))
            .opening(Side::Front, Opening::window(9, 3, 2, 4))
            .opening(Side::Right, Opening::window(3, 3, 2, 4))
            .gables(Gables::raked(7));
        Ok(match self {
            Self::Wall => Wall::new(21, 16).battlements(merlons).stones()?.collect(),
            Self::Tower => tower(24, 32).bricks()?.map(Stone::from).collect(),
            Self::Pyramid => Pyramid::new(14).bricks()?.map(Stone::from).collect(),
            Self::Castle => castle.stones()?.collect(),
            Self::LargeCastle => Castle::new(80, 30).towers(tower(48, 42)).stones()?.collect(),
            Self::Arch => Arch::semicircular(1.5, 0.4, 15).piers(1.0, 2.5, 6).stones()?.collect(),
            Self::Vault => Vault::semicircular(2.0, 0.35, 15)
                .length(7.0, 7)
                .walls(0.9, 1.5, 3)
                .stones()?
                .collect(),
            Self::Dome => {
                Dome::new(3.0, 0.35, 9, 24).eye(0.8).drum(0.7, 2.0, 4).stones()?.collect()
            }
            Self::Building => house.stones()?.collect(),
            Self::Ishigaki => Ishigaki::new(8.0, 6.0, 5.0).stones()?.collect(),
        })
    }
}

/// Where a ball comes from.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Direction {
    Front,
    Side,
    Corner,
}

impl Direction {
    pub const ALL: [Self; 3] = [Self::Front, Self::Side, Self::Corner];

    fn outwards(self) -> Vec3 {
        match self {
            Self::Front => Vec3::Z,
            Self::Side => Vec3::X,
            Self::Corner => Vec3::new(-1.0, 0.0, 1.0).normalize(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    /// In metres.
    pub radius: f32,
    /// Over the ground, in m/s.
    pub speed: f32,
}

/// A ball as it starts.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub position: Vec3,
    pub velocity: Vec3,
}

/// Aims `count` balls at `stones`, from each of `directions` in turn. Each strikes 1.5 m up, or clear of
/// the ground. The first starts 15 m away; the rest go beside and behind it.
#[allow(clippy::disallowed_methods, reason = "`max` differs between platforms only for NaN and ±0")]
pub fn throws(
    stones: &[Stone<D3>],
    directions: &[Direction],
    count: usize,
    ball: Ball,
) -> Vec<Throw> {
    const HEIGHT: f32 = 1.5;
    const GRAVITY: f32 = 9.81;
    const FILES: [f32; 3] = [0.0, -1.0, 1.0];

    let spacing = (ball.radius / BALL.radius).max(1.0);
    let mut thrown = [0; Direction::ALL.len()];
    let aim = |&direction: &Direction| {
        let earlier = thrown[direction as usize];
        thrown[direction as usize] += 1;
        let outwards = direction.outwards();
        let across = outwards.cross(Vec3::Y);
        // Walls are struck off centre, so that the balls do not meet in the middle.
        let off_centre = if direction == Direction::Corner { 0.0 } else { 1.0 };
        let aside = off_centre + spacing * FILES[earlier % FILES.len()];
        let face = (stones.iter().map(Stone::position))
            .filter(|centre| (centre.dot(across) - aside).abs() < spacing * BALL.radius)
            .map(|centre| centre.dot(outwards))
            .max_by(f32::total_cmp)
            .unwrap_or(0.0);
        let range = 15.0 + 2.0 * spacing * earlier as f32;
        // Thrown up just so fast that it is back at its first height when it arrives.
        let climb = GRAVITY * (range / ball.speed) / 2.0;
        Throw {
            position: outwards * (face + range)
                + across * aside
                + Vec3::Y * HEIGHT.max(1.1 * ball.radius),
            velocity: Vec3::Y * climb - outwards * ball.speed,
        }
    };
    directions.iter().cycle().take(count).map(aim).collect()
}
