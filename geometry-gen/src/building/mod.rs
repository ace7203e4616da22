//! Four walls bonded at the corners, with doors, windows and gables.

mod corner;
mod gable;
mod layout;

pub use gable::Gables;

use crate::ArchHead;
use crate::face::{Openings, with_voussoirs};
use crate::plan::Plan;
use crate::site::{MAX_LENGTH, Site, check_count, most_courses, site_setters};
use crate::wall::Section;
use crate::{Brick, BrickBond, Opening, Stone};
use core::fmt::Debug;
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::{D3, Error};

/// The shortest side, in bricks: one for each corner to bond into.
const MIN_SIDE: u32 = 2;

/// One of the four walls of a [`Building`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// It faces +z.
    Front,
    /// It faces +x.
    Right,
    /// It faces −z.
    Back,
    /// It faces −x.
    Left,
}

impl Side {
    const ALL: [Self; 4] = [Self::Front, Self::Right, Self::Back, Self::Left];

    /// The axis that it runs along: x or z.
    fn axis(self) -> usize {
        if matches!(self, Self::Front | Self::Back) { 0 } else { 2 }
    }
}

/// Four walls round a room, bonded at the corners. It has no floor and no roof.
///
/// ```
/// use ishigaki_geometry_gen::{BrickBond, Building, Gables, Opening, Part, Side};
///
/// let stones = Building::new(11, 7, 10)
///     .bond(BrickBond::English)
///     .opening(Side::Front, Opening::door(2, 2, 7))
///     .opening(Side::Right, Opening::window(2, 3, 3, 4))
///     .gables(Gables::raked(7))
///     .stones()?;
/// assert_eq!(stones.filter(|stone| stone.part() == Part::Lintel).count(), 2);
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Building {
    site: Site<D3>,
    width: u32,
    depth: u32,
    courses: u32,
    bond: BrickBond,
    leaves: Option<u32>,
    gables: Option<Gables>,
    /// Of each [`Side`].
    openings: [Openings; 4],
}

impl Building {
    /// Walls in running bond, `courses` high, round a room of `width` bricks along x and `depth`
    /// along z. Their thickness is added on the outside.
    pub fn new(width: u32, depth: u32, courses: u32) -> Self {
        Self {
            site: Site::new(),
            width,
            depth,
            courses,
            bond: BrickBond::Running,
            leaves: None,
            gables: None,
            openings: [Openings::NONE; 4],
        }
    }

    /// Sets the pattern of all four walls.
    pub fn bond(mut self, bond: BrickBond) -> Self {
        self.bond = bond;
        self
    }

    /// Sets the thickness of the walls, as [`Wall::leaves`](crate::Wall::leaves) does.
    pub fn leaves(mut self, leaves: u32) -> Self {
        self.leaves = Some(leaves);
        self
    }

    /// Adds a door or a window to a wall, which takes up to 16. Its start is measured from the
    /// corner of the room that is on the left as seen from outside.
    pub fn opening(mut self, side: Side, opening: Opening) -> Self {
        self.openings[side as usize].push(opening);
        self
    }

    /// Stands gables on the left and right walls, for a ridge along x.
    pub fn gables(mut self, gables: Gables) -> Self {
        self.gables = Some(gables);
        self
    }

    site_setters!(Vec3, Quat);

    /// The bricks of a building that has only boxes, from the bottom up.
    ///
    /// # Errors
    /// As [`stones`](Self::stones). Arched openings and raked gables are refused.
    pub fn bricks(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Brick<D3>> + Clone + Debug + use<>, Error> {
        if self.openings.iter().any(Openings::have_arches) {
            return Err(ArchHead::NOT_BRICKS);
        }
        if self.gables.is_some_and(Gables::are_raked) {
            let what = "a raked gable has stones that are not boxes";
            return Err(Error::unsupported(what, "call `stones()`"));
        }
        self.check()?;
        Ok(layout::Boxes(self.clone()).into_bricks())
    }

    /// The bricks and cut stones, from the bottom up.
    ///
    /// # Errors
    /// Names the first parameter that cannot be built, and the range that can.
    pub fn stones(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Stone<D3>> + Clone + Debug + use<>, Error> {
        self.check()?;
        Ok(with_voussoirs(self.clone(), Self::voussoir))
    }

    fn check(&self) -> Result<(), Error> {
        let (site, section) = (&self.site, self.section());
        site.check(1.0)?;
        let walls = || Side::ALL.into_iter().map(Side::axis).zip(&self.openings);
        for (what, axis) in [("building width", 0), ("building depth", 2)] {
            let mut shortest = MIN_SIDE;
            for (_, openings) in walls().filter(|wall| wall.0 == axis) {
                shortest = shortest.max(openings.shortest_wall(site)?);
            }
            check_count(what, self.room(axis), shortest, MAX_LENGTH)?;
        }
        section.check("building leaves")?;
        let most = most_courses(2 * (self.width + self.depth) * section.leaves);
        let mut lowest = 1;
        for (axis, openings) in walls() {
            lowest = lowest.max(openings.lowest_wall(site, self.room(axis), most)?);
        }
        check_count("building courses", self.courses, lowest, most)?;
        for (axis, openings) in walls() {
            openings.check(site, self.room(axis), self.courses)?;
        }
        self.gable().map_or(Ok(()), |gable| gable.check(most))
    }

    /// The size of the room along x or z, in bricks.
    fn room(&self, axis: usize) -> u32 {
        if axis == 0 { self.width } else { self.depth }
    }

    fn section(&self) -> Section {
        Section::new::<D3>(self.bond, self.leaves)
    }

    fn gable(&self) -> Option<gable::Gable> {
        Some(gable::Gable::new(self.gables?, self.site, self.depth, self.section().leaves))
    }
}
