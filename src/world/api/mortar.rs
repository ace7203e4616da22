//! Bonding bodies with mortar.

use crate::world::collide::Listener;
use crate::world::features::Patch;
use crate::world::scene::{PairIndex, Walk};
use crate::{Mortar, Pipeline, StepReport, World};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Capacity, Dim, Error};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Bonds all dynamic bodies that lie face to face, and returns the number of bonds. Mortar
    /// fills joints up to a fifth as wide as the thinner body is thick, and 10 cm at most.
    pub fn bond_touching(&mut self, mortar: Mortar) -> Result<usize, Error> {
        self.prepare_to_bond(mortar)?;
        let mut count = 0;
        for pair in (0..self.scene.pairs.slots.len() as u32).map(PairIndex) {
            let wanted = (self.scene.pairs.living(pair))
                .is_some_and(|pair| mortar.to_fixed || !self.scene.is_anchored(pair.shapes));
            count += usize::from(wanted && self.bond_pair(pair, mortar));
        }
        Ok(count)
    }

    /// Bonds two bodies that lie face to face.
    pub fn bond(&mut self, a: BodyId, b: BodyId, mortar: Mortar) -> Result<(), Error> {
        let (a, b) = (self.scene.bodies.find(a)?, self.scene.bodies.find(b)?);
        self.prepare_to_bond(mortar)?;
        // The ground has a pair with every brick.
        let (a, b) = if self.scene.bodies.is_dynamic(a) { (a, b) } else { (b, a) };
        let (mut pairs, mut bonded) = (self.scene.pairs_of(a).detach(), false);
        while let Some(end) = pairs.next(&self.scene) {
            bonded |= self.scene.shapes[end.other].body == b && self.bond_pair(end.pair, mortar);
        }
        if bonded {
            Ok(())
        } else {
            Err(Error::unsupported("the bodies do not lie face to face", "use a weld joint"))
        }
    }

    /// The number of bonds that have not broken.
    pub fn bond_count(&self) -> usize {
        let contacts = &self.scene.contacts;
        contacts.living.iter().filter(|&contact| contacts.caches[contact].is_bonded()).count()
    }

    /// Checks the mortar, and finds the pairs that bodies added since the last step have.
    fn prepare_to_bond(&mut self, mortar: Mortar) -> Result<(), Error> {
        if !P::HAS_MORTAR {
            return Err(Error::unsupported(
                "this world's pipeline leaves out mortar",
                "set Pipeline::HAS_MORTAR to true",
            ));
        }
        mortar.check()?;
        let mut report = StepReport::default();
        self.pairing().find_pairs(&mut report);
        if report.had_room() { Ok(()) } else { Err(Error::Full(Capacity::Pairs)) }
    }

    /// Returns whether the pair's shapes lie face to face, and are now bonded.
    fn bond_pair(&mut self, pair: PairIndex, mortar: Mortar) -> bool {
        let Some(patch) = Patch::of(&self.scene, &self.collision.narrowphase, pair) else {
            return false;
        };
        let mut pairing = self.pairing();
        if pairing.scene.pairs[pair].has_contact() {
            pairing.listener.contact_changed(pairing.scene, pair);
        } else if !pairing.start_contact(pair) {
            return false;
        }
        self.features.bonds.add(&mut self.scene, pair, &patch, mortar);
        true
    }
}
