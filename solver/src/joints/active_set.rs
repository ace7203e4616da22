//! Solving a system within the [`bounds`](super::bounds) on its impulses, by an active-set method.
//!
//! Rows at a bound are held there, and the rest are solved exactly. Any that would pass a bound are
//! put at it, and the rest are solved again. A Gauss-Seidel pass releases the held rows that are
//! pulled off their bounds.

use super::blocks::Block;
use super::bounds::are_bundled;
use super::nodes::Nodes;
use super::row::SolverRow;
use super::system::System;
use crate::scheme::Scheme;
use ishigaki_core::Dim;
use ishigaki_core::math::{min, recip_or_zero};

/// How often one sweep may solve a system. Most attempts cost a factorisation.
const MAX_ATTEMPTS: usize = 8;

/// Which rows a Gauss-Seidel pass takes.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    AtBound,
    /// Those of them that could take any force, as a limit or a rope can.
    Slack,
    Bounded,
}

impl Pass {
    #[inline(always)]
    fn takes<D: Dim>(self, block: &Block<D>, row: &SolverRow<D>) -> bool {
        match self {
            Self::AtBound => row.is_at_bound,
            Self::Slack => row.is_at_bound && row.is_bounded() && row.is_rigid(),
            Self::Bounded => row.is_bounded() || block.caps.covers(row),
        }
    }
}

impl<D: Dim> System<'_, D> {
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
            // Of several joints that would break, only the weakest should. So all go the same share
            // of the way, for as long as there are attempts to spare.
            let arrived = self.advance(attempt < MAX_ATTEMPTS / 2, nodes, scheme);
            if is_last || arrived && !self.gauss_seidel(Pass::Slack, nodes, use_bias, scheme) {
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
    fn advance(&mut self, stop_at_cap: bool, nodes: &mut Nodes<'_, D>, scheme: &Scheme) -> bool {
        let mut share = 1.0;
        for block in self.blocks.iter().filter(|_| stop_at_cap) {
            share = min(block.share_to_cap(&self.rows[block.rows()]), share);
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
            while let Some(first) =
                (next..rows.len()).find(|&index| pass.takes(block, &rows[index]))
            {
                let Some(bundle) = rows[first..].chunk_by_mut(are_bundled).next() else { break };
                next = first + bundle.len();
                // A bundle's rows share one effective mass, so that it turns towards the pull.
                let mass = recip_or_zero(bundle.iter().fold(0.0, |sum, row| sum + row.diagonal));
                let velocities = block.velocities(nodes);
                for row in bundle.iter_mut() {
                    row.change = row.residual(&velocities, use_bias) * mass;
                }
                if let [row] = bundle
                    && row.impulse == row.bounds[usize::from(row.change > 0.0)]
                {
                    // It is only pressed against its bound.
                    row.change = 0.0;
                    continue;
                }
                block.project(rows, scheme);
                is_disturbed |= rows.iter().any(|row| row.is_disturbed_by(row.change, scheme));
                block.commit(rows, nodes);
            }
        }
        is_disturbed
    }
}
