//! Structures of wedge stones, which stand by their thrust.

mod arch;
mod barrel;
pub(crate) mod piers;
pub(crate) mod place;
pub(crate) mod profile;
pub(crate) mod section;

pub use arch::Arch;
