//! What the generators yield.

use ishigaki_core::{Dim, Pose, Shape};

/// One brick or stone, in its place in the world.
///
/// ```
/// use ishigaki_geometry_gen::{D2, Part, Wall, glam::Vec2};
///
/// let brick = Wall::<D2>::new(3, 2).bricks()?.next().unwrap();
/// assert_eq!(brick.position(), Vec2::new(-0.5, 0.125));
/// assert_eq!(brick.half_extents(), Vec2::new(0.25, 0.125));
/// assert_eq!((brick.course(), brick.part()), (0, Part::Wall));
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brick<D: Dim> {
    pub(crate) pose: Pose<D>,
    pub(crate) half_extents: D::Vector,
    pub(crate) course: u32,
    pub(crate) part: Part,
}

/// The part of a structure that a brick belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// A straight wall, alone or in a building or a castle; or the face of an ishigaki.
    Wall,
    /// The long stone over a door, a window, a gate or a pyramid's chamber.
    Lintel,
    /// A tooth of the battlements.
    Merlon,
    /// A ring of a round tower.
    Tower,
    /// A corbelled ring on top of a tower.
    Dome,
    /// The slab that closes a dome.
    Capstone,
    /// The body of a pyramid.
    Pyramid,
    /// A wedge stone of an arch, a vault or a true dome.
    Voussoir,
    /// What an arch, a vault or a true dome stands on.
    Pier,
    /// The triangle of wall under the end of a roof.
    Gable,
    /// A long corner stone of an ishigaki.
    Quoin,
    /// A slab within an ishigaki, which stands for its rubble fill.
    Core,
}

impl<D: Dim> Brick<D> {
    /// Its centre and rotation.
    pub fn pose(&self) -> Pose<D> {
        self.pose
    }

    /// Its centre.
    pub fn position(&self) -> D::Vector {
        self.pose.position
    }

    /// Its rotation: an angle in 2D, a quaternion in 3D.
    pub fn rotation(&self) -> D::Orientation {
        self.pose.rotation.into()
    }

    /// Half its size along each axis of its own pose. The second is always its height.
    pub fn half_extents(&self) -> D::Vector {
        self.half_extents
    }

    /// The box to give its body.
    pub fn shape(&self) -> Shape<D> {
        Shape::cuboid(self.half_extents)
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
