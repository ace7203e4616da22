//! Bricks as masonry places them.

use crate::scene::{
    assert_near, collide, for_all, ids, in_both_dimensions, touch, turn, vector, within,
};
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{D3, Dim, NarrowPhase, PairCache, Pose, Shape, ShapePair};
use ishigaki_narrowphase::Convex;
use std::f32::consts::{FRAC_PI_4, SQRT_2};

in_both_dimensions!(
    flush_bricks_keep_their_corners_and_ids,
    a_tilted_face_keeps_every_corner,
    diagonal_neighbours_only_graze,
    a_brick_slides_over_a_seam,
    a_falling_edge_is_no_graze,
    a_fast_diagonal_approach_is_no_graze,
);

const HALF: [f32; 3] = [0.25, 0.125, 0.125];

/// How many points two bricks get with a graze of 2 mm.
fn points_with_graze<D: Dim>(pose: Pose<D>, travel: [f32; 3]) -> usize {
    let brick = Shape::cuboid(vector(HALF));
    let mut pair = ShapePair::new([&brick; 2], [Pose::IDENTITY, pose]);
    (pair.margin, pair.graze, pair.travel) = (0.02, 0.002, vector(travel));
    collide(&pair).points().len()
}

fn flush_bricks_keep_their_corners_and_ids<D: Dim>() {
    let brick = Shape::<D>::cuboid(vector(HALF));
    for_all((within(3.2), 0..2u8, within(1e-4), within(3e-4)), |(angles, bond, slip, lean)| {
        let (base, along) =
            (Pose { rotation: turn::<D>(angles), ..Pose::IDENTITY }, 0.25 * f32::from(bond));
        let laid = Pose::at(vector([along, 0.2495, 0.0]));
        let nudge = Pose { position: vector(slip), rotation: turn::<D>(lean) };
        let mut cache = PairCache::default();
        let [exact, nudged] = [laid, laid.compose(&nudge)].map(|pose| {
            Convex.collide(&ShapePair::new([&brick; 2], [base, base.compose(&pose)]), &mut cache)
        });
        assert_eq!((nudged.points().len(), ids(&nudged)), (2 * (D::AXES - 1), ids(&exact)));
        for point in nudged.points() {
            let from_middle = base.to_local(point.offset) - vector([0.5 * along, 0.0, 0.0]);
            assert_near(from_middle.abs(), vector([0.25 - 0.5 * along, 0.125, 0.125]), 1e-3);
        }
    });
}

fn a_tilted_face_keeps_every_corner<D: Dim>() {
    let pose = Pose { position: vector([0.0, 0.125, 0.0]), rotation: turn::<D>([0.3, 0.0, 0.2]) };
    let slab = (Shape::<D>::cuboid(D::Vector::splat(4.0)), vector([0.0, -4.0, 0.0]));
    for (ground, at) in [slab, (Shape::half_space(D::Vector::axis(1)), D::Vector::ZERO)] {
        let manifold = touch([ground, Shape::cuboid(vector(HALF))], [Pose::at(at), pose]);
        assert_eq!(manifold.points().len(), 2 * (D::AXES - 1));
        for point in manifold.points() {
            let corner = at + point.offset + manifold.normal() * (0.5 * point.separation);
            assert_near(pose.to_local(corner).abs(), vector(HALF), 1e-5);
        }
    }
}

fn diagonal_neighbours_only_graze<D: Dim>() {
    let at = |x: f32| Pose::<D>::at(vector([x, 0.249, 0.0]));
    assert_eq!(points_with_graze(at(0.499), [0.0; 3]), 0);
    assert_eq!(points_with_graze(at(0.49), [0.0; 3]), 2 * (D::AXES - 1));
    let without_graze = touch([Shape::cuboid(vector(HALF)); 2], [Pose::IDENTITY, at(0.499)]);
    assert!(!without_graze.points().is_empty());
}

fn a_brick_slides_over_a_seam<D: Dim>() {
    let at = |y: f32| Pose::<D>::at(vector([0.51, y, 0.0]));
    assert_eq!(points_with_graze(at(0.249), [-0.2, -0.003, 0.0]), 0);
    assert!(points_with_graze(at(0.24), [-0.2, -0.003, 0.0]) > 0, "a step must stop it");
}

