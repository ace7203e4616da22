//! The plan of an arch or a vault: a ring on its piers, drawn out along z.

use super::piers::Piers;
use super::profile::{Curve, MAX_SLENDERNESS, Profile, THINNEST};
use super::section::{Section, lifted};
use crate::plan::Plan;
use crate::{Brick, Part, Stone};
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::min;
use ishigaki_core::{Dim, Error, Pose};

/// What is seen from the front, as a user gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Front {
    pub curve: Curve,
    pub thickness: f32,
    pub stones: u32,
    pub piers: Option<Piers>,
}

/// The constructors of a structure that has `fn of(Front) -> Self`.
macro_rules! front_constructors {
    () => {
        /// Half a circle, in `stones` equal wedges. The `radius` is that of the centre line.
        pub fn semicircular(radius: f32, thickness: f32, stones: u32) -> Self {
            Self::segmental(radius, core::f32::consts::PI, thickness, stones)
        }

        /// An arc that takes up the angle `embrace`, in radians, at its centre. The `radius` is
        /// that of the centre line. Under π, it springs from skewbacks, which are
        /// [`Part::Pier`](crate::Part::Pier).
        pub fn segmental(radius: f32, embrace: f32, thickness: f32, stones: u32) -> Self {
            let curve = Curve::Round { radius, embrace };
            Self::of(Front { curve, thickness, stones, piers: None })
        }

        /// The [`segmental`](Self::segmental) arc whose intrados has this `span` and `rise`.
        pub fn spanning(span: f32, rise: f32, thickness: f32, stones: u32) -> Self {
            Self::of(Front { curve: Curve::Segment { span, rise }, thickness, stones, piers: None })
        }

        /// Two arcs with their centres on the springing line, whose intrados has this `span` and
        /// `rise`. An even number of `stones` meet in an upright joint; an odd one has a keystone.
        pub fn pointed(span: f32, rise: f32, thickness: f32, stones: u32) -> Self {
            Self::of(Front { curve: Curve::Pointed { span, rise }, thickness, stones, piers: None })
        }
    };
}
pub(super) use front_constructors;

/// The extent along z.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// What an error calls the length.
    pub name: &'static str,
    pub length: f32,
    /// The whole stones in a row, at least one.
    pub stones: u32,
}

#[derive(Clone)]
pub(super) struct Barrel<D: Dim> {
    frame: Pose<D>,
    profile: Profile,
    piers: Piers,
    run: Run,
    gap: f32,
    /// The direction of the right springing joint, outwards.
    skew: Vec2,
}

impl<D: Dim> Barrel<D> {
    /// `names` are those of the piers' width, height and courses.
    pub fn new(
        front: Front,
        names: [&'static str; 3],
        run: Run,
        gap: f32,
        frame: Pose<D>,
    ) -> Result<Self, Error> {
        let profile = Profile::new(front.curve, front.thickness, front.stones)?;
        let thickness = profile.thickness;
        let piers = match front.piers {
            Some(piers) => piers.checked(names, thickness)?,
            None if profile.is_skewed() => {
                Piers { width: 2.0 * thickness, height: 0.5 * thickness, courses: 1 }
            }
            None => Piers::NONE,
        };
        let unit = run.stones as f32 * thickness;
        Error::check_range(run.name, run.length, THINNEST * unit, MAX_SLENDERNESS * unit)?;
        let mut widest = min(profile.widest_gap(), piers.widest_gap());
        if run.stones > 1 {
            widest = min(widest, 0.1 * run.length / run.stones as f32);
        }
        Error::check_range("joint gap", gap, 0.0, widest)?;
        Ok(Self { frame, profile, piers, run, gap, skew: profile.skew() })
    }

    /// The rows from the foot of one pier, over the ring, to the foot of the other.
    fn rows(&self) -> u32 {
        self.profile.stones + 2 * self.piers.courses
    }

    /// The middle and the length of the next stone of a row. Odd rows start and end with a half.
    fn next_stretch(&self, row: &mut Row) -> Option<[f32; 2]> {
        let halves = 2 * self.run.stones;
        let from = Some(row.halves_laid).filter(|&from| from < halves)?;
        let is_closer = from == 0 && row.index % 2 == 1 && self.run.stones > 1;
        let to = halves.min(from + if is_closer { 1 } else { 2 });
        row.halves_laid = to;
        let half = (self.run.length + self.gap) / halves as f32;
        let middle = 0.5 * ((from + to) as f32 - halves as f32) * half;
        Some([middle, (to - from) as f32 * half - self.gap])
    }

    fn pier_stone(&self, course: u32, is_left: bool, [z, depth]: [f32; 2]) -> Stone<D> {
        // The pier stands back from the springing joint by half a gap, as the voussoir does.
        let inside = self.profile.joint(self.profile.stones)[0].x + 0.5 * self.gap * self.skew.y;
        let (bed, height) = self.piers.course(course, self.gap);
        let half = 0.5 * Vec2::new(self.piers.width, height);
        let middle = Vec2::new(inside, bed) + half;
        if self.profile.is_skewed() && course + 1 == self.piers.courses {
            let right = self.skewback(middle, half);
            let section = if is_left { right.mirrored() } else { right };
            return section.stone(&self.frame, [z, depth], course, Part::Pier);
        }
        let middle = middle.with_x(if is_left { -middle.x } else { middle.x });
        let pose = self.frame.compose(&Pose::at(lifted::<D>(middle, z)));
        let half_extents = lifted::<D>(half, 0.5 * depth);
        Brick { pose, half_extents, course, part: Part::Pier }.into()
    }

    /// The top block of the right pier, with a shoulder on it for the springing joint.
    fn skewback(&self, middle: Vec2, half: Vec2) -> Section {
        let heel = half.with_x(-half.x);
        let top = heel + self.skew * self.profile.thickness;
        let corners = [heel, -half, -heel, top.with_x(half.x), top];
        // A level top that would be a sliver is left out.
        if half.x - top.x < THINNEST * self.profile.thickness {
            return Section::new(middle, 0.0, &[heel, -half, -heel, top]);
        }
        Section::new(middle, 0.0, &corners)
    }
}

/// One row along z.
#[derive(Clone)]
pub(super) struct Row {
    /// From 0 at the foot of the left pier.
    index: u32,
    halves_laid: u32,
}

impl<D: Dim> Plan<Stone<D>> for Barrel<D> {
    type Row = Row;

    fn courses(&self) -> u32 {
        self.rows().div_ceil(2)
    }

    fn row(&self, course: u32, side: u32) -> Option<Row> {
        let right = self.rows() - 1 - course;
        let index = match side {
            0 => course,
            1 if right > course => right,
            _ => return None,
        };
        Some(Row { index, halves_laid: 0 })
    }

    fn lay(&self, course: u32, row: &mut Row) -> Option<Stone<D>> {
        let stretch = self.next_stretch(row)?;
        if course < self.piers.courses {
            return Some(self.pier_stone(course, row.index == course, stretch));
        }
        let mut section = self.profile.voussoir(row.index - self.piers.courses, self.gap);
        // A pier's top is half a gap from the springing joint. The ground touches the stone.
        let lift = if self.piers.courses == 0 { -0.5 } else { 0.5 } * self.gap * self.skew.x;
        section.position.y += self.piers.height + lift;
        Some(section.stone(&self.frame, stretch, course, Part::Voussoir))
    }
}
