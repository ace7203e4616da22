//! The non-penetration constraint of one contact point.

use ishigaki_core::lanes::Lanes;

/// A soft constraint, after Erin Catto: a spring and damper, integrated implicitly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Softness<L> {
    /// The bias velocity per unit of overlap, in 1/s, already multiplied by `mass_scale`.
    pub bias_rate: L,
    /// Scales the effective mass and the accumulated impulse: 1 is rigid, and 0 does nothing.
    pub mass_scale: L,
}

impl Softness<f32> {
    /// No bias: it stops an approach, and leaves any overlap as it is.
    pub const RIGID: Self = Self { bias_rate: 0.0, mass_scale: 1.0 };

    /// A spring of `hertz` and damping ratio `damping`, for substeps of `h` seconds.
    #[inline]
    pub fn spring(hertz: f32, damping: f32, h: f32) -> Self {
        let omega = core::f32::consts::TAU * hertz;
        let denominator = 2.0 * damping + h * omega;
        let mass_scale = h * omega * denominator / (1.0 + h * omega * denominator);
        Self { bias_rate: mass_scale * omega / denominator, mass_scale }
    }

    /// The overlap at which a row is at rest, per unit of `impulse / effective mass`.
    #[inline(always)]
    pub fn compliance(self) -> f32 {
        (1.0 - self.mass_scale) / self.bias_rate
    }

    #[inline(always)]
    pub fn splat<L: Lanes>(self) -> Softness<L> {
        Softness { bias_rate: L::splat(self.bias_rate), mass_scale: L::splat(self.mass_scale) }
    }
}

/// How fast a refined contact may part its bodies. Its stiffness is there to bear loads. Spent on an
/// overlap that no load explains, it would throw a stack into the air.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parting<L> {
    /// The speed per unit of overlap, in 1/s.
    pub rate: L,
    /// What is allowed on top of that, so that the spring stays linear in small vibrations.
    pub free_speed: L,
}

impl Parting<f32> {
    #[inline(always)]
    pub fn splat<L: Lanes>(self) -> Parting<L> {
        Parting { rate: L::splat(self.rate), free_speed: L::splat(self.free_speed) }
    }
}

/// The settings of a sweep over normal rows.
#[derive(Clone, Copy)]
pub(crate) struct NormalRow<L> {
    pub softness: Softness<L>,
    /// One over the substep.
    pub inverse_h: L,
    /// The cap on the bias velocity, so that a deep overlap does not throw its bodies apart.
    pub max_push_speed: L,
    /// The limit on a spring that is stiffer than usual.
    pub parting: Option<Parting<L>>,
    /// A wider gap than this is speculative. It is 0, or infinite for a bond, which also pulls.
    pub speculative_above: L,
    /// The lower bound on the accumulated impulse: 0, or negative for a bond.
    pub min_impulse: L,
}

impl<L: Lanes> NormalRow<L> {
    /// The new accumulated impulse, given the old `impulse`, the effective `mass`, the `gap` and
    /// the `speed` at which it opens.
    ///
    /// A point with an open gap is a speculative contact: the bodies may close the gap within the
    /// substep, but no more. A point that overlaps is a soft constraint. Before the clamp:
    ///
    /// ```text
    /// speculative:  impulse − mass (speed + gap / h)
    /// soft:         mass_scale (impulse − mass speed) − mass bias_rate gap
    /// ```
    #[inline(always)]
    pub fn solve(&self, impulse: L, mass: L, gap: L, speed: L) -> L {
        let Softness { bias_rate, mass_scale } = self.softness;
        let speculative = impulse - mass * gap * self.inverse_h;
        let mut soft =
            impulse * mass_scale - mass * (bias_rate * gap).greatest(-self.max_push_speed);
        if let Some(Parting { rate, free_speed }) = self.parting {
            soft = soft.least(impulse + mass * (free_speed - rate * gap));
        }
        // `speed` is used last: it alone depends on the previous row, so the rest can run ahead.
        let scaled_mass = gap.above(self.speculative_above, mass, mass * mass_scale);
        (gap.above(self.speculative_above, speculative, soft) - scaled_mass * speed)
            .greatest(self.min_impulse)
    }
}
