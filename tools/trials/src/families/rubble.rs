//! Heaps that have rocks and cylinders too.

use proptest::prelude::*;

use super::{Layout, heaps};
use crate::ranges::linear;
use crate::solid::{Dimension, Shape};

pub fn layouts(dimension: Dimension) -> BoxedStrategy<Layout> {
    let rock = move |(y, z, seed)| Shape::Rock(dimension.vector(1.0, y, z) * 0.45, seed);
    let rocks = (linear(1.0, 0.4), linear(1.0, 0.4), 0..100_000u32).prop_map(rock);
    let drum = |lean: f64| Shape::Cylinder(0.5 * lean.sin(), 0.5 * lean.cos());
    let shapes = match dimension {
        Dimension::Two => prop_oneof![3 => rocks, 1 => heaps::shapes(dimension)].boxed(),
        Dimension::Three => prop_oneof![2 => rocks, 1 => linear(0.2, 1.35).prop_map(drum), 1 => heaps::shapes(dimension)].boxed(),
    };
    heaps::of(dimension, shapes)
}
