//! Scenes from the performance test of Jorrit Rouwe's Jolt.

use bench_harness::{Scene, Shape};
use glam::Vec3;

use super::common::{boxes, slab};
use crate::layout::{add_geometry, add_hull, grid, terrain};
use crate::scenes::{cuboid, dynamic, fixed};

/// 15 square layers of 2 m cubes. Each starts 0.5 m above the one beneath it.
pub fn pyramid() -> Scene {
    let mut scene = Scene { friction: 0.2, bodies: vec![slab(100.0)], ..Scene::default() };
    for level in 0..15 {
        let (side, height) = (15 - level, 1.0 + 2.5 * f32::from(level));
        let places = grid(side, side).map(|at| 2.0 * at - f32::from(side));
        scene.bodies.extend(boxes(2.0, 1000.0, places.map(|at| Vec3::new(at.x, height, at.y))));
    }
    scene
}

/// 1,764 boxes, balls, capsules and pyramids bounce on hills of 20,000 triangles.
pub fn convex_on_mesh() -> Scene {
    let mut scene = Scene { friction: 0.5, restitution: 0.6, ..Scene::default() };
    let hills = terrain([100; 2], 3.0, |at| 5.0 + 5.0 * (at.x / 2.0).sin() * (at.y / 2.0).cos());
    let hills = add_geometry(&mut scene, hills);
    scene.bodies.push(fixed(hills, Vec3::ZERO));
    let corners = [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
    let shapes = [
        cuboid([0.5, 0.75, 1.0]),
        Shape::Ball { radius: 0.5 },
        Shape::Capsule { half_length: 0.75, radius: 0.5 },
        add_hull(&mut scene, corners),
    ];
    for at in grid(21, 21).map(|at| (at - 10.0) * 7.5) {
        for (shape, height) in shapes.into_iter().zip([15.0, 17.0, 19.0, 21.0]) {
            scene.bodies.push(dynamic(shape, [at.x, height, at.y], 1000.0));
        }
    }
    scene
}
