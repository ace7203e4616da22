//! Joints that break under a torque.

use crate::rig::*;
use ishigaki_constraints::Joint;
use ishigaki_core::glam::Vec3;
use ishigaki_core::math::Vector;
use ishigaki_core::{D3, Dim};

in_both_dimensions!(
    a_cantilever_breaks_under_its_moment,
    a_limit_breaks_under_the_moment_that_rests_on_it,
    a_force_through_the_anchor_breaks_nothing,
    a_breaking_joint_takes_no_more_than_its_torque,
);

/// Checks the strength of a joint that holds 2 kg level, 1.5 m from its anchor.
fn assert_breaks_under_moment<D: Dim>(joint: fn(D::Vector) -> Joint<D>) {
    let (joint, moment) = (joint(at::<D>(-1.5, 0.0, 0.0)), 2.0 * G * 1.5);
    for (share, breaks) in [(0.95, true), (2.0, false), (1.5, false), (1.05, false)] {
        let mut rig = Rig::<D>::new().holding(2.0, joint.breaking_torque(share * moment));
        rig.run(1.0);
        assert_eq!(rig.links[0].broken, breaks, "{:?} at {share}", joint.kind());
    }
}

fn a_cantilever_breaks_under_its_moment<D: Dim>() {
    assert_breaks_under_moment::<D>(Joint::weld);
    assert_breaks_under_moment::<D>(|root| Joint::slider(root, at::<D>(1.0, 0.0, 0.0)));
}

fn a_limit_breaks_under_the_moment_that_rests_on_it<D: Dim>() {
    assert_breaks_under_moment::<D>(|root| hinge(root).limits(0.0, 1.0));
}

fn a_force_through_the_anchor_breaks_nothing<D: Dim>() {
    let hook = at::<D>(0.0, 1.0, 0.0);
    let mut rig = Rig::<D>::new().holding(1e3, Joint::weld(hook).breaking_torque(1.0));
    rig.run(1.0);
    assert!(!rig.links[0].broken);
}

fn a_breaking_joint_takes_no_more_than_its_torque<D: Dim>() {
    let mut rig = Rig::<D>::new().holding(100.0, Joint::weld(D::Vector::ZERO).breaking_torque(6.0));
    rig.bodies[0].angular_velocity = around_z(10.0);
    rig.step_by(DT);
    assert!(rig.links[0].broken);
    assert_near(rig.spin(0), 10.0, 1.01 * 6.0 * DT / (100.0 * ball_inertia::<D>()));
}

#[test]
fn a_weld_breaks_at_the_same_torque_about_every_axis() {
    for axis in [Vec3::X, Vec3::NEG_Y, Vec3::ONE.normalize()] {
        for (torque, breaks) in [(9.5, false), (10.5, true)] {
            let joint = Joint::weld(Vec3::ZERO).breaking_torque(10.0);
            let mut rig = Rig::<D3>::new().holding(100.0, joint);
            rig.bodies[0].torque = axis * torque;
            rig.run(0.5);
            assert_eq!(rig.links[0].broken, breaks, "{torque} about {axis}");
        }
    }
}
