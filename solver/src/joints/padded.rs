//! Vectors that fill a SIMD register, for work that must go one joint after another.
//!
//! Only sums, products and shuffles are used, which give the same bits with SIMD and without.

use crate::motion::Packed;
use core::ops::{Add, Mul, Sub};
use ishigaki_core::Dim;
use ishigaki_core::glam::{Vec4, Vec4Swizzles};
use ishigaki_core::math::{Points, Vector};

/// `[x, y, z, 0]` in 3D. In 2D it is `[x, y]`, or `[spin, 0]`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Padded<D: Dim>(D::Points<f32>);

/// A square matrix, by columns. In 2D the third is not used.
pub(super) type Matrix<D> = [Padded<D>; 3];

impl<D: Dim> Padded<D> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self(Points::filled(0.0))
    }

    #[inline(always)]
    pub fn new(vector: impl Vector) -> Self {
        Self::from_quad([vector.get(0), vector.get(1), vector.get(2), 0.0])
    }

    #[inline(always)]
    pub fn vector<V: Vector>(self) -> V {
        V::from_fn(|axis| self.quad()[axis])
    }

    #[inline(always)]
    pub fn from_quad(quad: [f32; 4]) -> Self {
        let mut padded = Self::zero();
        padded.0.as_mut().copy_from_slice(&quad[..2 * (D::AXES - 1)]);
        padded
    }

    #[inline(always)]
    pub fn quad(self) -> [f32; 4] {
        let mut quad = [0.0; 4];
        quad[..2 * (D::AXES - 1)].copy_from_slice(self.0.as_ref());
        quad
    }

    #[inline(always)]
    fn wide(self) -> Vec4 {
        Vec4::from_array(self.quad())
    }

    #[inline(always)]
    fn from_wide(wide: Vec4) -> Self {
        Self::from_quad(wide.to_array())
    }

    /// The linear and the angular part.
    #[inline(always)]
    pub fn unpack(packed: &Packed<D>) -> [Self; 2] {
        let angular = if D::AXES == 2 {
            Self::new(packed.angular())
        } else {
            Self::from_quad(packed.quad(1))
        };
        [Self::from_quad(packed.quad(0)), angular]
    }

    #[inline(always)]
    pub fn pack([linear, angular]: [Self; 2]) -> Packed<D> {
        let mut packed = Packed::new(linear.vector(), angular.vector());
        if D::AXES == 3 {
            packed.set_quad(0, linear.quad());
            packed.set_quad(1, angular.quad());
        }
        packed
    }

    /// The moment of `impulse` at the tip of this arm.
    #[inline(always)]
    pub fn cross(self, impulse: Self) -> Self {
        if D::AXES == 2 {
            return Self::new(D::cross(self.vector(), impulse.vector()));
        }
        let (a, b) = (self.wide(), impulse.wide());
        Self::from_wide((a * b.yzxw() - a.yzxw() * b).yzxw())
    }

    /// The velocity that this spin gives the tip of `arm`.
    #[inline(always)]
    pub fn spin_cross(self, arm: Self) -> Self {
        if D::AXES == 2 {
            Self::new(D::spin_cross(self.vector(), arm.vector()))
        } else {
            self.cross(arm)
        }
    }

    /// `matrix` times this.
    #[inline(always)]
    pub fn transform(self, matrix: &[Self]) -> Self {
        let [x, y, z, _] = self.quad();
        let sum = matrix[0] * x + matrix[1] * y;
        if D::AXES == 3 { sum + matrix[2] * z } else { sum }
    }

    /// The transpose of `matrix` times this.
    #[inline(always)]
    pub fn transform_transposed(self, matrix: &Matrix<D>) -> Self {
        let [x, y, z] = [matrix[0].quad(), matrix[1].quad(), matrix[2].quad()];
        let row = |index: usize| Self::from_quad([x[index], y[index], z[index], z[3]]);
        self.transform(&[row(0), row(1), row(2)])
    }
}

macro_rules! operator {
    ($trait:ident<$other:ty>, $method:ident, $wide:expr, $flat:expr) => {
        impl<D: Dim> $trait<$other> for Padded<D> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $other) -> Self {
                if D::AXES == 2 {
                    Self::new(self.vector::<D::Vector>().$method($flat(other)))
                } else {
                    Self::from_wide(self.wide().$method($wide(other)))
                }
            }
        }
    };
}

operator!(Add<Self>, add, Self::wide, Self::vector::<D::Vector>);
operator!(Sub<Self>, sub, Self::wide, Self::vector::<D::Vector>);
operator!(Mul<f32>, mul, Vec4::splat, f32::from);
