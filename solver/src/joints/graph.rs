//! Which joint holds which body, and the order in which the joints are solved.
//!
//! Moving bodies connect joints into *sets*. A set is solved as a whole, in the order that
//! [`ordering`](super::ordering) finds. One that is too dense for that is split into
//! [`paths`](super::paths), which are relaxed against each other.

use super::inertia::{trust, turning_load};
use super::ordering::Place;
use super::{each_row, room};
use ishigaki_core::joint::{Constraint, JointLink, most_rows};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{Bits, Buffer, Storage};
use ishigaki_core::{Capacity, Dim, Error, Pose, RigidBody};

/// No edge and no cell; as a body, the world.
pub(super) const NONE: u32 = u32::MAX;

/// A joint. Its two *ends* are numbered `2 * edge + side`.
#[derive(Clone, Copy)]
pub(super) struct Edge<D: Dim> {
    pub link: u32,
    /// The slots of its bodies, or [`NONE`] for the world.
    pub slots: [u32; 2],
    /// From each centre of mass to its anchor, in the body's frame. In the world's, rounding would
    /// break ties one way and then the other, and a net whose paths keep changing never rests.
    pub arms: [D::Vector; 2],
    /// The next end at each body.
    pub next: [u32; 2],
    /// The rows to make room for.
    pub rows: u8,
    pub is_pivot: bool,
    /// Whether its set has been found, and whether it has its place in the order.
    found: bool,
    pub taken: bool,
}

/// A joined body.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub body: u32,
    first_end: u32,
    /// All ends before this one have been taken.
    cursor: u32,
    /// How many joints it has, and how many of them have not been taken.
    pub joints: u32,
    pub left: u32,
    /// Its cell in an ordered set. In a dense one, the last path that came by.
    pub mark: u32,
    /// The sum over its joints of `h² × force × arm`: for the last step, and for this one.
    pub loads: [f32; 2],
    pub moves: bool,
    found: bool,
}

impl Vertex {
    const UNJOINED: Self = Self {
        body: NONE,
        first_end: NONE,
        cursor: NONE,
        joints: 0,
        left: 0,
        mark: NONE,
        loads: [0.0; 2],
        moves: false,
        found: false,
    };
}

/// A joint's turn in the order. Those that are solved together are a *system*, and lie in a row.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// The end by which a path enters the joint, or else its first.
    pub end: u32,
    /// How many joints of the system come before it.
    pub index: u32,
    pub place: Place,
    /// Whether the system is a path of pivots.
    pub is_pin: bool,
    /// Whether the system is a whole set, and not one path of several.
    pub is_whole: bool,
}

pub(super) struct Graph<D: Dim, S: Storage> {
    pub edges: S::Joints<Edge<D>>,
    /// In twos, since a joint brings at most two. So a body with no joint costs only its slot.
    vertices: S::Joints<[Vertex; 2]>,
    joined: usize,
    /// Each body's place among the vertices, or [`NONE`].
    pub slots: S::Bodies<u32>,
    /// The edges of the set that is being ordered.
    pub set: S::Joints<u32>,
    pub order: S::Joints<Turn>,
}

impl<D: Dim, S: Storage> Graph<D, S> {
    pub const EMPTY: Self = Self {
        edges: Buffer::EMPTY,
        vertices: Buffer::EMPTY,
        joined: 0,
        slots: Buffer::EMPTY,
        set: Buffer::EMPTY,
        order: Buffer::EMPTY,
    };

