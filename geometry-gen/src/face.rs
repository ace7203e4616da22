//! A straight wall seen from the front: where it is solid, and what spans its holes.

mod arched;
mod head;
mod opening;
mod ring;

pub(crate) use arched::with_voussoirs;
pub use head::ArchHead;
pub use opening::Opening;
pub(crate) use opening::Openings;

use crate::Part;
use crate::bond::{BRICK, HALF, Joints, Span};
use crate::site::{Cell, Outline, Site, check_count};
use ishigaki_core::glam::Vec2;
use ishigaki_core::{Dim, Error};
use ring::Ring;

const MAX_MERLON_COURSES: u32 = 16;

/// Merlons along the top of a wall, as many as fit, centred. If that leaves just half a brick at
/// each end, the end merlons take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Battlements {
    merlon: u32,
    crenel: u32,
    courses: u32,
}

impl Battlements {
    /// Merlons `merlon` bricks wide and one course high, with `crenel` bricks of air between them.
    pub const fn new(merlon: u32, crenel: u32) -> Self {
        Self { merlon, crenel, courses: 1 }
    }

    /// Sets the height of the merlons, which is added to that of the wall.
    pub const fn courses(mut self, courses: u32) -> Self {
        self.courses = courses;
        self
    }

    pub(crate) fn check(&self, length: u32) -> Result<(), Error> {
        check_count("merlon width", self.merlon, 1, length)?;
        check_count("crenel width", self.crenel, 1, length)?;
        check_count("merlon courses", self.courses, 1, MAX_MERLON_COURSES)
    }

    pub(crate) fn height(battlements: Option<Self>) -> u32 {
        battlements.map_or(0, |battlements| battlements.courses)
    }

    /// Whether a wall of `length` bricks has merlons at its very ends.
    pub(crate) fn reach_ends(&self, length: u32) -> bool {
        self.merlon_after(0, length).is_some_and(|merlon| merlon.from == 0)
    }

    /// The first merlon that ends after `x`, on a wall of `length` bricks.
    fn merlon_after(&self, x: u32, length: u32) -> Option<Span> {
        let period = self.merlon + self.crenel;
        let all = Span::centered((length + self.crenel) / period * period - self.crenel, length);
        let within = x.min(all.to - 1);
        let index = (within + self.crenel * BRICK).saturating_sub(all.from) / (period * BRICK);
        let from = all.from + index * period * BRICK;
        let (to, end) = (from + self.merlon * BRICK, length * BRICK);
        let to = if to + HALF == end { end } else { to };
        (x < to).then_some(Span { from: if from == HALF { 0 } else { from }, to })
    }
}

/// An opening, set out in quarter bricks and courses.
#[derive(Clone, Copy)]
pub(crate) struct Hole {
    span: Span,
    sill: u32,
    /// The course over the jambs, where the lintel lies or the arch springs.
    head: u32,
    ring: Option<Ring>,
}

impl Hole {
    pub fn new<D: Dim>(
        site: &Site<D>,
        span: Span,
        [sill, height]: [u32; 2],
        arch: Option<ArchHead>,
    ) -> Self {
        let ring = arch.map(|arch| Ring::new(arch, site, span.len() / BRICK));
        Self { span, sill, head: sill + height, ring }
    }

    /// `reach` half bricks on each side of its middle.
    fn about_middle(&self, reach: u32) -> Span {
        let middle = self.span.from + self.span.len() / 2;
        Span { from: middle - reach * HALF, to: middle + reach * HALF }
    }

    /// What it and its ring take out of a course.
    fn span_in(&self, course: u32) -> Option<Span> {
        match course.checked_sub(self.head) {
            Some(above) => Some(self.about_middle(self.ring?.reach(above)?)),
            None => (course >= self.sill).then_some(self.span),
        }
    }

    /// Whether a pier or a course fits between the two.
    fn is_clear_of(&self, other: &Self) -> bool {
        let widest =
            |hole: &Self| hole.ring.map_or(hole.span, |ring| hole.about_middle(ring.foot()));
        let top = |hole: &Self| hole.head + hole.ring.map_or(0, |ring| ring.courses());
        let precedes =
            |a: &Self, b: &Self| widest(a).to + BRICK <= widest(b).from || top(a) < b.sill;
        precedes(self, other) || precedes(other, self)
    }

    /// The wedge stones whose step starts in `course`, in a wall of `length` bricks.
    pub fn voussoirs<D: Dim>(
        self,
        site: &Site<D>,
        length: u32,
        course: u32,
    ) -> impl Iterator<Item = Outline> + use<D> {
        let Span { from, to } = self.span;
        let x = Cell::new(from as f32, to as f32, (length * BRICK) as f32, site.quarter()).middle;
        let origin = Vec2::new(x, self.head as f32 * site.gauge());
        let step = self.ring.zip(course.checked_sub(self.head));
        let stones = step.into_iter().flat_map(|(ring, above)| ring.voussoirs(above));
        stones.map(move |stone| stone.at(origin))
    }
}

pub(crate) struct Face<H> {
    pub length: u32,
    pub courses: u32,
    pub battlements: Option<Battlements>,
    pub holes: H,
}

impl<H: Iterator<Item = Hole> + Clone> Face<H> {
    /// The next brick of a course at or after `cursor`, which is moved to its end.
    pub fn next(&self, course: u32, joints: Joints, cursor: &mut u32) -> Option<(Span, Part)> {
        let solid = self.solid_after(course, *cursor)?;
        let from = solid.from.max(*cursor);
        // A lintel is made by leaving joints out, so its ends keep to the bond.
        let below = self.holes.clone().filter(|hole| hole.head == course && hole.ring.is_none());
        let below = below.map(|hole| hole.span);
        *cursor = joints.next(from, solid, |x| below.clone().any(|s| s.forbids_joint_above(x)));
        let span = Span { from, to: *cursor };
        let part = if course >= self.courses {
            Part::Merlon
        } else if below.clone().any(|hole| span.contains(hole.from + HALF)) {
            Part::Lintel
        } else {
            Part::Wall
        };
        Some((span, part))
    }

    /// The first unbroken stretch of masonry in a course that ends after `x`.
    fn solid_after(&self, course: u32, x: u32) -> Option<Span> {
        if course >= self.courses {
            let battlements = self.battlements.filter(|b| course < self.courses + b.courses)?;
            return battlements.merlon_after(x, self.length);
        }
        let mut solid = Span { from: 0, to: self.length * BRICK };
        for hole in self.holes.clone().filter_map(|hole| hole.span_in(course)) {
            if hole.from <= x {
                solid.from = solid.from.max(hole.to);
            } else {
                solid.to = solid.to.min(hole.from);
            }
        }
        (x < solid.to).then_some(solid)
    }
}
