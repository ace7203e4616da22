//! Workers claim blocks of the open stage, and whoever finishes its last block opens the next.
//!
//! Nobody waits for a worker, only for a block that some running worker holds. So more workers
//! than cores, or workers that run in turn, cannot stall.
#![allow(unsafe_code)]

use super::{Executor, Stage, Stages};
use core::ops::Range;
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

/// More than one, so that a slow worker's share can be taken over.
const BLOCKS_PER_WORKER: usize = 4;
/// With more, the number of a block would not fit its ten bits of an [`Open`].
const MAX_WORKERS: usize = 255;
/// How often an idle worker spins before it starts to yield its core.
const SPINS_BEFORE_YIELD: u32 = 2000;

struct Claims<'a> {
    stages: &'a dyn Stages,
    most_blocks: usize,
    /// A packed [`Open`].
    open: AtomicU64,
    unfinished: AtomicUsize,
    /// Set when a block panics, so that nobody waits for it.
    abandoned: AtomicBool,
}

/// Whether there are workers, and some stage to share among them.
pub(super) fn is_worthwhile(executor: &dyn Executor, stages: &dyn Stages) -> bool {
    let shared = |stage| matches!(stages.size(stage), (items, grain) if items >= 2 * grain);
    executor.workers() > 1
        && stages.phases() < Open::DONE
        && stages_from(stages, Stage { phase: 0, index: 0 }).any(shared)
}

pub(super) fn run(executor: &dyn Executor, stages: &dyn Stages) {
    let claims = Claims {
        stages,
        most_blocks: executor.workers().clamp(1, MAX_WORKERS) * BLOCKS_PER_WORKER,
        open: AtomicU64::new(0),
        unfinished: AtomicUsize::new(0),
        abandoned: AtomicBool::new(false),
    };
    claims.open_from(Stage { phase: 0, index: 0 });
    executor.run(&|worker| claims.work(worker));
    // Finds nothing left, unless a faulty executor skipped the job.
    claims.work(0);
    // A block has panicked, and the executor has caught that. To return would pass the work as
    // done.
    assert!(!claims.abandoned.load(Relaxed), "a worker panicked in the middle of a step");
}

fn stages_from(stages: &dyn Stages, first: Stage) -> impl Iterator<Item = Stage> {
    (first.phase..stages.phases()).flat_map(move |phase| {
        let start = if phase == first.phase { first.index } else { 0 };
        (start..stages.stages(phase)).map(move |index| Stage { phase, index })
    })
}

/// The open stage and its unclaimed blocks, which fit one atomic word. From the top: 12 bits of
/// phase, 32 of stage, and 10 each for the first block and the end.
struct Open {
    stage: Stage,
    blocks: Range<usize>,
}

impl Open {
    /// The phase after the last.
    const DONE: usize = (1 << 12) - 1;

    fn pack(&self) -> u64 {
        let Self { stage, blocks } = self;
        (stage.phase as u64) << 52
            | (stage.index as u64) << 20
            | (blocks.start << 10 | blocks.end) as u64
    }

    fn unpack(word: u64) -> Self {
        let stage = Stage { phase: (word >> 52) as usize, index: (word >> 20) as u32 as usize };
        Self { stage, blocks: (word >> 10) as usize % 1024..word as usize % 1024 }
    }
}

impl Claims<'_> {
    fn blocks(&self, stage: Stage) -> usize {
        let (items, grain) = self.stages.size(stage);
        (items / grain.max(1)).clamp(items.min(1), self.most_blocks)
    }

    /// Opens the next stage that has several blocks. Those with one are done on the way, with no hand-over.
    fn open_from(&self, mut first: Stage) {
        loop {
            let mut sized = stages_from(self.stages, first)
                .map(|stage| Open { stage, blocks: 0..self.blocks(stage) });
            let done = Open { stage: Stage { phase: Open::DONE, index: 0 }, blocks: 0..0 };
            let open = sized.find(|open| !open.blocks.is_empty()).unwrap_or(done);
            if open.blocks.len() != 1 {
                self.unfinished.store(open.blocks.len(), Relaxed);
                return self.open.store(open.pack(), Release);
            }
            self.work_block(open.stage, 0);
            first = open.stage.next();
        }
    }

    fn work(&self, worker: usize) {
        let mut idle = 0u32;
        while !self.abandoned.load(Relaxed) {
            let word = self.open.load(Acquire);
            let mut open = Open::unpack(word);
            if open.stage.phase == Open::DONE {
                return;
            }
            // Even and odd workers claim from opposite ends. So with two, each gets much the same
            // bodies in every stage, and finds them in its cache.
            match if worker.is_multiple_of(2) {
                open.blocks.next()
            } else {
                open.blocks.next_back()
            } {
                Some(block)
                    if self
                        .open
                        .compare_exchange_weak(word, open.pack(), Acquire, Relaxed)
                        .is_ok() =>
                {
                    idle = 0;
                    self.work_block(open.stage, block);
                    if self.unfinished.fetch_sub(1, AcqRel) == 1 {
                        self.open_from(open.stage.next());
                    }
                }
                Some(_) => {}
                None => {
                    idle = idle.saturating_add(1);
                    wait(idle);
                }
            }
        }
    }

    fn work_block(&self, stage: Stage, block: usize) {
        let (items, blocks) = (self.stages.size(stage).0 as u64, self.blocks(stage) as u64);
        let edge = |block: usize| (items * block as u64 / blocks) as usize;
        let guard = AbandonOnDrop(&self.abandoned);
        // SAFETY: this worker alone has the block, by an exchange or by not opening its stage, and
        // all the stages before it have finished.
        unsafe { self.stages.work(stage, edge(block)..edge(block + 1)) };
        core::mem::forget(guard);
    }
}

impl Stage {
    /// It may be past the end of its phase.
    fn next(self) -> Self {
        Self { index: self.index + 1, ..self }
    }
}

struct AbandonOnDrop<'a>(&'a AtomicBool);

impl Drop for AbandonOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Spins at first, then yields: the worker that holds the block may be waiting for this core.
fn wait(rounds: u32) {
    if cfg!(feature = "std") && rounds > SPINS_BEFORE_YIELD {
        #[cfg(feature = "std")]
        std::thread::yield_now();
    } else {
        core::hint::spin_loop();
    }
}
