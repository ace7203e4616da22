//! The interface between joints and solvers. A joint is two anchors and a few [`Row`]s, each of
//! which removes one degree of freedom.
//!
//! ```
//! use ishigaki_core::joint::{Constraint, Row};
//! use ishigaki_core::{D2, Error, Pose, glam::Vec2};
//!
//! /// Keeps two bodies at the same height.
//! #[derive(Clone)]
//! struct Level;
//!
//! impl Constraint<D2> for Level {
//!     fn attach(&mut self, _: [Pose<D2>; 2], _: f32) -> Result<(), Error> {
//!         Ok(())
//!     }
//!
//!     fn rows(&self, [a, b]: [Pose<D2>; 2], mut add: impl FnMut(Row<D2>)) {
//!         add(Row::along(Vec2::Y, b.position.y - a.position.y));
//!     }
//! }
//! ```

use crate::math::{Points, Vector};
use crate::{Dim, Error, Pose};

/// A joint, as a solver sees it.
///
/// To keep precision far from the origin, a solver may move both `poses` by the same offset. So
/// after [`attach`](Self::attach), a joint must hold its points in the frames of its bodies,
/// unless it [says otherwise](Self::uses_world_frame).
pub trait Constraint<D: Dim>: Clone + Send + Sync {
    /// Checks the settings, and fixes the joint to bodies whose origins are now at `poses`.
    /// Attaching a joint again must not move what is already fixed.
    fn attach(&mut self, poses: [Pose<D>; 2], length_unit: f32) -> Result<(), Error>;

    /// Passes the joint's rows to `add`, in the same order every time: at most 6 in 2D and 11 in 3D.
    /// A solver also asks for them at poses a little ahead and behind, to see how they curve.
    fn rows(&self, poses: [Pose<D>; 2], add: impl FnMut(Row<D>));

    /// How many rows it has, if that is the same at every pose. It saves a solver time and room.
    fn row_count(&self) -> Option<usize> {
        None
    }

    /// Tells the joint that its bodies have moved on to `poses`, so that it can count whole turns.
    fn follow(&mut self, poses: [Pose<D>; 2]) {
        let _ = poses;
    }

    /// Whether it holds points in the world's frame, as a pulley does. It then gets the true poses.
    fn uses_world_frame(&self) -> bool {
        false
    }

    /// Where the joint's force acts on each body. By default, at the origins.
    fn anchors(&self, poses: [Pose<D>; 2]) -> [D::Vector; 2] {
        [poses[0].position, poses[1].position]
    }

    /// Whether the two bodies still collide with each other.
    fn bodies_collide(&self) -> bool {
        true
    }

    /// Whether it drives its bodies, as a motor does, so that they must stay awake.
    fn is_driving(&self) -> bool {
        false
    }

    /// The force at which the joint slips.
    fn slips_at(&self) -> f32 {
        f32::INFINITY
    }

    /// The force at which the joint breaks.
    fn breaks_at(&self) -> f32 {
        f32::INFINITY
    }

    /// The torque at which the joint breaks.
    fn breaks_at_torque(&self) -> f32 {
        f32::INFINITY
    }

    /// The anchors in the frames of their bodies, if all that the joint does is hold them rigidly
    /// together, with any force. A solver may then take a faster route than [`rows`](Self::rows).
    fn as_pivot(&self) -> Option<[D::Vector; 2]> {
        None
    }
}

/// A scalar constraint: one number, the `error`, that a joint holds at zero. `linear` and `angular`
/// are its Jacobian, so the error changes at the rate
///
/// ```text
/// linear · (velocity of anchor 1 − velocity of anchor 0) + angular[1] · spin 1 − angular[0] · spin 0
///     + external · velocity of anchor 0
/// ```
///
/// A positive force, or torque, makes the error grow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row<D: Dim> {
    /// The direction of the force on the second body.
    pub linear: D::Vector,
    /// The axis of the torque on each body; the first body's acts in the opposite sense.
    pub angular: [D::Angular; 2],
    /// How far the joint is from where it should be, as a length or in radians.
    pub error: f32,
    /// The rate to drive at.
    pub speed: f32,
    /// The least and the greatest force, or torque. They must have 0 between them.
    pub bounds: [f32; 2],
    /// The frequency at which it springs back, or 0 if it is rigid.
    pub hertz: f32,
    /// The damping ratio of that spring.
    pub damping: f32,
    /// One over the radius of the arc on which the row lets the anchors pass each other.
    pub curvature: f32,
    /// The sum of the forces on the two bodies, for a unit force: zero unless the world takes part.
    pub external: D::Vector,
    /// The stiffness of its spring, in N/m or N m/rad, if that is not given by `hertz`.
    pub stiffness: f32,
    /// The damping of that spring, in N s/m or N m s/rad.
    pub viscosity: f32,
    /// Whether `hertz` is that of bodies that swing about the anchors, and not about their centres.
    pub swings: bool,
    /// See [`bundled`](Self::bundled). It is 0 for a row on its own.
    pub bundle: u8,
}

