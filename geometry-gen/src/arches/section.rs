//! Stones that are the same all along z.

use crate::{Part, Stone};
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Pose};

/// A convex polygon in the xy plane.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    /// The origin of its frame, which lies within it.
    pub position: Vec2,
    /// The turn of its frame, anticlockwise, in radians.
    pub angle: f32,
    corners: [Vec2; 5],
    len: usize,
}

impl Section {
    /// Up to five `corners`, anticlockwise, in the frame that `position` and `angle` give.
    pub fn new(position: Vec2, angle: f32, corners: &[Vec2]) -> Self {
        let padded = core::array::from_fn(|index| corners.get(index).copied().unwrap_or_default());
        Self { position, angle, corners: padded, len: corners.len().min(padded.len()) }
    }

    /// The same, from corners in the structure's frame.
    pub fn upright(corners: &[Vec2]) -> Self {
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
        let mut section = Self::new(middle, 0.0, corners);
        section.corners.iter_mut().for_each(|corner| *corner -= middle);
        section
    }

    /// Its corners, anticlockwise, in its own frame.
    pub fn corners(&self) -> &[Vec2] {
        self.corners.get(..self.len).unwrap_or_default()
    }

    /// Its image in the y axis. The image of a symmetric quadrilateral whose first side is level
    /// has the same corners in the same order.
    pub fn mirrored(&self) -> Self {
        let flip = Vec2::new(-1.0, 1.0);
        let corner = |index: usize| self.corners[(2 * self.len + 1 - index) % self.len] * flip;
        let corners = core::array::from_fn(corner);
        Self { position: self.position * flip, angle: -self.angle, corners, len: self.len }
    }

    /// The stone of this section in `frame`. In 3D it is `depth` long, with its middle at `z`.
    pub fn stone<D: Dim>(
        &self,
        frame: &Pose<D>,
        [z, depth]: [f32; 2],
        course: u32,
        part: Part,
    ) -> Stone<D> {
        let turn = D::Angular::axis(D::Angular::AXES - 1) * self.angle;
        let position = lifted::<D>(self.position, z);
        let pose = frame.compose(&Pose { position, rotation: D::Rotation::from_turn(turn) });
        let ends = [-0.5 * depth, 0.5 * depth].into_iter().take(D::AXES - 1);
        let corners = ends.flat_map(|z| self.corners().iter().map(move |&at| lifted::<D>(at, z)));
        Stone::new(pose, corners, course, part)
    }
}

/// A point of the xy plane, moved to `z` if there is such an axis.
pub(crate) fn lifted<D: Dim>(point: Vec2, z: f32) -> D::Vector {
    D::Vector::from_fn(|axis| [point.x, point.y, z][axis])
}
