//! The point of a simplex that is nearest to the origin.

use super::as_vector;
use crate::Dim;
use crate::math::Vector;

/// A point of a simplex, and the weight of each corner in it.
#[derive(Clone, Copy)]
pub struct Nearest<V> {
    pub point: V,
    pub weights: [f32; 4],
}

impl<V: Vector> Nearest<V> {
    #[inline(always)]
    fn new<const N: usize>(point: V, corners: [usize; N], shares: [f32; N]) -> Self {
        let mut weights = [0.0; 4];
        corners.into_iter().zip(shares).for_each(|(corner, share)| weights[corner % 4] = share);
        Self { point, weights }
    }

    #[inline(always)]
    fn or_nearer(best: Option<Self>, other: Self) -> Option<Self> {
        let is_nearer = |best: &Self| best.point.length_squared() <= other.point.length_squared();
        best.filter(is_nearer).or(Some(other))
    }
}

/// The point of the segment or triangle with the first `D::AXES` of `corners` that is nearest to
/// the origin, and whether it is off the rim.
#[inline]
pub fn nearest_to_origin<D: Dim>([a, b, c]: [D::Vector; 3]) -> (D::Vector, bool) {
    let Nearest { point, weights } = nearest::<D>(&[a, b, c, c], D::AXES);
    (point, weights.iter().take(D::AXES).all(|&weight| weight > 0.0))
}

/// Of the simplex with the first `len` of `corners`.
#[inline]
pub fn nearest<D: Dim>(corners: &[D::Vector; 4], len: usize) -> Nearest<D::Vector> {
    match len {
        2 => on_segment(corners, 0, 1),
        3 => on_triangle::<D>(corners, [0, 1, 2]),
        4 if D::AXES == 3 => on_tetrahedron::<D>(corners),
        _ => Nearest::new(corners[0], [0], [1.0]),
    }
}

#[inline]
fn on_segment<V: Vector>(corners: &[V; 4], i: usize, j: usize) -> Nearest<V> {
    let (a, b) = (corners[i % 4], corners[j % 4]);
    let edge = b - a;
    let (past_a, before_b) = (-a.dot(edge), b.dot(edge));
    if past_a <= 0.0 {
        return Nearest::new(a, [i], [1.0]);
    } else if before_b <= 0.0 {
        return Nearest::new(b, [j], [1.0]);
    }
    let scale = 1.0 / (past_a + before_b);
    let point = a + edge * (past_a * scale);
    // On a long edge the point is rounded far along it, which would tilt the normal.
    let point = point - edge * (point.dot(edge) * scale);
    Nearest::new(point, [i, j], [before_b * scale, past_a * scale])
}

fn on_triangle<D: Dim>(corners: &[D::Vector; 4], indices: [usize; 3]) -> Nearest<D::Vector> {
    let [a, b, c] = indices.map(|index| corners[index % 4]);
    let normal = D::cross(b - a, c - a);
    let area = |from: D::Vector, to: D::Vector| D::cross(from, to - from).dot(normal);
    let areas = [area(b, c), area(c, a), area(a, b)];
    // Outside, the nearest point is on an edge that has the origin beyond it.
    let mut best = None;
    for corner in (0..3).filter(|&corner| areas[corner] < f32::MIN_POSITIVE) {
        let (from, to) = (indices[(corner + 1) % 3], indices[(corner + 2) % 3]);
        best = Nearest::or_nearer(best, on_segment(corners, from, to));
    }
    best.unwrap_or_else(|| {
        let scale = 1.0 / (areas[0] + areas[1] + areas[2]);
        let unit = as_vector::<D>(normal).direction().filter(|_| D::AXES == 3);
        let point = unit.map_or(D::Vector::ZERO, |unit| unit * unit.dot(a));
        Nearest::new(point, indices, areas.map(|area| area * scale))
    })
}

/// The last corner is the newest, and lies nearer than the face of the other three.
fn on_tetrahedron<D: Dim>(corners: &[D::Vector; 4]) -> Nearest<D::Vector> {
    let (apex, mut best) = (corners[3], None);
    for [i, j, opposite] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
        let normal = as_vector::<D>(D::cross(corners[i] - apex, corners[j] - apex));
        if normal.dot(apex) * normal.dot(corners[opposite] - apex) >= 0.0 {
            best = Nearest::or_nearer(best, on_triangle::<D>(corners, [i, j, 3]));
        }
    }
    best.unwrap_or(Nearest { point: D::Vector::ZERO, weights: [0.25; 4] })
}
