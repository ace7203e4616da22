//! Lays out the convex hull of a cloud of points.

use super::faces::polygon;
use super::lattice::to_vector;
use super::moments::Moments;
use super::quickhull::{Cloud, FLAT_CLOUD, ON_FACET, Polytope, corners, scratch_len};
use super::writer::{Room, Writer, put_byte};
use super::{Build, FARTHEST, MOST_VERTICES, check_len, check_points};
use crate::Geometry;
use crate::geometry::hull::{self as stored, FLATNESS};
use crate::geometry::words::{HEADER, Words, field, hull};
use ishigaki_core::convex::{Core, Frame, outward};
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::storage::sort_by_key;
use ishigaki_core::{Dim, Error, GeometryKind};

/// The most points of a cloud.
const MOST_POINTS: usize = 1 << 20;
/// A facet's normal is taken from its corners as they were given, unless it has a lesser cosine than
/// this to the exact one of their rounded places, as a sliver's may.
const SAME_NORMAL_COS: f32 = 0.999;

/// The smallest convex polygon or polyhedron that holds some points, in the frame that they are in.
///
/// There may be up to 1,048,576 points, in any order, with repeats and with points inside. A hull of
/// over 255 vertices is refused, unless it is [`simplified`](Self::simplified). To build it takes at
/// most 64 words, and 40 more for each point up to the limit on vertices.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Hull<'a, D: Dim> {
    points: &'a [D::Vector],
    radius: f32,
    most_vertices: Option<usize>,
}

impl<'a, D: Dim> Hull<'a, D> {
    /// With sharp edges.
    pub const fn new(points: &'a [D::Vector]) -> Self {
        Self { points, radius: 0.0, most_vertices: None }
    }

    /// Grows it by `radius` all round, which rounds its edges. Its mass is then good to 1%.
    pub const fn rounded(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Keeps at most so many vertices, up to 255: each is the point that was farthest outside those
    /// before it. The hull then lies inside the true one.
    pub const fn simplified(self, most_vertices: usize) -> Self {
        Self { most_vertices: Some(most_vertices), ..self }
    }
}

impl<D: Dim> Build<D> for Hull<'_, D> {
    fn build_in(&self, room: &mut dyn Room) -> Result<(Geometry<'static, D>, usize), Error> {
        check_len("the number of points", self.points.len(), D::AXES + 1, MOST_POINTS)?;
        check_len(
            "most_vertices",
            self.most_vertices.unwrap_or(MOST_VERTICES),
            D::AXES + 1,
            MOST_VERTICES,
        )?;
        Error::check_range("radius", self.radius, 0.0, FARTHEST)?;
        check_points("points", self.points)?;
        let cloud = Cloud { len: self.points.len(), at: &|index| self.points[index] };
        let mut writer = Writer::new::<D>(room, 0, GeometryKind::Hull)?;
        write::<D>(&mut writer, &cloud, self.radius, self.most_vertices)?;
        Ok((Geometry::built(&[]), writer.len))
    }
}

