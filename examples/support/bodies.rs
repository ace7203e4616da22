//! From a body's shapes to solids that can be drawn.

use ishigaki::d3::{BodyRef, Pose, Shape, World};

use super::{Colour, Solid};

/// The shapes of `body`, in one colour. A half-space is left out: the lawn stands for it.
pub fn solids_of(world: &World, body: BodyRef<'_>, colour: Colour) -> Vec<Solid> {
    let solid = |shape| {
        let collider = world.collider(shape).ok()?;
        let Pose { position, rotation } = body.pose().compose(&collider.local_pose());
        match collider.shape() {
            Shape::Ball { radius, .. } => Some(Solid::ball(radius, position, colour)),
            Shape::Cuboid { half_extents, .. } => {
                Some(Solid::cuboid(half_extents, position, rotation, colour))
            }
            Shape::Capsule { half_length, radius, .. } => {
                Some(Solid::capsule(half_length, radius, position, rotation, colour))
            }
            _ => None,
        }
    };
    body.shapes().filter_map(solid).collect()
}
