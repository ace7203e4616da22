//! The dimension, as a type.

use super::{Inertia, Rot2, Rotation, Symmetric3, Vector, sqrt};
use crate::sealed::Sealed;
use core::fmt::Debug;
use glam::{Quat, Vec2, Vec3};

/// The plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct D2;

/// Space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct D3;

/// [`D2`] or [`D3`]: the types and the few products in which they differ.
pub trait Dim: Sealed + Copy + Debug + Default + PartialEq + Send + Sync + 'static {
    /// 2 or 3.
    const AXES: usize;
    /// A position, velocity or force: `Vec2` or `Vec3`.
    type Vector: Vector;
    /// An angular velocity, a torque or a small turn: `f32` or `Vec3`.
    type Angular: Vector;
    /// A rotation as the engine computes with it: [`Rot2`] or `Quat`.
    type Rotation: Rotation<Self>;
    /// A rotation as a user gives and reads it: an angle in radians, or a `Quat`.
    type Orientation: Copy
        + Debug
        + PartialEq
        + Send
        + Sync
        + From<Self::Rotation>
        + Into<Self::Rotation>;
    /// A moment of inertia, or its inverse: `f32` or [`Symmetric3`].
    type Inertia: Inertia<Self>;
    /// One `T` for each point that a manifold can have: `[T; 2]` or `[T; 4]`.
    #[doc(hidden)]
    type Points<T: Copy + Debug + Send + Sync>: Points<T>;
    /// One `T` for each axis of rotation: `[T; 1]` or `[T; 3]`.
    #[doc(hidden)]
    type PerSpinAxis<T: Copy + Debug + Send + Sync>: Points<T>;
    /// `Two` in 2D and `Three` in 3D.
    #[doc(hidden)]
    type Either<Two: Copy + Send + Sync, Three: Copy + Send + Sync>: Copy + Send + Sync;

    /// `a × b`: the torque of a force `b` on an arm `a`.
    fn cross(a: Self::Vector, b: Self::Vector) -> Self::Angular;

    /// `spin × arm`: the velocity of the tip of `arm`.
    fn spin_cross(spin: Self::Angular, arm: Self::Vector) -> Self::Vector;

    /// Some unit vector at right angles to `unit`.
    fn perpendicular(unit: Self::Vector) -> Self::Vector;

    /// Calls the half of `P` that is written for this dimension.
    #[doc(hidden)]
    fn specialize<P: PerDim>(input: P::Input<Self>) -> P::Output<Self>;
}

/// A function that is written, or compiled, once for each dimension.
#[doc(hidden)]
pub trait PerDim {
    type Input<D: Dim>;
    type Output<D: Dim>;
    fn d2(input: Self::Input<D2>) -> Self::Output<D2>;
    fn d3(input: Self::Input<D3>) -> Self::Output<D3>;
}

/// An array whose length depends on the dimension.
#[doc(hidden)]
pub trait Points<T>: Copy + Debug + Send + Sync + AsRef<[T]> + AsMut<[T]> {
    fn filled(value: T) -> Self;
}

impl<T: Copy + Debug + Send + Sync, const N: usize> Points<T> for [T; N] {
    #[inline(always)]
    fn filled(value: T) -> Self {
        [value; N]
    }
}

impl Sealed for D2 {}
impl Dim for D2 {
    const AXES: usize = 2;
    type Vector = Vec2;
    type Angular = f32;
    type Rotation = Rot2;
    type Orientation = f32;
    type Inertia = f32;
    type Points<T: Copy + Debug + Send + Sync> = [T; 2];
    type PerSpinAxis<T: Copy + Debug + Send + Sync> = [T; 1];
    type Either<Two: Copy + Send + Sync, Three: Copy + Send + Sync> = Two;

    #[inline(always)]
    fn cross(a: Vec2, b: Vec2) -> f32 {
        a.x * b.y - a.y * b.x
    }

    #[inline(always)]
    fn spin_cross(spin: f32, arm: Vec2) -> Vec2 {
        arm.perp() * spin
    }

    #[inline(always)]
    fn perpendicular(unit: Vec2) -> Vec2 {
        unit.perp()
    }

    #[inline(always)]
    fn specialize<P: PerDim>(input: P::Input<Self>) -> P::Output<Self> {
        P::d2(input)
    }
}

impl Sealed for D3 {}
impl Dim for D3 {
    const AXES: usize = 3;
    type Vector = Vec3;
    type Angular = Vec3;
    type Rotation = Quat;
    type Orientation = Quat;
    type Inertia = Symmetric3;
    type Points<T: Copy + Debug + Send + Sync> = [T; 4];
    type PerSpinAxis<T: Copy + Debug + Send + Sync> = [T; 3];
    type Either<Two: Copy + Send + Sync, Three: Copy + Send + Sync> = Three;

    #[inline(always)]
    fn cross(a: Vec3, b: Vec3) -> Vec3 {
        a.cross(b)
    }

    #[inline(always)]
    fn spin_cross(spin: Vec3, arm: Vec3) -> Vec3 {
        spin.cross(arm)
    }

    #[inline]
    fn perpendicular(unit: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = unit;
        // Drop z or x, whichever is sure to leave a long vector.
        let across = if x.abs() > 0.5 { Vec3::new(y, -x, 0.0) } else { Vec3::new(0.0, z, -y) };
        across / sqrt(across.dot(across))
    }

    #[inline(always)]
    fn specialize<P: PerDim>(input: P::Input<Self>) -> P::Output<Self> {
        P::d3(input)
    }
}
