//! Solving a path of any joints exactly, within the bounds on its impulses.
//!
//! A row is coupled only to those of its own joint and the two beside it, so `J M⁻¹ Jᵀ` is a band
//! matrix, which `L D Lᵀ` factorises in linear time. Bounds are met by an active-set method: rows
//! at a bound are held there; the rest move towards their solution until one of them reaches a
//! bound; and a Gauss-Seidel pass releases any held row that is pulled off its bound.

use super::blocks::Block;
use super::nodes::Nodes;
use super::row::SolverRow;
use ishigaki_core::Dim;
use ishigaki_core::joint::PerRow;
use ishigaki_core::math::{clamp, max, min, recip_or_zero, sqrt};

/// How often one sweep may change which rows are held at their bounds. Each change costs a
/// factorisation.
const MAX_ACTIVE_SET_CHANGES: usize = 4;

pub(super) fn solve<D: Dim>(path: &mut [Block<D>], nodes: &mut Nodes<'_, D>, use_bias: bool) {
    for attempt in 0..=MAX_ACTIVE_SET_CHANGES {
        // On the last attempt, use Gauss-Seidel on every bounded row, and solve the rest with those
        // held.
        let last = attempt == MAX_ACTIVE_SET_CHANGES;
        if last {
            gauss_seidel(path, nodes, use_bias, true);
        }
        if last || !path.iter().all(|block| block.factorized) {
            factorize(path, nodes, last);
        }
        substitute(path, nodes, use_bias);
        let arrived = advance(path, nodes);
        if last || arrived && !gauss_seidel(path, nodes, use_bias, false) {
            return;
        }
    }
}

/// The rows of the joint before `index`, and the joint at it.
fn neighbors<D: Dim>(path: &mut [Block<D>], index: usize) -> (&mut [SolverRow<D>], &mut Block<D>) {
    let (before, rest) = path.split_at_mut(index);
    (before.last_mut().map(Block::rows_mut).unwrap_or_default(), &mut rest[0])
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}

/// Finds `L` and `D`. A held row gets a zero in `D⁻¹`, which removes it from the equations.
fn factorize<D: Dim>(path: &mut [Block<D>], nodes: &Nodes<'_, D>, without_bounded: bool) {
    for index in 0..path.len() {
        let (before, block) = neighbors(path, index);
        let ([a, b], slipping) = (block.bodies.map(|body| nodes.get(body)), block.slipping);
        block.factorized = !without_bounded;
        let rows = block.rows_mut();
        for i in 0..rows.len() {
            let (above, [row, ..]) = rows.split_at_mut(i) else { break };
            let responses = [row.jacobians[0].response(a), row.jacobians[1].response(b)];
            // This row of `L D`.
            let (mut outer, mut inner) =
                (PerRow::<D, f32>::filled(0.0), PerRow::<D, f32>::filled(0.0));
            for (column, other) in before.iter().enumerate() {
                outer[column] = other.jacobians[1].speed(&responses[0])
                    - dot(&outer[..column], &other.lower[1]);
                row.lower[0][column] = outer[column] * other.inverse_pivot;
            }
            let outer = &outer[..before.len()];
            for (column, other) in above.iter().enumerate() {
                let entry = other.jacobians[0].speed(&responses[0])
                    + other.jacobians[1].speed(&responses[1]);
                inner[column] =
                    entry - dot(outer, &other.lower[0]) - dot(&inner[..column], &other.lower[1]);
                row.lower[1][column] = inner[column] * other.inverse_pivot;
            }
            let pivot = row.inverse_effective_mass
                - dot(outer, &row.lower[0])
                - dot(&inner[..i], &row.lower[1]);
            let is_held = row.is_at_bound(slipping) || without_bounded && row.is_bounded();
            row.inverse_pivot =
                if is_held { 0.0 } else { recip_or_zero(max(pivot, 0.0) + row.regularization) };
        }
    }
}

