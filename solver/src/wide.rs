//! Vectors in structure-of-arrays form, one in each SIMD lane, and the few products in which 2D and
//! 3D differ.
//!
//! All of it is `#[inline(always)]`: only inlined code gets the instructions of its lanes.

use core::ops::{Add, Index, IndexMut, Mul, Sub};
use ishigaki_core::lanes::Lanes;
use ishigaki_core::{D2, D3, Dim};

/// `N` components, each with a value for every lane.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Wide<L, const N: usize>(pub [L; N]);

pub(crate) trait WideVector<L: Lanes>:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<L, Output = Self> + IndexMut<usize, Output = L>
{
    const LEN: usize;
    fn zero() -> Self;
    fn dot(self, other: Self) -> L;

    /// The first components of `fields`.
    #[inline(always)]
    fn from_fields(fields: &[L]) -> Self {
        let mut vector = Self::zero();
        for i in 0..Self::LEN {
            vector[i] = fields[i];
        }
        vector
    }

    /// The components, then `last` in the fourth field.
    #[inline(always)]
    fn to_quad(self, last: L) -> [L; 4] {
        let mut quad = [last; 4];
        for i in 0..Self::LEN {
            quad[i] = self[i];
        }
        quad
    }

    /// Scaled down, if need be, to a length of `limit`.
    #[inline(always)]
    fn capped(mut self, limit: L) -> Self {
        if Self::LEN == 1 {
            self[0] = self[0].greatest(-limit).least(limit);
            return self;
        }
        let square = self.dot(self);
        self * square.above(limit * limit, limit / square.sqrt(), L::splat(1.0))
    }
}

impl<L, const N: usize> Index<usize> for Wide<L, N> {
    type Output = L;

    #[inline(always)]
    fn index(&self, i: usize) -> &L {
        &self.0[i]
    }
}

impl<L, const N: usize> IndexMut<usize> for Wide<L, N> {
    #[inline(always)]
    fn index_mut(&mut self, i: usize) -> &mut L {
        &mut self.0[i]
    }
}

macro_rules! wide_vector {
    ($n:literal: $($i:literal)*) => {
        impl<L: Lanes> Add for Wide<L, $n> {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self([self.0[0] + other.0[0] $(, self.0[$i] + other.0[$i])*])
            }
        }

        impl<L: Lanes> Sub for Wide<L, $n> {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self([self.0[0] - other.0[0] $(, self.0[$i] - other.0[$i])*])
            }
        }

        impl<L: Lanes> Mul<L> for Wide<L, $n> {
            type Output = Self;

            #[inline(always)]
            fn mul(self, scale: L) -> Self {
                Self([self.0[0] * scale $(, self.0[$i] * scale)*])
            }
        }

        impl<L: Lanes> WideVector<L> for Wide<L, $n> {
            const LEN: usize = $n;

            #[inline(always)]
            fn zero() -> Self {
                Self([L::splat(0.0); $n])
            }

            #[inline(always)]
            fn dot(self, other: Self) -> L {
                self.0[0] * other.0[0] $(+ self.0[$i] * other.0[$i])*
            }
        }
    };
}

wide_vector!(1:);
wide_vector!(2: 1);
wide_vector!(3: 1 2);

/// A linear part with an angular one: a velocity, a displacement or an impulse.
pub(crate) type SpatialVector<D, L> = (<D as Space>::Linear<L>, <D as Space>::Spin<L>);

/// A dimension, for wide code.
///
/// A contact has axes of its own: the normal and the tangents. Relative motion has *normal
/// coordinates* `[separation, tilt about each tangent]`, which are all that the gaps depend on, and
/// *friction coordinates* `[slide along each tangent, twist]`. There are as many of the first as a
/// `Linear` has components, and as many of the second as a `Spin` has: 2D has no twist.
///
/// The `_coordinates` methods apply the Jacobian `J` to a relative motion, and the `_impulse`
/// methods apply `Jᵀ` to an impulse.
pub(crate) trait Space: Dim {
    type Linear<L: Lanes>: WideVector<L>;
    type Spin<L: Lanes>: WideVector<L>;
    /// One component for each tangent.
    type Tangential<L: Lanes>: WideVector<L>;
    /// One `T` for each normal coordinate.
    type PerAxis<T: Copy>: Copy + IndexMut<usize, Output = T>;
    /// The inverse mass, then the inverse inertia.
    type InverseMass<L: Lanes>: Copy + Index<usize, Output = L>;
    type Axes<L: Lanes>: Copy;
    /// An array of one `T` in 3D, and of none in 2D.
    type Only3d<T: Copy>: Copy + AsRef<[T]> + AsMut<[T]>;

