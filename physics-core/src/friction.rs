//! Where in a patch friction acts.

use crate::lanes::Lanes;

/// A point has no part in friction if it is lifted off by this share of the patch's width: about 1°.
const LIFTED_SLOPE: f32 = 0.02;

/// The weights, which sum to 1, of `count` points in the place where friction acts. A box on its edge
/// has speculative points at its raised corners, and friction among those would have the wrong lever
/// arm. `point` gives each one's gap, and its squared distance from the first.
#[doc(hidden)]
#[inline(always)]
pub fn friction_shares<L: Lanes>(count: usize, point: impl Fn(usize) -> (L, L)) -> [L; 4] {
    let mut shares = [L::splat(1.0); 4];
    if count < 2 {
        return shares;
    }
    let (mut least, mut width_squared) = (point(0).0, L::splat(f32::EPSILON * f32::EPSILON));
    for p in 1..count {
        let (gap, distance_squared) = point(p);
        (least, width_squared) = (least.least(gap), width_squared.greatest(distance_squared));
    }
    let mut sum = L::splat(0.0);
    for (p, share) in shares.iter_mut().enumerate().take(count) {
        let lift = (point(p).0 - least) * L::splat(1.0 / LIFTED_SLOPE);
        *share = (width_squared - lift * lift).greatest(L::splat(0.0));
        sum = sum + *share;
    }
    let scale = L::splat(1.0) / sum;
    [shares[0] * scale, shares[1] * scale, shares[2] * scale, shares[3] * scale]
}
