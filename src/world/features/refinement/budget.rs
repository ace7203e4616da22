//! Shares the cap on extra work out among islands.
//!
//! Every island may have the same allowance, which is as large as the cap permits: max-min fairness.
//! So a small island gets all that it asks for, whatever a large one beside it asks.

use super::Grade;

/// The allowances that are tried: the cap, half of it, a quarter, and so on.
const HALVINGS: usize = 12;

/// An island is refined only if the cap would pay for solving it this many times more. A larger one
/// would gain the least stiffness for the most work.
const LEAST_WORTHWHILE: u32 = 7;

pub struct Budget {
    cap: u32,
    /// The extra work of all islands together, at each allowance.
    totals: [u32; HALVINGS],
}

impl Budget {
    pub fn new(cap: u32) -> Self {
        Self { cap, totals: [0; HALVINGS] }
    }

    /// Whether an island of so much `work` is small enough to be refined.
    pub fn can_refine(&self, work: u32) -> bool {
        work <= self.cap / LEAST_WORTHWHILE
    }

    pub fn ask(&mut self, mut wanted: Grade, work: u32) {
        for (halvings, total) in self.totals.iter_mut().enumerate() {
            wanted = wanted.within(self.cap >> halvings, work);
            *total = total.saturating_add(wanted.extra_work(work));
        }
    }

    /// The most extra work that any one island gets, and what all then get together.
    pub fn share(&self) -> (u32, usize) {
        let fits = self.totals.iter().position(|&total| total <= self.cap);
        fits.map_or((0, 0), |halvings| (self.cap >> halvings, self.totals[halvings] as usize))
    }
}