    fn per_axis<T: Copy>(value: T) -> Self::PerAxis<T>;
    fn cross_wide<L: Lanes>(a: Self::Linear<L>, b: Self::Linear<L>) -> Self::Spin<L>;
    fn spin_cross_wide<L: Lanes>(spin: Self::Spin<L>, arm: Self::Linear<L>) -> Self::Linear<L>;
    /// From the first eight floats of a body from its inverse mass on.
    fn inverse_mass<L: Lanes>(first: [L; 4], second: [L; 4]) -> Self::InverseMass<L>;
    /// `I⁻¹ impulse`: the change of spin from an angular impulse.
    fn apply_inverse_inertia<L: Lanes>(
        inverse_mass: &Self::InverseMass<L>,
        impulse: Self::Spin<L>,
    ) -> Self::Spin<L>;
    /// The trace of `I⁻¹`, which is no less than the inverse inertia about any axis.
    fn inverse_inertia_bound<L: Lanes>(inverse_mass: &Self::InverseMass<L>) -> L;
    fn axes<L: Lanes>(normal: Self::Linear<L>) -> Self::Axes<L>;
    fn normal<L: Lanes>(axes: &Self::Axes<L>) -> Self::Linear<L>;
    fn tangent<L: Lanes>(axes: &Self::Axes<L>, i: usize) -> Self::Linear<L>;
    fn tilt_axis<L: Lanes>(axes: &Self::Axes<L>, i: usize) -> Self::Spin<L>;
    /// Zero in 2D.
    fn twist_axis<L: Lanes>(axes: &Self::Axes<L>) -> Self::Spin<L>;
    fn normal_coordinates<L: Lanes>(
        axes: &Self::Axes<L>,
        motion: SpatialVector<Self, L>,
    ) -> Self::Linear<L>;
    fn friction_coordinates<L: Lanes>(
        axes: &Self::Axes<L>,
        motion: SpatialVector<Self, L>,
    ) -> Self::Spin<L>;
    fn normal_impulse<L: Lanes>(
        axes: &Self::Axes<L>,
        coordinates: Self::Linear<L>,
    ) -> SpatialVector<Self, L>;
    fn friction_impulse<L: Lanes>(
        axes: &Self::Axes<L>,
        coordinates: Self::Spin<L>,
    ) -> SpatialVector<Self, L>;
}

impl Space for D2 {
    type Linear<L: Lanes> = Wide<L, 2>;
    type Spin<L: Lanes> = Wide<L, 1>;
    type Tangential<L: Lanes> = Wide<L, 1>;
    type PerAxis<T: Copy> = [T; 2];
    type InverseMass<L: Lanes> = [L; 2];
    type Axes<L: Lanes> = Wide<L, 2>;
    type Only3d<T: Copy> = [T; 0];

    #[inline(always)]
    fn per_axis<T: Copy>(value: T) -> [T; 2] {
        [value; 2]
    }

    #[inline(always)]
    fn cross_wide<L: Lanes>(a: Wide<L, 2>, b: Wide<L, 2>) -> Wide<L, 1> {
        Wide([a[0] * b[1] - a[1] * b[0]])
    }

    #[inline(always)]
    fn spin_cross_wide<L: Lanes>(spin: Wide<L, 1>, arm: Wide<L, 2>) -> Wide<L, 2> {
        Wide([-arm[1], arm[0]]) * spin[0]
    }

    #[inline(always)]
    fn inverse_mass<L: Lanes>([mass, inertia, ..]: [L; 4], _: [L; 4]) -> [L; 2] {
        [mass, inertia]
    }

    #[inline(always)]
    fn apply_inverse_inertia<L: Lanes>(inverse_mass: &[L; 2], impulse: Wide<L, 1>) -> Wide<L, 1> {
        impulse * inverse_mass[1]
    }

    #[inline(always)]
    fn inverse_inertia_bound<L: Lanes>(inverse_mass: &[L; 2]) -> L {
        inverse_mass[1]
    }

    #[inline(always)]
    fn axes<L: Lanes>(normal: Wide<L, 2>) -> Wide<L, 2> {
        normal
    }

    #[inline(always)]
    fn normal<L: Lanes>(normal: &Wide<L, 2>) -> Wide<L, 2> {
        *normal
    }

    #[inline(always)]
    fn tangent<L: Lanes>(normal: &Wide<L, 2>, _: usize) -> Wide<L, 2> {
        Wide([-normal[1], normal[0]])
    }

    #[inline(always)]
    fn tilt_axis<L: Lanes>(_: &Wide<L, 2>, _: usize) -> Wide<L, 1> {
        Wide([L::splat(1.0)])
    }

    #[inline(always)]
    fn twist_axis<L: Lanes>(_: &Wide<L, 2>) -> Wide<L, 1> {
        Wide::zero()
    }

    #[inline(always)]
    fn normal_coordinates<L: Lanes>(
        normal: &Wide<L, 2>,
        (linear, spin): SpatialVector<Self, L>,
    ) -> Wide<L, 2> {
        Wide([normal.dot(linear), spin[0]])
    }

    #[inline(always)]
    fn friction_coordinates<L: Lanes>(
        normal: &Wide<L, 2>,
        (linear, _): SpatialVector<Self, L>,
    ) -> Wide<L, 1> {
        Self::cross_wide(*normal, linear)
    }

