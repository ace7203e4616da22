//! Lays out a polygon that may be concave.

use super::decomposition::{NO_AREA, Rings, point, ring};
use super::lattice::Lattice;
use super::moments::Moments;
use super::quickhull::{Cloud, FLAT_CLOUD};
use super::tree::{self, no_bounds};
use super::writer::{Room, Writer};
use super::{Build, MOST_PIECES, MOST_VERTICES, check_len, check_points, hull};
use crate::geometry::words::{HEADER, SECTIONS, Words, composite, field};
use crate::{Geometry, Solid};
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::{Vector, max, min};
use ishigaki_core::storage::{Buffer, Inline};
use ishigaki_core::{Aabb, D2, Error, GeometryKind, Pose};

/// The most points of an outline.
const MOST_POINTS: usize = 1024;
/// The most corners of one piece.
const MOST_CORNERS: usize = MOST_VERTICES;

/// A solid polygon that may be concave, for bodies of any kind. It is cut into convex pieces, and
/// nothing snags where they meet.
///
/// The points may go round it either way, and may repeat or lie in line, but its edges must not cross
/// or touch. It has no holes. There may be up to 1,024 points, and 256 pieces of up to 255 corners. To
/// build it takes at most 128 words for each point.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Outline<'a> {
    points: &'a [Vec2],
}

impl<'a> Outline<'a> {
    /// With an edge from each of the `points` to the next, and from the last to the first.
    pub const fn new(points: &'a [Vec2]) -> Self {
        Self { points }
    }

    /// Writes the pieces and the rim, and leaves the header's extent and mass to come.
    fn write_pieces(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        // Scratch: the indices of the rim's points, and the rings.
        let (rim_room, scratch) = (self.points.len(), 16 * self.points.len());
        let (rim, corners) = writer.append(scratch)?.split_at_mut(rim_room);
        let mut rings = Rings::new(self.points, corners.as_chunks_mut().0)?;
        let rim_len = rings.len;
        rings.cut(MOST_PIECES)?;
        let len = rings.len;
        let firsts = corners.as_chunks().0.iter().take(rim_len);
        rim.iter_mut().zip(firsts).for_each(|(slot, corner)| *slot = point(corner) as u32);

        for first in 0..len {
            let corners = writer.tail(HEADER + rim_room).as_chunks().0.get(..len).unwrap_or(&[]);
            if ring(corners, first).any(|corner| corner < first) {
                continue;
            }
            let mut piece = Inline::<u16, MOST_CORNERS>::EMPTY;
            if !ring(corners, first).all(|corner| piece.push(point(&corners[corner]) as u16)) {
                return Err(Error::unsupported(
                    "a convex piece of the outline has over 255 corners",
                    "give it fewer",
                ));
            }
            let cloud =
                Cloud { len: piece.len(), at: &|index| self.points[usize::from(piece[index])] };
            let mut nested = writer.nested::<D2>(GeometryKind::Hull)?;
            match hull::write::<D2>(&mut nested, &cloud, 0.0, None) {
                Ok(()) => writer.len += nested.len,
                // It is no wider than its rounding.
                Err(FLAT_CLOUD) => {}
                Err(error) => return Err(error),
            }
        }
        let pieces_end = writer.len - scratch;
        for corner in 0..rim_len {
            let index = writer.words().word(HEADER + corner) as usize;
            writer.append_vectors(self.points.get(index..=index).unwrap_or(&[]))?;
        }
        writer.discard(HEADER, scratch);
        writer.set(field::ENDS + composite::PALETTE, HEADER as u32);
        writer.set(field::ENDS + composite::PIECES, pieces_end as u32);
        writer.end_section(composite::VERTICES);
        Ok(())
    }
}

/// Where each piece starts and ends in their section, and the piece.
fn pieces(words: Words<'_>) -> impl Iterator<Item = ([u32; 2], Words<'_>)> {
    let (section, mut start) = (words.section(composite::PIECES), 0);
    core::iter::from_fn(move || {
        let end = start + section.word(start as usize + field::ENDS + SECTIONS - 1);
        let range = [core::mem::replace(&mut start, end), end];
        (range[0] < end).then(|| (range, section.range(range[0], end)))
    })
}

fn bounds(piece: Words<'_>) -> ishigaki_core::Aabb<D2> {
    Solid::from(Geometry::built(piece.0)).bounds(&Pose::IDENTITY).grown(piece.float(field::GRAIN))
}

/// Fills in the header from the pieces and the rim.
fn write_header(writer: &mut Writer<'_>) -> Result<(), Error> {
    let words = writer.words();
    let section = words.section(composite::VERTICES);
    let count = section.0.len() / 2;
    let rim =
        || (0..count).map(|at| [at, (at + 1) % count].map(|at| section.vector::<Vec2>(2 * at)));
    let lattice = Lattice::over(rim().map(|[from, _]| from)).ok_or(NO_AREA)?;
    let inner = |piece: &Words<'_>| piece.float(field::INNER_RADIUS);
    let fattest = pieces(words)
        .map(|(_, piece)| piece)
        .reduce(|a, b| if inner(&b) > inner(&a) { b } else { a });
    let (center, inner_radius) =
        fattest.map(|piece| (piece.vector(field::CENTER), inner(&piece))).ok_or(NO_AREA)?;
    let mut moments = Moments::<D2>::new(center, lattice.size);
    rim().for_each(|[from, to]| moments.add([from, to, to]));
    let perimeter = rim().map(|[from, to]| Vector::length(to - from)).sum::<f32>();
    let farthest =
        |from: Vec2| rim().fold(0.0, |most, [at, _]| max(most, Vector::length(at - from)));
    let [radius, outer_radius] = [center, Vec2::ZERO].map(farthest);

    // Its edges were tested on the lattice, so they may still cross where it is no wider than that.
    let area = moments.write(writer).ok_or(NO_AREA)?;
    // Thin limbs need finer tolerances than the fattest piece would give.
    let mean_thickness = 2.0 * area / perimeter;
    writer.set_vector(field::CENTER, center);
    writer.set_float(field::INNER_RADIUS, min(inner_radius, mean_thickness));
    writer.set_float(field::RADIUS, radius);
    writer.set_float(field::OUTER_RADIUS, outer_radius);
    writer.set_float(field::GRAIN, lattice.grain);
    Ok(())
}

impl Build<D2> for Outline<'_> {
    fn build_in(&self, room: &mut dyn Room) -> Result<(Geometry<'static, D2>, usize), Error> {
        check_len("the number of points", self.points.len(), 3, MOST_POINTS)?;
        check_points("points", self.points)?;
        let mut writer = Writer::new::<D2>(room, 0, GeometryKind::Outline)?;
        self.write_pieces(&mut writer)?;
        write_header(&mut writer)?;

        let (start, count) = (writer.len, pieces(writer.words()).count());
        writer.append(4 * count)?;
        let (done, items) = writer.tail(0).split_at_mut(start);
        let items = items.as_chunks_mut().0;
        let all =
            pieces(Words(done)).map(|(_, piece)| bounds(piece)).fold(no_bounds(), Aabb::union);
        for (item, (range, piece)) in items.iter_mut().zip(pieces(Words(done))) {
            *item = tree::item(&bounds(piece), &all, range);
        }
        tree::sort(items);
        tree::write(&mut writer, start, 1, &mut |done, item| {
            *item = [item[2], item[3], 0, 0];
            bounds(done.section(composite::PIECES).range(item[0], item[1]))
        })?;
        Ok((Geometry::built(&[]), writer.len))
    }
}
