//! Clipping and manifold reduction: where a parallelogram overlaps a rectangle, as at most four
//! well-spread points.

use crate::four::{Four, WORST_SCORE, argmax};
use crate::ordered::sign;
use ishigaki_core::glam::{Vec2, Vec4, Vec4Swizzles};
use ishigaki_core::math::min;

/// Patches less steep than this count as level: they start from an outlying corner, not from
/// whichever one noise makes the deepest.
const LEVEL: f32 = 0.005;
/// The first corner with this share of the top score wins, so that ties do not flicker.
const TIE_RATIO: f32 = 0.98;
/// The same for depths, which may be zero: they tie within this share of the tolerance.
const DEPTH_TIE: f32 = 0.01;
/// Stands in for a side's extent of zero, so that clipping never divides by it.
const TINY_STEP: f32 = 1e-20;
/// Enlarges the incident face a little, so that a corner exactly on one of its sides is not lost to
/// rounding by both the clipping and the test for being inside.
const INSIDE_SLACK: f32 = 1.0001;

// The corners of the square from −1 to 1, in order round it.
const CORNERS_X: Vec4 = Vec4::new(-1.0, 1.0, 1.0, -1.0);
const CORNERS_Y: Vec4 = Vec4::new(-1.0, -1.0, 1.0, 1.0);

/// The incident face, seen from straight above the reference face.
pub struct Overlap {
    /// The reference face's least and greatest corners.
    pub low: Vec2,
    pub high: Vec2,
    /// The incident face is `middle ± arms[0] ± arms[1]`.
    pub middle: Vec2,
    pub arms: [Vec2; 2],
    /// How fast the gap between the faces grows along x and y.
    pub slope: Vec2,
    pub tolerance: f32,
}

/// Points of an overlap. Features 0 to 3 are where the sides of the incident face begin or enter
/// the reference face, 4 to 7 where they leave it, and 8 to 11 the corners of the reference face.
pub struct Patch {
    pub x: Vec4,
    pub y: Vec4,
    pub features: [usize; 4],
    pub len: usize,
}

impl Overlap {
    #[inline(always)]
    pub fn patch(&self) -> Patch {
        let [u, v] = self.arms;
        let x = CORNERS_X * u.x + CORNERS_Y * v.x + self.middle.x;
        let y = CORNERS_X * u.y + CORNERS_Y * v.y + self.middle.y;

        // If the incident face lies within the other, or square to it as in a wall, its corners
        // need only be pushed inside. They keep their ids however the flush sides jitter.
        let inside_x = x.upper(Vec4::splat(self.low.x)).lower(Vec4::splat(self.high.x));
        let inside_y = y.upper(Vec4::splat(self.low.y)).lower(Vec4::splat(self.high.y));
        let pushed = (inside_x - x).abs().upper((inside_y - y).abs()).greatest().x;
        let twist = min(u.x.abs() + v.y.abs(), u.y.abs() + v.x.abs());
        let sides = (inside_x.yzwx() - inside_x).abs().upper((inside_y.yzwx() - inside_y).abs());
        let distinct = sides.cmpgt(Vec4::splat(2.0 * self.tolerance)).all();
        if distinct & (min(pushed, twist) <= self.tolerance) {
            return Patch { x: inside_x, y: inside_y, features: [0, 1, 2, 3], len: 4 };
        }

        // The pushed corners still tell roughly where the overlap is, and how wide.
        let center = Vec2::new(inside_x.x + inside_x.z, inside_y.x + inside_y.z) * 0.5;
        let outlying = LEVEL / (sides.greatest().x + self.tolerance);
        let corners = self.corners(x, y);
        let depth =
            |x: Vec4, y: Vec4| (x * x + y * y) * outlying - x * self.slope.x - y * self.slope.y;
        let (first, _) =
            argmax(corners.scores(center, depth), |top| top - DEPTH_TIE * self.tolerance);
        corners.spread_from(first, self.tolerance)
    }

