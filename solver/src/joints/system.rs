//! The joints that are solved together, and where their parts lie.

use super::blocks::Block;
use super::graph::{Graph, NONE, Turn};
use super::nodes::Nodes;
use super::pool::Pool;
use super::row::SolverRow;
use super::twist;
use crate::scheme::Scheme;
use core::iter::repeat;
use ishigaki_core::Dim;
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::math::recip_or_zero;

/// The floats of a square matrix of twists.
pub(super) const fn matrix_len<D: Dim>() -> usize {
    twist::len::<D>() * twist::len::<D>()
}

/// The floats of a *cell*, which a body has if several joints of a system move it: a matrix and a
/// twist.
pub(super) const fn cell_len<D: Dim>() -> usize {
    matrix_len::<D>() + twist::len::<D>()
}

/// How much one system has of each thing, or all of them have.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    blocks: u32,
    rows: u32,
    cells: u32,
    /// In floats.
    couplings: u32,
    fill: u32,
    is_whole: bool,
    has_loops: bool,
    is_factorized: bool,
}

impl Extent {
    fn of<D: Dim>(turns: &[Turn], graph: &Graph<'_, D>) -> Self {
        let mut extent = Self { blocks: turns.len() as u32, ..Self::default() };
        let mut mounts = 0;
        for Turn { end, place, is_whole, .. } in turns {
            let rows = u32::from(graph.edges[*end as usize / 2].rows);
            extent.rows += rows;
            extent.fill += rows * (place.fill() * twist::len::<D>()) as u32;
            let couplings = (place.seat_pairs() * matrix_len::<D>()) as u32;
            extent.couplings = extent.couplings.max(couplings);
            for cell in place.cells {
                extent.cells = extent.cells.max(cell.wrapping_add(1));
            }
            extent.is_whole = *is_whole;
            let slots = graph.edges[*end as usize / 2].slots;
            let moves =
                |slot: u32| graph.vertices.get(slot as usize).is_some_and(|vertex| vertex.moves);
            mounts += u32::from(!slots.into_iter().all(moves));
        }
        Self { has_loops: extent.couplings > 0 || mounts > 1, ..extent }
    }

    fn floats<D: Dim>(&self) -> usize {
        self.cells as usize * cell_len::<D>() + self.couplings as usize + self.fill as usize
    }
}

/// One system.
pub(super) struct System<'a, D: Dim> {
    /// In the order of elimination.
    pub blocks: &'a mut [Block<D>],
    pub rows: &'a mut [SolverRow<D>],
    /// The body of each cell, and the cells.
    pub bodies: &'a [u32],
    pub cells: &'a mut [f32],
    /// A matrix for each pair of seats. All are zero, except during a factorisation.
    pub couplings: &'a mut [f32],
    /// For each row, its response at the other bodies of the front.
    pub fill: &'a mut [f32],
    /// Whether it is a whole set, and not one path of several.
    pub is_whole: bool,
    /// Those through the world count too.
    pub has_loops: bool,
    /// Whether the rows' responses and pivots are up to date.
    pub is_factorized: &'a mut bool,
}

impl<D: Dim> System<'_, D> {
    /// One over the mass of all its bodies.
    pub fn inverse_mass(&self, nodes: &Nodes<'_, D>) -> f32 {
        let mass = |body| recip_or_zero(nodes.get(body).inverse_mass);
        let mut sum = self.bodies.iter().fold(0.0, |sum, &body| sum + mass(body));
        for block in self.blocks.iter() {
            for side in (0..2).filter(|&side| block.place.cells[side] == NONE) {
                sum += mass(block.bodies[side]);
            }
        }
        recip_or_zero(sum)
    }
}

/// How many there are of everything in all the systems.
#[derive(Default)]
pub(super) struct Totals {
    systems: usize,
    blocks: usize,
    rows: usize,
    cells: usize,
    floats: usize,
}

