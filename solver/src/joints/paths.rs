//! Splitting the joints into paths.
//!
//! In a path each joint shares one moving body with the next, and no moving body comes twice. So
//! an impulse at one joint is felt only at its two neighbours, and the equations are tridiagonal.

use super::{each_row, room};
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::math::{Vector, sqrt};
use ishigaki_core::storage::{Bits, Buffer, Storage};
use ishigaki_core::{Capacity, Dim, Error, Pose, RigidBody};

/// No edge; as a body, the world.
const NONE: u32 = u32::MAX;
/// How many of a body's joints are tried as the next in a path, so that a hub costs linear time.
const MAX_CHOICES: usize = 6;
/// A path of this many joints only goes straight on at a junction. Otherwise it would wind through
/// the whole of a net, and leave no work for the other lanes.
const LONG_PATH: usize = 32;
/// The squared cosine of the sharpest turn, 60°, that counts as straight on.
const STRAIGHT_COS_SQUARED: f32 = 0.25;

/// A joint's place in a path.
#[derive(Clone, Copy)]
pub(super) struct Member<D: Dim> {
    pub link: u32,
    /// In the order of the path, with [`NONE`] for the world.
    pub bodies: [u32; 2],
    /// From each centre of mass to its anchor, in the body's frame. In the world's, rounding would
    /// break ties one way and then the other, and a net whose paths keep changing never rests.
    pub arms: [D::Vector; 2],
    /// Whether that is the reverse of the link's order.
    pub flipped: bool,
}

impl<D: Dim> Member<D> {
    fn reverse(&mut self) {
        self.bodies.reverse();
        self.arms.reverse();
        self.flipped = !self.flipped;
    }
}

/// A joint. Its two *ends* are numbered `2 * edge + side`.
#[derive(Clone, Copy)]
struct Edge<D: Dim> {
    member: Member<D>,
    /// The next end at each body.
    next: [u32; 2],
    is_pivot: bool,
    taken: bool,
}

/// A joined body.
#[derive(Clone, Copy)]
struct Vertex {
    body: u32,
    first_end: u32,
    /// The last path that came by, as its first edge.
    path: u32,
    load: f32,
    /// How many joints it has, up to 255.
    joints: u8,
    moves: bool,
}

impl Vertex {
    const UNJOINED: Self =
        Self { body: NONE, first_end: NONE, path: NONE, load: 0.0, joints: 0, moves: false };
}

/// Which joint holds which body.
pub(super) struct Graph<D: Dim, S: Storage> {
    edges: S::Joints<Edge<D>>,
    /// In twos, since a joint brings at most two. So a body with no joint costs only its slot.
    vertices: S::Joints<[Vertex; 2]>,
    joined: usize,
    /// Each body's place among the vertices, or [`NONE`].
    pub slots: S::Bodies<u32>,
    path: S::Joints<Member<D>>,
}

impl<D: Dim, S: Storage> Graph<D, S> {
    pub const EMPTY: Self = Self {
        edges: Buffer::EMPTY,
        vertices: Buffer::EMPTY,
        joined: 0,
        slots: Buffer::EMPTY,
        path: Buffer::EMPTY,
    };

    /// Each joined body, slot by slot, with the sum of force times arm that its joints last put on
    /// it.
    pub fn loads(&self) -> impl ExactSizeIterator<Item = (usize, f32)> {
        let joined = &self.vertices.as_flattened()[..self.joined];
        joined.iter().map(|vertex| (vertex.body as usize, vertex.load))
    }

    fn vertex(&mut self, body: u32) -> Option<&mut Vertex> {
        self.vertices.as_flattened_mut().get_mut(*self.slots.get(body as usize)? as usize)
    }

    /// The slot of a body, which is given one if it has none.
    fn slot_for(&mut self, body: u32, moves: bool) -> Result<usize, Error> {
        let slot = &mut self.slots[body as usize];
        if *slot == NONE {
            room(self.vertices.grow(self.joined / 2 + 1, [Vertex::UNJOINED; 2]), Capacity::Joints)?;
            self.vertices.as_flattened_mut()[self.joined] =
                Vertex { body, moves, ..Vertex::UNJOINED };
            *slot = self.joined as u32;
            self.joined += 1;
        }
        Ok(*slot as usize)
    }

