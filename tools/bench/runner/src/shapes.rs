//! Scenes of hulls and meshes. Four are the peers' own: from Erin Catto's Box2D and Box3D, of which the
//! pile comes from PEEL, and from Jorrit Rouwe's Jolt. In each, no body belongs beneath body 0.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bench_harness::{Body, Drive, Geometry, Pose, Scene, Shape, Walker};
use fastrand::Rng;
use glam::{Quat, Vec2, Vec3};

use crate::scenes::{cuboid, dynamic, fixed, jitter};

fn add(scene: &mut Scene, geometry: Geometry) -> Shape {
    scene.geometries.push(geometry);
    Shape::Geometry(scene.geometries.len() - 1)
}

fn grid(columns: u16, rows: u16) -> impl Iterator<Item = Vec2> {
    (0..rows)
        .flat_map(move |row| (0..columns).map(move |column| Vec2::new(column.into(), row.into())))
}

/// So many `cells` each way about the origin, with a `height` for each vertex's place on the grid.
fn terrain(cells: u16, side: f32, height: impl Fn(Vec2) -> f32) -> Geometry {
    let vertex = |at: Vec2| {
        let flat = (at - 0.5 * f32::from(cells)) * side;
        [flat.x, height(at), flat.y]
    };
    let row = u32::from(cells) + 1;
    let firsts = grid(cells, cells).map(|at| at.y as u32 * row + at.x as u32);
    let triangles =
        firsts.flat_map(|at| [[at, at + row, at + 1], [at + 1, at + row, at + row + 1]]);
    Geometry::Mesh(grid(cells + 1, cells + 1).map(vertex).collect(), triangles.collect())
}

/// 5,120 copies of the hull of 32 points on a sphere, in columns of 80.
pub fn convex_pile() -> Scene {
    let mut scene = Scene { gravity: -10.0, ..Scene::default() };
    scene.bodies.push(fixed(cuboid([250.0, 1.0, 250.0]), Vec3::NEG_Y));
    let mut state = 42u32;
    let mut random = || {
        state = state.wrapping_mul(2_147_001_325).wrapping_add(715_136_305);
        f32::from(state as u16) / 65_535.0 - 0.5
    };
    let cloud = std::iter::repeat_with(|| Vec3::new(random(), random(), random()));
    let points =
        cloud.filter(|point| point.length() <= 0.5).map(|it| (2.0 * it.normalize()).into());
    let rock = add(&mut scene, Geometry::Hull(points.take(32).collect()));
    for (level, at) in (0..80u8).flat_map(|level| grid(8, 8).map(move |at| (f32::from(level), at)))
    {
        scene.bodies.push(dynamic(
            rock,
            4.0 * Vec3::new(at.x - 3.5, level + 0.5, at.y - 3.5),
            1000.0,
        ));
    }
    scene
}

