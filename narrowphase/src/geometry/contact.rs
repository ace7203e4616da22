//! The manifold of two convex parts, with no ghost collisions at the seams between parts.
//!
//! Taken alone, a facet has edges that a sliding body would strike. So a contact at an edge is kept
//! only if it is *exposed*: no other part that passes through the point rises from there towards the
//! body. That is asked of the geometry itself, and not of a table of neighbours, so it holds for
//! unwelded vertices and at T-junctions.

use super::facet::Facet;
use super::hull::Hull;
use super::part::{Part, with_cores};
use super::polygons;
use super::tree::Probe;
use super::words::{Words, field};
use crate::Solid;
use crate::ordered::{INFINITE_GAP, sign};
use ishigaki_core::convex::{Convex, Separation, nearest_to_origin};
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::{Aabb, Dim, Manifold, PairCache, Pose, Shape, ShapePair};

/// A part hides a contact if the sine of its rise is greater by this than that of the contact's own.
const HIDING_SINE: f32 = 0.002;
/// The cosine of the same angle: a normal so near to a facet's is no edge contact.
const FACE_COS: f32 = 1.0 - 0.5 * HIDING_SINE * HIDING_SINE;
/// Parts pass through one point if they miss it by less than this share of the lesser inner radius.
const SEAM: f32 = 0.002;
/// A rise is measured over this share of a part's size.
const STRIDE: f32 = 0.01;
/// How deep a face may be and still take the place of an edge that only touches, and how deep
/// a seam between solid pieces is ignored. It is a share of the lesser inner radius.
const SHALLOW: f32 = 0.1;

pub fn collide<D: Dim>(
    solids: &[Solid<'_, D>; 2],
    pair: &ShapePair<'_, D>,
    cache: &mut PairCache,
) -> Manifold<D> {
    let part = |side: usize| solids[side].part_at(solids[side].part.unwrap_or(0));
    let manifold = part(0).zip(part(1)).and_then(|(a, b)| {
        let parts = [a, b];
        with_cores(&parts, pair, |shapes, origin, hulls| {
            let found = hulls
                .and_then(|hulls| polygons::track(hulls, shapes, pair, cache))
                .unwrap_or_else(|| Separation::track(shapes, pair, cache));
            let meeting = Meeting { solids, parts: &parts, shapes, pair, origin, found };
            let is_part =
                |&side: &usize| solids[side].part.is_some() && found.is_in_reach(shapes, pair);
            let amended = (0..2).filter(is_part).find_map(|side| meeting.amend(side));
            amended.unwrap_or_else(|| found.manifold(shapes, pair, origin))
        })
    });
    manifold.unwrap_or(Manifold::new(D::Vector::axis(1), INFINITE_GAP))
}

/// Two parts that are in reach of each other.
struct Meeting<'a, D: Dim> {
    solids: &'a [Solid<'a, D>; 2],
    parts: &'a [Part<'a, D>; 2],
    shapes: &'a [Convex<'a, D>; 2],
    pair: &'a ShapePair<'a, D>,
    origin: D::Vector,
    found: Separation<D>,
}

