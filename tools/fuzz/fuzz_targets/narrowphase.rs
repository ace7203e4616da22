//! Any two shapes, anyhow placed: the answers must be finite and must agree with each other.
#![no_main]

#[path = "../../../tests/guarantees/shape_pairs.rs"]
mod check;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check::run(bytes));
