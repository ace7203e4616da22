//! Adding and removing bodies.

use super::mass::MassRule;
use super::upkeep::Moved;
use crate::world::features::can_stick;
use crate::world::scene::Walk;
use crate::{Body, Pipeline, World};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Capacity, Dim, Error, RigidBody};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Adds a body. Queries see it at once.
    pub fn add_body(&mut self, body: Body<D>) -> Result<BodyId, Error> {
        let limits = self.limits();
        let collider = self.checked_collider(body.collider)?;
        let rule = MassRule {
            kind: body.kind,
            given_mass: body.mass,
            rotation_locked: body.rotation_locked,
        };
        let mut rigid = RigidBody::new(
            &limits.checked_pose(body.pose)?,
            &rule.weigh(self.scene.shapes.geometries.view(), &mut [&collider].into_iter())?,
        );
        (rigid.velocity, rigid.angular_velocity) = (body.velocity, body.angular_velocity);
        [rigid.linear_damping, rigid.angular_damping] = body.damping;
        rigid.gravity_scale = body.gravity_scale;
        limits.check_body(&rigid)?;
        rule.check_motion(&rigid)?;
        let sticky = self.checked_sticky(body.sticky)?;
        let index = self.scene.bodies.vacancy()?;
        if !(self.islands.admit(index) && self.features.admit::<P>(index)) {
            return Err(Error::Full(Capacity::Bodies));
        }
        let shape = self.admit_shape(&collider.shape.bounds(&body.pose))?;

        let record = self.scene.bodies.insert(index, rigid, body.kind);
        record.given_mass = body.mass.unwrap_or(0.0);
        record.rotation_locked = body.rotation_locked;
        record.set_tag(body.tag);
        self.scene.insert_shape(shape, index, collider);
        if can_stick::<D, S, P>() {
            self.features.sticking.set(&mut self.scene, index, sticky);
        }
        if P::HAS_RESTING_LOADS {
            self.features.resting_loads.body_added(index);
        }
        self.body_changed(index, Moved::Body);
        Ok(self.scene.bodies.id(index))
    }

    /// Removes a body with its shapes and joints, and wakes what it touched or held.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        let body = self.scene.bodies.find(id)?;
        while let Some(end) = self.scene.joints_of(body).next() {
            self.unjoin(end.joint);
        }
        let mut shapes = self.scene.shapes_of(body).detach();
        while let Some(shape) = shapes.next(&self.scene) {
            self.pairing().withdraw(shape);
        }
        self.scene.remove_body(body);
        if P::HAS_REFINEMENT {
            self.features.refinement.forget(body);
        }
        Ok(())
    }

    /// Removes all bodies and joints. Settings, geometry and memory are kept, and old ids stay invalid.
    pub fn clear(&mut self) {
        let mut cursor = 0;
        while let Some(body) = self.scene.bodies.living.next(&mut cursor) {
            let removed = self.remove_body(self.scene.bodies.id(body));
            debug_assert!(removed.is_ok());
        }
    }

    /// The number of bodies.
    pub fn body_count(&self) -> usize {
        self.scene.bodies.living.len()
    }
}
