//! Springs and dampers that are given in newtons.

use crate::rig::*;
use ishigaki_constraints::{Joint, Spring};
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;
use std::f32::consts::{PI, TAU};

in_both_dimensions!(
    a_weight_sags_and_swings_by_hookes_law,
    two_free_bodies_swing_by_their_reduced_mass,
    springs_in_a_row_each_carry_all_below,
    a_damper_alone_gives_a_terminal_speed,
    a_damped_spring_overshoots_by_its_damping_ratio,
    a_torsion_spring_swings_an_arm_by_its_inertia,
    a_spring_too_stiff_for_the_step_stays_calm,
);

/// Each way to hang a body from a spring.
fn hangers<D: Dim>(stiffness: f32, viscosity: f32) -> [Joint<D>; 3] {
    let (origin, up) = (D::Vector::ZERO, at::<D>(0.0, 1.0, 0.0));
    [
        Joint::rod(up, origin).stiffness(stiffness, viscosity),
        Joint::point(origin).stiffness(stiffness, viscosity),
        Joint::slider(origin, up).sprung(Spring::stiffness(stiffness, viscosity)),
    ]
}

fn sag<D: Dim>(rig: &Rig<D>) -> f32 {
    -rig.bodies[0].center.get(1)
}

fn a_weight_sags_and_swings_by_hookes_law<D: Dim>() {
    for mass in [2.0, 10.0] {
        for (preset, joint) in PRESETS.into_iter().cycle().zip(hangers::<D>(200.0, 60.0)) {
            let mut rig = Rig::new().with(preset).holding(mass, joint);
            rig.run(4.0);
            assert_share(sag(&rig), mass * G / 200.0, 0.005);
        }
        for joint in hangers::<D>(200.0, 0.0) {
            let mut rig = Rig::new().holding(mass, joint);
            let period = rig.period(4.0, |rig| rig.bodies[0].velocity.get(1));
            assert_share(period, TAU * (mass / 200.0).sqrt(), 0.01);
        }
    }
}

fn two_free_bodies_swing_by_their_reduced_mass<D: Dim>() {
    let (mut rig, ends) = (Rig::<D>::weightless(), [D::Vector::ZERO, at::<D>(1.0, 0.0, 0.0)]);
    let (a, b) = (rig.ball(ends[0], 3.0), rig.ball(ends[1], 6.0));
    rig.join(a, b, Joint::rod(ends[0], ends[1]).length(0.8).stiffness(50.0, 0.0));
    assert_share(rig.period(4.0, |rig| rig.widest_span() - 0.8), TAU * 0.2, 0.01);
}

fn springs_in_a_row_each_carry_all_below<D: Dim>() {
    let balls = (0..4u8).map(|i| (at::<D>(0.0, -f32::from(i), 0.0), f32::from(i)));
    let mut rig = Rig::<D>::string(balls, |a, b| Joint::rod(a, b).stiffness(500.0, 100.0));
    rig.run(4.0);
    for (link, load) in rig.links.iter().zip([6.0, 5.0, 3.0]) {
        assert_share(rig.span(link) - 1.0, load * G / 500.0, 0.005);
    }
}

fn a_damper_alone_gives_a_terminal_speed<D: Dim>() {
    for joint in hangers::<D>(0.0, 40.0) {
        let mut rig = Rig::new().holding(2.0, joint);
        rig.run(1.0);
        assert_share(rig.top_speed(), 2.0 * G / 40.0, 0.005);
    }
}

fn a_damped_spring_overshoots_by_its_damping_ratio<D: Dim>() {
    // The ratio is c / 2√(k m), which is 0.3.
    let overshoot = (-PI * 0.3 / 0.91f32.sqrt()).exp();
    for joint in hangers::<D>(50.0, 6.0) {
        let mut rig = Rig::new().holding(2.0, joint);
        assert_share(rig.worst(1.0, sag), 2.0 * G / 50.0 * (1.0 + overshoot), 0.02);
    }
}

fn a_torsion_spring_swings_an_arm_by_its_inertia<D: Dim>() {
    let stiffness = 2.0 * (1.0 + ball_inertia::<D>()) * TAU * TAU;
    for spring in [Spring::stiffness(stiffness, 0.0), Spring::hertz(1.0, 0.0)] {
        let joint = hinge(at::<D>(-1.0, 0.0, 0.0)).sprung(spring).spring_rest(0.3);
        let mut rig = Rig::<D>::weightless().holding(2.0, joint);
        assert_share(rig.period(4.0, |rig| rig.position(0) - 0.3), 1.0, 0.01);
    }
}

fn a_spring_too_stiff_for_the_step_stays_calm<D: Dim>() {
    for joint in [1e9, 1e18].into_iter().flat_map(|stiffness| hangers::<D>(stiffness, 0.0)) {
        assert_below(Rig::new().holding(0.01, joint).worst(1.0, |rig| sag(rig).abs()), 1e-4);
    }
}
