//! SIMD vectors of floats. `f32` is the one-lane case, so that scalar and SIMD code share each
//! kernel; every operation here gives each lane the bits that `f32` would.

#[cfg(feature = "simd")]
mod simd;

use crate::math;
use core::ops::{Add, Div, Mul, Neg, Sub};

/// The most lanes that any [`Lanes`] has.
pub const MAX_LANES: usize = 8;

/// `COUNT` floats, laid out as an array, for which any bits are valid.
pub trait Lanes:
    crate::sealed::Sealed
    + Copy
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    const COUNT: usize;
    /// A `T` for each lane.
    type Each<T: Copy + core::fmt::Debug + Send + Sync>: math::Points<T>;

    fn splat(value: f32) -> Self;
    fn sqrt(self) -> Self;
    /// `if self > other { then } else { otherwise }`
    fn above(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// Takes four floats from each lane's source, and returns them field by field.
    fn gather(quad: impl FnMut(usize) -> [f32; 4]) -> [Self; 4];
    /// The inverse of `gather`, visiting the lanes in any order.
    fn scatter(fields: [Self; 4], quad: impl FnMut(usize, [f32; 4]));
    /// Calls `kernel` with these lanes' instructions enabled. Only what is inlined into it gets
    /// them.
    fn enable<R>(kernel: impl FnOnce() -> R) -> R;

    /// [`math::max`] in each lane.
    #[inline(always)]
    fn greatest(self, other: Self) -> Self {
        self.above(other, self, other)
    }

    /// [`math::min`] in each lane.
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        other.above(self, self, other)
    }
}

impl Lanes for f32 {
    const COUNT: usize = 1;
    type Each<T: Copy + core::fmt::Debug + Send + Sync> = [T; 1];

    #[inline(always)]
    fn splat(value: f32) -> f32 {
        value
    }

    #[inline(always)]
    fn sqrt(self) -> f32 {
        math::sqrt(self)
    }

    #[inline(always)]
    fn above(self, other: f32, then: f32, otherwise: f32) -> f32 {
        if self > other { then } else { otherwise }
    }

    #[inline(always)]
    fn gather(mut quad: impl FnMut(usize) -> [f32; 4]) -> [f32; 4] {
        quad(0)
    }

    #[inline(always)]
    fn scatter(fields: [f32; 4], mut quad: impl FnMut(usize, [f32; 4])) {
        quad(0, fields);
    }

    #[inline(always)]
    fn enable<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

/// Whether [`prefetch`] does anything on this target.
pub const HAS_PREFETCH: bool = cfg!(all(target_arch = "x86_64", target_feature = "sse"));

/// Asks for the memory that lies `ahead` bytes beyond `value` to be brought into the cache.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch<T>(value: *const T, ahead: usize) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        const CACHE_LINE: usize = 64;
        for line in 0..size_of::<T>().div_ceil(CACHE_LINE) {
            let address = value.cast::<i8>().wrapping_add(ahead + CACHE_LINE * line);
            // SAFETY: a prefetch reads nothing, so any address will do.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
        }
    }
    let _ = (value, ahead);
}

/// Code that is generic over its lanes.
pub trait Kernel {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

/// Runs `kernel` on the widest lanes that this processor has, up to `limit`.
#[inline(always)]
pub fn dispatch<K: Kernel>(limit: usize, kernel: K) -> K::Output {
    #[cfg(feature = "simd")]
    let kernel = match simd::dispatch(limit, kernel) {
        Ok(output) => return output,
        Err(kernel) => kernel,
    };
    let _ = limit;
    kernel.run::<f32>()
}

/// The number of lanes that [`dispatch`] picks.
pub fn widest(limit: usize) -> usize {
    struct Count;

    impl Kernel for Count {
        type Output = usize;

        fn run<L: Lanes>(self) -> usize {
            L::COUNT
        }
    }

    dispatch(limit, Count)
}
