//! Lays out a mesh of triangles, or a chain of segments.

use super::materials::{Finish, NO_FACETS, write_extent};
use super::tree::{self, Item, no_bounds};
use super::writer::{Room, Writer};
use super::{Build, MOST_FACETS, check_len, check_points};
use crate::geometry::facet::Facet;
use crate::geometry::words::composite;
use crate::{Geometry, Material};
use ishigaki_core::glam::{Vec2, Vec3};
use ishigaki_core::math::Vector;
use ishigaki_core::{Aabb, D2, D3, Dim, Error, Flaw, GeometryKind};

/// The most facets in a leaf of the tree.
const LEAF_SIZE: usize = 4;

#[derive(Clone, Copy, Debug)]
enum Facets<'a> {
    /// The indices of each one's vertices.
    Listed(&'a [u32]),
    /// From each vertex to the next, and so many in all.
    Chained(usize),
}

/// A surface of triangles, or in 2D of segments, for fixed and kinematic bodies.
///
/// It is solid from both sides, unless it is [`one_sided`](Self::one_sided). Nothing snags where its
/// facets meet. Vertices need not be shared, and may lie on a neighbour's edge. Facets with no area and
/// repeats are left out, and the order of the rest does not matter.
///
/// There may be up to 16,777,216 facets. To build it takes at most 64 words, one for each coordinate,
/// and 16 for each facet, of which about 7 are usual.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Mesh<'a, D: Dim> {
    vertices: &'a [D::Vector],
    facets: Facets<'a>,
    finish: Finish<'a>,
}

impl<'a> Mesh<'a, D3> {
    /// Of `triangles`, each the indices of three `vertices`. Its front is where they go anticlockwise.
    pub const fn new(vertices: &'a [Vec3], triangles: &'a [[u32; 3]]) -> Self {
        Self { vertices, facets: Facets::Listed(triangles.as_flattened()), finish: Finish::PLAIN }
    }
}

impl<'a> Mesh<'a, D2> {
    /// Of `segments`, each the indices of two `vertices`. Its front is on the right, going from the
    /// first to the second with y up. So the front of a loop that goes anticlockwise is its outside.
    pub const fn of_segments(vertices: &'a [Vec2], segments: &'a [[u32; 2]]) -> Self {
        Self { vertices, facets: Facets::Listed(segments.as_flattened()), finish: Finish::PLAIN }
    }

    /// With a segment from each of the `vertices` to the next.
    pub const fn chain(vertices: &'a [Vec2]) -> Self {
        Self {
            vertices,
            facets: Facets::Chained(vertices.len().saturating_sub(1)),
            finish: Finish::PLAIN,
        }
    }

    /// A [`chain`](Self::chain) with one more segment, from its last vertex to its first.
    pub const fn closed_chain(vertices: &'a [Vec2]) -> Self {
        Self { vertices, facets: Facets::Chained(vertices.len()), finish: Finish::PLAIN }
    }
}

impl<'a, D: Dim> Mesh<'a, D> {
    /// Makes it solid only from the front. Rays, and bodies whose centre is behind a facet, pass.
    pub const fn one_sided(mut self) -> Self {
        self.finish.one_sided = true;
        self
    }

    /// Gives each facet the one of up to 255 `materials` that its place in `indices` names.
    pub const fn materials(mut self, materials: &'a [Material], indices: &'a [u8]) -> Self {
        self.finish.materials = Some((materials, indices));
        self
    }

    fn len(&self) -> usize {
        match self.facets {
            Facets::Listed(indices) => indices.len() / D::AXES,
            Facets::Chained(len) => len,
        }
    }

    #[inline]
    fn indices(&self, facet: usize) -> [u32; 3] {
        [0, 1, D::AXES - 1].map(|corner| match self.facets {
            Facets::Listed(indices) => indices.get(facet * D::AXES + corner).copied().unwrap_or(0),
            Facets::Chained(_) => ((facet + corner) % self.vertices.len()) as u32,
        })
    }

    #[inline]
    fn facet(&self, indices: [u32; 3]) -> Facet<D> {
        // Adding zero makes −0 the same as 0.
        let vertex = |index: u32| self.vertices.get(index as usize).map(|&at| at + D::Vector::ZERO);
        Facet(indices.map(|index| vertex(index).unwrap_or(D::Vector::ZERO)))
    }

