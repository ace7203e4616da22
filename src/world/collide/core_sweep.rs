//! Continuous collision after the solve, for what speculative contacts could not foresee.
//!
//! Contacts are found for the path that a body is expected to take. One that is struck or
//! deflected during a solve takes another. So afterwards a ball inside it, its *core*, is swept
//! along the path that it really took, and it is put back to the time of impact.

use super::Collision;
use super::contacts::ONE_WAY_COSINE;
use super::pair_rules::may_pair;
use crate::Pipeline;
use crate::world::scene::{BodyIndex, Scene, ShapeIndex, Walk, is_surface};
use core::ops::ControlFlow;
use ishigaki_core::math::{Vector, clamp, max, recip_or_zero};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BroadPhase, Contact, Dim, NarrowPhase, PairCache, Pose, Shape, ShapePair};
use ishigaki_narrowphase::Solid;

/// The radius of a shape's core, as a share of its inner radius. The rest may sink in, so that
/// sliding along a surface is never stopped.
const CORE_SHARE: f32 = 0.4;
/// A core has met an obstacle when the gap is less than this share of its radius.
const HIT_GAP: f32 = 0.1;
/// A core is on the far side of an obstacle once their normal has turned by 120°. Less is a corner.
const FAR_SIDE_COSINE: f32 = -0.5;
/// Conservative advancement that takes more moves than this is grazing, and counts as a miss.
const MOST_MOVES: usize = 16;

/// Where a core first meets a shape.
#[derive(Clone, Copy)]
struct Impact<D: Dim> {
    /// The share of the path that it had covered.
    fraction: f32,
    shape: ShapeIndex,
    /// From the core towards the shape.
    normal: D::Vector,
    /// The core's path, relative to the shape.
    path: D::Vector,
}

