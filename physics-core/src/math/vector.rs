//! One trait over `f32`, `Vec2` and `Vec3`.

use super::{max, min, sqrt};
use crate::sealed::Sealed;
use core::fmt::Debug;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use glam::{Vec2, Vec3};

/// A shorter vector has no direction: its squared length is close to underflowing.
const MIN_LENGTH: f32 = 1e-15;

/// `Vec2`, `Vec3`, or the `f32` that is a spin in the plane. `*` of two vectors is by component.
pub trait Vector:
    Sealed
    + crate::flat::Flat
    + Copy
    + Debug
    + Default
    + PartialEq
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + Mul<Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
{
    /// The number of components.
    const AXES: usize;
    /// All zeros.
    const ZERO: Self;

    /// Builds a vector from its components, by axis.
    fn from_fn(component: impl FnMut(usize) -> f32) -> Self;

    /// One component; 0 beyond the last axis.
    fn get(self, axis: usize) -> f32;

    /// Combines the components, from x on.
    fn fold(self, combine: impl Fn(f32, f32) -> f32) -> f32;

    /// Combines two vectors by component.
    fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self;

    /// The same value on every axis.
    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::from_fn(|_| value)
    }

    /// The unit vector along an axis.
    #[inline(always)]
    fn axis(axis: usize) -> Self {
        Self::from_fn(|i| if i == axis { 1.0 } else { 0.0 })
    }

    /// The dot product.
    #[inline(always)]
    fn dot(self, other: Self) -> f32 {
        (self * other).fold(|a, b| a + b)
    }

    /// The length, squared.
    #[inline(always)]
    fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The length.
    #[inline(always)]
    fn length(self) -> f32 {
        if Self::AXES == 1 { self.get(0).abs() } else { sqrt(self.length_squared()) }
    }

    /// The unit vector in this direction, unless the vector is too short to have one.
    #[inline]
    fn direction(self) -> Option<Self> {
        let length = Vector::length(self);
        (length > MIN_LENGTH).then(|| self / length)
    }

    /// The absolute value of each component.
    #[inline(always)]
    fn abs(self) -> Self {
        self.zip(self, |a, _| a.abs())
    }

    /// The lesser of each component.
    #[inline(always)]
    fn lower(self, other: Self) -> Self {
        self.zip(other, min)
    }

    /// The greater of each component.
    #[inline(always)]
    fn upper(self, other: Self) -> Self {
        self.zip(other, max)
    }
}

macro_rules! vector {
    ($type:ty, $axes:literal, $zero:expr, $new:expr, $first:expr $(, $axis:literal: $next:expr)*) => {
        impl Sealed for $type {}

        #[allow(clippy::redundant_closure_call, unused_variables, unused_mut)]
        impl Vector for $type {
            const AXES: usize = $axes;
            const ZERO: Self = $zero;

            #[inline(always)]
            fn from_fn(mut component: impl FnMut(usize) -> f32) -> Self {
                $new(component(0) $(, component($axis))*)
            }

            #[inline(always)]
            fn get(self, axis: usize) -> f32 {
                match axis {
                    0 => $first(self),
                    $($axis => $next(self),)*
                    _ => 0.0,
                }
            }

            #[inline(always)]
            fn fold(self, combine: impl Fn(f32, f32) -> f32) -> f32 {
                let mut result = self.get(0);
                $(result = combine(result, self.get($axis));)*
                result
            }

            #[inline(always)]
            fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
                $new(combine(self.get(0), other.get(0)) $(, combine(self.get($axis), other.get($axis)))*)
            }
        }
    };
}

vector!(f32, 1, 0.0, |x| x, |x| x);
vector!(Vec2, 2, Vec2::ZERO, Vec2::new, |v: Vec2| v.x, 1: |v: Vec2| v.y);
vector!(Vec3, 3, Vec3::ZERO, Vec3::new, |v: Vec3| v.x, 1: |v: Vec3| v.y, 2: |v: Vec3| v.z);

/// With its [tiny](super::flush_tiny) components made 0.
#[inline(always)]
#[doc(hidden)]
pub fn flushed<V: Vector>(vector: V) -> V {
    V::from_fn(|axis| super::flush_tiny(vector.get(axis)))
}
