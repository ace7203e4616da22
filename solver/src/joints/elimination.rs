//! Solving a system's equations, `(J M⁻¹ Jᵀ + compliance) λ = residual`, exactly.
//!
//! The matrix is never formed. The rows are imposed one after another, and each makes the bodies
//! harder to move. If `W` is their inverse mass, given that all rows so far hold, then a row `j` has
//!
//! ```text
//! the response  u = W jᵀ        the pivot  s = j u + compliance        and leaves  W − u uᵀ / s.
//! ```
//!
//! That is `L D Lᵀ`, with the pivots in `D` and `j u / s` in `L`. `W` is kept only for bodies that
//! have joints to come. In a tree it is one matrix for each, the inverse of Featherstone's
//! articulated inertia. Bodies in the [front](super::ordering) are also coupled to each other.

use super::blocks::Block;
use super::graph::NONE;
use super::nodes::Nodes;
use super::ordering::{NO_SEAT, SEATS};
use super::row::SolverRow;
use super::system::{System, cell_len, matrix_len};
use super::twist::{self, Pair, add_outer, add_product, add_scaled, nth, nth_mut};
use ishigaki_core::Dim;
use ishigaki_core::lanes::prefetch;
use ishigaki_core::math::{Vector, max, recip_or_zero};

/// How far ahead the rows of later systems are fetched into the cache.
const PREFETCH_BYTES: usize = 8192;

/// A cell's `W`.
#[inline(always)]
fn inverse_mass<D: Dim>(cells: &mut [f32], cell: u32) -> &mut [f32] {
    &mut cells[cell as usize * cell_len::<D>()..][..matrix_len::<D>()]
}

/// What a cell carries from one joint to the next: a velocity forwards, and an impulse backwards.
#[inline(always)]
fn carried<D: Dim>(cells: &mut [f32], cell: u32) -> &mut [f32] {
    &mut cells[cell as usize * cell_len::<D>() + matrix_len::<D>()..][..twist::len::<D>()]
}

/// The part of `W` that gives the velocity in the `high` seat for an impulse in the `low` one.
#[inline(always)]
fn coupling<D: Dim>(couplings: &mut [f32], high: usize, low: usize) -> &mut [f32] {
    &mut couplings[(high * (high - 1) / 2 + low) * matrix_len::<D>()..][..matrix_len::<D>()]
}

/// Which cell is in each seat. Any body of the front has a joint before this one and a joint after,
/// so the list can be kept in either direction.
struct Seating([u32; SEATS + 1]);

impl Seating {
    /// Seats a block's bodies, and lists the seats and cells of the rest of the front.
    #[inline(always)]
    fn others<D: Dim>(&mut self, block: &Block<D>) -> impl Iterator<Item = (usize, u32)> + Clone {
        for (seat, cell) in block.place.seats.into_iter().zip(block.place.cells) {
            self.0[usize::from(seat)] = cell;
        }
        let (cells, mut bits) = (&self.0, block.place.others);
        core::iter::from_fn(move || {
            let seat = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some((seat, cells[seat]))
        })
    }
}

