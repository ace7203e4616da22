//! Small scenes whose answers are known.

use glam::DVec3;
use trials::scene::{Piece, Scene};
use trials::solid::{Dimension, Solid};

pub const DIMENSIONS: [Dimension; 2] = [Dimension::Two, Dimension::Three];

/// A cube of side 1 m with the middle of its underside at x, y.
pub fn cube(dimension: Dimension, x: f64, y: f64) -> Solid {
    Solid::block(dimension.vector(1.0, 1.0, 1.0), DVec3::new(x, y, 0.0))
}

/// Pieces of 1,000 kg each on level ground.
pub fn scene_of(dimension: Dimension, friction: f64, solids: &[Solid]) -> Scene {
    let pieces = solids.iter().map(|&solid| Piece::new(solid, 1000.0)).collect();
    Scene::on_ground(dimension, friction, pieces)
}

/// A column of cubes on ground that falls towards +x by this gradient.
pub fn column(dimension: Dimension, cubes: u32, friction: f64, gradient: f64) -> Scene {
    let solids: Vec<_> = (0..cubes).map(|level| cube(dimension, 0.0, level.into())).collect();
    let mut scene = scene_of(dimension, friction, &solids);
    scene.tilt.degrees = gradient.atan().to_degrees();
    scene
}
