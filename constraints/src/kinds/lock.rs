//! Locks on single axes.

use super::offset_along;
use crate::joint::{Describe, Detail, Sink};
use crate::{Joint, JointKind};
use core::fmt;
use core::ops::BitOr;
use ishigaki_core::joint::Row;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Pose};

/// Some of a body's freedoms, for [`Joint::lock`]. Combine them with `|`, or in a constant with
/// [`union`](Self::union).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
pub struct Axes(pub(crate) u8);

impl Axes {
    /// No freedom.
    pub const NONE: Self = Self(0);
    /// Moving along x.
    pub const X: Self = Self(1);
    /// Moving along y.
    pub const Y: Self = Self(1 << 1);
    /// Moving along z, in 3D.
    pub const Z: Self = Self(1 << 2);
    /// Turning about x, in 3D.
    pub const ABOUT_X: Self = Self(1 << 3);
    /// Turning about y, in 3D.
    pub const ABOUT_Y: Self = Self(1 << 4);
    /// Turning about z, which is all turning in 2D.
    pub const ABOUT_Z: Self = Self(1 << 5);

    /// Whether it has all of `other`.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Those of both.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn along(axis: usize) -> Self {
        Self(Self::X.0 << axis)
    }

    fn about(axis: usize) -> Self {
        Self(Self::ABOUT_X.0 << axis)
    }
}

impl BitOr for Axes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl fmt::Debug for Axes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["X", "Y", "Z", "ABOUT_X", "ABOUT_Y", "ABOUT_Z"].into_iter().enumerate();
        let mut held =
            names.filter(|&(bit, _)| self.contains(Self(1 << bit))).map(|(_, name)| name);
        f.write_str(held.next().unwrap_or("NONE"))?;
        held.try_for_each(|name| write!(f, " | {name}"))
    }
}

impl<D: Dim> Joint<D> {
    /// Stops the second body's point at `world_anchor` from moving along some `axes`, and the body
    /// from turning about others. They are the world's axes as the joint is made, and then turn
    /// with the first body.
    ///
    /// ```
    /// use ishigaki_constraints::{Axes, Joint};
    /// use ishigaki_core::{D3, glam::Vec3};
    ///
    /// let upright = Joint::<D3>::lock(Vec3::ZERO, Axes::ABOUT_X | Axes::ABOUT_Z);
    /// let flat = Joint::<D3>::lock(Vec3::ZERO, Axes::Z | Axes::ABOUT_X | Axes::ABOUT_Y);
    /// ```
    pub fn lock(world_anchor: D::Vector, axes: Axes) -> Self {
        let joint = Self::new(JointKind::Lock, [world_anchor; 2], Describe(Self::lock_rows));
        Self { detail: Detail::Lock { axes, frame: D::Rotation::IDENTITY }, ..joint }
    }

    pub(crate) fn lock_rows(&self, poses: &[Pose<D>; 2], add: &mut Sink<'_, D>) {
        let Detail::Lock { axes, frame } = self.detail else { return };
        let (first, gap) = (poses[0].rotation, self.gap(poses));
        let local = |axis| frame.apply(D::Vector::axis(axis));
        for axis in (0..D::AXES).filter(|&axis| axes.contains(Axes::along(axis))) {
            self.hold(offset_along(first.apply(local(axis)), gap), add);
        }
        let locked = [0, 1, 2].map(|axis| axes.contains(Axes::about(axis)));
        let count = locked.iter().filter(|&&locked| locked).count();
        let odd_one = locked.iter().position(|&locked| locked == (count == 1)).unwrap_or(0);
        if count == D::Angular::AXES {
            self.no_turn_rows(poses, add);
        } else if D::AXES == 3 && count == 2 {
            self.no_tilt_rows(local(odd_one), self.turn(poses), first, add);
        } else if D::AXES == 3 && count == 1 {
            // Turns about the other two axes can add up to any rotation, so there is no error to
            // correct: only the spin is held.
            add(Row::about(crate::angles::about::<D>(first.apply(local(odd_one))), 0.0));
        }
    }
}
