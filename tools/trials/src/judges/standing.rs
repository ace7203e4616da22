//! What surely stands moves little, and what surely cannot stand falls.

use super::Ruling;
use crate::run::Record;
use crate::scene::Scene;
use crate::statics::{FALLEN, Verdict};

/// How far a point of what stands may ever move, as a share of the longest side of any piece.
pub const STANDING: f64 = 0.02;

/// Holds a run to the verdict of statics, if there is one.
pub fn agrees_with_statics(scene: &Scene, verdict: Option<Verdict>, record: &Record) -> Ruling {
    let shapes = scene.pieces.iter().map(|piece| piece.solid.shape);
    let shifts = record.tracks.iter().map(|track| track.greatest_shift);
    match verdict {
        Some(Verdict::Stands) => {
            let size = shapes.map(|shape| shape.length()).fold(0.0, f64::max);
            match shifts.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((piece, f64::INFINITY)) => {
                    Err(format!("it should stand, but piece {piece} left the ground"))
                }
                Some((piece, shift)) if shift > STANDING * size => Err(format!(
                    "it should stand, but piece {piece} moved {shift:.5} m, {:.1}% of {size:.3} m",
                    100.0 * shift / size
                )),
                _ => Ok(()),
            }
        }
        Some(Verdict::Falls) => {
            let shares = shifts.zip(shapes).map(|(shift, shape)| shift / shape.thickness());
            let most = shares.fold(0.0, f64::max);
            if most >= FALLEN {
                return Ok(());
            }
            Err(format!(
                "it should fall, but no piece moved over {:.1}% of its thickness",
                100.0 * most
            ))
        }
        None => Ok(()),
    }
}
