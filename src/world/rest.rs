//! Tells for how long each body has been at rest.
//!
//! A brick in a heap may buzz on its contacts for ever and get nowhere, while one that creeps more
//! slowly is about to fall. So what counts is not speed but *drift*: velocity, smoothed over time.

use super::bodies::BodyRecord;
use super::bounds::turned_since;
use super::{NONE, World};
use crate::Pipeline;
use crate::tolerances::{BUZZ_SPEED, IMPACT_SPEED, REST_ACCELERATION, REST_SPEED, REST_TIME};
use ishigaki_core::math::{Rotation, Vector, clamp, max, sqrt};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, RigidBody};

/// The seconds over which drift is smoothed.
const SMOOTHING: f32 = 0.25;
/// How fast the timer runs back while a body drifts.
const DRIFTING: f32 = 3.0;
/// How fast it runs back while a slow body gains speed. Jitter does in every other step.
const SETTING_OFF: f32 = 0.2;

/// A body's recent past. The default is that of one that has just been disturbed.
#[derive(Clone, Copy, Default)]
pub(super) struct Rest<D: Dim> {
    /// For how long it has been at rest, in seconds.
    pub time: f32,
    drift: D::Vector,
    angular_drift: D::Angular,
}

impl<D: Dim> BodyRecord<D> {
    /// About the speed of the body's fastest point.
    #[inline]
    pub(super) fn top_speed(&self, rigid: &RigidBody<D>) -> f32 {
        sqrt(max(
            rigid.velocity.length_squared(),
            rigid.angular_velocity.length_squared() * self.radius * self.radius,
        ))
    }

    /// Whether the body is ready to sleep. A strained joint gives it speed without moving it.
    pub(super) fn is_rested(&self, rigid: &RigidBody<D>, length_unit: f32) -> bool {
        self.rest.time >= REST_TIME
            && (self.first_joint != NONE || self.top_speed(rigid) < BUZZ_SPEED * length_unit)
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Times how long a body has been at rest, given the `path` of its centre and the angle of its
    /// `turn` in the last solve.
    ///
    /// The timer runs back, and is not reset: one twitch in a heap of rubble costs little, while a
    /// body that gains speed in every step, as a slow topple does, never gets anywhere.
    #[inline]
    pub(super) fn time_rest(&mut self, body: u32, path: D::Vector, turn: f32) {
        let (dt, unit, gravity) = (self.clock.dt, self.length_unit(), self.gravity());
        let expected = self.expected_travel(body);
        let (rigid, record) =
            (&self.bodies.rigid[body as usize], &mut self.bodies.records[body as usize]);
        let stride = path.length() + turn * record.radius;
        if stride >= IMPACT_SPEED * unit * dt || !rigid.is_dynamic() {
            record.rest = Rest::default();
            return;
        }
        // Drift is measured from poses, since an overlap that oozes out moves bodies without
        // giving them speed. On a joint it is not smoothed: there, to and fro is a real swing.
        let smoothing = if record.first_joint == NONE { SMOOTHING } else { 0.0 };
        let turned = turned_since(rigid, record.previous.rotation).small_turn();
        let rate = 1.0 / (smoothing + dt);
        let rest = &mut record.rest;
        rest.drift = (rest.drift * smoothing + path) * rate;
        rest.angular_drift = (rest.angular_drift * smoothing + turned) * rate;
        let drift = rest.drift.length() + rest.angular_drift.length() * record.radius;

        // Velocities times `dt`, before and after the solve; `v² - u² = 2 a s`.
        let before = expected - rigid.free_acceleration(gravity) * (dt * dt);
        let gain = (rigid.velocity * dt).length_squared() - before.length_squared();
        let distance = max(stride, 1e-3 * REST_SPEED * unit * dt);
        let pace = if drift >= REST_SPEED * unit {
            -DRIFTING
        } else if gain > 2.0 * REST_ACCELERATION * unit * (dt * dt) * distance {
            -SETTING_OFF
        } else {
            1.0
        };
        rest.time = clamp(rest.time + pace * dt, 0.0, 1.5 * REST_TIME);
    }
}
