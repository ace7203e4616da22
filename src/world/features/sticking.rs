//! Bodies that join whatever comes near.

use crate::sticky::StickyTerms;
use crate::world::scene::{BodyIndex, Pair, PairIndex, PerBody, Scene};
use crate::{Pipeline, Sticky};
use ishigaki_constraints::Joint;
use ishigaki_core::Dim;
use ishigaki_core::math::{Vector, max, min};
use ishigaki_core::storage::Storage;

/// What becomes of a sticky pair.
pub enum Attachment<D: Dim> {
    /// Its shapes are not near enough yet.
    TooFar,
    /// Its bodies have a joint already.
    Joined,
    /// This joint is due between the sticky body and the other.
    Due([BodyIndex; 2], Joint<D>),
}

/// How each body sticks. The distance is the body's `reach` in the scene, as collision needs it.
pub struct Sticking<S: Storage> {
    terms: PerBody<S, StickyTerms>,
}

ishigaki_core::clone_in_place!(impl[S: Storage] Sticking<S> { terms });

impl<S: Storage> Sticking<S> {
    pub const EMPTY: Self = Self { terms: PerBody::<S, _>::EMPTY };

    /// Makes the body that is about to fill a vacant slot not sticky. Returns whether there was room.
    pub fn admit(&mut self, body: BodyIndex) -> bool {
        self.terms.put(body, Sticky::NOT.terms)
    }

    /// In a world that cannot stick, the table is empty and this is [`Sticky::NOT`].
    pub fn of<D: Dim, P: Pipeline<D, S>>(&self, scene: &Scene<D, S, P>, body: BodyIndex) -> Sticky {
        let terms = self.terms.get(body).copied().unwrap_or(Sticky::NOT.terms);
        Sticky { distance: scene.bodies.records[body].reach, terms }
    }

    pub fn set<D: Dim, P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        body: BodyIndex,
        sticky: Sticky,
    ) {
        if let Some(terms) = self.terms.get_mut(body) {
            (*terms, scene.bodies.records[body].reach) = (sticky.terms, sticky.distance);
        }
    }

    /// Which of two bodies would stick to the other.
    pub fn sticky_side<D: Dim, P: Pipeline<D, S>>(
        &self,
        scene: &Scene<D, S, P>,
        bodies: [BodyIndex; 2],
    ) -> Option<usize> {
        (0..2).find(|&side| {
            let (own, other) = (self.of(scene, bodies[side]), bodies[1 - side]);
            own.is_on()
                && (own.joins_sticky() || !self.of(scene, other).is_on())
                && (own.joins_fixed() || scene.bodies.is_dynamic(other))
        })
    }

    /// Whether a sticky pair is to be joined now, and how.
    pub fn attachment<D: Dim, P: Pipeline<D, S>>(
        &self,
        scene: &Scene<D, S, P>,
        pair: PairIndex,
    ) -> Attachment<D> {
        let Pair { shapes, parts, .. } = scene.pairs[pair];
        let Some(side) = self.sticky_side(scene, scene.bodies_of(shapes)) else {
            return Attachment::TooFar;
        };
        let placed = |side: usize| {
            let (solid, pose) = scene.placed(shapes[side]);
            (solid.part(parts.get(side)), pose)
        };
        let ((solid, pose), (other_solid, other_pose)) = (placed(side), placed(1 - side));
        let shapes = [shapes[side], shapes[1 - side]];
        let bodies @ [own, other] = scene.bodies_of(shapes);
        let nearest = solid.distance(&pose, &other_solid, &other_pose);
        let slop = scene.shapes[shapes[0]].tolerances(scene.settings.length_unit()).slop();
        let pressed = scene.contact(pair).is_some_and(|contact| contact.impulse > 0.0);
        if nearest.distance > max(scene.bodies.records[own].reach, slop) && !pressed {
            return Attachment::TooFar;
        }
        if scene.joints_between(bodies).next().is_some() {
            return Attachment::Joined;
        }

        // The centre of a floor or a wall says nothing about where it is touched.
        let ((center, radius), other_center) = (solid.ball(), other_solid.ball().0);
        let center = pose.to_world(center);
        let to_center = (other_pose.to_world(other_center) - center)
            .direction()
            .filter(|_| scene.bodies.is_dynamic(other));
        let surface = || {
            let outwards = to_center.unwrap_or(nearest.normal) * (2.0 * radius);
            solid.cast_ray(&pose, center + outwards, -outwards)
        };
        // Nor does that of an outline.
        let is_convex = !shapes.iter().any(|&shape| scene.shapes.has_parts(shape));
        let anchor = ((is_convex && scene.bodies.is_dynamic(own)).then(surface).flatten())
            .map_or(nearest.points[0], |hit| hit.point);
        // Joined as if they only touched, or the joint would hold an overlap that the contact fights.
        let on_other = anchor + nearest.normal * min(nearest.distance, 0.0);
        let frames = scene.bodies.poses(bodies);
        let strength = |body| self.of(scene, body).get_breaking_force();
        let joint = Joint::point_local(frames[0].to_local(anchor), frames[1].to_local(on_other));
        Attachment::Due(bodies, joint.breaking_force(min(strength(own), strength(other))))
    }
}
