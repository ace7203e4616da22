//! Runs the same scenes on ishigaki and its peers, turn by turn, and prints Markdown tables.

mod assembly;
mod builds;
mod cars;
mod cases;
mod hard_cases;
mod layout;
mod levels;
mod metrics;
mod options;
mod published;
mod ragdolls;
mod report;
mod rows;
mod scenes;
#[path = "../../../../examples/demolition/siege.rs"]
#[allow(dead_code, reason = "the example offers more structures than are timed")]
mod siege;
mod table;
mod workers;

use std::time::Instant;

use bench_harness::Result;
use clap::Parser;
use ishigaki_geometry_gen as masonry;

use crate::options::Options;
use crate::workers::{Trial, Workers};

fn main() -> Result<()> {
    let options = Options::parse();
    if options.growth {
        let status = std::process::Command::new(builds::ours()?.path).arg("growth").status()?;
        return if status.success() { Ok(()) } else { Err(status.to_string().into()) };
    }
    let plan = options.plan();
    let workers = Workers::build(&plan)?;
    let caveats = options.caveats();
    eprint!("{caveats}");
    let (mut plan, mut trials) = (plan.into_iter().peekable(), Vec::new());
    while let Some((case, entrants)) = plan.next() {
        let (start, first, name) = (Instant::now(), trials.len(), case.name);
        trials.push(Trial::new(case, entrants)?);
        while let Some((case, entrants)) = plan.next_if(|(next, _)| next.beside == Some(name)) {
            trials.push(Trial::new(case, entrants)?);
        }
        workers.run(&mut trials[first..])?;
        for trial in &trials[first..] {
            eprintln!("{} {:6.1} s", report::progress(trial), start.elapsed().as_secs_f64());
        }
    }
    print!("{caveats}");
    report::print(&workers, &trials);
    let failures = trials.iter().flat_map(|trial| &trial.entries).filter(|entry| entry.failed);
    match failures.count() {
        0 => Ok(()),
        count => Err(format!("{count} runs failed; their errors are above the tables").into()),
    }
}
