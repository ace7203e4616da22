//! The table of shapes. Each is in the list of one body.

use super::Scene;
use super::geometries::{Geometries, GeometryView};
use super::index::{BodyIndex, ShapeIndex, Slot};
use super::motion::turned_since;
use super::table::{PerShape, ShapeSet, View};
use super::walk::Walk;
use crate::tolerances::Tolerances;
use crate::{Collider, Pipeline};
use core::ops::{Index, IndexMut};
use ishigaki_core::math::{Rotation, Vector, max, min, sqrt};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Capacity, Dim, Error, GeometryKind, Pose, RigidBody, Shape, ShapeId};
use ishigaki_narrowphase::Solid;

/// In the order of the source, so that what the narrowphase reads shares a cache line.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ShapeRecord<D: Dim> {
    pub body: BodyIndex,
    /// It sits at the body's centre of mass, unturned, as nearly all shapes do.
    pub centered: bool,
    /// Its [turn radius](Self::turn_radius) over its body's radius, in 255ths.
    swing: u8,
    /// It lies off to one side of the centre of mass, so how far it swings depends on the axis.
    is_limb: bool,
    pub collider: Collider<D>,
    /// The body's next shape.
    pub(super) next: ShapeIndex,
    /// The one before; for the first, the last.
    previous: ShapeIndex,
    generation: u32,
}

impl<D: Dim> ShapeRecord<D> {
    /// Its pose when its body's centre of mass is at `center`.
    #[inline]
    pub fn pose_at(&self, body: &RigidBody<D>, center: Pose<D>) -> Pose<D> {
        if self.centered {
            return center;
        }
        let local = &self.collider.pose;
        center.compose(&Pose {
            position: local.position - body.local_center,
            rotation: local.rotation,
        })
    }

    #[inline]
    pub fn pose(&self, body: &RigidBody<D>) -> Pose<D> {
        self.pose_at(body, Pose { position: body.center, rotation: body.rotation })
    }

    /// The farthest that its outline moves per radian that its body, of `radius`, turns.
    #[inline]
    pub fn turn_radius(&self, radius: f32) -> f32 {
        radius * (f32::from(self.swing) * (1.0 / 255.0))
    }

    /// The same for a turn about one `axis`, of any length. A log of many pieces that rolls moves each by
    /// its girth, and not by its length.
    #[inline]
    pub fn turn_radius_about(
        &self,
        axis: D::Angular,
        body: &RigidBody<D>,
        radius: f32,
        geometries: &GeometryView<'_, D>,
    ) -> f32 {
        let about_any = self.turn_radius(radius);
        if self.is_limb {
            min(self.reach_from_axis(axis, body, geometries), about_any)
        } else {
            about_any
        }
    }

    #[inline(never)]
    fn reach_from_axis(
        &self,
        axis: D::Angular,
        body: &RigidBody<D>,
        geometries: &GeometryView<'_, D>,
    ) -> f32 {
        let (center, radius) = geometries.solid(&self.collider.shape).ball();
        let arm = body.rotation.apply(self.collider.pose.to_world(center) - body.local_center);
        axis.direction().map_or(f32::MAX, |axis| D::spin_cross(axis, arm).length() + radius)
    }

    #[inline]
    pub fn tolerances(&self, length_unit: f32) -> Tolerances {
        Tolerances::new(self.collider.shape.inner_radius(), length_unit)
    }

    #[inline]
    pub fn tolerances_with(&self, other: &Self, length_unit: f32) -> Tolerances {
        let size = min(self.collider.shape.inner_radius(), other.collider.shape.inner_radius());
        Tolerances::new(size, length_unit)
    }
}

pub struct Shapes<D: Dim, S: Storage> {
    pub(super) records: PerShape<S, ShapeRecord<D>>,
    pub living: ShapeSet<S>,
    /// Those with a surface velocity.
    pub conveyors: ShapeSet<S>,
    pub geometries: Geometries<D, S>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Shapes<D, S> { records, living, conveyors, geometries });

impl<D: Dim, S: Storage> Shapes<D, S> {
    pub const EMPTY: Self = Self {
        records: PerShape::<S, _>::EMPTY,
        living: ShapeSet::<S>::EMPTY,
        conveyors: ShapeSet::<S>::EMPTY,
        geometries: Geometries::EMPTY,
    };

    pub(super) fn reset(&mut self) {
        self.records = PerShape::<S, _>::EMPTY;
        (self.living, self.conveyors) = (ShapeSet::<S>::EMPTY, ShapeSet::<S>::EMPTY);
        self.geometries.forget_users();
    }

