//! Straight walls.

mod section;

pub(crate) use section::Section;

use crate::bond::BRICK;
use crate::face::{Face, Openings, with_voussoirs};
use crate::plan::Plan;
use crate::site::{Cell, MAX_LENGTH, Site, check_count, most_courses, site_setters};
use crate::{ArchHead, Battlements, Brick, BrickBond, Opening, Part, Stone};
use core::fmt::Debug;
use ishigaki_core::{D3, Dim, Error};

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
    openings: Openings,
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
            openings: Openings::NONE,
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
        self.openings.push(opening);
        self
    }

    site_setters!(D::Vector, D::Orientation);

    /// The bricks, from the bottom up.
    ///
    /// # Errors
    /// Names the first parameter that cannot be built, and the range that can. An arched opening
    /// is refused: it needs [`stones`](Self::stones).
    pub fn bricks(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Brick<D>> + Clone + Debug + use<D>, Error> {
        if self.openings.have_arches() {
            return Err(ArchHead::NOT_BRICKS);
        }
        self.check()?;
        Ok(self.clone().into_bricks())
    }

    /// The bricks, and the wedge stones of any arches, from the bottom up.
    ///
    /// # Errors
    /// Names the first parameter that cannot be built, and the range that can.
    pub fn stones(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Stone<D>> + Clone + Debug + use<D>, Error> {
        self.check()?;
        Ok(with_voussoirs::<D, Brick<D>, _>(self.clone(), Self::voussoir))
    }

    fn check(&self) -> Result<(), Error> {
        let Self { site, length, courses, openings, .. } = self;
        site.check(1.0)?;
        check_count("wall length", *length, openings.shortest_wall(site)?, MAX_LENGTH)?;
        self.section().check("wall leaves")?;
        let most = most_courses(length * self.section().leaves);
        check_count("wall courses", *courses, openings.lowest_wall(site, *length, most)?, most)?;
        self.battlements.map_or(Ok(()), |battlements| battlements.check(*length))?;
        openings.check(site, *length, *courses)
    }

    fn voussoir(&self, course: u32, index: usize) -> Option<Stone<D>> {
        let (site, section) = (&self.site, self.section());
        let holes = self.openings.holes(site);
        let face = holes.flat_map(|hole| hole.voussoirs(site, self.length, course)).nth(index)?;
        Some(site.cut(&face, 0, section.whole(site), course, Part::Voussoir))
    }

    fn section(&self) -> Section {
        Section::new::<D>(self.bond, self.leaves)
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
        (index < self.section().leaves).then_some(Leaf { index, cursor: 0 })
    }

    fn lay(&self, course: u32, leaf: &mut Leaf) -> Option<Brick<D>> {
        let Self { site, length, courses, battlements, bond, .. } = *self;
        let face = Face { length, courses, battlements, holes: self.openings.holes(&site) };
        loop {
            let (span, part) = face.next(course, bond.joints(course), &mut leaf.cursor)?;
            if let Some(z) = self.section().cell(&site, span, part, course, leaf.index) {
                let whole = (length * BRICK) as f32;
                let x = Cell::new(span.from as f32, span.to as f32, whole, site.quarter());
                return Some(site.fill(x, z, course, part));
            }
        }
    }
}
