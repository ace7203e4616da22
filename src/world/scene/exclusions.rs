//! The pairs of bodies whose collision is switched off.

use super::Scene;
use super::bodies::Listings;
use super::index::BodyIndex;
use crate::Pipeline;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Capacity, Dim, Error};

pub struct Exclusions<S: Storage> {
    /// Sorted, each with the greater index first, so that those of a new body go near the end.
    keys: S::Exclusions<[u32; 2]>,
}

ishigaki_core::clone_in_place!(impl[S: Storage] Exclusions<S> {} { keys });

impl<S: Storage> Exclusions<S> {
    pub const EMPTY: Self = Self { keys: Buffer::EMPTY };

    /// The indices of the bodies, ascending.
    pub fn list(&self) -> &[[u32; 2]] {
        &self.keys
    }
}

fn key([a, b]: [BodyIndex; 2]) -> [u32; 2] {
    [a.0.max(b.0), a.0.min(b.0)]
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Scene<D, S, P> {
    #[inline]
    pub fn is_excluded(&self, bodies: [BodyIndex; 2]) -> bool {
        S::HAS_EXCLUSIONS
            && bodies
                .iter()
                .all(|&body| self.bodies.records[body].listings.has(Listings::EXCLUSIONS))
            && self.exclusions.keys.binary_search(&key(bodies)).is_ok()
    }

    /// Returns whether that was a change.
    pub fn set_excluded(&mut self, bodies: [BodyIndex; 2], excluded: bool) -> Result<bool, Error> {
        let keys = &mut self.exclusions.keys;
        match (keys.binary_search(&key(bodies)), excluded) {
            (Err(place), true) => {
                if !keys.push(key(bodies)) {
                    return Err(Error::Full(Capacity::Exclusions));
                }
                let last = keys.len() - 1;
                keys.copy_within(place..last, place + 1);
                keys[place] = key(bodies);
                for body in bodies {
                    self.bodies.records[body].listings.set(Listings::EXCLUSIONS, true);
                }
            }
            (Ok(place), false) => {
                keys.copy_within(place + 1.., place);
                keys.truncate(keys.len() - 1);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn remove_exclusions(&mut self, body: BodyIndex) {
        if S::HAS_EXCLUSIONS && self.bodies.records[body].listings.has(Listings::EXCLUSIONS) {
            let (keys, mut kept) = (&mut self.exclusions.keys, 0);
            for place in 0..keys.len() {
                keys[kept] = keys[place];
                kept += usize::from(!keys[place].contains(&body.0));
            }
            keys.truncate(kept);
        }
    }
}
