//! Which joint holds which body, and the order in which the joints are solved.
//!
//! Moving bodies connect joints into *sets*. A set is solved as a whole, in the order that
//! [`ordering`](super::ordering) finds. One that is too dense for that is split into
//! [`paths`](super::paths), which are relaxed against each other.

use super::each_row;
use super::inertia::{trust, turning_load};
use super::ordering::Place;
use super::pool::{List, Pool, padding, words};
use ishigaki_core::joint::{Constraint, JointLink, most_rows};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Bits;
use ishigaki_core::{Dim, Error, Pose, RigidBody};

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

pub(super) struct Graph<'a, D: Dim> {
    pub edges: List<'a, Edge<D>>,
    /// The joined bodies. A body's place here is its *slot*.
    pub vertices: List<'a, Vertex>,
    /// The edges of the set that is being ordered.
    pub set: List<'a, u32>,
    pub order: List<'a, Turn>,
}

impl<'a, D: Dim> Graph<'a, D> {
    pub const WORDS_PER_JOINT: usize = padding::<D>()
        + words::<Edge<D>>()
        + 2 * words::<Vertex>()
        + words::<u32>()
        + words::<Turn>();

    /// An empty graph with room for so many `joints`.
    pub fn new(mut pool: Pool<'a>, joints: usize) -> Self {
        Self {
            edges: pool.list(joints),
            vertices: pool.list(2 * joints),
            set: pool.list(joints),
            order: pool.list(joints),
        }
    }

    /// The body in a slot, if it moves. Only such a body passes an impulse from joint to joint.
    pub fn moving(&mut self, slot: u32) -> Option<&mut Vertex> {
        self.vertices.get_mut(slot as usize).filter(|vertex| vertex.moves)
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

    /// The slot of a body, which is given one if it has none. `slots` may hold those of older steps.
    fn slot_for(&mut self, body: u32, moves: bool, slots: &mut [u32]) -> u32 {
        let slot = &mut slots[body as usize];
        if self.vertices.get(*slot as usize).is_none_or(|vertex| vertex.body != body) {
            *slot = self.vertices.len() as u32;
            self.vertices.push(Vertex { body, moves, ..Vertex::UNJOINED });
        }
        *slot
    }

    /// Checks the active, unbroken joints, lists them at their bodies, and notes the `slots` of those.
    pub fn connect<J: Constraint<D>>(
        &mut self,
        links: &mut [JointLink<D, J>],
        active: Bits<'_>,
        bodies: &[RigidBody<D>],
        active_bodies: Bits<'_>,
        slots: &mut [u32],
        h: f32,
    ) -> Result<(), Error> {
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
                let slot =
                    self.slot_for(at, body.is_dynamic() && active_bodies.contains(at), slots);
                let vertex = &mut self.vertices[slot as usize];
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
            self.edges.push(edge);
        }
        Ok(())
    }

    /// Finds the [`order`](Self::order).
    pub fn sort(&mut self) {
        let count = self.edges.len();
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
            self.set.push(edge as u32);
        }
    }

    /// Gives a joint the next turn.
    pub fn take(&mut self, turn: Turn) {
        self.edges[turn.end as usize / 2].taken = true;
        self.order.push(turn);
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
