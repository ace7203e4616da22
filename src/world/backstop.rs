//! The last defence against tunnelling.
//!
//! Contacts are found for the path that a body is expected to take. One that is struck or
//! deflected during a solve takes another, so afterwards its core is swept along the path that it
//! really took, and it is put back to where that first met something.

use super::shapes::ShapeRecord;
use super::{NONE, World};
use crate::Pipeline;
use core::ops::ControlFlow;
use ishigaki_core::math::{Vector, clamp, max, recip_or_zero};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BroadPhase, Dim, NarrowPhase, PairCache, Pose, Shape, ShapePair};

/// The radius of a shape's core, as a share of its inner radius. The rest may sink in, so that
/// sliding along a surface is never stopped.
const CORE: f32 = 0.4;

/// Where a core first meets a shape.
#[derive(Clone, Copy)]
struct Stop<D: Dim> {
    fraction: f32,
    shape: u32,
    /// From the core towards the shape.
    normal: D::Vector,
    /// The core's path, relative to the shape.
    path: D::Vector,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    #[inline]
    pub(super) fn stop_at_obstacles(&mut self, body: u32) {
        let record = &self.bodies.records[body as usize];
        let (path, travel) = (self.path(body), self.expected_travel(body));
        // A body that only fell short has stayed on the stretch that contacts were found for.
        let along = clamp(path.dot(travel) * recip_or_zero(travel.length_squared()), 0.0, 1.0);
        let strayed = (path - travel * along).length_squared();
        let mut cursor = record.first_shape;
        while let Some(shape) = self.shapes.next(&mut cursor) {
            let record = &self.shapes.records[shape as usize];
            let leeway = record.collider.shape.inner_radius() * (1.0 - CORE);
            let (strays, starved) = (strayed > leeway * leeway, record.starved);
            let fast = path.length_squared() > leeway * leeway;
            if (strays || starved || fast && self.may_pivot_through(shape))
                && !record.collider.sensor
                && self.bodies.is_dynamic(body)
            {
                if strays || starved {
                    self.sweep_core(shape, true);
                }
                // What cannot give way has the last word.
                for _ in 0..if starved { D::AXES } else { 1 } {
                    self.sweep_core(shape, false);
                }
            }
        }
    }

    /// Whether a shape has a contact with something immovable that it can swing about. A plank
    /// that is stopped at one end flies on with its middle, on just the path that was expected.
    fn may_pivot_through(&self, shape: u32) -> bool {
        self.shapes.records[shape as usize].turn_radius(1.0) > 0.0
            && self.pairs.list(self.shapes.nodes[shape as usize]).any(|(pair, other)| {
                self.pairs.records[pair as usize].contact != NONE
                    && !self.bodies.is_dynamic(self.shapes.body(other))
            })
    }

    /// How far a body's centre moved in the last solve.
    #[inline]
    fn path(&self, body: u32) -> D::Vector {
        let moved = self.bodies.rigid[body as usize].center
            - self.bodies.records[body as usize].previous.position;
        if self.bodies.awake.contains(body) { moved } else { D::Vector::ZERO }
    }

    /// Stops a shape at the first of the dynamic shapes, or of the others, that its core met.
    #[cold]
    fn sweep_core(&mut self, shape: u32, against_dynamic: bool) {
        let record = &self.shapes.records[shape as usize];
        let (body, starved) = (record.body, record.starved);
        let (path, end) =
            (self.path(body), record.pose(&self.bodies.rigid[body as usize]).position);
        let core = Shape::ball(record.collider.shape.inner_radius() * CORE);
        let mut first: Option<Stop<D>> = None;
        self.broadphase.query(&core.bounds(&Pose::at(end)).swept(-path), |other| {
            let obstacle = &self.shapes.records[other as usize];
            let solid = !obstacle.collider.sensor
                && self.bodies.is_dynamic(obstacle.body) == against_dynamic;
            if solid && self.rules().may_pair([shape, other]) {
                let stop =
                    self.meet_core(&core, end, path - self.path(obstacle.body), other, obstacle);
                let earlier = |stop: &Stop<D>| {
                    first.is_none_or(|first| {
                        (stop.fraction, stop.shape) < (first.fraction, first.shape)
                    })
                };
                first = stop.filter(earlier).or(first);
            }
            ControlFlow::Continue(())
        });
        let Some(stop) = first else { return };
        let rigid = &mut self.bodies.rigid[body as usize];
        let rest = 1.0 - stop.fraction;
        if starved && !against_dynamic {
            // No contact will come, so slide along the obstacle here and now.
            rigid.center -= stop.normal * (stop.path.dot(stop.normal) * rest);
            rigid.velocity -= stop.normal * max(rigid.velocity.dot(stop.normal), 0.0);
        } else {
            rigid.center -=
                if stop.path.length_squared() < path.length_squared() { stop.path } else { path }
                    * rest;
        }
    }

    /// Newton's method on the gap between `obstacle` and a core that came along `path` to `end`.
    fn meet_core(
        &self,
        core: &Shape<D>,
        end: D::Vector,
        path: D::Vector,
        shape: u32,
        obstacle: &ShapeRecord<D>,
    ) -> Option<Stop<D>> {
        let pose = obstacle.pose(&self.bodies.rigid[obstacle.body as usize]);
        let mut pair = ShapePair::new([core, &obstacle.collider.shape], [pose; 2]);
        let (mut fraction, near) = (0.0, 0.1 * core.inner_radius());
        for _ in 0..16 {
            pair.poses[0].position = end - path * (1.0 - fraction);
            let manifold = self.narrowphase.collide(&pair, &mut PairCache::default());
            let (gap, normal) = (manifold.separation(), manifold.normal());
            let closing = path.dot(normal);
            // A core that starts inside, or leaves by the end, is not worth stopping.
            if closing <= 0.0 || gap >= closing * (1.0 - fraction) || gap < -core.inner_radius() {
                return None;
            }
            if gap < near {
                let stops = obstacle
                    .collider
                    .solid_side(pose.rotation)
                    .is_none_or(|solid| solid.dot(normal) < -0.5);
                return stops.then_some(Stop { fraction, shape, normal, path });
            }
            fraction += (gap - 0.5 * near) / closing;
        }
        None
    }
}
