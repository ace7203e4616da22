//! Ragdolls that fall on obstacles and on each other. The counts of bones, the friction and the
//! springs are those of Erin Catto's rain benchmarks for Box2D and Box3D.

use std::f32::consts::PI;

use bench_harness::{Joint, JointKind, Motor, Pose, Scene, Shape, Spring};
use fastrand::Rng;
use glam::{EulerRot, Quat, Vec3};

use crate::assembly::{add_copy, add_part, joint_at};
use crate::scenes::{cuboid, fixed, ground, jitter};

/// Far enough apart that no two ragdolls touch at the start, however they are turned.
const PITCH: f32 = 2.2;

/// How a bone turns on its parent, in radians.
#[derive(Clone, Copy)]
pub enum Play {
    /// About an axis, between two limits.
    Hinge(Vec3, [f32; 2]),
    /// A swing, and a twist about the bone, each to either side.
    Ball(f32, f32),
}

impl Play {
    /// The joint at `root` between a parent and a bone that runs along the unit vector `along`.
    pub fn joint(self, model: &Scene, bones: [usize; 2], root: Vec3, along: Vec3) -> Joint {
        let (kind, axis, limits) = match self {
            Self::Hinge(axis, limits) => (JointKind::Hinge, axis, limits),
            Self::Ball(swing_limit, twist) => {
                (JointKind::Ball { swing_limit }, along, [-twist, twist])
            }
        };
        let frame = Pose::new(root, Quat::from_rotation_arc(Vec3::Z, axis));
        Joint { limits: Some(limits), ..joint_at(model, kind, bones, frame) }
    }
}

/// A person of 1.75 m and 70 kg, who stands with arms spread, faces along z, and has the middle
/// of the pelvis at the origin.
struct Doll {
    model: Scene,
    friction: f32,
    spring: Spring,
}

/// The index of the first bone.
const PELVIS: usize = 0;
const WAIST: Vec3 = Vec3::new(0.0, 0.08, 0.0);

impl Doll {
    fn new(is_2d: bool, friction: f32, spring: Spring) -> Self {
        let mut model = Scene { is_2d, ..Scene::default() };
        add_part(&mut model, cuboid([0.16, WAIST.y, 0.1]), Vec3::ZERO, 10.0);
        Self { model, friction, spring }
    }

    /// Adds a bone that starts at its joint, `root`, and runs along the unit vector `along`.
    /// Returns its index and its far end.
    fn bone(
        &mut self,
        (parent, root): (usize, Vec3),
        along: Vec3,
        shape: Shape,
        mass: f32,
        play: Play,
    ) -> (usize, Vec3) {
        let half = match shape {
            Shape::Ball { radius } => along * radius,
            Shape::Cuboid { half_extents } => along * Vec3::from(half_extents),
            _ => unreachable!("bones are balls and boxes"),
        };
        let bone = add_part(&mut self.model, shape, root + half, mass);
        self.model.joints.push(Joint {
            motor: Some(Motor::friction(self.friction)),
            spring: Some(self.spring),
            ..play.joint(&self.model, [parent, bone], root, along)
        });
        (bone, root + 2.0 * half)
    }

    /// On the side where x has the sign of `side`.
    fn leg(&mut self, side: f32, hip: Play, knee: Play) {
        let root = (PELVIS, Vec3::new(0.09 * side, -WAIST.y, 0.0));
        let thigh = self.bone(root, Vec3::NEG_Y, cuboid([0.07, 0.21, 0.07]), 8.0, hip);
        self.bone(thigh, Vec3::NEG_Y, cuboid([0.05, 0.22, 0.05]), 4.0, knee);
    }

    fn arm(&mut self, chest: usize, side: f32, shoulder: Play, elbow: Play) {
        let (root, out) = ((chest, Vec3::new(0.19 * side, 0.48, 0.0)), Vec3::X * side);
        let upper = self.bone(root, out, cuboid([0.15, 0.045, 0.045]), 2.0, shoulder);
        self.bone(upper, out, cuboid([0.19, 0.035, 0.035]), 1.5, elbow);
    }
}

