//! Barrel vaults.

use super::barrel::{Barrel, Front, Run, front_constructors};
use super::piers::Piers;
use super::profile::Curve;
use crate::Stone;
use crate::place::{frame, place_setters};
use crate::plan::Plan;
use crate::site::{MAX_LENGTH, check_count};
use core::fmt::Debug;
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::{D3, Error, Pose};

/// A barrel vault: an [`Arch`](crate::Arch) drawn out along z, in running bond.
///
/// ```
/// use ishigaki_geometry_gen::Vault;
///
/// // Every other row starts and ends with a half stone, and so has one more.
/// let stones = Vault::pointed(3.0, 2.2, 0.3, 14).length(6.0, 8).walls(0.9, 1.5, 3).stones()?;
/// assert_eq!(stones.len(), 10 * 8 + 10 * 9);
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Vault {
    front: Front,
    length: f32,
    stones_along: u32,
    gap: f32,
    pose: Pose<D3>,
}

impl Vault {
    fn of(front: Front) -> Self {
        let length = 8.0 * front.thickness;
        Self { front, length, stones_along: 4, gap: 0.0, pose: Pose::IDENTITY }
    }

    front_constructors!();

    /// Sets the size along z, in metres, and the whole `stones` that make it up. The default is
    /// four stones, each twice as long as the ring is thick.
    pub fn length(mut self, length: f32, stones: u32) -> Self {
        (self.length, self.stones_along) = (length, stones);
        self
    }

    /// Stands it on two walls of `courses`, `height` from the ground to the springing. Their inner
    /// faces are flush with the intrados, and their stones are [`Part::Pier`](crate::Part::Pier).
    pub fn walls(mut self, width: f32, height: f32, courses: u32) -> Self {
        self.front.piers = Some(Piers { width, height, courses });
        self
    }

    place_setters!(Vec3, Quat, with_gap);

    /// The stones, from the bottom up, and in each course the left row before the right.
    ///
    /// # Errors
    /// Names the first parameter that cannot be built, and the range that can.
    pub fn stones(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Stone<D3>> + Clone + Debug + use<>, Error> {
        check_count("vault stones along", self.stones_along, 2, MAX_LENGTH)?;
        let names = ["wall width", "wall height", "wall courses"];
        let run = Run { name: "vault length", length: self.length, stones: self.stones_along };
        Ok(Barrel::new(self.front, names, run, self.gap, frame(self.pose)?)?.into_bricks())
    }
}
