//! Periods and rates of decay.

use crate::rig::*;
use ishigaki_constraints::Joint;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Shape};
use std::f32::consts::TAU;

in_both_dimensions!(
    a_pendulum_keeps_time,
    a_wide_swing_keeps_its_energy,
    a_fast_circle_keeps_its_speed,
    a_pendulum_keeps_time_about_an_offset_centre_of_mass,
    a_spring_swings_at_its_frequency_whatever_it_carries,
    a_soft_point_sags_by_hookes_law_and_rests,
    a_soft_weld_twists_at_its_frequency,
    critical_damping_does_not_overshoot,
    a_rope_lets_a_body_fall_until_it_is_taut,
);

/// The mean time between the moments at which `offset` passes zero on its way up.
fn period<D: Dim>(rig: &mut Rig<D>, seconds: f32, offset: impl Fn(&Rig<D>) -> f32) -> f32 {
    let (mut crossings, mut before) = (vec![], offset(rig));
    for step in 0..(seconds / DT) as usize {
        rig.step_by(DT);
        let now = offset(rig);
        if before < 0.0 && now >= 0.0 {
            crossings.push((step as f32 + before / (before - now)) * DT);
        }
        before = now;
    }
    (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f32
}

fn a_pendulum_keeps_time<D: Dim>() {
    let (top, bob) = (D::Vector::ZERO, at::<D>(0.05f32.sin(), -0.05f32.cos(), 0.0));
    // On a rod or rope the bob does not turn, and so its inertia does not count.
    let turning = ball_inertia::<D>();
    let joints = [
        (Joint::point(top), turning),
        (hinge(top).limits(-1.0, 1.0), turning),
        (Joint::rod(top, bob), 0.0),
        (Joint::rope(top, bob), 0.0),
    ];
    for ((joint, inertia), preset) in joints.into_iter().flat_map(|j| PRESETS.map(|p| (j, p))) {
        let mut rig = Rig::<D>::new().with(preset);
        let ball = rig.ball(bob, 3.0);
        rig.join(WORLD, ball, joint);
        let found = period(&mut rig, 10.0, |rig| rig.bodies[0].center.get(0));
        assert_near(found, TAU * ((1.0 + inertia) / G).sqrt(), 0.001);
        assert_near(rig.worst(3.0, |rig| rig.bodies[0].center.get(0)), 0.05, 0.001);
    }
}

/// A ball of 1 kg, a metre along x from where it is held, on each kind of joint that lets it swing.
fn bobs<D: Dim>(empty: Rig<D>) -> [Rig<D>; 3] {
    let (top, bob) = (D::Vector::ZERO, at::<D>(1.0, 0.0, 0.0));
    [Joint::rod(top, bob), Joint::point(top), hinge(top).breaking_force(1e12)].map(|joint| {
        let mut rig = empty.clone();
        let ball = rig.ball(bob, 1.0);
        rig.join(WORLD, ball, joint);
        rig
    })
}

fn a_wide_swing_keeps_its_energy<D: Dim>() {
    for mut rig in bobs(Rig::<D>::new()) {
        rig.run(10.0);
        assert_near(rig.energy() + rig.lag(), 0.0, 0.01 * G);
    }
}

fn a_fast_circle_keeps_its_speed<D: Dim>() {
    for mut rig in bobs(Rig::<D>::weightless()) {
        rig.bodies[0].velocity = at::<D>(0.0, 10.0, 0.0);
        rig.run(1.0);
        let energy = rig.energy();
        assert_below(rig.worst(5.0, |rig| (rig.energy() / energy - 1.0).abs()), 0.05);
    }
}

fn a_pendulum_keeps_time_about_an_offset_centre_of_mass<D: Dim>() {
    for joint in [Joint::point(D::Vector::ZERO), hinge(D::Vector::ZERO).limits(-1.0, 1.0)] {
        let mut rig = Rig::<D>::new();
        let ball = rig.ball(D::Vector::ZERO, 1.0);
        rig.join(ball, WORLD, joint);
        // The mass moves away from the origin after the joint was made.
        let center = at::<D>(0.02, -0.5, 0.0);
        (rig.bodies[0].center, rig.bodies[0].local_center) = (center, center);
        let expected = TAU * ((0.25 + ball_inertia::<D>()) / (G * 0.5)).sqrt();
        assert_near(period(&mut rig, 8.0, |rig| rig.bodies[0].center.get(0)), expected, 0.002);
        assert_below(rig.widest_span(), 1e-4);
    }
}

fn a_spring_swings_at_its_frequency_whatever_it_carries<D: Dim>() {
    for (masses, preset) in
        [[0.0, 1.0], [0.01, 500.0], [2.0, 3.0]].into_iter().zip(PRESETS.into_iter().cycle())
    {
        let mut rig = Rig::<D>::weightless().with(preset);
        let ends = [D::Vector::ZERO, at::<D>(1.2, 0.0, 0.0)];
        let (a, b) = (rig.ball(ends[0], masses[0]), rig.ball(ends[1], masses[1]));
        rig.join(a, b, Joint::spring(ends[0], ends[1], 2.0, 0.0).length(1.0));
        assert_near(period(&mut rig, 3.0, |rig| rig.widest_span() - 1.0), 0.5, 0.003);
    }
}

fn a_soft_point_sags_by_hookes_law_and_rests<D: Dim>() {
    let mut rig = Rig::<D>::new();
    let ball = rig.ball(D::Vector::ZERO, 7.0);
    rig.join(WORLD, ball, Joint::point(at::<D>(0.0, 0.3, 0.0)).softness(2.0, 1.0));
    rig.run(3.0);
    assert_near(rig.widest_span(), G / (TAU * 2.0).powi(2), 1e-4);
    assert_below(rig.top_speed(), 1e-4);
}

fn a_soft_weld_twists_at_its_frequency<D: Dim>() {
    let mut rig = Rig::<D>::weightless();
    let plank = rig.add(Shape::cuboid(at::<D>(0.5, 0.1, 0.2)), D::Vector::ZERO, 4.0);
    rig.join(WORLD, plank, Joint::weld(D::Vector::ZERO).softness(1.5, 0.0));
    rig.bodies[0].angular_velocity = D::Angular::axis(D::Angular::AXES - 1) * 0.5;
    let found = period(&mut rig, 4.0, |rig| about_z(rig.bodies[0].rotation.small_turn()));
    assert_near(found, 1.0 / 1.5, 0.003);
}

fn critical_damping_does_not_overshoot<D: Dim>() {
    let mut rig = Rig::<D>::weightless();
    let end = at::<D>(2.0, 0.0, 0.0);
    let ball = rig.ball(end, 1.0);
    rig.join(WORLD, ball, Joint::spring(D::Vector::ZERO, end, 1.0, 1.0).length(1.0));
    rig.run(0.5);
    // x = (1 + ωt) exp(−ωt). Implicit steps lag behind that by about a substep, or 4 mm.
    assert_near(rig.widest_span() - 1.0, (1.0 + TAU * 0.5) * (-TAU * 0.5).exp(), 0.005);
    assert_below(rig.worst(3.0, |rig| 1.0 - rig.widest_span()), 1e-5);
}

fn a_rope_lets_a_body_fall_until_it_is_taut<D: Dim>() {
    let mut rig = Rig::<D>::new();
    let start = at::<D>(0.0, 0.5, 0.0);
    let ball = rig.ball(start, 2.0);
    rig.join(WORLD, ball, Joint::rope(D::Vector::ZERO, start).length(2.0));
    assert_eq!(rig.worst(0.6, |rig| rig.links[0].force.length()), 0.0);
    assert_near(rig.top_speed(), G * 0.6, 1e-3);
    assert_near(rig.worst(1.0, Rig::widest_span), 2.0, 1e-4);
    assert_near(rig.links[0].force.get(1), 2.0 * G, 0.01);
    assert_below(rig.top_speed(), 1e-3);
}
