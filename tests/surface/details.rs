//! The fields, variants and traits of geometry, stones, rows and contacts.

use crate::{DT, Outcome, assert_near};
use ishigaki::d2::Vec2;
use ishigaki::d3::{Axes, Body, Error, Pose, Shape, Vec3, World};
use ishigaki::geometry::{
    Distance, Geometry, GeometryId, GeometryKind, HeightField, Hit, Hull, Material, Mesh, Outline,
    Projection, Solid,
};
use ishigaki::masonry::{Arch, ArchHead, Building, Gables, Part, Side, Stone, Wall};
use ishigaki::stages::{
    Contact, Convex, ImpulseSolver, NarrowPhase, PairCache, Row, ShapePair, Solver,
};
use ishigaki::{D2, D3, Flaw, Growable, JointOr, d2, d3};
use std::fmt::{Debug, Display};
use std::hash::Hash;

const _: () = {
    const fn is_plain<T: Copy + Debug + Send + Sync>() {}
    const fn is_comparable<T: Clone + Debug + PartialEq + Send + Sync>() {}
    const fn is_key<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
    const fn is_reason<T: Display>() {}
    is_plain::<(Hull<'_, D3>, Mesh<'_, D3>, HeightField<'_, D3>, Outline<'_>)>();
    is_plain::<(Geometry<'_, D3>, Solid<'_, D3>, d3::Saving<'_>, d3::Loaded<'_>)>();
    is_plain::<(Material, Gables, Stone<D3>, d3::Spring, d3::Load, JointOr<D3, ()>)>();
    is_comparable::<(Material, Gables, Stone<D3>, d3::Spring, d3::Load, JointOr<D3, ()>)>();
    is_comparable::<(Building, d3::Ground, d3::ShapeContact, d2::CharacterSettings)>();
    is_key::<(d2::Combine, d3::Combine, d2::RefinementCap, d3::Unreadable, Axes, Flaw)>();
    is_key::<(GeometryId, GeometryKind, Side, ArchHead)>();
    is_key::<(d2::Axes, d2::Unreadable, d3::RefinementCap)>();
    is_plain::<(d2::Character, d2::CharacterInput, d2::Spring, d2::Load)>();
    is_reason::<Flaw>();
    is_reason::<d3::Unreadable>();
};

#[test]
fn a_solids_answers_have_names() {
    let (ball, here, above) = (Solid::from(Shape::ball(1.0)), Pose::IDENTITY, Vec3::Y * 3.0);
    let hit: Hit<D3> = ball.cast_ray(&here, above, -above).unwrap();
    let nearest: Projection<D3> = ball.project_point(&here, above);
    let gap: Distance<D3> = ball.distance(&here, &ball, &Pose::at(above));
    assert_eq!(hit.facet, None);
    assert_near(hit.point.y, 1.0);
    assert_near(nearest.distance, 2.0);
    assert_near(gap.distance, 1.0);
}

#[test]
fn shapes_tell_what_they_are() -> Outcome {
    let Shape::Cylinder { half_length, radius, .. } = Shape::cylinder(1.0, 2.0) else { panic!() };
    assert_eq!((half_length, radius), (1.0, 2.0));
    let rounded = Shape::rounded_cuboid(Vec3::ONE, 0.5);
    let Shape::RoundedCuboid { half_extents, radius, .. } = rounded else { panic!() };
    assert_eq!((half_extents, radius), (Vec3::ONE, 0.5));

    let mut world = d2::World::new();
    let arrow = [Vec2::ZERO, Vec2::new(2.0, 1.0), Vec2::Y * 2.0, Vec2::ONE];
    let mut ids = Vec::new();
    for (handle, expected) in [
        (world.add_geometry(&Outline::new(&arrow))?, GeometryKind::Outline),
        (world.add_geometry(&Mesh::chain(&arrow))?, GeometryKind::Mesh),
        (world.add_geometry(&HeightField::profile(&[0.0, 1.0], 1.0))?, GeometryKind::HeightField),
    ] {
        let d2::Shape::Geometry { id, kind, .. } = handle else { panic!() };
        let geometry = world.solid(handle)?.geometry().unwrap();
        assert_eq!((kind, Solid::from(geometry).geometry().unwrap().kind()), (expected, expected));
        assert!(ids.iter().all(|other: &GeometryId| other.index() != id.index()));
        ids.push(id);
    }
    assert!(ids.is_sorted());
    Ok(())
}

