//! Reads the scene into a world that is empty. Its shapes get no bounds yet, and no pairs.

use super::admission::checked_choices;
use crate::format::*;
use crate::world::features::Features;
use crate::world::islands::Islands;
use crate::world::scene::{BodyIndex, JointIndex, ShapeIndex, Slot, Target};
use crate::{BodyKind, Pipeline, Sticky, World};
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::storage::Storage;
use ishigaki_core::stored::to_pose;
use ishigaki_core::{Capacity, Dim, Error, RigidBody};

/// The slots of its bodies, of which the first is `None` for the world, and the joint.
type JointRecord<D, Own> = (Option<u32>, u32, StoredJointOr<D, Own>);

impl<D: Dim, S: Storage, P: Pipeline<D, S, Joint: SavableJoint<D>>> World<D, S, P> {
    /// Forgets all but the geometry.
    pub(super) fn reset(&mut self) {
        self.collision.reset();
        self.scene.reset();
        self.islands = Islands::EMPTY;
        self.features = Features::EMPTY;
    }

    pub(super) fn read_scene(
        &mut self,
        sections: &Sections<'_>,
        settings: &StoredSettings<D>,
    ) -> Result<(), Error> {
        let choices = checked_choices(settings)?;
        self.scene.settings.change(|own| *own = choices);
        if S::HAS_GEOMETRY {
            self.read_geometry(sections.geometries, settings.geometry_vacancy)?;
        }
        self.read_bodies(sections.bodies)?;
        self.read_shapes(sections.shape_slots, sections.shapes)?;
        let mut cursor = 0;
        while let Some(body) = self.scene.bodies.living.next(&mut cursor) {
            self.finish_body(body).map_err(|error| sections.bodies.blame(error))?;
        }
        if S::HAS_JOINTS {
            self.read_joints(sections.joints)?;
        }
        self.read_exclusions(sections.exclusions)?;
        sections.targets.each(|_, target| self.read_target(target))?;
        sections.events.each(|_, event: StoredEvent<D>| {
            let room = self.features.events.push(event.load());
            if room { Ok(()) } else { Err(Error::Full(Capacity::Events)) }
        })
    }

    pub(super) fn living_body(&self, slot: u32) -> Result<BodyIndex, Error> {
        let is_living = self.scene.bodies.living.contains(BodyIndex(slot));
        if is_living { Ok(BodyIndex(slot)) } else { Err(Error::BodyNotFound) }
    }

    fn read_bodies(&mut self, section: Section<'_>) -> Result<(), Error> {
        // A new body takes the lowest free slot, so the vacant ones are filled too, until all are there.
        section.each(|_, (generation, stored): (u32, Option<StoredBody<D>>)| {
            let body = self.scene.bodies.vacancy()?;
            if !(self.islands.admit(body) && self.features.admit::<P>(body)) {
                return Err(Error::Full(Capacity::Bodies));
            }
            self.scene
                .bodies
                .insert(body, RigidBody::FIXED, BodyKind::Fixed)
                .set_generation(generation);
            self.scene.bodies.moved.set(body, stored.is_none());
            stored.map_or(Ok(()), |stored| self.read_body(body, stored))
        })?;
        let mut cursor = 0;
        while let Some(vacant) = self.scene.bodies.moved.next(&mut cursor) {
            self.scene.remove_body(vacant);
        }
        Ok(())
    }

    fn read_body(&mut self, body: BodyIndex, stored: StoredBody<D>) -> Result<(), Error> {
        let bodies = &mut self.scene.bodies;
        let (rigid, record) = (&mut bodies.rigid[body], &mut bodies.records[body]);
        let (pose, motion, load) = (
            to_pose(stored.pose),
            stored.motion.unwrap_or_default(),
            stored.load.unwrap_or_default(),
        );
        (rigid.center, rigid.rotation) = (pose.position, pose.rotation);
        (rigid.velocity, rigid.angular_velocity) = (motion.0.0, motion.1.0);
        (rigid.force, rigid.torque) = (load.0.0, load.1.0);
        [rigid.linear_damping, rigid.angular_damping, rigid.gravity_scale] =
            stored.drag.unwrap_or([0.0, 0.0, 1.0]);
        (record.previous, bodies.starts[body]) = (pose, pose);
        record.kind = match stored.kind {
            StoredKind::Fixed => BodyKind::Fixed,
            StoredKind::Kinematic => BodyKind::Kinematic,
            StoredKind::Dynamic => BodyKind::Dynamic,
        };
        (record.rotation_locked, record.set_aside) =
            (stored.rotation_locked, stored.state == State::SetAside);
        record.given_mass = stored.mass.unwrap_or(0.0);
        record.set_tag(stored.tag);
        let is_valid = stored.mass.is_none_or(|mass| mass > 0.0)
            && !(record.kind == BodyKind::Fixed && stored.state == State::Awake)
            && (record.kind == BodyKind::Kinematic || !stored.is_steered);
        if !is_valid {
            return Err(Error::invalid_bytes("bodies"));
        }
        bodies.awake.set(body, stored.state == State::Awake);
        if stored.is_steered && !S::HAS_TARGETS {
            // It has arrived, and no step of this world would stop it.
            bodies.stop(body);
            bodies.clear_forces(body);
        } else if stored.is_steered && self.scene.targets.steered.reserve(body) {
            self.scene.targets.steered.insert(body);
        }
        let sticky = self.checked_sticky(stored.sticky.map(|sticky| {
            Sticky::within(sticky.distance)
                .breaking_force(sticky.breaking_force)
                .also_sticky(sticky.also_sticky)
                .also_fixed(sticky.also_fixed)
        }))?;
        self.features.sticking.set(&mut self.scene, body, sticky);
        Ok(())
    }

