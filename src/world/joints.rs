//! The table of joints, and each body's list of them.

use super::bodies::Bodies;
use super::{NONE, World};
use crate::{Event, Pipeline};
use ishigaki_constraints::Joint;
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{BitSet, Buffer, Item, Storage};
use ishigaki_core::{BodyId, Capacity, Dim, Error, JointId, Pose};

#[derive(Clone, Copy)]
struct JointRecord {
    /// The next in each body's list.
    next: [u32; 2],
    generation: u32,
}

pub(super) struct Joints<D: Dim, S: Storage, J: Item> {
    pub links: S::Joints<JointLink<D, J>>,
    records: S::Joints<JointRecord>,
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

    pub fn id(&self, index: u32) -> JointId {
        JointId::new(index, self.records[index as usize].generation)
    }

    fn index(&self, id: JointId) -> Result<u32, Error> {
        let index = id.index() as u32;
        if self.living.contains(index) && self.id(index) == id {
            Ok(index)
        } else {
            Err(Error::JointNotFound)
        }
    }
}

/// A joint of a world, to read.
#[derive(Debug)]
pub struct JointRef<'a, D: Dim, J = Joint<D>> {
    id: JointId,
    link: &'a JointLink<D, J>,
    bodies: (Option<BodyId>, BodyId),
    poses: [Pose<D>; 2],
}

impl<'a, D: Dim, J: Constraint<D>> JointRef<'a, D, J> {
    /// Its id.
    pub fn id(&self) -> JointId {
        self.id
    }

    /// Its bodies. The first is `None` if it was made by [`pin`](World::pin).
    pub fn bodies(&self) -> (Option<BodyId>, BodyId) {
        self.bodies
    }

    /// Its settings, to read or to change and pass to [`set_joint`](World::set_joint).
    pub fn get(&self) -> &'a J {
        &self.link.joint
    }

    /// Where its anchor on each body is now.
    pub fn anchors(&self) -> [D::Vector; 2] {
        self.link.joint.anchors(self.poses)
    }

    /// The force that it put on the second body in the last step. The first felt the opposite.
    pub fn force(&self) -> D::Vector {
        self.link.force
    }

    /// The torque that it put on the second body, about the anchor.
    pub fn torque(&self) -> D::Angular {
        self.link.torque
    }
}

impl<D: Dim, J> Clone for JointRef<'_, D, J> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D: Dim, J> Copy for JointRef<'_, D, J> {}

