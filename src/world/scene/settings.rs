//! The settings of a world, and their defaults.

use crate::RefinementCap;
use crate::limits::Limits;
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;

/// In metres a second squared.
pub const EARTH_GRAVITY: f32 = 9.81;
/// The default limit on pairs is this many for each shape.
const PAIRS_PER_SHAPE: usize = 48;
/// And this many more, so that 128 shapes can all be in one place.
const SPARE_PAIRS: usize = 8192;

#[inline]
pub fn usual_pair_limit(shapes: usize, parts: usize) -> usize {
    shapes.saturating_add(parts).saturating_mul(PAIRS_PER_SHAPE).saturating_add(SPARE_PAIRS)
}

/// What a user has chosen. `None` is a default that depends on something else.
#[derive(Clone, Copy)]
pub struct Choices<D: Dim> {
    pub gravity: Option<D::Vector>,
    pub length_unit: f32,
    pub bounce_threshold: Option<f32>,
    pub sleeping: bool,
    pub pair_limit: Option<usize>,
    pub refinement_cap: RefinementCap,
}

/// The defaults are a variant of their own, because they are not zeros, and one non-zero byte would
/// move a whole `static` world to flash.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Settings<D: Dim> {
    Default = 0,
    Changed(Choices<D>),
}

impl<D: Dim> Settings<D> {
    #[inline]
    pub fn choices(&self) -> &Choices<D> {
        match self {
            Self::Changed(choices) => choices,
            Self::Default => &Choices {
                gravity: None,
                length_unit: 1.0,
                bounce_threshold: None,
                sleeping: true,
                pair_limit: None,
                refinement_cap: RefinementCap::Automatic,
            },
        }
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Choices<D>)) {
        let mut choices = *self.choices();
        change(&mut choices);
        *self = Self::Changed(choices);
    }

    pub fn gravity(&self) -> D::Vector {
        self.choices().gravity.unwrap_or(D::Vector::axis(1) * -EARTH_GRAVITY * self.length_unit())
    }

    pub fn length_unit(&self) -> f32 {
        self.choices().length_unit
    }

    /// By default, 1 m/s.
    pub fn bounce_threshold(&self) -> f32 {
        self.choices().bounce_threshold.unwrap_or(self.length_unit())
    }

    pub fn has_own_bounce_threshold(&self) -> bool {
        self.choices().bounce_threshold.is_some()
    }

    pub fn is_sleeping_enabled(&self) -> bool {
        self.choices().sleeping
    }

    /// For so many `shapes`, and so many `parts` of outlines and meshes.
    pub fn pair_limit(&self, shapes: usize, parts: usize) -> usize {
        self.choices().pair_limit.unwrap_or_else(|| usual_pair_limit(shapes, parts))
    }

    pub fn refinement_cap(&self) -> RefinementCap {
        self.choices().refinement_cap
    }

    pub fn limits(&self) -> Limits {
        Limits { unit: self.length_unit() }
    }
}
