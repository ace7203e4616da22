//! The range of numbers that a world accepts. Within it, no product in a step overflows.

use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Error, Pose, RigidBody, Shape};

/// Radii and half extents, in metres.
pub(crate) const LEAST_SIZE: f32 = 1e-5;
pub(crate) const GREATEST_SIZE: f32 = 1e7;
/// Along each axis, in metres. Out there an `f32` is good to 6 cm.
pub(crate) const GREATEST_POSITION: f32 = 1e6;
/// No centre of mass is farther out, whatever its body's shapes and pose.
const FARTHEST: f32 = 4.0 * (GREATEST_SIZE + GREATEST_POSITION);
/// Along each axis, in metres a second.
pub(crate) const GREATEST_SPEED: f32 = 1e5;
/// About each axis, in radians a second.
pub(crate) const GREATEST_SPIN: f32 = 1e5;
/// Along or about each axis, in metres or radians a second squared.
const GREATEST_ACCELERATION: f32 = 1e8;
/// Along each axis, in metres a second squared.
pub(crate) const GREATEST_GRAVITY: f32 = 1e5;
/// Either way, as a multiple of gravity.
pub(crate) const GREATEST_GRAVITY_SCALE: f32 = 1e3;
/// Per second.
pub(crate) const GREATEST_DAMPING: f32 = 1e6;
/// In units to the metre.
pub(crate) const LENGTH_UNITS: [f32; 2] = [1e-3, 1e3];
pub(crate) const LEAST_MASS: f32 = 1e-12;
pub(crate) const GREATEST_MASS: f32 = 1e20;
pub(crate) const GREATEST_INERTIA: f32 = 1e36;

/// The limits for a length unit.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub unit: f32,
}

impl Limits {
    pub fn check_shape<D: Dim>(self, shape: &Shape<D>) -> Result<(), Error> {
        shape.check(LEAST_SIZE * self.unit, GREATEST_SIZE * self.unit)
    }

    pub fn check_point<V: Vector>(self, what: &'static str, point: V) -> Result<(), Error> {
        Error::check_vector(what, point, GREATEST_POSITION * self.unit)
    }

    pub fn check_velocity<V: Vector>(self, what: &'static str, velocity: V) -> Result<(), Error> {
        Error::check_vector(what, velocity, GREATEST_SPEED * self.unit)
    }

    pub fn check_distance(self, what: &'static str, distance: f32) -> Result<(), Error> {
        Error::check_range(what, distance, 0.0, GREATEST_SIZE * self.unit)
    }

    /// The pose with its rotation made exact, if it is valid.
    pub fn checked_pose<D: Dim>(self, pose: Pose<D>) -> Result<Pose<D>, Error> {
        self.check_point("position", pose.position)?;
        pose.rotation.check("rotation")?;
        Ok(Pose { position: pose.position, rotation: pose.rotation.renormalized() })
    }

    /// Passes a body whose motion, and the forces on which, are in range.
    pub fn check_body<D: Dim>(self, body: &RigidBody<D>) -> Result<(), Error> {
        use ishigaki_core::math::Inertia;
        self.check_velocity("velocity", body.velocity)?;
        Error::check_vector("angular velocity", body.angular_velocity, GREATEST_SPIN)?;
        Error::check_vector(
            "force over mass",
            body.force * body.inverse_mass,
            GREATEST_ACCELERATION * self.unit,
        )?;
        Error::check_vector(
            "torque over inertia",
            body.inverse_inertia.times(body.torque),
            GREATEST_ACCELERATION,
        )?;
        Error::check_range(
            "gravity_scale",
            body.gravity_scale,
            -GREATEST_GRAVITY_SCALE,
            GREATEST_GRAVITY_SCALE,
        )?;
        Error::check_range("linear damping", body.linear_damping, 0.0, GREATEST_DAMPING)?;
        Error::check_range("angular damping", body.angular_damping, 0.0, GREATEST_DAMPING)
    }

    /// Passes a loaded position or velocity that a world could have come to.
    pub fn checked_loaded<V: Vector>(self, what: &'static str, vector: V) -> Result<V, Error> {
        Error::check_vector(what, vector, FARTHEST * GREATEST_SPIN * self.unit).map(|()| vector)
    }

    /// Passes a body that has been loaded. A change of mass can leave one outside the range that is
    /// checked as it is set, until its next step, so this is wider.
    pub fn check_loaded<D: Dim>(self, body: &RigidBody<D>) -> Result<(), Error> {
        use ishigaki_core::math::Inertia;
        let farthest = FARTHEST * self.unit;
        let mut still = RigidBody::<D>::FIXED;
        still.gravity_scale = body.gravity_scale;
        (still.linear_damping, still.angular_damping) = (body.linear_damping, body.angular_damping);
        self.check_body(&still)?;
        body.rotation.check("rotation")?;
        Error::check_vector("position", body.center, farthest)?;
        Error::check_vector("centre of mass", body.local_center, farthest)?;
        self.checked_loaded("velocity", body.velocity)?;
        // A body that is put back along its path has its spin turned: up to √3 times as much about one axis.
        Error::check_vector("angular velocity", body.angular_velocity, 2.0 * GREATEST_SPIN)?;
        Error::check_range("mass", body.inverse_mass, 0.0, 2.0 / LEAST_MASS)?;
        let spin = body.local_inverse_inertia.times(D::Angular::splat(1.0));
        Error::check_vector("inertia", spin, f32::MAX)?;
        Error::check_vector("force", body.force, f32::MAX)?;
        Error::check_vector("torque", body.torque, f32::MAX)
    }

    /// Whether a body that has just been stepped is still in range. A NaN fails every comparison.
    #[inline]
    pub fn holds<D: Dim>(self, body: &RigidBody<D>) -> bool {
        fn within<V: Vector>(vector: V, limit: f32) -> bool {
            (0..V::AXES).all(|axis| vector.get(axis).abs() <= limit)
        }
        within(body.center, GREATEST_POSITION * self.unit)
            && within(body.velocity, GREATEST_SPEED * self.unit)
            && within(body.angular_velocity, GREATEST_SPIN)
            && body.rotation.components()[0].is_finite()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ishigaki_core::D3;
    use ishigaki_core::glam::Vec3;

    #[test]
    fn the_greatest_spin_is_loaded_whichever_way_it_is_turned() {
        let (limits, mut body) = (Limits { unit: 1.0 }, RigidBody::<D3>::FIXED);
        body.angular_velocity = Vec3::splat(GREATEST_SPIN);
        assert!(limits.holds(&body));
        body.angular_velocity = Vec3::Y * body.angular_velocity.length();
        assert_eq!(limits.check_loaded(&body), Ok(()));
    }
}
