//! Going through a body's shapes, joints, pairs and contacts.
//!
//! Each `…_of` is an iterator. To change the scene on the way, [`detach`](Walker::detach) it.

use super::Scene;
use super::index::{BodyIndex, ContactIndex, End, JointIndex, PairIndex, ShapeIndex, Slot};
use crate::Pipeline;
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

/// A place in a list that does not borrow the scene. The item that it last gave may be removed.
pub trait Walk {
    type Item;

    fn next<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
    ) -> Option<Self::Item>;
}

/// A [`Walk`] as an iterator.
pub struct Walker<'a, D: Dim, S: Storage, P: Pipeline<D, S>, W> {
    scene: &'a Scene<D, S, P>,
    walk: W,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>, W> Walker<'_, D, S, P, W> {
    #[inline(always)]
    pub fn detach(self) -> W {
        self.walk
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>, W: Walk> Iterator for Walker<'_, D, S, P, W> {
    type Item = W::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<W::Item> {
        self.walk.next(self.scene)
    }
}

/// A joint, as one of its bodies sees it.
pub struct JointEnd {
    pub joint: JointIndex,
    /// [`Slot::NONE`] for the world.
    pub other: BodyIndex,
}

/// A pair, as one of its shapes sees it.
pub struct PairEnd {
    pub pair: PairIndex,
    pub shape: ShapeIndex,
    pub other: ShapeIndex,
    /// [`Slot::NONE`] if it has none.
    pub contact: ContactIndex,
}

impl PairEnd {
    #[inline(always)]
    pub fn has_contact(&self) -> bool {
        self.contact != ContactIndex::NONE
    }
}

pub struct ShapeWalk {
    next: ShapeIndex,
}

pub struct JointWalk {
    next: End<JointIndex>,
}

/// The rest of one shape's pairs.
pub struct ShapePairWalk {
    next: End<PairIndex>,
}

/// The rest of one shape's pairs, and then those of the body's later shapes.
pub struct BodyPairWalk {
    pairs: ShapePairWalk,
    shapes: ShapeWalk,
}

pub struct ContactWalk {
    pairs: BodyPairWalk,
}

impl Walk for ShapeWalk {
    type Item = ShapeIndex;

    #[inline]
    fn next<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
    ) -> Option<ShapeIndex> {
        let next = scene.shapes.records.get(self.next)?.next;
        Some(core::mem::replace(&mut self.next, next))
    }
}

impl Walk for JointWalk {
    type Item = JointEnd;

    #[inline]
    fn next<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
    ) -> Option<JointEnd> {
        let (joint, side) = (self.next.index(), self.next.side());
        self.next = scene.joints.records.get(joint).filter(|_| S::HAS_JOINTS)?.next[side];
        Some(JointEnd { joint, other: BodyIndex(scene.joints[joint].bodies[1 - side]) })
    }
}

impl Walk for ShapePairWalk {
    type Item = PairEnd;

    #[inline]
    fn next<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
    ) -> Option<PairEnd> {
        let (pair, side) = (self.next.index(), self.next.side());
        let record = scene.pairs.get(pair)?;
        self.next = record.next[side];
        let (shape, other) = (record.shapes[side], record.shapes[1 - side]);
        Some(PairEnd { pair, shape, other, contact: record.contact })
    }
}

impl Walk for BodyPairWalk {
    type Item = PairEnd;

    #[inline]
    fn next<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
    ) -> Option<PairEnd> {
        loop {
            if let Some(end) = self.pairs.next(scene) {
                return Some(end);
            }
            self.pairs = scene.pairs_of_shape(self.shapes.next(scene)?).detach();
        }
    }
}

impl Walk for ContactWalk {
    type Item = PairEnd;

    #[inline]
    fn next<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
    ) -> Option<PairEnd> {
        loop {
            let end = self.pairs.next(scene)?;
            if end.has_contact() {
                return Some(end);
            }
        }
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Scene<D, S, P> {
    /// A body's shapes, in the order that they were added.
    #[inline(always)]
    pub fn shapes_of(&self, body: BodyIndex) -> Walker<'_, D, S, P, ShapeWalk> {
        Walker { scene: self, walk: ShapeWalk { next: self.bodies.records[body].first_shape } }
    }

    /// A body's joints, newest first.
    #[inline]
    pub fn joints_of(&self, body: BodyIndex) -> Walker<'_, D, S, P, JointWalk> {
        Walker { scene: self, walk: JointWalk { next: self.bodies.records[body].first_joint } }
    }

    #[inline]
    pub fn pairs_of_shape(&self, shape: ShapeIndex) -> Walker<'_, D, S, P, ShapePairWalk> {
        Walker { scene: self, walk: ShapePairWalk { next: self.pairs.first[shape] } }
    }

    #[inline]
    pub fn pairs_of(&self, body: BodyIndex) -> Walker<'_, D, S, P, BodyPairWalk> {
        let (pairs, shapes) = (ShapePairWalk { next: End::NONE }, self.shapes_of(body).detach());
        Walker { scene: self, walk: BodyPairWalk { pairs, shapes } }
    }

    /// A body's pairs that have a contact.
    #[inline]
    pub fn contacts_of(&self, body: BodyIndex) -> Walker<'_, D, S, P, ContactWalk> {
        Walker { scene: self, walk: ContactWalk { pairs: self.pairs_of(body).detach() } }
    }
}
