//! Where boxes touch, from the scene's own geometry.

use glam::DVec3;

use crate::scene::Piece;
use crate::separation::separating_axes;
use crate::solid::Solid;

/// Gaps under this share of a thickness are rounding.
const TOUCHING: f64 = 1e-6;

/// A flat region through which one box can push another.
#[derive(Clone, Debug)]
pub struct Patch {
    /// The piece that is pushed along the normal.
    pub piece: usize,
    /// The piece that is pushed back; none for a fixture.
    pub other: Option<usize>,
    pub normal: DVec3,
    pub corners: Vec<DVec3>,
    /// Whether it surely bears load. It may not if it has a gap to close first; if it is a corner
    /// on a corner, with no one normal; or if it is a head joint, which only wedging would press.
    pub is_sure: bool,
}

/// The patches between boxes that are within `reach` of each other, as a share of the thicker
/// piece's thickness.
pub fn patches(pieces: &[Piece], fixtures: &[Solid], reach: f64) -> Vec<Patch> {
    let mut patches = Vec::new();
    for (piece, Piece { solid, .. }) in pieces.iter().enumerate() {
        let earlier =
            pieces[..piece].iter().enumerate().map(|(index, it)| (Some(index), &it.solid));
        for (other, under) in earlier.chain(fixtures.iter().map(|fixture| (None, fixture))) {
            let other_thickness = other.map_or(0.0, |_| under.shape.thickness());
            let thickness = solid.shape.thickness().max(other_thickness);
            let rounding = TOUCHING * thickness;
            let (normals, gap) = normals(under, solid, rounding);
            if gap > reach * thickness {
                continue;
            }
            for &normal in &normals {
                let has_face =
                    |it: &Solid| it.axes().iter().any(|&axis| are_parallel(axis, normal));
                let is_head_joint = normal.y.abs() < 1e-6 && has_face(solid) && has_face(under);
                let is_sure = gap < rounding && normals.len() == 1 && !is_head_joint;
                let corners = shared_corners(under, &solid.moved(-normal * gap), rounding);
                if !corners.is_empty() {
                    patches.push(Patch { piece, other, normal, corners, is_sure });
                }
            }
        }
    }
    patches
}

pub fn are_parallel(a: DVec3, b: DVec3) -> bool {
    a.cross(b).length() < 1e-6
}

/// The distinct directions along which the gap is widest, and that gap.
fn normals(a: &Solid, b: &Solid, rounding: f64) -> (Vec<DVec3>, f64) {
    let axes = separating_axes(a, b);
    let widest = axes.iter().map(|&(_, gap)| gap).fold(f64::MIN, f64::max);
    let mut normals = Vec::new();
    for (axis, gap) in axes {
        if gap > widest - rounding && !normals.iter().any(|&normal| are_parallel(normal, axis)) {
            normals.push(axis);
        }
    }
    (normals, widest)
}

/// The corners of the region that two touching boxes share: the ends of the part of each one's
/// edges that lies in the other.
fn shared_corners(a: &Solid, b: &Solid, rounding: f64) -> Vec<DVec3> {
    let mut shared: Vec<DVec3> = Vec::new();
    for (edged, clipper) in [(a, b), (b, a)] {
        let corners = edged.corners();
        let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit)));
        for (from, to) in edges.filter(|(from, to)| from != to) {
            for point in clip(corners[from], corners[to], clipper, rounding).into_iter().flatten() {
                if shared.iter().all(|known| known.distance(point) > 100.0 * rounding) {
                    shared.push(point);
                }
            }
        }
    }
    shared
}

/// The part of a segment that is within `rounding` of a box.
fn clip(from: DVec3, to: DVec3, clipper: &Solid, rounding: f64) -> Option<[DVec3; 2]> {
    let half = clipper.shape.core().0 + rounding;
    let (start, end) = (clipper.to_local(from), clipper.to_local(to));
    // An axis along which it does not move gives infinities of the right signs.
    let (low, high) = ((-half - start) / (end - start), (half - start) / (end - start));
    let enters = low.min(high).max_element().max(0.0);
    let leaves = low.max(high).min_element().min(1.0);
    (enters <= leaves).then(|| [from.lerp(to, enters), from.lerp(to, leaves)])
}
