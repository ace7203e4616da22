//! What the two surfaces of a contact do together.

use crate::world::scene::{PairKey, Shapes};
use ishigaki_core::math::{max, min, sqrt};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Contact, Dim, Shape};
use ishigaki_narrowphase::Material;

/// Gives a contact the friction, restitution and rolling resistance of its two surfaces together.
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
    contact.friction = sqrt(a.friction * theirs.friction);
    contact.restitution = max(a.restitution, theirs.restitution);
    if radius < f32::INFINITY {
        contact.rolling_resistance = radius * max(a.rolling_resistance, theirs.rolling_resistance);
    }
}
