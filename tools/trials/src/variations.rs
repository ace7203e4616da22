//! Makes a scene of a family's layout: gives it a size and masses, and tilts, drops or carries it.

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;

use crate::families::{Layout, MOST_PIECES};
use crate::ranges::{linear, logarithmic, signed, zero_or};
use crate::scene::{Piece, Ride, Scene, Tilt};
use crate::separation::overlap_share;
use crate::solid::{Dimension, Solid};

/// The least and the greatest side of any piece, in metres.
const SIDES: [f64; 2] = [0.01, 10.0];
/// In kg/m³, or kg/m² in 2D.
const DENSITY: f64 = 1000.0;
/// Only so many of the last pieces are added one by one, since each costs a statics solve.
const MOST_ADDED: usize = 20;

/// Which pieces are heavy.
#[derive(Clone, Debug)]
enum Heavy {
    Last,
    /// Each is heavier than the one before, by the same factor.
    Rising,
    /// The power of the ratio that each has, from 0 to 1.
    Mixed(Vec<f64>),
}

/// How pieces get to their places, if they do not start there.
#[derive(Clone, Copy, Debug)]
enum Delivery {
    /// The last piece, from this many of its lengths.
    Dropped(f64),
    /// All of them, from this share of their height, which opens a gap under each.
    Gapped(f64),
    /// With this many steps between them.
    OneByOne(usize),
}

pub fn vary(dimension: Dimension, layouts: BoxedStrategy<Layout>) -> BoxedStrategy<Scene> {
    let heavy = prop_oneof![
        2 => Just(Heavy::Last),
        1 => Just(Heavy::Rising),
        1 => vec(linear(0.0, 1.0), MOST_PIECES).prop_map(Heavy::Mixed),
    ];
    let delivery = prop_oneof![
        logarithmic(0.01, 2.0).prop_map(Delivery::Dropped),
        logarithmic(0.001, 0.1).prop_map(Delivery::Gapped),
        (15..=60usize).prop_map(Delivery::OneByOne),
    ];
    let materials = (linear(0.9, 0.2), zero_or(linear(0.1, 0.01)));
    let options = (
        weighted(0.35, (logarithmic(2.0, 1000.0), heavy)),
        weighted(0.35, tilts(dimension)),
        weighted(0.45, delivery),
        weighted(0.2, rides(dimension)),
    );
    (options, layouts, signed(0.5), materials)
        .prop_map(move |((masses, tilt, delivery, ride), layout, size, (friction, rolling))| {
            let mut scene = sized(dimension, &layout, 0.5 + size, friction);
            scene.rolling_resistance = rolling;
            (scene.tilt, scene.ride) = (tilt.unwrap_or_default(), ride);
            if let Some((ratio, heavy)) = &masses {
                weigh(&mut scene.pieces, *ratio, heavy);
            }
            if let Some(delivery) = delivery {
                deliver(&mut scene, delivery, layout.placed_together);
            }
            let variations = [
                ("off centre", layout.off_center),
                ("tilted", tilt.is_some()),
                ("dropped", scene.pieces.iter().any(|piece| piece.drop_height > 0.0)),
                ("one by one", scene.pieces.iter().any(|piece| piece.arrival > 0)),
                ("moving support", ride.is_some()),
                ("mass ratio", masses.is_some()),
            ];
            scene.variations.extend(variations.iter().filter(|it| it.1).map(|it| it.0));
            scene
        })
        .boxed()
}

fn tilts(dimension: Dimension) -> impl Strategy<Value = Tilt> {
    // Slender things tip at a degree or two, and squat ones slide at tens.
    let degrees = prop_oneof![logarithmic(0.3, 35.0), linear(0.3, 35.0)];
    (degrees, signed(180.0), any::<bool>()).prop_map(move |(degrees, bearing, turns_ground)| {
        let in_plane = if bearing.abs() > 90.0 { 180.0 } else { 0.0 };
        let bearing = if dimension == Dimension::Two { in_plane } else { bearing };
        Tilt { degrees, bearing, turns_ground }
    })
}

