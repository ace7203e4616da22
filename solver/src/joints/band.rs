//! Solving a path of any joints exactly, within the bounds on its impulses.
//!
//! A row is coupled only to those of its own joint and the two beside it, so the equations form a
//! band, which `L D Lᵀ` factorises in linear time. Bounds are met by an active-set method: rows at
//! a bound sit out; the rest move towards their solution until one of them reaches a bound; and a
//! Gauss-Seidel pass brings back any row that would rather leave its bound.

use super::blocks::Block;
use super::line::Line;
use super::nodes::Nodes;
use ishigaki_core::Dim;
use ishigaki_core::joint::PerRow;
use ishigaki_core::math::{clamp, max, min, recip_or_zero, sqrt};

/// How often one sweep may change its mind about which rows are at their bounds.
const ATTEMPTS: usize = 4;

pub(super) fn solve<D: Dim>(path: &mut [Block<D>], nodes: &mut Nodes<'_, D>, pushing: bool) {
    for attempt in 0..=ATTEMPTS {
        // In the end, settle for Gauss-Seidel on the bounded rows, and solve the rest round them.
        let last = attempt == ATTEMPTS;
        if last {
            relax(path, nodes, pushing, true);
        }
        if last || !path.iter().all(|block| block.factorised) {
            factorise(path, nodes, last);
        }
        substitute(path, nodes, pushing);
        let arrived = advance(path, nodes);
        if last || arrived && !relax(path, nodes, pushing, false) {
            return;
        }
    }
}

/// The lines of the joint before `index`, and the joint at it.
fn neighbours<D: Dim>(path: &mut [Block<D>], index: usize) -> (&mut [Line<D>], &mut Block<D>) {
    let (before, rest) = path.split_at_mut(index);
    (before.last_mut().map(Block::lines_mut).unwrap_or_default(), &mut rest[0])
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}

/// Finds `L` and `D`. A line that sits out gets no mass, which strikes it from the equations.
fn factorise<D: Dim>(path: &mut [Block<D>], nodes: &Nodes<'_, D>, without_bounded: bool) {
    for index in 0..path.len() {
        let (before, block) = neighbours(path, index);
        let ([a, b], slipping) = (block.bodies.map(|body| nodes.get(body)), block.slipping);
        block.factorised = !without_bounded;
        let lines = block.lines_mut();
        for row in 0..lines.len() {
            let (above, [line, ..]) = lines.split_at_mut(row) else { break };
            let responses = [line.grips[0].response(a), line.grips[1].response(b)];
            // This row of `L D`.
            let (mut outer, mut inner) =
                (PerRow::<D, f32>::filled(0.0), PerRow::<D, f32>::filled(0.0));
            for (column, other) in before.iter().enumerate() {
                outer[column] =
                    other.grips[1].speed(&responses[0]) - dot(&outer[..column], &other.lower[1]);
                line.lower[0][column] = outer[column] * other.mass;
            }
            let outer = &outer[..before.len()];
            for (column, other) in above.iter().enumerate() {
                let entry =
                    other.grips[0].speed(&responses[0]) + other.grips[1].speed(&responses[1]);
                inner[column] =
                    entry - dot(outer, &other.lower[0]) - dot(&inner[..column], &other.lower[1]);
                line.lower[1][column] = inner[column] * other.mass;
            }
            let pivot =
                line.response - dot(outer, &line.lower[0]) - dot(&inner[..row], &line.lower[1]);
            let sits_out = line.is_at_bound(slipping) || without_bounded && line.is_bounded();
            line.mass = if sits_out { 0.0 } else { recip_or_zero(max(pivot, 0.0) + line.give) };
        }
    }
}

