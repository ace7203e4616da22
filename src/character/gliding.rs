//! Moving among things that move: flying, and being carried or shoved.

use super::Ground;
use super::ground::Datum;
use super::planes::{MOST_PLANES, Planes};
use super::probe::Probe;
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;

/// Where a glide has ended.
pub struct Glide<D: Dim> {
    pub feet: D::Vector,
    /// The surfaces that were met and that stop a character dead.
    pub planes: Planes<D::Vector>,
    /// The ground that cut it short, and the time at which it did.
    pub landing: Option<(Ground<D>, f32)>,
}

impl<D: Dim> Probe<'_, D> {
    /// Moves at `velocity` until the step ends, along all that is met and ahead of all that comes on. If it
    /// `may_land`, it stops on ground.
    pub fn glide(&self, feet: D::Vector, velocity: D::Vector, may_land: bool) -> Glide<D> {
        let mut glide = Glide { feet, planes: Planes::default(), landing: None };
        let (mut probe, mut planes) = (*self, Planes::default());
        for _ in 0..=MOST_PLANES {
            let duration = probe.forecast.dt - probe.time;
            let travel = planes.clip(velocity) * duration;
            let Some(obstacle) = probe.sweep_during(glide.feet, travel, duration) else {
                glide.feet += travel;
                break;
            };
            glide.feet += travel * obstacle.fraction;
            probe.time += duration * obstacle.fraction;
            let surface = &obstacle.surface;
            planes.add(surface.normal, obstacle.velocity);
            // What drives it into a loose body drives that along too, as a lift does a crate on its head.
            if !self.barges && planes.pinch() {
                return Self { barges: true, ..*self }.glide(feet, velocity, may_land);
            }
            if may_land
                && let Some(ground) =
                    probe.landing(glide.feet, velocity - obstacle.velocity, surface, &planes)
            {
                glide.landing = Some((ground, probe.time));
                break;
            }
            if !obstacle.is_dynamic {
                glide.planes.add(surface.normal, obstacle.velocity);
            }
        }
        glide
    }

    /// The ground on which it lands, if it meets a `surface`, the last of some `planes`, at this `velocity`.
    fn landing(
        &self,
        feet: D::Vector,
        velocity: D::Vector,
        surface: &Ground<D>,
        planes: &Planes<D::Vector>,
    ) -> Option<Ground<D>> {
        let up = self.capsule.up;
        // An edge that is brushed on the way up does not end a jump.
        if velocity.dot(up) > 0.0 {
            return self.is_walkable(surface.normal).then_some(*surface);
        }
        let (datum, heading) = (Datum { point: feet, normal: up }, self.capsule.level(velocity));
        self.footing(surface, &datum, heading).or_else(|| self.wedge(planes, surface))
    }
}
