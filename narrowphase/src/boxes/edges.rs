//! The nine axes that cross an edge of one box with an edge of the other.

use super::{Boxes, EDGE_POINT, PARALLEL_SIN_SQUARED, UNITS};
use crate::four::{Four, WORST_SCORE, argmax, combine, transpose};
use crate::ordered::sign;
use ishigaki_core::glam::{Vec4, Vec4Swizzles};
use ishigaki_core::math::sqrt;
use ishigaki_core::{D3, Manifold};

/// An edge direction of each box, their unit cross product, and the gap along it.
#[derive(Clone, Copy)]
pub struct EdgeAxis {
    /// `4 first axis + second axis`.
    pub index: usize,
    /// From the first box to the second.
    pub normal: Vec4,
    pub gap: f32,
}

/// The axis of each box that an [`EdgeAxis::index`] names.
#[inline(always)]
fn edge_axes(index: usize) -> [usize; 2] {
    [(index / 4).min(2), (index % 4).min(2)]
}

impl Boxes<'_, D3> {
    /// The edge axis with the widest gap, if that is wider than `least`.
    #[inline(always)]
    pub(super) fn best_edge_axis(&self, least: f32) -> Option<EdgeAxis> {
        // Row i crosses axis i of the first box with the three of the second, one to a lane. The
        // axes are not of unit length; comparing signed squares puts off the root until the end.
        let (cos, half, span, other) = (&self.cos[0], self.half[0], self.span[0], self.half[1]);
        let row = |i: usize, j: usize, k: usize| {
            let apart = (cos[j] * span.lane(k) - cos[k] * span.lane(j)).abs();
            let first = cos[k].abs() * half.lane(j) + cos[j].abs() * half.lane(k);
            let second = other.yzxw() * cos[i].abs().zxyw() + other.zxyw() * cos[i].abs().yzxw();
            let (gap, square) = (apart - first - second, cos[j] * cos[j] + cos[k] * cos[k]);
            let is_valid = square.cmpgt(Vec4::splat(PARALLEL_SIN_SQUARED));
            Vec4::select(is_valid, gap * gap.abs() / square, Vec4::splat(WORST_SCORE))
        };
        let (index, top) = argmax([row(0, 1, 2), row(1, 2, 0), row(2, 0, 1)], |top| top);
        if top <= least * least.abs() {
            return None;
        }
        let [first, second] = edge_axes(index);
        let across = self.axes[0][first].cross3(self.axes[1][second]);
        let toward = sign(across.dot3(Vec4::widen(self.pair.span())));
        let normal = across * (toward / sqrt(across.dot3(across)));
        Some(EdgeAxis { index, normal, gap: sqrt(top.abs()).copysign(top) })
    }

    /// One point, where the two edges pass each other.
    pub(super) fn edge_contact(&self, &EdgeAxis { index, normal, gap }: &EdgeAxis) -> Manifold<D3> {
        let edges = edge_axes(index);
        // The middle of the edge of a box that lies farthest in a direction, and which edge it is.
        let middle = |owner: usize, toward: Vec4| {
            let lean = combine::<D3>(&transpose(self.axes[owner]), toward);
            let corner = self.half[owner].copysign(lean) * (Vec4::ONE - UNITS[edges[owner]]);
            (combine::<D3>(&self.axes[owner], corner), corner.cmplt(Vec4::ZERO).bitmask() as u16)
        };
        let ((first, first_id), (second, second_id)) =
            (middle(0, normal), middle(1, normal * -1.0));
        let between = first - Vec4::widen(self.pair.span()) - second;

        // The first edge passes the second where it cuts the plane of the second and the normal.
        let [u, v] = [self.axes[0][edges[0]], self.axes[1][edges[1]]];
        let wall = v.cross3(normal);
        let s = -between.dot3(wall) / u.dot3(wall);
        let t = between.dot3(v) + s * u.dot3(v);
        let on_edge = |owner: usize, at: f32| at.abs() <= self.half[owner].lane(edges[owner]);
        let midway = if on_edge(0, s) && on_edge(1, t) {
            second + v * t - normal * (0.5 * gap)
        } else {
            self.nearest_midpoint(gap)
        };

        let mut manifold = self.pair.manifold(normal.narrow(), gap);
        let id = EDGE_POINT | (index as u16) << 6 | first_id << 3 | second_id;
        manifold.push(midway.truncate() + self.pair.shift(), gap, id);
        manifold
    }
}
