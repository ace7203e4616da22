//! Two cuboids, by the separating-axis test: convex shapes are apart exactly when their shadows on
//! some axis are. For boxes only the face normals need trying, and in 3D the nine cross products
//! of edges (Gottschalk, Lin and Manocha, 1996). The axis of least overlap is the contact normal.
//!
//! This file has the face normals, which 2D and 3D share.

mod edges;
mod four;
mod patch;
mod plane;
mod space;

use crate::ordered::{Ordered, sign};
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::{Dim, Manifold, PairCache, ShapePair};

/// Lengths below this share of the thinnest half extent do not matter: an axis must win by so
/// much to replace a favoured one, and points so near each other are one point.
const TOLERANCE: f32 = 0.01;
/// Face normals whose cosine is below this (60°) are clearly different.
const DIFFERENT_NORMALS: f32 = 0.5;
/// Grazing never reaches deeper than this share of the thinnest half extent.
const DEEPEST_GRAZE: f32 = 0.5;

// A hint in the cache is an axis in the low four bits, and what that axis did.
/// Axes below this are faces, `3 box + axis`; the rest are `EDGES + 3 first edge + second edge`.
const EDGES: usize = 6;
const AXIS_BITS: u8 = 0x0f;
const SEPARATED: u8 = 0x10;
const TOUCHED: u8 = 0x20;

/// The part of the test that differs between 2D and 3D.
pub trait Clip: Dim {
    /// The manifold of boxes that no face normal separates; `face` is the best of those.
    fn touch(boxes: &Boxes<'_, Self>, face: Face, cache: &mut PairCache) -> Manifold<Self>;

    /// The cross product of two edges, unless they are parallel.
    fn across(first: Self::Vector, second: Self::Vector) -> Option<Self::Vector>;
}

/// The normal along `axis` of box `owner`.
#[derive(Clone, Copy)]
pub struct Face {
    owner: usize,
    axis: usize,
}

impl Face {
    #[inline(always)]
    fn from_index(index: usize) -> Self {
        let owner = usize::from(index >= 3);
        Self { owner, axis: (index - 3 * owner).min(2) }
    }

    #[inline(always)]
    fn index(self) -> u8 {
        (3 * self.owner + self.axis) as u8
    }
}

/// Two boxes, the larger first. Arrays are indexed by box, then by axis.
pub struct Boxes<'a, D: Dim> {
    pair: Ordered<'a, D>,
    axes: [[D::Vector; 3]; 2],
    half: [[f32; 3]; 2],
    /// The span from the first centre to the second, along each axis.
    span: [[f32; 3]; 2],
    /// `cos[b][i][j]` is axis i of box b dotted with axis j of the other.
    cos: [[[f32; 3]; 3]; 2],
    /// The gap along each face normal.
    gaps: [[f32; 3]; 2],
    /// The thinnest half extent, which scales every tolerance.
    size: f32,
}

#[inline(always)]
fn three<T>(item: impl Fn(usize) -> T) -> [T; 3] {
    [item(0), item(1), item(2)]
}

/// The components of `vector` along `axes`.
#[inline(always)]
fn along<V: Vector>(axes: &[V; 3], vector: V) -> V {
    V::from_fn(|i| axes[i].dot(vector))
}

#[inline(always)]
pub fn collide<D: Clip>(
    pair: &ShapePair<'_, D>,
    half: [D::Vector; 2],
    cache: &mut PairCache,
) -> Manifold<D> {
    let pair = Ordered::by_size(pair, half);
    let half = pair.reorder(half);
    if cache.hint() & SEPARATED != 0
        && let Some((normal, gap)) = gap_along(&pair, &half, usize::from(cache.hint() & AXIS_BITS))
        && pair.is_apart(normal, gap)
    {
        return pair.manifold(normal, gap);
    }
    search(pair, &half, cache)
}

/// One axis alone, pointing to the second box, and the gap along it.
#[inline(always)]
fn gap_along<D: Clip>(
    pair: &Ordered<'_, D>,
    half: &[D::Vector; 2],
    index: usize,
) -> Option<(D::Vector, f32)> {
    let direction = |owner: usize, axis: usize| pair.pose(owner).rotation.axes()[axis.min(2)];
    let shadow = |owner: usize, axis: D::Vector| {
        half[owner].dot(pair.pose(owner).rotation.apply_inverse(axis).abs())
    };
    let (axis, shadows) = if let Some(edges) = index.checked_sub(EDGES) {
        let axis = D::across(direction(0, edges / 3), direction(1, edges % 3))?;
        (axis, [shadow(0, axis), shadow(1, axis)])
    } else {
        let Face { owner, axis } = Face::from_index(index);
        if axis >= D::AXES {
            return None;
        }
        let normal = direction(owner, axis);
        (normal, [three(|i| half[owner].get(i))[axis], shadow(1 - owner, normal)])
    };
    let span = pair.span().dot(axis);
    Some((axis * sign(span), span.abs() - shadows[0] - shadows[1]))
}

