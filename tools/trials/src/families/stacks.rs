//! Columns of equal or mixed boxes, which may overhang, and towers of crossed layers.

use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;

use super::{Layout, MOST_PIECES};
use crate::ranges::{linear, logarithmic, signed, zero_or};
use crate::solid::{Dimension, Solid};

pub fn layouts(dimension: Dimension) -> BoxedStrategy<Layout> {
    prop_oneof![3 => column(dimension), 1 => tower(dimension)].boxed()
}

fn triple(part: impl Strategy<Value = f64> + Clone) -> impl Strategy<Value = DVec3> {
    [part.clone(), part.clone(), part].prop_map(DVec3::from_array)
}

fn column(dimension: Dimension) -> impl Strategy<Value = Layout> {
    // Each box has a change to its sides, and an error in x, in yaw and in z.
    let each = || (triple(signed(1.0)), triple(signed(1.0)));
    let boxes = prop_oneof![
        2 => vec(each(), 2..=5),
        3 => vec(each(), 2..=20),
        1 => vec(each(), 2..=MOST_PIECES),
    ];
    let height = zero_or(linear(0.0, -1.5)).prop_map(f64::exp);
    let (variety, scatter) = (zero_or(linear(0.0, 0.6)), zero_or(logarithmic(0.005, 0.3)));
    (boxes, height, variety, scatter, zero_or(signed(1.5))).prop_map(
        move |(boxes, height, variety, scatter, overhang)| {
            // A steady overhang tips a column of equal boxes once it adds up to about one width.
            let lean = if scatter > 0.0 { overhang / boxes.len() as f64 } else { 0.0 };
            let (mut pieces, mut base) = (Vec::new(), DVec3::ZERO);
            for (change, error) in boxes {
                let sides = dimension.vector(1.0, height, 1.0) * (change * variety).exp();
                let offset = dimension.vector(error.x, 0.0, error.z) * scatter;
                let yaw = if dimension == Dimension::Three { 3.0 * scatter * error.y } else { 0.0 };
                pieces.push(Solid::block(sides, base + offset).turned(DVec3::Y * yaw));
                base += DVec3::new(lean, sides.y, 0.0);
            }
            Layout { pieces, off_center: scatter > 0.0, ..Layout::default() }
        },
    )
}

/// Layers of bars, each across the last. In 2D, every other layer shows as one bar from the side.
fn tower(dimension: Dimension) -> impl Strategy<Value = Layout> {
    let layers = vec(signed(1.0), 2..=MOST_PIECES / 3);
    let scatter = zero_or(logarithmic(0.005, 0.1));
    (layers, 2..=3, linear(0.2, 0.4), zero_or(linear(0.0, 0.4)), scatter).prop_map(
        move |(layers, bars, height, spacing, scatter)| {
            let pitch = 1.0 / f64::from(bars);
            let width = pitch * (1.0 - spacing);
            let mut pieces = Vec::new();
            for (layer, error) in layers.into_iter().enumerate() {
                let base = DVec3::new(error * scatter, layer as f64 * height, 0.0);
                let (sides, across) = match layer % 2 {
                    0 => (dimension.vector(width, height, 1.0), DVec3::X),
                    _ => (dimension.vector(1.0, height, width), dimension.vector(0.0, 0.0, 1.0)),
                };
                for bar in 0..if across == DVec3::ZERO { 1 } else { bars } {
                    let offset = (f64::from(bar) + 0.5) * pitch - 0.5;
                    pieces.push(Solid::block(sides, base + across * offset));
                }
            }
            Layout { pieces, off_center: scatter > 0.0, ..Layout::default() }
        },
    )
}
