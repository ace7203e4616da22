//! Asking what a ray or a moving shape meets. Answers hold straight after any change.

use super::filter::is_solid_from;
use crate::tolerances::Tolerances;
use crate::world::scene::ShapeIndex;
use crate::{Filter, Pipeline, World};
use ishigaki_core::math::{Vector, max};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BodyId, BroadPhase, Dim, Error, Pose, Shape, ShapeId};
use ishigaki_narrowphase::{self as exact, Solid};

/// How deep a cast shape may pass through another without hitting it, in contact slops. That is 1% of
/// its inner radius, which is as far as a loaded contact is let sink.
const GRAZE_SLOPS: f32 = 2.5;
/// The error of a position, as a share of its greatest coordinate.
const ROUNDING: f32 = 4.0 * f32::EPSILON;
/// How many hits one walk of the broadphase finds, for a cast that gives them all.
const BATCH: usize = 16;

/// Where a ray or a moving shape meets a shape.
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

/// A hit, and the shape that it is on.
type Found<D> = (exact::Hit<D>, ShapeIndex);

/// The order of hits. Ties go to the lower index, so that the broadphase's order does not show.
fn rank<D: Dim>((hit, shape): &Found<D>) -> (f32, ShapeIndex) {
    (hit.fraction, *shape)
}

/// A ray or a shape on its way.
trait Cast<D: Dim> {
    /// Its bounds at the start, and its travel.
    fn path(&self) -> (Aabb<D>, D::Vector);

    /// Where it meets a placed shape.
    fn meet(&self, other: &Solid<'_, D>, at: &Pose<D>) -> Option<exact::Hit<D>>;

    /// Whether it starts in a placed shape, by more than a touch.
    fn starts_in(&self, other: &Solid<'_, D>, at: &Pose<D>) -> bool;
}

struct Ray<D: Dim> {
    origin: D::Vector,
    travel: D::Vector,
}

impl<D: Dim> Cast<D> for Ray<D> {
    fn path(&self) -> (Aabb<D>, D::Vector) {
        (Aabb { min: self.origin, max: self.origin }, self.travel)
    }

    fn meet(&self, other: &Solid<'_, D>, at: &Pose<D>) -> Option<exact::Hit<D>> {
        other.cast_ray(at, self.origin, self.travel)
    }

    fn starts_in(&self, other: &Solid<'_, D>, at: &Pose<D>) -> bool {
        other.project_point(at, self.origin).distance < -rounding(self.origin)
    }
}

struct Sweep<'a, D: Dim> {
    solid: Solid<'a, D>,
    pose: Pose<D>,
    travel: D::Vector,
    /// The depth of the deepest mere touch.
    graze: f32,
}

impl<D: Dim> Cast<D> for Sweep<'_, D> {
    fn path(&self) -> (Aabb<D>, D::Vector) {
        (self.solid.bounds(&self.pose), self.travel)
    }

    fn meet(&self, other: &Solid<'_, D>, at: &Pose<D>) -> Option<exact::Hit<D>> {
        self.solid.cast_past_grazes(&self.pose, self.travel, other, at, self.graze)
    }

    fn starts_in(&self, other: &Solid<'_, D>, at: &Pose<D>) -> bool {
        self.solid.distance_within(&self.pose, other, at, -self.graze).is_some()
    }
}

