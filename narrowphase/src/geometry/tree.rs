//! A bounding-volume tree with four children to a node, which are tested side by side.
//!
//! A node is a row of least and a row of greatest coordinates for each axis, and then a row of
//! children. Nodes lie in preorder, so the first is the root, and leaves name ever later items.

use super::words::lanes;
use crate::four::Four;
use core::ops::Range;
use ishigaki_core::glam::Vec4;
use ishigaki_core::math::{Vector, max, min};
use ishigaki_core::{Aabb, Dim};

/// The most levels of nodes.
pub const DEEPEST: usize = 32;
/// Marks a child that is a leaf. The rest is its first item times 16, plus the number of its items.
pub const LEAF: u32 = 1 << 31;
/// Covers the rounding of a fraction, so that a graze is never missed.
const ROUNDING: f32 = 1.0 + 8.0 * f32::EPSILON;
/// Stands in for a travel of zero along an axis.
const TINY_STEP: f32 = 1e-30;

/// The rows of a node.
pub const fn rows<D: Dim>() -> usize {
    2 * D::AXES + 1
}

/// The items of a leaf.
#[inline(always)]
pub fn items(leaf: u32) -> Range<u32> {
    let first = (leaf & !LEAF) >> 4;
    first..first + (leaf & 15)
}

/// What to look for in a tree.
#[derive(Clone, Copy)]
pub enum Probe<D: Dim> {
    /// What a box overlaps, in ascending order. The score is 0.
    Region(Aabb<D>),
    /// What a box meets as it moves by this travel. The score is the fraction of the way.
    Sweep(Aabb<D>, D::Vector),
    /// What is near a box. The score is the distance squared.
    Near(Aabb<D>),
}

/// Visits the leaves that a probe scores no higher than `limit`, roughly the lowest first. `visit`
/// returns a new limit.
pub fn search<D: Dim>(
    nodes: &[[u32; 4]],
    probe: &Probe<D>,
    limit: f32,
    visit: &mut dyn FnMut(Range<u32>) -> f32,
) {
    // How far each child lies beyond a box along an axis; negative where they overlap.
    let beyond = |node: &[[u32; 4]], bounds: &Aabb<D>, axis: usize| {
        (lanes(node[2 * axis]) - bounds.max.get(axis))
            .upper(bounds.min.get(axis) - lanes(node[2 * axis + 1]))
    };
    match *probe {
        Probe::Region(bounds) => walk::<D>(nodes, limit, visit, |node| {
            let gap =
                (0..D::AXES).fold(Vec4::ZERO, |gap, axis| gap.upper(beyond(node, &bounds, axis)));
            Vec4::select(gap.cmpgt(Vec4::ZERO), Vec4::INFINITY, Vec4::ZERO)
        }),
        Probe::Near(bounds) => walk::<D>(nodes, limit, visit, |node| {
            let gaps = (0..D::AXES).map(|axis| beyond(node, &bounds, axis).upper(Vec4::ZERO));
            gaps.fold(Vec4::ZERO, |sum, gap| sum + gap * gap)
        }),
        Probe::Sweep(bounds, travel) => {
            let rate = travel.zip(travel, |x, _| (1.0 / max(x.abs(), TINY_STEP)).copysign(x));
            let backwards = [0, 1, 2].map(|axis| usize::from(rate.get(axis) < 0.0));
            let side = |axis: usize, ahead: usize| {
                [bounds.min, bounds.max][ahead ^ backwards[axis]].get(axis)
            };
            let [front, back] = [1, 0].map(|ahead| D::Vector::from_fn(|axis| side(axis, ahead)));
            walk::<D>(nodes, limit, visit, |node| {
                let (mut enter, mut leave) = (Vec4::ZERO, Vec4::ONE);
                for (axis, flip) in backwards.into_iter().enumerate().take(D::AXES) {
                    let (near, far) = (2 * axis + flip % 2, 2 * axis + 1 - flip % 2);
                    enter = ((lanes(node[near]) - front.get(axis)) * rate.get(axis)).upper(enter);
                    leave = ((lanes(node[far]) - back.get(axis)) * rate.get(axis)).lower(leave);
                }
                Vec4::select(
                    enter.cmple(leave * ROUNDING),
                    enter * (1.0 / ROUNDING),
                    Vec4::INFINITY,
                )
            });
        }
    }
}

#[inline(always)]
fn walk<D: Dim>(
    nodes: &[[u32; 4]],
    mut limit: f32,
    visit: &mut dyn FnMut(Range<u32>) -> f32,
    score: impl Fn(&[[u32; 4]]) -> Vec4,
) {
    // Each level leaves at most three children waiting. The size is a power of two.
    const STACK: usize = 4 * DEEPEST;
    let (mut stack, mut len) = ([(0.0, 0); STACK], 1);
    while len > 0 {
        len -= 1;
        let (least, child) = stack[len % STACK];
        if least > limit {
            continue;
        } else if child & LEAF != 0 {
            limit = min(limit, visit(items(child)));
            continue;
        }
        let node =
            nodes.get(child as usize * rows::<D>()..).and_then(|rest| rest.get(..rows::<D>()));
        let Some(node) = node else { return };
        let (scores, base) = (score(node), len);
        let mut wanted = scores.cmple(Vec4::splat(limit)).bitmask();
        while wanted != 0 {
            // From the last lane down, each sinks below those that score less. So ties pop in order.
            let lane = wanted.ilog2() as usize % 4;
            let (entry, mut slot) = ((scores.lane(lane), node[rows::<D>() - 1][lane]), len);
            while slot > base && stack[(slot - 1) % STACK].0 < entry.0 {
                (stack[slot % STACK], slot) = (stack[(slot - 1) % STACK], slot - 1);
            }
            (stack[slot % STACK], len, wanted) = (entry, len + 1, wanted ^ 1 << lane);
        }
    }
}
