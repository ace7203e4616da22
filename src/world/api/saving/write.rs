//! Writes the scene, a section at a time.

use super::Saving;
use crate::character::StoredCharacter;
use crate::format::*;
use crate::world::scene::{BodyIndex, Choices, JointIndex, ShapeIndex, Slot};
use crate::{BodyKind, JointOr, Pipeline, RefinementCap, World};
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;
use ishigaki_core::stored::{Vector, from_pose};

impl<D: Dim, S: Storage, P: Pipeline<D, S, Joint: SavableJoint<D>>> World<D, S, P> {
    /// A length that is enough for most worlds, so that they are written only once.
    #[cfg(feature = "alloc")]
    pub(super) fn likely_bytes(&self, saving: Saving<'_, D>) -> usize {
        let scene = &self.scene;
        let objects =
            scene.bodies.living.len() + scene.shapes.living.len() + scene.joints.living.len();
        let records = 8 + objects + saving.characters.len() + self.events().len();
        let is_warm = usize::from(saving.has_warm_state);
        let is_bonded = usize::from(self.features.bonds.have_been_used());
        let contacts = (is_warm + is_bonded) * scene.contacts.living.len();
        256 * (records + contacts)
            + 32 * is_warm * scene.pairs.count()
            + self.geometry_bytes(saving)
    }

    pub(super) fn write_scene(
        &self,
        writer: &mut Writer<'_>,
        saving: Saving<'_, D>,
        top_down: bool,
    ) {
        let scene = &self.scene;
        writer.record(&self.stored_settings(top_down));
        writer.next_section();
        self.write_geometry(writer, saving);

        writer.next_section();
        for body in (0..scene.bodies.records.len() as u32).map(BodyIndex) {
            let stored = scene.bodies.living.contains(body).then(|| self.stored_body(body));
            writer.record(&(Id::from(scene.bodies.id(body)).1, stored));
        }
        writer.next_section();
        for shape in (0..scene.shapes.slots() as u32).map(ShapeIndex) {
            writer.record(&Id::from(scene.shapes.id(shape)).1);
        }
        writer.next_section();
        for shape in scene.bodies.living.iter().flat_map(|body| scene.shapes_of(body)) {
            let record = &scene.shapes[shape];
            writer.record(&(shape.0, record.body.0, StoredCollider::new(&record.collider)));
        }
        writer.next_section();
        for joint in (0..scene.joints.links.len() as u32).filter(|_| S::HAS_JOINTS).map(JointIndex)
        {
            let stored = scene.joints.living.contains(joint).then(|| {
                let [a, b] = scene.joints.bodies(joint);
                let first = (a != BodyIndex::NONE).then_some(a.0);
                (first, b.0, StoredJointOr::new(scene.joints[joint].joint.as_either()))
            });
            writer.record(&(Id::from(scene.joints.id(joint)).1, stored));
        }

        writer.next_section();
        scene.exclusions.list().iter().for_each(|bodies| writer.record(bodies));
        writer.next_section();
        for target in scene.targets.list() {
            writer.record(&(target.body.0, from_pose(target.pose), Vector(target.turn)));
        }
        writer.next_section();
        self.events().iter().for_each(|&event| writer.record(&StoredEvent::new(event)));
        writer.next_section();
        self.write_links(writer);
        writer.next_section();
        self.write_endings(writer);
        writer.next_section();
        saving
            .characters
            .iter()
            .for_each(|character| writer.record(&StoredCharacter::new(character)));
        writer.next_section();
        writer.bytes(saving.host);
    }

    fn stored_settings(&self, top_down: bool) -> StoredSettings<D> {
        let scene = &self.scene;
        let Choices {
            gravity,
            length_unit,
            bounce_threshold,
            sleeping,
            pair_limit,
            refinement_cap,
        } = *scene.settings.choices();
        let mut colliders = scene.shapes.living.iter().map(|shape| &scene.shapes[shape].collider);
        let is_own = |joint| matches!(scene.joints[joint].joint.as_either(), JointOr::Own(_));
        let is_sticky = |body| self.features.sticking.of(scene, body).is_on();
        StoredSettings {
            length_unit,
            gravity: gravity.map(Vector),
            bounce_threshold,
            sleeping,
            pair_limit: pair_limit.map(|limit| limit as u64),
            refinement_cap: match refinement_cap {
                RefinementCap::Automatic => StoredCap::Automatic,
                RefinementCap::AtMost(work) => StoredCap::AtMost(work),
                RefinementCap::Unlimited => StoredCap::Unlimited,
            },
            top_down,
            geometry_vacancy: scene.shapes.geometries.vacancy(),
            needs: Needs {
                mortar: self.features.bonds.have_been_used() && self.bond_count() > 0,
                sticking: scene.bodies.living.iter().any(is_sticky),
                touch_events: colliders.any(|collider| collider.sensor || collider.reports),
                own_joints: scene.joints.living.iter().any(is_own),
            },
        }
    }

    fn stored_body(&self, body: BodyIndex) -> StoredBody<D> {
        let bodies = &self.scene.bodies;
        let (rigid, record) = (&bodies.rigid[body], &bodies.records[body]);
        let unless_blank = |linear: D::Vector, angular: D::Angular| {
            (!(is_blank(linear) && is_blank(angular))).then_some((Vector(linear), Vector(angular)))
        };
        let drag = [rigid.linear_damping, rigid.angular_damping, rigid.gravity_scale];
        let sticky = self.features.sticking.of(&self.scene, body);
        StoredBody {
            kind: match record.kind {
                BodyKind::Fixed => StoredKind::Fixed,
                BodyKind::Kinematic => StoredKind::Kinematic,
                BodyKind::Dynamic => StoredKind::Dynamic,
            },
            state: match (record.set_aside, bodies.awake.contains(body)) {
                (true, _) => State::SetAside,
                (false, true) => State::Awake,
                (false, false) => State::Asleep,
            },
            pose: from_pose(bodies.center_pose(body)),
            motion: unless_blank(rigid.velocity, rigid.angular_velocity),
            // Those of a kinematic body are its ramp, which is warm state.
            load: unless_blank(rigid.force, rigid.torque).filter(|_| rigid.is_dynamic()),
            mass: self.mass_rule(body).given_mass,
            drag: (drag.map(f32::to_bits) != [0.0, 0.0, 1.0].map(f32::to_bits)).then_some(drag),
            rotation_locked: record.rotation_locked,
            is_steered: self.scene.is_steered(body),
            sticky: sticky.is_on().then(|| StoredSticky {
                distance: sticky.distance(),
                breaking_force: sticky.get_breaking_force(),
                also_sticky: sticky.joins_sticky(),
                also_fixed: sticky.joins_fixed(),
            }),
            tag: record.tag(),
        }
    }
}
