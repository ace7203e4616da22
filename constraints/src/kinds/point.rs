//! The joints that hold two points together and have no freedom to act on: point, weld and drag.

use crate::joint::{Describe, Sink};
use crate::{Joint, JointKind};
use ishigaki_core::{Dim, Pose};

/// The frequency of a drag's spring: quick enough to follow a pointer, and soft enough not to jerk.
const DRAG_HERTZ: f32 = 5.0;
/// Its damping ratio: critical, so that it does not overshoot.
const DRAG_DAMPING: f32 = 1.0;

impl<D: Dim> Joint<D> {
    /// Pins the bodies together at `world_anchor`, and leaves them free to turn.
    pub fn point(world_anchor: D::Vector) -> Self {
        Self::new(JointKind::Point, [world_anchor; 2], Describe(Self::point_rows))
    }

    /// Pins point `a`, in the first body's frame, to point `b`, in the second's.
    pub fn point_local(a: D::Vector, b: D::Vector) -> Self {
        Self::point(a).local_anchors(a, b)
    }

    /// Holds the bodies as they are now, joined at `world_anchor`.
    pub fn weld(world_anchor: D::Vector) -> Self {
        Self::new(JointKind::Weld, [world_anchor; 2], Describe(Self::weld_rows))
    }

    /// Takes hold of the second body at `world_anchor`, and pulls that point towards a
    /// [`target`](Self::target) with at most `max_force`. It is a critically damped 5 Hz spring
    /// unless given another [`softness`](Self::softness).
    pub fn drag(world_anchor: D::Vector, max_force: f32) -> Self {
        Self::new(JointKind::Drag, [world_anchor; 2], Describe(Self::point_rows))
            .softness(DRAG_HERTZ, DRAG_DAMPING)
            .max_force(max_force)
    }

    pub(crate) fn weld_rows(&self, poses: &[Pose<D>; 2], add: &mut Sink<'_, D>) {
        self.point_rows(poses, add);
        self.no_turn_rows(poses, add);
    }
}
