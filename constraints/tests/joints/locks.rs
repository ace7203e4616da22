//! Locks on single axes.

use crate::rig::*;
use ishigaki_constraints::{Axes, Joint};
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{D3, Dim, Shape};

in_both_dimensions!(each_set_of_axes_is_held_and_the_rest_are_free, axes_turn_with_the_first_body);

fn each_set_of_axes_is_held_and_the_rest_are_free<D: Dim>() {
    let moves = &[Axes::X, Axes::Y, Axes::Z][..D::AXES];
    let turns = &[Axes::ABOUT_X, Axes::ABOUT_Y, Axes::ABOUT_Z][3 - D::Angular::AXES..];
    let all = [moves, turns].concat();
    for set in 1..1 << all.len() {
        let chosen = all.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
        let axes = chosen.fold(Axes::NONE, |axes, (_, &axis)| axes | axis);
        let free = |axis| f32::from(!axes.contains(axis));
        let mut rig = Rig::<D>::weightless();
        let ball = rig.ball(D::Vector::ZERO, 100.0);
        rig.bodies[0].set_rotation(D::Rotation::from_turn(D::Angular::splat(0.6)));
        rig.join(WORLD, ball, Joint::lock(D::Vector::ZERO, axes));
        // Each is enough for an acceleration of 1.
        rig.bodies[0].force = D::Vector::splat(100.0);
        rig.bodies[0].torque = D::Angular::splat(100.0 * ball_inertia::<D>());
        rig.run(1.0);
        let body = rig.bodies[0];
        let misses = [
            (body.velocity - D::Vector::from_fn(|axis| free(moves[axis]))).length(),
            (body.angular_velocity - D::Angular::from_fn(|axis| free(turns[axis]))).length(),
        ];
        assert!(misses.iter().all(|&miss| miss < 1e-3), "{axes:?}: {misses:?}");
    }
}

fn axes_turn_with_the_first_body<D: Dim>() {
    let mut rig = Rig::<D>::new();
    let (frame, bead) = (rig.ball(D::Vector::ZERO, 0.0), rig.ball(D::Vector::ZERO, 1.0));
    rig.bodies[0].set_rotation(turned::<D>(1.0));
    rig.join(frame, bead, Joint::lock(D::Vector::ZERO, Axes::Y));
    assert_below(rig.worst(0.5, Rig::top_speed), 1e-3);
    rig.bodies[0].set_rotation(turned::<D>(1.5));
    rig.run(1.0);
    let downhill = at::<D>(-0.5f32.cos(), -0.5f32.sin(), 0.0);
    assert_below((rig.bodies[1].velocity - downhill * (G * 0.5f32.sin())).length(), 0.01);
}

#[test]
fn a_lopsided_body_stays_upright_as_it_spins() {
    let mut rig = Rig::<D3>::weightless();
    let top = rig.add(Shape::cuboid(Vec3::new(0.1, 0.5, 0.3)), Vec3::ZERO, 5.0);
    let tilt = Quat::from_rotation_z(0.6);
    rig.bodies[0].set_rotation(tilt);
    rig.join(WORLD, top, Joint::lock(Vec3::ZERO, Axes::ABOUT_X | Axes::ABOUT_Z));
    rig.bodies[0].angular_velocity = Vec3::Y * 6.0;
    let up = |rig: &Rig<D3>| rig.bodies[0].rotation.compose(tilt.inverted()).apply(Vec3::Y);
    assert_below(rig.worst(5.0, |rig| up(rig).distance(Vec3::Y)), 2e-3);
    assert_share(rig.bodies[0].angular_velocity.y, 6.0, 0.02);
}
