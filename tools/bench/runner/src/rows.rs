//! The rows of the tables: which figure of which case, and its target.

use bench_harness::Variant::{self, BottomUp, Default, Mortared, Settled, TopDown};

use self::Target::{AtMost, Faster, LikePeers, Unset};
use crate::metrics::*;

#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times as fast as the faster peer.
    Faster(f64),
    AtMost(f64),
    /// Within this share of each peer's figure.
    LikePeers(f64),
    Unset,
}

/// A label, a case, and a figure that is set beside the peers'.
pub type Comparison = (&'static str, &'static str, Metric, Target);

#[rustfmt::skip]
pub const SPEED: &[Comparison] = &[
    ("demolition, 1 thread", "demolition", frame_ms, Faster(2.0)),
    ("demolition, 2 threads", "demolition-threads", frame_ms, Faster(2.0)),
    ("demolition, sleeping on", "demolition-sleeping", frame_ms, Faster(2.0)),
    ("demolition, p99 frame", "demolition", p99_ms, Faster(1.5)),
    ("demolition, building and first frame", "first-frame", build_and_first_frame_ms, Faster(1.5)),
    ("large castle's demolition, sleeping on", "large-demolition", frame_ms, Faster(2.0)),
    ("poured pile of boxes and balls", "pile", frame_ms, Faster(2.0)),
    ("grid of point joints", "joint-grid", frame_ms, Faster(1.2)),
    ("2D, 200 circles", "circles-200", frame_ms, Faster(1.5)),
    ("2D, 10,000 circles", "circles-10000", frame_ms, Faster(1.5)),
    ("2D pyramid, first 5 s", "pyramid", frame_ms_until_5_s, Faster(1.2)),
    ("sleeping castle, in µs", "castle-sleeping", frame_us_after_5_s, Faster(1.0)),
];

#[rustfmt::skip]
pub const DEMOLITION: &[Comparison] = &[
    ("peak heap, kB a brick", "demolition", heap_kb_a_body, AtMost(3.5)),
    ("bricks displaced", "demolition", bricks_displaced, LikePeers(0.15)),
    ("bricks displaced, sleeping on", "demolition-sleeping", bricks_displaced, LikePeers(0.15)),
    ("bricks displaced, large castle", "large-demolition", bricks_displaced, Unset),
    ("touching pairs", "demolition", touching_pairs, Unset),
    ("bodies awake at the end, sleeping on", "demolition-sleeping", awake_at_end, Unset),
];

#[rustfmt::skip]
pub const ACCURACY: &[Comparison] = &[
    ("castle, worst brick after 12 s", "castle", shift_mm, AtMost(2.0)),
    ("large castle, worst brick after 12 s", "large-castle", shift_mm, AtMost(20.0)),
    ("2D pyramid, worst box after 12 s", "pyramid", shift_mm, AtMost(50.0)),
    ("five cubes, sideways", "five-cubes", sideways_mm, AtMost(0.5)),
    ("five cubes, sink", "five-cubes", sink_mm, AtMost(0.5)),
    ("100:1 mass ratio, sink", "ratio-100", sink_mm, AtMost(2.0)),
    ("100:1 mass ratio, jitter in mm/s", "ratio-100", final_mm_a_second, AtMost(1.0)),
    ("1000:1 mass ratio, worst cube", "ratio-1000", shift_mm, AtMost(30.0)),
    ("column of 70 cubes, short by", "column", sink_mm, AtMost(50.0)),
    ("column of 70 cubes, sideways", "column", sideways_mm, Unset),
    ("chain, worst joint gap", "chain", joint_gap_mm, AtMost(10.0)),
    ("chain with last ball 100×, worst joint gap", "chain-100", joint_gap_mm, AtMost(30.0)),
    ("loop, worst joint gap", "loop", joint_gap_mm, Unset),
    ("bridge, worst joint gap", "bridge", joint_gap_mm, Unset),
    ("bridge, last second's speed in mm/s", "bridge", final_mm_a_second, Unset),
    ("net, worst joint gap", "net", joint_gap_mm, Unset),
    ("net, last second's speed in mm/s", "net", final_mm_a_second, Unset),
    ("grid of point joints, last frame's worst gap", "joint-grid", joint_gap_mm, Unset),
];

/// A figure of ishigaki's own: a case, a variant and a metric.
pub type Figure = (&'static str, Variant, Metric);

/// A label, a figure, and perhaps another to divide it by.
#[rustfmt::skip]
pub const OWN: &[(&str, Figure, Option<Figure>, Target)] = &[
    ("ns a touching pair, large castle ÷ castle, standing",
        ("large-castle", Default, ns_a_pair), Some(("castle", Default, ns_a_pair)), AtMost(1.4)),
    ("ms a frame, mortared ÷ dry, standing",
        ("castle", Mortared, frame_ms), Some(("castle", Default, frame_ms)), AtMost(1.3)),
    ("ms a frame, mortared ÷ dry, demolition",
        ("mortar", Mortared, frame_ms), Some(("mortar", Default, frame_ms)), AtMost(1.3)),
    ("ms a frame, top-down ÷ default, demolition",
        ("top-down", TopDown, frame_ms), Some(("top-down", Default, frame_ms)), Unset),
    ("ms, save and restore ÷ step",
        ("snapshot", Default, save_and_restore_ms), Some(("snapshot", Default, frame_ms)), AtMost(0.2)),
    ("snapshot, bytes a body", ("snapshot", Default, snapshot_bytes_a_body), None, Unset),
    ("five cubes, mm of drift, top-down", ("five-cubes", TopDown, shift_mm), None, AtMost(8.0)),
    ("five cubes, mm of drift, bottom-up", ("five-cubes", BottomUp, shift_mm), None, Unset),
    ("castle, mm of dip at the start", ("castle", Default, excursion_mm), None, Unset),
    ("castle, mm of dip when started settled", ("castle", Settled, excursion_mm), None, AtMost(2.0)),
];

pub const BREAKDOWN: &[(&str, Metric)] = &[
    ("bodies", dynamic_bodies),
    ("ms a frame", frame_ms),
    ("broadphase", stage_ms::<0>),
    ("narrowphase", stage_ms::<1>),
    ("solver", stage_ms::<2>),
    ("sleep", stage_ms::<3>),
    ("touching pairs", touching_pairs),
    ("awake at end", awake_at_end),
    ("heap, kB a body", heap_kb_a_body),
];
