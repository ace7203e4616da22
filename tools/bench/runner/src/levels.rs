//! Large mesh levels, for casts and for characters.

use std::f32::consts::PI;

use bench_harness::{Geometry, Scene, Walker};
use fastrand::Rng;
use glam::{Quat, Vec2, Vec3};

use crate::layout::{add_geometry, grid, terrain};
use crate::scenes::{fixed, jitter};

/// Rough hills of 1,002,528 triangles, and so many casts of 100 m at them, from level to steep.
pub fn level(casts: usize, cast_half_side: f32) -> Scene {
    let mut scene = Scene { cast_half_side, ..Scene::default() };
    let wave = |at: Vec2, length: f32| 0.2 * length * (at.x / length).sin() * (at.y / length).cos();
    let hills = add_geometry(
        &mut scene,
        terrain([708; 2], 1.0, |at| wave(at, 31.0) + wave(at, 7.3) + wave(at, 1.1)),
    );
    scene.bodies.push(fixed(hills, Vec3::ZERO));
    let mut random = Rng::with_seed(1);
    let mut cast = || {
        let mut within = |limit| jitter(&mut random, limit);
        let origin = Vec3::new(within(300.0), 12.0 + within(3.0), within(300.0));
        let heading = Vec3::new(within(1.0), -within(1.0).powi(2), within(1.0));
        [origin.into(), (100.0 * heading.normalize()).into()]
    };
    scene.casts = (0..casts).map(|_| cast()).collect();
    scene
}

/// 196 characters wander over one mesh of 88,000 triangles: hills, with walls and stepped plinths on them.
pub fn ruins() -> Scene {
    let wave = |at: Vec2, length: f32| 0.2 * length * (at.x / length).sin() * (at.y / length).cos();
    let height = |at: Vec2| wave(at, 13.0) + wave(at, 2.3);
    let Geometry::Mesh(mut vertices, mut triangles) =
        terrain([200; 2], 1.0, |at| height(at - 100.0))
    else {
        unreachable!("terrain is a mesh");
    };
    // The top and the four sides of a box whose corners are numbered by the bits x, y and z.
    const FACES: [[u32; 4]; 5] =
        [[2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]];
    let mut random = Rng::with_seed(1);
    for (index, at) in grid(20, 20).map(|at| (at - 9.5) * 8.0).enumerate() {
        let turn = Quat::from_rotation_y(jitter(&mut random, PI));
        let plinth = [[2.4, 0.25, 2.4], [1.8, 0.5, 1.8], [1.2, 0.75, 1.2]];
        for &[x, top, z] in if index % 2 == 0 { &plinth[..] } else { &[[2.0, 3.0, 0.2]] } {
            let first = vertices.len() as u32;
            vertices.extend((0..8).map(|bits: usize| {
                let corner =
                    Vec3::new([-x, x][bits & 1], [-2.0, top][bits >> 1 & 1], [-z, z][bits >> 2]);
                (turn * corner + Vec3::new(at.x, height(at), at.y)).to_array()
            }));
            let faces = FACES.map(|face| face.map(|corner| first + corner));
            triangles.extend(faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]));
        }
    }
    let mut scene = Scene::default();
    let level = add_geometry(&mut scene, Geometry::Mesh(vertices, triangles));
    scene.bodies.push(fixed(level, Vec3::ZERO));
    let walker = |at: Vec2| Walker {
        feet: [at.x, height(at) + 0.2, at.y],
        heading: jitter(&mut random, PI),
    };
    scene.walkers = grid(14, 14).map(|at| (at - 7.0) * 8.0).map(walker).collect();
    scene
}
