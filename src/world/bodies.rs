//! The table of bodies.

use super::NONE;
use super::rest::Rest;
use crate::BodyKind;
use ishigaki_core::storage::{BitSet, Buffer, Storage};
use ishigaki_core::{BodyId, Capacity, Dim, Error, Pose, RigidBody};

/// What the world knows about a body beyond what the solver needs.
#[derive(Clone, Copy)]
pub(super) struct BodyRecord<D: Dim> {
    /// The centre of mass and the rotation before the last solve.
    pub previous: Pose<D>,
    /// The farthest that a point of the body moves per radian that it turns.
    pub radius: f32,
    pub rest: Rest<D>,
    pub first_shape: u32,
    /// A joint's index times two, plus the side that this body is on.
    pub first_joint: u32,
    /// Scratch: the next body to wake, or the parent in an island.
    pub link: u32,
    /// 0 if the densities give it.
    pub given_mass: f32,
    pub sticky: crate::Sticky,
    /// Halves, since a `u64` would pad the record.
    pub tag: [u32; 2],
    generation: u32,
    pub kind: BodyKind,
    pub rotation_locked: bool,
    pub set_aside: bool,
    /// For how many more solves it waits to stand, and have the loads under it worked out.
    pub unbalanced: u8,
    /// Scratch: a walk has reached it.
    pub visited: bool,
}

pub(super) struct Bodies<D: Dim, S: Storage> {
    pub rigid: S::Bodies<RigidBody<D>>,
    pub records: S::Bodies<BodyRecord<D>>,
    pub living: BitSet<S::BodyBits>,
    /// Dynamic bodies that do not sleep, and kinematic ones that have a velocity.
    pub awake: BitSet<S::BodyBits>,
    /// Those that the last step moved, or that were teleported since.
    pub moved: BitSet<S::BodyBits>,
    /// Those whose velocity or forces were changed since their bounds were last fitted.
    pub disturbed: BitSet<S::BodyBits>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Bodies<D, S> { living, awake, moved, disturbed } { rigid, records });

impl<D: Dim, S: Storage> Bodies<D, S> {
    pub const EMPTY: Self = Self {
        rigid: Buffer::EMPTY,
        records: Buffer::EMPTY,
        living: BitSet::EMPTY,
        awake: BitSet::EMPTY,
        moved: BitSet::EMPTY,
        disturbed: BitSet::EMPTY,
    };

    /// The slot that the next body gets, with room made for it.
    pub fn vacancy(&mut self) -> Result<u32, Error> {
        let index = self.living.first_absent();
        let room = self.rigid.reserve(index as usize + 1)
            && self.records.reserve(index as usize + 1)
            && [&mut self.living, &mut self.awake, &mut self.moved, &mut self.disturbed]
                .into_iter()
                .all(|set| set.reserve(index));
        if room { Ok(index) } else { Err(Error::Full(Capacity::Bodies)) }
    }

    /// Fills the [`vacancy`](Self::vacancy) with a body that has no shapes yet.
    pub fn insert(
        &mut self,
        index: u32,
        rigid: RigidBody<D>,
        kind: BodyKind,
    ) -> &mut BodyRecord<D> {
        let record = BodyRecord {
            previous: Pose { position: rigid.center, rotation: rigid.rotation },
            radius: 0.0,
            rest: Rest::default(),
            first_shape: NONE,
            first_joint: NONE,
            link: NONE,
            given_mass: 0.0,
            sticky: crate::Sticky::NOT,
            tag: [0; 2],
            generation: self
                .records
                .get(index as usize)
                .map_or(1, |old| old.generation.wrapping_add(1)),
            kind,
            rotation_locked: false,
            set_aside: false,
            unbalanced: 0,
            visited: false,
        };
        let stored =
            self.rigid.put(index as usize, rigid) && self.records.put(index as usize, record);
        debug_assert!(stored);
        self.living.insert(index);
        &mut self.records[index as usize]
    }

    pub fn remove(&mut self, index: u32) {
        for set in [&mut self.living, &mut self.awake, &mut self.moved, &mut self.disturbed] {
            set.remove(index);
        }
    }

    pub fn id(&self, index: u32) -> BodyId {
        BodyId::new(index, self.records[index as usize].generation)
    }

    pub fn index(&self, id: BodyId) -> Result<u32, Error> {
        let index = id.index() as u32;
        if self.living.contains(index) && self.id(index) == id {
            Ok(index)
        } else {
            Err(Error::BodyNotFound)
        }
    }

    /// False also for [`NONE`].
    #[inline]
    pub fn is_dynamic(&self, index: u32) -> bool {
        self.rigid.get(index as usize).is_some_and(RigidBody::is_dynamic)
    }

    /// The pose of the centre of mass.
    #[inline]
    pub fn center_pose(&self, index: u32) -> Pose<D> {
        let rigid = &self.rigid[index as usize];
        Pose { position: rigid.center, rotation: rigid.rotation }
    }

    /// The pose of the origin; the identity for [`NONE`].
    pub fn pose(&self, index: u32) -> Pose<D> {
        self.rigid.get(index as usize).map_or(Pose::IDENTITY, RigidBody::pose)
    }
}
