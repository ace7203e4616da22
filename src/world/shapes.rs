//! The table of shapes. Each belongs to one body, and is one proxy of the broadphase.

use super::NONE;
use crate::Collider;
use crate::tolerances::Tolerances;
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::storage::{BitSet, Buffer, Storage};
use ishigaki_core::{Capacity, Dim, Error, Pose, RigidBody, Shape, ShapeId};

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct ShapeRecord<D: Dim> {
    pub body: u32,
    /// It sits at the body's centre of mass, unturned, as nearly all shapes do.
    pub centered: bool,
    /// The last search found no room for a pair that it has with an immovable body.
    pub starved: bool,
    pub collider: Collider<D>,
    /// The body's next shape.
    pub next: u32,
    generation: u32,
}

/// How a shape moves. They let pairs and proxies skip their tests
/// until the room that they had may be used up.
#[derive(Clone, Copy, Default)]
pub(super) struct Odometer<D: Dim> {
    /// In the last solve.
    pub moved: Movement<D>,
    /// Expected in the coming one.
    pub ahead: Movement<D>,
    /// How much more it can move before it may need new bounds.
    pub room: f32,
}

/// The move of a body's centre, and at most how far its turn carries a shape's outline.
#[derive(Clone, Copy, Default)]
pub(super) struct Movement<D: Dim> {
    pub travel: D::Vector,
    pub swing: f32,
}

impl<D: Dim> Movement<D> {
    /// At most how far the shape's bounds move along any axis.
    #[inline(always)]
    pub fn reach(&self) -> f32 {
        self.travel.abs().fold(max) + self.swing
    }

    /// At most how much nearer two shapes come. A sum of components needs no root.
    #[inline(always)]
    pub fn approach(&self, other: &Self) -> f32 {
        (self.travel - other.travel).abs().fold(|a, b| a + b) + (self.swing + other.swing)
    }
}

/// A shape's part of the graph of pairs.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// A pair's index times two, plus the side that this shape is on.
    pub first_pair: u32,
    /// Scratch: the shape whose partners were last marked, if this is one.
    pub partner_of: u32,
}

pub(super) struct Shapes<D: Dim, S: Storage> {
    pub records: S::Shapes<ShapeRecord<D>>,
    pub odometers: S::Shapes<Odometer<D>>,
    pub nodes: S::Shapes<Node>,
    pub living: BitSet<S::ShapeBits>,
    /// Those whose pairs must be looked for again.
    pub unpaired: BitSet<S::ShapeBits>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Shapes<D, S> { living, unpaired } { records, odometers, nodes });

impl<D: Dim, S: Storage> Shapes<D, S> {
    pub const EMPTY: Self = Self {
        records: Buffer::EMPTY,
        odometers: Buffer::EMPTY,
        nodes: Buffer::EMPTY,
        living: BitSet::EMPTY,
        unpaired: BitSet::EMPTY,
    };

    /// The slot that the next shape gets, with room made for it.
    pub fn vacancy(&mut self) -> Result<u32, Error> {
        let index = self.living.first_absent();
        let len = index as usize + 1;
        let room = self.records.reserve(len)
            && self.odometers.reserve(len)
            && self.nodes.reserve(len)
            && self.living.reserve(index)
            && self.unpaired.reserve(index);
        if room { Ok(index) } else { Err(Error::Full(Capacity::Shapes)) }
    }

    /// Fills the [`vacancy`](Self::vacancy).
    pub fn insert(&mut self, index: u32, body: u32, collider: Collider<D>) {
        let slot = index as usize;
        let generation = self.records.get(slot).map_or(1, |old| old.generation.wrapping_add(1));
        let record =
            ShapeRecord { body, centered: false, starved: false, collider, next: NONE, generation };
        let stored = self.records.put(slot, record)
            && self.odometers.put(slot, Odometer::default())
            && self.nodes.put(slot, Node { first_pair: NONE, partner_of: NONE });
        debug_assert!(stored);
        self.living.insert(index);
    }

    pub fn id(&self, index: u32) -> ShapeId {
        ShapeId::new(index, self.records[index as usize].generation)
    }

    pub fn index(&self, id: ShapeId) -> Result<u32, Error> {
        let index = id.index() as u32;
        if self.living.contains(index) && self.id(index) == id {
            Ok(index)
        } else {
            Err(Error::ShapeNotFound)
        }
    }

    /// Takes a shape from a body's list and moves `cursor` on, leaving the table free to change.
    #[inline]
    pub fn next(&self, cursor: &mut u32) -> Option<u32> {
        let next = self.records.get(*cursor as usize)?.next;
        Some(core::mem::replace(cursor, next))
    }

    /// A body's shapes, given its first.
    pub fn list(&self, mut first: u32) -> impl Iterator<Item = u32> + Clone {
        core::iter::from_fn(move || self.next(&mut first))
    }

    #[inline]
    pub fn body(&self, index: u32) -> u32 {
        self.records[index as usize].body
    }
}

impl<D: Dim> ShapeRecord<D> {
    /// Its pose when its body's centre of mass is at `center`.
    #[inline]
    pub fn pose_at(&self, body: &RigidBody<D>, center: Pose<D>) -> Pose<D> {
        if self.centered {
            return center;
        }
        let local = &self.collider.pose;
        center.compose(&Pose {
            position: local.position - body.local_center,
            rotation: local.rotation,
        })
    }

    #[inline]
    pub fn pose(&self, body: &RigidBody<D>) -> Pose<D> {
        self.pose_at(body, Pose { position: body.center, rotation: body.rotation })
    }

    /// Notes where it sits on `body`, and returns how far its points are from the centre of mass.
    pub fn seat(&mut self, body: &RigidBody<D>) -> f32 {
        let offset = self.collider.pose.position - body.local_center;
        self.centered =
            offset == D::Vector::ZERO && self.collider.pose.rotation == D::Rotation::IDENTITY;
        offset.length() + self.collider.shape.outer_radius()
    }

    /// The farthest that its outline moves per radian that its body, of `radius`, turns.
    #[inline]
    pub fn turn_radius(&self, radius: f32) -> f32 {
        if self.centered && matches!(self.collider.shape, Shape::Ball { .. }) {
            0.0
        } else {
            radius
        }
    }

    #[inline]
    pub fn tolerances(&self, length_unit: f32) -> Tolerances {
        Tolerances::new(self.collider.shape.inner_radius(), length_unit)
    }

    #[inline]
    pub fn tolerances_with(&self, other: &Self, length_unit: f32) -> Tolerances {
        let size = min(self.collider.shape.inner_radius(), other.collider.shape.inner_radius());
        Tolerances::new(size, length_unit)
    }
}
