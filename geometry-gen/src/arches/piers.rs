//! What a ring of wedge stones stands on: piers, walls or a drum.

use crate::site::check_count;
use ishigaki_core::Error;

const MAX_COURSES: u32 = 256;
/// The greatest width or height, over the thickness of the ring.
const LARGEST: f32 = 1000.0;
/// The least height of a course, over the thickness of the ring.
const LOWEST_COURSE: f32 = 0.1;

/// Upright work whose inner face is flush with the intrados.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piers {
    pub width: f32,
    /// From the ground to the springing of the intrados.
    pub height: f32,
    pub courses: u32,
}

impl Piers {
    pub const NONE: Self = Self { width: 0.0, height: 0.0, courses: 0 };

    /// Checks them under a ring of this `thickness`. `names` are those of the three fields.
    pub fn checked(self, names: [&'static str; 3], thickness: f32) -> Result<Self, Error> {
        let lowest = LOWEST_COURSE * thickness;
        Error::check_range(names[0], self.width, thickness, LARGEST * thickness)?;
        Error::check_range(names[1], self.height, lowest, LARGEST * thickness)?;
        let most = ((self.height / lowest) as u32).clamp(1, MAX_COURSES);
        check_count(names[2], self.courses, 1, most)?;
        Ok(self)
    }

    /// The widest joint that leaves most of every stone.
    pub fn widest_gap(&self) -> f32 {
        if self.courses == 0 { f32::MAX } else { 0.25 * self.height / self.courses as f32 }
    }

    /// The height of the underside of a course, and its own height.
    pub fn course(&self, course: u32, gap: f32) -> (f32, f32) {
        let pitch = (self.height + gap) / self.courses as f32;
        (course as f32 * pitch, pitch - gap)
    }
}
