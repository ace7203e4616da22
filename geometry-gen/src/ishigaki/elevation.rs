//! The pattern of joints on one face, seen from the front: x along it from its middle, and y up.
//!
//! Head joints are scattered about a running bond. Where one meets a bed, it draws the bed into its
//! own course, so that the stone across the bed gains a corner: a peak on top, or a dip underneath.
//! A stone gains one only where a single joint meets it, and so stays convex. Quoins gain none.

use super::mound::{Draw, Mound};
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::min;

/// The usual width of a stone, in stone sizes.
const PITCH: f32 = 1.45;
/// How far a joint's middle may be from its place in the bond, and its ends from that. In pitches.
const SHIFT: f32 = 0.22;
const LEAN: f32 = 0.08;
/// The least distance from a quoin to a joint's place in the bond, in pitches.
const CLEARANCE: f32 = 0.75;
/// The chance that every other joint is left out, to make a stone of double width.
const MERGE: f32 = 0.22;
/// The range of a quoin's lap over the one below, in stone sizes.
const LAPS: [f32; 2] = [1.4, 2.0];
/// The most that one corner slopes a bed. With one at each end, it needs a friction of 0.5.
const SLOPE: f32 = 0.25;
/// The most that a bed is drawn into a course, over that course's height.
const DRAWN: f32 = 0.32;

/// The lower or the upper bed of a course.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bed {
    Lower,
    Upper,
}

/// One course of one face. Its joints are numbered from `first` to `last`, which are the ends of
/// the two quoins. Some numbers between are left out.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub mound: &'a Mound,
    pub face: u32,
    pub number: u32,
    pub first: i32,
    pub last: i32,
    /// The x of the two quoins' ends, on each bed.
    ends: [[f32; 2]; 2],
}

impl<'a> Course<'a> {
    pub fn new(mound: &'a Mound, face: u32, number: u32) -> Self {
        let mut course = Self { mound, face, number, first: 0, last: 0, ends: [[0.0; 2]; 2] };
        let core = [number, number + 1].map(|level| mound.core(face, level));
        course.ends = [-1, 1].map(|side| {
            let lap = course.between(Draw::Lap, side, LAPS) * mound.stone_size();
            let reach = if course.has_long_quoins() { [core[1] - lap; 2] } else { core };
            reach.map(|x| side as f32 * x)
        });
        let [left, right] = course.ends.map(|[_, upper]| course.place_of(upper));
        course.first = floor(left + CLEARANCE);
        course.last = (floor(right - CLEARANCE) + 1).max(course.first + 1);
        course
    }

    /// Whether the quoins run along this face, and show only their ends on the next.
    pub fn has_long_quoins(&self) -> bool {
        (self.face + self.number).is_multiple_of(2)
    }

    /// A number from -1 to 1 that belongs to a joint, or to the stone after it.
    pub fn draw(&self, what: Draw, joint: i32) -> f32 {
        self.mound.draw(what, [self.face, self.number, joint.cast_unsigned()])
    }

    /// The same, from `low` to `high`.
    pub fn between(&self, what: Draw, joint: i32, [low, high]: [f32; 2]) -> f32 {
        low + 0.5 * (high - low) * (1.0 + self.draw(what, joint))
    }

    pub fn level(&self, bed: Bed) -> f32 {
        self.mound.level(self.number + bed as u32)
    }

    /// The next joint in the direction `step`, which is 1 or -1.
    pub fn next(&self, joint: i32, step: i32) -> i32 {
        joint + if self.has(joint + step) { step } else { 2 * step }
    }

    /// Where a joint meets a bed, along the face.
    pub fn x(&self, joint: i32, bed: Bed) -> f32 {
        if joint <= self.first || joint >= self.last {
            return self.ends[usize::from(joint >= self.last)][bed as usize];
        }
        let lean = if bed == Bed::Upper { LEAN } else { -LEAN } * self.draw(Draw::Lean, joint);
        (joint as f32 + self.stagger() + SHIFT * self.draw(Draw::Shift, joint) + lean)
            * self.pitch()
    }

