//! The call that saves the world and goes on from the bytes.

use super::calls::Caller;
use super::space::Space;
use ishigaki::{Error, Saving, Storage, Unreadable};

impl<D: Space, S: Storage> Caller<'_, D, S> {
    pub fn reload(&mut self) -> Result<(), Error> {
        let characters: Vec<_> = self.ledger.characters.iter().map(|entry| entry.0).collect();
        let handles = self.ledger.geometries.clone();
        let (is_whole, left_out) = (self.input.one_in(2), self.input.below(handles.len() + 1));
        let saving = if is_whole { Saving::whole() } else { Saving::scene() };
        let saving = saving.characters(&characters).without_geometry(&handles[..left_out]);
        let mut bytes = self.world.to_bytes_with(saving)?;
        match self.input.below(8) {
            0 => {
                bytes.pop();
                self.foresee(true, Error::Unreadable(Unreadable::Truncated));
            }
            1 => {
                let middle = bytes.len() / 2;
                bytes[middle] ^= 1;
                self.foresee(true, Error::Unreadable(Unreadable::Damaged));
            }
            _ => {}
        }
        let hash = self.world.state_hash();
        let loaded = self.world.load_bytes(&bytes)?;
        assert_eq!(loaded.is_exact(), is_whole);
        assert!(loaded.characters().eq(characters), "the characters came back changed");
        assert_eq!(self.world.state_hash(), hash, "the bodies came back changed");
        Ok(())
    }
}
