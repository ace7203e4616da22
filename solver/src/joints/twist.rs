//! A body's velocity, or an impulse on it, as plain floats: the linear part and then the angular.
//! Either is called a *twist* here. Every length is a constant, so the loops unroll.

use crate::motion::Packed;
use core::ops::{Deref, DerefMut};
use ishigaki_core::Dim;
use ishigaki_core::glam::{Vec4, Vec4Swizzles};
use ishigaki_core::math::{Points, Vector};

/// The floats in a twist: 3 in 2D and 6 in 3D.
pub(super) const fn len<D: Dim>() -> usize {
    3 * (D::AXES - 1)
}

/// A twist for each of a joint's two bodies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair<D: Dim>(D::Points<[f32; 3]>);

impl<D: Dim> Deref for Pair<D> {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        self.0.as_ref().as_flattened()
    }
}

impl<D: Dim> DerefMut for Pair<D> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        self.0.as_mut().as_flattened_mut()
    }
}

impl<D: Dim> Pair<D> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self(Points::filled([0.0; 3]))
    }

    #[inline(always)]
    pub fn new(velocities: [Packed<D>; 2]) -> Self {
        let mut pair = Self::zero();
        for (side, velocity) in velocities.iter().enumerate() {
            pair.set(side, velocity.linear(), velocity.angular());
        }
        pair
    }

    #[inline(always)]
    pub fn side(&self, side: usize) -> &[f32] {
        nth::<D>(self, side)
    }

    #[inline(always)]
    pub fn side_mut(&mut self, side: usize) -> &mut [f32] {
        nth_mut::<D>(self, side)
    }

    #[inline(always)]
    pub fn set(&mut self, side: usize, linear: D::Vector, angular: D::Angular) {
        write::<D>(self.side_mut(side), linear, angular);
    }

    #[inline(always)]
    pub fn linear(&self, side: usize) -> D::Vector {
        D::Vector::from_fn(|axis| self.side(side)[axis])
    }

    #[inline(always)]
    pub fn angular(&self, side: usize) -> D::Angular {
        D::Angular::from_fn(|axis| self.side(side)[D::AXES + axis])
    }

    /// In 3D, a third of it.
    #[inline(always)]
    fn quad(&self, index: usize) -> Vec4 {
        Vec4::from_slice(&self[4 * index..])
    }

    /// Summed in one order, with SIMD and without.
    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        if D::AXES == 2 {
            let [a, b, c, d] = (self.quad(0) * other.quad(0)).to_array();
            return ((a + c) + (b + d)) + (self[4] * other[4] + self[5] * other[5]);
        }
        let product = |index| self.quad(index) * other.quad(index);
        let sums = product(0) + product(1) + product(2);
        let halves = sums + sums.zwxy();
        halves.x + halves.y
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, term: &Self, scale: f32) {
        let quads = 2 * len::<D>() / 4;
        for index in 0..quads {
            (self.quad(index) + term.quad(index) * scale).write_to_slice(&mut self[4 * index..]);
        }
        add_scaled(&mut self[4 * quads..], &term[4 * quads..], scale);
    }
}

/// One of the twists that lie in a row in `floats`.
#[inline(always)]
pub(super) fn nth<D: Dim>(floats: &[f32], index: usize) -> &[f32] {
    &floats[index * len::<D>()..][..len::<D>()]
}

#[inline(always)]
pub(super) fn nth_mut<D: Dim>(floats: &mut [f32], index: usize) -> &mut [f32] {
    &mut floats[index * len::<D>()..][..len::<D>()]
}

#[inline(always)]
pub(super) fn write<D: Dim>(twist: &mut [f32], linear: D::Vector, angular: D::Angular) {
    for (index, float) in twist.iter_mut().enumerate() {
        *float = if index < D::AXES { linear.get(index) } else { angular.get(index - D::AXES) };
    }
}

#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}

#[inline(always)]
pub(super) fn add_scaled(sum: &mut [f32], term: &[f32], scale: f32) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term * scale);
}

/// Adds a square matrix, which is a twist for each column, times `twist`.
#[inline(always)]
pub(super) fn add_product<D: Dim>(sum: &mut [f32], matrix: &[f32], twist: &[f32]) {
    for (column, &scale) in twist.iter().enumerate() {
        add_scaled(sum, nth::<D>(matrix, column), scale);
    }
}

/// The same for its transpose.
#[inline(always)]
pub(super) fn add_transposed_product<D: Dim>(sum: &mut [f32], matrix: &[f32], twist: &[f32]) {
    for (column, sum) in sum.iter_mut().enumerate() {
        *sum += dot(nth::<D>(matrix, column), twist);
    }
}

/// Adds `scale × left × rightᵀ` to a square matrix.
#[inline(always)]
pub(super) fn add_outer<D: Dim>(matrix: &mut [f32], left: &[f32], right: &[f32], scale: f32) {
    for (column, right) in right.iter().enumerate() {
        add_scaled(nth_mut::<D>(matrix, column), left, right * scale);
    }
}
