//! Strategies that the families of motion share: frames, rooms and bodies.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, PI};
use std::ops::RangeInclusive;

use glam::{DQuat, DVec3};
use proptest::array::uniform3;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::fixtures::{Build, Fixtures, Room};
use super::setup::{Frame, Mover, Setup};
use crate::ranges::{linear, logarithmic, signed, zero_or};
use crate::solid::{Dimension, Shape, Solid};

/// Half the thickness of the thinnest body, in metres.
const THINNEST: f64 = 0.0025;
/// The ways to build a room, and those of them that make one body.
pub const WALLS: &[Build] = &[Build::Shapes, Build::Mesh, Build::Hulls, Build::Bodies];
pub const WALLS_OF_ONE_BODY: &[Build] = WALLS.split_at(3).0;

/// Any rotation.
pub fn rotations(dimension: Dimension) -> impl Strategy<Value = DQuat> {
    uniform3(signed(PI)).prop_map(move |angles| dimension.rotation(angles))
}

/// No rotation half of the time.
pub fn tilts(dimension: Dimension) -> impl Strategy<Value = DQuat> {
    proptest::option::of(rotations(dimension)).prop_map(Option::unwrap_or_default)
}

/// Any unit vector; shrinks to -y.
pub fn directions(dimension: Dimension) -> impl Strategy<Value = DVec3> {
    rotations(dimension).prop_map(|rotation| rotation * DVec3::NEG_Y)
}

/// Within ±`reach` along each axis.
pub fn offsets(dimension: Dimension, reach: f64) -> impl Strategy<Value = DVec3> {
    uniform3(signed(reach)).prop_map(move |[x, y, z]| dimension.vector(x, y, z))
}

/// Zero half of the time, and otherwise from a twentieth of `fastest` to all of it.
pub fn spins(dimension: Dimension, fastest: f64) -> impl Strategy<Value = DVec3> {
    let rates = zero_or(logarithmic(fastest / 20.0, fastest));
    (directions(dimension), rates).prop_map(move |(axis, rate)| match dimension {
        Dimension::Two => DVec3::Z * rate.copysign(axis.x),
        Dimension::Three => axis * rate,
    })
}

/// Half are tilted, and half are up to 100 m off centre along each axis.
pub fn frames(dimension: Dimension) -> impl Strategy<Value = Frame> {
    (offsets(dimension, 1.0), zero_or(logarithmic(1.0, 100.0)), tilts(dimension))
        .prop_map(|(way, reach, rotation)| Frame { origin: way * reach, rotation })
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Ball,
    Box,
    Capsule,
    RoundedBox,
    Rock,
    Rod,
    Disk,
    Dumbbell,
    Bracket,
}

/// The proportions of a body. It is longest along x, and thinnest along y.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    kind: Kind,
    /// Its length over its thickness.
    slenderness: f64,
    /// From 0 for a stick to 1 for a plate.
    breadth: f64,
    /// In kg/m³; in 2D, in kg/m².
    density: f64,
    seed: u32,
}

/// Figures of every kind, up to 50 times as long as they are thick.
pub fn figures() -> impl Strategy<Value = Figure> {
    use Kind::*;
    let kinds = select(&[Ball, Box, Capsule, RoundedBox, Rock, Rod, Disk, Dumbbell, Bracket][..]);
    (kinds, logarithmic(1.0, 50.0), linear(0.0, 1.0), logarithmic(200.0, 8000.0), 0..1000u32)
        .prop_map(|(kind, slenderness, breadth, density, seed)| Figure {
            kind,
            slenderness,
            breadth,
            density,
            seed,
        })
}

