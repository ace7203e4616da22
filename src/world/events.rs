//! Gathers the events of a step.

use super::World;
use super::pairs::{Pair, Watch};
use crate::{Event, Pipeline, StepReport, Touch};
use ishigaki_core::Dim;
use ishigaki_core::storage::{Buffer, Storage};

pub(super) struct Events<D: Dim, S: Storage> {
    list: S::Events<Event<D>>,
    /// How many found no room in this step.
    refused: usize,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Events<D, S> { list, refused });

impl<D: Dim, S: Storage> Events<D, S> {
    pub const EMPTY: Self = Self { list: Buffer::EMPTY, refused: 0 };

    pub fn start_step(&mut self) {
        self.list.truncate(0);
        self.refused = 0;
    }

    /// Returns whether there was room.
    pub fn push(&mut self, event: Event<D>) -> bool {
        let room = self.list.push(event);
        self.refused += usize::from(!room);
        room
    }

    /// The capacity that the step needed, if it had less.
    pub fn needed(&self) -> Option<usize> {
        (self.refused > 0).then(|| self.list.len() + self.refused)
    }
}

fn change<D: Dim>(pair: &Pair, touch: Touch, begins: bool) -> Event<D> {
    match (pair.flags.has(Pair::SENSOR), begins) {
        (false, true) => Event::TouchBegan(touch),
        (false, false) => Event::TouchEnded(touch),
        (true, true) => Event::SensorEntered(touch),
        (true, false) => Event::SensorLeft(touch),
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// What happened in the last step, in an order that is the same on every run.
    ///
    /// ```
    /// use ishigaki::d2::{Body, Event, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add_body(Body::fixed(Shape::half_space(Vec2::Y)))?;
    /// world.add_body(Body::dynamic(Shape::ball(0.1)).at(Vec2::Y).report_touches(true))?;
    /// while !world.events().iter().any(|event| matches!(event, Event::Impact { .. })) {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn events(&self) -> &[Event<D>] {
        &self.events.list
    }

    /// Reports the pending pairs. One whose event finds no room stays pending, so none is lost.
    pub(super) fn report_pairs(&mut self, report: &mut StepReport) {
        // Ghosts first: their shapes may have begun to touch again, as a new pair.
        let mut cursor = 0;
        while let Some(index) = self.pairs.pending.next(&mut cursor) {
            let pair = &self.pairs.records[index as usize];
            if pair.flags.has(Pair::GHOST)
                && self.events.push(change(pair, pair.remembered(), false))
            {
                self.pairs.release(index);
            }
        }
        cursor = 0;
        while let Some(index) = self.pairs.pending.next(&mut cursor) {
            let flags = self.pairs.records[index as usize].flags;
            if flags.has(Pair::GHOST) {
                continue;
            }
            let reported = !flags.has(Pair::REPORTS) || self.report_touch(index);
            let stuck = !flags.has(Pair::STICKY) || self.stick(index, report);
            if reported && stuck {
                self.pairs.pending.remove(index);
            }
        }
    }

    /// Reports a pair's beginning or end, and its impact. Returns whether the former is done with.
    fn report_touch(&mut self, index: u32) -> bool {
        let pair = self.pairs.records[index as usize];
        let mut touches = pair.flags.has(Pair::SENSOR) && pair.flags.has(Pair::MEETS);
        let mut impact = None;
        if let Some(watch) = self.pairs.watches.get_mut(pair.contact as usize) {
            let contact = &self.pairs.contacts[pair.contact as usize];
            touches =
                watch.flags.has(Watch::<D>::TOUCHES | Watch::<D>::BONDED) || contact.impulse > 0.0;
            if watch.flags.has(Watch::<D>::STRIKES) && contact.impulse > 0.0 {
                let near = contact.least_separation() + 1e-3 * self.settings.get().length_unit;
                let struck = contact
                    .offsets()
                    .iter()
                    .zip(contact.separations())
                    .filter(|(_, gap)| **gap <= near);
                let (sum, count) = struck
                    .fold((D::Vector::default(), 0.0), |(sum, count), (&offset, _)| {
                        (sum + offset, count + 1.0)
                    });
                // Each body has carried the point along; they meet half way between.
                let [a, b] = contact.bodies.map(|body| self.bodies.rigid[body as usize].center);
                impact = Some(Event::Impact {
                    bodies: contact.bodies.map(|body| self.bodies.id(body)),
                    point: (a + b - contact.span) * 0.5 + sum / count,
                    normal: contact.normal,
                    impulse: contact.impulse,
                });
            }
            watch.flags.set(Watch::<D>::TOUCHES, touches);
            watch.flags.set(Watch::<D>::STRIKES, false);
        }
        let done = touches == pair.flags.has(Pair::ANNOUNCED)
            || self.events.push(change(&pair, self.touch(&pair), touches));
        if done {
            self.pairs.records[index as usize].flags.set(Pair::ANNOUNCED, touches);
        }
        if let Some(impact) = impact {
            self.events.push(impact);
        }
        done
    }
}
