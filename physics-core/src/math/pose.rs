//! A position with a rotation.

use super::{Dim, Rotation, Vector};

/// Where something is, and how it is turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<D: Dim> {
    /// Where its origin is.
    pub position: D::Vector,
    /// How it is turned. In 2D, `.into()` gives the angle.
    pub rotation: D::Rotation,
}

impl<D: Dim> Pose<D> {
    /// At the origin, unturned.
    pub const IDENTITY: Self = Self::at(D::Vector::ZERO);

    /// At `position`, turned by an angle (2D) or a quaternion (3D).
    pub fn new(position: D::Vector, rotation: D::Orientation) -> Self {
        Self { position, rotation: rotation.into() }
    }

    /// At `position`, unturned.
    pub const fn at(position: D::Vector) -> Self {
        Self { position, rotation: D::Rotation::IDENTITY }
    }

    /// Takes a point from this frame to the world.
    #[inline]
    pub fn to_world(&self, local: D::Vector) -> D::Vector {
        self.position + self.rotation.apply(local)
    }

    /// Takes a point from the world to this frame.
    #[inline]
    pub fn to_local(&self, world: D::Vector) -> D::Vector {
        self.rotation.apply_inverse(world - self.position)
    }

    /// The world pose of something whose pose in this frame is `local`.
    #[inline]
    pub fn compose(&self, local: &Self) -> Self {
        Self {
            position: self.to_world(local.position),
            rotation: self.rotation.compose(local.rotation),
        }
    }

    /// The pose in this frame of something whose world pose is `world`.
    #[inline]
    pub fn relative(&self, world: &Self) -> Self {
        Self {
            position: self.to_local(world.position),
            rotation: self.rotation.inverted().compose(world.rotation),
        }
    }

    /// The pose a `fraction` of the way to `end`.
    pub fn blend(&self, end: &Self, fraction: f32) -> Self {
        Self {
            position: self.position + (end.position - self.position) * fraction,
            rotation: self.rotation.blend(end.rotation, fraction),
        }
    }
}

impl<D: Dim> Default for Pose<D> {
    fn default() -> Self {
        Self::IDENTITY
    }
}
