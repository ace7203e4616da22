//! A body moves on flush tiles as it does on one piece. The body is a setup's first.

use glam::DVec3;

use super::culprit;
use crate::judges::Ruling;
use crate::judges::rest::OVERLAP;
use crate::motion::fixtures::{Build, Fixtures, Floor};
use crate::motion::play::{Record, State, play};
use crate::motion::setup::Setup;
use crate::scene::STEP;

/// The share of the way that it has come by which a body may be off.
const DRIFT: f64 = 0.02;
/// Runs are compared only while rounding alone parts them by less than this share of the tolerance.
const CHAOS: f64 = 0.1;
/// The ways in which two runs may differ.
const WAYS: [&str; 3] = ["along the surface", "in height", "in rotation"];

/// The setup with its floor as one box, which is moved by this many errors of rounding to `f32`.
pub fn one_piece(setup: &Setup, floor: &Floor, roundings: f64) -> Setup {
    let reach = setup.frame.origin.length() + (floor.high - floor.low).length();
    let shift = setup.dimension.vector(1.0, 1.0, 1.0) * roundings * reach * f64::from(f32::EPSILON);
    // The bodies move the other way, which leaves the top of the floor at y = 0.
    let mut piece = setup.clone();
    piece.frame = setup.frame.place(-shift, Default::default());
    piece.movers.iter_mut().for_each(|mover| mover.frame.origin += shift);
    piece.fixtures = Fixtures::Floor(Floor { tiles: [1, 1], ..*floor });
    piece.build = if setup.build == Build::OneWay { Build::OneWay } else { Build::Bodies };
    piece
}

/// The run on one piece, up to where the body nears an edge, or where the run could not be
/// repeated on the same piece moved by a rounding error.
pub fn reference(setup: &Setup, floor: &Floor, refinement: usize) -> Result<Record, String> {
    let mut record = play(&one_piece(setup, floor, 0.0), refinement)?;
    let inset = setup.dimension.vector(1.0, 0.0, 1.0) * setup.movers[0].radius();
    let is_over_floor = |states: &&Vec<State>| {
        let at = states[0].frame.origin;
        (at.clamp(floor.low + inset, floor.high - inset) - at) * inset == DVec3::ZERO
    };
    record.truncate(record.iter().take_while(is_over_floor).count());
    for roundings in [-2.0, 3.0] {
        let control = play(&one_piece(setup, floor, roundings), refinement)?;
        let is_close = |gaps: &[(f64, f64); 3]| gaps.iter().all(|gap| gap.0 <= CHAOS * gap.1);
        let steps = gaps(setup, &record, &control).take_while(is_close).count();
        record.truncate(steps);
    }
    Ok(record)
}

/// Whether a reference covers enough of the run, a third, for agreement with it to be a pass.
pub fn is_long_enough(setup: &Setup, reference: &Record) -> bool {
    3 * reference.len() > setup.steps
}

/// For each step and each of the `WAYS`, how far two runs differ and how far they may, in metres.
fn gaps(
    setup: &Setup,
    reference: &Record,
    other: &Record,
) -> impl Iterator<Item = [(f64, f64); 3]> {
    let (radius, thickness) = (setup.movers[0].radius(), setup.movers[0].thickness());
    let measure = move |shift: DVec3, turn: f64| {
        DVec3::new(shift.with_y(0.0).length(), shift.y.abs(), turn * radius)
    };
    let mut allowed = DVec3::new(2.0 * radius, thickness, 2.0 * radius) * OVERLAP;
    let mut last = reference.first().map_or(DVec3::ZERO, |states| states[0].center);
    reference.iter().zip(other).map(move |(ours, theirs)| {
        let (ours, theirs) = (ours[0], theirs[0]);
        allowed += DRIFT * measure(ours.center - last, ours.spin.length() * STEP);
        last = ours.center;
        let half_sine = (theirs.frame.rotation * ours.frame.rotation.inverse()).xyz().length();
        let gap = measure(theirs.center - ours.center, 2.0 * half_sine);
        [0, 1, 2].map(|way| (gap[way], allowed[way]))
    })
}

/// The run stays by the reference, for as long as that lasts.
pub fn agrees(setup: &Setup, reference: &Record, record: &Record) -> Ruling {
    for (step, gaps) in gaps(setup, reference, record).enumerate() {
        for (way, (gap, allowed)) in WAYS.iter().zip(gaps) {
            if gap > allowed || gap.is_nan() {
                let (culprit, piece) = (culprit(setup, record, step, 0), reference[step][0]);
                return Err(format!(
                    "{gap:.4} m off {way}, where {allowed:.4} m is allowed, by {culprit}\n    \
                     piece:  {piece:?}"
                ));
            }
        }
    }
    Ok(())
}
