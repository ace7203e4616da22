//! Arches.

use super::barrel::{Barrel, Front, Run, front_constructors};
use super::piers::Piers;
use super::profile::Curve;
use crate::Stone;
use crate::place::{frame, place_setters};
use crate::plan::Plan;
use core::fmt::Debug;
use ishigaki_core::{D3, Dim, Error, Pose};

/// One ring of wedge stones in the xy plane, free or on piers.
///
/// The stones have straight sides and radial joints, and their corners lie on the intrados and
/// the extrados.
///
/// ```
/// use ishigaki_geometry_gen::{Arch, D3, Part};
///
/// let stones = Arch::<D3>::semicircular(2.0, 0.4, 15).piers(1.0, 2.0, 4).depth(1.0).stones()?;
/// assert_eq!(stones.len(), 15 + 2 * 4);
/// assert_eq!(stones.filter(|stone| stone.part() == Part::Voussoir).count(), 15);
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Arch<D: Dim> {
    front: Front,
    depth: f32,
    gap: f32,
    pose: Pose<D>,
}

impl<D: Dim> Arch<D> {
    fn of(front: Front) -> Self {
        Self { front, depth: 2.0 * front.thickness, gap: 0.0, pose: Pose::IDENTITY }
    }

    front_constructors!();

    /// Stands it on two piers of `courses` blocks, `height` from the ground to the springing.
    /// Their inner faces are flush with the intrados. A skewback is a pier's top block.
    pub fn piers(mut self, width: f32, height: f32, courses: u32) -> Self {
        self.front.piers = Some(Piers { width, height, courses });
        self
    }

    place_setters!(D::Vector, D::Orientation, with_gap);

    /// The stones, from the bottom up, and in each course the left before the right.
    ///
    /// # Errors
    /// Names the first parameter that cannot be built, and the range that can.
    pub fn stones(
        &self,
    ) -> Result<impl ExactSizeIterator<Item = Stone<D>> + Clone + Debug + use<D>, Error> {
        let names = ["pier width", "pier height", "pier courses"];
        let run = Run { name: "arch depth", length: self.depth, stones: 1 };
        Ok(Barrel::new(self.front, names, run, self.gap, frame(self.pose)?)?.into_bricks())
    }
}

impl Arch<D3> {
    /// Sets the size along z, in metres. The default is twice the thickness.
    pub fn depth(mut self, depth: f32) -> Self {
        self.depth = depth;
        self
    }
}
