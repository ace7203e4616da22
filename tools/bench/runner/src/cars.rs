//! Driven, sprung cars that follow each other along x, over bumps.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use bench_harness::{Body, Joint, JointKind, Motor, Pose, Scene, Shape, Spring};
use glam::{Quat, Vec3};

use crate::assembly::{add_copy, add_part, joint_at};
use crate::scenes::{cuboid, fixed, ground};

const WHEEL_RADIUS: f32 = 0.35;
/// In m/s. Much faster, the peers take a wheel for a fast body and stop it at each bump, without
/// its chassis. That costs them time, and opens the joint by a frame's travel.
const TOP_SPEED: f32 = 4.0;
const LANE_PITCH: f32 = 6.0;
const CAR_PITCH: f32 = 10.0;
const BUMP_HEIGHT: f32 = 0.08;

/// It stands on the origin, with 300 kg on each wheel, and all wheels are driven. They are balls.
fn car(is_2d: bool) -> Scene {
    let mut car = Scene { is_2d, ..Scene::default() };
    let tracks: &[f32] = if is_2d { &[0.0] } else { &[-0.8, 0.8] };
    let mass = 600.0 * tracks.len() as f32;
    let chassis = add_part(&mut car, cuboid([2.0, 0.3, 0.85]), Vec3::Y * 0.8, mass);
    for hub in tracks.iter().flat_map(|&z| [-1.3, 1.3].map(|x| Vec3::new(x, WHEEL_RADIUS, z))) {
        let wheel = add_part(&mut car, Shape::Ball { radius: WHEEL_RADIUS }, hub, 20.0);
        let upright = Pose::new(hub, Quat::from_rotation_z(FRAC_PI_2));
        car.joints.push(Joint {
            limits: Some([-0.05, 0.2]),
            motor: Some(Motor { speed: -TOP_SPEED / WHEEL_RADIUS, max_torque: 300.0 }),
            // The effective mass is nearly the wheel's. The chassis sinks 0.12 m on these springs,
            // and bobs at 1.5 Hz with a damping ratio of 0.25.
            spring: Some(Spring { hertz: 6.0, damping_ratio: 1.0 }),
            ..joint_at(&car, JointKind::Wheel, [chassis, wheel], upright)
        });
    }
    car
}

/// Ten lanes of ten cars. The lanes lie side by side in 3D, and above each other in 2D.
pub fn traffic(is_2d: bool) -> Scene {
    let (mut scene, car) = (Scene { is_2d, ..ground() }, car(is_2d));
    for lane in (0..10u8).map(f32::from) {
        let middle = LANE_PITCH * if is_2d { Vec3::Y * lane } else { Vec3::Z * (lane - 4.5) };
        if is_2d && lane > 0.0 {
            scene.bodies.push(fixed(cuboid([110.0, 0.5, 0.5]), middle - 0.5 * Vec3::Y));
        }
        let along = |pitches: f32| middle + Vec3::X * (pitches - 9.0) * CAR_PITCH;
        for index in 0..27u8 {
            // A bump is the edge of a sunken beam. In 3D it lies askew, so that the cars roll too.
            let skew = if is_2d { 0.0 } else { [-0.1, 0.1][usize::from(index % 2)] };
            let turn = Quat::from_rotation_y(skew) * Quat::from_rotation_z(FRAC_PI_4);
            let beam = fixed(cuboid([0.2, 0.2, LANE_PITCH / 2.0]), Vec3::ZERO);
            let height = BUMP_HEIGHT - 0.2f32.hypot(0.2);
            let centre = along(0.25 + f32::from(index) / 2.0) + Vec3::Y * height;
            scene.bodies.push(Body { pose: Pose::new(centre, turn), ..beam });
        }
        for index in (0..10u8).map(f32::from) {
            add_copy(&mut scene, &car, Pose::new(along(index), Quat::IDENTITY));
        }
    }
    scene
}
