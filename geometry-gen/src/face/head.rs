//! The arch over an opening, and whether it fits its wall.

use super::ring::{Ring, ring_depth};
use crate::site::{Site, check_count};
use ishigaki_core::math::{ceil, clamp};
use ishigaki_core::{Dim, Error};

/// The widest arch, in bricks.
const MAX_WIDTH: u32 = 64;
/// The least and the greatest rise, over the span.
const SEGMENTAL: [f32; 2] = [0.125, 0.5];
const POINTED: [f32; 2] = [0.5, 1.5];
/// So that rounding cannot decide whether a rise is in its range.
const LEEWAY: f32 = 1.001;

/// An arch of wedge stones over an [`Opening`](crate::Opening) or a gate, in place of a lintel. It
/// springs from the top of the jambs.
///
/// The stones are as thick as the wall. Their backs are cut in steps, level and plumb, so the
/// bricks round them are all boxes. An arch pushes outwards: it stands dry only if there is enough
/// wall beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ArchHead {
    /// Half a circle, with a keystone.
    Semicircular,
    /// A flatter arc, with a keystone.
    Segmental {
        /// The courses from the jambs to the crown: from 1/8 to 1/2 of the width.
        rise: u32,
    },
    /// Two arcs that meet at an upright joint.
    Pointed {
        /// The courses from the jambs to the point: from 1/2 to 3/2 of the width.
        rise: u32,
    },
}

impl ArchHead {
    /// The bricks that the ring of an arch takes up beside each jamb, rounded up.
    pub(crate) fn margin(width: u32) -> u32 {
        ring_depth(width).div_ceil(2)
    }

    /// The rise in courses, and its range over the span, if it may be chosen.
    fn chosen_rise(self) -> Option<(u32, [f32; 2])> {
        match self {
            Self::Semicircular => None,
            Self::Segmental { rise } => Some((rise, SEGMENTAL)),
            Self::Pointed { rise } => Some((rise, POINTED)),
        }
    }

    /// The rise in metres, over a clear `span`.
    pub(super) fn rise(self, span: f32, gauge: f32) -> f32 {
        self.chosen_rise().map_or(0.5 * span, |(rise, [least, most])| {
            clamp(rise as f32 * gauge, least * span, most * span)
        })
    }

    /// The courses that it may rise over `width` bricks, not yet rounded.
    fn rises<D: Dim>(site: &Site<D>, width: u32, [least, most]: [f32; 2]) -> [f32; 2] {
        let span = width as f32 * site.pitch() / site.gauge();
        [least * span / LEEWAY, most * span * LEEWAY]
    }

    /// The least width over which it can rise by a whole course.
    fn narrowest<D: Dim>(self, site: &Site<D>) -> u32 {
        let Some((_, range)) = self.chosen_rise() else { return 1 };
        (1..MAX_WIDTH).find(|&width| Self::rises(site, width, range)[1] >= 1.0).unwrap_or(MAX_WIDTH)
    }

    /// The bricks that the narrowest such arch takes up, with its ring.
    pub(crate) fn least_room<D: Dim>(self, site: &Site<D>) -> u32 {
        let width = self.narrowest(site);
        width + 2 * Self::margin(width)
    }

    /// The courses that its ring takes up over `width` bricks.
    pub(crate) fn courses<D: Dim>(self, site: &Site<D>, width: u32) -> u32 {
        Ring::new(self, site, width).courses()
    }

    /// Checks its rise, and its `width`, which is called `what`, against the `room` that there is
    /// for it and its ring. Returns the courses of the lowest wall that can hold it.
    pub(crate) fn check<D: Dim>(
        self,
        site: &Site<D>,
        (what, width): (&'static str, u32),
        room: u32,
        most_courses: u32,
    ) -> Result<u32, Error> {
        let widest = (1..=MAX_WIDTH).rfind(|&width| width + 2 * Self::margin(width) <= room);
        check_count(what, width, self.narrowest(site), widest.unwrap_or(0))?;
        if let Some((rise, range)) = self.chosen_rise() {
            let [least, most] = Self::rises(site, width, range);
            check_count("arch rise", rise, ceil(least), most as u32)?;
        }
        // A course for the jambs, and one over the ring.
        let lowest = self.courses(site, width) + 2;
        if lowest > most_courses {
            let what = "an arch is taller than so large a structure may be";
            return Err(Error::unsupported(what, "make the arch lower, or the walls shorter"));
        }
        Ok(lowest)
    }

    /// What `bricks()` says to an arch.
    pub(crate) const NOT_BRICKS: Error =
        Error::unsupported("an arch has stones that are not boxes", "call `stones()`");
}
