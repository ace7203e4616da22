//! Adding, changing and removing shapes.

use super::upkeep::Moved;
use crate::world::scene::{BodyIndex, ShapeIndex, ShapeRecord};
use crate::{BodyKind, Collider, Pipeline, World};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BodyId, Dim, Error, Shape, ShapeId};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Adds a shape to a body, whose mass, centre of mass and inertia follow.
    pub fn add_shape(
        &mut self,
        body: BodyId,
        collider: impl Into<Collider<D>>,
    ) -> Result<ShapeId, Error> {
        let (body, collider) =
            (self.scene.bodies.find(body)?, self.checked_collider(collider.into())?);
        let mass = self.weigh(body, self.mass_rule(body), None, Some(&collider))?;
        let shape = self.admit_shape(&collider.shape.bounds(&self.scene.bodies.pose(body)))?;
        self.scene.insert_shape(shape, body, collider);
        if self.scene.bodies.is_dynamic(body) {
            self.set_mass(body, &mass, Moved::Nothing);
        } else {
            self.shape_changed(shape, true);
        }
        Ok(self.scene.shapes.id(shape))
    }

    /// Removes a shape from a body that has others.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<(), Error> {
        let shape = self.scene.shapes.find(id)?;
        let body = self.scene.shapes[shape].body;
        if self.scene.shapes_of(body).all(|other| other == shape) {
            return Err(Error::unsupported("a body needs at least one shape", "remove the body"));
        }
        let mass = self.weigh(body, self.mass_rule(body), Some(shape), None)?;
        self.pairing().withdraw(shape);
        self.scene.remove_shape(shape);
        if !self.is_fixed(body) {
            self.set_mass(body, &mass, Moved::Nothing);
        }
        Ok(())
    }

    /// A shape's description, to read or to change and pass to [`set_collider`](Self::set_collider).
    pub fn collider(&self, id: ShapeId) -> Result<Collider<D>, Error> {
        Ok(self.scene.shapes[self.scene.shapes.find(id)?].collider)
    }

    /// Changes a shape's size, place, material or layers. It loses its mortar if its size or place
    /// changes, or if it no longer collides with the other shape. If it starts or stops reporting, it
    /// loses it on an outline, or with no room for one more pair.
    pub fn set_collider(&mut self, id: ShapeId, collider: Collider<D>) -> Result<(), Error> {
        let shape = self.scene.shapes.find(id)?;
        let ShapeRecord { body, collider: old, .. } = self.scene.shapes[shape];
        if collider == old {
            return Ok(());
        }
        let stays = (collider.shape, collider.pose) == (old.shape, old.pose);
        let collider = self.checked_collider(collider)?;
        let mass = self.weigh(body, self.mass_rule(body), Some(shape), Some(&collider))?;
        // Pairs are ended as what they were, and begin again as what they now are.
        let is_remade = collider.shape != old.shape
            && [collider.shape, old.shape]
                .iter()
                .any(|shape| matches!(shape, Shape::Geometry { .. }));
        if collider.sensor != old.sensor || S::HAS_GEOMETRY && is_remade {
            self.pairing().unpair(shape);
        }
        self.scene.shapes.set_collider(shape, collider);
        if stays && collider.reports != old.reports {
            self.remake_pairs(body);
        }
        if self.is_fixed(body) {
            self.shape_changed(shape, !stays);
        } else {
            self.set_mass(body, &mass, if stays { Moved::Nothing } else { Moved::Shape(shape) });
        }
        Ok(())
    }

    /// A fixed body has no mass and no motion, so a change to one shape leaves the others as they are.
    fn is_fixed(&self, body: BodyIndex) -> bool {
        self.scene.bodies.records[body].kind == BodyKind::Fixed
    }

    #[inline]
    pub(super) fn checked_collider(&self, collider: Collider<D>) -> Result<Collider<D>, Error> {
        if !P::HAS_TOUCH_EVENTS && (collider.sensor || collider.reports) {
            return Err(Error::unsupported(
                "this world's pipeline leaves out sensors and touch events",
                "set Pipeline::HAS_TOUCH_EVENTS to true",
            ));
        }
        self.scene.shapes.geometries.find(&collider.shape)?;
        collider.checked(self.limits())
    }

    /// Makes room for a shape in every part. Nothing may fail after this, as it adds the proxy.
    pub(super) fn admit_shape(&mut self, bounds: &Aabb<D>) -> Result<ShapeIndex, Error> {
        let shape = self.scene.shape_vacancy()?;
        self.collision.admit(shape, bounds)?;
        Ok(shape)
    }
}
