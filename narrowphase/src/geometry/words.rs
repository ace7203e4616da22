//! The layout of geometry: a header and five sections, all of 32-bit words.
//!
//! Reading never fails: what is out of range reads as zero or as empty.

use ishigaki_core::glam::Vec4;
use ishigaki_core::math::Vector;
use ishigaki_core::{Dim, GeometryKind};

/// The places of the header's fields. A vector takes three words, also in 2D.
pub mod field {
    /// See [`signature`](super::signature).
    pub const SIGNATURE: usize = 0;
    /// Where each section ends. The first starts after the header, and the last ends the geometry.
    pub const ENDS: usize = 1;
    /// A point well inside, and the radii of balls about it that fit inside and that hold all.
    pub const CENTER: usize = 6;
    pub const INNER_RADIUS: usize = 9;
    pub const RADIUS: usize = 10;
    /// The radius of a ball about the origin that holds all.
    pub const OUTER_RADIUS: usize = 11;
    /// The error of a coordinate.
    pub const GRAIN: usize = 12;

    // Of a hull or an outline:
    pub const ROUNDING: usize = 13;
    pub const VOLUME: usize = 14;
    pub const CENTROID: usize = 15;
    /// The three columns of the inertia of a unit mass.
    pub const INERTIA: usize = 18;

    // Of a mesh or a height field, in the same words:
    pub const ONE_SIDED: usize = 13;
    pub const COLUMNS: usize = 14;
    /// From one sample to the next, along x and z.
    pub const SPACING: usize = 15;
}

/// The sections of a hull.
pub mod hull {
    /// Blocks of four vertices, measured from the centre: all x, then all y, then in 3D all z.
    pub const VERTICES: usize = 0;
    /// Blocks of four faces: their normals likewise, then their distances from the centre.
    pub const PLANES: usize = 1;
    /// Where the corners of each face end.
    pub const FACES: usize = 2;
    /// The indices of the faces' vertices, a byte each, anticlockwise.
    pub const CORNERS: usize = 3;
}

/// The sections of geometry that has many parts.
pub mod composite {
    /// Of a mesh or a height field: friction, restitution and rolling resistance, for each material.
    pub const PALETTE: usize = 0;
    /// Of the same: a byte for each facet as it was given, which is its material or a hole.
    pub const MATERIALS: usize = 1;
    /// Of an outline: its pieces, each a whole hull.
    pub const PIECES: usize = 1;
    /// The vertices; of a height field, the heights.
    pub const VERTICES: usize = 2;
    /// What the leaves of the tree refer to, four words each. Of a mesh: three vertices, and the
    /// facet's index as it was given. Of a height field: the column and row of a block of cells. Of an
    /// outline: where a piece starts and ends.
    pub const ITEMS: usize = 3;
    /// The [nodes](super::super::tree) of the tree.
    pub const NODES: usize = 4;
}

pub const HEADER: usize = 27;
pub const SECTIONS: usize = 5;
const KINDS: [GeometryKind; 4] =
    [GeometryKind::Hull, GeometryKind::Outline, GeometryKind::Mesh, GeometryKind::HeightField];
const VERSION: u8 = 1;

/// The first word: from the low byte up, the kind, the dimension, the version and a `G`.
pub fn signature<D: Dim>(kind: GeometryKind) -> u32 {
    let kind = KINDS.iter().position(|&known| known == kind).unwrap_or(0);
    u32::from_le_bytes([kind as u8, D::AXES as u8, VERSION, b'G'])
}

#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a [u32]);

impl<'a> Words<'a> {
    #[inline]
    pub fn kind(self) -> GeometryKind {
        KINDS[self.word(field::SIGNATURE) as usize % KINDS.len()]
    }

    #[inline]
    pub fn word(self, index: usize) -> u32 {
        self.0.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub fn byte(self, index: usize) -> u8 {
        self.word(index / 4).to_le_bytes()[index % 4]
    }

    #[inline]
    pub fn float(self, index: usize) -> f32 {
        f32::from_bits(self.word(index))
    }

    #[inline]
    pub fn vector<V: Vector>(self, index: usize) -> V {
        let words = self.0.get(index..).and_then(|rest| rest.get(..V::AXES));
        words.map_or(V::ZERO, |words| V::from_fn(|axis| f32::from_bits(words[axis])))
    }

    #[inline]
    pub fn range(self, start: u32, end: u32) -> Self {
        Self(self.0.get(start as usize..end as usize).unwrap_or(&[]))
    }

    #[inline]
    pub fn section(self, index: usize) -> Self {
        let start = if index == 0 { HEADER as u32 } else { self.word(field::ENDS + index - 1) };
        self.range(start, self.word(field::ENDS + index))
    }

    /// The words by fours.
    #[inline]
    pub fn quads(self) -> &'a [[u32; 4]] {
        self.0.as_chunks().0
    }
}

/// Four floats.
#[inline(always)]
pub fn lanes([a, b, c, d]: [u32; 4]) -> Vec4 {
    Vec4::new(f32::from_bits(a), f32::from_bits(b), f32::from_bits(c), f32::from_bits(d))
}