    /// The number of slots that have ever been used.
    pub fn slots(&self) -> usize {
        self.records.len()
    }

    pub fn view(&self) -> View<'_, ShapeIndex, ShapeRecord<D>> {
        self.records.view()
    }

    #[inline]
    pub fn solid(&self, shape: ShapeIndex) -> Solid<'_, D> {
        self.geometries.solid(&self[shape].collider.shape)
    }

    /// Whether a shape is made of many convex parts, each of which makes pairs of its own.
    #[inline]
    pub fn has_parts(&self, shape: ShapeIndex) -> bool {
        S::HAS_GEOMETRY
            && matches!(self[shape].collider.shape, Shape::Geometry { kind, .. } if kind != GeometryKind::Hull)
    }

    #[inline]
    pub fn either_has_parts(&self, [a, b]: [ShapeIndex; 2]) -> bool {
        self.has_parts(a) || self.has_parts(b)
    }

    pub fn set_collider(&mut self, shape: ShapeIndex, collider: Collider<D>) {
        let old = core::mem::replace(&mut self[shape].collider, collider);
        self.geometries.count_user(&old.shape, -1);
        self.geometries.count_user(&collider.shape, 1);
        self.conveyors.set(shape, collider.is_conveyor());
    }

    fn vacate(&mut self, shape: ShapeIndex) {
        self.geometries.count_user(&self.records[shape].collider.shape, -1);
        self.living.remove(shape);
        self.conveyors.remove(shape);
    }

    pub fn id(&self, shape: ShapeIndex) -> ShapeId {
        ShapeId::new(shape.0, self[shape].generation)
    }

    pub fn find(&self, id: ShapeId) -> Result<ShapeIndex, Error> {
        let shape = ShapeIndex(id.index() as u32);
        let found = self.living.contains(shape) && self.id(shape) == id;
        if found { Ok(shape) } else { Err(Error::ShapeNotFound) }
    }
}

impl<D: Dim, S: Storage> Index<ShapeIndex> for Shapes<D, S> {
    type Output = ShapeRecord<D>;

    #[inline(always)]
    fn index(&self, shape: ShapeIndex) -> &ShapeRecord<D> {
        &self.records[shape]
    }
}

