//! A joint that belongs to no engine, and how far it has opened.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Body, Pose};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum JointKind {
    /// Takes no limits, motor or spring.
    Point,
    /// Turns about the z axis of its frames.
    Hinge,
    /// In 3D only. Twists about z, and the two z axes part by at most `swing_limit` radians.
    Ball { swing_limit: f32 },
    /// The second body slides along the first frame's x axis and spins about z. It does not steer.
    Wheel,
}

/// Angles and travel are the second frame's, seen from the first.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Joint {
    pub kind: JointKind,
    pub bodies: [usize; 2],
    /// Each in its body's own frame. They coincide at the start.
    pub frames: [Pose; 2],
    /// Of a hinge's angle, a ball's twist or a wheel's travel.
    pub limits: Option<[f32; 2]>,
    /// A ball joint takes only [`Motor::friction`], which resists all its turning.
    pub motor: Option<Motor>,
    /// Pulls a hinge's angle, all of a ball's turn, or a wheel's travel back to zero.
    pub spring: Option<Spring>,
    /// Whether the two bodies collide with each other.
    pub collide: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Motor {
    /// In radians a second.
    pub speed: f32,
    pub max_torque: f32,
}

impl Motor {
    pub fn friction(torque: f32) -> Self {
        Self { speed: 0.0, max_torque: torque }
    }
}

/// As in Box2D, both figures are for the effective mass of the two bodies along the spring, with
/// nothing else holding them. For a turn, that comes of their inertias about their own centres.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Spring {
    pub hertz: f32,
    pub damping_ratio: f32,
}

impl Joint {
    /// A free joint between bodies that do not collide.
    pub fn new(kind: JointKind, bodies: [usize; 2], frames: [Pose; 2]) -> Self {
        Self { kind, bodies, frames, limits: None, motor: None, spring: None, collide: false }
    }

    /// Where it lies in the world at the start, given all the scene's bodies.
    pub fn start(&self, bodies: &[Body]) -> Pose {
        bodies[self.bodies[0]].pose.compose(&self.frames[0])
    }

    /// The distance between its anchors, or from a wheel's hub to the axis of its suspension,
    /// given the poses of all the scene's bodies.
    pub fn gap(&self, poses: &[Pose]) -> f32 {
        let [a, b] = [0, 1].map(|side| poses[self.bodies[side]].compose(&self.frames[side]));
        let offset = Vec3::from(b.position) - Vec3::from(a.position);
        match self.kind {
            JointKind::Wheel => offset.cross(a.axes()[0].into()).length(),
            _ => offset.length(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use super::*;

    #[test]
    fn a_wheel_s_gap_leaves_out_its_travel_and_its_spin() {
        // The chassis stands on end, so the suspension, upright in its frame, lies along x.
        let frames = [[1.0, 0.0], [0.0, 0.0]].map(|place| Pose::planar(place, FRAC_PI_2));
        let poses = [Pose::planar([0.0, 0.0], FRAC_PI_2), Pose::planar([0.4, 1.3], 2.0)];
        let gap = |kind| Joint::new(kind, [0, 1], frames).gap(&poses);
        assert!((gap(JointKind::Wheel) - 0.3).abs() < 1e-6);
        assert!((gap(JointKind::Hinge) - 0.5).abs() < 1e-6);
    }
}
