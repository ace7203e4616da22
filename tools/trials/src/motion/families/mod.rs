//! The families of motion. Each is a file with a `cases` function, and a line in [`FAMILIES`].

mod elastic;
mod ridges;
mod rooms;
mod shakers;
mod tiles;

use proptest::strategy::{BoxedStrategy, ValueTree};
use rayon::prelude::*;

use super::case::{Case, Outcome};
use crate::solid::Dimension;
use crate::trial::{draw, shrink};

/// Every family of motion.
pub const FAMILIES: [Family; 5] = [
    Family { name: "rooms", cases: rooms::cases },
    Family { name: "shakers", cases: shakers::cases },
    Family { name: "ridges", cases: ridges::cases },
    Family { name: "tiles", cases: tiles::cases },
    Family { name: "elastic", cases: elastic::cases },
];

/// A kind of scene of motion.
#[derive(Clone, Copy)]
pub struct Family {
    /// As on the command line and in the report.
    pub name: &'static str,
    cases: fn(Dimension) -> BoxedStrategy<Case>,
}

/// A case that has been run.
pub struct Judged {
    /// Its number in the family.
    pub number: u64,
    /// What was run.
    pub case: Case,
    /// How it fared.
    pub outcome: Outcome,
}

impl Judged {
    /// Whether it could be judged, and had no fault.
    pub fn passed(&self) -> bool {
        self.outcome.has_verdict && self.outcome.faults.is_empty()
    }
}

impl Family {
    fn tree(&self, seed: u64, number: u64) -> Box<dyn ValueTree<Value = Case>> {
        draw(self.name, seed, number, self.cases)
    }

    /// The case of this seed and number. Even numbers are 2D, and odd ones 3D.
    pub fn case(&self, seed: u64, number: u64) -> Case {
        self.tree(seed, number).current()
    }

    /// The simplest case found that the named judge still faults.
    pub fn simplest(&self, seed: u64, number: u64, judge_name: &str, refinement: usize) -> Case {
        shrink(self.tree(seed, number), |case| {
            case.judge(refinement).faults.iter().any(|it| it.0 == judge_name)
        })
    }

    /// Judges the cases of these `numbers` on all cores, and keeps their order.
    pub fn judge_all(&self, seed: u64, numbers: &[u64], refinement: usize) -> Vec<Judged> {
        let judged = |&number| {
            let case = self.case(seed, number);
            Judged { number, outcome: case.judge(refinement), case }
        };
        numbers.par_iter().with_max_len(1).map(judged).collect()
    }
}
