//! Building geometry from hard, dirty and bad input.

use crate::scene::{assert_near, for_all, in_both_dimensions, rotation, vector, within};
use crate::specimen::{Twin, built, last_moment, solid};
use ishigaki_core::glam::{Vec2, Vec3};
use ishigaki_core::math::{Rotation, Vector, max};
use ishigaki_core::{Capacity, D2, D3, Error, Flaw, Pose, Shape};
use ishigaki_narrowphase::{Geometry, HeightField, Hull, Material, Mesh, Outline, Solid};
use proptest::prelude::*;

in_both_dimensions!(
    a_hull_holds_any_cloud,
    a_flat_or_empty_cloud_is_refused,
    extra_points_on_a_face_change_nothing,
    a_hull_of_too_many_vertices_is_refused_or_simplified,
    a_rounded_hull_weighs_as_a_rounded_box,
    a_bad_element_is_named,
    too_few_words_are_an_error,
    damaged_words_are_refused_or_harmless,
);

fn hull<D: Twin>(points: &[D::Vector]) -> Result<Vec<u32>, Error> {
    built(&Hull::<D>::new(points), 64 + 40 * points.len().min(255))
}

fn corners<V: Vector>(half: V) -> Vec<V> {
    (0..1 << V::AXES)
        .map(|bits: usize| V::from_fn(|axis| [-1.0, 1.0][bits >> axis & 1]) * half)
        .collect()
}

/// Clouds on a coarse lattice have repeats, and many points in one plane. Noise then spoils that a little.
fn a_hull_holds_any_cloud<D: Twin>() {
    let noise = prop::sample::select(&[0.0, 0.0, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.3][..]);
    let points = prop::collection::vec((within(1.0), within(1.0)), 0..200);
    let cases = (points, 1..5u8, noise, within(1.0), rotation::<D>(), within(3.0), -3.0..3.0f32);
    for_all(cases, |(points, steps, noise, thinness, rotation, shift, exponent)| {
        let (steps, scale) = (f32::from(steps), 10.0f32.powf(exponent));
        let stretch = vector::<D::Vector>(thinness.map(|x| 10.0f32.powf(-2.0 * max(x, 0.0))));
        let simplex =
            (0..=D::AXES).map(|axis| D::Vector::from_fn(|at| f32::from(u8::from(at == axis))));
        let cloud = points.iter().map(|&(at, shake)| {
            vector::<D::Vector>(at.map(|x| (x * steps).round() / steps))
                + vector::<D::Vector>(shake) * noise
        });
        let points: Vec<_> = cloud
            .chain(simplex)
            .map(|at| (rotation.apply(at * stretch) + vector(shift)) * scale)
            .collect();
        let words = hull::<D>(&points).unwrap();
        let solid = solid::<D>(&words);
        for &point in &points {
            assert!(solid.project_point(&Pose::IDENTITY, point).distance < 1e-4 * scale);
        }
        solid.geometry().unwrap().edges(|ends| {
            for end in ends {
                assert!(points.iter().any(|&point| (point - end).length() < 1e-5 * scale));
                assert!(solid.project_point(&Pose::IDENTITY, end).distance > -1e-4 * scale);
            }
        });
    });
}

fn a_flat_or_empty_cloud_is_refused<D: Twin>() {
    let cube = corners(D::Vector::splat(1.0));
    let tilt = D::Rotation::from_turn(vector([0.3, 0.5, 0.7]));
    let flat: Vec<_> =
        cube.iter().map(|&at| tilt.apply(at - D::Vector::axis(1) * at.get(1))).collect();
    let tiny = corners(D::Vector::splat(1e-23));
    for points in [&cube[..0], &cube[..1], &cube[..2], &flat, &tiny, &[cube[0]; 9]] {
        assert!(
            matches!(hull::<D>(points), Err(Error::OutOfRange { .. } | Error::Unsupported { .. })),
            "{points:?}"
        );
    }
}

fn extra_points_on_a_face_change_nothing<D: Twin>() {
    let mut points = corners(D::Vector::splat(0.5));
    points.extend((0..100u8).map(|at| {
        vector::<D::Vector>([f32::from(at % 10) / 9.0 - 0.5, 0.5, f32::from(at / 10) / 9.0 - 0.5])
    }));
    points.reverse();
    let words = hull::<D>(&points).unwrap();
    let (mass, mut edges) = (solid::<D>(&words).mass_properties(1.0), 0);
    assert_near(mass.mass, 1.0, 1e-6);
    assert_near(mass.center, Vector::ZERO, 1e-6);
    assert_near(last_moment::<D>(mass.inertia), 1.0 / 6.0, 1e-6);
    solid::<D>(&words).geometry().unwrap().edges(|_| edges += 1);
    assert_eq!(edges, [4, 12][D::AXES - 2]);
}

