//! Finds the first obstacle that a body sinks too deep into, on one leg of its path.

use super::Collision;
use super::contacts::passes;
use super::encounter::SceneView;
use super::pair_rules::may_pair;
use super::sweep::Leeway;
use crate::world::scene::{
    Bodies, BodyIndex, LONGEST_CHORD, Leg, PairEnd, PairFlags, PairKey, PartIndices, Path, Scene,
    ShapeIndex, is_surface,
};
use crate::{BodyKind, Pipeline};
use core::ops::ControlFlow;
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BroadPhase, Dim};
use ishigaki_narrowphase::Solid;

/// How deep a shape may sink, as a share of its inner radius. Up to 1 its centre is still on the right
/// side of even a facet, so its next contact pushes it out the way that it came.
pub const DEEPEST: f32 = 0.5;
/// The same for a body on a joint, as a share of its own inner radius and the obstacle's.
const DEEPEST_JOINTED: f32 = 0.9;
/// By what share of the rest a sweep may overshoot that depth.
const STRIDE: f32 = 0.5;
/// By what share of the rest a shape stays short, so that rounding does not make it too deep.
pub const CLEARANCE: f32 = 0.1;

/// What a body is swept against.
#[derive(Clone, Copy, PartialEq)]
pub enum Obstacles {
    /// Dynamic bodies.
    Dynamic,
    /// Those of them that have no joint, and are no heavier than it is.
    Lighter,
    /// One body.
    Only(BodyIndex),
    /// Fixed and kinematic bodies.
    Immovable,
    Fixed,
}

impl Obstacles {
    fn include<D: Dim, S: Storage>(
        self,
        bodies: &Bodies<D, S>,
        body: BodyIndex,
        other: BodyIndex,
    ) -> bool {
        match self {
            Self::Dynamic => bodies.is_dynamic(other),
            Self::Lighter => {
                bodies.rigid[other].inverse_mass >= bodies.rigid[body].inverse_mass
                    && !bodies.records[other].has_joints()
            }
            Self::Only(only) => other == only,
            Self::Immovable => !bodies.is_dynamic(other),
            Self::Fixed => bodies.records[other].kind == BodyKind::Fixed,
        }
    }
}

