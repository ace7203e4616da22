//! One number that stands for the state of a world.

use crate::{Pipeline, World};
use ishigaki_core::Dim;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::storage::Storage;

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// A hash of every body's id, pose, velocity and sleep, and of every joint's id: the same on
    /// all platforms for worlds that agree. It may differ between releases.
    pub fn state_hash(&self) -> u64 {
        // FNV-1a, a word at a time, with the high bits folded down so that they too are mixed.
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut add = |word: u64| {
            hash = (hash ^ word).wrapping_mul(0x0000_0100_0000_01b3);
            hash ^= hash >> 32;
        };
        for index in self.scene.bodies.living.iter() {
            let body = &self.scene.bodies.rigid[index];
            add(self.scene.bodies.id(index).to_bits());
            add(u64::from(self.scene.bodies.awake.contains(index)));
            for (i, rotation) in body.rotation.components().into_iter().enumerate() {
                for number in [
                    rotation,
                    body.center.get(i),
                    body.velocity.get(i),
                    body.angular_velocity.get(i),
                ] {
                    add(u64::from(number.to_bits()));
                }
            }
        }
        for joint in self.scene.joints.living.iter() {
            add(self.scene.joints.id(joint).to_bits());
        }
        hash
    }
}
