//! Builds a tree by sorting its items along a Morton curve, and splitting them where their codes first
//! differ (Lauterbach and others, 2009). That is a split of space in the middle of its longest side.

use super::writer::Writer;
use crate::geometry::tree::{DEEPEST, LEAF, rows};
use crate::geometry::words::{Words, composite};
use core::ops::Range;
use ishigaki_core::math::{Vector, max, recip_or_zero};
use ishigaki_core::{Aabb, Dim, Error};

/// The bits of a code for each axis.
const BITS: u32 = 21;
/// From this depth on, items are split in equal numbers, so that 2²⁴ of them never need more levels
/// than there are.
const BALANCED_FROM: usize = DEEPEST - 13;
/// The bounds of no child: beyond any coordinate, and inside out.
const NOWHERE: f32 = 1e30;

/// Four words. Until it is put in a leaf, the first two are its code, and the others the builder's own.
pub type Item = [u32; 4];

pub fn no_bounds<D: Dim>() -> Aabb<D> {
    Aabb { min: D::Vector::splat(NOWHERE), max: D::Vector::splat(-NOWHERE) }
}

/// An item at the middle of `own`, among others that lie in `all`.
#[inline]
pub fn item<D: Dim>(own: &Aabb<D>, all: &Aabb<D>, [a, b]: [u32; 2]) -> Item {
    let scale = ((1 << BITS) - 1) as f32 * recip_or_zero((all.max - all.min).fold(max));
    let cell = ((own.min + own.max) * 0.5 - all.min) * scale;
    // Spreads bits out to every third place.
    let spread = |coordinate: f32| {
        let bits = u64::from((coordinate as u32).min((1 << BITS) - 1));
        let bits = (bits | bits << 32) & 0x001f_0000_0000_ffff;
        let bits = (bits | bits << 16) & 0x001f_0000_ff00_00ff;
        let bits = (bits | bits << 8) & 0x100f_00f0_0f00_f00f;
        let bits = (bits | bits << 4) & 0x10c3_0c30_c30c_30c3;
        (bits | bits << 2) & 0x1249_2492_4924_9249
    };
    // Levels are mostly wider than they are high, so y is split last.
    let code = spread(cell.get(0)) << 2 | spread(cell.get(2)) << 1 | spread(cell.get(1));
    [(code >> 32) as u32, code as u32, a, b]
}

#[inline]
fn code(item: &Item) -> u64 {
    u64::from(item[0]) << 32 | u64::from(item[1])
}

pub fn sort(items: &mut [Item]) {
    items.sort_unstable_by_key(|item| (code(item), u64::from(item[2]) << 32 | u64::from(item[3])));
}

/// Ends the section of items, which start at `start` and are sorted, and adds that of the nodes.
/// `finish` gets the words before those, gives an item its final ones, and returns its bounds.
/// Returns the bounds of all.
pub fn write<D: Dim>(
    writer: &mut Writer<'_>,
    start: usize,
    leaf_size: usize,
    finish: &mut dyn FnMut(Words<'_>, &mut Item) -> Aabb<D>,
) -> Result<Aabb<D>, Error> {
    writer.end_section(composite::ITEMS);
    let items = &*writer.tail(start).as_chunks_mut().0;
    let (len, nodes) = (items.len(), count(items, 0..items.len(), leaf_size, 0));
    writer.append(4 * rows::<D>() * nodes)?;
    writer.end_section(composite::NODES);
    let (done, rest) = writer.tail(0).split_at_mut(start);
    let (items, nodes) = rest.as_chunks_mut().0.split_at_mut(len);
    let finish = &mut |item: &mut Item| finish(Words(done), item);
    Ok(Tree { items, nodes, used: 0, leaf_size, finish }.add_node(0..len, 0))
}

/// Cuts some items into the children of a node, in order. Those that are not needed are empty.
#[inline]
fn children(items: &[Item], all: Range<usize>, depth: usize) -> [Range<usize>; 4] {
    let mut ends = [all.start, all.end, all.end, all.end, all.end];
    for cuts in 1..4 {
        let len = |child: usize| ends[child + 1] - ends[child];
        let largest =
            (1..cuts).fold(0, |best, child| if len(child) > len(best) { child } else { best });
        let run = &items[ends[largest]..ends[largest + 1]];
        let [first, .., last] = run else { break };
        let cut = match (code(first) ^ code(last)).checked_ilog2() {
            Some(bit) if depth < BALANCED_FROM => {
                run.partition_point(|item| code(item) >> bit & 1 == 0)
            }
            _ => run.len() / 2,
        };
        ends.copy_within(largest + 1..4, largest + 2);
        ends[largest + 1] = ends[largest] + cut;
    }
    [0, 1, 2, 3].map(|child| ends[child]..ends[child + 1])
}

/// The nodes that some items need.
fn count(items: &[Item], all: Range<usize>, leaf_size: usize, depth: usize) -> usize {
    let inner = children(items, all, depth).into_iter().filter(|run| run.len() > leaf_size);
    1 + inner.map(|run| count(items, run, leaf_size, depth + 1)).sum::<usize>()
}

struct Tree<'a, D: Dim> {
    items: &'a mut [Item],
    nodes: &'a mut [[u32; 4]],
    used: usize,
    leaf_size: usize,
    finish: &'a mut dyn FnMut(&mut Item) -> Aabb<D>,
}

impl<D: Dim> Tree<'_, D> {
    /// Adds the node for some items, and all beneath it. Returns its bounds.
    fn add_node(&mut self, all: Range<usize>, depth: usize) -> Aabb<D> {
        let (first_row, mut whole) = (self.used * rows::<D>(), no_bounds());
        self.used += 1;
        for (lane, run) in children(self.items, all, depth).into_iter().enumerate() {
            let (child, bounds) = if run.len() > self.leaf_size {
                (self.used as u32, self.add_node(run, depth + 1))
            } else {
                let leaf = LEAF | (run.start << 4 | run.len()) as u32;
                (
                    leaf,
                    self.items[run].iter_mut().map(&mut self.finish).fold(no_bounds(), Aabb::union),
                )
            };
            let node = &mut self.nodes[first_row..][..rows::<D>()];
            for axis in 0..D::AXES {
                node[2 * axis][lane] = bounds.min.get(axis).to_bits();
                node[2 * axis + 1][lane] = bounds.max.get(axis).to_bits();
            }
            node[2 * D::AXES][lane] = child;
            whole = whole.union(bounds);
        }
        whole
    }
}
