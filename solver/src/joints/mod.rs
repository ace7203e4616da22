//! The joints' part of a step. It runs on one thread, as one stage of each sweep.
//!
//! The joints are split into [`paths`], and a sweep solves one path after another, each with a
//! direct method. So a chain, which is one path, holds at any mass ratio; a net is relaxed path by
//! path, as block Gauss-Seidel. Paths of plain point joints go to [`pins`], and all others to
//! [`blocks`] and [`band`].

mod band;
mod blocks;
mod factors;
mod nodes;
mod padded;
mod paths;
mod pins;
mod row;
mod tuning;

use crate::motion::Motion;
use crate::scheme::Scheme;
use blocks::Block;
use factors::Factorize;
use ishigaki_core::joint::{Constraint, JointLink, Row};
use ishigaki_core::storage::{Bits, Buffer, Storage};
use ishigaki_core::{Capacity, Dim, Error, Pose, RigidBody};
use nodes::{Node, Nodes};
use paths::Graph;
use pins::Pin;

/// The joint type of a solve that has no joints.
#[derive(Clone, Copy, Debug)]
pub enum NoJoint {}

impl<D: Dim> Constraint<D> for NoJoint {
    fn attach(&mut self, _: [Pose<D>; 2], _: f32) -> Result<(), Error> {
        match *self {}
    }

    fn rows(&self, _: [Pose<D>; 2], _: impl FnMut(Row<D>)) {
        match *self {}
    }
}

/// What the plan calls. `bodies` have the poses and velocities from before the step.
pub(crate) trait JointStage<D: Dim>: Send + Sync {
    /// Starts a substep. In substep 0, it applies the stored forces. In later ones the velocities
    /// have been extrapolated, and so already hold the last impulses; it applies only the
    /// difference.
    fn warm_start(&mut self, bodies: &[RigidBody<D>], motion: &mut Motion<'_, D>, substep: usize);

    /// One sweep. With `use_bias` it also corrects the errors of position.
    fn sweep(&mut self, motion: &mut Motion<'_, D>, use_bias: bool);

    /// Stores the forces in the links, and the rotations in the bodies.
    fn finish(&mut self, bodies: &mut [RigidBody<D>], motion: &mut Motion<'_, D>);
}

/// Buffers that last between steps but carry no state.
pub(crate) struct JointScratch<D: Dim, S: Storage> {
    graph: Graph<D, S>,
    /// By the graph's slots.
    nodes: S::Joints<[Node<D>; 2]>,
    pins: S::Joints<Pin<D>>,
    blocks: S::Joints<Block<D>>,
}

/// Calls [`Constraint::rows`] from one place, so that it is compiled once.
#[inline(never)]
fn each_row<D: Dim>(
    joint: &impl Constraint<D>,
    poses: [Pose<D>; 2],
    visit: &mut dyn FnMut(Row<D>),
) {
    joint.rows(poses, visit);
}

/// Turns a buffer's refusal into an error.
fn room(found: bool, capacity: Capacity) -> Result<(), Error> {
    if found { Ok(()) } else { Err(Error::Full(capacity)) }
}

impl<D: Dim, S: Storage> JointScratch<D, S> {
    pub const EMPTY: Self = Self {
        graph: Graph::EMPTY,
        nodes: Buffer::EMPTY,
        pins: Buffer::EMPTY,
        blocks: Buffer::EMPTY,
    };

    /// Plans the step. It may raise the inertia of active bodies, which is recomputed afterwards.
    pub fn begin<'a, J: Constraint<D>>(
        &'a mut self,
        links: &'a mut [JointLink<D, J>],
        active: Bits<'a>,
        bodies: &mut [RigidBody<D>],
        active_bodies: Bits<'a>,
        scheme: &Scheme,
        most_lanes: usize,
    ) -> Result<impl JointStage<D> + use<'a, D, S, J>, Error> {
        let Self { graph, nodes, pins, blocks } = self;
        graph.connect(links, active, bodies, active_bodies)?;
        room(nodes.grow(graph.loads().len().div_ceil(2), [Node::world(); 2]), Capacity::Joints)?;
        let nodes = nodes.as_flattened_mut();
        pins.truncate(0);
        blocks.truncate(0);
        let mut longest = 1;
        graph.split(|path, all_pivots| {
            if all_pivots {
                longest = longest.max(path.len());
            }
            path.iter().enumerate().all(|(place, &member)| {
                let link = &links[member.link as usize];
                let place = place as u32;
                if all_pivots {
                    pins.push(Pin::new(member, place, link, scheme))
                } else {
                    blocks.push(Block::new(member, place, path.len(), link, scheme))
                }
            })
        })?;
        for (node, (index, load)) in nodes.iter_mut().zip(graph.loads()) {
            let moves = active_bodies.contains(index as u32) && bodies[index].is_dynamic();
            *node = Node::new(&mut bodies[index], moves, load, scheme);
        }
        // A path cannot be split between lanes, so use only as many as can be kept half busy.
        let lanes = most_lanes.min(2 * pins.len() / longest);
        Ok(Stage { lanes, graph, nodes, pins, blocks, links, scheme: *scheme })
    }
}

struct Stage<'a, D: Dim, S: Storage, J> {
    graph: &'a Graph<D, S>,
    nodes: &'a mut [Node<D>],
    pins: &'a mut [Pin<D>],
    blocks: &'a mut [Block<D>],
    links: &'a mut [JointLink<D, J>],
    scheme: Scheme,
    lanes: usize,
}

