//! What holds for every pairing of shapes.

use crate::oracle::Oracle;
use crate::scene::{
    Scene, assert_near, collide, for_all, ids, in_both_dimensions, scenes, touch, turn, within,
};
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::{Dim, Manifold, NarrowPhase, PairCache, Pose, Shape};
use ishigaki_narrowphase::{Convex, distance};
use proptest::prelude::any;
use std::cell::Cell;

in_both_dimensions!(
    manifolds_are_true_whatever_the_cache_holds,
    travel_extends_the_reach,
    swapping_flips_the_manifold,
    a_rigid_motion_carries_the_manifold_along,
    ids_survive_small_moves,
    coincident_shapes_get_a_point_and_a_unit_normal,
    a_huge_ground_is_as_exact_as_a_small_one,
    half_spaces_never_touch,
);

/// How much worse than the best an axis may be and still be favoured.
fn favour<D: Dim>(scene: &Scene<D>) -> f32 {
    0.021 * min(scene.shapes[0].inner_radius(), scene.shapes[1].inner_radius())
}

fn deepest<D: Dim>(manifold: &Manifold<D>) -> f32 {
    manifold.points().iter().map(|point| point.separation).fold(f32::MAX, min)
}

fn manifolds_are_true_whatever_the_cache_holds<D: Oracle>() {
    for_all((scenes::<D>(), any::<u8>()), |(scene, hint)| {
        let (mut pair, mut cache) = (scene.pair(), PairCache::default());
        pair.margin = 0.005 * scene.scale;
        cache.set_hint(hint);
        // The second call finds the cache as the first left it.
        for _ in 0..2 {
            check(&scene, &Convex.collide(&pair, &mut cache), pair.margin);
        }
    });
}

fn check<D: Oracle>(scene: &Scene<D>, manifold: &Manifold<D>, margin: f32) {
    let exact = distance(scene.shapes.each_ref(), scene.poses).distance;
    let (normal, rounding) = (manifold.normal(), 5.0 * scene.rounding());
    assert_near(normal.length(), 1.0, 1e-5);
    assert!(manifold.separation() <= exact + rounding);
    if let Some(gap) = D::gap_along(scene, normal) {
        assert_near(manifold.separation(), gap, rounding);
    }
    assert_eq!(manifold.points().is_empty(), manifold.separation() > margin);
    if exact < 0.0 && exact > -0.03 * scene.scale {
        // A level patch may keep a corner that is not quite its deepest.
        let tolerance = favour(scene) + 0.005 * scene.scale;
        assert_near(deepest(manifold), exact, tolerance);
    }
    for (index, point) in manifold.points().iter().enumerate() {
        for other in &manifold.points()[..index] {
            assert_ne!(point.id, other.id);
            assert!((point.offset - other.offset).length() > 0.4 * favour(scene));
        }
        // Each point that may carry load lies midway between the surfaces.
        if point.separation.abs() < 0.01 * scene.scale && exact > -0.03 * scene.scale {
            let (midway, half) =
                (scene.poses[0].position + point.offset, normal * (0.5 * point.separation));
            // The shallow end of a tilted capsule is on the ball about that place of its segment,
            // a little under the surface.
            let capsule = scene.shapes.iter().any(|shape| matches!(shape, Shape::Capsule { .. }));
            let sunk = if capsule { point.separation - exact } else { 0.0 };
            let tolerance = favour(scene) + max(exact, 0.0) + sunk + rounding;
            assert_near(D::height(scene, 0, midway - half), 0.0, tolerance);
            assert_near(D::height(scene, 1, midway + half), 0.0, tolerance);
        }
    }
}

fn travel_extends_the_reach<D: Oracle>() {
    for_all(scenes::<D>(), |scene| {
        let mut pair = scene.pair();
        (pair.travel, pair.margin) = (scene.spare, scene.rounding());
        let manifold = collide(&pair);
        assert_eq!(
            manifold.points().is_empty(),
            manifold.separation() > pair.reach(manifold.normal())
        );
        if D::cast(&scene, pair.travel).is_some_and(|fraction| fraction < 0.99) {
            assert!(!manifold.points().is_empty());
        }
    });
}

/// Checks that `other` is `manifold` after `carry`, and returns whether the points match too.
/// They may not where two choices tie.
fn same_patch<D: Dim>(
    scene: &Scene<D>,
    manifold: &Manifold<D>,
    other: &Manifold<D>,
    turn: D::Rotation,
) -> bool {
    let tolerance = 10.0 * scene.rounding();
    assert_near(other.separation(), manifold.separation(), favour(scene) + tolerance);
    (other.normal() - turn.apply(manifold.normal())).length() < 1e-2
        && other.points().len() == manifold.points().len()
        && manifold.points().iter().all(|point| {
            other.points().iter().any(|twin| {
                (twin.offset - turn.apply(point.offset)).length() < tolerance
                    && (twin.separation - point.separation).abs() < tolerance
            })
        })
}

/// Counts how often something that fails only at a tie holds.
#[derive(Default)]
struct Tally(Cell<[u32; 2]>);

