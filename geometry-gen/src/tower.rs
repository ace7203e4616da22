//! Round towers.

use crate::Brick;
use crate::dome::Dome;
use crate::plan::Plan;
use crate::ring::{FEWEST_BRICKS, Ring};
use crate::site::{Site, check_count, most_courses, site_setters};
use core::fmt::Debug;
use core::iter::successors;
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::math::max;
use ishigaki_core::{D3, Error};

const MAX_RING_BRICKS: u32 = 2048;
const MAX_RINGS: usize = 256;
const MAX_DOME_COURSES: u32 = 256;

/// A round tower of one or more rings, with its bricks along the tangent and its courses staggered.
///
/// ```
/// use ishigaki_geometry_gen::Tower;
///
/// // Twelve bricks fit inside a ring of sixteen.
/// let tower = Tower::new(16, 14).rings(2);
/// assert_eq!(tower.bricks()?.len(), 14 * (16 + 12));
/// assert_eq!(tower.dome(8).capstone().bricks()?.len(), 14 * (16 + 12) + 8 * 12 + 1);
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Tower {
    pub(crate) site: Site<D3>,
    girth: Girth,
    courses: u32,
    rings: u32,
    dome_courses: u32,
    capstone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Girth {
    Bricks(u32),
    Radius(f32),
}

impl Tower {
    /// The smallest tower with `bricks` in its outer ring, `courses` high.
    pub fn new(bricks: u32, courses: u32) -> Self {
        let girth = Girth::Bricks(bricks);
        Self { site: Site::new(), girth, courses, rings: 1, dome_courses: 0, capstone: false }
    }

    /// A tower whose outer ring has its bricks' centres `radius` metres from the axis. As many
    /// bricks as fit are spread evenly round it.
    pub fn with_radius(radius: f32, courses: u32) -> Self {
        Self { girth: Girth::Radius(radius), ..Self::new(0, courses) }
    }

    /// Sets the number of rings. Each further one lies as close inside the last as it can.
    pub fn rings(mut self, rings: u32) -> Self {
        self.rings = rings;
        self
    }

    /// Adds `courses` of corbelled stones on top, which lean in as far as dry stones safely can:
    /// about the thickness of the wall. An eye stays open in the middle.
    pub fn dome(mut self, courses: u32) -> Self {
        self.dome_courses = courses;
        self
    }

    /// Closes the eye of the [`dome`](Self::dome) with one square slab.
    pub fn capstone(mut self) -> Self {
        self.capstone = true;
        self
    }

    site_setters!(Vec3, Quat);

    /// The bricks, from the bottom up.
    ///
    /// # Errors
    /// Names the first parameter that cannot be built, and the range that can.
    pub fn bricks(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Brick<D3>> + Clone + Debug + use<>, Error> {
        self.site.check(1.0)?;
        Ok(self.plan(self.site, 1)?.into_bricks())
    }

    /// Checks the tower, as one of `copies` on a checked `site`.
    pub(crate) fn plan(&self, site: Site<D3>, copies: u32) -> Result<TowerPlan, Error> {
        let outer = match self.girth {
            Girth::Bricks(count) => {
                check_count("tower bricks", count, FEWEST_BRICKS, MAX_RING_BRICKS)?;
                Ring::of_count(&site, count)
            }
            Girth::Radius(radius) => {
                let radius_of = |count| Ring::of_count(&site, count).radius();
                let (least, most) = (radius_of(FEWEST_BRICKS), radius_of(MAX_RING_BRICKS));
                Error::check_range("tower radius", radius, least, most)?;
                Ring::of_apothem(&site, radius - 0.5 * site.thickness())
            }
        };
        let rings = successors(Some(outer), |ring| ring.inner(&site));
        check_count("tower rings", self.rings, 1, rings.clone().take(MAX_RINGS).count() as u32)?;
        let rings = rings.take(self.rings as usize);
        let per_course = rings.clone().map(|ring| ring.count).sum::<u32>();
        check_count("tower courses", self.courses, 1, most_courses(copies * per_course))?;
        check_count("dome courses", self.dome_courses, self.capstone.into(), MAX_DOME_COURSES)?;
        let inner = rings.last().unwrap_or(outer);
        let dome = (self.dome_courses > 0)
            .then(|| Dome::new(&site, outer, inner, self.dome_courses, self.capstone));
        Ok(TowerPlan { site, outer, rings: self.rings, courses: self.courses, dome })
    }
}

#[derive(Clone)]
pub(crate) struct TowerPlan {
    site: Site<D3>,
    outer: Ring,
    rings: u32,
    courses: u32,
    dome: Option<Dome>,
}

impl TowerPlan {
    /// The greatest distance of any brick from the axis.
    pub fn reach(&self) -> f32 {
        max(self.outer.reach(), self.dome.map_or(0.0, |dome| dome.reach()))
    }
}

/// One ring of one course.
#[derive(Clone)]
pub(crate) struct Round {
    /// Where the tower's axis is, in x and z.
    pub axis: [f32; 2],
    ring: Ring,
    laid: u32,
}

impl Plan<Brick<D3>> for TowerPlan {
    type Row = Round;

    fn courses(&self) -> u32 {
        self.courses + self.dome.map_or(0, |dome| dome.height())
    }

    fn row(&self, course: u32, index: u32) -> Option<Round> {
        let ring = if course < self.courses {
            let rings = successors(Some(self.outer), |ring| ring.inner(&self.site));
            rings.take(self.rings as usize).nth(index as usize)?
        } else {
            let dome = self.dome.filter(|_| index == 0 && course < self.courses())?;
            dome.course(course + 1 - self.courses)
        };
        Some(Round { axis: [0.0; 2], ring, laid: 0 })
    }

    fn lay(&self, course: u32, round: &mut Round) -> Option<Brick<D3>> {
        let index = round.laid;
        round.laid += 1;
        (index < round.ring.count).then(|| round.ring.brick(&self.site, round.axis, course, index))
    }
}
