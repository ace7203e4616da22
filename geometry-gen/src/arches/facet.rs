//! The face of a stone, as what its joints leave of a plane.

use ishigaki_core::glam::Vec3;

/// Room for a square that twelve joints have each added a corner to.
const MOST_CORNERS: usize = 16;

/// A convex polygon in space.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    corners: [Vec3; MOST_CORNERS],
    len: usize,
}

impl Facet {
    const EMPTY: Self = Self { corners: [Vec3::ZERO; MOST_CORNERS], len: 0 };

    /// The rectangle that reaches from its `middle` by `along` and by `across`, each way.
    pub fn rectangle(middle: Vec3, along: Vec3, across: Vec3) -> Self {
        let mut facet = Self::EMPTY;
        for arm in [along + across, along - across, -along - across, across - along] {
            facet.push(middle + arm);
        }
        facet
    }

    pub fn corners(self) -> impl Iterator<Item = Vec3> + Clone {
        self.corners.into_iter().take(self.len)
    }

    /// The part that lies at least `distance` from the origin along a unit `normal`.
    pub fn beyond(self, normal: Vec3, distance: f32) -> Self {
        let mut kept = Self::EMPTY;
        for (from, to) in self.corners().zip(self.corners().cycle().skip(1)) {
            let [start, end] = [from, to].map(|corner| normal.dot(corner) - distance);
            if start >= 0.0 {
                kept.push(from);
            }
            if (start >= 0.0) != (end >= 0.0) {
                kept.push(from + (to - from) * (start / (start - end)));
            }
        }
        kept
    }

    fn push(&mut self, corner: Vec3) {
        if let Some(slot) = self.corners.get_mut(self.len) {
            (*slot, self.len) = (corner, self.len + 1);
        }
    }
}
