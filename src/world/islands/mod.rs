//! Rest, sleep and waking.
//!
//! An *island* is a group of dynamic bodies connected by contacts and joints. It sleeps once all of it
//! has been at rest for a while. Until then its still parts may sleep, beyond a *cushion* of awake
//! bodies round each restless one. Islands are not stored: they are found when bodies are ready to
//! sleep, and walked to wake them.

mod forest;
mod frontier;
mod rest;
mod sleep;
mod wake;
mod worklist;

pub use sleep::put_to_sleep;
pub use worklist::Worklist;

use super::scene::{BodyIndex, BodySet, PerBody, Scene, Slot};
use crate::Pipeline;
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;
use rest::Rest;

pub struct Islands<D: Dim, S: Storage> {
    rest: PerBody<S, Rest<D>>,
    /// The mass that has been kept awake round each body since the last check; 0 for a sleeper.
    cushions: PerBody<S, f32>,
    /// The sleepers that an awake body touches, and some that one has touched.
    frontier: BodySet<S>,
    /// The seconds since islands were last checked for sleep.
    since_sleep_check: f32,
    /// One word for each body. It means nothing, save while a `Worklist` or a `Forest` borrows it.
    scratch: PerBody<S, u32>,
    /// Scratch: the bodies that a walk has reached.
    visited: BodySet<S>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Islands<D, S> { rest, cushions, frontier, since_sleep_check, scratch, visited });

ishigaki_core::flat!(impl[D: Dim, S: Storage] Islands<D, S> { since_sleep_check });
ishigaki_core::flat!(impl[D: Dim, S: Storage] Islands<D, S>, at BodyIndex { rest, cushions, frontier });

impl<D: Dim, S: Storage> Islands<D, S> {
    pub const EMPTY: Self = Self {
        rest: PerBody::<S, _>::EMPTY,
        cushions: PerBody::<S, _>::EMPTY,
        frontier: BodySet::<S>::EMPTY,
        since_sleep_check: 0.0,
        scratch: PerBody::<S, _>::EMPTY,
        visited: BodySet::<S>::EMPTY,
    };

    /// Prepares for the body that is about to fill a vacant slot. Returns whether there was room.
    pub fn admit(&mut self, body: BodyIndex) -> bool {
        self.rest.put(body, Rest::default())
            && self.cushions.put(body, 0.0)
            && self.frontier.reserve(body)
            && self.scratch.put(body, 0)
            && self.visited.reserve(body)
    }

    /// An empty list with room for every body.
    pub fn worklist(&mut self) -> Worklist<'_> {
        Worklist::new(self.scratch.as_mut_slice())
    }

    /// The bodies that are joined to `first` by any number of joints, breadth first. The search
    /// reaches fixed and kinematic bodies, but does not go on through them.
    pub fn joined_group<P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
        first: BodyIndex,
    ) -> Worklist<'_> {
        let mut group = Worklist::new(self.scratch.as_mut_slice());
        self.visited.insert(first);
        group.push(first);
        let mut rank = 0;
        while let Some(body) = group.get(rank) {
            if body == first || scene.bodies.is_dynamic(body) {
                for end in scene.joints_of(body) {
                    if end.other != BodyIndex::NONE && self.visited.insert(end.other) {
                        group.push(end.other);
                    }
                }
            }
            rank += 1;
        }
        group.iter().for_each(|body| self.visited.remove(body));
        group
    }
}
