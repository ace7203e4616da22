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
    /// Bundles that are pressed against their bound, which it turns towards the pull.
    Pressed,
    /// Rows and bundles that are pulled off their bound.
    Released,
    /// The same, without bundles. One that slips along its bound could be released again and again.
    ReleasedRows,
    /// All that have a bound.
    Bounded,
}

impl Pass {
    #[inline(always)]
    fn considers<D: Dim>(self, block: &Block<D>, row: &SolverRow<D>) -> bool {
        let is_single = row.bundle == 0;
        match self {
            Self::Pressed => row.is_at_bound && !is_single,
            Self::Released => row.is_at_bound,
            Self::ReleasedRows => row.is_at_bound && (is_single || !row.is_bounded()),
            Self::Bounded => row.is_bounded() || block.caps.covers(row),
        }
    }

    /// Whether to go on with a row or a bundle, given the `change` that it wants.
    fn takes<D: Dim>(self, bundle: &[SolverRow<D>]) -> bool {
        let is_pressed = match bundle {
            [row] if row.is_bounded() => {
                let bound = row.bounds[usize::from(row.change > 0.0)];
                (row.impulse - bound).abs() <= (1.0 - AT_BOUND) * row.impulse.abs()
            }
            _ => bundle.iter().fold(0.0, |sum, row| sum + row.impulse * row.change) >= 0.0,
        };
        self == Self::Bounded || is_pressed == (self == Self::Pressed)
    }
}

impl<D: Dim> System<'_, D> {
    pub fn solve(&mut self, nodes: &mut Nodes<'_, D>, use_bias: bool, scheme: &Scheme) {
        self.gauss_seidel(Pass::Pressed, nodes, use_bias, scheme);
        for attempt in 0..=MAX_ATTEMPTS {
            // In the end, settle for Gauss-Seidel on every row with a bound, and solve the rest.
            let is_last = attempt == MAX_ATTEMPTS;
            if is_last {
                self.gauss_seidel(Pass::Bounded, nodes, use_bias, scheme);
            }
            if self.hold(if is_last { Pass::Bounded } else { Pass::Released }) {
                self.factorize(nodes);
            }
            self.substitute(nodes, use_bias);
            let is_bold = attempt < BOLD_ATTEMPTS;
            let arrived = self.advance(is_bold, nodes, scheme);
            let pass = if is_bold { Pass::Released } else { Pass::ReleasedRows };
            if is_last || arrived && !self.gauss_seidel(pass, nodes, use_bias, scheme) {
                return;
            }
        }
    }

    /// Holds the rows that `pass` considers. Returns whether the system must be factorised.
    fn hold(&mut self, pass: Pass) -> bool {
        let mut is_stale = !core::mem::replace(self.is_factorized, true);
        for block in self.blocks.iter() {
            for row in &mut self.rows[block.rows()] {
                let is_held = pass.considers(block, row);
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
            while let Some(first) =
                (next..rows.len()).find(|&index| pass.considers(block, &rows[index]))
            {
                let Some(bundle) = rows[first..].chunk_by_mut(are_bundled).next() else { break };
                next = first + bundle.len();
                let velocities = block.velocities(nodes);
                // A bundle's rows share one effective mass, so that it turns towards the pull.
                let mass = recip_or_zero(bundle.iter().fold(0.0, |sum, row| sum + row.diagonal));
                for row in bundle.iter_mut() {
                    row.change = row.residual(&velocities, use_bias) * mass;
                }
                if !pass.takes(bundle) {
                    bundle.iter_mut().for_each(|row| row.change = 0.0);
                    continue;
                }
                // A cap is shared by all the joint's rows.
                let rows = if block.caps.exist() { &mut *rows } else { &mut rows[first..next] };
                block.project(rows, scheme);
                is_disturbed |= rows.iter().any(|row| row.is_disturbed_by(row.change, scheme));
                block.commit(rows, nodes);
            }
        }
        is_disturbed
    }
}
