//! Where a structure stands.

use ishigaki_core::math::Rotation;
use ishigaki_core::{Dim, Error, Pose};

/// The farthest from the origin that a structure may stand, in metres.
const MAX_DISTANCE: f32 = 1e6;

/// Checks the pose of a structure, and returns the frame to lay its stones in.
pub(crate) fn frame<D: Dim>(pose: Pose<D>) -> Result<Pose<D>, Error> {
    Error::check_vector("position", pose.position, MAX_DISTANCE)?;
    pose.rotation.check("rotation")?;
    Ok(renormalized(pose))
}

/// A rotation passes the check when only nearly of unit length, which would scale the structure.
pub(crate) fn renormalized<D: Dim>(pose: Pose<D>) -> Pose<D> {
    Pose { rotation: pose.rotation.renormalized(), ..pose }
}

/// The builder methods of a structure that has a `pose` field, itself or `in` another field; and
/// `with_gap` a `gap` field too.
macro_rules! place_setters {
    ($vector:ty, $orientation:ty $(, in $owner:ident)?) => {
        /// Puts the middle of the base at `position`.
        pub fn at(mut self, position: $vector) -> Self {
            self$(.$owner)?.pose.position = position;
            self
        }

        /// Turns the structure about the middle of its base.
        pub fn rotated(mut self, rotation: $orientation) -> Self {
            self$(.$owner)?.pose.rotation = rotation.into();
            self
        }
    };
    ($vector:ty, $orientation:ty, with_gap) => {
        place_setters!($vector, $orientation);

        /// Sets the width of every joint, in metres, for mortar to fill. The default is 0.
        pub fn joint_gap(mut self, gap: f32) -> Self {
            self.gap = gap;
            self
        }
    };
}
pub(crate) use place_setters;
