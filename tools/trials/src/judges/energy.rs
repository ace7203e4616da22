//! Nothing gains energy that it was not given.

use super::Ruling;
use super::rest::OVERLAP;
use crate::run::Record;
use crate::scene::{GRAVITY, STEP, Scene};

/// The share of the kinetic energy that is allowed for the error of integrating a tumble.
pub(crate) const INTEGRATION: f64 = 0.01;

/// The balance may not rise above its lowest so far. To compare it only with the start would let
/// an engine give back what a landing had already spent.
pub fn gains_none(scene: &Scene, record: &Record) -> Ruling {
    // The work to lift each piece out of an overlap that is itself allowed.
    let lifts = scene.pieces.iter().map(|piece| piece.mass * piece.solid.shape.thickness());
    let lifting = GRAVITY * OVERLAP * lifts.sum::<f64>();
    let (mut lowest, mut worst) = (0.0f64, (0.0, 0.0, 0));
    for (step, energy) in record.energy.iter().enumerate() {
        lowest = lowest.min(energy.balance);
        let gain = energy.balance - lowest;
        let times_allowed = gain / (lifting + INTEGRATION * energy.kinetic);
        if times_allowed > worst.0 {
            worst = (times_allowed, gain, step + 1);
        }
    }
    let (times_allowed, gain, steps) = worst;
    if times_allowed <= 1.0 {
        return Ok(());
    }
    let time = steps as f64 * STEP;
    Err(format!("it gained {gain:.3e} J by {time:.2} s, {times_allowed:.1} times what is allowed"))
}
