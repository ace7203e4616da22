//! The settings of a joint. Each is checked when the joint is attached.

use crate::joint::{Detail, Setting};
use crate::{Joint, JointKind, Spring};
use ishigaki_core::Dim;
use ishigaki_core::math::Rotation;

impl<D: Dim> Joint<D> {
    /// Replaces the anchors with `a`, in the first body's frame, and `b`, in the second's.
    pub fn local_anchors(mut self, a: D::Vector, b: D::Vector) -> Self {
        (self.anchors, self.pending.anchors) = ([a, b], [false; 2]);
        self
    }

    /// Replaces the axis of a hinge in 3D, a slider, a suspension, a ball joint's twist or the first
    /// gear with one in the first body's frame.
    pub fn local_axis(mut self, axis: D::Vector) -> Self {
        (self.axis, self.pending.axis) = (axis, false);
        self
    }

    /// Replaces the axle of a wheel or the second gear with one in the first body's frame, as it
    /// lies when the second body is at its [`reference`](Self::reference).
    pub fn local_axle(mut self, local: D::Vector) -> Self {
        match &mut self.detail {
            Detail::Wheel { axle, .. } | Detail::Gears { axle, .. } => *axle = local,
            _ => self.misplaced = Some(Setting::Axle),
        }
        self.pending.axle = false;
        self
    }

    /// The rotation of the second body, in the frame of the first, at which the joint's angle is
    /// zero. Without it, that is how they stand when the joint is made.
    pub fn reference(mut self, rotation: D::Orientation) -> Self {
        self.rest = Into::<D::Rotation>::into(rotation).inverted();
        self.pending.reference = false;
        self
    }

    /// Where a drag pulls to. The target then moves with the first body.
    pub fn target(mut self, world_target: D::Vector) -> Self {
        (self.anchors[0], self.pending.anchors[0]) = (world_target, true);
        if self.kind != JointKind::Drag {
            self.misplaced = Some(Setting::Target);
        }
        self
    }

    /// The length of a rod, a rope or a pulley's rope, or of a spring at rest.
    pub fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Keeps the joint's [`position`](Self::position) within `min..=max`. A hinge's limits may be
    /// many turns apart; those on a ball joint's twist lie between −π and π.
    pub fn limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some((min, max)), ..self }
    }

    /// Takes the [`limits`](Self::limits) off again.
    pub fn without_limits(self) -> Self {
        Self { limits: None, ..self }
    }

    /// Turns the second body of a hinge or wheel at `speed` radians a second against the first, with
    /// at most `max_torque`. At a speed of 0 it is a brake, and with no torque it is off.
    ///
    /// For a slider they are a speed in m/s and a force. A ball joint turns to its pose at up to
    /// `speed`.
    pub fn motor(self, speed: f32, max_torque: f32) -> Self {
        Self { motor: Some((speed, max_torque)), motor_target: None, ..self }
    }

    /// Brings a hinge or slider to the [`position`](Self::position) `target` and holds it there,
    /// at up to `max_speed`, and with at most `max_torque`, which for a slider is a force. The sign of
    /// `max_speed` is ignored.
    pub fn motor_to(self, target: f32, max_speed: f32, max_torque: f32) -> Self {
        Self { motor_target: Some(target), ..self.motor(max_speed, max_torque) }
    }

    /// Takes the [`motor`](Self::motor) off again.
    pub fn without_motor(self) -> Self {
        Self { motor: None, motor_target: None, ..self }
    }

    /// Dry friction: the torque that it takes to turn a hinge, wheel or ball joint, or the force to
    /// move a slider.
    pub fn friction(self, torque: f32) -> Self {
        Self { friction: torque, ..self }
    }

    /// Puts a spring on the [`position`](Self::position) of a hinge, slider or wheel, or on the
    /// whole turn of a ball joint.
    pub fn sprung(self, spring: Spring) -> Self {
        Self { spring, ..self }
    }

    /// The [`position`](Self::position) at which the spring of a hinge, slider or wheel rests. It is
    /// 0 by default.
    pub fn spring_rest(self, position: f32) -> Self {
        Self { spring_rest: position, ..self }
    }

    /// Makes the joint a spring that swings `hertz` times a second, whatever the bodies weigh. A
    /// `damping` ratio of 1 is the least that does not overshoot. At 0 Hz the joint is rigid again.
    pub fn softness(self, hertz: f32, damping: f32) -> Self {
        Self { softness: Spring::hertz(hertz, damping), ..self }
    }

    /// As [`softness`](Self::softness), but in the units of [`Spring::stiffness`].
    pub fn stiffness(self, stiffness: f32, viscosity: f32) -> Self {
        Self { softness: Spring::stiffness(stiffness, viscosity), ..self }
    }

    /// Makes the joint slip rather than carry more than `force`. Infinite by default.
    pub fn max_force(self, force: f32) -> Self {
        Self { max_force: force, ..self }
    }

    /// Makes the joint break once it carries `force`. Infinite by default.
    pub fn breaking_force(self, force: f32) -> Self {
        Self { breaking_force: force, ..self }
    }

    /// Makes the joint break once it carries `torque`, about its anchor. Infinite by default.
    pub fn breaking_torque(self, torque: f32) -> Self {
        Self { breaking_torque: torque, ..self }
    }

    /// Whether the two bodies collide with each other, as they do by default.
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }
}
