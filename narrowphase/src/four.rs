//! Four floats at once: glam's `Vec4`, which is SIMD where there is any.
//!
//! Its arithmetic, comparisons and shuffles give the same bits everywhere. Its `min`, `max` and
//! `dot` do not, so they are written here.

use ishigaki_core::Dim;
use ishigaki_core::glam::{Mat4, Vec4, Vec4Swizzles};
use ishigaki_core::math::Vector;

/// The score of a lane that must never win; it stays finite when others are added to it.
pub const WORST_SCORE: f32 = -1e30;

/// There `min` and `max` are just a comparison and a choice, in one instruction.
const IS_X86: bool = cfg!(target_feature = "sse2");

pub trait Four: Sized {
    /// A vector in the first lanes, and zeros after.
    fn widen<V: Vector>(vector: V) -> Self;
    fn narrow<V: Vector>(self) -> V;
    /// The lane `index % 4`.
    fn lane(&self, index: usize) -> f32;
    fn lower(self, other: Self) -> Self;
    fn upper(self, other: Self) -> Self;
    /// The greatest lane, in every lane.
    fn greatest(self) -> Self;
    /// The dot product of the first three lanes.
    fn dot3(self, other: Self) -> f32;
    /// The cross product of the first three lanes, and zero.
    fn cross3(self, other: Self) -> Self;
}

impl Four for Vec4 {
    #[inline(always)]
    fn widen<V: Vector>(vector: V) -> Self {
        Vec4::new(vector.get(0), vector.get(1), vector.get(2), 0.0)
    }

    #[inline(always)]
    fn narrow<V: Vector>(self) -> V {
        V::from_fn(|axis| self.lane(axis))
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> f32 {
        self.as_ref()[index % 4]
    }

    #[inline(always)]
    fn lower(self, other: Self) -> Self {
        if IS_X86 { self.min(other) } else { Vec4::select(self.cmplt(other), self, other) }
    }

    #[inline(always)]
    fn upper(self, other: Self) -> Self {
        if IS_X86 { self.max(other) } else { Vec4::select(self.cmpgt(other), self, other) }
    }

    #[inline(always)]
    fn greatest(self) -> Self {
        let pairs = self.upper(self.zwxy());
        pairs.upper(pairs.yxwz())
    }

    #[inline(always)]
    fn dot3(self, other: Self) -> f32 {
        let products = self * other;
        products.x + products.y + products.z
    }

    #[inline(always)]
    fn cross3(self, other: Self) -> Self {
        (self * other.yzxw() - self.yzxw() * other).yzxw()
    }
}

/// The sum of one vector for each axis of `D`, weighted by the lanes of `weights`.
#[inline(always)]
pub fn combine<D: Dim>([x, y, z]: &[Vec4; 3], weights: Vec4) -> Vec4 {
    let flat = *x * weights.xxxx() + *y * weights.yyyy();
    if D::AXES == 2 { flat } else { flat + *z * weights.zzzz() }
}

#[inline(always)]
pub fn transpose([a, b, c]: [Vec4; 3]) -> [Vec4; 3] {
    let all = Mat4::from_cols(a, b, c, Vec4::ZERO).transpose();
    [all.x_axis, all.y_axis, all.z_axis]
}

/// Joins the bit masks that `test` gives for each row, four bits to a row. The type of a mask is
/// never named, because it changes if a user turns on glam's `scalar-math`.
#[inline(always)]
pub fn lanes_where<const N: usize>(test: impl Fn(usize) -> u32) -> u32 {
    (0..N).fold(0, |bits, row| bits | test(row) << (4 * row))
}

/// The first lane of some rows whose score reaches the `threshold` made from the top score, and
/// that top score. A threshold below the top makes near ties go the same way every time.
#[inline(always)]
pub fn argmax<const N: usize>(scores: [Vec4; N], threshold: impl Fn(Vec4) -> Vec4) -> (usize, f32) {
    let top = (1..N).fold(scores[0], |top, row| top.upper(scores[row])).greatest();
    let good =
        lanes_where::<N>(|row| scores[row].cmpge(threshold(top)).bitmask()) | 1 << (4 * N - 1);
    (good.trailing_zeros() as usize, top.x)
}
