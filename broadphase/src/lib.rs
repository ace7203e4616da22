//! A bounded grid and an unbounded spatial hash that find overlapping boxes in 2D and 3D.
#![no_std]
