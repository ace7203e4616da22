//! Two cuboids, by the separating-axis test (SAT): convex shapes are apart exactly when their
//! projections on some axis are. For boxes only the face normals need trying, and in 3D the nine
//! cross products of edges (Gottschalk, Lin and Manocha, 1996). The axis of least overlap is the
//! contact normal, and clipping the incident face to the reference face gives the points.
//!
//! This file has the face normals, which 2D and 3D share.

mod edges;
mod patch;
mod plane;
mod space;

use crate::four::{Four, WORST_SCORE, argmax, combine, lanes_where, transpose};
use crate::ordered::{Ordered, sign};
use ishigaki_core::glam::Vec4;
use ishigaki_core::math::{Vector, min, sqrt};
use ishigaki_core::{Dim, Manifold, PairCache, ShapePair};

/// The linear tolerance, as a share of the thinnest half extent. An axis must win by so much to
/// replace a favoured one, and points so near each other are merged.
const TOLERANCE: f32 = 0.01;
/// The share of the tolerance by which the larger box's faces are favoured. The face that was last
/// used is favoured by twice this, so that the reference face does not flip from step to step.
const FACE_HYSTERESIS: f32 = 0.25;
/// Face normals whose cosine is below this (60°) are clearly different.
const DIFFERENT_NORMALS: f32 = 0.5;
/// Grazing never reaches deeper than this share of the thinnest half extent.
const DEEPEST_GRAZE: f32 = 0.5;
/// Edges whose squared sine is below this are parallel: their cross product is mostly rounding,
/// and the face normals do its job.
const PARALLEL_SIN_SQUARED: f32 = 1e-5;

// The cache holds the last separating axis or reference face, to be tried first next time. A hint
// is one of these flags, plus `4 a + b`. For a face, a is the box and b its axis. With `CROSSED`, a
// is an axis of the first box and b one of the second.
const SEPARATED: u8 = 0x40;
const TOUCHED: u8 = 0x20;
const CROSSED: u8 = 0x10;

// Flags in a point's id, which keep these kinds of point apart from those that clipping finds.
const EDGE_POINT: u16 = 0x8000;
const FALLBACK_POINT: u16 = 0x4000;

const UNITS: [Vec4; 4] = [Vec4::X, Vec4::Y, Vec4::Z, Vec4::X];

/// The part of the test that differs between 2D and 3D.
pub trait Clip: Dim {
    /// The rotated x, y and z axes.
    fn axes(rotation: Self::Rotation) -> [Vec4; 3];

    /// Rotates a vector, forwards if `way` is 1 and backwards if it is −1.
    fn rotate(rotation: Self::Rotation, way: f32, vector: Vec4) -> Vec4;

    /// The manifold of boxes that no face normal separates; `face` is the best of those.
    fn touch(boxes: &Boxes<'_, Self>, face: Face, cache: &mut PairCache) -> Manifold<Self>;
}

/// A face normal: `4 box + axis`.
#[derive(Clone, Copy)]
pub struct Face(usize);

impl Face {
    #[inline(always)]
    fn owner(self) -> usize {
        self.0 / 4 % 2
    }

    #[inline(always)]
    fn axis(self) -> usize {
        (self.0 % 4).min(2)
    }
}

/// Two boxes, the larger first. Arrays are indexed by box, and lanes by that box's axes.
pub struct Boxes<'a, D: Dim> {
    pair: Ordered<'a, D>,
    axes: [[Vec4; 3]; 2],
    half: [Vec4; 2],
    /// From the first centre to the second.
    span: [Vec4; 2],
    /// Lane j of `cos[b][i]` is axis i of box b dotted with axis j of the other.
    cos: [[Vec4; 3]; 2],
    /// The gap along each face normal.
    gaps: [Vec4; 2],
    /// How far each of those gaps is about to close.
    closing: [Vec4; 2],
    /// The thinnest half extent, which scales every tolerance.
    size: f32,
}

#[inline(always)]
pub fn collide<D: Clip>(
    pair: &ShapePair<'_, D>,
    half: [D::Vector; 2],
    cache: &mut PairCache,
) -> Manifold<D> {
    let pair = Ordered::by_size(pair, half);
    let half = pair.reorder([Vec4::widen(half[0]), Vec4::widen(half[1])]);
    if cache.hint() & SEPARATED != 0
        && let Some((normal, gap)) = gap_along(&pair, &half, cache.hint())
        && pair.is_apart(normal, gap)
    {
        return pair.manifold(normal, gap);
    }
    search(pair, &half, cache)
}

