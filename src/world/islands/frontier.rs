//! Watches the sleepers that awake bodies touch.
//!
//! The solver holds them still, which is true for as long as the forces on each still balance. Its
//! other contacts keep the forces with which it fell asleep, so small changes add up.

use super::Islands;
use super::wake::{LEAST_CUSHION, mass_to_take};
use crate::Pipeline;
use crate::tolerances::REST_IMBALANCE;
use crate::world::scene::{Imbalance, Scene, bodies_at};
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;

impl<D: Dim, S: Storage> Islands<D, S> {
    /// Whether some awake body may touch a sleeper.
    pub fn has_frontier(&self) -> bool {
        !self.frontier.is_empty()
    }

    /// Finds the frontier anew, once bodies have fallen asleep.
    pub fn find_frontier<P: Pipeline<D, S>>(&mut self, scene: &Scene<D, S, P>) {
        self.frontier.clear();
        for contact in scene.contacts.active.iter() {
            for body in bodies_at(scene.contacts.list[contact].bodies) {
                if scene.bodies.is_sleeper(body) {
                    self.frontier.insert(body);
                }
            }
        }
    }

    /// Wakes the sleepers that the last solve has put out of balance.
    pub fn wake_unbalanced<P: Pipeline<D, S>>(&mut self, scene: &mut Scene<D, S, P>) {
        let mut cursor = 0;
        while let Some(body) = self.frontier.next(&mut cursor) {
            let bodies = &scene.bodies;
            if !(bodies.living.contains(body) && bodies.is_sleeper(body)) {
                self.frontier.remove(body);
                continue;
            }
            let Imbalance { force, torque, borne } = scene.imbalance(body);
            let force = force.length() + torque.length() / bodies.records[body].radius;
            let mass = mass_to_take(scene, 0.0, force);
            if mass > bodies.mass(body) && force > REST_IMBALANCE * borne {
                self.cushion_with(scene, body, mass, LEAST_CUSHION);
            }
        }
    }
}
