//! The ball joint: its limits, its friction, and the spring and motor that bring it to a pose.

use crate::rig::*;
use ishigaki_constraints::{Joint, Spring};
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::{Rotation, max};
use ishigaki_core::{D3, Shape};
use std::f32::consts::{PI, TAU};

/// Of a ball of 100 kg.
const INERTIA: f32 = 0.4;
const SKEW: Vec3 = Vec3::new(2.0 / 7.0, 3.0 / 7.0, -6.0 / 7.0);

/// Its limb lies along x.
fn socket() -> Joint<D3> {
    Joint::ball(Vec3::ZERO, Vec3::X)
}

/// A ball of 100 kg that turns about its centre.
fn globe(joint: Joint<D3>) -> Rig<D3> {
    Rig::new().holding(100.0, joint)
}

/// A bone of 2 kg and 0.5 m, held out level.
fn limb(joint: Joint<D3>) -> Rig<D3> {
    let mut rig = Rig::new();
    let bone = rig.add(Shape::cuboid(Vec3::new(0.25, 0.05, 0.05)), Vec3::X * 0.25, 2.0);
    rig.join(WORLD, bone, joint);
    rig
}

fn swing(rig: &Rig<D3>) -> f32 {
    let limb = rig.bodies[0].rotation.apply(Vec3::X);
    limb.y.hypot(limb.z).atan2(limb.x)
}

/// The turn about x that is left once the shortest swing has been undone.
fn twist(rig: &Rig<D3>) -> f32 {
    let rotation = rig.bodies[0].rotation;
    let unswing = Quat::from_rotation_arc(rotation.apply(Vec3::X).normalize(), Vec3::X);
    let mark = unswing.apply(rotation.apply(Vec3::Y));
    mark.z.atan2(mark.y)
}

fn miss(rig: &Rig<D3>, pose: Quat) -> f32 {
    let [x, y, z, w] = rig.bodies[0].rotation.compose(pose.inverted()).to_array();
    2.0 * Vec3::new(x, y, z).length().atan2(w.abs())
}

#[test]
fn a_limb_falls_to_the_rim_of_its_cone_and_rests() {
    for preset in PRESETS {
        for cone in [0.05, 0.6, 1.3] {
            let mut rig = limb(socket().swing_limit(cone)).with(preset);
            assert_near(rig.worst(2.0, swing), cone, 2e-3);
            assert_near(rig.links[0].joint.swing(rig.poses([WORLD, 0])).unwrap(), cone, 2e-3);
            assert_share(rig.links[0].torque.z, 2.0 * G * 0.25 * cone.cos(), 0.01);
        }
    }
}

#[test]
fn a_limb_slides_round_its_cone_without_leaving_it_or_gaining_energy() {
    let mut rig = limb(socket().swing_limit(0.8));
    (rig.bodies[0].angular_velocity, rig.bodies[0].velocity) = (Vec3::Y * 4.0, Vec3::NEG_Z);
    let energy = rig.energy();
    assert_below(rig.clone().worst(4.0, Rig::energy), energy + 0.01);
    assert_below(rig.worst(4.0, swing), 0.8 + 0.01);
}

#[test]
fn a_twist_stops_at_either_limit() {
    for (least, most) in [(-0.3, 1.0), (-3.0, 3.0), (0.0, PI), (-PI, PI)] {
        for (torque, limit) in [(2.0, most), (-2.0, least)] {
            let mut rig = globe(socket().limits(least, most));
            rig.bodies[0].torque = Vec3::X * torque;
            rig.run(2.0);
            assert_below(rig.worst(1.0, |rig| miss(rig, Quat::from_rotation_x(limit))), 2e-3);
            assert_near(rig.position(0), limit, 2e-3);
            assert_share(rig.links[0].torque.x, -torque, 0.01);
        }
    }
}

#[test]
fn a_locked_twist_leaves_the_swing_free() {
    let mut rig = globe(socket().limits(0.0, 0.0));
    let spin = Vec3::new(0.0, 1.2, 1.6);
    rig.bodies[0].angular_velocity = spin;
    rig.run(1.0);
    assert_below(miss(&rig, Quat::from_scaled_axis(spin)), 2e-3);
}

#[test]
fn a_limb_under_a_skew_torque_passes_no_limit() {
    let [cone, least, most] = [60f32, -4.0, 135.0].map(f32::to_radians);
    let ways = [Vec3::ONE, Vec3::new(-1.0, 2.0, 0.5), Vec3::new(3.0, -1.0, 1.0), SKEW];
    let mut passed = Vec::new();
    for torque in ways.into_iter().flat_map(|way| [1.0, 5.0, 20.0].map(|n| way.normalize() * n)) {
        let mut rig = limb(socket().swing_limit(cone).limits(least, most));
        rig.bodies[0].torque = torque;
        let past =
            |rig: &Rig<D3>| max(swing(rig) - cone, max(least - twist(rig), twist(rig) - most));
        let worst = rig.worst(6.0, past).to_degrees();
        if worst >= 2.0 {
            passed.push((torque, worst));
        }
    }
    assert!(passed.is_empty(), "torques, and the degrees past a limit: {passed:?}");
}