fn a_hull_of_too_many_vertices_is_refused_or_simplified<D: Twin>() {
    let on_sphere = |at: u16| {
        let (y, around) =
            (1.0 - (f32::from(at) + 0.5) / 200.0, Vec2::from_angle(2.399_963 * f32::from(at)));
        let flat = around * if D::AXES == 2 { 1.0 } else { (1.0 - y * y).sqrt() };
        vector::<D::Vector>([flat.x, flat.y, y])
    };
    let points: Vec<_> = (0..400).map(on_sphere).collect();
    assert!(hull::<D>(&points).unwrap_err().to_string().contains("simplified"));
    let ball = Shape::<D>::ball(1.0).mass_properties(1.0).mass;
    for (most, share) in [(255, 0.96), (64, 0.85)] {
        let words = built(&Hull::<D>::new(&points).simplified(most), 64 + 40 * most).unwrap();
        assert!((share * ball..ball).contains(&solid::<D>(&words).mass_properties(1.0).mass));
    }
}

#[test]
fn a_needle_has_the_volume_of_a_pyramid() {
    // A right triangle with legs of 0.3 and 0.4 m across the diagonal, and a tip far along that.
    let along = Vec3::ONE.normalize();
    let (u, v) = along.any_orthonormal_pair();
    for length in [1.0, 30.0, 1000.0] {
        let points = [along * -length, Vec3::ZERO, u * 0.3, v * 0.4];
        let mass = |radius| {
            let words = built(&Hull::<D3>::new(&points).rounded(radius), 400).unwrap();
            solid::<D3>(&words).mass_properties(1.0).mass
        };
        assert_near(mass(0.0), 0.02 * length, 0.0002 * length);
        // Rounding adds at least the area of the long faces, times the radius.
        assert!(mass(0.05) > (0.02 + 0.6 * 0.05) * length);
    }
}

fn a_rounded_hull_weighs_as_a_rounded_box<D: Twin>() {
    let half = vector::<D::Vector>([0.5, 0.2, 0.8]);
    for radius in [0.01, 0.1, 0.5, 3.0] {
        let words = built(&Hull::<D>::new(&corners(half)).rounded(radius), 400).unwrap();
        let found = solid::<D>(&words).mass_properties(1.0);
        let shape = Shape::<D>::rounded_cuboid(half, radius);
        // By counting the cells of a grid that lie inside.
        let (cells, reach) =
            (if D::AXES == 2 { 1000usize } else { 150 }, half + D::Vector::splat(radius));
        let (mut volume, mut moment, cell) =
            (0.0, 0.0, f64::from((reach * (2.0 / cells as f32)).fold(|a, b| a * b)));
        for index in 0..cells.pow(D::AXES as u32) {
            let at = D::Vector::from_fn(|axis| {
                ((index / cells.pow(axis as u32) % cells) as f32 + 0.5) / cells as f32
            }) * reach;
            if (at - half).upper(Vector::ZERO).length() < radius {
                volume += cell;
                moment += cell * f64::from(at.get(0).powi(2) + at.get(1).powi(2));
            }
        }
        for (mass, share) in [(shape.mass_properties(1.0), 0.002), (found, 0.01)] {
            assert_near(mass.mass, volume as f32, share * volume as f32);
            assert_near(last_moment::<D>(mass.inertia), moment as f32, 2.0 * share * moment as f32);
        }
    }
}

fn flaw<T>(result: Result<T, Error>) -> Option<(&'static str, u32, Flaw)> {
    let Err(Error::BadElement { what, index, flaw, .. }) = result else { return None };
    Some((what, index, flaw))
}

fn a_bad_element_is_named<D: Twin>() {
    let good = corners(D::Vector::splat(1.0));
    for (bad, kind) in
        [(f32::NAN, Flaw::NotFinite), (f32::INFINITY, Flaw::NotFinite), (1e20, Flaw::TooFar)]
    {
        let mut points = good.clone();
        points[3] = D::Vector::splat(bad);
        assert_eq!(flaw(hull::<D>(&points)), Some(("points", 3, kind)));
        assert_eq!(flaw(D::mesh(&points, &[[0, 1, 2]], false)), Some(("vertices", 3, kind)));
    }
    let error = D::mesh(&good, &[[0, 1, 2], [0, 99, 2]], false);
    assert_eq!(flaw(error), Some((["segments", "triangles"][D::AXES - 2], 1, Flaw::BadIndex)));
    assert!(D::mesh(&good, &[], false).is_err() && D::mesh(&good, &[[1, 1, 1]], false).is_err());
}

#[test]
fn bad_outlines_heights_and_materials_are_named() {
    let bow = [Vec2::ZERO, Vec2::ONE, Vec2::X, Vec2::Y];
    assert!(matches!(
        flaw(built(&Outline::new(&bow), 512)),
        Some(("points", 0 | 2, Flaw::CrossesItself))
    ));
    let field = HeightField::profile(&[0.0, 1.0, f32::NAN], 1.0);
    assert_eq!(flaw(built(&field, 512)), Some(("heights", 2, Flaw::NotFinite)));
    let ice = Material::new(0.0, 0.0);
    assert_eq!(
        flaw(built(&Mesh::chain(&bow).materials(&[ice], &[0, 1, 0]), 512)).map(|it| (it.1, it.2)),
        Some((1, Flaw::BadIndex))
    );
    let wild = [ice, Material::new(0.5, 2.0)];
    assert_eq!(
        flaw(built(&Mesh::chain(&bow).materials(&wild, &[0; 3]), 512)),
        Some(("materials", 1, Flaw::OutOfRange))
    );
    assert!(built(&Mesh::chain(&bow).materials(&[ice], &[0]), 512).is_err());
    assert!(built(&HeightField::new(&[0.0; 7], 3, [1.0; 2]), 512).is_err());
    assert!(built(&HeightField::new(&[0.0; 4], 2, [1.0; 2]).holes(&[true]), 512).is_err());
}

