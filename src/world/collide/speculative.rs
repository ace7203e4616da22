//! Speculative contacts: where two moving shapes will touch in the coming solve, if they do.
//!
//! A speculative contact has an open gap, which it lets the bodies close but not pass, so nothing
//! tunnels. But its plane is infinite, and would also stop a body that is about to miss: a *ghost
//! collision*. So before a gap is trusted to close, the shapes are moved along their paths to the
//! time of impact, and the manifold is taken from there.

use super::passing::gap_if_passing;
use crate::Pipeline;
use crate::tolerances::Tolerances;
use crate::world::scene::{
    Bodies, BodyIndex, BodyRecord, Clock, GeometryView, PairKey, PartIndices, Scene, Settings,
    ShapeIndex, ShapeRecord, Shapes, View, free_travel, free_turn,
};
use ishigaki_core::math::{Rotation, Vector, max, min, sqrt};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Manifold, NarrowPhase, PairCache, Pose, RigidBody, Shape, ShapePair};
use ishigaki_narrowphase::Parts;

/// How far to look, in steps: the last sweep of a solve sees a substep beyond it.
pub const HORIZON: f32 = 1.25;
/// Newton's method on the gap converges in two or three moves, save at a graze.
const MOST_MOVES: usize = 8;
/// The most moves that are added for shapes that turn far in a step.
const MOST_TURNING_MOVES: usize = 48;
/// A gap must be about to close by this many slops before the paths are followed. With less, the
/// jitter of bodies that lie side by side would count.
const LEAST_CLOSING: f32 = 0.05;
/// How deep the shapes are moved into each other, in slops. It is deeper than a graze, so that at
/// the seam of two flush boxes the top face is found.
const IMPACT_DEPTH: f32 = 2.0;

/// All that is needed to collide any two shapes of a scene. Threads share it.
pub struct SceneView<'a, D: Dim, N> {
    narrowphase: &'a N,
    pub(super) shapes: View<'a, ShapeIndex, ShapeRecord<D>>,
    pub(super) geometries: GeometryView<'a, D>,
    pub rigid: View<'a, BodyIndex, RigidBody<D>>,
    bodies: View<'a, BodyIndex, BodyRecord<D>>,
    gravity: D::Vector,
    pub dt: f32,
    clock: Clock,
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

/// What two shapes will do in the coming solve.
pub struct Outlook<D: Dim> {
    /// Measured from the first centre of mass.
    pub manifold: Manifold<D>,
    /// From the first centre of mass to the second, where the manifold was found.
    pub span: D::Vector,
    /// At most the present distance between the shapes.
    pub gap: f32,
    /// How many seconds ahead the manifold was found. Its gaps have been taken back to the present.
    pub time: f32,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// They stay apart, and need no contact.
    Apart,
    /// They touch or nearly do, and the manifold can be kept.
    Near,
    /// They only seemed about to meet, and the gaps have been widened to let them by.
    Miss,
    /// The manifold is that of the moment when they meet.
    Hit,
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

    /// A side's [turn radius](Self::turn_radius), as far as the other body can feel it.
    #[inline]
    pub fn lever(&self, side: usize) -> f32 {
        let ([a, b], other) = (self.bodies, &self.view.bodies[self.shapes[1 - side].body]);
        let travel = (b.velocity - a.velocity).length() * self.view.dt * HORIZON;
        min(self.turn_radius(side), (b.center - a.center).length() + other.radius + travel)
    }

    /// At most how fast the bodies' turning closes a gap.
    #[inline]
    fn swing_speed(&self) -> f32 {
        let swing = |side: usize| self.bodies[side].angular_velocity.length() * self.lever(side);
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
    fn closing(&self, normal: D::Vector, offset: D::Vector, span: D::Vector) -> f32 {
        self.closing_speed(normal, offset, span) * self.view.dt
    }

    #[inline]
    pub fn closing_speed(&self, normal: D::Vector, offset: D::Vector, span: D::Vector) -> f32 {
        let [a, b] = self.bodies;
        (a.velocity_at(offset) - b.velocity_at(offset - span)).dot(normal)
    }

    /// The pair as it is now, with a margin for all that its bodies may do in a step.
    #[inline]
    fn in_motion(&self) -> ShapePair<'_, D> {
        let (SceneView { gravity, dt, .. }, [a, b]) = (self.view, self.bodies);
        let mut pair = self.at_rest();
        pair.travel = free_travel(b, *gravity, *dt) - free_travel(a, *gravity, *dt);
        pair.margin = self.tolerances.margin()
            + free_turn(a, *dt) * self.turn_radius(0)
            + free_turn(b, *dt) * self.turn_radius(1);
        pair.graze = self.tolerances.slop();
        pair
    }

