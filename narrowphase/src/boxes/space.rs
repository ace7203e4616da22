//! Two boxes in space: choose between a face and a pair of edges, and build the face's patch.

use super::edges::PARALLEL;
use super::four::Four;
use super::patch::Overlap;
use super::{Boxes, Clip, Face, SEPARATED, TOUCHED, faces_id};
use crate::ordered::{greatest_axis, sign};
use ishigaki_core::glam::{Vec2, Vec3};
use ishigaki_core::math::{Vector, clamp, max, min, sqrt};
use ishigaki_core::{D3, Manifold, PairCache};

/// Faces with at least this cosine (0.3°) lie flat on each other. Each edge axis then repeats a
/// face normal, and is not tried.
const FLAT: f32 = 0.999_985;
/// An edge axis with at least this cosine (3.6°) to the face normal yields to it. The patch holds
/// the point where those edges cross, and also the points that the boxes will rock onto.
const NEARLY_THE_FACE: f32 = 0.998;

/// The two axes that follow each axis, in right-handed order.
const OTHER_AXES: [(usize, usize); 3] = [(1, 2), (2, 0), (0, 1)];

impl Clip for D3 {
    #[inline(always)]
    fn touch(boxes: &Boxes<'_, D3>, face: Face, cache: &mut PairCache) -> Manifold<D3> {
        let (pair, normal, gap) = (&boxes.pair, boxes.normal(face), boxes.gap(face));
        let facing = Vec3::from(boxes.cos[face.owner & 1][face.axis.min(2)]).abs();
        let mut runner_up = None;
        if facing.fold(max) < FLAT {
            let crossing = boxes.best_crossing();
            if crossing.gap > gap {
                let axis = boxes.crossing_normal(&crossing);
                if pair.is_apart(axis, crossing.gap) {
                    cache.set_hint(SEPARATED | crossing.index());
                    return pair.manifold(axis, crossing.gap);
                }
                if crossing.gap > gap + boxes.tolerance() && axis.dot(normal) < NEARLY_THE_FACE {
                    cache.set_hint(TOUCHED | crossing.index());
                    return boxes.edge_contact(&crossing, axis);
                }
                runner_up = Some((crossing, axis));
            }
        }

        let mut manifold = pair.manifold(normal, gap);
        let deepest = boxes.add_patch(face, greatest_axis(facing), &mut manifold);
        // A face that was only favoured may miss the place where the boxes really meet.
        match runner_up {
            Some((crossing, axis)) if deepest > crossing.gap + boxes.tolerance() => {
                return boxes.edge_contact(&crossing, axis);
            }
            _ if manifold.points().is_empty() => boxes.add_nearest_corner(face, &mut manifold),
            _ => {}
        }
        manifold
    }

    #[inline(always)]
    fn across(first: Vec3, second: Vec3) -> Option<Vec3> {
        let axis = first.cross(second);
        let square = axis.length_squared();
        (square > PARALLEL).then(|| axis / sqrt(square))
    }
}

impl Boxes<'_, D3> {
    /// Adds the overlap of the reference `face` and the other box's face along `incident`, and
    /// returns the least separation.
    #[inline(always)]
    fn add_patch(&self, face: Face, incident: usize, manifold: &mut Manifold<D3>) -> f32 {
        // x and y run along the reference face and z out of it, all from the second box's centre.
        let (owner, z, w) = (face.owner & 1, face.axis.min(2), incident.min(2));
        let ((x, y), (u, v)) = (OTHER_AXES[z], OTHER_AXES[w]);
        let (x, y, u, v) = (x.min(2), y.min(2), u.min(2), v.min(2));
        let (cos, half, other_half) = (&self.cos[owner], &self.half[owner], &self.half[1 - owner]);
        let side = self.side(owner, z);
        let [(own_x, other_x), (own_y, other_y), (own_z, other_z)] =
            [self.centres(owner, x), self.centres(owner, y), self.centres(owner, z)];
        let surface = own_z * side + half[z];

        let seen = |axis: usize| Vec2::new(cos[x][axis], cos[y][axis]);
        let incident_side = -sign(cos[z][w] * side);
        let to_middle = other_half[w] * incident_side;
        let middle_gap = (other_z + cos[z][w] * to_middle) * side - surface;
        let overlap = Overlap {
            low: Vec2::new(own_x - half[x], own_y - half[y]),
            high: Vec2::new(own_x + half[x], own_y + half[y]),
            middle: Vec2::new(other_x, other_y) + seen(w) * to_middle,
            arms: [seen(u) * other_half[u], seen(v) * other_half[v]],
            slope: seen(w) * (-side / cos[z][w]),
            tolerance: self.tolerance(),
        };
        let patch = overlap.patch();

        let separations = (patch.x - overlap.middle.x) * overlap.slope.x
            + (patch.y - overlap.middle.y) * overlap.slope.y
            + middle_gap;
        let heights = (separations * 0.5 + surface) * side;
        let (axes, shift) = (&self.axes[owner], self.pair.shift());
        let world = |i: usize| -> Four {
            patch.x * axes[x][i] + patch.y * axes[y][i] + heights * axes[z][i] + shift[i]
        };
        let offsets = [world(0), world(1), world(2)];
        let id = faces_id(face, side, w, incident_side);
        let mut deepest = f32::MAX;
        for i in 0..patch.len.min(4) {
            let offset = Vec3::new(offsets[0].0[i], offsets[1].0[i], offsets[2].0[i]);
            manifold.push(offset, separations.0[i], id | u16::from(patch.features[i]));
            deepest = min(deepest, separations.0[i]);
        }
        deepest
    }

    /// For faces that do not overlap when seen along the normal: the point of the second box that
    /// is nearest the first, roughly, with the gap of the whole boxes.
    #[cold]
    fn add_nearest_corner(&self, face: Face, manifold: &mut Manifold<D3>) {
        let span = self.pair.span();
        let nearest = |owner: usize, point: Vec3| {
            (0..3).fold(Vec3::ZERO, |sum, i| {
                let (axis, half) = (self.axes[owner][i], self.half[owner][i]);
                sum + axis * clamp(point.dot(axis), -half, half)
            })
        };
        // Projecting onto each box in turn closes in on where they are nearest.
        let (mut on_first, mut on_second) = (Vec3::ZERO, Vec3::ZERO);
        for _ in 0..4 {
            on_first = nearest(0, on_second + span) - span;
            on_second = nearest(1, on_first);
        }
        let midway = (on_first + on_second) * 0.5;
        manifold.push(midway + self.pair.shift(), self.gap(face), 0x4000 | u16::from(face.index()));
    }
}
