//! Surfaces that move by themselves, and kinematic bodies that are moved to a pose.
