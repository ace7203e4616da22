//! Continuous collision after the solve, for what speculative contacts could not foresee.
//!
//! A contact is a plane, found for the path that a body was expected to take, and it gives way under a
//! load. So a body that is deflected, that turns far, or that is crushed may end up inside or beyond
//! something. Its shapes are swept along the path that it really took, and where one would sink too
//! deep, the end of that path is moved: first along the obstacle, and at last back to it.

use super::contacts::passes;
use super::pair_rules::may_pair;
use super::speculative::SceneView;
use super::sweep::Leeway;
use super::{Collision, Listener, Pairing};
use crate::world::scene::{
    BodyIndex, Leg, PairEnd, PairFlags, PairKey, PartIndices, Path, Scene, ShapeIndex, free_turn,
    is_surface, turned_since,
};
use crate::{BodyKind, Pipeline};
use core::ops::ControlFlow;
use ishigaki_core::math::{Rotation, Vector, clamp, max, min, recip_or_zero, sqrt};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BroadPhase, Dim, Pose};
use ishigaki_narrowphase::Solid;

/// How deep a shape may sink, as a share of its inner radius. Up to 1 its centre is still on the right
/// side of even a facet, so its next contact pushes it out the way that it came.
const DEEPEST: f32 = 0.5;
/// By what share of that depth a sweep may overshoot it.
const STRIDE: f32 = 0.5;
/// By what share of it a shape stays short, so that rounding does not make it too deep.
const CLEARANCE: f32 = 0.1;

const IMMOVABLE: [BodyKind; 2] = [BodyKind::Kinematic, BodyKind::Fixed];

/// Where a shape is last seen before it sinks too deep into another.
#[derive(Clone, Copy)]
struct Stop<D: Dim> {
    time: f32,
    pair: PairKey,
    /// From the shape towards the obstacle, in the frame of the obstacle's body.
    normal: D::Vector,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>, L: Listener<D, S, P>> Pairing<'_, D, S, P, L> {
    /// Takes a dynamic body that the solver has just moved out of all that it went through.
    #[inline]
    pub fn undo_tunneling(&mut self, body: BodyIndex) {
        let (scene, collision) = (&*self.scene, &*self.collision);
        let (moved, record) = (scene.bodies.displacement(body), &scene.bodies.records[body]);
        let expected = collision.expected_travel(scene, body) * (1.0 - record.struck_at);
        // A body that only fell short has stayed on the stretch that contacts were found for.
        let along = moved.travel.dot(expected) * recip_or_zero(expected.length_squared());
        let strayed = (moved.travel - expected * clamp(along, 0.0, 1.0)).length_squared();
        let (mut strays, mut is_at_risk) = (false, false);
        for shape in scene.shapes_of(body) {
            let deepest = DEEPEST * scene.shapes[shape].collider.shape.inner_radius();
            strays |= strayed > deepest * deepest
                || !collision.starved.is_empty() && collision.starved.contains(shape);
            is_at_risk |= collision.odometers[shape].is_near_immovable
                && unforeseen_depth(scene, shape, expected, strayed) > deepest;
        }
        if strays || is_at_risk {
            self.correct_path(body, strays);
        }
    }

    #[inline(never)]
    fn correct_path(&mut self, body: BodyIndex, strays: bool) {
        let (scene, collision) = (&mut *self.scene, &*self.collision);
        let is_jointed = S::HAS_JOINTS && scene.bodies.records[body].has_joints();
        let end = scene.bodies.center_pose(body);
        // Putting a jointed body back opens its joints, so that is not done for what can give way.
        if strays && !is_jointed {
            collision.stop_at_dynamic(scene, body);
        }
        // What cannot give way comes later, so that its correction wins.
        if collision.slide(scene, body, &IMMOVABLE) {
            collision.slide(scene, body, &[BodyKind::Fixed]);
        }
        if scene.bodies.center_pose(body) != end {
            scene.invalidate_contacts(body);
        }
        if strays && P::HAS_TOUCH_EVENTS && collision.has_sensors {
            self.find_sensors_on(body, &self.scene.path(body, Leg::Last));
        }
    }
}

