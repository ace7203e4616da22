//! When a moving point or shape first meets a shape.

use crate::ordered::{greatest_axis, sign};
use crate::point::locate;
use crate::rounded::RoundedBox;
use crate::{Distance, distance};
use core::ops::Range;
use ishigaki_core::math::{Rotation, Vector, clamp, max, min, recip_or_zero, sqrt};
use ishigaki_core::{Aabb, Dim, Pose, Shape};

/// A cast has arrived when the gap is below this share of the smaller shape's thickness.
const ARRIVED: f32 = 1e-5;
/// A bound on the iterations. Even a tangent approach quarters its gap with each, so it is ample.
const MOST_ADVANCES: usize = 32;
/// A cast has reached a depth when it is short of it by less than this share.
pub const DEEP_ENOUGH: f32 = 1.0 / 16.0;

/// Where a cast first meets a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<D: Dim> {
    /// How much of the travel is done by then, from 0 to 1. It is 0 for a cast that starts inside.
    pub fraction: f32,
    /// The place that is met, in the world.
    pub point: D::Vector,
    /// The unit vector out of the shape that is met. From inside, it is the shortest way out.
    pub normal: D::Vector,
    /// On a mesh or a height field, the index of the triangle or segment, as it was given.
    pub facet: Option<u32>,
}

/// Where a point that moves by `travel` from `origin` first meets `shape`.
///
/// ```
/// use ishigaki_core::{D2, Pose, Shape, glam::Vec2};
///
/// let (wheel, pose) = (Shape::<D2>::ball(1.0), Pose::at(Vec2::new(3.0, 0.0)));
/// let hit = ishigaki_narrowphase::cast_ray(&wheel, &pose, Vec2::ZERO, Vec2::new(4.0, 0.0)).unwrap();
/// assert_eq!((hit.fraction, hit.point, hit.normal), (0.5, Vec2::new(2.0, 0.0), Vec2::NEG_X));
/// ```
pub fn cast_ray<D: Dim>(
    shape: &Shape<D>,
    pose: &Pose<D>,
    origin: D::Vector,
    travel: D::Vector,
) -> Option<Hit<D>> {
    if shape.linked().is_some() {
        return cast_shape(&Shape::ball(0.0), &Pose::at(origin), travel, shape, pose);
    }
    let (from, step) = (pose.to_local(origin), pose.rotation.apply_inverse(travel));
    let (way_out, height) = locate(shape, from);
    let (fraction, normal) = match RoundedBox::of(shape) {
        _ if height <= 0.0 => (0.0, way_out),
        // Every shape lies behind the plane through its nearest point.
        _ if step.dot(way_out) >= 0.0 => return None,
        None => (height / -step.dot(way_out), way_out),
        Some(RoundedBox { half, radius: 0.0 }) => enter_box::<D>(half, from, step)?,
        Some(RoundedBox { half, radius }) => enter_capsule(half.get(1), radius, from, step)?,
    };
    let (point, normal) = (origin + travel * fraction, pose.rotation.apply(normal));
    (fraction <= 1.0).then_some(Hit { fraction, point, normal, facet: None })
}

fn enter_box<D: Dim>(
    half: D::Vector,
    from: D::Vector,
    step: D::Vector,
) -> Option<(f32, D::Vector)> {
    let fraction = Aabb::<D>::around(D::Vector::ZERO, half).entry(from, step)?;
    // The face that is met is the last whose plane the ray crosses on its way in.
    let beyond = from.abs() - half;
    let crossings = beyond.zip(step, |gap, speed| if gap > 0.0 { gap / speed.abs() } else { -1.0 });
    let axis = greatest_axis(crossings);
    Some((fraction, D::Vector::axis(axis) * sign(from.get(axis))))
}

fn enter_capsule<V: Vector>(half_length: f32, radius: f32, from: V, step: V) -> Option<(f32, V)> {
    // Test the infinite cylinder first. Beyond the segment, only the cap at that end can be met.
    let flat = |v: V| v - V::axis(1) * v.get(1);
    let side = enter_ball(radius, flat(from), flat(step))?;
    let y = from.get(1) + step.get(1) * side.0;
    if y.abs() < half_length {
        return Some(side);
    }
    enter_ball(radius, from - V::axis(1) * clamp(y, -half_length, half_length), step)
}

/// A ray against a ball. The hit is measured back from the ray's closest approach: the usual
/// quadratic loses its precision for a small, distant ball.
fn enter_ball<V: Vector>(radius: f32, from: V, step: V) -> Option<(f32, V)> {
    let outward = |v: V| v.direction().unwrap_or(V::axis(1));
    if from.length_squared() <= radius * radius {
        return Some((0.0, outward(from)));
    }
    let heading = step.direction()?;
    let ahead = -from.dot(heading);
    let closest = from + heading * ahead;
    let square = radius * radius - closest.length_squared();
    (ahead > 0.0 && square >= 0.0).then(|| {
        let back = sqrt(square);
        (max(ahead - back, 0.0) / step.length(), outward(closest - heading * back))
    })
}

/// Where `shape`, moving by `travel` from `pose` without turning, first meets `other`.
///
/// ```
/// use ishigaki_core::{D2, Pose, Shape, glam::Vec2};
/// use ishigaki_narrowphase::cast_shape;
///
/// let (tile, floor) = (Shape::<D2>::cuboid(Vec2::ONE), Shape::half_space(Vec2::Y));
/// let (start, fall) = (Pose::at(Vec2::new(0.0, 3.0)), Vec2::new(0.0, -8.0));
/// let hit = cast_shape(&tile, &start, fall, &floor, &Pose::IDENTITY).unwrap();
/// assert_eq!((hit.fraction, hit.normal), (0.25, Vec2::Y));
/// ```
pub fn cast_shape<D: Dim>(
    shape: &Shape<D>,
    pose: &Pose<D>,
    travel: D::Vector,
    other: &Shape<D>,
    other_pose: &Pose<D>,
) -> Option<Hit<D>> {
    cast_convex(shape, pose, travel, other, other_pose, 0.0)
}

