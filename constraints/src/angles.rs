//! Measuring how one body has turned against another.

use crate::Joint;
use core::f32::consts::{FRAC_PI_2, PI, TAU};
use ishigaki_core::math::{Rotation, Vector, atan2};
use ishigaki_core::{Dim, Pose};

/// A body that seems to have turned further than this at once has been put there, or turns too fast
/// to count.
pub(crate) const JUMP: f32 = FRAC_PI_2;

/// Brings an angle from within ±3π to within ±π.
pub(crate) fn wrapped(angle: f32) -> f32 {
    if angle.abs() > PI { angle - TAU.copysign(angle) } else { angle }
}

/// The whole number of turns that is nearest to `angle`.
pub(crate) fn whole_turns(angle: f32) -> f32 {
    (angle / TAU + 0.5f32.copysign(angle)) as i32 as f32
}

/// The axis of turning along `direction`. In 2D there is only one.
pub(crate) fn about<D: Dim>(direction: D::Vector) -> D::Angular {
    D::Angular::from_fn(|axis| if D::AXES == 2 { 1.0 } else { direction.get(axis) })
}

/// The axis of `rotation` times its angle, which is at most π.
pub(crate) fn rotation_vector<D: Dim>(rotation: D::Rotation) -> D::Angular {
    let (small, cosine) = (rotation.small_turn(), rotation.components()[3].abs());
    let length = small.length();
    if length > 0.0 { small * (2.0 * atan2(0.5 * length, cosine) / length) } else { small }
}

impl<D: Dim> Joint<D> {
    /// How the second body has turned from its reference, in the frame of the first.
    pub(crate) fn turn(&self, [a, b]: &[Pose<D>; 2]) -> D::Rotation {
        a.rotation.inverted().compose(b.rotation).compose(self.rest)
    }

    /// The angle of `turn` about the joint's axis, within ±π.
    pub(crate) fn twist(&self, turn: D::Rotation) -> f32 {
        let parts = turn.components();
        if D::AXES == 2 {
            return atan2(parts[1], parts[0]);
        }
        wrapped(2.0 * atan2(self.axis.dot(D::Vector::from_fn(|axis| parts[axis])), parts[3]))
    }
}