/// 1,764 boxes, balls, capsules and pyramids bounce on hills of 20,000 triangles.
pub fn convex_on_mesh() -> Scene {
    let mut scene = Scene { friction: 0.5, restitution: 0.6, ..Scene::default() };
    let hills = terrain(100, 3.0, |at| 5.0 + 5.0 * (at.x / 2.0).sin() * (at.y / 2.0).cos());
    let hills = add(&mut scene, hills);
    scene.bodies.push(fixed(hills, Vec3::ZERO));
    let corners = [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
    let shapes = [
        cuboid([0.5, 0.75, 1.0]),
        Shape::Ball { radius: 0.5 },
        Shape::Capsule { half_length: 0.75, radius: 0.5 },
        add(&mut scene, Geometry::Hull(corners.map(Vec3::into).into())),
    ];
    for at in grid(21, 21).map(|at| (at - 10.0) * 7.5) {
        for (shape, height) in shapes.into_iter().zip([15.0, 17.0, 19.0, 21.0]) {
            scene.bodies.push(dynamic(shape, [at.x, height, at.y], 1000.0));
        }
    }
    scene
}

/// A pusher ploughs through 8,000 pentagons in a bin of tiles.
pub fn junkyard() -> Scene {
    let mut scene = Scene { is_2d: true, gravity: -10.0, ..Scene::default() };
    let floor = grid(161, 1).map(|at| fixed(cuboid([0.55, 0.5, 0.0]), [at.x - 80.0, 0.0, 0.0]));
    let wall = |at: Vec2| fixed(cuboid([0.5, 0.55, 0.0]), [160.0 * at.x - 80.0, at.y + 1.0, 0.0]);
    scene.bodies.extend(floor.chain(grid(2, 50).map(wall)));
    let corner = |at: Vec2| (0.25 * Vec2::from_angle(at.x * PI * (5f32.sqrt() - 1.0))).extend(0.0);
    let pentagon =
        add(&mut scene, Geometry::Hull(grid(5, 1).map(|at| corner(at).into()).collect()));
    for (rank, at) in grid(40, 200).enumerate() {
        let x = 0.75 * (at.y - 100.0) + [-0.1, 0.1][rank % 2];
        scene.bodies.push(dynamic(pentagon, [x, 15.0 + at.x, 0.0], 1.0));
    }
    let drive = Some(Drive { reach: 60.0, rate: 0.2, ..Drive::default() });
    scene.bodies.push(Body { drive, ..fixed(cuboid([2.0, 4.0, 0.0]), [0.0, 4.0, 0.0]) });
    scene
}

/// A bar whips through 6,076 capsules, circles and squares, which start overlapped in a ring.
pub fn spinner() -> Scene {
    let mut scene =
        Scene { is_2d: true, gravity: -10.0, friction: 0.1, restitution: 0.1, ..Scene::default() };
    let on_ring = |at: Vec2| (40.0 * (Vec2::from_angle(-at.x * TAU / 360.0) + Vec2::Y)).extend(0.0);
    let ring = add(&mut scene, Geometry::Ring(grid(360, 1).map(|at| on_ring(at).into()).collect()));
    scene.bodies.push(fixed(ring, [0.0, -8.0, 0.0]));
    let bar = Shape::RoundedCuboid { half_extents: [0.4, 20.0], radius: 0.2 };
    let drive = Some(Drive { spin: 5.0, is_frictionless: true, ..Drive::default() });
    scene.bodies.push(Body { drive, ..fixed(bar, [0.0, 12.0, 0.0]) });
    let shapes = [
        (Shape::Capsule { half_length: 0.25, radius: 0.25 }, FRAC_PI_2),
        (Shape::Ball { radius: 0.35 }, 0.0),
        (cuboid([0.35, 0.35, 0.0]), 0.0),
    ];
    for (at, (shape, angle)) in grid(93, 66).zip(shapes.into_iter().cycle()).take(6076) {
        let pose = Pose::planar((0.5 * at + Vec2::new(-23.0, 2.0)).into(), angle);
        scene.bodies.push(Body { pose, ..dynamic(shape, Vec3::ZERO, 0.25) });
    }
    scene
}

/// Rough hills of 1,002,528 triangles, and so many casts of 100 m at them, from level to steep.
pub fn level(casts: usize, cast_half_side: f32) -> Scene {
    let mut scene = Scene { cast_half_side, ..Scene::default() };
    let wave = |at: Vec2, length: f32| 0.2 * length * (at.x / length).sin() * (at.y / length).cos();
    let hills =
        add(&mut scene, terrain(708, 1.0, |at| wave(at, 31.0) + wave(at, 7.3) + wave(at, 1.1)));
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
    let Geometry::Mesh(mut vertices, mut triangles) = terrain(200, 1.0, |at| height(at - 100.0))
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
    let level = add(&mut scene, Geometry::Mesh(vertices, triangles));
    scene.bodies.push(fixed(level, Vec3::ZERO));
    let walker = |at: Vec2| Walker {
        feet: [at.x, height(at) + 0.2, at.y],
        heading: jitter(&mut random, PI),
    };
    scene.walkers = grid(14, 14).map(|at| (at - 7.0) * 8.0).map(walker).collect();
    scene
}
