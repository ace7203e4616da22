//! Statics from the top down: each body hands what its contacts do not yet balance to the points
//! that it stands on. That is exact for a column, and close for a wall.

use super::sides::Side;
use super::{BodyLoad, Mark, Pass};
use crate::Pipeline;
use crate::world::islands::Worklist;
use crate::world::scene::{BodyIndex, Imbalance};
use ishigaki_core::Dim;
use ishigaki_core::math::{Inertia, Vector, max, min};
use ishigaki_core::storage::Storage;

/// The second moment that each support is given about every axis, in squares of the body's radius.
/// Supports in a line have none about it, and could not be inverted.
const LEAST_SPREAD: f32 = 1e-4;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Pass<'_, D, S, P> {
    pub fn hand_weights_down(&mut self, mut list: Worklist<'_>) {
        self.list_waiting(&mut list);
        self.list_beds(&mut list);
        list.sort_by(|body| self.scene.bodies.rigid[body].center.dot(self.up));
        // From the bottom up, find what stands on the ground.
        for body in list.iter() {
            let mut stands = false;
            self.for_each_side(body, &mut |side| stands |= side.bears());
            if stands {
                self.loads.bodies[body] = BodyLoad { solves_left: 0, mark: Mark::Grounded };
            }
        }
        while let Some(body) = list.pop() {
            if self.loads.bodies[body].mark == Mark::Grounded {
                self.hand_down(body);
            }
        }
    }

    /// Counts a solve off each waiting body, and lists those that lie on something.
    fn list_waiting(&mut self, list: &mut Worklist<'_>) {
        let mut cursor = 0;
        while let Some(body) = self.scene.bodies.awake.next(&mut cursor) {
            let load = &mut self.loads.bodies[body];
            load.mark = Mark::Unlisted;
            if load.solves_left > 0 {
                load.solves_left -= 1;
                self.loads.any_waiting = true;
                let mut has_bed = false;
                self.for_each_side(body, &mut |side| has_bed |= side.bed.is_some());
                if has_bed {
                    self.enlist(body, list);
                }
            }
        }
    }

    /// Adds all that lies under the listed bodies.
    fn list_beds(&mut self, list: &mut Worklist<'_>) {
        let mut rank = 0;
        while let Some(body) = list.get(rank) {
            let mut unlisted = None;
            self.for_each_side(body, &mut |side| {
                if side.bed == Some(Mark::Unlisted) {
                    unlisted = Some(side.other);
                }
            });
            match unlisted {
                Some(bed) => self.enlist(bed, list),
                None => rank += 1,
            }
        }
    }

    fn enlist(&mut self, body: BodyIndex, list: &mut Worklist<'_>) {
        self.loads.bodies[body].mark = Mark::Listed;
        list.push(body);
    }

    /// Spreads a body's imbalance over its supports as an elastic bed would: linearly, so that the
    /// forces and their moments balance.
    fn hand_down(&mut self, body: BodyIndex) {
        let (up, Imbalance { force, torque, .. }) = (self.up, self.scene.imbalance(body));
        let (weight, level) = (-force.dot(up), |arm: D::Vector| arm - up * arm.dot(up));
        // The centroid of the supports, and their second moment.
        let (mut middle, mut spread, mut count) = (D::Vector::ZERO, D::Inertia::NONE, 0.0);
        let mut load = weight;
        self.for_each_support(body, &mut |arm, force| {
            middle += level(arm);
            spread = spread + D::Inertia::of_point(level(arm));
            (count, load) = (count + 1.0, load + *force);
        });
        middle = middle / count;
        let radius = self.scene.bodies.records[body].radius;
        let least = D::Inertia::uniform(LEAST_SPREAD * count * radius * radius);
        let spread = spread + D::Inertia::of_point(middle) * -count + least;
        // The supports tilt about their centroid until they answer the torque.
        let tilt = spread.inverted().times(-torque - D::cross(middle * weight, up));
        let mut total = 0.0;
        self.for_each_support(body, &mut |arm, force| {
            let share = weight / count + D::spin_cross(tilt, level(arm) - middle).dot(up);
            *force = max(*force + share, min(*force, 0.0));
            total += *force;
        });
        // No point starts to pull, so the others must push less.
        let scale = if total > 0.0 { max(load, 0.0) / total } else { 1.0 };
        self.for_each_support(body, &mut |_, force| *force *= scale);
    }

    /// Visits the arm and the force of each point that bears a body, and marks the force as steady.
    fn for_each_support(&mut self, body: BodyIndex, visit: &mut dyn FnMut(D::Vector, &mut f32)) {
        self.for_each_side(body, &mut |side| {
            let (bears, Side { contact, origin, .. }) = (side.bears(), side);
            for point in (0..contact.len()).filter(|_| bears) {
                visit(contact.offsets()[point] - origin, &mut contact.forces_mut()[point]);
                contact.mark_steady();
            }
        });
    }
}
