//! Saving a world as bytes, and loading it. The bytes cross in a buffer of their own.

use crate::characters;
use crate::engine::{Saving, Shape};
use alloc::vec::Vec;

exports! { |world, wire|
    fn to_bytes() {
        let saving = if wire.get::<Option<bool>>() == Some(true) { Saving::scene() } else { Saving::whole() };
        let left_out: Vec<Shape> = wire.get::<Option<_>>().unwrap_or_default();
        let (characters, steering) = characters::save(world);
        let saving = saving.without_geometry(&left_out).characters(&characters).host(&steering);
        wire.send(world.to_bytes_with(saving)?);
    }
    fn make_room_for_bytes() {
        let len = wire.get();
        wire.send(alloc::vec![0; len]);
    }
    fn load_bytes() {
        // Into a copy, since the characters may yet be refused.
        let (bytes, mut loading) = (core::mem::take(&mut wire.bytes), world.clone());
        let loaded = loading.load_bytes(&bytes)?;
        characters::load(&mut loading, &loaded)?;
        *world = loading;
        wire.moved.clear();
        wire.geometries.clear();
        world.geometries().for_each(|shape| wire.note_geometry(shape));
        wire.put(loaded.is_exact());
    }
    fn forget_bytes() { wire.bytes = Vec::new() }
}