impl<D: Dim> JointRef<'_, D> {
    /// How far a hinge has turned since it was made, in radians.
    pub fn angle(&self) -> Option<f32> {
        self.link.joint.angle(self.poses)
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Joins two bodies, as they are placed now.
    pub fn add_joint(&mut self, a: BodyId, b: BodyId, joint: P::Joint) -> Result<JointId, Error> {
        let bodies = [self.bodies.index(a)?, self.bodies.index(b)?];
        if a == b { Err(Error::SameBody) } else { self.join(bodies, joint) }
    }

    /// Joins a body to the world itself, which stands in for the first body.
    pub fn pin(&mut self, body: BodyId, joint: P::Joint) -> Result<JointId, Error> {
        self.join([NONE, self.bodies.index(body)?], joint)
    }

    /// Removes a joint, and wakes its bodies.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        self.unjoin(self.joints.index(id)?);
        Ok(())
    }

    /// Changes a joint's settings, such as a motor's speed or a drag's target.
    ///
    /// ```
    /// use ishigaki::d2::{Body, Joint, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.add_body(Body::dynamic(Shape::ball(0.1)).mass(1.0))?;
    /// let drag = world.pin(ball, Joint::drag(Vec2::ZERO, 100.0))?;
    /// world.set_joint(drag, world.joint(drag)?.get().target(Vec2::X))?;
    /// world.step(2.0)?;
    /// assert!(world.body(ball)?.position().distance(Vec2::X) < 0.05);
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn set_joint(&mut self, id: JointId, mut joint: P::Joint) -> Result<(), Error> {
        let index = self.joints.index(id)?;
        let bodies = self.joints.links[index as usize].bodies;
        joint.attach(bodies.map(|body| self.bodies.pose(body)), self.length_unit())?;
        let old = core::mem::replace(&mut self.joints.links[index as usize].joint, joint);
        self.joint_changed(
            index,
            old.bodies_collide() != self.joints.links[index as usize].joint.bodies_collide(),
        );
        Ok(())
    }

    /// A joint, to read.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_, D, P::Joint>, Error> {
        Ok(self.joint_at(self.joints.index(id)?))
    }

    /// All joints.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_, D, P::Joint>> {
        self.joints.living.bits().into_iter().map(|index| self.joint_at(index))
    }

    /// The number of joints.
    pub fn joint_count(&self) -> usize {
        self.joints.living.len()
    }

    /// Whether a joint runs straight from one body to the other.
    pub fn are_joined(&self, a: BodyId, b: BodyId) -> Result<bool, Error> {
        Ok(self
            .joints
            .between(&self.bodies, self.bodies.index(a)?, self.bodies.index(b)?)
            .next()
            .is_some())
    }

    /// Walks the bodies that are joined to `body` by any number of joints, itself first. The walk
    /// reaches fixed and kinematic bodies, but does not go on through them.
    pub fn joined_group(&mut self, body: BodyId) -> Result<impl Iterator<Item = BodyId>, Error> {
        let first = self.bodies.index(body)?;
        // The group is threaded through `link`; a body is in it if `visited` says so.
        let (mut current, mut last) = (first, first);
        let records = &mut *self.bodies.records;
        (records[first as usize].link, records[first as usize].visited) = (NONE, true);
        while let Some(record) = records.get(current as usize) {
            let open = current == first || self.bodies.rigid[current as usize].is_dynamic();
            for (_, other) in self.joints.list(if open { record.first_joint } else { NONE }) {
                if let Some(found) = records.get_mut(other as usize).filter(|found| !found.visited)
                {
                    (found.link, found.visited) = (NONE, true);
                    records[core::mem::replace(&mut last, other) as usize].link = other;
                }
            }
            current = records[current as usize].link;
        }
        current = first;
        while let Some(record) = records.get_mut(current as usize) {
            (record.visited, current) = (false, record.link);
        }
        let bodies = &self.bodies;
        let next =
            |&body: &u32| Some(bodies.records[body as usize].link).filter(|&next| next != NONE);
        Ok(core::iter::successors(Some(first), next).map(|body| bodies.id(body)))
    }

    fn joint_at(&self, index: u32) -> JointRef<'_, D, P::Joint> {
        let link = &self.joints.links[index as usize];
        let [a, b] = link.bodies;
        let bodies = ((a != NONE).then(|| self.bodies.id(a)), self.bodies.id(b));
        JointRef {
            id: self.joints.id(index),
            link,
            bodies,
            poses: [self.bodies.pose(a), self.bodies.pose(b)],
        }
    }

    pub(super) fn join(&mut self, bodies: [u32; 2], mut joint: P::Joint) -> Result<JointId, Error> {
        joint.attach(bodies.map(|body| self.bodies.pose(body)), self.length_unit())?;
        let (index, collide) = (self.joints.living.first_absent(), joint.bodies_collide());
        let (joints, slot) = (&mut self.joints, index as usize);
        let generation = joints.records.get(slot).map_or(1, |old| old.generation.wrapping_add(1));
        let next = bodies.map(|body| {
            self.bodies.records.get(body as usize).map_or(NONE, |record| record.first_joint)
        });
        let stored = joints.records.reserve(slot + 1)
            && joints.living.reserve(index)
            && joints.active.reserve(index)
            && joints.links.put(slot, JointLink::new(bodies, joint))
            && joints.records.put(slot, JointRecord { next, generation });
        if !stored {
            return Err(Error::Full(Capacity::Joints));
        }
        joints.living.insert(index);
        for (side, body) in bodies.into_iter().enumerate() {
            if let Some(record) = self.bodies.records.get_mut(body as usize) {
                record.first_joint = 2 * index + side as u32;
            }
        }
        self.joint_changed(index, !collide);
        Ok(self.joints.id(index))
    }

    fn unjoin(&mut self, index: u32) {
        let (bodies, next) =
            (self.joints.links[index as usize].bodies, self.joints.records[index as usize].next);
        for side in 0..2 {
            let Some(record) = self.bodies.records.get_mut(bodies[side] as usize) else { continue };
            let mut edge = &mut record.first_joint;
            while *edge / 2 != index {
                let before = *edge as usize;
                edge = &mut self.joints.records[before / 2].next[before % 2];
            }
            *edge = next[side];
        }
        self.joint_changed(index, !self.joints.links[index as usize].joint.bodies_collide());
        self.joints.living.remove(index);
        self.joints.active.remove(index);
    }

    /// Wakes a joint's bodies, and has their pairs reviewed if it `affects_collision`.
    fn joint_changed(&mut self, index: u32, affects_collision: bool) {
        let [a, b] = self.joints.links[index as usize].bodies;
        self.wake(a);
        self.wake(b);
        self.update_joint_activity(index);
        let mut shapes = if affects_collision && a != NONE {
            self.bodies.records[b as usize].first_shape
        } else {
            NONE
        };
        while let Some(shape) = self.shapes.next(&mut shapes) {
            self.drop_forbidden_pairs(shape);
        }
    }

    pub(super) fn update_joint_activity(&mut self, index: u32) {
        let bodies = self.joints.links[index as usize].bodies;
        let in_play = bodies.iter().all(|&body| {
            !self.bodies.records.get(body as usize).is_some_and(|record| record.set_aside)
        });
        if in_play && bodies.iter().any(|&body| self.bodies.awake.contains(body)) {
            self.joints.active.insert(index);
        } else {
            self.joints.active.remove(index);
        }
    }

    /// Wakes all that is joined straight to `body`.
    pub(super) fn wake_joined(&mut self, body: u32) {
        let mut cursor = self.bodies.records[body as usize].first_joint;
        while let Some((joint, other)) = self.joints.next(&mut cursor) {
            self.wake(other);
            self.update_joint_activity(joint);
        }
    }

    pub(super) fn remove_joints_of(&mut self, body: u32) {
        while let Some((joint, _)) =
            self.joints.next(&mut { self.bodies.records[body as usize].first_joint })
        {
            self.unjoin(joint);
        }
    }

    pub(super) fn remove_broken_joints(&mut self) {
        let mut cursor = 0;
        while let Some(index) = self.joints.active.next(&mut cursor).filter(|_| S::HAS_JOINTS) {
            let link = &self.joints.links[index as usize];
            // The forces of a joint that flung a body out of range must not come back with it.
            if !link.force.length_squared().is_finite() && !link.broken {
                self.joints.links[index as usize] = JointLink::new(link.bodies, link.joint.clone());
            } else if link.broken {
                let JointRef { id: joint, bodies, .. } = self.joint_at(index);
                self.events.push(Event::JointBroke { joint, bodies });
                self.unjoin(index);
            }
        }
    }
}
