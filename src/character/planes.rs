//! Clipping a motion against the surfaces that are in its way.

use ishigaki_core::math::{Vector, max, min};

/// The most surfaces that one move meets. Three make a corner, and one more may be left on the way there.
pub const MOST_PLANES: usize = 4;
/// A motion that closes on a plane by less than this share of its length is along it, but for rounding.
pub const ALONG: f32 = 1e-4;

/// Each plane asks that `normal · motion ≥ speed`.
#[derive(Clone, Copy, Default)]
pub struct Planes<V> {
    planes: [(V, f32); MOST_PLANES],
    len: usize,
}

impl<V: Vector> Planes<V> {
    /// Adds a plane that moves at `velocity`. When they are too many, it takes the place of the oldest.
    pub fn add(&mut self, normal: V, velocity: V) {
        self.planes.rotate_right(1);
        self.planes[0] = (normal, normal.dot(velocity));
        self.len = MOST_PLANES.min(self.len + 1);
    }

    /// The nearest motion that closes on no plane. Where moving planes leave none, it passes through
    /// those, and not through any that stand still.
    pub fn clip(&self, motion: V) -> V {
        self.nearest(motion, f32::MAX).or_else(|| self.nearest(motion, 0.0)).unwrap_or(V::ZERO)
    }

    /// Whether moving planes close in, and leave no motion that keeps clear of all.
    pub fn pinch(&self) -> bool {
        self.nearest(V::ZERO, f32::MAX).is_none()
    }

    /// The direction in which the planes together push on what rests on them.
    pub fn support(&self, up: V) -> Option<V> {
        let mut still = *self;
        still.planes.iter_mut().for_each(|plane| plane.1 = 0.0);
        (still.clip(-up) + up).direction()
    }

    /// The answer lies on some set of the planes, so each set is tried. None is faster than `top_speed`.
    fn nearest(&self, motion: V, top_speed: f32) -> Option<V> {
        let planes =
            self.planes.iter().take(self.len).map(|&(n, speed)| (n, min(speed, top_speed)));
        let slack = ALONG * planes.clone().fold(motion.length(), |most, p| max(most, p.1.abs()));
        let mut best = None::<V>;
        for set in (0..1u32 << self.len).filter(|set| set.count_ones() as usize <= V::AXES) {
            let chosen = planes.clone().enumerate().filter(|(index, _)| set >> index & 1 == 1);
            let Some(found) = project(motion, chosen.map(|(_, plane)| plane)) else { continue };
            let change = |to: V| (to - motion).length_squared();
            if planes.clone().all(|(normal, speed)| normal.dot(found) >= speed - slack)
                && best.is_none_or(|best| change(found) < change(best))
            {
                best = Some(found);
            }
        }
        best
    }
}

/// The nearest motion that lies on all of some planes, by Gram-Schmidt, unless two are parallel.
fn project<V: Vector>(mut motion: V, planes: impl Iterator<Item = (V, f32)>) -> Option<V> {
    let mut basis = [V::ZERO; 3];
    for (index, (normal, speed)) in planes.enumerate() {
        let free = basis.iter().fold(normal, |free, &axis| free - axis * axis.dot(normal));
        let length = Some(free.length()).filter(|&length| length > ALONG)?;
        let axis = free / length;
        motion += axis * ((speed - normal.dot(motion)) / length);
        *basis.get_mut(index)? = axis;
    }
    Some(motion)
}

/// A `vector` that is cut down to a `length`, if it is longer.
pub fn shortened<V: Vector>(vector: V, length: f32) -> V {
    if vector.length() > length { vector * (length / vector.length()) } else { vector }
}
