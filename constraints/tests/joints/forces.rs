//! The forces that joints carry, slip at and break at.

use crate::rig::*;
use ishigaki_constraints::Joint;
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Contact, Dim, Manifold};

in_both_dimensions!(
    a_fight_with_a_contact_levels_off,
    each_link_carries_the_weight_below_it_as_dt_varies,
    a_welded_beam_carries_its_moment_and_stays_level,
    a_whirled_ball_pulls_with_the_centripetal_force,
    a_joint_breaks_at_its_breaking_force_in_any_direction,
    a_breaking_joint_takes_no_more_than_its_strength,
    a_joint_slips_at_its_maximum_force,
    a_drag_pulls_with_its_maximum_force_and_arrives,
    a_kinematic_anchor_lifts_its_load,
    a_joint_that_pulls_into_the_ground_stays_calm,
);

fn each_link_carries_the_weight_below_it_as_dt_varies<D: Dim>() {
    for joint in [pin, breakable_pin, Joint::rod, Joint::rope] as [Maker<D>; 4] {
        let mut rig = Rig::<D>::new();
        (0..6u8).for_each(|i| _ = rig.ball(at::<D>(0.0, -0.25 * f32::from(i), 0.0), i.into()));
        // Out of order, and some the other way round.
        let pairs = [[2, 3], [5, 4], [0, 1], [3, 4], [2, 1]];
        for [a, b] in pairs {
            rig.join(a, b, joint(rig.bodies[a as usize].center, rig.bodies[b as usize].center));
        }
        rig.run(0.5);
        for dt in [DT, 0.001, 0.03, 0.0077, DT] {
            rig.step_by(dt);
            for (link, [a, b]) in rig.links.iter().zip(pairs) {
                let weight = G * (a.max(b)..6).sum::<u32>() as f32;
                assert_near(link.force.get(1), if a < b { weight } else { -weight }, 0.01 * weight);
            }
        }
    }
}

fn a_welded_beam_carries_its_moment_and_stays_level<D: Dim>() {
    let mut rig = Rig::<D>::chain(1.0, |a, b| Joint::weld((a + b) * 0.5));
    assert_below(rig.worst(3.0, |rig| rig.bodies[30].center.get(1).abs()), 0.03);
    // The middle of the 30 balls is 3.75 m from the first weld.
    assert_near(rig.links[0].force.get(1), 30.0 * G, 0.01 * 30.0 * G);
    assert_near(about_z(rig.links[0].torque), 30.0 * G * 3.75, 0.01 * 30.0 * G * 3.75);
}

fn a_whirled_ball_pulls_with_the_centripetal_force<D: Dim>() {
    let (mut rig, start) = (Rig::<D>::weightless(), at::<D>(2.0, 0.0, 0.0));
    let ball = rig.ball(start, 3.0);
    rig.bodies[0].velocity = at::<D>(0.0, 2.0, 0.0);
    rig.join(WORLD, ball, Joint::rope(D::Vector::ZERO, start));
    rig.run(1.0);
    assert_near(rig.links[0].force.length(), 3.0 * 2.0 * 2.0 / 2.0, 0.06);
}

fn a_joint_breaks_at_its_breaking_force_in_any_direction<D: Dim>() {
    for down in [at::<D>(0.0, -1.0, 0.0), at::<D>(0.6, -0.5, 0.4).direction().unwrap()] {
        let top = D::Vector::ZERO;
        for joint in [Joint::point(top), Joint::rope(top, down), Joint::weld(top), hinge(top)] {
            for (strength, preset) in [0.99, 1.01].into_iter().flat_map(|s| PRESETS.map(|p| (s, p)))
            {
                let mut rig = Rig::<D> { gravity: down * G, ..Rig::new() }.with(preset);
                let ball = rig.ball(down, 5.0);
                rig.join(WORLD, ball, joint.breaking_force(strength * 5.0 * G));
                rig.run(1.0);
                let breaks = strength < 1.0;
                assert_eq!(rig.links[0].broken, breaks, "{joint:?} {preset:?}");
                assert_near(rig.top_speed(), if breaks { G } else { 0.0 }, 0.1);
                assert_near(rig.links[0].force.length(), 5.0 * G, 0.6);
            }
        }
    }
}

fn a_breaking_joint_takes_no_more_than_its_strength<D: Dim>() {
    let mut rig = Rig::<D>::weightless();
    let ball = rig.ball(D::Vector::ZERO, 1.0);
    rig.join(WORLD, ball, Joint::weld(D::Vector::ZERO).breaking_force(240.0));
    rig.bodies[0].velocity = at::<D>(30.0, 0.0, 0.0);
    rig.run(0.1);
    assert!(rig.links[0].broken);
    // 240 N for one substep.
    assert_near(rig.top_speed(), 29.0, 1e-3);
}

