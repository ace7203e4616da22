//! Measures how much of a step threads could share, with only one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use ishigaki::stages::Executor;

/// Has the engine cut its work for sixteen workers, and times the first as it does all of that.
#[derive(Default)]
pub struct LoneWorker {
    nanoseconds: AtomicU64,
}

impl LoneWorker {
    /// The time in shared jobs since the last call.
    pub fn take_time(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.swap(0, Relaxed))
    }
}

impl Executor for LoneWorker {
    fn workers(&self) -> usize {
        16
    }

    fn run(&self, job: &(dyn Fn(usize) + Sync)) {
        let start = Instant::now();
        (0..self.workers()).for_each(job);
        self.nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
    }
}
