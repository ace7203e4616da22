//! A point against a shape.

use crate::ordered::INFINITE_GAP;
use crate::rounded::RoundedBox;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Pose, Shape, ShapePair};

/// The place on a shape's surface that is nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projection<D: Dim> {
    /// How far the point is from the surface; negative inside.
    pub distance: f32,
    /// The place on the surface, in the world.
    pub point: D::Vector,
    /// The unit vector out of the shape there.
    pub normal: D::Vector,
}

/// The nearest place to `point` on the surface of `shape`, from outside or inside.
///
/// ```
/// use ishigaki_core::{D2, Pose, Shape, glam::Vec2};
///
/// let square = Shape::<D2>::cuboid(Vec2::ONE);
/// let nearest = ishigaki_narrowphase::project_point(&square, &Pose::IDENTITY, Vec2::new(4.0, 5.0));
/// assert_eq!((nearest.point, nearest.distance), (Vec2::ONE, 5.0));
/// ```
pub fn project_point<D: Dim>(shape: &Shape<D>, pose: &Pose<D>, point: D::Vector) -> Projection<D> {
    let (normal, distance) = locate(shape, pose.to_local(point));
    let normal = pose.rotation.apply(normal);
    Projection { distance, point: point - normal * distance, normal }
}

/// Whether `point` is inside `shape` or on its surface.
pub fn contains_point<D: Dim>(shape: &Shape<D>, pose: &Pose<D>, point: D::Vector) -> bool {
    locate(shape, pose.to_local(point)).1 <= 0.0
}

/// The outward normal and the signed distance, in the shape's own frame.
pub fn locate<D: Dim>(shape: &Shape<D>, point: D::Vector) -> (D::Vector, f32) {
    match (RoundedBox::of(shape), shape) {
        (Some(rounded), _) => {
            let (normal, distance) = rounded.locate(point);
            (normal, distance - rounded.radius)
        }
        (None, &Shape::HalfSpace { normal, .. }) => (normal, normal.dot(point)),
        (None, _) => {
            let dot = Shape::ball(0.0);
            let pair = ShapePair::new([shape, &dot], [Pose::IDENTITY, Pose::at(point)]);
            let found = shape.linked().and_then(|code| code.separate(&pair));
            found.map_or((D::Vector::axis(1), INFINITE_GAP), |found| (found.normal, found.gap))
        }
    }
}
