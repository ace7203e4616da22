//! The rows of the tables: which figure of which case.

use bench_harness::Variant::{
    self, BottomUp, Default, Mortared, Settled, Shared, TopDown, Unrefined,
};

use crate::metrics::*;

/// A label, a case, and a figure that is set beside the peers'.
pub type Comparison = (&'static str, &'static str, Metric);

#[rustfmt::skip]
pub const SPEED: &[Comparison] = &[
    ("demolition, 1 thread", "demolition", frame_ms),
    ("demolition, 2 threads", "demolition-threads", frame_ms),
    ("demolition, sleeping on", "demolition-sleeping", frame_ms),
    ("demolition, p99 frame", "demolition", p99_ms),
    ("demolition, building and first frame", "first-frame", build_and_first_frame_ms),
    ("large demolition", "large-demolition", frame_ms),
    ("large demolition, sleeping on", "large-demolition-sleeping", frame_ms),
    ("poured pile of boxes and balls", "pile", frame_ms),
    ("grid of point joints", "joint-grid", frame_ms),
    ("Solver2D: ball and chain", "ball-and-chain", frame_ms),
    ("Solver2D: bridge", "plank-bridge", frame_ms),
    ("2D, 300 ragdolls", "ragdolls-2d", frame_ms),
    ("144 ragdolls", "ragdolls-3d", frame_ms),
    ("2D, 100 cars", "cars-2d", frame_ms),
    ("100 cars", "cars-3d", frame_ms),
    ("a million triangles: building", "rays", build_and_first_frame_ms),
    ("a million triangles: a ray, in µs", "rays", us_a_cast),
    ("a million triangles: a cast of a cube, in µs", "casts", us_a_cast),
    ("2D, 200 circles", "circles-200", frame_ms),
    ("2D, 10,000 circles", "circles-10000", frame_ms),
    ("2D pyramid, first 5 s", "pyramid", frame_ms_until_5_s),
    ("sleeping castle, in µs", "castle-sleeping", frame_us_in_second_half),
];

pub const MEMORY: &[Comparison] = &[
    ("demolition, kB a body", "demolition", heap_kb_a_body),
    ("a million triangles, MB", "rays", heap_mb),
];

pub const CHARACTERS: &[Comparison] = &[
    ("µs a character a frame", "characters", us_a_walker),
    ("level distance walked, mean in m", "characters", mean_walk_m),
    ("height climbed, mean in m", "characters", mean_climb_m),
    ("frames on the ground, %", "characters", grounded_percent),
];

/// A title, a case with balls, and the same without.
pub const DEMOLITIONS: &[(&str, &str, &str)] = &[
    ("The demolition", "demolition", "castle"),
    ("The demolition, sleeping on", "demolition-sleeping", "castle-sleeping"),
    ("The large demolition", "large-demolition", "large-unstruck"),
    ("The large demolition, sleeping on", "large-demolition-sleeping", "large-unstruck-sleeping"),
];

/// Which runs of a demolition a figure is drawn from.
#[derive(Clone, Copy)]
pub enum Source {
    Struck(Metric),
    Unstruck(Metric),
    Both(Damage),
}

pub const WORK: &[(&str, Source)] = &[
    ("bricks 0.1 m from their start", Source::Struck(bricks_off_their_start)),
    ("the same with no balls", Source::Unstruck(bricks_off_their_start)),
    ("worst brick with no balls, mm", Source::Unstruck(shift_mm)),
    ("bricks displaced by the balls", Source::Both(bricks_displaced)),
    ("bricks fallen", Source::Both(bricks_fallen)),
    ("touching pairs, mean", Source::Struck(touching_pairs)),
    ("bodies awake, mean", Source::Struck(awake_bodies)),
    ("bodies awake at the end", Source::Struck(awake_at_end)),
    ("ns a touching pair", Source::Struck(ns_a_pair)),
];

