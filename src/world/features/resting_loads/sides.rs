//! A body's contacts as it sees them: which of them it stands on.

use super::{Mark, Pass};
use crate::Pipeline;
use crate::world::scene::{BodyIndex, Walk, bodies_at};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Contact, Dim};

/// The cosine of the steepest slope that is taken to bear weight: about 11°.
const LEVEL_COSINE: f32 = 0.98;
/// A point bears weight if the coming solve leaves it a gap of less than this many slops.
const BEARING_GAP: f32 = 0.25;

/// A contact, as one of its bodies sees it.
pub struct Side<'a, D: Dim> {
    pub contact: &'a mut Contact<D>,
    /// The body's centre of mass, as the contact measures it.
    pub origin: D::Vector,
    /// 1 if the contact's forces are the ones on this body, or −1.
    pub sign: f32,
    pub other: BodyIndex,
    /// If this body lies level on the other, or lands so in the coming solve, the other's mark. An
    /// immovable body counts as grounded.
    pub bed: Option<Mark>,
}

impl<D: Dim> Side<'_, D> {
    /// Whether the body can hand its weight down through this contact.
    pub fn bears(&self) -> bool {
        self.bed == Some(Mark::Grounded)
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Pass<'_, D, S, P> {
    /// Visits the contacts of a body. Not generic over the closure, so that it is compiled once.
    pub fn for_each_side(&mut self, body: BodyIndex, visit: &mut dyn FnMut(Side<'_, D>)) {
        let (scene, up) = (&mut *self.scene, self.up);
        let mut contacts = scene.contacts_of(body).detach();
        while let Some(end) = contacts.next(scene) {
            let slop = scene.shapes[end.shape].tolerances(scene.settings.length_unit()).slop();
            let (contact, rigid) = (&mut scene.contacts.list[end.contact], &scene.bodies.rigid);
            let [a, b] = bodies_at(contact.bodies);
            let (origin, sign, other) =
                if a == body { (D::Vector::ZERO, -1.0, b) } else { (contact.span, 1.0, a) };
            let closes = |(&offset, &gap): (&D::Vector, &f32)| {
                let speed = contact.parting_speed([&rigid[a], &rigid[b]], offset);
                gap + speed * scene.clock.dt < BEARING_GAP * slop
            };
            let height = |body| rigid[body].center.dot(up);
            let immovable = !scene.bodies.is_free(other);
            let is_bed = contact.normal.dot(up) * sign > LEVEL_COSINE
                && (immovable || height(other) < height(body))
                && contact.offsets().iter().zip(contact.separations()).all(closes);
            let mark = if immovable { Mark::Grounded } else { self.loads.bodies[other].mark };
            visit(Side { contact, origin, sign, other, bed: is_bed.then_some(mark) });
        }
    }
}