impl Figure {
    /// A body at rest at the origin, which a ball of this radius just holds.
    pub fn mover(&self, dimension: Dimension, radius: f64) -> Mover {
        // Parts are laid out at a half length of 1, and then reach at most 2 from the origin.
        let thin = (1.0 / self.slenderness).max(2.0 * THINNEST / radius).min(1.0);
        let half = dimension.vector(1.0, thin, thin.powf(1.0 - self.breadth));
        let upright = |shape| Solid::new(shape, DVec3::ZERO);
        let lying = |shape| upright(shape).turned(DVec3::Z * FRAC_PI_2);
        let parts = match self.kind {
            Kind::Ball => vec![upright(Shape::Ball(1.0))],
            Kind::Box => vec![upright(Shape::Cuboid(half))],
            Kind::Capsule => vec![lying(Shape::Capsule(1.0, thin))],
            Kind::RoundedBox => {
                let core = half - dimension.vector(0.5, 0.5, 0.5) * thin;
                vec![upright(Shape::Rounded(core, 0.5 * thin))]
            }
            Kind::Rock => vec![upright(Shape::Rock(half, self.seed))],
            Kind::Rod => vec![lying(Shape::Cylinder(1.0, thin))],
            Kind::Disk => vec![upright(Shape::Cylinder(thin, 1.0))],
            Kind::Dumbbell => {
                let radius = (3.0 * thin).min(0.5);
                let end = |x| upright(Shape::Ball(radius)).moved(DVec3::X * x);
                vec![lying(Shape::Capsule(1.0, thin.min(0.25))), end(-1.0), end(1.0)]
            }
            Kind::Bracket => {
                let half = half.min(DVec3::new(1.0, 0.3, 0.5));
                let arm = upright(Shape::Cuboid(half.with_x(half.y).with_y(0.5)));
                vec![upright(Shape::Cuboid(half)), arm.moved(DVec3::new(1.0 - half.y, 0.5, 0.0))]
            }
        };
        let unit = Mover { parts, ..Mover::default() };
        let scale = radius / unit.radius();
        let parts: Vec<_> = unit.parts.iter().map(|part| part.scaled(scale)).collect();
        let volume: f64 = parts.iter().map(|part| part.shape.volume(dimension)).sum();
        Mover { parts, mass: self.density * volume, ..unit }
    }
}

/// A ball at rest.
pub fn ball(radius: f64, mass: f64, origin: DVec3) -> Mover {
    let parts = vec![Solid::new(Shape::Ball(radius), DVec3::ZERO)];
    Mover { parts, mass, frame: Frame { origin, ..Frame::default() }, ..Mover::default() }
}

/// A room with walls of 5 mm to 5 cm, or of a mesh, and its setup. Its bodies are at rest, each in
/// its own cell of a grid, and at least `least_fill` as wide as the cell.
pub fn furnished_rooms(
    dimension: Dimension,
    builds: &'static [Build],
    apothems: impl Strategy<Value = f64>,
    counts: RangeInclusive<usize>,
    least_fill: f64,
) -> impl Strategy<Value = (Room, Setup)> {
    let sides = select(&[4, 4, 4, 3, 5, 6, 12][..]);
    let rooms = (sides, apothems, linear(1.0, 2.0), logarithmic(0.05, 0.005), select(builds));
    let body =
        (figures(), logarithmic(0.95, least_fill), tilts(dimension), offsets(dimension, 1.0));
    (rooms, frames(dimension), vec(body, counts)).prop_map(move |(room, frame, bodies)| {
        let (sides, apothem, depth, thickness, build) = room;
        let thickness = if build == Build::Mesh { 0.0 } else { thickness };
        let room = Room { sides, apothem, half_depth: apothem * depth, thickness };
        let axes = if dimension == Dimension::Two { 2 } else { 3 };
        let row = (2usize..).find(|row| row.pow(axes) >= bodies.len()).expect("a grid that fits");
        // The grid fills a square room, or the square within any other's incircle.
        let half_cell = apothem * if sides == 4 { 1.0 } else { FRAC_1_SQRT_2 } / row as f64;
        let place =
            |(index, (figure, fill, rotation, offset)): (usize, (Figure, f64, _, DVec3))| {
                let along = |stride| (2 * (index / stride % row) + 1) as f64 - row as f64;
                let cell = dimension.vector(along(1), along(row), along(row * row));
                let origin = (cell + offset * (0.98 - fill)) * half_cell;
                Mover {
                    frame: Frame { origin, rotation },
                    ..figure.mover(dimension, fill * half_cell)
                }
            };
        let setup =
            Setup::new(dimension, frame, bodies.into_iter().enumerate().map(place).collect());
        (room, Setup { fixtures: Fixtures::Room(room), build, ..setup })
    })
}

/// A friction and a restitution. Each is zero half of the time.
pub fn materials() -> impl Strategy<Value = (f64, f64)> {
    (zero_or(linear(0.05, 1.0)), zero_or(linear(0.1, 1.0)))
}
