//! The core, against independent references.

mod aabb;
mod fixed_step;
mod lanes;
mod mass;
mod rotation;
mod stages;
mod storage;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
