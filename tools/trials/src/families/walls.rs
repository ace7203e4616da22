//! Dry walls one brick thick, with head joints that are flush or open.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Layout, MOST_PIECES};
use crate::ranges::{linear, logarithmic, signed, zero_or};
use crate::solid::{Dimension, Solid};

#[derive(Clone, Copy, Debug)]
enum Bond {
    /// Each brick on one other.
    Stack,
    /// Each brick on two, with half bricks at the ends.
    Running,
    /// Each course one brick shorter than the last.
    Pyramid,
}

impl Bond {
    /// Where the head joints of a course are, in bricks from the wall's end.
    fn joints(self, course: usize, bricks: usize) -> Vec<f64> {
        let from = |first: f64, count: usize| (0..count).map(move |joint| first + joint as f64);
        match self {
            Self::Running if course % 2 == 1 => {
                [0.0].into_iter().chain(from(0.5, bricks)).chain([bricks as f64]).collect()
            }
            Self::Pyramid => from(course as f64 / 2.0, (bricks + 1).saturating_sub(course)).collect(),
            _ => from(0.0, bricks + 1).collect(),
        }
    }
}

pub fn layouts(dimension: Dimension) -> BoxedStrategy<Layout> {
    let bond = prop_oneof![
        1 => Just(Bond::Stack),
        3 => Just(Bond::Running),
        2 => Just(Bond::Pyramid),
    ];
    let courses = vec((signed(1.0), signed(1.0)), 2..=12);
    // In brick lengths.
    let (height, depth) = (logarithmic(1.0, 0.25), logarithmic(1.0, 0.4));
    let (head_joint, scatter) = (zero_or(logarithmic(0.002, 0.1)), zero_or(logarithmic(0.005, 0.15)));
    (bond, courses, 2..=10usize, height, depth, head_joint, scatter, linear(0.0, 1.0))
        .prop_map(move |(bond, courses, bricks, height, depth, head_joint, scatter, sideways)| {
            let mut pieces = Vec::new();
            for (course, (along, across)) in courses.into_iter().enumerate() {
                let joints = bond.joints(course, bricks);
                if pieces.len() + joints.len() > MOST_PIECES + 1 {
                    break;
                }
                for ends in joints.windows(2) {
                    let sides = dimension.vector(ends[1] - ends[0] - head_joint, height, depth);
                    let x = (ends[0] + ends[1] - bricks as f64) / 2.0 + along * scatter;
                    let z = across * scatter * sideways * depth;
                    pieces.push(Solid::block(sides, dimension.vector(x, course as f64 * height, z)));
                }
            }
            Layout { pieces, off_center: scatter > 0.0, ..Layout::default() }
        })
        .boxed()
}
