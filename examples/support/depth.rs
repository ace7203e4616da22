//! The z-buffer, which serves the eye and, as a shadow map, the sun.

use glam::{Vec2, Vec3};

use super::Solid;
use super::camera::Lens;

/// The nearest solid along each ray of a lens.
pub(super) struct DepthMap {
    pub lens: Lens,
    depths: Vec<f32>,
    owners: Vec<u32>,
}

impl DepthMap {
    pub fn new(lens: Lens, solids: &[Solid]) -> Self {
        let pixels = lens.width * lens.height;
        let mut map = Self { lens, depths: vec![f32::INFINITY; pixels], owners: vec![0; pixels] };
        // Nearest first, so that most hidden pixels are passed over with one comparison.
        let depth = |solid: &Solid| map.lens.project(solid.position).1;
        let mut order: Vec<(f32, usize)> = solids.iter().map(depth).zip(0..).collect();
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (_, index) in order {
            map.draw(index as u32, &solids[index]);
        }
        map
    }

    /// Casts at the solid each ray of the rectangle that it may cover.
    fn draw(&mut self, index: u32, solid: &Solid) {
        let lens = &self.lens;
        let (mut low, mut high, mut nearest) = (Vec2::INFINITY, Vec2::NEG_INFINITY, f32::INFINITY);
        for corner in solid.corners() {
            let (pixel, depth) = lens.project(corner);
            (low, high, nearest) = (low.min(pixel), high.max(pixel), nearest.min(depth));
        }
        let to_local = solid.axes().transpose();
        let local_ray = |pixel| {
            let (origin, direction) = lens.ray(pixel);
            (to_local * (origin - solid.position), to_local * direction)
        };
        let (left, right) = (local_ray(Vec2::ZERO), local_ray(Vec2::X * lens.width as f32));
        let origin_step = (right.0 - left.0) / lens.width as f32;
        let direction_step = (right.1 - left.1) / lens.width as f32;

        let span = |low: f32, high: f32, size: usize| {
            let end = ((high + 1.0) as usize).min(size);
            ((low + 1.0) as usize).min(end)..end
        };
        let columns = span(low.x, high.x, lens.width);
        for y in span(low.y, high.y, lens.height) {
            let (origin, direction) = local_ray(Vec2::new(0.0, y as f32));
            let depths = &mut self.depths[y * lens.width..][columns.clone()];
            let owners = &mut self.owners[y * lens.width..][columns.clone()];
            for ((seen, owner), x) in depths.iter_mut().zip(owners).zip(columns.start as i32..) {
                if *seen < nearest {
                    continue;
                }
                let along = x as f32;
                let depth =
                    solid.entry(origin + origin_step * along, direction + direction_step * along);
                if depth < *seen {
                    (*seen, *owner) = (depth, index);
                }
            }
        }
    }

    /// The index and depth of the solid seen at a pixel.
    #[inline(always)]
    pub fn hit(&self, x: usize, y: usize) -> Option<(usize, f32)> {
        let pixel = y * self.lens.width + x;
        let depth = self.depths[pixel];
        depth.is_finite().then(|| (self.owners[pixel] as usize, depth))
    }

    /// How much of `point` the lens sees, from 0 to 1, softened over three pixels each way.
    #[inline(always)]
    pub fn visibility(&self, point: Vec3) -> f32 {
        let (pixel, depth) = self.lens.project(point);
        let (x, y) = ((pixel.x - 0.5) as i32, (pixel.y - 0.5) as i32);
        let (width, height) = (self.lens.width as i32, self.lens.height as i32);
        if !(1..width - 2).contains(&x) || !(1..height - 2).contains(&y) {
            return 1.0;
        }
        let weights = |past: f32| Vec3::new(1.0 - past, 1.0, past) / 2.0;
        let (across, down) = (weights(pixel.x - 0.5 - x as f32), weights(pixel.y - 0.5 - y as f32));
        let row = |below: i32| {
            let blockers = Vec3::from_slice(&self.depths[((y + below) * width + x) as usize..]);
            Vec3::select(blockers.cmpgt(Vec3::splat(depth)), across, Vec3::ZERO).element_sum()
        };
        Vec3::new(row(0), row(1), row(2)).dot(down)
    }
}
