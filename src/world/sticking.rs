//! Bodies that join whatever comes near.

use super::World;
use super::pairs::Pair;
use crate::{Event, Pipeline, StepReport, Sticky};
use ishigaki_constraints::Joint;
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::{Vector, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Error, Pose};
use ishigaki_narrowphase::{cast_ray, distance};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    pub(super) fn checked_sticky(&self, sticky: Option<Sticky>) -> Result<Sticky, Error> {
        let Some(sticky) = sticky else { return Ok(Sticky::NOT) };
        self.limits().check_distance("sticking distance", sticky.distance())?;
        if !S::HAS_JOINTS {
            return Err(Error::Full(ishigaki_core::Capacity::Joints));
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

    /// Which of two bodies would stick to the other.
    pub(super) fn sticker(&self, bodies: [u32; 2]) -> Option<usize> {
        (0..2).filter(|_| S::HAS_JOINTS).find(|&side| {
            let [own, other] =
                [side, 1 - side].map(|side| self.bodies.records[bodies[side] as usize].sticky);
            own.get().is_some()
                && (own.joins_sticky() || other.get().is_none())
                && (own.joins_fixed() || self.bodies.is_dynamic(bodies[1 - side]))
        })
    }

    /// Joins the bodies of a sticky pair if they are near enough. Returns false if it must be
    /// tried again for lack of room.
    pub(super) fn stick(&mut self, index: u32, report: &mut StepReport) -> bool {
        let Pair { mut shapes, contact, .. } = self.pairs.records[index as usize];
        let Some(side) = self.sticker(shapes.map(|shape| self.shapes.body(shape))) else {
            return true;
        };
        shapes.swap(0, side);
        let [own, other] = shapes.map(|shape| &self.shapes.records[shape as usize]);
        let bodies = [own.body, other.body];
        let poses = [own, other].map(|shape| shape.pose(&self.bodies.rigid[shape.body as usize]));
        let nearest = distance([&own.collider.shape, &other.collider.shape], poses);
        let reach = max(
            self.bodies.records[own.body as usize].sticky.distance(),
            own.tolerances(self.length_unit()).slop(),
        );
        let pressed =
            self.pairs.contacts.get(contact as usize).is_some_and(|contact| contact.impulse > 0.0);
        if nearest.distance > reach && !pressed {
            return true;
        }

        if self.joints.between(&self.bodies, bodies[0], bodies[1]).next().is_none() {
            // The centre of a floor or a wall says nothing about where it is touched.
            let to_center = (poses[1].position - poses[0].position)
                .direction()
                .filter(|_| self.bodies.is_dynamic(other.body));
            let surface = || {
                let shape = &own.collider.shape;
                let outwards = to_center.unwrap_or(nearest.normal) * (2.0 * shape.outer_radius());
                cast_ray(shape, &poses[0], poses[0].position + outwards, -outwards)
            };
            let anchor = (self.bodies.is_dynamic(own.body).then(surface).flatten())
                .map_or(nearest.points[0], |hit| hit.point);
            let [a, b] =
                bodies.map(|body| self.bodies.records[body as usize].sticky.get_breaking_force());
            // Joined as if they only touched, or the joint would hold an overlap that the contact fights.
            let on_other = anchor + nearest.normal * min(nearest.distance, 0.0);
            let [own_pose, other_pose] = bodies.map(|body| self.bodies.pose(body));
            let joint =
                Joint::point_local(own_pose.to_local(anchor), other_pose.to_local(on_other))
                    .breaking_force(min(a, b));
            match P::sticky_joint(joint).map(|joint| self.join(bodies, joint)) {
                Some(Ok(joint)) => {
                    _ = self.events.push(Event::Stuck {
                        bodies: bodies.map(|body| self.bodies.id(body)),
                        joint,
                    })
                }
                _ => {
                    report.joints_needed =
                        Some(report.joints_needed.unwrap_or_else(|| self.joint_count()) + 1);
                    return false;
                }
            }
        }
        if self.pairs.is_living(index) {
            self.pairs.records[index as usize].flags.set(Pair::STICKY, false);
        }
        true
    }
}
