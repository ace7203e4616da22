//! A character's shape, and how it meets one other.
//!
//! The capsule that is moved is a *skin* larger than that of the body, so the solver finds the body
//! near things and not pressed into them.
//!
//! A sweep stops at the first part that the capsule would enter by more than a *tolerance*, takes the
//! normal there, and backs off to where they touch. The capsule starts less deep than that, so the edge of
//! a flush tile or of a neighboring facet is never first, and there are no ghost collisions.

use super::CharacterSettings;
use crate::world::{Neighbor, rounding};
use ishigaki_core::math::{Rotation, Vector, max};
use ishigaki_core::{Aabb, Dim, Pose, Shape};
use ishigaki_narrowphase::{Distance, reach_depth};

/// The skin, as a share of the radius.
const SKIN: f32 = 1.0 / 32.0;
/// The tolerance, as a share of the radius. Far from the origin it is the rounding of a position.
const TOLERANCE: f32 = 1.0 / 1024.0;
/// Directions that are this near to a right angle, in radians, are at one but for rounding.
pub const SQUARE: f32 = 1e-3;

/// A character's capsule, which is placed by its lowest point, the *feet*.
#[derive(Clone, Copy)]
pub struct Capsule<D: Dim> {
    pub rotation: D::Rotation,
    pub up: D::Vector,
    pub height: f32,
    pub radius: f32,
    pub skin: f32,
    pub tolerance: f32,
    /// Whether it falls through one-way shapes.
    pub drops: bool,
    /// A point on top of a one-way shape that its foot is sunk in, and the solid side of that.
    pub sunk_in: Option<(D::Vector, D::Vector)>,
}

/// Where a moving capsule meets a shape.
#[derive(Clone, Copy)]
pub struct Meeting<D: Dim> {
    /// The share of the travel at which they touch.
    pub fraction: f32,
    /// The share at which it is a tolerance deep, and then its distance. The least of these is met first.
    pub rank: (f32, f32),
    /// On the shape.
    pub point: D::Vector,
    /// Out of the shape.
    pub normal: D::Vector,
}

/// The shape of a character's body when it is `height` tall, and where that lies from the feet.
pub fn body_shape<D: Dim>(settings: &CharacterSettings, height: f32) -> (Shape<D>, Pose<D>) {
    let (half_length, radius) = (0.5 * height - settings.radius, (1.0 - SKIN) * settings.radius);
    let is_ball = half_length < SKIN * settings.radius;
    let shape = if is_ball { Shape::ball(radius) } else { Shape::capsule(half_length, radius) };
    (shape, Pose::at(D::Vector::axis(1) * (0.5 * height)))
}

impl<D: Dim> Capsule<D> {
    /// Near `pose`, and upright along its y axis.
    pub fn new(pose: &Pose<D>, height: f32, radius: f32) -> Self {
        let tolerance = max(TOLERANCE * radius, rounding(pose.position));
        let (rotation, up) = (pose.rotation, pose.rotation.axes()[1]);
        Self {
            rotation,
            up,
            height,
            radius,
            skin: SKIN * radius,
            tolerance,
            drops: false,
            sunk_in: None,
        }
    }

    /// The part of a vector that is at right angles to up.
    pub fn level(&self, vector: D::Vector) -> D::Vector {
        vector - self.up * vector.dot(self.up)
    }

    /// The centre of its round foot. A turn about this keeps the foot's distance from everything.
    pub fn ankle(&self, feet: D::Vector) -> D::Vector {
        feet + self.up * self.radius
    }

    /// A box around it.
    pub fn bounds(&self, feet: D::Vector) -> Aabb<D> {
        let half = self.up.abs() * (0.5 * self.height - self.radius);
        Aabb::around(feet + self.up * (0.5 * self.height), half).grown(self.radius)
    }

    /// Where it first meets `other`, which is at `pose`, if that ranks before `best`. The fraction may
    /// pass 1, since it looks a skin further: a short move into a wall would be less than a tolerance deep.
    pub fn meet(
        &self,
        other: &Neighbor<'_, D>,
        pose: &Pose<D>,
        (feet, travel): (D::Vector, D::Vector),
        mut best: (f32, f32),
    ) -> Option<Meeting<D>> {
        let (length, mut first) = (travel.length(), None);
        let is_one_way = other.collider.is_one_way();
        let heading = travel.direction().filter(|_| !(is_one_way && self.drops))?;
        let (path, stretch) = (heading * (length + self.skin), 1.0 + self.skin / length);
        self.each_part(other, pose, (feet, path), -self.tolerance, &mut |measure| {
            let last = if best.0 < stretch { best.0 / stretch } else { 1.0 };
            let Some((deep, found)) = reach_depth(measure, path, self.tolerance, 0.0..last) else {
                return;
            };
            let (cosine, rank) = (-heading.dot(found.normal), (deep * stretch, found.distance));
            let stops = || !is_one_way || self.is_stopped(other, &found, measure(0.0).distance);
            if cosine > SQUARE && rank < best && stops() {
                let fraction = max(rank.0 - self.tolerance / (cosine * length), 0.0);
                first =
                    Some(Meeting { fraction, rank, point: found.points[0], normal: found.normal });
                best = rank;
            }
        });
        first
    }

    /// Whether a one-way shape stops it where it is `found`, if it sets out at this `distance`. With its foot
    /// sunk in one, it is not stopped by the edge of another that is flush with that.
    pub fn is_stopped(&self, other: &Neighbor<'_, D>, found: &Distance<D>, distance: f32) -> bool {
        let is_lower =
            |(top, side): (D::Vector, D::Vector)| (top - found.points[0]).dot(side) > self.skin;
        distance >= -self.skin
            && other.is_solid_from(found.normal)
            && self.sunk_in.is_none_or(is_lower)
    }

    /// Visits the distance of each part of `other` that it touches or overlaps.
    pub fn each_touch(
        &self,
        other: &Neighbor<'_, D>,
        pose: &Pose<D>,
        feet: D::Vector,
        visit: &mut dyn FnMut(Distance<D>),
    ) {
        self.each_part(other, pose, (feet, D::Vector::ZERO), self.tolerance, &mut |measure| {
            let found = measure(0.0);
            if found.distance <= self.tolerance {
                visit(found);
            }
        });
    }

    #[allow(clippy::type_complexity)]
    fn each_part(
        &self,
        other: &Neighbor<'_, D>,
        pose: &Pose<D>,
        (feet, travel): (D::Vector, D::Vector),
        margin: f32,
        visit: &mut dyn FnMut(&(dyn Fn(f32) -> Distance<D> + '_)),
    ) {
        let half = 0.5 * self.height;
        let start = Pose { position: feet + self.up * half, rotation: self.rotation };
        let size = [half - self.radius, self.radius];
        other.solid.parts_near_path(pose, size, &start, travel, margin, visit);
    }
}
