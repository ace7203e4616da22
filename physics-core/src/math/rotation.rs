//! Rotations: unit complex numbers in 2D, unit quaternions in 3D.

use super::{D2, D3, Dim, atan2, sin_cos, sqrt};
use crate::{Error, sealed::Sealed};
use core::fmt::Debug;
use glam::{Quat, Vec2, Vec3, Vec4, Vec4Swizzles};

/// Below this square of a turn, 0.1 radians, a short Taylor series is as good as `f32` can show.
const SMALL_TURN_SQUARED: f32 = 0.01;
/// A blend with a smaller squared length is midway between opposite rotations, and has no
/// direction.
const MIN_BLEND_SQUARED: f32 = 1e-12;

/// [`Rot2`] or `Quat`.
pub trait Rotation<D: Dim>:
    Sealed + crate::flat::Flat + Copy + Debug + PartialEq + Send + Sync + 'static
{
    /// No rotation.
    const IDENTITY: Self;

    /// The rotation by `turn`: an angle, or in 3D an axis scaled by the angle.
    fn from_turn(turn: D::Angular) -> Self;

    /// `2 sin(θ/2)` along the axis in 3D, `sin θ` (held at ±1 past a quarter turn) in 2D: close
    /// to the turn itself for a small rotation, and far cheaper.
    fn small_turn(self) -> D::Angular;

    /// Rotates a vector.
    fn apply(self, vector: D::Vector) -> D::Vector;

    /// Rotates an angular velocity or a torque.
    fn apply_angular(self, angular: D::Angular) -> D::Angular;

    /// `inner` first, then `self`.
    fn compose(self, inner: Self) -> Self;

    /// The opposite rotation.
    fn inverted(self) -> Self;

    /// The rotated x, y and z axes. In 2D the third is zero.
    fn axes(self) -> [D::Vector; 3];

    /// The raw numbers: `[cos, sin, 0, 0]` or `[x, y, z, w]`.
    fn components(self) -> [f32; 4];

    /// The rotation nearest to a non-zero sum of [`components`](Self::components).
    fn from_components(components: [f32; 4]) -> Self;

    /// The rotation with just these [`components`](Self::components), of any length.
    #[doc(hidden)]
    fn from_raw(components: [f32; 4]) -> Self;

    /// Rotates a vector the opposite way.
    #[inline(always)]
    fn apply_inverse(self, vector: D::Vector) -> D::Vector {
        self.inverted().apply(vector)
    }

    /// Restores the unit length, from which repeated products drift.
    #[inline(always)]
    fn renormalized(self) -> Self {
        Self::from_components(self.components())
    }

    /// This rotation, turned further by `turn` about the world's axes.
    #[inline]
    fn turned(self, turn: D::Angular) -> Self {
        Self::from_turn(turn).compose(self).renormalized()
    }

    /// The rotation a `fraction` of the short way to `end`, by normalised linear interpolation.
    fn blend(self, end: Self, fraction: f32) -> Self {
        let (a, b) = (self.components(), end.components());
        let weight = if D::AXES == 3 && dot4(a, b) < 0.0 { -fraction } else { fraction };
        let sum = core::array::from_fn(|i| a[i] * (1.0 - fraction) + b[i] * weight);
        if dot4(sum, sum) > MIN_BLEND_SQUARED { Self::from_components(sum) } else { end }
    }

    /// Passes a rotation that is finite and of unit length.
    fn check(self, what: &'static str) -> Result<(), Error> {
        Error::check_unit_square(what, dot4(self.components(), self.components()))
    }
}

#[inline(always)]
fn dot4(a: [f32; 4], b: [f32; 4]) -> f32 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

/// A rotation in the plane. It converts to and from an angle in radians, anticlockwise with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rot2 {
    cos: f32,
    sin: f32,
}

crate::flat!(impl[] Rot2 { cos, sin });

impl From<f32> for Rot2 {
    #[inline]
    fn from(angle: f32) -> Self {
        let (sin, cos) = if angle.is_finite() { sin_cos(angle) } else { (f32::NAN, f32::NAN) };
        Self { cos, sin }
    }
}

impl From<Rot2> for f32 {
    #[inline]
    fn from(rotation: Rot2) -> f32 {
        atan2(rotation.sin, rotation.cos)
    }
}

impl Sealed for Rot2 {}
impl Rotation<D2> for Rot2 {
    const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    #[inline]
    fn from_turn(turn: f32) -> Self {
        turn.into()
    }

