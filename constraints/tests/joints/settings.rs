//! Attaching, and refusing settings that make no sense.

use crate::rig::*;
use ishigaki_constraints::{Axes, Joint, Spring};
use ishigaki_core::glam::{Quat, Vec2, Vec3};
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{D2, D3, Dim, Error, Pose};

in_both_dimensions!(
    bad_settings_are_named_and_change_nothing,
    bad_settings_of_machines_are_named_and_change_nothing,
    attaching_again_moves_nothing,
    only_running_motors_and_drags_drive,
);

fn pose<D: Dim>(amount: f32) -> Pose<D> {
    let rotation = D::Rotation::from_turn(D::Angular::splat(amount));
    Pose { position: at::<D>(amount, 2.0, -amount), rotation }
}

fn bad_settings_are_named_and_change_nothing<D: Dim>() {
    let (a, b) = (D::Vector::ZERO, at::<D>(1.0, 0.0, 0.0));
    let cases: [(Joint<D>, &str); 16] = [
        (Joint::point(b * f32::NAN), "anchor is NaN"),
        (Joint::point_local(a, b * 1e9), "anchor is out of range"),
        (Joint::rod(a, a), "length is out of range"),
        (Joint::rope(a, b).length(-1.0), "length is out of range"),
        (Joint::point(a).length(1.0), "no length"),
        (Joint::weld(a).motor(1.0, 1.0), "only a hinge"),
        (Joint::rod(a, b).limits(0.0, 1.0), "only a hinge"),
        (Joint::point(a).target(b), "only a drag"),
        (hinge(a).limits(-1e5, 1e5), "lower limit"),
        (hinge(a).limits(1.0, 0.0), "upper limit"),
        (hinge(a).motor(f32::INFINITY, 1.0), "motor speed"),
        (hinge(a).motor(1.0, -1.0), "motor torque"),
        (Joint::spring(a, b, -1.0, 0.0), "hertz"),
        (Joint::spring(a, b, 1.0, f32::NAN), "damping"),
        (Joint::drag(a, f32::NAN), "maximum force"),
        (Joint::point(a).breaking_force(-1.0), "breaking force"),
    ];
    assert_refused(&cases);
}

/// Checks that each joint is refused, for a reason that has these words in it, and left as it was.
fn assert_refused<D: Dim>(cases: &[(Joint<D>, &str)]) {
    for &(mut joint, cause) in cases {
        let before = format!("{joint:?}");
        let message = joint.attach([pose(0.3), pose(-1.0)], 1.0).expect_err(cause).to_string();
        assert!(message.contains(cause), "{message}: not {cause}");
        assert_eq!(format!("{joint:?}"), before);
    }
}

fn bad_settings_of_machines_are_named_and_change_nothing<D: Dim>() {
    let (a, b, nan) = (D::Vector::ZERO, at::<D>(1.0, 0.0, 0.0), f32::NAN);
    let (slider, spring) = (Joint::<D>::slider(a, b), Spring::hertz(1.0, 1.0));
    let pulley = |wheel, ratio| Joint::pulley([a, b], [b, wheel], ratio);
    assert_refused(&[
        (Joint::slider(a, a), "slider axis does not have length 1"),
        (Joint::slider(a, b * nan), "slider axis is NaN"),
        (slider.local_axis(b * 2.0), "slider axis does not have length 1"),
        (slider.limits(1.0, -1.0), "upper limit is out of range"),
        (slider.limits(nan, 1.0), "lower limit is NaN"),
        (slider.motor_to(nan, 1.0, 1.0), "motor target is NaN"),
        (slider.motor_to(1.0, nan, 1.0), "motor speed is NaN"),
        (slider.motor_to(1.0, 1.0, -1.0), "motor torque is out of range"),
        (hinge(a).motor_to(1e5, 1.0, 1.0), "motor target is out of range"),
        (slider.friction(-1.0), "friction is out of range"),
        (slider.friction(nan), "friction is NaN"),
        (slider.sprung(Spring::hertz(-1.0, 0.0)), "hertz is out of range"),
        (slider.sprung(Spring::stiffness(nan, 0.0)), "stiffness is NaN"),
        (slider.sprung(Spring::stiffness(1.0, -1.0)), "viscosity is out of range"),
        (slider.sprung(spring).spring_rest(f32::INFINITY), "rest position is NaN or infinite"),
        (slider.stiffness(-1.0, 0.0), "stiffness is out of range"),
        (slider.stiffness(f32::INFINITY, 0.0), "stiffness is NaN or infinite"),
        (slider.breaking_torque(-1.0), "breaking torque is out of range"),
        (slider.breaking_torque(nan), "breaking torque is NaN"),
        (slider.reference(D::Rotation::from_components([nan; 4]).into()), "reference is NaN"),
        (slider.local_axle(b), "only a wheel or gears"),
        (slider.length(1.0), "no length"),
        (wheel(a).local_axis(a), "suspension axis does not have length 1"),
        (wheel(a).motor_to(1.0, 1.0, 1.0), "only a hinge or slider"),
        (Joint::weld(a).friction(1.0), "only a hinge"),
        (Joint::point(a).sprung(spring), "only a hinge"),
        (Joint::rod(a, b).spring_rest(1.0), "rest position"),
        (gears([a, b], 0.0), "gear ratio is out of range"),
        (gears([a, b], nan), "gear ratio is NaN"),
        (gears([a, a], 1.0), "on the other's axis"),
        (gears([a, b], 1.0).motor(1.0, 1.0), "only a hinge"),
        (pulley(a, 0.0), "pulley ratio is out of range"),
        (pulley(a, -1.0), "pulley ratio is out of range"),
        (pulley(b * nan, 1.0), "pulley wheel is NaN"),
        (pulley(a, 1.0).length(-1.0), "length is out of range"),
        (Joint::lock(a, Axes::NONE), "holds no axis"),
    ]);
}

