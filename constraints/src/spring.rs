//! The strength of a spring and its damper.

use crate::check::MAX_RATE;
use ishigaki_core::joint::Row;
use ishigaki_core::{Dim, Error};

/// The greatest stiffness and viscosity: beyond any material, and still finite when squared.
const MAX_STIFFNESS: f32 = 1e18;

/// A spring with a damper, for [`Joint::sprung`](crate::Joint::sprung).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[non_exhaustive]
pub enum Spring {
    /// See [`Spring::hertz`].
    #[non_exhaustive]
    Hertz {
        /// Swings a second.
        hertz: f32,
        /// The damping ratio.
        damping: f32,
    },
    /// See [`Spring::stiffness`].
    #[non_exhaustive]
    Stiffness {
        /// In N/m, or N m/rad.
        stiffness: f32,
        /// In N s/m, or N m s/rad.
        viscosity: f32,
    },
}

impl Spring {
    /// No spring at all.
    pub const NONE: Self = Self::hertz(0.0, 0.0);

    /// Swings `hertz` times a second, whatever the two joined bodies weigh. A `damping` ratio of 1
    /// is the least that does not overshoot.
    ///
    /// Between a light body and a heavy one, it is the light one that swings so fast. To carry a
    /// load, as a car's suspension does, give a [`stiffness`](Self::stiffness) instead.
    pub const fn hertz(hertz: f32, damping: f32) -> Self {
        Self::Hertz { hertz, damping }
    }

    /// Hooke's law, with `stiffness` in N/m and a damper of `viscosity` in N s/m. For an angle they
    /// are in N m/rad and N m s/rad.
    pub const fn stiffness(stiffness: f32, viscosity: f32) -> Self {
        Self::Stiffness { stiffness, viscosity }
    }

    pub(crate) fn exists(self) -> bool {
        match self {
            Self::Hertz { hertz, .. } => hertz > 0.0,
            Self::Stiffness { stiffness, viscosity } => stiffness + viscosity > 0.0,
        }
    }

    #[inline]
    pub(crate) fn soften<D: Dim>(self, row: Row<D>) -> Row<D> {
        match self {
            Self::Hertz { hertz, damping } => row.soft(hertz, damping),
            Self::Stiffness { stiffness, viscosity } => row.sprung(stiffness, viscosity),
        }
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        let (values, most) = match self {
            Self::Hertz { hertz, damping } => {
                ([("hertz", hertz), ("damping ratio", damping)], MAX_RATE)
            }
            Self::Stiffness { stiffness, viscosity } => {
                ([("stiffness", stiffness), ("viscosity", viscosity)], MAX_STIFFNESS)
            }
        };
        values.into_iter().try_for_each(|(what, value)| Error::check_range(what, value, 0.0, most))
    }
}
