//! The rows of a building: each leaf of each wall, set out from the left as seen from outside.

use super::corner::{Corner, tooth};
use super::gable::Kneeler;
use super::{Building, Side};
use crate::bond::BRICK;
use crate::face::Face;
use crate::plan::Plan;
use crate::site::{Cell, Outline};
use crate::{Brick, Part, Stone};
use ishigaki_core::D3;

#[derive(Clone)]
pub(crate) struct Leaf {
    side: Side,
    index: u32,
    cursor: u32,
    /// What is still to be laid of the corners on the left and on the right.
    corners: [Option<Corner>; 2],
}

impl Side {
    /// Whether left to right is towards −x or −z.
    fn runs_backward(self) -> bool {
        matches!(self, Self::Right | Self::Back)
    }

    /// The course of the bond that it shows. Walls that meet are a course out of step.
    fn bond_course(self, course: u32) -> u32 {
        course + u32::from(self.axis() == 0)
    }
}

impl Building {
    /// From `from` to `to` quarters along a wall, from the corner of the room.
    fn along(&self, side: Side, from: f32, to: f32) -> Cell {
        Cell::new(from, to, (self.room(side.axis()) * BRICK) as f32, self.site.quarter())
    }

    /// From the middle of a wall's thickness to the middle of the building.
    fn across(&self, side: Side, leaves: Cell) -> Cell {
        let room = self.room(2 - side.axis()) as f32 * self.site.pitch();
        let out = 0.5 * (room + self.section().leaves as f32 * self.site.leaf()) + leaves.middle;
        Cell {
            middle: if matches!(side, Side::Front | Side::Right) { out } else { -out },
            ..leaves
        }
    }

    fn fill(&self, side: Side, run: Cell, leaves: Cell, course: u32, part: Part) -> Stone<D3> {
        let run =
            Cell { middle: if side.runs_backward() { -run.middle } else { run.middle }, ..run };
        let wall = self.across(side, leaves);
        let (x, z) = if side.axis() == 0 { (run, wall) } else { (wall, run) };
        self.site.fill(x, z, course, part).into()
    }

    fn cut(&self, side: Side, face: Outline, leaves: Cell, course: u32, part: Part) -> Stone<D3> {
        let face = if side.runs_backward() { face.mirrored() } else { face };
        self.site.cut(&face, side.axis(), self.across(side, leaves), course, part)
    }

    pub(super) fn voussoir(&self, course: u32, index: usize) -> Option<Stone<D3>> {
        let site = &self.site;
        let of_side = |side: Side| {
            let (holes, length) =
                (self.openings[side as usize].holes(site), self.room(side.axis()));
            holes
                .flat_map(move |hole| hole.voussoirs(site, length, course))
                .map(move |at| (side, at))
        };
        let (side, face) = Side::ALL.into_iter().flat_map(of_side).nth(index)?;
        Some(self.cut(side, face, self.section().whole(site), course, Part::Voussoir))
    }

    /// The next brick between the corners. It leaves in `leaf` the corners that its course owns.
    fn lay_wall(&self, course: u32, leaf: &mut Leaf) -> Option<Stone<D3>> {
        let (Self { site, courses, bond, .. }, side) = (self, leaf.side);
        let (section, length) = (self.section(), self.room(side.axis()));
        let holes = self.openings[side as usize].holes(site);
        let face = Face { length, courses: *courses, battlements: None, holes };
        let pattern = side.bond_course(course);
        loop {
            let (span, part) = face.next(course, bond.joints(pattern), &mut leaf.cursor)?;
            let mut teeth = [0; 2];
            for (end, is_there) in
                [span.from == 0, span.to == length * BRICK].into_iter().enumerate()
            {
                if is_there && pattern % 2 == 1 {
                    teeth[end] = tooth(*bond, span);
                    let thickness = site.leaf() / site.quarter();
                    leaf.corners[end] = Some(Corner::new(section, thickness, teeth[end]));
                }
            }
            let (from, to) = (span.from + teeth[0], span.to - teeth[1]);
            let leaves = section.cell(site, span, part, pattern, leaf.index);
            if let Some(leaves) = leaves.filter(|_| from < to) {
                let run = self.along(side, from as f32, to as f32);
                return Some(self.fill(side, run, leaves, course, part));
            }
        }
    }

    fn lay_corners(&self, course: u32, leaf: &mut Leaf) -> Option<Stone<D3>> {
        let run = leaf.corners.iter_mut().zip([1.0, -1.0]).find_map(|(corner, hand)| {
            let (from, to) = corner.as_mut()?.next()?;
            let run = self.along(leaf.side, from, to);
            Some(Cell { middle: hand * run.middle, ..run })
        })?;
        let leaves = self.section().through(&self.site, leaf.index, 1);
        Some(self.fill(leaf.side, run, leaves, course, Part::Wall))
    }

    fn lay_gable(&self, course: u32, leaf: &mut Leaf) -> Option<Stone<D3>> {
        let (site, section, side, part) = (&self.site, self.section(), leaf.side, Part::Gable);
        let gable = self.gable().filter(|_| side.axis() == 2)?;
        let (pattern, level) = (side.bond_course(course), course - self.courses);
        let own_leaf = section.through(site, leaf.index, 1);
        loop {
            let span = gable.next(level, self.bond.joints(pattern), &mut leaf.cursor)?;
            return Some(match gable.kneeler(level, span) {
                Some(Kneeler::Square(run)) => self.fill(side, run, own_leaf, course, part),
                Some(Kneeler::Raked(face)) => {
                    let face = face.at(face.origin.with_y(course as f32 * site.gauge()));
                    self.cut(side, face, own_leaf, course, part)
                }
                None => {
                    let Some(leaves) = section.cell(site, span, part, pattern, leaf.index) else {
                        continue;
                    };
                    let run = self.along(side, span.from as f32, span.to as f32);
                    self.fill(side, run, leaves, course, part)
                }
            });
        }
    }
}

impl Plan<Stone<D3>> for Building {
    type Row = Leaf;

    fn courses(&self) -> u32 {
        self.courses + self.gable().map_or(0, |gable| gable.courses)
    }

    fn row(&self, _course: u32, index: u32) -> Option<Leaf> {
        let leaves = self.section().leaves;
        let side = *Side::ALL.get((index / leaves) as usize)?;
        Some(Leaf { side, index: index % leaves, cursor: 0, corners: [None, None] })
    }

    fn lay(&self, course: u32, leaf: &mut Leaf) -> Option<Stone<D3>> {
        if course < self.courses {
            self.lay_wall(course, leaf).or_else(|| self.lay_corners(course, leaf))
        } else {
            self.lay_gable(course, leaf)
        }
    }
}

/// A building that has no cut stones.
#[derive(Clone)]
pub(super) struct Boxes(pub Building);

impl Plan<Brick<D3>> for Boxes {
    type Row = Leaf;

    fn courses(&self) -> u32 {
        Plan::courses(&self.0)
    }

    fn row(&self, course: u32, index: u32) -> Option<Leaf> {
        self.0.row(course, index)
    }

    fn lay(&self, course: u32, leaf: &mut Leaf) -> Option<Brick<D3>> {
        self.0.lay(course, leaf)?.as_brick()
    }
}
