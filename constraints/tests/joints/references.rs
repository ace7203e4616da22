//! The pose at which a joint's angle is zero, and joints rebuilt from their getters.

use crate::rig::*;
use ishigaki_constraints::{Joint, Spring};
use ishigaki_core::Dim;
use ishigaki_core::math::{Rotation, Vector};

in_both_dimensions!(
    limits_are_measured_from_the_reference,
    a_weld_turns_its_body_to_the_reference,
    a_rebuilt_hinge_keeps_its_limits,
    rebuilt_sliders_and_wheels_move_as_before,
);

/// Gives a `blank` joint the frames of an attached one.
fn framed_like<D: Dim>(blank: Joint<D>, saved: Joint<D>) -> Joint<D> {
    let [a, b] = saved.get_local_anchors().unwrap();
    let joint = blank.local_anchors(a, b).reference(saved.get_reference().unwrap());
    let joint = saved.get_local_axis().map_or(joint, |axis| joint.local_axis(axis));
    saved.get_local_axle().map_or(joint, |axle| joint.local_axle(axle))
}

/// A ball on a fixed post, both turned anyhow.
fn askew<D: Dim>(joint: Joint<D>) -> Rig<D> {
    let mut rig = Rig::<D>::new();
    for (mass, turn) in [(0.0, 0.7), (100.0, -1.9)] {
        let body = rig.ball(at::<D>(0.0, 0.0, turn), mass);
        rig.bodies[body as usize].set_rotation(D::Rotation::from_turn(D::Angular::splat(turn)));
    }
    rig.join(0, 1, joint);
    rig
}

fn assert_turned<D: Dim>(found: D::Rotation, expected: D::Rotation) {
    let miss = found.compose(expected.inverted());
    let x = at::<D>(1.0, 0.0, 0.0);
    assert_below(miss.small_turn().length() + (miss.apply(x) - x).length(), 4e-3);
}

fn limits_are_measured_from_the_reference<D: Dim>() {
    let joint = hinge(D::Vector::ZERO).reference(turned::<D>(0.4).into()).limits(-0.5, 0.5);
    let mut rig = Rig::<D>::new().holding(100.0, joint.motor(2.0, 100.0));
    assert_near(rig.position(0), -0.4, 1e-5);
    rig.run(1.0);
    assert_turned::<D>(rig.bodies[0].rotation, turned::<D>(0.9));
}

fn a_weld_turns_its_body_to_the_reference<D: Dim>() {
    let joint = Joint::weld(D::Vector::ZERO).reference(turned::<D>(0.4).into());
    let mut rig = Rig::<D>::new().holding(100.0, joint);
    rig.run(1.0);
    assert_turned::<D>(rig.bodies[0].rotation, turned::<D>(0.4));
}

fn a_rebuilt_hinge_keeps_its_limits<D: Dim>() {
    for saved_at in [0.8, 4.0] {
        let joint = hinge(D::Vector::ZERO).limits(-0.5, 4.5).motor_to(saved_at, 8.0, 100.0);
        let mut rig = askew::<D>(joint);
        let start = rig.bodies[1].rotation;
        rig.run(1.0);
        let saved = rig.links.remove(0).joint;
        let (least, most) = saved.get_limits().unwrap();
        rig.join(0, 1, framed_like(hinge(at::<D>(9.0, 9.0, 9.0)), saved).limits(least, most));
        assert_near(rig.position(0), saved_at, 2e-3);
        for (speed, limit) in [(8.0, 4.5), (-8.0, -0.5)] {
            rig.change(0, |hinge| hinge.motor(speed, 100.0));
            rig.run(1.0);
            assert_turned::<D>(rig.bodies[1].rotation, turned::<D>(limit).compose(start));
        }
    }
}

fn rebuilt_sliders_and_wheels_move_as_before<D: Dim>() {
    let slider = Joint::slider(D::Vector::ZERO, at::<D>(0.6, 0.8, 0.0));
    for blank in [slider, wheel(D::Vector::ZERO)] {
        let blank = blank.sprung(Spring::hertz(1.0, 0.1)).motor(3.0, 5.0);
        let mut rig = askew::<D>(blank);
        rig.run(0.5);
        let mut twin = rig.clone();
        let saved = twin.links.remove(0).joint;
        twin.join(0, 1, framed_like(blank, saved));
        rig.run(1.0);
        twin.run(1.0);
        assert_below((twin.bodies[1].center - rig.bodies[1].center).length(), 1e-3);
        assert_turned::<D>(twin.bodies[1].rotation, rig.bodies[1].rotation);
    }
}
