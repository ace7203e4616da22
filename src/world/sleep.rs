//! Falling asleep.
//!
//! An *island* is a group of dynamic bodies connected by contacts and joints. It sleeps as a whole
//! once all of it has been at [rest](super::rest) for a while, and [wakes](super::wake) as a whole.
//! Islands are not stored: they are found when bodies are ready to sleep, and walked to wake them.

use super::bodies::BodyRecord;
use super::shapes::Odometer;
use super::{NONE, World};
use crate::tolerances::{ADRIFT_SPEED, REST_TIME};
use crate::{BodyKind, Pipeline};
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, RigidBody};

/// The seconds between searches for islands.
const CHECK_INTERVAL: f32 = 0.1;

/// An island's root holds these in its `link`, in place of a parent.
const ROOT: u32 = 1 << 31;
/// Some part of it is not at rest.
const RESTLESS: u32 = 1;
/// It touches, or is joined to, something immovable.
const GROUNDED: u32 = 2;
/// Some part of it moves, however slowly.
const DRIFTS: u32 = 4;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Whether no body is awake, so that a step would move nothing.
    pub fn is_asleep(&self) -> bool {
        self.bodies.awake.is_empty()
    }

    pub(super) fn put_islands_to_sleep(&mut self) {
        self.clock.since_sleep_check += self.clock.dt;
        if self.clock.since_sleep_check < CHECK_INTERVAL {
            return;
        }
        self.clock.since_sleep_check = 0.0;
        self.sleep_resting_islands();
    }

    pub(super) fn sleep_resting_islands(&mut self) {
        let (mut cursor, mut any_ready) = (0, false);
        while let Some(body) = self.bodies.awake.next(&mut cursor) {
            let record = &self.bodies.records[body as usize];
            any_ready |= record.rest.time >= REST_TIME;
            if record.kind != BodyKind::Dynamic && !is_moving(&self.bodies.rigid[body as usize]) {
                self.put_to_sleep(body);
            }
        }
        if any_ready && self.is_sleeping_enabled() {
            self.find_islands();
            cursor = 0;
            while let Some(body) = self.bodies.awake.next(&mut cursor) {
                let root = root(&mut self.bodies.records, body);
                let island = self.bodies.records[root as usize].link;
                if island & RESTLESS == 0 && (island & GROUNDED != 0 || island & DRIFTS == 0) {
                    self.put_to_sleep(body);
                }
            }
        }
    }

    /// Union-find over the awake bodies, gathering each island's flags at its root.
    fn find_islands(&mut self) {
        let unit = self.length_unit();
        for body in self.bodies.awake.bits() {
            let (rigid, record) =
                (&self.bodies.rigid[body as usize], &mut self.bodies.records[body as usize]);
            let restless = if record.is_rested(rigid, unit) { 0 } else { RESTLESS };
            let drifts = if record.top_speed(rigid) > ADRIFT_SPEED * unit { DRIFTS } else { 0 };
            record.link = ROOT | restless | drifts;
        }
        let contacts = self.pairs.active_contacts.bits().into_iter().map(|slot| {
            let contact = &self.pairs.contacts[slot as usize];
            (
                contact.bodies,
                if contact.impulse > 0.0 || contact.is_bonded() { GROUNDED } else { 0 },
                0,
            )
        });
        let joints = self.joints.active.bits().into_iter().filter(|_| S::HAS_JOINTS).map(|slot| {
            let link = &self.joints.links[slot as usize];
            (link.bodies, GROUNDED, if link.joint.is_driving() { RESTLESS } else { 0 })
        });
        for (bodies, if_anchored, always) in contacts.chain(joints) {
            let mut island = NONE;
            let mut flags = always;
            for body in bodies {
                let awake = self.bodies.awake.contains(body);
                if awake && self.bodies.is_dynamic(body) {
                    let root = root(&mut self.bodies.records, body);
                    if island == NONE {
                        island = root;
                    } else if root != island {
                        let (parent, child) = (island.min(root), island.max(root));
                        flags |= core::mem::replace(
                            &mut self.bodies.records[child as usize].link,
                            parent,
                        );
                        island = parent;
                    }
                } else {
                    flags |= if awake { RESTLESS } else { if_anchored };
                }
            }
            if let Some(root) = self.bodies.records.get_mut(island as usize) {
                root.link |= flags;
            }
        }
    }

    /// Stops a body, and takes it out of the steps with all that no awake body needs.
    pub(super) fn put_to_sleep(&mut self, body: u32) {
        self.bodies.awake.remove(body);
        let rigid = &mut self.bodies.rigid[body as usize];
        (rigid.velocity, rigid.angular_velocity) = (D::Vector::ZERO, D::Angular::ZERO);
        let BodyRecord { first_shape: mut shapes, first_joint: mut joints, set_aside, .. } =
            self.bodies.records[body as usize];
        while let Some(shape) = self.shapes.next(&mut shapes) {
            self.shapes.odometers[shape as usize] = Odometer::default();
            let mut pairs = self.shapes.nodes[shape as usize].first_pair;
            while let Some((pair, other)) = self.pairs.next(&mut pairs) {
                self.pairs.set_awake(pair, self.bodies.awake.contains(self.shapes.body(other)));
            }
        }
        while let Some((joint, _)) = self.joints.next(&mut joints) {
            if set_aside {
                self.joints.forget_forces(joint);
            }
            self.update_joint_activity(joint);
        }
    }
}

pub(super) fn is_moving<D: Dim>(body: &RigidBody<D>) -> bool {
    body.velocity != D::Vector::ZERO || body.angular_velocity != D::Angular::ZERO
}

/// The root of a body's island. The body is pointed straight at it, to shorten the next search.
#[inline]
fn root<D: Dim>(records: &mut [BodyRecord<D>], body: u32) -> u32 {
    let mut root = body;
    while records[root as usize].link & ROOT == 0 {
        root = records[root as usize].link;
    }
    let mut below = body;
    while below != root {
        below = core::mem::replace(&mut records[below as usize].link, root);
    }
    root
}
