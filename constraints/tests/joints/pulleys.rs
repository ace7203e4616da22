//! Two weights on one rope.

use crate::rig::*;
use ishigaki_constraints::Joint;
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;
use std::f32::consts::TAU;

in_both_dimensions!(
    weights_accelerate_as_in_atwoods_machine,
    a_tackle_balances_a_load_of_its_ratio,
    a_slack_rope_pulls_nothing_until_it_is_taut,
    a_weight_swings_from_its_wheel,
    swinging_weights_keep_the_ropes_length_and_gain_no_energy,
);

/// Two weights, 2 m apart from `x` on, each 3 m below its wheel.
fn hoist<D: Dim>(x: f32, masses: [f32; 2], ratio: f32) -> Rig<D> {
    let (mut rig, row) = (Rig::new(), |y| [x, x + 2.0].map(|x| at::<D>(x, y, 0.5)));
    let [a, b] = [0, 1].map(|side| rig.ball(row(0.0)[side], masses[side]));
    rig.join(a, b, Joint::pulley(row(0.0), row(3.0), ratio));
    rig
}

fn rise<D: Dim>(rig: &Rig<D>, body: usize) -> f32 {
    rig.bodies[body].velocity.get(1)
}

fn weights_accelerate_as_in_atwoods_machine<D: Dim>() {
    for preset in PRESETS {
        for (x, [a, b], ratio) in
            [(0.0, [3.0, 1.0], 1.0), (500.0, [1.0, 1000.0], 1.0), (0.0, [2.0, 3.0], 3.0)]
        {
            let mut rig = hoist::<D>(x, [a, b], ratio).with(preset);
            rig.run(0.5);
            // T/a − g + ratio (ratio T/b − g) = 0, since the rope keeps its length.
            let tension = G * (1.0 + ratio) / (1.0 / a + ratio * ratio / b);
            assert_share(rise(&rig, 0), 0.5 * (tension / a - G), 0.005);
            assert_share(rise(&rig, 1), 0.5 * (ratio * tension / b - G), 0.005);
            assert_share(rig.links[0].force.get(1), ratio * tension, 0.01);
        }
    }
}

fn a_tackle_balances_a_load_of_its_ratio<D: Dim>() {
    let mut rig = hoist::<D>(0.0, [5.0, 20.0], 4.0);
    assert_eq!(rig.links[0].joint.get_length(), Some(3.0 + 4.0 * 3.0));
    assert_below(rig.worst(5.0, |rig| rig.bodies[0].center.get(1).abs()), 1e-3);
}

fn a_slack_rope_pulls_nothing_until_it_is_taut<D: Dim>() {
    let mut rig = hoist::<D>(0.0, [1.0, 1.0], 1.0);
    rig.change(0, |pulley| pulley.length(7.0));
    assert_below(rig.worst(0.25, |rig| rig.links[0].force.length()), 1e-6);
    assert_share(rise(&rig, 1), -0.25 * G, 1e-3);
    assert_near(rig.worst(1.0, |rig| -rig.bodies[0].center.get(1)), 0.5, 2e-3);
    assert_below(rig.top_speed(), 1e-3);
}

fn a_weight_swings_from_its_wheel<D: Dim>() {
    let mut rig = hoist::<D>(0.0, [0.0, 1.0], 2.0);
    rig.bodies[1].velocity = at::<D>(0.3, 0.0, 0.0);
    let period = rig.period(10.0, |rig| rig.bodies[1].velocity.get(0));
    assert_share(period, TAU * (3.0 / G).sqrt(), 0.005);
}

fn swinging_weights_keep_the_ropes_length_and_gain_no_energy<D: Dim>() {
    let mut rig = hoist::<D>(0.0, [1.0, 1.0], 1.0);
    rig.bodies[0].velocity = at::<D>(2.0, 0.0, 0.0);
    rig.bodies[1].velocity = at::<D>(-1.5, 0.0, 1.0);
    let (energy, wheels) = (rig.energy(), rig.links[0].joint.get_pulley_wheels().unwrap());
    let span = |rig: &Rig<D>, side: usize| (rig.bodies[side].center - wheels[side]).length();
    assert_below(rig.worst(4.0, |rig| (span(rig, 0) + span(rig, 1) - 6.0).abs()), 1e-3);
    assert_share(rig.energy(), energy, 0.05);
}
