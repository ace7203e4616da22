//! What a substep does to one system, or one path of pins.
//!
//! A solve is exact for the linear equations. Where bodies turn fast those are not the whole truth,
//! so a biased sweep goes on as Newton's method does: it corrects the [`arcs`](super::arcs), raises
//! the [`inertia`](super::inertia) of bodies that have been jerked taut, and solves again.

use super::arcs::{Arcs, FAST_TURNS};
use super::blocks::Start;
use super::factors::Factorize;
use super::nodes::Nodes;
use super::pins::{self, Pin};
use super::system::{System, Systems};
use super::tuning::{LOOP_REGULARIZATION, warm_start_factor};
use super::warm_start::excess;
use crate::scheme::Scheme;
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::math::{Vector, max, min, sqrt};
use ishigaki_core::{Dim, RigidBody};

/// How often a sweep may solve again for the arcs alone, and how often after raising an inertia.
const CORRECTIONS: usize = 2;
const STEADYINGS: usize = 6;
/// Twenty times gravity, in m/s².
const FIGHTING_ACCELERATION: f32 = 200.0;
/// How often in a second, at most, a whole set's forces decay: once in each of the default substeps.
const DECAY_RATE: f32 = 240.0;

pub(super) struct Substep<'a, D: Dim, J> {
    pub nodes: Nodes<'a, D>,
    pub links: &'a mut [JointLink<D, J>],
    pub bodies: &'a [RigidBody<D>],
    pub scheme: &'a Scheme,
}

/// Counts the solves of a sweep after its first.
struct Repeats {
    corrections: usize,
    steadyings: usize,
}

impl Repeats {
    /// Paths that share bodies keep their inertia, since the others have been factorised with it.
    fn new(use_bias: bool, is_whole: bool) -> Self {
        Self {
            corrections: if use_bias { CORRECTIONS } else { 0 },
            steadyings: if is_whole { STEADYINGS } else { 0 },
        }
    }

    fn count(&mut self, steadied: bool) {
        if steadied { self.steadyings -= 1 } else { self.corrections -= 1 }
    }
}

