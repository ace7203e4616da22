//! The plan of an ishigaki: the solids of its core, its quoins and its facing stones.
//!
//! Each face is cut looking along +z, and then turned about y. A facing stone is its outline drawn
//! straight back to the core, so that its beds are level from front to back.

use super::elevation::{Bed, Course};
use super::mound::{Draw, Mound};
use crate::plan::Plan;
use crate::{Part, Stone};
use core::f32::consts::FRAC_1_SQRT_2;
use ishigaki_core::glam::{Quat, Vec2, Vec3};
use ishigaki_core::{D3, Pose};

/// The quarter turns about y.
const FACES: [Quat; 4] = [
    Quat::IDENTITY,
    Quat::from_xyzw(0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2),
    Quat::from_xyzw(0.0, 1.0, 0.0, 0.0),
    Quat::from_xyzw(0.0, -FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2),
];
/// How far a stone's joints lie behind the face of the quoins, in stone sizes.
const RECESS: f32 = 0.1;
/// The range of how far its boss stands out from its joints, in stone sizes.
const BULGES: [f32; 2] = [0.09, 0.2];
/// The size of its boss, over that of its outline.
const BOSS: f32 = 0.76;
/// How much of its bulge a boss may gain at one end and lose at the other.
const TILT: f32 = 0.5;

#[derive(Clone)]
pub(super) struct Rampart {
    pub mound: Mound,
    pub frame: Pose<D3>,
}

impl Rampart {
    fn core(&self, course: u32) -> Stone<D3> {
        let bed = |level: u32| {
            let [x, z] = [0, 1].map(|axis| self.mound.core(axis, level));
            let y = self.mound.level(level);
            [(x, z), (-x, z), (-x, -z), (x, -z)].map(|(x, z)| Vec3::new(x, y, z))
        };
        let corners = [course, course + 1].into_iter().flat_map(bed);
        Stone::around(&self.frame, corners, course, Part::Core)
    }

    /// The quoin that ends at the first or the last joint of a course.
    fn quoin(&self, course: &Course, joint: i32) -> Stone<D3> {
        let side = if joint == course.first { -1.0 } else { 1.0 };
        let bed = |bed: Bed| {
            let level = course.number + bed as u32;
            let [corner, back] = [0, 1].map(|turns| self.mound.core(course.face + turns, level));
            let (corner, front) =
                (side * (corner + self.mound.facing()), back + self.mound.facing());
            let (end, y) = (course.x(joint, bed), course.level(bed));
            [(end, back), (end, front), (corner, front), (corner, back)]
                .map(|(x, z)| Vec3::new(x, y, z))
        };
        self.stone(course, [Bed::Lower, Bed::Upper].into_iter().flat_map(bed), Part::Quoin)
    }

    /// The stone after a joint: a back that fits the core, a rim, and a boss in front of that.
    fn facing_stone(&self, course: &Course, joint: i32) -> Stone<D3> {
        let (outline, size) = (course.outline(joint), self.mound.stone_size());
        let levels = [Bed::Lower, Bed::Upper].map(|bed| course.level(bed));

        // A peak or a dip reaches into the next course, where the core has another slope.
        let back = sides(outline.clone()).flat_map(|[from, to]| {
            let crease = levels.into_iter().find(|y| (from.y - y) * (to.y - y) < 0.0);
            let crossing = |y: f32| from.lerp(to, (y - from.y) / (to.y - from.y)).with_y(y);
            [from].into_iter().chain(crease.map(crossing))
        });
        let back = back.map(|at| {
            let number = course.number + u32::from(at.y > levels[1]) - u32::from(at.y < levels[0]);
            at.extend(self.core_face(course.face, number, at.y))
        });

        let depth = self.mound.facing() - RECESS * size;
        let rim = |at: Vec2| at.extend(self.core_face(course.face, course.number, at.y) + depth);
        let [low, high] =
            [Vec2::min, Vec2::max].map(|end| outline.clone().reduce(end).unwrap_or_default());
        let middle = outline.clone().sum::<Vec2>() / outline.clone().count() as f32;
        let bulge = course.between(Draw::Bulge, joint, BULGES) * size;
        let tilt = TILT * course.draw(Draw::Tilt, joint) / (high.x - low.x);
        let boss = |at: Vec2| {
            let out = bulge * (1.0 + tilt * (at.x - middle.x));
            rim(middle + (at - middle) * BOSS) + Vec3::Z * out
        };
        let front = outline.clone().map(rim).chain(outline.clone().map(boss));
        self.stone(course, back.chain(front), Part::Wall)
    }

    /// The z at height `y` of the plane in which the core of a course meets a face.
    fn core_face(&self, face: u32, course: u32, y: f32) -> f32 {
        let [low, high] = [course, course + 1]
            .map(|level| Vec2::new(self.mound.core(face + 1, level), self.mound.level(level)));
        low.x + (high.x - low.x) * (y - low.y) / (high.y - low.y)
    }

    fn stone(
        &self,
        course: &Course,
        corners: impl Iterator<Item = Vec3> + Clone,
        part: Part,
    ) -> Stone<D3> {
        let turned =
            Pose { position: Vec3::ZERO, rotation: FACES[course.face as usize % FACES.len()] };
        Stone::around(&self.frame.compose(&turned), corners, course.number, part)
    }
}

fn sides(outline: impl Iterator<Item = Vec2> + Clone) -> impl Iterator<Item = [Vec2; 2]> + Clone {
    outline.clone().zip(outline.cycle().skip(1)).map(<[Vec2; 2]>::from)
}

/// What comes next in a course.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Core,
    /// The start of a face.
    Face(u32),
    /// On a face, the stone after a joint.
    After(u32, i32),
    Nothing,
}

impl Plan<Stone<D3>> for Rampart {
    type Row = Next;

    fn courses(&self) -> u32 {
        self.mound.courses
    }

    fn row(&self, _course: u32, index: u32) -> Option<Next> {
        (index <= 4).then(|| index.checked_sub(1).map_or(Next::Core, Next::Face))
    }

    fn lay(&self, number: u32, next: &mut Next) -> Option<Stone<D3>> {
        match core::mem::replace(next, Next::Nothing) {
            Next::Core => Some(self.core(number)),
            Next::Face(face) => {
                let course = Course::new(&self.mound, face, number);
                *next = Next::After(face, course.first);
                let quoin = course.has_long_quoins().then(|| self.quoin(&course, course.first));
                quoin.or_else(|| self.lay(number, next))
            }
            Next::After(face, joint) => {
                let course = Course::new(&self.mound, face, number);
                if joint >= course.last {
                    return course.has_long_quoins().then(|| self.quoin(&course, joint));
                }
                *next = Next::After(face, course.next(joint, 1));
                Some(self.facing_stone(&course, joint))
            }
            Next::Nothing => None,
        }
    }
}
