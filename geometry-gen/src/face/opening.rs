//! Doors and windows, and whether they fit their wall.

use super::{ArchHead, Hole};
use crate::bond::{BRICK, Span};
use crate::site::{Site, check_count};
use ishigaki_core::{Dim, Error};

const MAX_OPENINGS: usize = 16;

/// A door or a window in a [`Wall`](crate::Wall) or a [`Building`](crate::Building), under a
/// lintel that bears on at least half a brick at each end, or under an arch.
///
/// It needs a brick of wall on each side, and a course above it. The ring of an arch counts as part
/// of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    start: u32,
    sill: u32,
    width: u32,
    height: u32,
    arch: Option<ArchHead>,
}

impl Opening {
    /// A door `start` bricks from the wall's −x end, `width` bricks wide and `height` courses high.
    pub const fn door(start: u32, width: u32, height: u32) -> Self {
        Self::window(start, 0, width, height)
    }

    /// Like a [`door`](Self::door), but with `sill` courses of wall under it.
    pub const fn window(start: u32, sill: u32, width: u32, height: u32) -> Self {
        Self { start, sill, width, height, arch: None }
    }

    /// Puts an arch in place of the lintel. The height is then that of the jambs, and the wall
    /// yields `stones()`, not `bricks()`.
    ///
    /// ```
    /// use ishigaki_geometry_gen::{ArchHead, D2, Opening, Part, Wall};
    ///
    /// let door = Opening::door(5, 3, 6).arched(ArchHead::Semicircular);
    /// let stones = Wall::<D2>::new(13, 13).opening(door).stones()?;
    /// assert!(stones.filter(|stone| stone.as_brick().is_none()).all(|s| s.part() == Part::Voussoir));
    /// # Ok::<(), ishigaki_core::Error>(())
    /// ```
    pub const fn arched(mut self, head: ArchHead) -> Self {
        self.arch = Some(head);
        self
    }

    /// The width and the rise of an arch have been checked.
    fn check<D: Dim>(&self, site: &Site<D>, length: u32, courses: u32) -> Result<(), Error> {
        check_count("opening width", self.width, 1, length - 2)?;
        let pier = 1 + self.arch.map_or(0, |_| ArchHead::margin(self.width));
        check_count("opening start", self.start, pier, length - pier - self.width)?;
        let room = courses - 1 - self.arch.map_or(0, |arch| arch.courses(site, self.width));
        check_count("opening height", self.height, 1, room)?;
        check_count("opening sill", self.sill, 0, room - self.height)
    }

    fn hole<D: Dim>(&self, site: &Site<D>) -> Hole {
        let span = Span { from: self.start * BRICK, to: (self.start + self.width) * BRICK };
        Hole::new(site, span, [self.sill, self.height], self.arch)
    }
}

/// The openings of one wall.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Openings {
    kept: [Opening; MAX_OPENINGS],
    /// How many were asked for, which may be more than were kept.
    count: usize,
}

impl Openings {
    pub const NONE: Self = Self { kept: [Opening::door(0, 0, 0); MAX_OPENINGS], count: 0 };

    pub fn push(&mut self, opening: Opening) {
        if let Some(slot) = self.kept.get_mut(self.count) {
            *slot = opening;
        }
        self.count = self.count.saturating_add(1);
    }

    fn all(&self) -> &[Opening] {
        self.kept.get(..self.count).unwrap_or_default()
    }

    pub fn have_arches(&self) -> bool {
        self.all().iter().any(|opening| opening.arch.is_some())
    }

    /// The least length of a wall that is to have them.
    pub fn shortest_wall<D: Dim>(&self, site: &Site<D>) -> Result<u32, Error> {
        check_count("openings", self.count as u32, 0, MAX_OPENINGS as u32)?;
        let room = |opening: &Opening| opening.arch.map_or(1, |arch| arch.least_room(site));
        Ok(self.all().iter().map(|opening| room(opening) + 2).max().unwrap_or(1))
    }

    /// The least courses of such a wall, which may have `most`. That depends on the size of its
    /// arches, so this checks them.
    pub fn lowest_wall<D: Dim>(
        &self,
        site: &Site<D>,
        length: u32,
        most: u32,
    ) -> Result<u32, Error> {
        self.all().iter().try_fold(1, |lowest, opening| {
            let width = ("opening width", opening.width);
            let needed =
                opening.arch.map_or(Ok(2), |arch| arch.check(site, width, length - 2, most));
            Ok(needed?.max(lowest))
        })
    }

    /// Checks their places in a wall that is long enough and high enough.
    pub fn check<D: Dim>(&self, site: &Site<D>, length: u32, courses: u32) -> Result<(), Error> {
        for (index, opening) in self.all().iter().enumerate() {
            opening.check(site, length, courses)?;
            let hole = opening.hole(site);
            if !self.holes(site).take(index).all(|other| other.is_clear_of(&hole)) {
                let remedy = if self.have_arches() {
                    "leave a brick or a course between them, outside the ring of an arch"
                } else {
                    "leave a brick between them, or a course for the lower one's lintel"
                };
                return Err(Error::unsupported("two openings meet", remedy));
            }
        }
        Ok(())
    }

    pub fn holes<D: Dim>(&self, site: &Site<D>) -> impl Iterator<Item = Hole> + Clone {
        self.all().iter().map(|opening| opening.hole(site))
    }
}
