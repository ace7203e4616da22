//! A joint of one's own, beside the built-in ones.

use crate::Joint;
use ishigaki_core::joint::{Constraint, Row};
use ishigaki_core::{Dim, Error, Pose};

/// A built-in [`Joint`], or a [`Constraint`] of your own: one type for a world that has both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointOr<D: Dim, Own> {
    /// One of the built-in kinds.
    BuiltIn(Joint<D>),
    /// Yours.
    Own(Own),
}

impl<D: Dim, Own> From<Joint<D>> for JointOr<D, Own> {
    fn from(joint: Joint<D>) -> Self {
        Self::BuiltIn(joint)
    }
}

/// Passes a call on to whichever joint it is.
macro_rules! either {
    ($self:ident.$method:ident($($argument:expr),*)) => {
        match $self {
            Self::BuiltIn(joint) => joint.$method($($argument),*),
            Self::Own(joint) => joint.$method($($argument),*),
        }
    };
}

impl<D: Dim, Own: Constraint<D>> Constraint<D> for JointOr<D, Own> {
    fn attach(&mut self, poses: [Pose<D>; 2], length_unit: f32) -> Result<(), Error> {
        either!(self.attach(poses, length_unit))
    }

    fn rows(&self, poses: [Pose<D>; 2], add: impl FnMut(Row<D>)) {
        either!(self.rows(poses, add));
    }

    fn row_count(&self) -> Option<usize> {
        either!(self.row_count())
    }

    fn follow(&mut self, poses: [Pose<D>; 2]) {
        either!(self.follow(poses));
    }

    fn uses_world_frame(&self) -> bool {
        either!(self.uses_world_frame())
    }

    fn anchors(&self, poses: [Pose<D>; 2]) -> [D::Vector; 2] {
        either!(self.anchors(poses))
    }

    fn bodies_collide(&self) -> bool {
        either!(self.bodies_collide())
    }

    fn is_driving(&self) -> bool {
        either!(self.is_driving())
    }

    fn slips_at(&self) -> f32 {
        either!(self.slips_at())
    }

    fn breaks_at(&self) -> f32 {
        either!(self.breaks_at())
    }

    fn breaks_at_torque(&self) -> f32 {
        either!(self.breaks_at_torque())
    }

    fn as_pivot(&self) -> Option<[D::Vector; 2]> {
        either!(self.as_pivot())
    }
}
