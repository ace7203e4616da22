//! How far apart two solids are. None of this comes from the engine's narrowphase.

use glam::DVec3;

use crate::solid::{Shape, Solid};

/// The gap between two solids, or minus the depth of their overlap. A gap may be understated;
/// so may an overlap that is deeper than a round shape's radius.
pub fn gap(a: &Solid, b: &Solid) -> f64 {
    let radii = a.shape.outer_radius() + b.shape.outer_radius();
    let distance = a.center.distance(b.center);
    match (a.shape, b.shape) {
        _ if distance > 2.0 * radii => distance - radii,
        (Shape::Cylinder(..) | Shape::Rock(..) | Shape::Rounded(..), _)
        | (_, Shape::Cylinder(..) | Shape::Rock(..) | Shape::Rounded(..)) => {
            crate::rocks::gap(a, b)
        }
        (Shape::Cuboid(_), Shape::Cuboid(_)) => {
            separating_axes(a, b).into_iter().map(|(_, gap)| gap).fold(f64::MIN, f64::max)
        }
        (Shape::Cuboid(_), _) => gap_from_round(b, a),
        _ => gap_from_round(a, b),
    }
}

/// The depth of an overlap, as a share of the thinner solid's thickness; negative if apart.
pub fn overlap_share(a: &Solid, b: &Solid) -> f64 {
    -gap(a, b) / a.shape.thickness().min(b.shape.thickness())
}

/// Each direction that may separate two boxes, from `a` towards `b`, with the gap along it.
pub fn separating_axes(a: &Solid, b: &Solid) -> Vec<(DVec3, f64)> {
    let (of_a, of_b) = (a.axes(), b.axes());
    let mut axes = vec![of_a[0], of_a[1], of_b[0], of_b[1]];
    if a.shape.core().0.z > 0.0 {
        axes.extend([of_a[2], of_b[2]]);
        let across_edges = of_a.iter().flat_map(|edge| of_b.map(|other| edge.cross(other)));
        axes.extend(across_edges.filter(|axis| axis.length() > 1e-6).map(DVec3::normalize));
    }
    let measure = |axis: DVec3| {
        let distance = axis.dot(b.center - a.center);
        (axis * distance.signum(), distance.abs() - a.extent(axis) - b.extent(axis))
    };
    axes.into_iter().map(measure).collect()
}

/// The distance to a box is convex along a segment, so a ternary search finds its least.
fn gap_from_round(round: &Solid, other: &Solid) -> f64 {
    let ((segment, radius), (half, other_radius)) = (round.shape.core(), other.shape.core());
    let distance = |along: f64| {
        let point = other.to_local(round.center + round.rotation * segment * along);
        (point.abs() - half).max(DVec3::ZERO).length()
    };
    let (mut low, mut high) = (-1.0, 1.0);
    while high - low > 1e-9 {
        let third = (high - low) / 3.0;
        if distance(low + third) < distance(high - third) { high -= third } else { low += third }
    }
    distance(low) - radius - other_radius
}
