//! Which sweeps a step has.

use crate::normal_row::Softness;
use ishigaki_core::math::{Vector, ceil, min};

/// How the solver spends its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// One collision pass a frame, and 240 substeps a second of two sweeps each. The fastest.
    #[default]
    Substep,
    /// 120 substeps a second, each with a collision pass and ten sweeps from the top down, so
    /// that the friction at a low contact already knows the weight above it.
    TopDown,
    /// [`TopDown`](Self::TopDown) with each sweep reversed, for the benchmark to compare.
    #[doc(hidden)]
    BottomUp,
}

/// How fast an overlap is pushed apart at most, in metres a second.
const MAX_PUSH: f32 = 3.0;
/// The damping ratio of a contact. Far above 1, so that an overlap oozes out and does not spring.
const DAMPING: f32 = 10.0;
/// The share of the way to its target that a preload moves in a second. Faster, and tall stacks bob.
const PRELOAD_RATE: f32 = 0.6;

/// Shorter substeps than one in this many a second are trusted less. What little velocity they remove
/// would pass for a huge force, which a usual step would then apply for far longer.
const SHORT_SUBSTEP_RATE: f32 = 1000.0;

/// The frequency of a contact's spring. Above an eighth of the substep rate, stacks rattle. It goes
/// in whole octaves, so that an uneven `dt` does not shake them.
fn hertz(h: f32) -> f32 {
    if h > 1.0 / 479.0 {
        30.0
    } else if h > 1.0 / 959.0 {
        60.0
    } else {
        120.0
    }
}

/// A preset worked out for one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scheme {
    pub dt: f32,
    pub substeps: usize,
    /// The length of a substep, in seconds.
    pub h: f32,
    pub inverse_h: f32,
    /// Sweeps before the bodies move, which push overlaps apart.
    pub push_sweeps: usize,
    /// Sweeps after, which take back the speed that pushing added.
    pub relax_sweeps: usize,
    pub friction_while_pushing: bool,
    pub softness: Softness<f32>,
    pub max_push: f32,
    /// How far the stored forces move to the ones that this step found: 1, but for a very short step.
    pub trust: f32,
    /// The share of the way to its target that a preload moves in this step.
    pub preload_gain: f32,
    pub bounce_threshold: f32,
    pub length_unit: f32,
}

/// The fewest parts of `dt` that come `rate` times a second or more, give or take rounding.
fn parts(dt: f32, rate: f32) -> u32 {
    ceil(dt * rate - 0.05).max(1)
}

// These are inlined so that a constant preset leaves no trace of the others.
impl Preset {
    /// The direction in which a sweep goes through the scene, if it has one.
    #[inline(always)]
    pub(crate) fn sweep_direction<V: Vector>(self, gravity: V) -> Option<V> {
        match self {
            Self::Substep => None,
            Self::TopDown => Some(gravity),
            Self::BottomUp => Some(-gravity),
        }
    }

    #[inline(always)]
    pub(crate) fn collision_passes(self, dt: f32) -> u32 {
        parts(dt, if self == Self::Substep { 30.0 } else { 120.0 })
    }

    #[inline(always)]
    pub(crate) fn scheme(self, dt: f32, length_unit: f32, bounce_threshold: f32) -> Scheme {
        let (rate, push_sweeps, relax_sweeps) =
            if self == Self::Substep { (240.0, 1, 1) } else { (120.0, 8, 2) };
        let substeps = parts(dt, rate);
        let h = dt / substeps as f32;
        Scheme {
            dt,
            substeps: substeps as usize,
            h,
            inverse_h: 1.0 / h,
            push_sweeps,
            relax_sweeps,
            friction_while_pushing: self != Self::Substep,
            softness: Softness::spring(hertz(h), DAMPING, h),
            trust: min(h * SHORT_SUBSTEP_RATE, 1.0),
            max_push: MAX_PUSH * length_unit,
            preload_gain: PRELOAD_RATE * dt / (1.0 + PRELOAD_RATE * dt),
            bounce_threshold,
            length_unit,
        }
    }
}

impl Scheme {
    /// How far a steady impulse presses in a row of unit mass, per unit of impulse.
    pub fn compliance(&self) -> f32 {
        (1.0 - self.softness.firmness) / self.softness.rate
    }
}
