//! Reading contacts.

use crate::Pipeline;
use crate::world::scene::{PairEnd, Scene, bodies_at};
use ishigaki_core::math::{Points, Vector, max, recip_or_zero};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Dim, ShapeId};

/// Where a body touches another, as of the last step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ContactInfo<D: Dim> {
    /// The other body.
    pub other: BodyId,
    /// This body's shape, then the other's.
    pub shapes: [ShapeId; 2],
    /// The unit vector along which this body is pushed: up, if it stands on the other.
    pub normal: D::Vector,
    /// The force on this body. Along the normal it is the mean over the last step;
    /// friction is as the step ended.
    pub force: D::Vector,
    /// Whether mortar joins the two.
    pub bonded: bool,
    points: D::Points<D::Vector>,
    len: usize,
}

impl<D: Dim> ContactInfo<D> {
    /// The points that touch: one or two, or in 3D up to four.
    pub fn points(&self) -> &[D::Vector] {
        &self.points.as_ref()[..self.len]
    }

    /// A contact as the shape at this `end` feels it, if any point of it touches.
    pub(super) fn new<S: Storage, P: Pipeline<D, S>>(
        scene: &Scene<D, S, P>,
        end: &PairEnd,
    ) -> Option<Self> {
        let contact = &scene.contacts.list[end.contact];
        let (own, other) = (&scene.shapes[end.shape], &scene.shapes[end.other]);
        let [first, second] = bodies_at(contact.bodies);
        let sign = if second == own.body { 1.0 } else { -1.0 };
        let load = if !scene.contacts.active.contains(end.contact) {
            // A sleeper's last step may have had another length.
            contact.load()
        } else if scene.clock.passes > 1 {
            scene.contacts.caches[end.contact].mean_load
        } else {
            scene.contacts.impulse(end.contact) * recip_or_zero(scene.clock.dt)
        };
        let mut info = Self {
            other: scene.bodies.id(other.body),
            shapes: [scene.shapes.id(end.shape), scene.shapes.id(end.other)],
            normal: contact.normal * sign,
            force: (contact.normal * load + contact.friction_force) * sign,
            bonded: contact.is_bonded(),
            points: Points::filled(D::Vector::ZERO),
            len: 0,
        };
        let slop = own.tolerances_with(other, scene.settings.length_unit()).slop();
        // Bodies that have bounced are apart again, but did touch in the last step.
        let bounced = scene.contacts.caches[end.contact].blow > 0.0;
        let widest = slop + if bounced { max(contact.least_separation(), 0.0) } else { 0.0 };
        for (point, &offset) in contact.offsets().iter().enumerate() {
            if contact.separations()[point] < widest || contact.forces()[point] != 0.0 {
                info.points.as_mut()[info.len] = scene.bodies.rigid[first].center + offset;
                info.len += 1;
            }
        }
        (info.len > 0).then_some(info)
    }
}
