//! Where bodies are part of the way through the coming solve, if nothing more strikes them.

use crate::Pipeline;
use crate::world::scene::{BodyIndex, ContactIndex, Scene, bodies_at};
use ishigaki_core::math::{Rotation, Vector, max, recip_or_zero, sqrt};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Contact, Dim, RigidBody};

/// The solver's integration, seen as smooth motion. Times are in seconds from the start of the solve.
#[derive(Clone, Copy)]
pub struct Flight {
    /// Half a substep. Semi-implicit Euler puts a body on the parabola whose velocity is that of this
    /// much later. Without the allowance, each bounce would lose height.
    pub lag: f32,
}

/// The gap at one point of a contact, as a parabola in time.
#[derive(Clone, Copy)]
pub struct Gap {
    pub width: f32,
    rate: f32,
    acceleration: f32,
}

impl Gap {
    pub fn at(&self, time: f32) -> f32 {
        self.width + (self.rate + 0.5 * self.acceleration * time) * time
    }

    pub fn rate_at(&self, time: f32) -> f32 {
        self.rate + self.acceleration * time
    }

    /// When it closes, from the time `from` on, and how fast.
    pub fn closure(&self, from: f32) -> Option<(f32, f32)> {
        let (width, approach) = (max(self.at(from), 0.0), -self.rate_at(from));
        let square = approach * approach - 2.0 * self.acceleration * width;
        let speed = sqrt(max(square, 0.0));
        // Each form of the root is free of cancellation where it is used.
        if approach > 0.0 {
            (square >= 0.0).then(|| (from + 2.0 * width / (approach + speed), speed))
        } else {
            (self.acceleration < 0.0)
                .then(|| (from + (approach - speed) / self.acceleration, speed))
        }
    }
}

impl Flight {
    /// A copy of a body at a `time`.
    pub fn body_at<D: Dim, S: Storage, P: Pipeline<D, S>>(
        self,
        scene: &Scene<D, S, P>,
        body: BodyIndex,
        time: f32,
    ) -> RigidBody<D> {
        let (mut rigid, acceleration) = (scene.bodies.rigid[body], acceleration(scene, body));
        rigid.center += (rigid.velocity + acceleration * (0.5 * time + self.lag)) * time;
        rigid.velocity += acceleration * time;
        if rigid.angular_velocity != D::Angular::ZERO {
            rigid.set_rotation(rigid.rotation.turned(rigid.angular_velocity * time));
        }
        rigid
    }

    /// The time from which a contact's gaps hold: when either body was last struck.
    pub fn start<D: Dim, S: Storage, P: Pipeline<D, S>>(
        scene: &Scene<D, S, P>,
        index: ContactIndex,
    ) -> f32 {
        scene.bodies.last_struck(bodies_at(scene.contacts.list[index].bodies)) * scene.clock.dt
    }

    /// Sets the width, at the time 0, of each gap of a contact.
    pub fn set_gaps<D: Dim, S: Storage, P: Pipeline<D, S>>(
        self,
        scene: &mut Scene<D, S, P>,
        index: ContactIndex,
        width: &dyn Fn(Gap) -> f32,
    ) {
        let mut widths = scene.contacts.list[index].separations;
        for (slot, gap) in
            widths.as_mut().iter_mut().zip(self.gaps(scene, &scene.contacts.list[index]))
        {
            *slot = width(gap);
        }
        scene.contacts.list[index].separations = widths;
        scene.contacts.caches[index].invalidate();
    }

    /// The gap at each point of a contact.
    pub fn gaps<'a, D: Dim, S: Storage, P: Pipeline<D, S>>(
        self,
        scene: &'a Scene<D, S, P>,
        contact: &'a Contact<D>,
    ) -> impl Iterator<Item = Gap> + 'a {
        let [a, b] = bodies_at(contact.bodies);
        let bodies = [&scene.bodies.rigid[a], &scene.bodies.rigid[b]];
        let acceleration = (acceleration(scene, b) - acceleration(scene, a)).dot(contact.normal);
        contact.offsets().iter().zip(contact.separations()).map(move |(&offset, &width)| Gap {
            width,
            rate: contact.parting_speed(bodies, offset) + acceleration * self.lag,
            acceleration,
        })
    }
}

/// What gravity and forces do to a body, less what its supports take. One on a joint counts as held.
pub fn acceleration<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    body: BodyIndex,
) -> D::Vector {
    if scene.bodies.has_acceleration.contains(body) {
        return scene.bodies.accelerations[body];
    }
    if !scene.bodies.is_free(body) || S::HAS_JOINTS && scene.bodies.records[body].has_joints() {
        return D::Vector::ZERO;
    }
    let mut left = scene.bodies.rigid[body].free_acceleration(scene.settings.gravity());
    let mut contacts = scene.contacts_of(body).map(|end| &scene.contacts.list[end.contact]);
    while left != D::Vector::ZERO
        && let Some(contact) = contacts.find(|contact| contact.load() > 0.0)
    {
        let inwards = if contact.bodies[0] == body.0 { contact.normal } else { -contact.normal };
        let pressing = max(left.dot(inwards), 0.0);
        left -= inwards * pressing;
        left = left * max(1.0 - contact.friction * pressing * recip_or_zero(left.length()), 0.0);
    }
    left
}

/// Keeps the [`acceleration`] of a free body, which will be asked for many times.
pub fn keep_acceleration<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &mut Scene<D, S, P>,
    body: BodyIndex,
) {
    if scene.bodies.is_free(body) {
        scene.bodies.accelerations[body] = acceleration(scene, body);
        scene.bodies.has_acceleration.insert(body);
    }
}
