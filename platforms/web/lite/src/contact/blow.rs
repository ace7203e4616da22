//! A contact's part in an impact.

use super::{Contact, Point};
use crate::body::Body;
use crate::rows::{Ends, dot, relative};
use crate::step::Substep;
use crate::table::Table;
use ishigaki_core::math::max;

/// The sweeps over the two points of an impact. A flat landing needs them to stay flat.
const BLOW_SWEEPS: u32 = 24;
/// A bounce is compressed until a pass would change its impulse by less than this share.
const BLOW_TOLERANCE: f32 = 0.002;

/// The passes of a blow. By Poisson's law, expansion gives back a share of the impulse of compression.
/// The dull contacts behind a bounce are compressed with it, so a ball bounces off a light crate as off
/// the floor under that.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// Notes which contacts bounce, before any velocity has changed.
    Begin,
    Compress,
    Expand,
}

impl Contact {
    /// Plays its part in one phase of a blow. Returns whether its bodies strike within the substep.
    #[inline(always)]
    pub fn strike(&mut self, bodies: &mut Table<Body>, phase: Phase, substep: &Substep) -> bool {
        if phase == Phase::Expand {
            if core::mem::take(&mut self.is_bouncing) {
                self.pass_impulse(bodies, Ends::of(bodies, self.bodies), None);
            }
            return false;
        }
        let mut ends = Ends::of(bodies, self.bodies);
        if !self.is_bouncing && !self.closes_faster(substep.impact_speed, &ends) {
            return false;
        }
        // The velocity runs half a substep of gravity ahead of the position. Left in, that would add
        // height at each bounce.
        let [a, b] = self.bodies;
        ends.velocity -= relative(substep.kick(&bodies[a]), substep.kick(&bodies[b])) * 0.5;
        let would_bounce =
            self.restitution > 0.0 && self.closes_faster(substep.bounce_threshold, &ends);

        let (mut least_speeds, mut is_struck) = ([f32::MIN; 2], false);
        for (point, least) in self.points().zip(&mut least_speeds) {
            let gap = point.gap + dot(point.row.jacobian, self.drift + ends.travel);
            let speed = point.row.speed(&ends);
            if point.compression > 0.0 {
                // Others may since have parted it, and then it takes some impulse back.
                *least = 0.0;
                is_struck |= speed.abs() * point.row.mass > BLOW_TOLERANCE * point.compression;
            } else if gap + speed * substep.seconds < self.slop {
                // What does not bounce may first close its gap.
                let stops_short = would_bounce || self.is_bouncing;
                *least = if stops_short { 0.0 } else { -max(gap, 0.0) / substep.seconds };
                is_struck |= speed < *least - substep.impact_speed;
            }
        }
        if phase == Phase::Begin {
            self.is_bouncing = is_struck && would_bounce;
        } else if would_bounce && !self.is_bouncing {
            // It is left for the next blow, so that a row of balls passes the motion on.
            return false;
        } else if is_struck {
            self.pass_impulse(bodies, ends, Some(least_speeds));
        }
        is_struck
    }

    #[inline(always)]
    fn closes_faster(&self, speed: f32, ends: &Ends) -> bool {
        self.points().any(|point| point.row.speed(ends) < -speed)
    }

    /// Slows each point to its least speed, or with none gives it its rebound. The impulse is kept out of
    /// the rows, since a warm start would repeat the blow.
    #[inline(never)]
    fn pass_impulse(
        &mut self,
        bodies: &mut Table<Body>,
        mut ends: Ends,
        least_speeds: Option<[f32; 2]>,
    ) {
        let mut blow = *self;
        blow.sliding.impulse = 0.0;
        for point in &mut blow.points {
            point.row.impulse = point.compression;
        }
        if let Some(least_speeds) = least_speeds {
            for _ in 0..BLOW_SWEEPS {
                for (point, speed) in blow.points_mut().zip(least_speeds) {
                    point.row.seek(speed, 0.0, f32::MAX, &mut ends);
                }
            }
        }
        let (keeps_count, mut load) = (self.is_bouncing, 0.0);
        for (point, Point { row, .. }) in self.points_mut().zip(&mut blow.points) {
            if least_speeds.is_none() {
                row.set_impulse(row.impulse * (1.0 + blow.restitution), &mut ends);
            }
            load += row.impulse - point.compression;
            point.compression = if keeps_count { row.impulse } else { 0.0 };
        }
        let grip = blow.friction * max(load, 0.0);
        blow.sliding.seek(0.0, -grip, grip, &mut ends);
        ends.apply(bodies);
    }
}
