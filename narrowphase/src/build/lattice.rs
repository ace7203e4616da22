//! Points rounded to whole numbers. Which side of a plane such a point is on has an exact answer, so a
//! builder never meets two answers that contradict each other.

use ishigaki_core::math::{Vector, max};

/// The steps across a cloud's longest side. A product of three differences then fits in 63 bits.
const STEPS: f32 = (1 << 20) as f32;
/// A smaller cloud counts as one point: its volume would underflow.
const SMALLEST: f32 = 1e-9;

pub type Point = [i64; 3];

#[derive(Clone, Copy)]
pub struct Lattice<V> {
    low: V,
    /// Steps per unit of length.
    scale: f32,
    /// The longest side of the cloud.
    pub size: f32,
    /// How far a point may have been moved, by a step and by the rounding of its coordinates.
    pub grain: f32,
}

impl<V: Vector> Lattice<V> {
    /// Over some points, unless they are all one.
    pub fn over(points: impl Iterator<Item = V>) -> Option<Self> {
        let none = (V::splat(f32::MAX), V::splat(f32::MIN));
        let (low, high) =
            points.fold(none, |(low, high), point| (low.lower(point), high.upper(point)));
        let size = (high - low).fold(max);
        let grain = size / STEPS + f32::EPSILON * low.abs().upper(high.abs()).fold(max);
        (size >= SMALLEST).then_some(Self { low, scale: STEPS / size, size, grain })
    }

    #[inline]
    pub fn round(&self, point: V) -> Point {
        let steps = (point - self.low) * self.scale;
        [0, 1, 2].map(|axis| i64::from((steps.get(axis) + 0.5) as i32))
    }

    /// The length of so many `steps`.
    #[inline]
    pub fn length(&self, steps: f32) -> f32 {
        steps / self.scale
    }
}

#[inline]
pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub fn dot(a: Point, b: Point) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
pub fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// The nearest floats.
#[inline]
pub fn to_vector<V: Vector>(point: Point) -> V {
    V::from_fn(|axis| point[axis] as f32)
}
