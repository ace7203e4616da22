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
/// assert!(world.bond_touching(Mortar::LIME)? > 12);
/// # Ok::<(), ishigaki::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Mortar {
    pub(crate) tensile: f32,
    pub(crate) shear: f32,
    pub(crate) crushing: f32,
    pub(crate) to_fixed: bool,
}

impl Mortar {
    /// Round figures for a lime mortar: 0.1 MPa in tension, 0.2 in shear, and 2 in compression. It crumbles under a blow.
    pub const LIME: Self = Self::new(0.1e6, 0.2e6).crushing(2e6);
    /// Round figures for a cement mortar: 0.5 MPa in tension, 1 in shear, and 12 in compression. It breaks into slabs.
    pub const CEMENT: Self = Self::new(0.5e6, 1e6).crushing(12e6);

    /// Cracks where the pull passes `tensile`, or the shear passes `shear` plus friction.
    pub const fn new(tensile: f32, shear: f32) -> Self {
        Self { tensile, shear, crushing: GREATEST_STRENGTH, to_fixed: false }
    }

    /// Also fails where the pressure passes `strength`, in pascals. By default no pressure is too much. The stones
    /// themselves are never crushed, and then bear on each other dry.
    pub const fn crushing(self, strength: f32) -> Self {
        Self { crushing: strength, ..self }
    }

    /// Whether [`bond_touching`](crate::World::bond_touching) also bonds to fixed and kinematic bodies.
    pub const fn also_fixed(self, to_fixed: bool) -> Self {
        Self { to_fixed, ..self }
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        Error::check_range("tensile strength", self.tensile, LEAST_STRENGTH, GREATEST_STRENGTH)?;
        Error::check_range("crushing strength", self.crushing, LEAST_STRENGTH, GREATEST_STRENGTH)?;
        Error::check_range("shear strength", self.shear, LEAST_STRENGTH, GREATEST_STRENGTH)
    }
}
