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
    let rooms = |counts, least_fill| {
        furnished_rooms(dimension, WALLS_OF_ONE_BODY, logarithmic(0.1, 2.0), counts, least_fill)
    };
    let mixed = rooms(4..=27, 0.4).prop_map(|(room, setup)| ("mixed shapes", room, setup));
    let marbles =
        (rooms(16..=64, 0.7), logarithmic(1.0, 0.15)).prop_map(|((room, mut setup), scale)| {
            for mover in &mut setup.movers {
                *mover = ball(scale * mover.radius(), mover.mass, mover.frame.origin);
            }
            ("marbles", room, setup)
        });
    (prop_oneof![marbles, mixed], shakes(dimension), materials())
        .prop_map(|((kind, room, setup), shake, (friction, restitution))| {
            let setup = Setup { friction, restitution, shake: Some(shake), steps: STEPS, ..setup };
            Case { kind, setup, expectation: Expectation::StaysIn(room) }
        })
        .boxed()
}

/// Strokes of 1 to 8 Hz that as sines peak at 1 to 20 g, with rocking and turning at up to 10 rad/s each.
fn shakes(dimension: Dimension) -> impl Strategy<Value = Shake> {
    let strokes =
        (directions(dimension), logarithmic(GRAVITY, 20.0 * GRAVITY), logarithmic(1.0, 8.0));
    (strokes, spins(dimension, 10.0), spins(dimension, 10.0), any::<bool>()).prop_map(
        |((direction, acceleration, frequency), rocking, spin, is_jerky)| Shake {
            stroke: direction * acceleration / (TAU * frequency),
            rocking,
            spin,
            frequency,
            is_jerky,
        },
    )
}
