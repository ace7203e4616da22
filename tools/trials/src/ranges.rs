//! Strategies for real numbers. Each picks a whole number of notches, which shrinks in a few
//! runs where a float would take dozens.

use proptest::prelude::*;

const NOTCHES: i32 = 1000;

/// Uniform from `simplest` to `other`; shrinks towards `simplest`.
pub fn linear(simplest: f64, other: f64) -> impl Strategy<Value = f64> + Clone {
    let at = move |notch| simplest + (other - simplest) * f64::from(notch) / f64::from(NOTCHES);
    (0..=NOTCHES).prop_map(at)
}

/// Log-uniform from `simplest` to `other`; shrinks towards `simplest`.
pub fn logarithmic(simplest: f64, other: f64) -> impl Strategy<Value = f64> + Clone {
    linear(0.0, 1.0).prop_map(move |share| simplest * (other / simplest).powf(share))
}

/// Uniform within ±`reach`; shrinks towards zero.
pub fn signed(reach: f64) -> impl Strategy<Value = f64> + Clone {
    (-NOTCHES..=NOTCHES).prop_map(move |notch| reach * f64::from(notch) / f64::from(NOTCHES))
}

/// Zero half of the time, and when shrunk.
pub fn zero_or(others: impl Strategy<Value = f64>) -> impl Strategy<Value = f64> {
    proptest::option::of(others).prop_map(Option::unwrap_or_default)
}
