//! Has the workers take turns.

use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use bench_harness::{Entrant, Job, Outcome, Result, Scene, wire};

use crate::builds::{self, Program};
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

/// Each is built only if a trial needs it.
pub struct Workers {
    ours: Option<Program>,
    serial_peers: Option<Program>,
    threaded_peers: Option<Program>,
}

#[derive(PartialEq)]
enum WorkerKind {
    Ours,
    SerialPeers,
    ThreadedPeers,
}

impl WorkerKind {
    fn of(entrant: Entrant, threads: usize) -> Self {
        match entrant {
            Entrant::Ishigaki(_) => Self::Ours,
            Entrant::Rapier if threads > 1 => Self::ThreadedPeers,
            Entrant::Rapier | Entrant::Box => Self::SerialPeers,
        }
    }
}

impl Workers {
    pub fn build(plan: &[(Case, Vec<Entrant>)]) -> Result<Self> {
        let needs = |kind| {
            plan.iter().any(|(case, entrants)| {
                entrants.iter().any(|&entrant| WorkerKind::of(entrant, case.threads) == kind)
            })
        };
        Ok(Self {
            ours: needs(WorkerKind::Ours).then(builds::ours).transpose()?,
            serial_peers: needs(WorkerKind::SerialPeers)
                .then(|| builds::peers(false))
                .transpose()?,
            threaded_peers: needs(WorkerKind::ThreadedPeers)
                .then(|| builds::peers(true))
                .transpose()?,
        })
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        [&self.ours, &self.serial_peers, &self.threaded_peers].into_iter().flatten()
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
        let program = match WorkerKind::of(job.entrant, job.threads) {
            WorkerKind::Ours => &self.ours,
            WorkerKind::SerialPeers => &self.serial_peers,
            WorkerKind::ThreadedPeers => &self.threaded_peers,
        };
        let program = &program.as_ref().ok_or("the worker was not built")?.path;
        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut orders, mut answers) =
            child.stdin.take().zip(child.stdout.take()).ok_or("the worker has no pipes")?;
        wire::send(&mut orders, job)?;
        wire::receive::<()>(&mut answers)?;
        Ok(Worker { child, orders, answers })
    }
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
