//! Which shapes make a pair, and of what kind.

use super::World;
use super::bodies::Bodies;
use super::joints::Joints;
use super::pairs::{Flags, Pair};
use super::shapes::Shapes;
use crate::{BodyKind, Pipeline};
use ishigaki_core::Dim;
use ishigaki_core::joint::Constraint;
use ishigaki_core::storage::Storage;

/// The parts of a world that decide it.
pub(super) struct Rules<'a, D: Dim, S: Storage, J: Constraint<D>> {
    pub bodies: &'a Bodies<D, S>,
    pub shapes: &'a Shapes<D, S>,
    pub joints: &'a Joints<D, S, J>,
}

impl<D: Dim, S: Storage, J: Constraint<D>> Rules<'_, D, S, J> {
    /// Whether one of the shapes cannot be pushed.
    pub fn is_anchored(&self, shapes: [u32; 2]) -> bool {
        shapes.iter().any(|&shape| !self.bodies.is_dynamic(self.shapes.body(shape)))
    }

    /// Whether two shapes have anything to do with each other when they meet.
    pub fn may_pair(&self, shapes: [u32; 2]) -> bool {
        let [a, b] = shapes.map(|shape| &self.shapes.records[shape as usize]);
        let either_is =
            |kind| [a, b].iter().any(|shape| self.bodies.records[shape.body as usize].kind == kind);
        let senses = a.collider.sensor != b.collider.sensor;
        a.body != b.body
            && a.collider.layers.meet(b.collider.layers)
            && !(a.collider.sensor && b.collider.sensor)
            && (either_is(BodyKind::Dynamic) || senses && either_is(BodyKind::Kinematic))
            && self.joints.between(self.bodies, a.body, b.body).all(Constraint::bodies_collide)
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    pub(super) fn rules(&self) -> Rules<'_, D, S, P::Joint> {
        Rules { bodies: &self.bodies, shapes: &self.shapes, joints: &self.joints }
    }

    /// The order of two shapes in their pair, and its flags.
    pub(super) fn describe_pair(&self, shapes: [u32; 2]) -> ([u32; 2], Flags) {
        let [a, b] = shapes.map(|shape| &self.shapes.records[shape as usize]);
        let rank = |side: usize| {
            let record = [a, b][side];
            (
                !self.bodies.is_dynamic(record.body),
                self.bodies.records[record.body as usize].radius,
                shapes[side],
            )
        };
        let sensor = a.collider.sensor || b.collider.sensor;
        let mut flags = Flags::default();
        flags.set(Pair::SENSOR, sensor);
        flags.set(Pair::REPORTS, sensor || a.collider.reports || b.collider.reports);
        flags.set(Pair::STICKY, !sensor && self.sticker([a.body, b.body]).is_some());
        (if rank(1) < rank(0) { [shapes[1], shapes[0]] } else { shapes }, flags)
    }
}
