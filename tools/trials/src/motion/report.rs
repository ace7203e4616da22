//! The pass rates of a family of motion, and the states of one run, as text.

use std::collections::BTreeSet;

use super::case::{Case, Expectation};
use super::families::Judged;
use super::judges::agreement::one_piece;
use super::judges::containment::ESCAPE;
use super::play::play;

/// The pass rates, in all and by each trait, and the counts of shots and of faults.
pub fn table(name: &str, results: &[Judged]) -> String {
    let judged: Vec<_> = results.iter().filter(|it| it.outcome.has_verdict).collect();
    let traits = judged.iter().flat_map(|it| it.case.traits().into_iter().enumerate());
    let labels = traits.collect::<BTreeSet<_>>().into_iter().map(|(_, label)| Some(label));
    let mut text = format!("{name:<22}{:>7}{:>9}\n", "scenes", "passed");
    for label in [None].into_iter().chain(labels) {
        let all =
            judged.iter().filter(|it| label.is_none_or(|row| it.case.traits().contains(&row)));
        let (passes, count) = (all.clone().filter(|it| it.passed()).count(), all.count());
        let share = 100.0 * passes as f64 / count.max(1) as f64;
        text += &format!("  {:<20}{count:>7}{share:>8.1}%\n", label.unwrap_or("all"));
    }
    if judged.len() < results.len() {
        text += &format!("  {:<20}{:>7}\n", "no verdict", results.len() - judged.len());
    }
    let faults = || results.iter().flat_map(|it| &it.outcome.faults).map(|fault| fault.0);
    let count = |judge| faults().filter(|&name| name == judge).count();
    for judge in faults().collect::<BTreeSet<_>>() {
        text += &format!("  {:<20}{:>7}\n", format!("faults: {judge}"), count(judge));
    }
    let shut_in = results.iter().filter(|it| {
        matches!(it.case.expectation, Expectation::StaysIn(_) | Expectation::StaysOn(_))
    });
    let bodies: usize = shut_in.clone().map(|it| it.case.setup.movers.len()).sum();
    let shots: usize = shut_in.map(|it| it.case.setup.shots()).sum();
    if bodies > 0 {
        let shots = if shots > 0 { format!(", in {shots} shots") } else { String::new() };
        text += &format!("  {} escapes among {bodies} bodies{shots}\n", count(ESCAPE));
    }
    text
}

/// A line for each body at each step. A run on tiles has the run on one piece beside it.
pub fn dump(case: &Case, refinement: usize) -> Result<String, String> {
    let mut runs = vec![("", play(&case.setup, refinement)?)];
    if let Expectation::AsOnOnePiece(floor) = case.expectation {
        runs[0].0 = " tiles";
        runs.push((" piece", play(&one_piece(&case.setup, &floor, 0.0), refinement)?));
    }
    let mut text = String::new();
    for step in 0..=case.setup.steps {
        for (label, record) in &runs {
            for (body, state) in record[step].iter().enumerate() {
                text += &format!("step {step} body {body}{label}: {state:?}\n");
            }
        }
    }
    Ok(text)
}
