//! The battered dry walls of Japanese castles.

mod builder;
mod elevation;
mod mound;
mod rampart;

pub use builder::Ishigaki;
