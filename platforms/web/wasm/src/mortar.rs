//! Bonding bodies with mortar.

use crate::engine::Mortar;
use crate::wire::{Get, Wire};

impl Get for Mortar {
    fn get(wire: &mut Wire) -> Self {
        let mut mortar = match wire.get::<Option<u32>>() {
            None => Self::new(wire.get(), wire.get()),
            Some(0) => Self::LIME,
            Some(_) => Self::CEMENT,
        };
        options!(wire, mortar: crushing, also_fixed);
        mortar
    }
}

exports! { |world, wire|
    fn bond_touching() {
        let bonds = world.bond_touching(wire.get())?;
        wire.put(bonds);
    }
    fn bond() { world.bond(wire.get(), wire.get(), wire.get())? }
    fn bond_count() { wire.put(world.bond_count()) }
}
