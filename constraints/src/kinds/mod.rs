//! Each kind of joint: how it is made, and its rows. Here are the rows that several share.

mod ball;
mod distance;
mod gears;
mod hinge;
mod lock;
mod point;
mod slider;
mod wheel;

pub use lock::Axes;

use crate::Joint;
use crate::angles::about;
use crate::joint::Sink;
use ishigaki_core::joint::{Constraint, Row};
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Pose};

/// The unit vectors at right angles to `unit` and each other: one in 2D and two in 3D.
fn across<D: Dim>(unit: D::Vector) -> impl Iterator<Item = D::Vector> {
    let first = D::perpendicular(unit);
    let second = D::Vector::from_fn(|axis| D::cross(unit, first).get(axis));
    [first, second].into_iter().take(D::AXES - 1)
}

/// How far the second anchor, at `gap` from the first, is along a `direction` that turns with the
/// first body.
fn offset_along<D: Dim>(direction: D::Vector, gap: D::Vector) -> Row<D> {
    let mut row = Row::along(direction, gap.dot(direction));
    row.angular[0] = D::cross(gap, direction);
    row
}

impl<D: Dim> Joint<D> {
    /// From the first anchor to the second.
    pub(crate) fn gap(&self, poses: &[Pose<D>; 2]) -> D::Vector {
        let [a, b] = self.anchors(*poses);
        b - a
    }

    /// Adds a row that takes a freedom away.
    #[inline]
    fn hold(&self, row: Row<D>, add: &mut Sink<'_, D>) {
        add(self.softness.soften(row));
    }

    /// Holds the anchors together.
    pub(crate) fn point_rows(&self, poses: &[Pose<D>; 2], add: &mut Sink<'_, D>) {
        let gap = self.gap(poses);
        for axis in 0..D::AXES {
            self.hold(Row::along(D::Vector::axis(axis), gap.get(axis)), add);
        }
    }

    /// Holds the second anchor on the axis, and returns its coordinate along that.
    fn line_rows(&self, poses: &[Pose<D>; 2], add: &mut Sink<'_, D>) -> Row<D> {
        let (gap, rotation) = (self.gap(poses), poses[0].rotation);
        for direction in across::<D>(self.axis) {
            self.hold(offset_along(rotation.apply(direction), gap), add);
        }
        offset_along(rotation.apply(self.axis), gap)
    }

    /// Stops the bodies from turning against each other.
    fn no_turn_rows(&self, poses: &[Pose<D>; 2], add: &mut Sink<'_, D>) {
        let error = self.turn(poses).small_turn();
        for axis in 0..D::Angular::AXES {
            let world_axis = poses[0].rotation.apply_angular(D::Angular::axis(axis));
            self.hold(Row::about(world_axis, error.get(axis)), add);
        }
    }

    /// In 3D, lets a second body that has made this `turn` go on only about `axis`.
    fn no_tilt_rows(
        &self,
        axis: D::Vector,
        turn: D::Rotation,
        first: D::Rotation,
        add: &mut Sink<'_, D>,
    ) {
        let tilt = D::cross(axis, turn.apply(axis));
        for direction in across::<D>(axis).map(about::<D>) {
            self.hold(Row::about(first.apply_angular(direction), tilt.dot(direction)), add);
        }
    }
}
