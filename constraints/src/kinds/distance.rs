//! The joints that have a length: rod, rope, spring and pulley.

use crate::joint::{Describe, Detail, Sink};
use crate::{Joint, JointKind};
use ishigaki_core::joint::{Constraint, Row};
use ishigaki_core::math::{Vector, max, recip_or_zero};
use ishigaki_core::{Dim, Pose};

/// The direction and the length of `span`.
fn measure<V: Vector>(span: V) -> (V, f32) {
    let direction = span.direction().unwrap_or(V::axis(0));
    (direction, span.dot(direction))
}

impl<D: Dim> Joint<D> {
    /// Keeps a point on each body as far apart as they are now, or at a given
    /// [`length`](Self::length).
    pub fn rod(world_a: D::Vector, world_b: D::Vector) -> Self {
        Self::new(JointKind::Rod, [world_a, world_b], Describe(Self::rod_rows))
    }

    /// A [`rod`](Self::rod) that pulls but never pushes.
    pub fn rope(world_a: D::Vector, world_b: D::Vector) -> Self {
        Self::new(JointKind::Rope, [world_a, world_b], Describe(Self::rod_rows))
    }

    /// A [`rod`](Self::rod) with [`softness`](Self::softness).
    pub fn spring(world_a: D::Vector, world_b: D::Vector, hertz: f32, damping: f32) -> Self {
        Self::rod(world_a, world_b).softness(hertz, damping)
    }

    /// A rope from `world_anchors[0]` on the first body, over two `wheels` that are fixed in the
    /// world, to `world_anchors[1]` on the second. It can go slack.
    ///
    /// The second body hangs in a tackle of `ratio` falls: it is pulled that many times as hard as
    /// the first, and moves that many times less. The rope's [`length`](Self::length) is the first
    /// span plus `ratio` times the second.
    pub fn pulley(world_anchors: [D::Vector; 2], wheels: [D::Vector; 2], ratio: f32) -> Self {
        let joint = Self::new(JointKind::Pulley, world_anchors, Describe(Self::pulley_rows));
        Self { detail: Detail::Pulley { wheels, ratio }, ..joint }
    }

    /// The length that a joint with one has at `poses`.
    pub(crate) fn span(&self, poses: &[Pose<D>; 2]) -> f32 {
        let [a, b] = self.anchors(*poses);
        match self.detail {
            Detail::Pulley { wheels, ratio } => {
                (a - wheels[0]).length() + ratio * (b - wheels[1]).length()
            }
            _ => (b - a).length(),
        }
    }

    pub(crate) fn rod_rows(&self, poses: &[Pose<D>; 2], add: &mut Sink<'_, D>) {
        let (direction, distance) = measure(self.gap(poses));
        let length = self.length.unwrap_or(distance);
        let push = if self.kind == JointKind::Rope { 0.0 } else { f32::INFINITY };
        let radius = if self.softness.exists() { 0.0 } else { max(distance, length) };
        let row = Row::along(direction, distance - length).bounded(f32::NEG_INFINITY, push);
        self.hold(row.curved(recip_or_zero(radius)), add);
    }

    pub(crate) fn pulley_rows(&self, poses: &[Pose<D>; 2], add: &mut Sink<'_, D>) {
        let Detail::Pulley { wheels, ratio } = self.detail else { return };
        let [a, b] = self.anchors(*poses);
        let (first, second) = (measure(a - wheels[0]), measure(b - wheels[1]));
        let span = first.1 + ratio * second.1;
        let row = Row::along_each([first.0, second.0 * ratio], span - self.length.unwrap_or(span));
        self.hold(row.bounded(f32::NEG_INFINITY, 0.0), add);
    }
}
