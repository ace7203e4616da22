//! Gives a structure its resting loads before it has sunk.
//!
//! A sweep carries a load only a few bodies further, so a tall stack sinks under a new weight until
//! its forces have built up, and springs up when one goes. Statics is quicker: from the top down,
//! each body hands what its contacts do not yet balance to the points that it stands on.

use super::World;
use crate::Pipeline;
use ishigaki_core::math::{Inertia, Vector, max, min, recip_or_zero};
use ishigaki_core::storage::{Storage, sort_by_key};
use ishigaki_core::{Contact, Dim};

/// The cosine of the steepest slope that is taken to bear weight.
const LEVEL: f32 = 0.98;
/// For how many solves a new body may wait to land. One that falls for longer lands too hard for
/// its weight to matter.
pub(super) const LANDING: u8 = 30;

// In the `link` of an awake body.
const UNLISTED: u32 = 0;
const LISTED: u32 = 1;
/// It is listed, and stands on something that stands on the ground.
const GROUNDED: u32 = 2;

/// A contact, as one of its bodies sees it.
pub(super) struct Side<'a, D: Dim> {
    pub contact: &'a mut Contact<D>,
    /// The body's centre of mass, as the contact measures it.
    origin: D::Vector,
    /// 1 if the contact's forces are the ones on this body, or −1.
    pub sign: f32,
    pub other: u32,
    /// The other body is a level bed, that this one lies on or meets in the coming solve.
    is_bed: bool,
    /// And that bed is immovable or grounded.
    bears: bool,
    /// Or else it is a dynamic body that is not listed yet.
    is_unlisted: bool,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Has the loads under a body worked out, as soon as it stands within the next `solves`.
    pub(super) fn unbalance(&mut self, body: u32, solves: u8) {
        let record = &mut self.bodies.records[body as usize];
        record.unbalanced = record.unbalanced.max(solves);
        self.clock.unbalanced = true;
    }

    /// Gives the contacts under unbalanced bodies the loads that statics says.
    pub(super) fn pass_weights_down(&mut self) {
        if !core::mem::take(&mut self.clock.unbalanced) {
            return;
        }
        let Some(up) = (-self.gravity()).direction() else { return };
        self.unload_falling(up);
        let count = self.list_unbalanced(up);
        sort_by_key(&mut self.found[..count], |&body| {
            self.bodies.rigid[body as usize].center.dot(up)
        });
        for rank in 0..count {
            let (body, mut stands) = (self.found[rank], false);
            self.for_each_side(body, up, &mut |side| stands |= side.bears);
            if stands {
                let record = &mut self.bodies.records[body as usize];
                (record.link, record.unbalanced) = (GROUNDED, 0);
            }
        }
        for rank in (0..count).rev() {
            if self.bodies.records[self.found[rank] as usize].link == GROUNDED {
                self.hand_down(self.found[rank], up);
            }
        }
    }

    /// Lists in `found` the unbalanced bodies that have a bed, and all that lies under them.
    fn list_unbalanced(&mut self, up: D::Vector) -> usize {
        for body in self.bodies.awake.bits() {
            self.bodies.records[body as usize].link = UNLISTED;
        }
        let (mut cursor, mut count) = (0, 0);
        while let Some(body) = self.bodies.awake.next(&mut cursor) {
            let record = &mut self.bodies.records[body as usize];
            if record.unbalanced > 0 {
                record.unbalanced -= 1;
                self.clock.unbalanced = true;
                let mut has_bed = false;
                self.for_each_side(body, up, &mut |side| has_bed |= side.is_bed);
                count += usize::from(has_bed && self.enlist(body, count));
            }
        }
        let mut rank = 0;
        while rank < count {
            let mut unlisted = None;
            self.for_each_side(self.found[rank], up, &mut |side| {
                unlisted = side.is_unlisted.then_some(side.other).or(unlisted)
            });
            match unlisted {
                Some(bed) if self.enlist(bed, count) => count += 1,
                _ => rank += 1,
            }
        }
        count
    }

    /// Puts a body at `rank` in the list. Returns whether there was room.
    fn enlist(&mut self, body: u32, rank: usize) -> bool {
        self.bodies.records[body as usize].link = LISTED;
        self.found.get_mut(rank).map(|slot| *slot = body).is_some()
    }

    /// The force and the torque that are left over on a body.
    fn imbalance(&mut self, body: u32, up: D::Vector) -> (D::Vector, D::Angular) {
        let rigid = &self.bodies.rigid[body as usize];
        let mut force = rigid.free_acceleration(self.gravity()) * recip_or_zero(rigid.inverse_mass);
        let mut torque = rigid.torque;
        self.for_each_side(body, up, &mut |Side { contact, origin, sign, .. }| {
            let mut add = |offset: D::Vector, push: D::Vector| {
                force += push * sign;
                torque += D::cross(offset - origin, push * sign);
            };
            add(contact.middle(), contact.friction_force);
            for (&offset, &load) in contact.offsets().iter().zip(contact.forces()) {
                add(offset, contact.normal * load);
            }
        });
        (force, torque)
    }

    /// Spreads a body's imbalance over its supports as an elastic bed would: linearly, so that the
    /// forces and their moments balance.
    fn hand_down(&mut self, body: u32, up: D::Vector) {
        let (force, torque) = self.imbalance(body, up);
        let (weight, level) = (-force.dot(up), |arm: D::Vector| arm - up * arm.dot(up));
        let (mut middle, mut spread, mut count) = (D::Vector::ZERO, D::Inertia::NONE, 0.0);
        let mut load = weight;
        self.for_each_support(body, up, &mut |arm, force| {
            middle += level(arm);
            spread = spread + D::Inertia::of_point(level(arm));
            (count, load) = (count + 1.0, load + *force);
        });
        // The supports tilt about their middle until they answer the torque.
        middle = middle / count;
        let radius = self.bodies.records[body as usize].radius;
        let floor = D::Inertia::uniform(1e-4 * count * radius * radius);
        let spread = spread + D::Inertia::of_point(middle) * -count + floor;
        let tilt = spread.inverted().times(-torque - D::cross(middle * weight, up));
        let mut total = 0.0;
        self.for_each_support(body, up, &mut |arm, force| {
            let share = weight / count + D::spin_cross(tilt, level(arm) - middle).dot(up);
            *force = max(*force + share, min(*force, 0.0));
            total += *force;
        });
        // No point starts to pull, so the others must push less.
        let scale = if total > 0.0 { max(load, 0.0) / total } else { 1.0 };
        self.for_each_support(body, up, &mut |_, force| *force *= scale);
    }

    /// Visits the arm and the force of each point that bears a body, and marks the force as steady.
    fn for_each_support(
        &mut self,
        body: u32,
        up: D::Vector,
        visit: &mut dyn FnMut(D::Vector, &mut f32),
    ) {
        self.for_each_side(body, up, &mut |Side { contact, origin, bears, .. }| {
            for point in (0..contact.len()).filter(|_| bears) {
                visit(contact.offsets()[point] - origin, &mut contact.forces_mut()[point]);
                contact.preload = f32::MAX;
            }
        });
    }

    /// Visits the contacts of a body. Not generic over the closure, so that it is compiled once.
    pub(super) fn for_each_side(
        &mut self,
        body: u32,
        up: D::Vector,
        visit: &mut dyn FnMut(Side<'_, D>),
    ) {
        let (length_unit, rigid) = (self.length_unit(), &self.bodies.rigid);
        let height = |body: u32| rigid[body as usize].center.dot(up);
        for shape in self.shapes.list(self.bodies.records[body as usize].first_shape) {
            let slop = self.shapes.records[shape as usize].tolerances(length_unit).slop();
            let mut cursor = self.shapes.nodes[shape as usize].first_pair;
            while let Some((pair, _)) = self.pairs.next(&mut cursor) {
                let slot = self.pairs.records[pair as usize].contact;
                let Some(contact) = self.pairs.contacts.get_mut(slot as usize) else { continue };
                let [a, b] = contact.bodies;
                let (origin, sign, other) =
                    if a == body { (D::Vector::ZERO, -1.0, b) } else { (contact.span, 1.0, a) };
                let closes = |(&offset, &gap): (&D::Vector, &f32)| {
                    let speed =
                        contact.parting_speed([&rigid[a as usize], &rigid[b as usize]], offset);
                    gap + speed * self.clock.dt < 0.25 * slop
                };
                let immovable = !rigid[other as usize].is_dynamic();
                let is_bed = contact.normal.dot(up) * sign > LEVEL
                    && (immovable || height(other) < height(body))
                    && contact.offsets().iter().zip(contact.separations()).all(closes);
                let link = self.bodies.records[other as usize].link;
                let bears = is_bed && (immovable || link == GROUNDED);
                let is_unlisted = is_bed && !immovable && link == UNLISTED;
                visit(Side { contact, origin, sign, other, is_bed, bears, is_unlisted });
            }
        }
    }
}
