//! The points at which two convex shapes touch: the overlap of their nearest faces, as seen along
//! the normal. The *incident* face is clipped to the sides of the *reference* face, by Sutherland
//! and Hodgman's method.

use super::reduction::{Candidate, reduce};
use super::separation::size;
use super::{Convex, Face, MOST_CORNERS, Separation, as_vector};
use crate::math::{Vector, max};
use crate::{Dim, Manifold, ShapePair};
use heapless::Vec;

/// The linear tolerance, as a share of the lesser inner radius.
const TOLERANCE: f32 = 0.002;
/// Points nearer to each other than this many tolerances count as one.
const MERGED: f32 = 5.0;
/// An axis with at least this cosine (0.8°) to a face's normal gives way to it, if that parts the
/// shapes as well. The axis of a curved core is good to only a twentieth of a degree.
const SAME_AS_FACE_COS: f32 = 0.9999;
/// An axis with this cosine is the face's normal already.
const IS_FACE_COS: f32 = 1.0 - 2.0 * f32::EPSILON;
/// The second face is the reference only if its cosine to the normal is greater by this, so that
/// flush faces do not swap roles from step to step.
const FACE_HYSTERESIS: f32 = 1e-5;
/// A face with a lesser cosine (84°) to the normal is seen edge on, and cannot be the reference.
const EDGE_ON_COS: f32 = 0.1;
/// Two lines in space lie along each other if they stray by less than this share of the lesser
/// inner radius.
const LINES_STRAY: f32 = 0.1;
/// As one corner of a body is stopped, another may be thrown on at this many times the speed.
const SLAP: f32 = 2.0;
/// The id of the nearest point, where clipping does not find it.
const NEAREST_ID: u16 = 0x3ff;

/// Each side of the reference face adds at most one corner, and the nearest point is one more.
const MOST_POINTS: usize = 2 * MOST_CORNERS + 1;

/// A corner of the clipped polygon, and the edge that leaves it: one of the incident face, or from
/// `MOST_CORNERS` on, of the reference face.
type Polygon<V> = Vec<(V, u16), MOST_POINTS>;

