//! What happens to each body after the solver has moved it.

use super::World;
use super::bounds::chord_squared;
use crate::{Event, Pipeline, StepReport};
use ishigaki_core::Dim;
use ishigaki_core::math::{Vector, sqrt};
use ishigaki_core::storage::Storage;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Sees to each body that the solver has moved. Forces last until the `last` solve of a step.
    pub(super) fn follow_bodies(&mut self, last: bool, report: &mut StepReport) {
        let (limits, mut cursor) = (self.limits(), 0);
        while let Some(body) = self.bodies.awake.next(&mut cursor) {
            self.bodies.moved.insert(body);
            if !limits.holds(&self.bodies.rigid[body as usize]) {
                self.set_aside(body);
                report.set_aside += 1;
                continue;
            }
            self.stop_at_obstacles(body);
            let (rigid, previous) = (
                &mut self.bodies.rigid[body as usize],
                &self.bodies.records[body as usize].previous,
            );
            let (path, turn) = (
                rigid.center - previous.position,
                sqrt(chord_squared::<D>(previous.rotation, rigid.rotation)),
            );
            if last {
                (rigid.force, rigid.torque) = (D::Vector::ZERO, D::Angular::ZERO);
            }
            self.time_rest(body, path, turn);
            self.expect_motion(body, Some((path, turn)));
        }
    }

    /// Puts a body that has left the world's range back where it was, and out of play.
    fn set_aside(&mut self, body: u32) {
        let record = &mut self.bodies.records[body as usize];
        record.set_aside = true;
        let rigid = &mut self.bodies.rigid[body as usize];
        rigid.center = record.previous.position;
        rigid.set_rotation(record.previous.rotation);
        (rigid.force, rigid.torque) = (D::Vector::ZERO, D::Angular::ZERO);
        self.put_to_sleep(body);
        self.reseat(body);
        self.events.push(Event::SetAside { body: self.bodies.id(body) });
    }
}
