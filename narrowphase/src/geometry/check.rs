//! Checks words that come from outside, so that no query on them can hang or give a NaN.

use super::tree::{DEEPEST, LEAF, items, rows};
use super::words::{HEADER, SECTIONS, Words, composite, field, hull, signature};
use crate::build::{FARTHEST, MOST_FACETS, MOST_PIECES, MOST_VERTICES};
use ishigaki_core::{Dim, Error, GeometryKind};

/// The greatest number in a header: the volume of the largest hull.
const GREATEST: f32 = 1e30;

pub fn check<D: Dim>(words: Words<'_>) -> Result<(), Error> {
    if words.word(field::SIGNATURE) != signature::<D>(words.kind()) {
        return Err(Error::unsupported(
            "the words are not geometry of this dimension, or are from a newer release",
            "build the geometry again",
        ));
    }
    if is_sound::<D>(words) {
        Ok(())
    } else {
        Err(Error::unsupported("the geometry's words are cut short or damaged", "build it again"))
    }
}

fn within(words: &[u32], limit: f32) -> bool {
    words.iter().all(|&word| f32::from_bits(word).abs() <= limit)
}

fn is_sound<D: Dim>(words: Words<'_>) -> bool {
    let Some(header) = words.0.get(..HEADER) else { return false };
    let (ends, kind) = (&header[field::ENDS..][..SECTIONS], words.kind());
    let is_whole = ends[0] >= HEADER as u32
        && ends.is_sorted()
        && ends[SECTIONS - 1] as usize == words.0.len();
    let is_positive = |index: usize| words.float(index) > 0.0;
    let is_solid =
        || [field::INNER_RADIUS, field::GRAIN, field::VOLUME].into_iter().all(is_positive);
    is_whole
        && within(&header[field::CENTER..], GREATEST)
        && within(&header[field::CENTER..=field::ROUNDING], 8.0 * FARTHEST)
        && match kind {
            GeometryKind::Hull => is_solid() && is_hull::<D>(words),
            GeometryKind::Outline => D::AXES == 2 && is_solid() && is_composite::<D>(words),
            _ => is_composite::<D>(words),
        }
}

fn is_hull<D: Dim>(words: Words<'_>) -> bool {
    let [vertices, planes, faces, corners] =
        [hull::VERTICES, hull::PLANES, hull::FACES, hull::CORNERS]
            .map(|index| words.section(index).0);
    let is_unit = |face: usize| {
        let component =
            |axis: usize| Words(planes).float(4 * (face / 4 * (D::AXES + 1) + axis) + face % 4);
        Error::check_unit("", <D::Vector as ishigaki_core::math::Vector>::from_fn(component))
            .is_ok()
    };
    (4 * D::AXES..=(MOST_VERTICES + 1) * D::AXES).contains(&vertices.len())
        && (D::AXES + 1..=2 * MOST_VERTICES).contains(&faces.len())
        && planes.len() == faces.len().next_multiple_of(4) * (D::AXES + 1)
        && within(vertices, 4.0 * FARTHEST)
        && within(planes, 4.0 * FARTHEST)
        && (0..faces.len().next_multiple_of(4)).all(is_unit)
        && core::iter::once(&0).chain(faces).zip(faces).all(|(&start, &end)| {
            (D::AXES as u32..=MOST_VERTICES as u32).contains(&end.wrapping_sub(start))
                && end as usize <= 4 * corners.len()
        })
}

fn is_composite<D: Dim>(words: Words<'_>) -> bool {
    let (list, nodes) =
        (words.section(composite::ITEMS).quads(), words.section(composite::NODES).quads());
    let is_piece = |&[start, end, ..]: &[u32; 4]| {
        let piece = words.section(composite::PIECES).range(start, end);
        piece.kind() == GeometryKind::Hull && is_sound::<D>(piece)
    };
    let has_parts = match words.kind() {
        GeometryKind::Outline => list.len() <= MOST_PIECES && list.iter().all(is_piece),
        GeometryKind::HeightField => {
            let samples = words.section(composite::VERTICES).0.len();
            let reach = words.float(field::SPACING).abs() + words.float(field::SPACING + 2).abs();
            list.len() <= MOST_FACETS / super::surface::BLOCK as usize
                && reach * samples as f32 <= GREATEST
        }
        _ => list.len() <= MOST_FACETS,
    };
    let is_material =
        |material: &[u32; 3]| crate::build::is_valid_material(material.map(f32::from_bits));
    let mut next = [0; 2];
    has_parts
        && words.section(composite::PALETTE).0.as_chunks().0.iter().all(is_material)
        && within(words.section(composite::VERTICES).0, FARTHEST)
        && is_tree::<D>(nodes, 0, &mut next)
        && !list.is_empty()
        && next == [nodes.len() / rows::<D>(), list.len()]
}

/// Whether the nodes are in preorder from the `next` node and item on, which are moved past them.
fn is_tree<D: Dim>(nodes: &[[u32; 4]], depth: usize, next: &mut [usize; 2]) -> bool {
    let node = nodes.get(next[0] * rows::<D>()..).and_then(|rest| rest.get(..rows::<D>()));
    let Some([bounds @ .., children]) = node else { return false };
    next[0] += 1;
    depth < DEEPEST
        && within(bounds.as_flattened(), GREATEST)
        && children.iter().all(|&child| {
            if child & LEAF == 0 {
                return child as usize == next[0] && is_tree::<D>(nodes, depth + 1, next);
            }
            let first = next[1];
            next[1] += items(child).len();
            items(child).is_empty() || items(child).start as usize == first
        })
}
