//! Whether a scene can stand, by rigid-body statics. It shares nothing with the engine.

mod contacts;
mod equilibrium;

use glam::DVec3;

use crate::scene::{GRAVITY, Piece, Scene};
use crate::solid::Shape;
use contacts::Patch;
use equilibrium::{Assembly, Bias};

/// A piece has fallen once a point of it has moved by this share of its thickness.
pub const FALLEN: f64 = 0.2;
/// What stands must also bear its load turned this far either way, in radians. An unstable
/// equilibrium does not.
const NUDGE: f64 = 0.0005;

/// What statics is sure of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No piece moves from its place.
    Stands,
    /// The pieces cannot stay in their places.
    Falls,
}

/// The verdict on a scene; none if it is within the margin, or beyond statics.
pub fn verdict(scene: &Scene) -> Option<Verdict> {
    let is_box = |piece: &Piece| matches!(piece.solid.shape, Shape::Cuboid(_));
    if !scene.pieces.iter().all(is_box) {
        return None;
    }
    // Two pieces that each move by less than a fall may still meet, and prop each other.
    let patches = contacts::patches(&scene.pieces, &scene.fixtures, 2.0 * FALLEN);
    let generous = Assembly { scene, patches: patches.iter().collect(), bias: Bias::Generous };
    if stands(scene, &patches) == Some(true) {
        Some(Verdict::Stands)
    } else {
        (!generous.bears(&masses(scene, |_| true), scene.down())?).then_some(Verdict::Falls)
    }
}

/// The mass of each piece that is chosen, and zero for the rest.
fn masses(scene: &Scene, chosen: impl Fn(&Piece) -> bool) -> Vec<f64> {
    scene.pieces.iter().map(|piece| if chosen(piece) { piece.mass } else { 0.0 }).collect()
}

/// Whether it surely stands: when whole, on its ride, and at each stage of being built.
fn stands(scene: &Scene, patches: &[Patch]) -> Option<bool> {
    let built_by = |time: f64| {
        let has_landed = |piece: usize| scene.pieces[piece].landing_time() <= time;
        let bears =
            |it: &&Patch| it.is_sure && has_landed(it.piece) && it.other.is_none_or(has_landed);
        Assembly { scene, patches: patches.iter().filter(bears).collect(), bias: Bias::Cautious }
    };
    // In a skew direction, so that it is not along an edge that something balances on.
    let nudge = scene.dimension.vector(0.8, 0.0, 0.6) * NUDGE;
    let is_stable = |assembly: &Assembly, loads: &[f64], down: DVec3| {
        Some(assembly.bears(loads, down + nudge)? && assembly.bears(loads, down - nudge)?)
    };

    let (whole, weights) = (built_by(f64::MAX), masses(scene, |_| true));
    if let Some(ride) = scene.ride {
        for felt in [-ride.acceleration, ride.acceleration] {
            if !is_stable(&whole, &weights, scene.down() + felt / GRAVITY)? {
                return Some(false);
            }
        }
    }
    let mut landings: Vec<f64> = scene.pieces.iter().map(Piece::landing_time).collect();
    landings.sort_by(|a, b| b.total_cmp(a));
    landings.dedup();
    for time in landings {
        let stage = built_by(time);
        if !is_stable(&stage, &masses(scene, |piece| piece.landing_time() <= time), scene.down())? {
            return Some(false);
        }
        if !stops_dead(&stage, time)? {
            return Some(false);
        }
    }
    // A balance that may rest on wedging proves nothing, since nobody drove the wedge in.
    Some(!whole.can_wedge()?)
}

/// Whether the pieces that land at this time surely stop dead, and move nothing else.
fn stops_dead(stage: &Assembly, time: f64) -> Option<bool> {
    let scene = stage.scene;
    let blows = masses(scene, |piece| piece.landing_time() == time && piece.drop_height > 0.0);
    let dropped: Vec<usize> = (0..blows.len()).filter(|&piece| blows[piece] > 0.0).collect();
    // A piece that meets two planes at once goes one way or another by which it meets first.
    let meets_one_plane = |&piece: &usize| {
        let met = stage.patches.iter().filter(|it| it.piece == piece || it.other == Some(piece));
        met.clone().zip(met.skip(1)).all(|(a, b)| contacts::are_parallel(a.normal, b.normal))
    };
    if dropped.is_empty() {
        return Some(true);
    }
    // Weight is nothing beside a blow, which must reach the ground through weightless pieces.
    Some(dropped.iter().all(meets_one_plane) && stage.bears(&blows, scene.down())?)
}
