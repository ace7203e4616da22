//! The volume, centroid and inertia of a solid, from the facets of its surface.

use super::writer::Writer;
use crate::geometry::words::field;
use ishigaki_core::convex::outward;
use ishigaki_core::math::{Inertia, Vector};
use ishigaki_core::{Dim, MassProperties};

/// Into how many steps each side of a cube of directions is cut, to follow a rounded surface.
const DIRECTIONS: usize = 24;

/// Sums over the simplices between each facet and an origin, in units of a size, so that neither a
/// distant solid nor a huge one loses precision.
pub struct Moments<D: Dim> {
    origin: D::Vector,
    size: f32,
    volume: f32,
    first: D::Vector,
    second: D::Inertia,
}

impl<D: Dim> Moments<D> {
    pub fn new(origin: D::Vector, size: f32) -> Self {
        Self { origin, size, volume: 0.0, first: D::Vector::ZERO, second: D::Inertia::NONE }
    }

    /// Adds a facet whose corners go anticlockwise.
    pub fn add(&mut self, corners: [D::Vector; 3]) {
        let corners = corners.map(|corner| (corner - self.origin) / self.size);
        let (axes, used) = (D::AXES as f32, &corners[..D::AXES]);
        let volume = precise_outward::<D>(corners).dot(corners[0]) / (axes * (axes - 1.0));
        let sum = used.iter().fold(D::Vector::ZERO, |sum, &corner| sum + corner);
        // Over a simplex, the mean of x² is (Σx² + (Σx)²) / ((n + 1)(n + 2)).
        let squares =
            used.iter().fold(D::Inertia::of_point(sum), |all, &at| all + D::Inertia::of_point(at));
        self.volume += volume;
        self.first += sum * (volume / (axes + 1.0));
        self.second = self.second + squares * (volume / ((axes + 1.0) * (axes + 2.0)));
    }

    /// Adds the whole surface of a convex solid, from its point with each outward normal.
    pub fn add_curved(&mut self, point_facing: impl Fn(D::Vector) -> D::Vector) {
        let rows = if D::AXES == 2 { 1 } else { DIRECTIONS };
        let columns = DIRECTIONS * DIRECTIONS / rows;
        for (axis, side) in (0..D::AXES).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let out = D::Vector::axis(axis) * side;
            let (u, v) = match D::AXES {
                2 => (D::perpendicular(out), D::Vector::ZERO),
                _ => (D::Vector::axis((axis + 1) % 3) * side, D::Vector::axis((axis + 2) % 3)),
            };
            let at = |column: usize, row: usize| {
                let share = |step: usize, of: usize| 2.0 * step as f32 / of as f32 - 1.0;
                let way = out + u * share(column, columns) + v * share(row, rows);
                point_facing(way / way.length())
            };
            for (i, j) in (0..columns).flat_map(|i| (0..rows).map(move |j| (i, j))) {
                let (a, c) = (at(i, j), at(i + 1, j + 1));
                self.add([a, at(i + 1, j), c]);
                if D::AXES == 3 {
                    self.add([a, c, at(i, j + 1)]);
                }
            }
        }
    }

    /// The mass at a density of 1, with the inertia of a unit mass.
    pub fn result(&self) -> MassProperties<D> {
        let centroid = self.first / self.volume;
        let inertia = self.second * (1.0 / self.volume) + D::Inertia::of_point(centroid) * -1.0;
        let volume = (0..D::AXES).fold(self.volume, |volume, _| volume * self.size);
        MassProperties::new(
            volume,
            self.origin + centroid * self.size,
            inertia * (self.size * self.size),
        )
    }

    /// Puts the result into a header, and returns the volume. A sliver that rounding has turned inside
    /// out has none.
    pub fn write(&self, writer: &mut Writer<'_>) -> Option<f32> {
        let result = Some(self.result()).filter(|result| result.mass > 0.0)?;
        writer.set_float(field::VOLUME, result.mass);
        writer.set_vector(field::CENTROID, result.center);
        for axis in 0..D::Angular::AXES {
            writer.set_vector(
                field::INERTIA + 3 * axis,
                result.inertia.times(D::Angular::axis(axis)),
            );
        }
        Some(result.mass)
    }
}

/// [`outward`], from the two shortest sides of a triangle. The product of a needle's long ones is lost in rounding.
fn precise_outward<D: Dim>([a, b, c]: [D::Vector; 3]) -> D::Vector {
    let [ab, bc, ca] = [b - a, c - b, a - c].map(Vector::length_squared);
    outward::<D>(match () {
        _ if D::AXES == 2 || bc >= ab && bc >= ca => [a, b, c],
        _ if ca >= ab => [b, c, a],
        _ => [c, a, b],
    })
}
