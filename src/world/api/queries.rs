//! Asking what is where. Answers hold straight after any change, with no step between.

use super::filter::is_solid_from;
use crate::world::collide::SortedQuery;
use crate::world::scene::{ShapeIndex, is_surface};
use crate::{Filter, Pipeline, World};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BodyId, Dim, Error, ManifoldPoint, Pose, Shape, ShapeId};
use ishigaki_narrowphase::Solid;

/// A shape that a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The body.
    pub body: BodyId,
    /// Its shape.
    pub shape: ShapeId,
    /// How far it is from what was asked about; negative by the depth if they overlap.
    pub distance: f32,
}

/// Where a shape that a query was made with overlaps another, or is nearest to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeContact<D: Dim> {
    /// The body that was found.
    pub body: BodyId,
    /// Its shape.
    pub shape: ShapeId,
    /// The gap along the normal; negative by the depth if they overlap.
    pub distance: f32,
    /// The deepest or nearest point, on the shape that was found.
    pub point: D::Vector,
    /// The unit vector out of the shape that was found. Moving by `normal × −distance` ends an overlap.
    pub normal: D::Vector,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// The shapes that contain `point`, by ascending [`ShapeId::index`]. A mesh has no inside.
    pub fn pick(
        &self,
        point: D::Vector,
        filter: Filter,
    ) -> Result<impl Iterator<Item = Overlap>, Error> {
        self.near_point(point, 0.0, filter)
    }

    /// The shapes that come within `distance` of `point`, by ascending [`ShapeId::index`].
    pub fn near_point(
        &self,
        point: D::Vector,
        distance: f32,
        filter: Filter,
    ) -> Result<impl Iterator<Item = Overlap>, Error> {
        self.limits().check_point("point", point)?;
        let measure = move |solid: &Solid<'_, D>, pose: &Pose<D>| {
            Some(solid.project_point(pose, point).distance)
        };
        self.all_within(Aabb { min: point, max: point }, distance, filter, measure)
    }

    /// The shapes that overlap `shape` at `pose`, by ascending [`ShapeId::index`].
    pub fn overlapping(
        &self,
        shape: Shape<D>,
        pose: Pose<D>,
        filter: Filter,
    ) -> Result<impl Iterator<Item = Overlap>, Error> {
        self.near_shape(shape, pose, 0.0, filter)
    }

    /// The shapes that come within `distance` of `shape` at `pose`, by ascending [`ShapeId::index`].
    pub fn near_shape(
        &self,
        shape: Shape<D>,
        pose: Pose<D>,
        distance: f32,
        filter: Filter,
    ) -> Result<impl Iterator<Item = Overlap>, Error> {
        let solid = self.checked_probe(&shape)?;
        let pose = self.limits().checked_pose(pose)?;
        let measure = move |other: &Solid<'_, D>, at: &Pose<D>| {
            Some(solid.distance_within(&pose, other, at, distance)?.distance)
        };
        self.all_within(solid.bounds(&pose), distance, filter, measure)
    }

    /// Calls `visit` for each place where `shape` at `pose` overlaps another or is within `distance` of
    /// it, by ascending [`ShapeId::index`]. A mesh or an outline gives one for each facet or piece that is
    /// met, so in a corner there is a normal for each wall. The seams between them give no false normal.
    ///
    /// ```
    /// use ishigaki::d3::{Body, Filter, Pose, Shape, Vec3, World};
    ///
    /// let mut world = World::new();
    /// world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
    /// // Lift a camera out of the ground.
    /// let mut camera = Vec3::Y * 0.25;
    /// world.collide_shape(Shape::ball(1.0), Pose::at(camera), 0.0, Filter::SOLID, |contact| {
    ///     camera -= contact.normal * contact.distance;
    /// })?;
    /// assert_eq!(camera, Vec3::Y);
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn collide_shape(
        &self,
        shape: Shape<D>,
        pose: Pose<D>,
        distance: f32,
        filter: Filter,
        mut visit: impl FnMut(ShapeContact<D>),
    ) -> Result<(), Error> {
        let solid = self.checked_probe(&shape)?;
        let pose = self.limits().checked_pose(pose)?;
        self.limits().check_distance("distance", distance)?;
        for index in self.candidates(solid.bounds(&pose).grown(distance), filter) {
            let ((other, at), record) = (self.scene.placed(index), &self.scene.shapes[index]);
            let solid_side = record.collider.solid_side(at.rotation).filter(|_| filter.one_way);
            solid.contacts(&pose, &other, &at, distance, |manifold| {
                let (normal, points) = (-manifold.normal(), manifold.points().iter());
                let deepest = points.reduce(|a, b| if b.separation < a.separation { b } else { a });
                let is_seen = |point: &&ManifoldPoint<D>| {
                    point.separation <= distance && is_solid_from(solid_side, normal)
                };
                if let Some(point) = deepest.filter(is_seen) {
                    visit(ShapeContact {
                        body: self.scene.bodies.id(record.body),
                        shape: self.scene.shapes.id(index),
                        distance: point.separation,
                        // A manifold's point is midway between the surfaces.
                        point: pose.position + point.offset - normal * (0.5 * point.separation),
                        normal,
                    });
                }
            });
        }
        Ok(())
    }

    /// The solid of a shape that a query is made with.
    pub(super) fn checked_probe(&self, shape: &Shape<D>) -> Result<Solid<'_, D>, Error> {
        let solid = self.solid(*shape)?;
        self.limits().check_shape(shape)?;
        if is_surface(shape) {
            return Err(Error::unsupported(
                "a query cannot be made with a mesh or height field",
                "use a hull",
            ));
        }
        Ok(solid)
    }

    /// The shapes that `filter` admits and that may reach into `region`, by ascending index.
    fn candidates(&self, region: Aabb<D>, filter: Filter) -> impl Iterator<Item = ShapeIndex> {
        let mut query = SortedQuery::new(region);
        core::iter::from_fn(move || query.next(&self.collision.broadphase))
            .filter(move |&index| filter.admits(&self.scene, index))
    }

    fn all_within(
        &self,
        bounds: Aabb<D>,
        limit: f32,
        filter: Filter,
        measure: impl Fn(&Solid<'_, D>, &Pose<D>) -> Option<f32>,
    ) -> Result<impl Iterator<Item = Overlap>, Error> {
        self.limits().check_distance("distance", limit)?;
        Ok(self.candidates(bounds.grown(limit), filter).filter_map(move |index| {
            let (solid, pose) = self.scene.placed(index);
            let distance = measure(&solid, &pose)?;
            (distance <= limit).then(|| Overlap {
                body: self.scene.bodies.id(self.scene.shapes[index].body),
                shape: self.scene.shapes.id(index),
                distance,
            })
        }))
    }
}