impl<D: Dim> Separation<D> {
    /// The manifold of the `pair` that `shapes` are of. Their cores measure from `origin`.
    pub fn manifold(
        &self,
        shapes: &[Convex<'_, D>; 2],
        pair: &ShapePair<'_, D>,
        origin: D::Vector,
    ) -> Manifold<D> {
        self.with_points(shapes, pair, origin, true)
    }

    /// The same for an axis that is not the best, so with only those points where the faces overlap.
    pub fn face_manifold(
        &self,
        shapes: &[Convex<'_, D>; 2],
        pair: &ShapePair<'_, D>,
        origin: D::Vector,
    ) -> Manifold<D> {
        self.with_points(shapes, pair, origin, false)
    }

    fn with_points(
        mut self,
        shapes: &[Convex<'_, D>; 2],
        pair: &ShapePair<'_, D>,
        origin: D::Vector,
        is_nearest: bool,
    ) -> Manifold<D> {
        if !self.is_in_reach(shapes, pair) {
            return Manifold::new(self.normal, self.surface_gap(shapes));
        }
        let tolerance = TOLERANCE * size(shapes);
        let mut points = Vec::<Candidate<D::Vector>, MOST_POINTS>::new();
        if !(shapes[0].is_point || shapes[1].is_point) {
            let mut faces = [Face::empty(), Face::empty()];
            (0..2).for_each(|side| self.find_face(shapes, side, &mut faces[side]));
            if is_nearest {
                self.prefer_face(shapes, &mut faces, tolerance);
            }
            let closing = pair.reach(self.normal) - pair.margin;
            let widest = max(self.gap, shapes[0].radius + shapes[1].radius)
                + (pair.margin + SLAP * closing + MERGED * tolerance);
            self.overlap(&faces, size(shapes), &mut |point| {
                if point.gap <= widest {
                    _ = points.push(point);
                }
            });
        }
        let [a, b] = self.points;
        let gap = (b - a).dot(self.normal);
        if is_nearest && points.iter().all(|point| point.gap > gap + tolerance) {
            _ = points.push(Candidate { middle: (a + b) * 0.5, gap, id: NEAREST_ID });
        }

        let mut manifold = Manifold::new(self.normal, self.surface_gap(shapes));
        let [first, second] = [shapes[0].radius, shapes[1].radius];
        let shift = (origin - pair.poses[0].position) + self.normal * (0.5 * (first - second));
        reduce::<D>(&points, self.normal, MERGED * tolerance, |point| {
            manifold.push(point.middle + shift, point.gap - (first + second), point.id);
        });
        manifold
    }

    /// The normal, turned to point out of the shape on one `side`.
    #[inline]
    fn out_of(&self, side: usize) -> D::Vector {
        self.normal * if side == 0 { 1.0 } else { -1.0 }
    }

    #[inline]
    fn find_face(&self, shapes: &[Convex<'_, D>; 2], side: usize, face: &mut Face<D>) {
        shapes[side].core.face(self.out_of(side), self.points[side], face);
    }

    /// How well the face on each side would serve as the reference: its cosine to the normal, but
    /// less than any true face's if it is a line in space. A plane has no corners.
    #[inline]
    fn fitness(&self, faces: &[Face<D>; 2]) -> [f32; 2] {
        [0, 1].map(|side| {
            let cos = faces[side].normal.dot(self.out_of(side));
            match faces[side].corners.len() {
                0 => 2.0,
                len if len < D::AXES => cos - 1.0,
                _ => cos,
            }
        })
    }

    /// Takes the normal of a face that the axis nearly is.
    fn prefer_face(&mut self, shapes: &[Convex<'_, D>; 2], faces: &mut [Face<D>; 2], slack: f32) {
        let fitness = self.fitness(faces);
        // Faces that tie may still be a hair apart. The larger shape is the steadier.
        let tie = (1.0 - IS_FACE_COS).copysign(shapes[1].inner_radius - shapes[0].inner_radius);
        let side = usize::from(fitness[1] + 2.0 * tie > fitness[0]);
        let normal = faces[side].normal * if side == 0 { 1.0 } else { -1.0 };
        if fitness[side] >= IS_FACE_COS {
            self.normal = normal;
        } else if fitness[side] > SAME_AS_FACE_COS {
            let gap = Self::along(shapes, normal).gap;
            if gap < self.gap - slack {
                return;
            }
            (self.normal, self.gap) = (normal, gap);
        } else {
            return;
        }
        // Where a cylinder touches depends on the normal.
        if faces[1 - side].corners.len() < D::AXES {
            self.find_face(shapes, 1 - side, &mut faces[1 - side]);
        }
    }

    /// Visits the corners of the overlap of two faces.
    fn overlap(
        &self,
        faces: &[Face<D>; 2],
        size: f32,
        visit: &mut dyn FnMut(Candidate<D::Vector>),
    ) {
        let fitness = self.fitness(faces);
        let side = usize::from(fitness[1] > fitness[0] + FACE_HYSTERESIS);
        let (reference, incident, up) = (&faces[side], &faces[1 - side], self.out_of(side));
        let cos = reference.normal.dot(up);
        if cos < EDGE_ON_COS {
            return;
        }
        let (mut first, mut second) = (Polygon::new(), Polygon::new());
        let (mut polygon, mut spare) = (&mut first, &mut second);
        incident.corners.iter().zip(0..).for_each(|(&at, edge)| _ = polygon.push((at, edge)));
        let corners = &*reference.corners;
        let winding = match *corners {
            [a, b, c, ..] => as_vector::<D>(D::cross(b - a, c - a)).dot(up),
            _ => 0.0,
        };
        for (edge, (&from, &to)) in (0..).zip(corners.iter().zip(corners.iter().cycle().skip(1))) {
            let outwards = match corners.len() {
                2 => (from - to) - up * (from - to).dot(up),
                _ => as_vector::<D>(D::cross(to - from, up)) * 1.0_f32.copysign(winding),
            };
            // The slack keeps the corners of flush faces, and a line that lies along a side.
            let slack = 0.5 * TOLERANCE * size * outwards.length();
            let beyond = |point: D::Vector| (point - from).dot(outwards) - slack;
            if polygon.iter().any(|&(point, _)| beyond(point) > 0.0) {
                clip(polygon, spare, MOST_CORNERS as u16 + edge, beyond);
                core::mem::swap(&mut polygon, &mut spare);
            }
        }

        // The nearest point is on the plane too, but a corner is rounded less.
        let base = corners.first().copied().unwrap_or(self.points[side]);
        let is_off_line = |point: D::Vector| match *corners {
            [a, b] if D::AXES == 3 => {
                let across = as_vector::<D>(D::cross(b - a, up));
                (point - a).dot(across).abs() > LINES_STRAY * size * across.length()
            }
            _ => false,
        };
        let both = (reference.id.wrapping_mul(7) ^ incident.id.wrapping_mul(13)) << 11;
        let mut arriving = polygon.last().map_or(0, |&(_, edge)| edge);
        for &(point, leaving) in polygon.iter() {
            let gap = (point - base).dot(reference.normal) / cos;
            let id = both | (side as u16) << 10 | arriving << 5 | leaving;
            if !is_off_line(point) {
                visit(Candidate { middle: point - up * (0.5 * gap), gap, id });
            }
            arriving = leaving;
        }
    }
}

/// Cuts off the part of a polygon or segment that is `beyond` the reference face's `edge`.
#[inline]
fn clip<V: Vector>(from: &Polygon<V>, to: &mut Polygon<V>, edge: u16, beyond: impl Fn(V) -> f32) {
    to.clear();
    let is_closed = from.len() > 2;
    for (index, (&(a, own), &(b, _))) in from.iter().zip(from.iter().cycle().skip(1)).enumerate() {
        let (out_a, out_b) = (beyond(a), beyond(b));
        if out_a <= 0.0 {
            _ = to.push((a, own));
        }
        if (out_a <= 0.0) != (out_b <= 0.0) && (is_closed || index == 0) {
            let cut = a + (b - a) * (out_a / (out_a - out_b));
            _ = to.push((cut, if out_a <= 0.0 { edge } else { own }));
        }
    }
}