#[rustfmt::skip]
pub const ACCURACY: &[Comparison] = &[
    ("castle, worst brick after 12 s", "castle", shift_mm),
    ("large castle, worst brick after 12 s", "large-castle", shift_mm),
    ("2D pyramid, worst box after 12 s", "pyramid", shift_mm),
    ("five cubes, sideways", "five-cubes", sideways_mm),
    ("five cubes, sink", "five-cubes", sink_mm),
    ("100:1 mass ratio, sink", "ratio-100", sink_mm),
    ("100:1 mass ratio, jitter in mm/s", "ratio-100", final_mm_a_second),
    ("1000:1 mass ratio, worst cube", "ratio-1000", shift_mm),
    ("1000:1, 2 cm off centre, worst cube", "off-center", shift_mm),
    ("1000:1 on a 10° slope, worst cube", "slope", shift_mm),
    ("1000:1, landing at 1 m/s, worst cube", "dropped", shift_mm),
    ("2D, 200 circles, deepest overlap at the end", "circles-200", ball_overlap_mm),
    ("column of 70 cubes, short by", "column", sink_mm),
    ("column of 70 cubes, sideways", "column", sideways_mm),
    ("Solver2D: heavy squares dropped on pyramids, worst square", "heavy-tops", off_seat_mm),
    ("Solver2D: 20 m square dropped on two of 1 m, worst square", "great-square", off_seat_mm),
    ("Solver2D: circles whose load is removed, speed in mm/s", "load-removed", final_mm_a_second),
    ("Solver2D: overlapped pyramid, worst height", "overlapped", height_off_seat_mm),
    ("Solver2D: confined circles, last second's speed in mm/s", "confined", final_mm_a_second),
    ("Solver2D: card house, worst card", "card-house", shift_mm),
    ("Solver2D: dominoes, highest centre", "dominoes", highest_mm),
    ("Solver2D: stack of squares, worst square", "square-stack", off_seat_mm),
    ("Solver2D: stack of circles, worst circle", "circle-stack", off_seat_mm),
    ("Solver2D: square on a ramp, creep", "ramp", shift_mm),
    ("Solver2D: rush, deepest overlap", "rush", ball_overlap_mm),
    ("chain, worst joint gap", "chain", joint_gap_mm),
    ("chain with last ball 100×, worst joint gap", "chain-100", joint_gap_mm),
    ("loop, worst joint gap", "loop", joint_gap_mm),
    ("bridge, worst joint gap", "bridge", joint_gap_mm),
    ("bridge, last second's speed in mm/s", "bridge", final_mm_a_second),
    ("net, worst joint gap", "net", joint_gap_mm),
    ("net, last second's speed in mm/s", "net", final_mm_a_second),
    ("grid of point joints, last frame's worst gap", "joint-grid", joint_gap_mm),
    ("Solver2D: ball and chain, worst joint gap", "ball-and-chain", joint_gap_mm),
    ("Solver2D: bridge, worst joint gap", "plank-bridge", joint_gap_mm),
    ("2D ragdolls, worst joint gap", "ragdolls-2d", joint_gap_mm),
    ("ragdolls, worst joint gap", "ragdolls-3d", joint_gap_mm),
    ("2D cars, worst joint gap", "cars-2d", joint_gap_mm),
    ("2D cars, shortest drive in m", "cars-2d", shortest_drive_m),
    ("cars, worst joint gap", "cars-3d", joint_gap_mm),
    ("cars, shortest drive in m", "cars-3d", shortest_drive_m),
    ("rays, mean length in m", "rays", mean_cast_m),
    ("casts, mean length in m", "casts", mean_cast_m),
];

/// A figure of ishigaki's own: a case, a variant and a metric.
pub type Figure = (&'static str, Variant, Metric);

/// A label, a figure, and perhaps another to divide it by.
#[rustfmt::skip]
pub const OWN: &[(&str, Figure, Option<Figure>)] = &[
    ("ns a touching pair, large castle ÷ castle, standing",
        ("large-castle", Default, ns_a_pair), Some(("castle", Default, ns_a_pair))),
    ("serial share of the demolition, %", ("serial", Shared, serial_percent), None),
    ("serial share of the large demolition, %", ("serial-large", Shared, serial_percent), None),
    ("ms a frame, mortared ÷ dry, standing",
        ("castle", Mortared, frame_ms), Some(("castle", Default, frame_ms))),
    ("ms a frame, mortared ÷ dry, demolition",
        ("mortar", Mortared, frame_ms), Some(("mortar", Default, frame_ms))),
    ("ms a frame, top-down ÷ default, demolition",
        ("top-down", TopDown, frame_ms), Some(("top-down", Default, frame_ms))),
    ("ms a frame, default ÷ no refinement, demolition",
        ("demolition", Default, frame_ms), Some(("demolition", Unrefined, frame_ms))),
    ("200 circles with no refinement, ms a frame", ("circles-200", Unrefined, frame_ms), None),
    ("200 circles with no refinement, mm of overlap", ("circles-200", Unrefined, ball_overlap_mm), None),
    ("ms, save and restore ÷ step",
        ("snapshot", Default, save_and_restore_ms), Some(("snapshot", Default, frame_ms))),
    ("snapshot, bytes a body", ("snapshot", Default, snapshot_bytes_a_body), None),
    ("castle saved, whole: bytes a body", ("saving", Default, stored_bytes_a_body::<0>), None),
    ("castle saved, whole: ms, saving ÷ step",
        ("saving", Default, to_bytes_ms::<0>), Some(("saving", Default, frame_ms))),
    ("castle saved, whole: ms, loading ÷ step",
        ("saving", Default, from_bytes_ms::<0>), Some(("saving", Default, frame_ms))),
    ("castle saved, scene: bytes a body", ("saving", Default, stored_bytes_a_body::<1>), None),
    ("castle saved, scene: ms, saving ÷ step",
        ("saving", Default, to_bytes_ms::<1>), Some(("saving", Default, frame_ms))),
    ("castle saved, scene: ms, loading ÷ step",
        ("saving", Default, from_bytes_ms::<1>), Some(("saving", Default, frame_ms))),
    ("demolition saved, whole: bytes a body", ("snapshot", Default, stored_bytes_a_body::<0>), None),
    ("demolition saved, whole: ms, saving ÷ step",
        ("snapshot", Default, to_bytes_ms::<0>), Some(("snapshot", Default, frame_ms))),
    ("demolition saved, whole: ms, loading ÷ step",
        ("snapshot", Default, from_bytes_ms::<0>), Some(("snapshot", Default, frame_ms))),
    ("demolition saved, scene: bytes a body", ("snapshot", Default, stored_bytes_a_body::<1>), None),
    ("demolition saved, scene: ms, saving ÷ step",
        ("snapshot", Default, to_bytes_ms::<1>), Some(("snapshot", Default, frame_ms))),
    ("demolition saved, scene: ms, loading ÷ step",
        ("snapshot", Default, from_bytes_ms::<1>), Some(("snapshot", Default, frame_ms))),
    ("five cubes, mm of drift, top-down", ("five-cubes", TopDown, shift_mm), None),
    ("five cubes, mm of drift, bottom-up", ("five-cubes", BottomUp, shift_mm), None),
    ("castle, mm of dip at the start", ("castle", Default, excursion_mm), None),
    ("castle, mm of dip when started settled", ("castle", Settled, excursion_mm), None),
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
