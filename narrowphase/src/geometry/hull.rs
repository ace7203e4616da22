//! A stored convex polygon or polyhedron.

use super::words::{Words, field, hull, lanes};
use crate::four::Four;
use ishigaki_core::convex::{Convex, Core, Face, Frame, Guess, MOST_CORNERS, Separation};
use ishigaki_core::glam::Vec4;
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::{Aabb, Dim};

/// A point lies on a face if it is within this share of the hull's inner radius of its plane. The
/// corners of a face are all the vertices that do, so a base that is not quite flat is one face.
pub const FLATNESS: f32 = 0.004;

/// A hull in its place. The frame's origin is its centre.
pub struct Hull<'a, D: Dim> {
    words: Words<'a>,
    vertices: &'a [[u32; 4]],
    frame: Frame<D>,
}

impl<'a, D: Dim> Hull<'a, D> {
    #[inline]
    pub fn new(words: Words<'a>, frame: Frame<D>) -> Self {
        Self { words, vertices: words.section(hull::VERTICES).quads(), frame }
    }

    /// In the frame that it was given in.
    #[inline]
    pub fn unturned(words: Words<'a>) -> Self {
        Self::new(words, Frame::new(words.vector(field::CENTER), Rotation::IDENTITY))
    }

    #[inline]
    pub fn convex(&self) -> Convex<'_, D> {
        Convex {
            core: self,
            radius: self.words.float(field::ROUNDING),
            center: self.frame.origin,
            is_point: false,
            inner_radius: self.words.float(field::INNER_RADIUS),
        }
    }

    pub fn bounds(&self) -> Aabb<D> {
        let reach = |sign: f32| {
            D::Vector::from_fn(|axis| self.support(D::Vector::axis(axis) * sign).get(axis))
        };
        Aabb { min: reach(-1.0), max: reach(1.0) }.grown(self.words.float(field::ROUNDING))
    }

    pub fn face_count(&self) -> usize {
        self.words.section(hull::FACES).0.len()
    }

    /// The number of corners of a face, and the vertex index of each.
    #[inline]
    pub fn corners(&self, face: usize) -> (usize, impl Fn(usize) -> usize + use<'a, D>) {
        let (ends, corners) = (self.words.section(hull::FACES), self.words.section(hull::CORNERS));
        let start = ends.word(face.wrapping_sub(1)) as usize;
        let count = (ends.word(face) as usize).saturating_sub(start);
        (count, move |corner: usize| usize::from(corners.byte(start + corner)))
    }

    #[inline]
    pub fn vertex(&self, index: usize) -> D::Vector {
        self.frame.place(in_blocks(self.vertices, D::AXES, index))
    }

    /// The outward normal of a face in the hull's own frame, and its distance from the centre.
    #[inline]
    pub fn plane(&self, face: usize) -> (D::Vector, f32) {
        let planes = self.words.section(hull::PLANES);
        let distance = planes.float(4 * (face / 4 * (D::AXES + 1) + D::AXES) + face % 4);
        (in_blocks(planes.quads(), D::AXES + 1, face), distance)
    }

    /// The face with the best score, given four at a time their normals and distances.
    #[inline(always)]
    fn best_face(&self, mut score: impl FnMut(&[[u32; 4]], Vec4) -> Vec4) -> usize {
        best(self.planes().map(|block| score(block, lanes(block[D::AXES]))))
    }

    /// In blocks of four: a row for each component of their normals, and one of their distances.
    #[inline(always)]
    fn planes(&self) -> impl Iterator<Item = &'a [[u32; 4]]> + use<'a, D> {
        self.words.section(hull::PLANES).quads().chunks_exact(D::AXES + 1)
    }

    /// Where a ray in its frame's axes enters a hull that is not rounded: the fraction, and the
    /// normal. From inside, it is 0 and the shortest way out.
    pub fn enter(&self, from: D::Vector, step: D::Vector) -> Option<(f32, D::Vector)> {
        let (from, step) =
            (self.frame.turn_back(from - self.frame.origin), self.frame.turn_back(step));
        let (mut enter, mut leave, mut met) = (0.0, 1.0, None);
        for (normal, distance) in (0..self.face_count()).map(|face| self.plane(face)) {
            let (height, closing) = (normal.dot(from) - distance, -normal.dot(step));
            if height > 0.0 && closing <= 0.0 {
                return None;
            } else if height > 0.0 && height / closing >= enter {
                (enter, met) = (height / closing, Some(normal));
            } else if closing < 0.0 {
                leave = min(leave, height / closing);
            }
        }
        let normal = met.unwrap_or_else(|| self.highest_over(from).0);
        (enter <= leave).then(|| (enter, self.frame.turn(normal)))
    }

    /// How far its vertices may have been moved by rounding.
    #[inline]
    pub fn grain(&self) -> f32 {
        self.words.float(field::GRAIN)
    }

    /// The face that all of another hull is highest above, and that height.
    pub fn widest_face(&self, other: &Self) -> (usize, f32) {
        let span = other.frame.turn_back(other.frame.origin - self.frame.origin);
        let axes = [0, 1, 2]
            .map(|axis| self.frame.turn_back(other.frame.turn(D::Vector::axis(axis % D::AXES))));
        let mut widest = Vec4::MIN;
        let face = self.best_face(|block, distance| {
            // The four normals, in the axes of the other.
            let normals = axes.map(|axis| dots(block, axis).to_array().map(f32::to_bits));
            let mut least = Vec4::MAX;
            for corners in other.vertices.chunks_exact(D::AXES) {
                for lane in 0..4 {
                    least = least.lower(dots(&normals, in_blocks::<D::Vector>(corners, 0, lane)));
                }
            }
            let heights = least + dots(&normals, span) - distance;
            widest = widest.upper(heights);
            heights
        });
        (face, widest.greatest().x)
    }

    /// The separation from another hull along the normal of a face, and whether the lowest point of that is
    /// over that face.
    #[inline]
    pub fn separation_along(&self, face: usize, other: &Self) -> (Separation<D>, bool) {
        let (own, distance) = self.plane(face);
        let normal = self.frame.turn(own);
        let lowest = other.support(-normal);
        let local = self.frame.turn_back(lowest - self.frame.origin);
        let gap = own.dot(local) - distance;
        let mut highest = Vec4::MIN;
        for block in self.planes() {
            highest = highest.upper(dots(block, local - own * gap) - lanes(block[D::AXES]));
        }
        (Separation::of_point(lowest, normal, gap), highest.greatest().x <= self.grain())
    }

    /// The normal of the face that a point in the hull's frame is highest above, and that height.
    fn highest_over(&self, point: D::Vector) -> (D::Vector, f32) {
        let (normal, distance) =
            self.plane(self.best_face(|block, distance| dots(block, point) - distance));
        (normal, normal.dot(point) - distance)
    }
}

