//! The warm state: all that a world remembers beyond its scene, such as its contacts and their forces.
//!
//! Each part lists its own with `flat!`, beside its type. Scratch space is left out. So is all that can be
//! worked out exactly, since it then need not be checked.

use super::links::{Ending, ending_of, slot_of};
use crate::format::{Column, Section, Writer};
use crate::world::scene::{
    BodyIndex, ContactIndex, JointIndex, Pair, PairFlags, PairIndex, PairSlot, ShapeIndex, Slot,
};
use crate::{BodyKind, Pipeline, World};
use ishigaki_core::math::{Inertia, Rotation};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BroadPhase, Capacity, Dim, Error, Pose, flat};
use serde::{Deserialize, Serialize};

/// Raise this with any change to the layout or the meaning of the warm state between releases.
const REVISION: u8 = 2;
/// The most collision passes of a step: ten seconds of the top-down preset's, each cut in four.
const MOST_PASSES: u32 = 4 * 1200;

/// The release, its revision, and which the pipeline has of the features that act in any scene.
type Stamp<'a> = (&'a [u8], u8, [bool; 6]);

#[derive(Serialize, Deserialize)]
enum WarmSlot {
    Vacant,
    Living,
    Ended(Ending),
}

flat!(impl[D: Dim, S: Storage, P: Pipeline<D, S>] World<D, S, P> { scene, collision, islands, features });

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    const STAMP: Stamp<'static> = (
        env!("CARGO_PKG_VERSION").as_bytes(),
        REVISION,
        [
            P::HAS_RESTING_LOADS,
            P::HAS_REFINEMENT,
            P::HAS_SLEEP,
            P::HAS_IMPACTS,
            P::HAS_SEAMS,
            P::HAS_CONTINUOUS_COLLISION,
        ],
    );

    /// The rest of the section, if this release wrote it, for a pipeline that steps alike.
    pub(super) fn usable_warm_state(mut section: Section<'_>) -> Option<Section<'_>> {
        (section.read() == Ok(Self::STAMP)).then_some(section)
    }

    /// The section's count is the capacity for pairs that it needs.
    pub(super) fn write_warm_state(&self, writer: &mut Writer<'_>) {
        writer.value(&Self::STAMP);
        { Column::NEW }.write(writer, self, ());
        self.write_warm_bodies(writer);
        self.write_warm_shapes(writer);
        self.write_warm_joints(writer);
        // Vacant slots after the last that is in use have no effect.
        let (pairs, contacts) = (self.scene.pairs.taken(), &self.scene.contacts.living);
        let slots = pairs.iter().map(Slot::number).chain(contacts.iter().map(Slot::number)).max();
        let slots = slots.map_or(0, |last| last + 1);
        self.write_pairs(writer, slots);
        self.write_contacts(writer);
    }

    pub(super) fn read_warm_state(&mut self, mut section: Section<'_>) -> Result<(), Error> {
        let section = &mut section;
        { Column::NEW }.read(section, self, ())?;
        let clock = self.scene.clock;
        let is_time = |seconds| (0.0..=1.0).contains(&seconds);
        section.require(is_time(clock.dt) && is_time(clock.foresight))?;
        section.require(clock.passes.max(clock.pass) <= MOST_PASSES)?;
        let outcome = (|| {
            self.read_warm_bodies(section)?;
            self.read_warm_shapes(section)?;
            self.read_warm_joints(section)?;
            self.read_pairs(section)?;
            self.read_contacts(section)
        })();
        outcome.map_err(|error| section.blame(error))?;
        section.require(self.features.refinement.is_valid())?;
        section.finish()
    }

    /// What a body's inertia and its poses before the last solve and step would be if it had not moved.
    fn still(&self, body: BodyIndex) -> (D::Inertia, Pose<D>) {
        let rigid = &self.scene.bodies.rigid[body];
        (rigid.local_inverse_inertia.rotated(rigid.rotation), self.scene.bodies.center_pose(body))
    }

    fn write_warm_bodies(&self, writer: &mut Writer<'_>) {
        let [mut masses, mut rests, mut features, mut poses] = [Column::NEW; 4];
        let bodies = &self.scene.bodies;
        for body in (0..bodies.records.len() as u32).map(BodyIndex) {
            // A vacant slot may still be in a set.
            rests.write(writer, &self.islands, body);
            features.write(writer, &self.features, body);
            if bodies.living.contains(body) {
                masses.write(writer, bodies, body);
                let (inertia, previous) =
                    (bodies.rigid[body].inverse_inertia, bodies.records[body].previous);
                poses.expect(&self.still(body)).write(writer, &(inertia, previous), ());
                if bodies.moved.contains(body) {
                    poses.expect(&previous).write(writer, &bodies.starts, body);
                }
            }
        }
    }

    fn read_warm_bodies(&mut self, section: &mut Section<'_>) -> Result<(), Error> {
        let [mut masses, mut rests, mut features, mut poses] = [Column::NEW; 4];
        for body in (0..self.scene.bodies.records.len() as u32).map(BodyIndex) {
            rests.read(section, &mut self.islands, body)?;
            features.read(section, &mut self.features, body)?;
            if self.scene.bodies.living.contains(body) {
                let local_center = self.scene.bodies.rigid[body].local_center;
                masses.read(section, &mut self.scene.bodies, body)?;
                let mut posed = self.still(body);
                poses.expect(&posed).read(section, &mut posed, ())?;
                let bodies = &mut self.scene.bodies;
                (bodies.rigid[body].inverse_inertia, bodies.records[body].previous) = posed;
                if bodies.moved.contains(body) {
                    poses.expect(&posed.1).read(section, &mut bodies.starts, body)?;
                }
                self.check_warm_body(body)?;
                if self.scene.bodies.rigid[body].local_center != local_center {
                    let radius = self.scene.bodies.records[body].radius;
                    self.scene.measure_body(body);
                    self.scene.bodies.records[body].radius = radius;
                }
            }
        }
        Ok(())
    }

    fn check_warm_body(&self, body: BodyIndex) -> Result<(), Error> {
        let (bodies, limits) = (&self.scene.bodies, self.limits());
        let (rigid, record) = (&bodies.rigid[body], &bodies.records[body]);
        limits.check_loaded(rigid)?;
        Error::check_range("radius", record.radius, 0.0, f32::MAX)?;
        for pose in [record.previous, bodies.starts[body]] {
            limits.checked_loaded("position", pose.position)?;
            pose.rotation.check("rotation")?;
        }
        let has_its_mass = rigid.is_dynamic() == (record.kind == BodyKind::Dynamic);
        if has_its_mass { Ok(()) } else { Err(Error::invalid_bytes("masses")) }
    }

    pub(super) fn is_in_play(&self, shape: ShapeIndex) -> bool {
        !self.scene.bodies.records[self.scene.shapes[shape].body].set_aside
    }

    fn write_warm_shapes(&self, writer: &mut Writer<'_>) {
        let [mut odometers, mut lists, mut boxes] = [Column::NEW; 3];
        for shape in self.scene.shapes.living.iter() {
            odometers.write(writer, &self.collision, shape);
            lists.write(writer, &self.scene.pairs, shape);
            if self.is_in_play(shape) {
                let bounds = self.collision.broadphase.bounds(shape.0);
                boxes.write(writer, &bounds.unwrap_or(no_bounds()), ());
            }
        }
    }

    fn read_warm_shapes(&mut self, section: &mut Section<'_>) -> Result<(), Error> {
        let [mut odometers, mut lists, mut boxes] = [Column::NEW; 3];
        for shape in self.scene.shapes.living.iter() {
            odometers.read(section, &mut self.collision, shape)?;
            lists.read(section, &mut self.scene.pairs, shape)?;
            if self.is_in_play(shape) {
                let mut bounds = no_bounds();
                boxes.read(section, &mut bounds, ())?;
                self.collision.broadphase.set(shape.0, &bounds)?;
            }
        }
        Ok(())
    }

    fn write_warm_joints(&self, writer: &mut Writer<'_>) {
        let ([mut lists, mut forces], joints) = ([Column::NEW; 2], &self.scene.joints);
        for joint in joints.living.iter().filter(|_| S::HAS_JOINTS) {
            lists.write(writer, joints, joint);
            forces.write(writer, &joints[joint], ());
        }
    }

    fn read_warm_joints(&mut self, section: &mut Section<'_>) -> Result<(), Error> {
        let ([mut lists, mut forces], joints) = ([Column::NEW; 2], &mut self.scene.joints);
        let mut cursor = 0;
        while let Some(joint) = joints.living.next(&mut cursor).filter(|_| S::HAS_JOINTS) {
            lists.read::<JointIndex>(section, joints, joint)?;
            forces.read(section, &mut joints[joint], ())?;
            joints.forget_overflow(joint);
        }
        section.require(self.scene.are_joints_linked())
    }

    fn write_pairs(&self, writer: &mut Writer<'_>, slots: u32) {
        let ([mut records, mut sets], pairs) = ([Column::NEW; 2], &self.scene.pairs);
        for pair in (0..slots).map(PairIndex) {
            match pairs.slots.get(pair).filter(|_| pairs.taken().contains(pair)) {
                None => writer.record(&WarmSlot::Vacant),
                Some(PairSlot::Living(record)) => {
                    writer.record(&WarmSlot::Living);
                    records.write(writer, record, ());
                    sets.write(writer, pairs, pair);
                }
                Some(&slot) => {
                    writer.record(&ending_of(slot).map_or(WarmSlot::Vacant, WarmSlot::Ended))
                }
            }
        }
    }

    fn read_pairs(&mut self, section: &mut Section<'_>) -> Result<(), Error> {
        let ([mut records, mut sets], pairs) = ([Column::NEW; 2], &mut self.scene.pairs);
        let full = Error::Full(Capacity::Pairs);
        if section.count > 0 && !pairs.slots.reserve(PairIndex(section.count as u32 - 1)) {
            return Err(full);
        }
        for _ in 0..section.count {
            match section.read()? {
                WarmSlot::Vacant => _ = pairs.push_slot(None).ok_or(full)?,
                WarmSlot::Ended(ending) => {
                    _ = pairs.push_slot(Some(slot_of(ending))).ok_or(full)?
                }
                WarmSlot::Living => {
                    let mut record = Pair::unlinked();
                    records.read(section, &mut record, ())?;
                    let pair = pairs.push_slot(Some(PairSlot::Living(record))).ok_or(full)?;
                    sets.read(section, pairs, pair)?;
                }
            }
        }
        section.require(self.scene.link_pairs())?;
        let (scene, pairs) = (&self.scene, &self.scene.pairs);
        let is_sensor = |&shape: &ShapeIndex| scene.shapes[shape].collider.sensor;
        let is_valid = |pair: &Pair| {
            self.could_pair(pair.shapes)
                && pair.flags.has(PairFlags::SENSOR) == pair.shapes.iter().any(is_sensor)
        };
        section.require(pairs.taken().iter().filter_map(|pair| pairs.living(pair)).all(is_valid))
    }

    fn write_contacts(&self, writer: &mut Writer<'_>) {
        let ([mut manifolds, mut caches], contacts) = ([Column::NEW; 2], &self.scene.contacts);
        let slots = contacts.living.iter().last().map_or(0, |last| last.0 + 1);
        writer.value(&slots);
        for contact in (0..slots).map(ContactIndex) {
            let is_living = contacts.living.contains(contact);
            writer.value(&is_living.then(|| contacts.caches[contact].pair.0));
            if is_living {
                manifolds.write(writer, &contacts.list, contact);
                caches.write(writer, contacts, contact);
            }
        }
    }

    fn read_contacts(&mut self, section: &mut Section<'_>) -> Result<(), Error> {
        let ([mut manifolds, mut caches], scene) = ([Column::NEW; 2], &mut self.scene);
        let slots: u32 = section.read()?;
        section.require(slots as usize <= section.count.min(section.bytes.len()))?;
        let last = ContactIndex(slots.saturating_sub(1));
        let has_room =
            slots == 0 || scene.contacts.list.reserve(last) && scene.contacts.caches.reserve(last);
        for contact in (0..slots).map(ContactIndex) {
            let pair = section.read::<Option<u32>>()?.map(PairIndex);
            let mut bodies = [BodyIndex::NONE; 2];
            if let Some(pair) = pair {
                let is_free = |it: &&Pair| !it.has_contact() && !it.flags.has(PairFlags::SENSOR);
                let shapes =
                    scene.pairs.living(pair).filter(is_free).ok_or(section.invalid())?.shapes;
                section.require(!scene.pairs.probing.contains(pair))?;
                (bodies, scene.pairs[pair].contact) = (scene.bodies_of(shapes), contact);
            }
            if !(has_room && scene.contacts.push_slot(pair.unwrap_or(PairIndex::NONE), bodies)) {
                return Err(Error::Full(Capacity::Pairs));
            }
            if pair.is_some() {
                manifolds.read(section, &mut scene.contacts.list, contact)?;
                caches.read(section, &mut scene.contacts, contact)?;
            }
        }
        Ok(())
    }
}

fn no_bounds<D: Dim>() -> Aabb<D> {
    Aabb { min: Default::default(), max: Default::default() }
}
