//! What acts on the freedom that a joint leaves: a motor, friction, a spring and limits.
//!
//! Each takes the `coordinate` as a row whose error is the angle or the distance itself.

use crate::Joint;
use crate::joint::Sink;
use ishigaki_core::Dim;
use ishigaki_core::joint::Row;
use ishigaki_core::math::{clamp, max};

/// A motor's top speed for each unit that is left to a limit, in 1/s. In the longest substep,
/// 1/120 s, it then goes no further than the limit, so even a strong motor does not fight it.
const LIMIT_APPROACH: f32 = 120.0;
/// The same for a target. It is slower, so that a motor has time to brake.
pub(crate) const TARGET_APPROACH: f32 = 30.0;
/// A motor that is this near its target, in radians or metres, has arrived and lets its bodies sleep.
pub(crate) const ARRIVED: f32 = 1e-3;

pub(crate) fn with_error<D: Dim>(mut row: Row<D>, error: f32) -> Row<D> {
    row.error = error;
    row
}

/// Drives a coordinate at `speed` with at most `force`.
pub(crate) fn drive<D: Dim>(coordinate: Row<D>, speed: f32, force: f32) -> Row<D> {
    with_error(coordinate, 0.0).driven(speed).bounded(-force, force)
}

/// A one-sided row for whichever limit is nearer. If the limits are equal, it is two-sided.
pub(crate) fn limit<D: Dim>(coordinate: Row<D>, (min, max): (f32, f32)) -> Row<D> {
    let (position, back) = (coordinate.error, if max > min { 0.0 } else { f32::INFINITY });
    if position - min < max - position {
        with_error(coordinate, position - min).bounded(-back, f32::INFINITY)
    } else {
        with_error(coordinate, position - max).bounded(f32::NEG_INFINITY, back)
    }
}

impl<D: Dim> Joint<D> {
    /// All four, on one coordinate.
    pub(crate) fn freedom_rows(&self, coordinate: Row<D>, add: &mut Sink<'_, D>) {
        self.spring_row(coordinate, add);
        self.drive_rows(coordinate, self.limits, add);
        if let Some(limits) = self.limits {
            add(limit(coordinate, limits));
        }
    }

    pub(crate) fn spring_row(&self, mut coordinate: Row<D>, add: &mut Sink<'_, D>) {
        if self.spring.exists() {
            coordinate.swings = true;
            add(self.spring.soften(with_error(coordinate, coordinate.error - self.spring_rest)));
        }
    }

    /// The motor, which keeps within `limits`, and the friction.
    pub(crate) fn drive_rows(
        &self,
        coordinate: Row<D>,
        limits: Option<(f32, f32)>,
        add: &mut Sink<'_, D>,
    ) {
        let position = coordinate.error;
        if let Some((mut speed, force)) = self.motor {
            if let Some(target) = self.motor_target {
                speed = clamp((target - position) * TARGET_APPROACH, -speed.abs(), speed.abs());
            }
            if let Some((least, most)) = limits {
                let [back, on] = [max(position - least, 0.0), max(most - position, 0.0)];
                speed = clamp(speed, -back * LIMIT_APPROACH, on * LIMIT_APPROACH);
            }
            add(drive(coordinate, speed, force));
        }
        if self.friction > 0.0 {
            add(drive(coordinate, 0.0, self.friction));
        }
    }
}
