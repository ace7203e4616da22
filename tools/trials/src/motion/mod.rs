//! Trials of motion: bodies that fly, slide and bounce.
//!
//! A [`Family`] makes a [`Case`], which is a [`setup`] and what is expected of it. [`play`] runs the
//! setup in the engine, and the [`judges`] read the states that it passed through.

mod case;
mod draws;
mod families;
pub mod fixtures;
pub mod judges;
pub mod play;
mod report;
pub mod setup;
mod terrain;

pub use case::{Case, Expectation, Outcome};
pub use families::{FAMILIES, Family, Judged};
pub use report::{dump, table};
