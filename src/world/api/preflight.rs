//! Finds the mistakes in a scene that would make it burst or drop at its first step.

use crate::world::collide::{SortedQuery, may_pair};
use crate::world::scene::{BodyIndex, ShapeIndex};
use crate::{Pipeline, World};
use ishigaki_core::math::{Vector, max};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Dim, NarrowPhase, PairCache};
use ishigaki_narrowphase::{Parts, Solid};

/// A surface bears a body by itself if its normal points at least this much against gravity.
const LEAST_SUPPORT: f32 = 0.1;
/// A steeper one wedges a body against another, unless it is upright to within this rounding.
const LEAST_WEDGE: f32 = 1e-4;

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
                self.abutments(body).filter(move |near| near.depth > 0.0).filter_map(move |near| {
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
        self.scene.bodies.rigid[body].free_acceleration(self.gravity()).direction().is_some()
            && !self.scene.bodies.records[body].has_joints()
            && !self.scene.contacts_of(body).any(|end| self.scene.is_bonded(end.pair))
            && !self.is_borne(body)
    }

    /// Whether a surface lies under a body, or it is wedged as a keystone is.
    fn is_borne(&self, body: BodyIndex) -> bool {
        let flattest = self.abutments(body).max_by(|a, b| a.support.total_cmp(&b.support));
        flattest.is_some_and(|Abutment { support, normal, .. }| {
            support > LEAST_SUPPORT
                || support > LEAST_WEDGE
                    && self.abutments(body).any(|other| other.normal.dot(normal) < -LEAST_SUPPORT)
        })
    }

    /// The solid shapes that touch a body.
    fn abutments(&self, body: BodyIndex) -> impl Iterator<Item = Abutment<D>> {
        let fall = self.scene.bodies.rigid[body].free_acceleration(self.gravity());
        let down = fall.direction().unwrap_or(D::Vector::ZERO);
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
                .filter_map(move |other| self.abutment([own, other], slop, down))
        })
    }

    /// The second shape as a neighbour of the first, if any of their parts come within `slop`.
    fn abutment(&self, shapes: [ShapeIndex; 2], slop: f32, down: D::Vector) -> Option<Abutment<D>> {
        let [(a, at_a), (b, at_b)] = shapes.map(|shape| self.scene.placed(shape));
        let (body, mut found) = (self.scene.shapes[shapes[1]].body, None::<Abutment<D>>);
        let bounds = [a.bounds(&at_a).grown(slop), b.bounds(&at_b).grown(slop)];
        Solid::pairs_of_parts(&[a, b], &[at_a, at_b], &bounds, [slop; 2], &mut |[
            first,
            second,
        ]| {
            let parts = Parts([a.part(first), b.part(second)]);
            let mut pair = parts.pair([at_a, at_b]);
            (pair.margin, pair.graze) = (slop, slop);
            let manifold = self.collision.narrowphase.collide(&pair, &mut PairCache::default());
            let gap = manifold.separation();
            if gap < slop && !manifold.points().is_empty() {
                let (normal, support) = (manifold.normal(), manifold.normal().dot(down));
                let near = found.get_or_insert(Abutment { body, normal, support, depth: 0.0 });
                if support > near.support {
                    (near.normal, near.support) = (normal, support);
                }
                near.depth = max(near.depth, if gap < -slop { -gap } else { 0.0 });
            }
        });
        found
    }
}

struct Abutment<D: Dim> {
    body: BodyIndex,
    /// Towards it, where it lies most nearly underneath.
    normal: D::Vector,
    /// How much that points along gravity.
    support: f32,
    /// 0 if they only touch.
    depth: f32,
}
