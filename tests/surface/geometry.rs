//! Hulls, outlines, meshes, height fields, cylinders and rounded boxes.

use crate::{DT, Outcome, assert_near};
use ishigaki::d3::{Body, Capacity, Error, Filter, Pose, Shape, Vec3, World};
use ishigaki::geometry::{
    Build, Geometry, GeometryId, GeometryKind, HeightField, Hull, Material, Mesh, Outline, Solid,
};
use ishigaki::{D3, Flaw, d2, d2::Vec2};

const CORNERS: [Vec3; 4] = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];

#[test]
fn solids_rest_on_surfaces_in_space() -> Outcome {
    let mut world = World::new();
    let vertices = [Vec3::ZERO, Vec3::Z * 20.0, Vec3::X * 20.0];
    let grass = Material::new(0.5, 0.0).with_rolling_resistance(0.1);
    assert_near(grass.friction + grass.restitution + grass.rolling_resistance, 0.6);
    let floors = [
        world.add_mesh(&vertices, &[[0, 1, 2]])?,
        world.add_geometry(
            &Mesh::new(&vertices, &[[0, 1, 2]]).one_sided().materials(&[grass], &[0]),
        )?,
        world.add_geometry(
            &HeightField::new(&[0.0; 4], 2, [20.0; 2])
                .holes(&[false])
                .one_sided()
                .materials(&[grass], &[0]),
        )?,
    ];
    let solids = [
        (world.add_hull(&CORNERS)?, 0.0),
        (world.add_geometry(&Hull::new(&CORNERS).rounded(0.2).simplified(8))?, 0.2),
        (Shape::cylinder(0.3, 0.5), 0.3),
        (Shape::rounded_cuboid(Vec3::splat(0.3), 0.1), 0.4),
    ];
    for (floor, (shape, height)) in
        floors.into_iter().flat_map(|floor| solids.map(|it| (floor, it)))
    {
        world.add_body(Body::fixed(floor))?;
        let body = world.add_body(Body::dynamic(shape).at(Vec3::new(2.0, 0.5, 2.0)))?;
        (0..60).try_for_each(|_| world.step(DT).map(drop))?;
        assert_near(world.body(body)?.position().y, height);
        assert_eq!(
            world.cast_ray(Vec3::splat(6.0), Vec3::Y * -9.0, Filter::SOLID)?.unwrap().facet,
            Some(0)
        );
        assert_eq!(world.remove_geometry(floor), Err(Error::GeometryInUse));
        world.clear();
    }
    world.remove_geometry(floors[0])?;
    assert_eq!(world.solid(floors[0]).err(), Some(Error::GeometryNotFound));
    let bad = world.add_mesh(&vertices, &[[0, 1, 3]]);
    assert!(matches!(bad, Err(Error::BadElement { index: 0, flaw: Flaw::BadIndex, .. })));
    Ok(())
}

#[test]
fn a_plane_world_with_no_heap_holds_geometry() -> Outcome {
    let mut world = d2::FixedWorld::<8, 32, 0, 16, 8, 6, 2048>::new();
    let points = [Vec2::ZERO, Vec2::X * 2.0, Vec2::splat(2.0), Vec2::ONE, Vec2::Y * 2.0];
    let words = Outline::new(&points).build(vec![0; 1024].leak())?.words();
    let shapes = [
        world.add_static_geometry(Geometry::from_words(words)?)?,
        world.add_geometry(&Geometry::from_words(words)?)?,
        world.add_geometry(&Mesh::chain(&points))?,
        world.add_geometry(&Mesh::closed_chain(&points))?,
        world.add_geometry(&Mesh::of_segments(&points, &[[2, 3]]))?,
        world.add_geometry(&HeightField::profile(&[0.0, 2.0], 2.0))?,
    ];
    for shape in shapes {
        let hit =
            world.solid(shape)?.cast_ray(&d2::Pose::IDENTITY, Vec2::new(1.5, 3.0), Vec2::Y * -3.0);
        assert_near(hit.unwrap().point.y, 1.5);
    }
    assert_eq!(world.add_hull(&points), Err(Error::Full(Capacity::Geometries)));
    assert_eq!(Outline::new(&points).build(&mut []).err(), Some(Error::Full(Capacity::Words)));
    Ok(())
}

#[test]
fn a_solid_answers_with_no_body() -> Outcome {
    let mut world = World::new();
    let shape = world.add_hull(&CORNERS)?;
    let Shape::Geometry { id, kind: GeometryKind::Hull, .. } = shape else { panic!() };
    assert_eq!(GeometryId::from_bits(id.to_bits()), id);
    let (solid, ball): (Solid<'_, D3>, _) = (world.solid(shape)?, Solid::from(Shape::ball(0.5)));
    let (here, below) = (Pose::IDENTITY, Pose::at(Vec3::new(0.2, -2.0, 0.2)));
    assert_near(solid.mass_properties(6.0).mass, 1.0);
    assert_near(solid.bounds(&here).union(ball.bounds(&below)).min.y, -2.5);
    assert_near(solid.project_point(&here, below.position).distance, 2.0);
    assert_near(solid.distance(&here, &ball, &below).distance, 1.5);
    assert!(solid.distance_within(&here, &ball, &below, 1.0).is_none());
    assert_near(ball.cast(&below, Vec3::Y * 3.0, &solid, &here).unwrap().fraction, 0.5);
    let (geometry, mut counts) = (solid.geometry().unwrap(), [0; 3]);
    solid.contacts(&here, &ball, &below, 2.0, |manifold| counts[0] += manifold.points().len());
    geometry.edges(|_| counts[1] += 1);
    geometry.triangles(|_| counts[2] += 1);
    assert_eq!(counts, [1, 6, 4]);
    assert!(!geometry.kind().is_surface());
    assert_near(geometry.mass_properties(6.0).mass, 1.0);
    Ok(())
}
