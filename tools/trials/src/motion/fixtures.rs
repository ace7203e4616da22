//! Closed rooms and tiled floors.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3};

use super::terrain::Terrain;
use crate::solid::{Dimension, Shape, Solid};

/// What is fixed or kinematic in a scene.
#[derive(Clone, Copy, Debug)]
pub enum Fixtures {
    /// Empty space.
    None,
    /// A closed room.
    Room(Room),
    /// A flat surface.
    Floor(Floor),
    /// Rough ground, which only meshes can stand for.
    Terrain(Terrain),
}

impl Fixtures {
    pub(super) fn panels(&self, dimension: Dimension) -> Vec<Panel> {
        match self {
            Self::None => Vec::new(),
            Self::Room(room) => room.panels(dimension),
            Self::Floor(floor) => floor.panels(dimension),
            Self::Terrain(terrain) => terrain
                .facets(dimension)
                .into_iter()
                .map(|face| Panel { solid: None, face })
                .collect(),
        }
    }
}

/// What stands for the walls or the tiles in the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// Boxes of one body.
    Shapes,
    /// Hulls of one body.
    Hulls,
    /// One mesh or chain, of their inner or upper faces.
    Mesh,
    /// A body for each, with a box.
    Bodies,
    /// A body for each, with a mesh of its face.
    Meshes,
    /// A body for each, with a box that is solid only from above.
    OneWay,
}

/// A wall, a tile or a facet.
pub(super) struct Panel {
    pub solid: Option<Solid>,
    /// The corners, in order, of the face that bodies meet.
    pub face: Vec<DVec3>,
}

/// A regular polygon about the origin, with a side towards -y; in 3D, a prism along z.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// How many sides the polygon has.
    pub sides: u32,
    /// From the origin to the inner face of a side.
    pub apothem: f64,
    /// From the origin to the inner face of an end, in 3D. It is no less than the apothem.
    pub half_depth: f64,
    /// Of a wall. Zero for a mesh.
    pub thickness: f64,
}

impl Room {
    /// The outward normal of each wall, and how far its inner face is from the origin.
    pub fn planes(&self, dimension: Dimension) -> Vec<(DVec3, f64)> {
        let sides = (0..self.sides).map(|side| (self.turn(side) * DVec3::NEG_Y, self.apothem));
        let ends = [DVec3::Z, DVec3::NEG_Z].map(|normal| (normal, self.half_depth));
        sides.chain(ends.into_iter().filter(|_| dimension == Dimension::Three)).collect()
    }

    fn turn(&self, side: u32) -> DQuat {
        DQuat::from_rotation_z(TAU * f64::from(side) / f64::from(self.sides))
    }

    fn panels(&self, dimension: Dimension) -> Vec<Panel> {
        let Self { sides, apothem, half_depth, thickness } = *self;
        let half_angle = PI / f64::from(sides);
        let first_corner = DVec3::new(-half_angle.tan(), -1.0, 0.0) * apothem;
        let corner = |side: u32, z: f64| (self.turn(side % sides) * first_corner).with_z(z);
        // Each wall runs to the outer corners, so that they overlap and leave no crack.
        let outer = apothem + thickness;
        let half =
            dimension.vector(outer * half_angle.tan(), thickness / 2.0, half_depth + thickness);
        let side = |side: u32| {
            let rotation = self.turn(side);
            let center = rotation * DVec3::NEG_Y * (apothem + thickness / 2.0);
            let ends = |z| [corner(side, z), corner(side + 1, z)];
            let ([a, b], [d, c]) = (ends(half_depth), ends(-half_depth));
            let face =
                if dimension == Dimension::Two { ends(0.0).into() } else { vec![a, b, c, d] };
            Panel { solid: Some(Solid { shape: Shape::Cuboid(half), center, rotation }), face }
        };
        let end = |sign: f64| {
            let half = DVec3::splat(outer / half_angle.cos()).with_z(thickness / 2.0);
            let center = DVec3::Z * sign * (half_depth + half.z);
            let face = (0..sides).map(|side| corner(side, sign * half_depth)).collect();
            Panel { solid: Some(Solid::new(Shape::Cuboid(half), center)), face }
        };
        let ends = [1.0, -1.0].into_iter().filter(|_| dimension == Dimension::Three).map(end);
        (0..sides).map(side).chain(ends).collect()
    }
}

/// A box that is cut into equal tiles. Its top is y = 0.
#[derive(Clone, Copy, Debug)]
pub struct Floor {
    /// Its least corner.
    pub low: DVec3,
    /// Its greatest corner.
    pub high: DVec3,
    /// How many tiles there are along x and along z.
    pub tiles: [u32; 2],
}

impl Floor {
    fn panels(&self, dimension: Dimension) -> Vec<Panel> {
        let [columns, rows] = self.tiles;
        let sides = (self.high - self.low) / DVec3::new(columns.into(), 1.0, rows.into());
        let tile = |index: u32| {
            let corner = |[x, z]: [u32; 2]| {
                let (column, row) = (index % columns + x, index / columns + z);
                self.low + sides * DVec3::new(column.into(), 1.0, row.into())
            };
            let corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(corner);
            let center = corners[0].midpoint(corners[2]).with_y(-sides.y / 2.0);
            let face = corners[..if dimension == Dimension::Two { 2 } else { 4 }].to_vec();
            Panel { solid: Some(Solid::new(Shape::Cuboid(sides / 2.0), center)), face }
        };
        (0..columns * rows).map(tile).collect()
    }
}
