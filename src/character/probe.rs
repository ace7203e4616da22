//! Asking the world what is in a character's way.

use super::capsule::{Capsule, Meeting};
use super::forecast::Forecast;
use super::planes::ALONG;
use super::{CharacterSettings, Ground};
use crate::BodyKind;
use crate::world::Neighbor;
use ishigaki_core::math::Vector;
use ishigaki_core::{Aabb, Dim};

/// Visits the neighbors that may reach into a region.
pub type Search<'a, D> = dyn Fn(Aabb<D>, &mut dyn FnMut(&Neighbor<'_, D>)) + 'a;

/// A character among its neighbors, at some time in the coming step.
#[derive(Clone, Copy)]
pub struct Probe<'a, D: Dim> {
    pub search: &'a Search<'a, D>,
    pub settings: &'a CharacterSettings,
    pub capsule: Capsule<D>,
    pub forecast: Forecast<D>,
    /// In seconds from the start of the step.
    pub time: f32,
    /// Whether it sweeps through what can get out of its way: dynamic bodies, and other characters.
    pub barges: bool,
    /// The cosine of the steepest slope that is walked on.
    pub slope_cos: f32,
    /// Its tangent.
    pub slope_tan: f32,
}

/// What stops a sweep.
#[derive(Clone, Copy)]
pub struct Obstacle<D: Dim> {
    /// The share of the sweep that is free.
    pub fraction: f32,
    /// The place that is met, whether or not it can be stood on.
    pub surface: Ground<D>,
    /// How fast it comes on, as far as is foreseen.
    pub velocity: D::Vector,
    /// Whether it takes up momentum, and so does not stop the character dead.
    pub is_dynamic: bool,
}

impl<D: Dim> Probe<'_, D> {
    /// The same at the end of the step.
    pub fn at_end(&self) -> Self {
        Self { time: self.forecast.dt, ..*self }
    }

    /// Whether a surface with this `normal` can be stood on.
    pub fn is_walkable(&self, normal: D::Vector) -> bool {
        normal.dot(self.capsule.up) >= self.slope_cos
    }

    /// Visits the neighbors that may come into `region`. The broadphase knows only how they last moved,
    /// so the search is wider by a radius, and by the ground's travel.
    pub fn each_neighbor(&self, region: Aabb<D>, visit: &mut dyn FnMut(&Neighbor<'_, D>)) {
        let carried = self.forecast.frame * -self.forecast.dt;
        (self.search)(region.swept(carried).grown(self.capsule.radius), visit);
    }

    /// What first stops a `travel` from `feet`, while all else stands still.
    pub fn sweep(&self, feet: D::Vector, travel: D::Vector) -> Option<Obstacle<D>> {
        self.sweep_during(feet, travel, 0.0)
    }

    /// The same while all else moves on for `duration` seconds.
    pub fn sweep_during(
        &self,
        feet: D::Vector,
        travel: D::Vector,
        duration: f32,
    ) -> Option<Obstacle<D>> {
        let (mut first, mut best) = (None, (f32::MAX, 0.0));
        self.each_neighbor(self.capsule.bounds(feet).swept(travel), &mut |other| {
            let velocity = self.forecast.velocity(other, self.capsule.ankle(feet), self.time);
            let relative = travel - velocity * duration;
            // What is left of keeping pace with it is rounding, and points anywhere.
            if relative.length() <= ALONG * travel.length()
                || self.barges && !self.forecast.is_certain(other)
            {
                return;
            }
            let pose = self.forecast.pose(other, self.time);
            let Some(meeting) = self.capsule.meet(other, &pose, (feet, relative), best) else {
                return;
            };
            let Meeting { fraction, rank, point, normal } = meeting;
            let point = point + velocity * (duration * fraction);
            let surface =
                self.forecast.surface(other, point, normal, self.time + duration * fraction);
            let is_dynamic = other.kind == BodyKind::Dynamic;
            (first, best) = (Some(Obstacle { fraction, surface, velocity, is_dynamic }), rank);
        });
        first.filter(|obstacle| obstacle.fraction <= 1.0)
    }

    /// The normal of the ground straight below `origin`, if it is within `reach` and can be stood on.
    pub fn ground_below(&self, origin: D::Vector, reach: f32) -> Option<D::Vector> {
        let (travel, mut first) = (self.capsule.up * -reach, None::<(f32, D::Vector)>);
        self.each_neighbor(Aabb { min: origin, max: origin }.swept(travel), &mut |other| {
            let hit = other.solid.cast_ray(&self.forecast.pose(other, self.time), origin, travel);
            if let Some(hit) = hit.filter(|hit| first.is_none_or(|first| hit.fraction < first.0))
                && (!other.collider.is_one_way()
                    || !self.capsule.drops && hit.fraction > 0.0 && other.is_solid_from(hit.normal))
            {
                first = Some((hit.fraction, hit.normal));
            }
        });
        // At 0 the ray starts inside something.
        let (fraction, normal) = first?;
        (fraction > 0.0 && self.is_walkable(normal)).then_some(normal)
    }
}
