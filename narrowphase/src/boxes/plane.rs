//! Two rectangles: cut the incident side to the width of the reference side.

use super::{Boxes, Clip, Face};
use crate::four::Four;
use ishigaki_core::glam::{Vec2, Vec4};
use ishigaki_core::math::{Rot2, Rotation, clamp};
use ishigaki_core::{D2, Manifold, PairCache};

impl Clip for D2 {
    #[inline(always)]
    fn axes(rotation: Rot2) -> [Vec4; 3] {
        let [x, y, _] = rotation.axes();
        [Vec4::widen(x), Vec4::widen(y), Vec4::ZERO]
    }

    #[inline(always)]
    fn rotate(rotation: Rot2, way: f32, vector: Vec4) -> Vec4 {
        let rotation = if way < 0.0 { rotation.inverted() } else { rotation };
        Vec4::widen(rotation.apply(vector.narrow()))
    }

    #[inline(always)]
    fn touch(boxes: &Boxes<'_, D2>, face: Face, _: &mut PairCache) -> Manifold<D2> {
        // x runs along the reference side and z across it.
        let (face_pair, owner, z) = (boxes.face_pair(face), face.owner(), face.axis() % 2);
        let (x, run) = (1 - z, 1 - face_pair.incident % 2);
        let (middle, slope) = (face_pair.middle.lane(x), face_pair.slope.lane(x));
        let width = boxes.cos[owner][x].lane(run).abs() * boxes.half[1 - owner].lane(run);
        let cut = |end: f32| clamp(middle + end, face_pair.low.lane(x), face_pair.high.lane(x));
        let ends = [cut(-width), cut(width)];
        // A patch of no width is one point: the deeper end.
        let (wide, deeper) = (ends[1] - ends[0] > boxes.tolerance(), usize::from(slope < 0.0));

        let mut manifold = boxes.manifold(face);
        let axis = |index: usize| boxes.axes[owner][index].narrow::<Vec2>();
        for end in (0..2).filter(|&end| wide || end == deeper) {
            let separation =
                face_pair.middle_gap + slope * clamp(ends[end] - middle, -width, width);
            let midway = axis(x) * ends[end] + axis(z) * face_pair.midway(separation);
            manifold.push(midway + boxes.pair.shift(), separation, face_pair.id | end as u16);
        }
        manifold
    }
}
