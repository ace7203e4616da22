//! Sun, sky and lawn: from what each ray meets to the colour of a pixel.

use glam::{Mat3, Vec2, Vec3};

use super::camera::Lens;
use super::depth::DepthMap;
use super::{Camera, Colour, Image, Solid};

const SUNLIGHT: Vec3 = Vec3::new(0.98, 0.88, 0.72);
const SKYLIGHT: Vec3 = Vec3::new(0.34, 0.40, 0.52);
const LIGHT_FROM_GROUND: Vec3 = Vec3::new(0.20, 0.20, 0.16);
const ZENITH: Colour = Colour::rgb(128, 174, 226);
const HAZE: Colour = Colour::rgb(222, 232, 238);
const LAWN: Colour = Colour::rgb(134, 156, 108);

/// Draws `solids` on the lawn, with shadows and four samples a pixel.
pub fn render(solids: &[Solid], camera: &Camera, width: usize, height: usize) -> Image {
    let eye = Lens::eye(camera, 2 * width, 2 * height);
    let right = eye.axes.x_axis;
    let to_sun = (Vec3::Y * 0.95 - right * 0.85 + right.cross(Vec3::Y) * 0.4).normalize();
    let lit_radius = 1.7 * camera.reach() * (width as f32 / height as f32).max(1.0);
    let sun = Lens::sun(to_sun, camera.target, lit_radius, 3 * width.max(height) / 2);
    let view = View {
        solids,
        axes: solids.iter().map(Solid::axes).collect(),
        eye: DepthMap::new(eye, solids),
        sun: DepthMap::new(sun, solids),
        to_sun,
        distance: camera.eye.distance(camera.target),
    };
    Image::from_fn(width, height, |x, y| {
        view.pixel(x, y).to_array().map(|light| (light.sqrt() * 255.0) as u8)
    })
}

struct View<'a> {
    solids: &'a [Solid],
    axes: Vec<Mat3>,
    eye: DepthMap,
    sun: DepthMap,
    to_sun: Vec3,
    /// From the eye to what it looks at, in metres.
    distance: f32,
}

impl View<'_> {
    #[inline(always)]
    fn pixel(&self, x: usize, y: usize) -> Vec3 {
        let (mut light, mut misses) = (Vec3::ZERO, 4.0);
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| (2 * x + dx, 2 * y + dy)) {
            if let Some((index, depth)) = self.eye.hit(x, y) {
                let (origin, direction) = self.eye.lens.ray(Vec2::new(x as f32, y as f32));
                let point = origin + direction * depth;
                if point.y >= 0.0 {
                    light += self.solid(index, point, depth);
                    misses -= 1.0;
                }
            }
        }
        // The backdrop is smooth, so one sample of it is enough.
        if misses > 0.0 {
            light += self.backdrop(Vec2::new(x as f32, y as f32) * 2.0 + 0.5) * misses;
        }
        light / 4.0
    }

    /// The share of full sunlight that falls on a surface.
    #[inline(always)]
    fn sunshine(&self, point: Vec3, normal: Vec3) -> f32 {
        let facing = normal.dot(self.to_sun);
        if facing <= 0.0 {
            return 0.0;
        }
        // Lifted by the width of the shadow filter, so that a surface does not shade itself.
        facing * self.sun.visibility(point + normal * 2.0 * self.sun.lens.pitch)
    }

    fn solid(&self, index: usize, point: Vec3, depth: f32) -> Vec3 {
        let solid = &self.solids[index];
        let surface = solid.surface(&self.axes[index], point, self.eye.lens.origin);
        let sunshine = self.sunshine(point, surface.normal);

        // Less sky reaches the foot of things.
        let openness = 0.65 + 0.35 * (point.y / (0.03 * self.distance)).min(1.0);
        let ambient = LIGHT_FROM_GROUND.lerp(SKYLIGHT, 0.5 + 0.5 * surface.normal.y) * openness;
        // Edges are never thinner than a sample, or they would flicker.
        let edge_width =
            (0.12 * solid.half_extents().min_element()).max(self.eye.lens.pitch * depth);
        let edge = 0.4 + 0.6 * (surface.to_edge / edge_width).min(1.0);

        let mut light = solid.colour.0 * (ambient + SUNLIGHT * sunshine) * edge;
        if surface.gloss > 0.0 {
            let halfway = ((self.eye.lens.origin - point).normalize() + self.to_sun).normalize();
            light += SUNLIGHT * surface.gloss * sunshine * surface.normal.dot(halfway).powi(40);
        }
        light
    }

    /// The lawn, fading into the sky.
    fn backdrop(&self, pixel: Vec2) -> Vec3 {
        let (origin, direction) = self.eye.lens.ray(pixel);
        if direction.y >= 0.0 {
            return HAZE.0.lerp(ZENITH.0, (4.0 * direction.y).min(1.0));
        }
        let depth = -origin.y / direction.y;
        let sunshine = self.sunshine(origin + direction * depth, Vec3::Y);
        let beyond = (0.6 * (depth / self.distance - 0.9)).max(0.0);
        HAZE.0.lerp(LAWN.0 * (SKYLIGHT + SUNLIGHT * sunshine), 1.0 / (1.0 + beyond * beyond))
    }
}
