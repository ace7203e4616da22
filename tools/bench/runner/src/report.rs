//! The Markdown tables.

use bench_harness::{Entrant, Variant};

use crate::metrics::{Metric, quantile};
use crate::rows::{self, Comparison, Target};
use crate::workers::{Entry, Trial};

const ABSENT: &str = "–";

pub fn print(trials: &[Trial]) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name\t: "));
    println!("{}, {cores} cores. ", model.unwrap_or(std::env::consts::ARCH));
    println!("One thread, sleeping off and default settings, unless said.");

    compare("Speed, in ms a frame", rows::SPEED, trials);
    compare("The demolition", rows::DEMOLITION, trials);
    compare("Accuracy, in mm", rows::ACCURACY, trials);
    own(trials);
    breakdown(trials);
}

fn median(trial: &Trial, entry: &Entry, metric: Metric) -> f64 {
    let values = entry.outcomes.iter().map(|outcome| metric(&trial.scene, outcome));
    quantile(values, 0.5).filter(|_| !entry.failed).unwrap_or(f64::NAN)
}

/// `None` if it was not run; NaN, which meets no target, if it failed.
fn figure(trials: &[Trial], case: &str, entrant: Entrant, metric: Metric) -> Option<f64> {
    let trial = trials.iter().find(|trial| trial.case.name == case)?;
    let entry = trial.entries.iter().find(|entry| entry.entrant == entrant)?;
    Some(median(trial, entry, metric))
}

fn compare(title: &str, comparisons: &[Comparison], trials: &[Trial]) {
    let rows = comparisons.iter().filter_map(|&(label, case, metric, target)| {
        let entrants = [Entrant::Ishigaki(Variant::Default), Entrant::Rapier, Entrant::Box];
        let figures = entrants.map(|entrant| figure(trials, case, entrant, metric));
        let [ours, peers @ ..] = figures;
        let peers: Vec<f64> = peers.into_iter().flatten().collect();
        let ratio = match (target, ours, least(&peers)) {
            (Target::Faster(_), Some(ours), Some(best)) => format!("{:.2}×", best / ours),
            _ => String::new(),
        };
        let mut cells = vec![label.to_owned()];
        cells.extend(figures.map(|figure| figure.map_or(ABSENT.into(), number)));
        cells.extend([ratio, describe(target), verdict(target, ours, &peers).into()]);
        figures.iter().any(Option::is_some).then_some(cells)
    });
    table(title, &["", "ishigaki", "Rapier", "Box3D, Box2D", "ratio", "target", "met"], rows);
}

fn own(trials: &[Trial]) {
    let find = |(case, variant, metric)| figure(trials, case, Entrant::Ishigaki(variant), metric);
    let rows = rows::OWN.iter().filter_map(|&(label, top, bottom, target)| {
        let mut value = find(top)?;
        let mut terms = String::new();
        if let Some(bottom) = bottom {
            let bottom = find(bottom)?;
            terms = format!("{} ÷ {}", number(value), number(bottom));
            value /= bottom;
        }
        let met = verdict(target, Some(value), &[]).into();
        Some(vec![label.into(), terms, number(value), describe(target), met])
    });
    table("ishigaki alone", &["", "terms", "figure", "target", "met"], rows);
}

fn breakdown(trials: &[Trial]) {
    let entries = trials.iter().flat_map(|trial| trial.entries.iter().map(move |e| (trial, e)));
    let rows = entries.filter_map(|(trial, entry)| {
        let mut cells = match entry.entrant {
            Entrant::Ishigaki(Variant::Default) => vec![trial.case.name.into()],
            Entrant::Ishigaki(variant) => vec![format!("{}, {variant:?}", trial.case.name)],
            Entrant::Rapier | Entrant::Box => return None,
        };
        let figures = rows::BREAKDOWN.iter().map(|&(_, metric)| median(trial, entry, metric));
        cells.extend(figures.map(number));
        Some(cells)
    });
    let heads: Vec<&str> = [""].into_iter().chain(rows::BREAKDOWN.iter().map(|c| c.0)).collect();
    table("ishigaki by stage", &heads, rows);
}

fn least(values: &[f64]) -> Option<f64> {
    values.iter().copied().reduce(f64::min)
}

fn describe(target: Target) -> String {
    match target {
        Target::Faster(ratio) => format!("≥ {ratio}×"),
        Target::AtMost(limit) => format!("≤ {limit}"),
        Target::LikePeers(share) => format!("± {:.0}%", share * 100.0),
        Target::Unset => String::new(),
    }
}

fn verdict(target: Target, ours: Option<f64>, peers: &[f64]) -> &'static str {
    let met = match (target, ours, least(peers)) {
        (Target::AtMost(limit), Some(ours), _) => ours <= limit,
        (Target::Faster(ratio), Some(ours), Some(best)) => best / ours >= ratio,
        (Target::LikePeers(share), Some(ours), Some(_)) => {
            peers.iter().all(|peer| (ours - peer).abs() <= share * peer)
        }
        _ => return "",
    };
    if met { "yes" } else { "**no**" }
}

/// Three significant digits, at most four decimals, and whole numbers as they are.
fn number(value: f64) -> String {
    if value.is_nan() {
        return "failed".into();
    }
    let decimals = if value.fract() == 0.0 { 0.0 } else { 2.0 - value.abs().log10().floor() };
    format!("{value:.*}", (decimals as usize).min(4))
}

/// Pads the cells, so that the table reads well in a terminal too. Prints no empty table.
fn table(title: &str, heads: &[&str], rows: impl Iterator<Item = Vec<String>>) {
    let mut lines = vec![heads.iter().map(|&head| head.to_owned()).collect::<Vec<_>>()];
    lines.extend(rows);
    if lines.len() == 1 {
        return;
    }
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let widths: Vec<usize> = (0..heads.len()).filter_map(width).collect();
    let mut rule: Vec<String> = widths.iter().map(|width| "-".repeat(width - 1) + ":").collect();
    rule[0] = "-".repeat(widths[0]);
    lines.insert(1, rule);

    println!("\n## {title}\n");
    for line in lines {
        print!("| {:<1$} |", line[0], widths[0]);
        for (cell, width) in line.iter().zip(&widths).skip(1) {
            print!(" {cell:>width$} |");
        }
        println!();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_names_a_case_that_runs_its_variant() {
        let compared = [rows::SPEED, rows::DEMOLITION, rows::ACCURACY].concat();
        let own = rows::OWN.iter().flat_map(|row| [Some(row.1), row.2]).flatten();
        let cases = crate::cases::all();
        for (name, variant) in
            compared.iter().map(|row| (row.1, Variant::Default)).chain(own.map(|f| (f.0, f.1)))
        {
            let runs = cases.iter().any(|c| c.name == name && c.variants.contains(&variant));
            assert!(runs, "no case {name} runs {variant:?}");
        }
    }

    #[test]
    fn speed_is_judged_against_the_faster_peer() {
        assert_eq!(verdict(Target::Faster(2.0), Some(4.0), &[12.0, 7.0]), "**no**");
        assert_eq!(verdict(Target::Faster(2.0), Some(3.0), &[12.0, 7.0]), "yes");
        assert_eq!(verdict(Target::Faster(2.0), Some(3.0), &[]), "");
    }

    #[test]
    fn a_failed_run_meets_no_target() {
        for target in [Target::Faster(1.0), Target::AtMost(1.0), Target::LikePeers(1.0)] {
            assert_eq!(verdict(target, Some(f64::NAN), &[1.0]), "**no**");
        }
    }
}
