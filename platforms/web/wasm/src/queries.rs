//! Casts, overlaps and blasts.

use crate::engine::{Filter, Hit, Overlap, Pose};
use crate::wire::{Get, Put, Wire};

impl Get for Filter {
    #[inline(never)]
    fn get(wire: &mut Wire) -> Self {
        let mut filter = Self::default();
        options!(wire, filter: layers, except, sensors, one_way);
        match wire.get() {
            Some(true) => filter.only_dynamic(),
            Some(false) => filter.no_dynamic(),
            None => filter,
        }
    }
}

impl Put for Hit {
    fn put(self, wire: &mut Wire) {
        wire.put(self.body).put(self.shape).put(self.fraction).put(self.point).put(self.normal);
        wire.put(self.facet);
    }
}

impl Put for Overlap {
    fn put(self, wire: &mut Wire) {
        wire.put(self.body).put(self.shape).put(self.distance);
    }
}

/// A position, and a rotation if there is one.
fn place(wire: &mut Wire) -> Pose {
    let position = wire.get();
    if wire.get() { Pose::new(position, wire.get()) } else { Pose::at(position) }
}

fn reach(wire: &mut Wire) -> f32 {
    wire.get::<Option<f32>>().unwrap_or(0.0)
}

exports! { |world, wire|
    fn cast_ray() {
        let hit = world.cast_ray(wire.get(), wire.get(), wire.get())?;
        wire.put(hit);
    }
    fn cast_shape() {
        let hit = world.cast_shape(wire.get(), place(wire), wire.get(), wire.get())?;
        wire.put(hit);
    }
    fn cast_ray_all() {
        for hit in world.cast_ray_all(wire.get(), wire.get(), wire.get())? {
            wire.put(hit);
        }
    }
    fn cast_shape_all() {
        for hit in world.cast_shape_all(wire.get(), place(wire), wire.get(), wire.get())? {
            wire.put(hit);
        }
    }
    fn collide_shape() {
        world.collide_shape(wire.get(), place(wire), reach(wire), wire.get(), |contact| {
            wire.put(contact.body).put(contact.shape).put(contact.distance);
            wire.put(contact.point).put(contact.normal);
        })?
    }
    fn pick() {
        for overlap in world.near_point(wire.get(), reach(wire), wire.get())? {
            wire.put(overlap);
        }
    }
    fn overlapping() {
        for overlap in world.near_shape(wire.get(), place(wire), reach(wire), wire.get())? {
            wire.put(overlap);
        }
    }
    fn blast() {
        let pushed = world.blast(wire.get(), wire.get(), wire.get(), wire.get())?;
        wire.put(pushed);
    }
}
