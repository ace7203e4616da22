//! A body as a solver sees it.

use crate::math::{Inertia, Rotation, Vector, recip_or_zero};
use crate::{Dim, MassProperties, Pose};

/// The state that a solver reads and advances. A body without mass is not moved by forces or
/// contacts: it is fixed, or kinematic if it has a velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[repr(C)]
pub struct RigidBody<D: Dim> {
    // The solver loads these fields four floats at a time, and asserts their order when compiled.
    /// The body's rotation.
    pub rotation: D::Rotation,
    /// Where the centre of mass is.
    pub center: D::Vector,
    /// The velocity of the centre of mass.
    pub velocity: D::Vector,
    /// In radians a second, about the world's axes.
    pub angular_velocity: D::Angular,
    /// `1 / mass`, or 0.
    pub inverse_mass: f32,
    /// About the world's axes; [`set_rotation`](Self::set_rotation) keeps it up to date.
    pub inverse_inertia: D::Inertia,
    /// About the body's own axes.
    pub local_inverse_inertia: D::Inertia,
    /// The centre of mass in the body's own frame.
    pub local_center: D::Vector,
    /// The force on the centre of mass, gravity aside.
    pub force: D::Vector,
    /// The torque.
    pub torque: D::Angular,
    /// How much of gravity the body feels.
    pub gravity_scale: f32,
    /// The rate at which velocity decays, per second.
    pub linear_damping: f32,
    /// The rate at which angular velocity decays, per second.
    pub angular_damping: f32,
}

// What a scene gives only to within rounding, and the ramp of a kinematic body.
crate::flat!(impl[D: Dim] RigidBody<D> { inverse_mass, local_inverse_inertia, local_center, force, torque });

impl<D: Dim> RigidBody<D> {
    /// A body without mass, at rest at the origin.
    pub const FIXED: Self = Self {
        rotation: D::Rotation::IDENTITY,
        center: D::Vector::ZERO,
        velocity: D::Vector::ZERO,
        angular_velocity: D::Angular::ZERO,
        inverse_mass: 0.0,
        inverse_inertia: D::Inertia::NONE,
        local_inverse_inertia: D::Inertia::NONE,
        local_center: D::Vector::ZERO,
        force: D::Vector::ZERO,
        torque: D::Angular::ZERO,
        gravity_scale: 1.0,
        linear_damping: 0.0,
        angular_damping: 0.0,
    };

    /// A body at rest at `pose`. With [`MassProperties::NONE`] it is fixed.
    pub fn new(pose: &Pose<D>, mass: &MassProperties<D>) -> Self {
        let mut body = Self::FIXED;
        body.set_mass(pose, mass);
        body
    }

    /// Gives the body a new mass, with its origin at `pose`.
    pub fn set_mass(&mut self, pose: &Pose<D>, mass: &MassProperties<D>) {
        self.inverse_mass = recip_or_zero(mass.mass);
        self.local_inverse_inertia = mass.inertia.inverted();
        self.local_center = mass.center;
        self.set_pose(pose);
    }

    /// Puts the body's origin at `pose`.
    pub fn set_pose(&mut self, pose: &Pose<D>) {
        self.center = pose.to_world(self.local_center);
        self.set_rotation(pose.rotation);
    }

    /// Whether forces and contacts move it.
    #[inline(always)]
    pub fn is_dynamic(&self) -> bool {
        self.inverse_mass > 0.0
    }

    /// The pose of the body's own origin.
    #[inline]
    pub fn pose(&self) -> Pose<D> {
        Pose {
            position: self.center - self.rotation.apply(self.local_center),
            rotation: self.rotation,
        }
    }

    /// Turns the body about its centre of mass.
    #[inline]
    pub fn set_rotation(&mut self, rotation: D::Rotation) {
        self.rotation = rotation;
        self.inverse_inertia = self.local_inverse_inertia.rotated(rotation);
    }

    /// The velocity of the point at `arm` from the centre of mass.
    #[inline(always)]
    pub fn velocity_at(&self, arm: D::Vector) -> D::Vector {
        self.velocity + D::spin_cross(self.angular_velocity, arm)
    }

    /// The acceleration that gravity and the force would give it if nothing were in the way.
    #[inline(always)]
    pub fn free_acceleration(&self, gravity: D::Vector) -> D::Vector {
        if self.is_dynamic() {
            gravity * self.gravity_scale + self.force * self.inverse_mass
        } else {
            D::Vector::ZERO
        }
    }
}
