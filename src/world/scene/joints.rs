//! The table of joints. Each is in the lists of both its bodies.

use super::Scene;
use super::index::{BodyIndex, End, JointIndex, Slot, bodies_at};
use super::table::{IndexSet, Table, present};
use crate::Pipeline;
use core::ops::{Index, IndexMut};
use ishigaki_core::joint::JointLink;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{Buffer, Item, Storage};
use ishigaki_core::{BodyId, Capacity, Dim, Error, JointId};

#[derive(Clone, Copy)]
pub(super) struct JointRecord {
    /// The next in each body's list.
    pub next: [End<JointIndex>; 2],
    generation: u32,
}

pub struct Joints<D: Dim, S: Storage, J: Item> {
    /// A bare buffer, for the solver. Others index the whole table.
    pub links: S::Joints<JointLink<D, J>>,
    pub(super) records: Table<JointIndex, S::Joints<JointRecord>>,
    pub living: IndexSet<JointIndex, S::JointBits>,
    /// Those with an awake body.
    pub active: IndexSet<JointIndex, S::JointBits>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage, J: Item] Joints<D, S, J> { links, records, living, active });

ishigaki_core::flat!(impl[] JointRecord { next });
ishigaki_core::flat!(impl[D: Dim, S: Storage, J: Item] Joints<D, S, J>, at JointIndex { records, active });

impl<D: Dim, S: Storage, J: Item> Joints<D, S, J> {
    pub const EMPTY: Self = Self {
        links: Buffer::EMPTY,
        records: Table::EMPTY,
        living: IndexSet::EMPTY,
        active: IndexSet::EMPTY,
    };

    pub fn id(&self, joint: JointIndex) -> JointId {
        JointId::new(joint.0, self.records[joint].generation)
    }

    /// Gives a joint the id that it had when it was saved.
    pub fn set_generation(&mut self, joint: JointIndex, generation: u32) {
        self.records[joint].generation = generation;
    }

    pub fn find(&self, id: JointId) -> Result<JointIndex, Error> {
        let joint = JointIndex(id.index() as u32);
        let found = self.living.contains(joint) && self.id(joint) == id;
        if found { Ok(joint) } else { Err(Error::JointNotFound) }
    }

    /// The first is [`Slot::NONE`] if the second is pinned to the world.
    #[inline]
    pub fn bodies(&self, joint: JointIndex) -> [BodyIndex; 2] {
        bodies_at(self[joint].bodies)
    }

    /// Forgets the forces that a joint would be warm-started with.
    pub fn forget_forces(&mut self, joint: JointIndex) {
        let link = &mut self[joint];
        *link = JointLink::new(link.bodies, link.joint.clone());
    }

    /// Does so if they have overflowed, or they would spoil every later solve.
    pub fn forget_overflow(&mut self, joint: JointIndex) {
        let link = &self[joint];
        if !(link.force.length_squared() + link.torque.length_squared()).is_finite() {
            self.forget_forces(joint);
        }
    }
}

impl<D: Dim, S: Storage, J: Item> Index<JointIndex> for Joints<D, S, J> {
    type Output = JointLink<D, J>;

    #[inline(always)]
    fn index(&self, joint: JointIndex) -> &JointLink<D, J> {
        present(self.links.get(joint.0 as usize))
    }
}

impl<D: Dim, S: Storage, J: Item> IndexMut<JointIndex> for Joints<D, S, J> {
    #[inline(always)]
    fn index_mut(&mut self, joint: JointIndex) -> &mut JointLink<D, J> {
        present(self.links.get_mut(joint.0 as usize))
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Scene<D, S, P> {
    /// Adds a joint that is not yet active.
    pub fn insert_joint(
        &mut self,
        bodies: [BodyIndex; 2],
        joint: P::Joint,
    ) -> Result<JointIndex, Error> {
        let (joints, records) = (&mut self.joints, &mut self.bodies.records);
        let index = joints.living.first_absent();
        let generation = joints.records.get(index).map_or(1, |old| old.generation.wrapping_add(1));
        let next = bodies.map(|body| records.get(body).map_or(End::NONE, |body| body.first_joint));
        let stored = joints.records.reserve(index)
            && joints.living.reserve(index)
            && joints.active.reserve(index)
            && joints.links.put(index.0 as usize, JointLink::new(bodies.map(Slot::number), joint))
            && joints.records.put(index, JointRecord { next, generation });
        if !stored {
            return Err(Error::Full(Capacity::Joints));
        }
        joints.living.insert(index);
        for (side, body) in bodies.into_iter().enumerate() {
            if let Some(record) = records.get_mut(body) {
                record.first_joint = End::new(index, side);
            }
        }
        Ok(index)
    }

    pub fn remove_joint(&mut self, joint: JointIndex) {
        let (bodies, next) = (self.joints.bodies(joint), self.joints.records[joint].next);
        for side in 0..2 {
            let Some(record) = self.bodies.records.get_mut(bodies[side]) else { continue };
            let mut link = &mut record.first_joint;
            while link.index() != joint {
                let before = *link;
                link = &mut self.joints.records[before.index()].next[before.side()];
            }
            *link = next[side];
        }
        self.joints.living.remove(joint);
        self.joints.active.remove(joint);
    }

    /// Whether the list of each body has each of its joints once, and nothing else.
    pub fn are_joints_linked(&self) -> bool {
        let joints = &self.joints;
        let ends = |joint| 1 + usize::from(joints.bodies(joint)[0] != BodyIndex::NONE);
        // An end that came twice would come for ever, and so use these up.
        let mut left: usize = joints.living.iter().map(ends).sum();
        for body in (0..self.bodies.records.len() as u32).map(BodyIndex) {
            let mut end = self.bodies.records[body].first_joint;
            while end != End::NONE {
                let (joint, side) = (end.index(), end.side());
                if left == 0 || !joints.living.contains(joint) || joints.bodies(joint)[side] != body
                {
                    return false;
                }
                (end, left) = (joints.records[joint].next[side], left - 1);
            }
        }
        left == 0
    }

    /// Puts a joint into the coming steps if one of its bodies is awake and neither is set aside.
    pub fn update_joint_activity(&mut self, joint: JointIndex) {
        let bodies = self.joints.bodies(joint);
        let is_set_aside = |&body| self.bodies.records.get(body).is_some_and(|body| body.set_aside);
        let active = !bodies.iter().any(is_set_aside)
            && bodies.iter().any(|&body| self.bodies.awake.contains(body));
        self.joints.active.set(joint, active);
    }

    /// The joints that run straight from one body to another.
    pub fn joints_between(&self, [a, b]: [BodyIndex; 2]) -> impl Iterator<Item = &P::Joint> {
        // The ground may have thousands of joints, so walk the list of a dynamic body.
        let (near, far) = if self.bodies.is_dynamic(a) { (a, b) } else { (b, a) };
        let shared = self.joints_of(near).filter(move |end| end.other == far);
        shared.map(|end| &self.joints[end.joint].joint)
    }

    /// The ids of a joint's bodies. The first is `None` if the second is pinned to the world.
    pub fn joint_body_ids(&self, joint: JointIndex) -> (Option<BodyId>, BodyId) {
        let [a, b] = self.joints.bodies(joint);
        ((a != BodyIndex::NONE).then(|| self.bodies.id(a)), self.bodies.id(b))
    }
}
