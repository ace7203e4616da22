//! Bodies that are shot about in a closed, fixed room.

use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::motion::case::{Case, Expectation};
use crate::motion::draws::{
    WALLS, directions, figures, furnished_rooms, materials, offsets, spins, tilts,
};
use crate::motion::fixtures::Room;
use crate::motion::setup::{Frame, Mover, Setup};
use crate::ranges::{linear, logarithmic};
use crate::scene::STEP;
use crate::solid::Dimension;

const MOST_BODIES: usize = 8;
/// In m/s.
const SLOWEST: f64 = 1.5;
const FASTEST: f64 = 400.0;

pub fn cases(dimension: Dimension) -> BoxedStrategy<Case> {
    let shots =
        prop_oneof![2 => flights(dimension), 1 => strikes(dimension), 1 => crushes(dimension)];
    let case = |((kind, room, setup), (friction, restitution)): (Shots, _)| {
        // Time for the fastest to cross the room eight times.
        let speed = setup.movers.iter().map(|mover| mover.velocity.length()).fold(0.0, f64::max);
        let steps = ((16.0 * room.apothem / speed).clamp(0.5, 2.0) / STEP) as usize;
        let setup = Setup { friction, restitution, steps, ..setup };
        Case { kind, setup, expectation: Expectation::StaysIn(room) }
    };
    (shots, materials()).prop_map(case).boxed()
}

type Shots = (&'static str, Room, Setup);

fn rooms(dimension: Dimension, fewest: usize) -> impl Strategy<Value = (Room, Setup)> {
    furnished_rooms(dimension, WALLS, logarithmic(0.3, 8.0), fewest..=MOST_BODIES, 0.1)
}

/// The velocity at which free flight covers `way` at a mean `speed`.
fn aimed(way: DVec3, speed: f64, gravity: DVec3) -> DVec3 {
    let time = way.length() / speed;
    way / time - gravity * time / 2.0
}

/// Every body flies its own way, at a third of a common speed or more.
fn flights(dimension: Dimension) -> impl Strategy<Value = Shots> {
    let launches =
        vec((directions(dimension), linear(1.0, 0.33), spins(dimension, 100.0)), MOST_BODIES);
    let speeds = logarithmic(SLOWEST, FASTEST);
    (rooms(dimension, 1), speeds, launches).prop_map(|((room, mut setup), speed, launches)| {
        for (mover, (direction, share, spin)) in setup.movers.iter_mut().zip(launches) {
            (mover.velocity, mover.spin) = (direction * share * speed, spin);
        }
        ("flight", room, setup)
    })
}

/// Every second body is shot at the one before it, which is let go from rest, and so is launched in mid-step.
fn strikes(dimension: Dimension) -> impl Strategy<Value = Shots> {
    let launch = (logarithmic(10.0, FASTEST), offsets(dimension, 0.3), spins(dimension, 100.0));
    (rooms(dimension, 2), vec(launch, MOST_BODIES / 2)).prop_map(|((room, mut setup), launches)| {
        for (pair, (speed, miss, spin)) in setup.movers.chunks_exact_mut(2).zip(launches) {
            // Both fall alike, so gravity does not spoil the aim.
            let way = pair[0].frame.origin + miss * pair[0].radius() - pair[1].frame.origin;
            (pair[1].velocity, pair[1].spin) = (way.normalize() * speed, spin);
        }
        ("strike", room, setup)
    })
}

/// A light body lies against a wall or in a corner, and one 10 to 1,000 times as heavy is shot at it.
fn crushes(dimension: Dimension) -> impl Strategy<Value = Shots> {
    let body = |least, most| (figures(), logarithmic(most, least), tilts(dimension));
    let blow = (tilts(dimension), logarithmic(SLOWEST, 100.0), logarithmic(10.0, 1000.0));
    (rooms(dimension, 1), [body(0.04, 0.25), body(0.2, 0.5)], blow).prop_map(
        move |((room, mut setup), bodies, (bearing, speed, mass_ratio))| {
            let [mut light, mut heavy] = bodies.map(|(figure, size, rotation)| Mover {
                frame: Frame { origin: DVec3::ZERO, rotation },
                ..figure.mover(dimension, size * room.apothem)
            });
            let direction = bearing * DVec3::NEG_Y;
            let ahead = room.planes(dimension).into_iter().filter(|it| it.0.dot(direction) > 0.0);
            let travels = ahead
                .map(|(normal, inner)| (inner - light.support(normal)) / normal.dot(direction));
            light.frame.origin = direction * travels.fold(f64::MAX, f64::min);
            heavy.mass = light.mass * mass_ratio;
            // At least as fast as a fall across the room, so that the arc stays clear of the walls.
            let speed = speed.max((setup.gravity().length() * room.apothem).sqrt());
            heavy.velocity = aimed(light.frame.origin, speed, setup.gravity());
            setup.movers = vec![light, heavy];
            ("crush", room, setup)
        },
    )
}
