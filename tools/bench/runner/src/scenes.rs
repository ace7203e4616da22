//! The scenes, as plain bodies and joints. In each, body 0 is fixed.

use bench_harness::{Body, Joint, JointKind, Pose, Result, Scene, Shape};
use fastrand::Rng;
use glam::{Quat, Vec3};

use crate::layout::triangle;
use crate::siege::{self, Direction, Structure};

/// Of everything but masonry and cannonballs, in kg/m³.
const DENSITY: f32 = 1000.0;

pub fn cuboid(half_extents: impl Into<[f32; 3]>) -> Shape {
    Shape::Cuboid { half_extents: half_extents.into() }
}

pub fn fixed(shape: Shape, position: impl Into<[f32; 3]>) -> Body {
    Body::fixed(shape, Pose::new(position, Quat::IDENTITY))
}

pub fn dynamic(shape: Shape, position: impl Into<[f32; 3]>, density: f32) -> Body {
    Body { density: Some(density), ..fixed(shape, position) }
}

pub fn ground() -> Scene {
    let ground = fixed(cuboid(siege::GROUND_HALF_EXTENTS), siege::GROUND_CENTRE);
    Scene { bodies: vec![ground], ..Scene::default() }
}

/// From `-limit` to `limit`.
pub fn jitter(random: &mut Rng, limit: f32) -> f32 {
    (2.0 * random.f32() - 1.0) * limit
}

/// A structure, and `balls` thrown at it from each direction in turn.
pub fn masonry(structure: Structure, balls: usize) -> Result<Scene> {
    let mut scene = ground();
    let stones = structure.stones()?;
    for stone in &stones {
        let brick = stone.as_brick().ok_or("only boxes are timed")?;
        let mut body =
            dynamic(cuboid(brick.half_extents()), brick.position(), siege::BRICK_DENSITY);
        body.pose.rotation = brick.rotation().into();
        scene.bodies.push(body);
    }
    for throw in siege::throws(&stones, &Direction::ALL, balls, siege::BALL) {
        let ball = Shape::Ball { radius: siege::BALL.radius };
        let body = dynamic(ball, throw.position, siege::BALL_DENSITY);
        scene.bodies.push(Body { velocity: throw.velocity.into(), ..body });
    }
    Ok(scene)
}

/// Cubes of side `size`, each up to `offset` metres off centre, the top one `top_weight` times as
/// heavy as the others.
pub fn column(cubes: usize, size: f32, offset: f32, top_weight: f32) -> Scene {
    let (mut scene, mut random) = (ground(), Rng::with_seed(1));
    for level in 0..cubes {
        let (x, z) = (jitter(&mut random, offset), jitter(&mut random, offset));
        let density = if level + 1 == cubes { DENSITY * top_weight } else { DENSITY };
        let position = [x, (level as f32 + 0.5) * size, z];
        scene.bodies.push(dynamic(cuboid([size / 2.0; 3]), position, density));
    }
    scene
}

/// A 1 m cube on one of a thousandth its mass, `aside` metres off centre, on ground that slopes by
/// `degrees`. It starts with a downward `speed`, as if dropped.
pub fn heavy_on_light(aside: f32, degrees: f32, speed: f32) -> Scene {
    let mut scene = column(2, 1.0, 0.0, 1000.0);
    scene.bodies[2].pose.position[0] += aside;
    scene.bodies[2].velocity[1] = -speed;
    let tilt = Quat::from_rotation_z(degrees.to_radians());
    for Body { pose, .. } in &mut scene.bodies {
        *pose = Pose { position: (tilt * Vec3::from(pose.position)).into(), rotation: tilt.into() };
    }
    scene
}

/// The ground, with walls `half_width` metres from the middle.
fn bin(half_width: f32, height: f32, is_2d: bool) -> Scene {
    let mut scene = Scene { is_2d, ..ground() };
    for across in &[Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z][..if is_2d { 2 } else { 4 }] {
        let along = across.cross(Vec3::Y).abs() * (half_width + 1.0);
        let half_extents = across.abs() * 0.5 + along + Vec3::Y * height / 2.0;
        let centre = across * (half_width + 0.5) + Vec3::Y * height / 2.0;
        scene.bodies.push(fixed(cuboid(half_extents), centre));
    }
    scene
}

/// 2,880 boxes and balls of mixed sizes, poured into a bin.
pub fn pile() -> Scene {
    const SIDE: usize = 12;
    const PITCH: f32 = 0.9;
    let (mut scene, mut random) = (bin(6.0, 20.0, false), Rng::with_seed(2));
    for index in 0..SIDE * SIDE * 20 {
        let cell = Vec3::from(
            [index % SIDE, index / (SIDE * SIDE), index / SIDE % SIDE].map(|i| i as f32),
        );
        let centre = (cell - Vec3::new(5.5, -0.5, 5.5)) * PITCH;
        let sizes: [f32; 3] = std::array::from_fn(|_| 0.25 + jitter(&mut random, 0.1));
        let shape = if random.bool() { cuboid(sizes) } else { Shape::Ball { radius: sizes[0] } };
        let nudge = Vec3::new(jitter(&mut random, 0.09), 0.0, jitter(&mut random, 0.09));
        scene.bodies.push(dynamic(shape, centre + nudge, DENSITY));
    }
    scene
}

