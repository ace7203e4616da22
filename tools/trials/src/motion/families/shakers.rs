//! Many bodies in a thin kinematic container that is shaken and turned.

use std::f64::consts::TAU;

use proptest::prelude::*;

use crate::motion::case::{Case, Expectation};
use crate::motion::draws::{
    WALLS_OF_ONE_BODY, ball, directions, furnished_rooms, materials, spins,
};
use crate::motion::setup::{Setup, Shake};
use crate::ranges::logarithmic;
use crate::scene::GRAVITY;
use crate::solid::Dimension;

const STEPS: usize = 120;

pub fn cases(dimension: Dimension) -> BoxedStrategy<Case> {
    let rooms = furnished_rooms(dimension, WALLS_OF_ONE_BODY, logarithmic(0.1, 2.0), 4..=27, 0.4);
    let are_marbles = proptest::bool::weighted(0.3);
    (rooms, shakes(dimension), materials(), are_marbles)
        .prop_map(|((room, mut setup), shake, (friction, restitution), are_marbles)| {
            for mover in setup.movers.iter_mut().filter(|_| are_marbles) {
                *mover = ball(mover.radius(), mover.mass, mover.frame.origin);
            }
            let setup = Setup { friction, restitution, shake: Some(shake), steps: STEPS, ..setup };
            let kind = if are_marbles { "marbles" } else { "mixed shapes" };
            Case { kind, setup, expectation: Expectation::StaysIn(room) }
        })
        .boxed()
}

/// Strokes of 1 to 8 Hz that peak at 1 to 20 g, with rocking and turning at up to 10 rad/s each.
fn shakes(dimension: Dimension) -> impl Strategy<Value = Shake> {
    let strokes =
        (directions(dimension), logarithmic(GRAVITY, 20.0 * GRAVITY), logarithmic(1.0, 8.0));
    (strokes, spins(dimension, 10.0), spins(dimension, 10.0)).prop_map(
        |((direction, acceleration, frequency), rocking, spin)| Shake {
            stroke: direction * acceleration / (TAU * frequency),
            rocking,
            spin,
            frequency,
        },
    )
}
