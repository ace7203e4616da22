//! Where a parallelogram overlaps a rectangle, as at most four well-spread points.

use super::four::Four;
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::{max, min};

/// Patches less steep than this count as level, so that noise does not pick their deepest point.
const LEVEL: Vec2 = Vec2::new(0.003, 0.002);
/// A later candidate must be this much better than an earlier one, so that ties do not flicker.
const CLEARLY_BETTER: f32 = 1.02;

// The corners of the square from −1 to 1, in order round it.
const CORNERS_X: Four = Four([-1.0, 1.0, 1.0, -1.0]);
const CORNERS_Y: Four = Four([-1.0, -1.0, 1.0, 1.0]);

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

/// Points of an overlap. Features 0 to 3 are the corners of the incident face, 4 to 7 and 8 to 11
/// the places where its sides enter and leave the reference face, 12 to 15 that face's corners.
pub struct Patch {
    pub x: Four,
    pub y: Four,
    pub features: [u8; 4],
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
        let inside_x = x.upper(self.low.x).lower(self.high.x);
        let inside_y = y.upper(self.low.y).lower(self.high.y);
        let pushed = (inside_x - x).abs().upper((inside_y - y).abs()).greatest();
        let twist = min(u.x.abs() + v.y.abs(), u.y.abs() + v.x.abs());
        let sides = (inside_x.next() - inside_x).abs().upper((inside_y.next() - inside_y).abs());
        let shortest = -(sides * -1.0).greatest();
        if min(pushed, twist) <= self.tolerance && shortest > 2.0 * self.tolerance {
            return Patch { x: inside_x, y: inside_y, features: [0, 1, 2, 3], len: 4 };
        }
        self.clip(x, y)
    }

    /// Lists every corner of the overlap, and keeps the best.
    #[inline(always)]
    fn clip(&self, x: Four, y: Four) -> Patch {
        // Cut all four sides to the rectangle at once (Liang and Barsky).
        let (step_x, step_y) = (x.next() - x, y.next() - y);
        let slab = |from: Four, step: Four, low: f32, high: f32| {
            let rate = Four::from(-1.0) / step.map(|s| if s.abs() < 1e-20 { 1e-20 } else { s });
            let (a, b) = ((from - low) * rate, (from - high) * rate);
            (a.lower(b), a.upper(b))
        };
        let (enter_x, leave_x) = slab(x, step_x, self.low.x, self.high.x);
        let (enter_y, leave_y) = slab(y, step_y, self.low.y, self.high.y);
        let (enter, leave) = (enter_x.upper(enter_y).upper(0.0), leave_x.lower(leave_y).lower(1.0));

        // A corner of the rectangle counts if it is between both pairs of sides. The hair of slack
        // keeps a corner that lies exactly on a side from being missed by both tests.
        let corner_x = Four([self.low.x, self.high.x, self.high.x, self.low.x]);
        let corner_y = Four([self.low.y, self.low.y, self.high.y, self.high.y]);
        let off = |arm: Vec2| {
            ((corner_x - self.middle.x) * arm.y - (corner_y - self.middle.y) * arm.x).abs()
        };
        let outside = off(self.arms[0]).upper(off(self.arms[1]));
        let limit = self.arms[0].perp_dot(self.arms[1]).abs() * 1.0001;

        let (enter_x, enter_y) = (x + step_x * enter, y + step_y * enter);
        let (leave_x, leave_y) = (x + step_x * leave, y + step_y * leave);
        let mut found = Corners { at: [Vec2::ZERO; 16], features: [0; 16], len: 0 };
        for i in 0..4 {
            found.add(outside.0[i] <= limit, corner_x.0[i], corner_y.0[i], 12 + i);
        }
        for i in 0..4 {
            let (meets, cut) = (enter.0[i] <= leave.0[i], usize::from(enter.0[i] > 0.0));
            found.add(meets, enter_x.0[i], enter_y.0[i], 4 * cut + i);
            found.add(meets & (leave.0[i] < 1.0), leave_x.0[i], leave_y.0[i], 8 + i);
        }
        found.best_four(self.slope, self.tolerance)
    }
}

/// The corners of an overlap; some may coincide.
struct Corners {
    at: [Vec2; 16],
    features: [u8; 16],
    len: usize,
}

impl Corners {
    /// Always writes, and counts only what is `wanted`: that needs no branch.
    #[inline(always)]
    fn add(&mut self, wanted: bool, x: f32, y: f32, feature: usize) {
        self.at[self.len % 16] = Vec2::new(x, y);
        self.features[self.len % 16] = feature as u8;
        self.len += usize::from(wanted);
    }

    /// The corner with the best score, and that score. A rival must beat `bar` of the best so far.
    #[inline(always)]
    fn best(&self, score: impl Fn(Vec2) -> f32, bar: impl Fn(f32) -> f32) -> (usize, f32) {
        let (mut best, mut top) = (0, f32::MIN);
        for (index, &point) in self.at.iter().enumerate().take(self.len) {
            let score = score(point);
            (best, top) = if score > top { (index, bar(score)) } else { (best, top) };
        }
        (best % 16, top)
    }

    /// The deepest corner, the one farthest from it, then the two that add most area.
    #[inline(always)]
    fn best_four(&self, slope: Vec2, tolerance: f32) -> Patch {
        let clearly = |score: f32| score * CLEARLY_BETTER;
        let (first, _) = self.best(|p| p.dot(LEVEL - slope), |score| score + 0.01 * tolerance);
        let a = self.at[first];
        let (second, square) = self.best(|p| (p - a).length_squared(), clearly);
        let b = self.at[second];
        let (third, area) = self.best(|p| (b - a).perp_dot(p - a).abs(), clearly);
        let c = self.at[third];
        let (b, c) = if (b - a).perp_dot(c - a) < 0.0 { (c, b) } else { (b, c) };
        let beyond = |p: Vec2| {
            let (pa, pb, pc) = (p - a, p - b, p - c);
            max(max(pa.perp_dot(b - a), pb.perp_dot(c - b)), max(pc.perp_dot(a - c), 0.0))
        };
        let (fourth, more_area) = self.best(beyond, clearly);

        // A point earns its place by standing `tolerance` clear of those before it.
        let least = tolerance * tolerance;
        let earned = |area: f32| usize::from(area * area > least * square);
        let len = match self.len {
            0 => 0,
            _ if square <= least => 1,
            _ => 2 + earned(area) * (1 + earned(more_area)),
        };
        let chosen = [first, second, third, fourth];
        Patch {
            x: Four(chosen.map(|index| self.at[index].x)),
            y: Four(chosen.map(|index| self.at[index].y)),
            features: chosen.map(|index| self.features[index]),
            len,
        }
    }
}
