//! Functions of one or two floats.

use core::f32::consts::FRAC_2_PI;

/// The lesser; `b` on a tie or a NaN, on every platform.
#[inline(always)]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The greater; `b` on a tie or a NaN, on every platform.
#[inline(always)]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `x` held within `low..=high`.
#[inline(always)]
pub fn clamp(x: f32, low: f32, high: f32) -> f32 {
    min(max(x, low), high)
}

/// `1 / x`, or 0 where `x` is not positive. So a body with no mass gets an inverse mass of 0, which
/// makes it immovable.
#[inline(always)]
#[doc(hidden)]
pub fn recip_or_zero(x: f32) -> f32 {
    if x >= f32::MIN_POSITIVE { 1.0 / x } else { 0.0 }
}

/// `x`, or 0 if it is so small that its square is not far from subnormal.
///
/// A speed or an angle that dies away would otherwise reach the subnormal numbers, and some processors take
/// a hundred times as long over those. Their flush-to-zero modes differ, and wasm has none.
#[inline(always)]
#[doc(hidden)]
pub fn flush_tiny(x: f32) -> f32 {
    if x.abs() < 1e-15 { 0.0 } else { x }
}

/// The least whole number not below `x`, or 0 for a negative `x`.
#[inline]
#[doc(hidden)]
pub fn ceil(x: f32) -> u32 {
    let whole = x as u32;
    whole.saturating_add(u32::from((whole as f32) < x))
}

/// The correctly rounded square root.
#[inline(always)]
#[allow(unsafe_code)]
pub fn sqrt(x: f32) -> f32 {
    // libm's is software on wasm, while the compiler turns the C name into one instruction.
    #[cfg(target_arch = "wasm32")]
    {
        unsafe extern "C" {
            safe fn sqrtf(x: f32) -> f32;
        }
        sqrtf(x)
    }
    // On Cortex-M the C name would add a test for NaN, and link the software routine for that case.
    #[cfg(all(target_os = "none", target_abi = "eabihf"))]
    {
        let mut bits = x.to_bits();
        // SAFETY: every hard-float target has these instructions, and they touch only the operands.
        unsafe {
            core::arch::asm!(
                "vmov s0, {0}", "vsqrt.f32 s0, s0", "vmov {0}, s0",
                inout(reg) bits, out("s0") _, options(pure, nomem, nostack),
            );
        }
        f32::from_bits(bits)
    }
    #[cfg(not(any(target_arch = "wasm32", all(target_os = "none", target_abi = "eabihf"))))]
    {
        #[cfg(feature = "std")]
        return x.sqrt();
        #[cfg(not(feature = "std"))]
        libm::sqrtf(x)
    }
}

/// The angle of the vector `(x, y)`, from −π to π.
#[inline]
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// Sine and cosine, good to 2e-7 up to thousands of radians. Unlike libm's, it needs no `f64`.
pub fn sin_cos(angle: f32) -> (f32, f32) {
    // π/2 in three parts, so that their products with a whole number are exact (Cody and Waite).
    const QUARTER_TURN: [f32; 3] = [1.5703125, 4.837_513e-4, 7.549_79e-8];
    // Just over π/4. It keeps the series finite for an angle that is too large to reduce.
    const MAX_REDUCED: f32 = 0.8;

    // Subtract whole quarter turns, then sum the Taylor series on ±π/4.
    let quarters = (angle * FRAC_2_PI + if angle < 0.0 { -0.5 } else { 0.5 }) as i32;
    let n = quarters as f32;
    let reduced = angle - n * QUARTER_TURN[0] - n * QUARTER_TURN[1] - n * QUARTER_TURN[2];
    let x = clamp(reduced, -MAX_REDUCED, MAX_REDUCED);
    // The higher terms of a tiny angle are lost in rounding, and would be subnormal on the way.
    let s = if x.abs() < 1e-6 { 0.0 } else { x * x };
    let sin =
        x + x * s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362_880.0))));
    let cos = 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 + s * (1.0 / 40320.0))));
    match quarters & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}
