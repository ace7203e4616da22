//! A scene as plain data. Everything is in SI units and in the ground's frame, in which the
//! ground's top is y = 0.

use std::fmt;

use glam::{DQuat, DVec3};

use crate::solid::{Dimension, Solid};

/// The engine's default gravity, in m/s².
pub const GRAVITY: f64 = 9.81;
/// The length of a step, in seconds.
pub const STEP: f64 = 1.0 / 60.0;
/// The engine's longest substep, in seconds.
pub const SUBSTEP: f64 = 1.0 / 240.0;

/// All that is needed to run a scene and to judge it.
#[derive(Clone, Debug)]
pub struct Scene {
    /// 2D or 3D.
    pub dimension: Dimension,
    /// The names of the variations that it has, for the report.
    pub variations: Vec<&'static str>,
    /// How its boxes are given to the engine.
    pub boxes: Boxes,
    /// Of every shape.
    pub friction: f64,
    /// Of every round shape.
    pub rolling_resistance: f64,
    /// The angle between gravity and the ground's normal.
    pub tilt: Tilt,
    /// How the fixtures move, if they do.
    pub ride: Option<Ride>,
    /// The shapes of the one fixed or kinematic body. The first is the ground.
    pub fixtures: Vec<Solid>,
    /// The dynamic bodies.
    pub pieces: Vec<Piece>,
}

/// What stands for a scene's boxes in the engine. The judges see boxes either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Boxes {
    /// Cuboids.
    Plain,
    /// The hulls of their corners.
    AsHulls,
    /// Cuboids, but the ground is an uneven grid of triangles or segments.
    OnMesh,
}

/// A dynamic body.
#[derive(Clone, Copy)]
pub struct Piece {
    /// Its shape, in the place that is meant for it.
    pub solid: Solid,
    /// In kilograms.
    pub mass: f64,
    /// The step before which it is added.
    pub arrival: usize,
    /// How far above its place, against gravity, it is let go.
    pub drop_height: f64,
}

/// A slope.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tilt {
    /// How steep it is.
    pub degrees: f64,
    /// Which way is downhill, in degrees from x towards z.
    pub bearing: f64,
    /// Whether the engine is given turned ground, rather than turned gravity.
    pub turns_ground: bool,
}

/// Once every piece has landed, the fixtures accelerate, and then brake as hard to a stop.
#[derive(Clone, Copy, Debug)]
pub struct Ride {
    /// In m/s².
    pub acceleration: DVec3,
    /// The length of each of the two phases.
    pub steps: usize,
}

impl Tilt {
    /// The rotation from the ground's frame to one in which gravity is along -y.
    pub fn rotation(&self) -> DQuat {
        let (sin, cos) = self.bearing.to_radians().sin_cos();
        DQuat::from_axis_angle(DVec3::new(sin, 0.0, -cos), self.degrees.to_radians())
    }
}

impl Piece {
    /// A piece that is in its place from the start.
    pub fn new(solid: Solid, mass: f64) -> Self {
        Self { solid, mass, arrival: 0, drop_height: 0.0 }
    }

    /// When free fall brings it to its place, in seconds from the start.
    pub fn landing_time(&self) -> f64 {
        self.arrival as f64 * STEP + (2.0 * self.drop_height / GRAVITY).sqrt()
    }
}

impl Scene {
    /// Pieces on level, fixed ground that is wide enough for them to fall on.
    pub fn on_ground(dimension: Dimension, friction: f64, pieces: Vec<Piece>) -> Self {
        let reach = |piece: &Piece| piece.solid.center.length() + piece.solid.shape.outer_radius();
        let reach = pieces.iter().map(reach).fold(0.0, f64::max);
        let sides = dimension.vector(6.0, 0.5, 6.0) * reach;
        Self {
            dimension,
            variations: Vec::new(),
            boxes: Boxes::Plain,
            friction,
            rolling_resistance: 0.0,
            tilt: Tilt::default(),
            ride: None,
            fixtures: vec![Solid::block(sides, DVec3::NEG_Y * sides.y)],
            pieces,
        }
    }

    /// The unit vector along gravity.
    pub fn down(&self) -> DVec3 {
        let down = self.tilt.rotation().inverse() * DVec3::NEG_Y;
        self.dimension.vector(down.x, down.y, down.z)
    }

    /// A piece where it is let go.
    pub fn released(&self, piece: &Piece) -> Solid {
        piece.solid.moved(-self.down() * piece.drop_height)
    }

    /// The step at which every piece has landed, and a ride begins.
    pub fn built_at(&self) -> usize {
        let last = self.pieces.iter().map(Piece::landing_time).fold(0.0, f64::max);
        (last / STEP).ceil() as usize
    }

    /// The step from which nothing more is done to the scene.
    pub fn left_alone_at(&self) -> usize {
        self.built_at() + self.ride.map_or(0, |ride| 2 * ride.steps)
    }

    /// The velocity of the fixtures in the step that ends at this time, which is counted in steps.
    pub fn ride_velocity(&self, time: f64) -> DVec3 {
        self.ride.map_or(DVec3::ZERO, |Ride { acceleration, steps }| {
            let from_peak = (time - (self.built_at() + steps) as f64).abs();
            acceleration * (steps as f64 - from_peak).max(0.0) * STEP
        })
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?}, {:.3e} kg", self.solid, self.mass)?;
        if self.arrival > 0 {
            write!(out, ", added at step {}", self.arrival)?;
        }
        if self.drop_height > 0.0 {
            write!(out, ", dropped {:.5} m", self.drop_height)?;
        }
        Ok(())
    }
}
