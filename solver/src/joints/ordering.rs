//! An order in which a set's joints can be eliminated with little fill.
//!
//! Eliminating a joint couples its two bodies, and whatever they are coupled to. That costs nothing
//! if one of them is fixed or has no other joint left. So joints to the world go first, and then
//! branches from their leaves inwards, which is all of a tree (Baraff 1996).
//!
//! What remains has loops, and is swept by a *front* (Irons 1970). A body takes a *seat* in the
//! front at its first joint and leaves it at its last, and only seated bodies are coupled.

use super::graph::{Graph, NONE, Turn};
use ishigaki_core::Dim;
use ishigaki_core::joint::most_rows;

/// The most bodies in the front. The cost of a joint grows with its square.
pub(super) const SEATS: usize = 8;
/// The seat of a body that is coupled to no other.
pub(super) const NO_SEAT: u8 = SEATS as u8;
/// How many twists fit in the room of a row that a joint does not use. It is the same for every
/// storage, so that they all solve the same sets whole.
pub(super) const TWISTS_PER_ROW: usize = 5;

/// Where a joint's bodies are, as it is eliminated.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// Each body's cell in the system, or [`NONE`] if no other joint of the system moves it.
    pub cells: [u32; 2],
    pub seats: [u8; 2],
    /// The other seats that are taken, as bits.
    pub others: u8,
    /// Whether each body has joints after this one.
    pub stays: [bool; 2],
}

impl Place {
    pub const ALONE: Self =
        Self { cells: [NONE; 2], seats: [NO_SEAT; 2], others: 0, stays: [false; 2] };

    /// The twists of fill in each of the joint's rows.
    pub fn fill(&self) -> usize {
        self.others.count_ones() as usize
    }

    /// How many pairs of seats there are, up to the highest of its own.
    pub fn seat_pairs(&self) -> usize {
        let highest = usize::from(self.seats[0].max(self.seats[1])) % SEATS;
        highest * (highest + 1) / 2
    }
}

/// The state of ordering one set.
struct Front {
    /// Where the set's turns begin.
    start: usize,
    cells: u32,
    /// The slot in each seat, or [`NONE`].
    seated: [u32; SEATS],
    /// The seat that was taken last.
    newest: usize,
}

impl Front {
    fn seat_of(&self, slot: u32) -> Option<usize> {
        self.seated.iter().position(|&seated| seated == slot)
    }

    fn seat(&mut self, slot: u32) -> Option<()> {
        self.newest = self.seat_of(NONE)?;
        self.seated[self.newest] = slot;
        Some(())
    }
}

impl<D: Dim> Graph<'_, D> {
    /// Orders the set as one system. Returns `None`, part of the way, if it is too dense.
    pub fn order_set(&mut self) -> Option<()> {
        let front =
            &mut Front { start: self.order.len(), cells: 0, seated: [NONE; SEATS], newest: 0 };
        for index in 0..self.set.len() {
            let edge = self.set[index] as usize;
            if self.edges[edge].slots.into_iter().any(|slot| self.moving(slot).is_none()) {
                self.eliminate(edge, front);
            }
        }
        for index in 0..self.set.len() {
            for slot in self.edges[self.set[index] as usize].slots {
                self.prune(slot, front);
            }
        }
        let loop_edge = self.set.iter().map(|&edge| &self.edges[edge as usize]).find(|e| !e.taken);
        if let Some(edge) = loop_edge {
            front.seat(edge.slots[0])?;
            while let Some(slot) = self.next_to_seat(front) {
                front.seat(slot)?;
                self.close_loops(slot, front);
            }
        }
        self.fill_fits(front.start).then_some(())
    }

    /// Eliminates a branch, from a leaf as far as the next fork.
    fn prune(&mut self, mut slot: u32, front: &mut Front) {
        while self.moving(slot).is_some_and(|vertex| vertex.left == 1)
            && let Some(end) = self.free_end(slot)
        {
            self.eliminate(end / 2, front);
            slot = self.edges[end / 2].slots[1 - end % 2];
        }
    }

    /// A neighbour of the seated body that is nearest to leaving.
    fn next_to_seat(&mut self, front: &Front) -> Option<u32> {
        let (mut best, mut fewest) = (NONE, u32::MAX);
        for offset in 0..SEATS {
            let slot = front.seated[(front.newest + offset) % SEATS];
            if let Some(vertex) = self.moving(slot).filter(|vertex| vertex.left < fewest) {
                (best, fewest) = (slot, vertex.left);
            }
        }
        let end = self.free_end(best)?;
        Some(self.edges[end / 2].slots[1 - end % 2])
    }

    /// Eliminates the joints between a body that has just been seated and the rest of the front.
    fn close_loops(&mut self, slot: u32, front: &mut Front) {
        let mut end = self.free_end(slot).unwrap_or(NONE as usize);
        while let Some(&edge) = self.edges.get(end / 2) {
            if !edge.taken && front.seat_of(edge.slots[1 - end % 2]).is_some() {
                self.eliminate(end / 2, front);
            }
            end = edge.next[end % 2] as usize;
        }
    }

    fn eliminate(&mut self, edge: usize, front: &mut Front) {
        let mut place = Place::ALONE;
        for (seat, &slot) in front.seated.iter().enumerate() {
            place.others |= u8::from(slot != NONE) << seat;
        }
        for (side, slot) in self.edges[edge].slots.into_iter().enumerate() {
            let Some(vertex) = self.moving(slot) else { continue };
            if vertex.left == vertex.joints && vertex.joints > 1 {
                vertex.mark = front.cells;
                front.cells += 1;
            }
            vertex.left -= 1;
            (place.cells[side], place.stays[side]) = (vertex.mark, vertex.left > 0);
            if let Some(seat) = front.seat_of(slot) {
                place.seats[side] = seat as u8;
                place.others &= !(1 << seat);
                front.seated[seat] = if place.stays[side] { slot } else { NONE };
            }
        }
        let index = (self.order.len() - front.start) as u32;
        self.take(Turn { end: 2 * edge as u32, index, place, is_pin: false, is_whole: true });
    }

    /// Whether the rows that the set's joints do not use have room for its fill.
    fn fill_fits(&self, start: usize) -> bool {
        let (mut fill, mut pairs, mut spare_rows) = (0, 0, 0);
        for turn in &self.order[start..] {
            let rows = usize::from(self.edges[turn.end as usize / 2].rows);
            fill += rows * turn.place.fill();
            pairs = pairs.max(turn.place.seat_pairs());
            spare_rows += most_rows::<D>() - rows;
        }
        fill + pairs * super::twist::len::<D>() <= spare_rows * TWISTS_PER_ROW
    }
}
