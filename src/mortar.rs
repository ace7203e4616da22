//! Mortar, as a user describes it.

use ishigaki_core::Error;

/// The range of strengths, in pascals.
const LEAST_STRENGTH: f32 = 1e-6;
const GREATEST_STRENGTH: f32 = 1e15;

/// The strength of a bond, in pascals. In 2D, bricks count as one unit deep.
///
/// ```
/// use ishigaki::d3::{Body, Mortar, Shape, Vec3, World};
/// use ishigaki::masonry::Wall;
///
/// let mut world = World::new();
/// world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
/// for brick in Wall::new(4, 3).bricks()? {
///     world.add_body(Body::from(brick).density(1900.0))?;
/// }
/// assert!(world.bond_touching(Mortar::new(100e3, 200e3))? > 12);
/// # Ok::<(), ishigaki::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Mortar {
    pub(crate) tensile: f32,
    pub(crate) shear: f32,
    pub(crate) to_fixed: bool,
}

impl Mortar {
    /// Cracks where the pull passes `tensile`, or the shear passes `shear` plus friction. Lime
    /// mortar has about 100 kPa and 200 kPa, and crumbles; cement has five to ten times that, and
    /// breaks into slabs.
    pub const fn new(tensile: f32, shear: f32) -> Self {
        Self { tensile, shear, to_fixed: false }
    }

    /// Whether [`bond_touching`](crate::World::bond_touching) also bonds to fixed and kinematic bodies.
    pub const fn also_fixed(self, to_fixed: bool) -> Self {
        Self { to_fixed, ..self }
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        Error::check_range("tensile strength", self.tensile, LEAST_STRENGTH, GREATEST_STRENGTH)?;
        Error::check_range("shear strength", self.shear, LEAST_STRENGTH, GREATEST_STRENGTH)
    }
}
