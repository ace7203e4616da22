//! The joints' part of a step. It runs on one thread, as one stage of each sweep.
//!
//! Each connected set of joints in the [`graph`] is a [`system`] of equations, which a sweep solves
//! with a direct method: [`elimination`], within an [`active_set`] for limits and motors. So it
//! holds at any mass ratio. A set that is too dense for that, such as a large net, is split into
//! [`paths`], which are relaxed one after another, as block Gauss-Seidel. A path of plain point
//! joints has a faster kernel, in [`pins`].

mod active_set;
mod arcs;
mod blocks;
mod bounds;
mod elimination;
mod factors;
mod graph;
mod inertia;
mod nodes;
mod ordering;
mod padded;
mod paths;
mod pins;
mod pool;
mod row;
mod substep;
mod system;
mod tuning;
mod twist;
mod warm_start;

use crate::motion::Motion;
use crate::scheme::Scheme;
use core::mem::MaybeUninit;
use factors::Factorize;
use graph::{Graph, NONE};
use ishigaki_core::joint::{Constraint, JointLink, Row};
use ishigaki_core::storage::{Bits, Buffer, Storage};
use ishigaki_core::{Capacity, Dim, Error, Pose, RigidBody};
use nodes::{Node, Nodes};
use pins::Pin;
use pool::{Pool, Share};
use substep::Substep;
use system::{Systems, Totals};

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
    fn sweep(&mut self, bodies: &[RigidBody<D>], motion: &mut Motion<'_, D>, use_bias: bool);

    /// Stores the forces in the links, and the rotations in the bodies.
    fn finish(&mut self, bodies: &mut [RigidBody<D>], motion: &mut Motion<'_, D>);
}

/// Buffers that last between steps but carry no state.
pub(crate) struct JointScratch<D: Dim, S: Storage> {
    /// Where each jointed body's node is.
    slots: S::Bodies<u32>,
    pool: S::Joints<Share<D>>,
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
    pub const EMPTY: Self = Self { slots: Buffer::EMPTY, pool: Buffer::EMPTY };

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
        let (Self { slots, pool }, count) = (self, active.into_iter().count());
        room(slots.grow(bodies.len(), NONE), Capacity::Bodies)?;
        room(pool.grow(count, MaybeUninit::uninit()), Capacity::Joints)?;
        let (pool, mut longest) = (&mut Pool::new::<D>(&mut pool[..count]), 1);
        let planned = pool.lend(count * Graph::<D>::WORDS_PER_JOINT, |pool, loan| {
            let graph = &mut Graph::new(loan, count);
            graph.connect(links, active, bodies, active_bodies, slots, scheme.h)?;
            graph.sort();
            let totals = Totals::of(graph);
            let nodes =
                graph.vertices.iter().map(|at| Node::new(&mut bodies[at.body as usize], at));
            let nodes = pool.take(graph.vertices.len(), nodes);
            let pins = graph.order.iter().filter(|turn| turn.is_pin).map(|turn| {
                let edge = &graph.edges[turn.end as usize / 2];
                longest = longest.max(turn.index as usize + 1);
                Pin::new(turn, edge, &links[edge.link as usize], scheme)
            });
            let pins = pool.take(graph.order.len() - totals.blocks(), pins);
            Ok((nodes, pins, Systems::new(pool, &totals, graph, links, scheme), totals))
        });
        let (nodes, pins, systems, totals) = planned?;
        let systems = systems.with_rows(pool, &totals);
        // A path cannot be split between lanes, so use only as many as can be kept half busy.
        let lanes = most_lanes.min(2 * pins.len() / longest);
        Ok(Stage { lanes, slots, nodes, pins, systems, links, scheme: *scheme })
    }
}

struct Stage<'a, D: Dim, J> {
    slots: &'a [u32],
    nodes: &'a mut [Node<D>],
    pins: &'a mut [Pin<D>],
    systems: Systems<'a, D>,
    links: &'a mut [JointLink<D, J>],
    scheme: Scheme,
    lanes: usize,
}

/// Cuts pins into their paths, in the same order as [`Systems::iter`].
fn each_path<D: Dim>(mut pins: &mut [Pin<D>]) -> impl Iterator<Item = &mut [Pin<D>]> {
    core::iter::from_fn(move || {
        let last_place = pins.last()?.place as usize;
        pins.split_off_mut(pins.len() - 1 - last_place..)
    })
}

impl<D: Dim, J: Constraint<D>> Stage<'_, D, J> {
    /// Ends the `count`th substep of the blocks.
    fn record(&mut self, count: usize) {
        for system in self.systems.iter() {
            for block in system.blocks.iter() {
                let link = &mut self.links[block.link as usize];
                block.record(link, &system.rows[block.rows()], count, &self.scheme);
            }
        }
    }
}

impl<D: Dim, J: Constraint<D>> JointStage<D> for Stage<'_, D, J> {
    fn warm_start(&mut self, bodies: &[RigidBody<D>], motion: &mut Motion<'_, D>, substep: usize) {
        if substep > 0 {
            self.record(substep);
        }
        let Motion { velocities, entering, displacements } = motion;
        for node in self.nodes.iter_mut().filter(|_| substep > 0) {
            let index = node.body as usize;
            let turn = node.advance_to(displacements[index]);
            node.carry_spin(turn, &mut velocities[index], &entering[index]);
        }
        let (slots, scheme, lanes) = (self.slots, &self.scheme, self.lanes);
        let nodes = Nodes { slots, nodes: self.nodes, world: &Node::world(), velocities, entering };
        Factorize { pins: self.pins, nodes: &nodes, scheme, lanes }.start();
        let mut work = Substep { nodes, links: self.links, bodies, scheme };
        for path in each_path(self.pins) {
            pins::warm_start(path, &mut work.nodes, substep > 0, scheme);
            pins::predict_arcs(path, &work.nodes, scheme);
        }
        work.start_all(&mut self.systems);
        for node in self.nodes.iter_mut() {
            if D::AXES == 3 && node.tumbles {
                let index = node.body as usize;
                node.precess(&mut velocities[index], &entering[index], scheme.h);
            }
        }
    }

    fn sweep(&mut self, bodies: &[RigidBody<D>], motion: &mut Motion<'_, D>, use_bias: bool) {
        let Motion { velocities, entering, .. } = motion;
        let nodes = Nodes {
            slots: self.slots,
            nodes: self.nodes,
            world: &Node::world(),
            velocities,
            entering,
        };
        let mut work = Substep { nodes, links: self.links, bodies, scheme: &self.scheme };
        each_path(self.pins).for_each(|path| work.solve_path(path, use_bias));
        self.systems.iter().for_each(|mut system| work.solve(&mut system, use_bias));
    }

    fn finish(&mut self, bodies: &mut [RigidBody<D>], motion: &mut Motion<'_, D>) {
        // Rotations commute in 2D, so there the summed turn is already right.
        for node in self.nodes.iter_mut() {
            if D::AXES == 3 && node.inverse_mass > 0.0 {
                let index = node.body as usize;
                let turn = motion.velocities[index].angular() * self.scheme.dt;
                node.write_back(&mut bodies[index], &mut motion.displacements[index], turn);
            }
        }
        for pin in self.pins.iter() {
            pin.store(&mut self.links[pin.link as usize], &self.scheme);
        }
        self.record(self.scheme.substeps);
    }
}
