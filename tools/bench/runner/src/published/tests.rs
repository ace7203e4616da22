//! Holds each scene to the counts that its author's source gives.

use bench_harness::{Geometry, Pose, Scene};

use super::*;

/// A scene's name; its frames; and in its last frame, its dynamic bodies and their shapes, the
/// shapes of its other bodies, and its joints.
const COUNTS: &[(&str, usize, [usize; 4])] = &[
    ("large-pyramid-2d", 500, [5050, 5050, 1, 0]),
    ("many-pyramids-2d", 200, [22_000, 22_000, 20, 0]),
    ("joint-grid-2d", 500, [9993, 9993, 7, 19_800 - 6]),
    ("smash", 300, [9601, 9601, 0, 0]),
    ("tumbler", 750, [2026, 2029, 1, 1]),
    ("rain-2d", 1000, [11_000, 13_000, 5 * 501, 10_000]),
    ("spinner", 500, [6076, 6076, 2, 0]),
    ("washer-2d", 500, [8100, 8100, 40, 0]),
    ("junkyard", 800, [8000, 8000, 261 + 1, 0]),
    ("compounds", 500, [3000, 6000, 281 + 1, 0]),
    ("large-pyramid-3d", 200, [5050, 5050, 1, 0]),
    ("many-pyramids-3d", 100, [10_780, 10_780, 1, 0]),
    ("joint-grid-3d", 100, [9900, 9900, 100, 19_800 - 99]),
    ("large-world", 500, [100, 100, 1_000_000, 0]),
    ("convex-pile", 500, [5120, 5120, 1, 0]),
    ("junkyard-3d", 500, [10_584, 10_584, 6, 0]),
    ("washer-3d", 1000, [8000, 8000, 40 + 1, 0]),
    ("rain-3d", 400, [270 * 14, 270 * 14, 200, 270 * 13]),
    ("trees-100", 500, [50, 50 * 22, 1, 0]),
    ("trees-50", 500, [50, 50 * 22, 1, 0]),
    ("trees-25", 500, [50, 50 * 22, 1, 0]),
    ("jolt-pyramid", 500, [1240, 1240, 1, 0]),
    ("convex-on-mesh", 500, [1764, 1764, 1, 0]),
];

fn counts(scene: &Scene, frame: usize) -> [usize; 4] {
    let [mut dynamic, mut dynamic_shapes, mut other_shapes, mut joints] = [0; 4];
    for batch in scene.present(frame) {
        joints += batch.joints.len();
        for body in &scene.bodies[batch.bodies] {
            let shapes = body.shapes(scene).len();
            if body.density.is_some() {
                dynamic += 1;
                dynamic_shapes += shapes;
            } else {
                other_shapes += shapes;
            }
        }
    }
    [dynamic, dynamic_shapes, other_shapes, joints]
}

#[test]
fn every_scene_has_its_full_size_and_length() {
    let found = FLAT.iter().chain(SOLID).map(|published| {
        let scene = (published.scene)().unwrap();
        assert_eq!(scene.is_2d, FLAT.iter().any(|flat| flat.name == published.name));
        (published.name, published.frames, counts(&scene, published.frames))
    });
    assert_eq!(found.collect::<Vec<_>>(), COUNTS);
}

#[test]
fn the_trees_stand_on_meshes_of_their_full_size() {
    for (cells_a_metre, count) in [(1, 60_000), (2, 240_000), (4, 960_000)] {
        let scene = box3d::trees(cells_a_metre);
        assert!(matches!(&scene.geometries[0], Geometry::Mesh(_, all) if all.len() == count));
    }
}

#[test]
fn the_rain_grows_until_its_oldest_dolls_are_replaced() {
    let rain = box2d::rain();
    let dolls = [1, 8, 9, 312, 313, 320, 321].map(|frame| counts(&rain, frame)[0] / 11);
    assert_eq!(dolls, [25, 25, 50, 975, 1000, 1000, 1000]);
}

#[test]
fn every_joint_starts_closed() {
    let grids = [box2d::joint_grid(), box3d::joint_grid()];
    for scene in grids.into_iter().chain([box2d::tumbler(), box2d::rain(), box3d::rain()]) {
        let poses: Vec<Pose> = scene.bodies.iter().map(|body| body.pose).collect();
        assert!(scene.joints.iter().all(|joint| joint.gap(&poses) < 1e-4));
    }
}
