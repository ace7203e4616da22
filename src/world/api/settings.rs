//! The settings of a world.

use crate::limits::{GREATEST_GRAVITY, LENGTH_UNITS, Limits};
use crate::world::features::RestingLoads;
use crate::{Pipeline, RefinementCap, World};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Error};
use ishigaki_solver::{ImpulseSolver, Preset};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// The acceleration of free fall.
    pub fn gravity(&self) -> D::Vector {
        self.scene.settings.gravity()
    }

    /// Changes gravity, and wakes everything if it differs.
    pub fn set_gravity(&mut self, gravity: D::Vector) -> Result<(), Error> {
        Error::check_vector("gravity", gravity, GREATEST_GRAVITY * self.length_unit())?;
        if gravity != self.gravity() {
            self.wake_all();
            if P::HAS_RESTING_LOADS {
                RestingLoads::lighten(&mut self.scene, gravity);
            }
        }
        self.scene.settings.change(|choices| choices.gravity = Some(gravity));
        Ok(())
    }

    /// How many of your units make a metre.
    pub fn length_unit(&self) -> f32 {
        self.scene.settings.length_unit()
    }

    /// Says how many of your units make a metre, such as 100 for pixels. Tolerances, limits, and the
    /// default gravity and bounce threshold scale with it. A density stays a mass per square or
    /// cube of your unit, so give a [`mass`](crate::Body::mass) to bodies that you push. Set the
    /// unit before adding bodies.
    pub fn set_length_unit(&mut self, units_per_metre: f32) -> Result<(), Error> {
        Error::check_range("length unit", units_per_metre, LENGTH_UNITS[0], LENGTH_UNITS[1])?;
        if self.body_count() > 0 && units_per_metre != self.length_unit() {
            return Err(Error::unsupported(
                "the world already has bodies",
                "set the length unit first",
            ));
        }
        self.scene.settings.change(|choices| choices.length_unit = units_per_metre);
        Ok(())
    }

    /// Bodies that meet more slowly than this, along the normal, do not bounce.
    ///
    /// Until it is set, it holds in full only where something presses them together, as gravity does a ball
    /// and the floor. Elsewhere, as between two pool balls, it is multiplied by 1 − their restitution.
    pub fn bounce_threshold(&self) -> f32 {
        self.scene.settings.bounce_threshold()
    }

    /// Changes that speed from 1 m/s. At 0, a bouncy body under gravity is slow to come to rest.
    pub fn set_bounce_threshold(&mut self, speed: f32) -> Result<(), Error> {
        self.limits().check_distance("bounce threshold", speed)?;
        self.scene.settings.change(|choices| choices.bounce_threshold = Some(speed));
        Ok(())
    }

    /// Whether bodies that have come to rest go to sleep.
    pub fn is_sleeping_enabled(&self) -> bool {
        P::HAS_SLEEP && self.scene.settings.is_sleeping_enabled()
    }

    /// Turns sleeping on, or turns it off and wakes everything. It stays off in a pipeline
    /// [with no sleep](Pipeline::HAS_SLEEP).
    pub fn set_sleeping(&mut self, sleeping: bool) {
        if self.is_sleeping_enabled() && !sleeping {
            self.wake_all();
        }
        self.scene.settings.change(|choices| choices.sleeping = sleeping);
    }

    /// The most pairs of shapes that the world keeps near each other. Unless set, that is the
    /// capacity of fixed storage, or on the heap 48 for each shape, facet and piece, and 8,192 more.
    pub fn pair_limit(&self) -> usize {
        self.scene.pair_limit()
    }

    /// Changes that limit, which bounds the time and memory of a step however bodies are heaped.
    pub fn set_pair_limit(&mut self, pairs: usize) {
        self.scene.settings.change(|choices| choices.pair_limit = Some(pairs));
    }

    /// The most work that a step may add to keep loaded islands stiff.
    pub fn refinement_cap(&self) -> RefinementCap {
        self.scene.settings.refinement_cap()
    }

    /// Changes that cap. It wakes nothing. A pipeline that leaves refinement out is within any cap.
    pub fn set_refinement_cap(&mut self, cap: RefinementCap) {
        if cap != self.refinement_cap() {
            self.features.refinement.cap_changed();
        }
        self.scene.settings.change(|choices| choices.refinement_cap = cap);
    }

    pub(super) fn limits(&self) -> Limits {
        self.scene.settings.limits()
    }
}

impl<D: Dim, S: Storage, P, const TOP_DOWN: bool> World<D, S, P>
where
    P: Pipeline<D, S, Solver = ImpulseSolver<D, S, TOP_DOWN>>,
{
    /// How the solver spends its time.
    pub fn preset(&self) -> Preset {
        self.solver.preset()
    }

    /// How many contacts are solved at a time on this processor, such as 1, 4 or 8.
    pub fn lanes(&self) -> usize {
        self.solver.lanes()
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S, Solver = ImpulseSolver<D, S>>> World<D, S, P> {
    /// Changes the solver's preset.
    pub fn set_preset(&mut self, preset: Preset) {
        self.solver.set_preset(preset);
    }
}