/// The turns of each system that is not a path of pins, last first. Of a net's paths, those that were
/// found first are the long, straight ones that carry the load, and it is stiffer if they are solved last.
fn each_system<'a, D: Dim>(graph: &'a Graph<'_, D>) -> impl Iterator<Item = &'a [Turn]> {
    graph.order.chunk_by(|_, next| next.index > 0).rev().filter(|turns| !turns[0].is_pin)
}

impl Totals {
    pub fn of<D: Dim>(graph: &Graph<'_, D>) -> Self {
        let mut totals = Self::default();
        for extent in each_system(graph).map(|turns| Extent::of(turns, graph)) {
            totals.systems += 1;
            totals.blocks += extent.blocks as usize;
            totals.rows += extent.rows as usize;
            totals.cells += extent.cells as usize;
            totals.floats += extent.floats::<D>();
        }
        totals
    }

    pub fn blocks(&self) -> usize {
        self.blocks
    }
}

/// All the systems, one after another.
pub(super) struct Systems<'a, D: Dim> {
    extents: &'a mut [Extent],
    blocks: &'a mut [Block<D>],
    rows: &'a mut [SolverRow<D>],
    bodies: &'a mut [u32],
    floats: &'a mut [f32],
}

impl<'a, D: Dim> Systems<'a, D> {
    /// They cannot be solved until they [have rows](Self::with_rows).
    pub fn new<J: Constraint<D>>(
        pool: &mut Pool<'a>,
        totals: &Totals,
        graph: &Graph<'_, D>,
        links: &[JointLink<D, J>],
        scheme: &Scheme,
    ) -> Self {
        let extents = each_system(graph).map(|turns| Extent::of(turns, graph));
        let (mut first_row, mut first_fill) = (0, 0);
        let blocks = each_system(graph).flatten().map(|turn| {
            let edge = &graph.edges[turn.end as usize / 2];
            if turn.index == 0 {
                (first_row, first_fill) = (0, 0);
            }
            let link = &links[edge.link as usize];
            let block = Block::new(edge, turn.place, [first_row, first_fill], link, scheme);
            first_row += u32::from(edge.rows);
            first_fill += u32::from(edge.rows) * (turn.place.fill() * twist::len::<D>()) as u32;
            block
        });
        let systems = Self {
            extents: pool.take(totals.systems, extents),
            blocks: pool.take(totals.blocks, blocks),
            rows: &mut [],
            bodies: pool.take(totals.cells, repeat(NONE)),
            floats: &mut [],
        };
        let (mut blocks, mut bodies) = (systems.blocks.iter(), &mut *systems.bodies);
        for extent in systems.extents.iter() {
            let bodies = bodies.split_off_mut(..extent.cells as usize).unwrap_or_default();
            for block in blocks.by_ref().take(extent.blocks as usize) {
                for (cell, body) in block.place.cells.into_iter().zip(block.bodies) {
                    if let Some(owner) = bodies.get_mut(cell as usize) {
                        *owner = body;
                    }
                }
            }
        }
        systems
    }

    pub fn with_rows(self, pool: &mut Pool<'a>, totals: &Totals) -> Self {
        let rows = pool.take(totals.rows, repeat(SolverRow::idle()));
        Self { rows, floats: pool.take(totals.floats, repeat(0.0)), ..self }
    }

    pub fn iter(&mut self) -> impl Iterator<Item = System<'_, D>> {
        fn next<'a, T>(all: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            all.split_off_mut(..len).unwrap_or_default()
        }
        let (mut blocks, mut rows) = (&mut *self.blocks, &mut *self.rows);
        let (mut bodies, mut floats) = (&mut *self.bodies, &mut *self.floats);
        self.extents.iter_mut().map(move |extent| System {
            blocks: next(&mut blocks, extent.blocks as usize),
            rows: next(&mut rows, extent.rows as usize),
            bodies: next(&mut bodies, extent.cells as usize),
            cells: next(&mut floats, extent.cells as usize * cell_len::<D>()),
            couplings: next(&mut floats, extent.couplings as usize),
            fill: next(&mut floats, extent.fill as usize),
            is_whole: extent.is_whole,
            has_loops: extent.has_loops,
            is_factorized: &mut extent.is_factorized,
        })
    }
}
