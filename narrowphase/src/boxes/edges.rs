//! The nine axes that cross an edge of one box with an edge of the other.

use super::four::Four;
use super::{Boxes, EDGES, along};
use crate::ordered::sign;
use ishigaki_core::glam::Vec3;
use ishigaki_core::math::{Vector, clamp, max, sqrt};
use ishigaki_core::{D3, Manifold};

/// Edges whose squared sine is below this are parallel: their cross product is mostly rounding,
/// and the face normals do its job.
pub const PARALLEL: f32 = 1e-5;

/// An edge direction of each box, and the gap along their cross product.
#[derive(Clone, Copy)]
pub struct Crossing {
    edges: [usize; 2],
    pub gap: f32,
}

impl Crossing {
    pub fn index(&self) -> u8 {
        (EDGES + 3 * self.edges[0] + self.edges[1]) as u8
    }
}

impl Boxes<'_, D3> {
    /// The crossing with the widest gap. Lane j of row i is edge i of the first box with edge j of
    /// the second; in the first box's frame its axis is `e_i × column j`.
    #[inline(always)]
    pub(super) fn best_crossing(&self) -> Crossing {
        let row = |[x, y, z]: [f32; 3]| Four([x, y, z, z]);
        let turn = |Four([x, y, z, _])| Four([y, z, x, x]);
        let cos = [row(self.cos[0][0]), row(self.cos[0][1]), row(self.cos[0][2])];
        let (half, span, other_half) = (self.half[0], self.span[0], row(self.half[1]));
        let (mut best, mut widest) = (0, f32::MIN);
        for (i, j, k) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            let apart = (cos[j] * span[k] - cos[k] * span[j]).abs();
            let first = cos[k].abs() * half[j] + cos[j].abs() * half[k];
            let next = turn(cos[i].abs());
            let second = turn(other_half) * turn(next) + turn(turn(other_half)) * next;
            let square = cos[j] * cos[j] + cos[k] * cos[k];
            let gaps = (apart - first - second) / square.map(sqrt);
            let gaps =
                gaps.zip(square, |gap, square| if square > PARALLEL { gap } else { f32::MIN });
            for lane in 0..3 {
                best = if gaps.0[lane] > widest { 4 * i + lane } else { best };
                widest = max(gaps.0[lane], widest);
            }
        }
        Crossing { edges: [best / 4, best % 4], gap: widest }
    }

    /// The crossing's axis, pointing from the first box to the second.
    #[inline(always)]
    pub(super) fn crossing_normal(&self, crossing: &Crossing) -> Vec3 {
        let [first, second] = self.directions(crossing);
        let axis = first.cross(second).direction().unwrap_or(first);
        axis * sign(axis.dot(self.pair.span()))
    }

    #[inline(always)]
    fn directions(&self, crossing: &Crossing) -> [Vec3; 2] {
        [self.axes[0][crossing.edges[0].min(2)], self.axes[1][crossing.edges[1].min(2)]]
    }

    /// One point, where the two edges pass each other.
    pub(super) fn edge_contact(&self, crossing: &Crossing, normal: Vec3) -> Manifold<D3> {
        let mut id = 0x8000 | u16::from(crossing.index()) << 6;
        // The middle of the edge of a box that lies farthest in a direction.
        let mut middle = |owner: usize, toward: Vec3| {
            let lean = along(&self.axes[owner], toward);
            (0..3).filter(|&axis| axis != crossing.edges[owner]).fold(Vec3::ZERO, |sum, axis| {
                id |= u16::from(lean[axis] < 0.0) << (3 * owner + axis);
                sum + self.axes[owner][axis] * (self.half[owner][axis] * sign(lean[axis]))
            })
        };
        let (first, second) = (middle(0, normal) - self.pair.span(), middle(1, -normal));
        let [u, v] = self.directions(crossing);
        // The second edge passes the first where it cuts the plane of the first edge and the normal.
        let wall = u.cross(normal);
        let limit = self.half[1][crossing.edges[1].min(2)];
        let t = clamp((first - second).dot(wall) / v.dot(wall), -limit, limit);

        let mut manifold = self.pair.manifold(normal, crossing.gap);
        let midway = second + v * t - normal * (0.5 * crossing.gap);
        manifold.push(midway + self.pair.shift(), crossing.gap, id);
        manifold
    }
}
