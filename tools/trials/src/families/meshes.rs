//! The structures and heaps of the other families, to stand on a mesh.

use proptest::prelude::*;

use super::{Layout, heaps, hulls};
use crate::solid::Dimension;

pub fn layouts(dimension: Dimension) -> BoxedStrategy<Layout> {
    prop_oneof![3 => hulls::layouts(dimension), 1 => heaps::layouts(dimension)].boxed()
}
