//! Stabilisation and regularisation: the rules that pins and blocks share.

use crate::scheme::Scheme;
use ishigaki_core::lanes::Lanes;
use ishigaki_core::math::clamp;

/// The Baumgarte factor: the share of its error that a rigid joint corrects in one substep.
pub(super) const BAUMGARTE: f32 = 0.3;
/// The least [`regularization`]: well above the rounding of `f32`, and too small to stretch a
/// chain.
const MIN_REGULARIZATION: f32 = 1e-5;
/// The same in a system with loops, as a share of one over its whole mass. There some rows may repeat
/// others, and the least disagreement between them would raise huge forces that cancel.
pub(super) const LOOP_REGULARIZATION: f32 = 2e-3;
/// The greatest, for each biased sweep. With more, a heavy chain that has been torn open cannot
/// close again; with less, it lashes about.
const MAX_REGULARIZATION: f32 = 0.1;
/// The share of the regularisation by which a row gives way under its impulse. Where joints ask for
/// the impossible, it keeps their forces from growing without end.
pub(super) const LEAK: f32 = 0.1;
/// The decay of a warm start, as a multiple of the rate at which it feeds an oscillation: so much
/// for each joint of the path, within these limits. See [`warm_start_factor`].
const DECAY_PER_JOINT: f32 = 0.1;
const MIN_DECAY: f32 = 0.8;
const MAX_DECAY: f32 = 1.25;

/// The bias velocity per unit of error, in 1/s. It stops growing in a very short step, since
/// relaxing never removes quite all of a bias velocity.
#[inline]
pub(super) fn bias_rate(scheme: &Scheme) -> f32 {
    BAUMGARTE * scheme.inverse_h * scheme.step_weight
}

/// The speed at which to close `error`, which is a length, or an angle if `is_angle`.
///
/// In a dense set, only the bias makes up the impulse that the [warm start](warm_start_factor) leaves out.
/// The speed that this `shortfall` costs is allowed on top, or the cap would be the joint's yield strength.
#[inline]
pub(super) fn bias_speed(error: f32, is_angle: bool, shortfall: f32, scheme: &Scheme) -> f32 {
    let most = shortfall
        + if is_angle { scheme.max_push_speed / scheme.length_unit } else { scheme.max_push_speed };
    clamp(error * bias_rate(scheme), -most, most)
}

/// The share of a rigid row's last impulse with which a substep starts.
///
/// A warm start integrates the error of every biased sweep. Where sweeps converge slowly, that
/// integral lags, and feeds an oscillation at the rate `BAUMGARTE` times the share of sweeps that
/// are biased. Letting the impulse decay a little faster keeps nets stable, and a path on its own
/// recovers it in one sweep. Paths of few `joints` have no such slow mode, so they decay less.
#[inline]
pub(super) fn warm_start_factor(joints: usize, scheme: &Scheme) -> f32 {
    let biased_share =
        scheme.biased_sweeps as f32 / (scheme.biased_sweeps + scheme.relax_sweeps) as f32;
    1.0 - clamp(DECAY_PER_JOINT * joints as f32, MIN_DECAY, MAX_DECAY) * BAUMGARTE * biased_share
}

/// The share that is added to the diagonal of `J M⁻¹ Jᵀ` when it is factorised.
///
/// A chain that is pulled straight has singular equations, and one that is too short has no
/// solution. So the wider a gap is against the `reach` of the joint's arms, the less its linear
/// model is trusted, as in the Levenberg-Marquardt method.
#[inline(always)]
pub(super) fn regularization<L: Lanes>(gap_squared: L, reach_squared: L, scheme: &Scheme) -> L {
    let most = L::splat(MAX_REGULARIZATION * scheme.biased_sweeps as f32);
    L::splat(MIN_REGULARIZATION)
        + most * gap_squared / (gap_squared + most * reach_squared + L::splat(f32::MIN_POSITIVE))
}

/// The force to store, given the `old` one and the one that this step `found`.
///
/// However short a step is, it may turn a swinging body's velocity as far as a whole substep would,
/// so `found` grows as `1 / h`. With the weight squared, its share still goes to zero.
#[inline]
pub(super) fn blend_force(old: f32, found: f32, scheme: &Scheme) -> f32 {
    if scheme.step_weight < 1.0 {
        old + (found - old) * (scheme.step_weight * scheme.step_weight)
    } else {
        found
    }
}
