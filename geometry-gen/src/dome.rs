//! Corbelled domes that stand by their weight alone.
//!
//! Every course has the same number of stones, each as deep as the tower's wall and cut to the
//! width that its ring leaves. By symmetry each stone carries one stone's worth of every course
//! above it, so the dome stands if one such wedge does: at each bed joint, the centre of mass of
//! all that is above must lie on both stones. That counts on neither friction nor hoop thrust.

use crate::Part;
use crate::ring::{Ring, tan};
use crate::site::Site;
use core::f32::consts::{PI, SQRT_2};
use ishigaki_core::D3;
use ishigaki_core::math::{max, min};

/// How far inside the edge of a bed its load must fall, as a share of the stone's size.
const MARGIN: f32 = 0.15;
/// How much of the top stones' depth the capstone covers.
const CAPSTONE_BEARING: f32 = 0.75;
/// The greatest depth of a stone, over its ring's apothem. A much deeper one would have its middle
/// over a gap in the course below.
const MAX_DEPTH: f32 = 0.75;
/// Steps of the search for the greatest overhang, which find it to 1/65,536 of the apothem.
const BISECTIONS: u32 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Dome {
    /// The tower's innermost ring, on which the dome starts.
    springing: Ring,
    courses: u32,
    capped: bool,
    depth: f32,
    head_gap: f32,
    /// How far the top course is set in from the springing, in metres.
    overhang: f32,
}

impl Dome {
    /// The dome that closes in the most while it still stands.
    pub fn new(site: &Site<D3>, outer: Ring, inner: Ring, courses: u32, capped: bool) -> Self {
        let depth = min(outer.apothem + outer.depth - inner.apothem, MAX_DEPTH * inner.apothem);
        let head_gap = site.head_gap;
        let mut dome = Self { springing: inner, courses, capped, depth, head_gap, overhang: 0.0 };
        let mut step = inner.apothem;
        for _ in 0..BISECTIONS {
            step *= 0.5;
            let candidate = Self { overhang: dome.overhang + step, ..dome };
            if candidate.stands() {
                dome = candidate;
            }
        }
        dome
    }

    pub fn height(&self) -> u32 {
        self.courses + u32::from(self.capped)
    }

    /// The stones `level` courses above the springing. The capstone is a ring of one, on the axis.
    pub fn course(&self, level: u32) -> Ring {
        if level <= self.courses {
            return self.ring(level);
        }
        let side = self.capstone_side();
        Ring { count: 1, apothem: -0.5 * side, width: side, depth: side, part: Part::Capstone }
    }

    /// The ring `level` courses above the springing. The profile is a parabola: steep at the foot,
    /// where the load is greatest.
    fn ring(&self, level: u32) -> Ring {
        let rise = level as f32 / self.courses as f32;
        let apothem = self.springing.apothem - self.overhang * rise * rise;
        let count = self.springing.count;
        let width = 2.0 * apothem * tan(PI / count as f32) - self.head_gap;
        Ring { count, apothem, width, depth: self.depth, part: Part::Dome }
    }

    /// The side of the square capstone; 0 if there is none.
    fn capstone_side(&self) -> f32 {
        let half = self.ring(self.courses).apothem + CAPSTONE_BEARING * self.depth;
        if self.capped { 2.0 * half } else { 0.0 }
    }

    /// The greatest distance of any stone from the axis.
    pub fn reach(&self) -> f32 {
        max(self.ring(1).reach(), self.capstone_side() / SQRT_2)
    }

    fn stands(&self) -> bool {
        let count = self.springing.count as f32;
        // All courses are equally high, so area in plan stands for weight.
        let mut weight = self.capstone_side() * self.capstone_side() / count;
        let mut moment = weight * self.ring(self.courses).radius();
        // The load passes to the two stones below, a quarter of a stone's angle to either side.
        let spread = tan(0.5 * PI / count);
        (1..=self.courses).rev().all(|level| {
            let (stone, below) = (self.ring(level), self.ring(level - 1));
            weight += stone.width * stone.depth;
            moment += stone.width * stone.depth * stone.radius();
            let thrust = moment / weight;
            thrust >= below.apothem + MARGIN * self.depth
                && thrust * spread <= (1.0 - MARGIN) * 0.5 * stone.width
        })
    }
}
