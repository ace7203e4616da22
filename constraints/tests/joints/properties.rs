//! Random assemblies, floating free, keep their momentum and gain no energy.

use crate::rig::*;
use ishigaki_constraints::Joint;
use ishigaki_core::math::Vector;
use ishigaki_core::{Dim, Shape};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

in_both_dimensions!(momentum_is_kept_and_no_energy_gained, a_dense_set_gains_no_energy);

/// Where a body is, how it moves and what shape it has; then its mass as a power of ten.
type Part = ([[f32; 3]; 3], f32);
/// The first body, how many places further on the second is, and the kind of joint.
type Tie = (usize, usize, usize);

fn assemble<D: Dim>(parts: &[Part], ties: &[Tie]) -> Rig<D> {
    let mut rig = Rig::<D>::weightless();
    for (index, (vectors, mass)) in parts.iter().enumerate() {
        let [place, speed, size] = vectors.map(|[x, y, z]| at::<D>(x, y, z));
        let shape = Shape::cuboid(size.abs() * 0.3 + D::Vector::splat(0.05));
        rig.add(shape, place * 0.2 + at::<D>(0.5 * index as f32, 0.0, 0.0), 10f32.powf(*mass));
        rig.bodies[index].velocity = speed * 3.0;
    }
    for &(first, further, kind) in ties {
        let (first, second) =
            (first % parts.len(), (first + 1 + further % (parts.len() - 1)) % parts.len());
        let (a, b) = (rig.bodies[first].center, rig.bodies[second].center);
        let middle = (a + b) * 0.5;
        let joints = [
            Joint::point(middle),
            Joint::point(middle).max_force(20.0),
            Joint::point(middle).breaking_force(200.0),
            Joint::rod(a, b),
            Joint::rope(a, b),
            Joint::spring(a, b, 3.0, 0.5),
            Joint::weld(middle),
            hinge(middle).limits(-0.3, 0.6).motor(0.0, 1.0),
        ];
        rig.join(first as u32, second as u32, joints[kind]);
    }
    rig
}

fn momentum<D: Dim>(rig: &Rig<D>) -> D::Vector {
    rig.bodies.iter().fold(D::Vector::ZERO, |sum, body| sum + body.velocity / body.inverse_mass)
}

fn momentum_is_kept_and_no_energy_gained<D: Dim>() {
    let part = (prop::array::uniform3(prop::array::uniform3(-1f32..1.0)), -1f32..1.0);
    let parts = prop::collection::vec(part, 2..10);
    let ties = prop::collection::vec((0..10usize, 0..2usize, 0..8usize), 1..14);
    let config = Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&(parts, ties, 0..2usize), |(parts, ties, preset)| {
        let mut rig = assemble::<D>(&parts, &ties).with(PRESETS[preset]);
        let (energy, start) = (rig.energy(), momentum(&rig));
        let mass: f32 = rig.bodies.iter().map(|body| 1.0 / body.inverse_mass).sum();
        let peak = rig.worst(2.0, Rig::energy);
        prop_assert!(peak <= energy * 1.01, "energy rose from {energy} to {peak}");
        prop_assert!((momentum(&rig) - start).length() < 1e-3 * mass);
        Ok(())
    });
    result.unwrap();
}

/// Too dense to be solved whole, over-constrained many times, and at mass ratios of up to 1000:1.
fn a_dense_set_gains_no_energy<D: Dim>() {
    let part = (prop::array::uniform3(prop::array::uniform3(-1f32..1.0)), -1.5f32..1.5);
    let parts = prop::collection::vec(part, 12..24);
    let ties = prop::collection::vec((0..24usize, 0..24usize, 0..8usize), 60..120);
    let config = Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(
        &(parts, ties, any::<bool>()),
        |(parts, mut ties, all_pins)| {
            ties.iter_mut().filter(|_| all_pins).for_each(|tie| tie.2 = 0);
            let mut rig = assemble::<D>(&parts, &ties);
            let (energy, peak) = (rig.energy(), rig.worst(2.0, Rig::energy));
            prop_assert!(
                peak <= energy * 1.01,
                "energy rose from {energy} to {peak}, pins: {all_pins}"
            );
            Ok(())
        },
    );
    result.unwrap();
}
