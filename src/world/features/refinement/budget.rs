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
    /// The extra work that is no island's.
    spent: u32,
    /// The extra work of all islands together, at each allowance.
    totals: [u32; HALVINGS],
    /// The usual work of the islands that are struck.
    struck: u32,
}

impl Budget {
    pub fn new(cap: u32) -> Self {
        Self { cap, spent: 0, totals: [0; HALVINGS], struck: 0 }
    }

    /// Whether an island of so much `work` is small enough to be refined.
    pub fn can_refine(&self, work: u32) -> bool {
        work <= self.cap / LEAST_WORTHWHILE
    }

    /// Sets some of the cap aside.
    pub fn spend(&mut self, work: u32) {
        self.spent = work.min(self.cap);
    }

    pub fn ask(&mut self, mut wanted: Grade, work: u32) {
        self.struck += if wanted.is_struck() { work } else { 0 };
        for (halvings, total) in self.totals.iter_mut().enumerate() {
            wanted = wanted.within((self.cap - self.spent) >> halvings, work);
            *total = total.saturating_add(wanted.extra_work(work));
        }
    }

    /// Shares the cap out among the islands that have asked, halving the allowance at least so often.
    pub fn share(&self, least_halvings: u8) -> Share {
        let left = self.cap - self.spent;
        let fits = |&halvings: &usize| self.totals[halvings] <= left;
        let halvings = (usize::from(least_halvings)..HALVINGS).find(fits);
        let (allowance, work) = halvings.map_or((0, 0), |at| (left >> at, self.totals[at]));
        let spare_solves = (left - work).checked_div(self.struck).unwrap_or(0);
        Share {
            allowance,
            halvings: halvings.unwrap_or(HALVINGS) as u8,
            work: self.spent + work,
            spare_solves,
        }
    }
}

pub struct Share {
    /// The most extra work that any one island gets for its substeps.
    pub allowance: u32,
    /// How often the cap was halved for that.
    pub halvings: u8,
    /// All that is then spent, but for sweeps.
    pub work: u32,
    /// How many more times the rest of the cap would pay for solving each struck island.
    pub spare_solves: u32,
}
