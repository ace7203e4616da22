//! Two shapes of a scene, ready for the narrowphase.

use super::speculative::HORIZON;
use crate::Pipeline;
use crate::tolerances::Tolerances;
use crate::world::scene::{
    Bodies, BodyIndex, BodyRecord, Clock, GeometryView, PairKey, PartIndices, Scene, Settings,
    ShapeIndex, ShapeRecord, Shapes, View,
};
use ishigaki_core::math::{Vector, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Manifold, NarrowPhase, PairCache, RigidBody, Shape, ShapePair};
use ishigaki_narrowphase::Parts;

/// All that is needed to collide any two shapes of a scene. Threads share it.
pub struct SceneView<'a, D: Dim, N> {
    narrowphase: &'a N,
    pub(super) shapes: View<'a, ShapeIndex, ShapeRecord<D>>,
    pub(super) geometries: GeometryView<'a, D>,
    pub rigid: View<'a, BodyIndex, RigidBody<D>>,
    pub(super) bodies: View<'a, BodyIndex, BodyRecord<D>>,
    pub(super) gravity: D::Vector,
    pub dt: f32,
    pub(super) clock: Clock,
    pub length_unit: f32,
}

/// Two shapes, or one convex part of each, with their bodies.
pub struct Encounter<'a, D: Dim, N> {
    pub view: &'a SceneView<'a, D, N>,
    pub shapes: [&'a ShapeRecord<D>; 2],
    parts: PartIndices,
    pub bodies: [&'a RigidBody<D>; 2],
    pub tolerances: Tolerances,
}

impl<'a, D: Dim, N: NarrowPhase<D>> SceneView<'a, D, N> {
    /// It takes the scene in parts, which leaves the pairs and contacts free to change.
    #[inline]
    pub fn new<S: Storage>(
        settings: &Settings<D>,
        clock: Clock,
        bodies: &'a Bodies<D, S>,
        shapes: &'a Shapes<D, S>,
        narrowphase: &'a N,
    ) -> Self {
        Self {
            narrowphase,
            shapes: shapes.view(),
            geometries: shapes.geometries.view(),
            rigid: bodies.rigid.view(),
            bodies: bodies.records.view(),
            gravity: settings.gravity(),
            dt: clock.dt,
            clock,
            length_unit: settings.length_unit(),
        }
    }

    #[inline]
    pub fn of<S: Storage, P: Pipeline<D, S>>(
        scene: &'a Scene<D, S, P>,
        narrowphase: &'a N,
    ) -> Self {
        Self::new(&scene.settings, scene.clock, &scene.bodies, &scene.shapes, narrowphase)
    }

    #[inline]
    pub fn encounter(&self, ([a, b], parts): PairKey) -> Encounter<'_, D, N> {
        let (a, b) = (&self.shapes[a], &self.shapes[b]);
        let bodies = [&self.rigid[a.body], &self.rigid[b.body]];
        Encounter {
            view: self,
            shapes: [a, b],
            parts,
            bodies,
            tolerances: a.tolerances_with(b, self.length_unit),
        }
    }
}

impl<'a, D: Dim, N: NarrowPhase<D>> Encounter<'a, D, N> {
    /// The same shapes, on their bodies as those are at another time.
    pub fn with_bodies(self, [a, b]: &'a [RigidBody<D>; 2]) -> Self {
        Self { bodies: [a, b], ..self }
    }

    /// A side's turn radius about an `axis`, as far as the other body can feel it.
    #[inline]
    pub fn lever(&self, side: usize, axis: D::Angular) -> f32 {
        let ([a, b], other) = (self.bodies, &self.view.bodies[self.shapes[1 - side].body]);
        let travel = (b.velocity - a.velocity).length() * self.view.dt * HORIZON;
        min(
            self.turn_radius_about(side, axis),
            (b.center - a.center).length() + other.radius + travel,
        )
    }

    /// At most how fast the bodies' turning closes a gap.
    #[inline]
    pub fn swing_speed(&self) -> f32 {
        let swing = |side: usize| {
            let spin = self.bodies[side].angular_velocity;
            spin.length() * self.lever(side, spin)
        };
        swing(0) + swing(1)
    }

    /// A gap that nothing which the bodies are doing closes.
    pub fn open_gap(&self) -> f32 {
        let speed =
            (self.bodies[1].velocity - self.bodies[0].velocity).length() + self.swing_speed();
        self.tolerances.padding() + self.view.clock.clearing_gap(speed)
    }

    #[inline]
    pub fn turn_radius(&self, side: usize) -> f32 {
        self.shapes[side].turn_radius(self.view.bodies[self.shapes[side].body].radius)
    }

    /// About the axis of its present spin.
    #[inline]
    pub fn spin_radius(&self, side: usize) -> f32 {
        self.turn_radius_about(side, self.bodies[side].angular_velocity)
    }

    #[inline]
    fn turn_radius_about(&self, side: usize, axis: D::Angular) -> f32 {
        let (shape, view) = (self.shapes[side], self.view);
        shape.turn_radius_about(
            axis,
            self.bodies[side],
            view.bodies[shape.body].radius,
            &view.geometries,
        )
    }

    /// The greater [reach](BodyRecord::reach) of the two bodies.
    #[inline]
    pub fn reach(&self) -> f32 {
        max(
            self.view.bodies[self.shapes[0].body].reach,
            self.view.bodies[self.shapes[1].body].reach,
        )
    }

    /// The pair as it is now, with no margin.
    #[inline]
    pub fn at_rest(&self) -> ShapePair<'_, D> {
        let [a, b] = self.shapes;
        ShapePair::new(
            [&a.collider.shape, &b.collider.shape],
            [a.pose(self.bodies[0]), b.pose(self.bodies[1])],
        )
    }

    /// The manifold of `pair`, measured from the first body's centre of mass, which is at `center`.
    #[inline]
    pub fn collide(
        &self,
        pair: &ShapePair<'_, D>,
        center: D::Vector,
        cache: &mut PairCache,
    ) -> Manifold<D> {
        let (parts, mut with_parts);
        let pair = if pair.shapes.iter().any(|shape| matches!(shape, Shape::Geometry { .. })) {
            parts = Parts([0, 1].map(|side| {
                self.view.geometries.solid(pair.shapes[side]).part(self.parts.get(side))
            }));
            with_parts = *pair;
            with_parts.geometry = Some(&parts);
            &with_parts
        } else {
            pair
        };
        let mut manifold = self.view.narrowphase.collide(pair, cache);
        if !self.shapes[0].centered {
            let shift = pair.poses[0].position - center;
            manifold.points_mut().iter_mut().for_each(|point| point.offset += shift);
        }
        manifold
    }

    /// How far the gap at `offset` closes in a step, at the present velocities.
    #[inline]
    pub fn closing(&self, normal: D::Vector, offset: D::Vector, span: D::Vector) -> f32 {
        self.closing_speed(normal, offset, span) * self.view.dt
    }

    #[inline]
    pub fn closing_speed(&self, normal: D::Vector, offset: D::Vector, span: D::Vector) -> f32 {
        let [a, b] = self.bodies;
        (a.velocity_at(offset) - b.velocity_at(offset - span)).dot(normal)
    }
}