/// Writes a hull after its empty header.
pub fn write<D: Dim>(
    writer: &mut Writer<'_>,
    cloud: &Cloud<'_, D::Vector>,
    rounding: f32,
    most_vertices: Option<usize>,
) -> Result<(), Error> {
    let most = most_vertices.unwrap_or(MOST_VERTICES).min(cloud.len);
    let (vertex_words, most_facets) = (most.next_multiple_of(4) * D::AXES, (D::AXES - 1) * most);
    // For a while, the vertices are followed by each facet's corners, area and plane, and scratch.
    let facets_start = HEADER + vertex_words;
    let words = writer.append(vertex_words + FACET_WORDS * most_facets + scratch_len::<D>(most))?;
    let (vertices, rest) = words.split_at_mut(vertex_words);
    let (facets, scratch) = rest.split_at_mut(FACET_WORDS * most_facets);
    let (polytope, is_whole) = Polytope::<D>::around(cloud, most, scratch)?;
    if !is_whole && most_vertices.is_none() {
        return Err(Error::unsupported(
            "the hull has over 255 vertices",
            "ask for it to be simplified",
        ));
    }

    let (size, grain) = (polytope.lattice.size, ON_FACET * polytope.lattice.grain);
    let mut moments = Moments::<D>::new(polytope.vertex(0), size);
    polytope
        .facets()
        .iter()
        .for_each(|facet| moments.add(corners(facet).map(|at| polytope.vertex(at))));
    let (center, count) = (moments.result().center, polytope.vertex_count);
    let vertex =
        |index: usize| polytope.vertex(if index < count { index as u8 } else { 0 }) - center;
    (0..count.next_multiple_of(4))
        .for_each(|index| put_in_blocks(vertices, D::AXES, index, vertex(index)));
    let farthest =
        |from: D::Vector| (0..count).fold(0.0, |most, at| max(most, (vertex(at) - from).length()));
    let [radius, outer_radius] = [D::Vector::ZERO, -center].map(farthest);
    let facets = facets.as_chunks_mut::<FACET_WORDS>().0;
    let facet_count = list_facets(&polytope, center, facets);
    let inner_radius = facets
        .iter()
        .take(facet_count)
        .fold(f32::MAX, |least, facet| min(least, plane::<D>(facet).1));
    if !(moments.result().mass > 0.0 && inner_radius > 0.0) {
        return Err(FLAT_CLOUD);
    }

    writer.len = facets_start + FACET_WORDS * facet_count;
    let unused = vertex_words - count.next_multiple_of(4) * D::AXES;
    writer.discard(facets_start - unused, unused);
    let tolerances = [min(grain, FLATNESS * inner_radius), max(grain, FLATNESS * inner_radius)];
    write_faces::<D>(writer, count, facet_count, tolerances)?;
    writer.set_vector(field::CENTER, center);
    writer.set_float(field::INNER_RADIUS, inner_radius + rounding);
    writer.set_float(field::RADIUS, radius + rounding);
    writer.set_float(field::OUTER_RADIUS, outer_radius + rounding);
    writer.set_float(field::GRAIN, grain);
    writer.set_float(field::ROUNDING, rounding);
    if rounding > 0.0 {
        let core = stored::Hull::<D>::new(writer.words(), Frame::new(center, Rotation::IDENTITY));
        moments = Moments::new(center, size + rounding);
        moments.add_curved(|normal| core.support(normal) + normal * rounding);
    }
    moments.write(writer).map(drop).ok_or(FLAT_CLOUD)
}

/// A facet's corners, its area, its plane's distance from the centre, and its normal.
const FACET_WORDS: usize = 6;

fn plane<D: Dim>(facet: &[u32]) -> (D::Vector, f32) {
    (Words(facet).vector(3), Words(facet).float(2))
}

/// Fills `list` with the facets, the largest first, and returns their number.
fn list_facets<D: Dim>(
    polytope: &Polytope<'_, D>,
    center: D::Vector,
    list: &mut [[u32; FACET_WORDS]],
) -> usize {
    let vertex = |index: u8| polytope.vertex(index) - center;
    for (words, facet) in list.iter_mut().zip(polytope.facets()) {
        let exact = to_vector::<D::Vector>(polytope.plane(corners(facet)).1);
        let (area, exact) = (exact.length(), exact / exact.length());
        let given =
            outward::<D>(corners(facet).map(|at| vertex(at) / polytope.lattice.size)).direction();
        let normal = given.filter(|given| given.dot(exact) > SAME_NORMAL_COS).unwrap_or(exact);
        let distance = (0..polytope.vertex_count)
            .fold(f32::MIN, |most, at| max(most, vertex(at as u8).dot(normal)));
        let [x, y, z] = [0, 1, 2].map(|axis| normal.get(axis).to_bits());
        *words = [facet[0], area.to_bits(), distance.to_bits(), x, y, z];
    }
    let count = polytope.facets().len().min(list.len());
    // The bits of positive floats are in order.
    sort_by_key(&mut list[..count], |facet| !facet[1]);
    count
}

