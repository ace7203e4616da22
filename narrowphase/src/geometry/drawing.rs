//! The edges and facets of stored geometry, for drawing it.

use super::Geometry;
use super::hull::Hull;
use super::part::Part;
use super::words::composite;
use crate::Solid;
use ishigaki_core::glam::Vec3;
use ishigaki_core::{D3, Dim, GeometryKind};

impl<D: Dim> Geometry<'_, D> {
    /// Calls `draw` with the ends of each edge, in its own frame. A rounded hull gives those of its
    /// core, and an edge that two triangles share comes twice.
    pub fn edges(&self, mut draw: impl FnMut([D::Vector; 2])) {
        (self.routines.edges)(self, &mut draw);
    }

    /// Visits the edges of an outline as it was given.
    pub(super) fn each_rim_edge(&self, visit: &mut dyn FnMut([D::Vector; 2])) {
        let vertices = self.words.section(composite::VERTICES);
        let count = vertices.0.len() / D::AXES;
        (0..count).for_each(|from| {
            visit([from, (from + 1) % count].map(|at| vertices.vector(at * D::AXES)))
        });
    }
}

pub fn edges<D: Dim>(geometry: &Geometry<'_, D>, draw: &mut dyn FnMut([D::Vector; 2])) {
    if geometry.kind() == GeometryKind::Outline {
        return geometry.each_rim_edge(draw);
    }
    Solid::from(*geometry).each_part(&mut |_, part| match part {
        Part::Facet(facet) => {
            (0..2 * D::AXES - 3).for_each(|from| draw([facet.0[from], facet.0[(from + 1) % 3]]));
        }
        Part::Hull(words) => {
            let hull = Hull::<D>::unturned(words);
            for (count, corner) in (0..hull.face_count()).map(|face| hull.corners(face)) {
                // Each edge is gone along both ways.
                let ends = (0..count).map(|from| [corner(from), corner((from + 1) % count)]);
                ends.filter(|[a, b]| a < b).for_each(|ends| draw(ends.map(|end| hull.vertex(end))));
            }
        }
        Part::Shape(_) => {}
    });
}

impl Geometry<'_, D3> {
    /// Calls `draw` with the corners of each triangle of its surface, in its own frame. They go
    /// anticlockwise round a hull and a one-sided mesh. A rounded hull gives those of its core.
    pub fn triangles(&self, mut draw: impl FnMut([Vec3; 3])) {
        Solid::from(*self).each_part(&mut |_, part| match part {
            Part::Facet(facet) => draw(facet.0),
            Part::Hull(words) => {
                let hull = Hull::<D3>::unturned(words);
                for (count, corner) in (0..hull.face_count()).map(|face| hull.corners(face)) {
                    (2..count).for_each(|last| {
                        draw([0, last - 1, last].map(|at| hull.vertex(corner(at))))
                    });
                }
            }
            Part::Shape(_) => {}
        });
    }
}
