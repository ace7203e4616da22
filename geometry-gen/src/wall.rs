//! Straight walls.

use crate::bond::{BRICK, HALF};
use crate::face::Face;
use crate::plan::Plan;
use crate::site::{Cell, MAX_LENGTH, Site, check_count, most_courses, site_setters};
use crate::{Battlements, Brick, BrickBond, Opening, Part};
use core::fmt::Debug;
use ishigaki_core::{D3, Dim, Error};

const MAX_OPENINGS: usize = 16;
const MAX_LEAVES: u32 = 16;

/// A straight wall along x, with square ends.
///
/// ```
/// use ishigaki_geometry_gen::{Battlements, BrickBond, D3, Opening, Part, Wall};
///
/// let bricks = Wall::<D3>::new(13, 10)
///     .bond(BrickBond::Flemish)
///     .opening(Opening::door(2, 2, 7))
///     .opening(Opening::window(7, 3, 3, 4))
///     .battlements(Battlements::new(1, 1))
///     .bricks()?;
/// assert_eq!(bricks.filter(|brick| brick.part() == Part::Lintel).count(), 2);
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Wall<D: Dim> {
    site: Site<D>,
    length: u32,
    courses: u32,
    bond: BrickBond,
    leaves: Option<u32>,
    battlements: Option<Battlements>,
    openings: [Opening; MAX_OPENINGS],
    /// How many were asked for, which may be more than were kept.
    opening_count: usize,
}

impl<D: Dim> Wall<D> {
    /// A wall in running bond, `length` bricks long and `courses` high.
    pub fn new(length: u32, courses: u32) -> Self {
        Self {
            site: Site::new(),
            length,
            courses,
            bond: BrickBond::Running,
            leaves: None,
            battlements: None,
            openings: [Opening::door(0, 0, 0); MAX_OPENINGS],
            opening_count: 0,
        }
    }

    /// Sets the pattern. In 2D, and in a wall of one leaf, a header is a half brick.
    pub fn bond(mut self, bond: BrickBond) -> Self {
        self.bond = bond;
        self
    }

    /// Adds merlons on top.
    pub fn battlements(mut self, battlements: Battlements) -> Self {
        self.battlements = Some(battlements);
        self
    }

    /// Adds a door or a window. A wall takes up to 16, a brick or a course apart.
    pub fn opening(mut self, opening: Opening) -> Self {
        if let Some(slot) = self.openings.get_mut(self.opening_count) {
            *slot = opening;
        }
        self.opening_count = self.opening_count.saturating_add(1);
        self
    }

    site_setters!(D::Vector, D::Orientation);

    /// The bricks, from the bottom up.
    ///
    /// # Errors
    /// Names the first parameter that cannot be built, and the range that can.
    pub fn bricks(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Brick<D>> + Clone + Debug + use<D>, Error> {
        self.site.check(1.0)?;
        check_count("openings", self.opening_count as u32, 0, MAX_OPENINGS as u32)?;
        let openings = self.openings();
        let (shortest, lowest) = if openings.is_empty() { (1, 1) } else { (3, 2) };
        check_count("wall length", self.length, shortest, MAX_LENGTH)?;
        check_count("wall leaves", self.leaf_count(), 1, MAX_LEAVES)?;
        let most = most_courses(self.length * self.leaf_count());
        check_count("wall courses", self.courses, lowest, most)?;
        self.battlements.map_or(Ok(()), |battlements| battlements.check(self.length))?;
        for (index, opening) in openings.iter().enumerate() {
            opening.check(self.length, self.courses)?;
            if !openings.iter().take(index).all(|other| other.is_clear_of(opening)) {
                let remedy = "leave a brick between them, or a course for the lower one's lintel";
                return Err(Error::unsupported("two openings meet", remedy));
            }
        }
        Ok(self.clone().into_bricks())
    }

    fn openings(&self) -> &[Opening] {
        self.openings.get(..self.opening_count).unwrap_or_default()
    }

    fn leaf_count(&self) -> u32 {
        self.leaves.unwrap_or(if D::AXES == 3 && self.bond.has_headers() { 2 } else { 1 })
    }

    /// How many leaves a header that starts in `leaf` runs through; 0 if another header is there.
    fn header_depth(&self, course: u32, leaf: u32) -> u32 {
        // With three leaves or more, the pairing shifts as the wall rises, to tie them all
        // together.
        let shifted = self.leaf_count() > 2 && course / 2 % 2 == 1;
        if (leaf % 2 == 1) == shifted {
            2.min(self.leaf_count() - leaf)
        } else {
            u32::from(leaf == 0)
        }
    }
}

impl Wall<D3> {
    /// Sets the thickness, in brick thicknesses. The default is 2 in English and Flemish bond,
    /// whose headers tie the leaves together, and 1 otherwise.
    ///
    /// A header is half a brick wide and two leaves deep: a whole brick, if bricks are 2:1.
    pub fn leaves(mut self, leaves: u32) -> Self {
        self.leaves = Some(leaves);
        self
    }
}

#[derive(Clone)]
pub(crate) struct Leaf {
    index: u32,
    cursor: u32,
}

impl<D: Dim> Plan<Brick<D>> for Wall<D> {
    type Row = Leaf;

    fn courses(&self) -> u32 {
        self.courses + Battlements::height(self.battlements)
    }

    fn row(&self, _course: u32, index: u32) -> Option<Leaf> {
        (index < self.leaf_count()).then_some(Leaf { index, cursor: 0 })
    }

    fn lay(&self, course: u32, leaf: &mut Leaf) -> Option<Brick<D>> {
        let Self { site, length, courses, battlements, bond, .. } = *self;
        let holes = self.openings().iter().map(Opening::hole);
        let face = Face { length, courses, battlements, holes };
        let leaves = self.leaf_count();
        loop {
            let (span, part) = face.next(course, bond.joints(course), &mut leaf.cursor)?;
            let depth = match part {
                Part::Lintel if leaf.index == 0 => leaves,
                Part::Lintel => 0,
                _ if bond.has_headers() && span.len() == HALF => {
                    self.header_depth(course, leaf.index)
                }
                _ => 1,
            };
            if depth > 0 {
                let whole = (length * BRICK) as f32;
                let x = Cell::new(span.from as f32, span.to as f32, whole, site.quarter());
                let (near, far) = (leaf.index as f32, (leaf.index + depth) as f32);
                let z = Cell::new(near, far, leaves as f32, site.leaf());
                return Some(site.fill(x, z, course, part));
            }
        }
    }
}
