//! The structures that are measured in bricks and courses.

use crate::D;
use crate::engine::Error;
use crate::wire::{Get, Wire};
use ishigaki::masonry::{ArchHead, Battlements, BrickBond, Opening, Pyramid, Wall};

impl Get for BrickBond {
    fn get(wire: &mut Wire) -> Self {
        [Self::Running, Self::Stack, Self::English, Self::Flemish][wire.get::<usize>() % 4]
    }
}

impl Get for Battlements {
    fn get(wire: &mut Wire) -> Self {
        let mut battlements = Self::new(wire.get(), wire.get());
        options!(wire, battlements: courses);
        battlements
    }
}

impl Get for ArchHead {
    fn get(wire: &mut Wire) -> Self {
        match wire.get::<u32>() {
            0 => Self::Semicircular,
            1 => Self::Segmental { rise: wire.get() },
            _ => Self::Pointed { rise: wire.get() },
        }
    }
}

impl Get for Opening {
    fn get(wire: &mut Wire) -> Self {
        let mut opening = match (wire.get(), wire.get()) {
            (start, Some(sill)) => Self::window(start, sill, wire.get(), wire.get()),
            (start, None) => Self::door(start, wire.get(), wire.get()),
        };
        options!(wire, opening: arched);
        opening
    }
}

/// Reads the options that all brickwork has, and lists its `bricks` or `stones`.
macro_rules! lay {
    ($wire:ident, $structure:ident.$pieces:ident) => {{
        options!($wire, $structure: brick_size, head_gap, bed_gap, at, rotated);
        $wire.put_all($structure.$pieces()?);
        Ok(())
    }};
}

pub fn wall(wire: &mut Wire) -> Result<(), Error> {
    let mut wall = Wall::<D>::new(wire.get(), wire.get());
    options!(wire, wall: bond);
    #[cfg(feature = "d3")]
    options!(wire, wall: leaves);
    options!(wire, wall: battlements);
    for _ in 0..wire.get::<Option<u32>>().unwrap_or(0) {
        wall = wall.opening(wire.get());
    }
    lay!(wire, wall.stones)
}

pub fn pyramid(wire: &mut Wire) -> Result<(), Error> {
    let mut pyramid = Pyramid::<D>::new(wire.get());
    options!(wire, pyramid: courses, hollow(width, height));
    lay!(wire, pyramid.bricks)
}

/// Those that only 3D has.
#[cfg(feature = "d3")]
pub mod solid {
    use super::{Error, Get, Wire};
    use ishigaki::masonry::{Building, Castle, Corners, Gables, Side, Tower};

    impl Get for Corners {
        fn get(wire: &mut Wire) -> Self {
            if wire.get() { Self::Butted } else { Self::Alternating }
        }
    }

    impl Get for Gables {
        fn get(wire: &mut Wire) -> Self {
            if wire.get() { Self::stepped(wire.get()) } else { Self::raked(wire.get()) }
        }
    }

    impl Get for Tower {
        fn get(wire: &mut Wire) -> Self {
            let mut tower = match wire.get() {
                Some(radius) => Self::with_radius(radius, wire.get()),
                None => Self::new(wire.get(), wire.get()),
            };
            options!(wire, tower: rings, dome);
            if wire.get::<Option<bool>>() == Some(true) { tower.capstone() } else { tower }
        }
    }

    pub fn tower(wire: &mut Wire) -> Result<(), Error> {
        let mut tower: Tower = wire.get();
        lay!(wire, tower.bricks)
    }

    pub fn castle(wire: &mut Wire) -> Result<(), Error> {
        let mut castle = Castle::rectangular(wire.get(), wire.get(), wire.get());
        options!(wire, castle: corners, battlements, towers, tower_clearance);
        if wire.get() {
            castle = match (wire.get(), wire.get(), wire.get()) {
                (width, height, Some(head)) => castle.arched_gate(width, height, head),
                (width, height, None) => castle.gate(width, height),
            };
        }
        lay!(wire, castle.stones)
    }

    pub fn building(wire: &mut Wire) -> Result<(), Error> {
        let mut building = Building::new(wire.get(), wire.get(), wire.get());
        options!(wire, building: bond, leaves, gables);
        for _ in 0..wire.get::<Option<u32>>().unwrap_or(0) {
            let side = [Side::Front, Side::Right, Side::Back, Side::Left][wire.get::<usize>() % 4];
            building = building.opening(side, wire.get());
        }
        lay!(wire, building.stones)
    }
}
