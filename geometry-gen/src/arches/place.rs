//! Where a structure of cut stone stands.

use crate::site::MAX_DISTANCE;
use ishigaki_core::math::Rotation;
use ishigaki_core::{Dim, Error, Pose};

/// Checks the pose of a structure, and returns the frame to lay its stones in.
pub(crate) fn frame<D: Dim>(pose: Pose<D>) -> Result<Pose<D>, Error> {
    Error::check_vector("position", pose.position, MAX_DISTANCE)?;
    pose.rotation.check("rotation")?;
    // A rotation passes the check when only nearly of unit length, which would open the joints.
    Ok(Pose { rotation: pose.rotation.renormalized(), ..pose })
}

/// The builder methods of a structure that has a `pose` field, and `with_gap` a `gap` field too.
macro_rules! place_setters {
    ($vector:ty, $orientation:ty) => {
        /// Puts the middle of the base at `position`.
        pub fn at(mut self, position: $vector) -> Self {
            self.pose.position = position;
            self
        }

        /// Turns the structure about the middle of its base.
        pub fn rotated(mut self, rotation: $orientation) -> Self {
            self.pose.rotation = rotation.into();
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
