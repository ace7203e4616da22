//! The checks on a joint's settings.

use crate::joint::{Detail, Setting};
use crate::{Axes, Joint, JointKind};
use core::f32::consts::PI;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Error, Pose};

/// The farthest anchor and longest rod, in metres. Beyond it, `f32` cannot tell 6 cm from nothing.
const MAX_LENGTH: f32 = 1e6;
/// The shortest rod or rope, in metres. The direction of a shorter one is mostly rounding.
const MIN_LENGTH: f32 = 1e-4;
/// The greatest frequency, damping ratio and motor speed: far past what a step can resolve.
pub(crate) const MAX_RATE: f32 = 1e6;
/// The greatest limit or target of a hinge, in radians. There `f32` still resolves 0.06°.
const MAX_ANGLE: f32 = 1e4;
/// The greatest ratio of gears or a pulley, and one over the least.
const MAX_RATIO: f32 = 1e4;
/// The cosine of the least angle, 26°, between a wheel's axle and its suspension.
const MAX_CAMBER: f32 = 0.9;

/// Passes a force that is not negative. Infinity means no limit.
fn check_force(what: &'static str, force: f32) -> Result<(), Error> {
    if force == f32::INFINITY { Ok(()) } else { Error::check_range(what, force, 0.0, f32::MAX) }
}

/// Refuses a setting that `is_set` on a kind that does not have it.
fn refuse(is_set: bool, cause: &'static str, remedy: &'static str) -> Result<(), Error> {
    if is_set { Err(Error::unsupported(cause, remedy)) } else { Ok(()) }
}

impl<D: Dim> Joint<D> {
    pub(crate) fn has_length(&self) -> bool {
        matches!(self.kind, JointKind::Rod | JointKind::Rope | JointKind::Pulley)
    }

