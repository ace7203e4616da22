//! The table of bodies.

use super::flags;
use super::index::{BodyIndex, End, JointIndex, ShapeIndex, Slot};
use super::motion::{Displacement, chord_squared};
use super::table::{BodySet, PerBody};
use crate::BodyKind;
use ishigaki_core::math::{Vector, max, recip_or_zero, sqrt};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Capacity, Dim, Error, Pose, RigidBody};

flags! {
    /// The lists in which a body need be looked for.
    Listings {
        /// It has had an exclusion.
        EXCLUSIONS = 0,
        /// It has a target.
        TARGETS = 1,
    }
}

/// What the scene knows about a body beyond what the solver needs.
#[derive(Clone, Copy)]
pub struct BodyRecord<D: Dim> {
    /// The centre of mass and the rotation before the last solve, or at its last impact in that.
    pub previous: Pose<D>,
    /// The time of that impact, as a share of the solve; otherwise 0.
    pub struck_at: f32,
    /// The farthest that a point of the body is from its centre of mass.
    pub radius: f32,
    /// How far beyond its surface it looks for pairs: the distance at which it sticks, or 0.
    pub reach: f32,
    pub first_shape: ShapeIndex,
    pub(super) first_joint: End<JointIndex>,
    /// 0 if the densities give it.
    pub given_mass: f32,
    /// In halves, since a `u64` would pad the record.
    tag: [u32; 2],
    generation: u32,
    pub kind: BodyKind,
    pub rotation_locked: bool,
    /// It has left the range of the world, and neither moves nor collides.
    pub set_aside: bool,
    pub(super) listings: Listings,
}

ishigaki_core::flat!(impl[D: Dim] BodyRecord<D> { radius, first_joint });

impl<D: Dim> BodyRecord<D> {
    pub fn tag(&self) -> u64 {
        u64::from(self.tag[1]) << 32 | u64::from(self.tag[0])
    }

    pub fn set_tag(&mut self, tag: u64) {
        self.tag = [tag as u32, (tag >> 32) as u32];
    }

    /// Gives it the id that it had when it was saved.
    pub fn set_generation(&mut self, generation: u32) {
        self.generation = generation;
    }

    #[inline]
    pub fn has_joints(&self) -> bool {
        self.first_joint != End::NONE
    }
}

pub struct Bodies<D: Dim, S: Storage> {
    pub rigid: PerBody<S, RigidBody<D>>,
    pub records: PerBody<S, BodyRecord<D>>,
    /// Of each body that has `moved`, the centre of mass and the rotation before the last step.
    pub starts: PerBody<S, Pose<D>>,
    /// Scratch: how each body that `has_acceleration` gains speed between the impacts of a solve.
    pub accelerations: PerBody<S, D::Vector>,
    pub has_acceleration: BodySet<S>,
    pub living: BodySet<S>,
    /// Dynamic bodies that do not sleep, and kinematic ones that have a velocity.
    pub awake: BodySet<S>,
    /// Those that the last step moved, or that were teleported since.
    pub moved: BodySet<S>,
    /// Those whose velocity or forces were changed since their bounds were last fitted.
    pub disturbed: BodySet<S>,
    /// Those that have had an impact in the solve that is under way.
    pub struck: BodySet<S>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Bodies<D, S> {
    rigid, records, starts, accelerations, has_acceleration, living, awake, moved, disturbed, struck
});

ishigaki_core::flat!(impl[D: Dim, S: Storage] Bodies<D, S>, at BodyIndex { rigid, records, moved, disturbed });

impl<D: Dim, S: Storage> Bodies<D, S> {
    pub const EMPTY: Self = Self {
        rigid: PerBody::<S, _>::EMPTY,
        records: PerBody::<S, _>::EMPTY,
        starts: PerBody::<S, _>::EMPTY,
        accelerations: PerBody::<S, _>::EMPTY,
        has_acceleration: BodySet::<S>::EMPTY,
        living: BodySet::<S>::EMPTY,
        awake: BodySet::<S>::EMPTY,
        moved: BodySet::<S>::EMPTY,
        disturbed: BodySet::<S>::EMPTY,
        struck: BodySet::<S>::EMPTY,
    };

    fn sets(&mut self) -> [&mut BodySet<S>; 6] {
        [
            &mut self.living,
            &mut self.awake,
            &mut self.moved,
            &mut self.disturbed,
            &mut self.struck,
            &mut self.has_acceleration,
        ]
    }

    /// The slot that the next body gets, with room made for it.
    pub fn vacancy(&mut self) -> Result<BodyIndex, Error> {
        let body = self.living.first_absent();
        let room = self.rigid.reserve(body)
            && self.records.reserve(body)
            && self.starts.reserve(body)
            && self.accelerations.put(body, D::Vector::ZERO)
            && self.sets().into_iter().all(|set| set.reserve(body));
        if room { Ok(body) } else { Err(Error::Full(Capacity::Bodies)) }
    }

    /// Fills the [`vacancy`](Self::vacancy) with a body that has no shapes yet.
    pub fn insert(
        &mut self,
        body: BodyIndex,
        rigid: RigidBody<D>,
        kind: BodyKind,
    ) -> &mut BodyRecord<D> {
        let record = BodyRecord {
            previous: Pose { position: rigid.center, rotation: rigid.rotation },
            struck_at: 0.0,
            radius: 0.0,
            reach: 0.0,
            first_shape: ShapeIndex::NONE,
            first_joint: End::NONE,
            given_mass: 0.0,
            tag: [0; 2],
            generation: self.records.get(body).map_or(1, |old| old.generation.wrapping_add(1)),
            kind,
            rotation_locked: false,
            set_aside: false,
            listings: Listings::default(),
        };
        let stored = self.rigid.put(body, rigid)
            && self.starts.put(body, record.previous)
            && self.records.put(body, record);
        debug_assert!(stored);
        self.living.insert(body);
        &mut self.records[body]
    }

