//! Hulls, cylinders, rounded boxes and facets, against every convex shape.

use crate::scene::{assert_near, for_all, in_both_dimensions};
use crate::specimen::{Recipe, Specimen, Twin, couples, dot, last_moment};
use ishigaki_core::math::{Vector, min};
use ishigaki_core::{Manifold, Shape};

in_both_dimensions!(
    distances_match_parry,
    manifolds_lie_between_the_surfaces,
    projections_match_parry,
    casts_stop_at_the_first_touch,
    rays_stop_at_the_surface,
    masses_match_parry,
    bounds_are_tight,
);

/// The error allowed in a length. A cylinder's surface is found by iteration.
fn rounding<D: Twin>(both: &[Specimen<D>; 2]) -> f32 {
    let is_curved = |it: &Specimen<D>| matches!(it.recipe, Recipe::Shape(Shape::Cylinder { .. }));
    both[0].scale * if both.iter().any(is_curved) { 5e-4 } else { 5e-5 }
}

fn is_round<D: Twin>(specimen: &Specimen<D>) -> bool {
    match specimen.recipe {
        Recipe::Hull(_, radius) => radius > 0.0,
        Recipe::Shape(shape) => {
            matches!(shape, Shape::Capsule { .. } | Shape::RoundedCuboid { .. })
        }
        Recipe::Facet(_) => false,
    }
}

fn distances_match_parry<D: Twin>() {
    for_all(couples::<D>(), |(both, _)| {
        let ([a, b], rounding) = (&both, rounding(&both));
        let found = a.solid().distance(&a.pose, &b.solid(), &b.pose);
        // Parry sometimes stops short, so a better axis passes if parry bears its gap out.
        assert!(found.distance >= D::distance(a, b) - rounding, "{found:?} {}", D::distance(a, b));
        let gap = D::gap_along(a, b, found.normal).unwrap_or_else(|| D::distance(a, b));
        assert_near(found.distance, gap, rounding);
        assert_near(
            (found.points[1] - found.points[0]).dot(found.normal),
            found.distance,
            rounding,
        );
    });
}

fn manifolds_lie_between_the_surfaces<D: Twin>() {
    for_all(couples::<D>(), |(both, _)| {
        let ([a, b], rounding, scale) = (&both, rounding(&both), both[0].scale);
        let distance = a.solid().distance(&a.pose, &b.solid(), &b.pose).distance;
        let mut found = Vec::<Manifold<D>>::new();
        a.solid()
            .contacts(&a.pose, &b.solid(), &b.pose, 0.02 * scale, |manifold| found.push(manifold));
        if distance > 0.02 * scale + rounding {
            return assert!(found.is_empty());
        } else if distance.abs() > 0.02 * scale - rounding {
            return;
        }
        // A face is preferred, and corners are merged, within a small share of the inner radius.
        let ([manifold], slack) = (&found[..], 0.003 * scale) else { panic!("{found:?}") };
        assert_near(manifold.separation(), distance, slack);
        let least = manifold.points().iter().map(|point| point.separation).fold(f32::MAX, min);
        assert_near(least, distance, 2.0 * slack);
        for point in manifold.points() {
            for (side, way) in [(a, -0.5), (b, 0.5)] {
                let on_surface =
                    a.pose.position + point.offset + manifold.normal() * (way * point.separation);
                // Parry is not to be trusted on the surface itself, so it is asked from farther out.
                let clear = 5.0 * slack;
                let height = D::distance(
                    side,
                    &dot(on_surface - manifold.normal() * (2.0 * way * clear), scale),
                );
                // A round shape touches with a ball inside it, which may lie below its surface.
                assert!(
                    height < clear + 2.0 * slack && (height > 0.0 || is_round(side)),
                    "{height}"
                );
            }
        }
    });
}

