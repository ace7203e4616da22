//! The convex parts of a solid, and two of them in their places.

use super::facet::{Facet, NO_THICKNESS};
use super::hull::Hull;
use super::surface::Surface;
use super::tree::{Probe, search};
use super::words::{Words, composite, field};
use crate::Solid;
use ishigaki_core::convex::{Convex, Extent, Frame, Primitive};
use ishigaki_core::math::{Rotation, Vector, min};
use ishigaki_core::{Aabb, Dim, GeometryKind, Pose, Shape, ShapePair};

/// A convex shape, in the frame of the solid that it is part of.
#[derive(Clone, Copy)]
pub enum Part<'a, D: Dim> {
    Shape(&'a Shape<D>),
    Hull(Words<'a>),
    Facet(Facet<D>),
}

/// The core of a part in its place.
enum Placed<'a, D: Dim> {
    Primitive(Primitive<D>),
    Hull(Hull<'a, D>),
    Facet(Facet<D>),
}

impl<'a, D: Dim> Part<'a, D> {
    pub fn extent(&self, pose: &Pose<D>) -> Extent<D> {
        match self {
            Self::Shape(shape) => Extent::of(shape, pose),
            Self::Hull(words) => Extent {
                center: pose.to_world(words.vector(field::CENTER)),
                radius: words.float(field::RADIUS),
            },
            Self::Facet(facet) => {
                let Aabb { min, max } = facet.bounds();
                Extent {
                    center: pose.to_world((min + max) * 0.5),
                    radius: 0.5 * (max - min).length(),
                }
            }
        }
    }

    pub fn bounds(&self, pose: &Pose<D>) -> Aabb<D> {
        match *self {
            Self::Shape(shape) => shape.bounds(pose),
            Self::Hull(words) => {
                Hull::new(words, Frame::new(self.extent(pose).center, pose.rotation)).bounds()
            }
            Self::Facet(facet) => facet.map(|corner| pose.to_world(corner)).bounds(),
        }
    }

    /// Its core at `pose`, measured from `origin`, as far as it can matter to the `other`.
    #[inline]
    fn place(&self, pose: &Pose<D>, origin: D::Vector, other: Extent<D>) -> Option<Placed<'a, D>> {
        Some(match *self {
            Self::Shape(shape) => Placed::Primitive(Primitive::new(shape, pose, origin, other)?),
            Self::Hull(words) => {
                let mut frame = Frame::new(pose.position - origin, pose.rotation);
                frame.origin = frame.place(words.vector(field::CENTER));
                Placed::Hull(Hull::new(words, frame))
            }
            Self::Facet(facet) => {
                let local = pose.to_local(origin);
                Placed::Facet(facet.map(|corner| pose.rotation.apply(corner - local)))
            }
        })
    }
}

impl<D: Dim> Placed<'_, D> {
    #[inline]
    fn convex(&self) -> Convex<'_, D> {
        match self {
            Self::Primitive(primitive) => primitive.convex(),
            Self::Hull(hull) => hull.convex(),
            Self::Facet(facet) => facet.convex(),
        }
    }
}

/// Calls `work` with two parts at the poses of `pair`, with the origin that they measure from, and with
/// the same as hulls if both are.
#[inline]
pub fn with_cores<D: Dim, T>(
    parts: &[Part<'_, D>; 2],
    pair: &ShapePair<'_, D>,
    work: impl FnOnce(&[Convex<'_, D>; 2], D::Vector, Option<[&Hull<'_, D>; 2]>) -> T,
) -> Option<T> {
    let extents = [parts[0].extent(&pair.poses[0]), parts[1].extent(&pair.poses[1])];
    let origin = Extent::origin(extents);
    let a = parts[0].place(&pair.poses[0], origin, extents[1].in_motion(pair))?;
    let b = parts[1].place(&pair.poses[1], origin, extents[0].in_motion(pair))?;
    let mut shapes = [a.convex(), b.convex()];
    // Two facets have no thickness between them, so their size sets the tolerances.
    if min(shapes[0].inner_radius, shapes[1].inner_radius) >= NO_THICKNESS {
        let side = usize::from(extents[1].radius < extents[0].radius);
        shapes[side].inner_radius = extents[side].radius;
    }
    let hulls = if let (Placed::Hull(a), Placed::Hull(b)) = (&a, &b) { Some([a, b]) } else { None };
    Some(work(&shapes, origin, hulls))
}

impl<D: Dim> Solid<'_, D> {
    /// The convex part with this index, unless that is a hole.
    #[inline]
    pub(crate) fn part_at(&self, index: u32) -> Option<Part<'_, D>> {
        let Some(geometry) = self.geometry else { return Some(Part::Shape(&self.shape)) };
        let words = geometry.words;
        match words.kind() {
            GeometryKind::Hull => Some(Part::Hull(words)),
            GeometryKind::Outline => {
                let &[start, end, ..] =
                    words.section(composite::ITEMS).quads().get(index as usize)?;
                Some(Part::Hull(words.section(composite::PIECES).range(start, end)))
            }
            _ => Surface::new(words).facet(index).map(Part::Facet),
        }
    }

    /// The facets, if it is a mesh or a height field.
    #[inline]
    pub(crate) fn surface(&self) -> Option<Surface<'_, D>> {
        let words = self.geometry?.words;
        words.kind().is_surface().then(|| Surface::new(words))
    }

    /// Visits the parts that a probe in its own frame may score no higher than `limit`, with their
    /// indices. `visit` returns a new limit.
    #[inline]
    pub(crate) fn search(
        &self,
        probe: &Probe<D>,
        limit: f32,
        mut visit: impl FnMut(u32, Part<'_, D>) -> f32,
    ) {
        let Some(geometry) = self.geometry.filter(|_| self.has_parts()) else {
            let index = self.part.unwrap_or(0);
            self.part_at(index).map(|part| visit(index, part));
            return;
        };
        let (nodes, surface) = (geometry.words.section(composite::NODES).quads(), self.surface());
        let each = surface.map_or(1, |surface| surface.parts_per_item());
        search(nodes, probe, limit, &mut |items| {
            (items.start * each..items.end * each).fold(f32::MAX, |limit, index| {
                let part = match &surface {
                    Some(surface) => surface.facet(index).map(Part::Facet),
                    None => self.part_at(index),
                };
                part.map_or(limit, |part| min(limit, visit(index, part)))
            })
        });
    }

    /// Visits all its parts.
    pub(crate) fn each_part(&self, visit: &mut dyn FnMut(u32, Part<'_, D>)) {
        let everywhere = Aabb::around(D::Vector::ZERO, D::Vector::splat(f32::MAX));
        self.search(&Probe::Region(everywhere), 0.0, |index, part| {
            visit(index, part);
            0.0
        });
    }
}
