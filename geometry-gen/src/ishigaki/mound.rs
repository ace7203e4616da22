//! The overall shape of an ishigaki: the levels of its courses, and its curve.

use super::Ishigaki;
use ishigaki_core::Error;

/// How deep the facing is, which is also the short side of a quoin. In stone sizes, like the rest.
const FACING: f32 = 1.4;
/// The least side leaves room for two quoins and a stone between them.
const SIDES: [f32; 2] = [8.0, 256.0];
const MAX_HEIGHT: f32 = 128.0;
/// How far a bed may lie from its even spacing, in courses.
const BED_SCATTER: f32 = 0.17;

/// What a random number is for. Each use has numbers of its own.
#[derive(Clone, Copy)]
pub(super) enum Draw {
    Level,
    Lap,
    Shift,
    Lean,
    Merge,
    Dip,
    Peak,
    Bulge,
    Tilt,
}

/// An [`Ishigaki`] whose parameters have been checked.
#[derive(Clone, Copy)]
pub(super) struct Mound {
    given: Ishigaki,
    pub courses: u32,
}

impl Mound {
    pub fn new(given: &Ishigaki) -> Result<Self, Error> {
        let size = given.stone_size;
        Error::check_range("stone size", size, 0.01, 10.0)?;
        for (name, side) in ["ishigaki width", "ishigaki depth"].into_iter().zip(given.top) {
            Error::check_range(name, side, SIDES[0] * size, SIDES[1] * size)?;
        }
        Error::check_range("ishigaki height", given.height, size, MAX_HEIGHT * size)?;
        Error::check_range("foot batter", given.foot_batter, 0.0, 1.0)?;
        Error::check_range("top batter", given.top_batter, 0.0, given.foot_batter)?;
        Ok(Self { given: *given, courses: (given.height / size + 0.5) as u32 })
    }

    pub fn stone_size(&self) -> f32 {
        self.given.stone_size
    }

    pub fn facing(&self) -> f32 {
        FACING * self.stone_size()
    }

    /// The height of the bed on top of so many `courses`.
    pub fn level(&self, courses: u32) -> f32 {
        let is_inner = (1..self.courses).contains(&courses);
        let scatter = if is_inner { self.draw(Draw::Level, [courses, 0, 0]) } else { 0.0 };
        self.given.height * ((courses as f32 + BED_SCATTER * scatter) / self.courses as f32)
    }

    /// Half the size of the core at that level, along x for an even `axis` and z for an odd one.
    /// Between levels the core's faces are flat.
    pub fn core(&self, axis: u32, courses: u32) -> f32 {
        let Ishigaki { top, height, foot_batter, top_batter, .. } = self.given;
        let drop = height - self.level(courses);
        let mean_batter = top_batter + 0.5 * (foot_batter - top_batter) * drop / height;
        0.5 * top[axis as usize % 2] - self.facing() + mean_batter * drop
    }

    /// A number from -1 to 1 that depends on the seed, its use and a `key`, and not on what was
    /// drawn before. So two stones agree on the joint between them.
    pub fn draw(&self, what: Draw, key: [u32; 3]) -> f32 {
        // An odd multiplier carries each bit upwards, and the shift brings the high ones down.
        let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9e37_79b1);
        let words = [self.given.seed, what as u32].into_iter().chain(key);
        let bits = words.fold(1, |bits, word| stir(stir(stir(bits ^ word))));
        (bits >> 8) as f32 / (1 << 23) as f32 - 1.0
    }
}
