//! Moments of inertia: a number in 2D, a symmetric matrix in 3D.

use super::{D2, D3, Dim, Rot2, Rotation, recip_or_zero};
use crate::sealed::Sealed;
use core::fmt::Debug;
use core::ops::{Add, Mul};
use glam::{Quat, Vec2, Vec3};

/// A moment of inertia or its inverse: `f32` or [`Symmetric3`].
pub trait Inertia<D: Dim>:
    Sealed
    + crate::flat::Flat
    + Copy
    + Debug
    + PartialEq
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Mul<f32, Output = Self>
{
    /// No inertia; as an inverse, a body that cannot turn.
    const NONE: Self;

    /// The same inertia about every axis.
    fn uniform(inertia: f32) -> Self;

    /// Of a body whose principal second moments `∫x² dm`, `∫y² dm` and so on are `spread`.
    fn from_spread(spread: D::Vector) -> Self;

    /// Of a unit mass at `offset`: the term of the parallel-axis theorem.
    fn of_point(offset: D::Vector) -> Self;

    /// From its product with each axis.
    #[doc(hidden)]
    fn from_columns(column: impl Fn(usize) -> D::Angular) -> Self;

    /// The product with an angular velocity, or for an inverse, with an angular impulse.
    fn times(&self, angular: D::Angular) -> D::Angular;

    /// The same body's inertia after a rotation: `R I Rᵀ`.
    fn rotated(&self, rotation: D::Rotation) -> Self;

    /// The inverse, or [`NONE`](Self::NONE) if there is none.
    fn inverted(&self) -> Self;

    /// Whether it is the same about every axis.
    fn is_uniform(&self) -> bool;
}

impl Inertia<D2> for f32 {
    const NONE: Self = 0.0;

    #[inline(always)]
    fn uniform(inertia: f32) -> f32 {
        inertia
    }

    #[inline(always)]
    fn from_spread(spread: Vec2) -> f32 {
        spread.x + spread.y
    }

    #[inline(always)]
    fn of_point(offset: Vec2) -> f32 {
        offset.dot(offset)
    }

    #[inline(always)]
    fn from_columns(column: impl Fn(usize) -> f32) -> f32 {
        column(0)
    }

    #[inline(always)]
    fn times(&self, angular: f32) -> f32 {
        self * angular
    }

    #[inline(always)]
    fn rotated(&self, _: Rot2) -> f32 {
        *self
    }

    #[inline(always)]
    fn inverted(&self) -> f32 {
        recip_or_zero(*self)
    }

    #[inline(always)]
    fn is_uniform(&self) -> bool {
        true
    }
}

/// A symmetric 3 × 3 matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Symmetric3 {
    /// The entries xx, yy and zz.
    pub diagonal: Vec3,
    /// The entries yz, zx and xy.
    pub mixed: Vec3,
}

impl Add for Symmetric3 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { diagonal: self.diagonal + other.diagonal, mixed: self.mixed + other.mixed }
    }
}

impl Mul<f32> for Symmetric3 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32) -> Self {
        Self { diagonal: self.diagonal * scale, mixed: self.mixed * scale }
    }
}

impl Sealed for Symmetric3 {}
impl Inertia<D3> for Symmetric3 {
    const NONE: Self = Self { diagonal: Vec3::ZERO, mixed: Vec3::ZERO };

    #[inline(always)]
    fn uniform(inertia: f32) -> Self {
        Self { diagonal: Vec3::splat(inertia), mixed: Vec3::ZERO }
    }

    #[inline]
    fn from_spread(Vec3 { x, y, z }: Vec3) -> Self {
        Self { diagonal: Vec3::new(y + z, z + x, x + y), mixed: Vec3::ZERO }
    }

    #[inline]
    fn of_point(o: Vec3) -> Self {
        Self { mixed: -Vec3::new(o.y * o.z, o.z * o.x, o.x * o.y), ..Self::from_spread(o * o) }
    }

    #[inline(always)]
    fn from_columns(column: impl Fn(usize) -> Vec3) -> Self {
        let (x, y, z) = (column(0), column(1), column(2));
        Self { diagonal: Vec3::new(x.x, y.y, z.z), mixed: Vec3::new(y.z, x.z, x.y) }
    }

    #[inline]
    fn times(&self, v: Vec3) -> Vec3 {
        let (d, m) = (self.diagonal, self.mixed);
        Vec3::new(
            d.x * v.x + m.z * v.y + m.y * v.z,
            m.z * v.x + d.y * v.y + m.x * v.z,
            m.y * v.x + m.x * v.y + d.z * v.z,
        )
    }

    #[inline]
    fn rotated(&self, rotation: Quat) -> Self {
        if self.is_uniform() {
            return *self;
        }
        let [x, y, z] = rotation.inverted().axes();
        let (ix, iy, iz) = (self.times(x), self.times(y), self.times(z));
        Self {
            diagonal: Vec3::new(x.dot(ix), y.dot(iy), z.dot(iz)),
            mixed: Vec3::new(y.dot(iz), z.dot(ix), x.dot(iy)),
        }
    }

    fn inverted(&self) -> Self {
        // Scaled to a trace of 1 first, or the determinant of a tiny or huge body would underflow
        // or overflow.
        let scale = recip_or_zero(self.diagonal.x + self.diagonal.y + self.diagonal.z);
        let Self { diagonal: d, mixed: m } = *self * scale;
        let cofactors = Self {
            diagonal: Vec3::new(
                d.y * d.z - m.x * m.x,
                d.z * d.x - m.y * m.y,
                d.x * d.y - m.z * m.z,
            ),
            mixed: Vec3::new(m.y * m.z - d.x * m.x, m.z * m.x - d.y * m.y, m.x * m.y - d.z * m.z),
        };
        let determinant =
            d.x * cofactors.diagonal.x + m.z * cofactors.mixed.z + m.y * cofactors.mixed.y;
        cofactors * recip_or_zero(determinant) * scale
    }

    #[inline(always)]
    fn is_uniform(&self) -> bool {
        self.diagonal.x == self.diagonal.y
            && self.diagonal.y == self.diagonal.z
            && self.mixed == Vec3::ZERO
    }
}