    /// The outlook of shapes that plainly stay apart.
    #[inline]
    pub fn passing(&self) -> Option<Outlook<D>> {
        let (SceneView { gravity, dt, bodies, .. }, [a, b]) = (self.view, self.bodies);
        let travel = free_travel(b, *gravity, *dt) - free_travel(a, *gravity, *dt);
        let records = [&bodies[self.shapes[0].body], &bodies[self.shapes[1].body]];
        let gap = gap_if_passing(self.bodies, records, travel, self.tolerances.padding())?;
        let manifold = Manifold::new(D::Vector::axis(1), gap);
        Some(Outlook {
            manifold,
            span: b.center - a.center,
            gap,
            time: 0.0,
            verdict: Verdict::Apart,
        })
    }

    /// What the shapes will do. If they are `loaded`, they already press on each other and cannot
    /// miss. The manifold is taken `lead` steps ahead, if they are still in touch by then.
    #[inline]
    pub fn outlook(&self, loaded: bool, lead: f32, cache: &mut PairCache) -> Outlook<D> {
        let (SceneView { gravity, dt, .. }, [a, b]) = (self.view, self.bodies);
        let (margin, slop) = (self.tolerances.margin(), self.tolerances.slop());
        let pair = self.in_motion();
        if lead > 0.0 {
            let (mut manifold, span) = self.collide_after(lead, pair, cache);
            if !manifold.points().is_empty() && manifold.separation().abs() < margin {
                self.rewind(&mut manifold, span, lead, f32::MIN);
                let gap = self.least_gap_after(&manifold, span, 0.0);
                return Outlook { manifold, span, gap, time: lead * dt, verdict: Verdict::Near };
            }
        }

        let manifold = self.collide(&pair, a.center, cache);
        let (gap, normal, span) = (manifold.separation(), manifold.normal(), b.center - a.center);
        let mut outlook = Outlook { manifold, span, gap, time: 0.0, verdict: Verdict::Apart };
        let has_points = !manifold.points().is_empty();
        if gap > pair.reach(normal) {
            return outlook;
        }
        if has_points && (loaded && gap < margin || gap < -slop) {
            outlook.verdict = Verdict::Near;
            return outlook;
        }

        let least_gap = self.least_gap_after(&manifold, span, HORIZON);
        // How much more of the gap gravity and forces close.
        let falling =
            max((a.free_acceleration(*gravity) - b.free_acceleration(*gravity)).dot(normal), 0.0)
                * dt
                * dt;
        if has_points && min(gap, least_gap) < margin + falling {
            outlook.verdict = Verdict::Near;
        }
        let straight = self.straight_steps();
        if least_gap < min(gap, 0.0) - LEAST_CLOSING * slop || straight < HORIZON {
            self.follow_paths(pair, *cache, straight, &mut outlook);
        }
        outlook
    }

    /// For how many steps the points of the shapes keep to straight lines, within a padding. One that
    /// turns by θ at a radius R leaves its tangent by R θ² / 2.
    #[inline]
    fn straight_steps(&self) -> f32 {
        let bend = |side: usize| {
            self.bodies[side].angular_velocity.length_squared() * self.turn_radius(side)
        };
        let (bend, most) =
            (0.5 * (bend(0) + bend(1)) * self.view.dt * self.view.dt, self.tolerances.padding());
        if bend * HORIZON * HORIZON <= most {
            HORIZON
        } else {
            max(sqrt(most / bend), HORIZON / MOST_TURNING_MOVES as f32)
        }
    }

    /// Takes a plane for the second shape. Its `point` is measured from that one's centre of mass. Only
    /// the points are kept whose places, measured likewise, are `wanted`.
    pub fn meet_plane(
        &self,
        outlook: &mut Outlook<D>,
        (point, normal): (D::Vector, D::Vector),
        wanted: &dyn Fn(D::Vector) -> bool,
    ) {
        let (plane, body, span) = (Shape::half_space(normal), self.bodies[0], outlook.span);
        let (mut pair, position) = (self.in_motion(), D::Vector::ZERO);
        let rotation = body.rotation.turned(body.angular_velocity * outlook.time);
        pair.shapes[1] = &plane;
        pair.poses =
            [self.shapes[0].pose_at(body, Pose { position, rotation }), Pose::at(span + point)];
        let whole = self.collide(&pair, position, &mut PairCache::default());
        let mut kept = Manifold::new(whole.normal(), whole.separation());
        for at in whole
            .points()
            .iter()
            .filter(|at| wanted(at.offset - normal * (0.5 * at.separation) - span))
        {
            kept.push(at.offset, at.separation, at.id);
        }
        self.rewind(&mut kept, span, outlook.time / self.view.dt, f32::MIN);
        if kept.points().is_empty() || outlook.verdict == Verdict::Miss {
            // The contact stays, with nothing to do, so that its pair need not be tested again and again.
            kept = Manifold::new(whole.normal(), whole.separation());
            kept.push(position, self.open_gap(), 0);
            outlook.verdict = Verdict::Miss;
        }
        outlook.manifold = kept;
    }