    /// The indices of a facet in an order that depends only on where its corners are, and on its front
    /// if that matters.
    #[inline]
    fn canonical(&self, facet: usize) -> [u32; 3] {
        let indices = self.indices(facet);
        let places = self.facet(indices).0.map(|at| [at.get(0), at.get(1), at.get(2)]);
        let first =
            (1..D::AXES).fold(0, |least, at| if places[at] < places[least] { at } else { least });
        let [a, b, c] = [0, 1, D::AXES - 1].map(|step| (first + step) % D::AXES);
        let order = match (D::AXES, self.finish.one_sided) {
            (2, true) => [0, 1, 1],
            (3, false) if places[c] < places[b] => [a, c, b],
            _ => [a, b, c],
        };
        order.map(|corner| indices[corner % 3])
    }

    fn check(&self) -> Result<(), Error> {
        let what = if D::AXES == 2 {
            ["segments", "the number of segments"]
        } else {
            ["triangles", "the number of triangles"]
        };
        check_len(what[1], self.len(), 1, MOST_FACETS)?;
        check_len("the number of vertices", self.vertices.len(), 0, D::AXES * MOST_FACETS)?;
        check_points("vertices", self.vertices)?;
        if let Facets::Listed(indices) = self.facets
            && let Some(at) =
                indices.iter().position(|&index| index as usize >= self.vertices.len())
        {
            return Err(Error::bad_element(what[0], at / D::AXES, Flaw::BadIndex));
        }
        self.finish.check(self.len())
    }

    /// Fills `items` with the facets that count, in the order of the tree. Returns their number.
    fn list(&self, items: &mut [Item]) -> usize {
        let facets =
            || (0..self.len()).filter(|&source| !self.facet(self.indices(source)).is_degenerate());
        let all = facets()
            .map(|source| self.facet(self.indices(source)).bounds())
            .fold(no_bounds(), Aabb::union);
        let mut len = 0;
        for (item, source) in items.iter_mut().zip(facets()) {
            let facet = self.facet(self.canonical(source));
            // A digest of the corners orders the facets that share a code, and brings repeats together.
            let words = facet
                .0
                .into_iter()
                .flat_map(|at| (0..D::AXES).map(move |axis| at.get(axis).to_bits()));
            let digest = words.fold(0, |digest: u32, word| {
                (digest.rotate_left(13) ^ word).wrapping_mul(0x9e37_79b1)
            });
            (*item, len) = (tree::item(&facet.bounds(), &all, [digest, source as u32]), len + 1);
        }
        tree::sort(&mut items[..len]);
        let corners = |item: &Item| self.facet(self.canonical(item[3] as usize)).0;
        let mut kept = len.min(1);
        for index in 1..len {
            let (last, item) = (items[kept - 1], items[index]);
            if last[..3] != item[..3] || corners(&last) != corners(&item) {
                (items[kept], kept) = (item, kept + 1);
            }
        }
        kept
    }
}

impl<D: Dim> Build<D> for Mesh<'_, D> {
    fn build_in(&self, room: &mut dyn Room) -> Result<(Geometry<'static, D>, usize), Error> {
        self.check()?;
        let mut writer = Writer::new::<D>(room, 0, GeometryKind::Mesh)?;
        writer.reserve(
            self.finish.len(self.len(), false) + self.vertices.len() * D::AXES + 4 * self.len(),
        )?;
        self.finish.write(&mut writer, self.len(), 1, None)?;
        writer.append_vectors(self.vertices)?;
        writer.end_section(composite::VERTICES);
        let start = writer.len;
        let kept = self.list(writer.append(4 * self.len())?.as_chunks_mut().0);
        if kept == 0 {
            return Err(NO_FACETS);
        }
        writer.len = start + 4 * kept;
        let bounds = tree::write(&mut writer, start, LEAF_SIZE, &mut |_, item| {
            let indices @ [a, b, c] = self.canonical(item[3] as usize);
            *item = [a, b, c, item[3]];
            let facet = self.facet(indices);
            facet.bounds().grown(facet.grain())
        })?;
        write_extent(&mut writer, &bounds);
        Ok((Geometry::built(&[]), writer.len))
    }
}
