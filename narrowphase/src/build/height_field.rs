//! Lays out a height field.

use super::materials::{Finish, NO_FACETS, write_extent};
use super::tree::{self, no_bounds};
use super::writer::{Room, Writer};
use super::{Build, FARTHEST, MOST_FACETS, check_len, check_points};
use crate::geometry::facet::Facet;
use crate::geometry::surface::{BLOCK, Grid};
use crate::geometry::words::{composite, field};
use crate::{Geometry, Material};
use ishigaki_core::glam::{Vec2, Vec3};
use ishigaki_core::math::Vector;
use ishigaki_core::{Aabb, D2, D3, Dim, Error, GeometryKind};

/// The least distance between samples.
const LEAST_SPACING: f32 = 1e-6;

/// Terrain: heights over a regular grid, for fixed and kinematic bodies. It behaves as a
/// [`Mesh`](crate::Mesh) whose front is up, in a quarter of the memory.
///
/// The first sample is over the origin. *Cells* lie between the samples, and are counted row by row.
/// In 3D, cell `n` has the triangles `2n` and `2n + 1`, and the diagonal between them misses its first
/// corner. There may be up to 2,896 cells each way, or as many in all. To build it takes at most 64
/// words, and 12 for each sample, of which about 5 are usual.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct HeightField<'a, D: Dim> {
    heights: &'a [f32],
    columns: usize,
    spacing: D::Vector,
    holes: Option<&'a [bool]>,
    finish: Finish<'a>,
}

impl<'a> HeightField<'a, D3> {
    /// With `heights` in rows of `columns` that run along x. `spacing` is the distance between
    /// samples along x and along z.
    pub const fn new(heights: &'a [f32], columns: usize, [x, z]: [f32; 2]) -> Self {
        Self { heights, columns, spacing: Vec3::new(x, 1.0, z), holes: None, finish: Finish::PLAIN }
    }
}

impl<'a> HeightField<'a, D2> {
    /// With one row of `heights`, which are `spacing` apart along x.
    pub const fn profile(heights: &'a [f32], spacing: f32) -> Self {
        Self {
            heights,
            columns: heights.len(),
            spacing: Vec2::new(spacing, 1.0),
            holes: None,
            finish: Finish::PLAIN,
        }
    }
}

impl<'a, D: Dim> HeightField<'a, D> {
    /// Leaves out each cell whose place in `holes` is true.
    pub const fn holes(self, holes: &'a [bool]) -> Self {
        Self { holes: Some(holes), ..self }
    }

    /// Makes it solid only from above.
    pub const fn one_sided(mut self) -> Self {
        self.finish.one_sided = true;
        self
    }

    /// Gives each cell the one of up to 255 `materials` that its place in `indices` names.
    pub const fn materials(mut self, materials: &'a [Material], indices: &'a [u8]) -> Self {
        self.finish.materials = Some((materials, indices));
        self
    }

    fn checked_grid(&self) -> Result<Grid<D::Vector>, Error> {
        check_len("the number of heights", self.heights.len(), 2 * D::AXES - 2, MOST_FACETS)?;
        check_len("columns", self.columns, 2, self.heights.len() / (D::AXES - 1))?;
        if !self.heights.len().is_multiple_of(self.columns) {
            return Err(Error::unsupported(
                "the last row of heights is not full",
                "pass a multiple of columns",
            ));
        }
        let (columns, rows) = (self.columns as u32, (self.heights.len() / self.columns) as u32);
        for (axis, samples) in [(0, columns), (2, rows)].into_iter().take(D::AXES - 1) {
            Error::check_range(
                "spacing",
                self.spacing.get(axis),
                LEAST_SPACING,
                FARTHEST / samples as f32,
            )?;
        }
        check_points("heights", self.heights)?;
        Ok(Grid { columns, rows, spacing: self.spacing })
    }

    /// The bounds of the facets of the block that starts at a cell.
    fn block_bounds(&self, grid: &Grid<D::Vector>, block: [u32; 2]) -> Aabb<D> {
        let is_solid = |&(cell, _): &([u32; 2], u32)| {
            self.holes.and_then(|holes| holes.get(grid.index(cell, 0) / (D::AXES - 1)))
                != Some(&true)
        };
        let halves = (0..BLOCK).filter_map(|facet| grid.cell_of(block, facet)).filter(is_solid);
        let height = |sample: usize| self.heights.get(sample).copied().unwrap_or(0.0);
        let facets = halves.map(|(cell, half)| Facet::<D>(grid.corners(cell, half, height)));
        facets.map(|facet| facet.bounds().grown(facet.grain())).fold(no_bounds(), Aabb::union)
    }
}

impl<D: Dim> Build<D> for HeightField<'_, D> {
    fn build_in(&self, room: &mut dyn Room) -> Result<(Geometry<'static, D>, usize), Error> {
        let grid = self.checked_grid()?;
        let ([across, along], each) = (grid.cells(), D::AXES - 1);
        let cells = across as usize * along as usize;
        let side = if D::AXES == 2 { BLOCK } else { 2 };
        let blocks = across.div_ceil(side) as usize * along.div_ceil(side) as usize;
        check_len("the number of triangles or segments", blocks * BLOCK as usize, 1, MOST_FACETS)?;
        if self.holes.is_some_and(|holes| holes.len() != cells) {
            return Err(Error::unsupported(
                "the holes are too few or too many",
                "pass one for each cell between the samples",
            ));
        }
        self.finish.check(cells)?;

        let mut writer = Writer::new::<D>(room, 0, GeometryKind::HeightField)?;
        writer.reserve(
            self.finish.len(cells * each, self.holes.is_some()) + self.heights.len() + 4 * blocks,
        )?;
        writer.set(field::COLUMNS, grid.columns);
        writer.set_vector(field::SPACING, grid.spacing);
        self.finish.write(&mut writer, cells, each, self.holes)?;
        writer.append_vectors(self.heights)?;
        writer.end_section(composite::VERTICES);

        // Blocks are ordered by their place on the grid, whose side is taken to be a power of two.
        let place = |[x, z]: [u32; 2]| D::Vector::from_fn(|axis| [x, 0, z][axis] as f32);
        let all = Aabb::<D> {
            min: place([0; 2]),
            max: place([across.max(along).next_power_of_two(); 2]),
        };
        let steps = |len: u32| (0..len).step_by(side as usize);
        let firsts = steps(along).flat_map(|row| steps(across).map(move |column| [column, row]));
        let is_solid = |&block: &[u32; 2]| {
            self.holes.is_none() || self.block_bounds(&grid, block) != no_bounds()
        };
        let (start, mut kept) = (writer.len, 0);
        let items = writer.append(4 * blocks)?.as_chunks_mut().0;
        for (item, block) in items.iter_mut().zip(firsts.filter(is_solid)) {
            let own = Aabb { min: place(block), max: place(block.map(|cell| cell + 1)) };
            (*item, kept) = (tree::item(&own, &all, block), kept + 1);
        }
        if kept == 0 {
            return Err(NO_FACETS);
        }
        tree::sort(&mut items[..kept]);
        writer.len = start + 4 * kept;
        let bounds = tree::write(&mut writer, start, 1, &mut |_, item| {
            *item = [item[2], item[3], 0, 0];
            self.block_bounds(&grid, [item[0], item[1]])
        })?;
        write_extent(&mut writer, &bounds);
        Ok((Geometry::built(&[]), writer.len))
    }
}
