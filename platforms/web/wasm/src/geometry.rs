//! Hulls, outlines, meshes and height fields.

use crate::engine::{Error, Shape, World};
use crate::wire::{Get, Wire};
use crate::{D, Vector};
use alloc::vec::Vec;
use ishigaki::geometry::{HeightField, Hull, Material, Mesh};

impl Get for Material {
    fn get(wire: &mut Wire) -> Self {
        let mut material = Self::new(wire.get(), wire.get());
        options!(wire, material: with_rolling_resistance);
        material
    }
}

impl Get for u8 {
    fn get(wire: &mut Wire) -> Self {
        wire.get::<u32>() as Self
    }
}

/// Adds a mesh or a height field, with the options that they share.
macro_rules! add_surface {
    ($world:ident, $wire:ident, $surface:expr) => {{
        let mut surface = $surface;
        if $wire.get::<Option<bool>>() == Some(true) {
            surface = surface.one_sided();
        }
        let (materials, indices): (Option<Vec<_>>, Option<Vec<_>>) = ($wire.get(), $wire.get());
        if materials.is_some() || indices.is_some() {
            surface = surface
                .materials(materials.as_deref().unwrap_or(&[]), indices.as_deref().unwrap_or(&[]));
        }
        $world.add_geometry(&surface)
    }};
}

fn add_hull(world: &mut World, wire: &mut Wire) -> Result<Shape, Error> {
    let points: Vec<Vector> = wire.get();
    let mut hull = Hull::<D>::new(&points);
    options!(wire, hull: rounded, simplified);
    world.add_geometry(&hull)
}

fn add_mesh(world: &mut World, wire: &mut Wire) -> Result<Shape, Error> {
    let vertices: Vec<Vector> = wire.get();
    let indices =
        wire.get::<Option<Vec<u32>>>().unwrap_or_else(|| (0..vertices.len() as u32).collect());
    #[cfg(feature = "d3")]
    let (facets, rest) = (Mesh::new(&vertices, indices.as_chunks().0), indices.len() % 3);
    #[cfg(not(feature = "d3"))]
    let (facets, rest) = (Mesh::of_segments(&vertices, indices.as_chunks().0), indices.len() % 2);
    if rest > 0 {
        return Err(Error::unsupported("the last facet lacks a corner", "pass whole facets"));
    }
    add_surface!(world, wire, facets)
}

fn add_height_field(world: &mut World, wire: &mut Wire) -> Result<Shape, Error> {
    let heights: Vec<f32> = wire.get();
    #[cfg(feature = "d3")]
    let field = HeightField::new(&heights, wire.get(), [wire.get(), wire.get()]);
    #[cfg(not(feature = "d3"))]
    let field = HeightField::profile(&heights, wire.get());
    let holes: Option<Vec<bool>> = wire.get();
    add_surface!(world, wire, holes.as_deref().map_or(field, |holes| field.holes(holes)))
}

fn add(world: &mut World, wire: &mut Wire) -> Result<Shape, Error> {
    match wire.get::<u32>() {
        0 => add_hull(world, wire),
        1 => add_mesh(world, wire),
        #[cfg(not(feature = "d3"))]
        3 => world.add_geometry(&ishigaki::geometry::Outline::new(&wire.get::<Vec<_>>())),
        #[cfg(not(feature = "d3"))]
        4 => {
            let (points, closed): (Vec<_>, Option<bool>) = (wire.get(), wire.get());
            let chain = if closed == Some(true) { Mesh::closed_chain } else { Mesh::chain };
            add_surface!(world, wire, chain(&points))
        }
        _ => add_height_field(world, wire),
    }
}

exports! { |world, wire|
    fn add_geometry() {
        if let shape @ Shape::Geometry { id, .. } = add(world, wire)? {
            wire.note_geometry(shape);
            wire.put(id);
        }
    }
    fn geometries() {
        for shape in world.geometries() {
            if let Shape::Geometry { id, .. } = shape {
                wire.put(id);
            }
        }
    }
    fn remove_geometry() { world.remove_geometry(wire.get())? }
    fn facets() {
        let geometry = world.solid(wire.get())?.geometry().ok_or(Error::GeometryNotFound)?;
        #[cfg(feature = "d3")]
        geometry.triangles(|corners| _ = wire.put(corners));
        #[cfg(not(feature = "d3"))]
        geometry.edges(|ends| _ = wire.put(ends));
    }
}
