//! What a world does beyond colliding, solving and sleeping. Each feature owns its state, and a
//! [`Pipeline`] can leave it out.

mod conveyors;
mod cracking;
mod events;
mod impacts;
mod mortar;
mod ramps;
mod refinement;
mod resting_loads;
mod sticking;
pub mod stresses;

pub use conveyors::run_conveyors;
pub use events::Events;
pub use impacts::{Impacts, resolve_impacts};
pub use mortar::{Bonds, Patch};
pub use ramps::Ramps;
pub use refinement::{Grade, Refinement};
pub use resting_loads::{RestingLoads, keep_trial_forces};
pub use sticking::{Attachment, Sticking};

use super::collide::Listener;
use super::islands::Islands;
use super::scene::{BodyIndex, PairIndex, Scene, bodies_at};
use crate::Pipeline;
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

pub struct Features<D: Dim, S: Storage> {
    pub bonds: Bonds,
    pub impacts: Impacts<S>,
    pub ramps: Ramps<S>,
    pub sticking: Sticking<S>,
    pub resting_loads: RestingLoads<S>,
    pub refinement: Refinement<S>,
    pub events: Events<D, S>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Features<D, S> { bonds, impacts, ramps, sticking, resting_loads, refinement, events });

ishigaki_core::flat!(impl[D: Dim, S: Storage] Features<D, S> { bonds, resting_loads, refinement });
ishigaki_core::flat!(impl[D: Dim, S: Storage] Features<D, S>, at BodyIndex { ramps, resting_loads, refinement });

impl<D: Dim, S: Storage> Features<D, S> {
    pub const EMPTY: Self = Self {
        bonds: Bonds::NONE,
        impacts: Impacts::EMPTY,
        ramps: Ramps::EMPTY,
        sticking: Sticking::EMPTY,
        resting_loads: RestingLoads::EMPTY,
        refinement: Refinement::EMPTY,
        events: Events::EMPTY,
    };

    /// Prepares for the body that is about to fill a vacant slot. Returns whether there was room.
    pub fn admit<P: Pipeline<D, S>>(&mut self, body: BodyIndex) -> bool {
        self.ramps.admit(body)
            && (!can_stick::<D, S, P>() || self.sticking.admit(body))
            && (!P::HAS_IMPACTS || self.impacts.admit(body))
            && (!P::HAS_RESTING_LOADS || self.resting_loads.admit(body))
            && (!P::HAS_REFINEMENT || self.refinement.admit(body))
    }
}

/// Whether a world has both sticking and room for the joints that it makes.
pub const fn can_stick<D: Dim, S: Storage, P: Pipeline<D, S>>() -> bool {
    P::HAS_STICKING && S::HAS_JOINTS
}

/// Tells the islands and the features what collision detection does.
pub struct Reactions<'a, D: Dim, S: Storage> {
    pub islands: &'a mut Islands<D, S>,
    pub features: &'a mut Features<D, S>,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Listener<D, S, P> for Reactions<'_, D, S> {
    fn contact_changed(&mut self, scene: &mut Scene<D, S, P>, pair: PairIndex) {
        let Some(contact) = scene.contact(pair) else { return };
        let loaded = P::HAS_RESTING_LOADS && contact.load() > 0.0;
        let bodies = bodies_at(contact.bodies);
        if P::HAS_SLEEP {
            self.islands.wake_at(scene, pair);
        }
        for body in bodies {
            if P::HAS_REFINEMENT {
                self.features.refinement.island_changed(body);
            }
            if loaded {
                self.features.resting_loads.load_changed(body);
            }
        }
    }

    fn may_stick(&self, scene: &Scene<D, S, P>, bodies: [BodyIndex; 2]) -> bool {
        can_stick::<D, S, P>() && self.features.sticking.sticky_side(scene, bodies).is_some()
    }
}