impl<D: Dim, J: Constraint<D>> Substep<'_, D, J> {
    /// Rebuilds the rows of all `systems`, and warm-starts them. The paths of dense sets are scaled
    /// back as one.
    pub fn start_all(&mut self, systems: &mut Systems<'_, D>) {
        fn paths<'a, D: Dim>(all: &'a mut Systems<'_, D>) -> impl Iterator<Item = System<'a, D>> {
            all.iter().filter(|system| !system.is_whole)
        }
        let mut has_paths = false;
        for mut system in systems.iter() {
            has_paths |= !system.is_whole;
            if system.is_whole { self.start(&mut system) } else { self.rebuild(&mut system) }
        }
        if has_paths {
            let nodes = &mut self.nodes;
            let before = paths(systems).map(|path| path.slope(nodes, |row| row.change)).sum();
            paths(systems).for_each(|mut path| path.commit(nodes));
            let after = paths(systems).map(|path| path.slope(nodes, |row| row.impulse)).sum();
            let share = excess(before, after);
            paths(systems).for_each(|mut path| path.take_back(share, nodes, self.scheme));
        }
    }

    /// The same for one whole set.
    #[inline(never)]
    fn start(&mut self, system: &mut System<'_, D>) {
        self.rebuild(system);
        let Self { nodes, links, bodies, scheme } = self;
        let before = system.has_loops.then(|| system.slope(nodes, |row| row.change));
        system.commit(nodes);
        if let Some(before) = before {
            system.take_back(excess(before, system.slope(nodes, |row| row.impulse)), nodes, scheme);
        }
        for block in system.blocks.iter() {
            let link = &links[block.link as usize];
            Arcs { block, link, bodies, nodes, scheme }.predict(&mut system.rows[block.rows()]);
        }
    }

    /// Leaves each row's last impulse in its `change`.
    #[inline(never)]
    fn rebuild(&mut self, system: &mut System<'_, D>) {
        let Self { nodes, links, bodies, scheme } = self;
        *system.is_factorized = false;
        system.clear(nodes);
        let inverse_mass = system.inverse_mass(nodes);
        // A loop can hold a stress of its own, which nothing else would ever take out.
        let is_tree = system.is_whole && !system.has_loops;
        let decays = if is_tree { strife(system, links, inverse_mass, scheme) } else { 1.0 };
        // A whole set's forces decay with time, and not with substeps. What is lost in each, a light
        // part passes on to the contacts that load it, and refinement would not stiffen them.
        let decays = decays * if system.is_whole { min(scheme.h * DECAY_RATE, 1.0) } else { 1.0 };
        let lost = decays * (1.0 - warm_start_factor(system.blocks.len(), scheme));
        let start = Start {
            kept: 1.0 - lost,
            dropped: if system.is_whole { 0.0 } else { lost },
            regularization: if system.has_loops { LOOP_REGULARIZATION * inverse_mass } else { 0.0 },
        };
        for block in system.blocks.iter_mut() {
            let link = &mut links[block.link as usize];
            block.prepare(link, system.rows, start, (bodies, nodes), scheme);
            if !system.is_whole {
                (link.gap, link.steadied_for) = (0.0, 0.0);
            }
        }
    }

    pub fn solve(&mut self, system: &mut System<'_, D>, use_bias: bool) {
        let mut repeats = Repeats::new(use_bias, system.is_whole);
        loop {
            system.solve(&mut self.nodes, use_bias, self.scheme);
            if repeats.corrections == 0 || !self.is_fast(system) {
                return;
            }
            let steadied = repeats.steadyings > 0 && self.steady(system);
            if !self.correct_arcs(system) && !steadied {
                return;
            }
            repeats.count(steadied);
        }
    }

    /// The same for a path of pins.
    pub fn solve_path(&mut self, path: &mut [Pin<D>], use_bias: bool) {
        let Self { nodes, scheme, .. } = self;
        let mut repeats = Repeats::new(use_bias, path.iter().take(1).all(|pin| pin.is_whole));
        loop {
            pins::solve(path, nodes, use_bias);
            if repeats.corrections == 0 || !pins::is_fast(path, nodes, scheme) {
                return;
            }
            let steadied = repeats.steadyings > 0 && pins::steady(path, nodes, scheme);
            if steadied {
                Factorize { pins: path, nodes, scheme, lanes: 1 }.start();
                pins::predict_arcs(path, nodes, scheme);
            }
            if !pins::correct_arcs(path, nodes, scheme) && !steadied {
                return;
            }
            repeats.count(steadied);
        }
    }

    fn is_fast(&self, system: &System<'_, D>) -> bool {
        system.blocks.iter().any(|block| {
            let velocities = block.bodies.map(|body| self.nodes.velocity(body));
            block.turn_squared(velocities, self.scheme) >= FAST_TURNS.start
        })
    }

    fn correct_arcs(&self, system: &mut System<'_, D>) -> bool {
        let Self { nodes, links, bodies, scheme } = self;
        system.blocks.iter().fold(false, |changed, block| {
            let arcs = Arcs { block, link: &links[block.link as usize], bodies, nodes, scheme };
            arcs.correct(&mut system.rows[block.rows()]) | changed
        })
    }

    /// If the present impulses overload any body or rod, starts the system afresh from them.
    fn steady(&mut self, system: &mut System<'_, D>) -> bool {
        let mut is_overloaded = false;
        for block in system.blocks.iter() {
            is_overloaded |= block.weigh(&system.rows[block.rows()], &mut self.nodes, self.scheme);
        }
        for body in system.blocks.iter().flat_map(|block| block.bodies) {
            is_overloaded |= self.nodes.steady(body);
        }
        if is_overloaded {
            for block in system.blocks.iter() {
                block.store(
                    &mut self.links[block.link as usize],
                    &system.rows[block.rows()],
                    self.scheme,
                );
            }
            self.start(system);
        }
        is_overloaded
    }
}

/// How far, from 0 to 1, the greatest force is beyond twenty times the system's weight. Such a force may come from
/// a blow, or from joints that fight a contact or each other. Repeated in full, it would grow without
/// end and keep the bodies from rest.
fn strife<D: Dim, J>(
    system: &System<'_, D>,
    links: &[JointLink<D, J>],
    inverse_mass: f32,
    scheme: &Scheme,
) -> f32 {
    let squares =
        system.blocks.iter().map(|block| links[block.link as usize].force.length_squared());
    let acceleration = sqrt(squares.fold(0.0, max)) * inverse_mass;
    max(1.0 - FIGHTING_ACCELERATION * scheme.length_unit / acceleration, 0.0)
}