fn projections_match_parry<D: Twin>() {
    for_all(couples::<D>(), |(both, spare)| {
        let (a, rounding) = (&both[0], rounding(&both));
        let point = a.pose.position + spare;
        let found = a.solid().project_point(&a.pose, point);
        assert_near(found.distance, D::distance(a, &dot(point, a.scale)), rounding);
        let clear = 0.1 * a.scale;
        assert_near(
            D::distance(a, &dot(found.point + found.normal * clear, a.scale)),
            clear,
            2.0 * rounding,
        );
    });
}

/// Checks a cast of `moving` at `fixed` by parry's distances along the way.
fn check_cast<D: Twin>(
    fixed: &Specimen<D>,
    moving: &Specimen<D>,
    travel: D::Vector,
    fraction: Option<f32>,
    rounding: f32,
) {
    let distance = |fraction: f32| {
        let mut moved = moving.clone();
        moved.pose.position += travel * fraction;
        D::distance(fixed, &moved)
    };
    match fraction {
        Some(0.0) => assert!(distance(0.0) < rounding),
        // Parry is not to be trusted at the touch itself, so it is asked just before.
        Some(fraction) => {
            assert_near(distance(fraction - 2.0 * rounding / travel.length()), 0.0, 4.0 * rounding)
        }
        None => {}
    }
    for step in (0..12 + u8::from(fraction.is_none())).filter(|_| fraction != Some(0.0)) {
        assert!(
            distance(f32::from(step) / 12.0 * fraction.unwrap_or(1.0)) > -4.0 * rounding,
            "{step} {fraction:?}"
        );
    }
}

fn casts_stop_at_the_first_touch<D: Twin>() {
    for_all(couples::<D>(), |(mut both, spare)| {
        both[1].pose.position -= spare * 3.0;
        let ([a, b], travel) = (&both, spare * 4.0);
        let hit = b.solid().cast(&b.pose, travel, &a.solid(), &a.pose);
        check_cast(a, b, travel, hit.map(|hit| hit.fraction), rounding(&both));
    });
}

fn rays_stop_at_the_surface<D: Twin>() {
    for_all(couples::<D>(), |(both, spare)| {
        let [a, b] = &both;
        let origin = b.pose.position * 2.0;
        let travel = (a.pose.position + spare * 0.5 - origin) * 2.0;
        let hit = a.solid().cast_ray(&a.pose, origin, travel);
        check_cast(a, &dot(origin, a.scale), travel, hit.map(|hit| hit.fraction), rounding(&both));
        if let Some(hit) = hit.filter(|hit| hit.fraction > 0.0) {
            // The whole solid lies behind the plane of the hit.
            let gap = D::gap_along(a, &dot(hit.point, a.scale), hit.normal).unwrap();
            assert_near(gap, 0.0, 20.0 * rounding(&both));
            assert!(hit.normal.dot(travel) < 0.0);
        }
    });
}

fn masses_match_parry<D: Twin>() {
    for_all(couples::<D>(), |([a, _], _)| {
        // Parry leaves the rounding out.
        if matches!(a.recipe, Recipe::Hull(_, 0.0) | Recipe::Shape(Shape::Cylinder { .. })) {
            let (found, (volume, center, inertia)) = (a.solid().mass_properties(1.0), D::mass(&a));
            assert_near(found.mass, volume, 1e-4 * volume);
            assert_near(found.center, center, 1e-4 * a.scale);
            assert_near(last_moment::<D>(found.inertia), inertia, 1e-3 * inertia);
        }
    });
}

fn bounds_are_tight<D: Twin>() {
    for_all(couples::<D>(), |([a, _], _)| {
        let bounds = a.solid().bounds(&a.pose);
        for axis in (0..D::AXES).map(D::Vector::axis) {
            for (corner, way) in [(bounds.min, -axis), (bounds.max, axis)] {
                let gap = D::gap_along(&a, &dot(corner, a.scale), way).unwrap() / a.scale;
                assert!(
                    gap > -1e-5 && (gap < 1e-5 || matches!(a.recipe, Recipe::Facet(_))),
                    "{gap}"
                );
            }
        }
    });
}