    /// Every corner of the overlap, given those of the incident face.
    #[inline(always)]
    fn corners(&self, x: Vec4, y: Vec4) -> Corners {
        // Cut all four sides to the rectangle at once (Liang and Barsky).
        let (step_x, step_y) = (x.yzwx() - x, y.yzwx() - y);
        let slab = |from: Vec4, step: Vec4, low: f32, high: f32| {
            let rate = Vec4::NEG_ONE / step.abs().upper(Vec4::splat(TINY_STEP)).copysign(step);
            let (a, b) = ((from - low) * rate, (from - high) * rate);
            (a.lower(b), a.upper(b))
        };
        let (enter_x, leave_x) = slab(x, step_x, self.low.x, self.high.x);
        let (enter_y, leave_y) = slab(y, step_y, self.low.y, self.high.y);
        let enter = enter_x.upper(enter_y).upper(Vec4::ZERO);
        let leave = leave_x.lower(leave_y).lower(Vec4::ONE);
        let meets = enter.cmple(leave);
        let (enter, leave) = (enter.lower(Vec4::ONE), leave.upper(Vec4::ZERO));

        // A corner of the rectangle counts if it is between both pairs of sides.
        let corner_x = Vec4::new(self.low.x, self.high.x, self.high.x, self.low.x);
        let corner_y = Vec4::new(self.low.y, self.low.y, self.high.y, self.high.y);
        let off = |arm| area(corner_x - self.middle.x, corner_y - self.middle.y, arm).abs();
        let limit = self.arms[0].perp_dot(self.arms[1]).abs() * INSIDE_SLACK;
        let covered = off(self.arms[0]).upper(off(self.arms[1])).cmple(Vec4::splat(limit));

        let penalty = |real| Vec4::select(real, Vec4::ZERO, Vec4::splat(WORST_SCORE));
        Corners {
            x: [x + step_x * enter, x + step_x * leave, corner_x],
            y: [y + step_y * enter, y + step_y * leave, corner_y],
            penalty: [penalty(meets), penalty(meets & leave.cmplt(Vec4::ONE)), penalty(covered)],
        }
    }
}

/// Twice the area of the triangles that four points make with `side`; positive on its right.
#[inline(always)]
fn area(x: Vec4, y: Vec4, side: Vec2) -> Vec4 {
    x * side.y - y * side.x
}

/// The twelve features that may be corners of an overlap. Those that are not carry a penalty, so
/// choosing among them takes no branch.
struct Corners {
    x: [Vec4; 3],
    y: [Vec4; 3],
    penalty: [Vec4; 3],
}

impl Corners {
    #[inline(always)]
    fn at(&self, feature: usize) -> Vec2 {
        let row = (feature / 4).min(2);
        Vec2::new(self.x[row].lane(feature), self.y[row].lane(feature))
    }

    /// Scores each corner by its x and y from `origin`.
    #[inline(always)]
    fn scores(&self, origin: Vec2, score: impl Fn(Vec4, Vec4) -> Vec4) -> [Vec4; 3] {
        let row = |i: usize| score(self.x[i] - origin.x, self.y[i] - origin.y) + self.penalty[i];
        [row(0), row(1), row(2)]
    }

    /// The corner `first`, the one farthest from it, then the two that add most area.
    #[inline(always)]
    fn spread_from(&self, first: usize, tolerance: f32) -> Patch {
        let (a, threshold) = (self.at(first), |top: Vec4| top * TIE_RATIO);
        let (second, square) = argmax(self.scores(a, |x, y| x * x + y * y), threshold);
        let b = self.at(second);
        let (third, triangle) = argmax(self.scores(a, |x, y| area(x, y, b - a).abs()), threshold);
        let c = self.at(third);
        // The fourth adds a triangle outside one of the three sides.
        let winding = (b - a).perp_dot(c - a);
        let [ab, bc, ca] = [b - a, c - b, a - c].map(|side| side * sign(winding));
        let outside =
            |x, y| area(x, y, ab).upper(area(x, y, ca)).upper(area(x, y, bc) - winding.abs());
        let (fourth, extra) = argmax(self.scores(a, outside), threshold);
        let d = self.at(fourth);

        // A point is kept only if it is `tolerance` clear of those before it. A side of the
        // triangle may be twice as long as its base, so the fourth needs twice the area.
        let least = tolerance * tolerance;
        let is_kept = |area: f32| usize::from(area * area.abs() > least * square);
        let after_first =
            usize::from(square > least) * (1 + is_kept(triangle) * (1 + is_kept(0.5 * extra)));
        Patch {
            x: Vec4::new(a.x, b.x, c.x, d.x),
            y: Vec4::new(a.y, b.y, c.y, d.y),
            features: [first, second, third, fourth],
            len: usize::from(square >= 0.0) + after_first,
        }
    }
}
