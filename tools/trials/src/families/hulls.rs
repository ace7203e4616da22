//! The structures of the other families, to be built of hulls.

use proptest::prelude::*;

use super::{Layout, leaning, stacks, walls};
use crate::solid::Dimension;

pub fn layouts(dimension: Dimension) -> BoxedStrategy<Layout> {
    prop_oneof![stacks::layouts(dimension), walls::layouts(dimension), leaning::layouts(dimension)].boxed()
}
