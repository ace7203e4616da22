//! Characters that wander over a level, and pass through each other.

use serde::{Deserialize, Serialize};

use crate::FRAME_SECONDS;

/// An upright capsule that walks at a steady speed, and veers to and fro.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Walker {
    /// Where its lowest point starts.
    pub feet: [f32; 3],
    /// Its first direction, in radians from x towards z.
    pub heading: f32,
}

impl Walker {
    /// In metres.
    pub const HEIGHT: f32 = 1.8;
    pub const RADIUS: f32 = 0.3;
    pub const STEP_HEIGHT: f32 = 0.36;
    /// The steepest slope that it walks up, in radians.
    pub const MAX_SLOPE: f32 = std::f32::consts::FRAC_PI_4;
    /// In m/s.
    const SPEED: f32 = 4.0;

    /// The level velocity that it wants in a frame.
    pub fn velocity(&self, frame: usize) -> [f32; 3] {
        let (sin, cos) = (self.heading + (frame as f32 * FRAME_SECONDS).sin()).sin_cos();
        [Self::SPEED * cos, 0.0, Self::SPEED * sin]
    }
}

/// Where a walker is after a frame.
#[derive(Clone, Copy)]
pub struct Stance {
    pub feet: [f32; 3],
    pub is_grounded: bool,
}

/// Sums over all walkers and frames, which show whether the engines did like work.
#[derive(Default, Serialize, Deserialize)]
pub struct Walked {
    /// In metres.
    pub level_distance: f64,
    pub climb: f64,
    pub grounded_frames: usize,
}

impl Walked {
    pub fn add(&mut self, from: [f32; 3], to: Stance) {
        let [x, y, z] = [0, 1, 2].map(|axis| f64::from(to.feet[axis] - from[axis]));
        self.level_distance += x.hypot(z);
        self.climb += y.max(0.0);
        self.grounded_frames += usize::from(to.is_grounded);
    }
}
