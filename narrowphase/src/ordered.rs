//! A pair of shapes, taken in the order that suits the test.

use ishigaki_core::math::Vector;
use ishigaki_core::{Dim, Manifold, Pose, Shape, ShapePair};

/// The gap between shapes that never touch, such as two half-spaces.
pub const INFINITE_GAP: f32 = f32::MAX;

/// A pair with the shape that may be huge put first. Tests measure points from the second shape's
/// origin, where the numbers are small, and this turns them back to the caller's order.
#[derive(Clone, Copy)]
pub struct Ordered<'a, D: Dim> {
    pub given: &'a ShapePair<'a, D>,
    swapped: bool,
}

impl<'a, D: Dim> Ordered<'a, D> {
    /// The larger of two cuboids first.
    #[inline(always)]
    pub fn by_size(given: &'a ShapePair<'a, D>, [first, second]: [D::Vector; 2]) -> Self {
        Self { given, swapped: (second - first).fold(|a, b| a + b) > 0.0 }
    }

    /// Half-spaces before cuboids before capsules before balls.
    #[inline(always)]
    pub fn by_kind(given: &'a ShapePair<'a, D>) -> Self {
        let [first, second] = given.shapes.map(|shape| match shape {
            Shape::HalfSpace { .. } => 0,
            Shape::Cuboid { .. } => 1,
            Shape::Capsule { .. } => 2,
            _ => 3,
        });
        Self { given, swapped: second < first }
    }

    /// Turns two things from the caller's order to this one, or back.
    #[inline(always)]
    pub fn reorder<T>(&self, [a, b]: [T; 2]) -> [T; 2] {
        if self.swapped { [b, a] } else { [a, b] }
    }

    #[inline(always)]
    pub fn shapes(&self) -> [&'a Shape<D>; 2] {
        self.reorder(self.given.shapes)
    }

    #[inline(always)]
    pub fn pose(&self, which: usize) -> &'a Pose<D> {
        &self.given.poses[(which ^ usize::from(self.swapped)) & 1]
    }

    /// From the first origin to the second.
    #[inline(always)]
    pub fn span(&self) -> D::Vector {
        self.pose(1).position - self.pose(0).position
    }

    /// A direction from the first shape to the second, in the caller's order.
    #[inline(always)]
    pub fn as_given(&self, normal: D::Vector) -> D::Vector {
        normal * if self.swapped { -1.0 } else { 1.0 }
    }

    /// What to add to a point measured from the second origin, to get its manifold offset.
    #[inline(always)]
    pub fn shift(&self) -> D::Vector {
        self.pose(1).position - self.given.poses[0].position
    }

    /// Whether `gap` along `normal` is too wide to be of interest.
    #[inline(always)]
    pub fn is_apart(&self, normal: D::Vector, gap: f32) -> bool {
        gap > self.given.reach(self.as_given(normal))
    }

    /// A manifold with no points yet.
    #[inline(always)]
    pub fn manifold(&self, normal: D::Vector, gap: f32) -> Manifold<D> {
        Manifold::new(self.as_given(normal), gap)
    }
}

/// 1 or −1, never 0.
#[inline(always)]
pub fn sign(x: f32) -> f32 {
    1.0_f32.copysign(x)
}

/// The axis of the greatest component; the first on a tie.
#[inline(always)]
pub fn greatest_axis<V: Vector>(v: V) -> usize {
    let flat = usize::from(v.get(1) > v.get(0));
    if V::AXES == 3 && v.get(2) > v.get(0) && v.get(2) > v.get(1) { 2 } else { flat }
}
