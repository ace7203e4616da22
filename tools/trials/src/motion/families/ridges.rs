//! Bodies that are thrown down on rough ground, often with their lowest point right on a ridge or a peak.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::motion::case::{Case, Expectation};
use crate::motion::draws::{Figure, figures, materials, offsets, rotations, spins};
use crate::motion::fixtures::{Build, Fixtures};
use crate::motion::setup::{Frame, Mover, Setup};
use crate::motion::terrain::Terrain;
use crate::ranges::{logarithmic, zero_or};
use crate::solid::Dimension;

const BODIES: usize = 4;
const STEPS: usize = 120;

pub fn cases(dimension: Dimension) -> BoxedStrategy<Case> {
    let terrains = (logarithmic(0.3, 5.0), logarithmic(0.02, 1.5), 0..100_000u32)
        .prop_map(|(cell, slope, seed)| Terrain { cell, relief: slope * cell, seed });
    let places = (offsets(dimension, 1.0), zero_or(logarithmic(1.0, 100.0)));
    let builds = select(&[Build::Mesh, Build::Mesh, Build::Meshes][..]);
    (terrains, places, builds, vec(throws(dimension), BODIES), materials())
        .prop_map(move |(terrain, (way, reach), build, throws, (friction, restitution))| {
            let launch = |(rank, throw): (usize, &Throw)| {
                let Throw { figure, radius, rotation, miss, speed, spin } = *throw;
                let mut mover = figure.mover(dimension, radius * terrain.cell);
                // Over every second corner of the middle row.
                let aim = (DVec3::X * (2.0 * rank as f64 - 3.0) + miss) * terrain.cell;
                mover.frame.rotation = rotation;
                mover.frame.origin =
                    (aim - lowest_point(&mover)).with_y(terrain.relief + 1.1 * mover.radius());
                (mover.velocity, mover.spin) = (DVec3::NEG_Y * speed, spin);
                mover
            };
            let frame = Frame { origin: way * reach, ..Frame::default() };
            let setup =
                Setup::new(dimension, frame, throws.iter().enumerate().map(launch).collect());
            let fixtures = Fixtures::Terrain(terrain);
            let setup = Setup { friction, restitution, build, fixtures, steps: STEPS, ..setup };
            Case { kind: "thrown down", setup, expectation: Expectation::StaysOn(terrain) }
        })
        .boxed()
}

/// The gradient of a support function is the point that it measures.
fn lowest_point(mover: &Mover) -> DVec3 {
    const LEAN: f64 = 1e-6;
    let support = |lean: DVec3| mover.support(DVec3::NEG_Y + lean * LEAN);
    DVec3::from(DVec3::AXES.map(|axis| (support(axis) - support(-axis)) / (2.0 * LEAN)))
}

/// A body and its launch. Lengths are in cells.
#[derive(Clone, Copy, Debug)]
struct Throw {
    figure: Figure,
    radius: f64,
    rotation: DQuat,
    miss: DVec3,
    speed: f64,
    spin: DVec3,
}

fn throws(dimension: Dimension) -> impl Strategy<Value = Throw> {
    let turns = prop_oneof![Just(DQuat::from_rotation_z(FRAC_PI_2)), rotations(dimension)];
    // At a corner, along an edge, or anywhere.
    let masks = select(&[DVec3::ZERO, DVec3::X, DVec3::Z, DVec3::ONE][..]);
    let misses = (offsets(dimension, 0.45), masks).prop_map(|(miss, mask)| miss * mask);
    (
        figures(),
        logarithmic(0.5, 0.03),
        turns,
        misses,
        logarithmic(1.0, 60.0),
        spins(dimension, 30.0),
    )
        .prop_map(|(figure, radius, rotation, miss, speed, spin)| Throw {
            figure,
            radius,
            rotation,
            miss,
            speed,
            spin,
        })
}
