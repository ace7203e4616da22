//! What a lone body that rocks from edge to edge asks for.
//!
//! As it lands, its new edge bears its weight through the last substep of its way down. That work is
//! lost, so it rises less far on the other side. The error falls only as the substep does.

use crate::Pipeline;
use crate::world::scene::{BodyIndex, Scene, bodies_at};
use ishigaki_core::Dim;
use ishigaki_core::math::{Vector, max, recip_or_zero, sqrt};
use ishigaki_core::storage::Storage;

/// An edge that lands at the speed 2 b ω loses that much height in each second of a substep. The
/// body then turns less by that over b, and its top is 2 R away: 4 times the speed of its centre.
const SHORTFALL_PER_TRAVEL: f32 = 4.0;
/// A block keeps 1 − 1.5 sin² α of its spin as it lands, where α is its tipping angle (Housner).
const SPIN_LOST: f32 = 1.5;

/// By how far the top of a `body` may fall short after a landing, with the usual substeps, as a share
/// of its inner radius. It is 0 unless the body stands on an edge and is too slow to go over it.
pub fn shortfall<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    body: BodyIndex,
) -> f32 {
    let rigid = &scene.bodies.rigid[body];
    let (mut pivots, mut count, mut size, mut speed) = (D::Vector::ZERO, 0.0, 0.0, 0.0);
    for end in scene.contacts_of(body) {
        let contact = &scene.contacts.list[end.contact];
        if contact.is_seated() || contact.is_bonded() {
            return 0.0;
        }
        if contact.least_separation() < scene.contact_tolerances(end.contact).slop() {
            let first = &scene.bodies.rigid[bodies_at(contact.bodies)[0]];
            let ground = &scene.bodies.rigid[scene.shapes[end.other].body];
            (pivots, count) = (pivots + first.center + contact.friction_point(), count + 1.0);
            size = scene.shapes[end.shape].collider.shape.inner_radius();
            speed = (rigid.velocity - ground.velocity).length();
        }
    }
    let (gravity, arm) = (scene.settings.gravity(), pivots * recip_or_zero(count) - rigid.center);
    // The speed that would just lift its centre over the pivot.
    let (highest, now) = (gravity.length() * arm.length(), gravity.dot(arm));
    let tipping_speed = sqrt(max(2.0 * (highest - now), 0.0));
    if count == 0.0 || now <= 0.0 || speed >= tipping_speed {
        return 0.0;
    }
    let kept = max(1.0 - SPIN_LOST * (1.0 - now * now / (highest * highest)), 0.0);
    let substep = scene.clock.foresight - scene.clock.dt;
    SHORTFALL_PER_TRAVEL * kept * tipping_speed * substep / size
}
