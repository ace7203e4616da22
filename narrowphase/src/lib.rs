//! Contact manifolds, distances and casts between convex shapes in 2D and 3D.
#![no_std]

mod ball;
mod boxes;
mod convex;
mod half_space;
mod ordered;
mod rounded;

pub use ball::{ball_ball, ball_half_space};
pub use convex::Convex;
