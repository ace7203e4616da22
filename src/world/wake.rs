//! Waking. A body wakes with all that it touches or is joined to, so nothing is left hanging.

use super::bodies::BodyRecord;
use super::sleep::is_moving;
use super::{NONE, World};
use crate::Pipeline;
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Wakes every body.
    pub fn wake_all(&mut self) {
        let mut cursor = 0;
        while let Some(body) = self.bodies.living.next(&mut cursor) {
            self.wake(body);
        }
    }

    /// Wakes a body that has been disturbed, with its island, and starts its wait for sleep anew.
    pub(super) fn wake(&mut self, body: u32) {
        if let Some(record) = self.bodies.records.get_mut(body as usize) {
            record.rest.time = 0.0;
            self.bodies.disturbed.insert(body);
            self.wake_island(body);
        }
    }

    /// Wakes the bodies of a pair's contact, if it has one, as that comes or goes.
    pub(super) fn wake_contact(&mut self, pair: u32) {
        let slot = self.pairs.records[pair as usize].contact;
        let Some(contact) = self.pairs.contacts.get(slot as usize) else { return };
        let loaded = contact.load() > 0.0;
        for body in contact.bodies {
            self.wake_island(body);
            if loaded {
                self.unbalance(body, 1);
            }
        }
    }

    pub(super) fn wake_island(&mut self, first: u32) {
        let mut stack = NONE;
        self.rouse(first, &mut stack);
        while let Some(&BodyRecord {
            link, first_shape: mut shapes, first_joint: mut joints, ..
        }) = self.bodies.records.get(stack as usize)
        {
            stack = link;
            while let Some(shape) = self.shapes.next(&mut shapes) {
                let mut pairs = self.shapes.nodes[shape as usize].first_pair;
                while let Some((pair, other)) = self.pairs.next(&mut pairs) {
                    self.pairs.set_awake(pair, true);
                    if self.pairs.records[pair as usize].contact != NONE {
                        self.rouse(self.shapes.body(other), &mut stack);
                    }
                }
            }
            while let Some((joint, other)) = self.joints.next(&mut joints) {
                self.rouse(other, &mut stack);
                self.update_joint_activity(joint);
            }
        }
    }

    /// Marks a body awake and pushes it on the stack, if it sleeps and has cause to move.
    #[inline]
    fn rouse(&mut self, body: u32, stack: &mut u32) {
        if self.bodies.awake.contains(body) {
            return;
        }
        let Some(record) = self.bodies.records.get_mut(body as usize) else { return };
        let rigid = &self.bodies.rigid[body as usize];
        if !record.set_aside && (rigid.is_dynamic() || is_moving(rigid)) {
            self.bodies.awake.insert(body);
            self.bodies.disturbed.insert(body);
            (record.link, record.rest.time) = (core::mem::replace(stack, body), 0.0);
        }
    }
}
