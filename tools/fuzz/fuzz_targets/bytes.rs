//! Any bytes, with a good checksum, loaded as a world and used. Seed it with `tests/saved/`.
#![no_main]

#[path = "../../../tests/guarantees/saving/forgery.rs"]
mod forgery;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    forgery::run(bytes);
});
