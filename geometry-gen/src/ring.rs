//! Rings of straight bricks.
//!
//! A brick in a ring is a chord. Neighbours meet at their inner corners, so a ring is sized by the
//! distance from the axis to its inner faces, the *apothem*, and not by its centre line.

use crate::site::Site;
use crate::{Brick, Part};
use core::f32::consts::PI;
use ishigaki_core::D3;
use ishigaki_core::glam::Quat;
use ishigaki_core::math::{atan2, max, sin_cos, sqrt};

/// With fewer, a staggered brick could miss the two under it.
pub(crate) const FEWEST_BRICKS: u32 = 6;
/// A relative margin, so that a ring that fits exactly does not lose a brick to rounding.
const ROUNDING: f32 = 1e-6;

pub(crate) fn tan(angle: f32) -> f32 {
    let (sin, cos) = sin_cos(angle);
    sin / cos
}

#[derive(Clone, Copy)]
pub(crate) struct Ring {
    pub count: u32,
    pub apothem: f32,
    /// Each brick's size along the tangent.
    pub width: f32,
    /// Each brick's size along the radius.
    pub depth: f32,
    pub part: Part,
}

impl Ring {
    /// The smallest ring of `count` bricks.
    pub fn of_count(site: &Site<D3>, count: u32) -> Self {
        Self { count, ..Self::of_apothem(site, 0.5 * site.pitch() / tan(PI / count as f32)) }
    }

    /// As many bricks as fit: each takes up an angle of 2 atan(half its pitch / apothem).
    pub fn of_apothem(site: &Site<D3>, apothem: f32) -> Self {
        let count = (PI / atan2(0.5 * site.pitch(), apothem) * (1.0 + ROUNDING)) as u32;
        Self { count, apothem, width: site.length(), depth: site.thickness(), part: Part::Tower }
    }

    /// The next ring inwards, if there is room. Its outer *corners* must clear this ring's inner
    /// faces at any angle, which takes more than one thickness.
    pub fn inner(&self, site: &Site<D3>) -> Option<Self> {
        let (room, half) = (self.apothem - site.head_gap, 0.5 * self.width);
        let ring = Self::of_apothem(site, sqrt(max(room * room - half * half, 0.0)) - self.depth);
        (ring.count >= FEWEST_BRICKS).then_some(ring)
    }

    /// The distance from the axis to the bricks' centres.
    pub fn radius(&self) -> f32 {
        self.apothem + 0.5 * self.depth
    }

    /// The distance from the axis to the bricks' outer corners.
    pub fn reach(&self) -> f32 {
        let (out, along) = (self.apothem + self.depth, 0.5 * self.width);
        sqrt(out * out + along * along)
    }

    /// One brick of the ring about `axis`. Odd courses are turned by half a brick.
    pub fn brick(&self, site: &Site<D3>, axis: [f32; 2], course: u32, index: u32) -> Brick<D3> {
        let angle = (2 * index + course % 2) as f32 * PI / self.count as f32;
        let (sin, cos) = sin_cos(angle);
        let middle = [axis[0] + self.radius() * sin, axis[1] + self.radius() * cos];
        // This turn about y lays the brick's x along the tangent and points its z outwards.
        let (half_sin, half_cos) = sin_cos(0.5 * angle);
        let rotation = Quat::from_xyzw(0.0, half_sin, 0.0, half_cos);
        site.lay(middle, [self.width, self.depth], rotation, course, self.part)
    }
}
