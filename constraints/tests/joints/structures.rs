//! Chains, bridges, loops and nets stay tight and calm.

use crate::rig::*;
use ishigaki_constraints::Joint;
use ishigaki_core::math::{Vector, max};
use ishigaki_core::{D3, Dim};

in_both_dimensions!(
    a_chain_holds_at_any_mass_ratio,
    a_chain_of_rods_or_ropes_holds,
    a_bridge_holds_slack_or_taut,
    a_loop_holds,
    a_net_holds_and_settles,
    a_net_comes_to_rest,
    a_net_hangs_from_one_ball,
    a_chain_moves_the_same_alone_and_in_lanes,
    a_bridge_that_is_too_short_stays_calm,
    a_torn_chain_closes_again,
    joints_that_contradict_each_other_stay_calm,
    a_hub_holds_many_spokes,
);

/// Runs for 10 s, in which no joint may span more than `widest`, nor the energy rise.
#[track_caller]
fn hold<D: Dim>(rig: &mut Rig<D>, widest: f32) {
    let (start, mut most_kinetic) = (rig.energy(), 0.0);
    let span = rig.worst(10.0, |rig| {
        // Nothing damps it, so the error of integration shows: a part in a hundred of the motion.
        most_kinetic = max(most_kinetic, rig.kinetic_energy());
        assert_below(rig.energy() + rig.lag(), start + 0.01 * most_kinetic + 1e-4 * start.abs());
        rig.widest_span()
    });
    assert_below(span, widest);
}

fn a_chain_holds_at_any_mass_ratio<D: Dim>() {
    for preset in PRESETS {
        for last_mass in [1.0, 100.0, 1e4] {
            hold(&mut Rig::<D>::chain(last_mass, pin).with(preset), 0.01);
            hold(&mut Rig::<D>::chain(last_mass, breakable_pin).with(preset), 0.01);
        }
    }
}

fn a_chain_of_rods_or_ropes_holds<D: Dim>() {
    for last_mass in [1.0, 100.0, 1000.0] {
        hold(&mut Rig::<D>::chain(last_mass, Joint::rod), 0.26);
        hold(&mut Rig::<D>::chain(last_mass, Joint::rope), 0.26);
    }
}

fn a_bridge_holds_slack_or_taut<D: Dim>() {
    for sweep in [1.05, 0.0] {
        hold(&mut Rig::<D>::bridge(sweep, pin), 0.001);
        hold(&mut Rig::<D>::bridge(sweep, Joint::rod), 0.251);
    }
}

fn a_loop_holds<D: Dim>() {
    let mut rig = Rig::<D>::necklace(pin);
    hold(&mut rig.clone(), 0.04);
    // Held by a fixed ball, it is a single path.
    rig.links.pop();
    rig.bodies[0].inverse_mass = 0.0;
    hold(&mut rig, 0.01);
}

fn a_net_holds_and_settles<D: Dim>() {
    for (joint, preset) in [pin, breakable_pin].into_iter().zip(PRESETS) {
        let mut rig =
            Rig::<D>::net(16, |column, row| column % 15 + row % 15 == 0, joint).with(preset);
        hold(&mut rig, 0.03);
        assert_below(rig.top_speed(), 0.5);
    }
}

/// One ball bears 899. A joint that gave way at a set force would open without end.
fn a_net_hangs_from_one_ball<D: Dim>() {
    for joint in [pin, breakable_pin] {
        let mut rig = Rig::<D>::net(30, |column, row| (column, row) == (15, 0), joint);
        hold(&mut rig, 0.25);
    }
}

/// At each edge two ways on are equally straight, and the choice must not change from step to step.
fn a_net_comes_to_rest<D: Dim>() {
    let mut rig = Rig::<D>::net(16, |column, row| column % 15 + row % 15 == 0, pin);
    rig.run(20.0);
    let mut before = rig.bodies.clone();
    let speed = rig.worst(1.0, |rig| {
        let before = std::mem::replace(&mut before, rig.bodies.clone());
        let moves = before.iter().zip(&rig.bodies).map(|(a, b)| (b.center - a.center).length());
        moves.fold(0.0, max) / DT
    });
    assert_below(speed, 0.01);
}

