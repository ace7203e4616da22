//! Random calls on a world, checked against the model that the tests use.
#![no_main]

#[path = "../../../tests/guarantees/model/mod.rs"]
mod model;

libfuzzer_sys::fuzz_target!(|script: &[u8]| model::run(script));
