//! The polygon that the vertices of a hull make on one of its planes.

use super::MOST_VERTICES;
use ishigaki_core::Dim;
use ishigaki_core::convex::as_vector;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{Buffer, Inline, sort_by_key};

/// The indices of some vertices.
pub type Ring = Inline<u8, MOST_VERTICES>;

/// The corners, anticlockwise round `normal`, of the convex polygon that holds the `members`. In 2D
/// they are the ends of a segment. A vertex that is within `tolerance` of a side is no corner.
pub fn polygon<D: Dim>(
    members: impl Iterator<Item = u8>,
    vertex: impl Fn(u8) -> D::Vector,
    normal: D::Vector,
    tolerance: f32,
) -> Ring {
    let mut ring = Ring::EMPTY;
    members.for_each(|member| _ = ring.push(member));
    let x = D::perpendicular(normal);
    if D::AXES == 2 {
        sort_by_key(&mut ring, |&member| vertex(member).dot(x));
        if let [_, second, .., last] = &mut *ring {
            *second = *last;
        }
        ring.truncate(2);
        return ring;
    }

    // Graham's scan: sort by angle round a point inside, and drop what does not turn left.
    let middle =
        ring.iter().fold(D::Vector::ZERO, |sum, &member| sum + vertex(member)) / ring.len() as f32;
    let y = as_vector::<D>(D::cross(normal, x));
    sort_by_key(&mut ring, |&member| {
        let (x, y) = ((vertex(member) - middle).dot(x), (vertex(member) - middle).dot(y));
        // It rises with the angle, as atan2 does.
        (1.0 - x / (x.abs() + y.abs() + f32::MIN_POSITIVE)).copysign(y)
    });
    let (mut at, mut kept) = (0, 0);
    while kept < ring.len() && ring.len() > 3 {
        let len = ring.len();
        let [before, here, after] = [len - 1, 0, 1].map(|step| vertex(ring[(at + step) % len]));
        let bulge = as_vector::<D>(D::cross(here - before, after - before)).dot(normal);
        if bulge > tolerance * (after - before).length() {
            (at, kept) = ((at + 1) % len, kept + 1);
        } else {
            ring.copy_within(at + 1.., at);
            ring.truncate(len - 1);
            (at, kept) = ((at + len - 2) % (len - 1), 0);
        }
    }
    ring
}
