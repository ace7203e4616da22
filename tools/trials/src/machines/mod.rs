//! Machines: random trees and loops of every kind of joint, judged by their gaps and their energy.

mod design;
mod gaps;
mod run;

pub use design::{Duty, Kind, Machine};

use std::panic::catch_unwind;

use proptest::strategy::ValueTree;
use rayon::prelude::*;

use crate::judges::ENGINE;
use crate::solid::Dimension;
use crate::trial::{draw, shrink};

/// The family's name, as on the command line.
pub const NAME: &str = "machines";

/// The widest that a joint may ever open, in metres and in degrees.
const WIDEST_GAP: f64 = 0.005;
const WIDEST_ANGLE: f64 = 1.0;

/// Each judge that found a fault, and the fault.
pub type Faults = Vec<(&'static str, String)>;

fn tree(seed: u64, number: u64) -> Box<dyn ValueTree<Value = Machine>> {
    draw(NAME, seed, number, design::machines)
}

/// The machine of this seed and number. Even numbers are 2D, and odd ones 3D.
pub fn machine(seed: u64, number: u64) -> Machine {
    tree(seed, number).current()
}

/// The simplest machine found that the named judge still faults.
pub fn simplest(seed: u64, number: u64, judge_name: &str, refinement: usize) -> Machine {
    let fails = |machine: &Machine| judge(machine, refinement).iter().any(|it| it.0 == judge_name);
    shrink(tree(seed, number), fails)
}

/// Runs a machine, with each step cut into `refinement`, and judges it.
pub fn judge(machine: &Machine, refinement: usize) -> Faults {
    let worst = match catch_unwind(|| run::run(machine, refinement)) {
        Ok(Ok(worst)) => worst,
        Ok(Err(error)) => return vec![(ENGINE, error.to_string())],
        Err(_) => return vec![(ENGINE, "it panicked".into())],
    };
    let limits = [
        ("gaps", worst.gap, WIDEST_GAP, "m"),
        ("angles", worst.angle, WIDEST_ANGLE, "degrees"),
        ("energy", worst.energy, 1.0, "times the tolerance"),
    ];
    let passed = limits.into_iter().filter(|(_, peak, limit, _)| peak.value > *limit);
    passed
        .map(|(name, peak, _, unit)| (name, format!("{:.4} {unit} {}", peak.value, peak.place)))
        .collect()
}

/// Judges the machines of these `numbers` on all cores, and keeps their order.
pub fn judge_all(seed: u64, numbers: &[u64], refinement: usize) -> Vec<(Machine, Faults)> {
    let judged = |&number| {
        let machine = machine(seed, number);
        let faults = judge(&machine, refinement);
        (machine, faults)
    };
    numbers.par_iter().with_max_len(1).map(judged).collect()
}

/// The pass rates of all machines and of some kinds of them, in all and by judge.
pub fn table(results: &[(Machine, Faults)]) -> String {
    const COLUMNS: [&str; 5] = ["passed", "gaps", "angles", "energy", ENGINE];
    let mut text = format!("{NAME:<22}{:>7}", "scenes");
    COLUMNS.iter().for_each(|name| text += &format!("{name:>9}"));
    let mut row = |label: &str, among: &dyn Fn(&Machine) -> bool| {
        let all: Vec<_> = results.iter().filter(|it| among(&it.0)).map(|it| &it.1).collect();
        if !all.is_empty() {
            text += &format!("\n  {label:<20}{:>7}", all.len());
            for name in COLUMNS {
                let passes =
                    |faults: &&&Faults| faults.iter().all(|it| name != COLUMNS[0] && it.0 != name);
                let share = all.iter().filter(passes).count() as f64 / all.len() as f64;
                text += &format!("{:>8.1}%", 100.0 * share);
            }
        }
    };
    row("all", &|_| true);
    row("2D", &|it| it.dimension == Dimension::Two);
    row("3D", &|it| it.dimension == Dimension::Three);
    row("trees", &|it| it.loops == 0);
    row("with loops", &|it| it.loops > 0);
    row("over 100:1", &|it| it.mass_ratio() > 100.0);
    for duty in Duty::ALL {
        row(&format!("{duty:?}").to_lowercase(), &|it| it.duty == duty);
    }
    text + "\n"
}
