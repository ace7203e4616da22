//! Repeats a sweep until it has converged, for as long as there are sweeps to spare.
//!
//! A sweep passes only the lighter body's share of a blow on to what holds it. The next warm start
//! would repeat what is left, and throw the heavier body back.

use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};

/// The most sweeps that are added to one phase. Friction can keep one from ever converging.
const MOST_ADDED: usize = 100;
/// With joints, a phase leaves this many sweeps for each that it adds. A light part passes a blow on
/// slowly, and could use them all. The warm start repeats its impulses, and the phases after it need
/// as many sweeps to take them back.
const SPARE_PER_ADDED: usize = 7;

/// Threads share it. Only [`review`](Self::review) counts, and it runs alone.
pub(crate) struct Convergence {
    /// Some contact was far from solved when the present sweep came to it.
    unsolved: AtomicBool,
    spare_sweeps: AtomicU32,
    spare_per_added: usize,
    /// The last phase that was reviewed.
    phase: AtomicUsize,
    /// How many sweeps have been added to that.
    added: AtomicUsize,
}

impl Convergence {
    pub fn new(spare_sweeps: u32, has_joints: bool) -> Self {
        Self {
            unsolved: AtomicBool::new(false),
            spare_sweeps: AtomicU32::new(spare_sweeps),
            spare_per_added: if has_joints { SPARE_PER_ADDED } else { 0 },
            phase: AtomicUsize::new(0),
            added: AtomicUsize::new(0),
        }
    }

    pub fn spare_sweeps(&self) -> u32 {
        self.spare_sweeps.load(Relaxed)
    }

    /// How many sweeps have been added to a phase so far.
    #[inline]
    pub fn added(&self, phase: usize) -> usize {
        if self.phase.load(Relaxed) == phase { self.added.load(Relaxed) } else { 0 }
    }

    #[inline]
    pub fn note_unsolved(&self) {
        self.unsolved.store(true, Relaxed);
    }

    /// After the last sweep of a phase: adds another if that left something unsolved.
    pub fn review(&self, phase: usize) {
        let (spare, added) = (self.spare_sweeps(), self.added(phase));
        if self.unsolved.load(Relaxed)
            && added * self.spare_per_added < spare as usize
            && added < MOST_ADDED
        {
            self.added.store(added + 1, Relaxed);
            self.phase.store(phase, Relaxed);
            self.spare_sweeps.store(spare - 1, Relaxed);
        }
        self.unsolved.store(false, Relaxed);
    }
}
