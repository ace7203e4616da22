//! Random ordinary scenes, judged by mechanics rather than by stored answers.
//!
//! A [`families::Family`] makes a [`scene::Scene`]; [`statics`] says whether it can stand;
//! [`run`] plays it in the engine; and the [`judges`] read the record. [`machines`] does the same for joints,
//! and [`motion`] for bodies that fly, slide and bounce. `docs/trials.md` is the manual.

pub mod drawing;
pub mod families;
mod forms;
pub mod judges;
pub mod machines;
pub mod motion;
mod ranges;
pub mod report;
pub mod rocks;
pub mod run;
pub mod scene;
pub mod separation;
pub mod solid;
mod stage;
pub mod statics;
pub mod trial;
mod variations;