fn a_falling_edge_is_no_graze<D: Dim>() {
    for_all((within(3.2), -0.001..0.01f32), |(angles, gap)| {
        let mut pose = Pose::<D> { rotation: turn::<D>(angles), ..Pose::IDENTITY };
        let down = pose.rotation.apply_inverse(-D::Vector::axis(1));
        let lowest = pose.rotation.apply(down.zip(vector(HALF), |x, half| half.copysign(x)));
        pose.position = vector::<D::Vector>([0.0, 0.125 + gap, 0.0]) - lowest;
        assert!(points_with_graze(pose, [0.0, -0.02, 0.0]) > 0);
    });
}

fn a_fast_diagonal_approach_is_no_graze<D: Dim>() {
    assert!(points_with_graze(Pose::<D>::at(vector([0.6, 0.35, 0.0])), [-0.4, -0.4, 0.0]) > 0);
}

#[test]
fn crossed_edges_meet_at_one_point() {
    let poses = [
        Pose::new(Vec3::ZERO, Quat::from_rotation_x(FRAC_PI_4)),
        Pose::new(Vec3::new(0.3, 2.0 * SQRT_2 - 0.02, 0.4), Quat::from_rotation_z(FRAC_PI_4)),
    ];
    let manifold = touch([Shape::<D3>::cuboid(Vec3::ONE); 2], poses);
    let [point] = manifold.points() else { panic!("{manifold:?}") };
    assert_near(manifold.normal(), Vec3::Y, 1e-6);
    assert_near(point.offset, Vec3::new(0.3, SQRT_2 - 0.01, 0.0), 1e-5);
    assert_near(point.separation, -0.02, 1e-5);
}

#[test]
fn twisted_cubes_stand_on_four_wide_points() {
    for_all((0.0..6.3f32, within(0.002)), |(twist, lean)| {
        let upper = Pose::new(Vec3::Y * 1.99, Quat::from_rotation_y(twist).turned(lean.into()));
        let manifold = touch([Shape::<D3>::cuboid(Vec3::ONE); 2], [Pose::IDENTITY, upper]);
        let [a, b, c, d] = manifold.points() else { panic!("{manifold:?}") };
        let [a, b, c, d] = [a, b, c, d].map(|point| point.offset);
        // They overlap in an octagon. Its better square covers 2.34 at 45°, and 3.63 at 0.1 rad.
        let least = if (2.0 * twist).sin().abs() < 0.19 { 3.5 } else { 2.0 };
        let diagonals = [(a - b, c - d), (a - c, b - d), (a - d, b - c)];
        assert!(diagonals.iter().any(|(p, q)| 0.5 * p.cross(*q).length() > least));
    });
}

#[test]
fn crossed_planks_that_rock_keep_their_patch() {
    let shapes = [Vec3::new(2.0, 0.05, 0.2), Vec3::new(0.2, 0.05, 2.0)].map(Shape::<D3>::cuboid);
    for_all(within(0.02), |lean| {
        let manifold =
            touch(shapes, [Pose::IDENTITY, Pose::new(Vec3::Y * 0.099, turn::<D3>(lean))]);
        assert_eq!(manifold.points().len(), 4);
    });
}

#[test]
fn the_cached_axis_is_tried_first() {
    let (cube, mut cache) = (Shape::<D3>::cuboid(Vec3::ONE), PairCache::default());
    let mut normal_at = |place: Vec3| {
        Convex
            .collide(&ShapePair::new([&cube; 2], [Pose::IDENTITY, Pose::at(place)]), &mut cache)
            .normal()
    };
    assert_eq!(normal_at(Vec3::new(0.0, 3.0, 0.0)), Vec3::Y);
    assert_eq!(normal_at(Vec3::new(9.0, 3.0, 0.0)), Vec3::Y);
    assert_eq!(normal_at(Vec3::new(9.0, 1.0, 0.0)), Vec3::X);
}
