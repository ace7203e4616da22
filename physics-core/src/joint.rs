//! The seam between joints and solvers.

use crate::{Dim, Error, Pose};

/// A joint, as a solver sees it.
pub trait Constraint<D: Dim>: Clone + Send + Sync {
    /// Checks the settings, and fixes the joint to bodies whose origins are now at `poses`.
    fn attach(&mut self, poses: [Pose<D>; 2], length_unit: f32) -> Result<(), Error>;

    /// Whether the two bodies still collide with each other.
    fn bodies_collide(&self) -> bool {
        true
    }
}

/// A joint between two bodies, with the forces that it carried in the last step.
#[derive(Clone, Debug)]
pub struct JointLink<D: Dim, J> {
    /// The indices of the two bodies.
    pub bodies: [u32; 2],
    /// The joint.
    pub joint: J,
    /// The force on the second body.
    pub force: D::Vector,
    /// The torque on the second body, about its anchor.
    pub torque: D::Angular,
    /// Set by the solver once the joint has broken.
    pub broken: bool,
}

impl<D: Dim, J> JointLink<D, J> {
    /// An attached `joint` that carries no force yet.
    pub fn new(bodies: [u32; 2], joint: J) -> Self {
        Self { bodies, joint, force: Default::default(), torque: Default::default(), broken: false }
    }
}