#[inline(never)]
fn search<D: Clip>(
    pair: Ordered<'_, D>,
    half: &[D::Vector; 2],
    cache: &mut PairCache,
) -> Manifold<D> {
    let boxes = Boxes::new(pair, half);
    if let Some(face) = boxes.separating_face() {
        cache.set_hint(SEPARATED | face.index());
        return pair.manifold(boxes.normal(face), boxes.gap(face));
    }
    let face = boxes.best_face(cache.hint());
    cache.set_hint(TOUCHED | face.index());
    if boxes.grazes(face) {
        return pair.manifold(boxes.normal(face), boxes.gap(face));
    }
    D::touch(&boxes, face, cache)
}

impl<'a, D: Dim> Boxes<'a, D> {
    #[inline(always)]
    fn new(pair: Ordered<'a, D>, half: &[D::Vector; 2]) -> Self {
        let axes = [pair.pose(0).rotation.axes(), pair.pose(1).rotation.axes()];
        let span = [along(&axes[0], pair.span()), along(&axes[1], pair.span())];
        let rows = three(|i| along(&axes[1], axes[0][i]));
        let cos = [rows, three(|j| D::Vector::from_fn(|i| rows[i].get(j)))];
        let gaps = |b: usize| {
            span[b].abs() - half[b] - D::Vector::from_fn(|i| cos[b][i].abs().dot(half[1 - b]))
        };
        let array = |v: D::Vector| three(|i| v.get(i));
        Self {
            pair,
            axes,
            half: [array(half[0]), array(half[1])],
            span: [array(span[0]), array(span[1])],
            cos: [three(|i| array(cos[0][i])), three(|i| array(cos[1][i]))],
            gaps: [array(gaps(0)), array(gaps(1))],
            size: half[0].lower(half[1]).fold(min),
        }
    }

    #[inline(always)]
    fn each_face(mut visit: impl FnMut(Face)) {
        for owner in 0..2 {
            for axis in 0..D::AXES {
                visit(Face { owner, axis });
            }
        }
    }

    #[inline(always)]
    fn gap(&self, face: Face) -> f32 {
        self.gaps[face.owner & 1][face.axis.min(2)]
    }

    /// The face's normal, turned to point from the first box to the second.
    #[inline(always)]
    fn normal(&self, face: Face) -> D::Vector {
        let (owner, axis) = (face.owner & 1, face.axis.min(2));
        self.axes[owner][axis] * sign(self.span[owner][axis])
    }

    #[inline(always)]
    fn tolerance(&self) -> f32 {
        TOLERANCE * self.size
    }

    /// The face with the widest gap among those that are out of reach.
    #[inline(always)]
    fn separating_face(&self) -> Option<Face> {
        let (mut found, mut widest) = (None, self.pair.given.margin);
        Self::each_face(|face| {
            if self.gap(face) > widest && self.pair.is_apart(self.normal(face), self.gap(face)) {
                (found, widest) = (Some(face), self.gap(face));
            }
        });
        found
    }

    /// The face of least overlap. Near ties go to the last one used, then to the larger box.
    #[inline(always)]
    fn best_face(&self, hint: u8) -> Face {
        let step = 0.25 * self.tolerance();
        let (mut best, mut top) = (0, f32::MIN);
        Self::each_face(|face| {
            let score = self.gap(face) + if face.owner == 0 { step } else { 0.0 };
            best = if score > top { face.index() } else { best };
            top = max(score, top);
        });
        let last = usize::from(hint ^ TOUCHED);
        let keep = last < EDGES
            && Face::from_index(last).axis < D::AXES
            && self.gap(Face::from_index(last)) + 2.0 * step > top;
        Face::from_index(if keep { last } else { usize::from(best) })
    }

    /// Whether the boxes barely overlap both along `best` and along a clearly different normal,
    /// and are not about to plunge into each other along both.
    #[inline(always)]
    fn grazes(&self, best: Face) -> bool {
        let given = self.pair.given;
        let graze = min(given.graze, DEEPEST_GRAZE * self.size);
        if graze <= 0.0 || self.gap(best) <= -graze {
            return false;
        }
        let plunges = |face: Face| {
            let closing = given.travel.dot(self.pair.as_given(self.normal(face)));
            self.gap(face) + closing < -(graze + given.margin)
        };
        let mut found = false;
        Self::each_face(|face| {
            found |= self.gap(face) > -graze
                && self.normal(face).dot(self.normal(best)).abs() < DIFFERENT_NORMALS
                && !(plunges(face) && plunges(best));
        });
        found
    }

    /// The centres of the owner of a face and of the other box, along one of the owner's axes,
    /// measured from the second box.
    #[inline(always)]
    fn centres(&self, owner: usize, axis: usize) -> (f32, f32) {
        let first = -self.span[owner][axis];
        if owner == 0 { (first, 0.0) } else { (0.0, first) }
    }

    /// 1 if the face of `owner` that meets the other box is on the positive side of `axis`, or −1.
    #[inline(always)]
    fn side(&self, owner: usize, axis: usize) -> f32 {
        sign(self.span[owner][axis]) * if owner == 0 { 1.0 } else { -1.0 }
    }
}

/// The upper bits of a point's id: the reference face, and the face of the other box that meets it.
#[inline(always)]
fn faces_id(face: Face, side: f32, incident: usize, incident_side: f32) -> u16 {
    let reference = u16::from(face.index()) << 1 | u16::from(side < 0.0);
    reference << 7 | (incident as u16) << 5 | u16::from(incident_side < 0.0) << 4
}
