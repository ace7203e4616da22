//! The kinds of scene. A family is a file with a `layouts` function, and a line in [`FAMILIES`].

use proptest::prelude::*;

use crate::scene::Scene;
use crate::solid::{Dimension, Solid};
use crate::variations;

/// The most dynamic bodies in a scene.
pub const MOST_PIECES: usize = 60;

macro_rules! families {
    ($($name:ident,)*) => {
        $(mod $name;)*

        /// Every family.
        pub const FAMILIES: &[Family] =
            &[$(Family { name: stringify!($name), layouts: $name::layouts }),*];
    };
}

families! {
    stacks,
    walls,
    leaning,
    heaps,
}

/// A kind of scene.
#[derive(Clone, Copy)]
pub struct Family {
    /// As on the command line and in the report.
    pub name: &'static str,
    layouts: fn(Dimension) -> BoxedStrategy<Layout>,
}

impl Family {
    /// The family of this name.
    pub fn named(name: &str) -> Option<Self> {
        FAMILIES.iter().copied().find(|family| family.name == name)
    }

    /// Its scenes, at every size and with every variation.
    pub fn scenes(&self, dimension: Dimension) -> BoxedStrategy<Scene> {
        variations::vary(dimension, (self.layouts)(dimension))
    }
}

/// Geometry alone, at any scale, above the ground at y = 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// The dynamic bodies, in an order in which they could be added.
    pub pieces: Vec<Solid>,
    /// How many of the first pieces hold each other up, and so cannot be added one by one.
    pub placed_together: usize,
    /// What is fixed to the ground.
    pub fixtures: Vec<Solid>,
    pub off_center: bool,
}
