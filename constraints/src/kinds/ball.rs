//! The ball joint: a shoulder or a hip.
//!
//! Its turn is split into a *twist* about its axis, and then a *swing* of that axis.

use crate::angles::{rotation_vector, wrapped};
use crate::freedom::{TARGET_APPROACH, drive, limit};
use crate::joint::{Describe, Detail, Setting, Sink};
use crate::{Joint, JointKind};
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::joint::Row;
use ishigaki_core::math::{Rotation, Vector, atan2, max, min, recip_or_zero};
use ishigaki_core::{D3, Dim, Pose};

/// The least `1 + cos(swing)` that the twist's rate is divided by. At a swing of half a turn, the
/// twist has no meaning.
const MIN_ALIGNMENT: f32 = 0.02;
/// How far a twist may be pushed past a limit, in radians, and still be brought back to that one.
const MAX_OVERSHOOT: f32 = 0.5;
const FRICTION: u8 = 1;
const DRIVE: u8 = 2;

impl<D: Dim> Joint<D> {
    /// The twist of a ball joint that has made this `turn`, as its limits see it.
    pub(crate) fn limited_twist(&self, turn: D::Rotation) -> f32 {
        let now = self.twist(turn);
        let (Detail::Ball { twist: last, .. }, Some((least, most))) = (self.detail, self.limits)
        else {
            return now;
        };
        // Limits of ±π meet, so only the way that it came tells which one the twist has passed.
        let (followed, middle) = (last + wrapped(now - last), 0.5 * (least + most));
        if (least - MAX_OVERSHOOT..=most + MAX_OVERSHOOT).contains(&followed) {
            followed
        } else {
            // Measured from the middle of the limits, it wraps as far from both as it can.
            middle + wrapped(now - middle)
        }
    }
}

impl Joint<D3> {
    /// Pins the bodies together at `world_anchor`, with a limb along the unit vector `twist_axis`.
    /// It can have a [`swing_limit`](Self::swing_limit), [`limits`](Self::limits) on its twist and
    /// [`friction`](Self::friction). A [spring](Self::sprung) or a [`motor`](Self::motor) brings it
    /// to its [`pose`](Self::pose).
    ///
    /// In 2D, a hinge does all of that.
    pub fn ball(world_anchor: Vec3, twist_axis: Vec3) -> Self {
        let joint = Self::new(JointKind::Ball, [world_anchor; 2], Describe(Self::ball_rows));
        let detail = Detail::Ball { swing_limit: None, twist: 0.0, pose: Quat::IDENTITY };
        Self { axis: twist_axis, detail, ..joint }
    }

    /// Keeps a ball joint's axis within a cone of this half angle, in radians. At π it is free again.
    pub fn swing_limit(mut self, angle: f32) -> Self {
        match &mut self.detail {
            Detail::Ball { swing_limit, .. } => *swing_limit = Some(angle),
            _ => self.misplaced = Some(Setting::SwingOrPose),
        }
        self
    }

    /// The turn that a ball joint's spring or motor brings its second body to: from its
    /// [`reference`](Self::reference), in the frame of the first body. At first there is none.
    pub fn pose(mut self, turn: Quat) -> Self {
        match &mut self.detail {
            Detail::Ball { pose, .. } => *pose = turn,
            _ => self.misplaced = Some(Setting::SwingOrPose),
        }
        self
    }

    /// A ball joint's [`swing_limit`](Self::swing_limit).
    pub fn get_swing_limit(&self) -> Option<f32> {
        if let Detail::Ball { swing_limit, .. } = self.detail { swing_limit } else { None }
    }

    /// A ball joint's [`pose`](Self::pose).
    pub fn get_pose(&self) -> Option<Quat> {
        if let Detail::Ball { pose, .. } = self.detail { Some(pose) } else { None }
    }

    /// How far an attached ball joint's axis has swung, with its bodies at `poses`.
    pub fn swing(&self, poses: [Pose<D3>; 2]) -> Option<f32> {
        let limb = self.turn(&poses).apply(self.axis);
        (self.is_attached() && self.kind == JointKind::Ball).then(|| self.swing_to(limb).1)
    }

    /// The axis and the angle of the swing that takes the joint's axis to `limb`.
    fn swing_to(&self, limb: Vec3) -> (Vec3, f32) {
        let normal = D3::cross(self.axis, limb);
        let axis = normal.direction().unwrap_or(D3::perpendicular(self.axis));
        (axis, atan2(Vector::dot(normal, axis), Vector::dot(self.axis, limb)))
    }

    pub(crate) fn ball_rows(&self, poses: &[Pose<D3>; 2], add: &mut Sink<'_, D3>) {
        let Detail::Ball { swing_limit, pose, .. } = self.detail else { return };
        let (turn, first) = (self.turn(poses), poses[0].rotation);
        self.point_rows(poses, add);
        if self.spring.exists() || self.motor.is_some() {
            let error = first.apply(rotation_vector::<D3>(turn.compose(pose.inverted())));
            self.pose_rows(error, add);
        }
        if self.friction > 0.0 {
            for axis in Vec3::AXES {
                add(drive(Row::about(axis, 0.0), 0.0, self.friction).bundled(FRICTION));
            }
        }
        let limb = turn.apply(self.axis);
        if let Some(limits) = self.limits {
            let alignment = max(1.0 + Vector::dot(self.axis, limb), MIN_ALIGNMENT);
            let axis = first.apply((self.axis + limb) * (1.0 / alignment));
            add(limit(Row::about(axis, self.limited_twist(turn)), limits));
        }
        if let Some(most) = swing_limit {
            let (axis, swing) = self.swing_to(limb);
            add(Row::about(first.apply(axis), swing - most).bounded(f32::NEG_INFINITY, 0.0));
        }
    }

    /// The spring or the motor, for a second body that is turned by `error` from its pose.
    fn pose_rows(&self, error: Vec3, add: &mut Sink<'_, D3>) {
        for axis in Vec3::AXES {
            let row = Row::about(axis, Vector::dot(error, axis)).bundled(DRIVE);
            if let Some((speed, torque)) = self.motor {
                let rate = min(TARGET_APPROACH, speed.abs() * recip_or_zero(Vector::length(error)));
                add(drive(row, -row.error * rate, torque));
            } else {
                self.spring_row(row, add);
            }
        }
    }
}
