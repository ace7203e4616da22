//! What a character is like.

use ishigaki_core::Error;
use ishigaki_core::math::{max, sin_cos};

/// The steepest `max_slope`, in radians: 85°. What is steeper is a wall.
const STEEPEST: f32 = 85.0 * core::f32::consts::PI / 180.0;
/// Added to `max_slope`, in radians, so that rounding does not make a slope of just that angle too steep.
const SLOPE_ROUNDING: f32 = 1e-3;

/// The size and the abilities of a [`Character`](crate::Character), which checks the numbers.
///
/// The default lengths and accelerations scale with the height, so they suit any length unit. The default
/// mass does not: set it to suit the bodies that the character meets.
///
/// ```
/// use ishigaki::CharacterSettings;
///
/// let goat = CharacterSettings::new(1.0, 0.3).max_slope(70f32.to_radians()).mass(40.0);
/// assert_eq!(goat.get_step_height(), 0.2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct CharacterSettings {
    pub(super) height: f32,
    pub(super) radius: f32,
    pub(super) crouch_height: f32,
    pub(super) step_height: f32,
    pub(super) max_slope: f32,
    pub(super) mass: f32,
    pub(super) acceleration: f32,
    pub(super) air_acceleration: f32,
}

macro_rules! getters {
    ($($getter:ident: $field:ident),*) => {$(
        #[doc = concat!("Its `", stringify!($field), "`.")]
        pub fn $getter(&self) -> f32 {
            self.$field
        }
    )*};
}

impl CharacterSettings {
    /// An upright capsule that is `height` tall in all, which is at least twice its `radius`.
    pub fn new(height: f32, radius: f32) -> Self {
        Self {
            height,
            radius,
            crouch_height: max(0.5 * height, 2.0 * radius),
            step_height: 0.2 * height,
            max_slope: 50.0 * core::f32::consts::PI / 180.0,
            mass: 80.0,
            acceleration: 20.0 * height,
            air_acceleration: 5.0 * height,
        }
    }

    /// How tall it is when it crouches, from twice its radius to its height. By default half its height,
    /// or twice its radius if that is more.
    pub fn crouch_height(self, crouch_height: f32) -> Self {
        Self { crouch_height, ..self }
    }

    /// The highest step that it walks up, and down without leaving the ground. By default a fifth of its
    /// height. Even at 0, its round foot rolls over what is lower than `radius × (1 − cos max_slope)`.
    pub fn step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// The steepest slope that it stands on and walks up, in radians: up to 85°, and by default 50°. It
    /// slides down steeper ones, with no friction.
    pub fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// The mass with which it pushes, is pushed by, and weighs on dynamic bodies. By default 80 kg.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// How quickly it starts, stops and turns on the ground; by default 20 heights a second squared. It
    /// pushes and resists with a force of at most its mass times this. Lower it for ice.
    pub fn acceleration(self, acceleration: f32) -> Self {
        Self { acceleration, ..self }
    }

    /// The same in the air; by default 5 heights a second squared. At 0 a jump cannot be steered.
    pub fn air_acceleration(self, air_acceleration: f32) -> Self {
        Self { air_acceleration, ..self }
    }

    getters!(
        get_height: height,
        get_radius: radius,
        get_crouch_height: crouch_height,
        get_step_height: step_height,
        get_max_slope: max_slope,
        get_mass: mass,
        get_acceleration: acceleration,
        get_air_acceleration: air_acceleration
    );

    /// Passes settings that suit a world with this length `unit`.
    pub(super) fn check(&self, unit: f32) -> Result<(), Error> {
        Error::check_range("radius", self.radius, 1e-3 * unit, 1e3 * unit)?;
        Error::check_range("height", self.height, 2.0 * self.radius, 1e4 * unit)?;
        Error::check_range("crouch_height", self.crouch_height, 2.0 * self.radius, self.height)?;
        Error::check_range("step_height", self.step_height, 0.0, self.height)?;
        Error::check_range("max_slope", self.max_slope, 0.0, STEEPEST + SLOPE_ROUNDING)?;
        Error::check_range("mass", self.mass, 1e-6, 1e12)?;
        Error::check_range("acceleration", self.acceleration, 0.0, 1e8 * unit)?;
        Error::check_range("air_acceleration", self.air_acceleration, 0.0, 1e8 * unit)
    }

    /// The greatest acceleration that a dynamic body underfoot gives it. Even on ice it falls with that body.
    pub(super) fn grip(&self, gravity: f32) -> f32 {
        self.acceleration + gravity
    }

    /// The sine and the cosine of the steepest slope that is walked on.
    pub(super) fn slope_limit(&self) -> (f32, f32) {
        sin_cos(self.max_slope + SLOPE_ROUNDING)
    }
}
