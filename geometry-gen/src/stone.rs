//! What the generators of cut stone yield.

use crate::{Brick, Part};
use ishigaki_core::math::Vector;
use ishigaki_core::{Dim, Pose};

/// The most corners of a stone: a prism on a polygon of twelve sides.
pub(crate) const MOST_CORNERS: usize = 24;

/// One convex stone, in its place in the world. It is the hull of its [`corners`](Self::corners).
///
/// ```
/// use ishigaki_geometry_gen::{D3, Stone, Wall};
///
/// let brick = Wall::<D3>::new(3, 2).bricks()?.next().unwrap();
/// let stone = Stone::from(brick);
/// assert_eq!((stone.corners().len(), stone.as_brick()), (8, Some(brick)));
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stone<D: Dim> {
    pose: Pose<D>,
    corners: [D::Vector; MOST_CORNERS],
    len: usize,
    is_box: bool,
    course: u32,
    part: Part,
}

impl<D: Dim> Stone<D> {
    /// `corners` are in the frame of `pose`, and there are at most [`MOST_CORNERS`].
    pub(crate) fn new(
        pose: Pose<D>,
        corners: impl IntoIterator<Item = D::Vector>,
        course: u32,
        part: Part,
    ) -> Self {
        let empty = [D::Vector::ZERO; MOST_CORNERS];
        let mut stone = Self { pose, corners: empty, len: 0, is_box: false, course, part };
        for (slot, corner) in stone.corners.iter_mut().zip(corners) {
            (*slot, stone.len) = (corner, stone.len + 1);
        }
        stone
    }

    /// The stone with these `corners` in `frame`, and its own origin at their mean.
    pub(crate) fn around(
        frame: &Pose<D>,
        corners: impl Iterator<Item = D::Vector> + Clone,
        course: u32,
        part: Part,
    ) -> Self {
        let sum = corners.clone().fold(D::Vector::ZERO, |sum, corner| sum + corner);
        let mean = sum * (1.0 / corners.clone().count() as f32);
        Self::new(frame.compose(&Pose::at(mean)), corners.map(|at| at - mean), course, part)
    }

    /// Its frame, whose origin lies within it.
    pub fn pose(&self) -> Pose<D> {
        self.pose
    }

    /// The origin of its frame.
    pub fn position(&self) -> D::Vector {
        self.pose.position
    }

    /// The rotation of its frame: an angle in 2D, a quaternion in 3D.
    pub fn rotation(&self) -> D::Orientation {
        self.pose.rotation.into()
    }

    /// Its corners, in its own frame. Stones that are cut alike have equal corners, and can share a hull.
    pub fn corners(&self) -> &[D::Vector] {
        self.corners.get(..self.len).unwrap_or_default()
    }

    /// The same stone as a [`Brick`], if it is a box. A box is quicker to collide than a hull.
    pub fn as_brick(&self) -> Option<Brick<D>> {
        let Self { pose, corners: [half_extents, ..], course, part, .. } = *self;
        self.is_box.then_some(Brick { pose, half_extents, course, part })
    }

    /// Its layer, from 0 on the ground.
    pub fn course(&self) -> u32 {
        self.course
    }

    /// What it is a part of.
    pub fn part(&self) -> Part {
        self.part
    }
}

impl<D: Dim> From<Brick<D>> for Stone<D> {
    fn from(Brick { pose, half_extents, course, part }: Brick<D>) -> Self {
        // The bits of a corner's index are its signs, so the first is the half extents.
        let corner = |index: u32| {
            let sign = |axis: usize| if index >> axis & 1 == 0 { 1.0 } else { -1.0 };
            D::Vector::from_fn(|axis| sign(axis) * half_extents.get(axis))
        };
        Self { is_box: true, ..Self::new(pose, (0..1 << D::AXES).map(corner), course, part) }
    }
}
