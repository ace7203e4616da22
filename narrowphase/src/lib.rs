//! Contact manifolds, distances and casts between convex shapes in 2D and 3D.
#![no_std]
