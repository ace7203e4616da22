//! The slider, with its limits, motor, spring and friction.

use crate::rig::*;
use ishigaki_constraints::{Joint, Spring};
use ishigaki_core::math::{Rotation, Vector, max};
use ishigaki_core::{Dim, Shape};
use std::f32::consts::{FRAC_PI_4, TAU};

in_both_dimensions!(
    a_load_slides_down_a_slope_without_turning,
    a_load_stops_at_either_limit,
    a_motor_lifts_with_its_force_and_then_keeps_its_speed,
    a_motor_stalls_at_a_limit,
    friction_holds_a_load_or_slows_it,
    a_spring_swings_at_its_frequency_about_its_rest,
    a_bead_flies_out_along_a_turning_rail,
    a_free_pair_keeps_its_momentum_and_energy,
    cubes_at_rest_stay_at_rest_however_they_are_turned,
    every_setting_acts_at_once,
);

/// It climbs 3 m in every 5.
fn slope<D: Dim>() -> Joint<D> {
    Joint::slider(D::Vector::ZERO, at::<D>(0.8, 0.6, 0.0))
}

fn a_load_slides_down_a_slope_without_turning<D: Dim>() {
    for preset in PRESETS {
        let (mut rig, start) = (Rig::<D>::new().with(preset), at::<D>(0.5, 0.0, 0.3));
        let load = rig.ball(start, 2.0);
        rig.join(WORLD, load, slope());
        rig.run(1.0);
        let body = rig.bodies[0];
        assert_below((body.velocity - at::<D>(0.8, 0.6, 0.0) * (-0.6 * G)).length(), 0.01);
        assert_below((body.center - start).dot(at::<D>(-0.6, 0.8, 0.0)).abs(), 1e-3);
        assert_below(body.rotation.small_turn().length(), 1e-3);
        assert_share(rig.position(0), -0.3 * G, 0.02);
        assert_share(rig.links[0].force.length(), 2.0 * G * 0.8, 0.01);
    }
}

fn a_load_stops_at_either_limit<D: Dim>() {
    for (way, limit) in [(-1.0, 0.5), (1.0, 2.0)] {
        let mut rig = Rig::<D>::new().holding(2.0, slope().limits(-0.5, 2.0));
        rig.gravity = at::<D>(0.0, way * G, 0.0);
        assert_near(rig.worst(2.0, |rig| way * rig.position(0)), limit, 1e-3);
        assert_near(rig.position(0), way * limit, 1e-3);
        assert_below((rig.links[0].force + rig.gravity * 2.0).length(), 0.02);
    }
}

fn a_motor_lifts_with_its_force_and_then_keeps_its_speed<D: Dim>() {
    let mut rig = Rig::<D>::new().holding(2.0, slope().motor(3.0, 20.0));
    rig.run(0.5);
    assert_share(rig.top_speed(), (20.0 / 2.0 - 0.6 * G) * 0.5, 0.005);
    rig.run(1.0);
    assert_near(rig.top_speed(), 3.0, 1e-3);
}

fn a_motor_stalls_at_a_limit<D: Dim>() {
    let mut rig = Rig::<D>::new().holding(2.0, slope().motor(5.0, 1e6).limits(0.0, 1.0));
    assert_near(rig.worst(1.0, |rig| rig.position(0)), 1.0, 1e-3);
    assert_below(rig.top_speed(), 1e-3);
}

fn friction_holds_a_load_or_slows_it<D: Dim>() {
    let pull = 2.0 * G * 0.6;
    let mut held = Rig::<D>::new().holding(2.0, slope().friction(1.02 * pull));
    assert_below(held.worst(2.0, |rig| rig.position(0).abs()), 1e-3);
    let mut slowed = Rig::<D>::new().holding(2.0, slope().friction(0.75 * pull));
    slowed.run(1.0);
    assert_share(slowed.top_speed(), 0.25 * pull / 2.0, 0.005);
}

