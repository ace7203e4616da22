//! What the tables say.

use bench_harness::{Entrant, Variant};

use crate::metrics::{self, Damage, Metric, quantile};
use crate::published::{self, Group};
use crate::rows::{self, Comparison, Source};
use crate::table::{number, table};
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
    for group in &published::GROUPS {
        published_scenes(group, trials);
    }
    compare("Characters on a mesh level", rows::CHARACTERS, trials);
    compare("Peak heap", rows::MEMORY, trials);
    for &(title, struck, unstruck) in rows::DEMOLITIONS {
        work(title, struck, unstruck, trials);
    }
    compare("Accuracy, in mm", rows::ACCURACY, trials);
    own(trials);
    breakdown(trials);
}

/// One line on a case that has just run: each engine's ms a frame, and the ratio.
pub fn progress(trial: &Trial) -> String {
    let Trial { case, scene, .. } = trial;
    let alone = std::slice::from_ref(trial);
    let times = ENTRANTS.map(|entrant| figure(alone, case.name, entrant, case.frame_time));
    let [ours, rapier, boxes] = times.map(cell);
    let box_name = if scene.is_2d { "Box2D" } else { "Box3D" };
    format!(
        "{:<26} ishigaki {ours:>6}   Rapier {rapier:>6}   {box_name} {boxes:>6} ms a frame {:>7}",
        case.name,
        ratio(lead(times))
    )
}

fn cell(figure: Option<f64>) -> String {
    figure.map_or(ABSENT.into(), number)
}

fn ratio(lead: Option<f64>) -> String {
    let decimals = |lead: f64| if lead < 0.1 { 3 } else { 2 };
    lead.map_or(ABSENT.into(), |lead| format!("{lead:.*}×", decimals(lead)))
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
    let cells = figures.map(cell);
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
        cells.push(ratio(lead(times)));
        Some(cells)
    });
    table("Speed, in ms a frame", &[&ENTRANT_HEADS[..], &["ratio"]].concat(), rows);
}

/// The times of the peers' own scenes, beside figures that show whether the work was alike.
fn published_scenes(group: &Group, trials: &[Trial]) {
    let (mut rows, mut leads) = (Vec::new(), Vec::new());
    for scene in group.scenes {
        let figures = |metric| ENTRANTS.map(|entrant| figure(trials, scene.name, entrant, metric));
        let listed = |metric| figures(metric).map(cell).join("; ");
        let times = figures(metrics::frame_ms_after_first);
        let Some(mut cells) = row(scene.name, times) else { continue };
        leads.extend(lead(times));
        cells.push(ratio(lead(times)));
        cells.extend([metrics::touching_pairs, metrics::awake_bodies].map(listed));
        cells.push(listed(metrics::build_and_first_frame_ms));
        let measures = scene.measures.iter();
        let measures = measures.map(|&(label, metric)| format!("{label}: {}", listed(metric)));
        cells.push(measures.collect::<Vec<_>>().join(". "));
        rows.push(cells);
    }
    let mut heads = vec!["", "ishigaki", "Rapier", group.box_engine, "ratio"];
    heads.extend(["touching pairs", "bodies awake", "building and first frame, ms", "outcome"]);
    if let Some((mean, least)) = geometric_mean_and_least(&leads) {
        // The count shows when a scene was left out or failed, which can flatter the mean.
        let label = format!("geometric mean, {} of {} scenes", leads.len(), group.scenes.len());
        for (label, lead) in [(label, mean), ("least".into(), least)] {
            let mut cells = vec![String::new(); heads.len()];
            (cells[0], cells[ENTRANT_HEADS.len()]) = (label, ratio(Some(lead)));
            rows.push(cells);
        }
    }
    let has_rows = !rows.is_empty();
    table(group.title, &heads, rows.into_iter());
    if has_rows {
        println!("\nEach scene has its author's sleeping, and is timed from its second frame.");
        println!("Three figures together are in the order of the engines; counts are means.");
    }
}

fn geometric_mean_and_least(ratios: &[f64]) -> Option<(f64, f64)> {
    let least = ratios.iter().copied().reduce(f64::min)?;
    Some((ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64), least))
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
    fn a_gain_and_an_equal_loss_cancel_in_the_mean() {
        assert_eq!(geometric_mean_and_least(&[4.0, 0.25]), Some((1.0, 0.25)));
        assert_eq!(geometric_mean_and_least(&[]), None);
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