fn too_few_words_are_an_error<D: Twin>() {
    let points = corners(D::Vector::splat(1.0));
    let whole = hull::<D>(&points);
    for room in 0..400 {
        let result = built(&Hull::<D>::new(&points), room);
        assert!(result == whole || result == Err(Error::Full(Capacity::Words)));
    }
}

#[test]
fn any_input_is_built_or_refused() {
    for_all(prop::collection::vec(any::<u8>(), 0..80), |bytes| crate::any_input::run(&bytes));
}

#[test]
fn an_outline_that_is_inside_out_within_its_rounding_is_refused() {
    let near = [[0.0, -1.0], [3.0, -2.0], [3.0, 3.0], [386.0, 386.0], [-2.0, 0.0], [1.0, 1.0]];
    let mut points = near.map(|point| Vec2::from(point) * 777.7).to_vec();
    points.push(Vec2::new(-777.7, -1e9));
    assert!(built(&Outline::new(&points), 1000).is_err());
}

#[test]
fn any_points_make_an_outline_or_an_error() {
    let point = (0..6u8, 0..6u8).prop_map(|(x, y)| Vec2::new(x.into(), y.into()));
    for_all(prop::collection::vec(point, 0..9), |points| {
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let area = edges.map(|(a, b)| 0.5 * a.perp_dot(*b)).sum::<f32>().abs();
        match built(&Outline::new(&points), 128 * points.len()) {
            Ok(words) => assert_near(solid::<D2>(&words).mass_properties(1.0).mass, area, 1e-4),
            Err(error) => assert_ne!(error, Error::Full(Capacity::Words)),
        }
    });
}

fn damaged_words_are_refused_or_harmless<D: Twin>() {
    let points = corners(vector::<D::Vector>([1.0, 0.5, 0.7]));
    let facets: Vec<_> = (0..24)
        .map(|at| [at, at / 2 + 1, at / 4 + 2].map(|index| index % points.len() as u32))
        .collect();
    let mut samples = vec![hull::<D>(&points).unwrap(), D::mesh(&points, &facets, false).unwrap()];
    samples.extend(stored::<D>().into_iter().map(<[u32]>::to_vec));
    let word = prop_oneof![0..40u32, any::<u32>(), Just(u32::MAX), Just(f32::NAN.to_bits())];
    for_all(
        (prop::sample::select(samples), any::<prop::sample::Index>(), word),
        |(mut words, at, word)| {
            *at.get_mut(&mut words) = word;
            assert!(Geometry::<D>::from_words(&words[..at.index(words.len())]).is_err());
            let Ok(geometry) = Geometry::<D>::from_words(&words) else { return };
            let (solid, brick) =
                (Solid::from(geometry), Solid::from(Shape::cuboid(D::Vector::splat(0.3))));
            let (pose, from) = (Pose::IDENTITY, D::Vector::splat(2.0));
            let hits = [
                solid.cast_ray(&pose, from, from * -2.0),
                brick.cast(&Pose::at(from), from * -2.0, &solid, &pose),
            ];
            assert!(hits.iter().flatten().all(|hit| (0.0..=1.0).contains(&hit.fraction)));
            brick.contacts(&Pose::at(from * 0.3), &solid, &pose, 0.1, |manifold| {
                assert!(manifold.normal().length() < 1.01)
            });
            geometry.edges(|ends| assert!(ends.iter().all(|end| end.length().is_finite())));
        },
    );
}

/// Words in format 1, which every later release must open. Never edit these.
fn stored<D: Twin>() -> Vec<&'static [u32]> {
    const ALL: [&[&[u32]]; 2] = include!("format_1.in");
    ALL[D::AXES - 2].to_vec()
}

/// Each is a wedge or a slope that rises from y = 0 to y = 1 as x goes from 0 to 2.
#[test]
fn words_in_format_1_open() {
    fn check<D: Twin>(count: usize) {
        assert_eq!(stored::<D>().len(), count);
        for words in stored::<D>() {
            let hit = solid::<D>(words).cast_ray(
                &Pose::IDENTITY,
                vector([0.5, 2.0, 0.25]),
                D::Vector::axis(1) * -4.0,
            );
            assert_near(hit.unwrap().point.get(1), 0.25, 1e-6);
            assert_near(
                hit.unwrap().normal,
                vector::<D::Vector>([-1.0, 2.0, 0.0]) / 5.0f32.sqrt(),
                1e-6,
            );
        }
    }
    check::<D2>(4);
    check::<D3>(3);
}
