//! The settings of a world.

use super::World;
use crate::Pipeline;
use crate::limits::Limits;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Dim, Error};
use ishigaki_solver::{ImpulseSolver, Preset};

#[derive(Clone, Copy)]
pub(super) struct Settings<D: Dim> {
    /// `None` is 9.81 m/s² down y, in whatever the length unit is.
    gravity: Option<D::Vector>,
    pub length_unit: f32,
    /// `None` is 1 m/s.
    bounce_threshold: Option<f32>,
    pub sleeping: bool,
    pair_limit: Option<usize>,
}

/// The defaults are not zeros, and one non-zero byte would move a whole `static` world to flash.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum LazySettings<D: Dim> {
    Default = 0,
    Changed(Settings<D>),
}

impl<D: Dim> LazySettings<D> {
    #[inline]
    pub fn get(&self) -> &Settings<D> {
        match self {
            Self::Changed(settings) => settings,
            Self::Default => &Settings {
                gravity: None,
                length_unit: 1.0,
                bounce_threshold: None,
                sleeping: true,
                pair_limit: None,
            },
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Settings<D>)) {
        let mut settings = *self.get();
        change(&mut settings);
        *self = Self::Changed(settings);
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// The acceleration of free fall.
    pub fn gravity(&self) -> D::Vector {
        self.settings.get().gravity.unwrap_or(D::Vector::axis(1) * -9.81 * self.length_unit())
    }

    /// Changes gravity, and wakes everything if it differs.
    pub fn set_gravity(&mut self, gravity: D::Vector) -> Result<(), Error> {
        Error::check_vector("gravity", gravity, 1e5 * self.length_unit())?;
        if gravity != self.gravity() {
            self.wake_all();
            self.lighten(gravity);
        }
        self.settings.change(|settings| settings.gravity = Some(gravity));
        Ok(())
    }

    /// How many of your units make a metre.
    pub fn length_unit(&self) -> f32 {
        self.settings.get().length_unit
    }

    /// Says how many of your units make a metre, such as 100 for pixels. Tolerances, limits, and the
    /// default gravity and bounce threshold scale with it. A density stays a mass per square or
    /// cube of your unit, so give a [`mass`](crate::Body::mass) to bodies that you push. Set the
    /// unit before adding bodies.
    pub fn set_length_unit(&mut self, units_per_metre: f32) -> Result<(), Error> {
        Error::check_range("length unit", units_per_metre, 1e-3, 1e3)?;
        if self.body_count() > 0 && units_per_metre != self.length_unit() {
            return Err(Error::unsupported(
                "the world already has bodies",
                "set the length unit first",
            ));
        }
        self.settings.change(|settings| settings.length_unit = units_per_metre);
        Ok(())
    }

    /// Bodies that meet more slowly than this do not bounce.
    pub fn bounce_threshold(&self) -> f32 {
        self.settings.get().bounce_threshold.unwrap_or(self.length_unit())
    }

    /// Changes that speed from 1 m/s. At 0, a bouncy body under gravity is slow to come to rest.
    pub fn set_bounce_threshold(&mut self, speed: f32) -> Result<(), Error> {
        self.limits().check_distance("bounce threshold", speed)?;
        self.settings.change(|settings| settings.bounce_threshold = Some(speed));
        Ok(())
    }

    /// Whether bodies that have come to rest go to sleep.
    pub fn is_sleeping_enabled(&self) -> bool {
        self.settings.get().sleeping
    }

    /// Turns sleeping on, or turns it off and wakes everything.
    pub fn set_sleeping(&mut self, sleeping: bool) {
        if self.is_sleeping_enabled() && !sleeping {
            self.wake_all();
        }
        self.settings.change(|settings| settings.sleeping = sleeping);
    }

    /// The most pairs of shapes that the world keeps near each other. Unless set, that is the
    /// capacity of fixed storage, or on the heap 48 for each shape and 8,192 more.
    pub fn pair_limit(&self) -> usize {
        let capacity = <S::Pairs<u32>>::LIMIT;
        let usual = || self.shapes.records.len().saturating_mul(48).saturating_add(8192);
        self.settings.get().pair_limit.unwrap_or_else(usual).min(capacity)
    }

    /// Changes that limit, which bounds the time and memory of a step however bodies are heaped.
    pub fn set_pair_limit(&mut self, pairs: usize) {
        self.settings.change(|settings| settings.pair_limit = Some(pairs));
    }

    pub(super) fn limits(&self) -> Limits {
        Limits { unit: self.length_unit() }
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S, Solver = ImpulseSolver<D, S>>> World<D, S, P> {
    /// How the solver spends its time.
    pub fn preset(&self) -> Preset {
        self.solver.preset()
    }

    /// Changes the solver's preset.
    pub fn set_preset(&mut self, preset: Preset) {
        self.solver.set_preset(preset);
    }

    /// How many contacts are solved at a time on this processor, such as 1, 4 or 8.
    pub fn lanes(&self) -> usize {
        self.solver.lanes()
    }
}
