//! The wheel: its suspension, drive, brake and steering.

use crate::rig::*;
use ishigaki_constraints::{Joint, Spring};
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::{Rotation, Vector, max};
use ishigaki_core::{D3, Dim, Shape};
use std::f32::consts::{PI, TAU};

in_both_dimensions!(
    a_chassis_sags_by_its_weight_over_the_stiffness,
    a_chassis_bounces_at_the_period_of_its_own_mass,
    a_suspension_bottoms_out_at_its_limit,
    a_wheel_with_no_spring_rolls_freely_and_does_not_ride,
    the_drive_turns_the_chassis_the_other_way,
    a_brake_stops_a_wheel_at_its_torque,
);

/// A quarter of a car: 300 kg that can only rise and fall, on a wheel whose hub is held.
fn corner<D: Dim>(joint: Joint<D>) -> Rig<D> {
    let (mut rig, up) = (Rig::new(), at::<D>(0.0, 1.0, 0.0));
    let chassis = rig.add(Shape::ball(0.5), at::<D>(0.4, 0.5, 0.3), 300.0);
    let tyre = rig.add(Shape::ball(0.3), D::Vector::ZERO, 15.0);
    rig.join(chassis, tyre, joint);
    rig.join(WORLD, chassis, Joint::slider(up, up));
    rig.join(WORLD, tyre, Joint::point(D::Vector::ZERO));
    rig
}

fn a_chassis_sags_by_its_weight_over_the_stiffness<D: Dim>() {
    for (preset, rest) in PRESETS.into_iter().zip([0.0, -0.05]) {
        let joint = wheel(D::Vector::ZERO).sprung(Spring::stiffness(3e4, 4e3)).spring_rest(rest);
        let mut rig = corner::<D>(joint).with(preset);
        rig.run(3.0);
        assert_near(rig.position(0), rest + 300.0 * G / 3e4, 1e-3);
        assert_near(rig.bodies[0].center.get(1), 0.5 - rest - 300.0 * G / 3e4, 1e-3);
        assert_share(rig.links[0].force.get(1), -300.0 * G, 0.01);
    }
}

fn a_chassis_bounces_at_the_period_of_its_own_mass<D: Dim>() {
    let mut rig = corner::<D>(wheel(D::Vector::ZERO).sprung(Spring::stiffness(3e4, 0.0)));
    assert_share(rig.period(3.0, |rig| rig.bodies[0].velocity.get(1)), TAU / 10.0, 0.01);
}

fn a_suspension_bottoms_out_at_its_limit<D: Dim>() {
    let joint = wheel(D::Vector::ZERO).sprung(Spring::stiffness(1e3, 0.0)).limits(-0.1, 0.15);
    let mut rig = corner::<D>(joint);
    assert_near(rig.worst(2.0, |rig| rig.position(0)), 0.15, 1e-3);
    assert_near(rig.position(0), 0.15, 1e-3);
}

fn a_wheel_with_no_spring_rolls_freely_and_does_not_ride<D: Dim>() {
    let mut rig = corner::<D>(wheel(D::Vector::ZERO));
    rig.bodies[1].angular_velocity = around_z(100.0);
    assert_below(rig.worst(2.0, |rig| rig.position(0).abs()), 1e-3);
    assert_share(rig.spin(1), 100.0, 1e-3);
}

fn the_drive_turns_the_chassis_the_other_way<D: Dim>() {
    let (mut rig, inertia) = (Rig::<D>::weightless(), 100.0 * ball_inertia::<D>());
    let [chassis, tyre] = [400.0, 100.0].map(|mass| rig.ball(D::Vector::ZERO, mass));
    rig.join(chassis, tyre, wheel(D::Vector::ZERO).motor(10.0, 2.0));
    rig.run(1.0);
    assert_share(rig.spin(1), 2.0 / inertia, 0.005);
    assert_share(rig.spin(0), -0.5 / inertia, 0.005);
    rig.run(2.0);
    assert_near(rig.spin(1), 8.0, 0.01);
    assert_near(rig.spin(0), -2.0, 0.01);
}

fn a_brake_stops_a_wheel_at_its_torque<D: Dim>() {
    let (free, inertia) = (wheel(D::Vector::ZERO), 100.0 * ball_inertia::<D>());
    for joint in [free.friction(8.0), free.motor(0.0, 8.0), free.friction(5.0).motor(0.0, 3.0)] {
        let mut rig = Rig::<D>::new().holding(100.0, joint);
        rig.bodies[0].angular_velocity = around_z(30.0);
        rig.run(1.0);
        assert_near(rig.spin(0), 30.0 - 8.0 / inertia, 0.05);
        rig.run(1.0);
        assert_near(rig.spin(0), 0.0, 1e-3);
    }
}

