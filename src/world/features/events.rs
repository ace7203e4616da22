//! Gathers the events of a step.

use crate::world::scene::{ContactFlags, Pair, PairFlags, PairIndex, PairSlot, Scene, bodies_at};
use crate::{Event, Pipeline};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Contact, Dim};

/// The points of an impact are those within this many metres of the deepest.
const IMPACT_DEPTH: f32 = 1e-3;

pub struct Events<D: Dim, S: Storage> {
    list: S::Events<Event<D>>,
    /// How many found no room in this step.
    refused: usize,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Events<D, S> { list, refused });

impl<D: Dim, S: Storage> Events<D, S> {
    pub const EMPTY: Self = Self { list: Buffer::EMPTY, refused: 0 };

    pub fn list(&self) -> &[Event<D>] {
        &self.list
    }

    pub fn clear(&mut self) {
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

    /// Reports the ends of the touches whose pairs have been removed, and frees their slots. One
    /// whose event finds no room stays pending, so none is lost.
    pub fn report_removed_pairs<P: Pipeline<D, S>>(&mut self, scene: &mut Scene<D, S, P>) {
        let mut cursor = 0;
        while let Some(pair) = scene.pairs.pending.next(&mut cursor) {
            let event = match scene.pairs.slots[pair] {
                PairSlot::Living(_) => continue,
                PairSlot::TouchEnded(touch) => Event::TouchEnded(touch),
                PairSlot::SensorLeft(touch) => Event::SensorLeft(touch),
            };
            if self.push(event) {
                scene.pairs.release(pair);
            }
        }
    }

    /// Reports that a pair's touch began or ended, and its impact. Returns false if the former
    /// found no room, and must be tried again.
    pub fn report_touch<P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        pair: PairIndex,
    ) -> bool {
        let Pair { shapes, flags, contact: index, .. } = scene.pairs[pair];
        let sensor = flags.has(PairFlags::SENSOR);
        let (touches, mut struck) = (is_touching(scene, pair), false);
        if let Some(cache) = scene.contacts.caches.get_mut(index) {
            struck =
                scene.contacts.list[index].impulse > 0.0 && cache.flags.has(ContactFlags::STRIKES);
            cache.flags.set(ContactFlags::TOUCHES, touches);
            cache.flags.set(ContactFlags::STRIKES, false);
        }
        let done = touches == flags.has(PairFlags::ANNOUNCED | PairFlags::SECONDED)
            || S::HAS_GEOMETRY && leave_to_siblings(scene, pair, touches)
            || {
                let touch = scene.touch(shapes);
                let pushed = self.push(match (sensor, touches) {
                    (false, true) => Event::TouchBegan(touch),
                    (false, false) => Event::TouchEnded(touch),
                    (true, true) => Event::SensorEntered(touch),
                    (true, false) => Event::SensorLeft(touch),
                });
                scene.pairs[pair].flags.set(PairFlags::ANNOUNCED, touches == pushed);
                pushed
            };
        if struck {
            self.push(impact(scene, pair, &scene.contacts.list[index]));
        }
        done
    }
}

fn is_touching<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    pair: PairIndex,
) -> bool {
    let Pair { flags, contact, .. } = scene.pairs[pair];
    match scene.contacts.caches.get(contact) {
        Some(cache) => {
            scene.contacts.impulse(contact) > 0.0
                || cache.flags.has(ContactFlags::TOUCHES | ContactFlags::BONDED)
        }
        None => flags.has(PairFlags::SENSOR) && flags.has(PairFlags::MEETS),
    }
}

/// Notes that a pair's parts now do or do not touch, and returns true, if other parts of the same
/// shapes make that no news.
fn leave_to_siblings<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &mut Scene<D, S, P>,
    pair: PairIndex,
    touches: bool,
) -> bool {
    let is_announced = |pair: PairIndex| scene.pairs[pair].flags.has(PairFlags::ANNOUNCED);
    if touches {
        if !scene.pairs.siblings(pair).any(is_announced) {
            return false;
        }
    } else if is_announced(pair) {
        let Some(heir) = scene.pairs.siblings(pair).find(|&other| is_touching(scene, other)) else {
            return false;
        };
        scene.pairs.hand_over_touch(heir);
    }
    scene.pairs[pair].flags.set(PairFlags::ANNOUNCED, false);
    scene.pairs[pair].flags.set(PairFlags::SECONDED, touches);
    true
}

/// The event for a contact whose bodies struck each other in the last solve.
fn impact<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    pair: PairIndex,
    contact: &Contact<D>,
) -> Event<D> {
    let widest = contact.least_separation() + IMPACT_DEPTH * scene.settings.length_unit();
    let (mut sum, mut count) = (D::Vector::ZERO, 0.0);
    for (&offset, &gap) in contact.offsets().iter().zip(contact.separations()) {
        if gap <= widest {
            (sum, count) = (sum + offset, count + 1.0);
        }
    }
    let [a, b] = bodies_at(contact.bodies);
    // Each body has carried the point along; they meet half way between.
    let origin = (scene.bodies.rigid[a].center + scene.bodies.rigid[b].center - contact.span) * 0.5;
    Event::Impact {
        bodies: scene.bodies.ids([a, b]),
        shapes: scene.pairs[pair].shapes.map(|shape| scene.shapes.id(shape)),
        point: origin + sum / count,
        normal: contact.normal,
        impulse: contact.impulse,
    }
}
