//! Any numbers, given to each builder: it must refuse them, or make geometry that opens and answers.
#![no_main]

#[path = "../../../narrowphase/tests/shapes/any_input.rs"]
mod check;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check::run(bytes));
