//! One body that crosses the seams of a tiled floor, wall or ceiling.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DQuat, DVec3};
use proptest::prelude::*;
use proptest::sample::select;

use crate::motion::case::{Case, Expectation};
use crate::motion::draws::{ball, figures, frames, offsets, tilts};
use crate::motion::fixtures::{Build, Fixtures, Floor};
use crate::motion::setup::{Frame, Mover, Setup};
use crate::ranges::{linear, logarithmic, signed, zero_or};
use crate::scene::{GRAVITY, STEP};
use crate::solid::{Dimension, Shape, Solid};

/// Along x and along z. A longer run gets longer tiles.
const MOST_TILES: [f64; 2] = [60.0, 8.0];

/// A body at the origin, and how it goes along x.
#[derive(Clone, Debug, Default)]
struct Gait {
    kind: &'static str,
    mover: Mover,
    friction: f64,
    restitution: f64,
    /// Its spin about -z for each m/s along x.
    roll: f64,
    /// How far it starts above the surface.
    height: f64,
    /// Whether it starts under one-way tiles instead, and jumps by this share of what would clear them.
    jump: Option<f64>,
}

pub fn cases(dimension: Dimension) -> BoxedStrategy<Case> {
    let gaits = prop_oneof![
        3 => slides(dimension),
        2 => walks(dimension),
        3 => rolls(dimension),
        2 => bounces(dimension),
        1 => jumps(dimension),
    ];
    // A floor, a wall that is crossed downwards and one that is crossed upwards, and a ceiling.
    let sides = select(&[0.0, 0.0, -FRAC_PI_2, FRAC_PI_2, PI][..]);
    let courses = (logarithmic(1.0, 30.0), zero_or(signed(0.5)), zero_or(logarithmic(2.0, 100.0)));
    let builds = {
        use Build::*;
        select(&[Bodies, Shapes, Hulls, Mesh, Meshes, OneWay][..])
    };
    let tiles = (builds, logarithmic(3.0, 0.4), logarithmic(1.0, 0.05), offsets(dimension, 0.5));
    (gaits, frames(dimension), sides, courses, tiles)
        .prop_map(move |(gait, mut frame, side, (speed, bearing, pressure), tiles)| {
            let Gait { kind, mut mover, friction, restitution, roll, height, jump } = gait;
            let (build, length, thickness, phase) = tiles;
            let length = length * 2.0 * mover.radius();
            let thickness = thickness * length;

            frame.rotation *= DQuat::from_rotation_z(side);
            let gravity = frame.gravity();
            // The load makes up what gravity lacks of pressing it on by 1 g, and adds the pressure.
            mover.load = DVec3::NEG_Y * mover.mass * (GRAVITY + gravity.y + pressure);
            let heading = dimension.rotation([0.0, bearing, 0.0]);
            mover.frame.rotation = heading * mover.frame.rotation;
            mover.velocity += heading * DVec3::X * speed;
            mover.spin = heading * DVec3::NEG_Z * speed * roll;
            let (below, above) = (mover.support(DVec3::NEG_Y), mover.support(DVec3::Y));
            mover.frame.origin.y = below + height;
            if let Some(share) = jump {
                mover.frame.origin.y = -1.1 * (thickness + above);
                let rise = share * (below - mover.frame.origin.y);
                mover.velocity.y = (2.0 * (GRAVITY + pressure) * rise).sqrt();
            }

            let mut setup = Setup::new(dimension, frame, vec![mover]);
            let floor = floor_under(&setup, length, thickness, phase);
            setup.build = if jump.is_some() { Build::OneWay } else { build };
            let setup = Setup { friction, restitution, fixtures: Fixtures::Floor(floor), ..setup };
            Case { kind, setup, expectation: Expectation::AsOnOnePiece(floor) }
        })
        .boxed()
}

