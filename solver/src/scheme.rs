//! The presets, and the numbers that they give for one step.

use crate::normal_row::{Parting, Softness};
use core::f32::consts::{SQRT_2, TAU};
use ishigaki_core::math::{Vector, ceil, max, min};
use ishigaki_core::{Dim, SolveContext};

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

/// The greatest speed at which an overlap is pushed apart, in m/s. With more, bodies that are made
/// inside each other fly apart.
const MAX_PUSH_SPEED: f32 = 3.0;
/// The frequency of a contact's spring in a usual step with no refinement.
const CONTACT_HERTZ: f32 = 30.0;
/// How far that spring gives per unit of acceleration: 1 / ω², in s².
pub(crate) const COMPLIANCE: f32 = 1.0 / (TAU * CONTACT_HERTZ * TAU * CONTACT_HERTZ);
/// The damping ratio of a contact. It is far above 1, so that an overlap decays without a bounce.
const CONTACT_DAMPING: f32 = 10.0;
/// A bond has this many times the frequency and the damping ratio of a contact. So it gives half as
/// far, and recovers as fast. It cannot rattle open; at 1.8, a wall begins to ring all the same.
const BOND_PITCH: f32 = SQRT_2;
/// How fast an overlap decays, in 1/s: ω / 2ζ.
const PARTING_RATE: f32 = TAU * CONTACT_HERTZ / (2.0 * CONTACT_DAMPING);
/// A parting speed that throws nothing, in m/s: over a column of 100, it is a hop of 0.5 mm.
const FREE_PARTING_SPEED: f32 = 0.001;
/// How fast a preload approaches its target, in 1/s. At twice this, tall stacks oscillate.
const PRELOAD_RATE: f32 = 0.6;

/// Above this rate of substeps, in Hz, a step's forces only partly replace the stored ones. A force
/// is `impulse / h`, so a tiny substep would turn a small correction into a huge force, and the
/// next usual step would warm-start from it.
const SHORT_SUBSTEP_RATE: f32 = 1000.0;

/// How far a count of substeps may pass a whole number without adding one, so that rounding or
/// jitter in `dt` does not change it.
const SUBDIVISION_SLACK: f32 = 0.05;

/// What tells the presets apart.
struct Effort {
    /// The fewest collision passes a second.
    collision_rate: f32,
    /// The fewest substeps a second.
    substep_rate: f32,
    biased_sweeps: usize,
    relax_sweeps: usize,
}

const SUBSTEP: Effort =
    Effort { collision_rate: 30.0, substep_rate: 240.0, biased_sweeps: 1, relax_sweeps: 1 };
const TOP_DOWN: Effort =
    Effort { collision_rate: 120.0, substep_rate: 120.0, biased_sweeps: 8, relax_sweeps: 2 };

/// The frequency of a contact's spring, for substeps of `h` seconds. Above an eighth of the substep
/// rate, stacks rattle. It doubles at 480 and at 960 substeps a second, less 1 for rounding, and is
/// otherwise constant so that an uneven `dt` does not shake them.
fn contact_hertz(h: f32) -> f32 {
    if h > 1.0 / 479.0 {
        CONTACT_HERTZ
    } else if h > 1.0 / 959.0 {
        2.0 * CONTACT_HERTZ
    } else {
        4.0 * CONTACT_HERTZ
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
    /// Sweeps before the bodies move, with the bias that pushes overlaps apart.
    pub biased_sweeps: usize,
    /// Sweeps after, without the bias, which remove the velocity that it added.
    pub relax_sweeps: usize,
    /// Whether a sweep that has not converged is repeated.
    pub converges: bool,
    /// See [`SolveContext::held_bodies_keep_mass`].
    pub held_bodies_keep_mass: bool,
    /// Of a dry contact, then of a bond.
    pub softness: [Softness<f32>; 2],
    pub max_push_speed: f32,
    pub parting: Option<Parting<f32>>,
    /// The weight of this step's forces against the stored ones: 1, except in a very short step.
    pub step_weight: f32,
    /// The share of the way to its target that a preload moves in this step.
    pub preload_gain: f32,
    pub bounce_threshold: f32,
    pub length_unit: f32,
    /// See [`SolveContext::ramp`].
    pub ramp: [f32; 2],
}

/// Into how many equal parts to cut `dt`, for at least `rate` of them a second.
fn subdivisions(dt: f32, rate: f32) -> u32 {
    ceil(dt * rate - SUBDIVISION_SLACK).max(1)
}

// These are inlined so that, with a constant preset, the code for the others is not linked.
impl Preset {
    #[inline(always)]
    fn effort(self) -> Effort {
        if self == Self::Substep { SUBSTEP } else { TOP_DOWN }
    }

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
        subdivisions(dt, self.effort().collision_rate)
    }

    #[inline(always)]
    pub(crate) fn substep(self, dt: f32) -> f32 {
        dt / subdivisions(dt, self.effort().substep_rate) as f32
    }

    #[inline(always)]
    pub(crate) fn scheme<D: Dim, J>(self, context: &SolveContext<'_, D, J>) -> Scheme {
        let SolveContext { dt, length_unit, bounce_threshold, refinement, .. } = *context;
        let Effort { substep_rate, biased_sweeps, relax_sweeps, .. } = self.effort();
        let refinement = refinement as f32;
        let substeps = subdivisions(dt, substep_rate * refinement);
        let h = dt / substeps as f32;
        let hertz = max(CONTACT_HERTZ * refinement, contact_hertz(h));
        Scheme {
            dt,
            substeps: substeps as usize,
            h,
            inverse_h: 1.0 / h,
            biased_sweeps,
            relax_sweeps,
            converges: context.spare_sweeps.as_ref().is_some_and(|spare| **spare > 0),
            held_bodies_keep_mass: context.held_bodies_keep_mass,
            softness: [1.0, BOND_PITCH]
                .map(|pitch| Softness::spring(pitch * hertz, pitch * CONTACT_DAMPING, h)),
            step_weight: min(h * refinement * SHORT_SUBSTEP_RATE, 1.0),
            max_push_speed: MAX_PUSH_SPEED * length_unit,
            parting: (refinement > 1.0).then_some(Parting {
                rate: PARTING_RATE,
                free_speed: FREE_PARTING_SPEED * length_unit,
            }),
            preload_gain: PRELOAD_RATE * dt / (1.0 + PRELOAD_RATE * dt),
            bounce_threshold,
            length_unit,
            ramp: context.ramp,
        }
    }
}
