//! Cuts a simple polygon into convex pieces, along diagonals from its reflex corners.
//!
//! The corners are linked in rings. A cut doubles its two ends, and makes one ring two.

use super::lattice::{Lattice, Point, cross, dot, minus};
use ishigaki_core::glam::Vec2;
use ishigaki_core::{Error, Flaw};

/// A corner: the index of its point, and the corners before and after it.
pub type Corner = [u32; 3];
const POINT: usize = 0;
const BEFORE: usize = 1;
const AFTER: usize = 2;

/// A diagonal that leaves a reflex corner at one of its ends counts as this many times as long,
/// squared, since that corner needs another.
const UNFINISHED: i64 = 9;

pub const NO_AREA: Error = Error::unsupported(
    "the outline has no area",
    "pass at least three corners that are not in line",
);

/// Twice the area of a triangle; positive if it goes anticlockwise.
fn area(a: Point, b: Point, c: Point) -> i64 {
    cross(minus(b, a), minus(c, a))[2]
}

/// Whether two segments share a point.
fn meet([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let straddles = |x: i64, y: i64| x.signum() * y.signum() <= 0;
    let overlap = |i: usize| a[i].min(b[i]) <= c[i].max(d[i]) && c[i].min(d[i]) <= a[i].max(b[i]);
    overlap(0)
        && overlap(1)
        && straddles(area(a, b, c), area(a, b, d))
        && straddles(area(c, d, a), area(c, d, b))
}

pub struct Rings<'a> {
    points: &'a [Vec2],
    lattice: Lattice<Vec2>,
    /// Room for five for each point.
    corners: &'a mut [Corner],
    pub len: usize,
}

impl<'a> Rings<'a> {
    /// One anticlockwise ring of `points`, without those that repeat or are in line.
    pub fn new(points: &'a [Vec2], corners: &'a mut [Corner]) -> Result<Self, Error> {
        let lattice = Lattice::over(points.iter().copied()).ok_or(NO_AREA)?;
        let mut rings = Self { points, lattice, corners, len: 0 };
        for index in 0..points.len() {
            (rings.corners[rings.len][POINT], rings.len) = (index as u32, rings.len + 1);
            while rings.len >= 3 && rings.is_straight(rings.len - 2) {
                rings.remove(rings.len - 2);
            }
        }
        while let Some(corner) =
            [0, rings.len - 1].into_iter().find(|&at| rings.len >= 3 && rings.is_straight(at))
        {
            rings.remove(corner);
        }
        let len = rings.len;
        if len < 3 {
            return Err(NO_AREA);
        }
        for first in 0..len {
            let edge = |from: usize| [rings.at(from), rings.at((from + 1) % len)];
            if (first + 2..len - usize::from(first == 0))
                .any(|other| meet(edge(first), edge(other)))
            {
                return Err(Error::bad_element(
                    "points",
                    rings.corners[first][POINT] as usize,
                    Flaw::CrossesItself,
                ));
            }
        }
        if (2..len).map(|last| area(rings.at(0), rings.at(last - 1), rings.at(last))).sum::<i64>()
            < 0
        {
            rings.corners[..len].reverse();
        }
        // Starting from the least point makes the pieces the same wherever the outline was begun.
        let least = (0..len).min_by_key(|&corner| rings.at(corner)).unwrap_or(0);
        rings.corners[..len].rotate_left(least);
        (0..len).for_each(|corner| rings.link(corner, (corner + 1) % len));
        Ok(rings)
    }

    fn at(&self, corner: usize) -> Point {
        self.lattice.round(self.points[self.corners[corner][POINT] as usize])
    }

    /// While the corners are still in order, whether one is in line with its neighbours.
    fn is_straight(&self, corner: usize) -> bool {
        area(
            self.at((corner + self.len - 1) % self.len),
            self.at(corner),
            self.at((corner + 1) % self.len),
        ) == 0
    }

