//! Trading momentum with dynamic bodies.
//!
//! To the solver a character's body is kinematic, and so has no end of mass. Each collision is therefore
//! worked out just before it happens, with the character's own mass. A body is given its share as a
//! force, since it would creep under an impulse in each step, however firmly friction held it.

use super::CharacterSettings;
use super::capsule::Capsule;
use super::forecast::Forecast;
use super::planes::shortened;
use crate::BodyKind;
use crate::world::Neighbor;
use ishigaki_core::math::{Inertia, Vector, clamp, max, min};
use ishigaki_core::{BodyId, Dim, RigidBody};

/// A face that leans by less than the angle with this sine, 6°, lies along the character's side.
const UPRIGHT: f32 = 0.1;

/// How many steps ahead an oncoming body is felt. The solver may begin to stop it in the step before it arrives.
const WARNING_STEPS: f32 = 2.0;

/// The light bodies that are about to strike a character. Any more at once bounce off, and do not move it.
pub type Thrown = [Option<BodyId>; 4];

/// A force on a body, at a point, for the coming step.
#[derive(Clone, Copy)]
pub struct Push<D: Dim> {
    pub body: BodyId,
    pub force: D::Vector,
    pub point: D::Vector,
}

/// The inverse of the mass that a body has for a push along `direction`, at `arm` from its centre.
fn mobility<D: Dim>(body: &RigidBody<D>, arm: D::Vector, direction: D::Vector) -> f32 {
    let lever = D::cross(arm, direction);
    body.inverse_mass + lever.dot(body.inverse_inertia.times(lever))
}

/// A character that is about to move.
pub struct Pusher<D: Dim> {
    pub capsule: Capsule<D>,
    pub forecast: Forecast<D>,
    pub slope_cos: f32,
    /// The thrown bodies that were coming in the last step, and those that are in this one.
    pub felt: Thrown,
    pub thrown: Thrown,
}

impl<D: Dim> Pusher<D> {
    /// The inelastic collision with `other`, if there is one in the coming step. It changes the character's
    /// `velocity`, and returns what the body is to be given.
    pub fn collide(
        &mut self,
        other: &Neighbor<'_, D>,
        velocity: &mut D::Vector,
    ) -> Option<Push<D>> {
        let Self { capsule, forecast: forecast @ Forecast { feet, mass, .. }, .. } = *self;
        if other.kind != BodyKind::Dynamic || forecast.ground == Some(other.body) {
            return None;
        }
        // Either the character comes to where the body is now and is held back, or their paths cross.
        let (rigid, dt, pose) = (other.rigid, forecast.dt, forecast.pose(other, 0.0));
        let (middle, up) = (feet + capsule.up * (0.5 * capsule.height), capsule.up);
        let meet = |theirs: D::Vector, steps: f32| {
            let travel = (*velocity - theirs) * (steps * dt);
            let meeting = capsule.meet(other, &pose, (feet, travel), (f32::MAX, 0.0))?;
            (meeting.fraction <= 1.0).then_some((meeting, meeting.fraction * steps <= 1.0))
        };
        let (meeting, is_due) = meet(forecast.velocity(other, middle, 0.0), 1.0)
            .or_else(|| meet(rigid.velocity_at(middle - rigid.center), WARNING_STEPS))?;
        let (normal, mut point) = (meeting.normal, meeting.point);
        if normal.dot(up) >= self.slope_cos {
            return None;
        } else if normal.dot(up).abs() < UPRIGHT {
            // Any point of that line touches. The one nearest to the centre of mass tips the body least.
            let height = clamp((rigid.center - feet).dot(up), 0.0, capsule.height);
            point += up * (height - (point - feet).dot(up));
        }

        // The forces so far are those of other characters, and of this one on the body's other shapes.
        let arm = point - rigid.center;
        let gain = rigid.force * rigid.inverse_mass
            + D::spin_cross(rigid.inverse_inertia.times(rigid.torque), arm);
        let theirs = rigid.velocity_at(arm) + gain * dt;
        let closing = Some(normal.dot(theirs - *velocity)).filter(|&closing| closing > 0.0)?;
        // The ground takes the part of a blow that is along gravity.
        let give = if forecast.ground.is_some() { capsule.level(normal) } else { normal };
        let (own, others) = (give.length_squared() / mass, mobility(rigid, arm, normal));
        let impulse = closing / (own + others);

        // A lighter body that flies at the character is left to the solver, so that it arrives and bounces.
        let is_coming = normal.dot(theirs - forecast.frame) > 0.5 * closing;
        let is_thrown = is_coming && others > own;
        let is_felt = if is_thrown { self.note_thrown(other.body) } else { is_due || is_coming };
        if is_felt {
            *velocity += give * (impulse / mass);
        }
        let push = Push { body: other.body, force: normal * (-impulse / dt), point };
        (is_felt && !is_thrown).then_some(push)
    }

    /// Notes that a thrown `body` is coming. Returns whether that is news, for it must be felt only once.
    fn note_thrown(&mut self, body: BodyId) -> bool {
        let slot = self.thrown.iter_mut().find(|slot| slot.is_none_or(|known| known == body));
        slot.is_some_and(|slot| slot.replace(body).is_none() && !self.felt.contains(&Some(body)))
    }
}

/// How a character bears on a dynamic body that it stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Load<V> {
    /// The steady force on the character.
    pub support: V,
    /// The velocity of the place that it stood on, before that force acted.
    pub velocity: V,
}

impl<V: Vector> Load<V> {
    /// Bears on a `point` of a body for one step. `blow` is the speed of a landing or a jump.
    ///
    /// The true support is m (a − g), where a is the acceleration of the ground. Applied at once it would throw
    /// a light plank away. So it is approached as by one warm-started sweep of a solver, with the mass of both.
    pub fn bear<D: Dim<Vector = V>>(
        last: Option<Self>,
        (body, rigid, point): (BodyId, &RigidBody<D>, V),
        settings: &CharacterSettings,
        (up, gravity): (V, V),
        blow: f32,
        dt: f32,
    ) -> (Self, Push<D>) {
        let arm = point - rigid.center;
        let velocity = rigid.velocity_at(arm);
        let last = last.unwrap_or(Self { support: V::ZERO, velocity });
        let joint_mass = |way: V| 1.0 / (1.0 / settings.mass + mobility(rigid, arm, way));
        let unborne = (velocity - last.velocity) / dt - gravity - last.support / settings.mass;
        // One mass serves all directions, so that the weight on a ball never runs ahead of the inertia.
        let across = (unborne - up * unborne.dot(up)).direction().unwrap_or(D::perpendicular(up));
        let wanted = last.support + unborne * min(joint_mass(up), joint_mass(across));
        // Feet do not pull, and they slip.
        let grip = settings.mass * settings.grip(gravity.length());
        let support = up * max(wanted.dot(up), 0.0) + shortened(wanted - up * wanted.dot(up), grip);
        let force = -support - up * (joint_mass(up) * blow / dt);
        (Self { support, velocity }, Push { body, force, point })
    }
}
