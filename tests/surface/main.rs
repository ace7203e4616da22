//! Programs that use the whole public surface. Every later release must pass them unedited: add to
//! them, and never change what is here. So they hold no exact trajectory, hash, size or message.
#![allow(clippy::duplicate_mod, reason = "one text is compiled against both `d2` and `d3`")]

mod bare;
mod buildings;
mod character;
mod d2;
mod d3;
mod details;
mod geometry;
mod impacts;
mod lean;
mod loads;
mod machines;
mod masonry;
mod maths;
mod platform_game;
mod refinement;
mod saving;
mod stages;
mod stonework;
mod surfaces;
mod traits;

type Outcome = Result<(), ishigaki::Error>;

const DT: f32 = 1.0 / 60.0;

/// Within 2%, or 0.02.
#[track_caller]
fn assert_near(found: f32, expected: f32) {
    let tolerance = 0.02 * ishigaki::math::max(expected.abs(), 1.0);
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}