/// What a sweep is against.
#[derive(Clone, Copy, PartialEq)]
enum Obstacles {
    Dynamic,
    Immovable,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Collision<D, S, P> {
    /// Puts back an awake body that the solver has moved through something, off its `expected` travel.
    #[inline]
    pub fn stop_at_obstacles(
        &self,
        scene: &mut Scene<D, S, P>,
        body: BodyIndex,
        expected: D::Vector,
    ) {
        let path = scene.bodies.travel(body);
        // A body that only fell short has stayed on the stretch that contacts were found for.
        let along = clamp(path.dot(expected) * recip_or_zero(expected.length_squared()), 0.0, 1.0);
        let strayed = (path - expected * along).length_squared();
        let mut shapes = scene.shapes_of(body).detach();
        while let Some(shape) = shapes.next(scene) {
            let collider = &scene.shapes[shape].collider;
            let leeway = collider.shape.inner_radius() * (1.0 - CORE_SHARE);
            let strays = strayed > leeway * leeway;
            let starved = !self.starved.is_empty() && self.starved.contains(shape);
            let fast = path.length_squared() > leeway * leeway;
            let may_cross = || {
                scene.shapes.geometries.parts_in_use() > 0
                    && depth_in_meshes(scene, shape)
                        .is_some_and(|depth| depth + path.length() > leeway)
            };
            let is_at_risk = self.odometers[shape].is_near_immovable
                && (fast && may_pivot_through(scene, shape) || may_cross());
            if (strays || starved || is_at_risk)
                && !collider.sensor
                && scene.bodies.is_dynamic(body)
            {
                if (strays || starved) && !is_jointed(scene, body) {
                    self.sweep_core(scene, shape, Obstacles::Dynamic);
                }
                // Sweep against immovable bodies last, so that their correction wins. A starved
                // shape slides along each, and so may meet one for each axis.
                for _ in 0..if starved { D::AXES } else { 1 } {
                    self.sweep_core(scene, shape, Obstacles::Immovable);
                }
            }
        }
    }

    /// Stops a shape at the first of the `obstacles` that its core met.
    #[cold]
    fn sweep_core(&self, scene: &mut Scene<D, S, P>, shape: ShapeIndex, obstacles: Obstacles) {
        let record = &scene.shapes[shape];
        let (body, own_path) = (record.body, scene.bodies.travel(record.body));
        let (solid, pose) = scene.placed(shape);
        let end = pose.to_world(solid.ball().0);
        let core = Shape::ball(record.collider.shape.inner_radius() * CORE_SHARE);
        let mut first: Option<Impact<D>> = None;
        self.broadphase.query(&core.bounds(&Pose::at(end)).swept(-own_path), |proxy| {
            let (other, obstacle) = (ShapeIndex(proxy), &scene.shapes[ShapeIndex(proxy)]);
            if !obstacle.collider.sensor
                && scene.bodies.is_dynamic(obstacle.body) == (obstacles == Obstacles::Dynamic)
                && may_pair(scene, [shape, other])
            {
                let moved = scene.bodies.awake.contains(obstacle.body);
                let path =
                    if moved { own_path - scene.bodies.travel(obstacle.body) } else { own_path };
                // Ties go to the lower index, so that the broadphase's order does not show.
                let earlier = |impact: &Impact<D>| {
                    first.is_none_or(|first| {
                        (impact.fraction, impact.shape) < (first.fraction, first.shape)
                    })
                };
                first =
                    self.time_of_impact(scene, &core, end, path, other).filter(earlier).or(first);
            }
            ControlFlow::Continue(())
        });
        let Some(Impact { fraction, normal, path, shape: met }) = first else { return };
        let is_jointed = is_jointed(scene, body);
        if is_jointed && !self.starved.contains(shape) {
            // Unless it has come out on the far side, the next contact will push it out.
            let (obstacle, pose) = scene.placed(met);
            let now = match obstacle.geometry() {
                Some(_) => -obstacle.project_point(&pose, end).normal,
                None => {
                    let pair = ShapePair::new([&core, obstacle.shape()], [Pose::at(end), pose]);
                    self.narrowphase.collide(&pair, &mut PairCache::default()).normal()
                }
            };
            if now.dot(normal) > FAR_SIDE_COSINE {
                return;
            }
        }
        let (rigid, beyond) = (&mut scene.bodies.rigid[body], 1.0 - fraction);
        if obstacles == Obstacles::Immovable && self.starved.contains(shape) {
            // No contact will come, so slide along the obstacle here and now.
            rigid.center -= normal * (path.dot(normal) * beyond);
            rigid.velocity -= normal * max(rigid.velocity.dot(normal), 0.0);
        } else if is_jointed {
            // The rest of its machine goes on, so it keeps its way along the obstacle.
            rigid.center -= normal * (path.dot(normal) * beyond);
        } else {
            let shorter =
                if path.length_squared() < own_path.length_squared() { path } else { own_path };
            rigid.center -= shorter * beyond;
        }
    }

    /// Conservative advancement of a core that came along `path` to `end`, towards `shape`.
    fn time_of_impact(
        &self,
        scene: &Scene<D, S, P>,
        core: &Shape<D>,
        end: D::Vector,
        path: D::Vector,
        shape: ShapeIndex,
    ) -> Option<Impact<D>> {
        let (obstacle, pose) = scene.placed(shape);
        let impact = |fraction, normal| {
            let solid_side = scene.shapes[shape].collider.solid_side(pose.rotation);
            let stops = solid_side.is_none_or(|solid| solid.dot(normal) < -ONE_WAY_COSINE);
            stops.then_some(Impact { fraction, shape, normal, path })
        };
        if obstacle.geometry().is_some() {
            let hit = Solid::from(*core).cast(&Pose::at(end - path), path, &obstacle, &pose)?;
            return impact(hit.fraction, -hit.normal).filter(|_| path.dot(hit.normal) < 0.0);
        }
        let mut pair = ShapePair::new([core, obstacle.shape()], [pose; 2]);
        let (mut fraction, hit_gap) = (0.0, HIT_GAP * core.inner_radius());
        for _ in 0..MOST_MOVES {
            pair.poses[0].position = end - path * (1.0 - fraction);
            let manifold = self.narrowphase.collide(&pair, &mut PairCache::default());
            let (gap, normal) = (manifold.separation(), manifold.normal());
            let closing = path.dot(normal);
            // A core that leaves, stops short or starts inside is not stopped.
            if closing <= 0.0 || gap >= closing * (1.0 - fraction) || gap < -core.inner_radius() {
                return None;
            }
            if gap < hit_gap {
                return impact(fraction, normal);
            }
            // Aim at the middle of the gaps that count as a hit.
            fraction += (gap - 0.5 * hit_gap) / closing;
        }
        None
    }
}

/// Putting a jointed body back opens its joints, so that is done only as far as it must be.
fn is_jointed<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    body: BodyIndex,
) -> bool {
    S::HAS_JOINTS && scene.joints_of(body).next().is_some()
}

/// Whether a shape has a contact with something immovable that it can swing about. A plank that is
/// stopped at one end flies on with its middle, on just the path that was expected.
fn may_pivot_through<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    shape: ShapeIndex,
) -> bool {
    scene.shapes[shape].turn_radius(1.0) > 0.0
        && scene
            .pairs_of_shape(shape)
            .any(|end| end.has_contact() && !scene.bodies.is_dynamic(scene.shapes[end.other].body))
}

/// How deep a shape was in the meshes that it is near, if there are any. A mesh has no thickness to
/// push a body back out of, so a core must never cross one, on whatever path.
fn depth_in_meshes<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    shape: ShapeIndex,
) -> Option<f32> {
    let facets = scene
        .pairs_of_shape(shape)
        .filter(|end| is_surface(&scene.shapes[end.other].collider.shape));
    let gaps = facets
        .map(|end| scene.contacts.list.get(end.contact).map_or(0.0, Contact::least_separation));
    gaps.map(|gap| max(-gap, 0.0)).reduce(max)
}
