//! Gives a structure its resting loads before it has sunk.
//!
//! A sweep of the solver carries a load only a few bodies further. So a tall stack sinks under a new
//! weight until its forces have built up, and springs up when one goes. This warm-starts its
//! contacts with the forces that statics says instead.

mod sides;
mod statics;
mod trial;
mod unloading;

pub use trial::keep_trial_forces;

use crate::Pipeline;
use crate::world::islands::Worklist;
use crate::world::scene::{BodyIndex, PerBody, Scene};
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;

/// For how many solves a new body may wait to land. One that falls for longer lands too hard for
/// its weight to matter.
const LANDING_SOLVES: u8 = 30;

/// How far one pass has come with an awake body.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unlisted,
    /// It waits for its loads, or lies under a body that does.
    Listed,
    /// It is listed, and a chain of level contacts leads from it down to something immovable.
    Grounded,
}

#[derive(Clone, Copy)]
struct BodyLoad {
    /// For how many more solves it waits to stand, and have the loads under it worked out.
    solves_left: u8,
    mark: Mark,
}

pub struct RestingLoads<S: Storage> {
    bodies: PerBody<S, BodyLoad>,
    /// Whether any body may be waiting.
    any_waiting: bool,
}

ishigaki_core::clone_in_place!(impl[S: Storage] RestingLoads<S> { bodies, any_waiting });

ishigaki_core::flat!(impl[] BodyLoad { solves_left });
ishigaki_core::flat!(impl[S: Storage] RestingLoads<S> { any_waiting });
ishigaki_core::flat!(impl[S: Storage] RestingLoads<S>, at BodyIndex { bodies });

/// All that one pass borrows.
struct Pass<'a, D: Dim, S: Storage, P: Pipeline<D, S>> {
    loads: &'a mut RestingLoads<S>,
    scene: &'a mut Scene<D, S, P>,
    /// The unit vector against gravity.
    up: D::Vector,
}

impl<S: Storage> RestingLoads<S> {
    pub const EMPTY: Self = Self { bodies: PerBody::<S, _>::EMPTY, any_waiting: false };

    /// Prepares for the body that is about to fill a vacant slot. Returns whether there was room.
    pub fn admit(&mut self, body: BodyIndex) -> bool {
        self.bodies.put(body, BodyLoad { solves_left: 0, mark: Mark::Unlisted })
    }

    /// Has the loads under a new body worked out when it lands.
    pub fn body_added(&mut self, body: BodyIndex) {
        self.wait(body, LANDING_SOLVES);
    }

    /// Has the loads under a body worked out before the next solve, as one on it has come or gone.
    pub fn load_changed(&mut self, body: BodyIndex) {
        self.wait(body, 1);
    }

    fn wait(&mut self, body: BodyIndex, solves: u8) {
        let solves_left = &mut self.bodies[body].solves_left;
        *solves_left = solves.max(*solves_left);
        self.any_waiting = true;
    }

    /// Gives the contacts under the waiting bodies the loads that statics says.
    pub fn update<D: Dim, P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        list: Worklist<'_>,
    ) {
        if core::mem::take(&mut self.any_waiting)
            && let Some(up) = (-scene.settings.gravity()).direction()
        {
            let mut pass = Pass { loads: self, scene, up };
            pass.unload_falling();
            pass.hand_weights_down(list);
        }
    }
}
