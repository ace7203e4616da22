//! Making bodies sticky, and joining them.

use crate::world::features::{Attachment, can_stick};
use crate::world::scene::{BodyIndex, PairFlags, PairIndex, Walk};
use crate::{Event, Pipeline, StepReport, Sticky, World};
use ishigaki_constraints::Joint;
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Capacity, Dim, Error, Pose};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    pub(super) fn checked_sticky(&self, sticky: Option<Sticky>) -> Result<Sticky, Error> {
        let Some(sticky) = sticky else { return Ok(Sticky::NOT) };
        if !P::HAS_STICKING {
            return Err(Error::unsupported(
                "this world's pipeline leaves out sticking",
                "set Pipeline::HAS_STICKING to true",
            ));
        }
        self.limits().check_distance("sticking distance", sticky.distance())?;
        if !S::HAS_JOINTS {
            return Err(Error::Full(Capacity::Joints));
        }
        let mut joint = Joint::point(D::Vector::ZERO).breaking_force(sticky.get_breaking_force());
        joint.attach([Pose::<D>::IDENTITY; 2], self.length_unit())?;
        match P::sticky_joint(joint) {
            Some(_) => Ok(sticky),
            None => Err(Error::unsupported(
                "this world's joint type cannot stick",
                "implement Pipeline::sticky_joint",
            )),
        }
    }

    /// Before a change that may let a body stick to others, makes sticky the pairs that have had no chance
    /// to. The review after the change clears those that still have none.
    pub(super) fn offer_sticking(&mut self, body: BodyIndex) {
        let mut pairs = self.scene.pairs_of(body).detach();
        while let Some(end) = pairs.next(&self.scene).filter(|_| can_stick::<D, S, P>()) {
            let bodies = [body, self.scene.shapes[end.other].body];
            if self.features.sticking.sticky_side(&self.scene, bodies).is_none() {
                self.scene.pairs[end.pair].flags.set(PairFlags::STICKY, true);
            }
        }
    }

    /// Joins the bodies of a sticky pair if they are near enough. Returns false if it must be
    /// tried again for lack of room.
    pub(in crate::world) fn stick(&mut self, pair: PairIndex, report: &mut StepReport) -> bool {
        match self.features.sticking.attachment(&self.scene, pair) {
            Attachment::TooFar => return true,
            Attachment::Joined => {}
            Attachment::Due(bodies, joint) => {
                let Some(Ok(joint)) = P::sticky_joint(joint).map(|joint| self.join(bodies, joint))
                else {
                    let needed = report.joints_needed.unwrap_or_else(|| self.joint_count());
                    report.joints_needed = Some(needed + 1);
                    return false;
                };
                let bodies = self.scene.bodies.ids(bodies);
                self.features.events.push(Event::Stuck { bodies, joint });
            }
        }
        // A joint whose bodies do not collide has removed the pair.
        if self.scene.pairs.living(pair).is_some() {
            self.scene.pairs[pair].flags.set(PairFlags::STICKY, false);
        }
        true
    }
}
