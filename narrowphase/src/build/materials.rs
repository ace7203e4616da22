//! What meshes and height fields share: materials, sides, and the rest of the header.

use super::check_len;
use super::writer::{Writer, put_byte};
use crate::Material;
use crate::geometry::facet::GRAIN;
use crate::geometry::surface::HOLE;
use crate::geometry::words::{composite, field};
use ishigaki_core::math::{Vector, max};
use ishigaki_core::{Aabb, Dim, Error, Flaw};

pub const NO_FACETS: Error =
    Error::unsupported("every facet is a hole, or has no extent", "pass at least one that has");

/// Whether a friction, a restitution and a rolling resistance are in the ranges that a collider has.
pub fn is_valid_material(numbers: [f32; 3]) -> bool {
    numbers.into_iter().zip([1e3, 1.0, 1e3]).all(|(number, most)| (0.0..=most).contains(&number))
}

/// What the facets of a surface are like.
#[derive(Clone, Copy, Debug)]
pub struct Finish<'a> {
    /// The materials, and the index of one for each facet or cell.
    pub materials: Option<(&'a [Material], &'a [u8])>,
    pub one_sided: bool,
}

impl Finish<'_> {
    pub const PLAIN: Self = Self { materials: None, one_sided: false };

    /// The words that [`write`](Self::write) adds for so many facets.
    pub fn len(&self, facets: usize, has_holes: bool) -> usize {
        let palette = self.materials.map_or(0, |(palette, _)| 3 * palette.len());
        palette + if self.materials.is_some() || has_holes { facets.div_ceil(4) } else { 0 }
    }

    pub fn check(&self, cells: usize) -> Result<(), Error> {
        let Some((palette, indices)) = self.materials else { return Ok(()) };
        check_len("the number of materials", palette.len(), 1, usize::from(HOLE))?;
        if indices.len() != cells {
            return Err(Error::unsupported(
                "the material indices are too few or too many",
                "pass one for each facet, or each cell of a height field",
            ));
        }
        if let Some(index) =
            palette.iter().position(|material| !is_valid_material(numbers(material)))
        {
            return Err(Error::bad_element("materials", index, Flaw::OutOfRange));
        }
        match indices.iter().position(|&index| usize::from(index) >= palette.len()) {
            Some(index) => Err(Error::bad_element("indices", index, Flaw::BadIndex)),
            None => Ok(()),
        }
    }

    /// Writes the first two sections, for `cells` of `each` facets.
    pub fn write(
        &self,
        writer: &mut Writer<'_>,
        cells: usize,
        each: usize,
        holes: Option<&[bool]>,
    ) -> Result<(), Error> {
        let (palette, indices) = self.materials.unwrap_or((&[], &[]));
        writer.set(field::ONE_SIDED, self.one_sided.into());
        for (words, material) in
            writer.append(3 * palette.len())?.as_chunks_mut().0.iter_mut().zip(palette)
        {
            *words = numbers(material).map(f32::to_bits);
        }
        writer.end_section(composite::PALETTE);
        if self.materials.is_some() || holes.is_some() {
            let bytes = writer.append((cells * each).div_ceil(4))?;
            for (facet, cell) in (0..cells * each).map(|facet| (facet, facet / each)) {
                let is_hole = holes.and_then(|holes| holes.get(cell)) == Some(&true);
                put_byte(
                    bytes,
                    facet,
                    if is_hole { HOLE } else { indices.get(cell).copied().unwrap_or(0) },
                );
            }
        }
        writer.end_section(composite::MATERIALS);
        Ok(())
    }
}

fn numbers(material: &Material) -> [f32; 3] {
    [material.friction, material.restitution, material.rolling_resistance]
}

/// Fills in the header of a surface that lies within `bounds`.
pub fn write_extent<D: Dim>(writer: &mut Writer<'_>, bounds: &Aabb<D>) {
    let farthest = bounds.min.abs().upper(bounds.max.abs());
    writer.set_vector(field::CENTER, (bounds.min + bounds.max) * 0.5);
    writer.set_float(field::RADIUS, 0.5 * (bounds.max - bounds.min).length());
    writer.set_float(field::OUTER_RADIUS, farthest.length());
    writer.set_float(field::GRAIN, GRAIN * farthest.fold(max));
}
