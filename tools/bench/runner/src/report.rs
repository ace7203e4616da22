//! The Markdown tables.

use bench_harness::{Entrant, Variant};

use crate::metrics::{Damage, Metric, quantile};
use crate::rows::{self, Comparison, Source};
use crate::workers::{Entry, Trial, Workers};

const ABSENT: &str = "–";
const ENTRANTS: [Entrant; 3] = [Entrant::Ishigaki(Variant::Default), Entrant::Rapier, Entrant::Box];
const ENTRANT_HEADS: [&str; 4] = ["", "ishigaki", "Rapier", "Box3D, Box2D"];

pub fn print(workers: &Workers, trials: &[Trial]) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name\t: "));
    println!("{}, {cores} cores. ", model.unwrap_or(std::env::consts::ARCH));
    println!("One thread, sleeping off and default settings, unless said.");

    builds(workers);
    speed(trials);
    compare("Characters on a mesh level", rows::CHARACTERS, trials);
    compare("Peak heap", rows::MEMORY, trials);
    for &(title, struck, unstruck) in rows::DEMOLITIONS {
        work(title, struck, unstruck, trials);
    }
    compare("Accuracy, in mm", rows::ACCURACY, trials);
    own(trials);
    breakdown(trials);
}

fn median(trial: &Trial, entry: &Entry, metric: Metric) -> f64 {
    let values = entry.outcomes.iter().map(|outcome| metric(&trial.scene, outcome));
    quantile(values, 0.5).filter(|_| !entry.failed).unwrap_or(f64::NAN)
}

fn find<'a>(trials: &'a [Trial], case: &str, entrant: Entrant) -> Option<(&'a Trial, &'a Entry)> {
    let trial = trials.iter().find(|trial| trial.case.name == case)?;
    Some((trial, trial.entries.iter().find(|entry| entry.entrant == entrant)?))
}

/// `None` if it was not run, and NaN if it failed.
fn figure(trials: &[Trial], case: &str, entrant: Entrant, metric: Metric) -> Option<f64> {
    find(trials, case, entrant).map(|(trial, entry)| median(trial, entry, metric))
}

/// As [`figure`], from a case with balls and the same without.
fn damage(trials: &[Trial], cases: [&str; 2], entrant: Entrant, measure: Damage) -> Option<f64> {
    let (trial, struck) = find(trials, cases[0], entrant)?;
    let (_, unstruck) = find(trials, cases[1], entrant)?;
    let runs = struck.outcomes.first().zip(unstruck.outcomes.first());
    Some(runs.map_or(f64::NAN, |(struck, unstruck)| measure(&trial.scene, struck, unstruck)))
}

/// `None` if no entrant was run.
fn row(label: &str, figures: [Option<f64>; 3]) -> Option<Vec<String>> {
    let cells = figures.map(|figure| figure.map_or(ABSENT.into(), number));
    figures.iter().any(Option::is_some).then(|| [label.into()].into_iter().chain(cells).collect())
}

fn builds(workers: &Workers) {
    let mut rows = Vec::new();
    for build in workers.programs().flat_map(|program| &program.engines) {
        let cells = vec![build.engine.into(), build.package.clone(), build.options.clone()];
        if !rows.contains(&cells) {
            rows.push(cells);
        }
    }
    table("Builds", &["", "crate", "built with"], rows.into_iter());
}

fn speed(trials: &[Trial]) {
    let rows = rows::SPEED.iter().filter_map(|&(label, case, metric)| {
        let times = ENTRANTS.map(|entrant| figure(trials, case, entrant, metric));
        let mut cells = row(label, times)?;
        cells.push(lead(times).map_or(ABSENT.into(), |lead| format!("{lead:.2}×")));
        Some(cells)
    });
    table("Speed, in ms a frame", &[&ENTRANT_HEADS[..], &["ratio"]].concat(), rows);
}

/// The faster peer's time over ishigaki's, if all three finished.
fn lead(times: [Option<f64>; 3]) -> Option<f64> {
    let [ours, rapier, boxes] = times.map(|time| time.filter(|time| !time.is_nan()));
    Some(rapier?.min(boxes?) / ours?)
}

fn compare(title: &str, comparisons: &[Comparison], trials: &[Trial]) {
    let rows = comparisons.iter().filter_map(|&(label, case, metric)| {
        row(label, ENTRANTS.map(|entrant| figure(trials, case, entrant, metric)))
    });
    table(title, &ENTRANT_HEADS, rows);
}

/// Shows whether the engines did like work in a demolition.
fn work(title: &str, struck: &str, unstruck: &str, trials: &[Trial]) {
    let rows = rows::WORK.iter().filter_map(|&(label, source)| {
        let figures = ENTRANTS.map(|entrant| match source {
            Source::Struck(metric) => figure(trials, struck, entrant, metric),
            Source::Unstruck(metric) => figure(trials, unstruck, entrant, metric),
            Source::Both(measure) => damage(trials, [struck, unstruck], entrant, measure),
        });
        row(label, figures)
    });
    table(title, &ENTRANT_HEADS, rows);
}

fn own(trials: &[Trial]) {
    let look_up =
        |(case, variant, metric)| figure(trials, case, Entrant::Ishigaki(variant), metric);
    let rows = rows::OWN.iter().filter_map(|&(label, top, bottom)| {
        let mut value = look_up(top)?;
        let mut terms = String::new();
        if let Some(bottom) = bottom {
            let bottom = look_up(bottom)?;
            terms = format!("{} ÷ {}", number(value), number(bottom));
            value /= bottom;
        }
        Some(vec![label.into(), terms, number(value)])
    });
    table("ishigaki alone", &["", "terms", "figure"], rows);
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
        let compared = [rows::SPEED, rows::CHARACTERS, rows::MEMORY, rows::ACCURACY].concat();
        let own = rows::OWN.iter().flat_map(|row| [Some(row.1), row.2]).flatten();
        let demolitions = rows::DEMOLITIONS.iter().flat_map(|row| [row.1, row.2]);
        let at_defaults = compared.iter().map(|row| row.1).chain(demolitions);
        let cases = crate::cases::all();
        for (name, variant) in
            at_defaults.map(|name| (name, Variant::Default)).chain(own.map(|f| (f.0, f.1)))
        {
            let runs = cases.iter().any(|c| c.name == name && c.variants.contains(&variant));
            assert!(runs, "no case {name} runs {variant:?}");
        }
    }

    #[test]
    fn the_lead_is_over_the_faster_peer() {
        assert_eq!(lead([Some(4.0), Some(12.0), Some(8.0)]), Some(2.0));
    }

    #[test]
    fn there_is_no_lead_over_a_peer_that_failed_or_did_not_run() {
        assert_eq!(lead([Some(4.0), Some(12.0), Some(f64::NAN)]), None);
        assert_eq!(lead([Some(4.0), None, Some(8.0)]), None);
    }
}