/// 11 bones on hinges. It is seen from the front, so that no bones overlap.
fn flat_doll() -> Scene {
    let mut doll = Doll::new(true, 0.05, Spring { hertz: 5.0, damping_ratio: 0.5 });
    let hinge = |limits| Play::Hinge(Vec3::Z, limits);
    let trunk = cuboid([0.17, 0.25, 0.1]);
    let chest = doll.bone((PELVIS, WAIST), Vec3::Y, trunk, 23.5, hinge([-0.5, 0.5]));
    doll.bone(chest, Vec3::Y, Shape::Ball { radius: 0.115 }, 5.5, hinge([-0.6, 0.6]));
    for side in [-1.0, 1.0] {
        // The limits are given for the side of positive x.
        let mirrored =
            |low: f32, high: f32| hinge(if side > 0.0 { [low, high] } else { [-high, -low] });
        doll.leg(side, mirrored(-0.3, 1.2), mirrored(-1.5, 0.05));
        doll.arm(chest.0, side, mirrored(-1.2, 1.2), mirrored(-0.05, 2.2));
    }
    doll.model
}

/// 14 bones, with hinges for knees and elbows and ball joints for the rest.
fn solid_doll() -> Scene {
    let mut doll = Doll::new(false, 5.0, Spring { hertz: 1.0, damping_ratio: 0.7 });
    let (spine, neck) = (Play::Ball(0.3, 0.2), Play::Ball(0.4, 0.6));
    let belly = doll.bone((PELVIS, WAIST), Vec3::Y, cuboid([0.14, 0.07, 0.09]), 6.0, spine);
    let ribs = doll.bone(belly, Vec3::Y, cuboid([0.15, 0.07, 0.1]), 7.0, spine);
    let chest = doll.bone(ribs, Vec3::Y, cuboid([0.17, 0.085, 0.1]), 10.5, spine);
    let nape = doll.bone(chest, Vec3::Y, cuboid([0.05, 0.04, 0.05]), 1.0, neck);
    doll.bone(nape, Vec3::Y, Shape::Ball { radius: 0.1 }, 4.5, neck);
    for side in [-1.0, 1.0] {
        let bend = |axis| Play::Hinge(axis, [-0.05, 2.2]);
        doll.leg(side, Play::Ball(0.9, 0.4), bend(Vec3::X));
        doll.arm(chest.0, side, Play::Ball(1.2, 0.6), bend(Vec3::NEG_Y * side));
    }
    doll.model
}

/// Layers of ragdolls, each turned at random. Under each column stands a ball or a block.
fn shower(doll: &Scene, [across, deep, layers]: [u8; 3]) -> Scene {
    let (mut scene, mut random) = (Scene { is_2d: doll.is_2d, ..ground() }, Rng::with_seed(4));
    let depth = if doll.is_2d { 0.0 } else { 1.0 };
    let centred = |index: u8, count: u8| (f32::from(index) - f32::from(count - 1) / 2.0) * PITCH;
    for (x, z) in (0..across).flat_map(|x| (0..deep).map(move |z| (x, z))) {
        let foot = Vec3::new(centred(x, across), 0.0, centred(z, deep));
        let shape = if (x + z) % 2 == 0 { Shape::Ball { radius: 0.5 } } else { cuboid([0.3; 3]) };
        let aside = Vec3::new(jitter(&mut random, 0.5), 0.3, jitter(&mut random, 0.5) * depth);
        scene.bodies.push(fixed(shape, foot + aside));
        for layer in (1..=layers).map(f32::from) {
            let [roll, pitch, yaw] = [1.0, depth, depth].map(|on| on * jitter(&mut random, PI));
            let turn = Quat::from_euler(EulerRot::ZXY, roll, pitch, yaw);
            add_copy(&mut scene, doll, Pose::new(foot + Vec3::Y * layer * PITCH, turn));
        }
    }
    scene
}

/// 300 ragdolls in 2D.
pub fn flat() -> Scene {
    shower(&flat_doll(), [60, 1, 5])
}

/// 144 ragdolls in 3D.
pub fn solid() -> Scene {
    shower(&solid_doll(), [6, 6, 4])
}