/// Circles of radius 0.25 m, poured into a box.
pub fn circles(columns: usize, rows: usize) -> Scene {
    const PITCH: f32 = 0.6;
    let half_width = columns as f32 * PITCH / 2.0;
    let (mut scene, mut random) = (bin(half_width, rows as f32 * PITCH, true), Rng::with_seed(3));
    for index in 0..columns * rows {
        let x = ((index % columns) as f32 + 0.5) * PITCH - half_width + jitter(&mut random, 0.04);
        let y = ((index / columns) as f32 + 0.5) * PITCH;
        scene.bodies.push(dynamic(Shape::Ball { radius: 0.25 }, [x, y, 0.0], DENSITY));
    }
    scene
}

/// A 2D pyramid of 1 m boxes.
pub fn pyramid(base: u16) -> Scene {
    let mut scene = Scene { is_2d: true, ..ground() };
    scene.bodies.extend(triangle(base).map(|centre| dynamic(cuboid([0.5; 3]), centre, DENSITY)));
    scene
}

/// Jointed scenes are made of these balls, this far apart, and have no ground.
const BEAD: Shape = Shape::Ball { radius: 0.1 };
const BEAD_PITCH: f32 = 0.25;

/// Beads at `positions`, with a point joint midway along each link.
fn beads(
    positions: impl Iterator<Item = Vec3>,
    is_fixed: impl Fn(usize) -> bool,
    links: impl Iterator<Item = [usize; 2]>,
) -> Scene {
    let positions: Vec<Vec3> = positions.collect();
    let bead =
        |(index, &at)| if is_fixed(index) { fixed(BEAD, at) } else { dynamic(BEAD, at, DENSITY) };
    let joint = |[a, b]: [usize; 2]| {
        let half = (positions[b] - positions[a]) / 2.0;
        let frames = [half, -half].map(|anchor| Pose::new(anchor, Quat::IDENTITY));
        Joint { collide: true, ..Joint::new(JointKind::Point, [a, b], frames) }
    };
    Scene {
        bodies: positions.iter().enumerate().map(bead).collect(),
        joints: links.filter(|&[a, b]| !(is_fixed(a) && is_fixed(b))).map(joint).collect(),
        ..Scene::default()
    }
}

/// 30 beads let go from the horizontal, the last `last_weight` times as heavy as the others.
pub fn chain(last_weight: f32) -> Scene {
    let positions = (0..=30).map(|index| Vec3::X * index as f32 * BEAD_PITCH);
    let mut scene = beads(positions, |index| index == 0, (0..30).map(|a| [a, a + 1]));
    scene.bodies[30].density = Some(DENSITY * last_weight);
    scene
}

/// `count` beads round a circle that has room for `whole`, starting at the angle `start`.
fn arc(count: usize, whole: usize, start: f32) -> impl Iterator<Item = (f32, f32)> {
    let turn = std::f32::consts::TAU / whole as f32;
    let radius = BEAD_PITCH / 2.0 / (turn / 2.0).sin();
    (0..count)
        .map(move |index| (start + index as f32 * turn).sin_cos())
        .map(move |(sin, cos)| (radius * cos, radius * sin))
}

/// A closed ring of 40 beads, held by one and let go from the horizontal.
pub fn necklace() -> Scene {
    let positions = arc(40, 40, 0.0).map(|(x, z)| Vec3::new(x, 0.0, z));
    beads(positions, |index| index == 0, (0..40).map(|a| [a, (a + 1) % 40]))
}

/// 39 beads slung in a sixth of a circle between two posts, the middle one 20 times as heavy.
pub fn bridge() -> Scene {
    let positions = arc(41, 240, -120_f32.to_radians()).map(|(x, y)| Vec3::new(x, y, 0.0));
    let mut scene = beads(positions, |index| index % 40 == 0, (0..40).map(|a| [a, a + 1]));
    scene.bodies[20].density = Some(DENSITY * 20.0);
    scene
}

/// A level square of beads, each joined to four, and held where `is_fixed(column, row)`.
pub fn net(side: usize, is_fixed: fn(usize, usize) -> bool) -> Scene {
    let all = || 0..side * side;
    let positions =
        all().map(|i| Vec3::new((i % side) as f32, 0.0, (i / side) as f32) * BEAD_PITCH);
    let along = all().filter(|i| i % side > 0).map(|i| [i - 1, i]);
    let across = all().skip(side).map(|i| [i - side, i]);
    beads(positions, |i| is_fixed(i % side, i / side), along.chain(across))
}
