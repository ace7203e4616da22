//! Two rectangles: cut the incident side to the width of the reference side.

use super::{Boxes, Clip, Face, faces_id};
use crate::ordered::sign;
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::clamp;
use ishigaki_core::{D2, Manifold, PairCache};

impl Clip for D2 {
    #[inline(always)]
    fn touch(boxes: &Boxes<'_, D2>, face: Face, _: &mut PairCache) -> Manifold<D2> {
        // x runs along the reference side and z out of it, both from the second box's centre.
        let (owner, z) = (face.owner & 1, face.axis & 1);
        let (x, side) = (1 - z, boxes.side(owner, z));
        let (cos, half, other_half) = (&boxes.cos[owner], boxes.half[owner], boxes.half[1 - owner]);
        let ((own_x, other_x), (own_z, other_z)) =
            (boxes.centres(owner, x), boxes.centres(owner, z));
        let surface = own_z * side + half[z];

        // The incident side is the one that most squarely faces the reference side.
        let incident = usize::from(cos[z][1].abs() > cos[z][0].abs());
        let (run, incident_side) = (1 - incident, -sign(cos[z][incident] * side));
        let to_middle = other_half[incident] * incident_side;
        let middle_x = other_x + cos[x][incident] * to_middle;
        let middle_gap = (other_z + cos[z][incident] * to_middle) * side - surface;
        let slope = cos[z][run] * side / cos[x][run];

        let width = (cos[x][run] * other_half[run]).abs();
        let cut = |end: f32| clamp(middle_x + end, own_x - half[x], own_x + half[x]);
        let ends = [cut(-width), cut(width)];
        let gap_at = |at: f32| middle_gap + slope * clamp(at - middle_x, -width, width);
        // A patch of no width is one point: the deeper end.
        let deeper = usize::from(slope < 0.0);
        let wide = ends[1] - ends[0] > boxes.tolerance();

        let mut manifold = boxes.pair.manifold(boxes.normal(face), boxes.gap(face));
        let (axes, id) = (&boxes.axes[owner], faces_id(face, side, incident, incident_side));
        for end in (0..2).filter(|&end| wide || end == deeper) {
            let separation = gap_at(ends[end]);
            let midway = axes[x] * ends[end] + axes[z] * (side * (surface + 0.5 * separation));
            manifold.push(midway + boxes.pair.shift(), separation, id | end as u16);
        }
        manifold
    }

    #[inline(always)]
    fn across(_: Vec2, _: Vec2) -> Option<Vec2> {
        None
    }
}