/// Cuts joints that lie path after path into their paths, given each one's place in its own.
///
/// They come in reverse order. The paths that were found first are the long, straight ones that
/// carry the load, and a net is stiffer if they are solved last.
fn each_path<T>(mut joints: &mut [T], place: impl Fn(&T) -> u32) -> impl Iterator<Item = &mut [T]> {
    core::iter::from_fn(move || {
        let last_place = place(joints.last()?) as usize;
        joints.split_off_mut(joints.len() - 1 - last_place..)
    })
}

impl<D: Dim, S: Storage, J: Constraint<D>> JointStage<D> for Stage<'_, D, S, J> {
    fn warm_start(&mut self, bodies: &[RigidBody<D>], motion: &mut Motion<'_, D>, substep: usize) {
        for (node, (index, _)) in self.nodes.iter_mut().zip(self.graph.loads()) {
            if substep > 0 {
                node.advance_to(motion.displacements[index]);
            }
            node.precess(&bodies[index], &mut motion.velocities[index], &self.scheme);
        }
        let (slots, velocities) = (&*self.graph.slots, &mut *motion.velocities);
        let mut nodes = Nodes { slots, nodes: self.nodes, world: &Node::world(), velocities };
        let (scheme, lanes) = (&self.scheme, self.lanes);
        Factorize { pins: self.pins, nodes: &nodes, scheme, lanes }.start();
        for path in each_path(self.pins, |pin| pin.place) {
            pins::warm_start(path, &mut nodes, substep > 0, &self.scheme);
        }
        for block in self.blocks.iter_mut() {
            let link = &mut self.links[block.link as usize];
            if substep > 0 {
                block.record(link, &self.scheme);
                block.apply(&mut nodes, |row| -row.impulse);
            }
            block.prepare(link, bodies, &mut nodes, &self.scheme);
        }
    }

    fn sweep(&mut self, motion: &mut Motion<'_, D>, use_bias: bool) {
        let corrections = if use_bias { tuning::ARC_ITERATIONS } else { 0 };
        let (slots, velocities) = (&*self.graph.slots, &mut *motion.velocities);
        let mut nodes = Nodes { slots, nodes: self.nodes, world: &Node::world(), velocities };
        for path in each_path(self.pins, |pin| pin.place) {
            for corrections_left in (0..=corrections).rev() {
                pins::solve(path, &mut nodes, use_bias);
                if corrections_left == 0 || !pins::correct_for_arcs(path, &nodes, &self.scheme) {
                    break;
                }
            }
        }
        for path in each_path(self.blocks, |block| block.place) {
            for corrections_left in (0..=corrections).rev() {
                band::solve(path, &mut nodes, use_bias);
                if corrections_left == 0 || !blocks::correct_for_arcs(path, &nodes, &self.scheme) {
                    break;
                }
            }
        }
    }

    fn finish(&mut self, bodies: &mut [RigidBody<D>], motion: &mut Motion<'_, D>) {
        // Rotations commute in 2D, so there the summed turn is already right.
        for (node, (index, _)) in self.nodes.iter_mut().zip(self.graph.loads()) {
            if D::AXES == 3 && node.inverse_mass > 0.0 {
                let turn = motion.velocities[index].angular() * self.scheme.dt;
                node.write_back(&mut bodies[index], &mut motion.displacements[index], turn);
            }
        }
        for pin in self.pins.iter() {
            pin.store(&mut self.links[pin.link as usize], &self.scheme);
        }
        for block in self.blocks.iter_mut() {
            block.record(&mut self.links[block.link as usize], &self.scheme);
        }
    }
}
