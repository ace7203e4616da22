//! The one formula that keeps bodies apart.

use ishigaki_core::lanes::Lanes;

/// How a row that overlaps pushes back: a stiff, heavily damped spring, integrated implicitly.
/// This is Erin Catto's soft constraint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Softness<L> {
    /// The speed at which it parts the bodies, per unit of overlap; scaled by `firmness`.
    pub rate: L,
    /// The share of the velocity error that it removes, and of its impulse that it keeps.
    pub firmness: L,
}

impl Softness<f32> {
    /// Stops an approach and leaves the overlap alone.
    pub const RIGID: Self = Self { rate: 0.0, firmness: 1.0 };

    /// A spring of `hertz` and damping ratio `damping`, for substeps of `h` seconds.
    #[inline]
    pub fn spring(hertz: f32, damping: f32, h: f32) -> Self {
        let omega = core::f32::consts::TAU * hertz;
        let drag = 2.0 * damping + h * omega;
        let firmness = h * omega * drag / (1.0 + h * omega * drag);
        Self { rate: firmness * omega / drag, firmness }
    }

    #[inline(always)]
    pub fn splat<L: Lanes>(self) -> Softness<L> {
        Softness { rate: L::splat(self.rate), firmness: L::splat(self.firmness) }
    }
}

/// The settings of a sweep over normal rows.
#[derive(Clone, Copy)]
pub(crate) struct NormalRow<L> {
    pub softness: Softness<L>,
    /// One over the substep.
    pub inverse_h: L,
    /// The fastest that an overlap is pushed apart.
    pub max_push: L,
    /// Wider gaps than this are open: 0, or infinite for a bond.
    pub open_above: L,
    /// The least impulse: 0, or negative for a bond.
    pub floor: L,
}

impl<L: Lanes> NormalRow<L> {
    /// The new total impulse of a row that has given `impulse` so far, has the effective `mass`,
    /// and whose `gap` opens at `speed`.
    ///
    /// An open gap is speculative: it lets the bodies close it within the substep, but no more.
    #[inline(always)]
    pub fn solve(&self, impulse: L, mass: L, gap: L, speed: L) -> L {
        let Softness { rate, firmness } = self.softness;
        let open = impulse - mass * gap * self.inverse_h;
        let closed = impulse * firmness - mass * (rate * gap).greatest(-self.max_push);
        // `speed` comes last because it alone waits for the row before.
        let gain = gap.above(self.open_above, mass, mass * firmness);
        (gap.above(self.open_above, open, closed) - gain * speed).greatest(self.floor)
    }
}
