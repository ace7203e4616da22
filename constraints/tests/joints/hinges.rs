//! Motors, limits and the axis of a hinge.

use crate::rig::*;
use ishigaki_constraints::Joint;
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{D3, Dim, Shape};

in_both_dimensions!(
    a_motor_spins_up_at_its_torque_and_then_keeps_its_speed,
    a_brake_holds_only_what_its_torque_can,
    an_arm_falls_to_its_limit_and_rests,
    a_motor_stalls_against_either_limit,
    equal_limits_lock_a_hinge,
);

/// A ball of 2 kg on a level arm of 1 m.
fn arm<D: Dim>(joint: Joint<D>) -> Rig<D> {
    let mut rig = Rig::new();
    let ball = rig.ball(at::<D>(1.0, 0.0, 0.0), 2.0);
    rig.join(WORLD, ball, joint);
    rig
}

fn angle<D: Dim>(rig: &Rig<D>) -> f32 {
    rig.links[0].joint.angle(rig.poses(rig.links[0].bodies)).unwrap()
}

fn a_motor_spins_up_at_its_torque_and_then_keeps_its_speed<D: Dim>() {
    for preset in PRESETS {
        let mut rig = arm::<D>(hinge(D::Vector::ZERO).motor(2.0, 3.0)).with(preset);
        rig.gravity = D::Vector::ZERO;
        rig.run(0.5);
        let inertia = 2.0 * (1.0 + ball_inertia::<D>());
        assert_near(about_z(rig.bodies[0].angular_velocity), 3.0 / inertia * 0.5, 0.002);
        assert_near(about_z(rig.links[0].torque), 3.0, 1e-3);
        rig.run(5.0);
        assert_near(about_z(rig.bodies[0].angular_velocity), 2.0, 1e-3);
    }
}

fn a_brake_holds_only_what_its_torque_can<D: Dim>() {
    let mut strong = arm::<D>(hinge(D::Vector::ZERO).motor(0.0, 2.02 * G));
    strong.run(2.0);
    assert_near(angle(&strong), 0.0, 1e-3);
    let mut weak = arm::<D>(hinge(D::Vector::ZERO).motor(0.0, 1.8 * G));
    weak.run(0.25);
    assert_near(about_z(weak.bodies[0].angular_velocity), -0.1 * G * 0.25, 0.003);
}

fn an_arm_falls_to_its_limit_and_rests<D: Dim>() {
    for preset in PRESETS {
        let mut rig = arm::<D>(hinge(D::Vector::ZERO).limits(-1.0, 0.2)).with(preset);
        assert_near(rig.worst(2.0, |rig| -angle(rig)), 1.0, 1e-3);
        assert_near(angle(&rig), -1.0, 1e-3);
        assert_near(about_z(rig.links[0].torque), 2.0 * G * 1f32.cos(), 0.02);
        assert_below(rig.top_speed(), 1e-3);
    }
}

fn a_motor_stalls_against_either_limit<D: Dim>() {
    for (speed, torque, limit) in [(10.0, 500.0, 3.1), (-10.0, 500.0, -3.0), (2.0, f32::MAX, 3.1)] {
        let mut rig = arm::<D>(hinge(D::Vector::ZERO).limits(-3.0, 3.1).motor(speed, torque));
        assert_below(rig.worst(2.0, Rig::widest_span), 0.01);
        assert_near(angle(&rig), limit, 2e-3);
        assert_below(rig.top_speed(), 1e-2);
    }
}

fn equal_limits_lock_a_hinge<D: Dim>() {
    let mut rig = arm::<D>(hinge(D::Vector::ZERO).limits(0.5, 0.5));
    rig.run(1.0);
    assert_below(rig.worst(1.0, |rig| (angle(rig) - 0.5).abs()), 1e-3);
}

#[test]
fn a_door_turns_only_about_its_axis() {
    let axis = Vec3::new(0.3, 1.0, -0.2).normalize();
    let mut rig = Rig::<D3>::new();
    let post = rig.ball(Vec3::NEG_X, 0.0);
    let door = rig.add(Shape::cuboid(Vec3::new(0.5, 1.0, 0.02)), Vec3::X * 0.5, 30.0);
    let start = Quat::from_rotation_z(2.5);
    rig.bodies[0].set_rotation(Quat::from_rotation_x(1.0));
    rig.bodies[1].set_rotation(start);
    rig.join(post, door, Joint::<D3>::hinge(Vec3::ZERO, axis).motor(1.0, 1e4));
    for second in 1..=8u8 {
        rig.run(1.0);
        let expected = Quat::from_axis_angle(axis, second.into()).compose(start);
        let miss = rig.bodies[1].rotation.compose(expected.inverted()).small_turn();
        assert_below(miss.length(), 1e-3 * f32::from(second));
        assert_below(rig.widest_span(), 1e-3);
    }
    assert_near(angle(&rig), 8.0 - std::f32::consts::TAU, 8e-3);
}
