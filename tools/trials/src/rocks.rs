//! Rocks, cylinders and rounded boxes, which parry measures.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use parry3d_f64::math::{Pose, Rotation, Vector};
use parry3d_f64::shape::SharedShape;

use crate::solid::{Shape, Solid};

/// From −1 to 1, and always the same for one `seed`.
pub fn noise(seed: u32) -> f64 {
    (f64::from(seed) * 12.9898).sin() * 43_758.545 % 1.0
}

/// A rock's 5 to 24 corners, about its centroid. They lie unevenly on an ellipsoid; in 2D, on an ellipse.
pub fn points(half: DVec3, seed: u32) -> Vec<DVec3> {
    let count = 5 + seed % 20;
    let corner = |rank: u32| {
        let along = (f64::from(rank) + 0.5 + 0.4 * noise(seed + rank)) / f64::from(count);
        let height = 1.0 - 2.0 * along;
        let round = DVec2::from_angle(2.4 * f64::from(rank)) * (1.0 - height * height).sqrt();
        let unit = if half.z == 0.0 {
            DVec2::from_angle(TAU * along).extend(0.0)
        } else {
            round.extend(height)
        };
        0.8 * half * unit
    };
    let corners: Vec<_> = (0..count).map(corner).collect();
    let centroid = hull(&corners, half.x).mass_properties(1.0).local_com;
    let centroid = DVec3::from(centroid.to_array()) * half.x * DVec3::from(half.cmpgt(DVec3::ZERO));
    corners.into_iter().map(|corner| corner - centroid).collect()
}

/// In units of `unit`, since parry's tolerances are absolute. A polygon becomes a long prism.
fn hull(points: &[DVec3], unit: f64) -> SharedShape {
    let ends: &[f64] =
        if points.iter().all(|point| point.z == 0.0) { &[-4.0, 4.0] } else { &[0.0] };
    let each = |point: &DVec3| {
        ends.iter()
            .map(|&z| Vector::from((*point / unit + DVec3::Z * z).to_array()))
            .collect::<Vec<_>>()
    };
    SharedShape::convex_hull(&points.iter().flat_map(each).collect::<Vec<_>>())
        .expect("a solid rock")
}

/// The gap between any two solids, or minus the depth of their overlap.
pub fn gap(a: &Solid, b: &Solid) -> f64 {
    let unit = a.shape.length().min(b.shape.length());
    let [(p, first), (q, second)] = [a, b].map(|solid| {
        let shape = match solid.scaled(1.0 / unit).shape {
            Shape::Cuboid(half) => {
                SharedShape::cuboid(half.x, half.y, if half.z == 0.0 { 4.0 } else { half.z })
            }
            Shape::Rounded(half, radius) => {
                let depth = if half.z == 0.0 { 4.0 } else { half.z };
                SharedShape::round_cuboid(half.x, half.y, depth, radius)
            }
            Shape::Ball(radius) => SharedShape::ball(radius),
            Shape::Capsule(half, radius) => SharedShape::capsule_y(half, radius),
            Shape::Cylinder(half, radius) => SharedShape::cylinder(half, radius),
            Shape::Rock(half, seed) => hull(&points(half, seed), 1.0),
        };
        let position = Vector::from(((solid.center - a.center) / unit).to_array());
        (Pose::from_parts(position, Rotation::from_array(solid.rotation.to_array())), shape)
    });
    let contact =
        parry3d_f64::query::contact(&p, &*first, &q, &*second, 1.0).expect("convex shapes");
    unit * contact.map_or(1.0, |contact| contact.dist)
}
