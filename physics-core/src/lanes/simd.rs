//! Four lanes on SSE2, NEON and wasm, and eight on AVX2.
//!
//! Invariant: the lane types are private, and only `dispatch` names them, after it has detected
//! their instructions. So wherever one is in use, its `fearless_simd` token may be assumed.
#![allow(unsafe_code, unused_macros, unused_imports)]

use super::{Kernel, Lanes};
use core::ops::{Add, Div, Mul, Neg, Sub};
use fearless_simd::{Level, f32x4, f32x8, prelude::*};

macro_rules! operator {
    ($name:ident: $($trait:ident $method:ident),*) => {$(
        impl $trait for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

macro_rules! lanes {
    ($name:ident($vector:ident<$token:ty>), $count:literal, $($rest:tt)*) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        struct $name($vector<$token>);

        impl $name {
            #[inline(always)]
            #[allow(unused_unsafe)]
            fn token() -> $token {
                // SAFETY: the module's invariant.
                unsafe { <$token>::assume_supported() }
            }
        }

        operator!($name: Add add, Sub sub, Mul mul, Div div);

        impl Neg for $name {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl crate::sealed::Sealed for $name {}
        impl Lanes for $name {
            const COUNT: usize = $count;
            type Each<T: Copy + core::fmt::Debug + Send + Sync> = [T; $count];

            #[inline(always)]
            fn splat(value: f32) -> Self {
                Self($vector::splat(Self::token(), value))
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                Self(self.0.sqrt())
            }

            #[inline(always)]
            fn above(self, other: Self, then: Self, otherwise: Self) -> Self {
                Self(self.0.simd_gt(other.0).select(then.0, otherwise.0))
            }

            #[inline(always)]
            fn enable<R>(kernel: impl FnOnce() -> R) -> R {
                Self::token().vectorize(kernel)
            }

            // Only x86's own instructions treat ties and NaN as `above` does.
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            #[inline(always)]
            fn greatest(self, other: Self) -> Self {
                Self(self.0.max(other.0))
            }

            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            #[inline(always)]
            fn least(self, other: Self) -> Self {
                Self(self.0.min(other.0))
            }

            $($rest)*
        }
    };
}

macro_rules! four_lanes {
    ($token:ty) => {
        lanes! {
            Four(f32x4<$token>), 4,

            #[inline(always)]
            fn gather(mut quad: impl FnMut(usize) -> [f32; 4]) -> [Self; 4] {
                let (token, load) = (Self::token(), f32x4::load_array);
                let rows = [load(token, quad(0)), load(token, quad(1)), load(token, quad(2)), load(token, quad(3))];
                let [a, b, c, d] = transpose(rows);
                [Self(a), Self(b), Self(c), Self(d)]
            }

            #[inline(always)]
            fn scatter([a, b, c, d]: [Self; 4], mut quad: impl FnMut(usize, [f32; 4])) {
                let [a, b, c, d] = transpose([a.0, b.0, c.0, d.0]);
                quad(0, a.into());
                quad(1, b.into());
                quad(2, c.into());
                quad(3, d.into());
            }
        }

        #[inline(always)]
        fn transpose([a, b, c, d]: [f32x4<$token>; 4]) -> [f32x4<$token>; 4] {
            let (ac_low, ac_high, bd_low, bd_high) = (a.zip_low(c), a.zip_high(c), b.zip_low(d), b.zip_high(d));
            [ac_low.zip_low(bd_low), ac_low.zip_high(bd_low), ac_high.zip_low(bd_high), ac_high.zip_high(bd_high)]
        }
    };
}

#[cfg(target_arch = "x86_64")]
four_lanes!(fearless_simd::x86::Sse2);
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
four_lanes!(fearless_simd::aarch64::Neon);
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
four_lanes!(fearless_simd::wasm32::WasmSimd128);

#[cfg(target_arch = "x86_64")]
lanes! {
    Eight(f32x8<fearless_simd::x86::Avx2>), 8,

    #[inline(always)]
    fn gather(mut quad: impl FnMut(usize) -> [f32; 4]) -> [Self; 4] {
        Self::transpose_halves([
            Self::join(quad(0), quad(4)),
            Self::join(quad(1), quad(5)),
            Self::join(quad(2), quad(6)),
            Self::join(quad(3), quad(7)),
        ])
    }

    #[inline(always)]
    fn scatter(fields: [Self; 4], mut quad: impl FnMut(usize, [f32; 4])) {
        let [a, b, c, d] = Self::transpose_halves(fields);
        let (a, b, c, d) = (a.0.split(), b.0.split(), c.0.split(), d.0.split());
        quad(0, a.0.into());
        quad(1, b.0.into());
        quad(2, c.0.into());
        quad(3, d.0.into());
        quad(4, a.1.into());
        quad(5, b.1.into());
        quad(6, c.1.into());
        quad(7, d.1.into());
    }
}

#[cfg(target_arch = "x86_64")]
impl Eight {
    #[inline(always)]
    fn join(low: [f32; 4], high: [f32; 4]) -> Self {
        Self(f32x4::load_array(Self::token(), low).combine(f32x4::load_array(Self::token(), high)))
    }

    /// Two 4 × 4 transposes side by side. The portable `zip` would cross the halves, which is slow.
    #[inline(always)]
    fn transpose_halves([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        use core::arch::x86_64::{_mm256_unpackhi_ps, _mm256_unpacklo_ps};

        #[inline(always)]
        fn zip(Eight(a): Eight, Eight(b): Eight) -> (Eight, Eight) {
            // SAFETY: the module's invariant.
            let (low, high) = unsafe {
                (_mm256_unpacklo_ps(a.into(), b.into()), _mm256_unpackhi_ps(a.into(), b.into()))
            };
            (Eight(low.simd_into(a.simd)), Eight(high.simd_into(a.simd)))
        }

        let (ac, bd) = (zip(a, c), zip(b, d));
        let (first, last) = (zip(ac.0, bd.0), zip(ac.1, bd.1));
        [first.0, first.1, last.0, last.1]
    }
}

/// Hands the kernel back if there are no lanes to run it on.
#[inline(always)]
pub(super) fn dispatch<K: Kernel>(limit: usize, kernel: K) -> Result<K::Output, K> {
    #[cfg(target_arch = "x86_64")]
    if limit >= 8 && Level::try_detect().unwrap_or(Level::baseline()).as_avx2().is_some() {
        return Ok(kernel.run::<Eight>());
    }
    #[cfg(any(
        target_arch = "x86_64",
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128")
    ))]
    if limit >= 4 && !Level::baseline().is_fallback() {
        return Ok(kernel.run::<Four>());
    }
    let _ = limit;
    Err(kernel)
}
