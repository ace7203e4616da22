//! The npm package and its playground. The work is done by the scripts of `platforms/web`.

use std::process::Command;

use crate::Result;
use crate::process::{self, in_repository};

const USAGE: &str = "\
Usage: cargo xtask web [OPTION]

Builds the npm package in platforms/web, and checks its sizes. Then, with an option:
  --check       lints, type-checks and tests the package and the playground
  --serve       serves the site
  --bench       measures speed against Matter.js, cannon-es and Rapier
  --lighthouse  scores the site

Needs Node 20.19 or later, binaryen, and Rust's wasm32-unknown-unknown target.
--check and --lighthouse need Chromium too.";

const WEB: &str = "platforms/web";
const PARTICLES: &str = "platforms/particles";
/// The wasm crates, each with the sets of features that it is built with.
const CRATES: [(&str, &[&str]); 2] =
    [("platforms/web/wasm", &["", "d3"]), ("platforms/web/lite", &[""])];

pub fn run(arguments: &[String]) -> Result {
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let scripts: &[(&str, &str)] = match arguments[..] {
        [] => &[],
        ["--check"] => &[(WEB, "lint"), (PARTICLES, "test"), (WEB, "test"), (WEB, "test:pages")],
        ["--serve"] => &[(WEB, "playground")],
        ["--bench"] => &[(WEB, "bench")],
        ["--lighthouse"] => &[(WEB, "lighthouse")],
        ["-h" | "--help"] => {
            println!("{USAGE}");
            return Ok(());
        }
        _ => return Err(format!("cannot use `{}`\n\n{USAGE}", arguments.join(" ")).into()),
    };
    let checking = arguments == ["--check"];

    process::run(Command::new("wasm-opt").arg("--version"))
        .map_err(|error| format!("{error}; install binaryen"))?;
    for folder in [PARTICLES, WEB] {
        if checking || !in_repository(folder).join("node_modules").exists() {
            npm(folder, &["ci", "--prefer-offline", "--no-audit", "--no-fund"])?;
        }
    }
    npm(WEB, &["run", "build"])?;
    if checking {
        CRATES.iter().try_for_each(|(folder, feature_sets)| lint_crate(folder, feature_sets))?;
    }
    scripts.iter().try_for_each(|(folder, script)| npm(folder, &["run", script]))
}

fn lint_crate(folder: &str, feature_sets: &[&str]) -> Result {
    process::run(process::cargo(folder).args(["fmt", "--check"]))?;
    feature_sets.iter().try_for_each(|features| {
        let features = format!("--features={features}");
        let clippy = ["clippy", "--quiet", "--release", &features, "--", "-Dwarnings"];
        process::run(process::cargo(folder).args(clippy))
    })
}

fn npm(folder: &str, arguments: &[&str]) -> Result {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    process::run(Command::new(program).args(arguments).current_dir(in_repository(folder)))
}
