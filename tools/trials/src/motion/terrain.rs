//! Rough ground of triangles, or in 2D of segments: ridges, peaks and hollows at all angles.

use glam::DVec3;

use crate::rocks::noise;
use crate::solid::Dimension;

/// Along x, and in 3D along z.
const CELLS: u32 = 12;

/// A grid of random heights about the origin.
#[derive(Clone, Copy, Debug)]
pub struct Terrain {
    /// The side of a cell.
    pub cell: f64,
    /// How far a corner may be above or below y = 0.
    pub relief: f64,
    /// Chooses the heights.
    pub seed: u32,
}

impl Terrain {
    /// From the origin to each edge.
    pub fn half_width(&self) -> f64 {
        self.cell * f64::from(CELLS / 2)
    }

    fn corner(&self, dimension: Dimension, column: u32, row: u32) -> DVec3 {
        let row = if dimension == Dimension::Two { 0 } else { row };
        let along = |index| f64::from(index) * self.cell - self.half_width();
        let height = self.relief * noise(self.seed + row * (CELLS + 1) + column);
        dimension.vector(along(column), height, along(row))
    }

    /// The corners of each facet.
    pub fn facets(&self, dimension: Dimension) -> Vec<Vec<DVec3>> {
        let of_cell = |index: u32| {
            let at =
                |[x, z]: [u32; 2]| self.corner(dimension, index % CELLS + x, index / CELLS + z);
            let [a, b, c, d] = [[0, 0], [1, 0], [0, 1], [1, 1]].map(at);
            match dimension {
                Dimension::Two => vec![vec![a, b]],
                Dimension::Three => vec![vec![a, c, b], vec![b, c, d]],
            }
        };
        let rows = if dimension == Dimension::Two { 1 } else { CELLS };
        (0..CELLS * rows).flat_map(of_cell).collect()
    }

    /// The height of the ground under a point, if there is any.
    pub fn height(&self, dimension: Dimension, point: DVec3) -> Option<f64> {
        let [x, z] = [point.x, point.z].map(|along| (along + self.half_width()) / self.cell);
        let span = 0.0..f64::from(CELLS);
        let at = |right, back| self.corner(dimension, x as u32 + right, z as u32 + back).y;
        let (u, v) = (x.fract(), z.fract());
        (span.contains(&x) && span.contains(&z)).then(|| {
            if u + v < 1.0 {
                at(0, 0) * (1.0 - u - v) + at(1, 0) * u + at(0, 1) * v
            } else {
                at(1, 1) * (u + v - 1.0) + at(1, 0) * (1.0 - v) + at(0, 1) * (1.0 - u)
            }
        })
    }
}
