//! Doors and windows, and whether they fit their wall.

use super::Hole;
use crate::bond::{BRICK, Span};
use crate::site::check_count;
use ishigaki_core::Error;

const MAX_OPENINGS: usize = 16;

/// A door or a window in a [`Wall`](crate::Wall) or a [`Building`](crate::Building), under a
/// lintel that bears on at least half a brick at each end.
///
/// It needs a brick of wall on each side, and a course above it for the lintel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    start: u32,
    sill: u32,
    width: u32,
    height: u32,
}

impl Opening {
    /// A door `start` bricks from the wall's −x end, `width` bricks wide and `height` courses high.
    pub const fn door(start: u32, width: u32, height: u32) -> Self {
        Self::window(start, 0, width, height)
    }

    /// Like a [`door`](Self::door), but with `sill` courses of wall under it.
    pub const fn window(start: u32, sill: u32, width: u32, height: u32) -> Self {
        Self { start, sill, width, height }
    }

    fn check(&self, length: u32, courses: u32) -> Result<(), Error> {
        check_count("opening width", self.width, 1, length - 2)?;
        check_count("opening start", self.start, 1, length - 1 - self.width)?;
        check_count("opening height", self.height, 1, courses - 1)?;
        check_count("opening sill", self.sill, 0, courses - 1 - self.height)
    }

    /// Whether a pier or a lintel fits between the two.
    fn is_clear_of(&self, other: &Self) -> bool {
        let precedes =
            |a: &Self, b: &Self| a.start + a.width < b.start || a.sill + a.height < b.sill;
        precedes(self, other) || precedes(other, self)
    }

    fn hole(&self) -> Hole {
        let span = Span { from: self.start * BRICK, to: (self.start + self.width) * BRICK };
        Hole { span, sill: self.sill, lintel: self.sill + self.height }
    }
}

/// The openings of one wall.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Openings {
    kept: [Opening; MAX_OPENINGS],
    /// How many were asked for, which may be more than were kept.
    count: usize,
}

impl Openings {
    pub const NONE: Self = Self { kept: [Opening::door(0, 0, 0); MAX_OPENINGS], count: 0 };

    pub fn push(&mut self, opening: Opening) {
        if let Some(slot) = self.kept.get_mut(self.count) {
            *slot = opening;
        }
        self.count = self.count.saturating_add(1);
    }

    fn all(&self) -> &[Opening] {
        self.kept.get(..self.count).unwrap_or_default()
    }

    /// The least length and courses of a wall that is to have them.
    pub fn least_wall(&self) -> Result<(u32, u32), Error> {
        check_count("openings", self.count as u32, 0, MAX_OPENINGS as u32)?;
        Ok(if self.count == 0 { (1, 1) } else { (3, 2) })
    }

    /// The wall is no smaller than [`least_wall`](Self::least_wall).
    pub fn check(&self, length: u32, courses: u32) -> Result<(), Error> {
        for (index, opening) in self.all().iter().enumerate() {
            opening.check(length, courses)?;
            if !self.all().iter().take(index).all(|other| other.is_clear_of(opening)) {
                let remedy = "leave a brick between them, or a course for the lower one's lintel";
                return Err(Error::unsupported("two openings meet", remedy));
            }
        }
        Ok(())
    }

    pub fn holes(&self) -> impl Iterator<Item = Hole> + Clone {
        self.all().iter().map(Opening::hole)
    }
}
