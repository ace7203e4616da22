//! What is built and what is thrown at it, as plain data. The tests and the benchmark include
//! this file too; it needs the generators in scope above it, as `masonry`.

use std::error::Error;

use clap::ValueEnum;
use glam::{Quat, Vec3};

use super::masonry::{Battlements, Castle, Pyramid, Tower, Wall};

/// In kg/m³.
pub const BRICK_DENSITY: f32 = 1900.0;
pub const BALL_DENSITY: f32 = 8.0 * BRICK_DENSITY;
pub const BALL_RADIUS: f32 = 0.6;
pub const FRICTION: f32 = 0.6;
/// The strengths of a cement mortar's bond, in pascals.
pub const MORTAR_TENSILE: f32 = 5.0e5;
pub const MORTAR_SHEAR: f32 = 1.0e6;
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
}

#[derive(Clone, Copy, Debug)]
pub struct Brick {
    pub position: Vec3,
    pub rotation: Quat,
    pub half_extents: Vec3,
}

impl Structure {
    pub fn bricks(self) -> Result<Vec<Brick>, Box<dyn Error>> {
        let merlons = Battlements::new(1, 3);
        let tower = |bricks, courses| Tower::new(bricks, courses).rings(2);
        let castle = Castle::new(19, 12).battlements(merlons).towers(tower(16, 14));
        let laid: Vec<_> = match self {
            Self::Wall => Wall::new(21, 16).battlements(merlons).bricks()?.collect(),
            Self::Tower => tower(24, 32).bricks()?.collect(),
            Self::Pyramid => Pyramid::new(14).bricks()?.collect(),
            Self::Castle => castle.bricks()?.collect(),
            Self::LargeCastle => Castle::new(80, 30).towers(tower(48, 42)).bricks()?.collect(),
        };
        let bricks = laid.into_iter().map(|brick| Brick {
            position: brick.position(),
            rotation: brick.rotation(),
            half_extents: brick.half_extents(),
        });
        Ok(bricks.collect())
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

/// A ball as it starts.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub position: Vec3,
    pub velocity: Vec3,
}

/// Aims `count` balls at `bricks`, from each of `directions` in turn. Each flies at 25 m/s over the
/// ground and strikes 1.5 m up. The first starts 15 m away; the rest go beside and behind it.
pub fn throws(bricks: &[Brick], directions: &[Direction], count: usize) -> Vec<Throw> {
    const SPEED: f32 = 25.0;
    const HEIGHT: f32 = 1.5;
    const GRAVITY: f32 = 9.81;
    const FILES: [f32; 3] = [0.0, -1.0, 1.0];

    let mut thrown = [0; Direction::ALL.len()];
    let aim = |&direction: &Direction| {
        let earlier = thrown[direction as usize];
        thrown[direction as usize] += 1;
        let outwards = direction.outwards();
        let across = outwards.cross(Vec3::Y);
        // Walls are struck off centre, so that the balls do not meet in the middle.
        let off_centre = if direction == Direction::Corner { 0.0 } else { 1.0 };
        let aside = off_centre + FILES[earlier % FILES.len()];
        let face = (bricks.iter().map(|brick| brick.position))
            .filter(|centre| (centre.dot(across) - aside).abs() < BALL_RADIUS)
            .map(|centre| centre.dot(outwards))
            .max_by(f32::total_cmp)
            .unwrap_or(0.0);
        let range = 15.0 + 2.0 * earlier as f32;
        // Thrown up just so fast that it is back at its first height when it arrives.
        let climb = GRAVITY * (range / SPEED) / 2.0;
        Throw {
            position: outwards * (face + range) + across * aside + Vec3::Y * HEIGHT,
            velocity: Vec3::Y * climb - outwards * SPEED,
        }
    };
    directions.iter().cycle().take(count).map(aim).collect()
}
