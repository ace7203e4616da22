//! A small software renderer for the examples: simple solids on a lawn at y = 0, saved as PNG or
//! GIF. Also the
//! arguments that examples share.

// Each example uses only part of this, and a picture need not have the same bits everywhere.
#![allow(dead_code, unused_imports, clippy::disallowed_methods)]

mod animation;
mod arguments;
mod bodies;
mod camera;
mod depth;
mod image;
mod loads;
mod shading;
mod solid;

pub use animation::{film, save_gif};
pub use arguments::{Binder, between};
pub use bodies::solids_of;
pub use camera::Camera;
pub use image::Image;
pub use loads::{greatest_force, heat, line_of_thrust};
pub use shading::render;
pub use solid::{Colour, Solid};

/// Any error that ends an example.
pub type Failure = Box<dyn std::error::Error>;