#[test]
fn bad_elements_are_named() {
    let mut world = d2::World::new();
    let bow_tie = [Vec2::ZERO, Vec2::new(2.0, 1.0), Vec2::X * 2.0, Vec2::Y * 2.0];
    let sticky = [Material::new(-1.0, 0.0)];
    for (answer, expected) in [
        (world.add_hull(&[Vec2::ZERO, Vec2::X, Vec2::NAN]), Flaw::NotFinite),
        (world.add_hull(&[Vec2::ZERO, Vec2::X, Vec2::MAX]), Flaw::TooFar),
        (world.add_geometry(&Outline::new(&bow_tie)), Flaw::CrossesItself),
        (world.add_geometry(&Mesh::chain(&bow_tie).materials(&sticky, &[0; 3])), Flaw::OutOfRange),
    ] {
        let Err(Error::BadElement { what, flaw, .. }) = answer else { panic!("{answer:?}") };
        assert!(flaw == expected && answer.unwrap_err().to_string().contains(what));
    }
}

#[test]
fn stones_become_bodies() -> Outcome {
    let brick = Wall::<D3>::new(2, 1).bricks()?.next().unwrap();
    let wedge = Arch::<D3>::semicircular(2.0, 0.4, 9).stones()?.last().unwrap();
    assert_eq!((Stone::from(brick).as_brick(), wedge.as_brick()), (Some(brick), None));
    assert!(wedge.part() == Part::Voussoir && wedge.course() > 0 && wedge.corners().len() == 8);
    assert_eq!(
        (wedge.position(), wedge.rotation()),
        (wedge.pose().position, wedge.pose().rotation)
    );

    let mut world = World::new();
    assert_eq!(world.stone_body(brick.into())?, Body::from(brick));
    assert_eq!(world.geometries().count(), 0);
    let keystone = world.stone_body(wedge)?;
    let keystone = world.add_body(keystone)?;
    assert_near(world.body(keystone)?.position().y, wedge.position().y);
    assert_eq!(world.geometries().count(), 1);
    Ok(())
}

#[test]
fn axes_combine_in_a_constant() {
    const UPRIGHT: Axes = Axes::ABOUT_X.union(Axes::ABOUT_Z);
    assert_eq!(UPRIGHT, Axes::ABOUT_Z | Axes::ABOUT_X);
}

#[test]
fn a_solver_can_read_rows_and_contacts() {
    let row = Row::<D2>::along_each([Vec2::X, Vec2::Y], 0.0).sprung(3.0, 4.0).bundled(2);
    let Row { external, stiffness, viscosity, swings, bundle, .. } = row;
    assert_eq!((external, stiffness, viscosity, swings, bundle), (Vec2::ONE, 3.0, 4.0, false, 2u8));

    let solver = ImpulseSolver::<D2, Growable>::new();
    assert!(solver.compliance() > 0.0 && solver.compliance() < DT);

    let (ball, poses) = (d2::Shape::ball(1.0), [Vec2::ZERO, Vec2::X * 2.0].map(d2::Pose::at));
    let manifold = Convex.collide(&ShapePair::new([&ball; 2], poses), &mut PairCache::default());
    let mut contact = Contact::<D2>::new([0, 1]);
    contact.set_manifold(&manifold, poses[1].position);
    assert_near(contact.friction_point().x, 1.0);
}
