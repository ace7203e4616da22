//! Takes stored loads off contacts when their cause goes. Left to the sweeps, a tall stack would
//! first spring apart.

use super::statics::Side;
use super::{NONE, World};
use crate::Pipeline;
use ishigaki_core::math::{Vector, max, recip_or_zero};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Contact, Dim};

/// Scales what a contact remembers of its load.
fn scale_forces<D: Dim>(contact: &mut Contact<D>, share: f32) {
    contact.forces_mut().iter_mut().for_each(|force| *force *= share);
    contact.friction_force = contact.friction_force * share;
    contact.preload *= share;
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Takes the loads off each body that has lost its last support, and off all that falls with it.
    pub(super) fn unload_falling(&mut self, up: D::Vector) {
        let mut cursor = 0;
        while let Some(body) = self.bodies.awake.next(&mut cursor) {
            let record = &self.bodies.records[body as usize];
            let mut falls = record.unbalanced == 1
                && record.first_joint == NONE
                && self.bodies.is_dynamic(body);
            if falls {
                self.for_each_side(body, up, &mut |Side { contact, sign, .. }| {
                    falls &= !contact.is_bonded()
                        && contact.load() * contact.normal.dot(up) * sign <= 0.0;
                });
            }
            while falls {
                let mut carried = None;
                self.for_each_side(body, up, &mut |side| {
                    let presses = (side.contact.load() * side.contact.normal.dot(up)).abs() > 0.0;
                    if presses && carried.is_none() {
                        scale_forces(side.contact, 0.0);
                        carried = Some(side.other);
                    }
                });
                falls = carried.is_some();
                if let Some(carried) = carried {
                    self.unbalance(carried, 1);
                    cursor = cursor.min(carried);
                }
            }
        }
    }

    /// Weakens all stored forces to the share of the present gravity that `gravity` keeps.
    pub(super) fn lighten(&mut self, gravity: D::Vector) {
        let old = self.gravity();
        if gravity.dot(old) < old.length_squared() {
            let share = max(gravity.dot(old), 0.0) * recip_or_zero(old.length_squared());
            self.pairs.contacts.iter_mut().for_each(|contact| scale_forces(contact, share));
        }
    }
}
