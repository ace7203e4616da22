//! The stones of an arch in a wall.
//!
//! The back of the ring is a staircase that follows a circle. Its treads lie on the beds of the wall
//! and its risers on half bricks, so the wall meets it as it meets a jamb. A radial joint runs to
//! each inner corner of the staircase, which leaves every stone convex.
//!
//! The origin is midway between the tops of the jambs, and only the right half is set out. Angles
//! are taken at the centre of its arc, up from the horizontal.

use super::ArchHead;
use crate::site::{Outline, Site};
use core::f32::consts::PI;
use ishigaki_core::Dim;
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::{atan2, ceil, max, min, sin_cos, sqrt};

/// The usual width of a soffit, over the depth of the ring.
const SOFFIT: f32 = 0.5;
/// The least slope of a keystone's sides, in radians. If the ring spreads by `d`, the keystone sinks
/// by `d / (2 tan slope)`.
const LEAST_TAPER: f32 = 0.15;
/// The widest joint between two stones, in half bricks. It leaves most of the narrowest.
const WIDEST_JOINT: f32 = 0.08;
/// A joint that would pass this near an outer corner, in stones, runs to it and leaves no splinter.
const NEAR_CORNER: f32 = 0.2;

/// The depth of the ring over `width` bricks, in half bricks: about a twelfth of a wide span.
pub(super) fn ring_depth(width: u32) -> u32 {
    1 + (width + 3) / 6
}

#[derive(Clone, Copy)]
pub(crate) struct Ring {
    /// The centre and the radius of the intrados.
    center: Vec2,
    radius: f32,
    is_pointed: bool,
    /// In bricks.
    width: u32,
    half_brick: f32,
    gauge: f32,
    head_gap: f32,
    bed_gap: f32,
}

/// A corner of the staircase.
#[derive(Clone, Copy)]
struct Corner {
    /// Half bricks from the middle, and courses from the springing.
    reach: u32,
    course: u32,
    /// Of the joint that runs to it.
    angle: f32,
}

/// The stones from one inner corner to the next, or to the crown, where the reach is 0.
#[derive(Clone, Copy)]
struct Step {
    foot: Corner,
    top: Corner,
}

impl Ring {
    pub fn new<D: Dim>(head: ArchHead, site: &Site<D>, width: u32) -> Self {
        let (half_brick, gauge) = (0.5 * site.pitch(), site.gauge());
        let half = width as f32 * half_brick + 0.5 * site.head_gap;
        let rise = head.rise(2.0 * half, gauge);
        // The centre is as far from the springing as from the crown. It lies on the springing line
        // of a pointed arch, and under the crown of any other.
        let is_pointed = matches!(head, ArchHead::Pointed { .. });
        let excess = 0.5 * (rise - half) * (rise + half);
        let (center, radius) = if is_pointed {
            (Vec2::new(-excess / half, 0.0), half + excess / half)
        } else {
            (Vec2::new(0.0, excess / rise), rise - excess / rise)
        };
        let Site { head_gap, bed_gap, .. } = *site;
        Self { center, radius, is_pointed, width, half_brick, gauge, head_gap, bed_gap }
    }

    /// The courses that it takes up.
    pub fn courses(&self) -> u32 {
        self.first_course_within(0)
    }

    /// The half bricks that it takes up on each side of the middle, at its foot.
    pub fn foot(&self) -> u32 {
        self.width + ring_depth(self.width)
    }

    /// The same in any `course`, counted from the springing; `None` above the ring.
    pub fn reach(&self, course: u32) -> Option<u32> {
        let mut steps = (course < self.courses()).then(|| self.steps())?;
        steps.find(|step| course < step.top.course).map(|step| step.foot.reach)
    }

    /// The stones of the step that starts in `course`, if one does, in pairs from the bottom.
    pub fn voussoirs(self, course: u32) -> impl Iterator<Item = Outline> {
        let step = self.steps().find(|step| step.foot.course == course);
        step.into_iter().flat_map(move |step| {
            let pairs = (step.top.angle - step.foot.angle) / self.angles()[2];
            let pairs = ((pairs + 0.5) as u32).max(1);
            let has_keystone = step.top.reach == 0 && !self.is_pointed;
            (0..2 * pairs + u32::from(has_keystone)).map(move |index| {
                let right = self.voussoir(step, pairs, index / 2);
                if index % 2 == 0 { right } else { right.mirrored() }
            })
        })
    }