/// Forward and back substitution: finds the changes of impulse that cancel every residual.
fn substitute<D: Dim>(path: &mut [Block<D>], nodes: &Nodes<'_, D>, use_bias: bool) {
    for index in 0..path.len() {
        let (before, block) = neighbors(path, index);
        let velocities = block.bodies.map(|body| nodes.velocity(body));
        let rows = block.rows_mut();
        for i in 0..rows.len() {
            let (above, [row, ..]) = rows.split_at_mut(i) else { break };
            row.delta = row.residual(&velocities, use_bias);
            for (others, lower) in [&*before, above].into_iter().zip(&row.lower) {
                others
                    .iter()
                    .zip(lower.iter())
                    .for_each(|(other, entry)| row.delta -= entry * other.delta);
            }
        }
    }
    path.iter_mut().flat_map(Block::rows_mut).for_each(|row| row.delta *= row.inverse_pivot);
    for index in (0..path.len()).rev() {
        let (before, block) = neighbors(path, index);
        let mut rows = block.rows_mut();
        while let [above @ .., row] = rows {
            for (others, lower) in [&mut *before, &mut *above].into_iter().zip(&row.lower) {
                others
                    .iter_mut()
                    .zip(lower.iter())
                    .for_each(|(other, entry)| other.delta -= entry * row.delta);
            }
            rows = above;
        }
    }
}

/// The share of its `delta` that takes a row to a bound.
fn share_to_bound<D: Dim>(row: &SolverRow<D>) -> f32 {
    let bound = row.bounds[usize::from(row.delta > 0.0)];
    if row.delta == 0.0 { f32::INFINITY } else { (bound - row.impulse) / row.delta }
}

/// The share of their `delta` that takes a joint's capped rows to the cap, or 1 if they stay within
/// it. It is the positive root of `|impulse + share × delta|² = cap²`.
fn share_to_cap<D: Dim>(block: &Block<D>) -> f32 {
    let square = block.capped_sum(|row| row.delta * row.delta);
    let outward = block.capped_sum(|row| row.delta * row.impulse);
    let spare = block.cap * block.cap - block.capped_sum(|row| row.impulse * row.impulse);
    if square == 0.0 || square + 2.0 * outward < spare {
        return 1.0;
    }
    let middle = outward / square;
    sqrt(middle * middle + max(spare, 0.0) / square) - middle
}

/// Applies the same share of every `delta`, as much as the bounds allow. Returns whether that was
/// the whole.
fn advance<D: Dim>(path: &mut [Block<D>], nodes: &mut Nodes<'_, D>) -> bool {
    let share = path.iter().fold(1.0, |share, block| {
        block
            .rows()
            .iter()
            .fold(min(share_to_cap(block), share), |share, row| min(share_to_bound(row), share))
    });
    for block in path {
        for row in block.rows_mut() {
            let stops = share_to_bound(row) <= share;
            let bound = row.bounds[usize::from(row.delta > 0.0)];
            row.delta *= share;
            row.impulse = if stops { bound } else { row.impulse + row.delta };
        }
        block.enforce_cap();
        block.apply(nodes, |row| row.delta);
        block.factorized &= share == 1.0;
    }
    share == 1.0
}

/// One Gauss-Seidel pass over the rows at a bound, or over `all` that have one. Returns whether
/// any left its bound.
fn gauss_seidel<D: Dim>(
    path: &mut [Block<D>],
    nodes: &mut Nodes<'_, D>,
    use_bias: bool,
    all: bool,
) -> bool {
    let mut released = false;
    for block in path {
        let slipping = block.slipping;
        let chosen = |row: &SolverRow<D>| row.is_at_bound(slipping) || all && row.is_bounded();
        if !block.rows().iter().any(chosen) {
            continue;
        }
        // A joint's rows are updated together, as in Jacobi's method, so each takes `1 / count` of
        // its correction. Capped ones share one effective mass, so that the joint slips along the
        // pull.
        let velocities = block.bodies.map(|body| nodes.velocity(body));
        let count = block.rows().iter().filter(|row| chosen(row)).count() as f32;
        let mean = block.capped_sum(|row| row.inverse_effective_mass) / block.capped_sum(|_| 1.0);
        for row in block.rows_mut() {
            row.delta = row.impulse;
            if chosen(row) {
                let mass = recip_or_zero(
                    count * if row.capped { mean } else { row.inverse_effective_mass },
                );
                let wanted = row.impulse + row.residual(&velocities, use_bias) * mass;
                row.impulse = clamp(wanted, row.bounds[0], row.bounds[1]);
            }
        }
        block.enforce_cap();
        let (slipping, mut changed) = (block.slipping, false);
        for row in block.rows_mut() {
            row.delta = row.impulse - row.delta;
            changed |= row.inverse_effective_mass > 0.0
                && row.is_at_bound(slipping) != (row.inverse_pivot == 0.0);
        }
        block.apply(nodes, |row| row.delta);
        block.factorized &= !changed;
        released |= changed;
    }
    released
}
