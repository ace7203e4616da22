//! Reading contacts.

use super::World;
use crate::Pipeline;
use ishigaki_core::math::{Points, Vector, recip_or_zero};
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
    /// The force on this body. Along the normal it is the mean over the last collision pass, which
    /// is usually the whole step; friction is as the step ended.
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
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// A pair's contact as the first of `shapes` feels it, if any point of it touches.
    pub(super) fn contact_info(&self, pair: u32, shapes: [u32; 2]) -> Option<ContactInfo<D>> {
        let slot = self.pairs.records[pair as usize].contact;
        let contact = self.pairs.contacts.get(slot as usize)?;
        let [own, other] = shapes.map(|shape| &self.shapes.records[shape as usize]);
        let sign = if contact.bodies[1] == own.body { 1.0 } else { -1.0 };
        // A sleeper's last step may have had another length.
        let awake = self.pairs.active_contacts.contains(slot);
        let load =
            if awake { contact.impulse * recip_or_zero(self.clock.dt) } else { contact.load() };
        let mut info = ContactInfo::<D> {
            other: self.bodies.id(other.body),
            shapes: shapes.map(|shape| self.shapes.id(shape)),
            normal: contact.normal * sign,
            force: (contact.normal * load + contact.friction_force) * sign,
            bonded: contact.is_bonded(),
            points: Points::filled(D::Vector::ZERO),
            len: 0,
        };
        let slop = own.tolerances_with(other, self.length_unit()).slop();
        for (point, &offset) in contact.offsets().iter().enumerate() {
            if contact.separations()[point] < slop || contact.forces()[point] != 0.0 {
                info.points.as_mut()[info.len] =
                    self.bodies.rigid[contact.bodies[0] as usize].center + offset;
                info.len += 1;
            }
        }
        (info.len > 0).then_some(info)
    }
}
