//! How finely an island is solved, and what that costs.

/// The most doublings of the substeps, and of the sweeps. With 128 times the substeps, a centimetre
/// cube bears a thousand times its weight.
pub const MOST_DOUBLINGS: u8 = 7;
/// The most of both together. A tiny island fills no lanes, so the cap alone would let it cost too much.
const MOST_DOUBLINGS_IN_ALL: u8 = 10;

/// How many times the substeps are doubled, in the low three bits, and the sweeps, in the next three.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Grade(u8);

impl Grade {
    pub const USUAL: Self = Self(0);

    /// Neither level is above [`MOST_DOUBLINGS`].
    pub fn new(level: u8, sweep_level: u8) -> Self {
        Self(sweep_level.min(MOST_DOUBLINGS_IN_ALL - level) << 3 | level)
    }

    /// How many times the substeps are doubled, for stiffness.
    pub fn level(self) -> u8 {
        self.0 & MOST_DOUBLINGS
    }

    /// How many times the sweeps of each are, for an impact.
    pub fn sweep_level(self) -> u8 {
        self.0 >> 3
    }

    /// How many times the usual substeps it has.
    pub fn refinement(self) -> u32 {
        1 << self.level()
    }

    /// How many times the usual sweeps each of them has.
    pub fn iterations(self) -> u32 {
        1 << self.sweep_level()
    }

    /// What it adds to the `work` of solving an island as usual.
    pub fn extra_work(self, work: u32) -> u32 {
        (self.refinement() * self.iterations() - 1).saturating_mul(work)
    }

    /// The best grade up to this one whose extra work is within `allowance`. Sweeps are given up
    /// before substeps.
    pub fn within(mut self, allowance: u32, work: u32) -> Self {
        while self.extra_work(work) > allowance {
            self.0 -= if self.sweep_level() > 0 { 1 << 3 } else { 1 };
        }
        self
    }
}

/// A set of grades.
#[derive(Clone, Copy)]
pub struct Grades(u64);

impl Grades {
    pub const NONE: Self = Self(0);

    pub fn insert(&mut self, grade: Grade) {
        self.0 |= 1 << grade.0;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Takes the lowest out.
    pub fn pop(&mut self) -> Option<Grade> {
        let lowest = (!self.is_empty()).then(|| Grade(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
