//! Builds the two workers and has them take turns. They are separate programs because the peers
//! are compiled for this very processor and ishigaki is not.

use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use bench_harness::{Entrant, Job, Outcome, Result, Scene, wire};

use crate::cases::Case;

/// A case that has been run.
pub struct Trial {
    pub case: Case,
    pub scene: Scene,
    pub entries: Vec<Entry>,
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

    /// A worker that fails is marked so, and the others go on.
    pub fn run(&self, case: Case, entrants: &[Entrant]) -> Result<Trial> {
        let scene = (case.scene)()?;
        let new_entry = |&entrant| Entry { entrant, outcomes: Vec::new(), failed: false };
        let mut entries: Vec<Entry> = entrants.iter().map(new_entry).collect();
        for _ in 0..case.repeats {
            let (mut workers, mut turns) = (Vec::new(), 0);
            for &entrant in entrants {
                let job = case.job(entrant, scene.clone());
                turns = job.turns();
                workers.push(self.start(&job)?);
            }
            for _ in 0..turns {
                for (worker, entry) in workers.iter_mut().zip(&mut entries) {
                    entry.failed = entry.failed || worker.take_turn().is_err();
                }
            }
            for (worker, entry) in workers.into_iter().zip(&mut entries) {
                match worker.finish(entry.failed) {
                    Ok(outcome) => entry.outcomes.push(outcome),
                    Err(error) => {
                        eprintln!("{:?} failed on {}: {error}", entry.entrant, case.name);
                        entry.failed = true;
                    }
                }
            }
            if entries.iter().any(|entry| entry.failed) {
                break;
            }
        }
        Ok(Trial { case, scene, entries })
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
