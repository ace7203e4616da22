//! Distances, projections and casts.

use crate::oracle::Oracle;
use crate::scene::{Scene, assert_near, for_all, in_both_dimensions, scenes};
use ishigaki_core::math::Vector;
use ishigaki_core::{Dim, Pose, Shape};
use ishigaki_narrowphase::{Hit, cast_ray, cast_shape, contains_point, distance, project_point};

in_both_dimensions!(
    distance_matches_parry,
    projection_matches_parry,
    rays_match_parry,
    shape_casts_match_parry,
    casts_without_travel_hit_only_from_inside,
    rays_along_a_capsule_meet_its_cap,
    a_long_ray_meets_a_small_ball,
);

fn distance_matches_parry<D: Oracle>() {
    for_all(scenes::<D>(), |scene| {
        let (found, rounding) = (distance(scene.shapes.each_ref(), scene.poses), scene.rounding());
        // Parry's depth is iterative, and stops short.
        assert_near(found.distance, D::distance(&scene), 1e-3 * scene.scale);
        assert_near(found.normal.length(), 1.0, 1e-5);
        assert_near(found.points[1] - found.points[0], found.normal * found.distance, rounding);
        for which in 0..2 {
            assert_near(D::height(&scene, which, found.points[which]), 0.0, 10.0 * rounding);
        }
        if let Some(gap) = D::gap_along(&scene, found.normal) {
            assert_near(found.distance, gap, 10.0 * rounding);
        }
    });
}

fn projection_matches_parry<D: Oracle>() {
    for_all(scenes::<D>(), |scene| {
        let (shape, pose, point) = (&scene.shapes[0], &scene.poses[0], scene.spare);
        let (found, height) = (project_point(shape, pose, point), D::height(&scene, 0, point));
        assert_near(found.distance, height, scene.rounding());
        assert_near(D::height(&scene, 0, found.point), 0.0, scene.rounding());
        assert_near(found.point + found.normal * height, point, scene.rounding());
        assert!(
            height.abs() < scene.rounding() || contains_point(shape, pose, point) == (height < 0.0)
        );
    });
}

/// Backs the second shape away, and aims it roughly at the first.
fn aimed<D: Dim>(mut scene: Scene<D>) -> (Scene<D>, D::Vector) {
    scene.poses[1].position += scene.spare * 2.0;
    let span = scene.poses[0].position - scene.poses[1].position;
    (scene, span * 0.7 - scene.spare)
}

fn check_hit<D: Oracle>(
    scene: &Scene<D>,
    travel: D::Vector,
    hit: Option<Hit<D>>,
    expected: Option<f32>,
) {
    assert_eq!(hit.is_some(), expected.is_some(), "{hit:?} against {expected:?}");
    let (Some(hit), Some(expected)) = (hit, expected) else { return };
    assert_near(hit.normal.length(), 1.0, 1e-5);
    if expected == 0.0 {
        return assert_near(travel * hit.fraction, D::Vector::ZERO, scene.rounding());
    }
    // A glancing hit is sure only along its normal.
    let (closing, tolerance) = (-travel.dot(hit.normal), 10.0 * scene.rounding());
    assert!(closing > 0.0);
    assert_near(hit.fraction * closing, expected * closing, tolerance);
    assert_near(D::height(scene, 0, hit.point), 0.0, tolerance);
    let above = D::height(scene, 0, hit.point + hit.normal * (0.1 * scene.scale));
    assert_near(above, 0.1 * scene.scale, tolerance);
}

fn rays_match_parry<D: Oracle>() {
    for_all(scenes::<D>(), |scene| {
        let (scene, travel) = aimed(scene);
        let hit = cast_ray(&scene.shapes[0], &scene.poses[0], scene.poses[1].position, travel);
        check_hit(&scene, travel, hit, D::ray(&scene, travel));
    });
}

fn shape_casts_match_parry<D: Oracle>() {
    for_all(scenes::<D>(), |scene| {
        let (scene @ Scene { shapes, poses, .. }, travel) = aimed(scene);
        let hit = cast_shape(&shapes[1], &poses[1], travel, &shapes[0], &poses[0]);
        check_hit(&scene, travel, hit, D::cast(&scene, travel));
    });
}

fn casts_without_travel_hit_only_from_inside<D: Dim>() {
    let (up, still) = (D::Vector::axis(1), D::Vector::ZERO);
    let cube = Shape::<D>::cuboid(D::Vector::splat(1.0));
    for shape in [Shape::ball(1.0), Shape::capsule(1.0, 1.0), cube, Shape::half_space(up)] {
        for (origin, expected) in [(still, Some(0.0)), (up * 5.0, None)] {
            let ray = cast_ray(&shape, &Pose::IDENTITY, origin, still);
            let cast = cast_shape(&cube, &Pose::at(origin), still, &shape, &Pose::IDENTITY);
            assert_eq!([ray, cast].map(|hit| hit.map(|hit| hit.fraction)), [expected; 2]);
        }
    }
}

fn rays_along_a_capsule_meet_its_cap<D: Dim>() {
    let (up, capsule) = (D::Vector::axis(1), Shape::<D>::capsule(1.5, 0.5));
    let hit = cast_ray(&capsule, &Pose::IDENTITY, up * 4.0, up * -8.0).unwrap();
    assert_eq!((hit.fraction, hit.normal), (0.25, up));
}

fn a_long_ray_meets_a_small_ball<D: Dim>() {
    let (x, y) = (D::Vector::axis(0), D::Vector::axis(1));
    let shoot = |height: f32| {
        cast_ray(&Shape::<D>::ball(0.01), &Pose::IDENTITY, x * 1000.0 + y * height, x * -2000.0)
    };
    assert_near(shoot(0.006).unwrap().normal, x * 0.8 + y * 0.6, 1e-5);
    assert_eq!(shoot(0.0101), None);
}
