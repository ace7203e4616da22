//! A half-space against anything.

use crate::ordered::{INFINITE_GAP, Ordered, greatest_axis, sign};
use crate::rounded::RoundedBox;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Manifold};

/// A capsule with at least this cosine (26°) to the normal gets one point, since its upper end
/// would only repeat the lower.
const UPRIGHT_COS: f32 = 0.9;

/// The points are the corners of the second shape's lowest face: four or two for a cuboid, two
/// for a capsule, one for a ball.
pub fn collide<D: Dim>(pair: &Ordered<'_, D>, outward: D::Vector) -> Manifold<D> {
    let normal = pair.pose(0).rotation.apply(outward);
    let Some(shape @ RoundedBox { half, radius }) = RoundedBox::of(pair.shapes()[1]) else {
        return pair.manifold(normal, INFINITE_GAP);
    };
    let rotation = pair.pose(1).rotation;
    let up = rotation.apply_inverse(normal);
    let height = pair.span().dot(normal) - radius;
    let gap = height - half.dot(up.abs());
    let mut manifold = pair.manifold(normal, gap);
    if pair.is_apart(normal, gap) {
        return manifold;
    }

    // A point's id is the index of its corner, which has a bit for each axis.
    let bits =
        |test: &dyn Fn(usize) -> bool| (0..D::AXES).fold(0, |n, i| n | u16::from(test(i)) << i);
    let solid = bits(&|axis| half.get(axis) > 0.0);
    let lowest = bits(&|axis| sign(up.get(axis)) < 0.0) & solid;
    let face = 1 << greatest_axis(up.abs());
    let fixed = if radius > 0.0 && up.get(1).abs() < UPRIGHT_COS { 0 } else { face };
    for id in (0..1 << D::AXES).filter(|id| id & !solid == 0 && (id ^ lowest) & fixed == 0) {
        let corner = shape.corner(id);
        let separation = height + corner.dot(up);
        let midway = rotation.apply(corner) - normal * (radius + 0.5 * separation);
        manifold.push(midway + pair.shift(), separation, id);
    }
    manifold
}