fn rides(dimension: Dimension) -> impl Strategy<Value = Ride> {
    let direction = (zero_or(signed(1.0)), zero_or(signed(1.0)), zero_or(signed(1.0)));
    (logarithmic(0.1, 4.0), direction, 30..=120usize).prop_map(move |(rate, (x, y, z), steps)| {
        let direction = dimension.vector(x, y, z).normalize_or(glam::DVec3::Y);
        Ride { acceleration: direction * rate, steps }
    })
}

/// Scales a layout: at `size` 0 its thinnest piece has the least of [`SIDES`], and at 1 its longest
/// has the greatest.
fn sized(dimension: Dimension, layout: &Layout, size: f64, friction: f64) -> Scene {
    let shapes = || layout.pieces.iter().map(|solid| solid.shape);
    let least = SIDES[0] / shapes().map(|shape| shape.thickness()).fold(f64::MAX, f64::min);
    let most = SIDES[1] / shapes().map(|shape| shape.length()).fold(0.0, f64::max);
    let scaled = |solid: &Solid| solid.scaled(least * (most / least).powf(size));
    let piece = |solid: Solid| Piece::new(solid, DENSITY * solid.shape.volume(dimension));
    let pieces = layout.pieces.iter().map(scaled).map(piece).collect();
    let mut scene = Scene::on_ground(dimension, friction, pieces);
    scene.fixtures.extend(layout.fixtures.iter().map(scaled));
    scene
}

/// Replaces the masses, so that none is more than `ratio` times another.
fn weigh(pieces: &mut [Piece], ratio: f64, heavy: &Heavy) {
    let (lightest, last) = (pieces[0].mass, pieces.len() - 1);
    for (index, piece) in pieces.iter_mut().enumerate() {
        let power = match heavy {
            Heavy::Last => f64::from(index == last),
            Heavy::Rising => index as f64 / last.max(1) as f64,
            Heavy::Mixed(powers) => powers[index],
        };
        piece.mass = lightest * ratio.powf(power);
    }
}

fn deliver(scene: &mut Scene, delivery: Delivery, placed_together: usize) {
    let count = scene.pieces.len();
    let first_added = placed_together.max(count.saturating_sub(MOST_ADDED)).max(1);
    for (index, piece) in scene.pieces.iter_mut().enumerate() {
        match delivery {
            Delivery::Dropped(lengths) if index + 1 == count => {
                piece.drop_height = lengths * piece.solid.shape.length();
            }
            // To the nanometre, so that rounding does not part the bricks of a course.
            Delivery::Gapped(share) => {
                piece.drop_height = share * (piece.solid.bottom() * 1e9).round() / 1e9;
            }
            Delivery::OneByOne(steps) => {
                piece.arrival = steps * (index + 1).saturating_sub(first_added);
            }
            Delivery::Dropped(_) => {}
        }
    }
    if !falls_are_clear(scene) {
        scene.pieces.iter_mut().for_each(|piece| piece.drop_height = 0.0);
    }
}

/// Whether dropped pieces start clear of all else, and meet nothing on the way to their places.
/// On a slope, a brick's way is barred by a flush neighbour.
fn falls_are_clear(scene: &Scene) -> bool {
    let mut dropped = scene.pieces.iter().enumerate().filter(|(_, piece)| piece.drop_height > 0.0);
    dropped.all(|(index, piece)| {
        // Ever nearer to its landing, where the neighbours are.
        (0..16).all(|sample| {
            let fallen = piece.drop_height * (1.0 - 0.7f64.powi(sample));
            let by_then = |piece: &Piece| {
                scene.released(piece).moved(scene.down() * fallen.min(piece.drop_height))
            };
            let others = scene.pieces.iter().enumerate().filter(|(other, _)| *other != index);
            let mut others = others.map(|(_, other)| by_then(other)).chain(scene.fixtures.clone());
            others.all(|other| overlap_share(&by_then(piece), &other) < 1e-6)
        })
    })
}
