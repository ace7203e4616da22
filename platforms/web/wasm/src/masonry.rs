//! The masonry generators.

use crate::D;
use crate::wire::{Get, Put, Wire};
use ishigaki::masonry::{
    Battlements, Brick, BrickBond, Castle, Corners, Opening, Part, Pyramid, Tower, Wall,
};

impl Get for BrickBond {
    fn get(wire: &mut Wire) -> Self {
        [Self::Running, Self::Stack, Self::English, Self::Flemish][wire.get::<usize>() % 4]
    }
}

impl Get for Corners {
    fn get(wire: &mut Wire) -> Self {
        if wire.get() { Self::Butted } else { Self::Alternating }
    }
}

impl Get for Battlements {
    fn get(wire: &mut Wire) -> Self {
        let mut battlements = Self::new(wire.get(), wire.get());
        options!(wire, battlements: courses);
        battlements
    }
}

impl Get for Tower {
    fn get(wire: &mut Wire) -> Self {
        let mut tower = Self::new(wire.get(), wire.get());
        options!(wire, tower: rings, dome);
        if wire.get::<Option<bool>>() == Some(true) { tower.capstone() } else { tower }
    }
}

impl Put for Brick<D> {
    #[inline(never)]
    fn put(self, wire: &mut Wire) {
        let part: u32 = match self.part() {
            Part::Lintel => 1,
            Part::Merlon => 2,
            Part::Tower => 3,
            Part::Dome => 4,
            Part::Capstone => 5,
            Part::Pyramid => 6,
            _ => 0,
        };
        wire.put(self.pose()).put(self.half_extents()).put(self.course()).put(part);
    }
}

/// Reads the options that every structure has, and lists its bricks.
macro_rules! lay {
    ($wire:ident, $structure:ident) => {
        options!($wire, $structure: brick_size, head_gap, bed_gap, at, rotated);
        for brick in $structure.bricks()? {
            $wire.put(brick);
        }
    };
}

exports! { |world, wire|
    fn wall() {
        let mut wall = Wall::<D>::new(wire.get(), wire.get());
        options!(wire, wall: bond, leaves, battlements);
        for _ in 0..wire.get::<Option<u32>>().unwrap_or(0) {
            let (start, sill) = (wire.get(), wire.get::<Option<u32>>());
            wall = wall.opening(match sill {
                Some(sill) => Opening::window(start, sill, wire.get(), wire.get()),
                None => Opening::door(start, wire.get(), wire.get()),
            });
        }
        lay!(wire, wall);
    }
    fn tower() {
        let mut tower: Tower = wire.get();
        lay!(wire, tower);
    }
    fn pyramid() {
        let mut pyramid = Pyramid::<D>::new(wire.get());
        options!(wire, pyramid: courses, hollow(width, height));
        lay!(wire, pyramid);
    }
    fn castle() {
        let mut castle = Castle::rectangular(wire.get(), wire.get(), wire.get());
        options!(wire, castle: corners, battlements, gate(width, height), towers, tower_clearance);
        lay!(wire, castle);
    }
}
