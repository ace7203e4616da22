//! A wall seen from its end: its leaves, and the bricks that run through more than one.

use crate::bond::{HALF, Span};
use crate::site::{Cell, Site, check_count};
use crate::{BrickBond, Part};
use ishigaki_core::{Dim, Error};

const MAX_LEAVES: u32 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Section {
    pub bond: BrickBond,
    pub leaves: u32,
}

impl Section {
    /// Unless told otherwise, a wall is as thick as its headers are deep.
    pub fn new<D: Dim>(bond: BrickBond, leaves: Option<u32>) -> Self {
        let usual = if D::AXES == 3 && bond.has_headers() { 2 } else { 1 };
        Self { bond, leaves: leaves.unwrap_or(usual) }
    }

    pub fn check(self, what: &'static str) -> Result<(), Error> {
        check_count(what, self.leaves, 1, MAX_LEAVES)
    }

    /// The `depth` leaves from `leaf` on, measured from the middle of the wall.
    pub fn through<D: Dim>(self, site: &Site<D>, leaf: u32, depth: u32) -> Cell {
        Cell::new(leaf as f32, (leaf + depth) as f32, self.leaves as f32, site.leaf())
    }

    pub fn whole<D: Dim>(self, site: &Site<D>) -> Cell {
        self.through(site, 0, self.leaves)
    }

    /// The leaves taken by the brick that shows `span` in `leaf`; `None` if it starts in another.
    pub fn cell<D: Dim>(
        self,
        site: &Site<D>,
        span: Span,
        part: Part,
        course: u32,
        leaf: u32,
    ) -> Option<Cell> {
        let depth = match part {
            Part::Lintel if leaf == 0 => self.leaves,
            Part::Lintel => 0,
            _ if self.bond.has_headers() && span.len() == HALF => self.header_depth(course, leaf),
            _ => 1,
        };
        (depth > 0).then(|| self.through(site, leaf, depth))
    }

    /// How many leaves a header that starts in `leaf` runs through; 0 if another header is there.
    fn header_depth(self, course: u32, leaf: u32) -> u32 {
        // With three leaves or more, the pairing shifts as the wall rises, to tie them all
        // together.
        let shifted = self.leaves > 2 && course / 2 % 2 == 1;
        if (leaf % 2 == 1) == shifted { 2.min(self.leaves - leaf) } else { u32::from(leaf == 0) }
    }
}