    #[inline(always)]
    fn normal_impulse<L: Lanes>(
        normal: &Wide<L, 2>,
        coordinates: Wide<L, 2>,
    ) -> SpatialVector<Self, L> {
        (*normal * coordinates[0], Wide([coordinates[1]]))
    }

    #[inline(always)]
    fn friction_impulse<L: Lanes>(
        normal: &Wide<L, 2>,
        coordinates: Wide<L, 1>,
    ) -> SpatialVector<Self, L> {
        (Self::spin_cross_wide(coordinates, *normal), Wide::zero())
    }
}

impl Space for D3 {
    type Linear<L: Lanes> = Wide<L, 3>;
    type Spin<L: Lanes> = Wide<L, 3>;
    type Tangential<L: Lanes> = Wide<L, 2>;
    type PerAxis<T: Copy> = [T; 3];
    type InverseMass<L: Lanes> = [L; 7];
    type Axes<L: Lanes> = [Wide<L, 3>; 3];
    type Only3d<T: Copy> = [T; 1];

    #[inline(always)]
    fn per_axis<T: Copy>(value: T) -> [T; 3] {
        [value; 3]
    }

    #[inline(always)]
    fn cross_wide<L: Lanes>(a: Wide<L, 3>, b: Wide<L, 3>) -> Wide<L, 3> {
        Wide([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
    }

    #[inline(always)]
    fn spin_cross_wide<L: Lanes>(spin: Wide<L, 3>, arm: Wide<L, 3>) -> Wide<L, 3> {
        Self::cross_wide(spin, arm)
    }

    #[inline(always)]
    fn inverse_mass<L: Lanes>([mass, xx, yy, zz]: [L; 4], [yz, zx, xy, _]: [L; 4]) -> [L; 7] {
        [mass, xx, yy, zz, yz, zx, xy]
    }

    #[inline(always)]
    fn apply_inverse_inertia<L: Lanes>(
        &[_, xx, yy, zz, yz, zx, xy]: &[L; 7],
        v: Wide<L, 3>,
    ) -> Wide<L, 3> {
        Wide([Wide([xx, xy, zx]).dot(v), Wide([xy, yy, yz]).dot(v), Wide([zx, yz, zz]).dot(v)])
    }

    #[inline(always)]
    fn inverse_inertia_bound<L: Lanes>(inverse_mass: &[L; 7]) -> L {
        inverse_mass[1] + inverse_mass[2] + inverse_mass[3]
    }

    /// The branchless basis of Duff and others (2017).
    #[inline(always)]
    fn axes<L: Lanes>(normal: Wide<L, 3>) -> [Wide<L, 3>; 3] {
        let (Wide([x, y, z]), one) = (normal, L::splat(1.0));
        let sign = L::splat(0.0).above(z, -one, one);
        let a = -one / (sign + z);
        let b = x * y * a;
        [
            normal,
            Wide([one + sign * x * x * a, sign * b, -sign * x]),
            Wide([b, sign + y * y * a, -y]),
        ]
    }

    #[inline(always)]
    fn normal<L: Lanes>(axes: &[Wide<L, 3>; 3]) -> Wide<L, 3> {
        axes[0]
    }

    #[inline(always)]
    fn tangent<L: Lanes>(axes: &[Wide<L, 3>; 3], i: usize) -> Wide<L, 3> {
        axes[1 + i]
    }

    #[inline(always)]
    fn tilt_axis<L: Lanes>(axes: &[Wide<L, 3>; 3], i: usize) -> Wide<L, 3> {
        axes[1 + i]
    }

    #[inline(always)]
    fn twist_axis<L: Lanes>(axes: &[Wide<L, 3>; 3]) -> Wide<L, 3> {
        axes[0]
    }

    #[inline(always)]
    fn normal_coordinates<L: Lanes>(
        [n, s, t]: &[Wide<L, 3>; 3],
        (linear, spin): SpatialVector<Self, L>,
    ) -> Wide<L, 3> {
        Wide([n.dot(linear), s.dot(spin), t.dot(spin)])
    }

    #[inline(always)]
    fn friction_coordinates<L: Lanes>(
        [n, s, t]: &[Wide<L, 3>; 3],
        (linear, spin): SpatialVector<Self, L>,
    ) -> Wide<L, 3> {
        Wide([s.dot(linear), t.dot(linear), n.dot(spin)])
    }

    #[inline(always)]
    fn normal_impulse<L: Lanes>(
        [n, s, t]: &[Wide<L, 3>; 3],
        c: Wide<L, 3>,
    ) -> SpatialVector<Self, L> {
        (*n * c[0], *s * c[1] + *t * c[2])
    }

    #[inline(always)]
    fn friction_impulse<L: Lanes>(
        [n, s, t]: &[Wide<L, 3>; 3],
        c: Wide<L, 3>,
    ) -> SpatialVector<Self, L> {
        (*s * c[0] + *t * c[1], *n * c[2])
    }
}
