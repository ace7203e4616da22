//! Solving a system within the [`bounds`](super::bounds) on its impulses, by an active-set method.
//!
//! Rows at a bound are held there, and the rest are solved exactly. Any that would pass a bound are
//! put at it, and the rest are solved again. A Gauss-Seidel pass releases the held rows that are
//! pulled off their bounds.

use super::blocks::Block;
use super::bounds::{AT_BOUND, are_bundled, share_to_bounds};
use super::nodes::Nodes;
use super::row::SolverRow;
use super::system::System;
use crate::scheme::Scheme;
use ishigaki_core::Dim;
use ishigaki_core::math::{min, recip_or_zero};

/// How often one sweep may solve a system. Most attempts cost a factorisation.
const MAX_ATTEMPTS: usize = 16;
/// In so many, all rows that would pass a bound are put at it together. That is quick, but may go
/// round in circles. Later attempts stop at the first bound, which always makes progress.
const BOLD_ATTEMPTS: usize = 3;

/// Which rows a Gauss-Seidel pass takes.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    AtBound,
    /// Those of them that are pulled off it. A bundle that is only turned is left for the next sweep.
    Released,
    Bounded,
}

impl Pass {
    #[inline(always)]
    fn takes<D: Dim>(self, block: &Block<D>, row: &SolverRow<D>) -> bool {
        match self {
            Self::AtBound | Self::Released => row.is_at_bound,
            Self::Bounded => row.is_bounded() || block.caps.covers(row),
        }
    }
}

impl<D: Dim> System<'_, D> {
    /// Applies each row's `change`, which is its last impulse, as far as that helps.
    ///
    /// The impulse that stopped a blow would start another. A solve takes it back, but not where the
    /// equations are nearly singular. So all are scaled to the point that leaves the least energy.
    pub fn warm_start(&mut self, nodes: &mut Nodes<'_, D>, scheme: &Scheme) {
        let before = if self.has_loops { self.slope(nodes, |row| row.change) } else { 0.0 };
        self.blocks.iter().for_each(|block| block.commit(&mut self.rows[block.rows()], nodes));
        let after = if self.has_loops { self.slope(nodes, |row| row.impulse) } else { 0.0 };
        if after < 0.0 && before > after {
            let excess = min(after / (after - before), 1.0);
            for block in self.blocks.iter_mut() {
                let rows = &mut self.rows[block.rows()];
                rows.iter_mut().for_each(|row| row.change = -excess * row.impulse);
                block.project(rows, scheme);
                block.commit(rows, nodes);
            }
        }
    }

    /// How fast the energy falls as some `impulses` are added.
    fn slope(&self, nodes: &Nodes<'_, D>, impulses: fn(&SolverRow<D>) -> f32) -> f32 {
        self.blocks.iter().fold(0.0, |sum, block| {
            let velocities = block.velocities(nodes);
            self.rows[block.rows()]
                .iter()
                .fold(sum, |sum, row| sum + impulses(row) * row.residual(&velocities, false))
        })
    }

    pub fn solve(&mut self, nodes: &mut Nodes<'_, D>, use_bias: bool, scheme: &Scheme) {
        self.gauss_seidel(Pass::AtBound, nodes, use_bias, scheme);
        for attempt in 0..=MAX_ATTEMPTS {
            // In the end, settle for Gauss-Seidel on every row with a bound, and solve the rest.
            let is_last = attempt == MAX_ATTEMPTS;
            if is_last {
                self.gauss_seidel(Pass::Bounded, nodes, use_bias, scheme);
            }
            if self.hold(if is_last { Pass::Bounded } else { Pass::AtBound }) {
                self.factorize(nodes);
            }
            self.substitute(nodes, use_bias);
            let is_bold = attempt < BOLD_ATTEMPTS;
            let arrived = self.advance(is_bold, nodes, scheme);
            if is_last || arrived && !self.gauss_seidel(Pass::Released, nodes, use_bias, scheme) {
                return;
            }
        }
    }

    /// Holds the rows that `pass` takes. Returns whether the system must be factorised.
    fn hold(&mut self, pass: Pass) -> bool {
        let mut is_stale = !core::mem::replace(self.is_factorized, true);
        for block in self.blocks.iter() {
            for row in &mut self.rows[block.rows()] {
                let is_held = pass.takes(block, row);
                is_stale |= core::mem::replace(&mut row.is_held, is_held) != is_held;
            }
        }
        is_stale
    }

    /// Applies the changes that were found, if the bounds allow, and returns whether they did.
    /// Otherwise it only moves the rows that stand in the way to their bounds.
    fn advance(&mut self, is_bold: bool, nodes: &mut Nodes<'_, D>, scheme: &Scheme) -> bool {
        // Of several joints that would break, only the weakest should. So no attempt passes a cap.
        let mut share = 1.0;
        for block in self.blocks.iter() {
            let rows = &self.rows[block.rows()];
            share = min(block.share_to_cap(rows), share);
            if !is_bold {
                share = min(share_to_bounds(rows), share);
            }
        }
        if share < 1.0 {
            self.rows.iter_mut().for_each(|row| row.change *= share);
        }
        let mut is_blocked = false;
        for block in self.blocks.iter_mut() {
            is_blocked |= block.project(&mut self.rows[block.rows()], scheme);
        }
        for block in self.blocks.iter() {
            let rows = &mut self.rows[block.rows()];
            for row in rows.iter_mut().filter(|row| is_blocked && !row.is_at_bound) {
                row.change = 0.0;
            }
            block.commit(rows, nodes);
        }
        share == 1.0 && !is_blocked
    }

    /// Returns whether it changed any impulse by much.
    fn gauss_seidel(
        &mut self,
        pass: Pass,
        nodes: &mut Nodes<'_, D>,
        use_bias: bool,
        scheme: &Scheme,
    ) -> bool {
        let mut is_disturbed = false;
        for block in self.blocks.iter_mut() {
            let (rows, mut next) = (&mut self.rows[block.rows()], 0);
            let mut velocities = block.velocities(nodes);
            while let Some(first) =
                (next..rows.len()).find(|&index| pass.takes(block, &rows[index]))
            {
                let Some(bundle) = rows[first..].chunk_by_mut(are_bundled).next() else { break };
                next = first + bundle.len();
                // A bundle's rows share one effective mass, so that it turns towards the pull.
                let mass = recip_or_zero(bundle.iter().fold(0.0, |sum, row| sum + row.diagonal));
                for row in bundle.iter_mut() {
                    row.change = row.residual(&velocities, use_bias) * mass;
                }
                let stays = match &*bundle {
                    [row] if row.is_bounded() => {
                        let bound = row.bounds[usize::from(row.change > 0.0)];
                        row.change == 0.0
                            || (row.impulse - bound).abs() <= (1.0 - AT_BOUND) * row.impulse.abs()
                    }
                    _ => {
                        pass == Pass::Released
                            && bundle.iter().fold(0.0, |sum, row| sum + row.impulse * row.change)
                                >= 0.0
                    }
                };
                if stays {
                    bundle.iter_mut().for_each(|row| row.change = 0.0);
                    continue;
                }
                // A cap is shared by all the joint's rows.
                let rows = if block.caps.exist() { &mut *rows } else { &mut rows[first..next] };
                block.project(rows, scheme);
                is_disturbed |= rows.iter().any(|row| row.is_disturbed_by(row.change, scheme));
                block.commit(rows, nodes);
                velocities = block.velocities(nodes);
            }
        }
        is_disturbed
    }
}