impl<D: Dim> System<'_, D> {
    /// Finds each row's response and pivot. Rows that are held are left out.
    pub fn factorize(&mut self, nodes: &Nodes<'_, D>) {
        for (cell, &body) in (0..).zip(self.bodies) {
            nodes.get(body).write_inverse_mass(inverse_mass::<D>(self.cells, cell));
        }
        let mut seating = Seating([NONE; SEATS + 1]);
        for block in self.blocks.iter() {
            let rows = &mut self.rows[block.rows()];
            respond(block, rows, self.cells, nodes);
            if block.place.seats[0] == NO_SEAT {
                find_pivots(rows, |_, _, _| {});
            } else {
                let fill = &mut self.fill[block.fill()];
                let front = Front { block, others: seating.others(block) };
                front.eliminate(rows, fill, self.cells, self.couplings);
            }
            for side in (0..2).filter(|&side| block.place.stays[side]) {
                let matrix = inverse_mass::<D>(self.cells, block.place.cells[side]);
                for row in rows.iter().filter(|row| !row.is_held) {
                    let response = row.response.side(side);
                    add_outer::<D>(matrix, response, response, -row.inverse_pivot);
                }
            }
        }
    }

    /// Forward and back substitution. It sets each row's `change` to what cancels every residual.
    pub fn substitute(&mut self, nodes: &Nodes<'_, D>, use_bias: bool) {
        for (cell, &body) in (0..).zip(self.bodies) {
            let velocity = nodes.velocity(body);
            twist::write::<D>(
                carried::<D>(self.cells, cell),
                velocity.linear(),
                velocity.angular(),
            );
        }
        // Forwards, each row finds the impulse that it needs if the rows after it do nothing.
        let mut seating = Seating([NONE; SEATS + 1]);
        for block in self.blocks.iter() {
            let mut velocities = block.velocities(nodes);
            load(&mut velocities, block, self.cells);
            let rows = &mut self.rows[block.rows()];
            for row in rows
                .iter_mut()
                .inspect(|row| prefetch(&raw const **row, PREFETCH_BYTES))
                .filter(|row| !row.is_held)
            {
                row.change = row.residual(&velocities, use_bias) * row.inverse_pivot;
                velocities.add_scaled(&row.response, row.change);
            }
            store(&velocities, block, self.cells);
            for (other, (_, cell)) in seating.others(block).enumerate() {
                let velocity = carried::<D>(self.cells, cell);
                for (index, row) in rows.iter().enumerate() {
                    add_scaled(velocity, block.fill_at(self.fill, index, other), row.change);
                }
            }
        }
        // Backwards, it gives way to the impulses of those rows.
        (0..self.bodies.len() as u32).for_each(|cell| carried::<D>(self.cells, cell).fill(0.0));
        for block in self.blocks.iter().rev() {
            let rows = &mut self.rows[block.rows()];
            for (other, (_, cell)) in seating.others(block).enumerate() {
                let impulse = carried::<D>(self.cells, cell);
                for (index, row) in rows.iter_mut().enumerate() {
                    let speed = twist::dot(block.fill_at(self.fill, index, other), impulse);
                    row.change -= speed * row.inverse_pivot;
                }
            }
            let mut impulses = Pair::zero();
            load(&mut impulses, block, self.cells);
            for row in rows.iter_mut().rev().filter(|row| !row.is_held) {
                row.change -= row.response.dot(&impulses) * row.inverse_pivot;
                impulses.add_scaled(&row.jacobian, row.change);
            }
            store(&impulses, block, self.cells);
        }
    }
}

#[inline(always)]
fn load<D: Dim>(pair: &mut Pair<D>, block: &Block<D>, cells: &mut [f32]) {
    for side in 0..2 {
        if block.place.cells[side] != NONE {
            pair.side_mut(side).copy_from_slice(carried::<D>(cells, block.place.cells[side]));
        }
    }
}

#[inline(always)]
fn store<D: Dim>(pair: &Pair<D>, block: &Block<D>, cells: &mut [f32]) {
    for side in 0..2 {
        if block.place.cells[side] != NONE {
            carried::<D>(cells, block.place.cells[side]).copy_from_slice(pair.side(side));
        }
    }
}

/// Sets the rows' responses to those of the two bodies, as the joints before have left each.
fn respond<D: Dim>(
    block: &Block<D>,
    rows: &mut [SolverRow<D>],
    cells: &mut [f32],
    nodes: &Nodes<'_, D>,
) {
    for side in 0..2 {
        let (cell, node) = (block.place.cells[side], nodes.get(block.bodies[side]));
        for row in rows.iter_mut().filter(|row| !row.is_held) {
            let SolverRow { jacobian, response, .. } = row;
            if cell == NONE {
                let linear = jacobian.linear(side) * node.inverse_mass;
                response.set(side, linear, node.spin(jacobian.angular(side)));
            } else {
                response.set(side, D::Vector::ZERO, D::Angular::ZERO);
                let matrix = inverse_mass::<D>(cells, cell);
                add_product::<D>(response.side_mut(side), matrix, jacobian.side(side));
            }
        }
    }
}

