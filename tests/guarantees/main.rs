//! The promises of docs/guarantees.md. Each test is written once, and runs in 2D and in 3D.

mod bad_input;
mod bounce;
mod collision;
mod full_storage;
mod heap;
mod lifecycle;
mod mechanics;
mod model;
mod panics;
mod random;
mod rocking;
mod saving;
mod scene;
mod shape_pairs;
mod sleep;
mod spin;
mod subnormals;
mod threads;
mod time;
