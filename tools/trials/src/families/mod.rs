//! The kinds of scene. A family is a file with a `layouts` function, and a line in [`FAMILIES`].

use proptest::prelude::*;

use crate::scene::{Boxes, Scene};
use crate::solid::{Dimension, Solid};
use crate::variations;

/// The most dynamic bodies in a scene.
pub const MOST_PIECES: usize = 60;

macro_rules! families {
    ($($name:ident: $boxes:ident,)*) => {
        $(mod $name;)*

        /// Every family.
        pub const FAMILIES: &[Family] =
            &[$(Family { name: stringify!($name), layouts: $name::layouts, boxes: Boxes::$boxes }),*];
    };
}

families! {
    stacks: Plain,
    walls: Plain,
    leaning: Plain,
    heaps: Plain,
    hulls: AsHulls,
    meshes: OnMesh,
    rubble: OnMesh,
}

/// A kind of scene.
#[derive(Clone, Copy)]
pub struct Family {
    /// As on the command line and in the report.
    pub name: &'static str,
    layouts: fn(Dimension) -> BoxedStrategy<Layout>,
    boxes: Boxes,
}

impl Family {
    /// The family of this name.
    pub fn named(name: &str) -> Option<Self> {
        FAMILIES.iter().copied().find(|family| family.name == name)
    }

    /// Its scenes, at every size and with every variation.
    pub fn scenes(&self, dimension: Dimension) -> BoxedStrategy<Scene> {
        let boxes = self.boxes;
        variations::vary(dimension, (self.layouts)(dimension))
            .prop_map(move |scene| Scene { boxes, ..scene })
            .boxed()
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
