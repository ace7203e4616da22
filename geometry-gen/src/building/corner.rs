//! How a course runs through a corner.
//!
//! In each course two opposite walls stop at the corners of the room, and the other two run on
//! through the thickness of those. The walls that run on are in the odd course of their bond, which
//! has no joint at the corner of the room, so one brick of every leaf ties the walls together.

use crate::BrickBond;
use crate::bond::{HALF, Span, THREE_QUARTERS};
use crate::wall::Section;
use ishigaki_core::math::ceil;

/// The longest brick in a corner, in quarters. A little over a whole brick, since a head gap makes
/// a 2:1 brick and its joint more than half as thick as they are long.
const LONGEST: f32 = 4.5;

/// How far the corner's bricks reach into a wall whose course would end with `last`, in quarters.
///
/// They take in a half or a three-quarter bat. A longer brick, or a lintel, gives up its end.
pub(super) fn tooth(bond: BrickBond, last: Span) -> u32 {
    match (bond.has_headers(), last.len()) {
        (true, THREE_QUARTERS) => THREE_QUARTERS,
        (true, _) => 1,
        (false, _) => HALF,
    }
}

/// One leaf's bricks in a corner, from the outside in. All is in quarters.
#[derive(Clone)]
pub(super) struct Corner {
    /// The thickness of a leaf.
    leaf: f32,
    tooth: f32,
    /// Where the next brick starts, from the corner of the room.
    at: f32,
}

impl Corner {
    pub fn new(section: Section, leaf: f32, tooth: u32) -> Self {
        Self { leaf, tooth: tooth as f32, at: -(section.leaves as f32) * leaf }
    }
}

impl Iterator for Corner {
    type Item = (f32, f32);

    fn next(&mut self) -> Option<(f32, f32)> {
        let (from, reach) = (self.at, self.at + LONGEST);
        self.at = if self.tooth <= reach {
            self.tooth
        } else if self.tooth > HALF as f32 && reach >= 1.0 {
            1.0
        } else {
            // The courses above and below show the ends of their leaves here. A joint keeps to the
            // middle of one.
            -(ceil(-reach / self.leaf - 0.5) as f32 + 0.5) * self.leaf
        };
        (from < self.tooth).then_some((from, self.at))
    }
}