/// Where a shape is last seen before it sinks too deep into another.
#[derive(Clone, Copy)]
pub struct Stop<D: Dim> {
    pub time: f32,
    pub pair: PairKey,
    /// From the shape towards the obstacle, in the frame of the obstacle's body.
    pub normal: D::Vector,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Collision<D, S, P> {
    /// When a body is last seen before it runs into something immovable, if it does so before a `time`
    /// of the coming solve.
    pub fn next_obstacle(&self, scene: &Scene<D, S, P>, body: BodyIndex, time: f32) -> Option<f32> {
        let may_meet = scene.bodies.records[body].struck_at < time
            && scene.shapes_of(body).any(|shape| self.odometers[shape].is_near_immovable);
        may_meet
            .then(|| self.first_stop(scene, body, Obstacles::Immovable, Leg::Until(time)))?
            .map(|stop| stop.time)
    }

    /// The first time that a shape of a body sinks too deep into one of the `obstacles`.
    pub(super) fn first_stop(
        &self,
        scene: &Scene<D, S, P>,
        body: BodyIndex,
        obstacles: Obstacles,
        leg: Leg,
    ) -> Option<Stop<D>> {
        let (own, mut first) = (scene.path(body, leg), None::<Stop<D>>);
        for shape in scene.shapes_of(body).filter(|&shape| !scene.shapes[shape].collider.sensor) {
            let region = swept_bounds(scene, shape, &own);
            let mut visit = |proxy| {
                let (shapes, obstacle) =
                    ([shape, ShapeIndex(proxy)], &scene.shapes[ShapeIndex(proxy)]);
                if obstacles.include(&scene.bodies, body, obstacle.body)
                    && !obstacle.collider.sensor
                    && may_pair(scene, shapes)
                {
                    let paths = [own, scene.path(obstacle.body, leg)];
                    self.for_each_swept_part(scene, shapes, &paths, region, &mut |pair| {
                        // Ties go to the lower pair, so that the broadphase's order does not show.
                        let is_earlier = |stop: &Stop<D>| {
                            first.is_none_or(|first| {
                                (stop.time, stop.pair) < (first.time, first.pair)
                            })
                        };
                        first = self.find_stop(scene, pair, &paths).filter(is_earlier).or(first);
                    });
                }
                ControlFlow::Continue(())
            };
            match obstacles {
                // It has left its bounds.
                Obstacles::Only(other) => {
                    scene.shapes_of(other).for_each(|other| _ = visit(other.0))
                }
                _ => self.broadphase.query(&region, visit),
            }
        }
        first
    }

    /// Visits the convex parts of two shapes that may have met, while the first kept to its `region`.
    fn for_each_swept_part(
        &self,
        scene: &Scene<D, S, P>,
        shapes: [ShapeIndex; 2],
        paths: &[Path<D>; 2],
        region: Aabb<D>,
        visit: &mut dyn FnMut(PairKey),
    ) {
        if !scene.shapes.either_has_parts(shapes) {
            return visit((shapes, PartIndices::WHOLE));
        }
        let [(a, pose_a), (b, pose_b)] = shapes.map(|shape| scene.placed(shape));
        let leeway = [0, 1]
            .map(|side| paths[side].travel.length() + swing(scene, shapes[side], &paths[side]));
        let bounds = [region, swept_bounds(scene, shapes[1], &paths[1])];
        Solid::pairs_of_parts(&[a, b], &[pose_a, pose_b], &bounds, leeway, &mut |parts| {
            visit((shapes, PartIndices::new(parts)))
        });
    }

    fn find_stop(
        &self,
        scene: &Scene<D, S, P>,
        pair: PairKey,
        paths: &[Path<D>; 2],
    ) -> Option<Stop<D>> {
        let view = SceneView::of(scene, &self.narrowphase);
        let encounter = view.encounter(pair);
        let [own, other] = encounter.shapes.map(|shape| &shape.collider);
        let is_one_way = own.is_one_way() || other.is_one_way();
        let is_passing = |end: PairEnd| {
            end.other == pair.0[1] && scene.pairs[end.pair].flags.has(PairFlags::PASSING)
        };
        if is_one_way && scene.pairs_of_shape(pair.0[0]).any(is_passing) {
            return None;
        }
        // A dynamic obstacle gives way, and putting a jointed body back opens its joints. So those are left
        // to their contacts for as long as the two are surely on the right sides of each other.
        let is_solid = !is_surface(&other.shape);
        let is_jointed = is_solid
            && !encounter.bodies[1].is_dynamic()
            && scene.bodies.records[encounter.shapes[0].body].has_joints();
        let counts_both = is_jointed || encounter.bodies[1].is_dynamic();
        let crossing =
            own.shape.inner_radius() + if counts_both { other.shape.inner_radius() } else { 0.0 };
        let deepest = crossing * if is_jointed { DEEPEST_JOINTED } else { DEEPEST };
        let room = crossing - deepest;
        let (mut allowed, mut stop, mut was_hidden) = (None, None::<Stop<D>>, false);
        let is_clear = encounter.sweep(paths, &mut |sample| {
            let (depth, normal) = (-sample.manifold.separation(), sample.manifold.normal());
            if is_one_way && depth > 0.0 && passes(&encounter, normal) {
                stop = None;
                return None;
            }
            // A shape that begins deeper may stay so.
            let allowed = *allowed.get_or_insert(max(deepest, depth));
            let normal = paths[1].at(sample.time).rotation.apply_inverse(normal);
            let time = if depth > allowed { stop?.time } else { sample.time };
            stop = Some(Stop { time, pair, normal });
            // A facet has no points at an inner edge, or from behind if it is one-sided. What comes from
            // there may come out.
            let is_hidden = !is_solid && sample.manifold.points().is_empty();
            was_hidden |= is_hidden && depth > allowed;
            let is_too_deep = depth > allowed && !is_hidden && (sample.deepens || !was_hidden);
            (!is_too_deep).then_some(Leeway {
                clear: allowed - depth - CLEARANCE * room,
                stride: STRIDE * room,
            })
        });
        stop.filter(|_| !is_clear)
    }
}

/// At most how far a body's turn along a `path` carries the outline of one of its shapes.
fn swing<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    shape: ShapeIndex,
    path: &Path<D>,
) -> f32 {
    let turn = min(path.turn.length() * (path.until - path.since), LONGEST_CHORD);
    turn * scene.turn_radius_about(shape, path.turn)
}

/// A box around all that a shape covers along its body's `path`.
pub(super) fn swept_bounds<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    shape: ShapeIndex,
    path: &Path<D>,
) -> Aabb<D> {
    let record = &scene.shapes[shape];
    let start = record.pose_at(&scene.bodies.rigid[record.body], path.at(path.since));
    let still = scene.shapes.solid(shape).bounds(&start);
    still.swept(path.travel * (path.until - path.since)).grown(swing(scene, shape, path))
}
