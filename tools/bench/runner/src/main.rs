//! Runs the same scenes on ishigaki and its peers, turn by turn, and prints Markdown tables.

mod assembly;
mod builds;
mod cars;
mod cases;
mod hard_cases;
mod metrics;
mod ragdolls;
mod report;
mod rows;
mod scenes;
mod shapes;
#[path = "../../../../examples/demolition/siege.rs"]
#[allow(dead_code, reason = "the example offers more structures than are timed")]
mod siege;
mod workers;

use std::time::Instant;

use bench_harness::{Entrant, Result};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use ishigaki_geometry_gen as masonry;

use crate::cases::Case;
use crate::workers::{Trial, Workers};

/// Measures ishigaki against Rapier, Box2D and Box3D. Tables go to stdout, progress to stderr.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// Run the demolition alone
    #[arg(long, conflicts_with = "only")]
    quick: bool,
    /// Run only these cases, separated by commas
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(cases::all().iter().map(|case| case.name)))]
    only: Vec<String>,
    /// Measure only how ishigaki's costs grow with the size of a scene
    #[arg(long, conflicts_with_all = ["quick", "only", "peers"])]
    growth: bool,
    /// Neither build nor run the peers
    #[arg(long, conflicts_with = "peers")]
    ours: bool,
    /// Neither build nor run ishigaki
    #[arg(long)]
    peers: bool,
    /// Also stand the large castle on the peers, which takes them several minutes
    #[arg(long)]
    thorough: bool,
}

impl Options {
    fn selects(&self, case: &Case) -> bool {
        match self.only.as_slice() {
            [] => !self.quick || case.name == "demolition",
            names => names.iter().any(|name| name == case.name),
        }
    }

    fn entrants(&self, case: &Case) -> Vec<Entrant> {
        let mut entrants = Vec::new();
        if !self.peers {
            entrants.extend(case.variants.iter().copied().map(Entrant::Ishigaki));
        }
        if !self.ours {
            entrants.extend(case.peers.entrants(self.thorough));
        }
        entrants
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    if options.growth {
        let status = std::process::Command::new(builds::ours()?.path).arg("growth").status()?;
        return if status.success() { Ok(()) } else { Err(status.to_string().into()) };
    }
    let mut trials = Vec::new();
    for case in cases::all().into_iter().filter(|case| options.selects(case)) {
        let entrants = options.entrants(&case);
        trials.push(Trial::new(case, entrants)?);
    }
    let workers = Workers::build(&trials)?;
    for together in trials.chunk_by_mut(|a, b| b.case.beside == Some(a.case.name)) {
        let names: Vec<_> = together.iter().map(|trial| trial.case.name).collect();
        eprint!("{:<24}", names.join(", "));
        let start = Instant::now();
        workers.run(together)?;
        eprintln!("{:6.1} s", start.elapsed().as_secs_f64());
    }
    report::print(&workers, &trials);
    let failures = trials.iter().flat_map(|trial| &trial.entries).filter(|entry| entry.failed);
    match failures.count() {
        0 => Ok(()),
        count => Err(format!("{count} runs failed; their errors are above the tables").into()),
    }
}
