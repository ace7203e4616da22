//! Grids of places, and the meshes and hulls that several scenes are made of.

use std::f32::consts::TAU;

use bench_harness::{Geometry, Scene, Shape};
use glam::{Vec2, Vec3};

pub fn add_geometry(scene: &mut Scene, geometry: Geometry) -> Shape {
    scene.geometries.push(geometry);
    Shape::Geometry(scene.geometries.len() - 1)
}

pub fn add_hull(scene: &mut Scene, points: impl IntoIterator<Item = Vec3>) -> Shape {
    add_geometry(scene, Geometry::Hull(points.into_iter().map(Vec3::into).collect()))
}

pub fn add_compound(scene: &mut Scene, shapes: Vec<Shape>) -> Shape {
    scene.compounds.push(shapes);
    Shape::Compound(scene.compounds.len() - 1)
}

/// Whole-numbered places, row by row.
pub fn grid(columns: u16, rows: u16) -> impl Iterator<Item = Vec2> {
    (0..rows)
        .flat_map(move |row| (0..columns).map(move |column| Vec2::new(column.into(), row.into())))
}

/// Whole-numbered places, in level square layers from the lowest up.
pub fn layers(side: u16, count: u16) -> impl Iterator<Item = Vec3> {
    (0..count).flat_map(move |y| grid(side, side).map(move |at| Vec3::new(at.x, y.into(), at.y)))
}

/// The centres of a flush triangle of unit boxes, which stands on the origin.
pub fn triangle(base: u16) -> impl Iterator<Item = Vec3> {
    let rows = (0..base).map(move |row| (f32::from(row), base - row));
    rows.flat_map(|(row, length)| {
        grid(length, 1).map(move |at| Vec3::new(at.x - f32::from(length - 1) / 2.0, row + 0.5, 0.0))
    })
}

/// The corners of an upright regular prism between two `heights`.
pub fn prism(sides: u16, radius: f32, heights: [f32; 2]) -> impl Iterator<Item = Vec3> {
    grid(sides, 2).map(move |at| {
        let rim = radius * Vec2::from_angle(TAU * at.x / f32::from(sides));
        Vec3::new(rim.x, heights[at.y as usize], rim.y)
    })
}

/// So many cells along x and z about the origin, with a `height` for each vertex's place on the grid.
pub fn terrain([columns, rows]: [u16; 2], side: f32, height: impl Fn(Vec2) -> f32) -> Geometry {
    let vertex = |at: Vec2| {
        let flat = (at - 0.5 * Vec2::new(columns.into(), rows.into())) * side;
        [flat.x, height(at), flat.y]
    };
    let row = u32::from(columns) + 1;
    let firsts = grid(columns, rows).map(|at| at.y as u32 * row + at.x as u32);
    let triangles =
        firsts.flat_map(|at| [[at, at + row, at + 1], [at + 1, at + row, at + row + 1]]);
    Geometry::Mesh(grid(columns + 1, rows + 1).map(vertex).collect(), triangles.collect())
}

/// A ring about the z axis, of so many `cells` both round the ring and round its tube.
pub fn torus(cells: u16, ring_radius: f32, tube_radius: f32) -> Geometry {
    let vertex = |at: Vec2| {
        let [ring, tube] = (TAU * at / f32::from(cells)).to_array().map(Vec2::from_angle);
        (ring * (ring_radius + tube_radius * tube.x)).extend(tube_radius * tube.y).into()
    };
    let side = u32::from(cells);
    let index = |at: Vec2| at.y as u32 % side * side + at.x as u32 % side;
    let triangles = grid(cells, cells).flat_map(|at| {
        let [a, b, c, d] = [at, at + Vec2::X, at + Vec2::ONE, at + Vec2::Y].map(index);
        [[a, b, c], [a, c, d]]
    });
    Geometry::Mesh(grid(cells, cells).map(vertex).collect(), triangles.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_torus_is_closed_and_faces_outwards() {
        let Geometry::Mesh(vertices, triangles) = torus(64, 3.0, 1.0) else { unreachable!() };
        let corners = triangles.iter().map(|it| it.map(|at| Vec3::from(vertices[at as usize])));
        let volume: f32 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        assert!((volume / (TAU * 3.0 * TAU / 2.0) - 1.0).abs() < 0.01, "{volume}");
    }
}