/// How far rounding may have moved a `position`.
pub(crate) fn rounding<V: Vector>(position: V) -> f32 {
    ROUNDING * position.abs().fold(max)
}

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
        Ok(self.first_hit(&self.checked_ray(origin, travel)?, filter))
    }

    /// Every shape on that line, nearest first. Each comes once, where the ray first meets it, and so
    /// does a mesh.
    ///
    /// ```
    /// use ishigaki::d2::{Body, Filter, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// for x in [7.0, 3.0, 5.0] {
    ///     world.add_body(Body::fixed(Shape::ball(1.0)).at(Vec2::X * x))?;
    /// }
    /// let pierced = world.cast_ray_all(Vec2::ZERO, Vec2::X * 8.0, Filter::SOLID)?;
    /// assert!(pierced.map(|hit| hit.point.x).eq([2.0, 4.0, 6.0]));
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn cast_ray_all(
        &self,
        origin: D::Vector,
        travel: D::Vector,
        filter: Filter,
    ) -> Result<impl Iterator<Item = Hit<D>>, Error> {
        Ok(self.all_hits(self.checked_ray(origin, travel)?, filter))
    }

    /// The first shape that `shape` meets as it moves from `pose` by `travel`, without turning.
    ///
    /// A mere touch that the cast leaves or slides along is no hit, so the shape of a body that rests on a
    /// floor can be cast up, or along it. A touch is up to 1% of the inner radius of `shape` deep, and 2.5 mm at most.
    pub fn cast_shape(
        &self,
        shape: Shape<D>,
        pose: Pose<D>,
        travel: D::Vector,
        filter: Filter,
    ) -> Result<Option<Hit<D>>, Error> {
        Ok(self.first_hit(&self.checked_sweep(shape, pose, travel)?, filter))
    }

    /// Every shape that such a cast meets, nearest first. Each comes once, and so does a mesh.
    pub fn cast_shape_all(
        &self,
        shape: Shape<D>,
        pose: Pose<D>,
        travel: D::Vector,
        filter: Filter,
    ) -> Result<impl Iterator<Item = Hit<D>>, Error> {
        Ok(self.all_hits(self.checked_sweep(shape, pose, travel)?, filter))
    }

    fn checked_ray(&self, origin: D::Vector, travel: D::Vector) -> Result<Ray<D>, Error> {
        self.limits().check_point("origin", origin)?;
        self.check_travel(travel)?;
        Ok(Ray { origin, travel })
    }

    fn checked_sweep(
        &self,
        shape: Shape<D>,
        pose: Pose<D>,
        travel: D::Vector,
    ) -> Result<Sweep<'_, D>, Error> {
        let solid = self.checked_probe(&shape)?;
        let pose = self.limits().checked_pose(pose)?;
        self.check_travel(travel)?;
        let slop = Tolerances::new(shape.inner_radius(), self.length_unit()).slop();
        Ok(Sweep { solid, pose, travel, graze: GRAZE_SLOPS * slop })
    }

    fn check_travel(&self, travel: D::Vector) -> Result<(), Error> {
        Error::check_vector("travel", travel, 0.0)
            .or_else(|_| self.limits().check_distance("travel", travel.abs().fold(|a, b| a + b)))
    }

    fn first_hit(&self, cast: &dyn Cast<D>, filter: Filter) -> Option<Hit<D>> {
        let mut first = [None];
        self.next_hits(cast, filter, None, &mut first);
        first[0].map(|found| self.describe(found))
    }

    fn all_hits(&self, cast: impl Cast<D>, filter: Filter) -> impl Iterator<Item = Hit<D>> {
        let (mut batch, mut taken) = ([None; BATCH], BATCH);
        core::iter::from_fn(move || {
            if taken == BATCH {
                let last = core::mem::replace(&mut batch, [None; BATCH])[BATCH - 1];
                self.next_hits(&cast, filter, last.as_ref().map(rank), &mut batch);
                taken = 0;
            }
            let found = batch[taken]?;
            taken += 1;
            Some(self.describe(found))
        })
    }

    /// Fills the empty `slots`, in order, with the hits that rank next `after` one.
    fn next_hits(
        &self,
        cast: &dyn Cast<D>,
        filter: Filter,
        after: Option<(f32, ShapeIndex)>,
        slots: &mut [Option<Found<D>>],
    ) {
        let (bounds, travel) = cast.path();
        self.collision.broadphase.cast(&bounds, travel, |proxy| {
            let index = ShapeIndex(proxy);
            // The broadphase may visit a shape again.
            let is_new = || slots.iter().flatten().all(|(_, known)| *known != index);
            if filter.admits(&self.scene, index) && is_new() {
                let found = self.meet(cast, index, filter).map(|hit| (hit, index));
                let mut moving = found.filter(|found| after < Some(rank(found)));
                for slot in slots.iter_mut() {
                    if moving.is_some_and(|new| slot.is_none_or(|old| rank(&new) < rank(&old))) {
                        core::mem::swap(slot, &mut moving);
                    }
                }
            }
            slots.last().copied().flatten().map_or(1.0, |(hit, _)| max(hit.fraction, 0.0))
        });
    }

    fn meet(&self, cast: &dyn Cast<D>, shape: ShapeIndex, filter: Filter) -> Option<exact::Hit<D>> {
        let (solid, pose) = self.scene.placed(shape);
        let solid_side = self.scene.shapes[shape].collider.solid_side(pose.rotation);
        if !filter.one_way || solid_side.is_none() {
            return cast.meet(&solid, &pose);
        }
        // A part that lets the cast through may hide one that does not, so each is asked alone.
        let ((bounds, travel), mut first) = (cast.path(), None::<exact::Hit<D>>);
        solid.parts_in(&pose, &bounds.swept(travel), &bounds, &mut |part, _| {
            let part = solid.part(part);
            let counts = |hit: &exact::Hit<D>| {
                first.is_none_or(|first| hit.fraction < first.fraction)
                    && is_solid_from(solid_side, hit.normal)
                    && hit.normal.dot(travel) < 0.0
                    && (hit.fraction > 0.0 || !cast.starts_in(&part, &pose))
            };
            first = cast.meet(&part, &pose).filter(counts).or(first);
        });
        first
    }

    fn describe(&self, (hit, index): Found<D>) -> Hit<D> {
        let exact::Hit { fraction, point, normal, facet, .. } = hit;
        let body = self.scene.bodies.id(self.scene.shapes[index].body);
        Hit { body, shape: self.scene.shapes.id(index), fraction, point, normal, facet }
    }
}
