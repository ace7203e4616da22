//! The facets of a stored mesh or height field.

use super::facet::Facet;
use super::words::{Words, composite, field};
use ishigaki_core::math::Vector;
use ishigaki_core::{Dim, GeometryKind};

/// The material byte of a facet that is left out.
pub const HOLE: u8 = u8::MAX;
/// The facets of a block of a height field: two cells each way, or in 2D eight in a row.
pub const BLOCK: u32 = 8;

/// What a facet is made of. It takes the place of its collider's numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The Coulomb coefficient.
    pub friction: f32,
    /// Bounciness, from 0 to 1.
    pub restitution: f32,
    /// The torque that resists rolling, over the load times the radius.
    pub rolling_resistance: f32,
}

impl Material {
    /// With no rolling resistance.
    pub const fn new(friction: f32, restitution: f32) -> Self {
        Self { friction, restitution, rolling_resistance: 0.0 }
    }

    /// The same, with this rolling resistance.
    #[must_use]
    pub const fn with_rolling_resistance(self, rolling_resistance: f32) -> Self {
        Self { rolling_resistance, ..self }
    }
}

/// The samples of a height field, row by row.
#[derive(Clone, Copy)]
pub struct Grid<V> {
    pub columns: u32,
    pub rows: u32,
    pub spacing: V,
}

impl<V: Vector> Grid<V> {
    /// The cells along x and z.
    #[inline]
    pub fn cells(&self) -> [u32; 2] {
        [self.columns.saturating_sub(1), if V::AXES == 2 { 1 } else { self.rows.saturating_sub(1) }]
    }

    /// The cell of a facet in the block that starts at a cell, and which half of it.
    #[inline]
    pub fn cell_of(&self, [column, row]: [u32; 2], facet: u32) -> Option<([u32; 2], u32)> {
        let (x, z, half) =
            if V::AXES == 2 { (facet, 0, 0) } else { (facet / 2 % 2, facet / 4, facet % 2) };
        let cell = [column.checked_add(x)?, row.checked_add(z)?];
        (cell[0] < self.cells()[0] && cell[1] < self.cells()[1]).then_some((cell, half))
    }

    /// The index of half a cell, counted row by row.
    #[inline]
    pub fn index(&self, [column, row]: [u32; 2], half: u32) -> usize {
        (row as usize * self.cells()[0] as usize + column as usize) * (V::AXES - 1) + half as usize
    }

    /// The corners of half a cell, which face up.
    #[inline]
    pub fn corners(&self, [x, z]: [u32; 2], half: u32, height: impl Fn(usize) -> f32) -> [V; 3] {
        let sample = |x: u32, z: u32| {
            let y = height(z as usize * self.columns as usize + x as usize);
            V::from_fn(|axis| {
                [x as f32 * self.spacing.get(0), y, z as f32 * self.spacing.get(2)][axis]
            })
        };
        match (V::AXES, half) {
            (2, _) => [sample(x + 1, 0), sample(x, 0), sample(x, 0)],
            (_, 0) => [sample(x, z), sample(x, z + 1), sample(x + 1, z)],
            _ => [sample(x + 1, z + 1), sample(x + 1, z), sample(x, z + 1)],
        }
    }
}

/// A mesh or a height field. A *part* is the place of a facet in the order of the tree.
#[derive(Clone, Copy)]
pub struct Surface<'a, D: Dim> {
    words: Words<'a>,
    vertices: Words<'a>,
    items: &'a [[u32; 4]],
    grid: Option<Grid<D::Vector>>,
}

impl<'a, D: Dim> Surface<'a, D> {
    #[inline]
    pub fn new(words: Words<'a>) -> Self {
        let vertices = words.section(composite::VERTICES);
        let grid = (words.kind() == GeometryKind::HeightField).then(|| {
            let columns = words.word(field::COLUMNS);
            let rows = (vertices.0.len() as u32).checked_div(columns).unwrap_or(0);
            Grid { columns, rows, spacing: words.vector(field::SPACING) }
        });
        Self { words, vertices, items: words.section(composite::ITEMS).quads(), grid }
    }

    /// The parts of each item of the tree.
    #[inline]
    pub fn parts_per_item(&self) -> u32 {
        if self.grid.is_some() { BLOCK } else { 1 }
    }

    #[inline]
    pub fn is_one_sided(&self) -> bool {
        self.words.word(field::ONE_SIDED) != 0
    }

    /// A facet, unless it is a hole.
    #[inline]
    pub fn facet(&self, part: u32) -> Option<Facet<D>> {
        let Some(grid) = &self.grid else {
            let &[a, b, c, _] = self.items.get(part as usize)?;
            let vertex = |index: u32| self.vertices.vector((index as usize).wrapping_mul(D::AXES));
            return Some(Facet([vertex(a), vertex(b), vertex(c)]));
        };
        let (cell, half) = self.cell_of(grid, part)?;
        let is_hole = self.words.section(composite::MATERIALS).byte(grid.index(cell, half)) == HOLE;
        (!is_hole).then(|| Facet(grid.corners(cell, half, |sample| self.vertices.float(sample))))
    }

    #[inline]
    fn cell_of(&self, grid: &Grid<D::Vector>, part: u32) -> Option<([u32; 2], u32)> {
        let &[column, row, ..] = self.items.get((part / BLOCK) as usize)?;
        grid.cell_of([column, row], part % BLOCK)
    }

    /// The index of a facet as it was given.
    #[inline]
    pub fn source(&self, part: u32) -> Option<u32> {
        match &self.grid {
            None => self.items.get(part as usize).map(|item| item[3]),
            Some(grid) => {
                self.cell_of(grid, part).map(|(cell, half)| grid.index(cell, half) as u32)
            }
        }
    }

    pub fn material(&self, part: u32) -> Option<Material> {
        let index = self.words.section(composite::MATERIALS).byte(self.source(part)? as usize);
        let palette = self.words.section(composite::PALETTE).0.as_chunks::<3>().0;
        let [friction, restitution, rolling_resistance] =
            palette.get(usize::from(index))?.map(f32::from_bits);
        Some(Material { friction, restitution, rolling_resistance })
    }
}
