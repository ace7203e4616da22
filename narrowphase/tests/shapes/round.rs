//! Balls, capsules and rounded boxes in the places that a simulation brings them to.

use crate::scene::{assert_near, in_both_dimensions, touch, vector};
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Manifold, Pose, Shape};
use ishigaki_narrowphase::ball_half_space;
use std::f32::consts::FRAC_PI_2;

in_both_dimensions!(
    a_capsule_lies_on_two_points,
    a_capsule_stands_on_one_point,
    parallel_capsules_touch_at_both_ends_of_their_overlap,
    a_ball_sinks_into_a_half_space,
    the_axis_to_a_far_wall_parts_all_of_it,
);

fn assert_points<D: Dim>(manifold: &Manifold<D>, expected: &[[f32; 3]]) {
    assert_eq!(manifold.points().len(), expected.len());
    for &place in expected {
        let here = |offset: D::Vector| (offset - vector(place)).length() < 1e-5;
        let point = manifold.points().iter().find(|point| here(point.offset));
        assert_near(point.unwrap_or_else(|| panic!("{manifold:?}")).separation, -0.02, 1e-5);
    }
}

fn a_capsule_lies_on_two_points<D: Dim>() {
    let rotation = D::Rotation::from_turn(D::Angular::axis(D::Angular::AXES - 1) * FRAC_PI_2);
    let on = |ground: Shape<D>, y: f32| {
        let pose = Pose { position: vector([0.5, y, 0.0]), rotation };
        touch([ground, Shape::capsule(1.0, 0.25)], [Pose::IDENTITY, pose])
    };
    // It overhangs the table, so the table's edge holds that end.
    let table = on(Shape::cuboid(D::Vector::splat(1.0)), 1.23);
    assert_points(&table, &[[-0.5, 0.99, 0.0], [1.0, 0.99, 0.0]]);
    let floor = on(Shape::half_space(D::Vector::axis(1)), 0.23);
    assert_points(&floor, &[[-0.5, -0.01, 0.0], [1.5, -0.01, 0.0]]);
}

fn a_capsule_stands_on_one_point<D: Dim>() {
    let on = |ground: Shape<D>, y: f32| {
        touch(
            [ground, Shape::capsule(1.0, 0.25)],
            [Pose::IDENTITY, Pose::at(vector([0.5, y, 0.0]))],
        )
    };
    assert_points(&on(Shape::cuboid(D::Vector::splat(1.0)), 2.23), &[[0.5, 0.99, 0.0]]);
    assert_points(&on(Shape::half_space(D::Vector::axis(1)), 1.23), &[[0.5, -0.01, 0.0]]);
}

fn parallel_capsules_touch_at_both_ends_of_their_overlap<D: Dim>() {
    let poses = [Pose::IDENTITY, Pose::at(vector([0.48, 0.5, 0.0]))];
    let manifold = touch([Shape::<D>::capsule(1.0, 0.25); 2], poses);
    assert_points(&manifold, &[[0.24, -0.5, 0.0], [0.24, 1.0, 0.0]]);
}

fn a_ball_sinks_into_a_half_space<D: Dim>() {
    let up = D::Vector::axis(1);
    let at = |height: f32| ball_half_space::<D>(0.5, up, vector([7.0, -height, 0.0]), |_| 0.1);
    assert_points(&at(0.48), &[[0.0, -0.49, 0.0]]);
    assert_eq!((at(0.55).points().len(), at(0.65).points().len(), at(0.65).normal()), (1, 0, -up));
}

/// A sweep goes by that plane, and would pass through a part of the wall that lay before it.
fn the_axis_to_a_far_wall_parts_all_of_it<D: Dim>() {
    let (wall, chip) =
        (vector::<D::Vector>([0.005, 2.0, 2.0]), vector::<D::Vector>([0.02, 0.01, 0.01]));
    for angle in (0..30u8).map(|step| 0.1 * f32::from(step)) {
        let rotation = D::Rotation::from_turn(D::Angular::splat(angle));
        let poses = [Pose { position: vector([0.1, 0.5, 0.0]), rotation }, Pose::IDENTITY];
        let manifold = touch::<D>([Shape::rounded_cuboid(chip, 0.003), Shape::cuboid(wall)], poses);
        let normal = manifold.normal();
        let reach =
            poses[0].position.dot(normal) + chip.dot(rotation.apply_inverse(normal).abs()) + 0.003;
        assert_near(manifold.separation(), -wall.dot(normal.abs()) - reach, 1e-5);
    }
}
