//! Where the picture is taken from, and the ray behind each pixel.

use glam::{Mat3, Vec2, Vec3};

use super::Solid;

/// Half the picture's height over the distance: a 28° field of view.
const HALF_HEIGHT: f32 = 0.25;

/// A camera with y up. The sun stands behind its left shoulder.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub eye: Vec3,
    pub target: Vec3,
}

impl Camera {
    /// Looks at `solids` from the direction `from`, so that they just fill a picture `aspect`
    /// times as wide as it is high.
    pub fn framing(solids: &[Solid], from: Vec3, aspect: f32) -> Self {
        let corners: Vec<Vec3> = solids.iter().flat_map(Solid::corners).collect();
        let low = corners.iter().copied().reduce(Vec3::min).unwrap_or(Vec3::NEG_ONE);
        let high = corners.iter().copied().reduce(Vec3::max).unwrap_or(Vec3::ONE);
        let target = (low + high) / 2.0;
        let to_view = view_axes(-from).transpose();
        let distance_to_fit = |corner: &Vec3| {
            let seen = to_view * (*corner - target);
            (seen.x.abs() / aspect).max(seen.y.abs()) / HALF_HEIGHT - seen.z
        };
        let distance = corners.iter().map(distance_to_fit).fold(f32::EPSILON, f32::max);
        Self { eye: target + from.normalize() * distance, target }
    }

    /// The same view from `factor` times as far.
    pub fn backed_off(self, factor: f32) -> Self {
        Self { eye: self.target + (self.eye - self.target) * factor, ..self }
    }

    /// Half the height of what is seen at the target, in metres: the scale of the scene.
    pub(super) fn reach(&self) -> f32 {
        self.eye.distance(self.target) * HALF_HEIGHT
    }
}

/// Columns: right, down and forward.
fn view_axes(forward: Vec3) -> Mat3 {
    let forward = forward.normalize();
    let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
    Mat3::from_cols(right, forward.cross(right), forward)
}

/// A grid of rays: fanning out for the eye, parallel for the sun.
pub(super) struct Lens {
    pub width: usize,
    pub height: usize,
    pub origin: Vec3,
    pub axes: Mat3,
    /// The width of a pixel in metres; for the eye, at a depth of one metre.
    pub pitch: f32,
    perspective: bool,
}

impl Lens {
    pub fn eye(camera: &Camera, width: usize, height: usize) -> Self {
        let axes = view_axes(camera.target - camera.eye);
        let pitch = 2.0 * HALF_HEIGHT / height as f32;
        Self { width, height, origin: camera.eye, axes, pitch, perspective: true }
    }

    /// Covers `radius` metres around `centre`.
    pub fn sun(to_sun: Vec3, centre: Vec3, radius: f32, size: usize) -> Self {
        Self {
            width: size,
            height: size,
            origin: centre + to_sun * 4.0 * radius,
            axes: view_axes(-to_sun),
            pitch: 2.0 * radius / size as f32,
            perspective: false,
        }
    }

    fn middle(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32) / 2.0
    }

    /// The origin and direction of the ray through a pixel. A step of one direction is one metre
    /// of depth, and both are affine in the pixel.
    #[inline(always)]
    pub fn ray(&self, pixel: Vec2) -> (Vec3, Vec3) {
        let aside = self.axes * ((pixel - self.middle()) * self.pitch).extend(0.0);
        if self.perspective {
            (self.origin, self.axes.z_axis + aside)
        } else {
            (self.origin + aside, self.axes.z_axis)
        }
    }

    /// The pixel that shows `point`, and its depth.
    #[inline(always)]
    pub fn project(&self, point: Vec3) -> (Vec2, f32) {
        let seen = self.axes.transpose() * (point - self.origin);
        let pitch = if self.perspective { self.pitch * seen.z.max(1e-6) } else { self.pitch };
        (seen.truncate() / pitch + self.middle(), seen.z)
    }
}
