//! The wheel: suspension, drive, brake and steering in one joint.

use crate::angles::{about, wrapped};
use crate::freedom::{TARGET_APPROACH, drive, limit};
use crate::joint::{Describe, Detail, Setting, Sink};
use crate::{Joint, JointKind};
use ishigaki_core::glam::{Vec2, Vec3};
use ishigaki_core::joint::Row;
use ishigaki_core::math::{Rotation, Vector, atan2};
use ishigaki_core::{D2, D3, Dim, Pose};

impl Joint<D2> {
    /// Mounts the second body as a wheel on the first, with its hub at `world_hub`. It rides along
    /// the unit vector `suspension_axis` once it is [`sprung`](Self::sprung), as far as its
    /// [`limits`](Self::limits) allow. A [`motor`](Self::motor) drives it, and
    /// [`friction`](Self::friction) brakes it.
    pub fn wheel(world_hub: Vec2, suspension_axis: Vec2) -> Self {
        Self::new_wheel(world_hub, suspension_axis, suspension_axis.perp())
    }
}

impl Joint<D3> {
    /// Mounts the second body as a wheel on the first, with its hub at `world_hub`. It rides along
    /// the unit vector `suspension_axis` once it is [`sprung`](Self::sprung), as far as its
    /// [`limits`](Self::limits) allow. A [`motor`](Self::motor) drives it about the unit vector
    /// `axle`, and [`friction`](Self::friction) brakes it. It stays straight unless it is told to
    /// [`steer`](Self::steer).
    pub fn wheel(world_hub: Vec3, suspension_axis: Vec3, axle: Vec3) -> Self {
        Self::new_wheel(world_hub, suspension_axis, axle)
    }

    /// Turns a wheel about its suspension axis to `angle`, in radians within ±π, the shorter way, with at most `max_torque`.
    pub fn steer(mut self, angle: f32, max_torque: f32) -> Self {
        match &mut self.detail {
            Detail::Wheel { steering, .. } => *steering = Some((angle, max_torque)),
            _ => self.misplaced = Some(Setting::Steering),
        }
        self
    }

    /// The angle and the greatest torque that a wheel was told to [`steer`](Self::steer) with.
    pub fn get_steering(&self) -> Option<(f32, f32)> {
        if let Detail::Wheel { steering, .. } = self.detail { steering } else { None }
    }

    /// How far an attached wheel is steered, with its bodies at `poses`.
    pub fn steering_angle(&self, poses: [Pose<D3>; 2]) -> Option<f32> {
        let Detail::Wheel { axle, .. } = self.detail else { return None };
        self.is_attached().then(|| self.steered_by(axle, self.turn(&poses).apply(axle)))
    }
}

impl<D: Dim> Joint<D> {
    fn new_wheel(hub: D::Vector, axis: D::Vector, axle: D::Vector) -> Self {
        let joint = Self::new(JointKind::Wheel, [hub; 2], Describe(Self::wheel_rows));
        Self { axis, detail: Detail::Wheel { axle, steering: None }, ..joint }
    }

    /// The angle about the suspension axis from the `straight` axle to the present one.
    pub(crate) fn steered_by(&self, straight: D::Vector, axle: D::Vector) -> f32 {
        let sine = about::<D>(self.axis).dot(D::cross(straight, axle));
        atan2(sine, straight.dot(axle) - self.axis.dot(straight) * self.axis.dot(axle))
    }

    pub(crate) fn wheel_rows(&self, poses: &[Pose<D>; 2], add: &mut Sink<'_, D>) {
        let Detail::Wheel { axle: straight, steering } = self.detail else { return };
        let travel = self.line_rows(poses, add);
        let mut roll = about::<D>(straight);
        if D::AXES == 3 {
            // The axle keeps its camber. It need not be square to the suspension, so steering and
            // rolling are each measured along the part of their axis that the other cannot reach.
            let (axle, camber) = (self.turn(poses).apply(straight), self.axis.dot(straight));
            let to_world = |axis| poses[0].rotation.apply_angular(axis);
            let apart = |own: D::Vector, other: D::Vector| {
                to_world(about::<D>(own - other * camber)) * (1.0 / (1.0 - camber * camber))
            };
            let lean = self.axis.dot(axle) - camber;
            self.hold(Row::about(to_world(D::cross(axle, self.axis)), lean), add);
            let steered = Row::about(apart(self.axis, axle), self.steered_by(straight, axle));
            match steering {
                Some((angle, torque)) => {
                    add(drive(steered, wrapped(angle - steered.error) * TARGET_APPROACH, torque));
                }
                None => self.hold(steered, add),
            }
            roll = apart(axle, self.axis);
        }
        self.spring_row(travel, add);
        self.drive_rows(Row::about(roll, 0.0), None, add);
        if !self.spring.exists() {
            self.hold(travel, add);
        } else if let Some(limits) = self.limits {
            add(limit(travel, limits));
        }
    }
}
