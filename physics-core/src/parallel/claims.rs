//! Workers claim blocks of the open stage, and whoever finishes its last block opens the next.
//!
//! Nobody waits for a worker, only for a block that some running worker holds. So more workers
//! than cores, or workers that run in turn, cannot stall.
#![allow(unsafe_code)]

use super::{Executor, Stages};
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

/// More than one, so that a slow worker's share can be taken over.
const BLOCKS_PER_WORKER: usize = 4;

struct Claims<'a> {
    stages: &'a dyn Stages,
    most_blocks: usize,
    /// `stage << 32 | first << 16 | end`: the open stage and its unclaimed blocks.
    open: AtomicU64,
    unfinished: AtomicUsize,
    /// Set when a block panics, so that nobody waits for it.
    abandoned: AtomicBool,
}

pub(super) fn run(executor: &dyn Executor, stages: &dyn Stages) {
    let claims = Claims {
        stages,
        most_blocks: executor.workers().clamp(1, 256) * BLOCKS_PER_WORKER,
        open: AtomicU64::new(0),
        unfinished: AtomicUsize::new(0),
        abandoned: AtomicBool::new(false),
    };
    if (0..stages.count()).any(|stage| claims.blocks(stage) > 1) {
        claims.open_from(0);
        executor.run(&|worker| claims.work(worker));
    } else {
        claims.open_from(0);
    }
    // Does all the work if it was too little to share, or if a faulty executor skipped the job.
    claims.work(0);
}

impl Claims<'_> {
    fn blocks(&self, stage: usize) -> usize {
        let (items, grain) = self.stages.size(stage);
        (items / grain.max(1)).clamp(items.min(1), self.most_blocks)
    }

    fn open_from(&self, first: usize) {
        let count = self.stages.count();
        let sized = (first..count).map(|stage| (stage, self.blocks(stage)));
        let (stage, blocks) =
            sized.into_iter().find(|&(_, blocks)| blocks > 0).unwrap_or((count, 0));
        self.unfinished.store(blocks, Relaxed);
        self.open.store((stage as u64) << 32 | blocks as u64, Release);
    }

    fn work(&self, worker: usize) {
        let mut idle = 0u32;
        while !self.abandoned.load(Relaxed) {
            let open = self.open.load(Acquire);
            let (stage, first, end) =
                ((open >> 32) as usize, usize::from((open >> 16) as u16), usize::from(open as u16));
            if stage >= self.stages.count() {
                return;
            }
            if first == end {
                idle = idle.saturating_add(1);
                wait(idle);
                continue;
            }
            // Working from opposite ends, two workers keep meeting the same bodies in their caches.
            let (block, rest) = if worker.is_multiple_of(2) {
                (first, open + (1 << 16))
            } else {
                (end - 1, open - 1)
            };
            if self.open.compare_exchange_weak(open, rest, Acquire, Relaxed).is_ok() {
                idle = 0;
                self.work_block(stage, block);
            }
        }
    }

    fn work_block(&self, stage: usize, block: usize) {
        let (items, blocks) = (self.stages.size(stage).0 as u64, self.blocks(stage) as u64);
        let edge = |block: usize| (items * block as u64 / blocks) as usize;
        let guard = AbandonOnDrop(&self.abandoned);
        // SAFETY: the exchange gave this block to this worker alone, and its stage was opened only
        // after all blocks before it had finished.
        unsafe { self.stages.work(stage, edge(block)..edge(block + 1)) };
        core::mem::forget(guard);
        if self.unfinished.fetch_sub(1, AcqRel) == 1 {
            self.open_from(stage + 1);
        }
    }
}

struct AbandonOnDrop<'a>(&'a AtomicBool);

impl Drop for AbandonOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Spins at first; after that the worker that holds the block probably needs this core.
fn wait(rounds: u32) {
    if cfg!(feature = "std") && rounds > 2000 {
        #[cfg(feature = "std")]
        std::thread::yield_now();
    } else {
        core::hint::spin_loop();
    }
}
