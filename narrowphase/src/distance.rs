//! How far apart two shapes are, or how deep in each other.

use crate::ordered::{INFINITE_GAP, Ordered, sign};
use crate::rounded::{RoundedBox, Segment, WidestGap};
use ishigaki_core::convex::Separation;
use ishigaki_core::math::{Rotation, Vector, min};
use ishigaki_core::{Dim, Pose, Shape, ShapePair};

/// The shortest way between two shapes, or if they overlap, the shortest way out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distance<D: Dim> {
    /// The distance, or minus the depth of the overlap.
    pub distance: f32,
    /// The nearest or deepest point of each shape, in the world.
    pub points: [D::Vector; 2],
    /// The unit vector along which moving the second shape parts them fastest.
    pub normal: D::Vector,
}

impl<D: Dim> Distance<D> {
    /// Of shapes that cannot touch.
    pub(crate) fn never(poses: [Pose<D>; 2]) -> Self {
        let points = [poses[0].position, poses[1].position];
        Self { distance: INFINITE_GAP, points, normal: D::Vector::axis(1) }
    }

    pub(crate) fn from(Separation { normal, gap, points }: Separation<D>) -> Self {
        Self { distance: gap, points, normal }
    }
}

/// The exact distance between two shapes. Two half-spaces never touch: they are `f32::MAX` apart.
///
/// ```
/// use ishigaki_core::{D2, Pose, Shape, glam::Vec2};
///
/// let square = Shape::<D2>::cuboid(Vec2::ONE);
/// let poses = [Pose::IDENTITY, Pose::at(Vec2::new(5.0, 6.0))];
/// let between = ishigaki_narrowphase::distance([&square; 2], poses);
/// assert_eq!((between.distance, between.points[0]), (5.0, Vec2::ONE));
/// ```
pub fn distance<D: Dim>(shapes: [&Shape<D>; 2], poses: [Pose<D>; 2]) -> Distance<D> {
    let given = ShapePair::new(shapes, poses);
    if let Some(code) = shapes[0].linked().or(shapes[1].linked()) {
        return code.separate(&given).map_or(Distance::never(poses), Distance::from);
    }
    let pair = match shapes {
        [&Shape::Cuboid { half_extents: a, .. }, &Shape::Cuboid { half_extents: b, .. }] => {
            Ordered::by_size(&given, [a, b])
        }
        _ => Ordered::by_kind(&given),
    };
    let Some(Nearest { normal, gap, arm }) = nearest(&pair) else { return Distance::never(poses) };
    let (rotation, origin) = (pair.pose(0).rotation, pair.pose(1).position);
    let (normal, arm) = (rotation.apply(normal), rotation.apply(arm));
    let points = pair.reorder([origin + (arm - normal * gap), origin + arm]);
    Distance { distance: gap, points, normal: pair.as_given(normal) }
}

/// The nearest points of two shapes, along the first shape's axes.
pub struct Nearest<D: Dim> {
    pub normal: D::Vector,
    pub gap: f32,
    /// From the second shape's origin to its nearest point.
    pub arm: D::Vector,
}

fn nearest<D: Dim>(pair: &Ordered<'_, D>) -> Option<Nearest<D>> {
    let [first, second] = pair.shapes();
    let pose = pair.pose(0).relative(pair.pose(1));
    let other = RoundedBox::of(second)?;
    if let Shape::HalfSpace { normal, .. } = *first {
        let corner = pose.rotation.apply_inverse(-normal).zip(other.half, |x, half| sign(x) * half);
        let arm = pose.rotation.apply(corner) - normal * other.radius;
        return Some(Nearest { normal, gap: (pose.position + arm).dot(normal), arm });
    }
    let first = RoundedBox::of(first)?;
    let Some(Segment { arm, radius }) = Segment::of(second, pose.rotation) else {
        return Some(between_boxes(&first, &other, pose));
    };
    let (normal, gap, t) = first.separate(pose.position, arm);
    Some(Nearest { normal, gap: gap - first.radius - radius, arm: arm * t - normal * radius })
}

/// The second box is at `pose` in the frame of the first.
pub fn between_boxes<D: Dim>(
    first: &RoundedBox<D>,
    second: &RoundedBox<D>,
    pose: Pose<D>,
) -> Nearest<D> {
    let axes = pose.rotation.axes();
    let mut widest = WidestGap::new();
    let projected_radius =
        |axis: D::Vector| second.half.dot(D::Vector::from_fn(|i| axes[i].dot(axis)).abs());
    for (i, &axis) in axes.iter().enumerate().take(D::AXES) {
        let crossed = (0..D::Angular::AXES).map(|edge| D::spin_cross(D::Angular::axis(edge), axis));
        for candidate in [D::Vector::axis(i), axis].into_iter().chain(crossed) {
            widest.try_axis(first, pose.position, candidate, projected_radius);
        }
    }

    // Boxes that overlap are moved until they just touch. Then one of the nearest points lies on
    // an edge, of one box or the other.
    let (overlap, turn) = (min(widest.gap, 0.0), pose.rotation);
    let center = pose.position - widest.normal * overlap;
    let (mut arm, mut between) = nearest_edge(first, second, center, turn);
    let (on_first, back) =
        nearest_edge(second, first, -turn.apply_inverse(center), turn.inverted());
    if back.length_squared() < between.length_squared() {
        between = -turn.apply(back);
        arm = turn.apply(on_first) + between - center;
    }
    if widest.gap <= 0.0 {
        return Nearest { normal: widest.normal, gap: widest.gap, arm };
    }
    widest.prefer_axis(first, center, between, projected_radius);
    Nearest { normal: widest.normal, gap: between.length(), arm }
}

/// The point on the edges of `other` that is nearest to `own`: from the centre of `other`, and
/// from the nearest point of `own`. All is in the frame of `own`.
fn nearest_edge<D: Dim>(
    own: &RoundedBox<D>,
    other: &RoundedBox<D>,
    center: D::Vector,
    rotation: D::Rotation,
) -> (D::Vector, D::Vector) {
    let (mut found, mut least) = ((D::Vector::ZERO, center), f32::MAX);
    for axis in 0..D::AXES {
        let along = D::Vector::axis(axis) * other.half;
        let arm = rotation.apply(along);
        for corner in (0..1 << D::AXES).filter(|corner| corner >> axis & 1 == 1) {
            let middle = rotation.apply(other.corner(corner) - along);
            let point = middle + arm * own.nearest_along(center + middle, arm);
            let excess = own.excess(center + point);
            if excess.length_squared() < least {
                (found, least) = ((point, excess), excess.length_squared());
            }
        }
    }
    found
}
