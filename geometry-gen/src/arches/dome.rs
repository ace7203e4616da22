//! True domes.

use super::piers::Piers;
use super::shell::Shell;
use crate::Stone;
use crate::place::{frame, place_setters};
use crate::plan::Plan;
use core::fmt::Debug;
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::{D3, Error, Pose};

/// A hemisphere of wedge stones, whose joints all lie in planes through its centre.
///
/// The courses are staggered. A stone has one flat bed on top, and two underneath, which meet in a
/// keel that sits in the valley between the two stones below.
///
/// ```
/// use ishigaki_geometry_gen::Dome;
///
/// let dome = Dome::new(3.0, 0.4, 8, 12);
/// assert_eq!(dome.stones()?.len(), 8 * 12 + 1);
/// assert_eq!(dome.eye(0.8).drum(0.8, 2.0, 4).stones()?.len(), (4 + 8) * 12);
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Dome {
    pub(super) radius: f32,
    pub(super) thickness: f32,
    pub(super) courses: u32,
    pub(super) ring: u32,
    pub(super) eye: Option<f32>,
    pub(super) drum: Option<Piers>,
    pub(super) is_staggered: bool,
    pub(super) gap: f32,
    pose: Pose<D3>,
}

impl Dome {
    /// A dome of `courses` rings of `stones` each. The `radius` is that of the middle surface.
    ///
    /// Its crown is a [`Part::Capstone`](crate::Part::Capstone): one stone on a ring of up to 12,
    /// and otherwise three sectors or more, each on up to 10 stones.
    pub fn new(radius: f32, thickness: f32, courses: u32, stones: u32) -> Self {
        let (eye, drum, pose) = (None, None, Pose::IDENTITY);
        Self {
            radius,
            thickness,
            courses,
            ring: stones,
            eye,
            drum,
            is_staggered: true,
            gap: 0.0,
            pose,
        }
    }

    /// Leaves the top open. The `radius` is that of the last course's inner corners.
    pub fn eye(mut self, radius: f32) -> Self {
        self.eye = Some(radius);
        self
    }

    /// Lines the head joints up from the foot to the crown. Each stone then has eight corners, on
    /// the intrados and the extrados, and dry work can carry no hoop tension.
    pub fn lunes(mut self) -> Self {
        self.is_staggered = false;
        self
    }

    /// Stands it on a round wall of `courses`, whose inner face is flush with the intrados. Its
    /// stones are [`Part::Pier`](crate::Part::Pier).
    pub fn drum(mut self, width: f32, height: f32, courses: u32) -> Self {
        self.drum = Some(Piers { width, height, courses });
        self
    }

    place_setters!(Vec3, Quat, with_gap);

    /// The stones, from the bottom up.
    ///
    /// # Errors
    /// Names the first parameter that cannot be built, and the range that can.
    pub fn stones(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Stone<D3>> + Clone + Debug + use<>, Error> {
        Ok(Shell::new(self, frame(self.pose)?)?.into_bricks())
    }
}