    fn remove(&mut self, corner: usize) {
        self.corners.copy_within(corner + 1..self.len, corner);
        self.len -= 1;
    }

    fn link(&mut self, from: usize, to: usize) {
        (self.corners[from][AFTER], self.corners[to][BEFORE]) = (to as u32, from as u32);
    }

    fn neighbors(&self, corner: usize) -> [usize; 2] {
        [BEFORE, AFTER].map(|way| self.corners[corner][way] as usize)
    }

    /// Twice the areas that a point makes with the edges into and out of a corner.
    fn sides(&self, corner: usize, point: Point) -> [i64; 2] {
        let [before, after] = self.neighbors(corner).map(|other| self.at(other));
        [area(before, self.at(corner), point), area(self.at(corner), after, point)]
    }

    fn is_reflex(&self, corner: usize) -> bool {
        self.sides(corner, self.at(self.neighbors(corner)[1]))[0] < 0
    }

    /// What a cut from `corner` to `other` costs, if it sets off into the polygon.
    fn cost(&self, corner: usize, other: usize) -> Option<i64> {
        let [a, b] = self.sides(corner, self.at(other));
        match self.is_reflex(corner) {
            true if a >= 0 && b >= 0 => Some(1),
            true => (a > 0 || b > 0).then_some(UNFINISHED),
            // It is better to end at a corner that needs a cut too.
            false => (a > 0 && b > 0).then_some(UNFINISHED / 3),
        }
    }

    /// Cuts until no corner is reflex. Each cut adds a piece, and there may be `most`.
    pub fn cut(&mut self, most: usize) -> Result<(), Error> {
        let (mut corner, mut pieces) = (0, 1);
        while corner < self.len {
            let Some(other) = self.is_reflex(corner).then(|| self.best_cut(corner)).flatten()
            else {
                corner += 1;
                continue;
            };
            if pieces == most || self.len + 2 > self.corners.len() {
                return Err(Error::unsupported(
                    "the outline needs over 256 convex pieces",
                    "give it fewer corners",
                ));
            }
            let (twin, other_twin) = (self.len, self.len + 1);
            (self.corners[twin], self.corners[other_twin]) =
                (self.corners[corner], self.corners[other]);
            self.link(twin, self.neighbors(corner)[1]);
            self.link(self.neighbors(other)[0], other_twin);
            self.link(other_twin, twin);
            self.link(corner, other);
            (self.len, pieces) = (self.len + 2, pieces + 1);
        }
        Ok(())
    }

    /// The corner that the cheapest diagonal from `corner` leads to.
    fn best_cut(&self, corner: usize) -> Option<usize> {
        let (from, mut best) = (self.at(corner), None::<(i64, usize)>);
        for other in ring(self.corners, corner).skip(2) {
            let Some((here, there)) = self.cost(corner, other).zip(self.cost(other, corner)) else {
                continue;
            };
            let way = minus(self.at(other), from);
            let cost = dot(way, way) * here * there;
            let blocks = |start: usize| {
                let edge = [start, self.neighbors(start)[1]];
                !edge.contains(&corner)
                    && !edge.contains(&other)
                    && meet(edge.map(|end| self.at(end)), [from, self.at(other)])
            };
            if best.is_none_or(|best| cost < best.0) && !ring(self.corners, corner).any(blocks) {
                best = Some((cost, other));
            }
        }
        best.map(|(_, other)| other)
    }
}

/// The corners of the ring that `first` is in, from there on.
pub fn ring(corners: &[Corner], first: usize) -> impl Iterator<Item = usize> {
    let next = move |&corner: &usize| {
        Some(corners.get(corner)?[AFTER] as usize).filter(|&next| next != first)
    };
    core::iter::successors(Some(first), next).take(corners.len())
}

/// The index of a corner's point.
pub fn point(corner: &Corner) -> usize {
    corner[POINT] as usize
}