    #[inline(always)]
    fn small_turn(self) -> f32 {
        if self.cos > 0.0 {
            self.sin
        } else if self.sin < 0.0 {
            -1.0
        } else {
            1.0
        }
    }

    #[inline(always)]
    fn apply(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    #[inline(always)]
    fn apply_angular(self, angular: f32) -> f32 {
        angular
    }

    #[inline(always)]
    fn compose(self, inner: Self) -> Self {
        let Vec2 { x: cos, y: sin } = self.apply(Vec2::new(inner.cos, inner.sin));
        Self { cos, sin }
    }

    #[inline(always)]
    fn inverted(self) -> Self {
        Self { cos: self.cos, sin: -self.sin }
    }

    #[inline(always)]
    fn axes(self) -> [Vec2; 3] {
        [Vec2::new(self.cos, self.sin), Vec2::new(-self.sin, self.cos), Vec2::ZERO]
    }

    #[inline(always)]
    fn components(self) -> [f32; 4] {
        [self.cos, self.sin, 0.0, 0.0]
    }

    #[inline]
    fn from_components([cos, sin, ..]: [f32; 4]) -> Self {
        let scale = 1.0 / sqrt(cos * cos + sin * sin);
        Self { cos: cos * scale, sin: sin * scale }
    }

    #[inline(always)]
    fn from_raw([cos, sin, ..]: [f32; 4]) -> Self {
        Self { cos, sin }
    }
}

impl Sealed for Quat {}
impl Rotation<D3> for Quat {
    const IDENTITY: Self = Quat::IDENTITY;

    #[inline]
    fn from_turn(turn: Vec3) -> Self {
        let square = turn.dot(turn);
        // Nearly every turn in a step is small, so use the series for `sin(θ/2) / θ` and
        // `cos(θ/2)`, which need no root or division.
        let (scale, w) = if square < SMALL_TURN_SQUARED {
            (0.5 - square * (1.0 / 48.0), 1.0 + square * (square * (1.0 / 384.0) - 0.125))
        } else {
            let angle = sqrt(square);
            let (sin, cos) = sin_cos(0.5 * angle);
            (sin / angle, cos)
        };
        Quat::from_xyzw(turn.x * scale, turn.y * scale, turn.z * scale, w)
    }

    #[inline(always)]
    fn small_turn(self) -> Vec3 {
        self.xyz() * if self.w < 0.0 { -2.0 } else { 2.0 }
    }

    #[inline]
    fn apply(self, v: Vec3) -> Vec3 {
        let twice = self.xyz().cross(v) * 2.0;
        v + twice * self.w + self.xyz().cross(twice)
    }

    #[inline(always)]
    fn apply_angular(self, angular: Vec3) -> Vec3 {
        self.apply(angular)
    }

    #[inline]
    fn compose(self, inner: Self) -> Self {
        // `b a₀ + a b₀ + a × b`, on whole vectors of four. Left to pack the lanes itself, the compiler fills
        // a spare one with a product of products, which is often subnormal.
        let (a, b) = (Vec4::from(self), Vec4::from(inner));
        let v = b * a.w + a * b.w + (a.yzxw() * b.zxyw() - a.zxyw() * b.yzxw());
        Quat::from_vec4(v.with_w(self.w * inner.w - self.xyz().dot(inner.xyz())))
    }

    #[inline(always)]
    fn inverted(self) -> Self {
        self.conjugate()
    }

    #[inline]
    fn axes(self) -> [Vec3; 3] {
        let [x, y, z, w] = self.to_array();
        let (x2, y2, z2) = (x + x, y + y, z + z);
        [
            Vec3::new(1.0 - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2),
            Vec3::new(x * y2 - w * z2, 1.0 - (x * x2 + z * z2), y * z2 + w * x2),
            Vec3::new(x * z2 + w * y2, y * z2 - w * x2, 1.0 - (x * x2 + y * y2)),
        ]
    }

    #[inline(always)]
    fn components(self) -> [f32; 4] {
        self.to_array()
    }

    #[inline]
    fn from_components(c: [f32; 4]) -> Self {
        let scale = 1.0 / sqrt(dot4(c, c));
        Quat::from_xyzw(c[0] * scale, c[1] * scale, c[2] * scale, c[3] * scale)
    }

    #[inline(always)]
    fn from_raw(components: [f32; 4]) -> Self {
        Quat::from_array(components)
    }
}
