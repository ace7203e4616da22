//! Getting out of what a character overlaps as a step begins.

use super::capsule::SQUARE;
use super::forecast::is_character;
use super::planes::{MOST_PLANES, Planes};
use super::probe::Probe;
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;

/// The most times that it is moved out of its deepest overlap in one step.
const MOST_ROUNDS: usize = 4;

/// What a character touches.
#[derive(Clone, Copy, Default)]
pub struct Touches<V> {
    /// The depth and the normal of the deepest overlap that it has to end itself.
    deepest: (f32, V),
    /// The distance and the normal of the nearest slope that is too steep to stand on.
    pub steep: Option<(f32, V)>,
    /// Whether its skin is in the solid side of a one-way shape, which would stop it.
    pub is_on_one_way: bool,
    /// Whether it is left overlapping something by more than its skin.
    pub is_crushed: bool,
}

impl<D: Dim> Probe<'_, D> {
    /// Moves the `feet` out of their overlaps, but never through anything else.
    pub fn recover(&self, mut feet: D::Vector) -> (D::Vector, Touches<D::Vector>) {
        let mut touches = self.touches(feet);
        for _ in 0..MOST_ROUNDS {
            // A sweep needs a start that is well within its tolerance.
            let (depth, normal) = touches.deepest;
            if depth <= 0.5 * self.capsule.tolerance {
                break;
            }
            feet = self.shift(feet, normal * depth);
            touches = self.touches(feet);
        }
        (feet, Touches { is_crushed: touches.deepest.0 > self.capsule.skin, ..touches })
    }

    /// The top of the one-way shape that the foot is least far through, and its solid side.
    pub fn sunk_in(&self, feet: D::Vector) -> Option<(D::Vector, D::Vector)> {
        let (capsule, mut top) = (&self.capsule, None);
        let mut depths = capsule.skin..capsule.radius;
        self.each_neighbor(capsule.bounds(feet), &mut |other| {
            let Some(side) = other.solid_side() else { return };
            capsule.each_touch(other, &other.pose(), feet, &mut |found| {
                if depths.contains(&-found.distance) && other.is_solid_from(found.normal) {
                    (top, depths.end) = (Some((found.points[0], side)), -found.distance);
                }
            });
        });
        top
    }

    fn touches(&self, feet: D::Vector) -> Touches<D::Vector> {
        let (capsule, mut all) = (&self.capsule, Touches::default());
        self.each_neighbor(capsule.bounds(feet), &mut |other| {
            capsule.each_touch(other, &other.pose(), feet, &mut |found| {
                let (distance, normal) = (found.distance, found.normal);
                if other.collider.is_one_way() {
                    let stops = capsule.is_stopped(other, &found, distance);
                    all.is_on_one_way |= stops;
                    if capsule.drops || !stops {
                        return;
                    }
                }
                let is_walkable = self.is_walkable(normal);
                let is_steep = !is_walkable && normal.dot(capsule.up) > SQUARE;
                if is_steep && all.steep.is_none_or(|(nearest, _)| distance < nearest) {
                    all.steep = Some((distance, normal));
                }
                // The solver moves a dynamic body out of the character, unless that is underfoot.
                let yields = is_walkable || is_character(other) || self.forecast.is_certain(other);
                if yields && -distance > all.deepest.0 {
                    all.deepest = (-distance, normal);
                }
            });
        });
        all
    }

    /// Moves the `feet` by `travel`, along whatever is in the way.
    fn shift(&self, mut feet: D::Vector, mut travel: D::Vector) -> D::Vector {
        let mut planes = Planes::default();
        for _ in 0..MOST_PLANES {
            let Some(obstacle) = self.sweep(feet, travel) else { return feet + travel };
            feet += travel * obstacle.fraction;
            planes.add(obstacle.surface.normal, D::Vector::ZERO);
            travel = planes.clip(travel * (1.0 - obstacle.fraction));
        }
        feet
    }
}