fn axle(rig: &Rig<D3>) -> Vec3 {
    rig.bodies[0].rotation.apply(Vec3::Z)
}

#[test]
fn a_rolling_wheel_steers_to_its_angle_and_rolls_on() {
    for (angle, speed) in [(0.5, 0.0), (-0.6, 20.0), (0.4, 100.0), (PI, 5.0), (-PI, 0.0)] {
        let joint = wheel(Vec3::ZERO).motor(speed, 50.0);
        let mut rig = Rig::<D3>::new().holding(100.0, joint);
        rig.run(1.0);
        rig.change(0, |joint| joint.steer(angle, 1e3));
        assert!(rig.links[0].joint.is_driving());
        rig.run(1.0);
        let expected = Quat::from_rotation_y(angle).apply(Vec3::Z);
        assert_below(rig.worst(2.0, |rig| axle(rig).distance(expected)), 5e-3);
        assert_below(
            rig.bodies[0].angular_velocity.distance(expected * speed),
            0.01 * speed + 0.01,
        );
        let found = rig.links[0].joint.steering_angle(rig.poses([WORLD, 0])).unwrap();
        assert_near((found - angle).cos(), 1.0, 1e-4);
        assert_eq!(rig.links[0].joint.is_driving(), speed > 0.0);
    }
}

#[test]
fn steering_that_overshoots_half_a_turn_comes_back() {
    let mut rig = Rig::<D3>::new().holding(100.0, wheel(Vec3::ZERO).steer(3.0, 20.0));
    rig.run(10.0);
    assert_below(axle(&rig).distance(Quat::from_rotation_y(3.0).apply(Vec3::Z)), 1e-3);
    assert_below(rig.bodies[0].angular_velocity.length(), 1e-3);
}

#[test]
fn steering_gives_way_to_a_greater_torque() {
    for (torque, spin) in [(9.0, 0.0), (11.0, 0.5 * (11.0 - 10.0) / 0.4)] {
        let mut rig = Rig::<D3>::new().holding(100.0, wheel(Vec3::ZERO).steer(0.0, 10.0));
        rig.bodies[0].torque = Vec3::Y * torque;
        rig.run(0.5);
        assert_near(rig.bodies[0].angular_velocity.y, spin, 0.01);
    }
}

#[test]
fn an_unsteered_wheel_stays_straight_and_upright() {
    let mut rig = Rig::<D3>::new().holding(100.0, wheel(Vec3::ZERO).motor(30.0, 100.0));
    rig.bodies[0].torque = Vec3::new(300.0, 400.0, 0.0);
    assert_below(rig.worst(2.0, |rig| axle(rig).distance(Vec3::Z)), 0.5f32.to_radians());
}

#[test]
fn a_cambered_wheel_steers_about_its_suspension() {
    let straight = Vec3::new(0.0, 0.28, 0.96);
    let joint = Joint::<D3>::wheel(Vec3::ZERO, Vec3::Y, straight).motor(10.0, 100.0);
    let mut rig = Rig::<D3>::new().holding(100.0, joint.steer(0.7, 1e3));
    rig.run(2.0);
    let expected = Quat::from_rotation_y(0.7).apply(straight);
    assert_below(rig.bodies[0].rotation.apply(straight).distance(expected), 5e-3);
    assert_below(rig.bodies[0].angular_velocity.distance(expected * 10.0), 0.05);
}

#[test]
fn a_wheel_on_a_light_arm_keeps_its_axle_under_a_twist() {
    let (mut rig, hub) = (Rig::<D3>::weightless(), Vec3::new(0.9, -0.3, 1.3));
    let chassis = rig.add(Shape::cuboid(Vec3::new(0.8, 0.3, 2.0)), Vec3::ZERO, 1200.0);
    let arm = rig.add(Shape::cuboid(Vec3::new(0.03, 0.03, 0.25)), hub - Vec3::Z * 0.25, 10.0);
    let tyre = rig.add(Shape::ball(0.3), hub, 20.0);
    rig.join(chassis, arm, Joint::<D3>::hinge(hub - Vec3::Z * 0.5, Vec3::X));
    rig.join(arm, tyre, Joint::<D3>::hinge(hub, Vec3::X));
    rig.join(chassis, tyre, Joint::spring(hub + Vec3::Y * 0.6, hub, 8.0, 1.5));
    (rig.bodies[0].torque, rig.bodies[2].torque) = (Vec3::Z * -500.0, Vec3::Z * 500.0);
    let tilt = |rig: &Rig<D3>, body: usize| {
        let [own, chassis] = [body, 0].map(|body| rig.bodies[body].rotation.apply(Vec3::X));
        own.distance(chassis).to_degrees()
    };
    assert_below(rig.worst(1.0, |rig| max(tilt(rig, 1), tilt(rig, 2))), 0.5);
}