    /// The manifold of `pair`, and the span of its bodies, after `steps` at the present velocities.
    fn collide_after(
        &self,
        steps: f32,
        mut pair: ShapePair<'_, D>,
        cache: &mut PairCache,
    ) -> (Manifold<D>, D::Vector) {
        let time = steps * self.view.dt;
        let mut centers = [D::Vector::ZERO; 2];
        for (side, body) in self.bodies.into_iter().enumerate() {
            let position = body.center + body.velocity * time;
            let rotation = body.rotation.turned(body.angular_velocity * time);
            pair.poses[side] = self.shapes[side].pose_at(body, Pose { position, rotation });
            centers[side] = position;
        }
        (self.collide(&pair, centers[0], cache), centers[1] - centers[0])
    }

    /// Takes gaps that lie `steps` ahead back to the present, along the same straight lines that the
    /// solver will assume. None gets below `least`, save those that have closed: they must do so on time.
    fn rewind(&self, manifold: &mut Manifold<D>, span: D::Vector, steps: f32, least: f32) {
        let normal = manifold.normal();
        for point in manifold.points_mut() {
            let closed = self.closing(normal, point.offset, span) * steps;
            let least =
                if point.separation < 0.0 && closed > 0.0 { min(least, 0.0) } else { least };
            point.separation = max(point.separation + closed, least);
        }
    }

    /// The narrowest gap after `steps`, if the manifold's plane were all there is.
    #[inline]
    fn least_gap_after(&self, manifold: &Manifold<D>, span: D::Vector, steps: f32) -> f32 {
        let mut least = f32::MAX;
        self.for_each_gap(manifold, span, |gap, closing| least = min(least, gap - closing * steps));
        least
    }

    /// Visits each gap of a manifold with how far it closes in a step. Shapes that brush edges
    /// have no points, and one gap.
    #[inline]
    fn for_each_gap(
        &self,
        manifold: &Manifold<D>,
        span: D::Vector,
        mut visit: impl FnMut(f32, f32),
    ) {
        let [a, b] = self.bodies;
        if manifold.points().is_empty() {
            visit(
                manifold.separation(),
                (a.velocity - b.velocity).dot(manifold.normal()) * self.view.dt,
            );
        }
        for point in manifold.points() {
            visit(point.separation, self.closing(manifold.normal(), point.offset, span));
        }
    }

    /// Finds the time of impact: moves the shapes on until they overlap a little, or are seen to miss.
    /// A manifold foretells the next move for as many steps as the paths are `straight`.
    fn follow_paths(
        &self,
        pair: ShapePair<'_, D>,
        mut cache: PairCache,
        straight: f32,
        outlook: &mut Outlook<D>,
    ) {
        let slop = self.tolerances.slop();
        let (mut time, mut manifold, mut span) = (0.0, outlook.manifold, outlook.span);
        let (mut moves, is_curved) = (0, straight < HORIZON);
        while time < HORIZON {
            let mut wait = f32::MAX;
            self.for_each_gap(&manifold, span, |gap, closing| {
                if closing > 0.0 {
                    wait = min(wait, max(gap + IMPACT_DEPTH * slop, 0.0) / closing);
                }
            });
            if is_curved && wait > straight {
                // Conservative advancement: the gap cannot close any sooner than this.
                let linear =
                    (self.bodies[0].velocity - self.bodies[1].velocity).dot(manifold.normal());
                let closing = max(linear + self.swing_speed(), f32::MIN_POSITIVE) * self.view.dt;
                wait = max(straight, manifold.separation() / closing);
                if time + wait > HORIZON + straight {
                    break;
                }
            } else if moves == MOST_MOVES || moves > 0 && time + wait > HORIZON {
                break;
            } else {
                moves += 1;
            }
            time = min(time + wait, HORIZON);
            (manifold, span) = self.collide_after(time, pair, &mut cache);
            if !manifold.points().is_empty()
                && (manifold.separation() < -slop || moves == MOST_MOVES)
            {
                // Along another normal, the nearest points are not as far apart.
                let cos = max(manifold.normal().dot(outlook.manifold.normal()), 0.0);
                self.rewind(&mut manifold, span, time, min(outlook.gap, outlook.gap * cos));
                let time = time * self.view.dt;
                *outlook =
                    Outlook { manifold, span, gap: outlook.gap, time, verdict: Verdict::Hit };
                return;
            }
        }
        // They miss. The contact stays in case a velocity changes, with gaps that let them by.
        let normal = outlook.manifold.normal();
        for point in outlook.manifold.points_mut() {
            let closing = self.closing_speed(normal, point.offset, outlook.span);
            point.separation = max(point.separation, self.view.clock.clearing_gap(closing));
            outlook.verdict = Verdict::Miss;
        }
    }
}