/// Tiles of about this `length` under the path that the body would take with no friction.
/// `phase` shifts the seams, in tiles.
fn floor_under(setup: &Setup, length: f64, thickness: f64, phase: DVec3) -> Floor {
    let mover = &setup.movers[0];
    let times = (0..=setup.steps).map(|step| step as f64 * STEP);
    let path = times.map(|time| (mover.velocity + setup.gravity() * time / 2.0) * time);
    let margin = 2.0 * mover.radius() + length;
    let low = path.clone().fold(DVec3::ZERO, DVec3::min) - margin + phase * length;
    let high = path.fold(DVec3::ZERO, DVec3::max) + margin + phase * length;
    let low = setup.dimension.vector(low.x, -thickness, low.z);
    let high = setup.dimension.vector(high.x, 0.0, high.z);
    let count = |span: f64, most| (span / length).round().clamp(1.0, most) as u32;
    let tiles = [count(high.x - low.x, MOST_TILES[0]), count(high.z - low.z, MOST_TILES[1])];
    Floor { low, high, tiles }
}

fn radii() -> impl Strategy<Value = f64> {
    logarithmic(1.0, 0.05)
}

/// Any body, which lies flat half of the time.
fn bodies(dimension: Dimension) -> impl Strategy<Value = Mover> {
    (figures(), radii(), tilts(dimension)).prop_map(move |(figure, radius, rotation)| Mover {
        frame: Frame { origin: DVec3::ZERO, rotation },
        ..figure.mover(dimension, radius)
    })
}

/// It lies flat, with too little friction to trip a cube.
fn slides(dimension: Dimension) -> impl Strategy<Value = Gait> {
    (bodies(dimension), zero_or(linear(0.02, 0.5))).prop_map(|(mover, friction)| {
        let mover = Mover { frame: Frame::default(), ..mover };
        Gait { kind: "sliding", mover, friction, ..Gait::default() }
    })
}

/// It is frictionless and kept from turning, and half of the time walks into the surface.
fn walks(dimension: Dimension) -> impl Strategy<Value = Gait> {
    (bodies(dimension), any::<bool>(), proptest::option::of(linear(0.5, 5.0))).prop_map(
        |(mut mover, is_upright, pace)| {
            if is_upright {
                mover.frame.rotation = DQuat::from_rotation_z(FRAC_PI_2);
            }
            (mover.is_locked, mover.walk) = (true, pace.map(|pace| DVec3::NEG_Y * pace));
            Gait { kind: "rotation locked", mover, ..Gait::default() }
        },
    )
}

/// A ball, or in 3D a capsule or a cylinder too, that rolls without slipping from the start.
fn rolls(dimension: Dimension) -> impl Strategy<Value = Gait> {
    (radii(), 0..3, logarithmic(0.3, 3.0), logarithmic(0.1, 100.0), linear(0.4, 1.0)).prop_map(
        move |(radius, form, width, mass, friction)| {
            let mut mover = ball(radius, mass, DVec3::ZERO);
            if dimension == Dimension::Three && form > 0 {
                let form = if form == 1 { Shape::Capsule } else { Shape::Cylinder };
                let roller = Solid::new(form(width * radius, radius), DVec3::ZERO);
                mover.parts = vec![roller.turned(DVec3::X * FRAC_PI_2)];
            }
            Gait { kind: "rolling", mover, friction, roll: 1.0 / radius, ..Gait::default() }
        },
    )
}

/// It is thrown down at the surface. Half are kept from turning, since a tumble is soon chaotic.
fn bounces(dimension: Dimension) -> impl Strategy<Value = Gait> {
    let throws = (linear(2.0, 8.0), linear(0.05, 0.5));
    (bodies(dimension), any::<bool>(), throws, zero_or(linear(0.05, 0.5)), linear(0.3, 0.9))
        .prop_map(|(mover, is_locked, (speed, height), friction, restitution)| {
            let mover = Mover { is_locked, velocity: DVec3::NEG_Y * speed, ..mover };
            Gait { kind: "bouncing", mover, friction, restitution, height, ..Gait::default() }
        })
}

/// It jumps up into one-way tiles, and falls back or lands on them.
fn jumps(dimension: Dimension) -> impl Strategy<Value = Gait> {
    (bodies(dimension), linear(0.3, 1.5)).prop_map(|(mover, share)| {
        let mover = Mover { is_locked: true, ..mover };
        Gait { kind: "jumping through", mover, jump: Some(share), ..Gait::default() }
    })
}