/// Finds the steps that would make up every shortfall: down the path, then back.
fn substitute<D: Dim>(path: &mut [Block<D>], nodes: &Nodes<'_, D>, pushing: bool) {
    for index in 0..path.len() {
        let (before, block) = neighbours(path, index);
        let velocities = block.bodies.map(|body| nodes.velocity(body));
        let lines = block.lines_mut();
        for row in 0..lines.len() {
            let (above, [line, ..]) = lines.split_at_mut(row) else { break };
            line.step = line.shortfall(&velocities, pushing);
            for (others, lower) in [&*before, above].into_iter().zip(&line.lower) {
                others
                    .iter()
                    .zip(lower.iter())
                    .for_each(|(other, entry)| line.step -= entry * other.step);
            }
        }
    }
    path.iter_mut().flat_map(Block::lines_mut).for_each(|line| line.step *= line.mass);
    for index in (0..path.len()).rev() {
        let (before, block) = neighbours(path, index);
        let mut lines = block.lines_mut();
        while let [above @ .., line] = lines {
            for (others, lower) in [&mut *before, &mut *above].into_iter().zip(&line.lower) {
                others
                    .iter_mut()
                    .zip(lower.iter())
                    .for_each(|(other, entry)| other.step -= entry * line.step);
            }
            lines = above;
        }
    }
}

/// The share of its step that takes a line to a bound.
fn reach<D: Dim>(line: &Line<D>) -> f32 {
    let bound = line.bounds[usize::from(line.step > 0.0)];
    if line.step == 0.0 { f32::INFINITY } else { (bound - line.impulse) / line.step }
}

/// The share of their steps that takes a joint's capped lines to the cap, if the whole would.
fn reach_of_cap<D: Dim>(block: &Block<D>) -> f32 {
    let square = block.capped_sum(|line| line.step * line.step);
    let outward = block.capped_sum(|line| line.step * line.impulse);
    let spare = block.cap * block.cap - block.capped_sum(|line| line.impulse * line.impulse);
    if square == 0.0 || square + 2.0 * outward < spare {
        return 1.0;
    }
    let middle = outward / square;
    sqrt(middle * middle + max(spare, 0.0) / square) - middle
}

/// Takes the steps, all by the same share, as far as the bounds allow. Returns if that is all.
fn advance<D: Dim>(path: &mut [Block<D>], nodes: &mut Nodes<'_, D>) -> bool {
    let share = path.iter().fold(1.0, |share, block| {
        block
            .lines()
            .iter()
            .fold(min(reach_of_cap(block), share), |share, line| min(reach(line), share))
    });
    for block in path {
        for line in block.lines_mut() {
            let stops = reach(line) <= share;
            let bound = line.bounds[usize::from(line.step > 0.0)];
            line.step *= share;
            line.impulse = if stops { bound } else { line.impulse + line.step };
        }
        block.enforce_cap();
        block.apply(nodes, |line| line.step);
        block.factorised &= share == 1.0;
    }
    share == 1.0
}

/// One Gauss-Seidel pass over the lines at a bound, or over `all` that have one. Returns whether
/// any left its bound.
fn relax<D: Dim>(
    path: &mut [Block<D>],
    nodes: &mut Nodes<'_, D>,
    pushing: bool,
    all: bool,
) -> bool {
    let mut released = false;
    for block in path {
        let slipping = block.slipping;
        let chosen = |line: &Line<D>| line.is_at_bound(slipping) || all && line.is_bounded();
        if !block.lines().iter().any(chosen) {
            continue;
        }
        // A joint's lines move at once, each by its share. Capped ones all take the same mass, or
        // the force would not slip in the direction of the pull.
        let velocities = block.bodies.map(|body| nodes.velocity(body));
        let count = block.lines().iter().filter(|line| chosen(line)).count() as f32;
        let mean = block.capped_sum(|line| line.response) / block.capped_sum(|_| 1.0);
        for line in block.lines_mut() {
            line.step = line.impulse;
            if chosen(line) {
                let mass = recip_or_zero(count * if line.capped { mean } else { line.response });
                let wanted = line.impulse + line.shortfall(&velocities, pushing) * mass;
                line.impulse = clamp(wanted, line.bounds[0], line.bounds[1]);
            }
        }
        block.enforce_cap();
        let (slipping, mut changed) = (block.slipping, false);
        for line in block.lines_mut() {
            line.step = line.impulse - line.step;
            changed |= line.response > 0.0 && line.is_at_bound(slipping) != (line.mass == 0.0);
        }
        block.apply(nodes, |line| line.step);
        block.factorised &= !changed;
        released |= changed;
    }
    released
}
