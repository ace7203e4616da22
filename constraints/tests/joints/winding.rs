//! Hinges that count whole turns, and their limits at and past ±π.

use crate::rig::*;
use ishigaki_constraints::{Joint, Spring};
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;
use std::f32::consts::{PI, TAU};

in_both_dimensions!(
    a_wheel_stops_at_limits_of_exactly_half_a_turn,
    a_wheel_stops_at_limits_many_turns_away,
    a_free_hinge_counts_its_turns,
    a_spring_unwinds_every_turn,
    a_hinge_starts_on_the_turn_that_fits_its_limits,
);

fn spun<D: Dim>(joint: Joint<D>, speed: f32) -> Rig<D> {
    let mut rig = Rig::<D>::new().holding(100.0, joint);
    rig.bodies[0].angular_velocity = around_z(speed);
    rig
}

fn a_wheel_stops_at_limits_of_exactly_half_a_turn<D: Dim>() {
    for speed in (0..16u8).map(|step| 3.0 + f32::from(step) / 15.0) {
        for way in [1.0, -1.0] {
            let mut rig = spun::<D>(hinge(D::Vector::ZERO).limits(-PI, PI), way * speed);
            rig.run(1.5);
            assert_near(rig.spin(0), 0.0, 1e-3);
            assert_near(rig.position(0), way * PI, 2e-3);
        }
    }
}

fn a_wheel_stops_at_limits_many_turns_away<D: Dim>() {
    for (speed, limit) in [(12.0, 20.0), (-5.0, -7.0), (150.0, 20.0)] {
        let mut rig = spun::<D>(hinge(D::Vector::ZERO).limits(-7.0, 20.0), speed);
        rig.run(0.8 * limit / speed);
        assert_share(rig.spin(0), speed, 1e-4);
        assert_near(rig.worst(1.0, |rig| rig.position(0).abs()), limit.abs(), 2e-3);
        assert_near(rig.position(0), limit, 2e-3);
        assert_near(rig.spin(0), 0.0, 1e-3);
    }
}

fn a_free_hinge_counts_its_turns<D: Dim>() {
    for speed in [10.0, -60.0] {
        let mut rig = spun::<D>(hinge(D::Vector::ZERO), speed);
        rig.run(3.0);
        assert_share(rig.position(0), 3.0 * speed, 0.01);
    }
}

fn a_spring_unwinds_every_turn<D: Dim>() {
    let mut rig = spun::<D>(hinge(D::Vector::ZERO).sprung(Spring::stiffness(10.0, 4.0)), 0.0);
    for angle in [15.0, 0.0] {
        rig.bodies[0].torque = around_z(10.0 * angle);
        rig.run(5.0);
        assert_near(rig.position(0), angle, 0.01);
    }
}

fn a_hinge_starts_on_the_turn_that_fits_its_limits<D: Dim>() {
    let mut rig = spun::<D>(hinge(D::Vector::ZERO).limits(5.0, 7.0), 0.0);
    assert_below(rig.worst(0.5, |rig| (rig.position(0) - TAU).abs()), 1e-4);
}
