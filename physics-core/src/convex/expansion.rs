//! The least overlap of two cores, by the expanding polytope algorithm (van den Bergen, 2001).
//!
//! A polytope grows inside the Minkowski difference, always at the facet that is nearest to the
//! origin, until that facet lies on its surface.

use super::as_vector;
use super::separation::Search;
use crate::Dim;
use crate::math::Vector;
use heapless::Vec;

/// Only round shapes with nearly one centre need more, and then any axis is about as good.
const MOST_VERTICES: usize = 48;
/// Twice the vertices, and room for the new facets beside those that they replace.
const MOST_FACETS: usize = 2 * MOST_VERTICES + 16;

#[derive(Clone, Copy)]
struct Facet<V> {
    /// In 2D, the third repeats the second.
    vertices: [u8; 3],
    normal: V,
    /// How far its plane is from the origin; negative if the origin is outside.
    height: f32,
}

/// A normal of any length to the facet with the first `D::AXES` of `corners`. It points out of a
/// solid that the corners go round anticlockwise.
#[inline]
pub fn outward<D: Dim>([a, b, c]: [D::Vector; 3]) -> D::Vector {
    if D::AXES == 2 { -D::perpendicular(b - a) } else { as_vector::<D>(D::cross(b - a, c - a)) }
}

/// Of the facets of a polytope that a new vertex sees, whether `facet` alone has the ridge that is
/// opposite its corner `slot`. If so, putting the new vertex in that slot gives a new facet.
#[inline]
pub fn reaches_horizon<D: Dim>(
    facet: [u8; 3],
    slot: usize,
    seen: impl Iterator<Item = [u8; 3]>,
) -> bool {
    let has_ridge = |other: &[u8; 3]| {
        (0..D::AXES).all(|corner| corner == slot || other[..D::AXES].contains(&facet[corner]))
    };
    seen.filter(has_ridge).count() == 1
}

impl<D: Dim> Search<'_, D> {
    /// Tries the axes that lead to the best of all.
    #[cold]
    pub(super) fn expand(&mut self) {
        let mut vertices = Vec::<D::Vector, MOST_VERTICES>::new();
        let mut facets = Vec::<Facet<D::Vector>, MOST_FACETS>::new();
        // It fails if the difference is flat, or rounding has spoilt the polytope, or that is full.
        // The best axis so far then stands.
        let _ = self
            .span(&mut vertices)
            .and_then(|()| enclose::<D>(&vertices, &mut facets))
            .and_then(|()| self.grow(&mut vertices, &mut facets));
    }

    /// The farthest point of the difference along a unit `direction`.
    fn farthest(&mut self, direction: D::Vector) -> D::Vector {
        let [a, b] = self.try_axis(-direction).points;
        b - a
    }

    /// Finds a first simplex. It need not hold the origin.
    fn span(&mut self, vertices: &mut Vec<D::Vector, MOST_VERTICES>) -> Option<()> {
        let mut across = self.best.normal;
        let first = self.farthest(-across);
        vertices.push(first).ok()?;
        for count in 1..=D::AXES {
            let [ahead, behind] = [across, -across].map(|way| self.farthest(way));
            let [up, down] = [ahead - first, first - behind].map(|way| way.dot(across));
            if up + down <= self.rounding {
                return None;
            }
            let next = if up > down { ahead } else { behind };
            vertices.push(next).ok()?;
            across = match count {
                1 => D::perpendicular((next - first).direction()?),
                _ if count == D::AXES => break,
                _ => outward::<D>([first, *vertices.get(1)?, next]).direction()?,
            };
        }
        Some(())
    }

    fn grow(
        &mut self,
        vertices: &mut Vec<D::Vector, MOST_VERTICES>,
        facets: &mut Vec<Facet<D::Vector>, MOST_FACETS>,
    ) -> Option<()> {
        loop {
            let lowest = *facets.iter().reduce(|a, b| if b.height < a.height { b } else { a })?;
            let vertex = self.farthest(lowest.normal);
            if self.best.gap > 0.0 || -self.best.gap <= lowest.height + self.rounding {
                return Some(());
            }
            let newest = vertices.len() as u8;
            vertices.push(vertex).ok()?;
            let is_seen = |facet: &Facet<D::Vector>| {
                facet.normal.dot(vertex) - facet.height > 0.5 * self.rounding
            };
            let seen: Vec<[u8; 3], MOST_FACETS> =
                facets.iter().filter(|facet| is_seen(facet)).map(|facet| facet.vertices).collect();
            facets.retain(|facet| !is_seen(facet));
            for (&facet, slot) in seen.iter().flat_map(|f| (0..D::AXES).map(move |slot| (f, slot)))
            {
                if reaches_horizon::<D>(facet, slot, seen.iter().copied()) {
                    let mut corners = facet;
                    corners[slot] = newest;
                    facets.push(facet_of::<D>(vertices, corners)?).ok()?;
                }
            }
        }
    }
}

/// Gives a simplex its facets.
fn enclose<D: Dim>(
    vertices: &[D::Vector],
    facets: &mut Vec<Facet<D::Vector>, MOST_FACETS>,
) -> Option<()> {
    for (omitted, &inside) in vertices.iter().enumerate() {
        let [a, b, c] = [1, 2, D::AXES].map(|step| ((omitted + step) % (D::AXES + 1)) as u8);
        let facet = facet_of::<D>(vertices, [a, b, c])?;
        let faces_out = facet.normal.dot(inside) < facet.height;
        facets.push(if faces_out { facet } else { facet_of::<D>(vertices, [b, a, c])? }).ok()?;
    }
    Some(())
}

fn facet_of<D: Dim>(all: &[D::Vector], vertices: [u8; 3]) -> Option<Facet<D::Vector>> {
    let corner = |slot: usize| all.get(usize::from(vertices[slot])).copied();
    let corners = [corner(0)?, corner(1)?, corner(2)?];
    let normal = outward::<D>(corners).direction()?;
    Some(Facet { vertices, normal, height: normal.dot(corners[0]) })
}
