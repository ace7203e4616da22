//! Bodies and their shapes.

use crate::characters::{check_removable, check_unsteered, note_change};
use crate::engine::{Body, BodyKind, Collider, Combine, Pose, Shape, Sticky};
use crate::reading::COMBINES;
use crate::wire::{Get, Wire};

impl Get for BodyKind {
    fn get(wire: &mut Wire) -> Self {
        match wire.get::<u32>() {
            0 => Self::Dynamic,
            1 => Self::Fixed,
            _ => Self::Kinematic,
        }
    }
}

impl Get for Combine {
    fn get(wire: &mut Wire) -> Self {
        COMBINES[wire.get::<usize>() % COMBINES.len()]
    }
}

impl Get for Sticky {
    fn get(wire: &mut Wire) -> Self {
        let mut sticky = Self::within(wire.get());
        options!(wire, sticky: also_sticky, also_fixed, breaking_force);
        sticky
    }
}

#[inline(never)]
fn with_options(mut collider: Collider, wire: &mut Wire) -> Collider {
    options!(wire, collider: at, rotated, density, friction, restitution, rolling_resistance, layers, sensor, report_touches);
    if wire.get() {
        collider = collider.without_one_way();
        options!(wire, collider: one_way);
    }
    options!(wire, collider: surface_velocity);
    if wire.get() {
        collider = collider.friction_combine(wire.get::<Option<Combine>>());
    }
    if wire.get() {
        collider = collider.restitution_combine(wire.get::<Option<Combine>>());
    }
    collider
}

/// `pose`, with the position and the rotation that were given in place of its own.
fn with_placement(pose: Pose, wire: &mut Wire) -> Pose {
    let position = wire.get::<Option<_>>().unwrap_or(pose.position);
    if wire.get() { Pose::new(position, wire.get()) } else { Pose { position, ..pose } }
}

impl Get for Collider {
    fn get(wire: &mut Wire) -> Self {
        with_options(Self::new(wire.get()), wire)
    }
}

exports! { |world, wire|
    fn add_body() {
        let kind = wire.get::<Option<_>>().unwrap_or(BodyKind::Dynamic);
        let mut body = Body::new(kind, wire.get::<Collider>());
        options!(wire, body: at, rotated, velocity, angular_velocity, mass, damping(linear, angular),
            gravity_scale, lock_rotation, sticky, tag);
        wire.put(world.add_body(body)?);
        note_change();
    }
    fn remove_body() {
        world.remove_body(wire.get())?;
        note_change();
    }
    fn has_body() {
        let found = world.body(wire.get()).is_ok();
        wire.put(found);
    }
    fn body() {
        let body = world.body(wire.get())?;
        let kind: u32 = match body.kind() {
            BodyKind::Dynamic => 0,
            BodyKind::Fixed => 1,
            _ => 2,
        };
        wire.put(kind).put(body.pose()).put(body.velocity()).put(body.angular_velocity());
        wire.put(body.center_of_mass()).put(body.mass()).put(body.is_asleep());
        for shape in body.shapes() {
            wire.put(shape);
        }
    }
    fn bodies() {
        let only_awake: bool = wire.get();
        for body in world.bodies().filter(|body| !(only_awake && body.is_asleep())) {
            wire.put(body.id());
        }
    }
    fn contacts() {
        for contact in world.body(wire.get())?.contacts() {
            wire.put(contact.other).put(contact.shapes).put(contact.normal).put(contact.force);
            wire.put(contact.bonded).put(contact.points().len());
            for &point in contact.points() {
                wire.put(point);
            }
        }
    }

    fn teleport() {
        let mut body = world.body_mut(wire.get())?;
        body.set_pose(with_placement(body.get().pose(), wire))?;
        note_change();
    }
    fn move_to() {
        let mut body = world.body_mut(wire.get())?;
        check_unsteered(body.get())?;
        body.move_to(with_placement(body.get().pose(), wire))?
    }
    fn set_velocity() {
        let mut body = world.body_mut(wire.get())?;
        check_unsteered(body.get())?;
        body.set_velocity(wire.get())?
    }
    fn set_angular_velocity() { world.body_mut(wire.get())?.set_angular_velocity(wire.get())? }
    fn set_kind() {
        world.body_mut(wire.get())?.set_kind(wire.get())?;
        note_change();
    }
    fn set_mass() { world.body_mut(wire.get())?.set_mass(wire.get())? }
    fn set_damping() { world.body_mut(wire.get())?.set_damping(wire.get(), wire.get())? }
    fn set_gravity_scale() { world.body_mut(wire.get())?.set_gravity_scale(wire.get())? }
    fn set_sticky() { world.body_mut(wire.get())?.set_sticky(wire.get())? }
    fn lock_rotation() { world.body_mut(wire.get())?.set_rotation_locked(wire.get())? }
    fn wake() { world.body_mut(wire.get())?.wake() }
    fn set_tag() { world.body_mut(wire.get())?.set_tag(wire.get()) }
    fn wake_all() { world.wake_all() }

    fn set_pair_collides() {
        world.set_pair_collides(wire.get(), wire.get(), wire.get())?;
        note_change();
    }
    fn pair_collides() {
        let collides = world.pair_collides(wire.get(), wire.get())?;
        wire.put(collides);
    }

    fn add_shape() {
        let shape = world.add_shape(wire.get(), wire.get::<Collider>())?;
        wire.put(shape);
        note_change();
    }
    fn update_shape() {
        let id = wire.get();
        let mut collider = world.collider(id)?;
        if let Some(shape) = wire.get::<Option<Shape>>() {
            collider = collider.with_shape(shape);
        }
        world.set_collider(id, with_options(collider, wire))?;
        note_change();
    }
    fn remove_shape() {
        let shape = wire.get();
        world.collider(shape).and_then(|_| check_removable(shape))?;
        world.remove_shape(shape)?;
        note_change();
    }
}
