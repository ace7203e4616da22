//! Sends each pairing of shapes to the code for it.

use crate::ordered::{INFINITE_GAP, Ordered};
use crate::rounded::{RoundedBox, Segment};
use crate::{ball_ball, boxes, half_space, rounded};
use ishigaki_core::math::{PerDim, Vector};
use ishigaki_core::{D2, D3, Dim, Manifold, NarrowPhase, PairCache, Shape, ShapePair};

/// The narrowphase for all convex shapes, in every pairing. A world hands it a mesh or an outline one
/// convex part at a time; with no world, use [`Solid::contacts`](crate::Solid::contacts).
///
/// Shapes that are out of [`reach`](ShapePair::reach) along some axis get no points, and that axis
/// as their normal. Others get their patch, even corners that are still apart, since a body may
/// turn during the step. Two half-spaces never touch.
///
/// ```
/// use ishigaki_core::{D2, NarrowPhase, PairCache, Pose, Shape, ShapePair, glam::Vec2};
/// use ishigaki_narrowphase::Convex;
///
/// let (floor, log) = (Shape::<D2>::half_space(Vec2::Y), Shape::capsule(1.0, 0.25));
/// let lying = Pose::new(Vec2::new(0.0, 0.26), core::f32::consts::FRAC_PI_2);
/// let mut pair = ShapePair::new([&floor, &log], [Pose::IDENTITY, lying]);
/// let mut cache = PairCache::default();
/// assert!(Convex.collide(&pair, &mut cache).points().is_empty());
///
/// pair.margin = 0.02;
/// assert_eq!(Convex.collide(&pair, &mut cache).points().len(), 2);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Convex;

impl<D: Dim> NarrowPhase<D> for Convex {
    #[inline(always)]
    fn collide(&self, pair: &ShapePair<'_, D>, cache: &mut PairCache) -> Manifold<D> {
        D::specialize::<Collide<'_>>((pair, cache))
    }
}

/// Compiles the work here, once for each dimension, rather than in every caller.
struct Collide<'a>(core::marker::PhantomData<&'a ()>);

impl<'a> PerDim for Collide<'a> {
    type Input<D: Dim> = (&'a ShapePair<'a, D>, &'a mut PairCache);
    type Output<D: Dim> = Manifold<D>;

    fn d2((pair, cache): Self::Input<D2>) -> Manifold<D2> {
        collide(pair, cache)
    }

    fn d3((pair, cache): Self::Input<D3>) -> Manifold<D3> {
        collide(pair, cache)
    }
}

#[inline(always)]
fn collide<D: boxes::Clip>(pair: &ShapePair<'_, D>, cache: &mut PairCache) -> Manifold<D> {
    match pair.shapes {
        [&Shape::Cuboid { half_extents: a, .. }, &Shape::Cuboid { half_extents: b, .. }] => {
            boxes::collide(pair, [a, b], cache)
        }
        [&Shape::Ball { radius: a, .. }, &Shape::Ball { radius: b, .. }] => {
            let span = pair.poses[1].position - pair.poses[0].position;
            ball_ball([a, b], span, |normal| pair.reach(normal))
        }
        _ => collide_mixed(pair, cache),
    }
}

#[inline(never)]
fn collide_mixed<D: Dim>(pair: &ShapePair<'_, D>, cache: &mut PairCache) -> Manifold<D> {
    if let Some(geometry) = pair.geometry {
        return geometry.collide(pair, cache);
    } else if let Some(code) = pair.shapes[0].linked().or(pair.shapes[1].linked()) {
        return code.collide(pair, cache);
    }
    let pair = Ordered::by_kind(pair);
    let [first, second] = pair.shapes();
    if let Shape::HalfSpace { normal, .. } = *first {
        return half_space::collide(&pair, normal);
    }
    match (RoundedBox::of(first), Segment::of(second, pair.pose(1).rotation)) {
        (Some(first), Some(second)) => rounded::collide(&pair, &first, &second),
        _ => Manifold::new(D::Vector::axis(1), INFINITE_GAP),
    }
}
