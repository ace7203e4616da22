//! An executor on rayon.

use super::Executor;
use crate::Error;
use core::ops::Range;

/// A pool of threads for stepping.
#[derive(Debug)]
pub struct Threads {
    /// `None` is rayon's current pool.
    pool: Option<rayon::ThreadPool>,
}

impl Threads {
    /// All cores, through rayon's global pool, or the rayon pool that the caller is running in.
    pub const fn all() -> Self {
        Self { pool: None }
    }

    /// A new pool of `count` threads.
    pub fn new(count: usize) -> Result<Self, Error> {
        Error::check_range("thread count", count as f32, 1.0, 1024.0)?;
        match rayon::ThreadPoolBuilder::new().num_threads(count).build() {
            Ok(pool) => Ok(Self { pool: Some(pool) }),
            Err(_) => {
                Err(Error::unsupported("the system would not start the threads", "ask for fewer"))
            }
        }
    }

    /// Runs `work` on a thread of the pool. Steps taken inside it need no hand-over, for which
    /// rayon's queue would allocate a block about once in sixty steps.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => rayon::scope(|_| work()),
        }
    }
}

/// `join` keeps its jobs on the stack, where `spawn` and `broadcast` would allocate.
fn fan_out(workers: Range<usize>, job: &(dyn Fn(usize) + Sync)) {
    if workers.len() <= 1 {
        return job(workers.start);
    }
    let middle = workers.start + workers.len() / 2;
    rayon::join(|| fan_out(workers.start..middle, job), || fan_out(middle..workers.end, job));
}

impl Executor for Threads {
    fn workers(&self) -> usize {
        self.pool
            .as_ref()
            .map_or_else(rayon::current_num_threads, rayon::ThreadPool::current_num_threads)
    }

    fn run(&self, job: &(dyn Fn(usize) + Sync)) {
        self.enter(&mut || fan_out(0..self.workers(), job));
    }

    fn enter(&self, step: &mut (dyn FnMut() + Send)) {
        match &self.pool {
            _ if self.workers() == 1 => step(),
            Some(pool) => pool.install(step),
            None => rayon::join(step, || ()).0,
        }
    }
}
