//! Forces and impulses, on one body or on many.

use crate::Vector;
use crate::engine::{BodyId, Error, World};
use crate::wire::Wire;

type Push = fn(&mut World, BodyId, Vector) -> Result<(), Error>;

/// Reads a list of bodies, each with its load, and pushes all of them or none.
fn push_all(
    world: &mut World,
    wire: &mut Wire,
    what: &'static str,
    push: Push,
) -> Result<(), Error> {
    let count: usize = wire.get();
    let start = wire.place();
    // A load of zero is refused by any body that takes none, and changes no other.
    for _ in 0..count {
        push(world, wire.get(), Vector::ZERO)?;
        Error::check_vector::<Vector>(what, wire.get(), f32::MAX)?;
    }
    wire.go_to(start);
    for done in 0..count {
        if let Err(too_fast) = push(world, wire.get(), wire.get()) {
            wire.go_to(start);
            (0..done).for_each(|_| _ = push(world, wire.get(), -wire.get::<Vector>()));
            return Err(too_fast);
        }
    }
    Ok(())
}

exports! { |world, wire|
    fn apply_impulse() {
        let mut body = world.body_mut(wire.get())?;
        match (wire.get(), wire.get()) {
            (impulse, Some(point)) => body.apply_impulse_at(impulse, point)?,
            (impulse, None) => body.apply_impulse(impulse)?,
        }
    }
    fn apply_force() {
        let mut body = world.body_mut(wire.get())?;
        match (wire.get(), wire.get()) {
            (force, Some(point)) => body.apply_force_at(force, point)?,
            (force, None) => body.apply_force(force)?,
        }
    }
    fn apply_angular_impulse() { world.body_mut(wire.get())?.apply_angular_impulse(wire.get())? }
    fn apply_torque() { world.body_mut(wire.get())?.apply_torque(wire.get())? }

    fn apply_impulses() {
        push_all(world, wire, "impulse", |world, body, impulse| world.body_mut(body)?.apply_impulse(impulse))?
    }
    fn apply_forces() {
        push_all(world, wire, "force", |world, body, force| world.body_mut(body)?.apply_force(force))?
    }
}