/// Replaces the list of facets, which follows the vertices, with the other sections. Facets that lie
/// within `coplanar` of a larger one's plane make no face, and a face has as its corners the vertices
/// within `flat`.
fn write_faces<D: Dim>(
    writer: &mut Writer<'_>,
    vertex_count: usize,
    facet_count: usize,
    [coplanar, flat]: [f32; 2],
) -> Result<(), Error> {
    let vertex_words = vertex_count.next_multiple_of(4) * D::AXES;
    let list_start = HEADER + vertex_words;
    let vertex = |words: Words<'_>, index: u8| {
        let index = usize::from(index);
        D::Vector::from_fn(|axis| {
            words.float(HEADER + 4 * (index / 4 * D::AXES + axis) + index % 4)
        })
    };
    let facet =
        |index: usize| list_start + FACET_WORDS * index..list_start + FACET_WORDS * (index + 1);
    let plane_of =
        |words: Words<'_>, index: usize| plane::<D>(words.0.get(facet(index)).unwrap_or(&[]));
    let depth = |words: Words<'_>, (normal, distance): (D::Vector, f32), at: u8| {
        distance - vertex(words, at).dot(normal)
    };

    let mut faces = 0;
    for index in 0..facet_count {
        let words = writer.words();
        let (corners, own) =
            (corners(&[words.word(facet(index).start), 0, 0]), plane_of(words, index));
        let covers = |face: usize| {
            let other = plane_of(words, face);
            other.0.dot(own.0) > 0.0
                && corners.iter().all(|&at| depth(words, other, at) <= coplanar)
        };
        if !(0..faces).any(covers) {
            writer.tail(0).copy_within(facet(index), facet(faces).start);
            faces += 1;
        }
    }

    writer.len = facet(faces).start;
    let (planes_start, plane_words) = (writer.len, faces.next_multiple_of(4) * (D::AXES + 1));
    writer.append(plane_words + faces)?;
    let (corners_start, mut corner_count) = (writer.len, 0);
    for face in 0..faces.next_multiple_of(4) {
        let words = writer.words();
        let own @ (normal, distance) = plane_of(words, if face < faces { face } else { 0 });
        let own_corners = corners(&[words.word(facet(face).start), 0, 0]);
        let is_member = |at: &u8| depth(words, own, *at) <= flat || own_corners.contains(at);
        let members = (0..vertex_count as u8).filter(is_member);
        let ring = polygon::<D>(members, |at| vertex(words, at), normal, coplanar);
        put_in_blocks(writer.tail(planes_start), D::AXES + 1, face, normal);
        writer.set_float(
            planes_start + 4 * (face / 4 * (D::AXES + 1) + D::AXES) + face % 4,
            distance,
        );
        if face < faces {
            writer.append(corners_start + (corner_count + ring.len()).div_ceil(4) - writer.len)?;
            for &corner in ring.iter() {
                put_byte(writer.tail(corners_start), corner_count, corner);
                corner_count += 1;
            }
            writer.set(planes_start + plane_words + face, corner_count as u32);
        }
    }
    writer.discard(list_start, FACET_WORDS * faces);
    let end = writer.len;
    for (section, end) in [
        (hull::VERTICES, list_start),
        (hull::PLANES, list_start + plane_words),
        (hull::FACES, list_start + plane_words + faces),
        (hull::CORNERS, end),
    ] {
        writer.len = end;
        writer.end_section(section);
    }
    Ok(())
}

/// Writes the vector at `index`, in blocks of four that each take `stride` rows.
fn put_in_blocks<V: Vector>(words: &mut [u32], stride: usize, index: usize, vector: V) {
    for axis in 0..V::AXES {
        if let Some(word) = words.get_mut(4 * (index / 4 * stride + axis) + index % 4) {
            *word = vector.get(axis).to_bits();
        }
    }
}