/// One path is factorised on one lane, a few on four, and many on eight.
fn a_chain_moves_the_same_alone_and_in_lanes<D: Dim>() {
    let run = |lengths: &[u8]| {
        let mut rig = Rig::<D>::new();
        for &length in lengths {
            for i in 0..=length {
                let place = |i: u8| at::<D>(0.2, 0.0, 0.01 * f32::from(i)) * f32::from(i);
                let ball = rig.ball(place(i), f32::from(i));
                if i > 0 {
                    rig.join(ball - 1, ball, pin::<D>(place(i - 1), place(i)));
                }
            }
        }
        rig.run(1.0);
        rig.bodies.iter().map(|body| (body.center, body.rotation)).collect::<Vec<_>>()
    };
    for lengths in [&[9, 4, 7][..], &[3, 9, 1, 8, 8, 2, 9, 5, 7, 1, 6]] {
        let alone: Vec<_> = lengths.iter().flat_map(|&length| run(&[length])).collect();
        assert_eq!(run(lengths), alone);
    }
}

fn a_bridge_that_is_too_short_stays_calm<D: Dim>() {
    for (joint, preset) in
        [pin, Joint::rod].into_iter().flat_map(|j: Maker<D>| PRESETS.map(|p| (j, p)))
    {
        let mut rig = Rig::<D>::bridge(0.3, joint).with(preset);
        rig.bodies[40].center += at::<D>(1.0, 0.0, 0.0);
        assert_below(rig.worst(8.0, Rig::widest_span), 1.5);
        assert_below(rig.worst(2.0, Rig::top_speed), 0.5);
    }
}

fn a_torn_chain_closes_again<D: Dim>() {
    for (ball, preset) in [0, 30].into_iter().flat_map(|ball| PRESETS.map(|p| (ball, p))) {
        let mut rig = Rig::<D>::chain(100.0, pin).with(preset);
        rig.bodies[ball].center += at::<D>(if ball == 0 { -1.0 } else { 1.0 }, 0.0, 0.0);
        assert_below(rig.worst(3.0, Rig::widest_span), 1.1);
        assert_below(rig.worst(3.0, Rig::widest_span), 0.01);
    }
}

fn joints_that_contradict_each_other_stay_calm<D: Dim>() {
    let mut rig = Rig::<D>::new();
    let ball = rig.ball(D::Vector::ZERO, 1.0);
    for x in [-1.0, 1.0] {
        rig.join(WORLD, ball, Joint::point_local(at::<D>(x, 0.0, 0.0), at::<D>(0.1 * x, 0.0, 0.0)));
        rig.join(
            WORLD,
            ball,
            Joint::weld(D::Vector::ZERO).local_anchors(at::<D>(0.0, x, 0.0), D::Vector::ZERO),
        );
    }
    assert_below(rig.worst(10.0, |rig| rig.bodies[0].center.length()), 1.5);
    assert_below(rig.top_speed(), 0.1);
}

fn a_hub_holds_many_spokes<D: Dim>() {
    let mut rig = Rig::<D>::new();
    let hub = rig.ball(D::Vector::ZERO, 20.0);
    rig.join(WORLD, hub, Joint::weld(D::Vector::ZERO));
    for (sin, cos) in (0..40u8).map(|i| f32::from(i).sin_cos()) {
        let ball = rig.ball(at::<D>(cos, sin, cos * sin) * 0.3, 1.0);
        rig.join(hub, ball, Joint::point(at::<D>(cos, sin, 0.0) * 0.1));
    }
    hold(&mut rig, 0.01);
}

#[test]
fn a_chain_holds_far_from_the_origin() {
    let mut rig = Rig::<D3>::chain(100.0, pin);
    rig.bodies.iter_mut().for_each(|body| body.center.x += 4000.0);
    hold(&mut rig, 0.003);
}
