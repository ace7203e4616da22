//! The entry points of the fuzzers, on seeded random bytes.

use crate::{model, shape_pairs};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const CALLS_IN_A_SCRIPT: usize = 200;

fn config(cases: usize) -> Config {
    Config {
        cases: cases as u32,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

/// `ISHIGAKI_MODEL_CALLS` asks for a longer run.
fn scripts() -> usize {
    let calls =
        std::env::var("ISHIGAKI_MODEL_CALLS").map_or(100_000, |calls| calls.parse().unwrap());
    calls / CALLS_IN_A_SCRIPT
}

proptest! {
    #![proptest_config(config(scripts()))]

    #[test]
    fn any_calls_agree_with_the_model(script in vec(any::<u8>(), 1 + CALLS_IN_A_SCRIPT * model::CALL_BYTES)) {
        model::run(&script);
    }
}

proptest! {
    #![proptest_config(config(20_000))]

    #[test]
    fn any_two_shapes_get_consistent_answers(bytes in vec(any::<u8>(), 52)) {
        shape_pairs::run(&bytes);
    }
}
