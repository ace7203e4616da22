//! At rest, nothing overlaps by much, and what has stopped sleeps.

use super::Ruling;
use crate::run::{Record, Track, WATCH};
use crate::scene::Scene;
use crate::separation::overlap_share;
use crate::solid::Solid;
use crate::statics::Verdict;

/// How deep an overlap at rest may be, as a share of the thinner shape's thickness.
pub const OVERLAP: f64 = 0.02;
/// A piece has stopped if in the watch it moved under this share of its thickness...
const STOPPED_SHARE: f64 = 0.02;
/// ...and under this many metres, since a large ball may roll on slowly for ever.
const STOPPED_SHIFT: f64 = 0.002;

fn stays_within(track: &Track, shift: f64) -> bool {
    track.end.is_none_or(|end| track.late_shift <= shift.min(STOPPED_SHARE * end.shape.thickness()))
}

/// Whether every piece has stopped.
pub fn has_stopped(record: &Record) -> bool {
    record.tracks.iter().all(|track| stays_within(track, STOPPED_SHIFT))
}

/// Judges each pair of shapes at the end. A scene has had time to settle by then, so a pair that
/// still moves is not excused: an engine could otherwise pass by never coming to rest.
pub fn barely_overlaps(scene: &Scene, record: &Record) -> Ruling {
    let ends = record.tracks.iter().enumerate().filter_map(|(index, it)| Some((index, it.end?)));
    let ends: Vec<(usize, Solid)> = ends.collect();
    let mut worst = (OVERLAP, Ok(()));
    for (rank, (piece, solid)) in ends.iter().enumerate() {
        if solid.top() < 0.0 {
            return Err(format!("piece {piece} went through the ground"));
        }
        let pieces = ends[..rank].iter().map(|(index, other)| ("piece", *index, other));
        let fixtures = scene.fixtures.iter().enumerate().map(|(index, it)| ("fixture", index, it));
        for (kind, index, other) in pieces.chain(fixtures) {
            let share = overlap_share(solid, other);
            if share > worst.0 {
                let percent = 100.0 * share;
                worst =
                    (share, Err(format!("piece {piece} overlaps {kind} {index} by {percent:.1}%")));
            }
        }
    }
    worst.1
}

/// The world must be asleep if every piece has stopped, or if statics says that none ever moves.
pub fn sleeps_once_stopped(_: &Scene, verdict: Option<Verdict>, record: &Record) -> Ruling {
    if record.is_asleep {
        Ok(())
    } else if has_stopped(record) {
        Err(format!("it had stopped for {WATCH} s, but was awake"))
    } else if verdict == Some(Verdict::Stands) {
        Err("it should stand, but never came to rest".into())
    } else {
        Ok(())
    }
}