    fn depth(&self) -> f32 {
        ring_depth(self.width) as f32 * self.half_brick - self.head_gap
    }

    /// The first course in which the extrados, to the nearest half brick, is within `reach`.
    fn first_course_within(&self, reach: u32) -> u32 {
        let x = (reach as f32 + 0.5) * self.half_brick - self.center.x;
        let outer = self.radius + self.depth();
        let y = self.center.y + sqrt(max((outer - x) * (outer + x), 0.0));
        ceil((y + self.bed_gap) / self.gauge)
    }

    /// The end of a stone that reaches so far, and lies just under `course`.
    fn point(&self, reach: u32, course: u32) -> Vec2 {
        let x = reach as f32 * self.half_brick - 0.5 * self.head_gap;
        Vec2::new(x, course as f32 * self.gauge - self.bed_gap)
    }

    fn angle(&self, point: Vec2) -> f32 {
        atan2(point.y - self.center.y, point.x - self.center.x)
    }

    /// The angles of the springing and of the crown, which is the point or else the side of the
    /// keystone, and the usual angle of a stone.
    fn angles(&self) -> [f32; 3] {
        let Vec2 { x, y } = -self.center;
        let other_side = |side: f32| sqrt((self.radius - side) * (self.radius + side));
        let (springing, top) = (atan2(y, other_side(y)), atan2(other_side(x), x));
        let soffit = SOFFIT * max(self.depth(), 2.0 * self.half_brick);
        let stone = min(soffit / self.radius, 0.4 * (top - springing));
        [springing, if self.is_pointed { top } else { top - max(0.5 * stone, LEAST_TAPER) }, stone]
    }

    /// The staircase, from the bottom. It leaves out the corners that would make a stone less than
    /// half as wide as usual.
    fn steps(self) -> impl Iterator<Item = Step> {
        let [springing, crown, stone] = self.angles();
        let mut foot = Corner { reach: self.foot(), course: 0, angle: springing };
        (0..self.foot()).rev().filter_map(move |reach| {
            let course = self.first_course_within(reach);
            let mut top = Corner { reach, course, angle: crown };
            if reach > 0 {
                top.angle = self.angle(self.point(reach, course));
                let room = min(top.angle - foot.angle, crown - top.angle);
                if room < 0.5 * stone || course == self.first_course_within(reach - 1) {
                    return None;
                }
            }
            Some(Step { foot: core::mem::replace(&mut foot, top), top })
        })
    }

    /// The stone `rank` above the foot of a step of so many `stones`, or the keystone after them.
    fn voussoir(&self, Step { foot, top }: Step, stones: u32, rank: u32) -> Outline {
        let back = self.point(foot.reach, top.course);
        let (stone, to_back) = ((top.angle - foot.angle) / stones as f32, self.angle(back));
        let joint = |rank: u32| match foot.angle + rank as f32 * stone {
            _ if rank == 0 => foot.angle,
            _ if rank == stones => top.angle,
            angle if (angle - to_back).abs() < NEAR_CORNER * stone => to_back,
            angle => angle,
        };
        let upper = if rank == stones { PI - top.angle } else { joint(rank + 1) };
        let [lower, upper] = [joint(rank), upper].map(|angle| {
            let (sin, cos) = sin_cos(angle);
            Vec2::new(cos, sin)
        });
        let [from, to] = [lower, upper].map(|radial| self.center + radial * self.radius);

        // The joints of an arch are beds: it is they that bear.
        let half_gap = 0.5 * min(self.bed_gap, WIDEST_JOINT * self.half_brick);
        let block = [(-back.x, 0.0), (back.x, 0.0), (back.x, back.y), (-back.x, back.y)];
        let stone = Outline::new(Vec2::ZERO, block.map(Vec2::from)).clipped(from, lower + upper);
        let is_apex = self.is_pointed && rank + 1 == stones && top.reach == 0;
        let inwards = if is_apex { Vec2::X } else { -upper.perp() };
        let stone = stone.clipped(to + inwards * half_gap, inwards);
        // The lowest lies flat on the wall, and is its own skewback.
        let is_springer = foot.course == 0 && rank == 0;
        if is_springer {
            stone
        } else {
            stone.clipped(from + lower.perp() * half_gap, lower.perp())
        }
    }
}