    pub(super) fn remove(&mut self, body: BodyIndex) {
        for set in self.sets() {
            set.remove(body);
        }
    }

    pub fn id(&self, body: BodyIndex) -> BodyId {
        BodyId::new(body.0, self.records[body].generation)
    }

    pub fn ids(&self, [a, b]: [BodyIndex; 2]) -> [BodyId; 2] {
        [self.id(a), self.id(b)]
    }

    pub fn find(&self, id: BodyId) -> Result<BodyIndex, Error> {
        let body = BodyIndex(id.index() as u32);
        let found = self.living.contains(body) && self.id(body) == id;
        if found { Ok(body) } else { Err(Error::BodyNotFound) }
    }

    /// False also for [`Slot::NONE`].
    #[inline]
    pub fn is_dynamic(&self, body: BodyIndex) -> bool {
        self.rigid.get(body).is_some_and(RigidBody::is_dynamic)
    }

    /// Whether contacts can move a body in the coming solve: it is dynamic, and awake.
    #[inline]
    pub fn is_free(&self, body: BodyIndex) -> bool {
        self.awake.contains(body) && self.is_dynamic(body)
    }

    /// Whether a body is dynamic, and asleep.
    #[inline]
    pub fn is_sleeper(&self, body: BodyIndex) -> bool {
        !self.awake.contains(body) && self.is_dynamic(body)
    }

    /// The pose of the centre of mass.
    #[inline]
    pub fn center_pose(&self, body: BodyIndex) -> Pose<D> {
        let rigid = &self.rigid[body];
        Pose { position: rigid.center, rotation: rigid.rotation }
    }

    /// The pose of the origin; the identity for [`Slot::NONE`].
    pub fn pose(&self, body: BodyIndex) -> Pose<D> {
        self.rigid.get(body).map_or(Pose::IDENTITY, RigidBody::pose)
    }

    pub fn poses(&self, [a, b]: [BodyIndex; 2]) -> [Pose<D>; 2] {
        [self.pose(a), self.pose(b)]
    }

    /// About the speed of a body's fastest point.
    #[inline]
    pub fn top_speed(&self, body: BodyIndex) -> f32 {
        let (rigid, radius) = (&self.rigid[body], self.records[body].radius);
        sqrt(max(
            rigid.velocity.length_squared(),
            rigid.angular_velocity.length_squared() * radius * radius,
        ))
    }

    /// 0 unless the body is dynamic.
    #[inline]
    pub fn mass(&self, body: BodyIndex) -> f32 {
        recip_or_zero(self.rigid[body].inverse_mass)
    }

    /// A body's mass times its [top speed](Self::top_speed).
    #[inline]
    pub fn momentum(&self, body: BodyIndex) -> f32 {
        self.mass(body) * self.top_speed(body)
    }

    /// Notes where each awake body is, as a solve begins.
    pub fn remember_poses(&mut self) {
        for body in self.awake.iter().filter(|&body| !self.struck.contains(body)) {
            self.records[body].previous = self.center_pose(body);
        }
    }

    /// Notes that a body has an impact at a `time` of the coming solve, when it is at `pose`.
    pub fn note_struck(&mut self, body: BodyIndex, time: f32, pose: Pose<D>) {
        if self.moved.insert(body) {
            self.starts[body] = self.center_pose(body);
        }
        self.struck.insert(body);
        (self.records[body].previous, self.records[body].struck_at) = (pose, time);
    }

    /// The later of the times at which two bodies were struck.
    #[inline]
    pub fn last_struck(&self, [a, b]: [BodyIndex; 2]) -> f32 {
        max(self.records[a].struck_at, self.records[b].struck_at)
    }

    /// Forgets the impacts of a solve that has ended.
    pub fn forget_impacts(&mut self) {
        if !self.struck.is_empty() {
            self.struck.iter().for_each(|body| self.records[body].struck_at = 0.0);
            self.struck.clear();
        }
    }

    /// Notes that the last solve has moved a body.
    #[inline]
    pub fn note_moved(&mut self, body: BodyIndex) {
        if self.moved.insert(body) {
            self.starts[body] = self.records[body].previous;
        }
    }

    /// How far a body's centre has moved since [`remember_poses`](Self::remember_poses).
    #[inline(always)]
    pub fn travel(&self, body: BodyIndex) -> D::Vector {
        self.rigid[body].center - self.records[body].previous.position
    }

    /// How a body has moved since [`remember_poses`](Self::remember_poses).
    #[inline]
    pub fn displacement(&self, body: BodyIndex) -> Displacement<D> {
        let (rigid, previous) = (&self.rigid[body], &self.records[body].previous);
        Displacement {
            travel: self.travel(body),
            turn: sqrt(chord_squared::<D>(previous.rotation, rigid.rotation)),
        }
    }

    /// Puts a body back where it was at [`remember_poses`](Self::remember_poses).
    pub fn move_back(&mut self, body: BodyIndex) {
        let (rigid, previous) = (&mut self.rigid[body], &self.records[body].previous);
        rigid.center = previous.position;
        rigid.set_rotation(previous.rotation);
    }

    #[inline]
    pub fn stop(&mut self, body: BodyIndex) {
        let rigid = &mut self.rigid[body];
        (rigid.velocity, rigid.angular_velocity) = (D::Vector::ZERO, D::Angular::ZERO);
    }

    #[inline(always)]
    pub fn clear_forces(&mut self, body: BodyIndex) {
        let rigid = &mut self.rigid[body];
        (rigid.force, rigid.torque) = (D::Vector::ZERO, D::Angular::ZERO);
    }
}
