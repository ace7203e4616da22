//! A small software renderer for the examples: boxes and balls on a lawn at y = 0, saved as PNG
//! or GIF. It knows nothing of physics.

// Each example uses only part of this, and a picture need not have the same bits everywhere.
#![allow(dead_code, unused_imports, clippy::disallowed_methods)]

mod animation;
mod camera;
mod depth;
mod image;
mod shading;
mod solid;

pub use animation::save_gif;
pub use camera::Camera;
pub use image::Image;
pub use shading::render;
pub use solid::{Colour, Solid};

/// Any error that ends an example.
pub type Failure = Box<dyn std::error::Error>;