impl Tally {
    fn add(&self, held: bool) {
        let [failed, all] = self.0.get();
        self.0.set([failed + u32::from(!held), all + 1]);
    }

    fn assert_nearly_always(&self) {
        let [failed, all] = self.0.get();
        assert!(all > 1000 && failed * 100 < all, "{failed} of {all} differ");
    }
}

fn swapping_flips_the_manifold<D: Dim>() {
    let tally = Tally::default();
    for_all(scenes::<D>(), |scene| {
        let span = scene.poses[0].position - scene.poses[1].position;
        let back = collide(&scene.swapped().pair()).flipped(span);
        let same = same_patch(&scene, &collide(&scene.pair()), &back, D::Rotation::IDENTITY);
        // Two capsules measure their patch along whichever is second.
        if !matches!(scene.shapes, [Shape::Capsule { .. }, Shape::Capsule { .. }]) {
            tally.add(same);
        }
    });
    tally.assert_nearly_always();
}

fn a_rigid_motion_carries_the_manifold_along<D: Dim>() {
    let tally = Tally::default();
    for_all((scenes::<D>(), within(3.2)), |(scene, angles)| {
        let motion = Pose::<D> { position: scene.spare * 3.0, rotation: turn::<D>(angles) };
        let moved = Scene { poses: scene.poses.map(|pose| motion.compose(&pose)), ..scene };
        tally.add(same_patch(
            &scene,
            &collide(&scene.pair()),
            &collide(&moved.pair()),
            motion.rotation,
        ));
    });
    tally.assert_nearly_always();
}

fn ids_survive_small_moves<D: Dim>() {
    let tally = Tally::default();
    for_all((scenes::<D>(), within(2e-5)), |(scene, angles)| {
        let (mut pair, mut cache) = (scene.pair(), PairCache::default());
        let before = Convex.collide(&pair, &mut cache);
        pair.poses[1].position += scene.spare * 2e-5;
        pair.poses[1].rotation = turn::<D>(angles).compose(pair.poses[1].rotation);
        if !before.points().is_empty() {
            tally.add(ids(&before) == ids(&Convex.collide(&pair, &mut cache)));
        }
    });
    tally.assert_nearly_always();
}

fn coincident_shapes_get_a_point_and_a_unit_normal<D: Dim>() {
    let (up, corner) = (D::Vector::axis(1), D::Vector::splat(1.0));
    let solids = [Shape::<D>::ball(1.0), Shape::capsule(1.0, 1.0), Shape::cuboid(corner)];
    for first in solids.into_iter().chain([Shape::half_space(up)]) {
        for second in solids {
            for place in [D::Vector::ZERO, up * 1e-30, up * 1e-10, up, corner, corner - up] {
                let poses = [Pose::IDENTITY, Pose::at(place * 0.999_999)];
                for manifold in
                    [touch([first, second], poses), touch([second, first], [poses[1], poses[0]])]
                {
                    assert_near(manifold.normal().length(), 1.0, 1e-6);
                    assert!(deepest(&manifold) <= 0.0, "{first:?} {second:?} {place:?}");
                    assert!(manifold.points().iter().all(|point| point.offset.length() < 4.0));
                }
            }
        }
    }
}

fn a_huge_ground_is_as_exact_as_a_small_one<D: Dim>() {
    let (x, up) = (D::Vector::axis(0), D::Vector::axis(1));
    let ground = |width: f32| Shape::<D>::cuboid((D::Vector::splat(1.0) - up) * width + up * 0.5);
    let small =
        [Shape::cuboid(D::Vector::splat(0.05)), Shape::capsule(0.05, 0.05), Shape::ball(0.05)];
    for_all((within(1.0), 0..3usize, -8..1), |(angles, kind, exponent)| {
        let rotation = turn::<D>(angles.map(|angle| angle * 10.0f32.powi(exponent)));
        let (shape, floor) = (small[kind], Pose::at(up * -0.5));
        let at = |along: f32| Pose { position: x * along + up * 0.049, rotation };
        let expected = touch([shape, ground(1.0)], [at(0.0), floor]);
        let far = touch([shape, ground(1e6)], [at(3e5), floor]);
        let second = touch([ground(1e6), shape], [floor, at(0.0)]).flipped(up * 0.549);
        for found in [far, second] {
            assert_eq!((found.normal(), found.points().len()), (-up, expected.points().len()));
            for (point, twin) in found.points().iter().zip(expected.points()) {
                assert_near(point.offset, twin.offset, 2e-7);
                assert_near(point.separation, twin.separation, 2e-7);
            }
        }
    });
}

fn half_spaces_never_touch<D: Dim>() {
    let shapes = [0, 1].map(|axis| Shape::<D>::half_space(D::Vector::axis(axis)));
    let manifold = touch(shapes, [Pose::IDENTITY; 2]);
    assert!(manifold.points().is_empty() && manifold.normal().length() == 1.0);
    assert_eq!(distance(shapes.each_ref(), [Pose::IDENTITY; 2]).distance, f32::MAX);
}
