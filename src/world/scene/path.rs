//! The way that a body takes through a solve.

use super::index::BodyIndex;
use super::motion::turned_since;
use super::{Bodies, Clock, Scene};
use crate::Pipeline;
use core::f32::consts::{PI, TAU};
use ishigaki_core::math::{Rotation, Vector, atan2, ceil, max, recip_or_zero};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Pose, RigidBody};

/// A body's move at a steady velocity and spin. Times are shares of the solve, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Path<D: Dim> {
    /// When it begins: at the body's last impact, if it had one.
    pub since: f32,
    /// When it ends.
    pub until: f32,
    /// The centre of mass and the rotation as it begins.
    start: Pose<D>,
    /// How far the centre would move in a whole solve.
    pub travel: D::Vector,
    /// How far the body would turn.
    pub turn: D::Angular,
}

impl<D: Dim> Path<D> {
    /// The centre of mass and the rotation at a `time`.
    pub fn at(&self, time: f32) -> Pose<D> {
        let share = time - self.since;
        Pose {
            position: self.start.position + self.travel * share,
            rotation: self.start.rotation.turned(self.turn * share),
        }
    }
}

/// A stretch of a solve. For each body it begins at its last impact.
#[derive(Clone, Copy)]
pub enum Leg {
    /// Up to a time of the coming solve, at the present velocities.
    Until(f32),
    /// The rest of the solve that has just ended, as it turned out.
    Last,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Scene<D, S, P> {
    /// The path of a body on one leg.
    pub fn path(&self, body: BodyIndex, leg: Leg) -> Path<D> {
        match leg {
            Leg::Until(time) => self.bodies.path_ahead(body, self.clock, time),
            Leg::Last => self.bodies.path_taken(body, self.clock.dt),
        }
    }
}

impl<D: Dim, S: Storage> Bodies<D, S> {
    fn path_ahead(&self, body: BodyIndex, clock: Clock, until: f32) -> Path<D> {
        let RigidBody { velocity, angular_velocity, force, torque, .. } = self.rigid[body];
        // A kinematic body's velocity is its mean over the step. In each pass it is at another point of its ramp.
        let [start, end] = if self.is_dynamic(body) { [0.0; 2] } else { clock.ramp() };
        let ramp = 0.5 * (start + end);
        let (travel, turn) =
            ((velocity + force * ramp) * clock.dt, (angular_velocity + torque * ramp) * clock.dt);
        let whole = Path { since: 0.0, until, start: self.center_pose(body), travel, turn };
        let since = self.records[body].struck_at;
        Path { since, start: whole.at(since), ..whole }
    }

    fn path_taken(&self, body: BodyIndex, dt: f32) -> Path<D> {
        let (rigid, record) = (&self.rigid[body], &self.records[body]);
        if !self.awake.contains(body) {
            let (travel, turn) = (D::Vector::ZERO, D::Angular::ZERO);
            return Path { since: 0.0, until: 1.0, start: self.center_pose(body), travel, turn };
        }
        let share = max(1.0 - record.struck_at, f32::EPSILON);
        let mut turn = turn_of::<D>(turned_since(rigid, record.previous.rotation));
        // Two rotations cannot tell of whole turns between them, so the spin must.
        if let Some(axis) = turn.direction() {
            let missing = (rigid.angular_velocity * (dt * share) - turn).dot(axis);
            turn += axis * (TAU * ceil((missing.abs() - PI) / TAU) as f32).copysign(missing);
        }
        Path {
            since: record.struck_at,
            until: 1.0,
            start: record.previous,
            travel: self.travel(body) / share,
            turn: turn / share,
        }
    }
}

/// The shortest turn that makes a rotation: its axis times its angle.
fn turn_of<D: Dim>(rotation: D::Rotation) -> D::Angular {
    let components = rotation.components();
    if D::AXES == 2 {
        return D::Angular::splat(atan2(components[1], components[0]));
    }
    let chord = rotation.small_turn();
    let length = chord.length();
    chord * (2.0 * atan2(0.5 * length, components[3].abs()) * recip_or_zero(length))
}
