//! Masonry as iterators. [`Wall`], [`Building`], [`Tower`], [`Pyramid`] and [`Castle`] are of [`Brick`]s;
//! [`Arch`], [`Vault`], [`Dome`] and [`Ishigaki`] are of cut [`Stone`]s, as is whatever has an arched opening.
//!
//! Describe a structure, then call `bricks()` or `stones()`. It checks every parameter and returns an iterator
//! that knows its length, allocates nothing, and lays the bricks course by course from the bottom.
//! No two bricks overlap, and with no bed gap each rests on the course below.
//!
//! A structure stands on y = 0 of its pose, centred on the y axis. Brickwork is measured in bricks
//! and courses, and stonework in metres. A brick is 0.5 × 0.25 × 0.25 m unless `brick_size` says otherwise.
//!
//! ```
//! use ishigaki_geometry_gen::{Battlements, Castle, Tower};
//!
//! let bricks = Castle::new(19, 12)
//!     .battlements(Battlements::new(1, 3))
//!     .towers(Tower::new(16, 14).rings(2))
//!     .bricks()?;
//! assert_eq!(bricks.len(), 2476);
//!
//! let mass: f32 = bricks.map(|brick| brick.shape().mass_properties(1900.0).mass).sum();
//! assert_eq!(mass, 2476.0 * 59.375);
//! # Ok::<(), ishigaki_core::Error>(())
//! ```
#![no_std]

mod arches;
mod bond;
mod brick;
mod building;
mod castle;
mod dome;
mod face;
mod ishigaki;
mod place;
mod plan;
mod pyramid;
mod ring;
mod site;
mod stone;
mod tower;
mod wall;

pub use arches::{Arch, Dome, Vault};
pub use bond::BrickBond;
pub use brick::{Brick, Part};
pub use building::{Building, Gables, Side};
pub use castle::{Castle, Corners};
pub use face::{ArchHead, Battlements, Opening};
pub use ishigaki::Ishigaki;
pub use ishigaki_core::{D2, D3, Dim, Error, glam};
pub use pyramid::Pyramid;
pub use stone::Stone;
pub use tower::Tower;
pub use wall::Wall;
