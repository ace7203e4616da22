//! Weighing a body.

use super::upkeep::Moved;
use crate::limits::{GREATEST_INERTIA, GREATEST_MASS, LEAST_MASS};
use crate::world::scene::{BodyIndex, GeometryView, ShapeIndex, is_surface};
use crate::{BodyKind, Collider, Pipeline, World};
use ishigaki_core::math::{Inertia, Vector};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Error, MassProperties, RigidBody, Shape};

/// What, besides its shapes, decides a body's mass.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct MassRule {
    pub kind: BodyKind,
    pub given_mass: Option<f32>,
    pub rotation_locked: bool,
}

impl MassRule {
    pub fn weigh<D: Dim>(
        self,
        geometries: GeometryView<'_, D>,
        colliders: &mut dyn Iterator<Item = &Collider<D>>,
    ) -> Result<MassProperties<D>, Error> {
        if let Some(mass) = self.given_mass {
            Error::check_range("mass", mass, LEAST_MASS, GREATEST_MASS)?;
        }
        if self.kind != BodyKind::Dynamic {
            return Ok(MassProperties::NONE);
        }
        let mut solids_and_sensors = [MassProperties::NONE; 2];
        for collider in colliders {
            if matches!(collider.shape, Shape::HalfSpace { .. }) {
                return Err(Error::unsupported(
                    "a half-space has no mass",
                    "put it on a fixed or kinematic body",
                ));
            }
            if is_surface(&collider.shape) {
                return Err(Error::unsupported(
                    "a mesh or height field has no mass",
                    "put it on a fixed or kinematic body, or use hulls",
                ));
            }
            let sum = &mut solids_and_sensors[usize::from(collider.sensor)];
            *sum = sum.combined(
                &geometries
                    .solid(&collider.shape)
                    .mass_properties(collider.density)
                    .placed(&collider.pose),
            );
        }
        let [solids, sensors] = solids_and_sensors;
        let by_density = if solids.mass > 0.0 { solids } else { sensors };
        Error::check_range("density times volume", by_density.mass, LEAST_MASS, GREATEST_MASS)?;
        let mut mass = self.given_mass.map_or(by_density, |mass| by_density.with_mass(mass));
        Error::check_vector(
            "inertia",
            mass.inertia.times(D::Angular::splat(1.0)),
            GREATEST_INERTIA,
        )?;
        if self.rotation_locked {
            mass.inertia = D::Inertia::NONE;
        }
        Ok(mass)
    }

    /// Stops the motion that the rule forbids.
    pub fn restrain<D: Dim>(self, body: &mut RigidBody<D>) {
        if self.kind == BodyKind::Fixed {
            body.velocity = D::Vector::ZERO;
        }
        if self.kind == BodyKind::Fixed || self.rotation_locked {
            body.angular_velocity = D::Angular::ZERO;
        }
    }

    /// Refuses the motion that the rule forbids.
    pub fn check_motion<D: Dim>(self, body: &RigidBody<D>) -> Result<(), Error> {
        let mut restrained = *body;
        self.restrain(&mut restrained);
        if (restrained.velocity, restrained.angular_velocity)
            == (body.velocity, body.angular_velocity)
        {
            Ok(())
        } else if self.kind == BodyKind::Fixed {
            Err(Error::unsupported("a fixed body cannot have a velocity", "make it kinematic"))
        } else {
            Err(Error::unsupported("the body's rotation is locked", "unlock it first"))
        }
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    pub(super) fn mass_rule(&self, body: BodyIndex) -> MassRule {
        let record = &self.scene.bodies.records[body];
        let given_mass = (record.given_mass > 0.0).then_some(record.given_mass);
        MassRule { kind: record.kind, given_mass, rotation_locked: record.rotation_locked }
    }

    /// The mass that a body would have under `rule`, without the shape `less` and with `plus`.
    pub(super) fn weigh(
        &self,
        body: BodyIndex,
        rule: MassRule,
        less: Option<ShapeIndex>,
        plus: Option<&Collider<D>>,
    ) -> Result<MassProperties<D>, Error> {
        let shapes = self.scene.shapes_of(body).filter(|&shape| Some(shape) != less);
        rule.weigh(
            self.scene.shapes.geometries.view(),
            &mut shapes.map(|shape| &self.scene.shapes[shape].collider).chain(plus),
        )
    }

    /// Changes the mass, leaving the origin and the velocity of every point as they are.
    pub(super) fn set_mass(&mut self, body: BodyIndex, mass: &MassProperties<D>, moved: Moved) {
        let rigid = &mut self.scene.bodies.rigid[body];
        let old = *rigid;
        rigid.set_mass(&old.pose(), mass);
        rigid.velocity = rigid.velocity_at(rigid.center - old.center);
        let shift = rigid.local_center - old.local_center;
        let is_same = (shift, rigid.inverse_mass, rigid.local_inverse_inertia)
            == (D::Vector::ZERO, old.inverse_mass, old.local_inverse_inertia);
        // First, so that those who are told of the change still see the loads that go.
        self.body_changed(body, moved);
        if !is_same {
            self.scene.rebase_contacts(body, shift);
        }
    }
}