fn a_spring_swings_at_its_frequency_about_its_rest<D: Dim>() {
    for mass in [0.01, 100.0] {
        let joint = slope().sprung(Spring::hertz(1.5, 0.0)).spring_rest(0.2);
        let mut rig = Rig::<D>::weightless().holding(mass, joint);
        assert_share(rig.period(3.0, |rig| rig.position(0) - 0.2), 1.0 / 1.5, 0.01);

        let mut rig = Rig::<D>::new().holding(mass, joint.sprung(Spring::hertz(1.5, 1.0)));
        let rest = 0.2 - 0.6 * G / (1.5 * TAU).powi(2);
        assert_near(rig.worst(3.0, |rig| rig.position(0)), rest, 1e-3);
    }
}

fn a_bead_flies_out_along_a_turning_rail<D: Dim>() {
    let mut rig = Rig::<D>::weightless();
    let (rail, bead) = (rig.ball(D::Vector::ZERO, 1e4), rig.ball(at::<D>(0.5, 0.0, 0.0), 1.0));
    rig.join(WORLD, rail, hinge(D::Vector::ZERO).motor(2.0, f32::INFINITY));
    rig.join(rail, bead, Joint::slider(rig.bodies[1].center, at::<D>(1.0, 0.0, 0.0)));
    rig.bodies.iter_mut().for_each(|body| body.angular_velocity = around_z(2.0));
    rig.bodies[1].velocity = at::<D>(0.0, 1.0, 0.0);
    rig.run(1.0);
    // r″ = ω² r.
    assert_share(rig.bodies[1].center.length(), 0.5 * 2f32.cosh(), 0.02);
    assert_near(rig.spin(1), 2.0, 0.01);
}

fn a_free_pair_keeps_its_momentum_and_energy<D: Dim>() {
    let mut rig = Rig::<D>::weightless();
    let [a, b] = [0.0, 1.0].map(|x| rig.add(Shape::ball(0.5), at::<D>(x, 0.0, 0.0), 1.0));
    rig.join(a, b, Joint::slider(at::<D>(0.5, 0.2, 0.0), at::<D>(1.0, 0.0, 0.0)));
    for (body, speed) in rig.bodies.iter_mut().zip([-0.5, 0.5]) {
        (body.velocity, body.angular_velocity) = (at::<D>(0.0, speed, 0.0), around_z(1.0));
    }
    let angular_momentum = |rig: &Rig<D>| {
        let of = |index: usize| {
            let orbit = D::cross(rig.bodies[index].center, rig.bodies[index].velocity);
            about_z(orbit) + 25.0 * ball_inertia::<D>() * rig.spin(index)
        };
        of(0) + of(1)
    };
    let (energy, momentum) = (rig.energy(), angular_momentum(&rig));
    rig.run(3.0);
    assert_below((rig.bodies[0].velocity + rig.bodies[1].velocity).length(), 1e-4);
    assert_share(angular_momentum(&rig), momentum, 0.01);
    assert_share(rig.energy(), energy, 0.02);
}

fn cubes_at_rest_stay_at_rest_however_they_are_turned<D: Dim>() {
    for eighths in 0..8u8 {
        let (mut rig, x) = (Rig::<D>::weightless(), at::<D>(1.0, 0.0, 0.0));
        let places = [D::Vector::ZERO, x * 2.0];
        let [a, b] = places.map(|place| rig.add(Shape::cuboid(D::Vector::splat(0.5)), place, 1.0));
        rig.bodies[1].set_rotation(turned::<D>(f32::from(eighths) * FRAC_PI_4));
        rig.join(a, b, Joint::slider(x, x));
        let shift = |rig: &Rig<D>, body: usize| (rig.bodies[body].center - places[body]).length();
        assert_below(rig.worst(10.0, |rig| max(shift(rig, 0), shift(rig, 1))), 1e-4);
    }
}

fn every_setting_acts_at_once<D: Dim>() {
    let joint = slope().sprung(Spring::stiffness(100.0, 40.0)).friction(5.0).motor(10.0, 50.0);
    // The motor stalls where the spring, the weight and the friction add up to its force.
    for (limit, end) in [(1.0, (50.0 - 5.0 - 2.0 * G * 0.6) / 100.0), (0.2, 0.2)] {
        let mut rig = Rig::<D>::new().holding(2.0, joint.limits(-1.0, limit));
        rig.run(4.0);
        assert_near(rig.position(0), end, 1e-3);
    }
}
