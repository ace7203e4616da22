//! Where two shapes touch.

use crate::Dim;
use crate::math::{Points, Vector};

/// One place where two shapes touch, or nearly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[repr(C)]
pub struct ManifoldPoint<D: Dim> {
    /// Midway between the two surfaces, measured from the first shape's origin along the world's
    /// axes.
    pub offset: D::Vector,
    /// The gap along the normal; negative where the shapes overlap.
    pub separation: f32,
    /// The feature id: it names the corners, edges or faces that meet here, so that the point can
    /// be matched and warm-started in the next step.
    pub id: u16,
}

/// The patch over which two convex shapes touch: a normal, and up to two points in 2D or four in
/// 3D.
#[derive(Clone, Copy, Debug)]
pub struct Manifold<D: Dim> {
    normal: D::Vector,
    separation: f32,
    points: D::Points<ManifoldPoint<D>>,
    len: usize,
}

impl<D: Dim> Manifold<D> {
    /// No points yet, for shapes that are at least `separation` apart along `normal`.
    #[inline(always)]
    pub fn new(normal: D::Vector, separation: f32) -> Self {
        let unused = ManifoldPoint { offset: D::Vector::ZERO, separation: 0.0, id: 0 };
        Self { normal, separation, points: Points::filled(unused), len: 0 }
    }

    /// Adds a point. Returns `false`, and adds nothing, if the manifold is full.
    #[inline(always)]
    pub fn push(&mut self, offset: D::Vector, separation: f32, id: u16) -> bool {
        let Some(slot) = self.points.as_mut().get_mut(self.len) else { return false };
        *slot = ManifoldPoint { offset, separation, id };
        self.len += 1;
        true
    }

    /// The unit vector from the first shape towards the second.
    #[inline(always)]
    pub fn normal(&self) -> D::Vector {
        self.normal
    }

    /// The gap between the whole shapes along the normal: never more than their distance, and
    /// negative if they overlap. It is known even when there are no points.
    #[inline(always)]
    pub fn separation(&self) -> f32 {
        self.separation
    }

    /// The points; none if the shapes are apart.
    #[inline(always)]
    pub fn points(&self) -> &[ManifoldPoint<D>] {
        self.points.as_ref().get(..self.len).unwrap_or(&[])
    }

    /// The points, to change.
    #[inline(always)]
    pub fn points_mut(&mut self) -> &mut [ManifoldPoint<D>] {
        self.points.as_mut().get_mut(..self.len).unwrap_or(&mut [])
    }

    /// The same patch with the shapes swapped. `span` leads from the old first origin to the new
    /// one.
    #[inline]
    pub fn flipped(mut self, span: D::Vector) -> Self {
        self.normal = -self.normal;
        for point in self.points_mut() {
            point.offset -= span;
        }
        self
    }
}
