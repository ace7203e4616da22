//! The checks on a joint's settings.

use crate::{Joint, JointKind};
use core::f32::consts::PI;
use ishigaki_core::{Dim, Error};

/// The farthest anchor and longest rod, in metres. Beyond it, `f32` cannot tell 6 cm from nothing.
const MAX_LENGTH: f32 = 1e6;
/// The shortest rod or rope, in metres. The direction of a shorter one is mostly rounding.
const MIN_LENGTH: f32 = 1e-4;
/// The greatest frequency, damping ratio and motor speed: far past what a step can resolve.
const MAX_RATE: f32 = 1e6;

/// Passes a force that is not negative. Infinity means no limit.
fn check_force(what: &'static str, force: f32) -> Result<(), Error> {
    if force == f32::INFINITY { Ok(()) } else { Error::check_range(what, force, 0.0, f32::MAX) }
}

impl<D: Dim> Joint<D> {
    pub(crate) fn has_length(&self) -> bool {
        matches!(self.kind, JointKind::Rod | JointKind::Rope)
    }

    /// Checks a joint whose anchors and length have been worked out.
    pub(crate) fn check(&self, length_unit: f32) -> Result<(), Error> {
        if self.kind == JointKind::Hinge {
            Error::check_unit("hinge axis", self.axis)?;
        } else if self.limits.is_some() || self.motor.is_some() {
            return Err(Error::unsupported("only a hinge has limits or a motor", "use a hinge"));
        }
        if self.has_target && self.kind != JointKind::Drag {
            return Err(Error::unsupported("only a drag has a target", "use a drag"));
        }
        let reach = MAX_LENGTH * length_unit;
        for anchor in self.anchors {
            Error::check_vector("joint anchor", anchor, reach)?;
        }
        if let Some(length) = self.length {
            if !self.has_length() {
                return Err(Error::unsupported("this joint has no length", "use a rod or a rope"));
            }
            // A spring may rest at no length at all.
            let shortest = if self.hertz > 0.0 { 0.0 } else { MIN_LENGTH * length_unit };
            Error::check_range("joint length", length, shortest, reach)?;
        }
        if let Some((min, max)) = self.limits {
            Error::check_range("lower limit", min, -PI, PI)?;
            Error::check_range("upper limit", max, min, PI)?;
        }
        if let Some((speed, max_torque)) = self.motor {
            Error::check_range("motor speed", speed, -MAX_RATE, MAX_RATE)?;
            check_force("motor torque", max_torque)?;
        }
        Error::check_range("hertz", self.hertz, 0.0, MAX_RATE)?;
        Error::check_range("damping ratio", self.damping, 0.0, MAX_RATE)?;
        check_force("maximum force", self.max_force)?;
        check_force("breaking force", self.breaking_force)
    }
}