    /// What its axis is called, if it has one.
    pub(crate) fn axis_name(&self) -> Option<&'static str> {
        match self.kind {
            JointKind::Hinge if D::AXES == 3 => Some("hinge axis"),
            JointKind::Gears if D::AXES == 3 => Some("gear axis"),
            JointKind::Slider => Some("slider axis"),
            JointKind::Wheel => Some("suspension axis"),
            JointKind::Ball => Some("twist axis"),
            _ => None,
        }
    }

    /// Checks a joint that has been taken into the frames of its bodies, and if given their `poses`.
    pub(crate) fn check(
        &self,
        poses: Option<&[Pose<D>; 2]>,
        length_unit: f32,
    ) -> Result<(), Error> {
        self.check_kind()?;
        let (shortest, reach) = (MIN_LENGTH * length_unit, MAX_LENGTH * length_unit);
        for anchor in self.anchors {
            Error::check_vector("joint anchor", anchor, reach)?;
        }
        self.rest.check("reference")?;
        Error::check_unit(self.axis_name().unwrap_or("joint axis"), self.axis)?;
        self.check_detail(poses, shortest, reach)?;
        if let Some(length) = self.length {
            // A spring may rest at no length at all.
            let shortest = if self.softness.exists() { 0.0 } else { shortest };
            Error::check_range("joint length", length, shortest, reach)?;
        }
        self.check_freedom(match self.kind {
            JointKind::Hinge => MAX_ANGLE,
            JointKind::Ball => PI,
            _ => reach,
        })?;
        self.softness.check()?;
        check_force("maximum force", self.max_force)?;
        check_force("breaking force", self.breaking_force)?;
        check_force("breaking torque", self.breaking_torque)
    }

    /// Checks that it has only the settings of its kind.
    fn check_kind(&self) -> Result<(), Error> {
        use JointKind::{Ball, Hinge, Slider, Wheel};
        if let Some(setting) = self.misplaced {
            let (cause, remedy) = match setting {
                Setting::Target => ("only a drag has a target", "use a drag, or `motor_to`"),
                Setting::Steering => ("only a wheel steers", "use a wheel"),
                Setting::SwingOrPose => ("only a ball joint has a swing or a pose", "use a ball"),
                Setting::Axle => ("only a wheel or gears have an axle", "set the axis"),
            };
            return Err(Error::unsupported(cause, remedy));
        }
        let (has_motor, has_spring) = (self.motor.is_some(), self.spring.exists());
        refuse(
            !matches!(self.kind, Hinge | Slider | Wheel | Ball)
                && (self.limits.is_some() || has_motor || has_spring || self.friction != 0.0),
            "only a hinge, slider, wheel or ball has limits, a motor, friction or a spring",
            "use one of those, or give this joint a softness",
        )?;
        refuse(
            !matches!(self.kind, Hinge | Slider) && self.motor_target.is_some(),
            "only a hinge or slider has a motor with a target",
            "steer a wheel, or give a ball joint a pose",
        )?;
        refuse(
            !matches!(self.kind, Hinge | Slider | Wheel) && self.spring_rest != 0.0,
            "only the spring of a hinge, slider or wheel has a rest position",
            "give a ball joint a pose, or a rod a length",
        )?;
        refuse(
            self.kind == Ball && has_motor && has_spring,
            "a ball joint has both a motor and a spring",
            "keep one of them",
        )?;
        refuse(
            !self.has_length() && self.length.is_some(),
            "this joint has no length",
            "use a rod or a rope",
        )
    }

    /// Checks what acts on a coordinate that can be as far as `reach` from zero.
    fn check_freedom(&self, reach: f32) -> Result<(), Error> {
        if let Some((min, max)) = self.limits {
            Error::check_range("lower limit", min, -reach, reach)?;
            Error::check_range("upper limit", max, min, reach)?;
        }
        if let Some((speed, max_torque)) = self.motor {
            Error::check_range("motor speed", speed, -MAX_RATE, MAX_RATE)?;
            check_force("motor torque", max_torque)?;
        }
        Error::check_range("motor target", self.motor_target.unwrap_or(0.0), -reach, reach)?;
        Error::check_range("spring's rest position", self.spring_rest, -reach, reach)?;
        check_force("joint friction", self.friction)?;
        self.spring.check()
    }

    fn check_detail(
        &self,
        poses: Option<&[Pose<D>; 2]>,
        shortest: f32,
        reach: f32,
    ) -> Result<(), Error> {
        if let Some(axle) = self.axle() {
            Error::check_unit("axle", axle)?;
        }
        match self.detail {
            Detail::Wheel { axle, steering } if D::AXES == 3 => {
                let (angle, torque) = steering.unwrap_or_default();
                Error::check_range("steering angle", angle, -PI, PI)?;
                check_force("steering torque", torque)?;
                let is_along = axle.dot(self.axis).abs() > MAX_CAMBER;
                refuse(is_along, "the axle lies along the suspension", "set it across")
            }
            Detail::Ball { swing_limit, pose, .. } if D::AXES == 3 => {
                Error::check_range("swing limit", swing_limit.unwrap_or(0.0), 0.0, PI)?;
                pose.check("pose")
            }
            Detail::Gears { axle, ratio, .. } => {
                Error::check_range("size of gear ratio", ratio.abs(), 1.0 / MAX_RATIO, MAX_RATIO)?;
                let is_on_axis = poses.is_some_and(|poses| {
                    self.mesh(axle, poses).iter().any(|way| way.1.length() < shortest)
                });
                refuse(is_on_axis, "one gear's centre is on the other's axis", "set them apart")
            }
            Detail::Pulley { wheels: [first, second], ratio } => {
                Error::check_range("pulley ratio", ratio, 1.0 / MAX_RATIO, MAX_RATIO)?;
                Error::check_vector("pulley wheel", first, reach)?;
                Error::check_vector("pulley wheel", second, reach)
            }
            Detail::Lock { axes, .. } => {
                refuse(axes == Axes::NONE, "a lock holds no axis", "name one, or remove the lock")?;
                let is_flat = (Axes::X | Axes::Y | Axes::ABOUT_Z).contains(axes);
                refuse(D::AXES == 2 && !is_flat, "2D has no such axis", "lock X, Y or ABOUT_Z")
            }
            _ => Ok(()),
        }
    }
}
