//! Speculative contacts for the bodies behind one that is about to be stopped.
//!
//! Bodies that move together are not closing on each other, and so have no contact across a gap.
//! If the first is stopped within the solve, as the bottom of a falling stack is, the next runs into
//! it unchecked. So the travel that a body is about to lose is passed back through all that follow
//! it more closely than that, and each such pair gets its contact now.

use super::encounter::SceneView;
use super::{Listener, Pairing};
use crate::Pipeline;
use crate::tolerances::REST_IMBALANCE;
use crate::world::scene::{
    BodyIndex, ContactFlags, ContactIndex, Pair, PairEnd, PairFlags, Scene, Walk, bodies_at,
    free_turn,
};
use ishigaki_core::math::{Vector, max};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Contact, Dim, RigidBody};

/// How much of their travel towards each other in `dt` a contact takes from its bodies.
#[inline]
pub fn lost_travel<D: Dim>(contact: &Contact<D>, [a, b]: [&RigidBody<D>; 2], dt: f32) -> f32 {
    (a.velocity - b.velocity).dot(contact.normal) * dt - max(contact.least_separation(), 0.0)
}

/// Whether the loose bodies of a contact move so fast that one could pass through the other in a
/// solve. A light one is then spun out of the contact's plane, and must be followed from blow to blow.
pub fn may_pierce<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    contact: ContactIndex,
) -> bool {
    let bodies @ [a, b] = bodies_at(scene.contacts.list[contact].bodies);
    let (rigid, dt) = (&scene.bodies.rigid, scene.clock.dt);
    let mut excess = (rigid[a].velocity - rigid[b].velocity).length() * dt;
    for (body, shape) in
        bodies.into_iter().zip(scene.pairs[scene.contacts.caches[contact].pair].shapes)
    {
        excess += free_turn(&rigid[body], dt) * scene.spin_radius(shape)
            - 2.0 * scene.shapes[shape].collider.shape.inner_radius();
    }
    excess > 0.0
        && bodies
            .iter()
            .all(|&body| rigid[body].is_dynamic() && !scene.bodies.records[body].has_joints())
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>, L: Listener<D, S, P>> Pairing<'_, D, S, P, L> {
    /// Gives contacts to all that follows the bodies that are about to be stopped.
    pub(super) fn knock_on(&mut self) {
        self.collision.stopped.clear();
        let mut cursor = 0;
        while let Some(contact) = self.scene.contacts.active.find(&mut cursor, |contact| {
            self.scene.contacts.caches[contact].flags.has(ContactFlags::STOPS)
        }) {
            self.scene.contacts.caches[contact].flags.set(ContactFlags::STOPS, false);
            self.collision.any_piercing |= P::HAS_IMPACTS && may_pierce(self.scene, contact);
            if P::HAS_CONTINUOUS_COLLISION {
                self.pass_back(contact);
            }
        }
    }

    /// A flood fill from each body of a contact that stops them, against its motion.
    fn pass_back(&mut self, contact: ContactIndex) {
        let (contact, rigid) = (&self.scene.contacts.list[contact], &self.scene.bodies.rigid);
        let [a, b] = bodies_at(contact.bodies);
        let lost =
            contact.normal * lost_travel(contact, [&rigid[a], &rigid[b]], self.scene.clock.dt);
        for (first, lost) in [(a, lost), (b, -lost)] {
            let mut waiting = 0;
            self.mark_stopped(first, lost, &mut waiting);
            while waiting > 0 {
                waiting -= 1;
                let body = BodyIndex(self.collision.found[waiting]);
                self.find_followers(body, lost, waiting);
                let mut pairs = self.scene.pairs_of(body).detach();
                while let Some(end) = pairs.next(self.scene) {
                    let other = self.scene.shapes[end.other].body;
                    if self.is_heading(other, lost) && self.runs_into(&end, lost) {
                        self.mark_stopped(other, lost, &mut waiting);
                    }
                }
            }
        }
    }

    /// Whether a body can be stopped, and has over half of the travel that is `lost`.
    fn is_heading(&self, body: BodyIndex, lost: D::Vector) -> bool {
        let rigid = &self.scene.bodies.rigid[body];
        rigid.is_dynamic()
            && rigid.velocity.dot(lost) * self.scene.clock.dt > 0.5 * lost.length_squared()
    }

    /// Puts a body on the stack of those that are `waiting`, once in a step.
    fn mark_stopped(&mut self, body: BodyIndex, lost: D::Vector, waiting: &mut usize) {
        if self.is_heading(body, lost)
            && self.collision.stopped.insert(body)
            && let Some(slot) = self.collision.found.get_mut(*waiting)
        {
            (*slot, *waiting) = (body.0, *waiting + 1);
        }
    }

    /// Whether the other shape of a pair is stopped by more than a margin, if this one has `lost` some
    /// travel. If they meet at all, the pair is given a contact.
    fn runs_into(&mut self, end: &PairEnd, lost: D::Vector) -> bool {
        let scene = &*self.scene;
        let Pair { shapes, parts, slack, flags, mut cache, .. } = scene.pairs[end.pair];
        // How the second shape of the pair moves, relative to the first.
        let travel = if shapes[0] == end.shape { lost } else { -lost };
        let [first, second] = shapes.map(|shape| &scene.shapes[shape]);
        let margin = first.tolerances_with(second, scene.settings.length_unit()).margin();
        if let Some(contact) = scene.contacts.list.get(end.contact) {
            // What bears a load is no follower, but a support: the rest of a heap.
            let follower = &scene.bodies.rigid[scene.shapes[end.other].body];
            let is_support = !contact.is_bonded()
                && contact.load() * follower.inverse_mass
                    > REST_IMBALANCE * scene.settings.gravity().length();
            return !is_support
                && -travel.dot(contact.normal) - max(contact.least_separation(), 0.0) > margin;
        }
        let is_one_way = first.collider.is_one_way() || second.collider.is_one_way();
        // The slack leaves out a margin of the gap.
        if slack + margin > lost.length() || flags.has(PairFlags::SENSOR) || is_one_way {
            return false;
        }
        let view = SceneView::of(scene, &self.collision.narrowphase);
        let encounter = view.encounter((shapes, parts));
        let ([a, b], mut placed) = (encounter.bodies, encounter.at_rest());
        (placed.travel, placed.graze) = (travel, encounter.tolerances.slop());
        placed.margin = margin;
        let (manifold, span) =
            (encounter.collide(&placed, a.center, &mut cache), b.center - a.center);
        let taken = -travel.dot(manifold.normal()) - manifold.separation();
        let closes = !manifold.points().is_empty() && taken > 0.0;
        if closes && self.start_contact(end.pair) {
            let contact = &mut self.scene.contacts.list[self.scene.pairs[end.pair].contact];
            contact.set_manifold(&manifold, span);
            // Its bodies still move together. The next manifold will tell whether they strike.
            contact.sudden = false;
        }
        closes && taken > margin
    }
}
