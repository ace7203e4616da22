//! The structures of cut stone, which are measured in lengths.

use crate::D;
use crate::engine::Error;
use crate::wire::Wire;
use ishigaki::masonry::Arch;
#[cfg(feature = "d3")]
use ishigaki::masonry::{Dome, Ishigaki, Vault};

/// Reads the ring of an arch or a vault, and calls the constructor of its curve.
macro_rules! curved {
    ($wire:ident, $type:ty) => {{
        let (thickness, stones) = ($wire.get(), $wire.get());
        match ($wire.get::<u32>(), $wire.get()) {
            (0, radius) => <$type>::semicircular(radius, thickness, stones),
            (1, radius) => <$type>::segmental(radius, $wire.get(), thickness, stones),
            (2, span) => <$type>::spanning(span, $wire.get(), thickness, stones),
            (_, span) => <$type>::pointed(span, $wire.get(), thickness, stones),
        }
    }};
}

pub fn arch(wire: &mut Wire) -> Result<(), Error> {
    let mut arch = curved!(wire, Arch<D>);
    options!(wire, arch: piers(width, height, courses));
    #[cfg(feature = "d3")]
    options!(wire, arch: depth);
    options!(wire, arch: joint_gap, at, rotated);
    wire.put_all(arch.stones()?);
    Ok(())
}

#[cfg(feature = "d3")]
pub fn vault(wire: &mut Wire) -> Result<(), Error> {
    let mut vault = curved!(wire, Vault);
    options!(wire, vault: walls(width, height, courses), length(length, stones), joint_gap, at, rotated);
    wire.put_all(vault.stones()?);
    Ok(())
}

#[cfg(feature = "d3")]
pub fn dome(wire: &mut Wire) -> Result<(), Error> {
    let mut dome = Dome::new(wire.get(), wire.get(), wire.get(), wire.get());
    options!(wire, dome: eye, drum(width, height, courses));
    if wire.get::<Option<bool>>() == Some(true) {
        dome = dome.lunes();
    }
    options!(wire, dome: joint_gap, at, rotated);
    wire.put_all(dome.stones()?);
    Ok(())
}

#[cfg(feature = "d3")]
pub fn ishigaki(wire: &mut Wire) -> Result<(), Error> {
    let mut wall = Ishigaki::new(wire.get(), wire.get(), wire.get());
    options!(wire, wall: stone_size, batter(foot, top), seed, at, rotated);
    wire.put_all(wall.stones()?);
    Ok(())
}
