//! What dry stones on sloping beds ask for. No preload cancels the give of such a joint, and the thrust
//! of an arch takes many steps to build up. So its sag is estimated from its weight and its form alone.

use crate::Pipeline;
use crate::world::scene::{BodyIndex, PairEnd, Scene};
use ishigaki_core::math::{Vector, min, recip_or_zero};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Shape};

/// A joint whose load lies at its edge gives this many times as far as under a central one: the
/// effective mass of a block at its corner is a quarter of its mass.
const HINGED_GIVE: f32 = 4.0;
/// Joints within 2.6° of level have a preload, and do not count as sloping. This is sin² of twice that.
const LEAST_SLOPE: f32 = 0.008;
/// The share of the bodies of laid work that may lie on no face, as a ball that has rolled against it does.
const MOST_STRAYS: f32 = 0.01;

/// Sums over the bodies and contacts of an island.
#[derive(Default)]
pub struct Arching {
    bodies: f32,
    /// The number of those that touch nothing face to face.
    strays: f32,
    contacts: f32,
    /// The sum, over the dry joints of cut stones, of the strain per unit of load, weighted by the slope.
    flexibility: f32,
}

impl Arching {
    pub fn add_body<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
        body: BodyIndex,
    ) {
        let is_face = |end: PairEnd| scene.contacts.list[end.contact].len() >= D::AXES;
        self.bodies += 1.0;
        self.strays += f32::from(u8::from(!scene.contacts_of(body).any(is_face)));
    }

    /// Adds a contact with so much strain per unit of load.
    pub fn add_contact<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
        end: &PairEnd,
        up: D::Vector,
        flexibility: f32,
    ) {
        let (contact, other) = (&scene.contacts.list[end.contact], &scene.shapes[end.other]);
        let is_dry_joint =
            contact.len() >= D::AXES && !contact.is_bonded() && scene.bodies.is_dynamic(other.body);
        // Boxes make no arch, since their opposite faces are parallel.
        let is_cut = |shape| matches!(scene.shapes[shape].collider.shape, Shape::Geometry { .. });
        // sin² 2θ: 0 for a level bed, and for an upright joint, which bears no weight.
        let level = contact.normal.dot(up);
        let slope = 4.0 * level * level * (1.0 - level * level);
        if is_dry_joint && slope > LEAST_SLOPE && (is_cut(end.shape) || is_cut(end.other)) {
            self.flexibility += slope * flexibility;
        }
        self.contacts += 1.0;
    }

    /// Whether the island has sloping beds, and is laid face to face rather than heaped.
    pub fn is_laid(&self) -> bool {
        self.flexibility > 0.0 && self.strays <= MOST_STRAYS * self.bodies
    }

    /// How far an island of this `weight` on so many `supports` sags, as a share of the size of its
    /// stones: the sum of load² × give, over the weight.
    pub fn sag(&self, weight: f32, supports: f32) -> f32 {
        // In a ring each joint bears about what a support does. With more joints to a stone, they share that.
        let share = recip_or_zero(supports) * min(self.bodies * recip_or_zero(self.contacts), 1.0);
        HINGED_GIVE * self.flexibility * weight * share * share
    }
}
