//! From a body's shapes to solids that can be drawn.

use ishigaki::d3::{BodyRef, Pose, Shape, World};

use super::{Colour, Solid};

/// The shapes of `body`, in one colour. A half-space is left out: the lawn stands for it.
pub fn solids_of(world: &World, body: BodyRef<'_>, colour: Colour) -> Vec<Solid> {
    let mut solids = Vec::new();
    for collider in body.shapes().filter_map(|shape| world.collider(shape).ok()) {
        let pose @ Pose { position, rotation } = body.pose().compose(&collider.local_pose());
        match collider.shape() {
            Shape::Ball { radius, .. } => solids.push(Solid::ball(radius, position, colour)),
            Shape::Cuboid { half_extents, .. } => {
                solids.push(Solid::cuboid(half_extents, position, rotation, colour))
            }
            Shape::Capsule { half_length, radius, .. } => {
                solids.push(Solid::capsule(half_length, radius, position, rotation, colour))
            }
            Shape::Cylinder { half_length, radius, .. } => {
                solids.push(Solid::cylinder(half_length, radius, position, rotation, colour))
            }
            shape => {
                if let Some(geometry) = world.solid(shape).ok().and_then(|solid| solid.geometry()) {
                    geometry.triangles(|corners| {
                        solids.push(Solid::triangle(corners.map(|at| pose.to_world(at)), colour))
                    });
                }
            }
        }
    }
    solids
}
