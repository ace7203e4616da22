//! A body that belongs to no engine.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{FRAME_SECONDS, Pose, Scene, Shape};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Body {
    pub shape: Shape,
    pub pose: Pose,
    /// Some engines take this at the origin and some at the centre of mass, so a body that starts
    /// with a spin has the two in one place.
    pub velocity: [f32; 3],
    /// About z, in radians a second.
    pub spin: f32,
    /// `None` for a fixed or kinematic body.
    pub density: Option<f32>,
    pub drive: Option<Drive>,
    /// Linear and angular: the rates at which its speeds decay, in 1/s.
    pub damping: [f32; 2],
    /// In place of the scene's. Two bodies use the geometric mean of theirs.
    pub own_friction: Option<f32>,
    pub rolling_resistance: f32,
    /// Bodies that share a group pass through each other. From 1 to 31, or 0 for none.
    pub group: u8,
    pub starts_asleep: bool,
    pub reports_hits: bool,
}

impl Body {
    pub fn fixed(shape: Shape, pose: Pose) -> Self {
        Self {
            shape,
            pose,
            velocity: [0.0; 3],
            spin: 0.0,
            density: None,
            drive: None,
            damping: [0.0; 2],
            own_friction: None,
            rolling_resistance: 0.0,
            group: 0,
            starts_asleep: false,
            reports_hits: false,
        }
    }

    pub fn friction(&self, scene: &Scene) -> f32 {
        self.own_friction.unwrap_or(scene.friction)
    }

    /// Its one shape, or all those of its compound.
    pub fn shapes<'a>(&'a self, scene: &'a Scene) -> &'a [Shape] {
        match &self.shape {
            Shape::Compound(index) => &scene.compounds[*index],
            shape => std::slice::from_ref(shape),
        }
    }

    /// Its group as the bits that every engine filters by: the layer that it is in, and those that
    /// it meets. `None` leaves an engine's default, which is in the first layer or in all.
    pub fn layers(&self) -> Option<[u32; 2]> {
        (self.group > 0).then(|| [1 << self.group, !(1 << self.group)])
    }
}

/// How a kinematic body moves. It turns about z, and goes round the ellipse
/// `sine × sin(rate × t) + cosine × cos(rate × t)`, which is a line if either vector is zero.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Drive {
    pub spin: f32,
    pub sine: [f32; 3],
    pub cosine: [f32; 3],
    pub rate: f32,
}

impl Drive {
    /// The velocity that keeps it on its path through a frame. The first frame is 1.
    pub fn velocity(&self, frame: usize) -> [f32; 3] {
        let place = |frame: usize| {
            let (sin, cos) = (self.rate * frame as f32 * FRAME_SECONDS).sin_cos();
            Vec3::from(self.sine) * sin + Vec3::from(self.cosine) * cos
        };
        ((place(frame) - place(frame - 1)) / FRAME_SECONDS).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_s_velocities_add_up_to_its_path() {
        let rate = std::f32::consts::FRAC_PI_2;
        let drive = Drive { sine: [0.0, 0.0, -2.0], cosine: [2.0, 0.0, 0.0], rate, spin: 0.0 };
        let moves = (1..=60).map(|frame| Vec3::from(drive.velocity(frame)) * FRAME_SECONDS);
        assert!(moves.sum::<Vec3>().abs_diff_eq(Vec3::new(-2.0, 0.0, -2.0), 1e-4));
    }
}
