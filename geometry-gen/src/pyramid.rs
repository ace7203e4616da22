//! Step pyramids.

use crate::bond::{BRICK, HALF, Joints, Span};
use crate::plan::Plan;
use crate::site::{Cell, MAX_LENGTH, Site, check_count, most_courses, site_setters};
use crate::{Brick, Part};
use core::fmt::Debug;
use ishigaki_core::math::{ceil, max, min};
use ishigaki_core::{Dim, Error};

/// A course's two outer rows are left out if together they are no deeper than this, in rows.
const SLIVERS: f32 = 0.75;
/// Added to a depth in rows, so that an exact fit does not lose a row to rounding.
const ROUNDING: f32 = 1e-3;

/// A step pyramid: each course is set in by half a brick all round. In 3D its base is square.
///
/// ```
/// use ishigaki_core::{D2, glam::Vec2};
/// use ishigaki_geometry_gen::Pyramid;
///
/// let boxes = Pyramid::<D2>::new(100).brick_size(Vec2::ONE).bricks()?;
/// assert_eq!(boxes.len(), 5050);
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Pyramid<D: Dim> {
    site: Site<D>,
    base: u32,
    courses: u32,
    /// Width in bricks and height in courses.
    chamber: Option<(u32, u32)>,
}

impl<D: Dim> Pyramid<D> {
    /// A solid pyramid `base` bricks wide and as many courses high.
    pub fn new(base: u32) -> Self {
        Self { site: Site::new(), base, courses: base, chamber: None }
    }

    /// Stops after `courses`, leaving a flat top.
    pub fn courses(mut self, courses: u32) -> Self {
        self.courses = courses;
        self
    }

    /// Leaves a chamber on the ground in the middle, `width` bricks wide and `height` courses
    /// high. In 3D it is as deep as it is wide, to within two rows.
    ///
    /// It has upright sides and a roof of lintels, because a dry shell that stepped in by half a
    /// brick in each course would fall in.
    pub fn hollow(mut self, width: u32, height: u32) -> Self {
        self.chamber = Some((width, height));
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
        let (narrowest, lowest) = if self.chamber.is_some() { (4, 2) } else { (1, 1) };
        let highest = |base: u32| most_courses(base * self.rows(base)).min(base);
        // A full pyramid is too tall only because it is too wide, so the error names its base.
        let needed = |base: u32| if self.courses == self.base { base } else { lowest };
        let widest = (1..=MAX_LENGTH).rfind(|&base| highest(base) >= needed(base)).unwrap_or(1);
        check_count("pyramid base", self.base, narrowest, widest)?;
        check_count("pyramid courses", self.courses, lowest, highest(self.base))?;
        if let Some((width, height)) = self.chamber {
            // The course of the lintels must reach a brick past the chamber on each side.
            check_count("chamber width", width, 1, self.base - 3)?;
            check_count(
                "chamber height",
                height,
                1,
                (self.base - 2 - width).min(self.courses - 1),
            )?;
        }
        Ok(self.clone().into_bricks())
    }

    /// The side of a course `bricks` wide, in brick thicknesses.
    fn depth(&self, bricks: u32) -> f32 {
        bricks as f32 * self.site.pitch() / self.site.leaf()
    }

    /// The rows of such a course. Their number is odd and even by turns, so that the joints
    /// between them break too. The outer two are cut to fit, or left out if they would be slivers.
    fn rows(&self, bricks: u32) -> u32 {
        if D::AXES == 2 {
            return 1;
        }
        let rows = ceil(self.depth(bricks) - SLIVERS);
        rows + (rows + bricks) % 2
    }

    /// The depth of a chamber, in rows. In every other course its ends cut a row down the middle;
    /// the parity makes those the courses that have a joint at its sides anyway.
    fn chamber_rows(&self, width: u32) -> u32 {
        let rows = ((self.depth(width) + ROUNDING) as u32).max(2);
        rows - (rows + width + 1) % 2
    }
}

/// A line of bricks along x.
#[derive(Clone)]
pub(crate) struct Row {
    /// Its two sides, in brick thicknesses from the middle.
    sides: [f32; 2],
    cursor: u32,
}

impl<D: Dim> Plan<Brick<D>> for Pyramid<D> {
    type Row = Row;

    fn courses(&self) -> u32 {
        self.courses
    }

    fn row(&self, course: u32, index: u32) -> Option<Row> {
        let bricks = self.base - course;
        let (rows, edge) = (self.rows(bricks), 0.5 * self.depth(bricks));
        let near = index as f32 - 0.5 * rows as f32;
        let sides = [max(near, -edge), min(near + 1.0, edge)];
        (index < rows).then_some(Row { sides, cursor: course * HALF })
    }

    fn lay(&self, course: u32, row: &mut Row) -> Option<Brick<D>> {
        let all = Span::centered(self.base - course, self.base);
        let (width, height) = self.chamber.unwrap_or_default();
        let chamber = Span::centered(width, self.base);
        let reach = 0.5 * self.chamber_rows(width) as f32;
        let crosses = width > 0 && row.sides[0] < reach && row.sides[1] > -reach;
        loop {
            let (from, [mut near, mut far]) = (row.cursor, row.sides);
            if from >= all.to {
                return None;
            }
            let solid = if !crosses || course >= height {
                all
            } else if from < chamber.from {
                Span { from: all.from, to: chamber.from }
            } else if from >= chamber.to {
                Span { from: chamber.to, to: all.to }
            } else {
                (near, far) = if far > reach { (reach, far) } else { (near, -reach) };
                chamber
            };
            let roofs = crosses && course == height;
            let bridged = |x| roofs && chamber.forbids_joint_above(x);
            row.cursor = Joints::stretchers(all.from).next(from, solid, bridged);
            if near < far {
                let is_lintel = roofs && Span { from, to: row.cursor }.contains(chamber.from);
                let whole = (self.base * BRICK) as f32;
                let x = Cell::new(from as f32, row.cursor as f32, whole, self.site.quarter());
                let z = Cell::new(near, far, 0.0, self.site.leaf());
                let part = if is_lintel { Part::Lintel } else { Part::Pyramid };
                return Some(self.site.fill(x, z, course, part));
            }
        }
    }
}
