//! Joints for rigid bodies in 2D and 3D.
#![no_std]
