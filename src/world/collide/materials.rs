//! What the two surfaces of a contact do together.

use crate::world::scene::{PairKey, ShapeRecord, Shapes};
use crate::{Collider, Combine};
use ishigaki_core::math::{Rotation, Vector, max, min, recip_or_zero};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Contact, Dim, RigidBody, Shape};
use ishigaki_narrowphase::Material;

/// The cosine of the greatest angle to its velocity, 60°, at which a conveyor's face runs at full speed.
const FULL_SPEED_COSINE: f32 = 0.5;

/// Gives a contact the friction, restitution and rolling resistance of its two surfaces together. It
/// is left with no [`surface_velocity`], which depends on its normal.
#[inline]
pub fn mix_materials<D: Dim, S: Storage>(
    contact: &mut Contact<D>,
    shapes: &Shapes<D, S>,
    ([first, second], parts): PairKey,
) {
    let (a, b) = (&shapes[first].collider, &shapes[second].collider);
    let facet =
        shapes.has_parts(second).then(|| shapes.solid(second).part(parts.get(1)).material());
    let theirs = facet.flatten().unwrap_or(
        Material::new(b.friction, b.restitution).with_rolling_resistance(b.rolling_resistance),
    );
    let curvature_radius = |shape: &Shape<D>| match *shape {
        Shape::Ball { radius, .. }
        | Shape::Capsule { radius, .. }
        | Shape::Cylinder { radius, .. } => radius,
        _ => f32::INFINITY,
    };
    let radius = min(curvature_radius(&a.shape), curvature_radius(&b.shape));
    contact.friction = Combine::between(a.friction_combine, b.friction_combine)
        .unwrap_or(Combine::GeometricMean)
        .apply(a.friction, theirs.friction);
    contact.restitution = Combine::between(a.restitution_combine, b.restitution_combine)
        .unwrap_or(Combine::Max)
        .apply(a.restitution, theirs.restitution);
    contact.set_surface_velocity(D::Vector::ZERO);
    if radius < f32::INFINITY {
        contact.rolling_resistance = radius * max(a.rolling_resistance, theirs.rolling_resistance);
    }
}

/// What conveyors add to the velocity of the second shape's surface relative to the first's, where
/// they touch along `normal`. It is at right angles to that, in the world's axes.
pub fn surface_velocity<D: Dim>(
    shapes: [&ShapeRecord<D>; 2],
    bodies: [&RigidBody<D>; 2],
    normal: D::Vector,
) -> D::Vector {
    let of_side = |side: usize| belt_velocity(&shapes[side].collider, bodies[side], normal);
    of_side(1) - of_side(0)
}

/// The velocity of a conveyor's surface relative to its body, on a face with this `normal`.
#[inline]
pub fn belt_velocity<D: Dim>(
    collider: &Collider<D>,
    body: &RigidBody<D>,
    normal: D::Vector,
) -> D::Vector {
    if !collider.is_conveyor() {
        return D::Vector::ZERO;
    }
    let velocity = body.rotation.apply(collider.pose.rotation.apply(collider.surface_velocity));
    let (along, speed) = (velocity - normal * velocity.dot(normal), velocity.length());
    // A belt does not stretch, so it keeps its speed on a slope.
    along * (speed * recip_or_zero(max(along.length(), FULL_SPEED_COSINE * speed)))
}
