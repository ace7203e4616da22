//! Builds the two workers and has them take turns. They are separate programs because the peers
//! are compiled for this very processor and ishigaki is not.

use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use bench_harness::{Entrant, Job, Outcome, Result, Scene, wire};

use crate::cases::Case;

/// A case, and how it went.
pub struct Trial {
    pub case: Case,
    pub scene: Scene,
    pub entries: Vec<Entry>,
}

impl Trial {
    pub fn new(case: Case, entrants: Vec<Entrant>) -> Result<Self> {
        let entry = |entrant| Entry { entrant, outcomes: Vec::new(), failed: false };
        Ok(Self {
            scene: (case.scene)()?,
            case,
            entries: entrants.into_iter().map(entry).collect(),
        })
    }
}

/// How one entrant did in each repeat of a case.
pub struct Entry {
    pub entrant: Entrant,
    pub outcomes: Vec<Outcome>,
    pub failed: bool,
}

pub struct Workers {
    ours: PathBuf,
    peers: PathBuf,
}

impl Workers {
    pub fn build(ours: bool, peers: bool) -> Result<Self> {
        let target = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target");
        let native = target.join("native");
        if peers {
            cargo_build("bench-peers", "peers", "-C target-cpu=native", &native)?;
        }
        if ours {
            cargo_build("bench-ours", "release", "", &target)?;
        }
        Ok(Self {
            ours: target.join("release/bench-ours"),
            peers: native.join("peers/bench-peers"),
        })
    }

    /// Runs cases that are equally long, with all their entrants taking turns. A worker that fails
    /// is marked so, and the others go on.
    pub fn run(&self, trials: &mut [Trial]) -> Result<()> {
        for _ in 0..trials.iter().map(|trial| trial.case.repeats).max().unwrap_or(0) {
            let (mut running, mut turns) = (Vec::new(), 0);
            for Trial { case, scene, entries } in &mut *trials {
                for entry in entries.iter_mut().filter(|entry| !entry.failed) {
                    let job = case.job(entry.entrant, scene.clone());
                    turns = job.turns();
                    running.push((self.start(&job)?, entry, case.name));
                }
            }
            for _ in 0..turns {
                for (worker, entry, _) in &mut running {
                    entry.failed = entry.failed || worker.take_turn().is_err();
                }
            }
            for (worker, entry, name) in running {
                match worker.finish(entry.failed) {
                    Ok(outcome) => entry.outcomes.push(outcome),
                    Err(error) => {
                        eprintln!("{:?} failed on {name}: {error}", entry.entrant);
                        entry.failed = true;
                    }
                }
            }
        }
        Ok(())
    }

    fn start(&self, job: &Job) -> Result<Worker> {
        let program = match job.entrant {
            Entrant::Ishigaki(_) => &self.ours,
            Entrant::Rapier | Entrant::Box => &self.peers,
        };
        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut orders, mut answers) =
            child.stdin.take().zip(child.stdout.take()).ok_or("the worker has no pipes")?;
        wire::send(&mut orders, job)?;
        wire::receive::<()>(&mut answers)?;
        Ok(Worker { child, orders, answers })
    }
}

fn cargo_build(package: &str, profile: &str, flags: &str, target: &Path) -> Result<()> {
    let status = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--package", package, "--profile", profile, "--target-dir"])
        .arg(target)
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env("RUSTFLAGS", flags)
        .status()?;
    if status.success() { Ok(()) } else { Err(format!("{package} did not build").into()) }
}

struct Worker {
    child: Child,
    orders: ChildStdin,
    answers: ChildStdout,
}

impl Worker {
    fn take_turn(&mut self) -> Result<()> {
        wire::send(&mut self.orders, &())?;
        wire::receive(&mut self.answers)
    }

    fn finish(mut self, failed: bool) -> Result<Outcome> {
        let outcome = if failed {
            self.child.kill()?;
            None
        } else {
            wire::send(&mut self.orders, &()).and_then(|()| wire::receive(&mut self.answers)).ok()
        };
        let status = self.child.wait()?;
        Ok(outcome.ok_or_else(|| status.to_string())?)
    }
}
