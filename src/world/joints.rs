//! The table of joints, and each body's list of them.

use super::bodies::Bodies;
use ishigaki_core::joint::JointLink;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{BitSet, Buffer, Item, Storage};
use ishigaki_core::{Dim, Error, JointId};

#[derive(Clone, Copy)]
pub(super) struct JointRecord {
    /// The next in each body's list.
    pub next: [u32; 2],
    pub generation: u32,
}

pub(super) struct Joints<D: Dim, S: Storage, J: Item> {
    pub links: S::Joints<JointLink<D, J>>,
    pub records: S::Joints<JointRecord>,
    pub living: BitSet<S::JointBits>,
    /// Those with an awake body.
    pub active: BitSet<S::JointBits>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage, J: Item] Joints<D, S, J> { links, records, living, active });

impl<D: Dim, S: Storage, J: Item> Joints<D, S, J> {
    pub const EMPTY: Self = Self {
        links: Buffer::EMPTY,
        records: Buffer::EMPTY,
        living: BitSet::EMPTY,
        active: BitSet::EMPTY,
    };

    /// Takes a joint, and the other body on it, from a body's list and moves `cursor` on.
    #[inline]
    pub fn next(&self, cursor: &mut u32) -> Option<(u32, u32)> {
        let (index, side) = (*cursor / 2, *cursor as usize % 2);
        *cursor = self.records.get(index as usize).filter(|_| S::HAS_JOINTS)?.next[side];
        Some((index, self.links[index as usize].bodies[1 - side]))
    }

    /// A body's joints, given its first, each with the other body on it.
    pub fn list(&self, mut first: u32) -> impl Iterator<Item = (u32, u32)> {
        core::iter::from_fn(move || self.next(&mut first))
    }

    /// The joints that run straight from one body to another.
    pub fn between(
        &self,
        bodies: &Bodies<D, S>,
        a: u32,
        b: u32,
    ) -> impl Iterator<Item = &J> + use<'_, D, S, J> {
        // The ground may have thousands of joints, so walk the list of a dynamic body.
        let (near, far) = if bodies.is_dynamic(a) { (a, b) } else { (b, a) };
        let shared = self
            .list(bodies.records[near as usize].first_joint)
            .filter(move |&(_, other)| other == far);
        shared.map(|(joint, _)| &self.links[joint as usize].joint)
    }

    /// Forgets the forces that flung a body out of range, or they would come back with it.
    pub fn forget_forces(&mut self, index: u32) {
        let link = &mut self.links[index as usize];
        *link = JointLink::new(link.bodies, link.joint.clone());
    }

    /// Whether a joint's force and torque are finite.
    pub fn is_sound(&self, index: u32) -> bool {
        let link = &self.links[index as usize];
        (link.force.length_squared() + link.torque.length_squared()).is_finite()
    }

    pub fn id(&self, index: u32) -> JointId {
        JointId::new(index, self.records[index as usize].generation)
    }

    pub fn index(&self, id: JointId) -> Result<u32, Error> {
        let index = id.index() as u32;
        if self.living.contains(index) && self.id(index) == id {
            Ok(index)
        } else {
            Err(Error::JointNotFound)
        }
    }
}
