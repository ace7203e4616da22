//! How a jointed body's inertia changes within a step: it turns with the body, and under a great
//! load it is raised.
//!
//! A body that is pulled taut between its anchors oscillates about the line of pull, faster as the
//! pull grows. Once a period is only a few substeps, that is unstable; more inertia slows it
//! (Andrews, Teichmann and Kry 2017). Under ordinary loads nothing changes.

use super::nodes::Node;
use super::padded::Padded;
use crate::integrate::precess_for;
use crate::motion::Packed;
use ishigaki_core::Dim;
use ishigaki_core::math::{Inertia, Vector, min, recip_or_zero};

/// The least inertia of a body, as a multiple of `h² × force × arm`. Below about 0.7, long chains
/// shake apart.
const MIN_INERTIA_RATIO: f32 = 1.25;
/// So a load may grow by this factor within a step before the inertia must follow.
pub(super) const LOAD_MARGIN: f32 = 1.5;
/// In metres.
const WIDE_GAP: f32 = 0.01;
/// The most by which the inertia is raised beyond the present load.
const MOST_FORESIGHT: f32 = 4.0;

/// The share of the last step's raised inertia that counts as still there, for a joint that opened by
/// `gap`. The rest is raised anew, which damps the spin of bodies whose joints cannot be closed.
pub(super) fn trust(gap: f32) -> f32 {
    1.0 / (1.0 + gap * gap * (1.0 / (WIDE_GAP * WIDE_GAP)))
}

/// What a joint's torque counts for beside `force × arm`. In 3D its axis turns with the bodies too.
pub(super) fn turning_load<D: Dim>(torque: D::Angular) -> f32 {
    if D::AXES == 3 { torque.length() } else { 0.0 }
}

impl<D: Dim> Node<D> {
    pub fn inverse_inertia(&self) -> D::Inertia {
        D::Inertia::from_columns(|axis| self.spins.as_ref()[axis].vector())
    }

    pub fn set_inverse_inertia(&mut self, inverse: &D::Inertia) {
        for (axis, spin) in self.spins.as_mut().iter_mut().enumerate() {
            *spin = Padded::new(inverse.times(D::Angular::axis(axis)));
        }
    }

    /// The greatest load, or `h² × force × arm`, that the body's own inertia bears.
    pub fn own_capacity(&self) -> f32 {
        1.0 / (MIN_INERTIA_RATIO * D::Angular::AXES as f32 * self.mean_inverse_inertia())
    }

    /// Raises the inertia about every axis to bear `load`. Each of `spins` keeps its momentum, or the
    /// new inertia would bring energy with it.
    #[inline(never)]
    pub fn bear(&mut self, load: f32, spins: &mut [D::Angular]) {
        let inverse = self.inverse_inertia();
        let (inertia, share) = (inverse.inverted(), self.capacity / load);
        // If some axis is locked, it must stay so.
        let is_locked = inertia == D::Inertia::NONE;
        let raised = if is_locked {
            inverse * share
        } else {
            (inertia + D::Inertia::uniform(MIN_INERTIA_RATIO * (load - self.capacity))).inverted()
        };
        for spin in spins {
            *spin = if is_locked { *spin * share } else { raised.times(inertia.times(*spin)) };
        }
        self.set_inverse_inertia(&raised);
        self.capacity = load;
    }

    /// Raises the inertia in the middle of a substep, if the `load` that has been summed calls for it.
    pub fn steady(&mut self, velocity: &mut Packed<D>, entering: &Packed<D>) -> bool {
        let load = core::mem::take(&mut self.load);
        let is_overloaded = load > LOAD_MARGIN * self.capacity;
        if is_overloaded {
            // A body with more inertia takes more load, so aim for where that is heading.
            let load = load * min(load / self.capacity, MOST_FORESIGHT);
            let mut spins = [velocity.angular(), entering.angular() + self.unforced];
            self.bear(load, &mut spins);
            *velocity = Packed::new(velocity.linear(), spins[0]);
            self.unforced = spins[1] - entering.angular();
        }
        is_overloaded
    }

    /// Follows a `turn` in the last substep. The `velocity` has been extrapolated from `entering`, and
    /// so repeats all that changed it then. Only what torques did should be repeated, on the inertia
    /// as it now lies.
    #[inline]
    pub fn carry_spin(
        &mut self,
        turn: D::Rotation,
        velocity: &mut Packed<D>,
        entering: &Packed<D>,
    ) {
        let mut spin = velocity.angular() - core::mem::take(&mut self.unforced);
        if D::AXES == 3 && self.tumbles {
            let old = self.inverse_inertia();
            let (inverse, torque) =
                (old.rotated(turn), old.inverted().times(spin - entering.angular()));
            spin = entering.angular() + inverse.times(torque);
            self.set_inverse_inertia(&inverse);
        }
        *velocity = Packed::new(velocity.linear(), spin);
    }

    /// Adds the gyroscopic term to a `velocity` that has been warm-started, so that joints react to it.
    ///
    /// It acts between two halves of the torques (Strang splitting). Then a lopsided body on an axle,
    /// whose torque just cancels it, loses no energy. No more of the torques than that can matter.
    pub fn precess(&mut self, velocity: &mut Packed<D>, entering: &Packed<D>, h: f32) {
        let spin = entering.angular();
        let forced = velocity.angular() - spin;
        let share = min(spin.length_squared() * h * recip_or_zero(forced.length()), 1.0);
        let middle = spin + forced * (0.5 * share);
        self.unforced = precess_for::<D>(&self.inverse_inertia(), middle, h) - middle;
        *velocity = Packed::new(velocity.linear(), velocity.angular() + self.unforced);
    }
}
