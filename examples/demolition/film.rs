//! The pictures: an animation, and four moments side by side.

use std::path::Path;

use glam::Vec3;
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::support::{Camera, Failure, Image, Solid, render, save_gif};

/// Every fourth frame of 60 a second is filmed, and shown for 7 hundredths of a second.
pub const FRAMES_A_SHOT: usize = 4;
const DELAY: u16 = 7;

const GIF_SIZE: (usize, usize) = (640, 360);
const STILL_SIZE: (usize, usize) = (800, 450);
/// The shots of the two middle stills: soon after the first blow, and in mid-fall.
const MIDDLE_STILLS: [usize; 2] = [11, 19];

/// The scene at even intervals.
pub struct Film {
    camera: Camera,
    shots: Vec<Vec<Solid>>,
}

impl Film {
    /// Points the camera at `structure`, with room for its rubble.
    pub fn new(structure: &[Solid]) -> Self {
        let aspect = GIF_SIZE.0 as f32 / GIF_SIZE.1 as f32;
        let camera = Camera::framing(structure, Vec3::new(0.45, 0.42, 1.0), aspect);
        Self { camera: camera.backed_off(1.15), shots: Vec::new() }
    }

    /// Adds a shot, unless all has come to rest.
    pub fn shoot(&mut self, solids: Vec<Solid>) {
        if self.shots.last() != Some(&solids) {
            self.shots.push(solids);
        }
    }

    pub fn save(&self, gif: &Path, png: &Path, progress: &ProgressBar) -> Result<(), Failure> {
        let last = self.shots.len().checked_sub(1).ok_or("nothing was filmed")?;
        let moments = [0, MIDDLE_STILLS[0].min(last), MIDDLE_STILLS[1].min(last), last];
        progress.set_length((moments.len() + self.shots.len()) as u64);
        let draw = |shot: &[Solid], (width, height)| {
            progress.inc(1);
            render(shot, &self.camera, width, height)
        };
        let stills: Vec<_> =
            moments.par_iter().map(|&at| draw(&self.shots[at], STILL_SIZE)).collect();
        Image::grid(&stills, 2).save_png(png)?;
        let frames: Vec<_> = self.shots.par_iter().map(|shot| draw(shot, GIF_SIZE)).collect();
        save_gif(&frames, DELAY, gif)
    }
}
