//! Gears: their ratio, the inertia and torque that they pass on, and frames that move.

use crate::rig::*;
use ishigaki_constraints::Joint;
use ishigaki_core::glam::Vec3;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{D3, Dim, Shape};

in_both_dimensions!(
    the_ratio_holds_over_many_turns,
    the_second_wheel_weighs_by_the_square_of_the_ratio,
    a_train_multiplies_torque,
    gears_mesh_the_same_on_a_turning_frame,
    a_planet_rolls_round_a_fixed_sun,
    a_gearbox_cannot_turn_itself_in_empty_space,
);

/// Adds wheels of 100 kg, 0.3 m apart along x, hinged to `frame` and each geared to the last.
/// The hinges come first among the new joints.
fn add_train<D: Dim>(rig: &mut Rig<D>, frame: u32, ratios: &[f32]) {
    let (first, center) = (rig.bodies.len(), |index| at::<D>(0.3 * index as f32, 0.0, 0.0));
    for index in 0..=ratios.len() {
        let wheel = rig.ball(center(index), 100.0);
        rig.join(frame, wheel, hinge(center(index)));
    }
    for (index, &ratio) in ratios.iter().enumerate() {
        let wheel = (first + index) as u32;
        rig.join(wheel, wheel + 1, gears([center(index), center(index + 1)], ratio));
    }
}

fn train<D: Dim>(ratios: &[f32]) -> Rig<D> {
    let mut rig = Rig::new();
    add_train(&mut rig, WORLD, ratios);
    rig
}

fn the_ratio_holds_over_many_turns<D: Dim>() {
    for (ratio, speed) in [(-1.0, 20.0), (-0.37, 30.0), (2.5, 10.0), (-7.0, 15.0)] {
        let mut rig = train::<D>(&[ratio]);
        rig.change(0, |hinge| hinge.motor(speed, 1e3));
        let slip = rig.worst(10.0, |rig| (rig.position(1) - ratio * rig.position(0)).abs());
        assert_below(slip, 0.01);
        assert_share(rig.position(0), 10.0 * speed, 0.03);
        assert_share(rig.spin(1), ratio * speed, 1e-3);
    }
}

fn the_second_wheel_weighs_by_the_square_of_the_ratio<D: Dim>() {
    for (preset, ratio) in PRESETS.into_iter().zip([-3.0, 0.5]) {
        let mut rig = train::<D>(&[ratio]).with(preset);
        rig.bodies[0].torque = around_z(4.0);
        rig.run(1.0);
        let spin = 4.0 / (100.0 * ball_inertia::<D>() * (1.0 + ratio * ratio));
        assert_share(rig.spin(0), spin, 0.005);
        assert_share(rig.spin(1), ratio * spin, 0.005);
    }
}

fn a_train_multiplies_torque<D: Dim>() {
    let mut rig = train::<D>(&[-0.5, -0.2, -0.25]);
    rig.change(0, |hinge| hinge.motor(0.0, 1e3));
    rig.bodies[3].torque = around_z(400.0);
    rig.run(1.0);
    assert_share(about_z(rig.links[0].torque), 400.0 / 40.0, 0.01);
    assert_near(rig.position(3), 0.0, 1e-3);
}

fn gears_mesh_the_same_on_a_turning_frame<D: Dim>() {
    let (mut rig, pivot) = (Rig::<D>::new(), at::<D>(-0.5, 0.2, 0.0));
    let frame = rig.add(Shape::ball(1.0), pivot, 500.0);
    add_train(&mut rig, frame, &[-2.0]);
    rig.join(WORLD, frame, hinge(pivot).motor(1.5, 1e5));
    rig.change(0, |hinge| hinge.motor(4.0, 1e3));
    assert_below(rig.worst(6.0, |rig| (rig.position(1) + 2.0 * rig.position(0)).abs()), 0.01);
    assert_near(rig.spin(1), 1.5 + 4.0, 0.01);
    assert_near(rig.spin(2), 1.5 - 8.0, 0.01);
}

fn a_planet_rolls_round_a_fixed_sun<D: Dim>() {
    let (mut rig, centers) = (Rig::<D>::new(), [D::Vector::ZERO, at::<D>(0.4, 0.0, 0.0)]);
    let (carrier, planet) = (rig.ball(centers[0], 100.0), rig.ball(centers[1], 10.0));
    rig.join(WORLD, carrier, hinge(centers[0]).motor(2.0, 1e3));
    rig.join(carrier, planet, hinge(centers[1]));
    rig.join(WORLD, planet, gears(centers, -3.0));
    rig.run(5.0);
    // A coin turns four times on its way round one that is three times as large.
    assert_near(rig.spin(1), 8.0, 0.01);
    assert_near(rig.position(0) + rig.position(1), 4.0 * rig.position(0), 0.01);
}

fn a_gearbox_cannot_turn_itself_in_empty_space<D: Dim>() {
    let mut rig = Rig::<D>::weightless();
    let frame = rig.ball(at::<D>(0.15, 0.0, 0.0), 100.0);
    add_train(&mut rig, frame, &[-3.0]);
    rig.change(0, |hinge| hinge.motor(5.0, 20.0));
    rig.run(3.0);
    // The angular momentum stays zero: I (Ω + Ω + 5 + Ω − 15) + 2 m r² Ω = 0.
    let inertia = 100.0 * ball_inertia::<D>();
    assert_share(rig.spin(0), 10.0 * inertia / (3.0 * inertia + 200.0 * 0.15 * 0.15), 0.01);
}

#[test]
fn bevel_gears_turn_a_corner() {
    let (mut rig, axes) = (Rig::<D3>::new(), [Vec3::Z, Vec3::X]);
    let centers = [Vec3::Z * 0.2, Vec3::X * 0.4];
    for (center, axis) in centers.into_iter().zip(axes) {
        let wheel = rig.ball(center, 100.0);
        rig.bodies[wheel as usize].set_rotation(Rotation::<D3>::from_turn(Vec3::ONE + axis));
        rig.join(WORLD, wheel, Joint::<D3>::hinge(center, axis));
    }
    rig.join(0, 1, Joint::<D3>::gears(centers, axes, -2.0));
    rig.bodies[0].torque = Vec3::Z * 4.0;
    assert_below(rig.worst(4.0, |rig| (rig.position(1) + 2.0 * rig.position(0)).abs()), 0.01);
    assert_share(rig.spin(0), 4.0 * 4.0 / (0.4 * 5.0), 0.005);
}