/// The hinted axis alone, pointing to the second box, and the gap along it.
#[inline(always)]
fn gap_along<D: Clip>(
    pair: &Ordered<'_, D>,
    half: &[Vec4; 2],
    hint: u8,
) -> Option<(D::Vector, f32)> {
    let (a, b) = (usize::from(hint / 4 % 4), usize::from(hint % 4));
    if b >= D::AXES {
        return None;
    }
    let direction =
        |owner: usize, axis: usize| D::rotate(pair.pose(owner).rotation, 1.0, UNITS[axis]);
    let projected_radius = |owner: usize, axis: Vec4| {
        half[owner].dot3(D::rotate(pair.pose(owner).rotation, -1.0, axis).abs())
    };
    let (axis, projected_radii) = if D::AXES == 3 && hint & CROSSED != 0 {
        let across = direction(0, a).cross3(direction(1, b));
        let square = across.dot3(across);
        if square <= PARALLEL_SIN_SQUARED {
            return None;
        }
        let axis = across / sqrt(square);
        (axis, [projected_radius(0, axis), projected_radius(1, axis)])
    } else {
        let axis = direction(a % 2, b);
        (axis, [half[a % 2].lane(b), projected_radius(1 - a % 2, axis)])
    };
    let span = Vec4::widen(pair.span()).dot3(axis);
    Some(((axis * sign(span)).narrow(), span.abs() - projected_radii[0] - projected_radii[1]))
}

/// The full test, for when the cached axis does not separate the boxes.
#[inline(never)]
fn search<D: Clip>(pair: Ordered<'_, D>, half: &[Vec4; 2], cache: &mut PairCache) -> Manifold<D> {
    let boxes = Boxes::new(pair, half);
    let face = if let Some(face) = boxes.separating_face() {
        cache.set_hint(SEPARATED | face.0 as u8);
        face
    } else {
        let face = boxes.best_face(cache.hint());
        cache.set_hint(TOUCHED | face.0 as u8);
        if !boxes.grazes(face) {
            return D::touch(&boxes, face, cache);
        }
        face
    };
    boxes.manifold(face)
}

impl<'a, D: Clip> Boxes<'a, D> {
    #[inline(always)]
    fn new(pair: Ordered<'a, D>, &half: &[Vec4; 2]) -> Self {
        let axes = [D::axes(pair.pose(0).rotation), D::axes(pair.pose(1).rotation)];
        let inverse = [transpose(axes[0]), transpose(axes[1])];
        // Restating that the spare lanes are zero lets a machine without SIMD skip them.
        let used =
            |lanes: Vec4| if D::AXES == 2 { Vec4::new(lanes.x, lanes.y, 0.0, 0.0) } else { lanes };
        let in_frame = |own: usize, vector: Vec4| used(combine::<D>(&inverse[own], vector));
        let in_both_frames = |vector: D::Vector| {
            [in_frame(0, Vec4::widen(vector)), in_frame(1, Vec4::widen(vector))]
        };
        let span = in_both_frames(pair.span());
        let travel = in_both_frames(-pair.as_given(pair.given.travel));
        let row = |axis: usize| in_frame(1, axes[0][axis]);
        let rows = [row(0), row(1), if D::AXES == 2 { Vec4::ZERO } else { row(2) }];
        let cos = [rows, transpose(rows)];
        let spare_lanes =
            Vec4::new(0.0, 0.0, if D::AXES == 2 { WORST_SCORE } else { 0.0 }, WORST_SCORE);
        let gaps = |own: usize| {
            let [x, y, z] = cos[1 - own];
            let projected_radius = combine::<D>(&[x.abs(), y.abs(), z.abs()], half[1 - own]);
            used(span[own].abs() - half[own] - projected_radius) + spare_lanes
        };
        let closing = |own: usize| travel[own] * Vec4::ONE.copysign(span[own]);
        let size = half[0].lower(half[1]).narrow::<D::Vector>().fold(min);
        Self {
            pair,
            axes,
            half,
            span,
            cos,
            gaps: [gaps(0), gaps(1)],
            closing: [closing(0), closing(1)],
            size,
        }
    }

    #[inline(always)]
    fn gap(&self, face: Face) -> f32 {
        self.gaps[face.owner()].lane(face.0)
    }

    /// The face's normal, turned to point from the first box to the second.
    #[inline(always)]
    fn normal(&self, face: Face) -> Vec4 {
        self.axes[face.owner()][face.axis()] * sign(self.span[face.owner()].lane(face.0))
    }

    /// A manifold with no points yet.
    #[inline(always)]
    fn manifold(&self, face: Face) -> Manifold<D> {
        self.pair.manifold(self.normal(face).narrow(), self.gap(face))
    }

