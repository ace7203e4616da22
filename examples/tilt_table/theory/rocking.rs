//! Housner's model of a block that rocks from edge to edge, and neither slides nor bounces.

/// In m/s².
const GRAVITY: f64 = 9.81;
/// The step of the integration, in seconds.
const DT: f64 = 2e-5;

#[derive(Clone, Copy)]
pub struct RockingBlock {
    /// The angle at which it tips over, α.
    pub tipping: f64,
    /// p² = 3 g / 4 R, with R from the centre to an edge.
    rate_squared: f64,
    /// How far it leans, towards +x.
    angle: f64,
    spin: f64,
}

impl RockingBlock {
    /// Upright and at rest.
    pub fn new(width: f64, height: f64) -> Self {
        let rate_squared = 1.5 * GRAVITY / width.hypot(height);
        Self { tipping: width.atan2(height), rate_squared, angle: 0.0, spin: 0.0 }
    }

    /// Moves on by a step, under a sideways load of `push` times its weight. Returns whether it landed.
    fn step(&mut self, push: f64) -> bool {
        if self.angle == 0.0 && push.abs() <= self.tipping.tan() {
            return false;
        }
        let side = if self.angle == 0.0 { push.signum() } else { self.angle.signum() };
        let (sin, cos) = (side * self.tipping - self.angle).sin_cos();
        self.spin += self.rate_squared * (push * cos - sin) * DT;
        self.angle += self.spin * DT;
        let landed = side * self.angle < 0.0;
        if landed {
            // Its angular momentum about the edge that lands is kept.
            self.spin *= (1.0 - 1.5 * self.tipping.sin().powi(2)).max(0.0);
            self.angle = self.spin * DT;
        }
        landed
    }

    /// Whether it falls within `seconds`, under a `push` at each time.
    pub fn topples(mut self, seconds: f64, push: impl Fn(f64) -> f64) -> bool {
        (0..(seconds / DT) as u32).any(|step| {
            self.step(push(f64::from(step) * DT));
            self.angle.abs() > std::f64::consts::FRAC_PI_2
        })
    }

    /// Let go at a `share` of its tipping angle: when it first lands, and its next three peaks as such shares.
    pub fn let_go(mut self, share: f64) -> [f64; 4] {
        self.angle = share * self.tipping;
        let (mut figures, mut landings) = ([0.0; 4], 0);
        while landings < figures.len() && self.angle != 0.0 {
            figures[landings] = match landings {
                0 => figures[0] + DT,
                _ => f64::max(figures[landings], self.angle.abs() / self.tipping),
            };
            landings += usize::from(self.step(0.0));
        }
        figures
    }
}
