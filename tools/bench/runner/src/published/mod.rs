//! The scenes that the peers' authors chose for their own benchmarks, at their full size and length.

mod box2d;
mod box3d;
mod common;
mod dolls;
mod jolt;
#[cfg(test)]
mod tests;

use bench_harness::{Result, Scene};

use crate::metrics::{self, Metric};

/// The scenes of one table.
pub struct Group {
    pub name: &'static str,
    pub title: &'static str,
    pub box_engine: &'static str,
    pub scenes: &'static [Published],
}

pub const GROUPS: [Group; 2] = [
    Group {
        name: "peers-2d",
        title: "The peers' 2D scenes, in ms a frame",
        box_engine: "Box2D",
        scenes: FLAT,
    },
    Group {
        name: "peers-3d",
        title: "The peers' 3D scenes, in ms a frame",
        box_engine: "Box3D",
        scenes: SOLID,
    },
];

/// A label, and a figure that shows whether the engines did like work.
type Measure = (&'static str, Metric);

pub struct Published {
    pub name: &'static str,
    pub frames: usize,
    pub scene: fn() -> Result<Scene>,
    pub measures: &'static [Measure],
    pub sleeping: bool,
    pub is_long: bool,
}

const fn scene(
    name: &'static str,
    frames: usize,
    scene: fn() -> Result<Scene>,
    measures: &'static [Measure],
) -> Published {
    Published { name, frames, scene, measures, sleeping: true, is_long: false }
}

impl Published {
    const fn sleepless(self) -> Self {
        Self { sleeping: false, ..self }
    }

    const fn long(self) -> Self {
        Self { is_long: true, ..self }
    }
}

const HEIGHT: Measure = ("mean height, m", metrics::mean_height_m);
const FALL: Measure = ("mean fall, m", metrics::mean_fall_m);
const TRAVEL: Measure = ("mean move, m", metrics::mean_shift_m);
const SAG: Measure = ("mean move, mm", metrics::mean_shift_mm);
const GAP: Measure = ("worst last gap, mm", metrics::joint_gap_mm);
const LOST: Measure = ("lost", metrics::bodies_lost);
const ESCAPED: Measure = ("lost", metrics::bodies_out_of_drum);
const HITS: Measure = ("hits a frame", metrics::hits_a_frame);

#[rustfmt::skip]
const FLAT: &[Published] = &[
    scene("large-pyramid-2d", 500, || Ok(box2d::large_pyramid()), &[SAG]).sleepless(),
    scene("many-pyramids-2d", 200, || Ok(box2d::many_pyramids()), &[SAG]).sleepless(),
    scene("joint-grid-2d", 500, || Ok(box2d::joint_grid()), &[FALL, GAP]).sleepless(),
    scene("smash", 300, || Ok(box2d::smash()), &[TRAVEL]),
    scene("tumbler", 750, || Ok(box2d::tumbler()), &[HEIGHT, LOST]),
    scene("rain-2d", box2d::RAIN_FRAMES, || Ok(box2d::rain()), &[FALL, GAP, LOST]).long(),
    scene("spinner", 500, || Ok(box2d::spinner()), &[HEIGHT, LOST]),
    scene("washer-2d", 500, || Ok(box2d::washer()), &[HEIGHT, HITS, ESCAPED]).long(),
    scene("junkyard", 800, || Ok(box2d::junkyard()), &[HEIGHT, LOST]),
    scene("compounds", 500, || Ok(box2d::compounds()), &[HEIGHT, LOST]),
];

#[rustfmt::skip]
const SOLID: &[Published] = &[
    scene("large-pyramid-3d", 200, || Ok(box3d::large_pyramid()), &[SAG]).sleepless(),
    scene("many-pyramids-3d", 100, || Ok(box3d::many_pyramids()), &[SAG]).sleepless(),
    scene("joint-grid-3d", 100, || Ok(box3d::joint_grid()), &[SAG, GAP]).sleepless(),
    scene("large-world", 500, || Ok(box3d::large_world()), &[HEIGHT, LOST]),
    scene("convex-pile", 500, || Ok(box3d::convex_pile()), &[HEIGHT, LOST]).long(),
    scene("junkyard-3d", 500, || Ok(box3d::junkyard()), &[HEIGHT, LOST]).long(),
    scene("washer-3d", 1000, || Ok(box3d::washer()), &[HEIGHT, LOST]).long(),
    scene("rain-3d", box3d::RAIN_FRAMES, || Ok(box3d::rain()), &[FALL, GAP, LOST]),
    scene("trees-100", 500, || Ok(box3d::trees(1)), &[HEIGHT, TRAVEL, LOST]),
    scene("trees-50", 500, || Ok(box3d::trees(2)), &[HEIGHT, TRAVEL, LOST]).long(),
    scene("trees-25", 500, || Ok(box3d::trees(4)), &[HEIGHT, TRAVEL, LOST]).long(),
    scene("jolt-pyramid", 500, || Ok(jolt::pyramid()), &[HEIGHT]).sleepless(),
    scene("convex-on-mesh", 500, || Ok(jolt::convex_on_mesh()), &[HEIGHT, LOST]),
];
