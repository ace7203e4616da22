//! A scene of motion as plain data, in SI units and in the frame of its fixtures.

use std::f64::consts::TAU;
use std::fmt;

use glam::{DQuat, DVec3};

use super::fixtures::{Build, Fixtures};
use crate::scene::GRAVITY;
use crate::solid::{Dimension, Solid};

/// All that is needed to run a scene of motion.
#[derive(Clone, Debug)]
pub struct Setup {
    /// 2D or 3D.
    pub dimension: Dimension,
    /// Where its frame is in the world, at the start.
    pub frame: Frame,
    /// Whether gravity is the engine's default, rather than zero.
    pub has_gravity: bool,
    /// Whether the bounce threshold is the engine's default, rather than zero.
    pub has_bounce_threshold: bool,
    /// Of every shape.
    pub friction: f64,
    /// Of every shape.
    pub restitution: f64,
    /// How long it runs.
    pub steps: usize,
    /// What is fixed or kinematic.
    pub fixtures: Fixtures,
    /// How that is given to the engine.
    pub build: Build,
    /// How it moves, if it does. It is then one body.
    pub shake: Option<Shake>,
    /// The dynamic bodies.
    pub movers: Vec<Mover>,
}

impl Setup {
    /// One second with no fixtures, friction or bounce, at the engine's default settings.
    pub fn new(dimension: Dimension, frame: Frame, movers: Vec<Mover>) -> Self {
        Self {
            dimension,
            frame,
            has_gravity: true,
            has_bounce_threshold: true,
            friction: 0.0,
            restitution: 0.0,
            steps: 60,
            fixtures: Fixtures::None,
            build: Build::Shapes,
            shake: None,
            movers,
        }
    }

    /// The acceleration of free fall.
    pub fn gravity(&self) -> DVec3 {
        if self.has_gravity { self.frame.gravity() } else { DVec3::ZERO }
    }

    /// How many bodies are launched.
    pub fn shots(&self) -> usize {
        self.movers.iter().filter(|mover| mover.velocity != DVec3::ZERO).count()
    }
}

/// A position and a rotation.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// Where its origin is.
    pub origin: DVec3,
    /// How its axes are turned.
    pub rotation: DQuat,
}

impl Frame {
    /// A frame that is given in this one, as seen from outside.
    pub fn place(&self, origin: DVec3, rotation: DQuat) -> Self {
        Self { origin: self.origin + self.rotation * origin, rotation: self.rotation * rotation }
    }

    /// A solid that is given in this frame, as seen from outside.
    pub fn place_solid(&self, solid: &Solid) -> Solid {
        let Self { origin, rotation } = self.place(solid.center, solid.rotation);
        Solid { shape: solid.shape, center: origin, rotation }
    }

    /// The outside, as seen from this frame.
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.inverse();
        Self { origin: rotation * -self.origin, rotation }
    }

    /// The engine's default gravity, in the axes of a frame that is given in the world's.
    pub fn gravity(&self) -> DVec3 {
        self.rotation.inverse() * DVec3::NEG_Y * GRAVITY
    }
}

/// The motion of kinematic fixtures, in the world's axes.
#[derive(Clone, Copy, Debug)]
pub struct Shake {
    /// The greatest velocity of the stroke.
    pub stroke: DVec3,
    /// The greatest angular velocity of the rocking.
    pub rocking: DVec3,
    /// A steady angular velocity, besides.
    pub spin: DVec3,
    /// Of the stroke and the rocking, in hertz.
    pub frequency: f64,
    /// Whether those reverse at once, as under a player's keys, rather than as a sine.
    pub is_jerky: bool,
}

impl Shake {
    /// The velocity and the angular velocity at a time.
    pub fn velocities(&self, time: f64) -> [DVec3; 2] {
        let phase = (TAU * self.frequency * time).sin();
        let phase = if self.is_jerky { phase.signum() } else { phase };
        [self.stroke * phase, self.spin + self.rocking * phase]
    }
}

/// A dynamic body, at the start.
#[derive(Clone, Default)]
pub struct Mover {
    /// Its shapes, in its own frame.
    pub parts: Vec<Solid>,
    /// Where that frame is.
    pub frame: Frame,
    /// In kilograms.
    pub mass: f64,
    /// Of its centre of mass.
    pub velocity: DVec3,
    /// In radians a second.
    pub spin: DVec3,
    /// Whether it is kept from turning.
    pub is_locked: bool,
    /// A steady force through its centre of mass.
    pub load: DVec3,
    /// Its velocity along this is set to this before each step, as a game does to a character.
    pub walk: Option<DVec3>,
}

impl Mover {
    /// The radius of a ball about its origin that holds it.
    pub fn radius(&self) -> f64 {
        let reach = |part: &Solid| part.center.length() + part.shape.outer_radius();
        self.parts.iter().map(reach).fold(0.0, f64::max)
    }

    /// That of its thinnest part.
    pub fn thickness(&self) -> f64 {
        self.parts.iter().map(|part| part.shape.thickness()).fold(f64::MAX, f64::min)
    }

    /// The greatest `direction · point` of its points.
    pub fn support(&self, direction: DVec3) -> f64 {
        let support = |part| self.frame.place_solid(part).support(direction);
        self.parts.iter().map(support).fold(f64::MIN, f64::max)
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "at {:.5} turned {:.4} rad", self.origin, self.rotation.to_scaled_axis())
    }
}

impl fmt::Debug for Mover {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { parts, frame, mass, velocity, spin, is_locked, load, walk } = self;
        write!(out, "{mass:.3e} kg {} {frame:?}, ", format_args!("{parts:?}"))?;
        write!(out, "{velocity:.3} m/s, {spin:.3} rad/s")?;
        if *is_locked {
            write!(out, ", rotation locked")?;
        }
        if *load != DVec3::ZERO {
            write!(out, ", load {load:.3} N")?;
        }
        walk.map_or(Ok(()), |walk| write!(out, ", walks at {walk:.3} m/s"))
    }
}
