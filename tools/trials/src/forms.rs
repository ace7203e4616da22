//! The shapes that the engine makes differently in each dimension.

use glam::DVec3;
use ishigaki::geometry::Mesh;
use ishigaki::{D2, D3, Dim, Error, Growable, Shape, World};

use crate::rocks::noise;
use crate::scene::Scene;
use crate::stage::narrow;

/// The most cells of a mesh, each way.
const MOST_CELLS: f64 = 200.0;

pub trait Forms: Dim {
    /// In 2D, its side view.
    fn cylinder(half_length: f32, radius: f32) -> Shape<Self>;

    /// The top of a scene's ground, in the ground's own frame.
    fn top_as_mesh(world: &mut World<Self, Growable>, scene: &Scene) -> Result<Shape<Self>, Error>;

    /// A mesh of convex faces, each given by its corners in order; in 2D, by its two ends.
    fn mesh(world: &mut World<Self, Growable>, faces: &[&[DVec3]]) -> Result<Shape<Self>, Error>;
}

/// The vertices of an uneven grid over the ground, row by row, and how many are in a row. Its cells are
/// about as long as the first piece.
fn grid<D: Dim>(scene: &Scene) -> (Vec<D::Vector>, u32) {
    let half = scene.fixtures[0].shape.core().0;
    let cells = (2.0 * half.x / scene.pieces[0].solid.shape.length()).clamp(2.0, MOST_CELLS) as u32;
    let along = |step: u32, seed: u32| {
        let shake = if step.is_multiple_of(cells) { 0.0 } else { 0.2 * noise(seed) };
        2.0 * (f64::from(step) + shake) / f64::from(cells) - 1.0
    };
    let row = cells + 1;
    let vertex =
        |at: u32| half * DVec3::new(along(at % row, 2 * at), 1.0, along(at / row, 2 * at + 1));
    ((0..row.pow(D::AXES as u32 - 1)).map(|at| narrow(vertex(at))).collect(), row)
}

impl Forms for D2 {
    fn cylinder(half_length: f32, radius: f32) -> Shape<Self> {
        Shape::cuboid([radius, half_length].into())
    }

    fn top_as_mesh(world: &mut World<Self, Growable>, scene: &Scene) -> Result<Shape<Self>, Error> {
        world.add_geometry(&Mesh::chain(&grid::<Self>(scene).0))
    }

    fn mesh(world: &mut World<Self, Growable>, faces: &[&[DVec3]]) -> Result<Shape<Self>, Error> {
        let ends: Vec<_> = faces.concat().into_iter().map(narrow).collect();
        let segments: Vec<_> = (0..faces.len() as u32).map(|at| [2 * at, 2 * at + 1]).collect();
        world.add_geometry(&Mesh::of_segments(&ends, &segments))
    }
}

impl Forms for D3 {
    fn cylinder(half_length: f32, radius: f32) -> Shape<Self> {
        Shape::cylinder(half_length, radius)
    }

    fn top_as_mesh(world: &mut World<Self, Growable>, scene: &Scene) -> Result<Shape<Self>, Error> {
        let (vertices, row) = grid::<Self>(scene);
        let firsts = (0..row * (row - 1)).filter(|at| at % row < row - 1);
        let halves =
            firsts.flat_map(|at| [[at, at + row, at + 1], [at + 1, at + row, at + row + 1]]);
        world.add_mesh(&vertices, &halves.collect::<Vec<_>>())
    }

    fn mesh(world: &mut World<Self, Growable>, faces: &[&[DVec3]]) -> Result<Shape<Self>, Error> {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for face in faces {
            let first = vertices.len() as u32;
            vertices.extend(face.iter().map(|&corner| narrow::<Self::Vector>(corner)));
            triangles.extend((first + 2..vertices.len() as u32).map(|at| [first, at - 1, at]));
        }
        world.add_mesh(&vertices, &triangles)
    }
}
