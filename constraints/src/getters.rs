//! Reading a joint back.

use crate::joint::Detail;
use crate::{Axes, Joint, JointKind, Spring};
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Pose};

impl<D: Dim> Joint<D> {
    /// What the joint does.
    pub fn kind(&self) -> JointKind {
        self.kind
    }

    /// The anchors in the frames of their bodies, once they are known.
    pub fn get_local_anchors(&self) -> Option<[D::Vector; 2]> {
        (self.pending.anchors == [false; 2]).then_some(self.anchors)
    }

    /// The length of a rod, rope, spring or pulley, once it is known.
    pub fn get_length(&self) -> Option<f32> {
        self.length
    }

    /// The least and the greatest [`position`](Self::position).
    pub fn get_limits(&self) -> Option<(f32, f32)> {
        self.limits
    }

    /// A motor's speed and greatest torque.
    pub fn get_motor(&self) -> Option<(f32, f32)> {
        self.motor
    }

    /// The frequency and damping ratio, if it was given a [`softness`](Self::softness).
    pub fn get_softness(&self) -> Option<(f32, f32)> {
        match self.softness {
            Spring::Hertz { hertz, damping } if hertz > 0.0 => Some((hertz, damping)),
            _ => None,
        }
    }

    /// The force at which the joint slips.
    pub fn get_max_force(&self) -> f32 {
        self.max_force
    }

    /// The force at which the joint breaks.
    pub fn get_breaking_force(&self) -> f32 {
        self.breaking_force
    }

    /// Whether the two bodies [`collide`](Self::collide) with each other.
    pub fn get_collide(&self) -> bool {
        self.collide
    }

    /// The torque at which the joint breaks.
    pub fn get_breaking_torque(&self) -> f32 {
        self.breaking_torque
    }

    /// The stiffness and viscosity, if it was given a [`stiffness`](Self::stiffness).
    pub fn get_stiffness(&self) -> Option<(f32, f32)> {
        match self.softness {
            Spring::Stiffness { stiffness, viscosity } => Some((stiffness, viscosity)),
            Spring::Hertz { .. } => None,
        }
    }

    /// The [`local_axis`](Self::local_axis), once it is known, if the joint has one.
    pub fn get_local_axis(&self) -> Option<D::Vector> {
        (self.axis_name().is_some() && !self.pending.axis).then_some(self.axis)
    }

    /// The [`local_axle`](Self::local_axle), once it is known, if the joint has one.
    pub fn get_local_axle(&self) -> Option<D::Vector> {
        self.axle().filter(|_| !self.pending.axle)
    }

    /// The [`reference`](Self::reference), once it is known.
    pub fn get_reference(&self) -> Option<D::Orientation> {
        (!self.pending.reference).then(|| self.rest.inverted().into())
    }

    /// Where a [motor](Self::motor_to) brings the joint.
    pub fn get_motor_target(&self) -> Option<f32> {
        self.motor_target
    }

    /// The [`friction`](Self::friction).
    pub fn get_friction(&self) -> f32 {
        self.friction
    }

    /// The spring with which it is [`sprung`](Self::sprung).
    pub fn get_spring(&self) -> Option<Spring> {
        self.spring.exists().then_some(self.spring)
    }

    /// Where that [rests](Self::spring_rest).
    pub fn get_spring_rest(&self) -> f32 {
        self.spring_rest
    }

    /// The ratio of gears or a pulley.
    pub fn get_ratio(&self) -> Option<f32> {
        match self.detail {
            Detail::Gears { ratio, .. } | Detail::Pulley { ratio, .. } => Some(ratio),
            _ => None,
        }
    }

    /// Where a pulley's wheels are.
    pub fn get_pulley_wheels(&self) -> Option<[D::Vector; 2]> {
        if let Detail::Pulley { wheels, .. } = self.detail { Some(wheels) } else { None }
    }

    /// What a [`lock`](Self::lock) holds.
    pub fn get_locked_axes(&self) -> Option<Axes> {
        if let Detail::Lock { axes, .. } = self.detail { Some(axes) } else { None }
    }

    /// How far an attached hinge has turned from its [`reference`](Self::reference), from −π to π,
    /// with its bodies at `poses`.
    pub fn angle(&self, poses: [Pose<D>; 2]) -> Option<f32> {
        (self.is_attached() && self.kind == JointKind::Hinge).then(|| self.twist(self.turn(&poses)))
    }

    /// What an attached joint's [`limits`](Self::limits) apply to, with its bodies at `poses`: the
    /// angle of a hinge, whole turns included; the twist of a ball joint; or how far the second
    /// anchor of a slider or wheel is along the axis from the first.
    pub fn position(&self, poses: [Pose<D>; 2]) -> Option<f32> {
        match self.kind {
            _ if !self.is_attached() => None,
            JointKind::Hinge => Some(self.wound_angle(self.turn(&poses))),
            JointKind::Ball if D::AXES == 3 => Some(self.limited_twist(self.turn(&poses))),
            JointKind::Slider | JointKind::Wheel => {
                Some(self.gap(&poses).dot(poses[0].rotation.apply(self.axis)))
            }
            _ => None,
        }
    }

    /// The axle of a wheel or the second gear, in 3D.
    pub(crate) fn axle(&self) -> Option<D::Vector> {
        match self.detail {
            Detail::Wheel { axle, .. } | Detail::Gears { axle, .. } if D::AXES == 3 => Some(axle),
            _ => None,
        }
    }
}
