//! Sleep, as a user sees it.

use crate::world::scene::BodyIndex;
use crate::{Pipeline, World};
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Whether a step would move nothing: no body is awake or due to be [moved](crate::BodyMut::move_to),
    /// and no fixed one has just been put beside a sleeper.
    pub fn is_asleep(&self) -> bool {
        self.is_still() && !self.collision.may_meet_sleeper(&self.scene)
    }

    /// Whether a solve has nothing to move, as things stand.
    pub(in crate::world) fn is_still(&self) -> bool {
        self.scene.bodies.awake.is_empty() && self.scene.are_at_targets()
    }

    /// Wakes every body.
    pub fn wake_all(&mut self) {
        let mut cursor = 0;
        while let Some(body) = self.scene.bodies.living.next(&mut cursor) {
            self.wake(body);
        }
    }

    pub(super) fn wake(&mut self, body: BodyIndex) {
        self.islands.wake(&mut self.scene, body);
    }
}
