//! Telling what a character can stand on.

use super::capsule::SQUARE;
use super::planes::{MOST_PLANES, Planes};
use super::probe::Probe;
use ishigaki_core::math::Vector;
use ishigaki_core::{BodyId, Dim, ShapeId};

/// What a [`Character`](crate::Character) stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground<D: Dim> {
    /// The body.
    pub body: BodyId,
    /// Its shape.
    pub shape: ShapeId,
    /// Where the character touches it.
    pub point: D::Vector,
    /// The unit vector out of it, which is never steeper than `max_slope`. On the edge of a step it is that
    /// of the tread, and between two steep slopes it is that of their joint support.
    pub normal: D::Vector,
    /// The velocity of its surface there, a conveyor's included.
    pub velocity: D::Vector,
    /// Its spin, in radians a second. Turn the character's model and camera by this, to turn with it.
    pub angular_velocity: D::Angular,
    /// Whether the character cannot shift it much, and so takes on its velocity at once.
    pub(super) is_firm: bool,
}

/// The plane from which the height of a step is measured.
#[derive(Clone, Copy)]
pub struct Datum<V> {
    pub point: V,
    pub normal: V,
}

impl<D: Dim> Probe<'_, D> {
    /// By how much a `point` could be higher, and still be one step up from the `datum`.
    pub fn step_room(&self, datum: &Datum<D::Vector>, point: D::Vector) -> f32 {
        let height = datum.normal.dot(point - datum.point) / datum.normal.dot(self.capsule.up);
        self.settings.step_height + 2.0 * self.capsule.tolerance - height
    }

    /// The ground that a `surface` is, if the foot meets it while going along a level `heading`.
    ///
    /// A round foot meets the edge of a step at a steep angle. That is ground if there is a tread behind it,
    /// within a step of the `datum`. But one who walks off it stays on it only if the next tread is near.
    pub fn footing(
        &self,
        surface: &Ground<D>,
        datum: &Datum<D::Vector>,
        heading: D::Vector,
    ) -> Option<Ground<D>> {
        let (capsule, Ground { point, normal, .. }) = (&self.capsule, *surface);
        if self.is_walkable(normal) {
            return Some(*surface);
        }
        let room = self.step_room(datum, point);
        let is_underfoot = normal.dot(capsule.up) > SQUARE && room > 0.0;
        let outwards = capsule.level(normal).direction().filter(|_| is_underfoot)?;
        // A tread may slope away from its edge.
        let dip = capsule.skin * self.slope_tan + capsule.tolerance;
        if heading.dot(outwards) > SQUARE * heading.length() {
            let ahead = point + outwards * (0.5 * capsule.radius);
            self.ground_below(ahead, self.settings.step_height + dip)?;
        }
        // It begins at once behind a sharp edge, and further back behind a beveled or a round one.
        let tread = [capsule.skin, capsule.radius].into_iter().find_map(|back| {
            self.ground_below(point - outwards * back + capsule.up * room, room + dip)
        });
        Some(Ground { normal: tread?, ..*surface })
    }

    /// The ground that some steep `planes` make, if the foot is wedged between them. `surface` is the last.
    pub fn wedge(&self, planes: &Planes<D::Vector>, surface: &Ground<D>) -> Option<Ground<D>> {
        let normal = planes.support(self.capsule.up).filter(|&normal| self.is_walkable(normal))?;
        Some(Ground { normal, ..*surface })
    }

    /// The `ground` under the `feet`, unless that is light and they are within a skin of a floor too. Were
    /// they to take turns, a pebble against the foot would keep it stirring.
    fn firmer(&self, feet: D::Vector, ground: Ground<D>) -> Ground<D> {
        let floor =
            || Self { barges: true, ..*self }.sweep(feet, self.capsule.up * -self.capsule.skin);
        let floor = (!ground.is_firm).then(floor).flatten().map(|floor| floor.surface);
        floor.filter(|floor| self.is_walkable(floor.normal)).unwrap_or(ground)
    }

    /// Lowers the `feet` onto ground that is within `reach`, if there is any.
    pub fn settle(
        &self,
        feet: D::Vector,
        reach: f32,
        datum: &Datum<D::Vector>,
        heading: D::Vector,
    ) -> Option<(D::Vector, Ground<D>)> {
        let (capsule, mut planes) = (&self.capsule, Planes::default());
        let (mut lowered, mut travel) = (feet, capsule.up * -reach);
        for _ in 0..MOST_PLANES {
            let obstacle = self.sweep(lowered, travel)?;
            let surface = &obstacle.surface;
            lowered += travel * obstacle.fraction;
            planes.add(surface.normal, D::Vector::ZERO);
            let ground =
                self.footing(surface, datum, heading).or_else(|| self.wedge(&planes, surface));
            if let Some(ground) = ground {
                // One who stands still is not moved by rounding.
                let is_there = (lowered - feet).length() < 0.5 * capsule.tolerance;
                return Some((if is_there { feet } else { lowered }, self.firmer(lowered, ground)));
            }
            // A steep slope may be touched together with the floor at its foot, or with another slope.
            travel = planes.clip(-capsule.up).direction()? * capsule.skin;
        }
        None
    }
}
