//! Moving over the ground: along slopes and walls, up steps, and down to stay on it.

use super::Ground;
use super::ground::Datum;
use super::planes::{MOST_PLANES, Planes};
use super::probe::Probe;
use ishigaki_core::Dim;
use ishigaki_core::math::{Vector, ceil, max};

/// The longest stride, as a share of the radius. A longer one could pass over a tread, to a step too high.
const STRIDE: f32 = 0.5;
/// The most strides in a step. Beyond 8 radii a step they get longer, and stairs may stop the character.
const MOST_STRIDES: u32 = 16;
/// The shortest stride onto a step, in tolerances. After a shorter one the foot would slip past the edge.
const LEAST_STEP: f32 = 4.0;

/// A character that is walking.
#[derive(Clone, Copy)]
pub struct Walker<D: Dim> {
    pub feet: D::Vector,
    /// Level, and relative to the ground.
    pub velocity: D::Vector,
    /// With none, it has walked off an edge.
    pub ground: Option<Ground<D>>,
}

/// Where a level move along walls has led.
struct Slide<V> {
    feet: V,
    velocity: V,
    /// Whether it met something that may be a step.
    met_step: bool,
}

/// A `level` vector, raised or lowered to lie along a slope with this `normal`.
pub fn along_slope<V: Vector>(level: V, normal: V, up: V) -> V {
    level - up * (normal.dot(level) / normal.dot(up))
}

impl<D: Dim> Probe<'_, D> {
    /// Walks by a level `travel`.
    pub fn walk(&self, mut walker: Walker<D>, travel: D::Vector) -> Walker<D> {
        let strides = ceil(travel.length() / (STRIDE * self.capsule.radius)).clamp(1, MOST_STRIDES);
        let stride = travel / strides as f32;
        for _ in 0..strides {
            walker = match walker.ground {
                Some(ground) => self.stride(&walker, &ground, stride),
                None => {
                    let level = Datum { point: walker.feet, normal: self.capsule.up };
                    let Slide { feet, velocity, .. } = self.slide(&walker, &level, stride);
                    Walker { feet, velocity, ground: None }
                }
            };
        }
        walker
    }

    fn stride(&self, from: &Walker<D>, ground: &Ground<D>, travel: D::Vector) -> Walker<D> {
        let datum = Datum { point: ground.point, normal: ground.normal };
        let Slide { feet, velocity, met_step } = self.slide(from, &datum, travel);
        let gain = |to: D::Vector| (to - from.feet).dot(travel);
        if met_step
            && let Some(stepped) = self.step_up(from, &datum, travel)
            && gain(stepped.feet) > gain(feet) + self.capsule.tolerance * travel.length()
        {
            return stepped;
        }
        // It may have left the top of one slope for another as steep as can be.
        let rise = max((feet - from.feet).dot(self.capsule.up), 0.0);
        let drop = max(self.settings.step_height, travel.length() * self.slope_tan);
        match self.settle(feet, rise + drop + self.capsule.skin, &datum, travel) {
            Some((feet, ground)) => Walker { feet, velocity, ground: Some(ground) },
            None => Walker { feet, velocity, ground: None },
        }
    }

    /// Rises by a step, makes the level `travel`, and comes down again. It gets no further for that.
    fn step_up(
        &self,
        from: &Walker<D>,
        datum: &Datum<D::Vector>,
        travel: D::Vector,
    ) -> Option<Walker<D>> {
        let (up, skin) = (self.capsule.up, self.capsule.skin);
        let travel =
            travel.direction()? * max(travel.length(), LEAST_STEP * self.capsule.tolerance);
        let mut rise = max(self.step_room(datum, from.feet + travel), 0.0) + skin;
        rise *= self.sweep(from.feet, up * rise).map_or(1.0, |ceiling| ceiling.fraction);
        let raised = Walker { feet: from.feet + up * rise, ..*from };
        let level = Datum { point: raised.feet, normal: up };
        let Slide { feet, velocity, .. } = self.slide(&raised, &level, travel);
        let (feet, ground) = self.settle(feet, rise + skin, datum, travel)?;
        let walker = Walker { feet, velocity, ground: Some(ground) };
        (self.step_room(datum, ground.point) >= 0.0).then_some(walker)
    }

    /// Makes a level `travel` from the `datum`, up any slopes that can be walked on, and along all else.
    fn slide(
        &self,
        from: &Walker<D>,
        datum: &Datum<D::Vector>,
        travel: D::Vector,
    ) -> Slide<D::Vector> {
        let (up, mut slope) = (self.capsule.up, datum.normal);
        let mut slide = Slide { feet: from.feet, velocity: from.velocity, met_step: false };
        let (mut walls, mut moving_walls, mut left) = (Planes::default(), Planes::default(), 1.0);
        for _ in 0..=MOST_PLANES {
            let allowed = walls.clip(travel * left);
            if allowed.length() <= f32::EPSILON * self.capsule.radius {
                break;
            }
            let path = along_slope(allowed, slope, up);
            let Some(obstacle) = self.sweep(slide.feet, path) else {
                slide.feet += path;
                break;
            };
            slide.feet += path * obstacle.fraction;
            left *= 1.0 - obstacle.fraction;
            let Ground { point, normal, .. } = obstacle.surface;
            if self.is_walkable(normal) {
                slope = normal;
                continue;
            }
            // Whatever its tilt, it acts as an upright wall through its crease with the slope. So a steep
            // slope lifts nobody, and a low ceiling presses nobody into the floor.
            let Some(wall) = (normal - slope * (normal.dot(up) / slope.dot(up))).direction() else {
                break;
            };
            slide.met_step |= self.step_room(datum, point) >= 0.0;
            walls.add(wall, D::Vector::ZERO);
            if !obstacle.is_dynamic {
                moving_walls.add(wall, obstacle.velocity - self.forecast.frame);
                slide.velocity = moving_walls.clip(from.velocity);
            }
        }
        slide
    }
}
