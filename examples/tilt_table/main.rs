//! Finds the tilt, the thickness, the friction or the shaking at which a structure falls, prints that
//! beside what theory says, and draws the loads and the collapse.
//!
//! ```text
//! cargo run --release --example tilt_table -- --help
//! ```

// Neither theory nor a search need have the same bits everywhere.
#![allow(clippy::disallowed_methods)]

mod cases;
mod experiment;
mod options;
mod picture;
mod search;
#[path = "../support/mod.rs"]
mod support;
mod table;
mod theory;

use std::process::ExitCode;

use clap::Parser;
use ishigaki::{D3, RefinementCap};

use experiment::Unknown;
use options::Options;
use support::Failure;

fn describe(unknown: Unknown, value: f32) -> String {
    match unknown {
        Unknown::Slope => format!("a tilt of {:.2}° (slope {value:.4})", value.atan().to_degrees()),
        Unknown::Thickness => format!("a thickness of {value:.4}"),
        Unknown::Friction => format!("a friction of {value:.4}"),
        Unknown::Pulse(_) | Unknown::Sine(_) => format!("{value:.4} g"),
    }
}

fn deviation(measured: f32, theory: f32) -> String {
    format!("{:+.1}%", 100.0 * (measured / theory - 1.0))
}

fn run(options: &Options) -> Result<(), Failure> {
    let (experiment, cap) = (options.experiment()?, options.cap());
    let Some(limit) = experiment.measure(cap)? else {
        let falls = experiment.falls(experiment.guess(), cap)?;
        println!("it {} at every value that was tried", if falls { "falls" } else { "stands" });
        return Ok(());
    };
    println!("falls at  {}", describe(experiment.unknown, limit.value()));
    match experiment.predict()? {
        Some(theory) => println!(
            "theory    {}; the engine is {}",
            describe(experiment.unknown, theory),
            deviation(limit.value(), theory)
        ),
        None => println!("theory    none for this case"),
    }
    picture::save(&experiment, limit, cap, options.is_flat(), &options.out)
}

/// Prints the table of docs/masonry.md.
fn validate() -> Result<(), Failure> {
    let caps = [RefinementCap::Automatic, RefinementCap::Unlimited];
    let row = |name: &str, theory: f32, [usual, unlimited]: [f32; 2]| {
        let (usual, unlimited) = (deviation(usual, theory), deviation(unlimited, theory));
        println!("| {name} | {theory:.4} | {usual} | {unlimited} |");
    };
    println!("| case | theory | default | no cap |\n|---|--:|--:|--:|");
    let rocks = [cases::rock::<D3>(caps[0])?, cases::rock::<D3>(caps[1])?];
    for (index, theory) in cases::rock_in_theory().into_iter().enumerate() {
        let measured = rocks.each_ref().map(|figures| figures.get(index).copied().unwrap_or(0.0));
        row(&format!("block let go at α / 2: {}", cases::ROCKING[index]), theory, measured);
    }
    let all = [cases::pulses(), cases::arches(), cases::walls(), vec![cases::dome()]];
    for (name, experiment) in all.into_iter().flatten() {
        let measure =
            |cap| Ok::<_, Failure>(experiment.measure(cap)?.ok_or("it has no limit")?.value());
        row(
            &name,
            experiment.predict()?.ok_or("it has no theory")?,
            [measure(caps[0])?, measure(caps[1])?],
        );
    }
    Ok(())
}

fn main() -> ExitCode {
    let options = Options::parse();
    match if options.validate { validate() } else { run(&options) } {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
