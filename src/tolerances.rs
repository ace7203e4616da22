//! Every tolerance of the world, named once. Lengths scale with the size of the shapes, so that
//! dice behave as crates do, up to a cap in metres.

use ishigaki_core::math::min;

/// Shapes with an inner radius above this, in metres, all get the same tolerances.
const LARGE: f32 = 0.25;

/// Points of a body that drift more slowly than this, in metres a second, are at rest.
pub(crate) const REST_SPEED: f32 = 0.008;
/// A body that gets nowhere may still shake this fast, in metres a second, as it falls asleep.
pub(crate) const BUZZ_SPEED: f32 = 0.064;
/// A slow body that gains speed faster than this, in metres a second squared, is setting off.
pub(crate) const REST_ACCELERATION: f32 = 0.001;
/// Nothing slows a body that touches nothing fixed, so it rests only below this speed.
pub(crate) const ADRIFT_SPEED: f32 = 0.01 * REST_SPEED;
/// While part of an island is restless, the rest may sleep only where it drifts more slowly than this.
pub(crate) const STILL_SPEED: f32 = 0.125 * REST_SPEED;
/// The share of its weight, or of the loads on it, by which the forces on a sleeper may fail to
/// balance. Of its weight, that would take it to `REST_SPEED` in a usual step.
pub(crate) const REST_IMBALANCE: f32 = 0.05;
/// How long an island is at rest before it sleeps, in seconds.
pub(crate) const REST_TIME: f32 = 0.5;
/// Bodies that meet faster than this, in metres a second, make an impact.
pub(crate) const IMPACT_SPEED: f32 = 0.25;

/// The tolerances of a shape, or of a pair, which takes those of its smaller shape.
#[derive(Clone, Copy)]
pub(crate) struct Tolerances {
    size: f32,
}

impl Tolerances {
    #[inline]
    pub fn new(inner_radius: f32, length_unit: f32) -> Self {
        Self { size: min(inner_radius, LARGE * length_unit) }
    }

    /// Overlaps and gaps smaller than this, 1 mm at most, count as touching.
    #[inline]
    pub fn slop(self) -> f32 {
        0.004 * self.size
    }

    /// Shapes that come this near, 2 cm at most, get a contact, so that one is ready when they are
    /// pushed together. A manifold is reused until its bodies have moved as far.
    #[inline]
    pub fn margin(self) -> f32 {
        0.08 * self.size
    }

    /// How far bounds are fattened beyond need, so that a slow shape seldom needs new ones.
    #[inline]
    pub fn padding(self) -> f32 {
        0.25 * self.size
    }

    /// The widest joint that mortar fills.
    #[inline]
    pub fn mortar_gap(self) -> f32 {
        0.4 * self.size
    }
}
