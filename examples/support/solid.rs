//! The things that can be drawn, and where a ray meets them.

use glam::{Mat3, Quat, Vec3};

/// A surface colour, as the share of red, green and blue light that it reflects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub Vec3);

impl Colour {
    pub const SANDSTONE: Self = Self::rgb(214, 180, 138);
    pub const IRON: Self = Self::rgb(66, 70, 82);

    /// From the usual 0 to 255 values. Squaring stands in for the sRGB curve.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        const fn linear(value: u8) -> f32 {
            value as f32 * value as f32 / (255.0 * 255.0)
        }
        Self(Vec3::new(linear(red), linear(green), linear(blue)))
    }

    /// Slightly lighter or darker, and warmer or cooler; always the same for one `seed`.
    pub fn varied(self, seed: usize) -> Self {
        let mut bits = seed as u32;
        let mut noise = || {
            bits = (bits ^ (bits >> 15)).wrapping_add(1).wrapping_mul(0x9e37_79b1);
            bits = (bits ^ (bits >> 13)).wrapping_mul(0x85eb_ca6b);
            bits as f32 / u32::MAX as f32 - 0.5
        };
        let (lightness, warmth) = (1.0 + 0.45 * noise(), 0.2 * noise());
        Self(self.0 * lightness * Vec3::new(1.0 + 0.5 * warmth, 1.0, 1.0 - warmth))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Cuboid {
        half_extents: Vec3,
    },
    Ball {
        radius: f32,
    },
    Capsule {
        half_length: f32,
        radius: f32,
    },
    Cylinder {
        half_length: f32,
        radius: f32,
    },
    /// In the plane y = 0.
    Triangle {
        corners: [Vec3; 3],
    },
}

/// A box, ball, capsule, cylinder or triangle, with its pose and colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    form: Form,
    pub position: Vec3,
    pub rotation: Quat,
    pub colour: Colour,
}

/// What shading needs to know of a point on a solid.
pub(super) struct Surface {
    pub normal: Vec3,
    /// Distance to the nearest edge, in metres.
    pub to_edge: f32,
    pub gloss: f32,
}

impl Solid {
    pub fn cuboid(half_extents: Vec3, position: Vec3, rotation: Quat, colour: Colour) -> Self {
        Self { form: Form::Cuboid { half_extents }, position, rotation, colour }
    }

    pub fn ball(radius: f32, position: Vec3, colour: Colour) -> Self {
        Self { form: Form::Ball { radius }, position, rotation: Quat::IDENTITY, colour }
    }

    /// It lies along its own y.
    pub fn capsule(
        half_length: f32,
        radius: f32,
        position: Vec3,
        rotation: Quat,
        colour: Colour,
    ) -> Self {
        Self { form: Form::Capsule { half_length, radius }, position, rotation, colour }
    }

    /// It lies along its own y.
    pub fn cylinder(
        half_length: f32,
        radius: f32,
        position: Vec3,
        rotation: Quat,
        colour: Colour,
    ) -> Self {
        Self { form: Form::Cylinder { half_length, radius }, position, rotation, colour }
    }

    /// With these corners in the world. Both its sides are seen.
    pub fn triangle(corners @ [a, b, c]: [Vec3; 3], colour: Colour) -> Self {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        let (position, rotation) = ((a + b + c) / 3.0, Quat::from_rotation_arc(Vec3::Y, normal));
        let corners = corners.map(|corner| rotation.inverse() * (corner - position));
        Self { form: Form::Triangle { corners }, position, rotation, colour }
    }

    pub(super) fn half_extents(&self) -> Vec3 {
        match self.form {
            Form::Cuboid { half_extents } => half_extents,
            Form::Ball { radius } => Vec3::splat(radius),
            Form::Capsule { half_length, radius } => {
                Vec3::new(radius, half_length + radius, radius)
            }
            Form::Cylinder { half_length, radius } => Vec3::new(radius, half_length, radius),
            Form::Triangle { corners: [a, b, c] } => a.abs().max(b.abs()).max(c.abs()),
        }
    }

    /// The solid's own axes in the world.
    pub(super) fn axes(&self) -> Mat3 {
        Mat3::from_quat(self.rotation)
    }

