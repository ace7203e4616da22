//! Sensors follow the paths that bodies really take.
//!
//! The narrowphase tells what is in a sensor as a solve begins, and what may cross one. Whether that
//! did so is asked of each stretch of its path, as soon as the stretch is known.

use super::encounter::SceneView;
use super::sweep::Leeway;
use super::{Listener, Pairing};
use crate::Pipeline;
use crate::world::scene::{BodyIndex, Leg, PairFlags, PairIndex, Path, Walk};
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

impl<D: Dim, S: Storage, P: Pipeline<D, S>, L: Listener<D, S, P>> Pairing<'_, D, S, P, L> {
    /// Finds what has entered a sensor in the solve that has just ended.
    pub fn sense_paths(&mut self) {
        let mut cursor = 0;
        while let Some(pair) = self.scene.pairs.pending.next(&mut cursor) {
            self.sense(pair, Leg::Last);
        }
    }

    /// The same for a body whose path is about to change at a `time` of the coming solve.
    pub fn sense_until(&mut self, body: BodyIndex, time: f32) {
        let mut pairs = self.scene.pairs_of(body).detach();
        while let Some(end) = pairs.next(self.scene).filter(|_| self.collision.has_sensors) {
            self.sense(end.pair, Leg::Until(time));
        }
    }

    /// Has the sensors along a `path` that a body was not expected to take look at it.
    pub(super) fn find_sensors_on(&mut self, body: BodyIndex, path: &Path<D>) {
        self.pair_along(body, path, &mut None);
        let mut pairs = self.scene.pairs_of(body).detach();
        while let Some(end) = pairs.next(self.scene) {
            if self.scene.pairs[end.pair].flags.has(PairFlags::SENSOR) {
                self.scene.pairs.pending.insert(end.pair);
            }
        }
    }

    /// Marks a pair with a sensor if its shapes overlap on this `leg`.
    fn sense(&mut self, pair: PairIndex, leg: Leg) {
        let scene = &*self.scene;
        let Some(record) = scene.pairs.living(pair) else { return };
        if !record.flags.has(PairFlags::SENSOR) || record.flags.has(PairFlags::MEETS) {
            return;
        }
        let view = SceneView::of(scene, &self.collision.narrowphase);
        let (encounter, mut meets) = (view.encounter(record.key()), false);
        let paths = scene.bodies_of(record.shapes).map(|body| scene.path(body, leg));
        if paths.iter().any(|path| path.since > path.until) {
            return;
        }
        encounter.sweep(&paths, &mut |sample| {
            let (gap, slop) = (sample.manifold.separation(), encounter.tolerances.slop());
            meets = gap < 0.0;
            (!meets).then_some(Leeway { clear: gap, stride: gap + slop })
        });
        if meets {
            self.scene.pairs[pair].flags.set(PairFlags::MEETS, true);
            self.scene.pairs.pending.insert(pair);
            self.scene.set_pair_awake(pair, true);
        }
    }
}
