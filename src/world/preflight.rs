//! Finds the mistakes in a scene that would make it burst or drop at its first step.

use super::World;
use super::window::Window;
use crate::Pipeline;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Dim, NarrowPhase, PairCache, ShapePair};

/// A surface bears a body if its normal points at least this much against gravity.
const LEAST_SUPPORT: f32 = 0.1;

/// Something amiss in a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Finding {
    /// Two bodies that collide overlap, and will be pushed apart.
    #[non_exhaustive]
    Overlap {
        /// The bodies.
        bodies: [BodyId; 2],
        /// How far one must move to clear the other.
        depth: f32,
    },
    /// A dynamic body has nothing under it, and no joint or mortar, and will fall.
    #[non_exhaustive]
    Unsupported {
        /// The body.
        body: BodyId,
    },
}

impl core::fmt::Display for Finding {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match *self {
            Self::Overlap { bodies: [a, b], depth } => {
                write!(f, "bodies {} and {} overlap by {depth}", a.index(), b.index())
            }
            Self::Unsupported { body } => write!(f, "body {} rests on nothing", body.index()),
        }
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Lists each pair of shapes that overlap, and each dynamic body that rests on nothing, in
    /// time linear in the bodies. Gaps and overlaps under 0.2% of a body's thickness, and 1 mm at
    /// most, count as touching.
    ///
    /// ```
    /// use ishigaki::d2::{Body, Finding, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add_body(Body::fixed(Shape::half_space(Vec2::Y)))?;
    /// world.add_body(Body::dynamic(Shape::ball(0.5)).at(Vec2::Y * 0.25))?;
    /// let findings: Vec<Finding> = world.preflight().collect();
    /// assert!(matches!(findings[..], [Finding::Overlap { depth: 0.25, .. }]));
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn preflight(&self) -> impl Iterator<Item = Finding> {
        let in_play = |&body: &u32| {
            self.bodies.is_dynamic(body) && !self.bodies.records[body as usize].set_aside
        };
        self.bodies.living.bits().into_iter().filter(in_play).flat_map(move |body| {
            let overlaps = self.neighbours(body).filter(move |near| near.depth > 0.0).filter_map(
                move |near| {
                    let first = !self.bodies.is_dynamic(near.body) || body < near.body;
                    first.then(|| Finding::Overlap {
                        bodies: [body, near.body].map(|body| self.bodies.id(body)),
                        depth: near.depth,
                    })
                },
            );
            overlaps.chain(
                self.would_fall(body).then(|| Finding::Unsupported { body: self.bodies.id(body) }),
            )
        })
    }

    fn would_fall(&self, body: u32) -> bool {
        let Some(down) =
            self.bodies.rigid[body as usize].free_acceleration(self.gravity()).direction()
        else {
            return false;
        };
        let record = &self.bodies.records[body as usize];
        let mut pairs = self
            .shapes
            .list(record.first_shape)
            .flat_map(|shape| self.pairs.list(self.shapes.nodes[shape as usize]));
        record.first_joint == super::NONE
            && !pairs.any(|(pair, _)| self.pairs.is_bonded(pair))
            && !self.neighbours(body).any(|near| near.normal.dot(down) > LEAST_SUPPORT)
    }

    /// The solid shapes that touch a body.
    fn neighbours(&self, body: u32) -> impl Iterator<Item = Neighbour<D>> {
        let solid = |&shape: &u32| !self.shapes.records[shape as usize].collider.sensor;
        self.shapes.list(self.bodies.records[body as usize].first_shape).filter(solid).flat_map(
            move |own| {
                let (shape, pose) = self.placed(own);
                let tolerances = self.shapes.records[own as usize].tolerances(self.length_unit());
                // Far from the origin, positions are rounded by more than the slop.
                let slop = tolerances.slop() + 4.0 * f32::EPSILON * pose.position.length();
                let mut window = Window::new(shape.bounds(&pose).grown(slop));
                let candidates = core::iter::from_fn(move || window.next(&self.broadphase));
                candidates
                    .filter(move |other| solid(other) && self.rules().may_pair([own, *other]))
                    .filter_map(move |other| {
                        let (other_shape, other_pose) = self.placed(other);
                        let mut pair = ShapePair::new([shape, other_shape], [pose, other_pose]);
                        (pair.margin, pair.graze) = (slop, slop);
                        let manifold = self.narrowphase.collide(&pair, &mut PairCache::default());
                        let gap = manifold.separation();
                        (gap < slop && !manifold.points().is_empty()).then(|| Neighbour {
                            body: self.shapes.body(other),
                            normal: manifold.normal(),
                            depth: if gap < -slop { -gap } else { 0.0 },
                        })
                    })
            },
        )
    }
}

struct Neighbour<D: Dim> {
    body: u32,
    /// Towards the neighbour.
    normal: D::Vector,
    /// 0 if they only touch.
    depth: f32,
}
