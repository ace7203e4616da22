//! Asking what is where. Answers hold straight after any change, with no step between.

use crate::world::collide::SortedQuery;
use crate::world::scene::{ShapeIndex, is_surface};
use crate::{Filter, Pipeline, World};
use ishigaki_core::math::{Vector, max};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BodyId, BroadPhase, Dim, Error, Pose, Shape, ShapeId};
use ishigaki_narrowphase::{self as exact, Solid};

/// The first thing that a ray or a moving shape meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<D: Dim> {
    /// The body.
    pub body: BodyId,
    /// Its shape.
    pub shape: ShapeId,
    /// The share of the travel at which they meet; 0 if they overlap from the start.
    pub fraction: f32,
    /// Where they meet.
    pub point: D::Vector,
    /// The unit vector out of the shape that was met.
    pub normal: D::Vector,
    /// On a mesh or a height field, the index of the triangle or segment, as it was given.
    pub facet: Option<u32>,
}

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

/// Casts something at one placed shape.
type Cast<'a, D> = dyn Fn(&Solid<'_, D>, &Pose<D>) -> Option<exact::Hit<D>> + 'a;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// The first shape on the line from `origin` to `origin + travel`.
    ///
    /// ```
    /// use ishigaki::d3::{Body, Filter, Shape, Vec3, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.add_body(Body::fixed(Shape::ball(1.0)).at(Vec3::X * 5.0))?;
    /// let hit = world.cast_ray(Vec3::ZERO, Vec3::X * 8.0, Filter::SOLID)?.unwrap();
    /// assert_eq!((hit.body, hit.fraction, hit.normal), (ball, 0.5, Vec3::NEG_X));
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn cast_ray(
        &self,
        origin: D::Vector,
        travel: D::Vector,
        filter: Filter,
    ) -> Result<Option<Hit<D>>, Error> {
        self.limits().check_point("origin", origin)?;
        let bounds = Aabb { min: origin, max: origin };
        self.first_hit(&bounds, travel, filter, &|solid, pose| solid.cast_ray(pose, origin, travel))
    }

    /// The first shape that `shape` meets as it moves from `pose` by `travel`, without turning.
    pub fn cast_shape(
        &self,
        shape: Shape<D>,
        pose: Pose<D>,
        travel: D::Vector,
        filter: Filter,
    ) -> Result<Option<Hit<D>>, Error> {
        let solid = self.checked_probe(&shape)?;
        let pose = self.limits().checked_pose(pose)?;
        self.first_hit(&solid.bounds(&pose), travel, filter, &|other, at| {
            solid.cast(&pose, travel, other, at)
        })
    }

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

    /// The solid of a shape that a query is made with.
    fn checked_probe(&self, shape: &Shape<D>) -> Result<Solid<'_, D>, Error> {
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

    fn first_hit(
        &self,
        bounds: &Aabb<D>,
        travel: D::Vector,
        filter: Filter,
        cast: &Cast<'_, D>,
    ) -> Result<Option<Hit<D>>, Error> {
        Error::check_vector("travel", travel, 0.0)
            .or_else(|_| self.limits().check_distance("travel", travel.abs().fold(|a, b| a + b)))?;
        let mut first: Option<(exact::Hit<D>, ShapeIndex)> = None;
        self.collision.broadphase.cast(bounds, travel, |proxy| {
            let index = ShapeIndex(proxy);
            let (solid, pose) = self.scene.placed(index);
            // Ties go to the lower index, so that the broadphase's order does not show.
            let earlier = |hit: &exact::Hit<D>| {
                first
                    .as_ref()
                    .is_none_or(|(first, at)| (hit.fraction, index) < (first.fraction, *at))
            };
            if let Some(hit) = filter
                .admits(&self.scene, index)
                .then(|| cast(&solid, &pose))
                .flatten()
                .filter(earlier)
            {
                first = Some((hit, index));
            }
            first.as_ref().map_or(1.0, |(hit, _)| max(hit.fraction, 0.0))
        });
        Ok(first.map(|(exact::Hit { fraction, point, normal, facet, .. }, index)| Hit {
            body: self.scene.bodies.id(self.scene.shapes[index].body),
            shape: self.scene.shapes.id(index),
            fraction,
            point,
            normal,
            facet,
        }))
    }

    fn all_within(
        &self,
        bounds: Aabb<D>,
        limit: f32,
        filter: Filter,
        measure: impl Fn(&Solid<'_, D>, &Pose<D>) -> Option<f32>,
    ) -> Result<impl Iterator<Item = Overlap>, Error> {
        self.limits().check_distance("distance", limit)?;
        let mut query = SortedQuery::new(bounds.grown(limit));
        let candidates = core::iter::from_fn(move || query.next(&self.collision.broadphase));
        Ok(candidates.filter(move |&index| filter.admits(&self.scene, index)).filter_map(
            move |index| {
                let (solid, pose) = self.scene.placed(index);
                let distance = measure(&solid, &pose)?;
                (distance <= limit).then(|| Overlap {
                    body: self.scene.bodies.id(self.scene.shapes[index].body),
                    shape: self.scene.shapes.id(index),
                    distance,
                })
            },
        ))
    }
}
