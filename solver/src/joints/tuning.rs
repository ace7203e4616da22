//! How firmly joints are held: the rules that both kinds of path share.

use crate::scheme::Scheme;
use ishigaki_core::lanes::Lanes;
use ishigaki_core::math::clamp;

/// The share of its error that a rigid joint closes in one substep.
pub(super) const CLOSING: f32 = 0.3;
/// The least [`give`]: well above the rounding of `f32`, and too small to stretch a chain.
const LEAST_GIVE: f32 = 1e-5;
/// The greatest, for each pushing sweep. With more, a heavy chain that has been torn open cannot
/// close again; with less, it lashes about.
const MOST_GIVE: f32 = 0.1;
/// How often a sweep may solve a path again, to allow for the arcs that its anchors follow.
pub(super) const AIMS: usize = 2;
/// A change of aim that is not worth solving again for, in metres.
pub(super) const AIM_TOLERANCE: f32 = 5e-4;

/// The share of its error that a rigid joint closes in a second. A very short step does not
/// hurry, since the relaxing sweep never takes quite all of a pushing speed back.
#[inline]
pub(super) fn closing_rate(scheme: &Scheme) -> f32 {
    CLOSING * scheme.inverse_h * scheme.trust
}

/// The speed at which to close `error`, which is a length, or an angle if `is_angle`.
#[inline]
pub(super) fn closing_speed(error: f32, is_angle: bool, scheme: &Scheme) -> f32 {
    let most = if is_angle { scheme.max_push / scheme.length_unit } else { scheme.max_push };
    clamp(error * closing_rate(scheme), -most, most)
}

/// The share of a rigid row's last impulse with which a substep starts.
///
/// A warm start adds up the error of every pushing sweep. Where sweeps converge slowly, that lags,
/// and feeds a swing at the rate `CLOSING` times the share of sweeps that push. Forgetting a little
/// faster than that keeps nets calm. A path on its own wins it all back in one sweep. Short paths,
/// of few `joints`, make no such slow swing, and are tighter for forgetting less.
#[inline]
pub(super) fn memory(joints: usize, scheme: &Scheme) -> f32 {
    let pushing = scheme.push_sweeps as f32 / (scheme.push_sweeps + scheme.relax_sweeps) as f32;
    1.0 - clamp(0.1 * joints as f32, 0.8, 1.25) * CLOSING * pushing
}

/// The share by which a row's response is overstated when the equations are factorised.
///
/// A chain that is pulled straight has singular equations, and one that is too short has no
/// solution. So the wider a gap is against the `reach` of the joint's arms, the less its linear
/// model is trusted, as in the Levenberg-Marquardt method.
#[inline(always)]
pub(super) fn give<L: Lanes>(gap_squared: L, reach_squared: L, scheme: &Scheme) -> L {
    let most = L::splat(MOST_GIVE * scheme.push_sweeps as f32);
    L::splat(LEAST_GIVE)
        + most * gap_squared / (gap_squared + most * reach_squared + L::splat(f32::MIN_POSITIVE))
}

/// The force to store, given the `old` one and the one that this step `found`.
///
/// However short a step is, it turns a swinging body's velocity as far as a whole substep would.
/// With the trust squared, that impulse counts for nothing in the end.
#[inline]
pub(super) fn trusted(old: f32, found: f32, scheme: &Scheme) -> f32 {
    if scheme.trust < 1.0 { old + (found - old) * (scheme.trust * scheme.trust) } else { found }
}
