//! Gives a structure its resting loads before it has moved.
//!
//! A sweep carries a load only a few bodies further, so a tall stack that starts with no forces
//! sinks until they have built up. Statics is quicker: from the top down, each body hands its
//! weight, and all that it carries, to the points that it stands on.

use super::World;
use super::sleep::is_moving;
use crate::Pipeline;
use ishigaki_core::math::{Inertia, Vector, max, recip_or_zero};
use ishigaki_core::storage::{Storage, sort_by_key};
use ishigaki_core::{Contact, Dim};

/// The cosine of the steepest slope that is taken to bear weight.
const LEVEL: f32 = 0.98;

/// In a body's `link`: it is new, at rest, and stands on something that stands on the ground.
const GROUNDED: u32 = 0;

/// Not generic over the closure, so that the walk is compiled once.
type Visit<'a, D> = dyn FnMut(&mut Contact<D>, <D as Dim>::Vector, bool) + 'a;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Gives the contacts under new, resting bodies the loads that statics says.
    pub(super) fn pass_weights_down(&mut self) {
        if !core::mem::take(&mut self.clock.unsettled) {
            return;
        }
        let mut count = 0;
        for body in self.bodies.awake.bits() {
            let (rigid, record) =
                (&self.bodies.rigid[body as usize], &mut self.bodies.records[body as usize]);
            record.link = !GROUNDED;
            if core::mem::take(&mut record.new) && !is_moving(rigid) && count < self.found.len() {
                self.found[count] = body;
                count += 1;
            }
        }
        let Some(up) = (-self.gravity()).direction() else { return };
        sort_by_key(&mut self.found[..count], |&body| {
            self.bodies.rigid[body as usize].center.dot(up)
        });
        for rank in 0..count {
            let (body, mut stands) = (self.found[rank], false);
            self.for_each_contact(body, up, &mut |_, _, bears| stands |= bears);
            self.bodies.records[body as usize].link = if stands { GROUNDED } else { !GROUNDED };
        }
        for rank in (0..count).rev() {
            self.hand_down(self.found[rank], up);
        }
    }

    /// Spreads a body's load over its supports as an elastic bed would: linearly, so that the
    /// forces and their moments balance.
    fn hand_down(&mut self, body: u32, up: D::Vector) {
        let rigid = self.bodies.rigid[body as usize];
        let level = |arm: D::Vector| arm - up * arm.dot(up);
        let mut weight =
            -rigid.free_acceleration(self.gravity()).dot(up) * recip_or_zero(rigid.inverse_mass);
        let (mut moment, mut middle, mut spread, mut count) =
            (D::Vector::ZERO, D::Vector::ZERO, D::Inertia::NONE, 0.0);
        self.for_each_contact(body, up, &mut |contact, origin, bears| {
            for (&offset, &force) in contact.offsets().iter().zip(contact.forces()) {
                let arm = level(offset - origin);
                if bears {
                    (middle, spread, count) =
                        (middle + arm, spread + D::Inertia::of_point(arm), count + 1.0);
                } else {
                    (weight, moment) = (weight + force, moment + arm * force);
                }
            }
        });
        if count == 0.0 || weight <= 0.0 {
            return;
        }
        // The supports tilt about their middle until they answer the moment of the load.
        middle = middle / count;
        let floor = D::Inertia::uniform(
            1e-4 * count
                * self.bodies.records[body as usize].radius
                * self.bodies.records[body as usize].radius,
        );
        let spread = spread + D::Inertia::of_point(middle) * -count + floor;
        let tilt = spread.inverted().times(D::cross(moment - middle * weight, up));
        let share = |arm: D::Vector| {
            max(weight / count + D::spin_cross(tilt, level(arm) - middle).dot(up), 0.0)
        };
        let mut total = 0.0;
        self.for_each_contact(body, up, &mut |contact, origin, bears| {
            if bears {
                total = contact
                    .offsets()
                    .iter()
                    .fold(total, |total, &offset| total + share(offset - origin));
            }
        });
        self.for_each_contact(body, up, &mut |contact, origin, bears| {
            if bears {
                for point in 0..contact.len() {
                    contact.forces_mut()[point] =
                        share(contact.offsets()[point] - origin) * (weight / total);
                }
                contact.preload = f32::MAX;
            }
        });
    }

    /// Visits a body's contacts, each with the body's centre as the contact measures it, and
    /// whether the body stands on it.
    fn for_each_contact(&mut self, body: u32, up: D::Vector, visit: &mut Visit<'_, D>) {
        let (length_unit, height) =
            (self.length_unit(), self.bodies.rigid[body as usize].center.dot(up));
        for shape in self.shapes.list(self.bodies.records[body as usize].first_shape) {
            let slop = self.shapes.records[shape as usize].tolerances(length_unit).slop();
            let mut cursor = self.shapes.nodes[shape as usize].first_pair;
            while let Some((pair, other)) = self.pairs.next(&mut cursor) {
                let slot = self.pairs.records[pair as usize].contact;
                let Some(contact) = self.pairs.contacts.get_mut(slot as usize) else { continue };
                let first = contact.bodies[0] == body;
                let (origin, push) = if first {
                    (D::Vector::ZERO, -contact.normal)
                } else {
                    (contact.span, contact.normal)
                };
                let other = self.shapes.body(other) as usize;
                let (support, grounded) =
                    (&self.bodies.rigid[other], self.bodies.records[other].link == GROUNDED);
                let firm = !support.is_dynamic() || grounded && support.center.dot(up) < height;
                let flush = contact.separations().iter().all(|gap| gap.abs() < 0.25 * slop);
                visit(contact, origin, firm && flush && push.dot(up) > LEVEL);
            }
        }
    }
}