    /// The corners of the stone after a joint, anticlockwise from its lower left. There are up to
    /// eight.
    pub fn outline(&self, left: i32) -> impl Iterator<Item = Vec2> + Clone + use<> {
        let [lower, upper] = [Bed::Lower, Bed::Upper].map(|bed| self.edge(left, bed));
        lower.into_iter().chain(upper.into_iter().rev()).flatten()
    }

    /// The corners along one bed of the stone after a joint, from the left.
    fn edge(&self, left: i32, bed: Bed) -> [Option<Vec2>; 4] {
        let [start, end] = [left, self.next(left, 1)].map(|joint| self.corner(joint, bed));
        let mut corners = [Some(start), None, None, Some(end)];
        if let Some((other, facing)) = self.across(bed) {
            let from = other.joint_up_to(start.x, facing).map_or(other.first, |j| other.next(j, 1));
            let to = other.joint_up_to(end.x, facing).filter(|&to| from <= to);
            // Any joints between the first and the last are level with them.
            let [first, last] = [to.and(Some(from)), to.filter(|&to| to > from)]
                .map(|joint| joint.map(|joint| other.corner(joint, facing)));
            let (after_first, before_last) = (last.unwrap_or(end), first.unwrap_or(start));
            corners[1] = first.filter(|at| at.y != start.y || at.y != after_first.y);
            corners[2] = last.filter(|at| at.y != end.y || at.y != before_last.y);
        }
        corners
    }

    /// Where a joint meets a bed.
    fn corner(&self, joint: i32, bed: Bed) -> Vec2 {
        let (what, inwards) = if bed == Bed::Lower { (Draw::Peak, 1.0) } else { (Draw::Dip, -1.0) };
        let height = self.level(Bed::Upper) - self.level(Bed::Lower);
        let most = min(SLOPE * self.room(joint, bed).unwrap_or(0.0), DRAWN * height);
        let drawn = most * self.between(what, joint, [0.4, 0.98]);
        Vec2::new(self.x(joint, bed), self.level(bed) + inwards * drawn)
    }

    /// How far a joint is from the nearer end of the stone across a bed, if it is the only joint
    /// to meet that stone, and no quoin is involved.
    fn room(&self, joint: i32, bed: Bed) -> Option<f32> {
        let (other, facing) =
            self.across(bed).filter(|_| self.first < joint && joint < self.last)?;
        let x = self.x(joint, bed);
        let left = other.joint_up_to(x, facing).filter(|&left| left < other.last)?;
        let [from, to] = [left, other.next(left, 1)].map(|end| other.x(end, facing));
        let [before, after] = [-1, 1].map(|step| self.x(self.next(joint, step), bed));
        (before <= from && to <= after).then(|| min(x - from, to - x))
    }

    /// The course on the other side of a bed, and which of its beds that is.
    fn across(&self, bed: Bed) -> Option<(Self, Bed)> {
        let (number, facing) = match bed {
            Bed::Lower => (self.number.checked_sub(1)?, Bed::Upper),
            Bed::Upper => (self.number + 1, Bed::Lower),
        };
        (number < self.mound.courses).then(|| (Self::new(self.mound, self.face, number), facing))
    }

    /// The last joint that meets a bed at `x` or before it.
    fn joint_up_to(&self, x: f32, bed: Bed) -> Option<i32> {
        let start = (floor(self.place_of(x)) + 2).max(self.first).min(self.last);
        (self.first..=start).rev().find(|&joint| self.has(joint) && self.x(joint, bed) <= x)
    }

    /// Only even joints are left out, and none that is next to a quoin.
    fn has(&self, joint: i32) -> bool {
        let may_go = joint % 2 == 0 && self.first + 1 < joint && joint < self.last - 1;
        !may_go || self.between(Draw::Merge, joint, [0.0, 1.0]) >= MERGE
    }

    /// The number of the joint whose place in the bond would be `x`.
    fn place_of(&self, x: f32) -> f32 {
        x / self.pitch() - self.stagger()
    }

    fn stagger(&self) -> f32 {
        0.5 * (self.number % 4) as f32
    }

    fn pitch(&self) -> f32 {
        PITCH * self.mound.stone_size()
    }
}

fn floor(x: f32) -> i32 {
    x as i32 - i32::from(x < (x as i32) as f32)
}
