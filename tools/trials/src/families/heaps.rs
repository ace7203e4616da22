//! Boxes, balls and capsules of mixed sizes, which fall from a loose lattice into a bin.

use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;

use super::{Layout, MOST_PIECES};
use crate::ranges::{linear, logarithmic, signed, zero_or};
use crate::solid::{Dimension, Shape, Solid};

/// The side of a cell of the lattice. Every piece fits in a ball of diameter 1.
const CELL: f64 = 1.1;

pub fn layouts(dimension: Dimension) -> BoxedStrategy<Layout> {
    of(dimension, shapes(dimension))
}

pub fn of(dimension: Dimension, shapes: impl Strategy<Value = Shape> + 'static) -> BoxedStrategy<Layout> {
    let columns = if dimension == Dimension::Two { 2..=8usize } else { 2..=4 };
    let pieces = vec((piece(dimension, shapes), linear(0.0, 1.0), signed(1.0), signed(1.0)), 2..=MOST_PIECES);
    (pieces, columns, logarithmic(1.0, 0.2), zero_or(Just(1.0)))
        .prop_map(move |(pieces, columns, smallest, scatter)| {
            let rows = if dimension == Dimension::Two { 1 } else { columns };
            let middle = |cell: usize| (cell as f64 + 0.5 - columns as f64 / 2.0) * CELL;
            let place = |(index, (solid, smallness, x, z)): (usize, (Solid, f64, f64, f64))| {
                let size = smallest.powf(smallness);
                // Nine tenths of the room, so that neighbours never touch.
                let room = scatter * 0.45 * (CELL - size);
                solid.scaled(size).moved(dimension.vector(
                    middle(index % columns) + x * room,
                    ((index / (columns * rows)) as f64 + 0.5) * CELL,
                    middle(index / columns % rows) + z * room,
                ))
            };
            let pieces: Vec<Solid> = pieces.into_iter().enumerate().map(place).collect();
            let height = pieces.iter().map(Solid::top).fold(0.0, f64::max) + CELL;
            let fixtures = bin(dimension, columns as f64 * CELL, height);
            Layout { pieces, placed_together: 0, fixtures, off_center: scatter > 0.0 }
        })
        .boxed()
}

pub fn shapes(dimension: Dimension) -> impl Strategy<Value = Shape> {
    let cuboid = move |(y, z)| Shape::Cuboid(dimension.vector(1.0, y, z).normalize() / 2.0);
    prop_oneof![
        Just(Shape::Ball(0.5)),
        (linear(1.0, 0.25), linear(1.0, 0.25)).prop_map(cuboid),
        linear(0.35, 0.1).prop_map(|radius| Shape::Capsule(0.5 - radius, radius)),
    ]
}

fn piece(dimension: Dimension, shape: impl Strategy<Value = Shape>) -> impl Strategy<Value = Solid> {
    (shape, signed(2.0), signed(2.0), signed(2.0)).prop_map(move |(shape, x, y, z)| {
        let turn = if dimension == Dimension::Two { DVec3::Z * z } else { DVec3::new(x, y, z) };
        Solid::new(shape, DVec3::ZERO).turned(turn)
    })
}

/// The walls round a square floor.
fn bin(dimension: Dimension, width: f64, height: f64) -> Vec<Solid> {
    const WALL: f64 = 0.5;
    let (outside, out) = (width + 2.0 * WALL, (width + WALL) / 2.0);
    let mut walls = Vec::new();
    for side in [-out, out] {
        walls.push(Solid::block(dimension.vector(WALL, height, outside), DVec3::X * side));
        if dimension == Dimension::Three {
            walls.push(Solid::block(DVec3::new(outside, height, WALL), DVec3::Z * side));
        }
    }
    walls
}
