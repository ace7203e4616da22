//! The velocities of the bodies while a step is being solved, packed for gathers.

use core::ops::{Add, Mul, Sub};
use ishigaki_core::math::{Vector, flush_tiny};
use ishigaki_core::{D2, D3, Dim};

/// A linear and an angular part, in whole groups of four floats: `[x, y, spin, 0]` in 2D and
/// `[x, y, z, 0, spin x, spin y, spin z, 0]` in 3D.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Packed<D: Dim>(D::Either<[Quad; 1], [Quad; 2]>);

/// The floats of a quad that are stored. The fourth is only there for SIMD to load.
const STORED: usize = if cfg!(target_os = "none") { 3 } else { 4 };

/// Three floats. Where there may be SIMD, they are padded and aligned to make one load.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "none"), repr(align(16)))]
#[repr(C)]
pub(crate) struct Quad([f32; STORED]);

const _: () =
    assert!(size_of::<Packed<D2>>() == 4 * STORED && size_of::<Packed<D3>>() == 8 * STORED);

#[allow(unsafe_code)]
impl<D: Dim> Packed<D> {
    // SAFETY: it is all floats.
    pub const ZERO: Self = unsafe { core::mem::zeroed() };

    #[inline(always)]
    fn quads(&self) -> &[[f32; STORED]] {
        // SAFETY: it is `AXES - 1` quads and nothing else, as asserted above.
        unsafe { core::slice::from_raw_parts((&raw const *self).cast(), D::AXES - 1) }
    }

    #[inline(always)]
    fn quads_mut(&mut self) -> &mut [[f32; STORED]] {
        // SAFETY: as for `quads`.
        unsafe { core::slice::from_raw_parts_mut((&raw mut *self).cast(), D::AXES - 1) }
    }
}

impl<D: Dim> Packed<D> {
    #[inline(always)]
    pub fn quad(&self, index: usize) -> [f32; 4] {
        let mut quad = [0.0; 4];
        quad[..STORED].copy_from_slice(&self.quads()[index]);
        quad
    }

    #[inline(always)]
    pub fn set_quad(&mut self, index: usize, quad: [f32; 4]) {
        self.quads_mut()[index].copy_from_slice(&quad[..STORED]);
    }

    #[inline(always)]
    pub fn new(linear: D::Vector, angular: D::Angular) -> Self {
        let mut packed = Self::ZERO;
        if D::AXES == 2 {
            packed.set_quad(0, [linear.get(0), linear.get(1), angular.get(0), 0.0]);
        } else {
            packed.set_quad(0, [linear.get(0), linear.get(1), linear.get(2), 0.0]);
            packed.set_quad(1, [angular.get(0), angular.get(1), angular.get(2), 0.0]);
        }
        packed
    }

    #[inline(always)]
    pub fn linear(&self) -> D::Vector {
        D::Vector::from_fn(|axis| self.quad(0)[axis])
    }

    #[inline(always)]
    pub fn angular(&self) -> D::Angular {
        D::Angular::from_fn(|axis| if D::AXES == 2 { self.quad(0)[2] } else { self.quad(1)[axis] })
    }

    /// See [`flush_tiny`].
    #[inline(always)]
    pub fn flushed(self) -> Self {
        self.zip(self, |a, _| flush_tiny(a))
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for index in 0..D::AXES - 1 {
            let (a, b) = (self.quad(index), other.quad(index));
            let field = |i: usize| combine(a[i], b[i]);
            self.set_quad(index, [field(0), field(1), field(2), field(3)]);
        }
        self
    }
}

impl<D: Dim> Add for Packed<D> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl<D: Dim> Sub for Packed<D> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl<D: Dim> Mul<f32> for Packed<D> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32) -> Self {
        self.zip(self, |a, _| a * scale)
    }
}

/// The state that sweeps work on, by body index. Only an active, dynamic body's may be written: the
/// rest must stay zero.
pub(crate) struct Motion<'a, D: Dim> {
    /// The velocity of the centre of mass, and the angular velocity.
    pub velocities: &'a mut [Packed<D>],
    /// The same, as the substep began.
    pub entering: &'a [Packed<D>],
    /// How far the centre of mass has moved, and the body has turned about the world's axes, since
    /// the step began. The bodies themselves keep their old poses until it ends.
    pub displacements: &'a mut [Packed<D>],
}
