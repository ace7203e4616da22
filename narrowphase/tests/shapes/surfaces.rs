//! Meshes, height fields and outlines: solids of many parts.

use crate::scene::{assert_near, for_all, in_both_dimensions, rotation, vector, within};
use crate::specimen::{Recipe, Specimen, Twin, built, dot, solid};
use ishigaki_core::glam::{Vec2, Vec3};
use ishigaki_core::math::{Vector, min};
use ishigaki_core::{D2, D3, Pose, Shape};
use ishigaki_narrowphase::{HeightField, Outline, Solid};
use proptest::prelude::*;

in_both_dimensions!(a_mesh_answers_as_its_nearest_facet, a_one_sided_mesh_lets_rays_out);

fn a_mesh_answers_as_its_nearest_facet<D: Twin>() {
    let facet = (within(3.0), within(1.0), within(1.0));
    let cases = (prop::collection::vec(facet, 1..60), rotation::<D>(), within(4.0), within(8.0));
    for_all(cases, |(facets, rotation, from, travel)| {
        let corners = |&(at, u, v): &_| {
            [Vector::ZERO, vector(u), vector(v)]
                .map(|step: D::Vector| vector::<D::Vector>(at) + step)
        };
        let facets: Vec<_> = facets.iter().map(corners).collect();
        let indices: Vec<_> =
            (0..facets.len() as u32).map(|first| [0, 1, 2].map(|at| 3 * first + at)).collect();
        let words = D::mesh(facets.as_flattened(), &indices, false).unwrap();
        let (mesh, pose) = (solid::<D>(&words), Pose { position: Vector::ZERO, rotation });
        let each: Vec<_> = facets
            .iter()
            .map(|&it| Specimen::<D> { recipe: Recipe::Facet(it), pose, scale: 1.0 })
            .collect();
        let (from, travel) = (vector(from), vector(travel));

        let nearest =
            each.iter().map(|facet| D::distance(facet, &dot(from, 1.0))).fold(f32::MAX, min);
        assert_near(mesh.project_point(&pose, from).distance, nearest, 1e-4);

        let brick = Solid::from(Shape::cuboid(D::Vector::splat(0.2)));
        let ray = |target: &Solid<'_, D>| target.cast_ray(&pose, from, travel);
        let cast = |target: &Solid<'_, D>| brick.cast(&Pose::at(from), travel, target, &pose);
        let singles: Vec<_> = each.iter().map(Specimen::solid).collect();
        for query in [&ray as &dyn Fn(&Solid<'_, D>) -> Option<ishigaki_narrowphase::Hit<D>>, &cast]
        {
            let fraction = |target| query(target).map_or(2.0, |hit| hit.fraction);
            assert_near(fraction(&mesh), singles.iter().map(fraction).fold(2.0, min), 1e-4);
            if let Some(hit) = query(&mesh) {
                assert_near(fraction(&singles[hit.facet.unwrap() as usize]), hit.fraction, 1e-4);
            }
        }
    });
}

fn a_one_sided_mesh_lets_rays_out<D: Twin>() {
    // Its front is up in both dimensions.
    let corners = [[1.0, 0.0, -1.0], [-1.0, 0.0, -1.0], [0.0, 0.0, 1.0]].map(vector::<D::Vector>);
    let words = D::mesh(&corners, &[[0, 1, 2]], true).unwrap();
    let (floor, up, ball) = (solid::<D>(&words), D::Vector::axis(1), Solid::from(Shape::ball(0.1)));
    for (side, is_solid) in [(1.0, true), (-1.0, false)] {
        let (from, travel) = (up * side, up * (-2.0 * side));
        assert_eq!(floor.cast_ray(&Pose::IDENTITY, from, travel).is_some(), is_solid);
        assert_eq!(ball.cast(&Pose::at(from), travel, &floor, &Pose::IDENTITY).is_some(), is_solid);
        let mut touches = false;
        ball.contacts(&Pose::at(from * 0.09), &floor, &Pose::IDENTITY, 0.0, |_| touches = true);
        assert_eq!(touches, is_solid);
    }
}

#[test]
fn rays_on_each_vertex_edge_and_diagonal_of_a_height_field_hit() {
    let (columns, rows) = (13, 10);
    let height = |x: usize, z: usize| ((x * 7 + z * 13) % 11) as f32 * 0.37 - 2.0;
    let heights: Vec<_> =
        (0..columns * rows).map(|at| height(at % columns, at / columns)).collect();
    for spacing in [[1.0, 1.0], [0.1, 0.3], [37.7, 11.1]] {
        let words =
            built(&HeightField::new(&heights, columns, spacing), 64 + 12 * heights.len()).unwrap();
        for (x, z) in (0..2 * columns - 1).flat_map(|x| (0..2 * rows - 1).map(move |z| (x, z))) {
            // Half way between two samples, of which the diagonal's miss the cell's first corner.
            let expected = 0.5 * (height(x.div_ceil(2), z / 2) + height(x / 2, z.div_ceil(2)));
            let from = Vec3::new(x as f32 * 0.5 * spacing[0], 10.0, z as f32 * 0.5 * spacing[1]);
            let hit = solid::<D3>(&words).cast_ray(&Pose::IDENTITY, from, Vec3::Y * -20.0);
            assert_near(hit.unwrap().point.y, expected, 1e-4);
        }
    }
}

#[test]
fn a_height_field_has_its_holes_and_numbers_its_triangles() {
    let holes: Vec<_> = (0..12).map(|cell| cell % 5 == 1).collect();
    let words = built(&HeightField::new(&[0.0; 20], 5, [1.0, 2.0]).holes(&holes), 400).unwrap();
    for (cell, half) in (0..12u32).flat_map(|cell| [(cell, 0), (cell, 1)]) {
        let along = 0.25 + 0.5 * half as f32;
        let from = Vec3::new((cell % 4) as f32 + along, 1.0, 2.0 * ((cell / 4) as f32 + along));
        let hit = solid::<D3>(&words).cast_ray(&Pose::IDENTITY, from, Vec3::Y * -2.0);
        assert_eq!(
            hit.and_then(|hit| hit.facet),
            (!holes[cell as usize]).then_some(2 * cell + half)
        );
    }
}

/// Stars, and combs on a lattice, where many points lie in line.
fn outlines() -> impl Strategy<Value = Vec<Vec2>> {
    let star = prop::collection::vec(0.1..1.0f32, 3..80).prop_map(|radii| {
        let step = std::f32::consts::TAU / radii.len() as f32;
        radii
            .iter()
            .enumerate()
            .map(|(at, &radius)| Vec2::from_angle(at as f32 * step) * radius)
            .collect::<Vec<_>>()
    });
    let comb = prop::collection::vec((1..5u8, 1..5u8), 1..20).prop_map(|teeth| {
        let edge = |at: usize, height: f32| {
            [0.0, 0.125].map(|step| Vec2::new(at as f32 * 0.125 - 1.0 + step, height * 0.25))
        };
        let bottom = teeth.iter().enumerate().flat_map(|(at, tooth)| edge(at, -f32::from(tooth.0)));
        let top = teeth.iter().enumerate().flat_map(|(at, tooth)| edge(at, f32::from(tooth.1)));
        bottom.chain(top.rev()).collect()
    });
    (prop_oneof![star, comb], any::<bool>()).prop_map(|(mut points, is_clockwise)| {
        if is_clockwise {
            points.reverse();
        }
        points
    })
}

#[test]
fn an_outline_has_the_area_and_the_inside_of_its_polygon() {
    for_all((outlines(), within(1.0)), |(points, probe)| {
        let words = built(&Outline::new(&points), 128 * points.len()).unwrap();
        let edges = || points.iter().zip(points.iter().cycle().skip(1)).map(|(&a, &b)| (a, b));
        // Green's theorem.
        let sum = |term: fn(Vec2, Vec2) -> f32| {
            edges().map(|(a, b)| a.perp_dot(b) * term(a, b)).sum::<f32>()
        };
        let area = sum(|_, _| 0.5);
        let center = Vec2::new(sum(|a, b| a.x + b.x), sum(|a, b| a.y + b.y)) / (6.0 * area);
        let moment =
            sum(|a, b| a.dot(a) + a.dot(b) + b.dot(b)) / 12.0 - area * center.length_squared();
        let mass = solid::<D2>(&words).mass_properties(1.0);
        assert_near(mass.mass, area.abs(), 1e-4 * area.abs());
        assert_near(mass.center, center, 1e-4);
        assert_near(mass.inertia, moment.abs(), 1e-3 * moment.abs());

        let probe: Vec2 = vector(probe);
        let crosses = |&(a, b): &(Vec2, Vec2)| {
            (a.y > probe.y) != (b.y > probe.y)
                && probe.x < a.x + (probe.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        let to_edge = |(a, b): (Vec2, Vec2)| {
            probe.distance(a.lerp(
                b,
                ((probe - a).dot(b - a) / (a.distance_squared(b) + 1e-12)).clamp(0.0, 1.0),
            ))
        };
        let distance = edges().map(to_edge).fold(f32::MAX, min);
        let expected = if edges().filter(crosses).count() % 2 == 1 { -distance } else { distance };
        assert_near(
            solid::<D2>(&words).project_point(&Pose::IDENTITY, probe).distance,
            expected,
            1e-4,
        );
    });
}

/// At a saddle some ridge rises from the corner whichever way is up, so every facet's own contact is hidden.
#[test]
fn a_disk_that_cuts_into_a_saddle_is_pushed_out() {
    const THICKNESS: f32 = 0.004;
    for_all((rotation::<D3>(), 0.005f32..0.05, 0.05f32..0.5), |(rotation, rise, fall)| {
        let rim = [(1.0, rise, 0.0), (0.0, -fall, -1.0), (-1.0, rise, 0.0), (0.0, -fall, 1.0)];
        let corners: Vec<_> = rim.map(Vec3::from).into_iter().chain([Vec3::ZERO]).collect();
        let words =
            D3::mesh(&corners, &[0, 1, 2, 3].map(|at| [4, at, (at + 1) % 4]), false).unwrap();
        let disk = Solid::from(Shape::cylinder(THICKNESS, 0.1));
        let axis = rotation * Vec3::Y;
        let to_rim = (axis.y.abs() < 0.999).then(|| (axis * axis.y - Vec3::Y).normalize());
        let lowest = to_rim.unwrap_or(Vec3::ZERO) * 0.1 - axis * THICKNESS.copysign(axis.y);
        let pose = Pose { position: Vec3::NEG_Y * (0.4 * THICKNESS) - lowest, rotation };

        let mut is_held = false;
        disk.contacts(&pose, &solid::<D3>(&words), &Pose::IDENTITY, 0.0, |manifold| {
            is_held |= manifold.normal().y < -0.5 && manifold.separation() < 0.0;
        });
        assert!(is_held);
    });
}