#[test]
fn bad_settings_in_one_dimension_are_named_and_change_nothing() {
    let lock = |axes| (Joint::<D2>::lock(Vec2::ZERO, Axes::X | axes), "2D has no such axis");
    assert_refused(&[Axes::Z, Axes::ABOUT_X, Axes::ABOUT_Y].map(lock));

    let (ball, wheel) = (Joint::ball(Vec3::ZERO, Vec3::X), wheel::<D3>(Vec3::ZERO));
    assert_refused(&[
        (Joint::ball(Vec3::ZERO, Vec3::ONE), "twist axis does not have length 1"),
        (ball.swing_limit(-0.1), "swing limit is out of range"),
        (ball.swing_limit(60.0), "swing limit is out of range"),
        (ball.limits(-4.0, 0.0), "lower limit is out of range"),
        (ball.limits(0.0, 135.0), "upper limit is out of range"),
        (ball.pose(Quat::from_xyzw(1.0, 1.0, 0.0, 0.0)), "pose does not have length 1"),
        (ball.reference(Quat::from_xyzw(0.0, 0.0, 0.0, 0.0)), "reference does not have length 1"),
        (ball.motor(1.0, 1.0).sprung(Spring::hertz(1.0, 1.0)), "both a motor and a spring"),
        (ball.motor_to(1.0, 1.0, 1.0), "only a hinge or slider"),
        (ball.spring_rest(1.0), "rest position"),
        (ball.steer(0.1, 1.0), "only a wheel steers"),
        (wheel.swing_limit(1.0), "only a ball joint"),
        (wheel.pose(Quat::IDENTITY), "only a ball joint"),
        (wheel.steer(30.0, 1.0), "steering angle is out of range"),
        (wheel.steer(0.1, -1.0), "steering torque is out of range"),
        (wheel.local_axle(Vec3::ONE), "axle does not have length 1"),
        (Joint::<D3>::wheel(Vec3::ZERO, Vec3::Y, Vec3::Y), "along the suspension"),
        (Joint::<D3>::gears([Vec3::ZERO, Vec3::X], [Vec3::ONE, Vec3::Z], 1.0), "gear axis"),
        (Joint::<D3>::gears([Vec3::ZERO, Vec3::X], [Vec3::Z, Vec3::X], 1.0), "other's axis"),
    ]);
}

fn attaching_again_moves_nothing<D: Dim>() {
    let (a, b) = (at::<D>(1.0, 2.0, 3.0), at::<D>(0.0, 1.0, -1.0));
    for mut joint in [
        Joint::<D>::point(a),
        Joint::rope(a, b),
        hinge(a),
        Joint::weld(a),
        Joint::drag(a, 1.0).target(b),
        Joint::slider(a, at::<D>(0.6, 0.8, 0.0)),
        wheel(a),
        gears([a, b], -2.0),
        Joint::pulley([a, b], [b, a], 2.0),
        Joint::lock(a, Axes::X | Axes::ABOUT_Z),
    ] {
        let (poses, given) = ([pose(0.3), pose(-1.0)], joint.anchors([Pose::IDENTITY; 2]));
        joint.attach(poses, 1.0).unwrap();
        for (found, given) in joint.anchors(poses).into_iter().zip(given) {
            assert_below((found - given).length(), 1e-5);
        }
        let attached = joint;
        joint.attach([pose(2.0), pose(0.1)], 1.0).unwrap();
        assert_eq!(joint, attached);
    }
}

fn only_running_motors_and_drags_drive<D: Dim>() {
    let hinge = hinge::<D>(D::Vector::ZERO);
    assert!(
        hinge.motor(-1.0, 1.0).is_driving() && Joint::<D>::drag(D::Vector::ZERO, 1.0).is_driving()
    );
    assert!(![hinge, hinge.motor(0.0, 1.0), hinge.motor(1.0, 0.0)].iter().any(Joint::is_driving));
}

#[test]
fn a_hinge_needs_a_unit_axis() {
    let result = Joint::<D3>::hinge(Vec3::ZERO, Vec3::ONE).attach([Pose::IDENTITY; 2], 1.0);
    assert_eq!(result, Err(Error::not_unit("hinge axis")));
}

#[test]
fn a_joint_is_small() {
    assert!(size_of::<Joint<D2>>() <= 168 && size_of::<Joint<D3>>() <= 192);
}
