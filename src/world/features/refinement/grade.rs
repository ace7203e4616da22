//! How finely an island is solved, and what that costs.

/// The most doublings of the substeps. With 128 times as many, a centimetre cube bears a thousand
/// times its weight.
pub const MOST_DOUBLINGS: u8 = 7;
const STRUCK: u8 = MOST_DOUBLINGS + 1;

/// How many times the substeps are doubled, in the low three bits, and [`STRUCK`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Grade(u8);

ishigaki_core::flat!(impl[] Grade { 0 });

impl Grade {
    pub const USUAL: Self = Self(0);

    /// `level` is not above [`MOST_DOUBLINGS`].
    pub fn new(level: u8, is_struck: bool) -> Self {
        Self(level | if is_struck { STRUCK } else { 0 })
    }

    /// How many times the substeps are doubled, for stiffness.
    pub fn level(self) -> u8 {
        self.0 & MOST_DOUBLINGS
    }

    /// Whether it is in an impact, and so has its sweeps repeated until they converge.
    pub fn is_struck(self) -> bool {
        self.0 & STRUCK != 0
    }

    pub fn is_valid(self) -> bool {
        self.0 <= MOST_DOUBLINGS | STRUCK
    }

    /// How many times the usual substeps it has.
    pub fn refinement(self) -> u32 {
        1 << self.level()
    }

    /// What its substeps add to the `work` of solving an island as usual.
    pub fn extra_work(self, work: u32) -> u32 {
        (self.refinement() - 1).saturating_mul(work)
    }

    /// The best grade up to this one whose extra work is within `allowance`.
    pub fn within(mut self, allowance: u32, work: u32) -> Self {
        while self.extra_work(work) > allowance {
            self.0 -= 1;
        }
        self
    }
}

/// A set of grades.
#[derive(Clone, Copy)]
pub struct Grades(u16);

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
