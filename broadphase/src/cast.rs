//! Finding the boxes along the way of a ray or a moving box.

use crate::cells::{Cells, Entry, Layout};
use crate::level::LEVELS;
use core::ops::ControlFlow::{self, Break, Continue};
use ishigaki_core::math::{Vector, max, min};
use ishigaki_core::storage::{Storage, sort_by_key};
use ishigaki_core::{Aabb, Dim};

/// Covers the relative error of a few roundings, so that a graze is never missed.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A moving box, and the callback for the proxies that it meets.
struct Sweep<D: Dim, F> {
    bounds: Aabb<D>,
    travel: D::Vector,
    /// The fraction of `travel` that is still of interest.
    limit: f32,
    visit: F,
}

impl<D: Dim, F: FnMut(u32) -> f32> Sweep<D, F> {
    /// The fractions of the way between which the box overlaps `low..=high` on `axis`.
    #[inline(always)]
    fn crossing(&self, axis: usize, low: f32, high: f32) -> (f32, f32) {
        let (ahead, behind) = (low - self.bounds.max.get(axis), high - self.bounds.min.get(axis));
        match self.travel.get(axis) {
            speed if speed > 0.0 => (ahead / speed, behind / speed),
            speed if speed < 0.0 => (behind / speed, ahead / speed),
            _ if ahead <= 0.0 && behind >= 0.0 => (0.0, 1.0),
            _ => (1.0, -1.0),
        }
    }

    /// All that the box covers between two fractions of the way.
    fn between(&self, from: f32, to: f32) -> Aabb<D> {
        let (start, end) = (self.travel * from, self.travel * to);
        let slack = end.abs() * ROUNDING;
        Aabb {
            min: self.bounds.min + (start.lower(end) - slack),
            max: self.bounds.max + (start.upper(end) + slack),
        }
    }

    /// The fractions of the way between which the box overlaps `bounds`, if it ever does.
    #[inline(always)]
    fn meeting(&self, bounds: &Aabb<D>) -> Option<(f32, f32)> {
        (0..D::AXES).try_fold((0.0, self.limit), |(enter, leave), axis| {
            let (from, to) = self.crossing(axis, bounds.min.get(axis), bounds.max.get(axis));
            let (enter, leave) = (max(from, enter), min(to, leave));
            (enter <= leave * (1.0 + ROUNDING)).then_some((enter, leave))
        })
    }

    /// Visits the entry if the box meets it.
    fn visit_if_met(&mut self, proxy: u32, entry: &Entry<D>) -> ControlFlow<()> {
        if self.meeting(&entry.bounds).is_none() {
            return Continue(());
        }
        self.limit = min((self.visit)(proxy), self.limit);
        if self.limit < 0.0 { Break(()) } else { Continue(()) }
    }
}

impl<D: Dim, S: Storage, L: Layout<D>> Cells<D, S, L> {
    pub fn cast(&self, bounds: &Aabb<D>, travel: D::Vector, visit: impl FnMut(u32) -> f32) {
        let slack = bounds.min.abs().upper(bounds.max.abs()).fold(max) * ROUNDING;
        let mut sweep = Sweep { bounds: bounds.grown(slack), travel, limit: 1.0, visit };
        // Levels with few members go first: a hit on the ground shortens the walk through the rest.
        let mut order: [u8; LEVELS as usize] = core::array::from_fn(|index| index as u8);
        let order = &mut order[..self.used.min(LEVELS) as usize];
        sort_by_key(order, |&index| self.level(index.into()).count);
        let _ = order.iter().try_for_each(|&index| self.walk(index.into(), &mut sweep));
    }

    /// Walks one level within its extent, a layer of cells at a time, along the axis of the most travel. When that
    /// has cost as much as reading the level's list would, it reads the list for the remainder.
    fn walk(&self, index: u32, sweep: &mut Sweep<D, impl FnMut(u32) -> f32>) -> ControlFlow<()> {
        let level = self.level(index);
        let Some((enter, leave)) = sweep.meeting(&level.extent) else { return Continue(()) };
        let speeds = sweep.travel.abs();
        let axis = (1..D::AXES).find(|&axis| speeds.get(axis) == speeds.fold(max)).unwrap_or(0);
        let forwards = sweep.travel.get(axis) >= 0.0;
        let whole = self.block(
            level,
            &sweep.between(enter * (1.0 - 2.0 * ROUNDING), leave * (1.0 + 2.0 * ROUNDING)),
        );
        let (lowest, highest) = (whole.low[axis], whole.high[axis]);

        let mut layer = if forwards { lowest } else { highest };
        let mut budget = level.count;
        while (lowest..=highest).contains(&layer) {
            // The outermost layers may also list all that lies beyond them.
            let [low, high] = level.faces(layer);
            let max_size = level.max_size.get(axis);
            let slack = (low.abs() + high.abs() + max_size) * ROUNDING;
            let low = if layer == lowest { f32::MIN } else { low - slack };
            let high = if layer == highest { f32::MAX } else { high + max_size + slack };
            let (from, to) = sweep.crossing(axis, low, high);
            let (from, limit) = (max(from * (1.0 - ROUNDING), 0.0), sweep.limit * (1.0 + ROUNDING));
            if from > limit {
                break;
            }

            let to = max(min(to * (1.0 + ROUNDING), limit), from);
            let mut block = self.block(level, &sweep.between(from, to));
            (block.low[axis], block.high[axis]) = (layer, layer);
            let left = budget.checked_sub(block.cost::<D>());
            let layers = match left {
                Some(_) => layer..=layer,
                None if forwards => layer..=highest,
                None => lowest..=layer,
            };
            self.each(index, left.and(Some(block)), |proxy, entry| {
                // Distant cells can share a key, so an entry is visited only in its own layer.
                let own = self.cell(level, entry.bounds.min)[axis];
                if layers.contains(&own) { sweep.visit_if_met(proxy, entry) } else { Continue(()) }
            })?;
            let Some(left) = left else { break };
            budget = left;
            layer = if forwards { layer + 1 } else { layer - 1 };
        }
        Continue(())
    }
}