impl<D: Dim> Meeting<'_, D> {
    /// The manifold, if the rest of the solid on one `side` makes it other than the usual one.
    fn amend(&self, side: usize) -> Option<Manifold<D>> {
        let (found, shapes, pose) = (&self.found, self.shapes, &self.pair.poses[side]);
        let (way, size) = ([1.0, -1.0][side], min(shapes[0].inner_radius, shapes[1].inner_radius));
        let (gap, shift) = (found.surface_gap(shapes), self.origin - pose.position);
        let normal = pose.rotation.apply_inverse(found.normal * way);
        let local = |point: D::Vector| pose.rotation.apply_inverse(shift + point);
        let ascent =
            || steepest_ascent(&self.solids[side], local(found.points[side]), normal, SEAM * size);
        let (none, overlaps) = (Manifold::new(found.normal, gap), gap < -SEAM * size);
        // The contact of a face that takes the place of a hidden edge.
        let of_face = |face: D::Vector| {
            let axis = Separation::along(shapes, pose.rotation.apply(face) * way);
            let patch = axis.face_manifold(shapes, self.pair, self.origin);
            let least = patch.points().iter().fold(f32::MAX, |least, p| min(least, p.separation));
            // Only the edge can tell whether they overlap. Unless they do, what lies deep is past a corner.
            let deepest = if overlaps { f32::MIN } else { -SHALLOW * size };
            let separation = if overlaps { least } else { max(axis.surface_gap(shapes), 0.0) };
            let mut manifold = Manifold::new(axis.normal, min(gap, separation));
            patch.points().iter().for_each(|p| _ = manifold.push(p.offset, p.separation, p.id));
            (deepest..=self.pair.reach(axis.normal)).contains(&least).then_some(manifold)
        };
        let facet = match self.parts[side] {
            Part::Facet(facet) => facet,
            Part::Hull(piece) => {
                ascent()?;
                let farthest = |face: D::Vector| {
                    local(shapes[1 - side].core.support(-pose.rotation.apply(face)))
                };
                let face = exposed_face(&self.solids[side], piece, &farthest, SEAM * size);
                return face.and_then(of_face).or((gap > -SHALLOW * size).then_some(none));
            }
            Part::Shape(_) => return None,
        };

        let (front, center) = (facet.normal(), local(shapes[1 - side].center));
        let height = front.dot(center - facet.0[0]);
        let face = front * sign(height);
        let is_one_sided =
            self.solids[side].surface().is_some_and(|surface| surface.is_one_sided());
        if is_one_sided && (height < 0.0 || normal.dot(front) < -HIDING_SINE) {
            return Some(none);
        } else if normal.dot(front).abs() > FACE_COS {
            // A shape that sticks through goes back to the side of its centre, even if that is farther.
            if normal.dot(face) < 0.0 {
                return of_face(face);
            }
            // Even a slight lean, always the same way at each seam, would drive a sliding body.
            let normal = pose.rotation.apply(face) * way;
            return Some(Separation { normal, ..*found }.manifold(shapes, self.pair, self.origin));
        }
        // On the flat or in a hollow the face has the contact, or a box would sink into the foot of a
        // ramp. Past a ridge the neighbour is nearer, and has it, but only while the shapes are apart:
        // to each facet, a point that has sunk into the ridge seems to leave by way of the other.
        let ascent = ascent()?;
        // The centre of a flat shape that lies across a ridge may be beneath this facet's plane, though it
        // is above the surface. Then nothing lies between it and the facet's other side.
        let other_side = local(found.points[side]) - face * (SHALLOW * size);
        let is_past_ridge = normal.dot(face) < -HIDING_SINE && {
            let whole = Solid { part: None, ..self.solids[side] };
            whole.cast_ray(&Pose::IDENTITY, center, other_side - center).is_none()
        };
        let face = if is_past_ridge { -face } else { face };
        let is_hollow = ascent.dot(face) > -HIDING_SINE * ascent.length();
        let of_face = (is_hollow || overlaps).then(|| of_face(face)).flatten();
        // While the cores are apart, the surface has a nearest point, which nothing hides. Once they
        // overlap at a saddle every contact is hidden, and what is lowest for each facet lies beyond it.
        let may_be_unheld = found.gap < 0.0 && gap < -SHALLOW * size;
        Some(
            of_face.unwrap_or_else(|| if may_be_unheld { self.at_point(side, face) } else { none }),
        )
    }

    /// The manifold of the deepest point alone, with the normal of a `face` of the part on one `side`.
    fn at_point(&self, side: usize, face: D::Vector) -> Manifold<D> {
        let (poses, gap) = (&self.pair.poses, self.found.surface_gap(self.shapes));
        let mut manifold = Manifold::new(poses[side].rotation.apply(face) * [1.0, -1.0][side], gap);
        manifold.push((self.origin - poses[0].position) + self.found.points[side], gap, 0);
        manifold
    }
}

