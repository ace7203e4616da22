//! Which shapes make a pair, and of what kind.

use super::Listener;
use crate::world::scene::{PairFlags, Scene, ShapeIndex};
use crate::{BodyKind, Pipeline};
use ishigaki_core::Dim;
use ishigaki_core::joint::Constraint;
use ishigaki_core::storage::Storage;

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
        && (either_is(BodyKind::Dynamic) || senses && either_is(BodyKind::Kinematic))
        && scene.joints_between([a.body, b.body]).all(Constraint::bodies_collide)
}

/// The order of two shapes in their pair, and its flags.
pub fn describe_pair<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    listener: &impl Listener<D, S, P>,
    shapes: [ShapeIndex; 2],
) -> ([ShapeIndex; 2], PairFlags) {
    let (a, b) = (&scene.shapes[shapes[0]], &scene.shapes[shapes[1]]);
    let rank =
        |body, shape| (!scene.bodies.is_dynamic(body), scene.bodies.records[body].radius, shape);
    let swap = rank(b.body, shapes[1]) < rank(a.body, shapes[0]);
    let sensor = a.collider.sensor || b.collider.sensor;
    let mut flags = PairFlags::default();
    flags.set(PairFlags::SENSOR, sensor);
    flags.set(PairFlags::REPORTS, sensor || a.collider.reports || b.collider.reports);
    flags.set(PairFlags::STICKY, !sensor && listener.may_stick(scene, [a.body, b.body]));
    (if swap { [shapes[1], shapes[0]] } else { shapes }, flags)
}
