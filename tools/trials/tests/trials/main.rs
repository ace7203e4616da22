//! Tests of the trials themselves, and the engine's floors in them.

mod floors;
mod geometry;
mod judges;
mod motion;
mod oracle;
mod support;