    /// Checks the active, unbroken joints, and lists them at their bodies.
    pub fn connect<J: Constraint<D>>(
        &mut self,
        links: &[JointLink<D, J>],
        active: Bits<'_>,
        bodies: &[RigidBody<D>],
        active_bodies: Bits<'_>,
    ) -> Result<(), Error> {
        for vertex in &self.vertices.as_flattened()[..core::mem::take(&mut self.joined)] {
            self.slots[vertex.body as usize] = NONE;
        }
        self.edges.truncate(0);
        room(self.slots.grow(bodies.len(), NONE), Capacity::Bodies)?;
        for index in active {
            let link = &links[index as usize];
            if link.broken {
                continue;
            }
            let found = [bodies.get(link.bodies[0] as usize), bodies.get(link.bodies[1] as usize)];
            let (pivot, poses) = (link.joint.as_pivot(), [Pose::IDENTITY; 2]);
            let is_pivot = pivot.is_some();
            check(link, found, is_pivot)?;
            let arms = pivot.unwrap_or_else(|| link.joint.anchors(poses));
            let member = Member { link: index, bodies: [NONE; 2], arms, flipped: false };
            let mut edge = Edge::<D> { member, next: [NONE; 2], is_pivot, taken: false };
            for (side, body) in found.into_iter().enumerate() {
                let (Some(body), at) = (body, link.bodies[side]) else { continue };
                let slot = self.slot_for(at, body.is_dynamic() && active_bodies.contains(at))?;
                let vertex = &mut self.vertices.as_flattened_mut()[slot];
                edge.member.bodies[side] = at;
                edge.member.arms[side] -= body.local_center;
                edge.next[side] = vertex.first_end;
                vertex.first_end = (2 * self.edges.len() + side) as u32;
                vertex.joints = vertex.joints.saturating_add(1);
                vertex.load +=
                    sqrt(link.force.length_squared() * edge.member.arms[side].length_squared());
            }
            room(self.edges.push(edge), Capacity::Joints)?;
        }
        Ok(())
    }

    /// Passes each path to `keep`, with whether all its joints are pivots. `keep` returns whether
    /// it had room.
    pub fn split(&mut self, mut keep: impl FnMut(&[Member<D>], bool) -> bool) -> Result<(), Error> {
        for seed in 0..self.edges.len() {
            let edge = self.edges[seed];
            if core::mem::replace(&mut self.edges[seed].taken, true) {
                continue;
            }
            for body in edge.member.bodies {
                if let Some(vertex) = self.vertex(body) {
                    vertex.path = seed as u32;
                }
            }
            self.path.truncate(0);
            room(self.path.push(edge.member), Capacity::Joints)?;
            let mut all_pivots = edge.is_pivot;
            // Turn the path round and grow it from the seed's first body; then from its second.
            for side in 0..2 {
                self.path.reverse();
                self.path.iter_mut().for_each(Member::reverse);
                let (mut body, mut arm) = (edge.member.bodies[side], edge.member.arms[side]);
                while let Some(end) = self.next_in_path(body, arm, seed as u32) {
                    let next = &mut self.edges[end / 2];
                    let mut member = next.member;
                    if end % 2 == 1 {
                        member.reverse();
                    }
                    (body, arm) = (member.bodies[1], member.arms[1]);
                    next.taken = true;
                    all_pivots &= next.is_pivot;
                    room(self.path.push(member), Capacity::Joints)?;
                }
            }
            room(keep(&self.path, all_pivots), Capacity::Joints)?;
        }
        Ok(())
    }

    /// The end by which `path`, having come to `body` at `arm`, goes on most nearly straight.
    /// Tension is carried along straight lines, so those are the joints to solve together.
    fn next_in_path(&mut self, body: u32, arm: D::Vector, path: u32) -> Option<usize> {
        let vertex = self.vertex(body).filter(|vertex| vertex.moves)?;
        vertex.path = path;
        let is_junction = vertex.joints > 2;
        let mut end = vertex.first_end as usize;
        while let Some(edge) = self.edges.get(end / 2).filter(|edge| edge.taken) {
            end = edge.next[end % 2] as usize;
        }
        self.vertex(body)?.first_end = end as u32;
        let (mut best, mut least_bend) = (None, f32::INFINITY);
        for _ in 0..MAX_CHOICES {
            let Some(&edge) = self.edges.get(end / 2) else { break };
            let beyond = self.vertex(edge.member.bodies[1 - end % 2]);
            let closes_loop = beyond.is_some_and(|vertex| vertex.moves && vertex.path == path);
            let bend = arm.dot(edge.member.arms[end % 2]);
            if !edge.taken && !closes_loop && bend < least_bend {
                (best, least_bend) = (Some(end), bend);
            }
            end = edge.next[end % 2] as usize;
        }
        // The two arms point opposite ways if the path goes straight through, so `bend` is
        // negative.
        best.filter(|end| {
            let squares =
                arm.length_squared() * self.edges[end / 2].member.arms[end % 2].length_squared();
            !is_junction
                || self.path.len() < LONG_PATH
                || least_bend * least_bend.abs() <= -STRAIGHT_COS_SQUARED * squares
        })
    }
}

fn check<D: Dim, J: Constraint<D>>(
    link: &JointLink<D, J>,
    bodies: [Option<&RigidBody<D>>; 2],
    is_pivot: bool,
) -> Result<(), Error> {
    let mut rows = 0;
    if !is_pivot {
        let poses = bodies.map(|body| body.map_or(Pose::IDENTITY, RigidBody::pose));
        each_row(&link.joint, poses, &mut |_| rows += 1);
    }
    if link.bodies[0] == link.bodies[1] {
        Err(Error::SameBody)
    } else if rows > link.row_forces.len() {
        Err(Error::unsupported("a joint has too many rows", "split it into two joints"))
    } else {
        Ok(())
    }
}
