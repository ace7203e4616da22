//! Four floats at once. The compiler turns these into SIMD where there is any, with the same bits.

use core::ops::{Add, Div, Mul, Sub};
use ishigaki_core::math::{max, min};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Four(pub [f32; 4]);

impl Four {
    #[inline(always)]
    pub fn zip(self, other: impl Into<Self>, combine: impl Fn(f32, f32) -> f32) -> Self {
        let (a, b) = (self.0, other.into().0);
        Self([combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])])
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |a, _| change(a))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        self.map(f32::abs)
    }

    #[inline(always)]
    pub fn lower(self, other: impl Into<Self>) -> Self {
        self.zip(other, min)
    }

    #[inline(always)]
    pub fn upper(self, other: impl Into<Self>) -> Self {
        self.zip(other, max)
    }

    #[inline(always)]
    pub fn greatest(self) -> f32 {
        max(max(self.0[0], self.0[2]), max(self.0[1], self.0[3]))
    }

    /// Each lane takes the value of the next, round the ring.
    #[inline(always)]
    pub fn next(self) -> Self {
        Self([self.0[1], self.0[2], self.0[3], self.0[0]])
    }
}

impl From<f32> for Four {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self([value; 4])
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<T: Into<Four>> $trait<T> for Four {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                self.zip(other, f32::$method)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);
