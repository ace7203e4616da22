//! The triangle of wall under each end of a roof.

use crate::bond::{BRICK, Joints, Span};
use crate::site::{Cell, Outline, Site, check_count};
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::ceil;
use ishigaki_core::{D3, Error};

/// The most and the least that a gable draws in on each side with a course, in quarter bricks.
/// Beyond them its end stones, or its apex, would be slivers.
const LONGEST_STEP: f32 = 8.0;
const SHORTEST_STEP: f32 = 0.5;
/// The least top of an end stone, in quarters, with a margin so that rounding cannot decide.
const LEAST_TOP: f32 = 0.999;

/// The two gables of a [`Building`](crate::Building). They carry on the bond of their walls, and
/// start as wide as the building is outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gables {
    courses: u32,
    raked: bool,
}

impl Gables {
    /// Triangles `courses` high. The stones at the ends of each course are cut to the slope.
    pub const fn raked(courses: u32) -> Self {
        Self { courses, raked: true }
    }

    /// Crow-stepped gables `courses` high, with a step in each course. They are all boxes.
    pub const fn stepped(courses: u32) -> Self {
        Self { courses, raked: false }
    }

    pub(super) fn are_raked(self) -> bool {
        self.raked
    }
}

/// One gable, set out. Its courses are counted from the eaves.
pub(super) struct Gable {
    pub courses: u32,
    raked: bool,
    site: Site<D3>,
    /// The length of the wall between the corners of the room, in quarters.
    whole: u32,
    /// Half its width at the eaves, in metres.
    half_base: f32,
}

/// The stone at one end of a course, or at both.
pub(super) enum Kneeler {
    Square(Cell),
    /// With y measured from its bed.
    Raked(Outline),
}

impl Gable {
    pub fn new(Gables { courses, raked }: Gables, site: Site<D3>, depth: u32, leaves: u32) -> Self {
        let half_room = 0.5 * (depth as f32 * site.pitch() - site.head_gap);
        let half_base = half_room + leaves as f32 * site.leaf();
        Self { courses, raked, site, whole: depth * BRICK, half_base }
    }

    /// It may have `most` courses, unless its width calls for more.
    pub fn check(&self, most: u32) -> Result<(), Error> {
        let half_base = self.half_base / self.site.quarter();
        let lowest = ceil(half_base / LONGEST_STEP);
        let highest = ((half_base / SHORTEST_STEP) as u32).min(most).max(lowest);
        check_count("gable courses", self.courses, lowest, highest)
    }

    /// Half the width of a course at its bed and at its top, in metres.
    fn half_widths(&self, course: u32) -> [f32; 2] {
        let (height, gauge) = (self.site.height(), self.site.gauge());
        let above = (self.courses - 1 - course) as f32 * gauge;
        let per_height = self.half_base / ((self.courses - 1) as f32 * gauge + height);
        let bed = (above + height) * per_height;
        [bed, if self.raked { above * per_height } else { bed }]
    }

    /// Metres from the middle of the wall.
    fn position(&self, x: u32) -> f32 {
        (x as f32 - 0.5 * self.whole as f32) * self.site.quarter()
    }

    /// The next brick of a course. A kneeler is made by leaving joints out, so it keeps to the bond.
    pub fn next(&self, course: u32, joints: Joints, cursor: &mut u32) -> Option<Span> {
        let (from, wall) = (*cursor, Span { from: 0, to: self.whole });
        let ([_, top], site) = (self.half_widths(course), self.site);
        let farthest = top + 0.5 * site.head_gap - LEAST_TOP * site.quarter();
        wall.contains(from).then(|| {
            *cursor = joints.next(from, wall, |x| self.position(x).abs() > farthest);
            Span { from, to: *cursor }
        })
    }

    /// The shape of `span`, if it reaches an end of its course.
    pub fn kneeler(&self, course: u32, span: Span) -> Option<Kneeler> {
        let (gap, height) = (self.site.head_gap, self.site.height());
        let (first, last) = (span.from == 0, span.to == self.whole);
        let [bed, top] = self.half_widths(course).map(|half| {
            let from = if first { -half } else { self.position(span.from) + 0.5 * gap };
            [from, if last { half } else { self.position(span.to) - 0.5 * gap }]
        });
        let middle = 0.5 * (bed[0] + bed[1]);
        (first || last).then(|| {
            if !self.raked {
                return Kneeler::Square(Cell { middle, width: bed[1] - bed[0] + gap });
            }
            let corners = [(bed[0], 0.0), (bed[1], 0.0), (top[1], height), (top[0], height)];
            let corners = corners.into_iter().map(|(x, y)| Vec2::new(x - middle, y));
            let is_apex = course + 1 == self.courses;
            Kneeler::Raked(Outline::new(
                Vec2::X * middle,
                corners.take(if is_apex { 3 } else { 4 }),
            ))
        })
    }
}
