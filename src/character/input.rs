//! What a character is asked to do.

use ishigaki_core::math::Vector;
use ishigaki_core::{Dim, Error};

/// The greatest speed that a character can be given, along each axis, in metres a second.
const GREATEST_INPUT_SPEED: f32 = 1e4;

/// What a [`Character`](crate::Character) is to do in one step. The default is to stand still.
///
/// ```
/// use ishigaki::d2::{CharacterInput, Vec2};
///
/// let (stick, jump_pressed, down_held) = (0.5, true, false);
/// let input = CharacterInput::walk(Vec2::X * stick * 6.0)
///     .jump(if jump_pressed { 5.0 } else { 0.0 })
///     .crouch(down_held);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct CharacterInput<D: Dim> {
    pub(super) walk: D::Vector,
    pub(super) jump: f32,
    pub(super) crouch: bool,
    pub(super) drop_through: bool,
}

impl<D: Dim> CharacterInput<D> {
    /// Walks, or in the air steers, towards this velocity relative to the ground. It is in the world's
    /// axes, and its part along gravity is ignored. So a slope adds to the speed, and takes none.
    pub fn walk(velocity: D::Vector) -> Self {
        Self { walk: velocity, ..Self::default() }
    }

    /// Leaves the ground at this speed, which lifts it by `speed² / 2g`. It does nothing at 0, or in the
    /// air; for a double jump, use [`launch`](crate::Character::launch).
    pub fn jump(self, speed: f32) -> Self {
        Self { jump: speed, ..self }
    }

    /// Crouches for as long as this is asked, and then until there is room to stand.
    pub fn crouch(self, crouch: bool) -> Self {
        Self { crouch, ..self }
    }

    /// Falls through [one-way](crate::Collider::one_way) shapes. One step of this takes it through the
    /// one that it stands on.
    pub fn drop_through(self, drop_through: bool) -> Self {
        Self { drop_through, ..self }
    }

    pub(super) fn check(&self, unit: f32) -> Result<(), Error> {
        check_velocity("walking velocity", self.walk, unit)?;
        Error::check_range("jump speed", self.jump, 0.0, GREATEST_INPUT_SPEED * unit)
    }
}

pub(super) fn check_velocity<V: Vector>(
    what: &'static str,
    velocity: V,
    unit: f32,
) -> Result<(), Error> {
    Error::check_vector(what, velocity, GREATEST_INPUT_SPEED * unit)
}
