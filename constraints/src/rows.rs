//! Each kind of joint, as rows for a solver.

use crate::{Joint, JointKind};
use core::f32::consts::{PI, TAU};
use ishigaki_core::joint::{Constraint, Row};
use ishigaki_core::math::{Rotation, Vector, atan2, clamp, max, recip_or_zero};
use ishigaki_core::{Dim, Error, Pose};

/// A motor's top speed for each radian that is left to a limit, in 1/s. In the longest substep,
/// 1/120 s, it then goes no further than the limit, so even a strong motor does not fight it.
const MOTOR_APPROACH: f32 = 120.0;

/// Brings an angle from within ±3π to within ±π.
fn wrapped(angle: f32) -> f32 {
    if angle.abs() > PI { angle - TAU.copysign(angle) } else { angle }
}

/// In 3D, where directions and axes are the same type, takes one for the other.
fn recast<A: Vector, B: Vector>(vector: A) -> B {
    B::from_fn(|axis| vector.get(axis))
}

impl<D: Dim> Joint<D> {
    /// How the second body has turned since the two were joined, in the frame of the first.
    pub(crate) fn turn(&self, [a, b]: &[Pose<D>; 2]) -> D::Rotation {
        a.rotation.inverted().compose(b.rotation).compose(self.rest)
    }

    /// The angle of `turn` about a hinge's axis.
    pub(crate) fn twist(&self, turn: D::Rotation) -> f32 {
        let parts = turn.components();
        if D::AXES == 2 {
            return atan2(parts[1], parts[0]);
        }
        wrapped(2.0 * atan2(self.axis.dot(D::Angular::from_fn(|axis| parts[axis])), parts[3]))
    }

    /// The one row of a rod or rope whose second anchor is at `gap` from its first.
    fn distance_row(&self, gap: D::Vector, length: f32) -> Row<D> {
        let direction = gap.direction().unwrap_or(D::Vector::axis(0));
        let distance = gap.dot(direction);
        let push = if self.kind == JointKind::Rope { 0.0 } else { f32::INFINITY };
        Row::along(direction, distance - length)
            .bounded(f32::NEG_INFINITY, push)
            .curved(if self.hertz > 0.0 { 0.0 } else { recip_or_zero(max(distance, length)) })
    }

    /// A hinge's angle from the middle of its limits, and how far it may turn either way. Measured
    /// from there, the angle wraps as far from both limits as it can.
    fn angle_and_half_range(&self, turn: D::Rotation, (min, max): (f32, f32)) -> (f32, f32) {
        (wrapped(self.twist(turn) - 0.5 * (min + max)), 0.5 * (max - min))
    }

    /// A one-sided row for whichever limit is nearer. If the limits are equal, it is two-sided.
    fn limit_row(axis: D::Angular, (angle, half_range): (f32, f32)) -> Row<D> {
        let back = if half_range > 0.0 { 0.0 } else { f32::INFINITY };
        if angle < 0.0 {
            Row::about(axis, angle + half_range).bounded(-back, f32::INFINITY)
        } else {
            Row::about(axis, angle - half_range).bounded(f32::NEG_INFINITY, back)
        }
    }
}

impl<D: Dim> Constraint<D> for Joint<D> {
    fn attach(&mut self, poses: [Pose<D>; 2], length_unit: f32) -> Result<(), Error> {
        let mut joint = Self { in_world: [false; 2], attached: true, ..*self };
        for ((anchor, pose), in_world) in joint.anchors.iter_mut().zip(&poses).zip(self.in_world) {
            if in_world {
                *anchor = pose.to_local(*anchor);
            }
        }
        if !self.attached {
            joint.axis = poses[0].rotation.inverted().apply_angular(self.axis);
            joint.rest = poses[1].rotation.inverted().compose(poses[0].rotation);
        }
        if joint.has_length() && joint.length.is_none() {
            let [a, b] = joint.anchors(poses);
            joint.length = Some((b - a).length());
        }
        joint.check(length_unit)?;
        *self = joint;
        Ok(())
    }

    fn rows(&self, poses: [Pose<D>; 2], mut add: impl FnMut(Row<D>)) {
        let [a, b] = self.anchors(poses);
        let mut add_soft = |row: Row<D>| add(row.soft(self.hertz, self.damping));
        if let Some(length) = self.length {
            return add_soft(self.distance_row(b - a, length));
        }
        // Every other joint holds its anchors together, with one row for each axis.
        for axis in 0..D::AXES {
            add_soft(Row::along(D::Vector::axis(axis), (b - a).get(axis)));
        }
        let to_world = |axis| poses[0].rotation.apply_angular(axis);
        if self.kind == JointKind::Weld {
            let error = self.turn(&poses).small_turn();
            for axis in 0..D::Angular::AXES {
                add_soft(Row::about(to_world(D::Angular::axis(axis)), error.get(axis)));
            }
        } else if self.kind == JointKind::Hinge {
            let turn = self.turn(&poses);
            if D::AXES == 3 {
                // Two rows keep the bodies' axes aligned. The motor and the limit act about the
                // third.
                let own: D::Vector = recast(self.axis);
                let (tilt, across) = (D::cross(own, turn.apply(own)), D::perpendicular(own));
                for axis in [recast(across), D::cross(own, across)] {
                    add_soft(Row::about(to_world(axis), tilt.dot(axis)));
                }
            }
            let axis = to_world(self.axis);
            let limited = self.limits.map(|limits| self.angle_and_half_range(turn, limits));
            if let Some((mut speed, torque)) = self.motor {
                if let Some((angle, half_range)) = limited {
                    let [back, on] = [max(half_range + angle, 0.0), max(half_range - angle, 0.0)];
                    speed = clamp(speed, -back * MOTOR_APPROACH, on * MOTOR_APPROACH);
                }
                add(Row::about(axis, 0.0).driven(speed).bounded(-torque, torque));
            }
            if let Some(limited) = limited {
                add(Self::limit_row(axis, limited));
            }
        }
    }

    #[inline]
    fn anchors(&self, poses: [Pose<D>; 2]) -> [D::Vector; 2] {
        let place = |side: usize| {
            let anchor = self.anchors[side];
            if self.in_world[side] { anchor } else { poses[side].to_world(anchor) }
        };
        [place(0), place(1)]
    }

    fn bodies_collide(&self) -> bool {
        self.collide
    }

    fn is_driving(&self) -> bool {
        self.kind == JointKind::Drag
            || self.motor.is_some_and(|(speed, torque)| speed != 0.0 && torque > 0.0)
    }

    fn slips_at(&self) -> f32 {
        self.max_force
    }

    fn breaks_at(&self) -> f32 {
        self.breaking_force
    }

    #[inline]
    fn as_pivot(&self) -> Option<[D::Vector; 2]> {
        let turns_freely = match self.kind {
            JointKind::Hinge => D::AXES == 2 && self.limits.is_none() && self.motor.is_none(),
            kind => kind == JointKind::Point,
        };
        let is_rigid = self.hertz == 0.0
            && self.max_force == f32::INFINITY
            && self.breaking_force == f32::INFINITY;
        (turns_freely && is_rigid).then_some(self.anchors)
    }
}
