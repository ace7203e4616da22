//! What every structure is given: a size of brick, joint gaps and a place.

mod outline;

pub(crate) use outline::Outline;

use crate::place::{frame, renormalized};
use crate::{Brick, Part, Stone};
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::{Rotation, Vector, min};
use ishigaki_core::{Dim, Error, Pose};

/// The longest side, in bricks. At its ends an `f32` still resolves 1/8,000 of a brick.
pub(crate) const MAX_LENGTH: u32 = 2048;
const MAX_COURSES: u32 = 4096;
/// The most whole bricks in a structure's walls, and again in its towers or its gables. Domes and
/// battlements are not counted. More is taken for a mistaken argument.
const MAX_BRICKS: u32 = 4_000_000;
/// A brick's greatest length, over its height or its thickness.
const MAX_SLENDERNESS: f32 = 20.0;

pub(crate) fn check_count(what: &'static str, n: u32, least: u32, most: u32) -> Result<(), Error> {
    Error::check_range(what, n as f32, least as f32, most as f32)
}

/// The most courses of `per_course` bricks that such a part may have.
pub(crate) fn most_courses(per_course: u32) -> u32 {
    (MAX_BRICKS / per_course.max(1)).min(MAX_COURSES)
}

/// A stretch of one horizontal axis, from the middle of a joint to the middle of the next.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub middle: f32,
    pub width: f32,
}

impl Cell {
    /// `from..to` of a side that runs from 0 to `whole` and is centred; all in `unit`s of metres.
    pub fn new(from: f32, to: f32, whole: f32, unit: f32) -> Self {
        Self { middle: 0.5 * (from + to - whole) * unit, width: (to - from) * unit }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Site<D: Dim> {
    pub size: D::Vector,
    pub head_gap: f32,
    pub bed_gap: f32,
    pub pose: Pose<D>,
}

impl<D: Dim> Site<D> {
    pub fn new() -> Self {
        let size = D::Vector::from_fn(|axis| if axis == 0 { 0.5 } else { 0.25 });
        Self { size, head_gap: 0.0, bed_gap: 0.0, pose: Pose::IDENTITY }
    }

    pub fn length(&self) -> f32 {
        self.size.get(0)
    }

    pub fn height(&self) -> f32 {
        self.size.get(1)
    }

    /// A brick in the plane has no thickness; it is laid as if it had its length.
    pub fn thickness(&self) -> f32 {
        if D::AXES == 3 { self.size.get(2) } else { self.length() }
    }

    /// A brick's length and one joint.
    pub fn pitch(&self) -> f32 {
        self.length() + self.head_gap
    }

    /// A brick's thickness and one joint.
    pub fn leaf(&self) -> f32 {
        self.thickness() + self.head_gap
    }

    /// A brick's height and one joint.
    pub fn gauge(&self) -> f32 {
        self.height() + self.bed_gap
    }

    /// A quarter of the pitch: the unit in which straight courses are set out.
    pub fn quarter(&self) -> f32 {
        0.25 * self.pitch()
    }

    /// Checks the sizes and the pose. A brick may be no thicker than `thickest` times its pitch.
    pub fn check(&self, thickest: f32) -> Result<(), Error> {
        let (length, gap) = (self.length(), self.head_gap);
        Error::check_range("brick length", length, 1e-3, 100.0)?;
        Error::check_range("brick height", self.height(), length / MAX_SLENDERNESS, 4.0 * length)?;
        // These bounds leave most of the smallest cut brick once the joints are taken off it.
        Error::check_range("head gap", gap, 0.0, length / 10.0)?;
        let most = length - (1.0 - thickest) * self.pitch();
        Error::check_range("brick thickness", self.thickness(), length / MAX_SLENDERNESS, most)?;
        Error::check_range("head gap", gap, 0.0, min(length / 10.0, self.thickness() / 4.0))?;
        Error::check_range("bed gap", self.bed_gap, 0.0, self.height() / 4.0)?;
        frame(self.pose).map(drop)
    }

    /// The brick that fills a cell of the plan, less half a joint on each side.
    pub fn fill(&self, x: Cell, z: Cell, course: u32, part: Part) -> Brick<D> {
        let size = [x.width - self.head_gap, z.width - self.head_gap];
        self.lay([x.middle, z.middle], size, D::Rotation::IDENTITY, course, part)
    }

    /// The brick with this middle and size in x and z, turned about its own centre.
    pub fn lay(
        &self,
        middle: [f32; 2],
        size: [f32; 2],
        rotation: D::Rotation,
        course: u32,
        part: Part,
    ) -> Brick<D> {
        let vector = |[x, z]: [f32; 2], y: f32| D::Vector::from_fn(|axis| [x, y, z][axis]);
        let y = course as f32 * self.gauge() + 0.5 * self.height();
        let pose = self.place(vector(middle, y), rotation);
        Brick { pose, half_extents: vector(size, self.height()) * 0.5, course, part }
    }

    /// The stone with this outline in the elevation of a wall that runs along `axis`, x or z. It
    /// fills the cell `across` that wall, less half a joint on each side.
    pub fn cut(
        &self,
        outline: &Outline,
        axis: usize,
        across: Cell,
        course: u32,
        part: Part,
    ) -> Stone<D> {
        let vector = |Vec2 { x, y }, depth: f32| {
            let components = if axis == 0 { [x, y, depth] } else { [depth, y, x] };
            D::Vector::from_fn(|axis| components[axis])
        };
        let (middle, half) = (outline.middle(), 0.5 * (across.width - self.head_gap));
        let faces = [half, -half].into_iter().take(D::AXES - 1);
        let corners = faces.flat_map(|depth| {
            outline.corners().iter().map(move |&corner| vector(corner - middle, depth))
        });
        let pose =
            self.place(vector(outline.origin + middle, across.middle), D::Rotation::IDENTITY);
        Stone::new(pose, corners, course, part)
    }

    /// From the structure's frame to the world's.
    fn place(&self, position: D::Vector, rotation: D::Rotation) -> Pose<D> {
        renormalized(self.pose).compose(&Pose { position, rotation })
    }
}

/// The builder methods of a structure that has a `site` field.
macro_rules! site_setters {
    ($vector:ty, $orientation:ty) => {
        /// Sets a whole brick's length, height and, in 3D, thickness, in metres.
        pub fn brick_size(mut self, size: $vector) -> Self {
            self.site.size = size;
            self
        }

        /// Sets the gap between neighbours in a course, in metres. The default is 0.
        pub fn head_gap(mut self, gap: f32) -> Self {
            self.site.head_gap = gap;
            self
        }

        /// Sets the gap between courses, in metres. The default is 0: dry bricks would fall
        /// through any other.
        pub fn bed_gap(mut self, gap: f32) -> Self {
            self.site.bed_gap = gap;
            self
        }

        $crate::place::place_setters!($vector, $orientation, in site);
    };
}
pub(crate) use site_setters;