    #[inline(always)]
    fn tolerance(&self) -> f32 {
        TOLERANCE * self.size
    }

    /// The face that is farthest out of reach, if any is.
    #[inline(always)]
    fn separating_face(&self) -> Option<Face> {
        let beyond = |own: usize| {
            self.gaps[own] - (self.closing[own].upper(Vec4::ZERO) + self.pair.given.margin)
        };
        let beyond = [beyond(0), beyond(1)];
        let any = beyond[0].upper(beyond[1]).cmpgt(Vec4::ZERO).any();
        any.then(|| Face(argmax(beyond, |top| top).0))
    }

    /// The face of least overlap. Near ties go to the last one used, then to the larger box.
    #[inline(always)]
    fn best_face(&self, hint: u8) -> Face {
        let step = FACE_HYSTERESIS * self.tolerance();
        let (best, top) = argmax([self.gaps[0] + step, self.gaps[1]], |top| top);
        let last = Face(usize::from(hint ^ TOUCHED));
        if (last.0 < 8) & (self.gap(last) + 2.0 * step > top) { last } else { Face(best) }
    }

    /// Whether the boxes barely overlap both along `best` and along a clearly different normal, and
    /// are not about to sink into each other along both. Then they meet only at an edge, as on the
    /// seam of two tiles, and a contact would be a ghost collision.
    #[inline(always)]
    fn grazes(&self, best: Face) -> bool {
        let graze = min(self.pair.given.graze, DEEPEST_GRAZE * self.size);
        let shallow = lanes_where::<2>(|own| self.gaps[own].cmpgt(Vec4::splat(-graze)).bitmask());
        let cos = self.cos[best.owner()][best.axis()].abs();
        let alike = cos.cmpge(Vec4::splat(DIFFERENT_NORMALS)).bitmask() << (4 - 4 * best.owner());
        let (itself, others) = (1 << best.0, shallow & !alike & !(1 << best.0));
        if others == 0 || shallow & itself == 0 || graze <= 0.0 {
            return false;
        }
        let deep = Vec4::splat(graze + self.pair.given.margin);
        let plunging =
            lanes_where::<2>(|own| (self.closing[own] - self.gaps[own]).cmpgt(deep).bitmask());
        (others | itself) & !plunging != 0
    }

    /// The two faces that meet along the normal `face`.
    #[inline(always)]
    fn face_pair(&self, face: Face) -> FacePair {
        let (owner, z) = (face.owner(), face.axis());
        let (first, second) = (Vec4::ZERO - self.span[owner], Vec4::ZERO);
        let [own, other] = if owner == 0 { [first, second] } else { [second, first] };
        let side = sign(self.span[owner].lane(z)) * [1.0, -1.0][owner];
        let surface = own.lane(z) * side + self.half[owner].lane(z);

        // The incident face is the one that most squarely faces the reference face.
        let cos = &self.cos[owner][z];
        let incident = argmax([cos.abs()], |top| top).0.min(2);
        let incident_side = -sign(cos.lane(incident) * side);
        let (normal, depth) = (self.cos[1 - owner][incident], self.half[1 - owner].lane(incident));
        let middle = other + normal * (depth * incident_side);
        let faces = face.0 << 3 | incident << 1 | usize::from(side < 0.0);
        FacePair {
            low: own - self.half[owner],
            high: own + self.half[owner],
            side,
            surface,
            incident,
            middle,
            middle_gap: middle.lane(z) * side - surface,
            slope: normal * (-side / cos.lane(incident)),
            id: (faces as u16) << 5 | u16::from(incident_side < 0.0) << 4,
        }
    }
}

/// The *reference* face, whose normal is the manifold's, and the *incident* face of the other box.
/// Vectors are along the reference box's axes, and places are measured from the second box.
struct FacePair {
    /// The reference box's least and greatest corners.
    low: Vec4,
    high: Vec4,
    /// 1 if the reference face is on the positive side of its box, or −1.
    side: f32,
    /// Where the reference face lies along its outward normal.
    surface: f32,
    /// The incident face's axis, its middle, and the gap between the faces there.
    incident: usize,
    middle: Vec4,
    middle_gap: f32,
    /// How fast the gap grows across the reference face.
    slope: Vec4,
    /// Names both faces, and leaves four low bits to name a point.
    id: u16,
}

impl FacePair {
    /// The coordinate along the reference axis that is midway across a gap.
    #[inline(always)]
    fn midway(&self, separation: f32) -> f32 {
        (self.surface + 0.5 * separation) * self.side
    }
}
