//! Conveyors: shapes whose surface slides while they stay where they are.

use crate::Pipeline;
use crate::world::collide::surface_velocity;
use crate::world::islands::Islands;
use crate::world::scene::{Scene, Walk, bodies_at};
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

/// Gives each awake contact of a conveyor the surface velocity for its present normal. Other
/// contacts are not visited.
pub fn run_conveyors<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &mut Scene<D, S, P>,
    islands: &mut Islands<D, S>,
) {
    let mut cursor = 0;
    while let Some(conveyor) = scene.shapes.conveyors.next(&mut cursor) {
        let mut pairs = scene.pairs_of_shape(conveyor).detach();
        while let Some(end) = pairs.next(scene) {
            if !(end.has_contact() && scene.contacts.active.contains(end.contact)) {
                continue;
            }
            let contact = &mut scene.contacts.list[end.contact];
            let bodies = bodies_at(contact.bodies);
            contact.set_surface_velocity(surface_velocity(
                scene.pairs[end.pair].shapes.map(|shape| &scene.shapes[shape]),
                bodies.map(|body| &scene.bodies.rigid[body]),
                contact.normal,
            ));
            // A body that is held against the belt's pull is still, but must go on once it is let go.
            if contact.conveys() && contact.friction * contact.load() > 0.0 {
                bodies.into_iter().for_each(|body| islands.keep_awake(body));
            }
        }
    }
}