impl<D: Dim> Core<D> for Hull<'_, D> {
    fn support(&self, direction: D::Vector) -> D::Vector {
        let way = self.frame.turn_back(direction);
        self.vertex(best(self.vertices.chunks_exact(D::AXES).map(|block| dots(block, way))))
    }

    fn face(&self, direction: D::Vector, near: D::Vector, face: &mut Face<D>) {
        let way = self.frame.turn_back(direction);
        let local = self.frame.turn_back(near - self.frame.origin);
        let tolerance = max(FLATNESS * self.words.float(field::INNER_RADIUS), self.grain());
        // A face that misses the point loses to any that holds it, and to one that misses by less.
        let index = self.best_face(|block, distance| {
            let missed = (distance - dots(block, local)) * (1.0 / tolerance);
            Vec4::select(missed.cmpgt(Vec4::ONE), -missed - 1.0, dots(block, way))
        });
        let (count, corner) = self.corners(index);
        let (kept, mut first) = (count.min(MOST_CORNERS), 0);
        if kept < count {
            let height = |index: usize| self.vertex(corner(index)).dot(direction);
            first = (1..count)
                .fold(0, |top, index| if height(index) > height(top) { index } else { top });
        }
        let corners = (0..kept).map(|rank| match kept < count {
            true => self.vertex(corner((first + rank * count / kept) % count)),
            false => self.vertex(corner(rank)),
        });
        face.set(index as u16, self.frame.turn(self.plane(index).0), corners);
    }

    fn guess(&self, other: &Convex<'_, D>) -> Guess<D> {
        let span = other.center - self.frame.origin;
        if !other.is_point {
            return Guess::Axis(span.direction().unwrap_or(D::Vector::axis(1)));
        }
        let (normal, height) = self.highest_over(self.frame.turn_back(span));
        let normal = self.frame.turn(normal);
        if height <= 0.0 {
            Guess::Exact(Separation::of_point(other.center, normal, height))
        } else {
            Guess::Axis(normal)
        }
    }
}

/// The vector at `index`, in blocks of four that each take `stride` rows.
#[inline(always)]
fn in_blocks<V: Vector>(rows: &[[u32; 4]], stride: usize, index: usize) -> V {
    let block = rows.get(index / 4 * stride..).and_then(|rest| rest.get(..V::AXES));
    block.map_or(V::ZERO, |block| V::from_fn(|axis| f32::from_bits(block[axis][index % 4])))
}

/// The dot products of a block of four vectors with `other`.
#[inline(always)]
fn dots<V: Vector>(block: &[[u32; 4]], other: V) -> Vec4 {
    let flat = lanes(block[0]) * other.get(0) + lanes(block[1]) * other.get(1);
    if V::AXES == 2 { flat } else { flat + lanes(block[2]) * other.get(2) }
}

/// The index of the greatest of some scores, which come four at a time; the least on a tie.
#[inline(always)]
fn best(scores: impl Iterator<Item = Vec4>) -> usize {
    let mut indices = Vec4::new(0.0, 1.0, 2.0, 3.0);
    let (mut top, mut at) = (Vec4::MIN, indices);
    for score in scores {
        // The indices rise, so taking the greater is the same as taking the new one.
        at = at.upper(Vec4::select(score.cmpgt(top), indices, Vec4::ZERO));
        (top, indices) = (score.upper(top), indices + 4.0);
    }
    // Added to 2²³, a whole number lies in the low bits, which is quicker than a cast.
    let first = -Vec4::select(top.cmpeq(top.greatest()), -at, Vec4::MIN).greatest().x;
    ((first + 8_388_608.0).to_bits() & 0xffff) as usize
}
