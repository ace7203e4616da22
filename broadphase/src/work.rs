//! Work counts.
pub fn count() {}