    /// The corners of a box that holds the solid.
    pub(super) fn corners(&self) -> [Vec3; 8] {
        let (axes, half) = (self.axes(), self.half_extents());
        std::array::from_fn(|corner| {
            let side = |bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
            self.position + axes * (half * Vec3::new(side(1), side(2), side(4)))
        })
    }

    /// How many `direction`s along a ray, given in the solid's own frame, the ray enters it.
    /// Infinite for a miss.
    #[inline]
    pub(super) fn entry(&self, origin: Vec3, direction: Vec3) -> f32 {
        let (entry, hit) = match self.form {
            Form::Cuboid { half_extents } => {
                let per_metre = direction.recip();
                let (middle, reach) = (-origin * per_metre, half_extents * per_metre.abs());
                let entry = (middle - reach).max_element();
                (entry, entry <= (middle + reach).min_element())
            }
            Form::Ball { radius } => {
                let [entry, exit] = within(radius, origin, direction);
                (entry, entry <= exit)
            }
            Form::Capsule { half_length, radius } => {
                // Where the ray enters an endless tube tells which ball of the capsule it meets.
                let [tube, _] = within(radius, origin.with_y(0.0), direction.with_y(0.0));
                let height = (origin.y + direction.y * tube).clamp(-half_length, half_length);
                let [entry, exit] = within(radius, origin - Vec3::Y * height, direction);
                (entry, entry <= exit)
            }
            Form::Cylinder { half_length, radius } => {
                let [entry, exit] = within(radius, origin.with_y(0.0), direction.with_y(0.0));
                let (middle, reach) = (-origin.y / direction.y, half_length / direction.y.abs());
                let last_entry = entry.max(middle - reach);
                (last_entry, last_entry <= exit && last_entry <= middle + reach)
            }
            Form::Triangle { corners: [a, b, c] } => {
                let entry = -origin.y / direction.y;
                let point = origin + direction * entry;
                // The slack closes the cracks between neighbours.
                let is_inside = |from: Vec3, to: Vec3| {
                    (to - from).cross(point - from).y >= -1e-3 * from.distance_squared(to)
                };
                (entry, is_inside(a, b) && is_inside(b, c) && is_inside(c, a))
            }
        };
        if hit && entry > 0.0 { entry } else { f32::INFINITY }
    }

    /// The surface at `point`, as the `eye` sees it. `axes` is [`Self::axes`], which the caller keeps.
    pub(super) fn surface(&self, axes: &Mat3, point: Vec3, eye: Vec3) -> Surface {
        let offset = point - self.position;
        match self.form {
            Form::Cuboid { half_extents } => {
                let local = axes.transpose() * offset;
                let mut to_faces = half_extents - local.abs();
                let face = to_faces.min_position();
                to_faces[face] = f32::INFINITY;
                let normal = axes.col(face) * local[face].signum();
                Surface { normal, to_edge: to_faces.min_element(), gloss: 0.0 }
            }
            Form::Ball { radius } => {
                Surface { normal: offset / radius, to_edge: f32::INFINITY, gloss: 0.6 }
            }
            Form::Capsule { half_length, radius } => {
                let height = offset.dot(axes.y_axis).clamp(-half_length, half_length);
                let normal = (offset - axes.y_axis * height) / radius;
                Surface { normal, to_edge: f32::INFINITY, gloss: 0.2 }
            }
            Form::Cylinder { half_length, radius } => {
                let height = offset.dot(axes.y_axis);
                let outward = offset - axes.y_axis * height;
                let (to_end, to_side) = (half_length - height.abs(), radius - outward.length());
                let normal =
                    if to_end < to_side { axes.y_axis * height.signum() } else { outward / radius };
                Surface { normal, to_edge: to_end.max(to_side), gloss: 0.0 }
            }
            Form::Triangle { .. } => {
                let normal = axes.y_axis * (eye - point).dot(axes.y_axis).signum();
                Surface { normal, to_edge: f32::INFINITY, gloss: 0.0 }
            }
        }
    }
}

/// Where a ray comes within `radius` of the origin, and where it leaves. Both are NaN for a miss.
#[inline]
fn within(radius: f32, origin: Vec3, direction: Vec3) -> [f32; 2] {
    let speed_squared = direction.length_squared();
    let nearest = -origin.dot(direction) / speed_squared;
    let inside = radius * radius - (origin + direction * nearest).length_squared();
    let reach = (inside / speed_squared).sqrt();
    [nearest - reach, nearest + reach]
}
