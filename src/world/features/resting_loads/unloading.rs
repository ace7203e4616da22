//! Takes stored loads off contacts when their cause goes. Left to the solver, a tall stack would
//! first spring apart.

use super::sides::Side;
use super::{Pass, RestingLoads};
use crate::Pipeline;
use crate::world::scene::{BodyIndex, Scene};
use ishigaki_core::Dim;
use ishigaki_core::math::{Vector, max, recip_or_zero};
use ishigaki_core::storage::Storage;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Pass<'_, D, S, P> {
    /// Takes the loads off each body that has lost its last support, and off all that falls with it.
    pub fn unload_falling(&mut self) {
        let mut cursor = 0;
        while let Some(body) = self.scene.bodies.awake.next(&mut cursor) {
            if self.has_lost_support(body) {
                while let Some(carried) = self.unload_one_contact(body) {
                    self.loads.load_changed(carried);
                    // That body may fall in turn, so go back for it.
                    cursor = cursor.min(carried.0);
                }
            }
        }
    }

    /// Whether a body's load has just changed, and nothing holds it up.
    fn has_lost_support(&mut self, body: BodyIndex) -> bool {
        let (up, bodies) = (self.up, &self.scene.bodies);
        let mut falls = self.loads.bodies[body].solves_left == 1
            && !bodies.records[body].has_joints()
            && bodies.is_dynamic(body);
        if falls {
            self.for_each_side(body, &mut |Side { contact, sign, .. }| {
                falls &=
                    !contact.is_bonded() && contact.load() * contact.normal.dot(up) * sign <= 0.0;
            });
        }
        falls
    }

    /// Unloads the first of a body's contacts that carries weight, and returns its other body.
    fn unload_one_contact(&mut self, body: BodyIndex) -> Option<BodyIndex> {
        let (up, mut carried) = (self.up, None);
        self.for_each_side(body, &mut |Side { contact, other, .. }| {
            if carried.is_none() && (contact.load() * contact.normal.dot(up)).abs() > 0.0 {
                contact.scale_load(0.0);
                carried = Some(other);
            }
        });
        carried
    }
}

impl<S: Storage> RestingLoads<S> {
    /// Weakens all stored forces to the share of the present gravity that `gravity` keeps.
    pub fn lighten<D: Dim, P: Pipeline<D, S>>(scene: &mut Scene<D, S, P>, gravity: D::Vector) {
        let old = scene.settings.gravity();
        if gravity.dot(old) < old.length_squared() {
            let share = max(gravity.dot(old), 0.0) * recip_or_zero(old.length_squared());
            for contact in scene.contacts.list.as_mut_slice() {
                contact.scale_load(share);
            }
        }
    }
}
