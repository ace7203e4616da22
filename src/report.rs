//! What a step says about itself.

use core::time::Duration;

/// What happened in a step.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StepReport {
    /// The bodies that are awake after it.
    pub awake_bodies: usize,
    /// The pairs of shapes that were solved: awake, and touching or about to.
    pub touching_pairs: usize,
    /// The pairs of shapes that are near each other: how much of the `PAIRS` capacity is in use.
    pub near_pairs: usize,
    /// The bodies that left the range of the world in it, and were set aside.
    pub set_aside: usize,
    /// If pairs were dropped for lack of room, the capacity that would have held them all.
    /// Pairs with a fixed or kinematic body are the last to go.
    pub pairs_needed: Option<usize>,
    /// If events found no room, the capacity that would have held them all. Touch and sensor
    /// events then wait for a later step; others are lost.
    pub events_needed: Option<usize>,
    /// If sticky bodies found no room for their joints, the capacity that would have held them.
    pub joints_needed: Option<usize>,
    /// The work that was added to make loaded islands stiff, counted in contacts.
    pub refinement_work: usize,
    /// Whether an island was left softer than its load called for, by the
    /// [cap](crate::RefinementCap) on that work.
    pub held_back: bool,
    /// Where the time went. All zero without the `std` feature, and in a browser.
    pub timings: Timings,
}

impl StepReport {
    /// Whether there was room for everything.
    pub fn had_room(&self) -> bool {
        self.pairs_needed.or(self.events_needed).or(self.joints_needed).is_none()
    }
}

/// The time that each stage of a step took.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Timings {
    /// Moving bounds and finding pairs.
    pub broadphase: Duration,
    /// Finding manifolds.
    pub narrowphase: Duration,
    /// Solving and moving.
    pub solver: Duration,
    /// Sleep and events.
    pub sleep: Duration,
}

/// Measures stages, where there is a clock.
pub(crate) struct Stopwatch {
    #[cfg(all(feature = "std", not(target_os = "unknown")))]
    last: std::time::Instant,
}

impl Stopwatch {
    #[inline]
    pub fn start() -> Self {
        Self {
            #[cfg(all(feature = "std", not(target_os = "unknown")))]
            last: std::time::Instant::now(),
        }
    }

    /// Adds the time since the last lap to `total`.
    #[inline]
    pub fn lap(&mut self, total: &mut Duration) {
        #[cfg(all(feature = "std", not(target_os = "unknown")))]
        {
            let started = core::mem::replace(self, Self::start());
            *total += self.last - started.last;
        }
        let _ = total;
    }
}
