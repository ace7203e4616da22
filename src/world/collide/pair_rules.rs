//! Which shapes make a pair, and of what kind.

use super::Listener;
use super::bounds::Odometer;
use super::passing::gap_if_passing;
use crate::world::scene::{
    Bodies, PairFlags, PerShape, Scene, ShapeIndex, ShapeRecord, is_surface,
};
use crate::{BodyKind, Pipeline};
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::Rotation;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BroadPhase, Dim, Pose, Shape};

/// Whether two shapes have anything to do with each other when they meet.
pub fn may_pair<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    [a, b]: [ShapeIndex; 2],
) -> bool {
    let (a, b) = (&scene.shapes[a], &scene.shapes[b]);
    let either_is = |kind| [a, b].iter().any(|shape| scene.bodies.records[shape.body].kind == kind);
    let senses = a.collider.sensor != b.collider.sensor;
    a.body != b.body
        && a.collider.layers.meet(b.collider.layers)
        && !(a.collider.sensor && b.collider.sensor)
        && !(S::HAS_GEOMETRY && is_surface(&a.collider.shape) && is_surface(&b.collider.shape))
        && (either_is(BodyKind::Dynamic) || senses && either_is(BodyKind::Kinematic))
        && !scene.is_excluded([a.body, b.body])
        && scene.joints_between([a.body, b.body]).all(Constraint::bodies_collide)
}

/// Whether a shape with these `bounds` and another, whose own overlap those, are to be paired.
#[inline]
pub fn belong_together<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    broadphase: &P::BroadPhase,
    shapes @ [shape, other]: [ShapeIndex; 2],
    bounds: &Aabb<D>,
) -> bool {
    may_pair(scene, shapes) && {
        // Only one of them can be fixed.
        if scene.bodies.records[scene.shapes[shape].body].kind == BodyKind::Fixed {
            broadphase.bounds(other.0).is_some_and(|theirs| !is_clear_of(scene, shape, &theirs))
        } else {
            !is_clear_of(scene, other, bounds)
        }
    }
}

/// Whether one of two dynamic shapes is [swift](Odometer::is_swift), and they stay apart in the coming
/// solve, given that the first has `lost` some of its travel.
#[inline]
pub fn only_passes<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    odometers: &PerShape<S, Odometer<D>>,
    shapes @ [a, b]: [ShapeIndex; 2],
    lost: D::Vector,
) -> bool {
    (odometers[a].is_swift || odometers[b].is_swift) && !scene.is_anchored(shapes) && {
        let ([first, second], Bodies { rigid, records, .. }) =
            (scene.bodies_of(shapes), &scene.bodies);
        let travel = odometers[b].ahead.travel - (odometers[a].ahead.travel - lost);
        let padding = scene.shapes[a].tolerances(scene.settings.length_unit()).padding();
        gap_if_passing(
            [&rigid[first], &rigid[second]],
            [&records[first], &records[second]],
            travel,
            padding,
        )
        .is_some()
    }
}

/// Whether a shape that is fixed and turned misses the `bounds` of another, though the boxes around the
/// two overlap. That around a long beam at 45° is mostly empty.
#[inline]
pub fn is_clear_of<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    shape: ShapeIndex,
    bounds: &Aabb<D>,
) -> bool {
    let record = &scene.shapes[shape];
    let (body, rigid) = (&scene.bodies.records[record.body], &scene.bodies.rigid[record.body]);
    // A half-space has no box of its own, and parts are found by theirs.
    let has_box =
        !matches!(record.collider.shape, Shape::HalfSpace { .. }) && !scene.shapes.has_parts(shape);
    body.kind == BodyKind::Fixed && has_box && {
        let pose = record.pose(rigid);
        pose.rotation != D::Rotation::IDENTITY
            && !scene
                .shapes
                .solid(shape)
                .bounds(&Pose::IDENTITY)
                .grown(body.reach)
                .overlaps(&bounds.seen_from(&pose))
    }
}

/// The order of two shapes in their pair, and its flags.
pub fn describe_pair<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    listener: &impl Listener<D, S, P>,
    shapes: [ShapeIndex; 2],
) -> ([ShapeIndex; 2], PairFlags) {
    let (a, b) = (&scene.shapes[shapes[0]], &scene.shapes[shapes[1]]);
    let rank = |record: &ShapeRecord<D>, shape| {
        // Only the second of a pair can have as many parts as a mesh has.
        let is_mesh = S::HAS_GEOMETRY && is_surface(&record.collider.shape);
        (
            is_mesh,
            !scene.bodies.is_dynamic(record.body),
            scene.bodies.records[record.body].radius,
            shape,
        )
    };
    let swap = rank(b, shapes[1]) < rank(a, shapes[0]);
    let sensor = a.collider.sensor || b.collider.sensor;
    let mut flags = PairFlags::default();
    flags.set(PairFlags::SENSOR, sensor);
    flags.set(PairFlags::REPORTS, sensor || a.collider.reports || b.collider.reports);
    flags.set(PairFlags::STICKY, !sensor && listener.may_stick(scene, [a.body, b.body]));
    (if swap { [shapes[1], shapes[0]] } else { shapes }, flags)
}
