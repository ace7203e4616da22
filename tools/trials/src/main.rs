//! The command line of `cargo xtask trials`.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::Parser;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use trials::families::{FAMILIES, Family};
use trials::judges::judge;
use trials::trial::{Judged, Trial, judge_all};
use trials::{drawing, machines, motion, report, run};

/// Judges the engine on random scenes, prints the pass rates, and shrinks the first failure.
#[derive(Parser)]
#[command(name = "trials", bin_name = "cargo xtask trials")]
struct Options {
    /// Scenes in each family
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Only this family; may be repeated
    #[arg(long, value_parser = family_names())]
    family: Vec<String>,
    /// The seed; a fresh one if left out
    #[arg(long)]
    seed: Option<u64>,
    /// Only the scene of this number, which is shown even if it passes
    #[arg(long, requires_all = ["family", "seed"], conflicts_with = "count")]
    scene: Option<u64>,
    /// Print a line for each fault
    #[arg(long)]
    list: bool,
    /// Do not shrink a failure
    #[arg(long)]
    no_shrink: bool,
    /// Write the start and end of the scene that is shown to this SVG file, unless it is of machines or of motion
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
    /// Print each body's state at each step of one scene of motion, which is then not shrunk
    #[arg(long, requires = "scene")]
    dump: bool,
    /// Cut each step into this many, to see whether a fault goes away
    #[arg(long, default_value_t = 1, value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    refine: usize,
}

fn family_names() -> PossibleValuesParser {
    let names = FAMILIES.iter().map(|family| family.name).chain([machines::NAME]);
    PossibleValuesParser::new(names.chain(motion::FAMILIES.map(|family| family.name)))
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    println!("seed {seed}\n");

    let numbers: Vec<_> = options.scene.map_or(0..=options.count - 1, |it| it..=it).collect();
    let is_chosen = |name| options.family.is_empty() || options.family.iter().any(|it| it == name);
    let families: Vec<_> = FAMILIES.iter().copied().filter(|it| is_chosen(it.name)).collect();
    if !families.is_empty() {
        try_families(&families, seed, &numbers, &options)?;
    }
    if is_chosen(machines::NAME) {
        try_machines(seed, &numbers, &options);
    }
    for family in motion::FAMILIES.iter().filter(|it| is_chosen(it.name)) {
        try_motion(family, seed, &numbers, &options)?;
    }
    Ok(())
}

fn try_motion(
    family: &motion::Family,
    seed: u64,
    numbers: &[u64],
    options: &Options,
) -> Result<(), Box<dyn Error>> {
    let results = family.judge_all(seed, numbers, options.refine);
    if options.list {
        for motion::Judged { number, case, outcome } in &results {
            for (judge, fault) in &outcome.faults {
                println!(
                    "{} {number} ({}) {judge}: {fault}",
                    family.name,
                    case.traits().join(", ")
                );
            }
        }
    }
    let shown = if options.scene.is_some() {
        results.first()
    } else {
        println!("{}", motion::table(family.name, &results));
        results.iter().find(|it| !it.outcome.faults.is_empty() && !options.no_shrink)
    };
    let Some(motion::Judged { number, case, outcome }) = shown else { return Ok(()) };
    println!("--family {} --seed {seed} --scene {number}", family.name);
    let case = match outcome.faults.first() {
        Some((name, fault)) if !options.no_shrink && !options.dump => {
            println!("{name}: {fault}\nshrinks to:");
            family.simplest(seed, *number, name, options.refine)
        }
        _ => case.clone(),
    };
    println!("{case:#?}");
    if options.dump {
        print!("{}", motion::dump(&case, options.refine)?);
    }
    let outcome = case.judge(options.refine);
    outcome.faults.iter().for_each(|(name, fault)| println!("{name}: {fault}"));
    if !outcome.has_verdict {
        println!("no verdict: rounding alone parts the runs too soon");
    }
    Ok(())
}

fn try_machines(seed: u64, numbers: &[u64], options: &Options) {
    let results = machines::judge_all(seed, numbers, options.refine);
    for (number, (_, faults)) in numbers.iter().zip(&results).filter(|_| options.list) {
        faults
            .iter()
            .for_each(|(judge, fault)| println!("{} {number} {judge}: {fault}", machines::NAME));
    }
    if options.scene.is_none() {
        println!("{}", machines::table(&results));
    }
    let is_shown = |faults: &machines::Faults| {
        options.scene.is_some() || !faults.is_empty() && !options.no_shrink
    };
    if let Some((&number, (machine, faults))) =
        numbers.iter().zip(&results).find(|it| is_shown(&it.1.1))
    {
        println!("--family {} --seed {seed} --scene {number}", machines::NAME);
        let machine = match faults.first() {
            Some((name, _)) if !options.no_shrink => {
                machines::simplest(seed, number, name, options.refine)
            }
            _ => machine.clone(),
        };
        println!("{machine:#?}");
        machines::judge(&machine, options.refine)
            .iter()
            .for_each(|(name, fault)| println!("{name}: {fault}"));
    }
}

fn try_families(
    families: &[Family],
    seed: u64,
    numbers: &[u64],
    options: &Options,
) -> Result<(), Box<dyn Error>> {
    let of_family = |&family| numbers.iter().map(move |&number| Trial { family, seed, number });
    let results =
        judge_all(&families.iter().flat_map(of_family).collect::<Vec<_>>(), options.refine);

    if options.scene.is_some() {
        return results.iter().try_for_each(|judged| show(judged, options));
    }
    if options.list {
        for Judged { trial, outcome, .. } in &results {
            for (judge, fault) in &outcome.faults {
                println!("{} {} {judge}: {fault}", trial.family.name, trial.number);
            }
        }
        println!();
    }
    println!("{}", report::table(&results));
    match results.iter().find(|judged| !judged.outcome.faults.is_empty()) {
        Some(failure) if !options.no_shrink || options.draw.is_some() => show(failure, options),
        _ => Ok(()),
    }
}

/// Prints a scene with its faults, shrunk if it has any, and draws it if asked.
fn show(judged: &Judged, options: &Options) -> Result<(), Box<dyn Error>> {
    let Trial { family, seed, number } = judged.trial;
    println!("--family {} --seed {seed} --scene {number}", family.name);
    let scene = match judged.outcome.faults.first() {
        Some((name, fault)) if !options.no_shrink => {
            println!("{name}: {fault}\nshrinks to:");
            judged.trial.shrink(name, options.refine)
        }
        _ => judged.scene.clone(),
    };
    let outcome = judge(&scene, options.refine);
    println!("{scene:#?}\nthe verdict of statics: {:?}", outcome.verdict);
    outcome.faults.iter().for_each(|(name, fault)| println!("{name}: {fault}"));
    if let Some(path) = &options.draw {
        let svg = drawing::svg(scene.dimension, &run::run(&scene, options.refine)?);
        std::fs::write(path, svg)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    Ok(())
}
