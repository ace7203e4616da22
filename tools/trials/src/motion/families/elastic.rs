//! Scenes that must keep their energy, and the same with friction and any restitution.

use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::motion::case::{Case, Expectation};
use crate::motion::draws::{WALLS, ball, directions, frames, furnished_rooms, offsets, spins};
use crate::motion::setup::{Mover, Setup};
use crate::ranges::{linear, logarithmic, zero_or};
use crate::solid::Dimension;

const MOST_IN_GAS: usize = 12;

pub fn cases(dimension: Dimension) -> BoxedStrategy<Case> {
    let scenes = prop_oneof![
        rows(dimension).prop_map(|setup| (["row", "lossy row"], setup)),
        breaks(dimension).prop_map(|setup| (["break", "lossy break"], setup)),
        drops(dimension).prop_map(|setup| (["drop", "lossy drop"], setup)),
        gases(dimension).prop_map(|setup| (["gas", "lossy gas"], setup)),
    ];
    let restitutions = zero_or(linear(0.0, 1.0)).prop_map(|loss| 1.0 - loss);
    let losses = proptest::option::weighted(0.4, (linear(0.0, 1.0), restitutions));
    let case = |(([elastic, lossy], setup), losses): (([_; 2], _), _)| match losses {
        None => Case {
            kind: elastic,
            setup: Setup { restitution: 1.0, ..setup },
            expectation: Expectation::KeepsEnergy,
        },
        Some((friction, restitution)) => Case {
            kind: lossy,
            setup: Setup { friction, restitution, has_bounce_threshold: true, ..setup },
            expectation: Expectation::GainsNoEnergy,
        },
    };
    (scenes, losses).prop_map(case).boxed()
}

/// Equal, weightless balls, and one more that flies along x at the first. `places` are in diameters.
fn struck_balls(
    dimension: Dimension,
    places: impl Strategy<Value = Vec<DVec3>>,
    misses: impl Strategy<Value = DVec3>,
) -> impl Strategy<Value = Setup> {
    let balls =
        (logarithmic(0.5, 0.01), logarithmic(0.01, 100.0), zero_or(logarithmic(1e-3, 0.05)));
    let cues = (logarithmic(2.0, 50.0), linear(0.01, 0.2), misses);
    (frames(dimension), places, balls, cues).prop_map(
        move |(frame, places, (radius, mass, gap), (speed, flight_time, miss))| {
            let at = |origin| ball(radius, mass, origin);
            let start = DVec3::NEG_X * (2.0 * radius + speed * flight_time);
            let cue = Mover { velocity: DVec3::X * speed, ..at(start + miss.with_x(0.0) * radius) };
            let others = places.into_iter().map(|place| at(place * 2.0 * radius * (1.0 + gap)));
            let movers = [cue].into_iter().chain(others).collect();
            Setup { has_gravity: false, ..Setup::new(dimension, frame, movers) }
        },
    )
}

/// Each impact is head on and at the full speed, so the bounce threshold can stay.
fn rows(dimension: Dimension) -> impl Strategy<Value = Setup> {
    let row = |count: u32| (0..count).map(|rank| DVec3::X * f64::from(rank)).collect();
    struck_balls(dimension, (1..=8u32).prop_map(row), Just(DVec3::ZERO))
}

/// A triangle of 3 to 15 balls.
fn breaks(dimension: Dimension) -> impl Strategy<Value = Setup> {
    let place = |row: f64, rank: f64| DVec3::new(row * 0.75f64.sqrt(), rank - row / 2.0, 0.0);
    let row = move |row: u32| (0..=row).map(move |rank| place(row.into(), rank.into()));
    let racks = (2..=5u32).prop_map(move |rows| (0..rows).flat_map(row).collect());
    let misses = proptest::option::of(offsets(dimension, 1.0)).prop_map(Option::unwrap_or_default);
    struck_balls(dimension, racks, misses)
        .prop_map(|setup| Setup { has_bounce_threshold: false, ..setup })
}

/// A few bodies that are let go in a room.
fn drops(dimension: Dimension) -> impl Strategy<Value = Setup> {
    furnished_rooms(dimension, WALLS, logarithmic(1.0, 6.0), 1..=3, 0.1).prop_map(
        |(room, mut setup)| {
            // The first cells are the lowest. Mirrored, they leave a level room's height to fall.
            setup.movers.iter_mut().for_each(|mover| mover.frame.origin.y *= -1.0);
            let steps = 120 + (10.0 * room.apothem) as usize;
            Setup { has_bounce_threshold: false, steps, ..setup }
        },
    )
}

/// Bodies of mixed shapes and masses that fly about a room, half of the time with no weight.
fn gases(dimension: Dimension) -> impl Strategy<Value = Setup> {
    let rooms = furnished_rooms(dimension, WALLS, logarithmic(0.5, 5.0), 2..=MOST_IN_GAS, 0.3);
    let launch = (directions(dimension), logarithmic(2.0, 20.0), spins(dimension, 20.0));
    (rooms, vec(launch, MOST_IN_GAS), any::<bool>()).prop_map(
        |((_, mut setup), launches, has_gravity)| {
            for (mover, (direction, speed, spin)) in setup.movers.iter_mut().zip(launches) {
                (mover.velocity, mover.spin) = (direction * speed, spin);
            }
            Setup { has_gravity, has_bounce_threshold: false, steps: 120, ..setup }
        },
    )
}
