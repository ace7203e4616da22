//! Where the things around a character will be in the course of the coming step.

use super::Ground;
use crate::BodyKind;
use crate::world::Neighbor;
use ishigaki_core::math::{Rotation, Vector, clamp, recip_or_zero};
use ishigaki_core::{BodyId, Dim, Pose, Shape};

/// A kinematic body will do as its velocity says, and so nearly will one that bears a character and
/// outweighs it. Any other may stop short, and a character that had counted on its moving away would crush
/// it. So that is taken to move only with the ground.
#[derive(Clone, Copy)]
pub struct Forecast<D: Dim> {
    /// The length of the step.
    pub dt: f32,
    /// The body that the character stands on.
    pub ground: Option<BodyId>,
    /// The velocity of the ground that it last stood on.
    pub frame: D::Vector,
    /// Where its feet are as the step begins.
    pub feet: D::Vector,
    /// Its mass.
    pub mass: f32,
}

/// Whether a neighbor is the body of a character. Nothing else has a use for locking a kinematic body.
pub fn is_character<D: Dim>(other: &Neighbor<'_, D>) -> bool {
    other.kind == BodyKind::Kinematic
        && other.rotation_locked
        && matches!(other.collider.shape, Shape::Capsule { .. } | Shape::Ball { .. })
}

impl<D: Dim> Forecast<D> {
    /// Whether a neighbor's motion is known.
    pub fn is_certain(&self, other: &Neighbor<'_, D>) -> bool {
        !(other.kind == BodyKind::Dynamic || is_character(other))
            || self.ground == Some(other.body) && self.is_firm(other)
    }

    /// The pose of a neighbor's shape, `time` seconds into the step.
    pub fn pose(&self, other: &Neighbor<'_, D>, time: f32) -> Pose<D> {
        let (mut center, mut rotation) = (other.rigid.center, other.rigid.rotation);
        if self.is_certain(other) {
            center += other.velocity * time;
            if other.angular_velocity != D::Angular::ZERO {
                rotation = rotation.turned(other.angular_velocity * time);
            }
        } else {
            let shared = self.shared(other);
            center += shared * time;
            // Two characters that walk at each other must not both take the room between them.
            let own = other.velocity - shared;
            if is_character(other) && own.dot(self.feet - other.rigid.center) > 0.0 {
                center += own * self.dt;
            }
        }
        let position = center - rotation.apply(other.rigid.local_center);
        Pose { position, rotation }.compose(&other.collider.pose)
    }

    /// The mean velocity, from `time` to the end of the step, of a `point` that moves with a neighbor.
    /// It is along the chord, so a rider of a turntable does not spiral outwards.
    pub fn velocity(&self, other: &Neighbor<'_, D>, point: D::Vector, time: f32) -> D::Vector {
        if !self.is_certain(other) {
            return self.shared(other);
        } else if other.angular_velocity == D::Angular::ZERO {
            return other.velocity;
        }
        let (arm, left) = (point - other.rigid.center - other.velocity * time, self.dt - time);
        let turn = D::Rotation::from_turn(other.angular_velocity * left);
        other.velocity + (turn.apply(arm) - arm) * recip_or_zero(left)
    }

    /// A neighbor's surface at a `point` that it will have, `time` seconds into the step.
    pub fn surface(
        &self,
        other: &Neighbor<'_, D>,
        point: D::Vector,
        normal: D::Vector,
        time: f32,
    ) -> Ground<D> {
        let arm = point - other.rigid.center - other.velocity * time;
        let turning = D::spin_cross(other.angular_velocity, arm);
        let velocity = other.velocity + turning + other.surface_velocity(normal);
        let Neighbor { body, shape, angular_velocity, .. } = *other;
        Ground {
            body,
            shape,
            point,
            normal,
            velocity,
            angular_velocity,
            is_firm: self.is_firm(other),
        }
    }

    /// Whether a neighbor is at least as heavy as the character.
    fn is_firm(&self, other: &Neighbor<'_, D>) -> bool {
        other.rigid.inverse_mass * self.mass <= 1.0
    }

    /// As much of the ground's velocity as a neighbor has too.
    fn shared(&self, other: &Neighbor<'_, D>) -> D::Vector {
        let share = other.velocity.dot(self.frame) * recip_or_zero(self.frame.length_squared());
        self.frame * clamp(share, 0.0, 1.0)
    }
}
