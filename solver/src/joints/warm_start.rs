//! Starting a substep from the impulses of the last.
//!
//! The impulse that stopped a blow would start another. An exact solve takes it back. But where the
//! equations are nearly singular, or paths are only relaxed against each other, some would stay. So
//! there the impulses are scaled back to the point that leaves the least energy.

use super::nodes::Nodes;
use super::row::SolverRow;
use super::system::System;
use crate::scheme::Scheme;
use ishigaki_core::Dim;
use ishigaki_core::math::min;

/// The share of some impulses that is too much, given their [`slope`](System::slope) before they were
/// applied and after. The energy is a parabola in their scale.
pub(super) fn excess(before: f32, after: f32) -> f32 {
    if after < 0.0 && before > after { min(after / (after - before), 1.0) } else { 0.0 }
}

impl<D: Dim> System<'_, D> {
    /// How fast the energy falls as some `impulses` are added.
    #[inline(never)]
    pub fn slope(&self, nodes: &Nodes<'_, D>, impulses: fn(&SolverRow<D>) -> f32) -> f32 {
        self.blocks.iter().fold(0.0, |sum, block| {
            let (rows, velocities) = (&self.rows[block.rows()], block.velocities(nodes));
            rows.iter().fold(sum, |sum, row| sum + impulses(row) * row.residual(&velocities, false))
        })
    }

    /// Applies each row's `change`.
    pub fn commit(&mut self, nodes: &mut Nodes<'_, D>) {
        self.blocks.iter().for_each(|block| block.commit(&mut self.rows[block.rows()], nodes));
    }

    /// Takes back the impulses that the velocities hold, before the rows are rebuilt.
    pub fn clear(&mut self, nodes: &mut Nodes<'_, D>) {
        for block in self.blocks.iter() {
            let rows = &mut self.rows[block.rows()];
            rows.iter_mut().for_each(|row| row.change = -row.impulse);
            block.commit(rows, nodes);
        }
    }

    /// Takes back a share of every impulse.
    #[inline(never)]
    pub fn take_back(&mut self, share: f32, nodes: &mut Nodes<'_, D>, scheme: &Scheme) {
        for block in self.blocks.iter_mut().filter(|_| share > 0.0) {
            let rows = &mut self.rows[block.rows()];
            rows.iter_mut().for_each(|row| row.change = -share * row.impulse);
            // They are no longer at a bound, unless that is zero.
            block.project(rows, scheme);
            block.commit(rows, nodes);
        }
    }
}
