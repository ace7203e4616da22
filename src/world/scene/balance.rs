//! Sums the forces on a body.

use super::{BodyIndex, Scene};
use crate::Pipeline;
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;

/// What is left over of a body's weight, its applied forces and the stored forces of its contacts.
pub struct Imbalance<D: Dim> {
    pub force: D::Vector,
    /// About its centre of mass.
    pub torque: D::Angular,
    /// The sum of the loads on its contacts.
    pub borne: f32,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Scene<D, S, P> {
    pub fn imbalance(&self, body: BodyIndex) -> Imbalance<D> {
        let rigid = &self.bodies.rigid[body];
        let weight = rigid.free_acceleration(self.settings.gravity()) * self.bodies.mass(body);
        let mut sum = Imbalance { force: weight, torque: rigid.torque, borne: 0.0 };
        for contact in self.contacts_of(body).map(|end| &self.contacts.list[end.contact]) {
            let load = contact.load();
            if load == 0.0 && !contact.is_bonded() {
                continue;
            }
            let is_first = contact.bodies[0] == body.0;
            let (origin, sign) =
                if is_first { (D::Vector::ZERO, -1.0) } else { (contact.span, 1.0) };
            let points = contact.offsets().iter().zip(contact.forces());
            let moment = points.fold(-origin * load, |sum, (&offset, &force)| sum + offset * force);
            let torque = D::cross(moment, contact.normal)
                + D::cross(contact.friction_point() - origin, contact.friction_force)
                + contact.torque;
            sum.force += (contact.normal * load + contact.friction_force) * sign;
            sum.torque += torque * sign;
            sum.borne += load.abs();
        }
        sum
    }
}
