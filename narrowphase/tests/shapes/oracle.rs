//! The same questions, put to parry.

use crate::scene::Scene;
use ishigaki_core::math::Rotation;
use ishigaki_core::{D2, D3, Dim, Pose, Shape};

pub trait Oracle: Dim {
    /// The distance, or minus the depth.
    fn distance(scene: &Scene<Self>) -> f32;

    /// The distance of a point from one of the shapes; negative inside.
    fn height(scene: &Scene<Self>, which: usize, point: Self::Vector) -> f32;

    /// The gap between the shapes' shadows on `axis`, unless one is a half-space.
    fn gap_along(scene: &Scene<Self>, axis: Self::Vector) -> Option<f32>;

    /// The fraction at which a ray from the second origin meets the first shape.
    fn ray(scene: &Scene<Self>, travel: Self::Vector) -> Option<f32>;

    /// The fraction at which the second shape meets the first.
    fn cast(scene: &Scene<Self>, travel: Self::Vector) -> Option<f32>;
}

macro_rules! oracle {
    ($module:ident, $dim:ty, $parry:ident, $rotation:expr) => {
        mod $module {
            use super::*;
            use $parry::math::{
                Pose as TheirPose, Rotation as TheirRotation, Vector as TheirVector,
            };
            use $parry::query::{self, Ray, ShapeCastOptions};
            use $parry::shape::{Cuboid, HalfSpace, SharedShape};

            fn vector(v: <$dim as Dim>::Vector) -> TheirVector {
                TheirVector::from_array(v.to_array().map(f64::from))
            }

            /// In units of the scene's scale, since parry's tolerances are absolute.
            fn body(scene: &Scene<$dim>, which: usize) -> (TheirPose, SharedShape) {
                let (Pose { position, rotation }, unit) =
                    (scene.poses[which], f64::from(scene.scale));
                let length = |x: f32| f64::from(x) / unit;
                let shape = match scene.shapes[which] {
                    Shape::Ball { radius, .. } => SharedShape::ball(length(radius)),
                    Shape::Cuboid { half_extents, .. } => {
                        SharedShape::new(Cuboid::new(vector(half_extents) / unit))
                    }
                    Shape::Capsule { half_length, radius, .. } => {
                        SharedShape::capsule_y(length(half_length), length(radius))
                    }
                    Shape::HalfSpace { normal, .. } => {
                        SharedShape::new(HalfSpace::new(vector(normal).normalize()))
                    }
                    _ => unreachable!(),
                };
                let rotation = $rotation(rotation.components().map(f64::from));
                (TheirPose::from_parts(vector(position) / unit, rotation), shape)
            }

            impl Oracle for $dim {
                fn distance(scene: &Scene<Self>) -> f32 {
                    // Parry's answer is wrong when a turned half-space comes second.
                    let first = usize::from(matches!(scene.shapes[1], Shape::HalfSpace { .. }));
                    let ((p, a), (q, b)) = (body(scene, first), body(scene, 1 - first));
                    // Shapes that exactly touch may get no contact.
                    let contact = query::contact(&p, &*a, &q, &*b, 100.0).unwrap();
                    contact.map_or(0.0, |contact| contact.dist as f32 * scene.scale)
                }

                fn cast(scene: &Scene<Self>, travel: Self::Vector) -> Option<f32> {
                    let ((p, a), (q, b)) = (body(scene, 0), body(scene, 1));
                    let (still, travel) = (TheirVector::ZERO, vector(travel / scene.scale));
                    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                    let hit = query::cast_shapes(&p, still, &*a, &q, travel, &*b, options).unwrap();
                    hit.map(|hit| hit.time_of_impact as f32)
                }

                fn height(scene: &Scene<Self>, which: usize, point: Self::Vector) -> f32 {
                    let (pose, shape) = body(scene, which);
                    shape.distance_to_point(&pose, vector(point / scene.scale), false) as f32
                        * scene.scale
                }

                fn gap_along(scene: &Scene<Self>, axis: Self::Vector) -> Option<f32> {
                    let ((p, a), (q, b), axis) = (body(scene, 0), body(scene, 1), vector(axis));
                    let top = a.as_support_map()?.support_point(&p, axis);
                    let bottom = b.as_support_map()?.support_point(&q, -axis);
                    Some((bottom - top).dot(axis) as f32 * scene.scale)
                }

                fn ray(scene: &Scene<Self>, travel: Self::Vector) -> Option<f32> {
                    let (pose, shape) = body(scene, 0);
                    let ray = Ray::new(body(scene, 1).0.translation, vector(travel / scene.scale));
                    shape.cast_ray(&pose, &ray, 1.0, true).map(|fraction| fraction as f32)
                }
            }
        }
    };
}

oracle!(plane, D2, parry2d_f64, |c: [f64; 4]| TheirRotation::new(c[1].atan2(c[0])));
oracle!(space, D3, parry3d_f64, |c| TheirRotation::from_array(c).normalize());
