//! Adding, changing and removing bodies and shapes. Each call checks all before it changes any.

use super::mass::MassRule;
use super::statics::LANDING;
use super::{NONE, World};
use crate::{Body, Collider, Pipeline};
use ishigaki_core::math::max;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Aabb, BodyId, BroadPhase, Capacity, Dim, Error, RigidBody, ShapeId};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Adds a body. Queries see it at once.
    pub fn add_body(&mut self, body: Body<D>) -> Result<BodyId, Error> {
        let limits = self.limits();
        let collider = body.collider.checked(limits)?;
        let rule = MassRule {
            kind: body.kind,
            given_mass: body.mass,
            rotation_locked: body.rotation_locked,
        };
        let mut rigid = RigidBody::new(
            &limits.checked_pose(body.pose)?,
            &rule.weigh(&mut [&collider].into_iter())?,
        );
        (rigid.velocity, rigid.angular_velocity) = (body.velocity, body.angular_velocity);
        [rigid.linear_damping, rigid.angular_damping] = body.damping;
        rigid.gravity_scale = body.gravity_scale;
        limits.check_body(&rigid)?;
        rule.check_motion(&rigid)?;
        let sticky = self.checked_sticky(body.sticky)?;
        let index = self.bodies.vacancy()?;
        let shape = self.shape_vacancy(&collider.shape.bounds(&body.pose))?;

        let record = self.bodies.insert(index, rigid, body.kind);
        (record.first_shape, record.sticky) = (shape, sticky);
        (record.given_mass, record.rotation_locked) =
            (body.mass.unwrap_or(0.0), body.rotation_locked);
        record.tag = [body.tag as u32, (body.tag >> 32) as u32];
        self.shapes.insert(shape, index, collider);
        self.unbalance(index, LANDING);
        self.reseat(index);
        Ok(self.bodies.id(index))
    }

    /// Removes a body with its shapes and joints, and wakes what it touched or held.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        let index = self.bodies.index(id)?;
        self.remove_joints_of(index);
        let mut cursor = self.bodies.records[index as usize].first_shape;
        while let Some(shape) = self.shapes.next(&mut cursor) {
            self.withdraw_shape(shape);
            self.shapes.living.remove(shape);
        }
        self.bodies.remove(index);
        Ok(())
    }

    /// Removes all bodies and joints. Settings and memory are kept, and old ids stay invalid.
    pub fn clear(&mut self) {
        let mut cursor = 0;
        while let Some(index) = self.bodies.living.next(&mut cursor) {
            let removed = self.remove_body(self.bodies.id(index));
            debug_assert!(removed.is_ok());
        }
    }

    /// Adds a shape to a body, whose mass, centre of mass and inertia follow.
    pub fn add_shape(
        &mut self,
        body: BodyId,
        collider: impl Into<Collider<D>>,
    ) -> Result<ShapeId, Error> {
        let (index, collider) = (self.bodies.index(body)?, collider.into().checked(self.limits())?);
        let mass = self.weigh(index, self.mass_rule(index), NONE, Some(&collider))?;
        let shape = self.shape_vacancy(&collider.shape.bounds(&self.bodies.pose(index)))?;
        let last = self
            .shapes
            .list(self.bodies.records[index as usize].first_shape)
            .fold(NONE, |_, shape| shape);
        self.shapes.insert(shape, index, collider);
        self.shapes.records[last as usize].next = shape;
        self.set_mass(index, &mass);
        Ok(self.shapes.id(shape))
    }

    /// Removes a shape from a body that has others.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<(), Error> {
        let shape = self.shapes.index(id)?;
        let (body, next) = (self.shapes.body(shape), self.shapes.records[shape as usize].next);
        let first = self.bodies.records[body as usize].first_shape;
        if (first, next) == (shape, NONE) {
            return Err(Error::unsupported("a body needs at least one shape", "remove the body"));
        }
        let mass = self.weigh(body, self.mass_rule(body), shape, None)?;
        self.withdraw_shape(shape);
        self.shapes.living.remove(shape);
        let before = self
            .shapes
            .list(first)
            .find(|&other| self.shapes.records[other as usize].next == shape);
        match before {
            Some(before) => self.shapes.records[before as usize].next = next,
            None => self.bodies.records[body as usize].first_shape = next,
        }
        self.set_mass(body, &mass);
        Ok(())
    }

    /// A shape's description, to read or to change and pass to [`set_collider`](Self::set_collider).
    pub fn collider(&self, id: ShapeId) -> Result<Collider<D>, Error> {
        Ok(self.shapes.records[self.shapes.index(id)? as usize].collider)
    }

    /// Changes a shape's size, place, material or layers. Mortar on its body is lost.
    pub fn set_collider(&mut self, id: ShapeId, collider: Collider<D>) -> Result<(), Error> {
        let (shape, collider) = (self.shapes.index(id)?, collider.checked(self.limits())?);
        let body = self.shapes.body(shape);
        let mass = self.weigh(body, self.mass_rule(body), shape, Some(&collider))?;
        // Pairs are ended as what they were, and begin again as what they now are.
        if collider.sensor != self.shapes.records[shape as usize].collider.sensor {
            self.unpair(shape);
        }
        self.shapes.records[shape as usize].collider = collider;
        self.set_mass(body, &mass);
        Ok(())
    }

    /// The number of bodies.
    pub fn body_count(&self) -> usize {
        self.bodies.living.len()
    }

    /// Makes room for a shape in every table. Nothing may fail after this, as it adds the proxy.
    fn shape_vacancy(&mut self, bounds: &Aabb<D>) -> Result<u32, Error> {
        let shape = self.shapes.vacancy()?;
        if !self.found.reserve(shape as usize + 1) {
            return Err(Error::Full(Capacity::Shapes));
        }
        self.broadphase.set(shape, bounds)?;
        Ok(shape)
    }

    /// Takes a shape out of collision.
    pub(super) fn withdraw_shape(&mut self, shape: u32) {
        self.unpair(shape);
        self.broadphase.remove(shape);
        self.shapes.unpaired.remove(shape);
    }

    /// Brings everything up to date with a body that is new, has jumped or has changed.
    pub(super) fn reseat(&mut self, body: u32) {
        let previous = self.bodies.center_pose(body);
        let (rigid, record) =
            (&self.bodies.rigid[body as usize], &mut self.bodies.records[body as usize]);
        (record.previous, record.radius) = (previous, 0.0);
        let mut cursor = record.first_shape;
        while let Some(shape) = self.shapes.next(&mut cursor) {
            record.radius = max(record.radius, self.shapes.records[shape as usize].seat(rigid));
        }
        let (mut cursor, set_aside) = (record.first_shape, record.set_aside);
        while let Some(shape) = self.shapes.next(&mut cursor) {
            if set_aside {
                self.withdraw_shape(shape);
            } else {
                self.review_pairs(shape);
                self.refit(shape, true);
            }
        }
        self.wake_joined(body);
        self.wake(body);
    }
}
