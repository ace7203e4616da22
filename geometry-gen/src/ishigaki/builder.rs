//! What a user says of an ishigaki.

use super::mound::Mound;
use super::rampart::Rampart;
use crate::Stone;
use crate::place::{frame, place_setters};
use crate::plan::Plan;
use core::fmt::Debug;
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::{D3, Error, Pose};

/// A Japanese castle wall: four dry faces of fitted stones round a rectangular platform.
///
/// The faces curve from a slope at the foot to nearly upright at the top (*ōgi no kōbai*). At each
/// corner the long [quoins](crate::Part::Quoin) run along one face and the other by turns
/// (*sangi-zumi*). The stones lean on a core, of one [`Part::Core`](crate::Part::Core) a course.
///
/// ```
/// use ishigaki_geometry_gen::{Ishigaki, Part};
///
/// let stones = Ishigaki::new(9.0, 7.0, 6.0).seed(1583).stones()?;
/// assert_eq!(stones.filter(|stone| stone.part() == Part::Quoin).count(), 4 * 10);
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Ishigaki {
    pub(super) top: [f32; 2],
    pub(super) height: f32,
    pub(super) stone_size: f32,
    pub(super) foot_batter: f32,
    pub(super) top_batter: f32,
    pub(super) seed: u32,
    pose: Pose<D3>,
}

impl Ishigaki {
    /// A platform whose top is `width` along x, `depth` along z and `height` up, in metres.
    pub fn new(width: f32, depth: f32, height: f32) -> Self {
        Self {
            top: [width, depth],
            height,
            stone_size: 0.6,
            foot_batter: 0.8,
            top_batter: 0.05,
            seed: 0,
            pose: Pose::IDENTITY,
        }
    }

    /// Sets the usual height of a course, in metres. The default is 0.6. Stones are about half as
    /// wide and as deep again.
    pub fn stone_size(mut self, size: f32) -> Self {
        self.stone_size = size;
        self
    }

    /// Sets how far the faces lean in for each metre of height, at the `foot` and at the `top`.
    /// The curve between is a parabola. The defaults are 0.8 and 0.05.
    pub fn batter(mut self, foot: f32, top: f32) -> Self {
        (self.foot_batter, self.top_batter) = (foot, top);
        self
    }

    /// Chooses the stones. A seed gives the same ones on every platform. The default is 0.
    pub fn seed(mut self, seed: u32) -> Self {
        self.seed = seed;
        self
    }

    place_setters!(Vec3, Quat);

    /// The stones, from the bottom up, and in each course the core before the faces.
    ///
    /// # Errors
    /// Names the first parameter that cannot be built, and the range that can.
    pub fn stones(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Stone<D3>> + Clone + Debug + use<>, Error> {
        Ok(Rampart { mound: Mound::new(self)?, frame: frame(self.pose)? }.into_bricks())
    }
}