/// [`cast_shape`], which passes a shape that it would enter by no more than `graze`.
pub fn cast_convex<D: Dim>(
    shape: &Shape<D>,
    pose: &Pose<D>,
    travel: D::Vector,
    other: &Shape<D>,
    other_pose: &Pose<D>,
    graze: f32,
) -> Option<Hit<D>> {
    let target = Pose { position: D::Vector::ZERO, ..*other_pose };
    let measure = |position| distance([other, shape], [target, Pose { position, ..*pose }]);
    let (start, is_round) =
        (pose.position - other_pose.position, is_round(shape) || is_round(other));
    let hit = advance([shape, other], start, travel, 0.0..1.0, is_round, &measure)?;
    let hit = unless_grazed(hit, shape, (start, travel), is_round, graze, &measure)?;
    Some(Hit { point: other_pose.position + hit.point, ..hit })
}

/// Conservative advancement (Mirtich, 1996) over some `fractions` of the `travel` from `start`.
/// `measure` gives the distance of the target from the moving shape at a position. That is convex in
/// time, so Newton's method closes in on the first touch and never passes it.
pub fn advance<D: Dim>(
    [shape, other]: [&Shape<D>; 2],
    start: D::Vector,
    travel: D::Vector,
    fractions: Range<f32>,
    is_round: bool,
    measure: &dyn Fn(D::Vector) -> Distance<D>,
) -> Option<Hit<D>> {
    // A ray has no thickness, and nor has a mesh.
    let thickness =
        if shape.inner_radius() > 0.0 { shape.inner_radius() } else { other.inner_radius() };
    let arrived = ARRIVED * min(min(thickness, other.inner_radius()), travel.abs().fold(max));
    let (mut fraction, mut position) = (fractions.start, start + travel * fractions.start);
    let mut between = measure(position);
    for _ in 0..MOST_ADVANCES {
        if between.distance <= 0.0 {
            break;
        }
        let (closing, before) = (-travel.dot(between.normal), between.distance);
        if before > closing * (fractions.end - fraction) {
            return None;
        }
        fraction = min(fraction + before / closing, fractions.end);
        let from = position;
        position += travel * (before / closing);
        let next = measure(position);
        // Sharp corners that touch have no one normal: keep the one that they closed along.
        if next.distance <= arrived || position == from {
            between.points = next.points;
            if is_round {
                between.normal = next.normal;
            }
            break;
        }
        between = next;
    }
    Some(Hit { fraction, point: between.points[0], normal: between.normal, facet: None })
}

/// A `hit` that [`advance`] found, unless going on would take the moving `shape` no deeper than `graze`.
pub fn unless_grazed<D: Dim>(
    hit: Hit<D>,
    shape: &Shape<D>,
    (start, travel): (D::Vector, D::Vector),
    is_round: bool,
    graze: f32,
    measure: &dyn Fn(D::Vector) -> Distance<D>,
) -> Option<Hit<D>> {
    if graze <= 0.0 {
        return Some(hit);
    }
    // Look a little past the end, or a cast that stops just inside a wall would only graze it.
    let beyond = 1.0 + shape.inner_radius() * recip_or_zero(travel.length());
    // Unless it starts in the target, the hit gives the first step of Newton's method.
    let step =
        if hit.fraction > 0.0 { graze * recip_or_zero(-travel.dot(hit.normal)) } else { 0.0 };
    let fractions = min(hit.fraction + step, beyond)..beyond;
    let at = |fraction: f32| measure(start + travel * fraction);
    let (_, deep) = reach_depth(&at, travel, graze, fractions)?;
    // Over so little depth no curved surface turns further than this. A sharp shape that is sunk in a
    // floor does: it first touches the very edge of a ramp, but is stopped by its face.
    let has_turned = deep.normal.dot(hit.normal) < 1.0 - graze / shape.inner_radius();
    Some(if has_turned && !is_round { Hit { normal: deep.normal, ..hit } } else { hit })
}

/// The first of some `fractions` of `travel` at which two convex shapes overlap by `depth`, and how
/// they lie then. `measure` gives the distance of the target from the moving shape at a fraction.
pub fn reach_depth<D: Dim>(
    measure: &dyn Fn(f32) -> Distance<D>,
    travel: D::Vector,
    depth: f32,
    fractions: Range<f32>,
) -> Option<(f32, Distance<D>)> {
    let (mut fraction, mut between) = (fractions.start, measure(fractions.start));
    for _ in 0..MOST_ADVANCES {
        let (left, closing) = (between.distance + depth, -travel.dot(between.normal));
        if left <= 0.0 {
            break;
        } else if left > closing * (fractions.end - fraction) {
            return None;
        }
        let from = fraction;
        fraction += left / closing;
        if left <= DEEP_ENOUGH * depth || fraction == from {
            break;
        }
        between = measure(fraction);
    }
    Some((fraction, between))
}

/// Whether a shape has a radius, and so one normal at each point.
pub fn is_round<D: Dim>(shape: &Shape<D>) -> bool {
    match *shape {
        Shape::Ball { radius, .. }
        | Shape::Capsule { radius, .. }
        | Shape::RoundedCuboid { radius, .. } => radius > 0.0,
        _ => false,
    }
}
