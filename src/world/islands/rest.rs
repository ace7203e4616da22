//! Tells for how long each body has been at rest.
//!
//! A brick in a heap may vibrate on its contacts for ever and get nowhere, while one that creeps more
//! slowly is about to fall. So what counts is not speed but *drift*: velocity, smoothed over time.

use super::Islands;
use super::sleep::CHECK_INTERVAL;
use crate::Pipeline;
use crate::tolerances::{BUZZ_SPEED, IMPACT_SPEED, REST_ACCELERATION, REST_SPEED, REST_TIME};
use crate::world::scene::{BodyIndex, Displacement, Scene, turned_since};
use ishigaki_core::Dim;
use ishigaki_core::math::{Rotation, Vector, clamp, flushed, max};
use ishigaki_core::storage::Storage;

/// The seconds over which drift is smoothed.
const SMOOTHING: f32 = 0.25;
/// The seconds that the timer loses for each second that a body drifts.
const DRIFT_PENALTY: f32 = 3.0;
/// And for each second that a slow body gains speed. It is below 1, since jitter gains speed in
/// every other step.
const ACCELERATION_PENALTY: f32 = 0.2;
/// The most that the timer holds, in seconds. What is above `REST_TIME` absorbs a twitch.
const LONGEST_REST: f32 = 1.5 * REST_TIME;
/// For how many seconds a woken body must stay at rest to sleep again. It spans a whole check.
pub(super) const PROBATION: f32 = 1.5 * CHECK_INTERVAL;
/// A body is taken to move at least this fast, in metres a second, so that rounding in one that is
/// still does not look like acceleration.
const LEAST_SPEED: f32 = 1e-3 * REST_SPEED;

/// A body's recent past. The default is that of one that has just been disturbed.
#[derive(Clone, Copy, Default)]
pub struct Rest<D: Dim> {
    /// For how long it has been at rest, in seconds.
    pub time: f32,
    drift: D::Vector,
    angular_drift: D::Angular,
}

ishigaki_core::flat!(impl[D: Dim] Rest<D> { time, drift, angular_drift });

impl<D: Dim> Rest<D> {
    /// The time of a sleeper that was loaded without the forces on it.
    pub const UNWEIGHED: f32 = f32::MAX;

    /// How fast the points of a body of this `radius` drift.
    #[inline]
    pub fn drift(&self, radius: f32) -> f32 {
        self.drift.length() + self.angular_drift.length() * radius
    }

    /// Whether its `body` is restless, and not merely waiting out the last of its time.
    pub fn is_lively<S: Storage, P: Pipeline<D, S>>(
        &self,
        scene: &Scene<D, S, P>,
        body: BodyIndex,
    ) -> bool {
        // A strained joint gives a body speed without moving it.
        let is_slow = scene.bodies.records[body].has_joints()
            || scene.bodies.top_speed(body) < BUZZ_SPEED * scene.settings.length_unit();
        !(self.time >= REST_TIME - PROBATION && is_slow)
    }
}

impl<D: Dim, S: Storage> Islands<D, S> {
    /// Times how long a body has been at rest, given how it `moved` in the last solve, and the
    /// travel that was `expected` of it.
    ///
    /// The timer runs back, and is not reset: one twitch in a heap of rubble costs little, while a
    /// body that gains speed in every step, as a slow topple does, never gets to sleep.
    #[inline]
    pub fn time_rest<P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
        body: BodyIndex,
        moved: Displacement<D>,
        expected: D::Vector,
    ) {
        let (dt, unit) = (scene.clock.dt, scene.settings.length_unit());
        let (rigid, record) = (&scene.bodies.rigid[body], &scene.bodies.records[body]);
        let rest = &mut self.rest[body];
        let stride = moved.travel.length() + moved.turn * record.radius;
        if stride >= IMPACT_SPEED * unit * dt || !rigid.is_dynamic() {
            *rest = Rest::default();
            return;
        }
        // Drift is measured from poses, since pushing out an overlap moves bodies without giving
        // them speed. On a joint it is not smoothed: there, to and fro is a real swing.
        let smoothing = if record.has_joints() { 0.0 } else { SMOOTHING };
        let turned = turned_since(rigid, record.previous.rotation).small_turn();
        let rate = 1.0 / (smoothing + dt);
        rest.drift = flushed((rest.drift * smoothing + moved.travel) * rate);
        rest.angular_drift = flushed((rest.angular_drift * smoothing + turned) * rate);
        let drift = rest.drift(record.radius);

        // Velocities times `dt`, before and after the solve; `v² - u² = 2 a s`.
        let before = expected - rigid.free_acceleration(scene.settings.gravity()) * (dt * dt);
        let gain = (rigid.velocity * dt).length_squared() - before.length_squared();
        let distance = max(stride, LEAST_SPEED * unit * dt);
        let pace = if drift >= REST_SPEED * unit {
            -DRIFT_PENALTY
        } else if gain > 2.0 * REST_ACCELERATION * unit * (dt * dt) * distance {
            -ACCELERATION_PENALTY
        } else {
            1.0
        };
        rest.time = clamp(rest.time + pace * dt, 0.0, LONGEST_REST);
    }

    /// Starts an awake body's wait for sleep anew.
    pub fn keep_awake(&mut self, body: BodyIndex) {
        self.rest[body].time = 0.0;
    }

    /// Judges a body's rest by its present speed alone, with no wait.
    pub fn judge_rest_now<P: Pipeline<D, S>>(&mut self, scene: &Scene<D, S, P>, body: BodyIndex) {
        let still = scene.bodies.top_speed(body) < REST_SPEED * scene.settings.length_unit();
        self.rest[body].time = if still { REST_TIME } else { 0.0 };
    }
}
