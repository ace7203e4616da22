//! Nothing passes through anything.
