//! Manifold reduction: the deepest point of a patch, and those that spread widest from it.

use crate::Dim;
use crate::math::Vector;

/// Patches less steep than this count as level: they start from an outlying corner, not from
/// whichever one noise makes the deepest.
const LEVEL: f32 = 0.001;
/// A later point must beat the score of an earlier one by this factor, so that ties do not flicker.
const TIE_RATIO: f32 = 1.02;
/// The same for depths, which may be zero: they tie within this share of the tolerance.
const DEPTH_TIE: f32 = 0.001;

/// A point that a manifold may keep.
#[derive(Clone, Copy)]
pub struct Candidate<V> {
    /// Midway between the cores.
    pub middle: V,
    /// The gap between them there.
    pub gap: f32,
    pub id: u16,
}

/// Keeps up to two `points` in 2D and four in 3D, each `tolerance` clear of those before it.
pub fn reduce<D: Dim>(
    points: &[Candidate<D::Vector>],
    normal: D::Vector,
    tolerance: f32,
    mut keep: impl FnMut(&Candidate<D::Vector>),
) {
    let [first, rest @ ..] = points else { return };
    if rest.is_empty() {
        return keep(first);
    }
    let flat = |v: D::Vector| v - normal * v.dot(normal);
    let sum = points.iter().fold(D::Vector::ZERO, |sum, point| sum + point.middle);
    let center = sum / points.len() as f32;
    let height =
        |point: &Candidate<D::Vector>| point.gap - LEVEL * flat(point.middle - center).length();
    let (mut a, mut least) = (first, height(first));
    for point in rest {
        let height = height(point);
        if height < least - DEPTH_TIE * tolerance {
            (a, least) = (point, height);
        }
    }
    keep(a);

    // The best point by some score of its place as seen from the first, if that is over `least`.
    let mut pick = |mut least: f32, score: &dyn Fn(D::Vector) -> f32| {
        let mut best = None;
        for point in points {
            let score = score(point.middle - a.middle);
            if score > least {
                (best, least) = (Some(point), score * TIE_RATIO);
            }
        }
        best.inspect(|point| keep(point)).map(|point| flat(point.middle - a.middle))
    };
    let Some(b) = pick(tolerance * tolerance, &|at| flat(at).length_squared()) else { return };
    if D::AXES == 2 || points.len() == 2 {
        return;
    }
    let area =
        |from: D::Vector, to: D::Vector| super::as_vector::<D>(D::cross(from, to)).dot(normal);
    let least_area = tolerance * b.length();
    let Some(c) = pick(least_area, &|at| area(b, at).abs()) else { return };
    // The fourth adds a triangle outside one of the three sides, which may be twice as long as `b`.
    let outside = -1.0_f32.copysign(area(b, c));
    pick(2.0 * least_area, &|at| {
        let [ab, bc, ca] = [area(b, at), area(c - b, at - b), area(at, c)].map(|x| x * outside);
        crate::math::max(ab, crate::math::max(bc, ca))
    });
}