/// At most how deep a shape may be in the immovable ones near it, for all that its contacts know.
/// Its body has `strayed` by the root of so much from its `expected` travel.
fn unforeseen_depth<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    shape: ShapeIndex,
    expected: D::Vector,
    strayed: f32,
) -> f32 {
    let (bodies, record, dt) = (&scene.bodies, &scene.shapes[shape], scene.clock.dt);
    let (moved, radius) = (bodies.displacement(record.body), bodies.records[record.body].radius);
    let turn = max(moved.turn, free_turn(&bodies.rigid[record.body], dt));
    let strayed = sqrt(strayed);
    let mut depth = 0.0;
    for end in scene.pairs_of_shape(shape) {
        let other = scene.shapes[end.other].body;
        if bodies.is_dynamic(other) {
            continue;
        }
        let contact = scene.contacts.list.get(end.contact);
        let mut unforeseen = contact.map_or(0.0, |contact| max(-contact.least_separation(), 0.0));
        if bodies.awake.contains(other) {
            // It may catch up with a body that falls short, and its turn bends the contact's plane.
            let lever = (bodies.rigid[other].center - bodies.rigid[record.body].center).length();
            unforeseen += (moved.travel - expected).length()
                + free_turn(&bodies.rigid[other], dt) * (lever + radius + moved.travel.length());
        }
        depth = max(depth, unforeseen);
    }
    depth + strayed + turn * record.turn_radius(radius)
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Collision<D, S, P> {
    /// When a body is last seen before it runs into something immovable, if it does so before a `time`
    /// of the coming solve.
    pub fn next_obstacle(&self, scene: &Scene<D, S, P>, body: BodyIndex, time: f32) -> Option<f32> {
        let may_meet = scene.bodies.records[body].struck_at < time
            && scene.shapes_of(body).any(|shape| self.odometers[shape].is_near_immovable);
        may_meet
            .then(|| self.first_stop(scene, body, &IMMOVABLE, Leg::Until(time)))?
            .map(|stop| stop.time)
    }

    /// Puts a body back to where it met a dynamic one. It keeps its velocity for their next contact.
    fn stop_at_dynamic(&self, scene: &mut Scene<D, S, P>, body: BodyIndex) {
        let Some(Stop { time, pair, .. }) =
            self.first_stop(scene, body, &[BodyKind::Dynamic], Leg::Last)
        else {
            return;
        };
        let [own, other] = scene.bodies_of(pair.0).map(|body| scene.path(body, Leg::Last));
        // It is not carried further than it went by itself.
        let relative = own.travel - other.travel;
        let is_carried = relative.length_squared() < own.travel.length_squared();
        let mut pose = own.at(time);
        if is_carried {
            pose.position += other.travel * (1.0 - time);
        }
        place(scene, body, pose);
    }

    /// Moves the end of a body's path along the obstacles of these `kinds`, until it is clear of them.
    /// Returns whether it had to be left on a kinematic one instead, which may carry it anywhere.
    fn slide(&self, scene: &mut Scene<D, S, P>, body: BodyIndex, kinds: &[BodyKind]) -> bool {
        // It may meet an obstacle for each axis, and then still turn into one.
        for tries_left in (0..=D::AXES + 1).rev() {
            let Some(Stop { time, pair: (shapes, _), normal }) =
                self.first_stop(scene, body, kinds, Leg::Last)
            else {
                break;
            };
            let obstacle = scene.shapes[shapes[1]].body;
            let frame = scene.bodies.center_pose(obstacle);
            let met = scene.path(obstacle, Leg::Last).at(time);
            let met = met.relative(&scene.path(body, Leg::Last).at(time));
            if tries_left == 0 {
                place(scene, body, frame.compose(&met));
                return scene.bodies.awake.contains(obstacle);
            }
            let mut end = frame.relative(&scene.bodies.center_pose(body));
            let clearance =
                CLEARANCE * DEEPEST * scene.shapes[shapes[0]].collider.shape.inner_radius();
            let beyond = max((end.position - met.position).dot(normal) + clearance, 0.0);
            end.position -= normal * beyond;
            let mut end = frame.compose(&end);
            let keeps_turn =
                tries_left > D::AXES || scene.shapes[shapes[0]].turn_radius(1.0) == 0.0;
            end.rotation = if keeps_turn {
                scene.bodies.rigid[body].rotation
            } else {
                frame.rotation.compose(met.rotation).renormalized()
            };
            place(scene, body, end);
            if self.starved.contains(shapes[0]) {
                // No contact will come to stop it.
                let (rigid, normal) = (&mut scene.bodies.rigid[body], frame.rotation.apply(normal));
                rigid.velocity -= normal * max(rigid.velocity.dot(normal), 0.0);
            }
        }
        false
    }

    /// The first time that a shape of a body sinks too deep into one of a body of these `kinds`.
    fn first_stop(
        &self,
        scene: &Scene<D, S, P>,
        body: BodyIndex,
        kinds: &[BodyKind],
        leg: Leg,
    ) -> Option<Stop<D>> {
        let (own, mut first) = (scene.path(body, leg), None::<Stop<D>>);
        for shape in scene.shapes_of(body).filter(|&shape| !scene.shapes[shape].collider.sensor) {
            let region = swept_bounds(scene, shape, &own);
            self.broadphase.query(&region, |proxy| {
                let (shapes, obstacle) =
                    ([shape, ShapeIndex(proxy)], &scene.shapes[ShapeIndex(proxy)]);
                if kinds.contains(&scene.bodies.records[obstacle.body].kind)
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
            });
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
        if !shapes.iter().any(|&shape| scene.shapes.has_parts(shape)) {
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
        // A dynamic obstacle gives way, and is swept in its turn.
        let yields = encounter.bodies[1].is_dynamic() && !is_surface(&other.shape);
        let deepest = DEEPEST
            * (own.shape.inner_radius() + if yields { other.shape.inner_radius() } else { 0.0 });
        let (mut allowed, mut last_time, mut stop) = (deepest, None, None);
        encounter.sweep(paths, &mut |sample| {
            let (depth, normal) = (-sample.manifold.separation(), sample.manifold.normal());
            if let Some(time) = last_time.filter(|_| depth > allowed && sample.deepens) {
                let normal = paths[1].at(sample.time).rotation.apply_inverse(normal);
                stop = Some(Stop { time, pair, normal });
                return None;
            }
            if is_one_way && depth > 0.0 && passes(&encounter, normal) {
                return None;
            }
            // A shape that begins deeper may stay so.
            (allowed, last_time) = (max(allowed, depth), Some(sample.time));
            Some(Leeway { clear: allowed - depth - CLEARANCE * deepest, stride: STRIDE * deepest })
        });
        stop
    }
}

/// At most how far a body's turn along a `path` carries the outline of one of its shapes.
fn swing<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    shape: ShapeIndex,
    path: &Path<D>,
) -> f32 {
    let record = &scene.shapes[shape];
    let turn = min(path.turn.length() * (path.until - path.since), 2.0);
    turn * record.turn_radius(scene.bodies.records[record.body].radius)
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

/// Moves a body's centre of mass to a `pose`. Its spin turns with it, which keeps its energy.
fn place<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &mut Scene<D, S, P>,
    body: BodyIndex,
    pose: Pose<D>,
) {
    let rigid = &mut scene.bodies.rigid[body];
    rigid.center = pose.position;
    if pose.rotation != rigid.rotation && !scene.bodies.records[body].rotation_locked {
        let back = turned_since(rigid, pose.rotation).inverted();
        rigid.angular_velocity = back.apply_angular(rigid.angular_velocity);
        rigid.set_rotation(pose.rotation);
    }
}