fn a_joint_slips_at_its_maximum_force<D: Dim>() {
    let mut rig = Rig::<D> { gravity: at::<D>(6.0, -8.0, 0.0), ..Rig::new() };
    let ball = rig.ball(D::Vector::ZERO, 2.0);
    rig.join(WORLD, ball, Joint::point(D::Vector::ZERO).max_force(15.0).breaking_force(16.0));
    rig.run(1.0);
    assert!(!rig.links[0].broken);
    assert_below((rig.bodies[0].velocity - rig.gravity * 0.25).length(), 0.01);
    rig.gravity = rig.gravity * 0.1;
    rig.run(6.0);
    assert_below(rig.widest_span(), 1e-3);
}

fn a_drag_pulls_with_its_maximum_force_and_arrives<D: Dim>() {
    for grip in [D::Vector::ZERO, at::<D>(0.1, 0.0, 0.0)] {
        let (mut rig, target) = (Rig::<D>::weightless(), at::<D>(3.0, 4.0, 0.0));
        let ball = rig.ball(D::Vector::ZERO, 2.0);
        (rig.bodies[0].linear_damping, rig.bodies[0].angular_damping) = (1.0, 1.0);
        rig.join(WORLD, ball, Joint::drag(grip, 40.0));
        let mut joint = rig.links[0].joint.target(target);
        joint.attach(rig.poses([WORLD, ball]), 1.0).unwrap();
        rig.links[0].joint = joint;
        rig.run(0.2);
        assert_below(
            (rig.links[0].force - target * 8.0).length(),
            if grip == D::Vector::ZERO { 0.01 } else { 6.0 },
        );
        assert_below(rig.worst(10.0, |rig| rig.links[0].force.length()), 40.001);
        let body = &rig.bodies[0];
        assert_below((body.center + body.rotation.apply(grip) - target).length(), 1e-3);
    }
}

fn a_kinematic_anchor_lifts_its_load<D: Dim>() {
    let balls = [(D::Vector::ZERO, 0.0), (at::<D>(0.0, -0.25, 0.0), 50.0)];
    let mut rig = Rig::<D>::string(balls.into_iter(), pin);
    rig.bodies[0].velocity = at::<D>(0.0, 0.5, 0.0);
    assert_below(rig.worst(2.0, Rig::widest_span), 1e-4);
    assert_near(rig.bodies[1].center.get(1), 0.75, 1e-3);
}

fn a_joint_that_pulls_into_the_ground_stays_calm<D: Dim>() {
    let (down, below) = (at::<D>(0.0, -1.0, 0.0), at::<D>(0.0, -0.4, 0.0));
    let point = Joint::point_local(below, D::Vector::ZERO);
    // A rigid joint is stronger than a contact; one with a maximum force is not.
    for (joint, depth) in [
        (point, 0.5),
        (Joint::rod(below, D::Vector::ZERO).length(0.1), 0.4),
        (point.max_force(50.0), 0.005),
    ] {
        let mut rig = Rig::<D>::new();
        let (ball, ground) = (rig.ball(D::Vector::ZERO, 1.0), rig.ball(D::Vector::ZERO, 0.0));
        rig.join(ground, ball, joint);
        rig.contacts.push(Contact::new([ball, ground]));
        for step in 0..300 {
            let mut manifold = Manifold::new(down, 0.0);
            manifold.push(down * 0.1, rig.bodies[0].center.get(1), 0);
            rig.contacts[0].set_manifold(&manifold, rig.bodies[0].center + down * 0.1);
            rig.step_by(DT);
            assert_below(rig.top_speed(), if step < 240 { 3.1 } else { 0.5 });
            assert_below(rig.bodies[0].center.length(), depth);
        }
    }
}

/// The contact's preload pushes back harder as the load grows, but must not do so for ever.
fn a_fight_with_a_contact_levels_off<D: Dim>() {
    let down = at::<D>(0.0, -1.0, 0.0);
    for (preset, depth) in PRESETS.into_iter().flat_map(|preset| [(preset, 0.02), (preset, 0.5)]) {
        let pin = Joint::point_local(down * depth, D::Vector::ZERO);
        for joint in [pin, pin.breaking_force(1e12)] {
            let mut rig = Rig::<D>::new().with(preset);
            let (ball, ground) = (rig.ball(D::Vector::ZERO, 1.0), rig.ball(D::Vector::ZERO, 0.0));
            rig.join(ground, ball, joint);
            rig.contacts.push(Contact::new([ball, ground]));
            let mut force_after = |seconds: f32| {
                for _ in 0..(seconds / DT) as usize {
                    let center = rig.bodies[0].center;
                    let mut manifold = Manifold::new(down, 0.0);
                    manifold.push(down * 0.1, center.get(1), 0);
                    rig.contacts[0].set_manifold(&manifold, center + down * 0.1);
                    rig.step_by(DT);
                }
                rig.links[0].force.length()
            };
            let (early, late) = (force_after(60.0), force_after(60.0));
            assert!(early > 10.0 * G, "there is no fight");
            assert_near(late / early, 1.0, 0.01);
            assert_below(rig.top_speed(), 0.01);
        }
    }
}
