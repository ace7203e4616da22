//! The project's chores: `cargo xtask COMMAND`. Each command is a module with a `run` function
//! and a line in [`COMMANDS`].

mod bench;
mod platforms;
mod process;
mod trials;
mod web;

use std::process::ExitCode;

/// Any error that ends a chore.
type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A name, a summary, and the function that takes the remaining arguments.
type Chore = (&'static str, &'static str, fn(&[String]) -> Result);

const COMMANDS: &[Chore] = &[
    ("bench", "Measure speed and accuracy against Rapier, Box2D and Box3D", bench::run),
    ("platforms", "Check sizes, instruction counts and bits on every platform", platforms::run),
    ("trials", "Judge the engine on thousands of random scenes", trials::run),
    ("web", "Build, test or serve the npm package and its playground", web::run),
];

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let name = arguments.next().unwrap_or_default();
    let Some((_, _, run)) = COMMANDS.iter().find(|command| command.0 == name) else {
        eprintln!("Usage: cargo xtask COMMAND [OPTIONS]\n\nCommands:");
        for (name, summary, _) in COMMANDS {
            eprintln!("  {name:<12}{summary}");
        }
        let asked_for_help = ["-h", "--help", "help"].contains(&name.as_str());
        return if asked_for_help { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    };
    match run(&arguments.collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cargo xtask {name}: {error}");
            ExitCode::FAILURE
        }
    }
}
