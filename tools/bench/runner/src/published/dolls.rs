//! The ragdolls of the two rain scenes: capsules, with the arms at the sides and the feet at the origin.

use std::f32::consts::PI;

use bench_harness::{Body, Joint, JointKind, Motor, Pose, Scene, Shape, Spring};
use glam::{Quat, Vec3};

use crate::assembly::joint_at;
use crate::layout::add_compound;
use crate::ragdolls::Play;
use crate::scenes::dynamic;

fn add_capsule(doll: &mut Scene, [from, to]: [Vec3; 2], radius: f32, density: f32) -> usize {
    let capsule = Shape::Capsule { half_length: from.distance(to) / 2.0, radius };
    let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
    let pose = Pose::new(from.midpoint(to), turn);
    doll.bodies.push(Body { pose, ..dynamic(capsule, Vec3::ZERO, density) });
    doll.bodies.len() - 1
}

/// Box2D's 11 bones, seen from the side. They overlap, so its user puts them in one group. Its
/// shins have the first compound as their shape.
pub fn flat() -> Scene {
    let mut doll = Scene { is_2d: true, ..Scene::default() };
    // Limits are in half turns, and a joint has a share of the full friction.
    let mut bone = |heights: [f32; 2], radius, joint: Option<(usize, f32, [f32; 2], f32)>| {
        let bone = add_capsule(&mut doll, heights.map(|y| Vec3::Y * y), radius, 1.0);
        doll.bodies[bone].own_friction = Some(0.2);
        if let Some((parent, height, limits, share)) = joint {
            let frame = Pose::planar([0.0, height], 0.0);
            doll.joints.push(Joint {
                limits: Some(limits.map(|limit| limit * PI)),
                motor: Some(Motor::friction(0.05 * share)),
                spring: Some(Spring { hertz: 5.0, damping_ratio: 0.5 }),
                ..joint_at(&doll, JointKind::Hinge, [parent, bone], frame)
            });
        }
        bone
    };
    let hip = bone([0.93, 0.97], 0.095, None);
    let torso = bone([1.065, 1.335], 0.09, Some((hip, 1.0, [-0.25, 0.0], 0.5)));
    bone([1.437, 1.514], 0.075, Some((torso, 1.4, [-0.3, 0.1], 0.25)));
    let shins = [(); 2].map(|()| {
        let thigh = bone([0.65, 0.9], 0.06, Some((hip, 0.9, [-0.05, 0.4], 1.0)));
        bone([0.32, 0.6], 0.045, Some((thigh, 0.625, [-0.5, -0.02], 0.5)))
    });
    for _side in 0..2 {
        let arm = bone([1.1, 1.35], 0.035, Some((torso, 1.35, [-0.1, 0.8], 0.5)));
        bone([0.85, 1.1], 0.03, Some((arm, 1.1, [0.0, 0.55], 0.1)));
    }
    let foot = Shape::OffsetCuboid { half_extents: [0.085, 0.03], centre: [0.04, -0.155] };
    let shapes = vec![doll.bodies[shins[0]].shape, foot];
    let shod = add_compound(&mut doll, shapes);
    for shin in shins {
        doll.bodies[shin].shape = shod;
    }
    doll
}

/// 14 bones, as Box3D's has, with hinges for knees and elbows. It faces along z, and only bones
/// that share a joint overlap.
pub fn solid() -> Scene {
    let mut doll = Scene::default();
    let mut bone = |ends: [Vec3; 2], radius, joint: Option<(usize, Vec3, Play)>| {
        let bone = add_capsule(&mut doll, ends, radius, 1000.0);
        if let Some((parent, root, play)) = joint {
            let along = (ends[0].midpoint(ends[1]) - root).normalize();
            doll.joints.push(Joint {
                motor: Some(Motor::friction(5.0)),
                spring: Some(Spring { hertz: 1.0, damping_ratio: 0.7 }),
                ..play.joint(&doll, [parent, bone], root, along)
            });
        }
        bone
    };
    let up = |height: f32| Vec3::Y * height;
    let across = |height: f32, half: f32| [-half, half].map(|x| Vec3::new(x, height, 0.0));
    let pelvis = bone(across(0.98, 0.07), 0.09, None);
    let mut chest = pelvis;
    for (height, half) in [(1.1, 0.05), (1.22, 0.06), (1.34, 0.08)] {
        let spine = (chest, up(height - 0.06), Play::Ball(0.3, 0.2));
        chest = bone(across(height, half), 0.09, Some(spine));
    }
    let neck = bone([up(1.45), up(1.49)], 0.04, Some((chest, up(1.42), Play::Ball(0.4, 0.6))));
    bone([up(1.6), up(1.64)], 0.09, Some((neck, up(1.52), Play::Ball(0.4, 0.6))));
    let bend = |axis| Play::Hinge(axis, [-0.05, 2.2]);
    for side in [-1.0, 1.0] {
        // The knees are a little bent, so that it folds when it lands, and does not balance.
        let leg = |y, z| Vec3::new(0.09 * side, y, z);
        let hip = (pelvis, leg(0.9, 0.0), Play::Ball(0.9, 0.4));
        let thigh = bone([leg(0.57, 0.04), leg(0.84, 0.0)], 0.07, Some(hip));
        let knee = (thigh, leg(0.5, 0.05), bend(Vec3::X));
        bone([leg(0.06, 0.0), leg(0.43, 0.04)], 0.055, Some(knee));
        let arm = |y| Vec3::new(0.23 * side, y, 0.0);
        let shoulder = (chest, arm(1.37), Play::Ball(1.2, 0.6));
        let upper = bone([arm(1.12), arm(1.33)], 0.045, Some(shoulder));
        bone([arm(0.8), arm(1.04)], 0.04, Some((upper, arm(1.08), bend(Vec3::NEG_X))));
    }
    doll
}
