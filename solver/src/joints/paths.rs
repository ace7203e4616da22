//! Splitting a set of joints into paths.
//!
//! In a path each joint shares one moving body with the next, and no moving body comes twice. So
//! an impulse at one joint is felt only at its two neighbours, and the equations are tridiagonal.

use super::graph::{Graph, NONE, Turn};
use super::ordering::Place;
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;

/// How many of a body's joints are tried as the next in a path, so that a hub costs linear time.
const MAX_CHOICES: usize = 6;
/// A path of this many joints only goes straight on at a junction. Otherwise it would wind through
/// the whole of a net, and leave no work for the other lanes.
const LONG_PATH: usize = 32;
/// The squared cosine of the sharpest turn, 60°, that counts as straight on.
const STRAIGHT_COS_SQUARED: f32 = 0.25;

impl<D: Dim> Graph<'_, D> {
    /// Orders the path through `seed` as a system. If `is_whole`, that is all of its set.
    pub fn take_path(&mut self, seed: usize, is_whole: bool) {
        let start = self.order.len();
        self.grow_path(seed, is_whole);
        self.number_path(start);
    }

    fn grow_path(&mut self, seed: usize, is_whole: bool) {
        let (start, edge) = (self.order.len(), self.edges[seed]);
        let turn = |end| Turn { end, index: 0, place: Place::ALONE, is_pin: false, is_whole };
        for slot in edge.slots {
            if let Some(vertex) = self.moving(slot) {
                vertex.mark = seed as u32;
            }
        }
        self.take(turn(2 * seed as u32));
        // Turn the path round and grow it from the seed's first body; then from its second.
        for side in 0..2 {
            self.order[start..].reverse();
            self.order[start..].iter_mut().for_each(|turn| turn.end ^= 1);
            let (mut slot, mut arm) = (edge.slots[side], edge.arms[side]);
            while let Some(end) = self.next_in_path(slot, arm, seed as u32, start) {
                let next = &self.edges[end / 2];
                (slot, arm) = (next.slots[1 - end % 2], next.arms[1 - end % 2]);
                self.take(turn(end as u32));
            }
        }
    }

    /// Gives each joint of the path from `start` its index, and each body within it a cell.
    fn number_path(&mut self, start: usize) {
        let path = &mut self.order[start..];
        let is_pin = path.iter().all(|turn| self.edges[turn.end as usize / 2].is_pivot);
        let last = path.len() as u32 - 1;
        for (turn, index) in path.iter_mut().zip(0u32..) {
            let (entry, exit) = (turn.end as usize % 2, 1 - turn.end as usize % 2);
            (turn.index, turn.is_pin) = (index, is_pin);
            turn.place.cells[entry] = index.checked_sub(1).unwrap_or(NONE);
            if index < last {
                (turn.place.cells[exit], turn.place.stays[exit]) = (index, true);
            }
        }
    }

    /// The end by which `path`, having come to the body in `slot` at `arm`, goes on most nearly
    /// straight. Tension is carried along straight lines, so those are the joints to solve together.
    fn next_in_path(
        &mut self,
        slot: u32,
        arm: D::Vector,
        path: u32,
        start: usize,
    ) -> Option<usize> {
        let vertex = self.moving(slot)?;
        vertex.mark = path;
        let is_junction = vertex.joints > 2;
        let mut end = self.free_end(slot)?;
        let (mut best, mut least_bend) = (None, f32::INFINITY);
        for _ in 0..MAX_CHOICES {
            let Some(&edge) = self.edges.get(end / 2) else { break };
            let beyond = self.moving(edge.slots[1 - end % 2]);
            let closes_loop = beyond.is_some_and(|vertex| vertex.mark == path);
            let bend = arm.dot(edge.arms[end % 2]);
            if !edge.taken && !closes_loop && bend < least_bend {
                (best, least_bend) = (Some(end), bend);
            }
            end = edge.next[end % 2] as usize;
        }
        // The two arms point opposite ways if the path goes straight through, so `bend` is
        // negative.
        best.filter(|end| {
            let squares = arm.length_squared() * self.edges[end / 2].arms[end % 2].length_squared();
            !is_junction
                || self.order.len() - start < LONG_PATH
                || least_bend * least_bend.abs() <= -STRAIGHT_COS_SQUARED * squares
        })
    }
}
