//! Conveyors, combining rules, moving to a pose, and pairs that do not collide.