impl<D: Dim, S: Storage> IndexMut<ShapeIndex> for Shapes<D, S> {
    #[inline(always)]
    fn index_mut(&mut self, shape: ShapeIndex) -> &mut ShapeRecord<D> {
        &mut self.records[shape]
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Scene<D, S, P> {
    /// The slot that the next shape gets, with room made for it.
    pub fn shape_vacancy(&mut self) -> Result<ShapeIndex, Error> {
        let shape = self.shapes.living.first_absent();
        self.make_room_for_shape(shape)
    }

    #[inline]
    fn make_room_for_shape(&mut self, shape: ShapeIndex) -> Result<ShapeIndex, Error> {
        let room = self.shapes.records.reserve(shape)
            && self.shapes.living.reserve(shape)
            && self.shapes.conveyors.reserve(shape)
            && self.pairs.admit(shape);
        if room { Ok(shape) } else { Err(Error::Full(Capacity::Shapes)) }
    }

    /// Fills the [vacancy](Self::shape_vacancy) with the last shape of `body`.
    pub fn insert_shape(&mut self, shape: ShapeIndex, body: BodyIndex, collider: Collider<D>) {
        let records = &mut self.shapes.records;
        let generation = records.get(shape).map_or(1, |old| old.generation.wrapping_add(1));
        let first = &mut self.bodies.records[body].first_shape;
        let (next, previous) =
            (ShapeIndex::NONE, records.get(*first).map_or(shape, |first| first.previous));
        let stored = records.put(
            shape,
            ShapeRecord {
                body,
                centered: false,
                swing: u8::MAX,
                is_limb: false,
                collider,
                next,
                previous,
                generation,
            },
        );
        debug_assert!(stored);
        if previous == shape {
            *first = shape;
        } else {
            (records[previous].next, records[*first].previous) = (shape, shape);
        }
        self.shapes.living.insert(shape);
        self.shapes.conveyors.set(shape, collider.is_conveyor());
        self.shapes.geometries.count_user(&collider.shape, 1);
    }

    /// Appends a saved slot, which is vacant until it is [revived](Self::revive_shape).
    pub fn push_shape_slot(&mut self, generation: u32) -> Result<ShapeIndex, Error> {
        let shape = self.make_room_for_shape(ShapeIndex(self.shapes.slots() as u32))?;
        let (body, collider) = (BodyIndex::NONE, Collider::new(Shape::ball(0.0)));
        let (next, previous) = (ShapeIndex::NONE, ShapeIndex::NONE);
        let blank = ShapeRecord {
            body,
            centered: false,
            swing: 0,
            is_limb: false,
            collider,
            next,
            previous,
            generation,
        };
        if self.shapes.records.put(shape, blank) {
            Ok(shape)
        } else {
            Err(Error::Full(Capacity::Shapes))
        }
    }

    /// [`insert_shape`](Self::insert_shape), with the generation that the slot has.
    pub fn revive_shape(&mut self, shape: ShapeIndex, body: BodyIndex, collider: Collider<D>) {
        let generation = self.shapes[shape].generation;
        self.insert_shape(shape, body, collider);
        self.shapes[shape].generation = generation;
    }

    /// Takes a shape that has no pairs off a body that has others.
    pub fn remove_shape(&mut self, shape: ShapeIndex) {
        let ShapeRecord { body, next, previous, .. } = self.shapes[shape];
        let first = &mut self.bodies.records[body].first_shape;
        if *first == shape {
            *first = next;
        } else {
            self.shapes[previous].next = next;
        }
        self.shapes[if next == ShapeIndex::NONE { *first } else { next }].previous = previous;
        self.shapes.vacate(shape);
    }

    /// Removes a body that has no pairs or joints, with its shapes.
    pub fn remove_body(&mut self, body: BodyIndex) {
        let mut shapes = self.shapes_of(body).detach();
        while let Some(shape) = shapes.next(self) {
            self.shapes.vacate(shape);
        }
        self.remove_exclusions(body);
        self.forget_target(body);
        self.bodies.remove(body);
    }

    /// A shape's [turn radius](ShapeRecord::turn_radius_about) about an `axis`.
    #[inline]
    pub fn turn_radius_about(&self, shape: ShapeIndex, axis: D::Angular) -> f32 {
        let record = &self.shapes[shape];
        let (body, radius) =
            (&self.bodies.rigid[record.body], self.bodies.records[record.body].radius);
        record.turn_radius_about(axis, body, radius, &self.shapes.geometries.view())
    }

    /// The same about the axis of its body's spin.
    #[inline]
    pub fn spin_radius(&self, shape: ShapeIndex) -> f32 {
        self.turn_radius_about(shape, self.bodies.rigid[self.shapes[shape].body].angular_velocity)
    }

    /// The same about the axis of the turn that its body has just made.
    #[inline]
    pub fn turned_radius(&self, shape: ShapeIndex) -> f32 {
        let record = &self.shapes[shape];
        let body = &self.bodies.records[record.body];
        if !record.is_limb {
            return record.turn_radius(body.radius);
        }
        let turn = turned_since(&self.bodies.rigid[record.body], body.previous.rotation);
        self.turn_radius_about(shape, turn.small_turn())
    }

    /// Works out where a body's shapes sit about its centre of mass, and so its radius.
    pub fn measure_body(&mut self, body: BodyIndex) {
        self.bodies.records[body].radius = 0.0;
        let mut shapes = self.shapes_of(body).detach();
        while let Some(shape) = shapes.next(self) {
            self.measure_shape(shape);
        }
    }

    /// The same for one shape, which can only raise the radius.
    pub fn measure_shape(&mut self, shape: ShapeIndex) {
        let (center, radius) = self.shapes.solid(shape).ball();
        let ShapeRecord { body, collider, centered, swing, is_limb, .. } = &mut self.shapes[shape];
        let offset = collider.pose.position - self.bodies.rigid[*body].local_center;
        *centered = offset == D::Vector::ZERO && collider.pose.rotation == D::Rotation::IDENTITY;
        let aside = (offset + collider.pose.rotation.apply(center)).length();
        let reach = aside + radius;
        *is_limb = aside > collider.shape.inner_radius();
        *swing = match collider.shape {
            Shape::Ball { .. } if *centered => 0,
            // A plane that touches it moves by the lever arm of the point where it does. That is at most
            // √(R² − r²), if the surface lies between balls of those radii about the centre of mass.
            Shape::Geometry { kind: GeometryKind::Hull, inner_radius, .. } if S::HAS_GEOMETRY => {
                let inner = max(inner_radius - aside, 0.0) / reach;
                (255.0 * sqrt(max(1.0 - inner * inner, 0.0)) + 1.0) as u8
            }
            _ => u8::MAX,
        };
        let record = &mut self.bodies.records[*body];
        record.radius = max(record.radius, reach);
    }
}
