//! Trial solves, which refine the resting loads of any structure: the forces are kept, and the
//! motion is taken back.

use crate::Pipeline;
use crate::world::features::cracking::is_overloaded;
use crate::world::islands::Islands;
use crate::world::scene::{Scene, bodies_at};
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;

/// Undoes all that the last solve did, but for its forces and what it showed about rest.
pub fn keep_trial_forces<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &mut Scene<D, S, P>,
    islands: &mut Islands<D, S>,
) {
    let mut cursor = 0;
    while let Some(body) = scene.bodies.awake.next(&mut cursor) {
        islands.judge_rest_now(scene, body);
        scene.bodies.move_back(body);
        scene.bodies.stop(body);
    }
    for index in scene.contacts.active.iter() {
        let contact = &mut scene.contacts.list[index];
        if !(contact.impulse + contact.friction_force.length_squared()).is_finite() {
            contact.forces_mut().fill(0.0);
            (contact.friction_force, contact.torque, contact.impulse) = Default::default();
        }
        if P::HAS_MORTAR
            && contact.is_bonded()
            && is_overloaded(contact, &scene.contacts.caches[index])
        {
            bodies_at(contact.bodies).into_iter().for_each(|body| islands.keep_awake(body));
        }
        contact.mark_steady();
        scene.contacts.caches[index].invalidate();
    }
    // A trial breaks nothing; the next real step will, if the load is real.
    let mut cursor = 0;
    while let Some(joint) = scene.joints.active.next(&mut cursor) {
        scene.joints[joint].broken = false;
        scene.joints.forget_overflow(joint);
    }
}
