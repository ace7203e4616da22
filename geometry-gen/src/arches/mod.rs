//! Structures of wedge stones, which stand by their thrust.

mod arch;
mod barrel;
mod dome;
mod facet;
pub(crate) mod piers;
pub(crate) mod profile;
pub(crate) mod section;
mod shell;
mod vault;

pub use arch::Arch;
pub use dome::Dome;
pub use vault::Vault;