/// Imposes one joint's rows on each other. `mix(row, earlier, scale)` is told of each multiple of an
/// earlier row's response that is added to a row's.
#[inline(always)]
fn find_pivots<D: Dim>(rows: &mut [SolverRow<D>], mut mix: impl FnMut(usize, usize, f32)) {
    for index in 0..rows.len() {
        let (above, [row, ..]) = rows.split_at_mut(index) else { break };
        row.inverse_pivot = 0.0;
        if row.is_held {
            continue;
        }
        let mut response = row.response;
        for (earlier, other) in above.iter().enumerate().filter(|(_, other)| !other.is_held) {
            let scale = -other.response.dot(&row.jacobian) * other.inverse_pivot;
            response.add_scaled(&other.response, scale);
            mix(index, earlier, scale);
        }
        let pivot = max(response.dot(&row.jacobian), 0.0) + row.compliance + row.regularization;
        (row.response, row.inverse_pivot) = (response, recip_or_zero(pivot));
    }
}

/// A joint whose bodies are seated, and the seats and cells of the other bodies that are.
struct Front<'a, D: Dim, Others> {
    block: &'a Block<D>,
    others: Others,
}

impl<D: Dim, Others: Iterator<Item = (usize, u32)> + Clone> Front<'_, D, Others> {
    /// All the seats that are taken: the joint's two, and then the others.
    fn seats(&self) -> impl Iterator<Item = (usize, usize)> {
        let own = self.block.place.seats.map(usize::from);
        own.into_iter().chain(self.others.clone().map(|(seat, _)| seat)).enumerate()
    }

    fn stays(&self, member: usize) -> bool {
        self.block.place.stays.get(member) != Some(&false)
    }

    fn eliminate(
        &self,
        rows: &mut [SolverRow<D>],
        fill: &mut [f32],
        cells: &mut [f32],
        couplings: &mut [f32],
    ) {
        let width = self.block.place.fill();
        fill.fill(0.0);
        self.respond(rows, fill, couplings);
        let stride = width * twist::len::<D>();
        find_pivots(rows, |index, earlier, scale| {
            let (above, own) = fill.split_at_mut(index * stride);
            add_scaled(&mut own[..stride], &above[earlier * stride..], scale);
        });
        for (other, (_, cell)) in self.others.clone().enumerate() {
            for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_held) {
                let response = nth::<D>(fill, index * width + other);
                let matrix = inverse_mass::<D>(cells, cell);
                add_outer::<D>(matrix, response, response, -row.inverse_pivot);
            }
        }
        self.couple(rows, fill, couplings);
    }

    /// Adds to the responses what reaches each seated body from an impulse on another.
    fn respond(&self, rows: &mut [SolverRow<D>], fill: &mut [f32], couplings: &mut [f32]) {
        let width = self.block.place.fill();
        for (side, from) in self.seats().take(2) {
            for (member, to) in self.seats().filter(|&(_, to)| to != from) {
                let matrix = coupling::<D>(couplings, to.max(from), to.min(from));
                for (index, row) in rows.iter_mut().enumerate().filter(|(_, row)| !row.is_held) {
                    let response = match member.checked_sub(2) {
                        Some(other) => nth_mut::<D>(fill, index * width + other),
                        None => row.response.side_mut(member),
                    };
                    if to > from {
                        add_product::<D>(response, matrix, row.jacobian.side(side));
                    } else {
                        twist::add_transposed_product::<D>(
                            response,
                            matrix,
                            row.jacobian.side(side),
                        );
                    }
                }
            }
        }
    }

    /// Updates the couplings of the bodies that stay, and clears those of any that leave.
    fn couple(&self, rows: &[SolverRow<D>], fill: &[f32], couplings: &mut [f32]) {
        let width = self.block.place.fill();
        for (left, high) in self.seats() {
            for (right, low) in self.seats().filter(|&(_, low)| low < high) {
                let matrix = coupling::<D>(couplings, high, low);
                if !self.stays(left) || !self.stays(right) {
                    matrix.fill(0.0);
                    continue;
                }
                for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_held) {
                    let response = |member: usize| match member.checked_sub(2) {
                        Some(other) => nth::<D>(fill, index * width + other),
                        None => row.response.side(member),
                    };
                    add_outer::<D>(matrix, response(left), response(right), -row.inverse_pivot);
                }
            }
        }
    }
}
