//! Two boxes in space: choose between a face and a pair of edges, and build the face's patch.

use super::patch::Overlap;
use super::{Boxes, CROSSED, Clip, FALLBACK_POINT, Face, SEPARATED};
use crate::distance::between_boxes;
use crate::four::{Four, combine};
use crate::rounded::RoundedBox;
use ishigaki_core::glam::{Quat, Vec2, Vec3, Vec4, Vec4Swizzles};
use ishigaki_core::math::{Rotation, max};
use ishigaki_core::{D3, Manifold, PairCache};

/// Faces with at least this cosine (0.3°) lie flat on each other. Each edge axis then repeats a
/// face normal, and is not tried.
const FLAT_COS: f32 = 0.999_985;
/// An edge axis with at least this cosine (3.6°) to the face normal yields to it. The patch holds
/// the point where those edges cross, and also the points that the boxes will rock onto.
const SAME_AS_FACE_COS: f32 = 0.998;
/// Rounds of alternating projection for the nearest points of boxes that are far apart.
const PROJECTIONS: usize = 3;

/// The two axes that follow an axis, in right-handed order.
#[inline(always)]
fn other_axes(axis: usize) -> (usize, usize) {
    ([1, 2, 0][axis].min(2), [2, 0, 1][axis].min(2))
}

impl Clip for D3 {
    #[inline(always)]
    fn axes(rotation: Quat) -> [Vec4; 3] {
        // Each entry of a rotation matrix is two products of the quaternion's components.
        let q = Vec4::from(rotation);
        let twice = q + q;
        let signs = |x: f32, y: f32, z: f32| Vec4::new(x, y, z, 0.0);
        let x = q.yxxw() * twice.yyzw() * signs(-1.0, 1.0, 1.0)
            + q.zwww() * twice.zzyw() * signs(-1.0, 1.0, -1.0);
        let y = q.xxyw() * twice.yxzw() * signs(1.0, -1.0, 1.0)
            + q.wzww() * twice.zzxw() * signs(-1.0, -1.0, 1.0);
        let z = q.xyxw() * twice.zzxw() * signs(1.0, 1.0, -1.0)
            + q.wwyw() * twice.yxyw() * signs(1.0, -1.0, -1.0);
        [x + Vec4::X, y + Vec4::Y, z + Vec4::Z]
    }

    #[inline(always)]
    fn rotate(rotation: Quat, way: f32, vector: Vec4) -> Vec4 {
        let q = Vec4::from(rotation);
        let twice = q.cross3(vector + vector);
        vector + twice * (q.wwww() * way) + q.cross3(twice)
    }

    #[inline(always)]
    fn touch(boxes: &Boxes<'_, D3>, face: Face, cache: &mut PairCache) -> Manifold<D3> {
        let flat = boxes.cos[face.owner()][face.axis()].abs().cmpge(Vec4::splat(FLAT_COS)).any();
        let (gap, tolerance) = (boxes.gap(face), boxes.tolerance());
        let edge_axis = if flat { None } else { boxes.best_edge_axis(gap - tolerance) };
        if let Some(edges) = &edge_axis {
            if boxes.pair.is_apart(edges.normal.narrow(), edges.gap) {
                cache.set_hint(SEPARATED | CROSSED | edges.index as u8);
                return boxes.pair.manifold(edges.normal.narrow(), edges.gap);
            }
            let wider = edges.gap > gap + tolerance;
            if wider & (edges.normal.dot3(boxes.normal(face)) < SAME_AS_FACE_COS) {
                return boxes.edge_contact(edges);
            }
        }

        let mut manifold = boxes.manifold(face);
        boxes.add_patch(face, &mut manifold);
        // A face that won only narrowly may miss the place where the boxes really meet.
        if let Some(edges) = &edge_axis
            && manifold.points().len() < 4
            && manifold.points().iter().all(|p| p.separation > max(edges.gap, gap) + tolerance)
        {
            return boxes.edge_contact(edges);
        }
        if manifold.points().is_empty() {
            let offset = boxes.nearest_midpoint(gap).truncate() + boxes.pair.shift();
            manifold.push(offset, gap, FALLBACK_POINT | face.0 as u16);
        }
        manifold
    }
}

impl Boxes<'_, D3> {
    /// Adds the overlap of the reference `face` and the incident face.
    #[inline(always)]
    fn add_patch(&self, face: Face, manifold: &mut Manifold<D3>) {
        // x and y run along the reference face and z across it; u and v run along the incident
        // face.
        let (face_pair, owner, z) = (self.face_pair(face), face.owner(), face.axis());
        let ((x, y), (u, v)) = (other_axes(z), other_axes(face_pair.incident));
        let seen = |vector: &Vec4| Vec2::new(vector.lane(x), vector.lane(y));
        let arm = |axis: usize| seen(&self.cos[1 - owner][axis]) * self.half[1 - owner].lane(axis);
        let (middle, slope) = (seen(&face_pair.middle), seen(&face_pair.slope));
        let (low, high, arms) = (seen(&face_pair.low), seen(&face_pair.high), [arm(u), arm(v)]);
        let patch = Overlap { low, high, middle, arms, slope, tolerance: self.tolerance() }.patch();

        let separations =
            (patch.x - middle.x) * slope.x + (patch.y - middle.y) * slope.y + face_pair.middle_gap;
        let (axes, shift) = (&self.axes[owner], Vec4::widen(self.pair.shift()));
        for i in 0..4 {
            if i == patch.len {
                break;
            }
            let separation = separations.lane(i);
            let across = axes[x] * patch.x.lane(i) + axes[y] * patch.y.lane(i);
            let offset = across + axes[z] * face_pair.midway(separation) + shift;
            manifold.push(offset.narrow(), separation, face_pair.id | patch.features[i] as u16);
        }
    }

    /// Midway between the boxes where they are nearest, measured from the second. It serves where
    /// the faces or edges that a normal names pass each other by; `gap` is along that normal.
    #[cold]
    pub(super) fn nearest_midpoint(&self, gap: f32) -> Vec4 {
        let [first, second] =
            self.half.map(|half| RoundedBox::<D3> { half: half.narrow(), radius: 0.0 });
        let pose = self.pair.pose(0).relative(self.pair.pose(1));
        let midway = if gap <= self.pair.given.margin {
            let nearest = between_boxes(&first, &second, pose);
            nearest.arm - nearest.normal * (0.5 * nearest.gap)
        } else {
            // Far apart, a cheap guess will do: project onto each box in turn.
            let (mut on_first, mut on_second) = (Vec3::ZERO, Vec3::ZERO);
            for _ in 0..PROJECTIONS {
                on_first = on_second - first.excess(pose.position + on_second);
                let beyond = second.excess(pose.rotation.apply_inverse(on_first));
                on_second = on_first - pose.rotation.apply(beyond);
            }
            (on_first + on_second) * 0.5
        };
        combine::<D3>(&self.axes[0], Vec4::widen(midway))
    }
}
