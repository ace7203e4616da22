//! Things that lean or are propped: ladders and books against a wall, a plank on a block, a plank
//! on a prop, and a lintel on posts. Planks are of length 1.

use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;

use super::Layout;
use crate::ranges::{linear, logarithmic, signed, zero_or};
use crate::separation::gap;
use crate::solid::{Dimension, Solid};

pub fn layouts(dimension: Dimension) -> BoxedStrategy<Layout> {
    let timber = || {
        (logarithmic(0.15, 0.03), linear(0.6, 0.2), zero_or(signed(0.4))).prop_map(
            move |(thickness, width, offset)| Timber { dimension, thickness, width, offset },
        )
    };
    let books = prop_oneof![Just(1), 1..=12usize];
    let loads = || vec(logarithmic(0.2, 0.08), 0..=3);
    prop_oneof![
        (timber(), linear(85.0, 25.0), books).prop_map(|(t, angle, n)| t.against_wall(angle, n)),
        (timber(), linear(10.0, 45.0), linear(0.9, 0.55), loads())
            .prop_map(|(t, angle, reach, loads)| t.on_block(angle, reach, &loads)),
        (timber(), linear(75.0, 35.0), linear(50.0, 80.0), linear(0.85, 0.55))
            .prop_map(|(t, angle, prop_angle, reach)| t.on_prop(angle, prop_angle, reach)),
        (timber(), linear(0.2, 1.0), linear(0.4, 0.15), loads())
            .prop_map(|(t, height, half_span, loads)| t.on_posts(height, half_span, &loads)),
    ]
    .boxed()
}

/// The section of a scene's planks.
#[derive(Clone, Copy, Debug)]
struct Timber {
    dimension: Dimension,
    thickness: f64,
    width: f64,
    /// How far off centre things are: loads in lengths along a plank, and planks in widths across.
    offset: f64,
}

impl Timber {
    /// A plank with its foot on the ground, that rises towards +x at an angle in degrees.
    fn plank(self, length: f64, angle: f64) -> Solid {
        let sides = self.dimension.vector(length, self.thickness, self.width);
        let plank = Solid::block(sides, DVec3::ZERO).turned(DVec3::Z * angle.to_radians());
        plank.moved(DVec3::NEG_Y * plank.bottom())
    }

    fn sideways(self) -> DVec3 {
        self.dimension.vector(0.0, 0.0, self.offset * self.width)
    }

    fn against_wall(self, angle: f64, planks: usize) -> Layout {
        let wall = Solid::block(self.dimension.vector(0.3, 1.5, 2.0), DVec3::X * 0.15);
        let mut pieces = vec![slid_up_to(self.plank(1.0, angle), &wall)];
        for index in 1..planks {
            let plank = self.plank(1.0, angle).moved(self.sideways() * (index % 2) as f64);
            pieces.push(slid_up_to(plank, &pieces[index - 1]));
        }
        let off_center = planks > 1 && self.sideways() != DVec3::ZERO;
        Layout { pieces, placed_together: 1, fixtures: vec![wall], off_center }
    }

    /// The edge of a loose block meets the plank at `reach` along it.
    fn on_block(self, angle: f64, reach: f64, loads: &[f64]) -> Layout {
        let height = reach * angle.to_radians().sin();
        let block = Solid::block(self.dimension.vector(0.4, height, self.width), DVec3::ZERO);
        let plank = slid_up_to(self.plank(1.0, angle).moved(self.sideways()), &block);
        self.loaded(vec![block, plank], loads)
    }

    /// A shorter plank leans the other way, with its head under `reach` along the first.
    fn on_prop(self, angle: f64, prop_angle: f64, reach: f64) -> Layout {
        let length = reach * angle.to_radians().sin() / prop_angle.to_radians().sin();
        let prop = self.plank(length - self.thickness, 180.0 - prop_angle);
        let plank = slid_up_to(self.plank(1.0, angle).moved(self.sideways()), &prop);
        self.loaded(vec![prop, plank], &[])
    }

    fn on_posts(self, height: f64, half_span: f64, loads: &[f64]) -> Layout {
        let sides = self.dimension.vector(self.thickness, height, self.width);
        let post = |x: f64| Solid::block(sides, DVec3::X * x);
        let lintel = self.plank(1.0, 0.0).moved(DVec3::Y * height + self.sideways());
        self.loaded(vec![post(-half_span), post(half_span), lintel], loads)
    }

    /// Stacks cubes with these sides on the last piece, which is a plank.
    fn loaded(self, mut pieces: Vec<Solid>, loads: &[f64]) -> Layout {
        let placed_together = pieces.len();
        let plank = pieces[placed_together - 1];
        let mut height = self.thickness / 2.0;
        for &side in loads {
            let local = DVec3::new(self.offset, height + side / 2.0, 0.0);
            let cube = Solid::block(self.dimension.vector(side, side, side), DVec3::ZERO);
            pieces.push(Solid { shape: cube.shape, ..plank.moved(plank.rotation * local) });
            height += side;
        }
        let off_center = self.sideways() != DVec3::ZERO || self.offset != 0.0 && !loads.is_empty();
        Layout { pieces, placed_together, off_center, ..Layout::default() }
    }
}

/// Slides a solid along x, from well to the left of another, until they touch.
fn slid_up_to(solid: Solid, other: &Solid) -> Solid {
    let mut solid = solid.moved(DVec3::X * (other.center.x - solid.center.x - 3.0));
    // A move by the gap cannot overshoot. It closes a sixth of the gap even at 10°.
    for _ in 0..200 {
        solid = solid.moved(DVec3::X * gap(&solid, other));
    }
    solid
}
