//! Finds the mistakes in a scene that would make it burst or drop at its first step.

use crate::world::collide::{SortedQuery, may_pair};
use crate::world::scene::{BodyIndex, ShapeIndex};
use crate::{Pipeline, World};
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
        let in_play = |&body: &BodyIndex| {
            self.scene.bodies.is_dynamic(body) && !self.scene.bodies.records[body].set_aside
        };
        self.scene.bodies.living.iter().filter(in_play).flat_map(move |body| {
            let overlaps =
                self.neighbors(body).filter(move |near| near.depth > 0.0).filter_map(move |near| {
                    let first = !self.scene.bodies.is_dynamic(near.body) || body < near.body;
                    first.then(|| Finding::Overlap {
                        bodies: self.scene.bodies.ids([body, near.body]),
                        depth: near.depth,
                    })
                });
            overlaps.chain(
                self.would_fall(body)
                    .then(|| Finding::Unsupported { body: self.scene.bodies.id(body) }),
            )
        })
    }

    fn would_fall(&self, body: BodyIndex) -> bool {
        let Some(down) =
            self.scene.bodies.rigid[body].free_acceleration(self.gravity()).direction()
        else {
            return false;
        };
        !self.scene.bodies.records[body].has_joints()
            && !self.scene.contacts_of(body).any(|end| self.scene.is_bonded(end.pair))
            && !self.neighbors(body).any(|near| near.normal.dot(down) > LEAST_SUPPORT)
    }

    /// The solid shapes that touch a body.
    fn neighbors(&self, body: BodyIndex) -> impl Iterator<Item = Neighbor<D>> {
        let solid = |&shape: &ShapeIndex| !self.scene.shapes[shape].collider.sensor;
        self.scene.shapes_of(body).filter(solid).flat_map(move |own| {
            let (shape, pose) = self.scene.placed(own);
            let tolerances = self.scene.shapes[own].tolerances(self.length_unit());
            // Far from the origin, positions are rounded by more than the slop.
            let slop = tolerances.slop() + 4.0 * f32::EPSILON * pose.position.length();
            let mut query = SortedQuery::new(shape.bounds(&pose).grown(slop));
            let candidates = core::iter::from_fn(move || query.next(&self.collision.broadphase));
            candidates
                .filter(move |other| solid(other) && may_pair(&self.scene, [own, *other]))
                .filter_map(move |other| {
                    let (other_shape, other_pose) = self.scene.placed(other);
                    let mut pair = ShapePair::new([shape, other_shape], [pose, other_pose]);
                    (pair.margin, pair.graze) = (slop, slop);
                    let manifold =
                        self.collision.narrowphase.collide(&pair, &mut PairCache::default());
                    let gap = manifold.separation();
                    (gap < slop && !manifold.points().is_empty()).then(|| Neighbor {
                        body: self.scene.shapes[other].body,
                        normal: manifold.normal(),
                        depth: if gap < -slop { -gap } else { 0.0 },
                    })
                })
        })
    }
}

struct Neighbor<D: Dim> {
    body: BodyIndex,
    /// Towards the neighbour.
    normal: D::Vector,
    /// 0 if they only touch.
    depth: f32,
}