#[test]
fn friction_slows_a_spin_alike_about_every_axis() {
    for axis in [Vec3::X, Vec3::Y, SKEW] {
        let mut rig = globe(socket().friction(2.0));
        rig.bodies[0].angular_velocity = axis * 8.0;
        rig.run(1.0);
        assert_below(rig.bodies[0].angular_velocity.distance(axis * (8.0 - 2.0 / INERTIA)), 0.02);
        rig.run(1.0);
        assert_below(rig.bodies[0].angular_velocity.length(), 1e-3);
    }
}

#[test]
fn friction_holds_a_limb_only_if_it_matches_the_moment() {
    let moment = 2.0 * G * 0.25;
    assert_below(limb(socket().friction(1.02 * moment)).worst(2.0, swing), 2e-3);
    let mut weak = limb(socket().friction(0.8 * moment));
    weak.run(0.1);
    let inertia = 2.0 * (0.25 * 0.25 + (0.25 * 0.25 + 0.05 * 0.05) / 3.0);
    assert_share(weak.spin(0), -0.2 * moment / inertia * 0.1, 0.02);
}

#[test]
fn a_spring_swings_about_its_pose_at_its_period() {
    let pose = Quat::from_axis_angle(SKEW, 0.8);
    let stiffness = INERTIA * TAU * TAU;
    for spring in [Spring::hertz(1.0, 0.0), Spring::stiffness(stiffness, 0.0)] {
        let mut rig = globe(socket().sprung(spring).pose(pose));
        assert_share(rig.period(4.0, |rig| rig.bodies[0].angular_velocity.dot(SKEW)), 1.0, 0.01);
    }
}

#[test]
fn a_spring_yields_by_the_torque_over_its_stiffness() {
    let pose = Quat::from_rotation_y(2.0);
    let mut rig = globe(socket().sprung(Spring::stiffness(20.0, 6.0)).pose(pose));
    rig.run(3.0);
    assert_below(miss(&rig, pose), 1e-3);
    rig.bodies[0].torque = SKEW * 10.0;
    rig.run(3.0);
    assert_below(miss(&rig, Quat::from_axis_angle(SKEW, 0.5).compose(pose)), 2e-3);
}

#[test]
fn a_motor_brings_a_limb_to_its_pose_at_its_speed() {
    let pose = Quat::from_axis_angle(SKEW, 2.0);
    let mut rig = limb(socket().motor(1.0, 200.0).pose(pose));
    rig.run(1.0);
    assert_below(miss(&rig, Quat::from_axis_angle(SKEW, 1.0)), 0.01);
    assert!(rig.links[0].joint.is_driving());
    rig.run(1.5);
    assert_below(miss(&rig, pose), 1e-3);
    assert!(!rig.links[0].joint.is_driving());
}

#[test]
fn a_motor_has_the_same_torque_about_every_axis() {
    for axis in [Vec3::Z, SKEW] {
        let mut rig = globe(socket().motor(100.0, 1.0).pose(Quat::from_axis_angle(axis, 3.0)));
        rig.run(0.5);
        assert_below(rig.bodies[0].angular_velocity.distance(axis * (0.5 / INERTIA)), 0.01);
    }
}

#[test]
fn a_pose_is_in_the_frame_of_the_first_body() {
    let (mut rig, frame) = (Rig::<D3>::new(), Quat::from_axis_angle(SKEW, 1.0));
    let (bone, trunk) = (rig.ball(Vec3::ZERO, 100.0), rig.ball(Vec3::Y, 0.0));
    rig.bodies[1].set_rotation(frame);
    rig.join(trunk, bone, socket().motor(5.0, 100.0).pose(Quat::from_rotation_z(0.7)));
    rig.run(1.0);
    assert_below(miss(&rig, Quat::from_axis_angle(frame.apply(Vec3::Z), 0.7)), 1e-3);
}

#[test]
fn limits_win_over_a_motor_with_every_row_in_use() {
    let joint = socket().swing_limit(0.5).limits(-0.2, 0.2).friction(1.0).motor(2.0, 20.0);
    let mut rig = globe(joint.pose(Quat::from_rotation_z(1.0).compose(Quat::from_rotation_x(1.0))));
    assert_eq!(rig.links[0].joint.row_count(), Some(11));
    rig.run(2.0);
    assert_near(swing(&rig), 0.5, 5e-3);
    assert_near(twist(&rig), 0.2, 5e-3);
}