impl<D: Dim> Row<D> {
    /// Stops the anchors from moving apart along `direction`.
    #[inline]
    pub fn along(direction: D::Vector, error: f32) -> Self {
        Self { linear: direction, ..Self::about(D::Angular::ZERO, error) }
    }

    /// Stops the bodies from turning against each other about `axis`, which in 2D is 1.
    #[inline]
    pub fn about(axis: D::Angular, error: f32) -> Self {
        Self::geared([axis; 2], error)
    }

    /// Keeps `axes[0] · spin 0` equal to `axes[1] · spin 1`, as a pair of gears does.
    #[inline]
    pub fn geared(axes: [D::Angular; 2], error: f32) -> Self {
        Self {
            linear: D::Vector::ZERO,
            angular: axes,
            error,
            speed: 0.0,
            bounds: [f32::NEG_INFINITY, f32::INFINITY],
            hertz: 0.0,
            damping: 0.0,
            curvature: 0.0,
            external: D::Vector::ZERO,
            stiffness: 0.0,
            viscosity: 0.0,
            swings: false,
            bundle: 0,
        }
    }

    /// Pushes each body along its own direction, as a rope over a pulley does. The error changes at
    /// the sum of each direction times its anchor's velocity.
    #[inline]
    pub fn along_each(directions: [D::Vector; 2], error: f32) -> Self {
        Self { external: directions[0] + directions[1], ..Self::along(directions[1], error) }
    }

    /// Limits the force. With a `min` of 0 the row only keeps its error from falling below zero,
    /// and with a `max` of 0 from rising above it.
    #[inline]
    #[must_use]
    pub fn bounded(self, min: f32, max: f32) -> Self {
        Self { bounds: [min, max], ..self }
    }

    /// Makes the row a motor that runs at `speed`.
    #[inline]
    #[must_use]
    pub fn driven(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Makes the row a spring. A damping ratio of 1 is the least that does not overshoot.
    #[inline]
    #[must_use]
    pub fn soft(self, hertz: f32, damping: f32) -> Self {
        Self { hertz, damping, ..self }
    }

    /// Makes the row a spring whose force is `−stiffness × error − viscosity × rate`.
    #[inline]
    #[must_use]
    pub fn sprung(self, stiffness: f32, viscosity: f32) -> Self {
        Self { stiffness, viscosity, ..self }
    }

    /// Makes the row one component of a vector, such as the friction of a ball joint. The others
    /// are the rows next to it with the same `bundle`, which is not 0. The upper bound then limits
    /// the length of the vector, and a spring is as stiff in every direction.
    #[inline]
    #[must_use]
    pub fn bundled(self, bundle: u8) -> Self {
        Self { bundle, ..self }
    }

    /// Says that the anchors swing round each other at a radius of `1 / curvature`.
    #[inline]
    #[must_use]
    pub fn curved(self, curvature: f32) -> Self {
        Self { curvature, ..self }
    }
}

/// The most rows that a joint can have.
#[doc(hidden)]
pub const fn most_rows<D: Dim>() -> usize {
    if D::AXES == 2 { 6 } else { 11 }
}

/// A force for each row that a joint can have.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct RowForces<D: Dim>(D::Points<[f32; 3]>);

impl<D: Dim> RowForces<D> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self(Points::filled([0.0; 3]))
    }
}

impl<D: Dim> core::ops::Deref for RowForces<D> {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        self.0.as_ref().as_flattened()
    }
}

impl<D: Dim> core::ops::DerefMut for RowForces<D> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        self.0.as_mut().as_flattened_mut()
    }
}

/// A joint between two bodies, with the forces that it carried in the last step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JointLink<D: Dim, J> {
    /// The indices of the two bodies. One that is out of range stands for the world itself, which
    /// is fixed at [`Pose::IDENTITY`].
    pub bodies: [u32; 2],
    /// The joint.
    pub joint: J,
    /// The force on the second body.
    pub force: D::Vector,
    /// The torque on the second body, about its anchor.
    pub torque: D::Angular,
    /// Set by the solver once the joint has broken.
    pub broken: bool,
    /// The force of each row as the last step ended, for the warm start.
    #[doc(hidden)]
    pub row_forces: RowForces<D>,
    /// The force times the square of the substep, for which the last step raised the bodies'
    /// inertia.
    #[doc(hidden)]
    pub steadied_for: f32,
    /// The widest that it opened in the last step, in metres; an angle counts at an arm of 0.3 m.
    /// It is 0 unless the solver could narrow that with shorter substeps.
    #[doc(hidden)]
    pub gap: f32,
}

crate::flat!(impl[D: Dim, J] JointLink<D, J> { force, torque, steadied_for, gap } { row_forces } { broken });

impl<D: Dim, J> JointLink<D, J> {
    /// An attached `joint` that carries no force yet.
    pub fn new(bodies: [u32; 2], joint: J) -> Self {
        Self {
            bodies,
            joint,
            force: D::Vector::ZERO,
            torque: D::Angular::ZERO,
            broken: false,
            row_forces: RowForces::zero(),
            steadied_for: 0.0,
            gap: 0.0,
        }
    }
}