/// Of the faces of a piece that are no seams, the normal of the one that another shape is least far
/// through. `farthest` gives that shape's deepest point for a normal. All is in the solid's frame.
fn exposed_face<D: Dim>(
    solid: &Solid<'_, D>,
    piece: Words<'_>,
    farthest: &dyn Fn(D::Vector) -> D::Vector,
    seam: f32,
) -> Option<D::Vector> {
    let (hull, mut best) = (Hull::<D>::unturned(piece), None::<(f32, D::Vector)>);
    for face in 0..hull.face_count() {
        let (normal, (count, corner)) = (hull.plane(face).0, hull.corners(face));
        let point = farthest(normal);
        let ends = [0, 1, 1].map(|end| hull.vertex(corner(end % count.max(1))) - point);
        let gap = -ends[0].dot(normal);
        // Its ends may be on a seam even if it is none, so it is tested a little inside them.
        let inside = ends.map(|end| end + (ends[0] + ends[1] - end * 2.0) * (10.0 * STRIDE));
        let is_exposed = || {
            steepest_ascent(solid, point + nearest_to_origin::<D>(inside).0, normal, seam).is_none()
        };
        if best.is_none_or(|(widest, _)| gap > widest) && is_exposed() {
            best = Some((gap, normal));
        }
    }
    best.map(|(_, normal)| normal)
}

/// The steepest way up from a `point` of one part of a solid, if another part has it. Up is along
/// `normal`, and the length is the sine of the rise. All is in the solid's frame.
fn steepest_ascent<D: Dim>(
    solid: &Solid<'_, D>,
    point: D::Vector,
    normal: D::Vector,
    seam: f32,
) -> Option<D::Vector> {
    let grain = solid.geometry?.words.float(field::GRAIN);
    let (seam, mut own, mut steepest) = (seam + grain, 0.0, D::Vector::ZERO);
    let near = Aabb::around(point, D::Vector::splat(seam));
    Solid { part: None, ..*solid }.search(&Probe::Region(near), 0.0, |index, part| {
        let ascent = match part {
            Part::Facet(facet) if !facet.bounds().overlaps(&near) => None,
            Part::Facet(facet) => {
                facet_ascent(facet.map(|corner| corner - point), normal, seam, grain)
            }
            _ => piece_ascent(part, point, normal, seam),
        };
        match ascent {
            Some(ascent) if Some(index) == solid.part => own = ascent.length(),
            Some(ascent) if ascent.length_squared() > steepest.length_squared() => {
                steepest = ascent
            }
            _ => {}
        }
        0.0
    });
    (steepest.length() > own + HIDING_SINE).then_some(steepest)
}

/// How a part's nearest point moves as a probe leaves the origin along `normal`, for each unit of the
/// probe's way. `nearest` gives that point for a probe.
#[inline]
fn ascent<V: Vector>(normal: V, stride: f32, seam: f32, nearest: impl Fn(V) -> V) -> Option<V> {
    let foot = nearest(V::ZERO);
    (foot.length_squared() <= seam * seam)
        .then(|| (nearest(foot + normal * stride) - foot) / stride)
}

/// Of a facet that is measured from the point.
fn facet_ascent<D: Dim>(
    facet: Facet<D>,
    normal: D::Vector,
    seam: f32,
    grain: f32,
) -> Option<D::Vector> {
    if facet.0.iter().all(|corner| corner.dot(normal) <= grain) {
        return None;
    }
    let bounds = facet.bounds();
    ascent(normal, STRIDE * (bounds.max - bounds.min).fold(max), seam, |probe| {
        probe + nearest_to_origin::<D>(facet.map(|corner| corner - probe).0).0
    })
}

/// Of a solid piece.
fn piece_ascent<D: Dim>(
    piece: Part<'_, D>,
    point: D::Vector,
    normal: D::Vector,
    seam: f32,
) -> Option<D::Vector> {
    let dot = Shape::ball(0.0);
    ascent(normal, STRIDE * piece.extent(&Pose::IDENTITY).radius, seam, |probe| {
        let pair = ShapePair::new([&dot; 2], [Pose::at(-point), Pose::at(probe)]);
        let found =
            with_cores(&[piece, Part::Shape(&dot)], &pair, |shapes, _, _| Separation::find(shapes));
        found.map_or(probe, |found| probe - found.normal * max(found.gap, 0.0))
    })
}
