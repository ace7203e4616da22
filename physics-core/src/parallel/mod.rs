//! Threads. The engine never starts one; it is handed an [`Executor`].

#[cfg(target_has_atomic = "64")]
mod claims;
mod shared;
#[cfg(feature = "parallel")]
mod threads;

#[doc(hidden)]
pub use shared::{Shared, for_each_chunk};
#[cfg(feature = "parallel")]
pub use threads::Threads;

use core::ops::Range;

/// Lends threads to a step. Results do not depend on how many, or on how they are scheduled.
pub trait Executor: Sync {
    /// How many workers [`run`](Self::run) has.
    fn workers(&self) -> usize;

    /// Calls `job(0)`, `job(1)` and so on, one for each worker, and returns when all have. The
    /// calls may overlap or run one after another: none waits for one that has not begun.
    ///
    /// If a job panics, so does the step, even if this catches the panic.
    fn run(&self, job: &(dyn Fn(usize) + Sync));

    /// Calls `step`, inside which `run` will be called several times. A pool can move it onto one
    /// of its own threads, to pay for the hand-over only once.
    fn enter(&self, step: &mut (dyn FnMut() + Send)) {
        step();
    }
}

/// Does everything on the calling thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Serial;

impl Executor for Serial {
    fn workers(&self) -> usize {
        1
    }

    fn run(&self, job: &(dyn Fn(usize) + Sync)) {
        job(0);
    }
}

/// One stage of one phase.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub phase: usize,
    pub index: usize,
}

/// Work in phases, each of some stages. The items of one stage may run at the same time; a stage
/// starts when the one before it is done.
#[doc(hidden)]
pub trait Stages: Sync {
    /// The number of phases.
    fn phases(&self) -> usize;

    /// The number of stages in a phase. Its last stage may add more, if that has only one item.
    fn stages(&self, phase: usize) -> usize;

    /// How many items a stage has, and the fewest that are worth giving to a thread.
    fn size(&self, stage: Stage) -> (usize, usize);

    /// Does some of the items of a stage.
    ///
    /// # Safety
    /// Each item is given out once, and only when every item of the earlier stages is done.
    #[allow(unsafe_code)]
    unsafe fn work(&self, stage: Stage, items: Range<usize>);
}

/// Does all the work of `stages`, as one job of `executor`.
#[doc(hidden)]
#[allow(unsafe_code)]
#[inline]
pub fn run_stages(executor: &dyn Executor, stages: &impl Stages) {
    // Without `std` there are still threads to be had, except on chips without these atomics.
    #[cfg(target_has_atomic = "64")]
    if !cfg!(all(target_family = "wasm", not(target_feature = "atomics")))
        && claims::is_worthwhile(executor, stages)
    {
        return claims::run(executor, stages);
    }
    let _ = executor;
    for phase in 0..stages.phases() {
        let mut stage = Stage { phase, index: 0 };
        while stage.index < stages.stages(phase) {
            // SAFETY: one thread does each stage whole, in order.
            unsafe { stages.work(stage, 0..stages.size(stage).0) };
            stage.index += 1;
        }
    }
}
