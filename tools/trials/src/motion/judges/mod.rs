//! The judges of motion. They read poses and velocities, and ask the engine nothing about contact.

pub mod agreement;
pub mod containment;
pub mod energy;

use super::play::Record;
use super::setup::Setup;

/// Names a body and a step, with the body's shapes and its state before and after the step.
fn culprit(setup: &Setup, record: &Record, step: usize, body: usize) -> String {
    let mover = &setup.movers[body];
    let [before, after] = [step.saturating_sub(1), step].map(|step| record[step][body]);
    format!(
        "step {step}, body {body}, {:.3e} kg {:?}\n    before: {before:?}\n    after:  {after:?}",
        mover.mass, mover.parts
    )
}
