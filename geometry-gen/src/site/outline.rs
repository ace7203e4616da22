//! The face of a cut stone: a convex polygon in the elevation of a wall.

use crate::stone::MOST_CORNERS;
use ishigaki_core::glam::Vec2;

/// A cut that passes this near a corner, as a share of a side, passes through it.
const AT_CORNER: f32 = 1e-5;

/// In metres, with x along the wall from its middle, and y up from the ground.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    /// What the corners are measured from: a point near them, so that they are finely resolved.
    pub origin: Vec2,
    corners: [Vec2; MOST_CORNERS / 2],
    len: usize,
}

impl Outline {
    /// `corners` go round in order. A stone has room for half of [`MOST_CORNERS`] on each face.
    pub fn new(origin: Vec2, corners: impl IntoIterator<Item = Vec2>) -> Self {
        let mut outline = Self { origin, corners: [Vec2::ZERO; MOST_CORNERS / 2], len: 0 };
        for (slot, corner) in outline.corners.iter_mut().zip(corners) {
            (*slot, outline.len) = (corner, outline.len + 1);
        }
        outline
    }

    pub fn corners(&self) -> &[Vec2] {
        self.corners.get(..self.len).unwrap_or_default()
    }

    /// The same, with its corners measured from `origin`.
    pub fn at(self, origin: Vec2) -> Self {
        Self { origin, ..self }
    }

    /// The mean of the corners.
    pub fn middle(&self) -> Vec2 {
        self.corners().iter().sum::<Vec2>() / self.len as f32
    }

    /// The part of it on the `inwards` side of a line through `point`.
    pub fn clipped(&self, point: Vec2, inwards: Vec2) -> Self {
        let corners = self.corners();
        let kept = corners.iter().zip(corners.iter().cycle().skip(1)).flat_map(|(&from, &to)| {
            let (inner, outer) = if inwards.dot(from - to) > 0.0 { (from, to) } else { (to, from) };
            let depth = |corner: Vec2| inwards.dot(corner - point);
            let share = depth(inner) / (depth(inner) - depth(outer));
            let is_cut = depth(outer) < 0.0 && depth(inner) >= 0.0 && share > AT_CORNER;
            let crossing = is_cut.then(|| inner + (outer - inner) * share);
            (depth(from) >= 0.0).then_some(from).into_iter().chain(crossing)
        });
        Self::new(self.origin, kept)
    }

    /// Its image in the upright line x = 0.
    pub fn mirrored(&self) -> Self {
        let mirror = |point: &Vec2| Vec2::new(-point.x, point.y);
        Self::new(mirror(&self.origin), self.corners().iter().map(mirror))
    }
}