    /// The joined bodies, slot by slot.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices.as_flattened()[..self.joined]
    }

    /// The body in a slot, if it moves. Only such a body passes an impulse from joint to joint.
    pub fn moving(&mut self, slot: u32) -> Option<&mut Vertex> {
        self.vertices.as_flattened_mut().get_mut(slot as usize).filter(|vertex| vertex.moves)
    }

    /// The first end at a moving body whose joint has not been taken.
    pub fn free_end(&mut self, slot: u32) -> Option<usize> {
        let mut end = self.moving(slot)?.cursor as usize;
        while self.edges.get(end / 2)?.taken {
            end = self.edges[end / 2].next[end % 2] as usize;
        }
        self.moving(slot)?.cursor = end as u32;
        Some(end)
    }

    /// The slot of a body, which is given one if it has none.
    fn slot_for(&mut self, body: u32, moves: bool) -> Result<u32, Error> {
        let slot = &mut self.slots[body as usize];
        if *slot == NONE {
            room(self.vertices.grow(self.joined / 2 + 1, [Vertex::UNJOINED; 2]), Capacity::Joints)?;
            self.vertices.as_flattened_mut()[self.joined] =
                Vertex { body, moves, ..Vertex::UNJOINED };
            *slot = self.joined as u32;
            self.joined += 1;
        }
        Ok(*slot)
    }

    /// Checks the active, unbroken joints, and lists them at their bodies.
    pub fn connect<J: Constraint<D>>(
        &mut self,
        links: &mut [JointLink<D, J>],
        active: Bits<'_>,
        bodies: &[RigidBody<D>],
        active_bodies: Bits<'_>,
        h: f32,
    ) -> Result<(), Error> {
        for vertex in &self.vertices.as_flattened()[..core::mem::take(&mut self.joined)] {
            self.slots[vertex.body as usize] = NONE;
        }
        self.edges.truncate(0);
        room(self.slots.grow(bodies.len(), NONE), Capacity::Bodies)?;
        for index in active {
            let link = &mut links[index as usize];
            if link.broken {
                continue;
            }
            let found = [bodies.get(link.bodies[0] as usize), bodies.get(link.bodies[1] as usize)];
            let pivot = link.joint.as_pivot();
            let mut edge = Edge::<D> {
                link: index,
                slots: [NONE; 2],
                arms: pivot.unwrap_or_else(|| link.joint.anchors([Pose::IDENTITY; 2])),
                next: [NONE; 2],
                rows: rows_to_reserve(link, found, pivot.is_some())?,
                is_pivot: pivot.is_some(),
                found: false,
                taken: false,
            };
            if edge.is_pivot {
                link.joint.follow(poses(found));
            }
            let gap = core::mem::take(&mut link.gap);
            let pull = link.force.length() * h * h;
            let twist = turning_load::<D>(link.torque) * h * h;
            let last_pull = core::mem::replace(&mut link.steadied_for, pull) * trust(gap);
            for (side, body) in found.into_iter().enumerate() {
                let (Some(body), at) = (body, link.bodies[side]) else { continue };
                let slot = self.slot_for(at, body.is_dynamic() && active_bodies.contains(at))?;
                let vertex = &mut self.vertices.as_flattened_mut()[slot as usize];
                edge.slots[side] = slot;
                edge.arms[side] -= body.local_center;
                edge.next[side] = vertex.first_end;
                vertex.first_end = (2 * self.edges.len() + side) as u32;
                vertex.joints += 1;
                (vertex.cursor, vertex.left) = (vertex.first_end, vertex.joints);
                let arm = edge.arms[side].length();
                vertex.loads = [
                    vertex.loads[0] + last_pull * arm + twist,
                    vertex.loads[1] + pull * arm + twist,
                ];
            }
            room(self.edges.push(edge), Capacity::Joints)?;
        }
        Ok(())
    }

    /// Finds the [`order`](Self::order).
    pub fn sort(&mut self) -> Result<(), Error> {
        self.order.truncate(0);
        let count = self.edges.len();
        room(self.order.reserve(count) && self.set.reserve(count), Capacity::Joints)?;
        for seed in 0..count {
            if self.edges[seed].found {
                continue;
            }
            let (start, is_pin_path) = (self.order.len(), self.find_set(seed));
            if is_pin_path {
                self.take_path(seed, true);
            } else if self.order_set().is_none() {
                self.undo(start);
            }
        }
        // In the order in which the joints were made, the paths of a regular net run side by side.
        for seed in 0..count {
            if !self.edges[seed].taken {
                self.take_path(seed, false);
            }
        }
        Ok(())
    }

    /// Lists the set of `seed`, and returns whether it is one path of pivots.
    fn find_set(&mut self, seed: usize) -> bool {
        self.set.truncate(0);
        self.add_to_set(seed);
        let (mut index, mut is_unbranched, mut is_open) = (0, true, false);
        while let Some(&edge) = self.set.get(index) {
            let Edge { slots, is_pivot, .. } = self.edges[edge as usize];
            for slot in slots {
                let Some(vertex) = self.moving(slot) else {
                    is_open = true;
                    continue;
                };
                if core::mem::replace(&mut vertex.found, true) {
                    continue;
                }
                is_unbranched &= vertex.joints <= 2;
                is_open |= vertex.joints == 1;
                let mut end = vertex.first_end as usize;
                while let Some(edge) = self.edges.get(end / 2) {
                    let next = edge.next[end % 2];
                    self.add_to_set(end / 2);
                    end = next as usize;
                }
            }
            is_unbranched &= is_pivot;
            index += 1;
        }
        is_unbranched && is_open
    }

    fn add_to_set(&mut self, edge: usize) {
        if !core::mem::replace(&mut self.edges[edge].found, true) {
            // There is room for every edge.
            let _ = self.set.push(edge as u32);
        }
    }

    /// Gives a joint the next turn.
    pub fn take(&mut self, turn: Turn) {
        self.edges[turn.end as usize / 2].taken = true;
        // There is room for every edge.
        let _ = self.order.push(turn);
    }

    /// Takes back the turns from `start` on.
    fn undo(&mut self, start: usize) {
        for index in start..self.order.len() {
            let edge = &mut self.edges[self.order[index].end as usize / 2];
            edge.taken = false;
            for slot in edge.slots {
                if let Some(vertex) = self.moving(slot) {
                    (vertex.cursor, vertex.mark) = (vertex.first_end, NONE);
                }
            }
        }
        self.order.truncate(start);
    }
}

#[inline(always)]
fn poses<D: Dim>([a, b]: [Option<&RigidBody<D>>; 2]) -> [Pose<D>; 2] {
    [a.map_or(Pose::IDENTITY, RigidBody::pose), b.map_or(Pose::IDENTITY, RigidBody::pose)]
}

/// Checks a joint, and returns the most rows that the solver will give it.
fn rows_to_reserve<D: Dim, J: Constraint<D>>(
    link: &JointLink<D, J>,
    bodies: [Option<&RigidBody<D>>; 2],
    is_pivot: bool,
) -> Result<u8, Error> {
    let known = link.joint.row_count().or(is_pivot.then_some(D::AXES));
    let rows = known.unwrap_or_else(|| {
        let mut rows = 0;
        each_row(&link.joint, poses(bodies), &mut |_| rows += 1);
        rows
    });
    if link.bodies[0] == link.bodies[1] {
        Err(Error::SameBody)
    } else if rows > most_rows::<D>() {
        Err(Error::unsupported("a joint has too many rows", "split it into two joints"))
    } else {
        // A taut rod gets rows across it.
        let spare = if is_pivot { 0 } else { D::AXES - 1 };
        Ok(known.map_or(usize::MAX, |rows| rows + spare).min(most_rows::<D>()) as u8)
    }
}