    fn read_shapes(&mut self, slots: Section<'_>, shapes: Section<'_>) -> Result<(), Error> {
        slots.each(|_, generation| {
            self.collision.make_room(self.scene.push_shape_slot(generation)?)
        })?;
        shapes.each(|_, (slot, body, stored): (u32, u32, StoredCollider<D>)| {
            let (shape, body) = (ShapeIndex(slot), self.living_body(body)?);
            let table = &self.scene.shapes;
            shapes.require((slot as usize) < table.slots() && !table.living.contains(shape))?;
            let collider = stored.load(|slot| table.geometries.handle(slot))?;
            // The checked one has its rotation renormalized, which may change a bit.
            let _ = self.checked_collider(collider)?;
            self.scene.revive_shape(shape, body, collider);
            Ok(())
        })
    }

    /// Gives a body the mass of its shapes, about the centre that it has.
    fn finish_body(&mut self, body: BodyIndex) -> Result<(), Error> {
        self.scene.shapes_of(body).next().ok_or(Error::ShapeNotFound)?;
        let rule = self.mass_rule(body);
        let (mass, limits) = (self.weigh(body, rule, None, None)?, self.limits());
        let rigid = &mut self.scene.bodies.rigid[body];
        let center = rigid.center;
        rigid.set_mass(&rigid.pose(), &mass);
        rigid.center = center;
        limits.check_loaded(rigid)?;
        rule.check_motion(rigid)?;
        self.scene.measure_body(body);
        Ok(())
    }

    fn read_joints(&mut self, section: Section<'_>) -> Result<(), Error> {
        // As with bodies, the vacant slots are filled until all are there.
        const VACANT: [BodyIndex; 2] = [BodyIndex::NONE; 2];
        section.each(|_, (generation, stored): (u32, Option<JointRecord<D, _>>)| {
            let (bodies, joint) = match stored {
                Some((first, second, joint)) => {
                    section.require(first != Some(second))?;
                    let first =
                        first.map_or(Ok(BodyIndex::NONE), |first| self.living_body(first))?;
                    let bodies = [first, self.living_body(second)?];
                    (bodies, joint.load(self.scene.bodies.poses(bodies), self.length_unit())?)
                }
                None => (VACANT, Self::placeholder_joint().ok_or(section.invalid())?),
            };
            let joint = self.scene.insert_joint(bodies, joint)?;
            self.scene.joints.set_generation(joint, generation);
            Ok(())
        })?;
        for joint in (0..section.count as u32).map(JointIndex) {
            if self.scene.joints.bodies(joint) == VACANT {
                self.scene.remove_joint(joint);
            } else {
                self.scene.update_joint_activity(joint);
            }
        }
        Ok(())
    }

    fn read_exclusions(&mut self, section: Section<'_>) -> Result<(), Error> {
        // Ascending, each goes at the end of the list, in no time.
        let mut last = [0; 2];
        section.each(|_, key @ [a, b]: [u32; 2]| {
            section.require(a > b && key > core::mem::replace(&mut last, key))?;
            self.scene.set_excluded([self.living_body(a)?, self.living_body(b)?], true).map(drop)
        })
    }

    fn read_target(&mut self, (body, pose, turn): StoredTarget<D>) -> Result<(), Error> {
        let target = Target { body: self.living_body(body)?, pose: to_pose(pose), turn: turn.0 };
        self.limits().check_point("target", target.pose.position)?;
        target.pose.rotation.check("target")?;
        Error::check_range("target", target.turn.length(), 0.0, core::f32::consts::TAU)?;
        if self.scene.has_target(target.body) || !self.scene.targets.steered.contains(target.body) {
            return Err(Error::invalid_bytes("targets"));
        }
        self.scene.set_target(target)
    }
}
