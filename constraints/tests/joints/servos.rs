//! Motors that have a target.

use crate::rig::*;
use ishigaki_constraints::Joint;
use ishigaki_core::Dim;
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::Vector;

in_both_dimensions!(
    a_servo_travels_at_its_speed_and_stops_at_its_target,
    a_servo_holds_only_what_its_force_can,
    a_servo_stops_at_a_limit_short_of_its_target,
    a_weak_servo_settles_on_its_target,
);

fn lift<D: Dim>() -> Joint<D> {
    Joint::slider(D::Vector::ZERO, at::<D>(0.0, 1.0, 0.0))
}

/// The lift, and a hinge that holds the ball on an arm of 1 m.
fn both<D: Dim>() -> [Joint<D>; 2] {
    [lift(), hinge(at::<D>(-1.0, 0.0, 0.0))]
}

fn a_servo_travels_at_its_speed_and_stops_at_its_target<D: Dim>() {
    for joint in both::<D>() {
        for target in [2.5f32, -3.0, 8.0] {
            let (mut rig, way) =
                (Rig::new().holding(2.0, joint.motor_to(target, 2.0, 2e3)), target.signum());
            rig.run(1.0);
            assert_near(rig.position(0), 2.0 * way, 0.01);
            assert!(rig.links[0].joint.is_driving());
            assert_near(rig.worst(4.0, |rig| way * rig.position(0)), target.abs(), 1e-3);
            assert_near(rig.position(0), target, 1e-3);
            assert!(!rig.links[0].joint.is_driving());
        }
    }
}

fn a_servo_holds_only_what_its_force_can<D: Dim>() {
    let mut strong = Rig::<D>::new().holding(2.0, lift().motor_to(0.0, 1.0, 2.02 * G));
    assert_below(strong.worst(2.0, |rig| rig.position(0).abs()), 1e-3);
    let mut weak = Rig::<D>::new().holding(2.0, lift().motor_to(1.0, 1.0, 1.5 * G));
    weak.run(1.0);
    assert_share(weak.bodies[0].velocity.get(1), -0.25 * G, 0.005);
}

fn a_servo_stops_at_a_limit_short_of_its_target<D: Dim>() {
    for joint in both::<D>() {
        let mut rig = Rig::new().holding(2.0, joint.limits(-1.0, 0.5).motor_to(2.0, 3.0, 1e4));
        assert_near(rig.worst(2.0, |rig| rig.position(0)), 0.5, 1e-3);
        assert!(!rig.links[0].joint.is_driving());
    }
}

fn a_weak_servo_settles_on_its_target<D: Dim>() {
    // It needs 0.5 s and 0.25 m to brake from its top speed.
    let mut rig = Rig::<D>::weightless().holding(2.0, lift().motor_to(1.0, 1.0, 4.0));
    assert_below(rig.worst(10.0, |rig| rig.position(0)), 1.25 + 1e-3);
    assert_near(rig.position(0), 1.0, 1e-3);
    assert_below(rig.top_speed(), 1e-3);
}
