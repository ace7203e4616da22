//! The two simplest pairings, which link alone for the smallest programs.

use ishigaki_core::math::Vector;
use ishigaki_core::{Dim, Manifold};

/// The manifold of two balls. `span` leads from the first centre to the second, and `reach` gives
/// the widest gap along a normal that still gets a point. Balls with one centre part along y.
///
/// ```
/// use ishigaki_core::{D2, glam::Vec2};
///
/// let touch = ishigaki_narrowphase::ball_ball::<D2>([1.0, 0.5], Vec2::new(1.25, 0.0), |_| 0.0);
/// assert_eq!((touch.normal(), touch.separation()), (Vec2::X, -0.25));
/// ```
#[inline]
pub fn ball_ball<D: Dim>(
    radii: [f32; 2],
    span: D::Vector,
    reach: impl FnOnce(D::Vector) -> f32,
) -> Manifold<D> {
    let normal = span.direction().unwrap_or(D::Vector::axis(1));
    ball_patch(radii[0], normal, span.length() - (radii[0] + radii[1]), reach)
}

/// The manifold of a ball, first, and a half-space with the unit `outward` normal. `span` leads
/// from the ball's centre to any point of the boundary; `reach` is as for [`ball_ball`].
#[inline]
pub fn ball_half_space<D: Dim>(
    radius: f32,
    outward: D::Vector,
    span: D::Vector,
    reach: impl FnOnce(D::Vector) -> f32,
) -> Manifold<D> {
    ball_patch(radius, -outward, -span.dot(outward) - radius, reach)
}

#[inline(always)]
fn ball_patch<D: Dim>(
    radius: f32,
    normal: D::Vector,
    gap: f32,
    reach: impl FnOnce(D::Vector) -> f32,
) -> Manifold<D> {
    let mut manifold = Manifold::new(normal, gap);
    if gap <= reach(normal) {
        manifold.push(normal * (radius + 0.5 * gap), gap, 0);
    }
    manifold
}
